### The built-in kinds of constraint.

## Constraints by name

the-position = 当前局面
constraint-on-line = 第 { $line } 行的 `{ $kind }`

## What `list` says of each kind, and how a solution breaks it

kind-alike = 这些牌算作相同。
kind-alike-labels = 同一组的牌
no-such-tile = 棋盘上没有 `{ $label }` 这种牌
fact-and-advice = { $fact }；{ $advice }
kind-apart = 这些拼块两两不能有公共边。
kind-apart-pieces = 要隔开的拼块
kind-apart-corners = 是否连角也不能相碰
pieces-touch = { $first } 和 { $second } 挨在一起
kind-clear = 目标：消完所有的牌。
tiles-remain = 还有牌没消完
kind-colours = 拼块上带标记的格子，要落在棋盘上标记相同的格子上。
kind-colours-pairs = 每一对是拼块的标记和它可以落在的棋盘标记，用来代替“相同”
wrong-colours = { $piece } 落在了不对的颜色上
kind-connect = 两张相同的牌，只要连线的拐弯次数不超过上限，就可以消去。
kind-connect-turns = 连线最多可以拐几次弯：一个数，或 `any`
kind-connect-margin = 连线可以经过的棋盘外圈数
kind-connect-pairs = 可以配对的标记（不分先后），代替“相同”：`[[1, 9], [5, 5]]`
kind-connect-steps = 连线可以走的步法；每换一种步法算拐一次弯
path-turns-too-often = 连线拐了 { $turns } 次弯，但最多只能拐 { $most } 次
path-leaves-board = 连线超出了棋盘和外圈
kind-count = 每个区域里，这些拼块要有指定的个数。
kind-count-pieces = 要数的拼块
kind-count-in = 在哪里数
kind-count-is = 每个区域各有几个，或者逐个区域列出
count-list-length = 这个列表有 { $length } 项，但区域有 { $regions } 个
count-list-length-hint = 请给每个区域写一项；一个格子列表只算一个区域，`regions(PICTURE)` 才是多个
too-few-in-region = 某个区域里这些拼块有 { $found } 个，太少了
too-many-in-region = 某个区域里这些拼块有 { $found } 个，太多了
kind-distinct = 同一区域里不能有两个相同的拼块。
kind-distinct-regions = 行、列、宫等
twice-in-region = { $piece } 在同一区域里出现了两次
kind-edges = 方块相接的边要匹配。
kind-edges-pairs = 哪些标记可以相接；不写则要求相同
kind-edges-border = 所有外侧边的标记
kind-edges-option = 方块每条边上的标记
wrong-border = 有一条外侧的边不是边框的标记
edges-touch = 边 { $near } 和边 { $far } 接在了一起
kind-fill = 除了留空的格子，每格都要盖住。
kind-fill-optional = 可以不盖的格子
not-covered = 棋盘没有盖满
kind-given = 图中每个带标记的格子，都由同名的拼块盖住。
kind-given-picture = 拼块的名称；`D:1` 表示完整的一块，`T@1` 表示转过的方块
given-moved = { $label } 不在题目给定的位置
kind-gravity-direction = up、down、left、right，或 still、split_left_right、gather 等移动方式
kind-gravity = 每消去一对，其余的牌一直滑到被挡住为止。
kind-gravity-in = 牌在哪些格子里滑动
no-such-direction = 没有 `{ $word }` 这个方向
kind-link = 目标：连上这一对牌。
kind-link-from = 第一张牌
kind-link-to = 第二张牌
not-this-pair = 解必须是连上这一对牌的一步
kind-negatives = 棋盘上的 -1 和其他负数表示什么。
kind-negatives-meaning = wall（墙）、empty（空位）、tile（牌），或用 ask 拒绝负数
no-such-meaning = 负数不能表示 `{ $word }`
kind-uncovered = 这些格子留空。
kind-uncovered-cells = 要留空的格子
open-cell-covered = 该留空的格子被盖住了
kind-within = 这些拼块完全落在这些格子之内。
kind-within-pieces = 要限定的拼块
kind-within-cells = 它们可以放在哪里
outside-its-cells = { $piece } 超出了它可以放的范围
