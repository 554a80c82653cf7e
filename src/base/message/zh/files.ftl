### Files of puzzles, saved solutions and other programs' formats.
