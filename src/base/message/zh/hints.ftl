### Hints and explained steps.

## What a step says to do.

step-place = 把 { $name } 放在 { $cells }。
step-place-tile = 把 { $name } 放在 { $cells }，上、右、下、左四边依次是 [{ $edges }]。
step-place-several = 放上 { $pieces }。
step-write = 在 { $places } 填 { $label }。
step-why = 理由：{ $reason }。
step-quote = {"  "}{ $rule }
remaining-both = 当前局面有 { $before } 个解，放上这一块后还有 { $after } 个。
remaining-after = 放上这一块后还有 { $after } 个解。
already-solved = 这已经是一个解了。
nothing-is-forced = 没有必然的下一步：还剩多个解，它们在每个空位上都不一致。
nothing-found-forced = 还剩多个解，短时间的搜索没有找到它们都一致的空位。
next-hint = 要看下一条提示：{ $position }

## Why a step is right.

fit-only-cover = 只有 { $name } 能盖住 { $cell }，而且只有这一种放法
fit-only-place = { $places ->
    [1] { $name } 只剩这一处可放
   *[other] 还要放 { $places } 块 { $name }，而可放之处正好只剩 { $places } 个
}
fit-only-cell = { $constraint } 要求 { $name } 出现在 { $cells }，现在只剩这一处
fit-only-way = 要满足{ $constraint }，只剩这一种放法
fit-others-fail = 盖住 { $cell } 的另外 { $others } 种放法，都会留下哪一块也填不进的空隙
fit-by-search = 没有简短的理由，但搜索表明每个解都是这样放的

## Quoting rules, and the parts of constraints.

rule-at = { $name }：{ $spots }
spot-clue-between = { $place }的 { $label }
spot-clue = { $cell } 的 { $label }
rule-greatest = 解必须取到最大值 { $best }
rule-least = 解必须取到最小值 { $best }
a-region = { $shape ->
    [row] 每行
    [column] 每列
    [diagonal] 每条斜线
    [box] 每宫
   *[region] 每个区域
}
any-piece = 棋子
amount-exactly = 恰好有 { $least } 个
amount-at-most = 最多有 { $most } 个
amount-at-least = 至少有 { $least } 个
amount-between = 有 { $least } 到 { $most } 个
part-distinct = { $region }的{ $are_digits ->
    [true] 数字
   *[false] 棋子
}不重复
part-count = { $region }{ $amount } { $pieces }
part-copies = 盘面上{ $amount } { $piece }
part-apart = { $pieces } 互不相邻{ $corners ->
    [true] ，斜向也不行
   *[false] {""}
}
part-within = { $pieces } 不超出指定的格子
part-given = 已知条件不能改动

## The whole way to a solution.

route-step = 第 { $number } 步，共 { $total } 步
route-step-graded = 第 { $number } 步，共 { $total } 步（{ $level }）
route-level = 难度：{ $level }（{ $steps }）
route-few-open = { $level }。每一步都没有这么难，但同时可走的步子很少。
route-steps = 共 { $count } 步
route-steps-by-level = 共 { $count } 步：{ $levels }
route-steps-of-level = { $level } { $count } 步
route-stopped = 讲解到此停止。继续下去会得到：
route-finished = 完整的解如下：
route-open = { $why }下面是其中一个：
too-many-steps = 去掉{ $steps }，改为每次要一条提示

## New puzzles.

givens-replaced = 文件原有的已知条件已经只有一个解，所以用新的替换了它们
givens-may-hang = 没有找到已知拼块都能放稳的题卡，所以有的拼块可能悬空
size-of-drawn-board = 盘面是画出来的，或边长是算出来的，{ $size }改变不了它
size-write-sides = 请去掉它，或把盘面写成 `grid 6 x 10`，或用参数给出边长
size-must-be-square = 这道题的盘面是正方形，不能是 { $rows } x { $columns }
size-try-square = 请改用 { $rows }x{ $rows }
