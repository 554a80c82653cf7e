### Tile-linking games.

## Tasks

linking-has-one-answer = { $all } and { $limit } do not apply to a linking puzzle: it has one answer, a shortest path or a way to clear it
deals-have-no-levels = deals have no levels; each { $seed } gives another
no-move-to-export = there is no move whose graph could be drawn
no-move-to-export-hint = name a pair with `constraint link(FROM, TO)`
