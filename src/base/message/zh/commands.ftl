### What only the command line says.

## Stops, progress and notes

stopped-unknown = 已停止：还没有得出答案
cannot-write = 无法写入 { $name }：{ $cause }
cannot-write-hint = 请指定一个文件，它所在的文件夹要存在、可写且有空间
time-taken = 用时：{ $seconds } 秒
command-lacks-format = 这里 `{ $command }` 不能写出 { $format } 格式
command-lacks-format-hint = `--format` 可以用 { $formats }
no-search-needed = 无需搜索
stats = 方法：{ $methods }
    节点：{ $nodes } 个，用了 { $threads } 个线程
estimate-lines-hint = 可以用 `head` 取文件的前几行来计时
checkpoint-lines-hint = 计数是按顺序写出的，从下一行接着算即可
shard-lines-hint = 请把文件拆开，分别计数
stopped-partial-count = 已停止：目前数到 { $count }，这不是最终答案
resume-hint = 再运行同一条命令，即可从 { $file } 接着算
checkpoint-advice = 加上 `--checkpoint FILE`，计数就能从停下的地方继续
solutions-so-far = 已找到 { $count } 个解
progress = { $done }，{ $left }
time-left-unknown = 剩余时间未知
time-left = 大约还需 { $time }
best-so-far = 目前最优值为 { $value }；按 Ctrl-C 可停止寻找更好的
cards-so-far = 已出 { $count } 道题
several-files = 这是连在一起的几个文件；`-o cards.svg` 可以排版打印，`--format json` 可以逐个列出
several-files-hint = 这是连在一起的几道题：请在每个 `{ $mark }` 处把它拆开，或者生成 jsonl 格式，`book` 可以直接读取
stl-on-terminal = STL 不是文本，终端无法显示
stl-on-terminal-hint = 请加上 `-o pieces.stl`
sizes-without-making = `--cell-size` 等尺寸在 { $format } 格式下没有意义
sizes-without-making-hint = 它们用于拼板谜题的拼块，要配合 `--format svg` 或 `--format stl`
resuming = 从 { $name } 接着算
checkpoint-in-use = 断点存档 { $name } 正被另一次运行使用
checkpoint-in-use-hint = 请等它结束或先停掉它；要几次运行分担一次计数，请各用各的 `--shard` 和断点存档

## Files and params

foreign-format = 引擎不能写出 { $extension } 文件
foreign-format-hint = 请写成 .svg 文件，浏览器可以打印，别的程序也可以转换
output-is-input = 输出会覆盖 { $file }，而它是输入文件
output-is-input-hint = 请用 `-o` 另指一个文件
stdin-twice = 标准输入只能读一次
stdin-twice-hint = 请把其中一个输入放进文件
no-such-file = 找不到文件 { $name }
cannot-read = 无法读取 { $name }：{ $error }
cannot-read-hint = 请检查路径，并确认它是文件
no-such-puzzle = 没有叫 `{ $name }` 的文件或内置谜题
param-set-twice = 参数 `{ $name }` 设了两次
param-set-twice-hint = 请只留一个值
sets-no-params = { $file } 没有设置任何参数
not-an-assignment = 这不是“名称=值”的形式
not-an-assignment-hint = 请写成 `--set n=8` 这样
link-has-no-page = 请把它粘贴到网页版的“打开”里，或用 `--playground` 给出网页版的网址
page-without-link = `--playground` 只能和 `--format link` 一起使用
