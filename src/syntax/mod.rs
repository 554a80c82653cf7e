//! The grammar turns a file's text into statements and expressions, each with its place. A picture stays text until it
//! is known what it is for, and is then read as a grid.

mod clues;
mod complaints;
mod drawing;
mod expr;
mod expr_builder;
mod glance;
mod honeycomb;
mod invariants;
mod layout;
mod parser;
mod prematched;
mod reader;
mod readings;
mod scan;
mod statement;
mod table;
mod write;

pub(crate) use clues::{AddressDeclaration, ClueDeclaration, Derivation, Site, StreamCall};
pub(crate) use drawing::Drawing;
pub(crate) use expr::{Argument, Clause, Expr, ExprForm, Mention, Name, Operator, has_no_signs};
pub(crate) use glance::{is_ruled_grid, looks_like_picture, starts_with_statement};
pub(crate) use parser::{parse, parse_value};
pub(crate) use prematched::parse_prematched;
pub(crate) use statement::{
    Aid, Aspect, Find, GridShape, Movement, ParamDeclaration, ShowStyle, Sketched, Statement, StatementForm,
};
pub(crate) use write::{clue_word, picture_rows, picture_text, quoted, word, wording};
