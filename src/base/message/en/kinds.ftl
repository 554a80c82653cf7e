### The built-in kinds of constraint.

## Constraints by name

the-position = the position
constraint-on-line = `{ $kind }` on line { $line }

## What `list` says of each kind, and how a solution breaks it

kind-alike = These tiles count as equal.
kind-alike-labels = the tiles of one group
no-such-tile = there is no tile `{ $label }` on this board
fact-and-advice = { $fact }; { $advice }
kind-apart = No two placements of these pieces share a side.
kind-apart-pieces = the pieces to keep apart
kind-apart-corners = whether they may not share a corner either
pieces-touch = { $first } and { $second } touch
kind-clear = Goal: remove every tile.
tiles-remain = tiles remain
kind-colours = A labelled cell of a piece lies on a grid cell with the same label.
kind-colours-pairs = each a piece's label and a grid's label that it may lie on, instead of equal ones
wrong-colours = { $piece } lies on the wrong colours
kind-connect = Two equal tiles can be removed if a path with few enough turns joins them.
kind-connect-turns = the most turns that a path may make: a number or `any`
kind-connect-margin = empty rings around the board that a path may use
kind-connect-pairs = the labels that match, either way round, in place of equal ones: `[[1, 9], [5, 5]]`
kind-connect-steps = the steps that a path may take; any change of step is a turn
path-turns-too-often = the path turns { $turns } times, but may turn only { $most }
path-leaves-board = the path leaves the board and its margin
kind-count = So many placements of these pieces have a cell in each region.
kind-count-pieces = the pieces to count
kind-count-in = where to count them
kind-count-is = how many in every region, or a list with one entry for each
count-list-length = this list has length { $length }, but the number of regions is { $regions }
count-list-length-hint = give one entry for each region; a list of cells is one region, and `regions(PICTURE)` makes several
too-few-in-region = a region has { $found } of these pieces, which is too few
too-many-in-region = a region has { $found } of these pieces, which is too many
kind-distinct = No two copies of one piece have a cell in the same region.
kind-distinct-regions = rows, columns, blocks and so on
twice-in-region = { $piece } is twice in one region
kind-edges = Touching edges of square tiles match.
kind-edges-pairs = the labels that may touch; without it, equal ones
kind-edges-border = the label of every edge on the outside
kind-edges-option = the label on each side of the tile
wrong-border = an edge on the outside lacks the border's label
edges-touch = the edges { $near } and { $far } touch
kind-fill = Every cell is covered, except uncovered ones.
kind-fill-optional = cells that need not be covered
not-covered = the grid is not covered
kind-given = Each labelled cell of the picture is covered by the piece of that name.
kind-given-picture = pieces' names; `D:1` marks one whole copy, and `T@1` a turned tile
given-moved = { $label } is not where it is given
kind-gravity-direction = up, down, left or right, or a shift mode such as still, split_left_right or gather
kind-gravity = After each removal, tiles slide until something stops them.
kind-gravity-in = the cells in which tiles slide
no-such-direction = there is no direction `{ $word }`
kind-link = Goal: join this one pair.
kind-link-from = one tile
kind-link-to = the other
not-this-pair = the solution must be one move that joins this pair
kind-negatives = What -1 and other negative numbers on the board stand for.
kind-negatives-meaning = wall, empty, tile, or ask to refuse them
no-such-meaning = a negative number cannot stand for `{ $word }`
kind-uncovered = These cells stay open.
kind-uncovered-cells = the cells to leave open
open-cell-covered = a cell that must stay open is covered
kind-within = These pieces lie wholly inside these cells.
kind-within-pieces = the pieces to confine
kind-within-cells = where they may lie
outside-its-cells = { $piece } lies outside its cells
