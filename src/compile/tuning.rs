//! The constants that tune compiling. None of them can change a count. One unit of work is roughly a nanosecond.

// Checking a solution.

/// Sorting its placements and laying them on the grid.
pub(super) const CHECK_WORK: u64 = 300;
/// For each constraint. A check's real cost is unknown, and most look at every cell once or twice.
pub(super) const CHECK_WORK_PER_CELL: u64 = 10;

// Trying several orders of the options before solving.

/// Backtracking copes with solutions of fewer pieces than this.
pub(super) const DEEP: usize = 40;
/// A larger matrix is too slow to build again and again, unless a seed has made trouble likely.
pub(super) const MOST_ENTRIES_TO_REORDER: usize = 500_000;
/// A lucky order hardly backtracks, so a trial is short.
pub(super) const TRIAL_WORK: u64 = 20_000_000;
/// Even without backtracking, a descent touches every entry a few times.
pub(super) const TRIAL_WORK_PER_ENTRY: u64 = 300;
/// One option in so many is moved, in each trial. Regular boards are easiest in an order that is nearly regular.
pub(super) const THINNINGS: [usize; 9] = [1, 1, 1, 1, 16, 64, 256, 1024, usize::MAX];

// Bounds on side work.

/// Cases times cells. Each case of a series is planned on the whole grid before one matrix can serve them all.
pub(super) const MOST_CELLS_OF_CASES: usize = 50_000_000;
/// Sizes times areas, in testing whether pieces add up. A reason that needs no search must not take as long as one.
pub(super) const MOST_AREA_STEPS: usize = 50_000_000;
/// For cutting the marked cells of a position into copies of a piece. Past it, the user is asked to number them.
pub(super) const CUTTING_WORK: u64 = 200_000_000;
/// If the grid's box has room for this many times the limit on placements, counting those that fit would take too long.
pub(super) const MOST_OVERESTIMATE: u64 = 20;

// Loose packings and proofs.

/// A count makes options of the empty cells if under one in this many is empty. With more, placing them costs more
/// than it prunes.
pub(super) const CELLS_FOR_EACH_GAP: usize = 5;
/// Colourings that repeat within this many cells along each axis are tried first.
pub(super) const LONGEST_PERIOD: usize = 8;
/// Reading one entry, in trying one period.
pub(super) const WORK_TO_TRY_A_PERIOD: u64 = 10;
/// Between looks at the stop signal.
pub(super) const PROOF_SLICE: u64 = 5_000_000;
/// Once there are weights, this many times their work goes into finding smaller ones.
pub(super) const PATIENCE_FOR_SMALL_WEIGHTS: u64 = 4;

/// The most cells, and the most cells times pieces, of a puzzle of marks that is explained by its rules. A sudoku of
/// 25 x 25 is within them. Spelling out takes time for each part and each placement, and a larger one is no puzzle for
/// a person.
pub(super) const MOST_MARKED_CELLS: usize = 2500;
pub(super) const MOST_MARKS: usize = 20_000;
