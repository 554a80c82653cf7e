//! These constants tune the linking searches. They change how long a search takes, and which game or deal a seed gives,
//! but never a verdict. *Work* is in the units of the meter: one pair test, or one cell of a flood.

// Every search.

/// About a millisecond: soon enough to stop on time, and rare enough that reading a clock costs nothing.
pub(super) const WORK_BETWEEN_POLLS: u64 = 50_000;
/// One path can take a millisecond on a large board, and finding it is not metered.
pub(super) const PATHS_BETWEEN_POLLS: usize = 16;
/// The bound on what a search remembers, be it requirements or dead ends, so that a long one cannot fill the machine.
pub(super) const MOST_BYTES_REMEMBERED: usize = 128 << 20;

// Finding a tile's partners.

/// With more copies than this, one flood finds a partner sooner than testing each.
pub(super) const MOST_COPIES_TESTED: usize = 48;
/// Past this size a pocket is no cheaper to flood from inside. In spots offered, which is about four for each cell.
pub(super) const LARGEST_POCKET: usize = 256;

/// Tiles that match by a table are paired off by a general matching, if they have at most this many matches among them.
pub(super) const MOST_MATCHES_PAIRED: usize = 2_000_000;

/// The verdicts of the pair filters are forgotten beyond this many, which take some tens of megabytes.
pub(super) const MOST_VERDICTS_KEPT: usize = 1 << 20;

// Playouts.

/// On a board with many more tiles than this, a pass over all of them must yield more than one move.
pub(super) const TILES_PER_MOVE: usize = 256;
/// A pass that removes fewer than one tile in this many is wasteful, so later ones follow up what each move uncovers.
pub(super) const TILES_PER_REMOVAL: usize = 32;

// Backtracking.

/// The unit of Luby's sequence. Short runs leave an early mistake soon, and the sequence supplies the long ones.
pub(super) const DEAD_ENDS_PER_RUN: u64 = 64;
/// A branch only probes near the longest game, so it gives up almost at once.
pub(super) const DEAD_ENDS_PER_BRANCH: u64 = 4;
/// A round ends after this many branches in a row that lead no further, times its term of the sequence. Branches then
/// get as many dead ends as the run did.
pub(super) const BRANCHES_PER_RUN: u64 = 16;
/// One branch in this many may start anywhere in the longest game, in case its mistake was an early one.
pub(super) const BRANCHES_PER_DEEP_BRANCH: usize = 4;

// Learning.

/// The work that learning is charged in advance, so that backtracking has settled easy boards before it starts.
pub(super) const HEAD_START_PER_TILE: u64 = 100;
/// A requirement holds however little it is shortened, so on a large board shortening stops after this much work.
pub(super) const WORK_FOR_SHORTENING: u64 = 1_000_000;
/// A longer requirement than this would not fit in memory.
pub(super) const MOST_EXITS: usize = 1 << 19;
/// The clause-learning solver counts its work in about nanoseconds, and this many are one unit here.
pub(super) const CDCL_WORK_PER_UNIT: u64 = 20;
/// It is paused after about a millisecond, to ask the stop signal.
pub(super) const CDCL_SLICE: u64 = 1_000_000;

// Falling tiles.

/// Annealing looks over the whole board at each change, and would make too few of them on a larger one.
pub(super) const MOST_TILES_IN_STACKS: usize = 10_000;
/// Some hundredths of a second. It tries every two copies, of which a board with few kinds has very many.
pub(super) const WORK_FOR_SETTLING: u64 = 5_000_000;
/// On a board of so many tiles, settling and annealing each get as much work as backtracking. On a smaller they get far less.
pub(super) const TILES_FOR_AN_EVEN_SHARE: f64 = 240.0;
pub(super) const MOST_SHARE_OF_ANNEALING: f64 = 16.0;
pub(super) const CHANGES_PER_TURN: usize = 32;
pub(super) const SPOTS_PER_UNIT_OF_WORK: usize = 32;
/// The next three are in moves. A game that scores this much less than the last is kept half of the time.
pub(super) const TEMPERATURE: f64 = 1.2;
/// What is lost by taking the first pair of the largest class. It is below 1, so every move is a gain.
pub(super) const COST_OF_A_FIRST_PAIR: f64 = 0.55;
/// For each tile with a free cell beside it.
pub(super) const WORTH_OF_EXPOSURE: f64 = 0.3;

// Rules that are left to their checks.

/// A check costs about as much as this many pair tests, with the building of the move that it is shown.
pub(super) const WORK_TO_CHECK_A_MOVE: usize = 16;
/// What one pair's paths may take in the shortest runs. It covers every path of two turns on an ordinary board, and
/// keeps one pair with countless rejected paths from holding up a game that does not need it.
pub(super) const WORK_FOR_PATHS_PER_RUN: u64 = 10_000;
/// Under a second. `Game::path` takes no stop signal, so it gives up after this and says so.
pub(super) const WORK_FOR_ONE_PATH: u64 = 10_000_000;
/// Enough to play a deal through some dozens of times, while leaving work for other deals.
pub(super) const WORK_FOR_CHECKED_DEAL_PER_TILE: u64 = 20_000;
/// The first shuffle gets this much of that, which is enough for a few games, and each next one as much more.
pub(super) const MORE_WORK_FOR_EACH_SHUFFLE: u64 = 300;

// Dealing.

/// A few tenths of a second. Uniform deals are the fairest, but on some boards hardly any can be won.
pub(super) const WORK_FOR_SHUFFLES: u64 = 20_000_000;
/// One hard shuffle must leave work for several others.
pub(super) const WORK_FOR_ONE_SHUFFLE: u64 = 4_000_000;
/// What setting a shuffle up is charged for each cell, since a large board may be lost with hardly any search.
pub(super) const WORK_TO_DEAL_A_CELL: u64 = 8;
/// A tiny board would take very many shuffles to use up their work, and would only repeat them.
pub(super) const MOST_SHUFFLES: usize = 1000;
/// Some seconds, for the last resort.
pub(super) const WORK_FOR_FACE_DOWN_SEARCH: u64 = 200_000_000;
/// Each face-down game may mend a larger share of its ending than the one before, and the last may mend it all.
pub(super) const FACE_DOWN_GAMES: usize = 8;
/// Each try at mending puts back one more pair for this many tiles that are back already, to keep the tries few.
pub(super) const TILES_PER_MENDED_PAIR: usize = 32;
/// A face-down tile picks its partner from this many of those that it can reach: enough for variety, at a fixed cost.
pub(super) const PARTNERS_CONSIDERED: usize = 24;
/// One face-down move in this many starts somewhere new, so that a deal has several openings.
pub(super) const MOVES_PER_OPENING: usize = 24;

// Grading. These three are part of the measure, so a change of theirs changes every score.

/// With so many games, the share that stick is known to about a tenth.
pub(super) const CARELESS_GAMES: usize = 24;
/// A large board gets fewer games, since each of them sees more.
pub(super) const TILES_IN_ALL_CARELESS_GAMES: usize = 12_000;
/// How often in a whole game every open move is listed.
pub(super) const LOOKS_PER_GAME: usize = 8;

// Steering.

/// Easing joins one pair for this many tiles, which lowers the score by about a tenth.
pub(super) const TILES_PER_EASING_SWAP: usize = 24;
/// On a board with few kinds, there may be no place where a tile has no match beside it.
pub(super) const TRIES_FOR_A_SWAP: usize = 16;
/// A swap whose deal is not soon won is simply not made, so there is no need to prove it lost.
pub(super) const WORK_FOR_A_STEERED_DEAL_PER_TILE: u64 = 1_000;
