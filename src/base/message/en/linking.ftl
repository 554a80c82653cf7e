### Tile-linking games.

## Tasks

linking-has-one-answer = { $all } and { $limit } do not apply to a linking puzzle: it has one answer, a shortest path or a way to clear it
deals-have-no-levels = deals have no levels; each { $seed } gives another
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
board-not-flat = a linking puzzle needs a flat square grid
board-not-flat-hint = draw one layer, without `hex`, `triangle` or `|`
board-without-tiles = this board has no tiles
board-without-tiles-hint = draw it with a label for each tile, `.` for an empty cell and `#` for a wall
