//! The constants that tune the tasks. None of them can change a count. One unit of work is roughly a nanosecond.

// Whether a packing's solution is the only one.

/// Nobody asked, so it gets only what a card or a sudoku needs.
pub(super) const UNIQUENESS_WORK: u64 = 5_000_000;
/// If the first solution alone took more than that, a proof is unlikely to be quick. Then it gets one part in so many.
pub(super) const UNIQUENESS_SHARE: u64 = 64;

// Looking for a change that gives a puzzle solutions.

/// The answer is already known, and this only adds advice, so it gets well under a second.
pub(super) const RELAXING_WORK: u64 = 600_000_000;
/// One hard change must leave work for the others.
pub(super) const WORK_FOR_EACH_CHANGE: u64 = 100_000_000;
/// Each change compiles the puzzle again, which for a large one costs more than its search.
pub(super) const WORK_TO_COMPILE_AN_ENTRY: u64 = 200;

// Cards.

/// A card is hard from this many wrong tries. Puzzles of seven or eight pieces can still reach it.
pub(super) const HARD_TRIES: usize = 30;
/// An easy card of marks leaves this part of them to find, which for a sudoku is 45 of its 81 digits.
pub(super) const EASY_PART_OF_MARKS: f64 = 0.55;
/// About what it takes to grade a card of marks by its steps, for each entry of the matrix.
pub(super) const WORK_TO_GRADE_AN_ENTRY: u64 = 2_000;
/// For counting a card's wrong tries past that, which only decides its place among the hard ones.
pub(super) const RANKING_WORK: u64 = 50_000_000;
/// Most solutions of a cube or a pyramid have a good card whose pieces stay up, so a few are enough to find one.
pub(super) const SOLUTIONS_FOR_A_FOOTING: u64 = 30;
/// Random tries at one card end after this many, or after the work below if there have been a few.
pub(super) const MOST_ATTEMPTS: u64 = 200;
pub(super) const LEAST_ATTEMPTS: u64 = 10;
pub(super) const PATIENCE_WORK: u64 = 4_000_000_000;
/// After this part of those tries, a card may share its solution with another, or have just one piece left.
pub(super) const IMPATIENCE_TO_SETTLE: f64 = 0.15;
/// After this part, its pieces need only be balanced.
pub(super) const IMPATIENCE_TO_LOOSEN: f64 = 0.5;
/// For listing every card once random tries fail. It is enough for a puzzle with a few hundred solutions.
pub(super) const CENSUS_WORK: u64 = 4_000_000_000;
/// What a search costs before its first step: for each entry of the matrix, and in any case.
pub(super) const WORK_TO_SET_UP_AN_ENTRY: u64 = 5;
pub(super) const WORK_FOR_ANY_SEARCH: u64 = 5_000;

// Levels of linking games.

/// So many deals show what is usual on a layout. A large one gets fewer, since its deals differ less.
pub(super) const ORDINARY_DEALS: usize = 36;
pub(super) const TILES_IN_ALL_ORDINARY_DEALS: usize = 4_000;
/// What the first and the last easy board aim at, as parts of the highest easy score.
pub(super) const EASY_AIMS: [f64; 2] = [0.6, 0.8];
/// The same for hard boards and the lowest hard score.
pub(super) const HARD_AIMS: [f64; 2] = [1.1, 1.4];
pub(super) const NEAR_AN_AIM: f64 = 0.08;
/// A deal that has its level gets this many steps towards the aim, and one that has not yet gets the larger number.
pub(super) const STEERING_STEPS: usize = 8;
pub(super) const MOST_STEERING_STEPS: usize = 16;
/// After so many, the layout is taken to have no more boards of the level.
pub(super) const FAILED_LEVELS_IN_A_ROW: usize = 40;

// Collections.

/// For one line on the shared matrix. It is about what building a small puzzle on its own costs.
pub(super) const SHARED_SEARCH_WORK: u64 = 8_000_000;

// Estimates and summaries.

/// A large series is judged by this many of its cases, evenly spread and ending with the last.
pub(super) const MOST_ESTIMATED_CASES: usize = 32;
/// With fewer effective samples, the range says more about luck than about the puzzle.
pub(super) const SETTLED_SAMPLES: f64 = 10.0;
/// For trying symmetries on the solutions that pass a check. One that is broken nearly always shows it early.
pub(super) const SURVEY_WORK: u64 = 100_000_000;

// Shards. These decide how a count is cut, so shards from before and after a change cannot be merged.

/// With this many units in each shard, dealt out in turn, the shards come out about equal.
pub(super) const UNITS_PER_SHARD: usize = 48;
/// Units cannot merge their states with one another, so a count that merges is cut as little as it can be.
pub(super) const MERGING_UNITS_PER_SHARD: usize = 2;
/// A series with more cases than this is shared out case by case.
pub(super) const MOST_CASES_TO_SPLIT: usize = 64;

/// A count of a logic puzzle reports its progress after this much work, about twenty times a second.
pub const WORK_BETWEEN_REPORTS: u64 = 50_000_000;
/// Beside a count with a limit, a listing does this share of its work: if a few solutions will do, and if not.
pub(super) const LISTINGS_SHARES: [f64; 2] = [4.0, 0.125];
pub(super) const FEW_TO_LIST: u32 = 1000;
/// Setting up one case of a series and finding a solution costs 1,000 to 3,000 units of work for each option. Before a
/// count with a limit pays that, the search that all cases share may do this much.
pub(super) const SHARED_WORK_PER_OPTION: u64 = 500;
/// Uniform solutions are looked up this many at a time: at first, and at most.
pub(super) const FIRST_DRAWS: usize = 4;
pub(super) const MOST_DRAWS: usize = 4096;
/// The learning solver joins the count of a packing with rules only after this much work, so quick counts pay nothing.
pub const CDCL_DELAY: u64 = 30_000_000;
/// The solver then does this share of the tree search's work: if that has to filter, and if it does not.
pub const CDCL_SHARES: [f64; 2] = [0.5, 0.125];
/// With this many solutions the tree search is the faster, unless it has to filter.
pub const CDCL_MOST_SOLUTIONS: u32 = 200;

// Looking for a proof that can be shown.

/// For each form of proof, whatever the search took. It is enough for boards of some hundreds of cells.
pub(super) const LEAST_PROOF_WORK: u64 = 30_000_000;
/// The search may have been ended by a proof, which is sought again with this many times the search's work.
pub(super) const PROOF_WORK_PER_SEARCH_WORK: u64 = 2;
/// The answer is already known, so a long search is not followed by as long a wait.
pub(super) const MOST_PROOF_WORK: u64 = 4_000_000_000;

/// For whether one earlier position of a lost linking game can be won: the times that its search may ask the stop
/// signal, which come to some tenths of a second.
pub const UNDO_POLLS: u32 = 1000;

/// `check` looks this long for a solution that breaks an `implied` rule, which is about half a second.
pub const IMPLIED_CHECK_WORK: u64 = 500_000_000;

/// An audit lists this many solutions at most, and looks for clues to suggest for so many of them.
pub(super) const SOLUTIONS_AUDITED: usize = 100;
pub(super) const SOLUTIONS_TO_SUGGEST_FOR: usize = 4;
/// A deck's cards are ordered this many at a time, and a level is given up after so many repeats in a row.
pub(super) const ORDERS_IN_A_ROUND: usize = 3000;
pub(super) const MOST_REPEATS: usize = 40;
