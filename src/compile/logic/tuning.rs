//! Every constant that steers the encoding. None of them changes whether an answer is right.

/// A number with at most this many values has a literal for each. The first that keeps the puzzle within
/// [`LISTED_LITERALS`] is taken. Wider numbers are written in binary, which is small but propagates far less.
pub const MOST_LISTED_VALUES: [usize; 5] = [4096, 1024, 256, 64, 16];
pub const LISTED_LITERALS: usize = 6_000_000;
/// Each value of a listed `if` has conditions of its own, which count as this many literals.
pub const LITERALS_PER_CHOSEN_VALUE: usize = 8;
/// A product, quotient or remainder is spelt out for up to this many pairs of values.
pub const LARGEST_TABLE: usize = 16_384;
/// Past that it is worked out in binary, and the numbers in it are listed only if they have at most this many values.
pub const MOST_LISTED_FACTORS: usize = 32;
/// A listed number with more values goes into adders as bits. Its own literals would each take an adder.
pub const MOST_ADDED_IN_UNARY: usize = 4;
/// A sum that is compared more often than this gets literals of its own, unless it is no longer than this.
pub const STATEMENTS_OF_A_SUM: usize = 8;
/// With fewer numbers than this, clause learning alone sees soon enough that they do not fit their values.
pub const FEWEST_MATCHED: usize = 10;
/// A total of different numbers lists the sets of values that make it, if there are at most this many.
pub const MOST_COMBINATIONS: usize = 128;
/// Looking for those sets takes time for every subset of the values.
pub const MOST_COMBINED_VALUES: usize = 16;
/// A count of this many literals, such as "at most two", is quicker as clauses than as a sum.
pub const LARGEST_SPELT_DEGREE: usize = 4;
/// Groups of equal numbers get a graph for each value, up to this many.
pub const MOST_LAYERS: usize = 64;
/// With fewer values than this, a layer for each costs less than bits and a shared layer do.
pub const FEWEST_PARTLY_SPELT: usize = 17;
/// Sizes up to this have layers even if no rule names them. Setters seldom hide a larger area.
pub const LARGEST_ALWAYS_SPELT: i64 = 9;
/// In the measure of an encoding's size, a variable takes the memory of this many literals in clauses.
pub const SIZE_OF_VARIABLE: usize = 8;
/// The stop signal is asked after this many statements, which take about a millisecond.
pub const STATEMENTS_PER_POLL: usize = 2048;
/// Cycles of comparisons are not followed through a number with more partners than a cell has neighbours.
pub const MOST_COMPARED_PARTNERS: usize = 8;
/// Chains of equalities are tried for as long as one in this many turns out to be forbidden.
pub const MOST_PROBED_CYCLES: usize = 32;
/// The search for sets of numbers that all differ takes at most this many steps, which is some tens of milliseconds.
pub const MOST_CLIQUE_STEPS: usize = 1_000_000;
/// The nodes within reach of anchors get at most this many literals, which take about 100 MB.
pub const MOST_ANCHORED_LITERALS: usize = 150_000;
/// They get them once the search has done this much work for each, which is a few times what making one takes.
pub const WORK_PER_ANCHORED_LITERAL: u64 = 4000;
