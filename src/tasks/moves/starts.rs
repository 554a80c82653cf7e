//! New starts with the same pieces. Each is built again from its text, and solved, before it is given out.
//!
//! A level is relative to the pieces: it is a share of the range of moves that a first search finds for them.

use std::hash::BuildHasher;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::{MoveSearch, stop};
use crate::base::random::Random;
use crate::compile::CompiledMoves;
use crate::language::{CheckedPuzzle, MovePuzzle};
use crate::solvers::moves::{Bit, Meter, Starts};
use crate::tasks::deck::{self, Dealt, OnCard, Order, Shortage};
use crate::tasks::generate_options::does_not_apply;
use crate::tasks::solve::SolutionSearch;
use crate::{Error, GenerateOptions, Level, SearchOptions, Solution, message};

/// No start is that far, so the search gives the farthest that it finds.
const FARTHEST: RangeInclusive<u32> = u32::MAX..=u32::MAX;
/// How many climbs may fall short of a level before it is given up.
const CLIMBS: usize = 4;

#[derive(Clone)]
pub(crate) struct NewStart {
    pub text: String,
    /// Those of the example's file that give the same start.
    pub params: Vec<(String, String)>,
    /// It is built from that text.
    pub puzzle: Arc<MovePuzzle>,
    pub solution: Solution,
    pub level: Option<Level>,
}

pub(crate) fn new_starts(
    example: &CheckedPuzzle,
    request: &GenerateOptions,
    options: &SearchOptions,
    made: OnCard<'_, NewStart>,
) -> Result<Dealt<NewStart>, Error> {
    if let Some(setting) = request.layout_setting().or(request.clue_setting()) {
        return Err(does_not_apply(setting, message!("start-keeps-board")));
    }
    let joined = example.in_one_file()?;
    let example = joined.as_ref().unwrap_or(example);
    let puzzle = example.moves().expect("joining its files leaves the family as it is");
    puzzle.check_has_goal()?;
    let compiled = CompiledMoves::new(puzzle)?;
    let is_graded = request.grading_setting().is_some();
    // Decks of different seeds must agree on what is hard.
    let mut random = Random::new(if is_graded { 0 } else { options.seed.unwrap_or(0) });
    let mut meter = Meter::new(&options.for_inner_search().threads(options.threads));
    let first = Starts::new(&compiled.model, &compiled.start, &mut random, &mut meter)
        .and_then(|starts| Ok((starts.find(FARTHEST, &mut random, &mut meter)?, starts)));
    let (found, starts) = match first {
        Err(_) if is_graded => return Ok(Dealt::of(Vec::new(), Some(Shortage::Stopped))),
        Err(halt) => return Err(stop(halt, options)),
        Ok(first) => first,
    };
    let (farthest, most) = found.start.ok_or_else(|| Error::stopped(message!("no-other-start")))?;
    let range = found.nearest..=most;
    if !is_graded {
        return Ok(Dealt::of(vec![finished(example, &compiled, &farthest, None, options)?], None));
    }
    let make = |Order { level, .. }, seed, options: &SearchOptions| {
        let (mut random, mut meter, wanted) =
            (Random::new(seed), Meter::new(&options.for_inner_search()), moves_for(level, &range));
        for _ in 0..CLIMBS {
            let found = starts.find(wanted.clone(), &mut random, &mut meter).map_err(|halt| stop(halt, options))?;
            if let Some((start, _)) = found.start.filter(|(_, moves)| wanted.contains(moves)) {
                return Ok(Some((
                    finished(example, &compiled, &start, Some(level), options)?,
                    FxBuildHasher.hash_one(start),
                )));
            }
        }
        Ok(None)
    };
    deck::deal_in_parallel(&make, request, options, made)
}

/// Easy is from a sixth to a third of the way through the range, medium up to two thirds, and hard is the rest.
fn moves_for(level: Level, range: &RangeInclusive<u32>) -> RangeInclusive<u32> {
    let below = range.start() - 1;
    let at = |sixths: u32| below + (sixths * (range.end() - below)).div_ceil(6);
    match level {
        Level::Easy => at(1)..=at(2),
        Level::Medium => at(2) + 1..=at(4),
        Level::Hard => (at(4) + 1).min(at(6))..=u32::MAX,
    }
}

fn finished(
    example: &CheckedPuzzle,
    compiled: &CompiledMoves,
    start: &[Bit],
    level: Option<Level>,
    options: &SearchOptions,
) -> Result<NewStart, Error> {
    let (text, built) = example.with_start(compiled.puzzle(), &compiled.placements(start))?;
    let puzzle = built.moves().expect("a new start leaves the family as it is").clone();
    let solution = MoveSearch::new(&puzzle, &options.for_inner_search().threads(options.threads))?.next()?;
    let solution = solution.ok_or_else(|| {
        Error::new(message!("start-changes-rules")).with_hint(message!("start-cannot-be-written-hint"))
    })?;
    Ok(NewStart { params: built.params_beside(example), text, puzzle, solution, level })
}
