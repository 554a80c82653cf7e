//! These constants tune the exact-cover searches. None of them can change a count. They do decide node counts, the
//! order of solutions, and how a count is cut into shards.
//!
//! Work is counted, not timed, and one unit of it is roughly a nanosecond. Room is measured in options of solutions.

// Auditing a filter.

/// Every count pays for the audit, so it must be short beside even a small count.
pub(super) const AUDIT_WORK: u64 = 400_000;
/// Enough for every solution of a toy puzzle, which is where a new kind is first tried.
pub(super) const AUDIT_ROOM: usize = 2000;
/// Neighbouring solutions are much alike, so the audit is spread over this many parts of the tree.
pub(super) const AUDIT_SLICES: usize = 8;

// Pausing a search.

/// A unit is not interrupted before this much work, so that threads do not only pass units around.
pub(super) const HEAD_START: u64 = 20_000;
/// Between looks at the flag that idle threads raise: they wait a tenth of a millisecond at most.
pub(super) const BETWEEN_CHECKS: u64 = 100_000;

// Counting.

/// A count that is done within this much work pays for no probe and no thread.
pub(super) const WARM_UP: u64 = 400_000;
/// Starting threads does not pay for less. It is also one turn of a tree search beside a sweep.
pub(super) const BEFORE_THREADS: u64 = 2_000_000;
/// Between entries in the ledger: short enough to stop and save promptly, and long enough to hide a unit's setup.
pub(super) const COUNT_SLICE: u64 = 40_000_000;
/// Bounds the memory of the threads' copies of Dancing Links, at 16 bytes for an entry.
pub(super) const ENTRIES_FOR_ALL_THREADS: usize = 16_000_000;
/// Bounds the cost of a long chain of propagated options in a large matrix.
pub(super) const SPLIT_WORK: usize = 200_000_000;
/// When they take turns, a sweep gets this many times the work of a tree search that is getting somewhere.
pub(super) const SWEEP_HANDICAP: u64 = 3;
/// And this many times that of one which has finished under a hundredth of its unit, or has stalled.
pub(super) const SWEEP_HANDICAP_IF_STUCK: u64 = 20;
/// It has stalled once its work has grown this many times over since it last finished this part of its unit.
pub(super) const PATIENCE_WITH_A_TREE: u64 = 4;
pub(super) const LEAST_GAIN_OF_A_TREE: f64 = 0.001;

// Streaming solutions.

/// The reader waits for a whole slice, so it is short. Threads and the search that remembers dead ends start after one.
pub(super) const STREAM_SLICE: u64 = 5_000_000;
/// What one slice may keep, so that a rich subtree reaches the reader in small parts.
pub(super) const SLICE_ROOM: usize = 16_000;
/// What may wait for a slow reader before the threads stop running ahead: a few megabytes.
pub(super) const QUEUE_ROOM: usize = 1_000_000;
/// In slices. Work further down the queue is the likeliest never to be read.
pub(super) const FURTHEST_AHEAD: usize = 256;
/// What a kept solution takes beyond its options, for its own allocation.
pub(super) const ROOM_PER_SOLUTION: usize = 8;

// The fewest-options search on bitsets.

/// Past this, a node costs more than in Dancing Links.
pub(super) const MOST_BITSET_WORDS: usize = 1 << 20;
/// The search recurses once for each option of a solution.
pub(super) const MOST_BITSET_DEPTH: usize = 1000;
/// Rows up to this long are padded to one length, so that the loop over them is predictable.
pub(super) const LONGEST_PADDED: usize = 8;
/// Repacking costs about as much as testing ten children, so it must save this many words over the children alone.
pub(super) const LEAST_WORDS_SAVED: usize = 8;
/// A frame of a few words is quick to search as it is, so repacking it pays only for a subtree of so many nodes.
pub(super) const NODES_TO_REPAY_REPACKING: i64 = 40;
/// One large subtree must not excuse thousands of small ones.
pub(super) const GREATEST_REPACKING_BALANCE: i64 = 1000;
/// With this many blocks of words, one node takes tens of microseconds. It is then charged on the way down, so that a
/// long descent can pause, and repacked even if it has only one branch.
pub(super) const HUGE_FRAME: usize = 10_000;
/// Counting the live options in one block of a word.
pub(super) const WORK_TO_COUNT_A_BLOCK: u64 = 6;

// Dancing Links.

/// With more active items than this, looking at them all at every node would make a deep search quadratic.
pub(super) const FEW_ITEMS: usize = 4096;
/// How many it then looks at. Items that are down to one option are queued apart, so none of those is missed.
pub(super) const ITEMS_SCANNED: usize = 128;

// The first-open-item search, and the probe that decides where it takes over.

/// Table lookups for one node. With more, as on thick 3-D boards, the frontier is so wide that this search has lost every
/// trial.
pub(super) const MOST_LOOKUPS: usize = 20;
/// Nodes expanded together: enough to repay loading their tables, and few enough to stay in the first cache.
pub(super) const FIRST_OPEN_BATCH: usize = 512;
/// Handing one node over.
pub(super) const HANDOVER_WORK: f64 = 20.0;
/// So many nodes are handed over before the first search below them. After that, enough for about this much work.
pub(super) const FIRST_QUOTA: usize = 8;
pub(super) const WORK_OF_A_QUOTA: u64 = 4_000_000;
/// A node costs this many times as much in a sample as in a batch.
pub(super) const COST_OF_SAMPLING: f64 = 8.0;
/// The sizes of the samples in turn. Each costs four times the last, so a short search pays only for a rough one.
pub(super) const PROBE_WIDTHS: [usize; 4] = [12, 48, 192, 768];
/// A wider sample is taken while its cost would be under this fraction of the search that the last one predicts.
pub(super) const PROBE_SHARE: f64 = 0.03;
/// Or under this part of the doubt about the fewest-options tree, if that could change the winner.
pub(super) const PROBE_SHARE_OF_DOUBT: f64 = 0.4;
/// A node is sampled in proportion to this power of its live options. From 2 to 4 the estimates are about equally close.
pub(super) const POWER_OF_LIVE_OPTIONS: u32 = 3;
/// The fewest-options tree is taken to be larger than its sample says, by this over the root of the sample's width.
pub(super) const DOUBT_OF_A_SAMPLE: f64 = 2.0;
/// A search in order that looks this many times as long as the best is not sampled again.
pub(super) const HOPELESS_ORDER: f64 = 4.0;
/// The tables for the other end of the board take about a millisecond.
pub(super) const LEAST_WORK_TO_REVERSE: f64 = 2e7;
/// A whole search in order is sampled once, and not at every depth, so its samples are this much wider.
pub(super) const IN_ORDER_WIDENING: usize = 60;
/// All the children of a sample are in memory at once, which must suit a phone.
pub(super) const WIDEST_SAMPLE: usize = 4096;
/// First-open-item nodes are so cheap that its samples can be this much wider.
pub(super) const FIRST_OPEN_WIDENING: usize = 12;
/// Of many noisy estimates, the least is likely to be luck. So a deeper handover must beat the best by this much.
pub(super) const CLEARLY_BETTER: f64 = 0.88;
/// A node that is handed over cannot be paused or shared between threads, so it must be small.
pub(super) const MOST_WORK_PER_NODE: f64 = 300_000.0;

// The sweep that merges states.

/// A sweep's plan takes a few hundred bytes for each item.
pub(super) const MOST_SWEPT_ITEMS: usize = 1_100_000;
/// Over all its steps, a sweep for an estimate keeps about this many frontiers, so that about a dozen fit in its time.
pub(super) const FRONTIERS_OF_A_SAMPLE: usize = 1_000_000;
/// Frontiers expanded together, so that their misses in the tables overlap.
pub(super) const SWEEP_BATCH: usize = 32;
/// The cost of reading, testing or storing one frontier.
pub(super) const VISIT_WORK: u64 = 30;
/// Between looks at the stop signal and the memory in use: about a millisecond.
pub(super) const BETWEEN_PULSES: u64 = 1_000_000;
/// A step with fewer frontiers cannot repay building its lookahead.
pub(super) const FEWEST_WORTH_A_LOOKAHEAD: usize = 500;
/// Looks ahead that are made before judging whether they pay.
pub(super) const TRIAL_LOOKS: u64 = 50_000;
/// They pay while more than one in this many finds a dead end.
pub(super) const WORST_DEATH_RATE: u64 = 20;
/// Frontiers that are stored before judging whether the sweep pays.
pub(super) const TRIAL_ARRIVALS: u64 = 1 << 23;
/// If fewer than one in this many merges, the sweep is a tree search that wastes memory, and it gives up.
pub(super) const WORST_MERGE_RATE: u64 = 25;

// The sweep that counts by key.

/// The cost of carrying one key along one move, with its share of the sorting.
pub(super) const KEY_WORK: u64 = 15;

// The search that remembers dead ends.

/// The cost of one node, most of it a lookup in the set.
pub(super) const DEAD_END_NODE_WORK: u64 = 60;
/// What a set of about 20 MB holds, by the words in a frontier. When it is full, it is emptied.
pub(super) const DEAD_END_WORDS: usize = 1_800_000;
/// A dead end that took fewer nodes than this is quicker to find again than to keep.
pub(super) const SMALLEST_DEAD_END: u64 = 4;
/// Nodes that are visited before judging whether remembering pays.
pub(super) const DEAD_END_TRIAL: u64 = 1_000_000;
/// If fewer than one node in this many was remembered, the tree search is left to go on alone.
pub(super) const WORST_RECALL_RATE: u64 = 200;

// The search that fills corners.

/// It serves matrices whose options and items have this many entries on average. With fewer, the leader's nodes are
/// cheap too.
pub(super) const LARGE_OPTION: usize = 12;
pub(super) const LONG_COLUMN: usize = 40;
/// A box has three: one for each axis.
pub(super) const MOST_GUARDS: usize = 4;
/// The words of the set of full items that the options of one item may touch.
pub(super) const MOST_WORDS_OF_A_SHELF: usize = 16;
pub(super) const CORNER_NODE_WORK: u64 = 80;

// The search that looks options up by colour.

/// Nodes that one step holds at a time.
pub(super) const MATCHING_BATCH: usize = 256;
/// A field has two bits for each binary digit of a colour, and its index has an entry for every value of those.
pub(super) const WIDEST_INDEXED_FIELD: u32 = 12;
pub(super) const MATCHING_NODE_WORK: u64 = 5;

// The searches for many small puzzles.

/// A tree search of one takes microseconds, so a thread is handed this many at once.
pub(super) const REPEATED_BATCH: usize = 32;
/// The bit-sliced search ends each batch with steps in which few lanes are busy, so its batches are far larger.
pub(super) const SLICED_BATCH: usize = 8192;
/// It reads every entry at every node, which pays only where items have few options and one choice leads to others.
pub(super) const LONGEST_SLICED: usize = 64;
/// Enough for a sudoku of 25 x 25, whose state takes 2 MB.
pub(super) const MOST_SLICED_ENTRIES: usize = 70_000;
/// Passes of propagation between moves, which cost about as much as one pass.
pub(super) const SLICED_PASSES: usize = 2;
/// A lane's share of the work of one guess is the number of entries over this.
pub(super) const SLICED_ENTRIES_FOR_ONE_WORK: u64 = 64;
/// A case that keeps to one lane may hold up all the others, so it gets about enough guesses for one descent: so many,
/// and one more for every few items.
pub(super) const LONE_GUESSES: u64 = 16;
pub(super) const ITEMS_FOR_A_LONE_GUESS: u64 = 6;

// Symmetry.

/// Breaking the symmetry on a wide item can cost more than it saves. Its branches for each time that the search is
/// saved must be fewer than this times those of the narrowest item. The figure is from trials on polyform puzzles.
pub(super) const SYMMETRY_TOLERANCE: f64 = 0.75;
/// Sets of several options that are looked at for one item. The corners of a cube would give millions.
pub(super) const MOST_SETS: usize = 1000;
/// Each unit that breaking the symmetry makes has a setup to pay, and a place in every checkpoint.
pub(super) const MOST_SEEDS: usize = 2000;
/// A symmetry that survives this many options covers too little of the tree to be worth following.
pub(super) const DEEPEST_SEED: usize = 8;
/// Past this size, copying nodes costs more than a search that could finish.
pub(super) const MOST_ENTRIES_FOR_SYMMETRY: usize = 1_000_000;
/// Entries visited in looking for a bare matrix's symmetries. Every count of one pays it, even if there are none.
pub(super) const AUTOMORPHISM_EFFORT: usize = 3_000_000;
/// Every member of a group is stored, as a permutation of all the options.
pub(super) const LARGEST_GROUP: usize = 200;

// Estimating.

/// A subtree this small is counted exactly. More would mean less variance in each descent, but fewer descents.
pub(super) const SUBTREE_WORK: u64 = 150_000;
/// The first descent is finished whatever the time, unless it goes deeper than this.
pub(super) const DEEPEST_UNSTOPPED: usize = 1000;

// The portfolio of the tree search. A share is the work that a strategy earns for each unit of the leader's.

/// A puzzle that is settled within this much work never builds a portfolio, and pays nothing for one.
pub(super) const TREE_HEAD_START: u64 = 8_000_000;
/// Even without backtracking, a descent touches every entry a few times.
pub(super) const HEAD_START_PER_ENTRY: u64 = 100;
/// A search that finds solutions at least this often is left alone.
pub(super) const GRACE_FOR_A_SOLUTION: u64 = 10_000_000;
/// With this many more solutions than any other strategy, the leader is left alone for good.
pub(super) const WINNING_LEAD: u64 = 64;
/// What a listing remembers so as not to repeat itself: about 20 MB. Then only the best search goes on.
pub(super) const ROOM_FOR_GIVEN_SOLUTIONS: usize = 4_000_000;
/// Each strategy has its own copy of the matrix.
pub(super) const MOST_ENTRIES_FOR_A_PORTFOLIO: usize = 2_000_000;
/// Copying an entry and building a search on it.
pub(super) const WORK_TO_PREPARE_AN_ENTRY: u64 = 50;
/// Shorter turns would lose more to cold caches than they gain.
pub(super) const SHORTEST_TURN: u64 = 1_000_000;
/// Setting up a turn and reading its solution.
pub(super) const WORK_OF_A_TURN: u64 = 2_000;
/// Between chances to save a count or show its progress.
pub(super) const LONGEST_PORTFOLIO_SPELL: u64 = 200_000_000;
/// Sweeps are quick where they work at all, so they earn the other strategies this many times less.
pub(super) const SWEEP_DISCOUNT: u64 = 8;
/// Enough for a colouring of some hundreds of cells.
pub(super) const FIRST_PROOF_TURN: f64 = 1_000_000.0;
/// A proof is found or given up in a time that is bounded by the matrix's size.
pub(super) const PROOF_SHARE: f64 = 0.5;
/// Where there is little room to spare, this search is the leader's with better pruning.
pub(super) const TIGHT_SHARE: f64 = 1.0;
/// Corners and colours each apply only to one sort of puzzle, and there they have beaten the leader by far.
pub(super) const SPECIALIST_SHARE: f64 = 10.0;
/// A search of some of the options is there for a first solution, and to show that there is a second.
pub(super) const MOST_PARTIAL_SOLUTIONS: u32 = 8;
/// Restarts find solutions but prove nothing, so they get no more than the search that does both.
pub(super) const RESTART_SHARE: f64 = 1.0;
/// One choice rules out about 25 options in a Latin square, where learning wins by far, and 1,000 in a box of
/// pentominoes, where it loses by far.
pub(super) const RULED_OUT_AT_EQUAL_SHARES: f64 = 250.0;
/// The bounds on CDCL's share, which are also the most that a wrong guess can cost either side.
pub(super) const LEAST_CDCL_SHARE: f64 = 0.1;
pub(super) const MOST_CDCL_SHARE: f64 = 10.0;
/// From this share on, trying other orders first is not worth the wait.
pub(super) const SHARE_OF_A_FAVOURITE: f64 = 5.0;
/// The share of a strategy that has found more solutions than the leader is multiplied by this.
pub(super) const REWARD_FOR_LEADING: f64 = 4.0;
/// All shares are multiplied by this while the leader looks like finishing.
pub(super) const SHARE_NEAR_THE_END: f64 = 1.0 / 32.0;
/// It looks like finishing if, at its recent pace, what is left takes under this many times its work so far.
pub(super) const NEAR_END: f64 = 16.0;
/// If no other strategy has won by this much of its work, the leader is given far longer, so long counts pay little.
pub(super) const SHORT_SEARCH: u64 = 2_000_000_000;
pub(super) const NEAR_END_OF_A_LONG_SEARCH: f64 = 10_000.0;
/// Each pass over the items takes options that propagate from the last. The strategies find any others themselves.
pub(super) const PROPAGATION_PASSES: usize = 3;
/// A packing is tight if under one in this many of its optional cells can stay empty. With more to spare, counting
/// them prunes nothing: half of a chessboard's diagonals have no queen.
pub(super) const CELLS_FOR_EACH_SPARE: i64 = 3;

// Restarts.

/// The unit of their lengths is this, and this much more for each entry. A lucky order hardly backtracks.
pub(super) const SHORTEST_RUN: u64 = 2_000_000;
pub(super) const RUN_WORK_PER_ENTRY: u64 = 200;
/// One option in so many is moved to the front, in turn. Regular boards are easiest in an order that is nearly regular.
pub(super) const THINNINGS: [usize; 7] = [1, 1, 16, 1, 64, 1, 512];

// Proofs.

/// The equations take up to the square of this, over 16, in bytes.
pub(super) const MOST_PARITY_CLASSES: usize = 20_000;
/// Putting the equations in order.
pub(super) const WORK_TO_SORT_AN_OPTION: u64 = 20;
/// Finding an equation, apart from adding its words.
pub(super) const WORK_TO_ADD_AN_EQUATION: u64 = 8;
/// Ways to change an odd set that are tried, in pairs, to make it smaller. A regular pattern has only a few.
pub(super) const MOST_EVEN_SETS: usize = 24;
/// One step reads each entry and writes it.
pub(super) const WORK_TO_WEIGH_AN_ENTRY: u64 = 3;
/// Between roundings of the weights, each of which costs a few steps.
pub(super) const FEWEST_WEIGHING_STEPS: u64 = 32;
/// Later they come after one in this many more steps.
pub(super) const WEIGHING_CHECK_RATIO: u64 = 8;
/// A board a hundred cells wide takes some thousands of steps.
pub(super) const MOST_WEIGHING_STEPS: u64 = 100_000;
/// If no more than this much of a piece is left over, any proof would need weights too fine to read.
pub(super) const NEGLIGIBLE_PIECES: f64 = 0.01;
/// The roundings that are tried, by their largest weight.
pub(super) const HEAVIEST_WEIGHTS: [u64; 14] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 24, 99, 999, 99_999];
