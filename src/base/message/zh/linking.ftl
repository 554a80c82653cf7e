### Tile-linking games.

## Tasks

linking-has-one-answer = { $all } 和 { $limit } 不适用于连连看：它只给出一个答案，即最短的连线或一种消完的办法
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
rule-on-line = “{ $rule }”（第 { $line } 行）
about-move-rule = 规则：{ $rule }
for-the-move = 在从 { $from } 连到 { $to } 时
lost-under-rules = { $reason }，其中有的牌对被{ $rules }禁止
unmatched-tiles = 无论怎样按表配对，都会剩下 { $tiles } 张牌，例如 { $names }
layer-of-board = 第 { $layer } 层
a-list-of-steps = 步法的列表
board-without-tiles = 棋盘上没有牌
board-without-tiles-hint = 每张牌写一个标记，空位写 `.`，墙写 `#`

## Why a pair is refused, a board is lost, or no deal can be won

same-cell = 两端是同一格 { $cell }
cell-off-board = { $cell } 不在棋盘上
cell-is-empty = { $cell } 是空位
cell-is-wall = { $cell } 是墙
different-tiles = `{ $one }` 和 `{ $other }` 不是同一种牌
pair-forbidden = 规则 { $rule } 不允许消去这一对
illegal-path = 连线被挡住、自交、超出了外圈，或者拐弯太多
paths-undecided = 试过的连线都不符合规则，而连线太多，无法一一试完
no-path = 无论拐几次弯，这两张牌都连不上
too-many-turns = 最少也要拐 { $needed } 次弯，但最多只能拐 { $allowed } 次
some-moves-left = 还有牌可消
no-move-left = 已经无牌可消
perhaps-moves-left = 也许还有牌可消
no-pair-links = { $left }：没有哪两张相同的牌能连上
tile-never-links = 位于 { $cell } 的牌永远连不上
odd-group = 包括 { $cell } 在内的 { $size } 张牌只能彼此配对
tiles-locked = 有 { $tiles } 张牌永远腾不出来
every-way-is-dead = 无论怎么消，最后都是死局
every-clearing-breaks = 每一种消完的办法都违反 { $rules }
lost-without-moves = { $left }，而且{ $cause }
lost-with-moves = { $left }，但{ $cause }
odd-tiles = { $names } 有 { $tiles } 张，单数张配不完
more-room-hint = 请放宽拐弯次数或加上外圈，或者调整墙和牌的位置
no-deal-wins = 怎么发牌都消不完：{ $cause }
odd-tiles-hint = 请增加或去掉一张这种牌
cells-cannot-be-cleared = 即使所有的牌都相同，这些位置也消不完
no-deal-on-cells = 在这些位置上，没有找到能消完的牌局
no-deal-under-rules = 在这些规则下，没有找到能消完的牌局
no-deal-under-rules-hint = 请换一个随机种子，或放宽规则
path-too-short = 连线至少要有两格
path-jumps-between = 连线从 { $from } 跳到了 { $to }
list-every-cell = 请列出从一张牌到另一张牌经过的每一格，包括这两张牌
link-two-cells = 请连接棋盘上两个不同的格子
paths-undecided-hint = 请减少拐弯次数或缩小外圈

## New boards

only-for-linking = { $what } 只适用于连连看
leave-setting-out = 请去掉 { $what }
no-room-for-tiles = { $cells } 个格子里放了 { $walls } 堵墙，连一对牌也放不下
no-room-for-tiles-hint = 请加大 { $size }，或减少 { $walls }
no-such-shape = 没有叫 `{ $shape }` 的形状
shape-has-a-size = 这个形状自己已有尺寸：{ $rows } x { $columns }
shape-has-a-size-hint = 请去掉 { $size }，或按那个尺寸画形状
kinds-do-not-fit = { $kinds } 种牌无法排成 { $pairs } 对的牌局
kinds-past-the-table = 要 { $kinds } 种牌，但配对表里只有 { $pairs } 对
ask-for-fewer-kinds = { $kinds } 应是 1 到 { $most } 之间的数

## Every move

all-moves-hint = 去掉它可得到一步提示；想看所有必然的结论，请用 `solve` 加 { $forced }
legal-moves = 共有 { $moves } 种合法的消法，其中 { $winnable } 种消完后仍能通关：
move-wins = 仍能通关
move-loses = 必输
move-undecided = 未知
moves-undecided = 已停止，还有 { $moves } 种消法没有判定
undo-moves = 撤销 { $moves } 步就又能消完。按现在的局面，{ $reason }
undo-at-most = 撤销 { $moves } 步就又能消完，也许少撤几步也行。按现在的局面，{ $reason }
undo-unknown-moves = 最多撤销 { $moves } 步，即回到开局；想知道最少要撤几步，请用 { $position } 给出你走过的各步。按现在的局面，{ $reason }
pair-held-back = { $from } 和 { $to } 的 { $name } 现在不能消，因为有规则“{ $rule }”
