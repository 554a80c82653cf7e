### What people call the places of a board.

places-at = { $cells }
places-on = { $links }
at-corner = { $cell } 的{ $corner ->
    [top-right] 右上角
    [bottom-left] 左下角
    [bottom-right] 右下角
   *[top-left] 左上角
    }
edge-between = { $a } 与 { $b } 之间
edge-left = { $cell } 左边
edge-right = { $cell } 右边
edge-above = { $cell } 上边
edge-below = { $cell } 下边
spot-grid = 整个盘面
spot-row = 第 { $row } 行
spot-column = 第 { $column } 列
spot-block = { $first } 至 { $last }
spot-box = 第 { $number } 宫
cell-of-layer = 第 { $layer } 层的 { $cell }
cell-in-both-ways = { $cell } = { $typed }
link-between = { $from }{ $is_directed ->
    [true] →
   *[false] –
}{ $to }
