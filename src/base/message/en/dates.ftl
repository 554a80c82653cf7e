### Dates, and the labels of a calendar.

## Dates in words

month = { $number ->
    [1] January
    [2] February
    [3] March
    [4] April
    [5] May
    [6] June
    [7] July
    [8] August
    [9] September
    [10] October
    [11] November
   *[12] December
    }
weekday = { $number ->
    [0] Monday
    [1] Tuesday
    [2] Wednesday
    [3] Thursday
    [4] Friday
    [5] Saturday
   *[6] Sunday
    }
day-and-month = { $day } { $month }
date-with-weekday = { $weekday } { $date }
day-of-month = day { $number }
date-spellings = write the month first, like `12-3`, `2026-12-03`, `Dec 3`, `3 December`, `12月3日` or `Thu 12-3`

## Dates that cannot be read

wrong-weekday = { $date } { $year } is a { $actual }, not a { $stated }
month-of-year = { $month } { $year }
no-such-day = { $month } has no day { $day }
not-a-date = `{ $text }` is not a date
today-unknown = today's date is not known
today-unknown-hint = set the date, or call `Params::today`
ambiguous-date = `{ $text }` could have the day or the month first
wrong-weekday-hint = leave out the weekday or the year
month-first = the month comes first: write `{ $year }{ $day }-{ $month }`
no-such-month = there is no month { $month }
no-such-day-hint = its days run from 1 to { $last }

## The labels of a calendar's cells

label-one = label one `{ $english }` or `{ $chinese }`
bare-number-is-day = { $hint }; a bare number is always a day
label-misspelt = is `{ $label }` misspelt? { $hint }
label-months = a bare number is always a day: label months like `Dec` or `12月`
several-date-cells-hint = only one may be { $names }: write each name in full
several-date-cells = several cells are labelled for { $part }: { $cells }
doubtful-date-label = `{ $winner }` is read as { $part }, and `{ $loser }` is not; if `{ $winner }` is { $other }, write it in full
ambiguous-date-label = no cell is clearly labelled for { $part }: `{ $label }` could be { $meanings }
ambiguous-date-label-hint = write the name in full, or as `{ $english }` or `{ $chinese }`
no-date-cell = no cell of the grid is labelled for { $part }
weekday-not-this-year = { $date } is not in this year, so its weekday is not known
weekday-without-year = { $date } has no year, so its weekday is not known
add-weekday = add the weekday or the year, like `Thu { $date }` or `2028-{ $date }`
the-date-is = the date is { $date }
