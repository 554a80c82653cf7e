//! Solutions for people.

pub(crate) mod links;
