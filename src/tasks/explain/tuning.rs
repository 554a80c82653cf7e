//! The measure of levels, and the budgets of explanations. Work is in about nanoseconds. A budget can make a step
//! longer than it need be, but never wrong.

/// The most weight of an easy step and of a medium one. Two is a clue beside a global rule, or one rule read with
/// pencil marks. Four is as many rules as the well-known patterns have.
pub const MOST_WEIGHT: [usize; 2] = [2, 4];
/// The most cases that an easy step and a medium one may go through, for any one value or pencil mark.
pub const MOST_CASES: [u32; 2] = [8, 64];

/// A number with more values than this gets no pencil marks.
pub const MOST_MARKED_VALUES: usize = 64;
/// A rule that reads more places than this is only propagated, since going through its cases would be a search.
pub const LARGEST_SCOPE: usize = 64;
/// The same for what a group rule reads beside its groups.
pub const LARGEST_GLOBAL_SCOPE: usize = 4;
/// A step by a rule about the whole board gives at most this many values, so that it stays in one spot.
pub const MOST_GLOBAL_VALUES: usize = 12;

/// Going through the cases for one value gives up after this many.
pub const CASES_TRIED: u32 = 256;
/// For all that one rule says, or two.
pub const LOOK_WORK: u64 = 1_500_000;
/// For all pairs of rules, the nearest first.
pub const PAIRS_WORK: u64 = 30_000_000;
/// Pencil marks lead to more of them for this many rounds, and for this much work. Longer chains are left to probing.
pub const MOST_ROUNDS: u32 = 6;
pub const ROUNDS_WORK: u64 = 60_000_000;
/// Trying wrong values goes on for the first of these once a medium step is at hand, and otherwise for the second.
pub const PROBING_WORK: [u64; 2] = [4_000_000, 80_000_000];
/// This many of the shortest proofs by probing are shortened further, within this much work for each.
pub const PROOFS_SHORTENED: usize = 8;
pub const SHORTENING_WORK: u64 = 5_000_000;
/// This many steps are tried for one that keeps all its rules when those that a search can spare are dropped.
pub const ALTERNATIVES: usize = 4;

/// The first budget of a search for whether one value is forced. It doubles until there is an answer.
pub const FIRST_SEARCH_WORK: u64 = 2_000_000;
/// Once a search has found one forced value, it looks for a better one for this long.
pub const SEARCH_WORK: u64 = 40_000_000;
/// A hint for a packing can be any piece that fits, so it looks for a forced one only for this long.
pub const PACKING_PATIENCE: u64 = 200_000_000;
/// This many of the smallest sets of rules that it finds are shrunk.
pub const CORES_SHRUNK: usize = 3;
/// For whether one rule can be dropped from a set, and for the whole set.
pub const DROP_WORK: u64 = 20_000_000;
pub const SHRINK_WORK: u64 = 200_000_000;
/// For finding the other values that the rules of a step force.
pub const OTHER_VALUES_WORK: u64 = 10_000_000;

/// For a first set of rules that clash. Beyond it, the reason is only that the search found nothing.
pub const CLASH_WORK: u64 = 2_000_000_000;
/// A smaller clash is looked for around this many of its rules.
pub const CLASH_RESTARTS: usize = 4;
/// For that, and again for finding the rules without which there is a solution.
pub const CULPRIT_WORK: u64 = 300_000_000;
/// For proving that no fewer entries can be erased.
pub const ERASING_WORK: u64 = 1_000_000_000;

// Pieces with shapes.

/// The number of solutions left is a nicety, so it is left out if it would keep the user waiting. A count gives up
/// at the first of these, or sooner if the share that it has done shows that it would pass the second.
pub const HINT_COUNT_WORK: [u64; 2] = [15_000_000, 60_000_000];
/// For proving that a position is still dead without one piece. Giving up costs more rounds later, but no accuracy.
pub const DEAD_SET_WORK: u64 = 50_000_000;
/// A reason that asks a person to try more ways than this is no longer short.
pub const MOST_WAYS_TO_RULE_OUT: usize = 5;
/// Each try copies the board, so on a large one only the tightest cells get their turn.
pub const MOST_CELLS_TO_TRY: usize = 40;

/// For a second solution, to learn whether a puzzle's steps can all be forced.
pub const UNIQUENESS_WORK: u64 = 1_000_000_000;
/// Each step shows the whole board, so with more pieces than this a step adds several, and gives no reason.
pub const MOST_FITTING_STEPS: usize = 100;

/// The stop signal is asked this often.
pub const SLICE: u64 = 1_000_000;
