### Files of puzzles, saved solutions and other programs' formats.

## Saved solutions

how-to-save = 请用 `solve` 加上 { $format } 保存解；一个摆法写作 { $example }
saved-without-edges = { $piece } 没有 `edges`，看不出它是怎么转的
not-solutions = 这里应该是带有 `placements`、`moves` 或 `values` 的解
cannot-be = 不能是 { $value }
needs-list = 应该是有 { $length } { $noun ->
    [layer] 层
    [row] 行
   *[column] 列
    }的列表
no-such-unknown = 没有未知量 `{ $name }`（{ $hint }）
fault-of-unknown = `{ $name }` { $what }
no-such-place = 没有这个位置
needs-lines = 应该是由 [格子, 格子, 值] 组成的列表
line-twice = 把同一条线列了两次

## Files of every sort

read-in-encoding = { $name } 不是 UTF-8 编码，已按 { $encoding } 读入
not-text = { $name } 不是 UTF-8 或其他已知编码的文本
not-text-hint = 请存成 UTF-8 纯文本（表格请存成 CSV）
a-puz-file = 一个 .puz 文件
an-address = 一个链接或游戏 ID
a-non-file = 一个 .non 文件
a-matrix = 精确覆盖矩阵
a-burr-file = 一个 BurrTools 文件
a-params-file = 参数文件
a-solutions-file = 保存的解
a-checkpoint = 断点存档
a-shard-file = 一个分片的结果
a-contest-input = 竞赛题的输入
an-unknown-file = 格式不明的文件
cannot-use = { $name } 是{ $kind }，不能用 `use` 引入
used-file-broken = { $name } 从第 { $line } 行起无法当作谜题读入
used-file-no-puzzle = { $name } 不是谜题
used-file-hint = 请检查路径；如果它确实是谜题，请单独用 `check` 查看问题
burr-count-differs = 在这里加上 { $distinct }，`count` 与 `solve` 的结果可能不同
remark-with-reason = { $remark }：{ $reason }
judge-with-dialect = 请用 `judge` 加上 { $dialect } 来作答
picture-needs-puzzle = 请先写谜题的名称，例如 `solve sudoku` 加上 { $param }；`list` 会列出各个谜题和它们的参数
needs-no-converting = { $name } 是{ $kind }，不需要转换
needs-no-converting-hint = 直接交给 `solve` 或 `count` 即可
cannot-convert = { $name } 是{ $kind }，无法转换
cannot-convert-hint = 请给出链接、游戏 ID，或者 .non、.xml、.sdk、.ss、BurrTools 文件
near-shipped = 是不是想用内置谜题 `{ $near }`？
no-such-shipped-hint = 请检查名称；`list` 会列出所有内置谜题
no-such-shipped = 没有叫 `{ $name }` 的内置谜题
params-need-puzzle = 请先写谜题的名称，再加上 { $params }
solutions-need-puzzle = 可以用 `verify PUZZLE FILE` 检查，或用 { $position } 接着做
checkpoint-needs-puzzle = 可以用 `count` 加上 { $checkpoint } 接着算
shard-needs-merge = 请用 `merge` 把所有分片加起来
judge-it = 请用 `judge` 来作答
not-a-puzzle = { $name } 是{ $kind }，不是谜题

## Contests' input

cells-coordinate = 格子的{ $is_row ->
    [true] 行号
   *[false] 列号
    }
coordinate-off-board = { $is_row ->
    [true] 行号
   *[false] 列号
    } { $number } 超出了棋盘
coordinate-off-board-hint = { $is_row ->
    [true] 行号
   *[false] 列号
    }从 { $first } 到 { $last }
board-complete = 完整的 { $rows } x { $columns } 棋盘（只有 { $read } 格）
too-many-numbers = 数字太多：输入在这个数之前就该结束了
number-of-rows = 行数
number-of-columns = 列数
number-of-queries = 询问的个数
huawei-input-hint = 请依次给出行数、列数、逐行的棋盘，再给出两个格子的行号和列号
hdu-input-hint = 请依次给出行数、列数、逐行的棋盘、询问的个数，每个询问四个数；最后以 `0 0` 结束
too-few-numbers = 数字太少：还没读到{ $expected }，输入就结束了
not-a-whole-number = { $word } 不是整数
only-integers = 请只写整数，用逗号或空白隔开
cannot-be-negative = { $what }不能是负数
empty-board = 棋盘至少要有一行一列
not-a-tile = { $word } 不是一张牌
not-a-tile-hint = 牌是正整数，0 是空位

## Nonograms in .non files

non-form = .non 文件依次是 `width N`、`height N`、`rows` 和 `columns`，后两者下面每条线索各占一行
not-a-run = `{ $word }` 不是一段黑格的长度
key-twice = `{ $key }` 出现了两次
key-twice-hint = 一个文件请只放一道题
key-missing = 缺少 `{ $key }` 这一行
side-not-a-number = { $side } 必须是 1 或更大的整数
side-disagrees = `{ $key }` 与 { $side } 不符，后者是 { $wanted }
wrong-number-of-clues = `{ $key }` 有 { $lines } 行，但 { $side } 是 { $wanted }
wrong-number-of-clues-hint = 每条线索写一行，没有黑格的写 0
the-side = 这是 { $side }
not-a-run-hint = 请写整数，用逗号或空格隔开
clues-cut-off = `{ $key }` 不完整：它一共有 { $short } 格，而 `{ $other }` 有 { $full } 格
clues-cut-off-hint = 请复制完整的文件，每条线索一行
run-without-colour = 没有哪一行 `color` 定义这一段的颜色
run-without-colour-hint = 请加一行，如 `color a #ff0000`，并把这种颜色的段写成 `2a`
marks-ignored = 各段后面的符号已忽略，因为没有哪一行 `color` 定义它们

## Addresses of puzz.link

copy-whole-address = 请复制完整的网址，并加上引号：'https://puzz.link/p?GENRE/COLUMNS/ROWS/CLUES'
address-columns = 列数
address-rows = 行数
address-genre = 题型
several-addresses = 这里有不止一个网址
several-addresses-hint = 请一次只给一道题
address-without-puzzle = 这个网址里没有题目，而引擎从不联网获取内容
address-cut-at = 网址在{ $what }处断了
near-genre = 是不是想写 `{ $near }`？另外，{ $advice }
own-genre-hint = `list` 会列出内置的题型；其他题型请写一个带 `address` 语句的 .puz 文件，并给出 { $genre }
address-goes-on = 网址在题目之后还有 `{ $rest }`，该网站同样会忽略它
no-boxes = 该网站不支持 { $rows } x { $columns } 的分宫盘面
no-boxes-hint = 盘面应是边长为 4、6、9、16 或 25 的正方形
bent-ships = 这支舰队中有不是直线形的船
bent-ships-hint = 只能读取直线形的船
address-lacks-rule = 网址只能表示题型的通常规则，而这道题的这条语句与之不同
address-lacks-param = 这种题型的网址无法表示 `{ $param }` 的这个值
address-lacks-rooms = 网址无法表示 `{ $param }`：其中有分成几块的区域，或有不属于任何区域的格子
address-lacks-label = 这种题型的网址无法表示线索 `{ $label }`
address-lacks-label-hint = 请按该网站的写法，用数字代替字母，或者直接分享 .puz 文件
share-the-file = 请直接分享 .puz 文件
genre-unknown = 读不了 puzz.link 的题型 `{ $name }`
address-variant = `{ $field }` 表示变型，而它的规则不在网址里
address-flag = 标志 `{ $field }` 可能会改变规则
address-variant-hint = 要按标准规则，请去掉 `{ $field }/`；要增加规则，请再用 `convert` 转换后修改
address-lacks = 网址里没有{ $what }
address-side-zero = { $what }不能是 0
address-cut-off = 网址不完整
address-stray = 在这种题型的网址里，`{ $mark }` 放在这里没有意义
address-stray-hint = 请检查题型和尺寸，并重新复制网址

## BurrTools

burr-caveat = 这些只是拼法；若只要能拆开的，请先转换文件，再加上 `constraint comes_apart`
burr-count-may-change = 加上 { $distinct } 时，转换后文件的计数可能与 BurrTools 不同
burr-save-again = 请从 BurrTools 重新保存文件
burr-no-result = 这道题没有目标形状
burr-no-result-hint = 请在 BurrTools 里设定
burr-not-a-number = `{ $name }` 不是整数
burr-missing = 缺少 `{ $name }`
burr-choose = 请加上 { $problem }，可选 { $listed }
burr-no-problem = 这个文件里没有题目
burr-no-problem-hint = 请在 BurrTools 里添加一道有目标形状和拼块的题
burr-several-problems = { $file } 里有 { $count } 道题
burr-no-such-problem = `{ $wanted }` 对应不到唯一的一道题
not-burr-hint = 最外层的元素应该是 `puzzle`
not-burr = 这不是 BurrTools 的谜题
burr-other-grid = 网格是第 { $number } 种（{ $cells }），而目前只支持立方体
burr-other-grid-hint = 平面的谜题可以用 `grid triangle` 或 `grid hex` 重画
burr-no-shape = 没有形状 { $id }
burr-no-shape-hint = 请在 BurrTools 里设定这道题的目标形状和拼块
burr-shape-fault = 形状 { $id } { $fault }
burr-stray-mark = 里有符号 `{ $mark }`
burr-wrong-volume = 有 { $cells } 格，但它的尺寸是 { $columns } x { $rows } x { $layers }
burr-empty-shape = 是空的
burr-optional-cells = 拼块 { $name } 带有可选的格子，而只有目标形状才能有
burr-optional-cells-hint = 请在 BurrTools 里把它们填实
burr-hole-limit = 不支持空洞上限（maxHoles = { $limit }），而它会影响结果：空洞最多可能有 { $most_holes } 个
burr-hole-limit-hint = 请在 BurrTools 里去掉这个上限，或固定每种拼块的数量
not-xml = 这不是有效的 XML：{ $error }
not-xml-hint = 请从 BurrTools 重新保存
cannot-unpack = 无法解压 { $name }：{ $error }
cannot-unpack-hint = 文件已损坏：请重新复制或保存

## Exports

cannot-export-cnf = { $constraint }只能在完整的解上检查，所以这道题不能写成 cnf
export-without-constraint = 请去掉这条约束再导出
file-not-open = 文件 { $name } 没有打开
file-not-open-hint = 请把它和用到它的题目一起打开
file-holds-no-solution = { $name } 里没有解
no-such-mark = 这道题不能在那里填 `{ $mark }`

## Exact-cover matrices

not-an-item = `{ $name }` 不能用作项的名称
no-items = 没有任何项
no-items-hint = 请在第一行列出各项的名称
options-dropped = 已丢弃不含主项的选项（共 { $count } 个）
second-bar = 这是第二个 `|`
second-bar-hint = 主项和次项之间只用一个 `|` 隔开
item-form-hint = 请写 `name`；在单独的 `|` 之前，也可以写 `2|name` 或 `2:3|name`
bounds-on-secondary = `{ $word }` 是次项，不能带次数
bad-bounds = `{ $word }` 的次数要写一个数，或从小到大的两个数，都要小于 2147483648
item-without-uses = 项 `{ $name }` 没有可行的使用次数
item-without-uses-hint = 请把较小的数写在前面，且不超过 { $most_uses }
option-without-primary = 这个选项不含主项
option-without-primary-hint = 请给它一个主项，或者去掉它
not-an-item-hint = 名称里请不要带 `:`
item-twice = 项 `{ $name }` 列了两次
item-twice-hint = 每一项只列一次
item-twice-in-option = 项 `{ $name }` 在这个选项里出现了两次
remove-one = 请去掉其中一个
no-such-item = 没有 `{ $name }` 这一项
not-a-coloured-item = `{ $word }` 不是带颜色的次项
not-a-coloured-item-hint = 只有 `|` 之后的项才能带颜色，例如 `x:A`
cannot-export-dlx = { $constraint } { $fault }，所以这道题不能写成 `.dlx` 矩阵
is-only-checked = 只能在完整的解上检查
has-weighted-sum = 含有加权和
