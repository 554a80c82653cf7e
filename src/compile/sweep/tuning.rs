//! Constants that steer the planning of a sweep. None changes whether an answer is right.

/// A variable with more values is left to enumeration.
pub const MOST_VALUES: usize = 1 << 20;
/// A derived variable is tried with each of its values, of which only one can be right.
pub const MOST_DERIVED_VALUES: usize = 1 << 16;
/// One term's diagram may take this many branches to make, or this many for each operand, or twice the square of the
/// widest domain, whichever is the most.
pub const BRANCHES_OF_A_TERM: usize = 1 << 16;
pub const BRANCHES_PER_OPERAND: usize = 1 << 10;
pub const MOST_BRANCHES: usize = 1 << 22;
/// Conditions that end at the same variable become one machine if that takes no more branches than this. It then sees
/// sooner that they clash, and forgets which of them ruled a value out.
pub const BRANCHES_OF_A_MERGER: usize = 1 << 12;
/// A longer sum is a running total, and so is a longer `and` or `or` of single variables.
pub const LONGEST_DIAGRAM: usize = 24;
/// With more numbers than this, the diagram of a `distinct` has too many subsets.
pub const MOST_DISTINCT_IN_A_DIAGRAM: usize = 9;
/// About this much work on diagrams takes one byte.
pub const WORK_PER_BYTE: u64 = 4;
/// The most that one branch takes while its diagram is being made.
pub const BYTES_OF_A_BRANCH: usize = 64;
/// Planning may always take this many bytes, as the solver that it runs beside does.
pub const LEAST_MEMORY: usize = 8 << 20;
/// The work of looking at one term.
pub const TERM_WORK: u64 = 300;
/// The same for one value of a variable.
pub const VALUE_WORK: u64 = 10;

/// A condition on more variables than this says nothing about which of them should be close in the order.
pub const WIDEST_SCOPE: usize = 128;
/// One on more than this does not keep its variables in one cluster.
pub const WIDEST_LOCAL_SCOPE: usize = 16;
/// A condition that is half read is taken to remember at most this many variables' worth.
pub const MOST_REMEMBERED: usize = 3;
/// This many orders across the board are planned in full.
pub const BOARD_ORDERS: usize = 3;
/// No other order is tried once one promises so few frontiers.
pub const FEW_STATES: f64 = 200_000.0;
/// Nor once planning has taken this much work.
pub const MOST_WORK_TO_COMPARE: u64 = 60_000_000;
/// A ragged frontier merges less than a straight one of the same length, so it must promise this many times fewer.
pub const GREEDY_HANDICAP: f64 = 8.0;
/// The same for each order across the board after the first, so that a tie is not decided by rounding.
pub const BOARD_HANDICAP: f64 = 1.25;
/// The greedy order takes time for the square of the variables.
pub const MOST_GREEDY_VARIABLES: usize = 2000;
