### Captions, legends and other words in pictures.

## Layers

layer-caption = 第 { $layer } 层
bottom-layer-caption = 第 { $layer } 层（底）
top-layer-caption = 第 { $layer } 层（顶）
which-way-up = 第 0 层在最下面。
layers-linked = { $lower } 与 { $upper } 相连
layers-linked-twice = { $lower } 与 { $upper } 以双线相连
layers-linked-by = { $lower } 与 { $upper } 相连，连线上是 { $label }
layers-not-linked = { $lower } 与 { $upper } 不相连
path-through-layers = 路径：{ $cells }
thermometer-through-layers = 温度计：{ $cells }
arrow-through-layers = 箭头：{ $cells }

## Pieces

building-step = 第 { $number } 步（共 { $total } 步）：{ $pieces }
between-shapes = 或
more-shapes = 另有 { $count } 个形状
too-large-to-draw = （共 { $cells } 格，太大，不再画出）
