### What is said about solutions, and about tasks that do not apply.

no-such-format = { $what } cannot be written as { $format }
use-formats = use { $formats }

## Headings, and tasks that do not apply

title-with-dates = { $title }: { $dates }
not-for-unknowns = { $what } does not apply to a puzzle with unknowns
not-for-objective = { $what } does not apply to a puzzle with an objective
not-for-rules = { $what } does not apply to a puzzle with rules
not-for-logic-hint = `solve`, `count`, `check` and `verify` do
not-for-linking = { $what } does not apply to a linking puzzle
not-for-linking-hint = its moves can be reordered in countless ways, so it has one answer: use `solve` or `hint`
no-game = this is a { $family } puzzle, which has no tiles to link
no-game-hint = a game needs `constraint connect`
no-worksheet = this is a { $family } puzzle, which has nothing to fill in
no-worksheet-hint = a worksheet needs `find` or `rule`
no-tray = this puzzle has no pieces to place
no-tray-hint = a tray needs `piece` or `pieces`
not-for-matrix = { $what } does not apply to a .dlx matrix
not-for-matrix-hint = a matrix has no board and no params: use `solve`, `count`, `check`, `verify` or `export`
not-for-packing = { $what } does not apply to a packing puzzle
inexact-restriction = restricting one item leaves some solutions that are rotations or reflections of others, so the matrix has more than `count` finds with { $distinct }
distinct-at-position = { $distinct } cannot go with { $position } here, because { $why }
distinct-at-position-hint = leave out { $distinct }, or `convert` the file and count that
a-series = a series
export-cases-differ = each case has symmetries of its own, so one matrix cannot restrict them
export-cases-differ-hint = leave out { $distinct } or { $each }
export-no-shared-matrix = `{ $param }` does more than move uncovered cells, so its cases do not share a matrix
export-each-alone = export each case on its own
distinct-for-making = { $distinct } means nothing for pieces to cut or print
leave-it-out = leave it out
objective-left-out = the objective is left out, so the clauses allow solutions that are not the best
heading-with-year = { $heading }, { $year }
settings-clash = { $one } cannot go with { $other }
leave-out-one = leave out one of them
generate-at-position = `generate` does not apply to a puzzle at a position
generate-at-position-hint = write the position into the file, or generate from the puzzle itself
this-puzzle = this puzzle
a-solution = a solution
saved-does-not-fit = solution { $number } of { $file } does not fit: { $violation }
saved-does-not-fit-hint = read it with the puzzle and the params that it was saved from
cannot-write-counts = cannot write the counts: { $error }
too-many-figures-hint = show fewer solutions with { $limit }, or use another format
cannot-write-solutions = cannot write the solutions: { $error }
a-hint = a hint

## Solutions

stopped-without-solution = stopped: it is not known whether there is a solution
stopped-after-solutions = stopped after { COUNT($count, "solution") }; there may be more
caption-no-solution = No solution
other-solutions = there are other solutions; { $all } shows them
other-best-solutions = there are other best solutions; { $all } shows them
only-solution = this is the only solution
only-best-solution = this is the only best solution
caption-case-solution = { $case }: Solution { $number }
caption-solution = Solution { $number }
caption-with-value = { $case } (value { $value })
no-case-solved = no value of `{ $param }` has one
some-cases-unsolved = no solution for { COUNT($count, "case") }: { $values }
stopped-before-last-step = stopped before the last step
stopped-with-best = stopped: the best value so far is { $value }; there may be better
best-value = the best value is { $value }
only-shared = this is only what all solutions share
steps-with-each = { $steps } cannot go with { $each } in { $format }
steps-with-each-hint = ask for the steps of one case at a time
rule-undecided = a rule has no value
found-wrong-solution = the search found something that is not a solution: { $fault }
engine-fault = this is a fault in the engine, not in the file; please report it
dlx-for-logic-hint = leave it out; this is solved by clause learning
distinct-for-pieces-and-logic = { $distinct } does not apply to pieces together with unknowns or an objective
distinct-for-logic-hint = leave it out, and add a rule that tells reflections apart, such as `a < b`
contest-answers = a contest's answers

## The list of puzzles and kinds

shipped-puzzles = Shipped puzzles
kinds-for-family = Constraint kinds for { $family } puzzles
piece-option = piece option { $usage }: { $help }
the-inventory = the inventory
group-calendars = Calendars
group-toys = Toys
group-tilings = Tilings and placings
group-linking = Tile linking
group-numbers = Logic: numbers
group-shading = Logic: shading and placing
group-lines = Logic: lines
group-areas = Logic: areas
group-others = Others
