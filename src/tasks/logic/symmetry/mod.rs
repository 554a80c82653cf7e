//! The symmetries of a puzzle that has only unknowns. They are found from its rules, whatever it is called.
//!
//! `motions` says what turning and mirroring the board does to the variables. A motion is a symmetry if it takes every
//! solution to a solution: `distinct` counts and lists solutions up to those. `breaking` uses symmetries, also of the
//! values, only to count faster.

mod breaking;
mod distinct;
mod motions;

use rustc_hash::FxHashSet;

pub(super) use breaking::without_symmetry;
pub(crate) use distinct::{DistinctSearch, Symmetries};
#[cfg(test)]
pub(super) use motions::moves;

use crate::language::ConstraintPuzzle;
use crate::model::logic::{Demand, Image, Logic, Overflow, Term};

/// The demands that the logic makes of the images of its variables, and not of the variables themselves. If there are
/// none, the images are a symmetry.
fn unmatched_demands(logic: &mut Logic, images: &[Image]) -> Result<Vec<Demand>, Overflow> {
    let own: FxHashSet<Demand> = logic.demands().into_iter().collect();
    let conditions: Vec<Term> = logic.instances.iter().map(|instance| instance.condition).collect();
    let conditions = logic.terms.substituted(&conditions, images)?;
    Ok(logic.terms.demands(conditions).into_iter().filter(|demand| !own.contains(demand)).collect())
}

/// A puzzle on the same board, with the rules of `logic` and these conditions too.
fn demanding(puzzle: &ConstraintPuzzle, mut logic: Logic, conditions: Vec<Term>) -> ConstraintPuzzle {
    let span = puzzle.logic.unknowns[0].span.clone();
    let added = conditions.into_iter().map(|condition| (condition, [].into(), [].into()));
    logic.add_rule("".into(), Some(span.line()), span, added);
    ConstraintPuzzle::new(puzzle.grid.clone(), None, logic)
}
