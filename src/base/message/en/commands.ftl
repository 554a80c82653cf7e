### What only the command line says.

## Stops, progress and notes

stopped-unknown = stopped: the answer is not known
cannot-write = cannot write { $name }: { $cause }
cannot-write-hint = name a file in a folder that exists, may be written to, and has room
time-taken = time: { $seconds } s
command-lacks-format = `{ $command }` cannot write { $format } here
command-lacks-format-hint = use `--format` with { $formats }
no-search-needed = no search was needed
stats = method: { $methods }
    nodes: { $nodes }, on { COUNT($threads, "thread") }
estimate-lines-hint = time the first lines of the file, as `head` gives them
checkpoint-lines-hint = the counts are written in order, so go on from the next line
shard-lines-hint = split the file, and count each part
stopped-partial-count = stopped: the partial count is { $count }, which is not the answer
resume-hint = run the same command again to go on from { $file }
checkpoint-advice = with `--checkpoint FILE`, a count can go on from where it stopped
solutions-so-far = { $count } solutions so far
progress = { $done }, { $left }
time-left-unknown = time left unknown
time-left = about { $time } left
best-so-far = the best value so far is { $value }; Ctrl-C stops the search for a better one
cards-so-far = { $count } cards so far
several-files = these are several files, one after another; `-o cards.svg` prints them, and `--format json` lists them
several-files-hint = this is several cards, one after another: cut it at each `{ $mark }`, or generate them as jsonl, which `book` reads
stl-on-terminal = STL is not text, so a terminal cannot show it
stl-on-terminal-hint = add `-o pieces.stl`
sizes-without-making = `--cell-size` and the other measurements mean nothing in { $format }
sizes-without-making-hint = they are for the pieces of a packing puzzle, with `--format svg` or `--format stl`
resuming = resuming from { $name }
checkpoint-in-use = another run is using the checkpoint { $name }
checkpoint-in-use-hint = wait for it or stop it; to share one count between runs, give each its own `--shard` and checkpoint

## Files and params

foreign-format = the engine does not write { $extension } files
foreign-format-hint = write a .svg file, which a browser can print and other programs can convert
output-is-input = the output would replace { $file }, which is an input
output-is-input-hint = name another file with `-o`
stdin-twice = standard input can be read only once
stdin-twice-hint = put one of the inputs in a file
no-such-file = there is no file { $name }
cannot-read = cannot read { $name }: { $error }
cannot-read-hint = check the path, and that it is a file
no-such-puzzle = there is no file or shipped puzzle `{ $name }`
param-set-twice = the param `{ $name }` is set twice
param-set-twice-hint = keep one of the values
sets-no-params = { $file } sets no params
not-an-assignment = this is not NAME=VALUE
not-an-assignment-hint = write `--set n=8`
link-has-no-page = paste this into the playground's Open, or give the playground's address with `--playground`
page-without-link = `--playground` is only for `--format link`
