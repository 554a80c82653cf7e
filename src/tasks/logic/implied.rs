//! An `implied` rule is trusted, so a false one can lose solutions. This looks for a solution that breaks one.

use std::sync::Arc;

use super::session::Session;
use crate::compile::logic::Selectors;
use crate::language::ConstraintPuzzle;
use crate::model::logic::{Instance, Logic, Rule};
use crate::solvers::cdcl::SatResult;
use crate::{Error, SearchOptions, message};

/// Fails if some solution breaks the `implied` statement at this position. Otherwise gives its rule, and whether about
/// `budget` work was enough to prove that none does.
pub(crate) fn check_implied(puzzle: &ConstraintPuzzle, statement: usize, budget: u64) -> Result<(Rule, bool), Error> {
    let aids = puzzle.aids.as_ref().expect("the statement is one of the puzzle's aids");
    let mut implied = aids.evaluate(&[statement], &puzzle.logic.terms)?;
    let (rule, instances) = (implied.rules[0].clone(), std::mem::take(&mut implied.instances));
    let all_hold = implied.terms.and(instances.iter().map(|instance| instance.condition));
    let some_fails = Instance { rule: 0, condition: implied.terms.not(all_hold), cells: [].into(), clues: [].into() };
    let doubting = Arc::new(puzzle.with_rules(Logic { instances: vec![some_fails], ..implied }));

    let mut session = Session::new(&doubting, Selectors::None, &SearchOptions::new())?;
    let outcome = session.solve(&[], budget)?;
    if outcome != SatResult::Satisfiable {
        return Ok((rule, outcome == SatResult::Unsatisfiable));
    }
    let evaluation = doubting.evaluate(&session.checked_solution()?);
    let broken = instances.iter().find(|instance| !evaluation.holds(instance.condition));
    let cells = broken.map_or(Vec::new(), |instance| doubting.logic.cells_about(instance));
    let fault = match cells.into_iter().find(|&cell| puzzle.grid.contains(cell)) {
        Some(cell) if instances.len() > 1 => message!("implied-is-false-at", cell),
        _ => message!("implied-is-false"),
    };
    Err(Error::new(fault).with_hint(message!("implied-is-false-hint")).at(&rule.span))
}
