### Captions, legends and other words in pictures.

## Layers

layer-caption = 第 { $layer } 层
bottom-layer-caption = 第 { $layer } 层（底）
top-layer-caption = 第 { $layer } 层（顶）
which-way-up = 第 1 层在最下面。
layers-linked = { $lower } 与 { $upper } 相连
layers-linked-twice = { $lower } 与 { $upper } 以双线相连
layers-linked-by = { $lower } 与 { $upper } 相连，连线上是 { $label }
layers-not-linked = { $lower } 与 { $upper } 不相连
path-through-layers = 路径：{ $cells }
thermometer-through-layers = 温度计：{ $cells }
arrow-through-layers = 箭头：{ $cells }

## Pieces

between-shapes = 或
more-shapes = 另有 { $count } 个形状
too-large-to-draw = （共 { $cells } 格，太大，不再画出）

## Linking

move-described = { $name }：从 { $from } 连到 { $to }，长 { $length } 格，{ $turns ->
    [0] 不拐弯
   *[other] 拐 { $turns } 次弯
    }
board-cleared-in = { $moves ->
    [0] 牌已经消完了。
   *[other] 共 { $moves } 步，全部消完。
    }

## Heat maps

heat-map-caption = { $has_weekdays ->
    [true] 每一天的解数（星期一至星期日合计）
   *[false] 每一天的解数
    }：最少 { $least } 个，最多 { $most } 个
