//! Chooses an order of the options in which a first solution comes quickly.
//!
//! In a deep puzzle an early mistake may show only hundreds of pieces later, and backtracking never gets back to it,
//! while another order would have had no trouble. So a few orders get a short trial each. The search that follows is
//! complete in any of them. The search has restarts of its own, but an order that is chosen here also serves every
//! later question of a hint or a challenge, and is listed on all threads.

use super::Compiled;
use super::tuning;
use crate::base::random::Random;
use crate::language::Packing;
use crate::model::Placement;
use crate::solvers::cover::{Stream, Unit};
use crate::{Error, SearchOptions, Solver};

#[derive(Clone, Copy)]
pub(crate) struct Shuffle {
    seed: u64,
    thinning: usize,
}

impl Shuffle {
    pub(super) fn apply(self, placements: &mut Vec<Placement>) {
        let mut random = Random::new(self.seed);
        let mut moved: Vec<Placement> = placements.extract_if(.., |_| random.below(self.thinning) == 0).collect();
        random.shuffle(&mut moved);
        placements.splice(..0, moved);
    }
}

impl Packing {
    /// For finding solutions rather than counting them. The seed of `options` shuffles the options.
    pub(crate) fn compile_to_solve(&self, options: &SearchOptions) -> Result<Compiled, Error> {
        let shuffle = |trial: usize| {
            let seed = options.seed.unwrap_or(0).wrapping_add((trial as u64) << 48);
            (trial > 0 || options.seed.is_some()).then_some(Shuffle { seed, thinning: tuning::THINNINGS[trial] })
        };
        let first = self.compile_with(shuffle(0), &[])?;
        let smallest = self.pieces.iter().map(|piece| piece.size()).min().unwrap_or(1);
        let copies = self.pieces.iter().fold(0, |copies: usize, piece| copies.saturating_add(*piece.count.end()));
        let entries = first.matrix.entry_count();
        let is_deep = copies.min(self.grid.volume() / smallest) >= tuning::DEEP;
        let is_left_to_the_race = || entries > tuning::MOST_ENTRIES_TO_REORDER || first.matrix.suits_cdcl();
        if !is_deep
            || options.seed.is_none() && is_left_to_the_race()
            || options.solver == Solver::Learning
            || first.quick_reasons().next().is_some()
        {
            return Ok(first);
        }
        let is_settled = |compiled: &Compiled| {
            let mut budget = tuning::TRIAL_WORK + tuning::TRIAL_WORK_PER_ENTRY * entries as u64;
            Stream::of(&compiled.engine(options.solver), Unit::root(), options)
                .without_portfolio()
                .next_within(&mut budget)
                .is_ok()
        };
        if is_settled(&first) {
            return Ok(first);
        }
        let trials = if entries > tuning::MOST_ENTRIES_TO_REORDER { tuning::THINNINGS.len() - 1 } else { 1 }
            ..tuning::THINNINGS.len();
        for trial in trials.take_while(|_| options.poll().is_ok()) {
            let compiled = self.compile_with(shuffle(trial), &[])?;
            if is_settled(&compiled) {
                return Ok(compiled);
            }
        }
        Ok(first)
    }
}
