### What is wrong with a position, or with a puzzle's clues.

## Mistakes.

erase = { $are_pieces ->
    [true] 取回
   *[false] 擦掉
} { $entries }。
erase-maybe-fewer = 也许可以擦得更少，但短时间的搜索没有找到办法。
erase-breaks = 留着{ $count ->
    [1] 它
   *[other] 它们
}，{ $rules ->
    [1] 下面这条规则就无法满足
   *[other] 下面这些规则就无法同时满足
}
erase-by-search = 眼下还没有违反规则，但搜索表明，留着{ $count ->
    [1] 它
   *[other] 它们
}无论怎样继续都走不通
erase-candidates = 请擦掉 { $cells } 的候选数，再重新标一遍。
candidates-lack = { $cells } 划掉了解里要用的值
broken-take-back = 请取回 { $entries }：{ $fault }
dead-end = 当前局面走不通，{ $are_pieces ->
    [true] 需要取回 { $count } 块
   *[false] 需要擦掉 { $count } 处
}：{ $entries }
entry-piece = { $cell } 的 { $name }
entry-single = { $name } 的值
entry-cross = { $place } 的叉
entry-shading = { $place } 涂的黑
entry-border = { $place } 的分界线
entry-dot = { $place } 的点
entry-lines = { $place } 的{ $count ->
    [1] 线
   *[other] {" "}{ $count } 条线
}
your-entries = 你填的
entry-value = { $place } 的 { $label }
fit-covers-open-cell = { $name } 盖住了必须留空的 { $cell }
fit-breaks = { $cell } 的 { $name } 违反了{ $constraint }
fit-breaks-count = { $cell } 的 { $name } 超出了它的数量 `count`
gap-covered = 划掉的格子被盖住了

## Clues that clash.

these-culprits = 这{ $count ->
    [1] {""}
    [2] 两
    [3] 三
   *[other] {" "}{ $count }{" "}
}{ $are_entries ->
    [true] 处填写
   *[false] 条线索
}
blame-alone = { $these }不可能成立：{ $named }
blame-one = { $these }看来有误：{ $named }
blame-one-of = { $these }中，有一个是错的：{ $named }
blame-some-of = { $these }中，至少有一个是错的：{ $named }
blame-way-out = 去掉{ $count ->
    [1] 它
   *[other] 其中任意一个
}，就有解。
clue-entry = { $place } 填的内容
clue-sign = { $a } 与 { $b } 之间的符号
clue-path = 从 { $first } 到 { $last } 的线
clue-cage = { $cell } 所在的虚线框
clue-outside = { $line }的线索
clash = { $count ->
    [1] 下面这条规则无法满足
   *[other] 下面这些无法同时满足
}
clash-with-pieces = 无论怎样摆放，{ $count ->
    [1] 下面这条规则都无法满足
   *[other] 下面这些都无法同时满足
}
clash-as-written = 无论怎样填，题目的线索都违反下面这条规则
clash-way-out = 去掉下面{ $count ->
    [1] 这一条
   *[other] 任意一条
}，就有解：

## Reading a position.

position-whole-piece = 请按它在盘面上的样子，标出这一块的每一格
position-whole-pieces = 请标出每一块的每一格
position-wrong-shape = 标为 { $name } 的格子形状不对，拼不成完整的若干块
position-several-cuts = 标为 { $name } 的格子有多种分块方式
position-number-copies = 请给各块编号，如 `{ $name }:1` 和 `{ $name }:2`
position-unturned = 局面没有说明 { $cell } 的 { $name } 朝哪个方向
position-turns = 请写成 `{ $name }@0` 到 `{ $name }@7` 之一
position-placement = { $name } 的第 { $number } 块：{ $fault }
position-move = 局面中的第 { $number } 步：{ $refusal }
position-moves-in-order = 请按走的先后顺序给出各步
position-one-set = { $name } 必须只含一种摆法
position-keep-one = 请只保留一个解，其中是你盘面上的拼块
position-wrong-size = 局面是 { $size }，而盘面是 { $board }
position-whole-board = 请画出整个盘面，已消去的位置写 `.`
position-as-data = 局面的写法与 JSON 解里的 `values` 相同，未定之处写 null；每条提示都会给出下一个局面
position-other-unknowns = 这是另一道题的局面：两者的未知量不同
position-no-pieces = 局面里有拼块，但这道题没有拼块
position-misfit = { $name } 与这道题不符：{ $fault }
position-several = 其中有 { $count } 个解，而局面只能是一个
position-no-picture = { $name } 是一张图，但这道题没有填在格子里的未知量
position-as-json = 请以 `hint` 打印的盘面为底稿，或写成 JSON，例如 { $example }
position-no-place = { $cell } 不能填 `{ $name }`
position-line-up = 请在那里写 `.`，或检查各行是否对齐
position-wrong-value = { $cell } 的 `{ $name }` 不能是 `{ $label }`
position-marks = 请写{ $marks }，未定之处写 `.`
position-marks-truth = {" "}`#` 表示是，`x` 表示否
position-marks-numbers = {" "}{ $low } 到 { $high } 之间的数
position-several-boards = { $name } 里画了好几个盘面，而局面只能有一个
position-no-board = { $name } 里找不到完整的、各角对齐的 { $rows } x { $columns } 方格盘面
position-keep-one-board = 请只留下你当前做到的那一个
position-unknown-mark = 图中 { $place } 是 `{ $mark }`，而这道题在那里不会有这样的内容
position-lacks-clue = 图中 { $place } 是空的，而这道题在那里印有内容
position-as-printed = 请以 `hint` 为这道题打印的图为底稿，并保持各列对齐；`x` 是叉，`#` 是涂黑，`-` 和 `|` 是线
position-as-moves = 请给出已走的各步，每步写出路径或两个端点：{"{"}"moves": [{"{"}"path": [[0, 0], [0, 3]]{"}"}]{"}"}
position-gap-off-grid = 局面划掉了 { $cell }，但盘面上没有这一格
