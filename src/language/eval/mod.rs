//! The evaluator, which gives every expression in a file its value.
//!
//! What is known is worked out at once, and what depends on unknowns becomes a term. A rule, a `let`, a param's default
//! and a constraint's argument all go through the same [`Evaluator`].
//!
//! | file | job |
//! | --- | --- |
//! | `evaluator`, `names`, `loops` | Walk an expression, and say where an error is. |
//! | `arguments`, `definitions` | The values that statements get, and those of `param`s and `let`s. |
//! | `declared`, `labels`, `derived` | `clue` and `require`, applied to those params; the clues of a solution. |
//! | `statements`, `unknowns`, `show` | `rule`, objectives, `find` and `show` to a [`Logic`](crate::model::logic::Logic). |
//! | `sketch`, `sentences` | What new puzzles start from, and clues that are sentences. |
//! | `moving` | `move` and `tile`, for the rules of a linking puzzle. |
//! | `rewrites` | The lists and cells of a `move` statement. |
//! | `rust_kinds` | The same for the unknowns and rules of a kind that is written in Rust. |
//! | `workspace`, `clues` | What evaluation builds up, and the limits on it. |
//! | `operators`, `equality`, `lookup`, `maps`, `codes` | The operators. |
//! | `words`, `lists`, `board`, `groups`, `faces`, `packing` | The built-in words. |
//!
//! A new built-in function is one line in the table of `words`, and a new word that is not called goes in `board`.
//! Either then works in every position.

mod arcs;
mod areas;
mod arguments;
mod board;
mod clues;
mod codes;
mod declared;
mod definitions;
mod derived;
mod equality;
mod evaluator;
mod faces;
mod groups;
mod labels;
mod lists;
mod lookup;
mod loops;
mod maps;
mod moving;
mod names;
mod operators;
mod packing;
mod points;
mod rewrites;
mod routes;
mod runs;
mod rust_kinds;
mod sentences;
mod show;
mod sketch;
mod statements;
mod two_way;
mod unknowns;
mod words;
mod workspace;

pub(super) use evaluator::{Evaluator, Paused};
pub(super) use moving::{Glimpse, Question};
pub(super) use names::{hides_users_name, is_built_in};
pub(super) use rewrites::RewriteRound;
pub(super) use statements::on_one_line;
