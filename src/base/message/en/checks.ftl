### What `check` and `verify` say.

## What is wrong with a solution

other-unknowns = it is for another puzzle: its unknowns are different
value-not-allowed = `{ $name }` cannot be { $value }
value-missing = `{ $name }` has no value
rule-broken = the rule "{ $rule }" fails
rule-fails = the rule "{ $rule }" on line { $line } fails
no-piece = there is no piece { $piece }
other-family = it is for another family of puzzles: it has no `{ $key }`
placements-without-pieces = it has placements, but the puzzle has no pieces
helpers-not-found = its helpers cannot be found: { $cause }
fails-with-other-rules = { $fault } for all values of the helpers that obey the others
fails-for-all-helpers = { $fault } whatever the helpers are

## Saved solutions

answer-wrong-size = the answer is { $size }, but the board is { $board }
answer-whole-board = write every cell of the board, with `.` for an empty one
answer-no-picture = a picture cannot give `{ $name }`
answer-as-json = write the answer as JSON, such as { $example }
answer-two-marks = `{ $label }` at { $cell } is no clue, and the other cells are marked `{ $mark }`
answer-one-mark = use one mark, such as `#`, and `.` for an empty cell
answer-no-piece = no piece has the shape of the { COUNT($cells, "cell") } marked from { $cell }
answer-name-pieces = correct those cells or, where pieces touch, write the name of each in its cells
answer-no-area = { $cell } is in no area
answer-areas = give all the cells of each area one label, which no neighbouring area has
answer-no-lines = the answer has no lines, so `{ $name }` is missing
answer-line-unclear = the labels do not say how the line runs at { $cell }
answer-line-breaks = the line leaves { $from }, but does not enter { $to }
answer-lines = draw the lines as `solve` does, or with `-` and `|` between the cells, or with one of `─│┌┐└┘` in each cell
all-valid = valid: { COUNT($count, "solution") } checked, and every rule holds
solution-is-wrong = solution { $number } is wrong: { $fault }
save-some = save some with `solve` and { $format }
nothing-to-verify = { $file } has no solutions to check
a-verification = a verification

## What a puzzle was understood to be, and its likely slips

a-summary = a summary
about-board = board: { $rows } x { $columns }, { COUNT($tiles, "tile") } with { COUNT($labels, "label") }
lattice = { $name }
proof-is-drawn = counting the cells that each piece covers proves it, and `solve` shows how
goal-link = link { $from } and { $to }
goal-clear = clear the board
about-goal = goal: { $goal }
never-used = the { $keyword } `{ $name }` is never used
warn-unsolvable = there is no solution: { $reason }
about-matrix = exact cover: { COUNT($items, "item") } ({ $primary } primary, { $secondary } secondary), { COUNT($options, "option") }
about-tray = grid: { $lattice }, { $size }, { COUNT($cells, "cell") } ({ $required } to fill, { $optional } optional, { $uncovered } uncovered)
about-pieces = pieces (placements): { $pieces }
about-no-symmetry = symmetries: none
about-symmetries = symmetries: { $order }
about-symmetries-at-most = symmetries: at most { $order }
any-turns = any number of turns
most-turns = at most { COUNT($most, "turn") }
about-paths = path search: { $turns }, margin { $margin }, { COUNT($gravity, "gravity rule") }
maybe-copies = { $fact }; if they are copies, keep one with `count = 2`
same-shape = the pieces { $names } have the same shape, so swapping them multiplies the count
unread-clues = no rule reads the { $count ->
    [1] clue
   *[other] clues
    } { $clues }
indented = {"  "}{ $line }
maximize = maximize
minimize = minimize
helper-unknown = helper { $name }
on-cells = { $name } on { COUNT($count, "cell") }
on-links = { $name } on { COUNT($count, "link") }
on-edges = { $name } on { COUNT($count, "edge") }
on-arcs = { $name } on { COUNT($count, "arc") }
on-points = { $name } on { COUNT($count, "point") }
about-unknown = { $subject }: { $values }
about-grid = grid: { $lattice }, { $size }, { COUNT($cells, "cell") }
rule-without-instance = the rule "{ $rule }" has no instance
label-at = `{ $label }` at { $cell }
about-unknowns = unknowns: { $count }
about-rules = rules: { $rules }, with { COUNT($instances, "instance") }
about-rule = line { $line }, { COUNT($instances, "instance") }: { $rule }
implied-is-proved = implied, on line { $line }, and true of every solution: { $rule }
implied-is-open = implied, on line { $line }, but too hard to check on this board: { $rule }
implied-is-false = the other rules do not imply this one: a solution breaks it
implied-is-false-at = the other rules do not imply this one: a solution breaks it at { $cell }
implied-is-false-hint = write `rule` if every solution must keep it, or `try` if it is only likely
about-objective = objective: { $goal } a number in { $low }..{ $high }
and-more = and { $more } more
unread-unknown = no rule reads the unknown `{ $name }`
unread-unknown-at = { $message } at { $places }
true-or-false = true or false
best-not-checked = not checked: whether the objective's value, { $values }, is the best; `solve` proves the best

## What is wrong with placements

pieces-overlap = { $first } and { $second } overlap
placed-too-seldom = { $name } is placed { $placed } times, but its `count` needs { $least }
placed-too-often = { $name } is placed { $placed } times, but its `count` allows { $most }
no-piece-like = there is no piece { $name } ({ $hint })
off-the-grid = { $name } is off the grid
turned-illegally = { $name } is turned or flipped in a way that it may not be
wrong-size = { $name } has the wrong shape: { $cells } cells instead of { $sizes }
wrong-edges = { $name } does not have those edges
wrong-shape = { $name } has the wrong shape
turn-unknown = { $name } has no edges to say how it is turned
some-rule-fails = a rule fails
item-miscovered = too { $is_few ->
    [true] few
   *[false] many
    } options have the item { $name }: { $count }
no-such-option = `{ $items }` is not an option, or is taken twice
option-unusable = option { $position } cannot be chosen
