//! Constants that steer the making of logic puzzles. Work is in about nanoseconds. None can make a puzzle wrong.

/// For judging one sheet, for each cell. A clue whose removal takes longer to judge stays, so that a puzzle is never
/// one that only a long search can solve.
pub const WORK_FOR_A_CELL: u64 = 100_000;
/// A small board gets the budgets of one with this many cells.
pub const LEAST_CELLS: usize = 50;
/// For the first solution of the rules without clues, or of the file's own puzzle.
pub const FIRST_SOLUTION_WORK: u64 = 2_000_000_000;
/// What it takes to build and encode a puzzle, for each unit of its terms' size; and to rate it, for each cell.
pub const WORK_OF_A_TERM: u64 = 150;
pub const WORK_TO_RATE_A_CELL: u64 = 150_000;

/// Bending a solution to some more wishes may take this much, and so many times what it takes to write one out.
pub const BENDING_WORK: u64 = 150_000;
pub const BENDING_REPLAYS: u64 = 4;
/// A preference about the whole board gets so many times as much.
pub const WHOLE_BOARD_FACTOR: u64 = 200;
/// One drawing stops bending after this.
pub const ALL_BENDING_WORK: u64 = 3_000_000_000;
/// A number with more values is drawn from a sample of this many.
pub const MOST_DRAWN_VALUES: usize = 32;
/// So many random values of a number are wished for in turn, since the first may be ruled out.
pub const VALUES_WISHED: usize = 3;
/// A solution is drawn again within at most this many cells of the trouble.
pub const LARGEST_REDRAWING: usize = 2;

/// A clue that is found by trying labels may be any whole number up to this.
pub const LARGEST_CLUE: i64 = 1000;
/// Where labels are scattered, a new solution has at least this part of the variety of the file's own, for its size.
pub const LEAST_VARIETY: f64 = 0.75;

// The cost of a sheet, in places that its solutions leave open.

/// Enough that a scattered clue which settles nothing goes, and too little to stop one that settles two places.
pub const CLUE_COST: f64 = 0.8;
/// For each place by which the solution is too plain, and each clue that lacks its mirror image.
pub const BLEMISH_COST: f64 = 3.0;
/// For each instance that must fail. Any sheet with a solution is better than any without.
pub const FAULT_COST: f64 = 5.0;
pub const NO_SOLUTION_COST: f64 = 1e9;
/// For a sheet that the file refuses, or that takes too long to judge.
pub const USELESS_COST: f64 = 2e9;

/// The annealer accepts a rise in cost of about this much: just after a new best cost, and when it is about to give up.
pub const TEMPERATURES: [f64; 2] = [0.7, 4.0];
/// For each cell, the most steps of one attempt, and the most without a new best cost.
pub const STEPS_FOR_A_CELL: [usize; 2] = [30, 6];
/// A tiny board gets the steps of one with this many cells.
pub const LEAST_STEPPED_CELLS: usize = 16;
/// Going through a person's steps costs about ten times as much as a search, so it gets fewer.
pub const GRADED_STEPS_FOR_A_CELL: [usize; 2] = [8, 1];
/// Out of 100 moves, this many are made where the puzzle is still open or broken.
pub const FOCUSED_MOVES: usize = 90;
/// Out of 100 moves, this many change the layout, where the solution could be drawn again instead.
pub const LAYOUT_MOVES: usize = 30;

/// So many layouts of rooms are drawn for one with a solution, before the last is mended instead.
pub const FRESH_LAYOUTS: usize = 40;
/// An easy puzzle's rooms are like the smallest of the sample's: the first of these parts whose layouts have solutions.
pub const EASY_ROOM_SHARES: [f64; 3] = [0.5, 0.75, 1.0];
/// Rooms change by up to this many cells in one move, and so many such moves are tried to find a legal one.
pub const MOST_CELLS_MOVED: usize = 3;
pub const ROOM_TRIES: usize = 40;
/// New rooms get this many moves for each cell to come to the sample's sizes.
pub const ROOM_REPAIRS_FOR_A_CELL: usize = 20;
/// There may be this much more of rectangles than their mean size gives. Many small ones would settle any puzzle.
pub const ROOM_SURPLUS: f64 = 1.2;

/// Clues that the sample does not have are used after this many attempts without them.
pub const ATTEMPTS_WITHOUT_RESERVE: usize = 2;
/// After this many attempts that reach no puzzle with one solution, every other one does without the sketch's preferences.
pub const ATTEMPTS_WITH_PREFERENCES: usize = 3;
/// A puzzle is given up after this many attempts, or after this much work for each cell and the least attempts.
pub const MOST_ATTEMPTS: usize = 400;
pub const PATIENCE_FOR_A_CELL: u64 = 150_000_000;
pub const LEAST_ATTEMPTS: usize = 3;
/// The genre is refused if so many attempts reach no puzzle with a solution, or none with just one.
pub const BARREN_ATTEMPTS: [usize; 2] = [8, 20];

/// Thinning first tries to take away this part of the clues at once.
pub const FIRST_BATCH: usize = 8;
/// An easy puzzle gets back the lesser of these parts of the clues that it could lose, and of those that it needs.
pub const EASY_SURPLUS: [f64; 2] = [0.2, 0.45];
/// A hard puzzle is crowded if it has this many times the clues that it needs.
pub const CROWDED: f64 = 1.3;
/// So many clues whose loss makes a puzzle too hard are passed over, before it is taken as it is or given up.
pub const MOST_PASSED_OVER: usize = 16;
/// Bisection ends within this part of the ladder of the lowest rung that has the level.
pub const NEAR_ENOUGH: usize = 8;
/// The part of the progress bar that comes before thinning.
pub const PART_BEFORE_THINNING: f64 = 0.5;
