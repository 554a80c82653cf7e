### Puzzles whose pieces move, and assemblies that come apart.

group-moves = Sliding and jumping
a-sokoban-file = a file of Sokoban levels
a-move = a move
slide-example = for pieces that slide, write `move slide(all)`
slide-pieces = the pieces that slide, or `all`
rewrite-example = write it like `move jump: [peg, peg, 0] -> [0, 0, peg]`
goal-example = write a goal like `goal within(A, gate)` or `goal copies(peg) == 1`
objective-example = write one line like `minimize moves(push, per = line)`; `per` is `step`, `line` or `piece`
draw-the-start = draw the start, as in `pieces {"{"} AAB / C.B {"}"}`, or list a one-cell piece's cells, as in `piece peg (at = row(0))`
at-for-one-cell = `at` is for a piece of one cell
at-for-one-piece = `at` is for one `piece`, and not for a set
at-without-move = `at` says where a piece starts, but nothing moves
at-without-move-hint = add a `move` and a `goal`; to fix pieces in a packing, use `constraint given`
nothing-to-move = there are no pieces to move
piece-in-parts = the cells of `{ $name }` are not joined, but they move as one piece; give each piece a label of its own
piece-without-start = nothing says where the piece `{ $name }` starts
goal-without-move = there is a goal, but no `move` to reach it by
moves-without-goal = the pieces move, but there is no `goal`
goal-of-other-family = `{ $kind }` is not about where pieces lie, so it cannot be a goal
not-with-moves = a puzzle whose pieces move has no unknowns and no linking
not-with-moves-hint = remove this; a `rule` or a `goal` can read `covered`, `piece` and `copies`
not-a-move = a move is a slide, or two lists with an arrow between them
not-a-move-hint = write `move slide(all)` or `move jump: [peg, peg, 0] -> [0, 0, peg]`
rewrite-without-name = this move needs a name and a colon before its lists
rewrite-needs-lists = each side of the arrow is a list of pieces, with 0 for a free cell
rewrite-lengths = this list has { $length } entries, and the one before the arrow has { $wanted }
rewrite-lengths-hint = each list has one entry for each cell; write 0 for a free cell
rewrite-cell-twice = the cell { $cell } is listed twice
rewrite-cell-twice-hint = leave such rounds out with a filter, as in `if a != b`
rewrite-of-large-piece = `{ $name }` has several cells, and these lists are of one-cell pieces
move-never-fits = the move `{ $name }` changes nothing, or fits nowhere on the board
nothing-is-long = `lengthwise` lets none of these pieces move, since none is longer one way than another
objective-of-moves = where pieces move, the only objective is the fewest moves
objective-argument = `moves` has no argument `{ $key }`
no-such-move = there is no move `{ $name }`
start-breaks-rule = the start is not a legal position: { $fault }
start-breaks-rule-hint = a `constraint` or a `rule` holds in every position; for what must hold only at the end, write `goal`. Leave the labels of walls out with `except`
not-for-moves = { $what } does not apply to a puzzle whose pieces move
not-for-moves-hint = it can be checked, solved, counted, hinted at, verified and generated
only-for-moves = { $what } is for puzzles whose pieces move
in-step = step { $number }: { $fault }
no-piece-there = there is no piece to move
step-not-allowed = no move lets { $piece } go that way
step-is-ambiguous = several steps fit this one; say which by its `move` and `also`
goal-not-met = the last position does not meet the goal: { $fault }
piece-off-board = a piece is off the board
position-copies = it has { $found } of `{ $name }`, and the puzzle has { $wanted }
position-not-legal = the position is not one of this puzzle: { $fault }
position-not-legal-hint = draw the whole board with every piece, as the file draws its start, or give the moves so far as JSON, like `{"{"}"moves": [{"{"}"path": [[0, 2], [0, 3]]{"}"}]{"}"}`
steps-not-legal = these moves cannot be played: { $fault }
answer-is-not-moves = the answer to this puzzle is its moves, and these cannot be read as moves
answer-is-not-moves-hint = give the JSON that solving writes, or the cells that each piece goes through, like `{"{"}"moves": [{"{"}"path": [[0, 2], [0, 3]]{"}"}]{"}"}`; where one piece makes every step, LURD will do
moves-exhausted = no moves reach the goal; the search tried every position that could lead there
goal-has-no-position = the moves cannot arrange these pieces as the goal asks
moves-keep-parity = every step keeps the number of pieces on certain cells odd or even, and the goal needs the opposite
tiles-are-odd = the parity is wrong: the goal is one swap of two tiles away from all that sliding can reach
piece-is-stranded = { $piece } at { $cell } can never get to where the goal wants it, even with nothing in its way
fewest-moves = { $moves ->
    [0] the goal needs no move
    [1] 1 move, which is the fewest
   *[other] { $moves } moves, proved to be the fewest
    }
positions-visited = it had visited { $positions } positions
no-fewer-moves = any solution takes at least { $moves } { $moves ->
    [1] move
   *[other] moves
    }
moves-stopped = stopped; { $known }
moves-out-of-memory = stopped, since the positions need more than { $megabytes } MB, which { $memory } can raise; { $known }
moves-progress = { $positions } positions{ $moves ->
    [0] {""}
   *[other] , at least { $moves } moves
    }
direction = { $way ->
    [up] up
    [down] down
    [left] left
    [right] right
    [above] to the layer above
    [below] to the layer below
   *[other] { $way }
    }
way-and-cells = { $way }{ $cells ->
    [1] {""}
   *[other] {" "}{ $cells }
    }
way-to = to { $cell }
named-steps = { $name } { $ways }
piece-on-cell = { $piece } at { $cell }
piece-goes = { $piece }: { $phrases }
numbered-move = { $number }. { $words }
the-start = the start
more-moves = { $more } more moves are not drawn; the text and the JSON have them all
technique-shortest = a move of a shortest solution
moves-left = { $moves ->
    [0] Only free steps are left.
    [1] That is the last move.
   *[other] With this one, { $moves } moves are left.
    }
goal-is-met = The goal is met.
take-back-moves = take back the last { $moves ->
    [1] move
   *[other] { $moves } moves
    }; as it is, { $reason }
about-floor = board: { $lattice }, { $size }, with { $floor } cells of floor and { $walls } of wall
about-movers = pieces: { $pieces }; different sorts: { $sorts }
about-moves = moves: { $names }; { $per }
move-and-cost = { $name }{ $is_counted ->
    [true] {""}
   *[false] {" "}(free)
    }
per-step = each step is a move
per-line = the steps of one piece in one direction are one move
per-piece = all steps in a row by one piece are one move
about-steps = search: { $placements } placements and { $steps } possible steps, of which { $open } can be taken at the start
start-is-goal = the start already meets the goal
start-keeps-board = a new start has the same board and pieces as the file
no-other-start = no other start with these pieces was found that can reach the goal
start-cannot-be-written = a new start cannot be written into this file
start-changes-rules = the new start changes this file's goal or rules
start-cannot-be-written-hint = draw the start in a `picture` param that the goal and the rules do not depend on
first-level = this is the first of { $count } levels; { $problem } chooses another
no-level = there is no Sokoban level in this file
no-such-level = { $file } has no level `{ $problem }`
no-such-level-hint = give a number from 1 to { $count }, or a title
level-signs = a level has walls all round it. It has `#` for a wall, a space for floor, `.` for a goal, `$` for a box and `@` for the man; on a goal they are `*` and `+`
level-sign = `{ $sign }` is not a sign of a Sokoban level
level-men = a level has one man, and this has { $men }
level-boxes = this level has more boxes than goals: { $boxes } and { $goals }
level-is-open = the man can walk out of this level
level-is-open-hint = close the walls, and check that no row has lost the spaces at its start
kind-comes-apart = the pieces can be separated by sliding them along the axes
comes-apart-lattice = `comes_apart` is for squares and cubes
does-not-come-apart = the pieces cannot be slid apart
check-out-of-memory = stopped, since the check of one solution needs more memory than { $memory } allows
check-undecided = it is not known whether the solution is right, since its check has too many positions to try
group-slides = { $pieces }: { $way }, by { $cells }
group-comes-off = { $pieces }: { $way }, and off
burr-level = level { $level }
burr-level-unknown = there are too many positions to prove that these moves are the fewest, so the level is not known
