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
