//! Checking a solution by plain evaluation. Only the values of helpers are searched for.

use crate::compile::logic::{Encoding, Pieces, Selectors};
use crate::language::{Checked, ConstraintPuzzle};
use crate::solvers::cdcl::{Constraints, Lit, SatResult};
use crate::{Error, SearchOptions, Solution, Violation, message};

pub(crate) fn verify(puzzle: &ConstraintPuzzle, solution: &Solution) -> Result<(), Violation> {
    if puzzle.check(solution)? == Checked::Valid {
        return Ok(());
    }
    let unchecked = |error: Error| Violation::new(message!("helpers-not-found", cause = error.words()), []);
    let mut encoding = with_values(puzzle, solution).map_err(unchecked)?;
    let selectors = encoding.selectors().to_vec();
    if encoding.solver().solve(&selectors, u64::MAX) == SatResult::Satisfiable {
        let mut whole = solution.clone();
        whole.values = encoding.solution().values;
        return puzzle.check(&whole).map(|_| ());
    }
    let core: Vec<Lit> = encoding.solver().core();
    let blamed = core.last().and_then(|last| selectors.iter().position(|selector| selector == last));
    let violation = puzzle.violation(&puzzle.logic.instances[blamed.unwrap_or(0)]);
    let message = match (core.len(), &violation.message) {
        (2.., fault) => message!("fails-with-other-rules", fault),
        (_, fault) => message!("fails-for-all-helpers", fault),
    };
    Err(Violation { message, ..violation })
}

/// The rules, with all that the solution says as facts.
fn with_values(puzzle: &ConstraintPuzzle, solution: &Solution) -> Result<Encoding, Error> {
    let pieces = Pieces::Placed(solution.placements());
    let mut encoding = Encoding::new(&puzzle.logic, pieces, Selectors::EachInstance, &SearchOptions::new())?;
    for (_, variable) in puzzle.logic.unknowns.iter().flat_map(|unknown| unknown.entries()) {
        if let Some(value) = solution.values.get(variable) {
            let fact = encoding.has_value(variable, value)?;
            encoding.solver().add_clause(&[fact]);
        }
    }
    Ok(encoding)
}
