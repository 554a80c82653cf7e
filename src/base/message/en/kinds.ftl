### The built-in kinds of constraint.

## Constraints by name

the-position = the position
constraint-on-line = `{ $kind }` on line { $line }
