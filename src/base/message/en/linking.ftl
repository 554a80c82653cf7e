### Tile-linking games.

## Tasks

linking-has-one-answer = { $all } and { $limit } do not apply to a linking puzzle: it has one answer, a shortest path or a way to clear it
no-move-to-export = there is no move whose graph could be drawn
no-move-to-export-hint = name a pair with `constraint link(FROM, TO)`

## What is wrong with moves

in-move = in move { $number }, { $fault }
path-without-tiles = the path does not end at two tiles
path-crosses-itself = the path does not lead from one tile to another without crossing itself
tiles-differ = the tiles { $first } and { $second } are different
path-jumps = the path jumps
path-blocked = the path is blocked
move-without-path = move { $number } has no path
move-misstates-turns = move { $number } says that it turns { $stated } times, but its path turns { $turns }

## Boards

negative-tile-hint = say which with { $wall } or { $empty }; if it is a tile, { $tile }
negative-tile = is `{ $label }` a wall or an empty cell? Games use it for both
rule-on-line = "{ $rule }" (line { $line })
about-move-rule = rule: { $rule }
for-the-move = for the move from { $from } to { $to }
lost-under-rules = { $reason }, with some pairs forbidden by { $rules }
unmatched-tiles = however the tiles are paired by the table, { COUNT($tiles, "tile") } { $tiles ->
    [1] is
   *[other] are
    } left over, such as { $names }
layer-of-board = layer { $layer }
a-list-of-steps = a list of steps
board-without-tiles = this board has no tiles
board-without-tiles-hint = draw it with a label for each tile, `.` for an empty cell and `#` for a wall

## Why a pair is refused, a board is lost, or no deal can be won

same-cell = both ends are the same cell, { $cell }
cell-off-board = the cell { $cell } is off the board
cell-is-empty = the cell { $cell } is empty
cell-is-wall = the cell { $cell } is a wall
different-tiles = `{ $one }` and `{ $other }` are different tiles
pair-forbidden = the rule { $rule } forbids this pair
illegal-path = the path is blocked, crosses itself, leaves the margin or turns too often
paths-undecided = the rules reject every path that was tried, and there are too many to try all
no-path = no path joins the two tiles, with any number of turns
too-many-turns = the best path needs { COUNT($needed, "turn") }, and the limit is { $allowed }
some-moves-left = some moves are left
no-move-left = no move is left
perhaps-moves-left = some moves may be left
no-pair-links = { $left }: no two equal tiles can be linked
tile-never-links = the tile at { $cell } can never be linked
odd-group = the tile at { $cell } is one of { $size } that can pair only with each other
tiles-locked = { COUNT($tiles, "tile") } can never be freed
every-way-is-dead = every way of playing on comes to a dead end
every-clearing-breaks = every way of clearing the board breaks { $rules }
lost-without-moves = { $left }, and { $cause }
lost-with-moves = { $left }, but { $cause }
odd-tiles = there { $tiles ->
    [1] is
   *[other] are
    } { COUNT($tiles, "tile") } { $names }, and an odd number cannot be paired off
more-room-hint = allow more turns or a margin, or move the walls or the tiles' cells
no-deal-wins = no deal can be won: { $cause }
odd-tiles-hint = add or remove one such tile
cells-cannot-be-cleared = these cells cannot be cleared even if all tiles are equal
no-deal-on-cells = found no deal that can be won on these cells
no-deal-under-rules = found no deal that can be won under these rules
no-deal-under-rules-hint = try another seed, or ease the rules
path-too-short = a path needs at least two cells
path-jumps-between = the path jumps from { $from } to { $to }
list-every-cell = list every cell from one tile to the other, both tiles included
link-two-cells = link two different cells of the board
paths-undecided-hint = allow fewer turns or a smaller margin

## New boards

only-for-linking = { $what } applies only to linking games
leave-setting-out = leave { $what } out
no-room-for-tiles = { COUNT($cells, "cell") } with { COUNT($walls, "wall") } among them leave no room for a pair
no-room-for-tiles-hint = ask for a larger { $size } or fewer { $walls }
no-such-shape = there is no shape `{ $shape }`
shape-has-a-size = this shape has a size of its own, { $rows } x { $columns }
shape-has-a-size-hint = leave { $size } out, or draw the shape at that size
kinds-do-not-fit = { COUNT($kinds, "kind") } of tiles cannot fill a board of { COUNT($pairs, "pair") }
kinds-past-the-table = { COUNT($kinds, "kind") } of tiles are more than the { COUNT($pairs, "pair") } in the table of matches
ask-for-fewer-kinds = give { $kinds } a number from 1 to { $most }

## Every move

all-moves-hint = leave it out for one step, or see all that is forced with `solve` and { $forced }
legal-moves = { COUNT($moves, "legal move") }, of which { $winnable } { $winnable ->
    [1] keeps
   *[other] keep
    } the game winnable:
move-wins = winnable
move-loses = loses
move-undecided = not known
moves-undecided = stopped before { COUNT($moves, "move") } had been judged
undo-moves = undo { COUNT($moves, "move") }, and the game can be won again. As it stands, { $reason }
undo-at-most = undo { COUNT($moves, "move") }, and the game can be won again; fewer might do. As it stands, { $reason }
undo-unknown-moves = undo at most { COUNT($moves, "move") }, back to the start; to learn how few will do, give your moves as { $position }. As it stands, { $reason }
pair-held-back = { $name } at { $from } and { $to } cannot go now, by the rule "{ $rule }"
