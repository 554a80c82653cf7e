### Captions, legends and other words in pictures.

## Layers

layer-caption = layer { $layer }
bottom-layer-caption = layer { $layer } (bottom)
top-layer-caption = layer { $layer } (top)
which-way-up = Layer 0 is the bottom.
layers-linked = { $lower } is linked to { $upper }
layers-linked-twice = { $lower } is linked to { $upper } twice
layers-linked-by = { $lower } is linked to { $upper } by { $label }
layers-not-linked = { $lower } is not linked to { $upper }
path-through-layers = path: { $cells }
thermometer-through-layers = thermometer: { $cells }
arrow-through-layers = arrow: { $cells }

## Pieces

building-step = Step { $number } of { $total }: { $pieces }
between-shapes = or
more-shapes = and { COUNT($count, "more shape") }
too-large-to-draw = ({ COUNT($cells, "cell") }, too large to draw)
