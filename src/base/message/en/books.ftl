### Books, and files of records.

## What is printed

book-answers = Answers
one-of-several = One of several solutions.
two-sentences = { $first } { $next }
listed-rule = • { $rule }
printed-setting = { $caption }: { $value }
setting-is-on = yes
setting-is-off = no

## Making a book

empty-book = a book needs at least one puzzle
nothing-to-print = none was found for { $names }, so there is nothing to print
left-out-of-book = { $name } has no solution, so it is left out of the book; `solve` says why
several-solutions-in-book = puzzle { $number } ({ $name }) has several solutions; it has no level, and its answer is marked as one of them
too-small-to-read = { $count ->
    [1] puzzle { $numbers } is
   *[other] puzzles { $numbers } are
    } too small to read; put fewer on a page, or take larger paper
colours-alike-in-grey = { $count ->
    [1] puzzle { $numbers } has
   *[other] puzzles { $numbers } have
    } colours that look alike in grey, and may not be solvable in black and white
book-lacks-page = there is no page { $number }: the puzzles and answers take { COUNT($total, "page") }
book-pages = choose from 1 to { $total }
no-such-paper = `{ $name }` is not a size
no-such-paper-hint = write one of { $names }, or a width and a height such as 300x200mm or 6x9in
bad-paper = each side of a page must be from { $least } to { $most } mm
bad-paper-hint = a size is in millimetres unless it ends in cm or in, as 6x9in does
bad-per-page = a page can have from 1 to { $most } puzzles
no-puzzle-has-param = none of these puzzles has a param `{ $name }`
pages-without-book = { $format } has no pages to lay out
pdf-on-terminal = PDF is not text, so a terminal cannot show it
pdf-on-terminal-hint = add `-o book.pdf`

## Fonts

setting-font = font
font-without-pdf = { $font } is for PDF; an SVG takes its fonts from the program that shows it
not-a-font = { $file } is not a font that a PDF can hold
not-a-font-hint = give a .ttf, .otf or .ttc file whose licence allows embedding; a variable .otf will not do
damaged-font = the font { $name } cannot be put in a PDF: { $fault }
no-font-for = no font was found that has { $characters }, so the PDF was not written
get-a-font = install a font that has it, such as Noto Color Emoji for emoji; or name one with { $font }; or use { $svg }
get-a-chinese-font = install a Chinese font, such as Noto Sans CJK (`apt install fonts-noto-cjk`); or name one with { $font }; or use { $svg }
script-not-in-pdf = the script of { $characters } runs leftwards or joins its letters, which the PDF would get wrong
script-not-in-pdf-hint = use { $svg }, and print that from a browser

## Records

a-records-file = a file of records
records-need-command = print them with `book`, or judge their answers with `verify`
no-records = { $file } has no records
line-of-file = line { $number } of { $file }
record-of-file = record { $number } of { $file }
fault-of-record = { $place }: { $fault }
not-a-record = this is not a JSON object
record-cut-short = the record ends too soon; each must be on one line
record-not-json = this is not JSON: { $fault } at column { $column }
document-not-json = the JSON breaks off at { $place }
record-hint = write a record on each line, such as { $example }
record-params-not-object = `params` must be an object, such as { $example }
record-param-not-text = write the param `{ $name }` as a string, as its flag takes it
record-without-puzzle = the record has no whole `puzzle`, and none was named
record-without-puzzle-hint = give it the text of a .puz file, the name of a shipped puzzle or an address
answer-without-record = the file of answers has this line, but the file of records does not
ids-differ = the record's id is { $wanted }, but the answer on its line has the id { $found }
no-answer-given = there is no answer to verify
records-come-second = params and a third file need a puzzle before the records
verify-forms = write `verify PUZZLE ANSWER`, `verify RECORDS [ANSWERS]` or `verify PUZZLE RECORDS [ANSWERS]`

## Verdicts on records

line-number = line { $number }
record-number = record { $number }
place-with-id = { $place } ({ $id })
marked-line = { $place }: { $verdict }
mark-valid = valid
mark-valid-with-value = valid, with the value { $value }, which may not be the best
mark-invalid = wrong: { $fault }
mark-unreadable = unreadable: { $fault }
mark-unanswered = no answer
mark-error = bad record: { $fault }
marks-valid = { $valid } of { COUNT($total, "answer") } valid
marks-valid-solutions = { $valid } of { COUNT($total, "solution") } valid
marks-and = { $first }; { $next }
marks-invalid = { $count } wrong
marks-unreadable = { $count } unreadable
marks-unanswered = { $count } missing
marks-errors = { COUNT($count, "bad record") }
marks-of-solutions = for { COUNT($count, "record") } with no `answer`, the `solution` was judged
marks-stopped = stopped before the end
