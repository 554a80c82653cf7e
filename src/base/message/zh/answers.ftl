### What is said about solutions, and about tasks that do not apply.

no-such-format = { $what }不能写成 { $format } 格式
use-formats = 请改用 { $formats }

## Headings, and tasks that do not apply

title-with-dates = { $title }：{ $dates }
not-for-unknowns = { $what } 不适用于含未知量的谜题
not-for-objective = { $what } 不适用于有优化目标的谜题
not-for-rules = { $what } 不适用于含规则的谜题
not-for-logic-hint = 可以用 `solve`、`count`、`check` 和 `verify`
not-for-linking = { $what } 不适用于连连看
not-for-linking-hint = 消除顺序可以有无数种，所以只给出一个答案：请用 `solve` 或 `hint`
no-game = 这是{ $family ->
    [packing] 拼板谜题
    [linking] 连连看
    [logic] 逻辑谜题
    [moves] 移动类谜题
   *[matrix] 精确覆盖矩阵
    }，没有可以连的牌
no-game-hint = 要有 `constraint connect` 才能玩连连看
no-worksheet = 这是{ $family ->
    [packing] 拼板谜题
    [linking] 连连看
    [logic] 逻辑谜题
    [moves] 移动类谜题
   *[matrix] 精确覆盖矩阵
    }，没有要填的内容
no-worksheet-hint = 要有 `find` 或 `rule` 才能填写
no-tray = 这道谜题没有要摆放的拼块
no-tray-hint = 要有 `piece` 或 `pieces` 才能摆放
not-for-matrix = { $what } 不适用于 .dlx 矩阵
not-for-matrix-hint = 矩阵没有棋盘，也没有参数：请用 `solve`、`count`、`check`、`verify` 或 `export`
not-for-packing = { $what } 不适用于拼板谜题
inexact-restriction = 限定一项之后，仍有一些解互为旋转或镜像，所以矩阵的解比 `count` 加 { $distinct } 数出的多
distinct-at-position = 这里 { $distinct } 不能与 { $position } 同用，因为{ $why }
distinct-at-position-hint = 请去掉 { $distinct }，或先用 `convert` 转换文件再计数
a-series = 一组谜题
export-cases-differ = 每种情形的对称性各不相同，无法用一个矩阵来限定
export-cases-differ-hint = 请去掉 { $distinct } 或 { $each }
export-no-shared-matrix = `{ $param }` 不只是改变留空的格子，所以各情形不能共用一个矩阵
export-each-alone = 请分别导出每种情形
distinct-for-making = { $distinct } 对要切割或打印的拼块没有意义
leave-it-out = 请去掉它
objective-left-out = 子句不含优化目标，所以也容许不是最优的解
heading-with-year = { $heading }（{ $year } 年）
settings-clash = { $one } 不能与 { $other } 同用
leave-out-one = 请去掉其中一个
generate-at-position = `generate` 不适用于已经走到某个局面的谜题
generate-at-position-hint = 请把局面写进文件，或直接用原题出题
this-puzzle = 这道谜题
a-solution = 解
saved-does-not-fit = { $file } 中的第 { $number } 个解对不上：{ $violation }
saved-does-not-fit-hint = 请用保存时的谜题和参数来读取
cannot-write-counts = 无法写出计数：{ $error }
too-many-figures-hint = 请用 { $limit } 减少解的数量，或换一种格式
cannot-write-solutions = 无法写出解：{ $error }
a-hint = 提示

## Solutions

stopped-without-solution = 已停止：还不知道是否有解
stopped-after-solutions = 找到 { $count } 个解后停止；可能还有更多
caption-no-solution = 无解
other-solutions = 还有其他解，可用 { $all } 查看
other-best-solutions = 还有其他最优解，可用 { $all } 查看
only-solution = 这是唯一解
only-best-solution = 这是唯一的最优解
caption-case-solution = { $case }：第 { $number } 个解
caption-solution = 第 { $number } 个解
caption-with-value = { $case }（最优值 { $value }）
no-case-solved = `{ $param }` 取任何值都解不出
some-cases-unsolved = 有 { $count } 种情形无解：{ $values }
stopped-before-last-step = 还没讲到最后一步就已停止
stopped-with-best = 已停止：目前最优值为 { $value }，可能还有更好的
best-value = 最优值为 { $value }
only-shared = 这里只给出所有解共有的部分
steps-with-each = 在 { $format } 格式下，{ $steps } 不能与 { $each } 同用
steps-with-each-hint = 请每次只看一种情形的步骤
rule-undecided = 有一条规则无法判定
found-wrong-solution = 搜索找到的结果不是解：{ $fault }
engine-fault = 这是引擎的问题，不是文件的问题，请向我们反馈
dlx-for-logic-hint = 请去掉它；这道题用子句学习求解
distinct-for-pieces-and-logic = { $distinct } 不适用于既有拼块、又有未知量或优化目标的谜题
distinct-for-logic-hint = 请去掉它，再加一条能区分镜像的规则，例如 `a < b`
contest-answers = 竞赛题的答案

## The list of puzzles and kinds

shipped-puzzles = 内置谜题
kinds-for-family = { $family ->
    [packing] 拼板谜题
    [linking] 连连看
   *[logic] 逻辑谜题
    }的约束
piece-option = 拼块选项 { $usage }：{ $help }
the-inventory = 谜题列表
group-calendars = 日历拼图
group-toys = 益智玩具
group-tilings = 铺砌与摆放
group-linking = 连连看
group-numbers = 逻辑谜题：填数
group-shading = 逻辑谜题：涂黑与放置
group-lines = 逻辑谜题：画线
group-areas = 逻辑谜题：分区
group-others = 其他
