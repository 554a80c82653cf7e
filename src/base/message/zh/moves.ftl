### Puzzles whose pieces move, and assemblies that come apart.

group-moves = 滑块与跳棋
a-sokoban-file = 推箱子关卡文件
a-move = 走法
slide-example = 若拼块靠滑动，请写 `move slide(all)`
slide-pieces = 会滑动的拼块，或 `all`
rewrite-example = 写法如 `move jump: [peg, peg, 0] -> [0, 0, peg]`
goal-example = 目标的写法如 `goal within(A, gate)` 或 `goal copies(peg) == 1`
objective-example = 只写一行，如 `minimize moves(push, per = line)`；`per` 可取 `step`、`line` 或 `piece`
draw-the-start = 请画出开局，如 `pieces {"{"} AAB / C.B {"}"}`；单格的棋子也可以列出所在的格子，如 `piece peg (at = row(0))`
at-for-one-cell = `at` 只适用于单格的棋子
at-for-one-piece = `at` 只适用于单个 `piece`，不适用于一组拼块
at-without-move = `at` 指定的是起始位置，但文件里没有任何走法
at-without-move-hint = 请加上 `move` 和 `goal`；若要在拼图中固定拼块，请用 `constraint given`
nothing-to-move = 没有可以移动的拼块
piece-in-parts = `{ $name }` 的各格并不相连，却会作为一块一起移动；请给每一块单独的标记
piece-without-start = 没有说明拼块 `{ $name }` 的起始位置
goal-without-move = 有目标，却没有能到达目标的 `move`
moves-without-goal = 拼块可以移动，却没有 `goal`
goal-of-other-family = `{ $kind }` 与拼块的位置无关，不能作为目标
not-with-moves = 拼块会移动的题目不能有未知数，也不能是连连看
not-with-moves-hint = 请删去这一句；`rule` 和 `goal` 可以读取 `covered`、`piece` 和 `copies`
not-a-move = 走法要么是滑动，要么是用箭头连起来的两个列表
not-a-move-hint = 请写 `move slide(all)` 或 `move jump: [peg, peg, 0] -> [0, 0, peg]`
rewrite-without-name = 这个走法的列表前面要有名字和冒号
rewrite-needs-lists = 箭头两边都应是棋子的列表，空格写 0
rewrite-lengths = 这个列表有 { $length } 项，而箭头前的列表有 { $wanted } 项
rewrite-lengths-hint = 每个列表都是一格一项；空格写 0
rewrite-cell-twice = 格子 { $cell } 出现了两次
rewrite-cell-twice-hint = 请用条件排除这种情况，如 `if a != b`
rewrite-of-large-piece = `{ $name }` 占了几格，而这些列表只能写单格的棋子
move-never-fits = 走法 `{ $name }` 不改变任何东西，或在盘面上无处可用
nothing-is-long = 这些拼块都没有更长的方向，加了 `lengthwise` 就都动不了
objective-of-moves = 拼块会移动时，只能求最少步数
objective-argument = `moves` 没有参数 `{ $key }`
no-such-move = 没有名为 `{ $name }` 的走法
start-breaks-rule = 开局不是合法的局面：{ $fault }
start-breaks-rule-hint = `constraint` 和 `rule` 在每个局面都必须成立；只要求终局成立的条件请写成 `goal`。墙的标记要用 `except` 排除
not-for-moves = { $what } 不适用于拼块会移动的题目
not-for-moves-hint = 这类题目可以检查、求解、计数、提示、验证和出题
only-for-moves = { $what } 只适用于拼块会移动的题目
in-step = 第 { $number } 小步：{ $fault }
no-piece-there = 那里没有可以移动的拼块
step-not-allowed = 没有哪种走法允许 { $piece } 这样走
step-is-ambiguous = 有几种走法都符合这一步；请用 `move` 和 `also` 指明
goal-not-met = 最后的局面没有达到目标：{ $fault }
piece-off-board = 有拼块在盘面之外
position-copies = 其中有 { $found } 个 `{ $name }`，而题目里有 { $wanted } 个
position-not-legal = 这不是本题的局面：{ $fault }
position-not-legal-hint = 请像文件里画开局那样画出整个盘面和所有拼块，或用 JSON 给出已走的各步，如 `{"{"}"moves": [{"{"}"path": [[0, 2], [0, 3]]{"}"}]{"}"}`
steps-not-legal = 这些走法走不通：{ $fault }
answer-is-not-moves = 本题的答案是一串走法，而这些内容读不成走法
answer-is-not-moves-hint = 请给出求解时写出的 JSON，或每块经过的格子，如 `{"{"}"moves": [{"{"}"path": [[0, 2], [0, 3]]{"}"}]{"}"}`；若每一步都由同一块来走，也可以写 LURD
moves-exhausted = 怎么走都到不了目标；所有可能的局面都试过了
goal-has-no-position = 这些走法无法把拼块摆成目标要求的样子
moves-keep-parity = 每一步都不改变某些格子上棋子数的奇偶，而目标要求的正好相反
tiles-are-odd = 奇偶性不对：目标与滑动所能到达的局面总差两块的一次对调
piece-is-stranded = 即使毫无阻挡，{ $cell } 的 { $piece } 也到不了目标要求的位置
fewest-moves = 最少 { $moves } 步，已证明不能更少
positions-visited = 已经访问了 { $positions } 个局面
no-fewer-moves = 任何解都至少要 { $moves } 步
moves-stopped = 已停止；{ $known }
moves-out-of-memory = 局面所需的内存超过 { $megabytes } MB，已停止，可用 { $memory } 调高上限；{ $known }
moves-progress = { $positions } 个局面{ $moves ->
    [0] {""}
   *[other] ，至少 { $moves } 步
    }
direction = { $way ->
    [up] 向上
    [down] 向下
    [left] 向左
    [right] 向右
    [up-left] 向左上
    [up-right] 向右上
    [down-left] 向左下
    [down-right] 向右下
    [above] 往上一层
   *[below] 往下一层
    }
way-and-cells = { $way }{ $cells ->
    [1] {""}
   *[other] {" "}{ $cells } 格
    }
way-to = 到 { $cell }
named-steps = { $name } { $ways }
piece-on-cell = { $cell } 的 { $piece }
piece-goes = { $piece }：{ $phrases }
numbered-move = { $number }. { $words }
the-start = 开局
more-moves = 还有 { $more } 步没有画出；文本和 JSON 里有全部步骤
technique-shortest = 最短解法中的一步
moves-left = { $moves ->
    [0] 只剩下不计步数的走法了。
    [1] 这是最后一步。
   *[other] 连这一步在内，还要走 { $moves } 步。
    }
goal-is-met = 已经达到目标。
take-back-moves = 请退回最后 { $moves } 步；照现在的局面，{ $reason }
about-floor = 盘面：{ $lattice }，{ $size }，可走的有 { $floor } 格，墙有 { $walls } 格
about-movers = 拼块：{ $pieces }；共 { $sorts } 类
about-moves = 走法：{ $names }；{ $per }
move-and-cost = { $name }{ $is_counted ->
    [true] {""}
   *[false] （不计步数）
    }
per-step = 每走一小步算一步
per-line = 同一块朝同一方向连续走算一步
per-piece = 同一块连续走算一步
about-steps = 搜索：{ $placements } 种摆法，{ $steps } 种可能的小步，开局时能走其中 { $open } 种
start-is-goal = 开局就已经达到目标
start-keeps-board = 新的开局沿用文件里的盘面和拼块
no-other-start = 没有找到用这些拼块、又能达到目标的其他开局
start-cannot-be-written = 无法把新的开局写进这个文件
start-changes-rules = 新的开局改变了这个文件的目标或规则
start-cannot-be-written-hint = 请把开局画在一个 `picture` 参数里，并且不要让目标和规则依赖它
first-level = 这是 { $count } 关中的第一关；可用 { $problem } 另选
no-level = 这个文件里没有推箱子关卡
no-such-level = { $file } 里没有关卡 `{ $problem }`
no-such-level-hint = 请给出 1 到 { $count } 的编号，或关卡的标题
level-signs = 关卡四周要有墙。`#` 是墙，空格是地板，`.` 是目标，`$` 是箱子，`@` 是人；在目标上时分别写作 `*` 和 `+`
level-sign = `{ $sign }` 不是推箱子关卡里的符号
level-men = 一关里应有一个人，这里却有 { $men } 个
level-boxes = 这一关的箱子比目标多：箱子 { $boxes } 个，目标 { $goals } 个
level-is-open = 人可以走出这一关的围墙
level-is-open-hint = 请把墙围严，并检查有没有哪一行丢了开头的空格
kind-comes-apart = 沿坐标轴方向滑动，能把各块全部拆开
comes-apart-lattice = `comes_apart` 只适用于方格和立方体
does-not-come-apart = 各块无法靠滑动拆开
check-out-of-memory = 检查一个解所需的内存超过了 { $memory } 的上限，已停止
check-undecided = 要试的局面太多，无法判断这个解是否正确
group-slides = { $pieces }：{ $way }，走 { $cells } 格
group-comes-off = { $pieces }：{ $way }，取出
burr-level = 难度等级 { $level }
burr-level-unknown = 局面太多，无法证明这是最少的步数，因此难度等级未知
