### The built-in kinds of constraint.

## Constraints by name

the-position = 当前局面
constraint-on-line = 第 { $line } 行的 `{ $kind }`
