//! The tests of the library and the command from outside the crate. They are one program, so that they link once.

mod architecture;
mod audits;
mod books;
mod cards;
mod catalog;
mod clues;
mod collections;
mod commands;
mod counts;
mod design;
mod docs;
mod errors;
mod gallery;
mod genres;
mod hard;
mod hints;
mod input;
mod library;
mod linking_kinds;
mod linking_levels;
mod linking_rules;
mod long_counts;
mod messages;
mod moves;
mod new_puzzles;
mod one_model;
mod output;
mod packing_kinds;
mod page;
mod pictures;
mod play;
mod pointing;
mod positions;
mod records;
mod requests;
mod requests_of_programs;
mod rules;
mod saved;
mod support;
mod toys;

// Here `crate` is this program, which has only the library's public items. So the command line compiles only if it uses
// nothing else.
use puzzle_engine::*;

#[path = "../../src/cli/mod.rs"]
mod cli;
