//! Constants that steer the searches of logic puzzles, in units of work. None changes whether an answer is right.

/// The stop signal is asked this often, which is about every millisecond.
pub const SLICE: u64 = 1_000_000;
/// Whether a solution is the only one is worth this much waiting, or as long again as the solution took.
pub const UNIQUENESS_WORK: u64 = 500_000_000;
/// A leap towards a much better score may take this much.
pub const LEAP_WORK: u64 = 5_000_000;
/// Climbing and cores swap after this part of the work so far, since each swap loses the place in a long search.
pub const TURNS_TO_DOUBLE: u64 = 8;
/// The tree search and the solver swap after this much. With less, the solver would mostly redo its decisions.
pub const TURN: u64 = 2_000_000;
/// Where the tree search cannot see every rule, or has weighted sums, which it prunes weakly, the solver first runs
/// alone for this much. That ends most pencil puzzles with pieces.
pub const SOLVERS_HEAD_START: u64 = 10_000_000;
/// Where it cannot see every rule and most cells may stay open, the tree search has little to prune by, and seldom
/// wins. It then does only this much for each unit of the solver's work.
pub const SHARE_OF_A_LOOSE_TREE: f64 = 0.125;
/// Where the matrix says all of the rules, the tree search goes on alone once it has found this many solutions.
pub const SOLUTIONS_TO_TRUST_THE_TREE: u64 = 4;
/// The puzzle's own rules get this much before its `implied` and `try` rules are evaluated, which takes about as long.
pub const WORK_WITHOUT_AIDS: u64 = 3_000_000;
/// After this many solutions, a search takes in no more aids.
pub const SOLUTIONS_OF_A_LISTING: u64 = 2;
/// For each unit of the puzzle's own search, the `try` rules get this much between them.
pub const SHARE_OF_TRIALS: f64 = 3.0;
/// Each `try` rule takes a copy of the solver, so only the first so many are tried.
pub const MOST_TRIALS: usize = 4;
/// The bytes of solutions that are remembered while several strategies list them.
pub const MOST_REMEMBERED: usize = 32 << 20;

/// A count is only a listing for this long, so that an easy one pays nothing for symmetry and the sweep.
pub const LISTINGS_HEAD_START: u64 = 10_000_000;
/// And this much longer for each term, since those must all be looked at again.
pub const HEAD_START_PER_TERM: u64 = 1000;
/// The sweep then does this share of the listing's work, after a first turn of this much.
pub const SWEEPS_SHARE: f64 = 0.25;
pub const SWEEPS_FIRST_CREDIT: u64 = 4_000_000;
/// Planning a sweep cannot pause. So it is tried with this much work, and then with four times as much each time.
pub const FIRST_PLANNING_EFFORT: u64 = 4_000_000;
/// The frontiers that the scouts of a sweep keep. The second goes only if the first has met too few solutions.
pub const SCOUTS_WIDTHS: [usize; 2] = [256, 4096];
/// A listing that has a solution is stalled if it finds no other with this much work. A sweep then does a share of it.
pub const STALLED_WORK: u64 = 100_000_000;
pub const PROVERS_SHARE: f64 = 0.125;
/// That sweep gives up past this many bytes, since nobody asked for a count.
pub const PROVERS_MEMORY: usize = 200 << 20;
/// Each swap of two values that is tried takes as long as making all the terms.
pub const MOST_INTERCHANGEABLE_VALUES: usize = 64;
/// The sweeps of an estimate keep this many frontiers, and twice as many each time until one takes this much work.
pub const FIRST_SAMPLES_WIDTH: usize = 16;
pub const SAMPLES_WORK: u64 = 10_000_000;
/// If even this many frontiers lead to no solution, the solver takes the samples.
pub const WIDEST_FRUITLESS_SAMPLE: usize = 4096;
/// It also does if planning takes more than this.
pub const MOST_PLANNING_FOR_SAMPLES: u64 = 400_000_000;
