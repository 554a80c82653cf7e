### A setter's controls, and the audit of a puzzle.

## Controls

control-does-not-apply = { $setting } does not apply to this puzzle: { $reason }
control-is-for-clues = it has no clues in a param, or in sentences
no-picture-of-clues = it has no picture of clues on cells or vertices
mirror-needs-squares = only a board of squares can be mirrored
number-of-clues-is-fixed = its rooms or its size settle how many clues it has
puzzle-has-no-grid = it has no grid
solution-is-not-in-cells = its solution is not something in each cell
more-clues-than-places = this board has room for only { COUNT($spots, "clue") }
empty-clue-count = a range for the number of clues cannot end before it starts
empty-clue-count-hint = write the least and the most, like 24..28
sizes-differ = the new puzzle cannot be both { $one } and { $other }
sizes-differ-hint = a picture gives the size by itself, so leave out { $size }, or make them agree
the-kept-clues = the clues to keep
kept-clues-have-no-solution = no puzzle of this size has the clues that must stay
sketch-has-no-solution = no good puzzle of this size has all that was asked for
no-good-puzzle-at-size = at this size, no puzzle looks as its `sketch` says that a good one does
barren-controls = a long search found no puzzle with one solution and all that was asked for
ask-for-less = ask for less of the clues, or try another size
size-is-refused = there can be no such puzzle of { $rows } x { $columns }, since { $reason }
picture-breaks-rules = the picture breaks the rules, whatever the clues are
picture-is-empty = { $name } is empty, and has no picture
picture-values-hint = each cell of the picture shows its value: { $values }
picture-is-ambiguous = even with every clue, another solution differs from the picture at { $cells }; change one or two of those cells
steps-need-data = { $steps } adds the steps to the record of each puzzle, and this format has no records
steps-need-data-hint = add { $format }

## The audit

an-audit = an audit
audit-unique = It has exactly one solution.
audit-level = Its level is { $level }.
audit-rated = Its level is { $level }, with a rating of { $rating }.
audit-spare = { $count ->
    [0] No clue is spare.
    [1] One clue is spare:
   *[other] Any one of these { $count } clues is spare:
    }
audit-several = It has { $count } solutions.
audit-many = It has at least { $count } solutions.
audit-differences = They differ at { $cells }.
audit-suggest = { $count ->
    [1] This clue would leave one:
   *[other] These { $count } clues together would leave one:
    }
audit-suggest-entries = Giving this much of a solution would leave one:
audit-item = - { $clue }
audit-at = { $label } at { $cells }
audit-at-point = { $label } where { $cells } meet
audit-in-row = { $label } for row { $number }, in `{ $param }`
audit-in-column = { $label } for column { $number }, in `{ $param }`
audit-on-link = { $cells }, in `{ $param }`
audit-could-be = { $clue }, which could be { $weaker }
audit-shading = a shaded cell
audit-line = a line
audit-no-border = no border
