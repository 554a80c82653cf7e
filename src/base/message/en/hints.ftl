### Hints and explained steps.

## What a step says to do.

step-place = Place { $name } at { $cells }.
step-place-tile = Place { $name } at { $cells } with edges [{ $edges }].
step-place-several = Place { $pieces }.
step-write = Write { $label } { $places }.
step-why = Why: { $reason }.
step-quote = {"  "}{ $rule }
remaining-both = From your position: { COUNT($before, "solution") }. With this piece: { $after }.
remaining-after = With this piece: { COUNT($after, "solution") }.
already-solved = This is already a solution.
nothing-is-forced = Nothing is forced: several solutions are left, and they agree on no open place.
nothing-found-forced = Several solutions are left, and a short search found no open place on which they all agree.
next-hint = For the next hint: { $position }

## Why a step is right.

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

rule-at = { $name }: { $spots }
spot-clue-between = the { $label } { $place }
spot-clue = the { $label } at { $cell }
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

## The whole way to a solution.

route-step = Step { $number } of { $total }
route-step-graded = Step { $number } of { $total } ({ $level })
route-level = Level: { $level } ({ $steps })
route-few-open = { $level }. Each step is easier than that, but few are open at once.
route-steps = { COUNT($count, "step") }
route-steps-by-level = { COUNT($count, "step") }: { $levels }
route-steps-of-level = { $count } { $level }
route-stopped = The steps were stopped here. This is where they lead:
route-finished = This is the whole solution:
route-open = { $why } This is one of them:
too-many-steps = leave out { $steps }, and ask for one hint at a time

## New puzzles.

givens-replaced = the file's own givens already had one solution, so the new ones take their place
givens-may-hang = no card was found whose given pieces all stay up, so some may hang in the air
size-of-drawn-board = { $size } cannot change a board that is drawn, or whose sides are worked out
size-write-sides = leave it out, or write the board as `grid 6 x 10`, or with params for its sides
size-must-be-square = this puzzle's board is a square, so it cannot be { $rows } x { $columns }
size-try-square = ask for { $rows }x{ $rows }
