//! A book has puzzles on pages to print, each genre's rules once, and then the answers.
//!
//! `setup` has the user's choices, `rows` sets puzzles side by side, and `pages` fills pages with those rows. A page is
//! a [`Figure`] like any other, which `svg` here or [`pdf`](super::pdf) writes out.

mod pages;
mod rows;
mod setup;
mod svg;

pub(crate) use pages::Pages;
pub use setup::{PageSetup, Paper};

use super::Figure;

/// One puzzle, drawn and worded.
pub(crate) struct Leaf {
    pub genre: String,
    /// A paragraph for each.
    pub rules: Vec<String>,
    /// What the rules leave open and the picture does not show, such as `Stars: 2`.
    pub settings: String,
    /// What tells it from the others of its genre, such as a date. It is often empty.
    pub name: String,
    pub level: String,
    pub puzzle: Figure,
    pub answer: Option<Figure>,
    pub has_other_answers: bool,
    /// Whether its colours are clues, as a toy's are not.
    pub reads_colours: bool,
}
