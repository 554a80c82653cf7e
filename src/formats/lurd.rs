//! LURD: the steps of one piece on squares as the letters of their directions, with a capital where it moves another.

use itertools::Itertools;

use crate::base::limits;
use crate::geometry::{Cell, Lattice};
use crate::language::MovePuzzle;
use crate::model::PieceStep;
use crate::solvers::moves::Until;

fn letters() -> impl Iterator<Item = (char, Cell)> {
    Lattice::NAMED_STEPS.into_iter().filter_map(|(name, step)| Some((name.chars().next()?, step)))
}

/// Where the one piece starts, if it makes every step and each takes it to a neighbouring square.
pub(crate) fn walker(puzzle: &MovePuzzle) -> Option<Cell> {
    let ways = &puzzle.ways;
    let is_short = |ends: [Option<Cell>; 2]| {
        ends[0].zip(ends[1]).is_some_and(|(from, to)| letters().any(|(_, step)| from + step == to))
    };
    let are_short = ways.slides.iter().all(|slide| slide.until == Until::OneCell)
        && ways.rewrites.iter().all(|one| is_short(one.changes[0].1));
    let movers = ways
        .slides
        .iter()
        .flat_map(|slide| slide.pieces.iter().copied())
        .chain(ways.rewrites.iter().map(|one| one.changes[0].0));
    let piece = movers.dedup().exactly_one().ok().filter(|&piece| are_short && ways.keeps_number_of(piece))?;
    let only = puzzle.start.iter().filter(|placed| placed.piece_index() == piece).exactly_one().ok()?;
    puzzle.grid.lattice().has_four_sides().then(|| only.first_cell())
}

/// `None` if the puzzle's steps cannot be written so.
pub(crate) fn write(puzzle: &MovePuzzle, steps: &[PieceStep]) -> Option<String> {
    walker(puzzle)?;
    let letter = |step: &PieceStep| {
        let way = step.mover().to? - step.mover().from?;
        let (letter, _) = letters().find(|&(_, step)| step == way)?;
        Some(if step.changes.len() > 1 { letter.to_ascii_uppercase() } else { letter })
    };
    steps.iter().map(letter).collect()
}

/// The cells that the piece goes through, from its start. A number repeats the letter after it. Capitals are not
/// checked, since the board says whether a step is a push. `None` if the text is anything else.
pub(crate) fn read(puzzle: &MovePuzzle, text: &str) -> Option<Vec<Cell>> {
    let text = text.trim().trim_start_matches('{').trim_end_matches('}');
    let (mut path, text) = (vec![walker(puzzle)?], text.split_whitespace().join("").to_ascii_lowercase());
    for run in text.split_inclusive(|c: char| !c.is_ascii_digit()) {
        let (times, step) = letters().find_map(|(letter, step)| Some((run.strip_suffix(letter)?, step)))?;
        let times: usize = if times.is_empty() { 1 } else { times.parse().ok()? };
        limits::LIST_VALUES.check(path.len().saturating_add(times)).ok()?;
        (0..times).for_each(|_| path.push(path[path.len() - 1] + step));
    }
    (path.len() > 1).then_some(path)
}
