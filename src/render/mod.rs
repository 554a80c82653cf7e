//! Puzzles and their answers are drawn here for people, as text for a terminal and as SVG.
//!
//! Every drawing takes the same two steps. A [`Picture`] says what to draw: a puzzle, how far it is solved, and what to
//! point out. It is composed into a [`scene::Scene`], which says what lies in each cell and on each line, and knows
//! nothing of rules. Then `text/` or `svg/` draws that scene. So a new sort of clue is a field of the scene, a few lines
//! in `scene/shows.rs` that fill it in, and a few lines in `text/` and in `svg/` that draw it.

mod as_read;
mod book;
mod explanation;
pub(crate) mod moves;
mod paint;
#[cfg(feature = "pdf")]
mod pdf;
mod picture;
mod proof;
mod scene;
mod style;
mod svg;
mod table;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use as_read::{as_read, board_as_read};
pub(crate) use book::{Leaf, Pages};
pub use book::{PageSetup, Paper};
pub(crate) use explanation::{Explanation, in_sequence};
#[cfg(feature = "pdf")]
pub use pdf::Fonts;
pub(crate) use picture::{Artist, Highlight, Picture, moves_figure};
pub(crate) use proof::proof_text;
pub(crate) use scene::{areas, first_stretch, pegs};
pub(crate) use style::in_every_language;
pub use style::{Format, Style};
pub(crate) use svg::{Document, Figure, heat_map, sheet};
pub(crate) use text::links;
