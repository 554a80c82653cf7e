### Things to cut and to print.

setting-cell-size = cell size
setting-kerf = kerf
setting-thickness = thickness
setting-sheet = sheet size
setting-part = part

cell-size-hint = give the width of a cell in millimetres, from 1 to 1000
cell-size = a cell cannot be { $cell } mm wide
gap-size-hint = give the play between neighbours in millimetres, from 0 to { $most }
gap-size = the gap cannot be { $gap } mm with cells of { $cell } mm
parts-for-shapes = each shape is a part of its own, for the pieces that have several
loose-parts = cells that share no side come out as separate parts
glue-layers = glue each layer onto the blue outline on the one below
balls-do-not-stack = flat cut-outs of balls do not stack; { $format } has the balls themselves
kerf-size = the kerf cannot be { $kerf } mm with cells of { $cell } mm
kerf-size-hint = give the width of the laser's cut in millimetres, from 0 to { $most }
kerf-in-solids = a printer cuts nothing, so { $kerf } does not apply
bad-thickness = a sheet or a piece cannot be { $thickness } mm thick
bad-thickness-hint = give it in millimetres, from 0.1 to 1000
thickness-of-solids = these pieces are as high as they are wide, so { $thickness } does not apply
plates-make-no-cube = no number of plates { $thickness } mm thick makes a cube of { $cell } mm
plates-make-no-cube-hint = the nearest cell size that works is { $nearest }
plates-in-a-layer = cells are { $cell } mm wide, and each layer of a piece is { COUNT($count, "plate") }, with the labelled one on top
sheet-thickness = cut the pieces from a sheet { $thickness } mm thick, or give the { $other } of yours
solids-without-labels = pieces of cubes or balls carry no labels; { $format } has them, to print and glue on
glue-islands = the walls inside the tray come loose; glue each onto its blue outline on the base
labels-left-as-text = the engraving font lacks characters of { $labels }, which stay text; turn them into paths in your cutter's program
labels-left-off = the engraving font lacks characters of { $labels }, which are left off; { $format } has them, to print and glue on
cells-shrunk = cells are { $cell } mm wide, to suit a sheet or bed of { $size } mm; { $other } sets another width
larger-than-a-bed = the parts take { $size } mm; give your bed as { $sheet } to lay them out on it
several-sheets = the parts take { $sheets } sheets or beds, which stand side by side in this file; write each with { $part }
no-such-sheet = there is no part { $number }: everything fits on { COUNT($sheets, "sheet") }
part-larger-than-sheet = with cells of { $cell } mm, the tray or a piece is larger than { $size } mm
part-larger-than-sheet-hint = it fits with { $smaller }
