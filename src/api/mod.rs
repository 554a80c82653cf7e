//! The library as programs see it: a facade over the folders before this one.

pub(crate) mod answers;
mod book;
mod cases;
mod collection;
mod counter;
mod family;
mod file;
mod loader;
mod play;
mod puzzle;
mod records;
pub mod request;
mod series;
mod solutions;
mod unknowns;

pub use book::Book;
pub use collection::{Collection, Counted};
pub use counter::Counter;
pub use file::{Param, PuzzleFile};
pub use loader::Loader;
pub use play::{Tray, Worksheet};
pub use puzzle::Puzzle;
pub use records::{Mark, Marks, Record, Records, Standing};
pub use series::Series;
pub use solutions::{Solutions, Written};
pub use unknowns::Unknown;
