### The built-in kinds of constraint.
