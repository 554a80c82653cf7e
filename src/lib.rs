//! A solver for packing, logic, sliding and tile-linking puzzles that are described in `.puz` files.
//!
//! Parse a [`PuzzleFile`], give it [`Params`] to build a [`Puzzle`], and ask that for solutions or a count:
//!
//! ```
//! use puzzle_engine::{Params, PuzzleFile, SearchOptions};
//!
//! let file = PuzzleFile::shipped("calendar")?;
//! let puzzle = file.build(&Params::new().set("date", "12-3"))?;
//! for solution in puzzle.solutions(&SearchOptions::new())?.take(2) {
//!     let solution = solution?;
//!     assert_eq!(solution.placements().len(), 8);
//!     println!("{}", puzzle.draw(&solution));
//! }
//! assert_eq!(puzzle.count(&SearchOptions::new())?.to_u64(), Some(67));
//! # Ok::<(), puzzle_engine::Error>(())
//! ```
//!
//! A linking puzzle is also a [`Game`] that can be played:
//!
//! ```
//! use puzzle_engine::{Params, PuzzleFile, SearchOptions};
//!
//! let mut game = PuzzleFile::shipped("shisen-sho")?.build(&Params::new().set("board", "{AA/AB/BA}"))?.game()?;
//! while let Some(hint) = game.hint(&SearchOptions::new())? {
//!     let [from, to] = hint.ends();
//!     game.play(from, to)?;
//! }
//! assert!(game.is_cleared());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The library reads no file and no clock, and starts no thread unless asked to. A [`Loader`] opens other formats,
//! most tasks give an [`Answer`], and new constraint kinds are in [`kinds`]. `docs/library.md` is the guide.

#![warn(missing_docs)]

// The parser that pest derives without `std` names this crate.
extern crate alloc;

mod api;
mod base;
#[cfg(feature = "cli")]
pub mod cli;
mod compile;
mod formats;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod geometry;
pub mod kinds;
mod language;
mod model;
mod render;
mod solvers;
mod syntax;
mod tasks;

pub use api::answers::{
    Advice, Answer, Audit, Challenge, Deck, Design, Designs, Estimate, Export, Guess, Hint, Inventory, OpenMove,
    Rulings, Status, Summary, Totals, Verification,
};
pub use api::request;
pub use api::{
    Book, Collection, Counted, Counter, Loader, Mark, Marks, Param, Puzzle, PuzzleFile, Record, Records, Series,
    Solutions, Standing, Tray, Unknown, Worksheet, Written,
};
pub use base::error::{Error, Location};
pub use base::input::Input;
pub use base::message::{Language, Message, Setting, ToMessage, Wording};
pub use base::note::Note;
pub use base::search::{Count, Progress, SearchOptions, Solver};
pub use base::stats::Stats;
pub use base::text::printable;
pub use formats::contest::Contest;
pub use formats::kind::FileKind;
pub use formats::position::Position;
pub use geometry::{Cell, Grid};
pub use language::{MoveGame, ParamType, ParamValue, Params, PossibleClue};
pub use model::Symmetry;
pub use model::logic::{Entry, Place};
pub use model::{
    Because, Candidates, Change, ExactCover, Game, Level, Link, PieceStep, Placement, Pose, Reasoning, Refusal, Role,
    Solution, Stage, Technique, Verdict, Violation,
};
#[cfg(feature = "pdf")]
pub use render::Fonts;
pub use render::{Format, PageSetup, Paper, Style};
pub use solvers::linking::{Board, Difficulty, Move, Square};
pub use tasks::audit::AuditedClue;
pub use tasks::count::Shard;
pub use tasks::generate_options::GenerateOptions;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct GuideExamples;
