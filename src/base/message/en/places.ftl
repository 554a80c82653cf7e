### What people call the places of a board.

places-at = at { $cells }
places-on = on { $links }
at-corner = at the { $corner } corner of { $cell }
edge-between = between { $a } and { $b }
edge-left = left of { $cell }
edge-right = right of { $cell }
edge-above = above { $cell }
edge-below = below { $cell }
spot-grid = the whole grid
spot-row = row { $row }
spot-column = column { $column }
spot-block = { $first } to { $last }
spot-box = box { $number }
cell-of-layer = { $cell } of layer { $layer }
cell-in-both-ways = { $cell } = { $typed }
link-between = { $from }{ $is_directed ->
    [true] →
   *[false] –
}{ $to }
