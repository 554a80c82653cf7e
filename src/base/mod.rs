//! What every other folder stands on: text, messages, errors, limits, random numbers and the stop signal.

pub(crate) mod error;
pub(crate) mod input;
pub(crate) mod limits;
pub(crate) mod message;
pub(crate) mod note;
pub(crate) mod parallel;
pub(crate) mod random;
pub(crate) mod search;
pub(crate) mod sorting;
pub(crate) mod stats;
pub(crate) mod text;
