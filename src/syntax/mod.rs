//! The grammar turns a file's text into statements and expressions, each with its place. A picture stays text until it
//! is known what it is for, and is then read as a grid.

mod complaints;
mod drawing;
mod expr;
mod expr_builder;
mod glance;
mod honeycomb;
mod invariants;
mod layout;
mod parser;
mod reader;
mod scan;
mod statement;
mod table;
mod write;

pub(crate) use drawing::Drawing;
pub(crate) use expr::{Argument, Clause, Expr, ExprForm, Mention, Name, Operator, has_no_signs};
pub(crate) use glance::{is_ruled_grid, looks_like_picture, starts_with_statement};
pub(crate) use parser::{parse, parse_value};
pub(crate) use statement::{Find, GridShape, ParamDeclaration, ShowStyle, Statement, StatementForm};
pub(crate) use write::{picture_rows, picture_text, quoted, word, wording};
