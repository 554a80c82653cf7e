//! The constants of the move searches, and their reasons. Tests have low thresholds, so that puzzles that are small
//! enough to check by brute force meet every method.

/// Positions that one thread expands at a time. Their successors' slots are fetched together, and must stay in the cache.
pub(super) const BATCH: usize = 256;
/// The same with several threads, where it must outweigh handing the work over.
pub(super) const PARALLEL_BATCH: usize = if cfg!(test) { 32 } else { 2048 };
/// Several for each thread, so that none waits long for the slowest.
pub(super) const BATCHES_FOR_A_THREAD: usize = 8;
/// A smaller table is in the cache already, so fetching its slots early only costs.
pub(super) const LEAST_SLOTS_TO_PREFETCH: usize = 1 << 16;
/// About a millisecond of work.
pub(super) const POSITIONS_BETWEEN_POLLS: u64 = 4096;
/// Up to this many, looking through a list for a position beats hashing it.
pub(super) const FEW_POSITIONS: usize = 24;

/// A search with smaller layers is over so soon that listing the goal's positions would not pay.
pub(super) const LEAST_LAYER_FOR_BOTH_ENDS: usize = if cfg!(test) { 4 } else { 200 };
/// Listing the goal's positions may take so many tries, and one more for so many positions that have been seen.
pub(super) const LEAST_GOAL_TRIES: usize = 300;
pub(super) const POSITIONS_FOR_A_GOAL_TRY: usize = 16;
/// The tries where there is no search to measure them by.
pub(super) const GOAL_TRIES: usize = 3000;
/// If the list did not come to an end, it is tried again once the search has grown so many times.
pub(super) const GOAL_RETRY_GROWTH: usize = 8;
/// Each piece of a goal's position takes a frame of the stack.
pub(super) const MOST_GOAL_PIECES: usize = 1000;
/// A wider position has so few pieces for its placements that trying their steps in turn is quicker than a sieve.
pub(super) const MOST_SIEVED_BITS: usize = if cfg!(test) { 48 } else { 256 };
/// Wider positions have too many bytes for their images to be looked up in tables.
pub(super) const MOST_SYMMETRIC_BITS: usize = 256;

/// With fewer arrangements of tiles, breadth-first layers from both ends are quicker than pattern databases.
pub(super) const LEAST_ARRANGEMENTS_FOR_PATTERNS: f64 = if cfg!(test) { 100.0 } else { 1e7 };
/// The numbers of tiles in a pattern, in the order in which they are tried. 1 is the Manhattan distance.
pub(super) const PATTERN_SIZES: [usize; 5] = [1, 3, 4, 5, 6];
/// An entry of a pattern database costs about as much as so many nodes of IDA*.
pub(super) const NODES_FOR_AN_ENTRY: f64 = if cfg!(test) { 0.1 } else { 5.0 };
/// About how many times as long each pass of IDA* takes as the one before, with all that follow it.
pub(super) const PASS_GROWTH: f64 = 8.0;
/// A pass of IDA* is shared out by its first so many moves, once the pass before it had so many nodes.
pub(super) const SHARED_MOVES: u32 = 9;
pub(super) const LEAST_NODES_TO_SHARE: u64 = if cfg!(test) { 300 } else { 100_000 };
pub(super) const NODES_BETWEEN_POLLS: u64 = 1 << 16;

/// A new start is judged on its whole state graph if that has no more positions than this.
pub(super) const MOST_SURVEYED: usize = 30_000;
/// The most positions that a search back from the goal looks at for new starts.
pub(super) const MOST_BEFORE_GOAL: usize = 300_000;
/// The positions that are visited in looking for one hard start: some tenths of a second.
pub(super) const CLIMBING_WORK: u64 = 600_000;
/// Setting up the search of one start costs about as much as visiting so many positions.
pub(super) const WORK_OF_A_START: u64 = 150;
/// A climb begins afresh after so many changes that gained nothing.
pub(super) const MOST_IDLE_CHANGES: usize = 150;
/// Starts that are tried, whatever they cost, before giving up on finding any.
pub(super) const LEAST_STARTS_TRIED: usize = 60;
