//! A syntax tree and parameters to a checked [`Puzzle`].

mod build;
mod date;
mod datum;
mod family;
mod file;
mod fingerprint;
mod params;
mod piece;
mod piece_builder;
mod puzzle;
mod regions;
mod replay;
mod rewrite;
mod scope;
mod shipped;
mod value;

pub(crate) use date::{Date, MONTHS};
pub(crate) use datum::{Datum, DatumKind, NamedData};
pub(crate) use family::Family;
pub use file::PuzzleFile;
pub(crate) use fingerprint::Fingerprint;
pub(crate) use params::ParamType;
pub use params::Params;
pub(crate) use piece::Orientation;
pub use piece::{Piece, Placement};
pub(crate) use puzzle::{Body, Constraint, Linking, Packing};
pub use puzzle::{Puzzle, Solution};
pub(crate) use rewrite::Rewrite;
pub(crate) use shipped::SHIPPED;
pub(crate) use value::Setting;
pub use value::Value;
