//! These constants steer the CDCL solver, each with the reason for its value. None of them changes whether an answer is
//! right.

/// Most literals are in few constraints.
pub const FIRST_LIST_ROOM: usize = 2;
/// The queue is swept at this many entries for each variable, which makes a sweep's cost constant for each move.
pub const QUEUE_SLACK: usize = 3;

/// What a conflict counts for against the next one. MiniSat's value; 0.9 and 0.98 each lose on some kinds of puzzle.
pub const SCORE_DECAY: f64 = 0.95;
/// Scores are scaled down here, far from overflow.
pub const LARGEST_SCORE: f64 = 1e100;

/// The first turn is focused, and the later ones take multiples of its work. It is short because Latin squares are
/// solved sooner when stable, and packings refuted sooner when focused, both within a few thousand conflicts.
pub const FIRST_TURN_CONFLICTS: u64 = 200;
/// The conflicts over which the recent glue is averaged: enough to smooth out single clauses.
pub const RECENT_WINDOW: u64 = 32;
/// The same for the usual glue: long, but able to follow a solver that is asked many questions.
pub const USUAL_WINDOW: u64 = 8192;
/// A focused search restarts when the recent glue is this many times the usual. Packings are slower with 1.25.
pub const RESTART_MARGIN: f64 = 1.1;
/// Conflicts between focused restarts. After only one, the same decisions would mostly come again.
pub const SHORTEST_FOCUSED_RUN: u64 = 2;
/// The unit of the Luby sequence, in conflicts. With 64, Latin squares are about twice as slow.
pub const SHORTEST_STABLE_RUN: u64 = 512;

/// Conflicts before the first reduction; the interval grows with the square root of their number. Learnt clauses are
/// long in puzzles, so keeping few pays: 1,000 is slower on every kind of packing.
pub const FIRST_REDUCTION_INTERVAL: u64 = 150;
/// Reductions stop growing rarer here, which bounds the memory of an endless search.
pub const LONGEST_REDUCTION_INTERVAL: u64 = 10_000;
/// Up to each glue, the reductions that a clause survives unused; above them, one. The limits are the customary ones.
pub const TIERS: [(u32, u8); 2] = [(2, 20), (6, 2)];
/// Of the clauses that have run out, the best one in this many stays. Keeping half is no faster.
pub const IDLE_FOR_EACH_KEPT: usize = 4;

/// Minimising is recursive, and a browser's stack is small.
pub const DEEPEST_MINIMISING: u32 = 100;

/// In DIMACS, a chain of groups of this size takes about the fewest clauses and variables together.
pub const LARGEST_PAIRWISE_GROUP: usize = 6;
/// A sum in unary of this size takes about 10 MB. Larger ones stay native, or in DIMACS become adders.
pub const LARGEST_UNARY_SUM: i64 = 50_000;
/// A sum is spelt out in unary once it has given this many reasons. 10 is no better.
pub const REASONS_OF_A_BUSY_SUM: u32 = 50;
/// A shorter sum has too few reasons for partial sums to save any.
pub const SHORTEST_BUSY_SUM: usize = 5;
/// Greedy tries at parting a counted item into exactly-once items. Those of one kind, such as rows, stand together,
/// so a few evenly spread starts meet each kind.
pub const PARTITION_ATTEMPTS: usize = 8;

/// When fewer nodes than this would be cut off, all that is off around them makes a short enough reason.
pub const FEWEST_SEPARATED: u32 = 8;
/// While a search guesses on with no conflict, a graph is searched again once the guesses have grown by one in this
/// many. So filling in a large board takes dozens of searches, and not thousands.
pub const GUESSES_FOR_EACH_SKIPPED: u64 = 4;
/// One more guess is skipped for each so many nodes. A graph with fewer is searched after every change.
pub const NODES_FOR_EACH_SKIPPED: u64 = 200;

/// For finding the soft literals of an objective that rule one another out.
pub const CLIQUE_WORK: u64 = 20_000_000;
/// For whether one soft literal can be dropped from a core.
pub const CORE_DROP_WORK: u64 = 100_000;
/// The failures in one core are counted up to this. Past it the bound stops rising, and is still true.
pub const MOST_COUNTED_FAILURES: usize = 24;

/// The work that each step counts for, in about nanoseconds. A problem that outgrows the caches takes two or three.
pub mod cost {
    /// Reading the value of one literal in a row of them.
    pub const SCAN: u64 = 1;
    /// Setting a literal, finding its lists, and taking it back later.
    pub const ASSIGN: u64 = 14;
    /// Reaching a pair or a group of exclusive literals.
    pub const GROUP: u64 = 3;
    /// Changing a small exactly-one group, and restoring it later.
    pub const CHOICE: u64 = 2;
    /// Reading a watch's blocker.
    pub const WATCH: u64 = 3;
    /// Reaching a clause, which is seldom in the nearest cache.
    pub const CLAUSE: u64 = 24;
    /// Lowering a sum's slack, and raising it later.
    pub const SUM: u64 = 5;
    /// A call to a propagator, apart from what that counts itself.
    pub const CALL: u64 = 8;
    /// Taking a variable off the heap, and putting it back later.
    pub const HEAP: u64 = 60;
    /// Visiting a node of a graph, with its ways.
    pub const NODE: u64 = 20;
    /// One word of an automaton's states at one cell, in both directions.
    pub const STATES: u64 = 12;
    pub const DECISION: u64 = 30;
    /// The fixed part of learning a clause.
    pub const CONFLICT: u64 = 300;
    /// One literal of a reason.
    pub const RESOLVE: u64 = 6;
    /// One variable's share of a sort, or its rise in the heap.
    pub const BUMP: u64 = 20;
    /// Judging, moving and watching one clause in a reduction.
    pub const REDUCE: u64 = 100;
}
