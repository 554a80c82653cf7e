//! What it takes to add a constraint kind. The built-in kinds use nothing else.
//!
//! Describe the kind with a [`Kind`], implement [`PackingRule`] or [`LinkingRule`] or fill in [`LogicRules`], and add
//! it to a [`Registry`]. `docs/extending.md` walks through one of each.

mod arrangement;
mod built_in;
mod compiler;
mod expr;
mod kind;
mod linking_rule;
mod logic_rules;
mod part;
mod regions;
mod registry;
mod rule;
mod signature;
mod value;

pub use arrangement::Arrangement;
#[cfg(test)]
pub(crate) use built_in::BUILT_IN;
pub(crate) use built_in::points;
pub use compiler::Compiler;
pub(crate) use compiler::{Column, Compilation};
pub use expr::Expr;
pub(crate) use kind::Rule;
pub use kind::{Arguments, Kind};
pub use linking_rule::{LinkPlan, LinkingRule, Negatives};
pub(crate) use logic_rules::Declaration;
pub use logic_rules::LogicRules;
pub use part::Part;
pub(crate) use part::amount;
pub(crate) use regions::{Area, area_calls, area_words, region_order};
pub use registry::Registry;
pub(crate) use rule::CellRole;
pub use rule::{CellPlan, PackingRule};
pub(crate) use signature::Signature;
pub use signature::{Argument, Type};
pub(crate) use value::Equipment;
pub use value::Value;

pub use crate::model::Piece;
pub use crate::solvers::linking::Direction;
pub(crate) use crate::solvers::linking::Goal;
