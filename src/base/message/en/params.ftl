### Params, their values, and series of them.

## Values of the wrong sort

found-nothing = nothing
found-string = the string "{ $text }"
a-range = a range
a-cell = a cell
a-list = a list
a-picture = a picture
a-whole-date = a whole date
wrong-sort = expected { $wanted }, found { $found }
write-example = write { $example }
number-too-large = { $word } is too large: the limit for a number is { $largest }
number-too-large-hint = use a smaller number
a-whole-number = a whole number
example-number = a number such as `8`
negative-number = { $number } is negative
negative-number-hint = use 0 or more
zero = this cannot be 0
zero-hint = use 1 or more
a-label = a label
example-label = a word such as `A`, or a quoted string
a-shape = a shape
example-shape = a picture such as `{"{"} ## / #. {"}"}`, or `tetrominoes` or `pentominoes` for all of those
example-picture = one in braces, such as `{"{"} ## / #. {"}"}`, or the name of a `param` or `let` that holds one
list-param-hint = write it as in the file, such as `[[3, 1], [2]]`, with quotes around it for the shell
example-list = it in square brackets, such as `[3, 1]`
a-date = a date
example-date = `today`, `12-3` or `"Dec 3"`
example-cell = `(row, column)` or a label
computed-list = a list that is given from outside the file cannot compute its values
computed-list-hint = write whole numbers, cells, strings and lists
not-a-cell = `{ $text }` is not a cell
not-a-cell-hint = write the row and the column from 0, like `2,0`, or a label

## Setting params

near-choice = did you mean `{ $near }`? Choose from { $all }
no-such-choice = `{ $param }` cannot be `{ $given }`
no-such-param = { $file } has no param `{ $name }`
param-missing-hint = add { $param }, or give it a default with `= VALUE`
param-missing = the param `{ $text }` needs a value
param-with-help = { $param } ({ $help })
own-board-hint = with a board of your own, give { $params }
sample-cells = this still uses the sample's { $cells }; { $advice }
picture-or-path = give { $name } a file's path, or the picture itself in braces: '{ $example }'
files-unavailable-hint = put its contents in this file; a program can supply files with `Loader::files`
files-unavailable = the file { $path } cannot be read here
how-to-write-params = write a line for each param, such as `date = "12-3"` or `n = 8`
not-a-value = this is not a value for a { $param_type } param
not-like-picture-hint = check the path; if it is right, give it with { $param }, which reads any picture or shows its fault
not-like-picture = { $file } does not look like a picture

## Series, and files of puzzles

param-and-each-hint = remove { $param } or { $each }
range-hint = write { $each }, the smaller first
range-missing = `{ $name }` needs a range
write-each = write { $each }
each-picture = `{ $name }` is a picture, so its values must come from a file
each-picture-hint = `solve` and `count` take { $each }, with one picture on each line
each-without-values = a { $param_type } has no values to run over
each-without-values-hint = choose an int, bool, choice, cell or date param
each-without-range = a { $param_type } takes no range
param-and-each = `{ $name }` has a value, so it cannot also run over all of them
not-a-range = this is not a range
empty-range = this range is empty
grid-without-cells = the grid has no cells
lines-for-other-param = `{ $name }` is not a picture, so it cannot take the lines of a file
lines-for-other-param-hint = choose a picture param, or write { $each }
line-as-heading = this line was taken for a heading
no-pictures-hint = put one on each line; a picture that starts with `#` goes in braces
no-pictures = { $file } has no pictures
line-without-rows = this line has { COUNT($cells, "cell") }, and does not say where its rows end
line-without-rows-hint = put `/` between the rows, or braces around a picture that is one row
line-of-wrong-size = this line has { COUNT($found, "cell") }, but the grid has { $cells }
line-of-wrong-size-hint = put a whole picture on each line, with `.` for a blank; start any other line with `#`
lines-not-text-hint = unpack it if it is compressed, and save it as plain text in UTF-8
endless-line = line { $line } of { $file } does not end
endless-line-hint = put one picture on each line
found-word = `{ $word }`
grid-without-cells-hint = draw each cell as `#` or a label
