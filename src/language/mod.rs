//! This folder turns a file's statements and the values of its params into a checked puzzle. It also has the plain
//! checks of that puzzle's solutions.

mod address;
mod aids;
mod build;
mod choices;
mod clues;
mod collection;
mod constraint_puzzle;
mod environment;
mod eval;
mod file;
mod fingerprint;
mod linking;
mod lints;
mod modules;
mod move_rules;
mod param_value;
mod params;
mod piece_builder;
mod piece_sets;
mod puzzle;
mod replay;
mod rewrite;
mod rules_fingerprint;
mod rules_on_pieces;
mod sample_cells;
mod series;
pub(crate) mod shipped;
mod verdicts;
mod verify;

pub(crate) use address::{Genre, Holder, Stream};
pub(crate) use aids::Aids;
pub(crate) use clues::BLANK;
pub use clues::PossibleClue;
pub(crate) use collection::PictureParam;
pub(crate) use constraint_puzzle::{Checked, ConstraintPuzzle, Origin};
pub(crate) use environment::Environment;
pub(crate) use file::ParsedFile;
pub(crate) use fingerprint::Fingerprint;
pub(crate) use linking::Linking;
pub use param_value::ParamValue;
pub use params::{ParamType, Params};
pub(crate) use puzzle::{Body, CheckedPuzzle, Constraint, Packing};
pub(crate) use rewrite::Rewrite;
pub(crate) use series::{CaseList, VaryingParam};
pub(crate) use shipped::SHIPPED;
