//! Text to a tree with spans, and drawings to grids.

mod complaints;
mod drawing;
mod formula;
mod formula_builder;
mod glance;
mod honeycomb;
mod invariants;
mod layout;
mod parser;
mod reader;
mod rule_statements;
mod scan;
mod table;
mod tree;
mod write;

pub(crate) use drawing::Drawing;
pub(crate) use formula::{Clause, Formula, FormulaForm, Input, Operator, spacing_hint};
pub(crate) use glance::{is_ruled_grid, looks_like_picture, starts_with_statement};
pub(crate) use parser::{parse, parse_value};
pub(crate) use tree::{
    Expr, ExprForm, Find, GridShape, Mention, Name, ParamDeclaration, ShowStyle, Statement, StatementForm,
    WrittenArgument,
};
pub(crate) use write::{picture_rows, picture_text, quoted, word, wording};
