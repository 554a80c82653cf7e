//! The searches. They know nothing of files or puzzles.

pub(crate) mod cdcl;
pub(crate) mod cover;
pub(crate) mod linking;
mod luby;
