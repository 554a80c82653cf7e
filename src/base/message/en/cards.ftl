### New puzzles and cards.

## Levels, and decks of cards

level-easy = easy
level-medium = medium
level-hard = hard
a-challenge = a challenge
graded-card = Card { $number }: { $level }
card = Card { $number }
solved-in-moves = { COUNT($moves, "move") }
so-many-graded-cards = { $made ->
    [0] no { $level } card
    [1] only 1 { $level } card
   *[other] only { $made } { $level } cards
    }
so-many-cards = { $made ->
    [0] no card
   *[other] only { COUNT($made, "card") }
    }
try-another-level = { $fact }; try another { $level }
no-such-cards = this puzzle has { $so_many } with one solution
gave-up-on-cards = gave up: { $so_many } came of many tries, though there may be more
too-few-cards = this puzzle has { $so_many } with one solution, up to symmetry, and not { $wanted }
stopped-after-cards = stopped after { $made } of { COUNT($wanted, "card") }
other-levels-make-up = too few { $levels } cards were found, so other levels make up the number
no-cards-asked = a deck needs at least one card
no-cards-asked-hint = ask for 1 or more
empty-size = a puzzle needs at least one row and one column
empty-size-hint = write a size like 8x8
ask-for-fewer = ask for fewer

## New logic puzzles

no-labels-to-learn = its picture has no labels to learn from
no-labels-to-learn-hint = give the picture an example of each clue
no-solution-at-size = its rules have no solution at this size
try-another-size = try another { $size }
declare-clues = declare its clues with `clue` statements, and say how each follows from a solution
ask-for-smaller-size = ask for a smaller { $size }
size-cannot-change = { $size } cannot change { $names }
size-cannot-change-hint = leave it out, and give those at the size that you want
size-not-from-picture-hint = leave out { $size } and set the file's own params, or write `grid box({ $param })`
size-not-from-picture = the size of its grid does not come from `{ $param }`
only-one-picture-is-new = only `{ $param }` is new; the puzzle keeps its { $others }
clues-in-several-params = its clues are not only in `{ $param }`, but also in { $others }
barren-search = a long search found no clues with exactly one solution
barren-search-hint = try another { $size } or { $seed }; if the clues shape the board, a `sketch` in the file would help
cannot-generate = `generate` cannot make a new puzzle of this kind: { $reason }
no-clues-to-make = it declares no clues, and has no picture param to hold them
givens-not-unique = with the givens written into the file, it does not have exactly one solution
givens-not-unique-hint = a kind that acts as a given must read its picture as `given` does
deal-for-one-pair = `generate` deals boards to be cleared, but this puzzle's goal is one pair
deal-for-one-pair-hint = replace `link` with `constraint clear`
deals-change-rules = a constraint changes its meaning when tiles move, and none of { $most_deals } deals could be cleared
deals-change-rules-hint = name cells by their places, such as `column(0)` or a picture, and not by the tiles on them
