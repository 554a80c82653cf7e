### Counts, estimates, shards, checkpoints and designs.

## Settings that a count refuses

plain-count-works = leave it out; a plain `count` works
distinct-indivisible = { $distinct } cannot go with { $setting } here, because { $rule } is not wholly compiled
distinct-indivisible-hint = leave out { $distinct } or { $setting }
needs-tree-search = { $solver } cannot go with { $setting }, which needs a tree search
needs-tree-search-hint = leave out { $solver }: clause learning still takes its turns
foreign-unit = the checkpoint has a unit that is not of this count
new-checkpoint = start again with a new checkpoint file
too-large-to-sample = this puzzle is too large to sample in two seconds
too-large-to-sample-hint = estimate a smaller one, and see how the time grows

## Checkpoints

checkpoint-of-other-count = { $name } is of a count { $is_distinct ->
    [true] with
   *[false] without
    } { $distinct }
cannot-write-checkpoint = cannot write the checkpoint: { $error }
checkpoint-left = it was left as it is; name another file with { $checkpoint }, or delete this one to start again
not-a-checkpoint = { $name } is not a checkpoint
checkpoint-too-new = { $name } is a checkpoint of version { $found }, and this program reads up to { $version }
use-newer-release = use a newer release
checkpoint-damaged = { $name } is damaged, or is not a checkpoint
the-whole-count = the whole count
the-shard = shard { $shard }
checkpoint-of-other-puzzle = { $name } is of another puzzle or other params ({ $title })
checkpoint-of-other-shard = { $name } is of { $saved }, not { $wanted }
foreign-placement = the checkpoint names a placement that this puzzle does not have: { $text }

## Shards

how-to-make-shards = make each with `count`, { $shard } and { $format }
shard-missing = shard { $shards } of { $total } is missing
shards-missing = shards { $shards } of { $total } are missing
shard-missing-hint = run `count` with { $shard } and { $format }, and name its file too
shard-too-new = { $name } is a shard result of version { $version }, and this program reads up to { $known }
not-a-shard = { $name } is not the result of a finished shard
rerun-shards = run every shard with the same puzzle, params, flags and release
nothing-to-merge = there is nothing to merge
shard-damaged = shard { $shard } in { $name } is damaged
shard-damaged-hint = run that shard again
shards-differ-in-distinct = only one of them is { $distinct }
shards-differ-in-puzzle = they are of different puzzles or params
shards-differ-in-number = the count was cut into different numbers of shards
shards-differ-in-split = the count was split in different ways
shards-differ = shard { $shard } in { $name } does not match shard { $first } in { $first_name }: { $difference }
shard-repeated = shard { $shard } is repeated, in { $earlier } and in { $name }
shard-repeated-hint = name each shard once
shards-do-not-add-up = the shards do not add up to a whole number of distinct solutions

## Totals

shard-unreadable-hint = { $how }; if this one is damaged, run its shard again
partial-sum = shard { $shard } has the partial sum { $sum }, which is not the total: save every shard with { $format }, then merge them
this-is-shard = this is shard { $shard } of a count { $is_distinct ->
    [true] with
   *[false] without
    } { $distinct }
this-count = this count
counting-without-symmetry = counting distinct solutions; this puzzle has no symmetry, so that is all of them
counting-with-symmetries = counting distinct solutions: those that one of the puzzle's { $order } symmetries maps to each other count once
at-least-count = at least { $count }
count-stopped-at-limit = the count stopped at its limit, so the true count is at least { $limit }
counts-stop-at-limit = a count of { $limit } means at least that many
counting-distinct = counting distinct solutions: rotations and reflections of the whole puzzle count once
no-case-impossible = impossible: none
impossible-cases = impossible: { $cases }
total-of-cases = total: { COUNT($solutions, "solution") } in { COUNT($cases, "case") }
hardest-cases = hardest: { $cases }, with { $count }
easiest-cases = easiest: { $cases }, with { $count }
stopped-after-cases = stopped after { COUNT($cases, "case") }; the rest are not counted

## Estimates

estimate-exact = solutions: exactly { $likely }, since the count finished
    time: { $seconds } s
estimate-range = about { $likely } (likely from { $low } to { $high })
estimate-rare = at least { $likely }; no sample met one, so they are rare and their number is not known
estimate-merging = at most about { $likely }; merging equal states, which cannot be sampled, may make it far less
an-estimate = an estimate
estimate-basis = from { $descents } random descents
estimate-weak-basis = from { $descents } random descents; few of them carry the estimate, so the truth may be far higher
estimate = solutions: { $solutions }
    time: { $time }
    { $basis }
duration = { $unit ->
    [year] { COUNT($amount, "year") }
    [day] { COUNT($amount, "day") }
    [hour] { COUNT($amount, "hour") }
    [minute] { COUNT($amount, "minute") }
   *[second] { COUNT($amount, "second") }
    }

## Designs

one-choice = there is only one choice of pieces; for more, give some a range such as `count = 0..1`
no-choice-fits = no choice of pieces has the right area
choices-solved = with a solution: { $some } of { COUNT($tried, "choice") }
choices-solving-all = solving every `{ $name }`: { $all } of { COUNT($tried, "choice") }; solving only some: { $some }
setting-tries = number of tries
choices-sampled = there are too many choices to rank, so these are the best that a search found; more { $tries } or another { $seed } may find better
no-choice-solves = no choice of pieces has one
a-list-of-designs = a list of designs
too-many-choices-hint = leave some pieces out with `only`, or fix the `count` of those that you are sure of
