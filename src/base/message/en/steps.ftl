### The deductions of a hint. Most messages are clauses, of which `sentence` makes a sentence.

sentence = { SENTENCE($words) }.
look-at = Look at { $place }.
technique-is = Technique: { $name }.
link-indented = { $indent }{ $words }
pattern-is-false-hint = a pattern must follow from the rules: narrow it with `if`, or make it a `rule`
clauses-and = { $first }, and { $last }

## Techniques.

technique-givens = Givens
technique-rule = One rule
technique-counting = Counting
technique-last-value = Last value
technique-last-place = Last place
technique-only-way-out = The only way out
technique-dead-end = Dead end
technique-no-branching = No branching
technique-early-loop = Closing a loop too early
technique-out-of-reach = Out of reach
technique-kept-apart = Keeping clues apart
technique-overlap = Overlap
technique-runs = Fitting the runs
technique-pattern = Pattern
technique-together = Rules together
technique-locked = Locked candidates
technique-naked = Naked { $size ->
    [2] pair
    [3] triple
   *[4] quad
}
technique-hidden = Hidden { $size ->
    [2] pair
    [3] triple
   *[4] quad
}
technique-fish = { $size ->
    [2] X-wing
    [3] Swordfish
   *[4] Jellyfish
}
technique-chain = Chain
technique-nested-chain = Branching chain
technique-search = Search
technique-fitting = Fitting the pieces
technique-choice = One way to go on
technique-move = Linking a pair

## Places and values.

the-clues = the clues
around-cell = the cells around { $cell }
spot-region = the { $is_cage ->
    [true] cage
   *[false] region
} of { $first }
spot-with-clues = { $line } ({ $count ->
    [1] clue
   *[other] clues
} { $clues })
named-at = { $unknown } { $place }
with-candidates = { $place } ({ $values })
values-at = { $values } at { $places }
sides-of = { $sides } { $cell }
side-top = above
side-bottom = below
side-left = left of
side-right = right of
rule-quoted = "{ $words }"
value-other = some other number
value-empty = empty
value-truth = { $holds }
things-shaded = { $count ->
    [0] no shaded cells
   *[other] { COUNT($count, "shaded cell") }
}
things-lines = { $count ->
    [0] no lines
   *[other] { COUNT($count, "line") }
}
things-symbol = { $count ->
    [0] no
   *[other] { $count }
} { $symbol }
things-value = { $count ->
    [0] no cells
   *[other] { COUNT($count, "cell") }
} with { $value }

## What is so.

claim-shaded = { $places } { $count ->
    [1] is
   *[other] are
} { $is_true ->
    [true] shaded
   *[false] unshaded
}
claim-symbol = { $places } { $is_true ->
    [true] { $count ->
        [1] has a
       *[other] each have a
    }
   *[false] { $count ->
        [1] has no
       *[other] have no
    }
} { $symbol }
claim-fence = there { $is_true ->
    [true] { $count ->
        [1] is a line
       *[other] are lines
    }
   *[false] { $count ->
        [1] is no line
       *[other] are no lines
    }
} { $places }
claim-border = there { $is_true ->
    [true] { $count ->
        [1] is a border
       *[other] are borders
    }
   *[false] { $count ->
        [1] is no border
       *[other] are no borders
    }
} { $places }
claim-link = { $places } { $is_true ->
    [true] { $count ->
        [1] has a
       *[other] each have a
    }
   *[false] { $count ->
        [1] has no
       *[other] have no
    }
} line
claim-covered = { $places } { $count ->
    [1] is
   *[other] are
} { $is_true ->
    [true] covered
   *[false] empty
}
claim-one-piece = { $places } { $count ->
    [1] is
   *[other] are each
} { $is_true ->
    [true] in
   *[false] not in
} one piece
claim-piece = piece { $name } { $is_true ->
    [true] lies
   *[false] does not lie
} at { $cells }
claim-value = { $places } { $sense ->
    [only] can only be
    [not] cannot be
   *[is] { $count ->
        [1] is
       *[other] are
    }
} { $values }
claim-links = { $places } { $sense ->
    [only] can only have
    [not] cannot have
   *[is] { $count ->
        [1] has
       *[other] each have
    }
} { COUNT($values, "line") }
claim-cross-out = cross out { $crossed }

## Why.

say-so = { $reason }, so { $claims }
say-by-rule = { $rules } means that { $claims }
say-by-rules = { $rules } together mean that { $claims }
say-since = { $outcome }, since { $premises }
say-for = for { $spots }, { $outcome }
say-copy = copy the { $count } givens
say-candidates = candidates: { $places }
say-search = there is no short reason, but a search through these rules shows that { $claims }
say-no-sides = { $spot } rules out all four of its sides
reason-none = { $spot } allows { $things }
reason-full = { $spot } already has its { $things }
reason-just-enough = { $spot } needs { $things } and has only { COUNT($count, "possible place") }
reason-pattern = the pattern "{ $name }" fits { $spot }
reason-nothing-else = { $has_pieces ->
    [true] the pieces fit in no other way
   *[false] nothing else is possible
}

## Singles, subsets and fish.

say-last-place = in { $house }, only { $place } can hold { $value ->
    [8] an
    [11] an
    [18] an
   *[other] a
} { $value }
say-last-cell = { $place } is the last open cell of { $house }, so it takes the missing { $value }
say-last-candidate = the only candidate left at { $place } is { $value }
say-one-left = { $place } can now only be { $value }
reason-sighted = the { $count ->
    [1] { $value } at { $places } rules
   *[other] { $value }s at { $places } rule
} out { $is_all ->
    [true] its other open cells
   *[false] some of its cells
}
reason-crossed = { $value } has been crossed out at { $places }
house-has = { $house } has { $values }
values-crossed-out = { $values } { $count ->
    [1] has
   *[other] have
} been crossed out
say-naked = in { $house }, { $places } have only { $values } between them
reason-naked = no other cell there can have those
say-hidden = in { $house }, { $values } can only be at { $places }
reason-hidden = those cells have no room for anything else
value-confined = in { $spot } the { $value } can only be at { $places }
things-confined = { $spot } still needs { $things }, at { $places }
claims-confined = { $spot } needs { $count } of these: { $claims }
reason-no-room = that leaves no room for another in { $covers }

## Loops and groups.

reason-dead-end = a line would come to a dead end { $point }
reason-way-on = the line that ends { $point } has only one way on
reason-passes = the loop already comes in and goes out { $point }
say-early-loop = { $claims }, since one would close a loop that leaves other lines out
reason-one-way = by { $rule }, { $a } must reach { $b }. Only one way is left
reason-cut-off = by { $rule }, everything must reach { $other }. There is no way from { $places }
reason-room-to-grow = the area of { $spot } has no other way to reach { COUNT($size, "cell") }
reason-no-larger = the area of { $spot } would otherwise have more than { COUNT($size, "cell") }
reason-apart = by { $rule }, { $a } and { $b } must not be joined
reason-way-to-clue = by { $rule }, { $cell } must reach a clue. Only one way is left
reason-no-clue = by { $rule }, { $cell } would have to reach a clue. It cannot

## Runs.

runs-of = { $spot } has { $count ->
    [1] one run of
   *[other] runs of
} { $runs }
run-named = { $is_only ->
    [true] the run of { $length }
   *[false] run number { $number }, of { $length },
}
reason-run-fixed = { $run } fits in only one place
reason-overlap = { $run } lies between { $first } and { $last }. Pushed to either end it covers the middle
reason-every-fit = every way to fit the runs agrees
reason-no-run = { $is_complete ->
    [true] all the runs are now complete
   *[false] some cells fit in no run
}

## Chains.

chain-suppose = { $is_first ->
    [true] suppose
   *[false] now suppose
} that { $claims }
chain-but = but then { $fault }
chain-end = so { $claims }
break-rule = { $rules } fails
break-rules = { $rules } cannot hold together
break-no-value = { $place } has no candidate left
break-no-place = { $house } has no place for its { $value }
break-twice = { $value } comes twice in { $house }
break-both = { $claims }, which cannot all be so
break-pieces = the pieces do not fit
break-too-many = { $spot }, which allows { $things }, has too many
break-too-few = { $spot } cannot get its { $things }
break-dead-end = the line comes to a dead end { $point }
break-branch = the line branches { $point }
break-early-loop = a loop closes and leaves other lines out
break-cut-off = { $a } is cut off from { $b }, against { $rule }
break-too-large = the area of { $spot } has more than { COUNT($size, "cell") }
break-too-small = the area of { $spot } cannot reach { COUNT($size, "cell") }
break-joined = { $a } is joined to { $b }, against { $rule }
break-no-clue = { $cell } can reach no clue, against { $rule }
