### What is wrong with a position, or with a puzzle's clues.

## Mistakes.

erase = { $are_pieces ->
    [true] Take back
   *[false] Erase
} { $entries }.
erase-maybe-fewer = Fewer might do, but a short search found no way.
erase-breaks = { $count ->
    [1] with it
   *[other] with them
}, { $rules ->
    [1] this rule cannot hold
   *[other] these rules cannot all hold
}
erase-by-search = no rule is broken yet, but a search shows that every way to go on with { $count ->
    [1] it
   *[other] them
} comes to a dead end
erase-candidates = Erase the candidates of { $cells }, and pencil them in again.
candidates-lack = a value that the solution needs has been crossed out at { $cells }
broken-take-back = take back { $entries }: { $fault }
dead-end = this position is a dead end; { $are_pieces ->
    [true] take back { COUNT($count, "piece") }
   *[false] erase { $count } of its entries
}: { $entries }
entry-piece = { $name } at { $cell }
entry-single = the value of { $name }
entry-cross = the cross { $place }
entry-shading = the shading { $place }
entry-border = the border { $place }
entry-dot = the dot { $place }
entry-lines = { $count ->
    [1] the line
   *[other] the { $count } lines
} { $place }
your-entries = Your entries
entry-value = the { $label } { $place }
fit-covers-open-cell = { $name } covers { $cell }, which must stay open
fit-breaks = { $name } at { $cell } breaks { $constraint }
fit-breaks-count = { $name } at { $cell } breaks its `count`
gap-covered = a cell that is crossed out is covered

## Clues that clash.

these-culprits = { $count ->
    [1] this
    [2] these two
    [3] these three
   *[other] these { $count }
} { $are_entries ->
    [true] { $count ->
        [1] entry
       *[other] entries
    }
   *[false] { $count ->
        [1] clue
       *[other] clues
    }
}
blame-alone = { $these } cannot hold: { $named }
blame-one = { $these } looks wrong: { $named }
blame-one-of = one of { $these } is wrong: { $named }
blame-some-of = at least one of { $these } is wrong: { $named }
blame-way-out = Without { $count ->
    [1] it
    [2] one or the other
   *[other] any one of them
}, there is a solution.
clue-entry = the entry { $place }
clue-sign = the sign between { $a } and { $b }
clue-path = the line from { $first } to { $last }
clue-cage = the cage at { $cell }
clue-outside = the clue of { $line }
clash = { $count ->
    [1] this rule cannot hold
   *[other] these cannot all hold
}
clash-with-pieces = { $count ->
    [1] this rule cannot hold
   *[other] these cannot all hold
}, however the pieces lie
clash-as-written = the clues break this rule, whatever is filled in
clash-way-out = There is a solution without { $count ->
    [1] this
   *[other] any one of these
}:

## Reading a position.

position-whole-piece = mark every cell of the piece, as it lies on the board
position-whole-pieces = mark every cell of each piece
position-wrong-shape = the cells marked { $name } have the wrong shape: they are not whole copies of it
position-several-cuts = the cells marked { $name } can be cut into copies in several ways
position-number-copies = number the copies, as `{ $name }:1` and `{ $name }:2`
position-unturned = the position does not say how { $name } at { $cell } is turned
position-turns = write `{ $name }@0` to `{ $name }@7`
position-placement = { $name }, placement { $number }: { $fault }
position-move = the position, move { $number }: { $refusal }
position-moves-in-order = give the moves in the order of play
position-one-set = { $name } must hold one set of placements
position-keep-one = keep one solution in it, with the pieces on your board
position-wrong-size = the position is { $size }, but the board is { $board }
position-whole-board = draw the whole board, with `.` where tiles have gone
position-as-data = a position is `values` as a solution in JSON has them, with null for what is open; each hint prints the next one
position-other-unknowns = the position is for another puzzle: its unknowns are different
position-no-pieces = the position has placements, but the puzzle has no pieces
position-misfit = { $name } does not fit the puzzle: { $fault }
position-several = it has { $count } solutions, and a position is one
position-no-picture = { $name } is a picture, but this puzzle has no unknown on cells
position-as-json = start from the board that `hint` prints, or write JSON, such as { $example }
position-no-place = `{ $name }` has no place at { $cell }
position-line-up = write `.` there, or check that the rows line up
position-wrong-value = `{ $name }` cannot be `{ $label }`, at { $cell }
position-marks = write { $marks }, and `.` where it is open
position-marks-truth = `#` for true, `x` for false
position-marks-numbers = a number from { $low } to { $high }
position-several-boards = { $name } has several drawings of the board, and a position is one
position-no-board = { $name } has no whole board of { $rows } x { $columns } squares with its corners in line
position-keep-one-board = keep the one that you have come to
position-unknown-mark = the picture has `{ $mark }` { $place }, which this puzzle never has there
position-lacks-clue = the picture has nothing { $place }, where this puzzle has something printed
position-as-printed = start from the picture that `hint` prints for this puzzle, and keep its columns in line; `x` is a cross, `#` is shading, and `-` and `|` are lines
position-as-moves = give the moves so far, each with its path or its two ends: {"{"}"moves": [{"{"}"path": [[0, 0], [0, 3]]{"}"}]{"}"}
position-gap-off-grid = the position crosses out { $cell }, which is not a cell of the grid
