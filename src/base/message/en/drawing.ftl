### Captions, legends and other words in pictures.

## Layers

layer-caption = layer { $layer }
bottom-layer-caption = layer { $layer } (bottom)
top-layer-caption = layer { $layer } (top)
which-way-up = Layer 1 is the bottom.
layers-linked = { $lower } is linked to { $upper }
layers-linked-twice = { $lower } is linked to { $upper } twice
layers-linked-by = { $lower } is linked to { $upper } by { $label }
layers-not-linked = { $lower } is not linked to { $upper }
path-through-layers = path: { $cells }
thermometer-through-layers = thermometer: { $cells }
arrow-through-layers = arrow: { $cells }

## Pieces

between-shapes = or
more-shapes = and { COUNT($count, "more shape") }
too-large-to-draw = ({ COUNT($cells, "cell") }, too large to draw)

## Linking

move-described = { $name } from { $from } to { $to }: length { $length }, { COUNT($turns, "turn") }
board-cleared-in = { $moves ->
    [0] The board is already clear.
   *[other] Cleared in { COUNT($moves, "move") }.
    }

## Heat maps

heat-map-caption = { $has_weekdays ->
    [true] Solutions for each day on all weekdays together
   *[false] Solutions for each day
    }, from { $least } to { $most }
