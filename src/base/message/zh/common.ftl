### Lists, labels and settings, which every area uses.

between-things = 、
between-clauses = ，
between-statements = ；
list-and = { $first } 和 { $last }
list-or = { $first } 或 { $last }
list-and-more = { $first } 及另外 { $more } 个
list-or-more = { $first } 或另外 { $more } 个

label-error = 错误
label-hint = 提示
note = 说明：{ $words }
warning = 警告：{ $words }
located = { $file }:{ $line }:{ $column }: { $words }
with-this-picture = 用的是这张图
stopped = 尚未得出答案就已停止
no-solution = 无解：{ $reason }
did-you-mean = 是不是想写 `{ $name }`？
none-to-choose = 没有可选的名称
choose-from = 可选的有 { $names }
violation-at = { $fault }，位置：{ $cells }
violation-of-kind = 不满足第 { $line } 行的 `{ $kind }`：{ $fault }

## Settings, for a front end that has no names of its own for them.

setting = “{ $name }”
setting-with-value = “{ $name }：{ $value }”
setting-param = `{ $name }` 的值
setting-all = 全部解
setting-cards = 题卡张数
setting-checkpoint = 断点存档
setting-distinct = 对称去重
setting-uniform = 均匀抽取
setting-each = 逐个求解
setting-estimate = 估算
setting-forced = 只看必然的部分
setting-format = 格式
setting-level = 难度
setting-limit = 数量上限
setting-params = 参数文件
setting-position = 当前局面
setting-positions = 局面计数
setting-memory = 内存上限
setting-genre = 题型
setting-problem = 题目
setting-seed = 随机种子
setting-set = 参数
setting-shape = 形状
setting-kinds = 牌的种类数
setting-walls = 墙的数量
setting-symmetry = 对称
setting-clue-count = 线索数量
setting-keep = 要保留的线索
setting-picture = 解的图案
setting-shard = 分片
setting-size = 尺寸
setting-solver = 求解器
setting-steps = 逐步讲解
setting-timeout = 时间限制
setting-dialect = 竞赛格式
