### Books, and files of records.

## What is printed

book-answers = 答案
one-of-several = 有多个解，这是其中之一。
two-sentences = { $first }{ $next }
listed-rule = • { $rule }
printed-setting = { $caption }：{ $value }
setting-is-on = 是
setting-is-off = 否

## Making a book

empty-book = 题册至少要有一道题
nothing-to-print = { $names } 找不到解，没有可印的题目
left-out-of-book = { $name } 无解，未收入题册；可用 `solve` 查看原因
several-solutions-in-book = 第 { $number } 题（{ $name }）有多个解，因此不标难度，答案也注明只是其中之一
too-small-to-read = 有 { $count } 道题（第 { $numbers } 题）印得太小，难以看清；请减少每页的题数，或换用更大的纸
colours-alike-in-grey = 有 { $count } 道题（第 { $numbers } 题）的颜色变成灰色后难以区分，黑白印刷可能无法作答
book-lacks-page = 没有第 { $number } 页：题目和答案一共只有 { $total } 页
book-pages = 请在 1 到 { $total } 之间选择
no-such-paper = `{ $name }` 不是尺寸
no-such-paper-hint = 请写 { $names } 之一，或写宽和高，如 300x200mm、6x9in
bad-paper = 页面的每条边必须在 { $least } 到 { $most } 毫米之间
bad-paper-hint = 尺寸的单位是毫米，除非以 cm 或 in 结尾，如 6x9in
bad-per-page = 每页可以排 1 到 { $most } 道题
no-puzzle-has-param = 这些谜题都没有参数 `{ $name }`
pages-without-book = { $format } 格式没有页面可排
pdf-on-terminal = PDF 不是文本，终端无法显示
pdf-on-terminal-hint = 请加上 `-o book.pdf`

## Fonts

setting-font = 字体
font-without-pdf = { $font } 只用于 PDF；SVG 的字体由打开它的程序决定
not-a-font = { $file } 不是能嵌入 PDF 的字体
not-a-font-hint = 请给出许可允许嵌入的 .ttf、.otf 或 .ttc 文件；可变的 .otf 字体不行
damaged-font = 字体 { $name } 无法嵌入 PDF：{ $fault }
no-font-for = 找不到含有 { $characters } 的字体，因此没有写出 PDF
get-a-font = 请安装含有该字符的字体（表情符号可用 Noto Color Emoji），或用 { $font } 指定字体，或改用 { $svg }
get-a-chinese-font = 请安装中文字体，如 Noto Sans CJK（`apt install fonts-noto-cjk`），或用 { $font } 指定字体，或改用 { $svg }
script-not-in-pdf = { $characters } 所属的文字从右向左书写或需要连写，PDF 会排错
script-not-in-pdf-hint = 请改用 { $svg }，再用浏览器打印

## Records

a-records-file = 记录文件
records-need-command = 可用 `book` 把它们排成题册，或用 `verify` 批改答案
no-records = { $file } 里没有记录
line-of-file = { $file } 第 { $number } 行
record-of-file = { $file } 第 { $number } 条记录
fault-of-record = { $place }：{ $fault }
not-a-record = 这不是 JSON 对象
record-cut-short = 记录不完整；每条记录必须写在一行里
record-not-json = 这不是合法的 JSON：第 { $column } 列，{ $fault }
document-not-json = JSON 在 { $place }处有误
record-hint = 请每行写一条记录，如 { $example }
record-params-not-object = `params` 必须是对象，如 { $example }
record-param-not-text = 请把参数 `{ $name }` 写成字符串，写法与命令行相同
record-without-puzzle = 这条记录没有完整的 `puzzle`，也没有另外指定谜题
record-without-puzzle-hint = 请填入 .puz 文件的内容、内置谜题的名字或题目链接
answer-without-record = 答案文件有这一行，记录文件却没有
ids-differ = 记录的 id 是 { $wanted }，同一行答案的 id 却是 { $found }
no-answer-given = 没有给出要验证的答案
records-come-second = 要设置参数或给出第三个文件，须在记录文件前先写谜题
verify-forms = 请写成 `verify 谜题 答案`、`verify 记录文件 [答案文件]` 或 `verify 谜题 记录文件 [答案文件]`

## Verdicts on records

line-number = 第 { $number } 行
record-number = 第 { $number } 条
place-with-id = { $place }（{ $id }）
marked-line = { $place }：{ $verdict }
mark-valid = 正确
mark-valid-with-value = 符合规则，目标值为 { $value }，未检查是否最优
mark-invalid = 错误：{ $fault }
mark-unreadable = 无法识别：{ $fault }
mark-unanswered = 未作答
mark-error = 记录有误：{ $fault }
marks-valid = { $total } 个答案中有 { $valid } 个正确
marks-valid-solutions = { $total } 个解中有 { $valid } 个正确
marks-and = { $first }；{ $next }
marks-invalid = { $count } 个错误
marks-unreadable = { $count } 个无法识别
marks-unanswered = { $count } 个未作答
marks-errors = { $count } 条记录有误
marks-of-solutions = 有 { $count } 条记录没有 `answer`，判的是它的 `solution`
marks-stopped = 尚未判完就已停止
