//! Other people's formats.

pub(crate) mod contest;
pub(crate) mod dot;
