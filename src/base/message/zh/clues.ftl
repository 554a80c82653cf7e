# 不符合声明的线索。

illegal-clue = { $cell } 处的 `{ $label }` 不是 `{ $param }` 可用的线索
ragged-clues = 这一行有 { $cells } 格，而别的行有 { $usual } 格
ragged-clues-hint = 请让各行一样长，空格写 `.`；线索不止一个字符时，格子之间要加空格
legal-clues = 可以写 { $labels }，空格写 `.`
illegal-entry = `{ $param }` 的第 { $number } 项 `{ $label }` 不是可用的线索
legal-entries = 可以写 { $labels }，没有线索写 `_`
labels-from-to = { $first } 到 { $last }
labels-from = 不小于 { $first } 的数
labels-any = 任何数字或文字
labels-nothing = 不写
label-typed-as = { $label }（即 { $typed }）
labels-bracketed = [{ $labels }]
labels-then = { $first }后接{ $second }
labels-several = { $each }（可以写几个，用逗号隔开）
size-or-clues = 第一行既可能是盘面的大小，也可能是一行线索
size-or-clues-hint = 如果是大小，请删去；如果是线索，请把整幅图放进花括号
empty-line-or-blanks = 图中的空行可能是一整行空格
empty-line-or-blanks-hint = 每个空格写 `.`，并删去不属于盘面的空行
picture-wrong-size = `{ $param }` 的大小是 { $found }，但应为 { $wanted }
picture-in-a-corner = `{ $param }` 比盘面小，所以放在左上角；请写出完整的行和列
picture-fits-no-grid = `{ $param }` 的大小是 { $found }，不适合任何盘面
vertices-picture-hint = 每个格点写一个标记，所以比盘面多一行一列
points-picture-hint = 每个格子写一个标记，相邻两格之间再写一个，所以行数和列数都是奇数
list-wrong-length = `{ $param }` 有 { $found } 项，但盘面有 { $wanted } { $lines ->
        [rows] 行
       *[columns] 列
    }
clues-must-agree = 每个位置写一项，没有线索的位置留空
size-comes-from = 每个位置写一项；盘面的大小由 { $settings } 决定
size-unknown = 从这些线索看不出盘面的大小
size-unknown-hint = 请再给出 { $settings }
clue-needed = 这道题还需要 `{ $param }`：示例中的与你的线索不是同一道题
clue-needed-hint = 请给出 { $setting }
clue-off-grid = { $cell } 处的线索不在盘面上
clue-off-grid-hint = 格子写作（行, 列），从 0 数起；盘面是 { $rows } x { $columns }
clue-in-hole-hint = 删去它，或在盘面的这个位置加一格
cell-in-no-room = 格子 { $cell } 不属于任何区域
cell-in-no-room-hint = 给它写上所在区域的标记
room-in-two-parts = 格子 { $first } 和 { $second } 的标记都是 `{ $label }`，但它们并不相连
room-in-two-parts-hint = 给每个区域写一个不同的标记
clue-in-no-room = { $cell } 处的线索不在任何区域里
clue-in-no-room-hint = 把它移走，或在 `{ $rooms }` 中给这一格写上标记
two-clues-in-room = { $first } 和 { $cell } 处的线索在同一个区域里
two-clues-in-room-hint = 删去其中一个，或在 `{ $rooms }` 中给两个区域写不同的标记
two-cells = 两个格子
a-list-of-cells = 格子的列表
not-neighbours = { $a } 和 { $b } 不相邻
not-neighbours-hint = 格子写作（行, 列），从 0 数起
requirement-fails = 这些线索不构成一道题：不满足“{ $words }”
requirement-fails-at = 这些线索不构成一道题：{ $cell } 处不满足“{ $words }”
requirement-hint = 请对照原题，看是否有漏写、多写或写错的线索
not-a-candidate = 有一格填的不是它的候选数
part-candidates = 这一格是 { $pieces }
