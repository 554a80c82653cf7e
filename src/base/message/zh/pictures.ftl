### Pictures and tables of clues.

## Pictures that do not suit the puzzle

marks-like-gaps = 除 `.` 以外的符号都算格子，所以这张图里看似空缺的地方其实不是
not-one-cell = 这里有 { $cells } 格，而不是一格
not-one-cell-hint = 格子请写成 `(行, 列)`
no-such-piece = 没有拼块 `{ $name }`
picture-has-layers-hint = `|` 是用来分层的：只为分宫而画的，请去掉
picture-is-one-row-hint = 每行末尾请写 `/` 或换行；没有空格时，每个字符算一格，加了引号的除外
picture-too-large-hint = 请按棋盘的大小来画，左上角是 (0, 0)，不要带标题或表头
picture-too-large = 这张图是 { $picture } 的，放不进 { $grid } 的棋盘
picture-is-smaller = 图是 { $picture } 的，棋盘是 { $grid } 的，所以把图放在左上角
picture-sticks-out = 这张图在 { $cell } 处超出了棋盘
lattice-without-layers = { $lattice } 棋盘不能分层
lattice-without-layers-hint = 请只画一层，或用 `grid tetrahedron` 来堆球
given-off-grid = { $label } 在 { $cell }，那里不是棋盘上的格子
given-off-grid-hint = 请在那里写 `.`；图从棋盘的左上角算起
long-names-hint = 图里没有空格时，每个字符算一格：较长的名称之间请加空格
not-a-turn-hint = `@0` 到 `@3` 是顺时针转几个直角，`@4` 到 `@7` 是先翻面再转
not-a-turn = `@{ $number }` 不是一种转法
turn-without-edges = { $name } 的边上没有标记，`@` 对它没有意义
turn-without-edges-hint = 请去掉 `@`
no-such-label = 没有标着 `{ $label }` 的格子
cell-or-labels = { $text } 既可能是格子 { $cell }，也可能是几个标记
cell-or-labels-hint = 格子请加括号，标记之间请加空格
cell-in-gap-hint = 棋盘在那里是空缺的；格子写作 (行, 列)，从 0 数起
cell-off-grid-hint = 格子写作 (行, 列)，从 (0, 0) 到 { $last }
cell-off-grid = { $cell } 不在棋盘上
picture-without-regions = 这张图没有标记，所以分不出区域
picture-without-regions-hint = 请给每个区域用一个不同的字母
the-grid = 棋盘
the-piece = 拼块 `{ $name }`{" "}
two-marks = { $subject }用了 `#` 和 `{ $mark }`，两者都算整格；格子请写 `#`，空缺请写 `.`
upside-down-mark = 在 { $cell } 写了 `{ $mark }`，但那一格的朝向相反
falls-apart = 散成了 { $parts } 块
rows-barely-meet = 的各行之间相接的边偏少，好像每个三角形都倒过来了
one-column-off = { $subject }{ $fault }：左上角的三角形朝上，往后上下交替；如果错开了一列，请在每行前面加一个 `.`
part-of-cell = { $subject }里的 `{ $mark }` 算一整格，因为格子不能切开；如果本意如此，请写 `#`，否则请把整张图放大，用整格来画（`grid triangle` 是正三角形格）

## Drawings that cannot be read

text-after-picture = 图的右花括号后面还有文字
remove-it = 请去掉它
how-to-draw-honeycomb = 用空格把标记补成一样宽，并让每一行比上一行向左或向右错开半格
slash-in-label = `/` 表示一行结束，所以 `{ $label }` 不会被当作一个标记
slash-in-label-hint = 数和的线索要写成“纵\横”，例如 `{ $sum }`；其他含有 `/` 的标记请加引号，写成 "{ $label }"
empty-row = 这一行是空的
empty-row-hint = 什么都没有的行请写 `.`
shifted-rows = 在带标记的图里，缩进不算空缺：空缺请写 `.`
slanted-rows = 各行词数相同时，会当作整体向右倾斜，但这张图不是这样画的：请让每行比上一行多缩进一些，空缺写 `.`
brackets-in-labels = 图里的方括号算作标记的一部分：请去掉方括号，或者直接给出数组，不加花括号
maybe-title-line = { $hint }；如果这一行是标题，请删掉，或在开头加 `//`
ruled-lines-hint = 请去掉横线和宫与宫之间的 `|`；如果它们是标记，请用空格隔开
ruled-lines = 图里不能画分隔线
comma-in-row-hint = 格与格之间用空格，行与行之间用 `/` 或换行；带这种符号的标记请加引号
comma-in-row = 这一行里有逗号或分号
uneven-tabs = 各行用制表符缩进的深度不同，形状会因编辑器而异
indent-alike = 请让每行的缩进一致，空缺写 `.`
tab-in-drawing = 图里的制表符没有固定的宽度
dot-for-each-gap = 请给每个空缺写一个 `.`
honeycomb-layers-hint = 请把每个 `|` 对齐，并让它后面的各行像前面一样错开
honeycomb-layers = 只有第一层画成了蜂窝状
mixed-word-hint = 格与格之间要么都加空格，要么都不加；如果这是一个标记，请写成 { $quoted }
mixed-word = `{ $word }` 把 `#`、`.` 或引号混进了一个词里
not-a-honeycomb = 这些行左右错开，但格子没有排成蜂窝状
uneven-hex-rows-hint = 请让每行的格数相同，没有格子的地方写 `.`；或者{ $how }
ragged-layers = 这一行有 { $found } 层，其他行却有 { $wanted } 层
ragged-layers-hint = `|` 是用来分层的：请让每行的 `|` 一样多
ragged-cells = 这一行有 { $found } 格，其他行却有 { $wanted } 格
ragged-cells-hint = 带标记的图要写出每一格，空的写 `.`；格与格之间要么都加空格，要么都不加
blank-line-hint = 请删掉它，空行请写 `.`；分层时请把各层并排，用 `|` 隔开
blank-line = 这一行前面的空行，可能是空缺，也可能没有意义
wide-marks = 符号比空格宽，看不清空缺有几格
uneven-indent = 这一行的缩进与第一行不同
unclosed-string = 这个字符串没有结束
unclosed-string-hint = 请在行末之前加上 `"`
comment-hides-bracket = `//` 表示注释开始：除法请写 `/`
unclosed-bracket-hint = 请加上对应的 `{ $closer }`
unclosed-bracket = 这个 `{ $opener }` 没有闭合
closes-something-else = 这里闭合的是别的括号
closes-nothing = 这个 `{ $found }` 没有对应的左括号
closes-nothing-hint = 请去掉它，或加上左括号

## Tables and arrays

note-on-file = { $file }：{ $note }
ragged-table = 这一行有 { $found } { $noun ->
    [value] 个值
    [field] 列
   *[cell] 格
    }，第一行却有 { $wanted } { $noun ->
    [value] 个
    [field] 列
   *[cell] 格
    }
array-cut-short = 这个数组打印时省略了一部分格子
array-cut-short-hint = 请完整地打印，例如 NumPy 用 `a.tolist()`，pandas 用 `df.to_csv()`
how-to-write-array = 请逐行写成列表，例如 `[[1, 2], [2, 1]]` 或 `[1 2; 2 1]`
ragged-array-hint = 请让每行一样多，空的写 `0` 或 `"."`
array-of-layers = 数组是三维的，所以按 { $layers } 层读入
outside-rows = 这一项不在数组的任何一行里
strings-as-rows = 每个字符串当作一行读入；如果它们是同一行的标记，请在外面再套一层 `[ ]`
cell-is-list = 数组里有一格本身是列表
skipped-headings = 已跳过表头行和索引列；(0, 0) 是它们之内的第一格
first-row-as-cells = 第一行当作格子读入了；如果它是表头，请去掉（pandas 用 `header=False`）
first-column-as-cells = 第一列当作格子读入了；如果它是索引，请去掉（pandas 用 `index=False`）
paste-whole-array = 请粘贴完整的数组，不要带别的内容
empty-call = `{ $word }()` 里是空的
paste-whole-matrix = 请粘贴一个完整的矩阵，不要带别的内容
ragged-grid-hint = 请写出每一格，空格写 `.`，并且一个文件只放一个棋盘
skipped-header-lines = 已跳过开头的 { $lines } 行
skipped-rest = 已跳过从 `{ $line }` 起的所有内容
ragged-sheet-hint = 请让每行的列数相同，并去掉标题和备注
empty-last-column = 每行都以分隔符结尾，所以最后多读入一个空列
skipped-empty-rows = 标题下面的 { $rows } 个空行已跳过，除非棋盘需要它们；想保留某一行，请在其中一格写 `.`
blank-end-row = 只有分隔符的首行或末行，当作一行空格读入
skipped-title-row = 已跳过标题行“{ $title }”
field-over-lines = 这一行里有一格跨了好几行
field-over-lines-hint = 请把它的引号闭合

## Clues that the rules cannot use

the-number = 数字 { $value }
the-text = 文字 { $value }
the-pair = 数对 { $value }
the-list = 列表 { $value }
picture-has = 图中 { $cell } 处是 { $value }
a-map = { $places ->
    [cells] 格子
    [links] 连线
    [arcs] 有向连线
    [points] 点
   *[edges] 边
    }上的一组值
an-expression = 一个表达式
an-unknown-truth = 一个取真或假的未知量
an-unknown-number = 一个未知的数
an-unknown-text = 未知的文字
no-value-at = { $cell } 处没有值
no-value-at-hint = 请先判断有没有这个位置，例如 `if c in MAP`，或者用格子的列表来取值
a-number = 一个数
unknown-is-never-text = 这个未知量是{ $sort }，不可能是 { $text }
correct-the-text = 请改正这处文字，或用 `if is_number(...)` 跳过它
near-text = 是不是想写 "{ $near }"？
possible-values = 它可以是 { $values }
unknown-is-never = 这个未知量不可能是 { $text }
with-bindings = 此时 { $bindings }
needed-here = 这里用到了 `{ $name }`
in-this-call = 在这次调用中
in-this-call-with = 在这次调用中，{ $bindings }
no-such-entry = 列表只有 { $length } 个值，没有下标为 { $index } 的一项
no-such-entry-hint = 下标从 0 数起，所以最后一项是 `length(LIST) - 1`
lists-differ = `zip` 要求各个列表一样长，但它们分别有 { $lengths } 项
lists-differ-hint = 请让各个列表的项一一对应
empty-run-hint = 长度请写 1 或更大的数；没有黑格的行或列写 `[]`
empty-run = 一段的长度不能是 { $length }
text-with-number = 含有数字的文字
text-with-number-hint = 请改正这处文字，或用 `if` 跳过它
text-for-number-hint = 请改正这处文字，用 `if is_number(...)` 跳过它，或用 `number(...)` 取出其中的数字
coded-for-number-hint = 文字只能用 `==`、`!=`、`in` 或 `distinct` 来比较
list-for-number-hint = 请取出其中一项，或用 `sum`、`min`、`max` 把它们合成一个数
number-hint = 这里请写一个数
