//! The measure of levels, and the budgets of explanations. Work is in about nanoseconds. A budget can make a step
//! longer than it need be, but never wrong.

/// How difficult each technique is, in tenths. Where Sudoku Explainer has the technique, the number is near its own.
pub mod difficulty {
    pub const GIVEN: u32 = 0;
    pub const ONE_RULE: u32 = 10;
    pub const LAST_PLACE: u32 = 12;
    /// A rule about the whole board, such as a loop.
    pub const GLOBAL_RULE: u32 = 12;
    pub const LAST_PLACE_IN_LINE: u32 = 15;
    /// A rule about the group of one cell.
    pub const GROUP_RULE: u32 = 15;
    pub const PATTERN: u32 = 16;
    /// Two rules that read the same places, as a sum and "no digit repeats" do.
    pub const SAME_PLACES: u32 = 17;
    /// Crossing candidates out by one rule.
    pub const MARKS: u32 = 18;
    pub const LAST_VALUE: u32 = 20;
    /// Going through as many cases as each of [`MOST_CASES`](super::MOST_CASES), and through more.
    pub const CASES: [u32; 3] = [19, 32, 45];
    /// A rule about the whole board, where the reason is not all in one spot.
    pub const FAR_REASON: u32 = 21;
    pub const TWO_RULES: u32 = 22;

    /// From here on a step or a puzzle is medium.
    pub const MEDIUM: u32 = 26;
    pub const LOCKED: u32 = 26;
    /// For sets of two, three and four.
    pub const NAKED: [u32; 3] = [30, 36, 50];
    pub const FISH: [u32; 3] = [32, 38, 52];
    pub const HIDDEN: [u32; 3] = [34, 40, 54];
    /// A chain of places with two values starts at this. It grows with each link, and more with each instance.
    pub const CHAIN: u32 = 10;
    pub const SIMPLE_LINK: u32 = 2;
    pub const INSTANCE: u32 = 4;
    /// A chain of candidates starts at this, and grows with each link.
    pub const CHAIN_OF_CANDIDATES: u32 = 32;
    pub const LINK: u32 = 4;
    /// One that is seen at a glance starts at this, and only so many of its links count.
    pub const SHORT_CHAIN_OF_CANDIDATES: u32 = 24;
    pub const SHORT_LINKS: u32 = 3;

    /// From here on it is hard.
    pub const HARD: u32 = 40;
    pub const NESTED_CHAIN: u32 = 80;
    pub const SEARCH: u32 = 100;
}

pub const MOST_CASES: [u32; 2] = [8, 64];
/// A reason that has more entries than this is far: for a group, and for a loop, whose near ones meet at one point.
pub const MOST_NEAR_REASONS: [usize; 2] = [5, 3];
/// Rounds with few open steps add less than this to a rating, and half as much when they come to `HALF_SCARCITY`.
pub const MOST_FOR_SCARCITY: f64 = 8.0;
pub const HALF_SCARCITY: f64 = 6.0;

/// A number with more values than this gets no pencil marks.
pub const MOST_MARKED_VALUES: usize = 64;
/// A rule that reads more places than this is only propagated, since going through its cases would be a search.
pub const LARGEST_SCOPE: usize = 64;
/// The same for what a group rule reads beside its groups.
pub const LARGEST_GLOBAL_SCOPE: usize = 4;

/// Going through the cases for one value gives up after this many.
pub const CASES_TRIED: u32 = 256;
/// For all that one rule says, or two.
pub const LOOK_WORK: u64 = 1_500_000;
/// For all pairs of rules, the nearest first.
pub const PAIRS_WORK: u64 = 30_000_000;
/// This many deductions by two rules are enough to choose from.
pub const ALTERNATIVES: usize = 4;
/// This many of the easiest entries are compared, for the one that needs the fewest marks made first.
pub const ENTRIES_COMPARED: usize = 32;

/// Trying wrong values goes on for the first of these once a medium chain is at hand, and otherwise for the second.
pub const PROBING_WORK: [u64; 2] = [4_000_000, 60_000_000];
/// A survey goes on as soon as it has so many chains that are no harder than what it has needed before.
pub const CHAINS_IN_A_ROUND: usize = 4;
/// This many of the shortest chains are shortened further, within this much work for each.
pub const CHAINS_SHORTENED: usize = 4;
pub const SHORTENING_WORK: u64 = 2_000_000;
/// Chains that cross a candidate out are drafted together if they are at most so much harder than the easiest.
pub const CHAIN_SLACK: u32 = difficulty::LINK;
/// Looking for chains that branch goes on for the first of these once one is at hand, and otherwise for the second.
pub const NESTING_WORK: [u64; 2] = [8_000_000, 30_000_000];
/// Under one supposition, so many others are tried, and that so many times over.
pub const TRIED_IN_A_PASS: usize = 60;
pub const PASSES: usize = 4;
/// Nobody would follow more links than this.
pub const LONGEST_CHAIN: usize = 60;
/// The first tries are the most promising, so after this many chains that are too long it gives up.
pub const MOST_CHAINS_TOO_LONG: usize = 2;
/// A chain that branches is medium if it has no more links than this, and only one or two rules.
pub const MOST_LINKS_AT_A_GLANCE: u32 = 8;
/// What it takes to write a link down, and to judge whether a slot is worth trying.
pub const WORK_OF_A_LINK: usize = 300;
pub const WORK_OF_A_SLOT: usize = 60;
/// After this much work on one entry, no more chains are looked for.
pub const DRAFTING_WORK: u64 = 60_000_000;
/// For a solution in which what a pattern has given is false.
pub const PATTERN_WORK: u64 = 5_000_000;

/// The first budget of a search for whether one value is forced. It doubles until there is an answer.
pub const FIRST_SEARCH_WORK: u64 = 2_000_000;
/// Once a search has found one forced value, it looks for a better one for this long.
pub const SEARCH_WORK: u64 = 5_000_000;
/// With several solutions, showing that each place is free can take a search for every few of them.
pub const LOOSE_PUZZLE_WORK: u64 = 100_000_000;
/// A hint for a packing can be any piece that fits, so it looks for a forced one only for this long.
pub const PACKING_PATIENCE: u64 = 200_000_000;
/// For dropping rules from the smallest set that it finds.
pub const CORE_WORK: u64 = 2_000_000;
/// For whether one rule can be dropped from a set, and for the whole set.
pub const DROP_WORK: u64 = 20_000_000;
pub const SHRINK_WORK: u64 = 200_000_000;

/// For a first set of rules that clash. Beyond it, the reason is only that the search found nothing.
pub const CLASH_WORK: u64 = 2_000_000_000;
/// A smaller clash is looked for around this many of its rules.
pub const CLASH_RESTARTS: usize = 4;
/// For that, and again for finding the rules without which there is a solution.
pub const CULPRIT_WORK: u64 = 300_000_000;
/// A longer clash between a position and the rules would not help anyone to see the mistake.
pub const MOST_QUOTED_AGAINST_A_POSITION: usize = 12;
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
