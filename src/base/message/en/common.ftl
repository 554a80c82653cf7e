### Lists, labels and settings, which every area uses.

between-things = ,{" "}
between-clauses = ,{" "}
between-statements = ;{" "}
list-and = { $first } and { $last }
list-or = { $first } or { $last }
list-and-more = { $first } and { $more } more
list-or-more = { $first } or { $more } more

label-error = error
label-hint = hint
note = note: { $words }
warning = warning: { $words }
located = { $file }:{ $line }:{ $column }: { $words }
with-this-picture = with this picture
stopped = stopped before the answer was known
no-solution = no solution: { $reason }
did-you-mean = did you mean `{ $name }`?
none-to-choose = there are none to choose from
choose-from = choose from { $names }
violation-at = { $fault }, at { $cells }
violation-of-kind = `{ $kind }` on line { $line } fails: { $fault }

## Settings, for a front end that has no names of its own for them.

setting = "{ $name }"
setting-with-value = "{ $name }: { $value }"
setting-param = a value for `{ $name }`
setting-all = all solutions
setting-cards = cards
setting-checkpoint = checkpoint
setting-distinct = distinct
setting-uniform = uniform draws
setting-each = each
setting-estimate = estimate
setting-forced = forced
setting-format = format
setting-level = level
setting-limit = limit
setting-params = file of params
setting-position = position
setting-positions = counting positions
setting-memory = the memory limit
setting-genre = genre
setting-problem = problem
setting-seed = seed
setting-set = params
setting-shape = shape
setting-kinds = kinds
setting-walls = walls
setting-symmetry = symmetry
setting-clue-count = number of clues
setting-keep = clues to keep
setting-picture = picture of the solution
setting-shard = shard
setting-size = size
setting-solver = solver
setting-steps = steps
setting-timeout = time limit
setting-dialect = dialect
