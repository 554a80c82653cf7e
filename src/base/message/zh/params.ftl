### Params, their values, and series of them.

## Values of the wrong sort

found-nothing = 空的
found-string = 字符串“{ $text }”
a-range = 一个范围
a-cell = 一个格子
a-list = 一个列表
a-picture = 一张图
a-whole-date = 一个完整的日期
wrong-sort = 这里应该是{ $wanted }，却是{ $found }
write-example = 请写{ $example }
number-too-large = { $word } 太大了：数字的上限是 { $largest }
number-too-large-hint = 请用小一些的数
a-whole-number = 一个整数
example-number = 一个数，例如 `8`
negative-number = { $number } 是负数
negative-number-hint = 请用 0 或更大的数
zero = 这里不能是 0
zero-hint = 请用 1 或更大的数
a-label = 一个标记
example-label = 一个词，例如 `A`，或者带引号的字符串
a-shape = 一个形状
example-shape = 图案，如 `{"{"} ## / #. {"}"}`，或表示整套骨牌的 `tetrominoes`、`pentominoes`
example-picture = 花括号里的图，例如 `{"{"} ## / #. {"}"}`，或者存有图的 `param` 或 `let` 的名称
list-param-hint = 请照文件里的写法，例如 `[[3, 1], [2]]`；在命令行里还要加上引号
example-list = 在方括号里，例如 `[3, 1]`
a-date = 一个日期
example-date = 成 `today`、`12-3` 或 `"Dec 3"`
example-cell = 成 `(行, 列)` 或一个标记
computed-list = 从文件之外给出的列表不能含有算式
computed-list-hint = 请只写整数、格子、字符串和列表
not-a-cell = `{ $text }` 不是一个格子
not-a-cell-hint = 请写行号和列号（从 0 数起），例如 `2,0`，或者写一个标记

## Setting params

near-choice = 是不是想写 `{ $near }`？可选的有 { $all }
no-such-choice = `{ $param }` 不能是 `{ $given }`
no-such-param = { $file } 没有参数 `{ $name }`
param-missing-hint = 请加上 { $param }，或用 `= 值` 给它一个默认值
param-missing = 参数 `{ $text }` 需要一个值
param-with-help = { $param }（{ $help }）
own-board-hint = 用自己的棋盘时，请给出 { $params }
sample-cells = 这里用的还是示例的 { $cells }；{ $advice }
picture-or-path = 请给 { $name } 一个文件路径，或者把图直接写在花括号里：'{ $example }'
files-unavailable-hint = 请把它的内容写进这个文件；程序可以用 `Loader::files` 提供文件
files-unavailable = 这里读不了文件 { $path }
how-to-write-params = 每个参数写一行，例如 `date = "12-3"` 或 `n = 8`
not-a-value = 这不是 { $param_type } 类型参数的值
not-like-picture-hint = 请检查路径；如果没错，请用 { $param } 给出，那样任何图都能读，读不了也会指出问题
not-like-picture = { $file } 看起来不是一张图

## Series, and files of puzzles

param-and-each-hint = 请去掉 { $param } 或 { $each }
range-hint = 请写成 { $each }，较小的在前
range-missing = `{ $name }` 需要一个范围
write-each = 请写成 { $each }
each-picture = `{ $name }` 是图，所以它的值要来自文件
each-picture-hint = `solve` 和 `count` 可以用 { $each }，文件里每行一张图
each-without-values = { $param_type } 类型的参数无法逐个取值
each-without-values-hint = 请选 int、bool、choice、cell 或 date 类型的参数
each-without-range = { $param_type } 类型的参数不能带范围
param-and-each = `{ $name }` 已经有值了，不能再逐个取值
not-a-range = 这不是一个范围
empty-range = 这个范围是空的
grid-without-cells = 棋盘上没有格子
lines-for-other-param = `{ $name }` 不是图，不能从文件里逐行取值
lines-for-other-param-hint = 请选一个图形参数，或者写成 { $each }
line-as-heading = 这一行被当作表头跳过了
no-pictures-hint = 请每行放一张图；以 `#` 开头的图要写在花括号里
no-pictures = { $file } 里没有图
line-without-rows = 这一行有 { $cells } 格，但看不出在哪里换行
line-without-rows-hint = 请在行与行之间加 `/`；只有一行的图请加上花括号
line-of-wrong-size = 这一行有 { $found } 格，棋盘却有 { $cells } 格
line-of-wrong-size-hint = 请每行放一张完整的图，空格写 `.`；其他的行请以 `#` 开头
lines-not-text-hint = 如果是压缩文件请先解压，再存成 UTF-8 纯文本
endless-line = { $file } 的第 { $line } 行没有结尾
endless-line-hint = 请每行放一张图
found-word = {" "}`{ $word }`
grid-without-cells-hint = 请把每一格写成 `#` 或一个标记
