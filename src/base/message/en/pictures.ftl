### Pictures and tables of clues.

## Pictures that do not suit the puzzle

marks-like-gaps = every mark but `.` is a cell, so this picture has no gaps where it may seem to
not-one-cell = this is { COUNT($cells, "cell") }, not one
not-one-cell-hint = write the cell as `(row, column)`
no-such-piece = there is no piece `{ $name }`
picture-has-layers-hint = `|` separates layers: remove any that only rule off boxes
picture-is-one-row-hint = end each row with `/` or a line end; with no spaces, each character is a cell, unless it is quoted
picture-too-large-hint = draw it the size of the grid, with (0, 0) at the top left and no title or heading
picture-too-large = this picture is { $picture }, which does not fit the { $grid } grid
picture-is-smaller = the picture is { $picture } and the grid { $grid }, so it lies at the top left
picture-sticks-out = this picture sticks out of the grid, at { $cell }
lattice-without-layers = a { $lattice } grid cannot have layers
lattice-without-layers-hint = draw a single layer, or stack balls with `grid tetrahedron`
given-off-grid = { $label } is at { $cell }, which is not a cell of the grid
given-off-grid-hint = write `.` there; the picture starts at the grid's top left
long-names-hint = with no spaces in a picture, each character is a cell: put spaces between longer names
not-a-turn-hint = write `@0` to `@3` for quarter turns clockwise, and `@4` to `@7` to reflect first
not-a-turn = `@{ $number }` is not a turn
turn-without-edges = { $name } has no edges, so `@` means nothing
turn-without-edges-hint = remove the `@`
no-such-label = no cell is labelled `{ $label }`
cell-or-labels = { $text } could be the cell { $cell } or labels
cell-or-labels-hint = put a cell in brackets, or spaces between labels
cell-in-gap-hint = the grid has a gap there; cells are (row, column), counted from 0
cell-off-grid-hint = cells are (row, column), from (0, 0) to { $last }
cell-off-grid = { $cell } is not on the grid
picture-without-regions = this picture has no labels, so it has no regions
picture-without-regions-hint = draw each region with its own letter
the-grid = the grid
the-piece = the piece `{ $name }`
two-marks = { $subject } is drawn with `#` and `{ $mark }`, which are both whole cells; write `#` for a cell and `.` for a gap
upside-down-mark = has `{ $mark }` at { $cell }, where the cell points the other way
falls-apart = falls apart into { $parts } parts
rows-barely-meet = has rows that meet at fewer sides than they could, as if each triangle were upside down
one-column-off = { $subject } { $fault }: the top left triangle points up, and they alternate from there; if this is one column off, put a `.` before every row
part-of-cell = in { $subject }, `{ $mark }` is a whole cell, since a cell cannot be cut; write `#` if that is meant, or draw everything larger in whole cells (`grid triangle` has equilateral triangles)

## Drawings that cannot be read

text-after-picture = there is text after the picture's `{"}"}`
remove-it = remove it
how-to-draw-honeycomb = pad the labels to one width with spaces, and set each row half a cell to the left or right of the one above
slash-in-label = a `/` ends a row, so `{ $label }` is not read as one label
slash-in-label-hint = a Kakuro's sums are written down\across, as in `{ $sum }`; any other label with a `/` goes in quotes, as "{ $label }"
empty-row = this row is empty
empty-row-hint = write `.` for a row with nothing in it
shifted-rows = in a picture with labels, indentation is not a gap: write `.` for one
slanted-rows = rows of equally many words are read as slanting to the right, which is not how these are drawn: indent each row more than the one above, with `.` for the gaps
brackets-in-labels = square brackets in a drawing are part of its labels: remove them, or give the array with no braces
maybe-title-line = { $hint }; if this line is a title, remove it or start it with `//`
ruled-lines-hint = remove the ruled lines and any `|` between boxes; if these are labels, put spaces between them
ruled-lines = a picture cannot have ruled lines
comma-in-row-hint = put spaces between the cells and `/` or a line end between the rows; quote a label that has one
comma-in-row = this row has a comma or a semicolon
uneven-tabs = the rows are indented with tabs to different depths, so the shape depends on the editor
indent-alike = indent every row alike, and write `.` for the gaps
tab-in-drawing = a tab inside a drawing has no fixed width
dot-for-each-gap = write `.` for each gap
honeycomb-layers-hint = line up each `|`, and stagger the rows after it like those before it
honeycomb-layers = only the first layer is drawn as a honeycomb
mixed-word-hint = put spaces between all the cells or none; if it is one label, write { $quoted }
mixed-word = `{ $word }` mixes `#`, `.` or a quote into a word
not-a-honeycomb = these rows zigzag, but their cells do not line up as a honeycomb
uneven-hex-rows-hint = give every row as many cells, with `.` for nothing; or { $how }
ragged-layers = this row has { COUNT($found, "layer") }, but the others have { $wanted }
ragged-layers-hint = `|` separates layers: give every row the same number of them
ragged-cells = this row has { COUNT($found, "cell") }, but the others have { $wanted }
ragged-cells-hint = a picture with labels needs every cell written, with `.` for nothing, and spaces between all cells or none
blank-line-hint = remove it, or write `.` for an empty row; layers go side by side with `|` between them
blank-line = the empty line before this row could be a gap or mean nothing
wide-marks = the marks are wider than the spaces, so the gaps are unclear
uneven-indent = this row is indented differently from the first
unclosed-string = this string is never closed
unclosed-string-hint = add `"` before the end of the line
comment-hides-bracket = `//` starts a comment: to divide, write `/`
unclosed-bracket-hint = add the matching `{ $closer }`
unclosed-bracket = this `{ $opener }` is never closed
closes-something-else = this closes something else
closes-nothing = this `{ $found }` closes nothing
closes-nothing-hint = remove it, or add the opening bracket

## Tables and arrays

note-on-file = { $file }: { $note }
ragged-table = this row has { $noun ->
    [value] { COUNT($found, "value") }
    [field] { COUNT($found, "field") }
   *[cell] { COUNT($found, "cell") }
    }, but the first has { $wanted }
array-cut-short = this array was printed with some of its cells left out
array-cut-short-hint = print all of it, as with `a.tolist()` in NumPy or `df.to_csv()` in pandas
how-to-write-array = write a list of rows, like `[[1, 2], [2, 1]]` or `[1 2; 2 1]`
ragged-array-hint = give every row as many, with `0` or `"."` for nothing
array-of-layers = the array has three dimensions, so it is read as { $layers } layers
outside-rows = this is not in one of the array's rows
strings-as-rows = each string is read as a row; for one row of labels, put a second `[ ]` around them
cell-is-list = a cell of the array is itself a list
skipped-headings = skipped the header row and the index column; (0, 0) is the first cell inside them
first-row-as-cells = the first row is read as cells; if it is a header, remove it (`header=False` in pandas)
first-column-as-cells = the first column is read as cells; if it is an index, remove it (`index=False` in pandas)
paste-whole-array = paste the whole array, and nothing else
empty-call = `{ $word }()` holds nothing
paste-whole-matrix = paste one whole matrix, and nothing else
ragged-grid-hint = write every cell, with `.` for a blank, and keep one grid in the file
skipped-header-lines = skipped { COUNT($lines, "header line") }
skipped-rest = skipped everything from `{ $line }` on
ragged-sheet-hint = give every row the same number of fields, and remove titles and notes
empty-last-column = every row ends with a separator, which is read as an empty last column
skipped-empty-rows = skipped { COUNT($rows, "empty row") } under the title unless the grid needs them; write `.` in a cell to keep its row
blank-end-row = a first or last row with only separators is read as a row of blank cells
skipped-title-row = skipped the title row "{ $title }"
field-over-lines = a field in this row runs over several lines
field-over-lines-hint = close its quotes

## Clues that the rules cannot use

the-number = the number { $value }
the-text = the text { $value }
the-pair = the pair { $value }
the-list = the list { $value }
picture-has = the picture has { $value } at { $cell }
a-map = a map on { $places }
an-expression = an expression
an-unknown-truth = an unknown that is true or false
an-unknown-number = an unknown number
an-unknown-text = unknown text
no-value-at = this map has no value at { $cell }
no-value-at-hint = test for the place first, as in `if c in MAP`, or look up a list of cells
a-number = a number
unknown-is-never-text = this unknown is { $sort }, so it can never be { $text }
correct-the-text = correct the text, or leave it out with `if is_number(...)`
near-text = did you mean "{ $near }"?
possible-values = it can be { $values }
unknown-is-never = this unknown can never be { $text }
with-bindings = with { $bindings }
needed-here = `{ $name }` is needed here
in-this-call = in this call
in-this-call-with = in this call, with { $bindings }
no-such-entry = a list of { COUNT($length, "value") } has no entry { $index }
no-such-entry-hint = entries are numbered from 0, so the last is `length(LIST) - 1`
lists-differ = `zip` needs lists of one length, but these have { $lengths } entries
lists-differ-hint = give each list one entry for every entry of the others
empty-run-hint = write lengths of 1 or more, or `[]` for a line with no run
empty-run = a run cannot have the length { $length }
text-with-number = text with a number in it
text-with-number-hint = correct the text, or leave it out with an `if`
text-for-number-hint = correct the text, leave it out with `if is_number(...)`, or take its digits with `number(...)`
coded-for-number-hint = text can only be compared, with `==`, `!=`, `in` or `distinct`
list-for-number-hint = look up one entry, or combine them with `sum`, `min` or `max`
number-hint = write a number here
