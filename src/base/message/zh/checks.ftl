### What `check` and `verify` say.

## What is wrong with a solution

other-unknowns = 它属于另一道谜题：未知量不同
value-not-allowed = `{ $name }` 不能是 { $value }
value-missing = `{ $name }` 没有填
rule-broken = 不满足规则“{ $rule }”
rule-fails = 不满足第 { $line } 行的规则“{ $rule }”
no-piece = 没有拼块 { $piece }
other-family = 它属于另一类谜题：缺少 `{ $key }`
placements-without-pieces = 它含有拼块的摆法，但这道谜题没有拼块
helpers-not-found = 求不出它的辅助量：{ $cause }
fails-with-other-rules = 只要辅助量符合其他规则，就{ $fault }
fails-for-all-helpers = 无论辅助量取什么值，都{ $fault }

## Saved solutions

answer-wrong-size = 答案是 { $size }，而盘面是 { $board }
answer-whole-board = 请写出盘面的每一格，空格写 `.`
answer-no-picture = 图画表示不了 `{ $name }`
answer-as-json = 请把答案写成 JSON，如 { $example }
answer-two-marks = { $cell } 的 `{ $label }` 不是线索，而其他格子的标记是 `{ $mark }`
answer-one-mark = 请只用一种标记，如 `#`，空格写 `.`
answer-no-piece = 从 { $cell } 起标出的 { $cells } 格不是任何一块拼块的形状
answer-name-pieces = 请改正这些格子；如果拼块彼此相连，请在每格写上拼块的名字
answer-no-area = { $cell } 不属于任何区域
answer-areas = 同一区域的格子请用同一个标记，且不要与相邻区域相同
answer-no-lines = 答案里没有线，所以缺少 `{ $name }`
answer-line-unclear = 从标记看不出线在 { $cell } 怎么走
answer-line-breaks = 线从 { $from } 出来，却没有进入 { $to }
answer-lines = 请像 `solve` 那样画线，或在格子之间用 `-` 和 `|`，或在每格写 `─│┌┐└┘` 之一
all-valid = 正确：已检查 { $count } 个解，全部符合规则
solution-is-wrong = 第 { $number } 个解有误：{ $fault }
save-some = 请先用 `solve` 加上 { $format } 保存一些解
nothing-to-verify = { $file } 里没有可检查的解
a-verification = 验证结果

## What a puzzle was understood to be, and its likely slips

a-summary = 检查结果
about-board = 棋盘：{ $rows } x { $columns }，{ $tiles } 张牌，共 { $labels } 种
lattice = { $name ->
    [square] 方格
    [hex] 六边形
    [triangle] 三角形
   [cubic] 立方体
    [pyramid] 金字塔
    [tetrahedron] 四面体
   *[other] { $name }
    }
proof-is-drawn = 数一数每个拼块盖住的格子即可证明，`solve` 会给出过程
goal-link = 连接 { $from } 和 { $to }
goal-clear = 消完所有的牌
about-goal = 目标：{ $goal }
never-used = { $keyword } `{ $name }` 从未用到
warn-unsolvable = 这道题无解：{ $reason }
about-matrix = 精确覆盖：{ $items } 项（主项 { $primary }，次项 { $secondary }），{ $options } 个选项
about-tray = 棋盘：{ $lattice }，{ $size }，共 { $cells } 格（必填 { $required }，可填 { $optional }，留空 { $uncovered }）
about-pieces = 拼块（摆法数）：{ $pieces }
about-no-symmetry = 对称：无
about-symmetries = 对称：{ $order } 种
about-symmetries-at-most = 对称：至多 { $order } 种
any-turns = 拐弯次数不限
most-turns = 最多拐 { $most } 次弯
about-paths = 连线：{ $turns }，外圈 { $margin } 格，{ $gravity } 条滑动规则
maybe-copies = { $fact }；如果它们是同一种，请只留一个并写上 `count = 2`
same-shape = 拼块 { $names } 形状相同，互换位置会让解数成倍增加
unread-clues = 有 { $count } 个线索没有规则用到：{ $clues }
indented = {"  "}{ $line }
maximize = 最大化
minimize = 最小化
helper-unknown = 辅助量 { $name }
on-cells = { $name }（{ $count } 格）
on-links = { $name }（{ $count } 条连线）
on-edges = { $name }（{ $count } 条边）
on-arcs = { $name }（{ $count } 条有向连线）
on-points = { $name }（{ $count } 个点）
about-unknown = { $subject }：{ $values }
about-grid = 棋盘：{ $lattice }，{ $size }，共 { $cells } 格
rule-without-instance = 规则“{ $rule }”没有任何实例
label-at = { $cell } 处的 `{ $label }`
about-unknowns = 未知量：{ $count } 个
about-rules = 规则：{ $rules } 条，共 { $instances } 个实例
about-rule = 第 { $line } 行，{ $instances } 个实例：{ $rule }
implied-is-proved = 第 { $line } 行的推论对每个解都成立：{ $rule }
implied-is-open = 第 { $line } 行的推论在这个盘面上太难，未能检验：{ $rule }
implied-is-false = 其他规则推不出这一条：有一个解违反了它
implied-is-false-at = 其他规则推不出这一条：有一个解在 { $cell } 违反了它
implied-is-false-hint = 如果每个解都必须满足它，请写 `rule`；如果只是很可能成立，请写 `try`
about-objective = 目标：{ $goal }一个 { $low }..{ $high } 之间的数
and-more = 另有 { $more } 条
unread-unknown = 没有规则用到未知量 `{ $name }`
unread-unknown-at = 在 { $places } 处，{ $message }
true-or-false = 真或假
best-not-checked = 未检查：目标值 { $values } 是否最优；`solve` 可以证明最优值

## What is wrong with placements

pieces-overlap = { $first } 和 { $second } 重叠
placed-too-seldom = { $name } 放了 { $placed } 个，但它的 `count` 要求 { $least } 个
placed-too-often = { $name } 放了 { $placed } 个，但它的 `count` 只允许 { $most } 个
no-piece-like = 没有拼块 { $name }（{ $hint }）
off-the-grid = { $name } 超出了棋盘
turned-illegally = { $name } 不允许这样旋转或翻面
wrong-size = { $name } 的形状不对：应该是 { $sizes } 格，却是 { $cells } 格
wrong-edges = { $name } 的边不是这样的
wrong-shape = { $name } 的形状不对
turn-unknown = { $name } 没有给出各边，看不出它是怎么转的
some-rule-fails = 有一条规则不满足
item-miscovered = 含有项 { $name } 的选项太{ $is_few ->
    [true] 少
   *[false] 多
    }：{ $count } 个
no-such-option = `{ $items }` 不是一个选项，或者被选了两次
option-unusable = 选项 { $position } 不能选
