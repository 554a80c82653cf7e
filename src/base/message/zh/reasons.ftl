### Why a puzzle has no solution.

## Reasons that need no search

pieces-cover = 拼块共占 { $cells } 格
pieces-cover-at-most = 拼块最多占 { $cells } 格
pieces-cover-at-least = 拼块至少占 { $cells } 格
demand-constraint = 满足{ $constraint }
demand-constraint-at = 在 { $cell } 满足{ $constraint }
too-little-area = { $covered }，但需要填满 { $required } 格
too-much-area = { $covered }，但棋盘只容得下 { $usable } 格
sizes-do-not-add-up = 需要填满 { $required } 格，但 { $sizes } 格的拼块凑不出这个数
piece-fits-nowhere = 拼块 { $name } 哪里都放不下
pieces-fit-nowhere = 拼块 { $names } 哪里都放不下
bare-cells = 没有拼块能盖住 { $cells }
unmet-given = 无法{ $demand }：这个拼块不能照题目给的样子放下
too-few-placements = 可行的摆法太少，无法{ $demand }
givens-clash = 已知条件互相冲突：{ $clash }
the-pieces-on-board = 棋盘上已有的拼块
the-givens = 已知条件
no-way-left = 有了{ $who }，就无法{ $demand }
walled-off = { $cell } 所在的 { $cells } 格区域被隔开了，放得进去的拼块凑不满它
pieces-are-balanced = 拼块盖住的深色格和浅色格总是一样多
pieces-cannot-balance = 拼块凑不出这两个数
chessboard = 像国际象棋棋盘那样染色后，要填的有 { $dark } 个深色格和 { $light } 个浅色格，但{ $pieces_can }
demand-cell = 盖住 { $cell }
demand-piece = 放下 { $piece }
demand-hole = 留出一个空格
piece-at = { $cell } 处的 { $piece }
placed-twice = { $placement } 出现了两次
too-many-copies = { $who } 超出了 { $piece } 的数量
givens-break = { $who } 违反了{ $constraint }
givens-overlap = { $who } 重叠

## Proofs by colouring and by weights

odd = 奇数
even = 偶数
proof-all-even = { $every }都盖住偶数个染色格，而{ $there_are }
proof-all-odd = { $every }都盖住奇数个染色格，所以 { $copies } 个拼块一共盖住{ $total }个，而{ $there_are }
proof-some-odd = { $names } 的{ $every }都盖住奇数个染色格，其他拼块都盖住偶数个；这样的拼块有 { $copies } 个，所以总数是{ $total }，而{ $there_are }
proof-without-spare = 拼块正好占满所有格子，但{ $argument }
placement-of = { $names } 的{ $every }
coloured-cells-in-all = 染色格共有 { $count } 个
every-placement = 每种摆法
every-allowed-placement = 每种允许的摆法
the-counts = 拼块的数量
the-cells = 各个格子
proof-uneven-demands = { $sources }的某些要求加起来是 { $total }，但{ $every }对它们的贡献都是偶数
unit-coloured = 个染色格
unit-weight = 份权重
weight-in-all = 权重共有 { $total } 份
proof-equal-weights = { $which }都至少盖住 { $lightest } { $unit }，而{ $whole }，所以最多只放得下 { $room } 个，而不是 { $needed } 个
weight-for-piece = { $piece } 为 { $lightest }
proof-weights = { $every }至少要盖住这么多{ $unit }：{ $each }；所以拼块共需 { $needed }，而{ $whole }
proof-matrix = 每个选项都含有偶数个下列项，但一个解需要用到它们 { $total } 次：{ $names }
proof-key-colours = 染色格用 # 标出。
proof-key-weights = 没有数字的格子权重为零。

## After a search, and the one change that gives solutions

if-flipped = 允许翻面
if-turned = 允许旋转
if-turned-and-flipped = 允许旋转和翻面
if-other-position = 照 `hint` 所说取回几个拼块
if-without-constraint = 去掉第 { $line } 行的约束（`{ $kind }`）
search-exhausted = 已穷尽所有可能，没有找到解
solvable-with-change = { $reason }；如果{ $change }，就有解
no-best-agrees = 没有哪个最优解符合当前局面
