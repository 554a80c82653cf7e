### Counts, estimates, shards, checkpoints and designs.

## Settings that a count refuses

plain-count-works = 请去掉它；普通的 `count` 可以用
distinct-indivisible = 这里 { $distinct } 不能与 { $setting } 同用，因为{ $rule }没有完全编译
distinct-indivisible-hint = 请去掉 { $distinct } 或 { $setting }
needs-tree-search = { $solver } 不能与 { $setting } 同用，后者需要树搜索
needs-tree-search-hint = 请去掉 { $solver }：子句学习仍会轮流参与
foreign-unit = 断点存档里有不属于这次计数的部分
new-checkpoint = 请换一个断点存档文件重新开始
too-large-to-sample = 这道谜题太大，两秒内无法抽样
too-large-to-sample-hint = 请估算小一些的题，看看时间如何增长

## Checkpoints

checkpoint-of-other-count = { $name } 存的是{ $is_distinct ->
    [true] 用了
   *[false] 没有用
    } { $distinct } 的计数
cannot-write-checkpoint = 无法写出断点存档：{ $error }
checkpoint-left = 文件原样未动；请用 { $checkpoint } 另指一个文件，或删掉它重新开始
not-a-checkpoint = { $name } 不是断点存档
checkpoint-too-new = { $name } 是第 { $found } 版的断点存档，而本程序最高只能读第 { $version } 版
use-newer-release = 请使用更新的版本
checkpoint-damaged = { $name } 已损坏，或者不是断点存档
the-whole-count = 完整的计数
the-shard = 分片 { $shard }
checkpoint-of-other-puzzle = { $name } 存的是另一道谜题或另一组参数（{ $title }）
checkpoint-of-other-shard = { $name } 存的是{ $saved }，不是{ $wanted }
foreign-placement = 断点存档里有这道谜题没有的摆法：{ $text }

## Shards

how-to-make-shards = 每个分片都要用 `count` 加上 { $shard } 和 { $format } 来生成
shard-missing = 共 { $total } 个分片，缺少分片 { $shards }
shards-missing = 共 { $total } 个分片，缺少分片 { $shards }
shard-missing-hint = 请用 `count` 加上 { $shard } 和 { $format } 补算，再把它的文件一并给出
shard-too-new = { $name } 是第 { $version } 版的分片结果，而本程序最高只能读第 { $known } 版
not-a-shard = { $name } 不是一个已完成分片的结果
rerun-shards = 请用相同的谜题、参数、选项和版本来运行每个分片
nothing-to-merge = 没有可合并的内容
shard-damaged = { $name } 中的分片 { $shard } 已损坏
shard-damaged-hint = 请重新运行这个分片
shards-differ-in-distinct = 其中只有一个用了 { $distinct }
shards-differ-in-puzzle = 谜题或参数不同
shards-differ-in-number = 分片的总数不同
shards-differ-in-split = 切分的方式不同
shards-differ = { $name } 中的分片 { $shard } 与 { $first_name } 中的分片 { $first } 对不上：{ $difference }
shard-repeated = 分片 { $shard } 重复了，同时出现在 { $earlier } 和 { $name } 中
shard-repeated-hint = 每个分片只给一次
shards-do-not-add-up = 各分片加起来，本质不同的解数不是整数

## Totals

shard-unreadable-hint = { $how }；如果这个文件已损坏，请重新运行它的分片
partial-sum = 分片 { $shard } 的部分和为 { $sum }，这不是总数：请用 { $format } 保存每个分片，再合并
this-is-shard = 这是分片 { $shard }，计数时{ $is_distinct ->
    [true] 用了
   *[false] 没有用
    } { $distinct }
this-count = 这个计数
counting-without-symmetry = 统计本质不同的解；这道题没有对称性，所以就是全部的解
counting-with-symmetries = 统计本质不同的解：这道题有 { $order } 种对称，彼此对称的解只算一个
at-least-count = 至少 { $count }
count-stopped-at-limit = 计数到上限就停了，所以至少有 { $limit } 个
counts-stop-at-limit = 计数为 { $limit } 表示至少有这么多
counting-distinct = 统计本质不同的解：整体旋转或镜像后相同的只算一个
no-case-impossible = 无解：没有
impossible-cases = 无解：{ $cases }
total-of-cases = 总计：{ $cases } 种情形，共 { $solutions } 个解
hardest-cases = 最难：{ $cases }，有 { $count } 个解
easiest-cases = 最容易：{ $cases }，有 { $count } 个解
stopped-after-cases = 数完 { $cases } 道后停止；其余的没有统计

## Estimates

estimate-exact = 解数：正好 { $likely }（计数已经完成）
    用时：{ $seconds } 秒
estimate-range = 约 { $likely }（很可能在 { $low } 到 { $high } 之间）
estimate-rare = 至少 { $likely }；抽样没有遇到解，可见解很稀少，数量未知
estimate-merging = 最多约 { $likely }；合并相同状态无法抽样，实际可能快得多
an-estimate = 估算结果
estimate-basis = 根据 { $descents } 次随机试探
estimate-weak-basis = 根据 { $descents } 次随机试探；估算只靠其中少数几次，实际可能高得多
estimate = 解数：{ $solutions }
    用时：{ $time }
    { $basis }
duration = { $amount } { $unit ->
    [year] 年
    [day] 天
    [hour] 小时
    [minute] 分钟
   *[second] 秒
    }

## Designs

one-choice = 拼块只有一种选法；想多一些，可以给拼块的数量写一个范围，例如 `count = 0..1`
no-choice-fits = 没有哪种选法的面积合适
choices-solved = { $tried } 种选法中，有解的有 { $some } 种
choices-solving-all = { $tried } 种选法中，{ $all } 种对每个 `{ $name }` 都有解，{ $some } 种只对一部分有解
setting-tries = 尝试次数
choices-sampled = 选法太多，无法逐一排名，这里是搜索到的最好选法；加大 { $tries } 或换一个 { $seed } 也许能找到更好的
no-choice-solves = 任何选法都无解
a-list-of-designs = 设计方案列表
too-many-choices-hint = 请用 `only` 排除一些拼块，或把已经确定的拼块的 `count` 固定下来
