//! A file's `pattern` statements, which hints read as further rules.

use crate::language::ConstraintPuzzle;
use crate::model::logic::{Evaluation, Instance, Logic};
use crate::syntax::Aid;
use crate::{Error, message};

/// Adds the patterns of a puzzle after all the rules of a logic that has its variables.
pub(super) fn add_patterns(puzzle: &ConstraintPuzzle, logic: &mut Logic) -> Result<(), Error> {
    let Some(aids) = &puzzle.aids else { return Ok(()) };
    let statements = aids.statements(Aid::Pattern);
    if !statements.is_empty() {
        let (patterns, first_rule) = (aids.evaluate(&statements, &logic.terms)?, logic.rules.len());
        // Their clues are numbered by pictures of their own, and a pattern is named by its cells anyway.
        let renumbered = |one: Instance| Instance { rule: first_rule + one.rule, clues: [].into(), ..one };
        logic.instances.extend(patterns.instances.into_iter().map(renumbered));
        logic.rules.extend(patterns.rules);
        logic.terms = patterns.terms;
    }
    Ok(())
}

/// Fails if the solution breaks one of these instances of patterns.
pub(super) fn check_patterns(logic: &Logic, patterns: &[Instance], solution: &Evaluation) -> Result<(), Error> {
    let Some(broken) = patterns.iter().find(|instance| !solution.holds(instance.condition)) else { return Ok(()) };
    let fault = match logic.cells_about(broken).first() {
        Some(cell) => message!("implied-is-false-at", cell),
        None => message!("implied-is-false"),
    };
    Err(Error::new(fault).with_hint(message!("pattern-is-false-hint")).at(&logic.rules[broken.rule].span))
}
