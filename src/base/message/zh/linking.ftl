### Tile-linking games.

## Tasks

linking-has-one-answer = { $all } 和 { $limit } 不适用于连连看：它只给出一个答案，即最短的连线或一种消完的办法
deals-have-no-levels = 牌局不分难度；换一个 { $seed } 就是另一局
no-move-to-export = 没有可走的一步，画不出状态图
no-move-to-export-hint = 请用 `constraint link(FROM, TO)` 指定一对牌
