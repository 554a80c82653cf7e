//! Constants that steer the sweep. None changes whether an answer is right.

/// A wider frontier has far too many states, unless the rules are so tight that enumeration is quick.
pub const MOST_WORDS: usize = 12;
/// Frontiers are expanded about this many moves at a time, which fit the first cache and overlap their misses.
pub const MOVES_IN_A_BATCH: usize = 1024;
/// The variables of one site are decided together, with no table between them, up to this many combinations.
pub const MOST_CHOICES_IN_A_STAGE: usize = 16;
/// The work of putting a frontier in a table, without its ways.
pub const ARRIVAL_WORK: u64 = 24;
/// The work of weighing an entry, to thin a table.
pub const THINNING_WORK: u64 = 60;
/// The work of making one branch of a decision diagram.
pub const BRANCH_WORK: u64 = 50;
/// Operations on diagrams recurse once for each variable, and the page has a small stack.
pub const DEEPEST_DIAGRAM: usize = 400;
/// A sweep in which fewer than one arrival in this many merges gains nothing from large tables.
pub const WORST_MERGE_RATE: u64 = 64;
/// It then keeps each table within this many bytes.
pub const ROOM_WITHOUT_MERGING: usize = 16 << 20;
/// A table may always have this many bytes, so that a sweep can move.
pub const LEAST_ROOM: usize = 1 << 10;
/// Helpers are given up on once they can be in this many states for one choice of the other variables.
pub const MOST_HIDDEN_STATES: usize = 4096;
/// Each node on the frontier of a graph multiplies its states by about this much.
pub const STATES_PER_NODE: f64 = 2.5;
