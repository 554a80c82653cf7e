### Hints, explained steps and positions.

## What a step says to do.

step-place = Place { $name } at { $cells }.
step-place-tile = Place { $name } at { $cells } with edges [{ $edges }].
step-place-several = Place { $pieces }.
step-cross-out = Cross out { $cells }.
step-copy = Copy { COUNT($count, "given") }.
step-write = Write { $label } { $places }.
step-truth = `{ $name }` is { $value }.
step-value = `{ $name }` is { $label }.
step-value-at = `{ $name }` is { $label } { $places }.
step-mark = Mark `{ $name }` { $places }.
step-rule-out = Rule out `{ $name }` { $places }.
step-why = Why: { $reason }.
step-quote = {"  "}{ $rule }
places-at = at { $cells }
places-on = on { $links }
at-corner = at the { $corner } corner of { $cell }
edge-between = between { $a } and { $b }
edge-left = left of { $cell }
edge-right = right of { $cell }
edge-above = above { $cell }
edge-below = below { $cell }
remaining-both = From your position: { COUNT($before, "solution") }. With this piece: { $after }.
remaining-after = With this piece: { COUNT($after, "solution") }.
already-solved = This is already a solution.
nothing-is-forced = Nothing is forced: several solutions are left, and they agree on no open place.
next-hint = For the next hint: { $position }

## Why a step is right.

why-pieces = the pieces and their constraints allow nothing else
why-no-other-value = it has no other value to take
why-given = the puzzle says so
why-search = there is no short reason, but a search shows that anything else breaks one of these
why-supposing-one = try anything else, and this rule can no longer be obeyed
why-one-rule = this rule allows nothing else
why-together = every way to obey these rules together agrees on that
why-only-value = these rules cross out every other value
why-only-way = the first rule can be obeyed in no other way, given what the rest cross out
why-chain = cross out what each of these rules forbids, one after another, and nothing else is left
why-supposing = try anything else, follow these rules, and one of them breaks
fit-only-cover = only { $name } can cover { $cell }, and only in this way
fit-only-place = { $places ->
    [1] this is the only place left for { $name }
   *[other] only { $places } places are left for the { $places } copies of { $name } that must still go in
}
fit-only-cell = { $constraint } needs { $name } at { $cells }, and only this is left
fit-only-way = this is the only way left to satisfy { $constraint }
fit-others-fail = { $others ->
    [1] the only other way
   *[other] each of the { $others } other ways
} to cover { $cell } leaves a gap that nothing fits
fit-by-search = there is no short reason, but a search shows that every solution has it

## Quoting rules, and the parts of constraints.

quoted-rule = "{ $words }" (line { $line })
rule-at = { $name }: { $spots }
spot-clue-between = the { $label } { $place }
spot-clue = the { $label } at { $cell }
spot-entry = the entry at { $spot }
spot-grid = the whole grid
spot-row = row { $row }
spot-column = column { $column }
spot-block = { $first } to { $last }
rule-greatest = A solution has the greatest value that any can have, which is { $best }
rule-least = A solution has the least value that any can have, which is { $best }
a-region = { $shape }
any-piece = the pieces
amount-exactly = exactly { $least }
amount-at-most = at most { $most }
amount-at-least = at least { $least }
amount-between = from { $least } to { $most }
part-distinct = No { $are_digits ->
    [true] digit
   *[false] piece
} repeats in a { $region }
part-count = A { $region } has { $amount } of { $pieces }
part-copies = The board has { $amount } of { $piece }
part-apart = No two of { $pieces } touch{ $corners ->
    [true] , even at a corner
   *[false] {""}
}
part-within = Each of { $pieces } stays inside its cells
part-given = A given stays

## Mistakes.

erase = { $are_pieces ->
    [true] Take back
   *[false] Erase
} { $entries }.
erase-maybe-fewer = Fewer might do, but a short search found no way.
erase-why = Why: this position leaves no way to obey
dead-end = this position is a dead end; { $are_pieces ->
    [true] take back { COUNT($count, "piece") }
   *[false] erase { $count } of its entries
}: { $entries }
broken-take-back = { $fault }; take back { $entries }
entry-piece = { $name } at { $cell }
entry-gap = the cross at { $cell }
entry-single = the value of `{ $name }`
entry-false = the cross for `{ $name }` { $place }
entry-true = `{ $name }` { $place }
entry-value = the { $label } { $place }
fit-covers-open-cell = { $name } covers { $cell }, which must stay open
fit-breaks = { $name } at { $cell } breaks { $constraint }
fit-breaks-count = { $name } at { $cell } breaks its `count`
gap-covered = a cell that is crossed out is covered
clash = { $count ->
    [1] this rule cannot hold
   *[other] these { $count } cannot all hold
}: { $rules }
clash-with-pieces = { $count ->
    [1] this rule cannot hold
   *[other] these { $count } cannot all hold
}, however the pieces lie: { $rules }
clash-as-written = the clues alone break this rule: { $rules }
clash-and = { $first }; and { $next }
clash-or = { $first }; or { $next }
clash-any-one-of = any one of { $rules }
clash-suspects = { $reason }. There is a solution without { $suspects }

## The whole way to a solution.

route-step = Step { $number } of { $total }
route-step-graded = Step { $number } of { $total } ({ $level })
route-level = Level: { $level } ({ $steps })
route-steps = { COUNT($count, "step") }
route-steps-by-level = { COUNT($count, "step") }: { $levels }
route-steps-of-level = { $count } { $level }
route-stopped = The steps were stopped here. This is where they lead:
route-finished = This is the whole solution:
route-open = { $why } This is one of them:
too-many-steps = leave out { $steps }, and ask for one hint at a time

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
position-as-json = write it as JSON, such as { $example }
position-no-place = `{ $name }` has no place at { $cell }
position-line-up = write `.` there, or check that the rows line up
position-wrong-value = `{ $name }` cannot be `{ $label }`, at { $cell }
position-marks = write { $marks }, and `.` where it is open
position-marks-truth = `#` for true, `x` for false
position-marks-numbers = a number from { $low } to { $high }
position-gap-off-grid = the position crosses out { $cell }, which is not a cell of the grid

## New puzzles.

givens-replaced = the file's own givens already had one solution, so the new ones take their place
givens-may-hang = no card was found whose given pieces all stay up, so some may hang in the air
size-of-drawn-board = { $size } cannot change a board that is drawn, or whose sides are worked out
size-write-sides = leave it out, or write the board as `grid 6 x 10`, or with params for its sides
size-must-be-square = this puzzle's board is a square, so it cannot be { $rows } x { $columns }
size-try-square = ask for { $rows }x{ $rows }
