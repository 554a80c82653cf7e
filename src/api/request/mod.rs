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
//! let request = Request::Count { source, distinct: false, each: None, year: None, checkpoint: None, limit: None };
//! let mut session = Session::new(SearchOptions::new());
//! let Ok(Reply::Count(totals)) = session.answer(request, Language::English) else { panic!("it can be counted") };
//! assert_eq!(totals.count.as_deref(), Some("4"));
//! ```
#![expect(missing_docs, reason = "a field whose name says it all has no more to say")]

mod board;
mod chains;
mod description;
mod export;
mod legend;
mod open;
mod play;
mod position;
mod problem;
mod reasoning;
mod search;
mod source;
#[cfg(test)]
mod tests;
mod unbuilt;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::board::{Board, Outline, Piece, Pose, Shape, Sheet, SheetUnknown, Tray};
pub use self::chains::Chain;
pub use self::description::{
    Clue, Description, Labelled, Param, ParamValue, PieceData, PuzzleData, Shipped, Unknown, Whereabouts,
};
pub use self::export::Subject;
pub use self::open::{Contents, Opened};
pub use self::play::{Advice, Because, Hint, Linked, OpenMove, Square, View};
pub use self::position::{At, Entry, Mark, Placed, Position};
pub use self::problem::{Problem, Severity};
pub use self::reasoning::{Candidates, Link, Reasoning};
pub use self::search::{Generated, Solved, Totals};
use self::source::{Built, Cache};
pub use self::source::{Original, Source};
use crate::{Error, GenerateOptions, Input, Level, SearchOptions, Style, Wording};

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
    /// All that can be shown of a puzzle without a search, with its errors and warnings.
    Describe { source: Source },
    /// The list params whose items are lists of cells. It builds the puzzle a few times for each list.
    Chains { source: Source },
    /// Wherever one pose of a piece can go on the empty board.
    Fits { source: Source, piece: String, pose: usize },
    /// How a position looks, and whether it is a solution.
    View { source: Source, position: Position },
    /// What still fits of a position that was played before the puzzle was edited.
    Carry { source: Source, position: Position },
    /// The statement that makes a position's pieces the puzzle's own.
    Give { source: Source, position: Position },
    /// The path between two tiles, or why there is none.
    Link { source: Source, position: Position, from: At, to: At },
    /// The next step from a position, or what to take back. With `all`, every legal move of a linking game too.
    Hint { source: Source, position: Position, all: Option<bool> },
    /// One solution, counted from 0. Asking for the next goes on with the same search.
    Solve { source: Source, index: usize, distinct: bool },
    /// With `each`, one count for each value of that param. `year` says on which weekdays the days of a series fall.
    /// A count stops once it has come to its `limit`.
    Count {
        source: Source,
        distinct: bool,
        each: Option<String>,
        year: Option<u32>,
        checkpoint: Option<String>,
        limit: Option<u32>,
    },
    /// A new puzzle. A size is its rows and its columns. The rest is for linking games, as in
    /// [`GenerateOptions`](crate::GenerateOptions).
    Generate {
        source: Source,
        seed: u32,
        level: Option<Level>,
        size: Option<[usize; 2]>,
        shape: Option<String>,
        kinds: Option<usize>,
        walls: Option<usize>,
    },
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
    Describe(Box<Description>),
    Chains(BTreeMap<String, Chain>),
    Fits(Vec<Placed>),
    View(View),
    Carry(Position),
    Give(String),
    Link(Linked),
    Hint(Hint),
    Solve(Solved),
    Count(Totals),
    Generate(Generated),
    Export(Vec<u8>),
}

/// Answers requests. It keeps the latest puzzle and its search, which only saves time.
pub struct Session {
    options: SearchOptions,
    cache: Cache,
}

impl Session {
    /// Every search has these options: its threads, its memory, its stop signal and its progress listener.
    pub fn new(options: SearchOptions) -> Self {
        Self { options, cache: Cache::default() }
    }

    /// The answer, or what is wrong with the request. All words are in a [`Language`](crate::Language) or a [`Wording`].
    pub fn answer(&mut self, request: Request, wording: impl Into<Wording>) -> Result<Reply, Box<Problem>> {
        let style = Style::default().language(wording);
        self.reply(request, &style).map_err(|error| Problem::of_error(&error, style.wording).into())
    }

    fn reply(&mut self, request: Request, style: &Style) -> Result<Reply, Error> {
        let Self { options, cache } = self;
        Ok(match request {
            Request::Catalog => Reply::Catalog(description::catalog(style)?),
            Request::Open { source, file, param } => Reply::Open(open::open(&source, file, param, style, options)?),
            Request::Merge { shards } => Reply::Merge(search::merge(shards, style)?),
            Request::Params { source } => {
                Reply::Params(source.file()?.params().map(|param| Param::new(param, None, style)).collect())
            }
            Request::Describe { source } => Reply::Describe(Description::new(cache, &source, style).into()),
            Request::Chains { source } => Reply::Chains(chains::chains(&source)?),
            Request::Fits { source, piece, pose } => Reply::Fits(cache.built(&source)?.fits(&piece, pose)),
            Request::View { source, position } => Reply::View(cache.built(&source)?.view(&position)?),
            Request::Carry { source, position } => Reply::Carry(cache.built(&source)?.carried(position)),
            Request::Give { source, position } => Reply::Give(cache.built(&source)?.giving(&position)?),
            Request::Link { source, position, from, to } => {
                Reply::Link(cache.built(&source)?.link(&position, [from, to], style, options)?)
            }
            Request::Hint { source, position, all } => {
                Reply::Hint(cache.built(&source)?.hint(&position, all == Some(true), style, options)?)
            }
            Request::Solve { source, index, distinct } => {
                Reply::Solve(cache.built(&source)?.solve(index, style, &options.clone().distinct(distinct))?)
            }
            Request::Count { source, distinct, each, year, checkpoint, limit } => {
                let options = limit.map(u64::from).into_iter().fold(options.clone(), SearchOptions::count_limit);
                let counter = search::counter(source, each, checkpoint, &options.distinct(distinct))?;
                Reply::Count(search::count(counter, year, style)?)
            }
            Request::Generate { source, seed, level, size, shape, kinds, walls } => {
                let shape = shape.map(|shape| Input::new("the shape", shape));
                let request = GenerateOptions { cards: None, level, size, shape, kinds, walls };
                Reply::Generate(cache.built(&source)?.generate(&request, &options.clone().seed(seed.into()))?)
            }
            Request::Export { source, what, format, position } => {
                let built: Result<&mut Built, Error> = cache.built(&source);
                Reply::Export(export::file(built, &source, what, &format, &position, style, options)?)
            }
        })
    }
}

impl std::fmt::Debug for Session {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Session").field("options", &self.options).finish_non_exhaustive()
    }
}
