//! Formats for programs: other people's, and our own saved solutions.

pub(crate) mod answer;
pub(crate) mod burr;
pub(crate) mod cnf;
pub(crate) mod collection;
pub(crate) mod contest;
pub(crate) mod data;
pub(crate) mod dlx;
pub(crate) mod dot;
pub(crate) mod foreign;
pub(crate) mod imported;
pub(crate) mod kind;
pub(crate) mod listing;
pub(crate) mod lurd;
pub(crate) mod making;
pub(crate) mod non;
pub(crate) mod page_link;
pub(crate) mod params;
pub(crate) mod position;
pub(crate) mod puzz_link;
pub(crate) mod records;
pub(crate) mod saved;
pub(crate) mod saved_reasoning;
pub(crate) mod saved_steps;
pub(crate) mod saved_values;
pub(crate) mod table;
pub(crate) mod used;
mod xml;
