//! Counts the solutions of constraints over variables by a sweep that merges equal frontiers. This is also known as
//! frontier-based search (Kawahara, Inoue, Iwashita and Minato, 2017), or as the transfer-matrix method.
//!
//! The variables get their values in a fixed order. Each constraint is a [`Machine`] that reads the values of its own
//! variables as they come, and keeps what it must remember in a few bits: a partial sum, or which cells are joined. The
//! bits of all machines together are the *frontier*. Partial solutions with the same frontier have the same
//! completions, so a table only has to keep how many there are.
//!
//! A machine forgets everything after its last variable. So when one part of a puzzle is done before the next begins,
//! the table shrinks to one entry and the counts multiply. If only a total joins the parts, it has one for each sum.
//!
//! A [`Plan`] lays the machines out, and a [`Sweep`] runs it. A value is always a position in its variable's domain.

mod automaton;
mod count;
mod diagram;
mod groups;
mod layer;
mod loops;
mod machine;
mod plan;
mod projection;
mod ranks;
mod totals;
mod tuning;

pub(crate) use automaton::Automaton;
pub(crate) use count::{Sweep, Thinning};
pub(crate) use diagram::{Diagram, Diagrams, Level, TooLarge};
pub(crate) use groups::{Event, Groups, Property, Script};
pub(crate) use loops::Loop;
pub(crate) use machine::{Machine, Reified};
pub(crate) use plan::{Constraint, Plan, Role, Variable};
pub(crate) use ranks::solutions_at;
pub(crate) use totals::{Distinct, Total};
