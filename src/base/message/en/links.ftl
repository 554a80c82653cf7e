## Links of any site

links-read = links of puzz.link, f-puzzles and Simon Tatham's Solo can be read, and any link that holds a sudoku's 81 digits; copy the whole link, in quotes
link-not-read = this is a link of { $site }, which cannot be read
link-type-it-in = type the puzzle in: `list` shows the genres, and `sudoku-variants` has the usual extra rules
link-sudokupad-hint = give the puzzle's f-puzzles link if it has one, or type it into `sudoku-variants`
link-webpbn-hint = export the puzzle from that site as XML, and give that file
link-variant = this link says `{ $variant }`, so its digits are not a plain sudoku
link-variant-hint = give the digits and the extra rules to `sudoku-variants`
link-wrong-length = the sudoku in this link has { $cells } cells, and not 81
link-several-boards = this link holds several different sudokus
link-board-hint = copy the whole link of one puzzle, in quotes

## f-puzzles

f-puzzles-short = this f-puzzles link has no puzzle in it, and nothing is ever fetched
f-puzzles-short-hint = open it, and export the long link, which has `?load=`
f-puzzles-cut-off = this f-puzzles link is cut off or damaged
f-puzzles-bad-key = `{ $key }` in this f-puzzles link is not as that site writes it, or has a value that is no number
f-puzzles-copy-again = export the link from f-puzzles again, and copy all of it, in quotes
f-puzzles-unknown = this f-puzzles link has { $keys }, which cannot be read
f-puzzles-drawings = this f-puzzles link has drawings ({ $keys }), whose rules are not in its data
f-puzzles-add-rule = delete that in f-puzzles, `convert` the new link, and add your own `rule` to the file
f-puzzles-rules = this f-puzzles link has rules in words that may say more than its constraints, and an answer might break them: { $rules }
f-puzzles-rules-hint = `convert` the link to a file; write those there as a `rule` unless the constraints already say them, and delete its last line
f-puzzles-entries = the digits that a player has entered are left out, and only the givens are read
f-puzzles-colours = the colours of cells are left out; if they stand for a rule, `convert` the link and add it

## Simon Tatham's puzzles

tatham-other-game = this is Simon Tatham's game `{ $game }`, which cannot be read
tatham-not-solo = this game ID is of another of Simon Tatham's games than Solo, or is cut off
tatham-only-solo = of his games only Solo can be read, from its whole game ID
tatham-seed = this is a random seed of Simon Tatham's puzzles, which only his program can turn into a board
tatham-no-board = this link to Simon Tatham's puzzles has no board in it
tatham-copy-id = in Solo, copy the link "by game ID", which has a `:` after the size
solo-broken = this game ID of Solo is cut off or damaged

## Sudoku and nonogram files

a-sudoku-file = a sudoku file
sudoku-not-square = a sudoku is square, but this one is { $rows } x { $columns }
sudoku-file-form = write nine rows of nine digits, with `.` for a blank
a-webpbn-file = a file of Web Paint-by-Number
webpbn-export-again = export the puzzle from Web Paint-by-Number as XML again
webpbn-no-puzzle = there is no `puzzle` in this file
webpbn-other-type = this puzzle is a `{ $other }`, which cannot be read
webpbn-other-type-hint = only nonograms on squares, of the type `grid`, can be read
webpbn-no-clues = this puzzle has no clues for its `{ $lines }`
webpbn-no-colour = `{ $name }` is not a colour that this puzzle has for runs
webpbn-bad-image = this image is not a rectangle of the puzzle's colours
too-many-colours = this nonogram has { $count } colours
too-many-colours-hint = each needs a letter, so there may be 52

too-large-for-link = this puzzle is too large for a link; send its file instead
