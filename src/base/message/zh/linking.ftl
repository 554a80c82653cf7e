### Tile-linking games.

## Tasks

linking-has-one-answer = { $all } 和 { $limit } 不适用于连连看：它只给出一个答案，即最短的连线或一种消完的办法
deals-have-no-levels = 牌局不分难度；换一个 { $seed } 就是另一局
no-move-to-export = 没有可走的一步，画不出状态图
no-move-to-export-hint = 请用 `constraint link(FROM, TO)` 指定一对牌

## What is wrong with moves

in-move = 第 { $number } 步，{ $fault }
path-without-tiles = 连线的两端不是两张牌
path-crosses-itself = 连线不是从一张牌到另一张牌的不自交路线
tiles-differ = { $first } 和 { $second } 不是同一种牌
path-jumps = 连线断开了
path-blocked = 连线被挡住了
move-without-path = 第 { $number } 步没有连线
move-misstates-turns = 第 { $number } 步写的是拐 { $stated } 次弯，但连线实际拐了 { $turns } 次

## Boards

negative-tile-hint = 请用 { $wall } 或 { $empty } 说明；如果它是牌，用 { $tile }
negative-tile = `{ $label }` 是墙还是空位？两种用法在游戏里都有
board-not-flat = 连连看需要平面的方格棋盘
board-not-flat-hint = 请只画一层，不要用 `hex`、`triangle` 或 `|`
board-without-tiles = 棋盘上没有牌
board-without-tiles-hint = 每张牌写一个标记，空位写 `.`，墙写 `#`
