### Dates, and the labels of a calendar.

## Dates in words

month = { $number }月
weekday = { $number ->
    [0] 星期一
    [1] 星期二
    [2] 星期三
    [3] 星期四
    [4] 星期五
    [5] 星期六
   *[6] 星期日
    }
day-and-month = { $month }{ $day }日
date-with-weekday = { $date } { $weekday }
day-of-month = { $number }日
date-spellings = 月份写在前面，例如 `12-3`、`2026-12-03`、`12月3日`、`Dec 3` 或 `Thu 12-3`

## Dates that cannot be read

wrong-weekday = { $year }年{ $date }是{ $actual }，不是{ $stated }
month-of-year = { $year }年{ $month }
no-such-day = { $month }没有{ $day }日
not-a-date = `{ $text }` 不是日期
today-unknown = 不知道今天的日期
today-unknown-hint = 请给出日期，或调用 `Params::today`
ambiguous-date = `{ $text }` 分不清是日在前还是月在前
wrong-weekday-hint = 请去掉星期或年份
month-first = 月份在前：请写成 `{ $year }{ $day }-{ $month }`
no-such-month = 没有 { $month } 月
no-such-day-hint = 这个月只有 1 到 { $last } 日

## The labels of a calendar's cells

label-one = 请把一格标为 `{ $chinese }` 或 `{ $english }`
bare-number-is-day = { $hint }；单独的数字一律当作日
label-misspelt = `{ $label }` 是不是写错了？{ $hint }
label-months = 单独的数字一律当作日：月份请写成 `12月` 或 `Dec`
several-date-cells-hint = { $names } 只能留一个：请把名称写全
several-date-cells = 有好几格都标着{ $part }：{ $cells }
doubtful-date-label = `{ $winner }` 被当作{ $part }，`{ $loser }` 则没有；如果 `{ $winner }` 指的是{ $other }，请写全称
ambiguous-date-label = 没有哪一格明确标着{ $part }：`{ $label }` 可能是{ $meanings }
ambiguous-date-label-hint = 请写全称，或写成 `{ $chinese }` 或 `{ $english }`
no-date-cell = 棋盘上没有标着{ $part }的格子
weekday-not-this-year = 今年没有{ $date }，所以不知道是星期几
weekday-without-year = { $date }没有年份，所以不知道是星期几
add-weekday = 请加上星期或年份，例如 `Thu { $date }` 或 `2028-{ $date }`
the-date-is = 日期是{ $date }
