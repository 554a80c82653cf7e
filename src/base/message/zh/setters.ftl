### A setter's controls, and the audit of a puzzle.

## Controls

control-does-not-apply = { $setting } 不适用于这道题：{ $reason }
control-is-for-clues = 它既没有写在参数里的线索，也没有写成句子的线索
no-picture-of-clues = 它没有放在格子或格点上的线索图
mirror-needs-squares = 只有方格棋盘才能左右镜像
number-of-clues-is-fixed = 线索的数量由区域或尺寸决定
puzzle-has-no-grid = 它没有棋盘
solution-is-not-in-cells = 它的解不是逐格填写的
more-clues-than-places = 这个棋盘最多只能放 { $spots } 个线索
empty-clue-count = 线索数量的上限不能小于下限
empty-clue-count-hint = 请写出最少和最多的数量，例如 24..28
sizes-differ = 新题不能既是 { $one } 又是 { $other }
sizes-differ-hint = 图本身就给出了尺寸，请去掉 { $size }，或让两者一致
the-kept-clues = 要保留的线索
kept-clues-have-no-solution = 这个尺寸下，没有哪道题能带着这些要保留的线索
sketch-has-no-solution = 在这个尺寸下，没有满足全部要求的好题
no-good-puzzle-at-size = 在这个尺寸下，没有哪道题符合 `sketch` 对好题的要求
barren-controls = 搜索了很久，也没找到既有唯一解又满足全部要求的题
ask-for-less = 请放宽对线索的要求，或换一个尺寸
size-is-refused = 出不了 { $rows } x { $columns } 的题，因为{ $reason }
picture-breaks-rules = 无论给什么线索，这张图都违反规则
picture-is-empty = { $name } 是空的，里面没有图
picture-values-hint = 图中每一格写它的值：{ $values }
picture-is-ambiguous = 即使给出全部线索，仍有另一个解在 { $cells } 与这张图不同；请改动其中一两格
steps-need-data = { $steps } 会把步骤加进每道题的记录，而这种格式没有记录
steps-need-data-hint = 请加上 { $format }

## The audit

an-audit = 审题结果
audit-unique = 这道题有唯一解。
audit-level = 难度为{ $level }。
audit-rated = 难度为{ $level }，评分 { $rating }。
audit-spare = { $count ->
    [0] 没有多余的线索。
    [1] 有一个线索是多余的：
   *[other] 以下 { $count } 个线索中，去掉任何一个都不影响唯一解：
    }
audit-several = 这道题有 { $count } 个解。
audit-many = 这道题至少有 { $count } 个解。
audit-differences = 这些解在 { $cells } 不同。
audit-suggest = { $count ->
    [1] 加上这个线索，解就唯一了：
   *[other] 同时加上这 { $count } 个线索，解就唯一了：
    }
audit-suggest-entries = 给出解中的以下内容，解就唯一了：
audit-item = - { $clue }
audit-at = { $cells } 的 { $label }
audit-at-point = { $cells } 交界处的 { $label }
audit-in-row = `{ $param }` 中第 { $number } 行的 { $label }
audit-in-column = `{ $param }` 中第 { $number } 列的 { $label }
audit-on-link = `{ $param }` 中的 { $cells }
audit-could-be = { $clue }，可以改成 { $weaker }
audit-shading = 黑格
audit-line = 线段
audit-no-border = 连通
