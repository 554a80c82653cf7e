### Things to cut and to print.

setting-cell-size = 格宽
setting-kerf = 切缝宽度
setting-thickness = 厚度
setting-sheet = 板材尺寸
setting-part = 分板编号

cell-size-hint = 请给出一格的宽度，单位是毫米，从 1 到 1000
cell-size = 一格不能是 { $cell } 毫米宽
gap-size-hint = 请给出相邻拼块之间的间隙，单位是毫米，从 0 到 { $most }
gap-size = 一格是 { $cell } 毫米时，间隙不能是 { $gap } 毫米
parts-for-shapes = 这些拼块有好几种形状，每种形状各做一件
loose-parts = 没有公共边的格子会成为分开的零件
glue-layers = 请把每一层粘在下一层的蓝色轮廓上
balls-do-not-stack = 球的平面切片堆不起来；{ $format } 给出的才是球
kerf-size = 一格是 { $cell } 毫米时，切缝不能是 { $kerf } 毫米
kerf-size-hint = 请给出激光切缝的宽度，单位是毫米，从 0 到 { $most }
kerf-in-solids = 3D 打印没有切缝，{ $kerf } 不适用
bad-thickness = 板材或拼块不能是 { $thickness } 毫米厚
bad-thickness-hint = 单位是毫米，从 0.1 到 1000
thickness-of-solids = 这些拼块的高与宽相同，{ $thickness } 不适用
plates-make-no-cube = { $thickness } 毫米厚的板叠不成 { $cell } 毫米的立方体
plates-make-no-cube-hint = 最接近的可用格宽是 { $nearest }
plates-in-a-layer = 一格宽 { $cell } 毫米，拼块的每一层由 { $count } 片叠成，带标记的一片在最上面
sheet-thickness = 请用 { $thickness } 毫米厚的板材切割拼块，或用 { $other } 给出你的板厚
solids-without-labels = 立方体或球组成的拼块上没有标记；{ $format } 里有，可以打印后贴上
glue-islands = 托盘内部的挡块切下后是散的，请逐个粘在底板的蓝色轮廓上
labels-left-as-text = 雕刻字体缺少 { $labels } 中的字符，它们仍是文字；请在切割软件里转成路径
labels-left-off = 雕刻字体缺少 { $labels } 中的字符，模型上没有这些标记；{ $format } 里有，可以打印后贴上
cells-shrunk = 为了适合 { $size } 毫米的板材或打印平台，一格取 { $cell } 毫米宽；可用 { $other } 另设
larger-than-a-bed = 全部零件占 { $size } 毫米；可用 { $sheet } 给出打印平台的尺寸，按它排布
several-sheets = 零件要占 { $sheets } 块板或平台，在这个文件里并排放着；可用 { $part } 逐块写出
no-such-sheet = 没有第 { $number } 块：全部零件只占 { $sheets } 块板
part-larger-than-sheet = 一格是 { $cell } 毫米时，托盘或某个拼块超出了 { $size } 毫米
part-larger-than-sheet-hint = 用 { $smaller } 就放得下
