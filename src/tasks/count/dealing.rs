//! The units with which a count starts, and which of them each shard gets.
//!
//! Every shard makes the same list of units, and keeps each Nth. It also hashes the whole list, so that `merge` can
//! refuse shards that were cut in different ways. Saved shards hold that hash, so what goes into it must not change.

use super::tally::{SavedUnit, Sum};
use super::{Job, Shard, Tally};
use crate::compile::Problem;
use crate::language::Fingerprint;
use crate::solvers::cover::{Unit, split};
use crate::tasks::tuning;
use crate::{Error, Setting};

impl Job {
    /// The tally before any work: of the whole count, or of one shard.
    pub fn start(&self, shard: Option<Shard>) -> Result<Tally, Error> {
        shard.map_or(Ok(()), |_| self.refuse_if_indivisible(&Setting::Shard))?;
        let sums = self.series().map_or(vec![Sum::default()], |series| {
            series.cases.iter().map(|case| Sum { case: Some(case.label.clone()), ..Sum::default() }).collect()
        });
        let parts = self.parts();
        let mut dealer = Dealer { shard, dealt: 0, tasks: Vec::new(), fingerprint: Fingerprint::default() };
        for &case in &parts {
            let share = 1.0 / parts.len() as f64;
            match shard.filter(|shard| shard.count > 1 && parts.len() <= tuning::MOST_CASES_TO_SPLIT) {
                _ if self.original.is_some() => {}
                Some(shard) => dealer.deal_split(case, &*self.problem(case)?, share, shard.count),
                None => dealer.deal(name("whole", case), || SavedUnit::whole(case, share)),
            }
            if self.options.distinct && self.keys.is_none() {
                dealer.deal(name("symmetric", case), || SavedUnit { symmetric: true, ..SavedUnit::whole(case, 0.0) });
            }
        }
        Ok(Tally::new(sums, dealer.tasks, shard.map(|_| dealer.fingerprint.finish())))
    }
}

/// Deals units to the shards in turn, keeps one shard's, and fingerprints them all.
struct Dealer {
    shard: Option<Shard>,
    dealt: usize,
    tasks: Vec<SavedUnit>,
    fingerprint: Fingerprint,
}

impl Dealer {
    fn is_mine(&self, position: usize) -> bool {
        self.shard.is_none_or(|shard| position % shard.count + 1 == shard.index)
    }

    fn deal(&mut self, description: impl std::fmt::Display, task: impl FnOnce() -> SavedUnit) {
        self.fingerprint.add(description);
        self.tasks.extend(self.is_mine(self.dealt).then(task));
        self.dealt += 1;
    }

    fn deal_split(&mut self, case: Option<usize>, problem: &Problem, share: f64, shards: usize) {
        if problem.impossible.is_some() {
            return self.deal(name("whole", case), || SavedUnit::whole(case, share));
        }
        let matrix = problem.engine.matrix();
        let per_shard = if problem.tags.is_empty() && problem.engine.suits_merging() {
            tuning::MERGING_UNITS_PER_SHARD
        } else {
            tuning::UNITS_PER_SHARD
        };
        let units = split(matrix, problem.group().seeds(matrix, Unit::root()), per_shard * shards);
        let mine = (self.dealt..self.dealt + units.len()).filter(|&position| self.is_mine(position)).count();
        // The units are named by option numbers, so the numbering is part of the split.
        self.fingerprint.add_numbers(
            matrix.options().flat_map(|option| matrix.row(option).iter().map(|entry| entry.item).chain([u32::MAX])),
        );
        for mut unit in units {
            unit.share = share / mine.max(1) as f64;
            let taken = unit.taken().chain([u32::MAX, unit.weight as u32]);
            self.fingerprint.add_numbers(taken.chain(unit.skipped()));
            self.deal("unit", || SavedUnit::spelled(case, &unit, problem));
        }
    }
}

/// How the hash names a unit that is all of a case, or of the one search.
fn name(kind: &str, case: Option<usize>) -> String {
    case.map_or_else(|| format!("{kind} None"), |case| format!("{kind} Some({case})"))
}
