//! Files with one picture on each line, as puzzles are passed around in bulk, and the table of their counts.

mod counts;
mod entry;
mod lines;

pub(crate) use counts::CountWriter;
pub(crate) use entry::is_heading;
pub(crate) use lines::{Line, Lines};
