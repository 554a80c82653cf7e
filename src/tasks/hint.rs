//! What to do in a position: the next step or, if the position is dead, the fewest entries to erase.
//!
//! Rules are explained by `explain::Explainer`, and shapes by `explain::Fitter`. A puzzle of marks has both: its exact
//! cover says quickly whether there is a solution, and its constraints, spelt out as rules, say why a step is right.

use std::sync::Arc;

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use super::explain::{Erasure, Explainer, Fitter, Objection, PACKING_PATIENCE, Walk};
use super::logic::LogicSearch;
use super::solve::SolutionSearch;
use crate::base::search::Stopped;
use crate::language::{ConstraintPuzzle, Packing};
use crate::model::Entries;
use crate::model::logic::Step;
use crate::{Candidates, Cell, Error, Message, SearchOptions, Solution};

pub(crate) enum Guidance {
    Next {
        /// The position, with the given pieces.
        before: Solution,
        /// The steps that lead to the next entry or, in a puzzle that has only pieces, to the next piece.
        steps: Vec<Step>,
        /// The numbers of solutions before and after them, if those were quick to find.
        remaining: [Option<BigUint>; 2],
    },
    Finished(Solution),
    /// Several solutions are left, and nothing is known to be forced. The message says whether that is proved.
    Open(Solution, Message),
    Erase(Erasure, Objection),
    /// The entries are right, but the candidates of these cells lack a value that is needed.
    Pencil(Solution, Vec<Cell>),
    /// Even the empty board has no solution.
    Unsolvable,
}

/// The puzzle must have no origin, and the position must have its given pieces if it has rules.
pub(crate) fn advise(
    puzzle: &Arc<ConstraintPuzzle>,
    position: &Entries,
    options: &SearchOptions,
) -> Result<Guidance, Error> {
    if position.candidates.is_empty() {
        return by_entries(puzzle, position, options);
    }
    // Every step follows from the entries alone, so a slip in the candidates cannot lead to a wrong one.
    let entries = Entries { candidates: Vec::new(), ..position.clone() };
    let solution_at = |position: &Entries| LogicSearch::new(&Arc::new(puzzle.at(position)), options)?.next();
    if solution_at(position)?.is_none()
        && let Some(solution) = solution_at(&entries)?
    {
        let lacks_its_value = |(cell, values): &&(Cell, Vec<String>)| {
            puzzle.written_in(&solution, *cell).is_none_or(|own| !values.contains(&own))
        };
        let cells = position.candidates.iter().filter(lacks_its_value).map(|&(cell, _)| cell).collect();
        return Ok(Guidance::Pencil(entries.known, cells));
    }
    let mut guidance = by_entries(puzzle, &entries, options)?;
    if let Guidance::Next { steps, .. } = &mut guidance {
        steps.retain(|step| step.has_entries() || !is_pencilled_already(step, position));
    }
    Ok(guidance)
}

/// Whether the candidates of a position lack all that a step crosses out.
fn is_pencilled_already(step: &Step, position: &Entries) -> bool {
    let is_gone = |crossed: &Candidates| {
        let lacks_them = |left: &[String]| !crossed.values.iter().any(|value| left.contains(value));
        position.candidates.iter().any(|(cell, left)| *cell == crossed.cell && lacks_them(left))
    };
    step.reasoning.as_ref().is_some_and(|it| !it.crossed_out.is_empty() && it.crossed_out.iter().all(is_gone))
}

fn by_entries(puzzle: &Arc<ConstraintPuzzle>, position: &Entries, options: &SearchOptions) -> Result<Guidance, Error> {
    let by_rules = puzzle.has_rules().then(|| by_rules(puzzle, position, options)).transpose()?;
    match (by_rules, puzzle.exact_cover()) {
        // Where no piece is forced, any that leads to a solution is still a help.
        (None | Some(Guidance::Open(..)), Some(packing)) => by_fitting(puzzle, &packing, position, options),
        (Some(Guidance::Next { before, steps, .. }), Some(packing)) if may_hang(&packing, &before, &steps) => {
            by_fitting(puzzle, &packing, position, options)
        }
        (guidance, _) => Ok(guidance.expect("a puzzle with no rules is an exact cover")),
    }
}

/// Whether some steps put a piece with a shape above a cell that is still empty.
fn may_hang(packing: &Packing, before: &Solution, steps: &[Step]) -> bool {
    let cells = || steps.iter().flat_map(|step| &step.placements).flat_map(|piece| piece.cells());
    let filled: FxHashSet<_> = before.placements().iter().flat_map(|piece| piece.cells()).chain(cells()).collect();
    let mut beneath = cells().flat_map(|cell| packing.grid.lattice().below(cell));
    !packing.has_only_marks() && beneath.any(|cell| packing.grid.contains(cell) && !filled.contains(&cell))
}

fn by_rules(puzzle: &Arc<ConstraintPuzzle>, entries: &Entries, options: &SearchOptions) -> Result<Guidance, Error> {
    let (position, rest) = (entries.all_turned()?.clone(), Arc::new(puzzle.at(entries)));
    let Some(solution) = LogicSearch::new(&rest, options)?.next()? else {
        let Some(erasure) = Erasure::find(puzzle, &position, options)? else { return Ok(Guidance::Unsolvable) };
        let objection = Objection::by_rules(&rest, &erasure, options);
        return Ok(Guidance::Erase(erasure, objection));
    };
    // Nobody need cross out the cells that stay empty.
    if puzzle.has_only_pieces() && solution.placements() == position.placements() {
        return Ok(Guidance::Finished(position));
    }
    let mut walk = Explainer::new(puzzle, &solution, options)?.walk(&position);
    let steps = if puzzle.has_only_pieces() { to_next_piece(&mut walk)? } else { up_to(&mut walk, Step::has_entries)? };
    Ok(match steps {
        Some(steps) => Guidance::Next { before: position, steps, remaining: [None, None] },
        None if walk.is_finished() => Guidance::Finished(position),
        None => Guidance::Open(position, walk.why_open()),
    })
}

/// The steps that cross cells out, and then the one that places a piece. `None` unless a short search forces one.
fn to_next_piece(walk: &mut Walk) -> Result<Option<Vec<Step>>, Stopped> {
    walk.patience = PACKING_PATIENCE;
    up_to(walk, |step| !step.placements.is_empty())
}

fn up_to(walk: &mut Walk, is_last: fn(&Step) -> bool) -> Result<Option<Vec<Step>>, Stopped> {
    let mut steps = Vec::new();
    while !steps.last().is_some_and(is_last) {
        let Some(step) = walk.next_step()? else { return Ok(None) };
        steps.push(step);
    }
    Ok(Some(steps))
}

fn by_fitting(
    puzzle: &Arc<ConstraintPuzzle>,
    packing: &Packing,
    position: &Entries,
    options: &SearchOptions,
) -> Result<Guidance, Error> {
    let compiled = packing.compile_to_solve(options)?;
    if compiled.quick_reasons().next().is_some() {
        return Ok(Guidance::Unsolvable);
    }
    let (fitter, is_spelt_out) = (Fitter::new(&compiled, position, options), puzzle.marks().is_some());
    let Some(solution) = fitter.solve()? else {
        let Some(erasure) = fitter.erasure()? else { return Ok(Guidance::Unsolvable) };
        let at_position = Arc::new(puzzle.at(position));
        let objection = match is_spelt_out {
            true => Objection::by_rules(&at_position, &erasure, options),
            false => Objection::by_fitting(&at_position, &erasure, fitter.broken_rule()),
        };
        return Ok(Guidance::Erase(erasure, objection));
    };
    let before = Solution { values: puzzle.blank().values, ..fitter.as_in(&solution) };
    let placed: FxHashSet<_> = before.placements().iter().collect();
    let rest = Vec::from_iter(solution.placements().iter().filter(|piece| !placed.contains(piece)).cloned());
    if rest.is_empty() || packing.verify(before.placements()).is_ok() {
        return Ok(Guidance::Finished(before));
    }

    let mut step = fitter.next_step(&mut fitter.board(), &fitter.standing(before.placements(), rest));
    let after = fitter.count(&step.placements);
    let all = if step.is_forced() { after.clone() } else { after.as_ref().and_then(|_| fitter.count(&[])) };
    if all.is_some() && all == after {
        step = step.proved_by_search();
    }
    let by_constraints = match step.is_forced() && is_spelt_out && !puzzle.has_rules() {
        true => to_next_piece(&mut Explainer::new(puzzle, &solution, options)?.walk(&before))?,
        false => None,
    };
    Ok(Guidance::Next { before, steps: by_constraints.unwrap_or(vec![step]), remaining: [all, after] })
}
