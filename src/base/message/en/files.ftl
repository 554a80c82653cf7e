### Files of puzzles, saved solutions and other programs' formats.

## Saved solutions

how-to-save = save solutions with `solve` and { $format }; a placement is { $example }
saved-without-edges = { $piece } has no `edges` to say how it is turned
not-solutions = expected solutions with `placements`, `moves` or `values`
cannot-be = cannot be { $value }
needs-list = needs a list of { $noun ->
    [layer] { COUNT($length, "layer") }
    [row] { COUNT($length, "row") }
   *[column] { COUNT($length, "column") }
    }
no-such-unknown = there is no unknown `{ $name }` ({ $hint })
fault-of-unknown = `{ $name }` { $what }
no-such-place = has no such place
needs-lines = needs a list of [cell, cell, value]
line-twice = lists a line twice

## Files of every sort

read-in-encoding = { $name } is not UTF-8, so it was read as { $encoding }
not-text = { $name } is not text in UTF-8 or another known encoding
not-text-hint = save it as plain text in UTF-8 (a spreadsheet as CSV)
a-puz-file = a .puz file
an-address = a link or a game ID
a-non-file = a .non file
a-matrix = an exact-cover matrix
a-burr-file = a BurrTools file
a-params-file = a file of params
a-solutions-file = a file of saved solutions
a-checkpoint = a checkpoint
a-shard-file = the result of a shard
a-contest-input = a contest's input
an-unknown-file = a file of an unknown format
cannot-use = { $name } is { $kind }, which `use` cannot take
used-file-broken = { $name } cannot be read as a puzzle, from line { $line } on
used-file-no-puzzle = { $name } is not a puzzle
used-file-hint = check the path; if it is meant to be a puzzle, `check` it alone to see the fault
burr-count-differs = with { $distinct }, `count` may differ from `solve` here
remark-with-reason = { $remark }: { $reason }
judge-with-dialect = answer it with `judge` and { $dialect }
picture-needs-puzzle = name the puzzle first, as in `solve sudoku` with { $param }; `list` shows the puzzles and their params
needs-no-converting = { $name } is { $kind }, which needs no converting
needs-no-converting-hint = give it to `solve` or `count` as it is
cannot-convert = { $name } is { $kind }, which cannot be converted
cannot-convert-hint = give a link, a game ID, or a .non, .xml, .sdk, .ss or BurrTools file
near-shipped = did you mean the shipped puzzle `{ $near }`?
no-such-shipped-hint = check the name; `list` shows the shipped puzzles
no-such-shipped = there is no shipped puzzle `{ $name }`
params-need-puzzle = name the puzzle first, and add { $params }
solutions-need-puzzle = check them with `verify PUZZLE FILE`, or go on with { $position }
checkpoint-needs-puzzle = go on with `count` and { $checkpoint }
shard-needs-merge = add up all the shards with `merge`
judge-it = answer it with `judge`
not-a-puzzle = { $name } is { $kind }, and not a puzzle

## Contests' input

cells-coordinate = a cell's { $is_row ->
    [true] row
   *[false] column
    }
coordinate-off-board = { $is_row ->
    [true] row
   *[false] column
    } { $number } is off the board
coordinate-off-board-hint = its { $is_row ->
    [true] rows
   *[false] columns
    } are numbered from { $first } to { $last }
board-complete = the { $rows } x { $columns } board is complete, after { COUNT($read, "cell") }
too-many-numbers = too many numbers: the input should have ended before this one
number-of-rows = the number of rows
number-of-columns = the number of columns
number-of-queries = the number of queries
huawei-input-hint = give rows, columns, the board row by row, then the row and column of two cells
hdu-input-hint = give rows, columns, the board row by row, the number of queries and four numbers for each; end with `0 0`
too-few-numbers = too few numbers: the input ends before { $expected }
not-a-whole-number = { $word } is not a whole number
only-integers = write only integers, with commas or white space between them
cannot-be-negative = { $what } cannot be negative
empty-board = a board needs at least one row and one column
not-a-tile = { $word } is not a tile
not-a-tile-hint = tiles are positive numbers, and 0 is an empty cell

## Nonograms in .non files

non-form = a .non file has `width N`, `height N`, then `rows` and `columns`, each over one line for each clue
not-a-run = `{ $word }` is not the length of a run
key-twice = `{ $key }` appears twice
key-twice-hint = keep one puzzle in a file
key-missing = there is no line `{ $key }`
side-not-a-number = the { $side } must be a whole number, 1 or more
side-disagrees = `{ $key }` does not agree with the { $side }, which is { $wanted }
wrong-number-of-clues = `{ $key }` has { COUNT($lines, "line") }, but the { $side } is { $wanted }
wrong-number-of-clues-hint = write one line for each clue, with 0 for one with no run
the-side = the { $side }
not-a-run-hint = write whole numbers, with commas or spaces between them
clues-cut-off = `{ $key }` is cut off: its runs have { COUNT($short, "cell") }, but those of `{ $other }` have { $full }
clues-cut-off-hint = copy the whole file, with one line for each clue
run-without-colour = no `color` line names the colour of this run
run-without-colour-hint = add a line such as `color a #ff0000`, and write a run of it as `2a`
marks-ignored = the marks after runs are ignored, since no `color` line names them

## Addresses of puzz.link

copy-whole-address = copy the whole address, in quotes: 'https://puzz.link/p?GENRE/COLUMNS/ROWS/CLUES'
address-columns = number of columns
address-rows = number of rows
address-genre = genre
several-addresses = there is more than one address here
several-addresses-hint = give one puzzle at a time
address-without-puzzle = this address has no puzzle in it, and nothing is ever fetched
address-cut-at = the address is cut off at its { $what }
near-genre = did you mean `{ $near }`? Also { $advice }
own-genre-hint = `list` shows the shipped genres; for another, write its .puz file with an `address` statement, and give { $genre }
address-goes-on = the address goes on after its puzzle, with `{ $rest }`, which the site ignores too
no-boxes = the site has no boxes for a board of { $rows } x { $columns }
no-boxes-hint = its board is a square of side 4, 6, 9, 16 or 25
bent-ships = this fleet has ships that are not straight
bent-ships-hint = only straight ships can be read
address-lacks-rule = an address holds only its genre's usual rules, and this puzzle differs in this statement
address-lacks-param = an address of this genre cannot hold this value of `{ $param }`
address-lacks-rooms = an address cannot hold `{ $param }`, which has a room in several parts or a cell in no room
address-lacks-label = an address of this genre has no way to write the clue `{ $label }`
address-lacks-label-hint = write it as the site does, with a number in place of a letter, or share the .puz file
share-the-file = share the .puz file instead
genre-unknown = the puzz.link genre `{ $name }` cannot be read
address-variant = `{ $field }` marks a variant, whose rules are not in the address
address-flag = the flag `{ $field }` may change the rules
address-variant-hint = for the usual rules, remove `{ $field }/`; to add to them, `convert` that and edit it
address-lacks = the address has no { $what }
address-side-zero = the { $what } cannot be 0
address-cut-off = the address is cut off
address-stray = `{ $mark }` means nothing here, in an address of this genre
address-stray-hint = check the genre and the size, and copy the address again

## BurrTools

burr-caveat = these are assemblies; for those that can be taken apart, convert the file and add `constraint comes_apart`
burr-count-may-change = with { $distinct }, a count of the converted file may not be BurrTools' number
burr-save-again = save the file again from BurrTools
burr-no-result = the problem has no result
burr-no-result-hint = set one in BurrTools
burr-not-a-number = `{ $name }` is not a whole number
burr-missing = `{ $name }` is missing
burr-choose = add { $problem } with { $listed }
burr-no-problem = there is no problem in this file
burr-no-problem-hint = in BurrTools, add one with a result and pieces
burr-several-problems = { $file } has { $count } problems
burr-no-such-problem = there is no single problem `{ $wanted }`
not-burr-hint = its outermost element should be `puzzle`
not-burr = this is not a BurrTools puzzle
burr-other-grid = the grid is of { $cells } (type { $number }), and only cubes are supported
burr-other-grid-hint = a flat puzzle can be drawn again with `grid triangle` or `grid hex`
burr-no-shape = there is no shape { $id }
burr-no-shape-hint = in BurrTools, set the problem's result and pieces
burr-shape-fault = shape { $id } { $fault }
burr-stray-mark = has the mark `{ $mark }`
burr-wrong-volume = has { $cells } cells, but its size is { $columns } x { $rows } x { $layers }
burr-empty-shape = is empty
burr-optional-cells = the piece { $name } has optional cells, which only a result can have
burr-optional-cells-hint = fill them in BurrTools
burr-hole-limit = the hole limit (maxHoles = { $limit }) is not supported, and it matters: there could be { $most_holes } holes
burr-hole-limit-hint = remove the limit in BurrTools, or fix the number of each piece
not-xml = this is not valid XML: { $error }
not-xml-hint = save it again from BurrTools
cannot-unpack = cannot unpack { $name }: { $error }
cannot-unpack-hint = the file is damaged: copy or save it again

## Exports

cannot-export-cnf = { $constraint } is checked on finished solutions, so the puzzle cannot be written as cnf
export-without-constraint = export the puzzle without this constraint
file-not-open = the file { $name } is not open
file-not-open-hint = open it together with the puzzle that uses it
file-holds-no-solution = { $name } holds no solution
no-such-mark = the puzzle has no mark `{ $mark }` to write there

## Exact-cover matrices

not-an-item = `{ $name }` is not an item's name
no-items = there are no items
no-items-hint = name the items on the first line
options-dropped = dropped an option that has no primary item ({ $count } in all)
second-bar = this is a second `|`
second-bar-hint = one `|` parts the primary items from the secondary ones
item-form-hint = write `name`, or before the lone `|`, `2|name` or `2:3|name`
bounds-on-secondary = `{ $word }` is secondary, so it cannot have bounds
bad-bounds = `{ $word }` needs one bound or two in order, each a number under 2147483648
item-without-uses = the item `{ $name }` has no possible number of uses
item-without-uses-hint = give the least first, and keep it at most { $most_uses }
option-without-primary = this option has no primary item
option-without-primary-hint = give it one, or leave it out
not-an-item-hint = write a name without `:`
item-twice = the item `{ $name }` is named twice
item-twice-hint = name each item once
item-twice-in-option = the item `{ $name }` is twice in this option
remove-one = remove one of them
no-such-item = there is no item `{ $name }`
not-a-coloured-item = `{ $word }` is not a secondary item with a colour
not-a-coloured-item-hint = only items after the `|` take a colour, as in `x:A`
cannot-export-dlx = { $constraint } { $fault }, so the puzzle cannot be written as a `.dlx` matrix
is-only-checked = is checked on finished solutions
has-weighted-sum = has a weighted sum
