### Why a puzzle has no solution.

## Reasons that need no search

pieces-cover = the pieces cover { COUNT($cells, "cell") }
pieces-cover-at-most = the pieces cover at most { COUNT($cells, "cell") }
pieces-cover-at-least = the pieces cover at least { COUNT($cells, "cell") }
demand-constraint = satisfy { $constraint }
demand-constraint-at = satisfy { $constraint } at { $cell }
too-little-area = { $covered }, but { $required } must be filled
too-much-area = { $covered }, but there is room for only { $usable }
sizes-do-not-add-up = { COUNT($required, "cell") } must be filled, and pieces of { $sizes } cells cannot add up to that
piece-fits-nowhere = the piece { $name } fits nowhere
pieces-fit-nowhere = the pieces { $names } fit nowhere
bare-cells = nothing can cover { $cells }
unmet-given = nothing can { $demand }: the piece does not fit there as given
too-few-placements = there are too few placements to { $demand }
givens-clash = the givens clash: { $clash }
the-pieces-on-board = the pieces on the board
the-givens = the givens
no-way-left = { $who } leave no way to { $demand }
walled-off = the region of { COUNT($cells, "cell") } at { $cell } is walled off, and no pieces that fit there add up to it
pieces-are-balanced = the pieces always cover as many of each
pieces-cannot-balance = the pieces cannot cover those numbers
chessboard = coloured like a chessboard, the grid has { $dark } dark and { $light } light cells to fill, but { $pieces_can }
demand-cell = cover { $cell }
demand-piece = place { $piece }
demand-hole = leave a cell open
piece-at = { $piece } at { $cell }
placed-twice = { $placement } is there twice
too-many-copies = { $who } are too many copies of { $piece }
givens-break = { $who } break { $constraint }
givens-overlap = { $who } overlap

## Proofs by colouring and by weights

odd = odd
even = even
proof-all-even = { $every } covers an even number of the coloured cells, and { $there_are }
proof-all-odd = { $every } covers an odd number of the coloured cells, so { COUNT($copies, "piece") } must cover an { $total } number, and { $there_are }
proof-some-odd = { $every } of { $names } covers an odd number of the coloured cells, and every other an even number, so with { COUNT($copies, "piece") } of that sort the total is { $total }, and { $there_are }
proof-without-spare = the pieces leave no cell empty, but { $argument }
placement-of = { $every } of { $names }
coloured-cells-in-all = there { $count ->
    [1] is
   *[other] are
    } { $count }
every-placement = every placement
every-allowed-placement = every allowed placement
the-counts = the pieces' counts
the-cells = the cells
proof-uneven-demands = some demands of { $sources } add up to { $total }, but { $every } adds an even number to them
unit-coloured = of the coloured cells
unit-weight = of the weight on the cells
weight-in-all = it adds up to { $total }
proof-equal-weights = { $which } covers at least { $lightest } { $unit }, and { $whole }, so there is room for at most { $room }, not { $needed }
weight-for-piece = { $lightest } for { $piece }
proof-weights = { $every } covers at least so much { $unit }: { $each }; so the pieces need { $needed }, and { $whole }
proof-matrix = every option has an even number of these items, but a solution needs { COUNT($total, "use") } of them: { $names }
proof-key-colours = The coloured cells are marked #.
proof-key-weights = A cell without a number weighs nothing.

## After a search, and the one change that gives solutions

if-flipped = if pieces may be flipped
if-turned = if pieces may be turned
if-turned-and-flipped = if pieces may be turned and flipped
if-other-position = from another position, and `hint` names the pieces to take back
if-without-constraint = without the constraint on line { $line } (`{ $kind }`)
search-exhausted = the search was exhausted without finding one
solvable-with-change = { $reason }; it has solutions { $change }
no-best-agrees = no best solution agrees with the position
