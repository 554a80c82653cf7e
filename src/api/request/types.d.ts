// Generated from the Rust types beside this file, by `BLESS=1 cargo test`.

/**
 * As [`Advice`](crate::Advice).
 */
export type Advice = "next" | "take_back" | "finished" | "hopeless" | "open";

/**
 * A cell's row, column and layer, from 0.
 */
export type At = [number, number, number];

/**
 * As [`Audit`] has it.
 */
export type Audited = { unique: boolean,
/**
 * How many solutions it has or, with `at_least`, how many were listed.
 */
count: number, at_least: boolean, level: Level | null, rating: number | null, spare: Array<NamedClue>, differences: Array<At>, suggest: Array<NamedClue>,
/**
 * All of that in words, or why there is no solution.
 */
words: string, };

/**
 * One of the two lists has an answer for each value, in order.
 */
export type Batch = { solutions: Array<Position | null>, counts: Array<string>, notes: Array<Problem>, };

/**
 * One ground for a step or for there being no solution, and the cells to look at.
 */
export type Because = { rule: string, cells: Array<At>, };

export type Board = { cells: Array<Shape>, rows: number, columns: number, layers: number,
/**
 * Whether the cells are balls.
 */
balls: boolean,
/**
 * From a cell to the one in the next row, and to the one in the next column.
 */
steps: [[number, number], [number, number]],
/**
 * If there are pieces to place.
 */
tray: Tray | null,
/**
 * If there is anything to write.
 */
sheet: Sheet | null,
/**
 * If pieces move on it. Its cells are then the floor and the walls around it, with no labels.
 */
course: Course | null, };

/**
 * Some of the values that a cell might have.
 */
export type Candidates = { at: At, values: Array<string>, };

/**
 * As [`Error::is_stopped`] and [`Error::is_unsolvable`].
 */
export type Cause = "stopped" | "unsolvable";

/**
 * What each item of a list param is.
 */
export type Chain = "pair" | "line";

/**
 * As [`Change`](crate::Change).
 */
export type Change = { piece: string, from: At | null, to: At | null, };

/**
 * A label of a picture that a rule reads, or a piece that is given. Clues outside the grid are params.
 */
export type Clue = { at: At, label: string,
/**
 * The `param` or `let` that holds its picture, if a rule reads it by one.
 */
picture: string | null, };

/**
 * Where the clues of one param sit, as its `clue` statement says.
 */
export type ClueSite = "cells" | "regions" | "vertices" | "points" | "rows" | "columns" | "links" | "edges" | "paths" | "rooms" | "cages";

/**
 * What stays the same while pieces move on a board.
 */
export type Course = {
/**
 * Each has its colour, and no poses.
 */
pieces: Array<Piece>, walls: Array<At>, targets: Array<Target>,
/**
 * Whether one piece makes every step, and each takes it to a neighbouring square.
 */
has_walker: boolean, };

/**
 * What is known of a file, whether or not it builds.
 */
export type Description = {
/**
 * There are none if the text does not parse. They are listed even if they are wrong, so that they can be mended.
 */
params: Array<Param> | null,
/**
 * Its rules in words, from its `about` statements.
 */
about: Array<string>, puzzle: PuzzleData | null,
/**
 * How to draw and play it, unless it is too large for that.
 */
board: Board | null,
/**
 * How to enter its clues, if it declares any.
 */
form: Form | null,
/**
 * The puzzle's dates as one text that is the same in every language, to keep a day's position by.
 */
day: string,
/**
 * Any error comes first.
 */
problems: Array<Problem>, };

/**
 * A value in no cell, in one, on the line between two, or at the vertex between four.
 */
export type Entry = { unknown: string, cells: Array<At>, value: Mark, };

/**
 * How an answer breaks a rule.
 */
export type Fault = { message: string, cells: Array<At>, };

/**
 * One `clue` statement.
 */
export type Field = { param: string, site: ClueSite,
/**
 * For a clue in each room, the param that has the rooms.
 */
rooms: string | null, keys: Array<Key>,
/**
 * The legal labels, in words.
 */
legal: string | null,
/**
 * Whether the clue of a row or a column is a list. Its label here has commas between the items.
 */
has_lists: boolean,
/**
 * The labels of a picture or, in one row, those of the lines. `null` is a blank. There are none for lists of
 * cells, and for text that cannot be read.
 */
labels: Array<Array<string | null>> | null,
/**
 * Those of its labels that are not legal.
 */
strays: Array<string>, };

export type Form = {
/**
 * The rows and columns of the grid.
 */
size: [number, number],
/**
 * Whether the grid has the size of its clues, or of `sides`.
 */
resizes: boolean,
/**
 * The params that are the numbers of rows and of columns, if the grid is written so. They may be the same one.
 */
sides: [string, string] | null, fields: Array<Field>,
/**
 * The equal areas that the grid is ruled into, such as the boxes of a sudoku.
 */
boxes: Array<Array<At>>, };

export type Generated = {
/**
 * The new `.puz` file, if one was found.
 */
text: string | null,
/**
 * Whether it is proved that there is none.
 */
is_proved: boolean,
/**
 * All that were made, the easiest first.
 */
puzzles: Array<NewPuzzle>,
/**
 * Why there are fewer than were asked for, if there are.
 */
shortage: string | null, };

export type Hint = { advice: Advice,
/**
 * What to add, or to take back.
 */
step: Position, because: Array<Because>,
/**
 * All that the hint says. It may have several lines.
 */
explanation: string | null,
/**
 * The deductions that lead to the step, in order: any that cross candidates or cells out, and then its own.
 */
reasoning: Array<Reasoning>,
/**
 * How hard the step is, if it is forced.
 */
level: Level | null,
/**
 * Why the position has no solution, if it has none.
 */
reason: string | null,
/**
 * The number of solutions from the position, if that was quick to find.
 */
remaining: string | null,
/**
 * Every legal move, if all were asked for.
 */
moves: Array<OpenMove>,
/**
 * If the puzzle has no solution: the cells of each clue that may be the wrong one.
 */
suspects: Array<Array<At>>,
/**
 * If a game is lost: how many of the last moves to undo, so that it can be won again.
 */
undo: number | null,
/**
 * Where pieces move: the fewest moves to the goal, with the one that it gives.
 */
moves_left: number | null,
/**
 * The `text` of the position that following the advice leads to.
 */
next: string | null, };

/**
 * One key of a clue's keypad.
 */
export type Key = {
/**
 * What it writes.
 */
label: string,
/**
 * Its other spellings, of which a keyboard may have one.
 */
spellings: Array<string>,
/**
 * What it does to the label so far.
 */
role: KeyRole, };

/**
 * What a key does to the label that is being spelt.
 */
export type KeyRole = "whole" | "value" | "digit" | "joint" | "ending";

/**
 * A cell of a board or of a piece.
 */
export type Labelled = { at: At, label: string | null, };

/**
 * A language that the engine speaks. With serde it is its [`code`](Self::code).
 */
export type Language = "en" | "zh";

/**
 * How hard a puzzle is for a person, by the measure of its family. `Display` gives its name.
 */
export type Level = "easy" | "medium" | "hard";

/**
 * As [`Link`](crate::Link).
 */
export type Link = { role: Role,
/**
 * How many suppositions stand, beside the first.
 */
depth: number, text: string, cells: Array<At>, };

/**
 * The path of a move, or why there is none.
 */
export type Linked = { "outcome": "linked", path: Array<At>, } | { "outcome": "different", message: string, } | { "outcome": "blocked", message: string, } | { "outcome": "turns", needed: number, allowed: number, message: string, } | { "outcome": "refused", message: string, };

export type Listed = {
/**
 * At least one, unless there are no more. It has fewer than the limit if the next would take a wait.
 */
solutions: Array<Position>,
/**
 * Whether it is known that there are no more.
 */
ended: boolean,
/**
 * Why there is no solution at all, if that was asked for.
 */
reason: string | null,
/**
 * If the search for an optimum was stopped: the best solution that it had found.
 */
best: Position | null, };

/**
 * A stretch of text that an [`Error`] is about.
 */
export type Location = {
/**
 * The name of the file, or of the param whose value it is in.
 */
file: string,
/**
 * The line and column of its first character, both from 1.
 */
start: [number, number],
/**
 * Those just past its last character.
 */
end: [number, number],
/**
 * What it has to do with the error. It is empty for the fault itself.
 */
label: string, };

/**
 * The value of an unknown at one place.
 */
export type Mark = boolean | number | string;

/**
 * As [`ExactCover`]. Of the two lists of items, one that is left out has all that the other lacks. If both are,
 * every item is primary.
 */
export type Matrix = {
/**
 * The items of each. A secondary one may have a colour, as in `x:red`.
 */
options: Array<Array<string>>,
/**
 * Each with the fewest and the most options that may have it.
 */
primary?: Array<[string, number, number]>, secondary?: Array<string>, };

/**
 * As [`AuditedClue`] has it.
 */
export type NamedClue = { param: string | null, cells: Array<At>, label: string, could_be: string | null, };

export type NewPuzzle = {
/**
 * Its `.puz` file, which needs no params.
 */
text: string,
/**
 * The params that hold its clues, or differ from the example's.
 */
params: { [key in string]: string }, level: Level | null, solution: Position | null, };

/**
 * As [`OpenMove`](crate::OpenMove).
 */
export type OpenMove = { path: Array<At>, winnable: boolean | null, };

export type Opened = {
/**
 * How doubtful input was read.
 */
notes: Array<Problem>, } & ({ "kind": "puzzle", name: string, text: string, unconverted: string | null, original: Original | null, } | { "kind": "several", choices: string, } | { "kind": "picture", param: string | null, text: string, } | { "kind": "params", params: Array<Param>, } | { "kind": "position", position: Position, } | { "kind": "checkpoint", text: string, distinct: boolean, is_series: boolean, } | { "kind": "shard", text: string, } | { "kind": "rulings", text: string, } | { "kind": "unknown" });

/**
 * Which solutions, in what order. Each is as in [`SearchOptions`].
 */
export type Order = { distinct?: boolean, forced?: boolean, uniform?: boolean, seed?: number, };

/**
 * A file as it was opened.
 */
export type Original = { name: string, bytes: Array<number>,
/**
 * Which of its problems, if it has several.
 */
problem: string | null, };

/**
 * The corners of a cell in the picture of a [`View`](super::View).
 */
export type Outline = { at: At, outline: Array<[number, number]>, };

export type Param = { name: string,
/**
 * What a form calls it. That is its name, unless the file says more.
 */
caption: string, type: string,
/**
 * The words that it may be, if its type is `choice`.
 */
choices: Array<string>, help: string | null,
/**
 * As it is written in the file.
 */
default: string | null, value: ParamValue | null, };

export type ParamValue = Mark | { cells: Array<At>, } | { month: number, day: number, } | { rows: Array<Array<string | null>>, } | Array<ParamValue>;

/**
 * The values that an open cell could take without breaking a rule at once.
 */
export type PencilMarks = { unknown: string, at: At, values: Array<Mark>, };

export type Piece = { name: string, colour: string | null,
/**
 * The most copies, unless there may be any number.
 */
most: number | null, poses: Array<Pose>, };

export type PieceData = { name: string,
/**
 * As in `#ff8800`.
 */
colour: string | null,
/**
 * The fewest copies, and the most unless there may be any number.
 */
least: number, most: number | null,
/**
 * Its pictures, as they are drawn in the file.
 */
shapes: Array<Array<Labelled>>,
/**
 * Of an edge tile: the labels on its top, right, bottom and left.
 */
edges: Array<string> | null, };

/**
 * As [`PieceStep`](crate::PieceStep). A request may give only `from` and `to`, if they fit just one legal step.
 */
export type PieceStep = { name?: string, piece?: string, from?: At, to?: At,
/**
 * What it does to other pieces.
 */
also?: Array<Change>,
/**
 * In a solution: the move that it belongs to, from 1.
 */
number?: number, };

/**
 * A piece, and the cells that it covers.
 */
export type Placed = { piece: string, cells: Array<At>,
/**
 * Of an edge tile: the labels on its top, right, bottom and left.
 */
edges: Array<string> | null, };

/**
 * A position of pieces that move.
 */
export type Playing = { pieces: Array<Placed>,
/**
 * The steps so far, in full, and the moves that they make.
 */
steps: Array<PieceStep>, moves: number,
/**
 * Every step that can be taken now.
 */
legal: Array<PieceStep>,
/**
 * Where a hand can take each piece.
 */
trips: Array<Trip>,
/**
 * The legal steps that no trip starts with, since they take no piece anywhere or end where another does.
 */
other_steps: Array<Step>, };

/**
 * As [`Pose`](crate::Pose). A turn, a flip and a tip each lead to the pose of that number.
 */
export type Pose = { cells: Array<Shape>, edges: Array<string> | null, turned: number, flipped: number, tipped: number, };

/**
 * What a person has played so far, or a whole solution.
 */
export type Position = { placements: Array<Placed>, entries: Array<Entry>,
/**
 * The path of each.
 */
moves: Array<Array<At>>,
/**
 * Where pieces move. Without them, each two cells in a row of a path in `moves` are a step.
 */
steps?: Array<PieceStep>,
/**
 * A whole solution has these too. Only a puzzle of marks reads them, and its solutions have nothing else.
 */
rows?: Rows,
/**
 * The indices of the chosen options of a bare matrix.
 */
options?: Array<number>,
/**
 * The value of a `maximize` or `minimize`.
 */
objective?: number,
/**
 * In place of all the rest: a picture, nested lists or saved JSON, as the command line takes them.
 */
text?: string, };

/**
 * An error, a warning or a note.
 */
export type Problem = { severity: Severity, message: string,
/**
 * How to fix it.
 */
hint: string | null,
/**
 * The fault, and then any loops, calls and `use` statements that led to it.
 */
locations: Array<Location>,
/**
 * The message before it was worded: its `id` and its `arguments`, or plain text. Ids may change between releases.
 */
words: unknown,
/**
 * Unless it is bad input.
 */
cause?: Cause, };

export type PuzzleData = { title: string | null,
/**
 * The title, or else the file's name, with any dates.
 */
heading: string,
/**
 * The value of each date param, in words.
 */
dates: Array<string>,
/**
 * `packing`, `logic`, `linking`, `moves` or `matrix`.
 */
family: string,
/**
 * What it was understood to be, a line for each part.
 */
description: Array<string>,
/**
 * The words of each rule that applies anywhere, and of the constraints of a puzzle of marks.
 */
rules: Array<string>, symmetries: number | null,
/**
 * The formats that it can be exported to.
 */
exports: Array<string>,
/**
 * `square`, `hex`, `triangle`, `pyramid` or `tetrahedron`.
 */
lattice: string,
/**
 * Its rows, columns and layers.
 */
size: [number, number, number],
/**
 * On a linking board, the labels are the tiles. A list of over 100,000 cells, clues or places is left out.
 */
cells: Array<Labelled> | null, clues: Array<Clue> | null, pieces: Array<PieceData>, unknowns: Array<Unknown>,
/**
 * The pieces that it puts on the board or that start there, and the cells that no piece may cover.
 */
givens: Array<Placed>, open: Array<At>, };

/**
 * One deduction. Its stages are `look` with `cells`, then `technique`, and then the rest.
 */
export type Reasoning = {
/**
 * A sentence that says where to look, and gives nothing else away.
 */
look: string, cells: Array<At>, technique: string,
/**
 * The same in every language, such as `x-wing`.
 */
technique_id: string,
/**
 * The whole deduction, a line for each sentence. It starts with the links of the chain, which are indented.
 */
explanation: string, chain: Array<Link>,
/**
 * The candidates that it reads.
 */
candidates: Array<Candidates>, crossed_out: Array<Candidates>, };

/**
 * The answer to the [`Request`] of the same name. In JSON that name is the key `ask`, and the rest is `answer`.
 */
export type Reply = { "ask": "catalog", "answer": Array<Shipped> } | { "ask": "open", "answer": Opened } | { "ask": "merge", "answer": Totals } | { "ask": "params", "answer": Array<Param> } | { "ask": "load", "answer": Array<Problem> } | { "ask": "size", "answer": [number, number, number] } | { "ask": "describe", "answer": Description } | { "ask": "chains", "answer": { [key in string]: Chain } } | { "ask": "fits", "answer": Array<Placed> } | { "ask": "covering", "answer": Array<Placed> } | { "ask": "breaches", "answer": Array<Fault> } | { "ask": "pencil_marks", "answer": Array<PencilMarks> } | { "ask": "view", "answer": View } | { "ask": "carry", "answer": Position } | { "ask": "give", "answer": string } | { "ask": "link", "answer": Linked } | { "ask": "moves", "answer": Array<Array<At>> } | { "ask": "reshuffle", "answer": Position } | { "ask": "verify", "answer": Fault | null } | { "ask": "steps", "answer": Route } | { "ask": "hint", "answer": Hint } | { "ask": "solve", "answer": Solved } | { "ask": "solutions", "answer": Listed } | { "ask": "more", "answer": Listed } | { "ask": "batch", "answer": Batch } | { "ask": "count", "answer": Totals } | { "ask": "generate", "answer": Generated } | { "ask": "audit", "answer": Audited } | { "ask": "export", "answer": Array<number> };

/**
 * A question. In JSON its name is the key `ask`.
 */
export type Request = { "ask": "catalog" } | { "ask": "open", source: Source, file: Original, param?: string, } | { "ask": "merge", shards: Array<[string, string]>, } | { "ask": "params", source: Source, } | { "ask": "load", source: Source, } | { "ask": "size", source: Source, } | { "ask": "describe", source: Source, } | { "ask": "chains", source: Source, } | { "ask": "fits", source: Source, piece: string, pose: number, } | { "ask": "covering", source: Source, cells: Array<At>, } | { "ask": "breaches", source: Source, position: Position, } | { "ask": "pencil_marks", source: Source, position: Position, } | { "ask": "view", source: Source, position: Position, } | { "ask": "carry", source: Source, position: Position, } | { "ask": "give", source: Source, position: Position, } | { "ask": "link", source: Source, position: Position, from: At, to: At, } | { "ask": "moves", source: Source, position: Position, } | { "ask": "reshuffle", source: Source, position: Position, seed: number, } | { "ask": "verify", source: Source, position: Position, } | { "ask": "steps", source: Source, } | { "ask": "hint", source: Source, position: Position, all?: boolean, } | { "ask": "solve", source: Source, index: number, distinct: boolean, } | { "ask": "solutions", source: Source, order?: Order, from?: number, limit: number, explain?: boolean, } | { "ask": "more", limit: number, } | { "ask": "batch", source: Source, each: string, values: Array<unknown>, from?: number, count?: boolean, distinct?: boolean, limit?: number, } | { "ask": "count", source: Source, distinct: boolean, each?: string, year?: number, checkpoint?: string, limit?: number, shard?: [number, number], positions?: boolean, } | { "ask": "generate", source: Source, seed: number, cards?: number, level?: Level, size?: [number, number], symmetry?: Symmetry, clue_count?: [number, number], keep?: string, picture?: string, shape?: string, kinds?: number, walls?: number, } | { "ask": "audit", source: Source, } | { "ask": "export", source: Source, what: Subject, format: string, position: Position, };

/**
 * The part that a [`Link`] has in its chain.
 */
export type Role = "supposes" | "follows" | "breaks";

export type Route = { steps: Array<Step>,
/**
 * How hard the puzzle is, if every step is forced, and that as a number if the steps are by rules.
 */
level: Level | null, rating: number | null,
/**
 * Why the steps end before the solution, if they do.
 */
open: string | null, };

/**
 * The rows of a board or, if it has layers, those of each. A cell has the name of its piece, which may be a number, or
 * in a puzzle with no pieces the value of the first unknown on cells.
 */
export type Rows = Array<Array<Mark | null>> | Array<Array<Array<Mark | null>>>;

export type Severity = "error" | "warning" | "info";

/**
 * A cell of a board or of a piece, with its corners and its centre.
 */
export type Shape = { at: At, label: string | null, outline: Array<[number, number]>, centre: [number, number, number], };

/**
 * As [`Worksheet`](crate::Worksheet).
 */
export type Sheet = { unknowns: Array<SheetUnknown>, outlines: Array<Outline>,
/**
 * The areas that its constraints on pieces mark out, such as the boxes of a sudoku.
 */
areas: Array<Array<At>>, };

export type SheetUnknown = { name: string, on: Whereabouts,
/**
 * Those that are not given.
 */
places: Array<Array<At>>,
/**
 * What it may be, unless there is too much to list.
 */
values: Array<Mark> | null,
/**
 * What is drawn where it is true, if it stands for the only piece of a puzzle of marks.
 */
symbol: string | null,
/**
 * The value that leaves a cell empty, if its values are text. A cell that is not written counts as that.
 */
blank: Mark | null,
/**
 * For each value, as in `#ff8800`, if it is shown as fills.
 */
colours: Array<string | null> | null, };

export type Shipped = { name: string, title: string,
/**
 * Its titles and other names in every language, for a search.
 */
names: Array<string>, group: string,
/**
 * Its group in every language.
 */
groups: Array<string>, text: string, };

export type Solved = { "outcome": "found", position: Position, text: string | null, objective: string | null, } | { "outcome": "ended", total: number, reason: string | null, because: Array<Because>, suspects: Array<Array<At>>, };

/**
 * A puzzle, with all that it takes to build it.
 */
export type Source = {
/**
 * The name of its file, for errors.
 */
name: string,
/**
 * A `.puz` file, or anything else that is text and holds a puzzle. `use calendar` is a shipped one.
 */
text: string,
/**
 * Written as on the command line. A name that the file lacks is passed over.
 */
params: { [key in string]: string },
/**
 * The files that `use` may name, by their paths from the folder in which `name` starts, or without folders.
 */
files: { [key in string]: string },
/**
 * The year, the month and the day, for a date param that is `today`.
 */
today: [number, number, number] | null,
/**
 * It is read in place of the text, which was converted from it and says less.
 */
original: Original | null,
/**
 * The name of a shipped puzzle, which is read in place of the text.
 */
shipped?: string,
/**
 * A bare exact-cover problem, in place of the text.
 */
matrix?: Matrix,
/**
 * A program's params, in place of `params`: text as there, numbers, arrays, or what a description gives. As on the
 * command line, a name that the file lacks is an error, and setting one clue leaves the sample's others blank.
 */
values?: Record<string, unknown>,
/**
 * The puzzle is what is left of it in this position.
 */
position?: Position,
/**
 * Positions that come before that one, each from the puzzle that the one before it leaves.
 */
earlier?: Array<Position>, };

/**
 * A tile or, with no label, a wall.
 */
export type Square = { at: At, label: string | null,
/**
 * What the file shows on it now, such as a lock.
 */
badge: string | null, };

export type Step = {
/**
 * What it adds. That is nothing if it only crosses candidates out.
 */
step: Position, explanation: string,
/**
 * How hard it is, if it is forced.
 */
level: Level | null, because: Array<Because>,
/**
 * A move, of a linking game or of pieces, has none.
 */
reasoning: Reasoning | null, };

export type Subject = "file" | "unsolved" | "solution" | "hint" | "export";

/**
 * A motion of the board that takes each place with a clue to another. The labels may differ.
 */
export type Symmetry = "rotate" | "mirror";

/**
 * A cell that the goal wants a piece on.
 */
export type Target = { at: At,
/**
 * Which piece, if the goal has cells for several.
 */
piece: string | null, };

/**
 * Counts are strings, since they may be too large for a number.
 */
export type Totals = { count: string | null,
/**
 * Whether the count, or that of some case, stopped at its limit.
 */
at_least: boolean,
/**
 * Each value of the param of a series, with its count.
 */
cases: Array<[string, string]>,
/**
 * The heat map of a year.
 */
svg: string | null,
/**
 * The number, the series as CSV, or a shard's result for `merge`.
 */
text: string,
/**
 * The year whose days the cases are, if the puzzle reads the weekday.
 */
year: number | null, };

/**
 * As [`Tray`](crate::Tray).
 */
export type Tray = { pieces: Array<Piece>, givens: Array<Placed>, open: Array<At>, pegs: Array<At>, areas: Array<Array<At>>, };

/**
 * One piece's way to some cells, by the fewest steps. Only the last step may change another piece.
 */
export type Trip = {
/**
 * Its index among the pieces of the position.
 */
piece: number, cells: Array<At>, steps: Array<PieceStep>, };

export type Unknown = { name: string, on: Whereabouts,
/**
 * Each is no cell, one, or the two on either side of a line.
 */
places: Array<Array<At>> | null,
/**
 * What it may be, unless that is over 100 things.
 */
values: Array<Mark> | null, };

export type View = { solved: boolean,
/**
 * The picture so far, if the puzzle has a sheet.
 */
svg: string | null,
/**
 * What is left on the board, if the puzzle has tiles.
 */
squares: Array<Square> | null,
/**
 * Where the pieces are and where they can go, if they move.
 */
playing: Playing | null, };

/**
 * What the places of an unknown are. Only a sheet has walls, which are links that are drawn across where they are false.
 */
export type Whereabouts = "nothing" | "cells" | "links" | "edges" | "walls" | "points" | "arcs";
