//! The library as typed requests and answers, for a front end in another language.
//!
//! Each [`Request`] names its whole puzzle, so it can be sent to any worker, and each [`Reply`] is plain data with its
//! words in the language that was asked for. Both have serde's traits, and `types.d.ts` has them for TypeScript.
//!
//! ```
//! use puzzle_engine::request::{Reply, Request, Session, Source};
//! use puzzle_engine::{Language, SearchOptions};
//!
//! let source = Source { text: "use queens(n = 6)".into(), ..Source::default() };
//! let request = Request::Solutions { source, order: None, from: None, limit: 1, explain: None };
//! let mut session = Session::new(SearchOptions::new());
//! let Ok(Reply::Solutions(listed)) = session.answer(request, Language::English) else { panic!("it can be solved") };
//! assert!(listed.solutions[0].rows.is_some());
//! ```
#![expect(missing_docs, reason = "a field whose name says it all has no more to say")]

mod assistance;
mod audit;
mod board;
mod cache;
mod chains;
mod description;
mod export;
mod form;
mod legend;
mod listing;
mod matrix;
mod moving;
mod open;
mod play;
mod position;
mod problem;
mod reasoning;
mod rows;
mod search;
mod session;
mod source;
mod steps;
#[cfg(test)]
mod tests;
mod unbuilt;
mod values;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::assistance::PencilMarks;
pub use self::audit::{Audited, NamedClue};
pub use self::board::{Board, Outline, Piece, Pose, Shape, Sheet, SheetUnknown, Tray};
pub use self::chains::Chain;
pub use self::description::{
    Clue, Description, Labelled, Param, ParamValue, PieceData, PuzzleData, Shipped, Unknown, Whereabouts,
};
pub use self::export::Subject;
pub use self::form::{ClueSite, Field, Form};
pub use self::listing::{Batch, Listed, Order};
pub use self::matrix::Matrix;
pub use self::moving::{Change, Course, PieceStep, Playing, Target, Trip};
pub use self::open::{Contents, Opened};
pub use self::play::{Advice, Because, Fault, Hint, Linked, OpenMove, Square, View};
pub use self::position::{At, Entry, Mark, Placed, Position};
pub use self::problem::{Cause, Problem, Severity};
pub use self::reasoning::{Candidates, Link, Reasoning};
pub use self::rows::Rows;
pub use self::search::{Generated, NewPuzzle, Solved, Totals};
pub use self::session::Session;
pub use self::source::{Original, Source};
pub use self::steps::{Route, Step};
use crate::Level;
pub use crate::language::{Key, KeyRole};

/// A question. In JSON its name is the key `ask`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(tag = "ask", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Request {
    /// The shipped puzzles.
    Catalog,
    /// What a file holds, given the puzzle that is open. `param` is the picture param that it is for, if that is known.
    Open { source: Source, file: Original, param: Option<String> },
    /// The total of the shards of a count, each as its name and its text.
    Merge { shards: Vec<(String, String)> },
    /// The params of a file, which need not build.
    Params { source: Source },
    /// Whether the puzzle builds, and the notes on how it was read.
    Load { source: Source },
    /// The rows, columns and layers of the board, which are far quicker to get than a description.
    Size { source: Source },
    /// All that can be shown of a puzzle without a search, with its errors and warnings.
    Describe { source: Source },
    /// The list params whose items are lists of cells. It builds the puzzle a few times for each list.
    Chains { source: Source },
    /// Wherever one pose of a piece can go on the empty board.
    Fits { source: Source, piece: String, pose: usize },
    /// Wherever any piece can go on the empty board so that it covers all of these cells, and perhaps more.
    Covering { source: Source, cells: Vec<At> },
    /// The rules that a position on a sheet breaks as it stands, each with the cells to blame.
    Breaches { source: Source, position: Position },
    /// What each open cell of a sheet could still be, without breaking a rule at once.
    PencilMarks { source: Source, position: Position },
    /// How a position looks, and whether it is a solution.
    View { source: Source, position: Position },
    /// What still fits of a position that was played before the puzzle was edited.
    Carry { source: Source, position: Position },
    /// The statement that makes a position's pieces the puzzle's own.
    Give { source: Source, position: Position },
    /// The path between two tiles, or why there is none.
    Link { source: Source, position: Position, from: At, to: At },
    /// The path of every legal move of a linking game.
    Moves { source: Source, position: Position },
    /// The tiles that are left, dealt afresh so that they can be cleared. The answer is for the source's `position`.
    Reshuffle { source: Source, position: Position, seed: u32 },
    /// Which rule an answer breaks, if any. What it leaves blank counts as empty.
    Verify { source: Source, position: Position },
    /// Every step to a solution, with its reason.
    Steps { source: Source },
    /// The next step from a position, or what to take back. With `all`, every legal move of a linking game too.
    Hint { source: Source, position: Position, all: Option<bool> },
    /// One solution, counted from 0. Asking for the next goes on with the same search.
    Solve { source: Source, index: usize, distinct: bool },
    /// Up to `limit` whole solutions, from the index `from`. Asking for the next goes on with the same search, unless
    /// the limit was 1. With `explain`, it says why there are none.
    Solutions { source: Source, order: Option<Order>, from: Option<usize>, limit: usize, explain: Option<bool> },
    /// Goes on with the search of the latest `solutions`, without the cost of sending its puzzle again.
    More { limit: usize },
    /// One solution or, with `count`, the count, for each of some values of the param `each`. They share the threads
    /// and, where they only give pieces, one matrix. `from` is the index of the first value, for errors.
    Batch {
        source: Source,
        each: String,
        #[cfg_attr(test, ts(type = "Array<unknown>"))]
        values: Vec<serde_json::Value>,
        from: Option<usize>,
        count: Option<bool>,
        distinct: Option<bool>,
        limit: Option<u32>,
    },
    /// With `each`, one count for each value of that param. `year` says on which weekdays the days of a series fall.
    /// A count stops once it has come to its `limit`. A `shard` is part I of N, from 1. Where pieces move, it counts
    /// the shortest solutions or, with `positions`, the positions that can be reached.
    Count {
        source: Source,
        distinct: bool,
        each: Option<String>,
        year: Option<u32>,
        checkpoint: Option<String>,
        limit: Option<u32>,
        shard: Option<[usize; 2]>,
        positions: Option<bool>,
    },
    /// A new puzzle, or so many `cards`. A size is its rows and its columns, and `clue_count` the least and the most.
    /// `keep` and `picture` are pictures. The rest is for linking games, as in
    /// [`GenerateOptions`](crate::GenerateOptions).
    Generate {
        source: Source,
        seed: u32,
        cards: Option<usize>,
        level: Option<Level>,
        size: Option<[usize; 2]>,
        symmetry: Option<crate::Symmetry>,
        clue_count: Option<[usize; 2]>,
        keep: Option<String>,
        picture: Option<String>,
        shape: Option<String>,
        kinds: Option<usize>,
        walls: Option<usize>,
    },
    /// Whether a puzzle has one solution, its level and its spare clues, or else the clues that it lacks.
    Audit { source: Source },
    /// A file to save or to print, in a format such as `svg`.
    Export { source: Source, what: Subject, format: String, position: Position },
}

/// The answer to the [`Request`] of the same name. In JSON that name is the key `ask`, and the rest is `answer`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "ask", content = "answer", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reply {
    Catalog(Vec<Shipped>),
    Open(Opened),
    Merge(Totals),
    Params(Vec<Param>),
    Load(Vec<Problem>),
    Size([usize; 3]),
    Describe(Box<Description>),
    Chains(BTreeMap<String, Chain>),
    Fits(Vec<Placed>),
    Covering(Vec<Placed>),
    Breaches(Vec<Fault>),
    PencilMarks(Vec<PencilMarks>),
    View(View),
    Carry(Position),
    Give(String),
    Link(Linked),
    Moves(Vec<Vec<At>>),
    Reshuffle(Position),
    Verify(Option<Fault>),
    Steps(Route),
    Hint(Hint),
    Solve(Solved),
    Solutions(Listed),
    More(Listed),
    Batch(Batch),
    Count(Totals),
    Generate(Generated),
    Audit(Audited),
    Export(Vec<u8>),
}
