//! Which choices of pieces solve a puzzle, or the cases of a series.
//!
//! The file's count ranges already make one matrix of all the choices. So that is counted once, by a key that says how
//! many copies of each piece a solution has and which cells it leaves open. Where the choices are too many for
//! that, `search` counts some of them.

mod choices;
mod search;
mod standings;

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use self::choices::{Choices, Ranges, is_fixed, key_count};
pub(crate) use self::standings::{Standing, Standings};
use super::count::{Job, RunRecord};
use crate::base::limits;
use crate::compile::{Holes, Tagged, grid_is_symmetric};
use crate::kinds::CellRole;
use crate::language::{CaseList, Packing};
use crate::model::Piece;
use crate::solvers::cover::{Counting, Group, Ledger, Unit};
use crate::{Count, Error, Progress, SearchOptions};

/// Keys are 32 bits wide.
const MOST_KEYS: u64 = 1 << 32;

pub(crate) fn design(first: &Packing, series: Option<&CaseList>, options: &SearchOptions) -> Result<Standings, Error> {
    if choices_of(first, 0, options)?.count > options.tries.unwrap_or(u64::MAX).min(limits::CHOICES.most) {
        return search::search(first, series, options.tries.unwrap_or(search::USUAL_TRIES), options);
    }
    ranked(first, series, &Packing::clone, options)
}

/// Gives a case's pieces the ranges that are to be ranked.
type Narrowing<'a> = &'a dyn Fn(&Packing) -> Packing;

fn ranked(
    first: &Packing,
    series: Option<&CaseList>,
    narrowed: Narrowing<'_>,
    options: &SearchOptions,
) -> Result<Standings, Error> {
    let first = &narrowed(first);
    let Some(series) = series else {
        let mut designer = Designer::new(1, options);
        return designer.count_case(first).map(|()| designer.standings);
    };
    let mut designer = Designer::new(series.cases.len(), options);
    if designer.count_together(first, series, narrowed)? {
        return Ok(designer.standings);
    }
    let mut designer = Designer::new(series.cases.len(), options);
    for case in 0..series.cases.len() {
        options.poll()?;
        designer.count_case(&narrowed(&series.puzzle(case)?.packing(&"`design`")?))?;
    }
    Ok(designer.standings)
}

struct Designer<'a> {
    options: &'a SearchOptions,
    standings: Standings,
    /// The part of the whole task that is done.
    done: f64,
}

impl<'a> Designer<'a> {
    fn new(cases: usize, options: &'a SearchOptions) -> Self {
        Self { options, standings: Standings::new(cases), done: 0.0 }
    }

    /// Counts all the cases in one search. If that cannot be done it returns false, and the standings are spoilt.
    fn count_together(&mut self, first: &Packing, series: &CaseList, narrowed: Narrowing<'_>) -> Result<bool, Error> {
        if self.depends_on_symmetry(first) {
            return Ok(false);
        }
        let Some(holes) = Holes::of(series)? else { return Ok(false) };
        let Some(whole) = holes.by_cell()? else { return Ok(false) };
        let choices = self.choices(&narrowed(&whole.compiled.packing), holes.in_a_case())?;
        // The shared matrix has none of the rules that read the param, so one case is audited for them.
        if first.compile()?.engine(self.options.solver).counterexample().is_some() {
            return Ok(false);
        }
        let mut is_counted = true;
        choices.each_batch(MOST_KEYS / whole.keys as u64, &mut |ranges, batch_size| {
            if is_counted {
                let tagged = holes.by_cell_of(&with_counts(&whole.compiled.packing, ranges))?;
                let share = batch_size as f64 / choices.count as f64;
                is_counted = tagged.map_or(Ok(false), |tagged| self.count_batch(tagged, ranges, share))?;
            }
            Ok(())
        })?;
        Ok(is_counted)
    }

    fn count_case(&mut self, packing: &Packing) -> Result<(), Error> {
        let choices = self.choices(packing, 0)?;
        let share = 1.0 / self.standings.cases as f64 / choices.count as f64;
        choices.each_batch(MOST_KEYS, &mut |ranges, batch_size| {
            let batch = with_counts(packing, ranges);
            if batch_size > 1
                && !self.depends_on_symmetry(packing)
                && self.count_batch(Tagged::plain(batch.compile()?), ranges, share * batch_size as f64)?
            {
                return Ok(());
            }
            let one_by_one = self.choices(&batch, 0)?;
            one_by_one.each_batch(1, &mut |ranges, _| self.count_choice(&with_counts(packing, ranges), share))
        })
    }

    /// Whether counting up to symmetry can change a count. Each choice then has symmetries of its own.
    fn depends_on_symmetry(&self, packing: &Packing) -> bool {
        self.options.distinct && grid_is_symmetric(&packing.grid)
    }

    fn choices(&mut self, packing: &Packing, holes: usize) -> Result<Choices, Error> {
        let choices = choices_of(packing, holes, self.options)?;
        self.standings.introduce(&packing.pieces, choices.count);
        Ok(choices)
    }

    /// Returns false, with nothing entered, if pieces repeat and one sweep cannot hold all the choices.
    fn count_batch(&mut self, tagged: Tagged, ranges: &Ranges, share: f64) -> Result<bool, Error> {
        let Tagged { compiled, mut tags, keys, case_keys } = tagged;
        let strides = strides(ranges, keys as u64);
        tags.iter_mut()
            .zip(&*compiled.placements)
            .for_each(|(tag, placed)| *tag = strides[placed.piece_index()] as u32);
        let engine = compiled.engine(self.options.solver);
        let has_group = compiled.holes.is_empty() && !engine.filters_counts() && Group::can_help(engine.matrix());
        let group = if has_group { compiled.symmetries().keeping(&tags) } else { Group::default() };
        let counting =
            Counting { engine: &engine, group: &group, tags: &tags, options: self.options, resumable: false };
        let mut ledger = Ledger::new(vec![Unit::root()], 0);
        let mut observer = |ledger: &Ledger| {
            self.tell_progress(share * (1.0 - ledger.unfinished_share()), || ledger.solutions().into());
            Ok(())
        };
        if !engine.suits_merging() {
            counting.run(&mut ledger, &mut observer)?;
        } else if !counting.merge_only(&mut ledger, &mut observer)? {
            return Ok(false);
        }

        let cases_with = case_keys.into_iter().counts();
        let mut by_choice: FxHashMap<u64, Standing> = FxHashMap::default();
        for (key, count) in ledger.sparse_totals {
            if let Some(&cases) = cases_with.get(&(key as usize % keys)) {
                by_choice.entry(u64::from(key) / keys as u64).or_default().add(Standing::of_cases(cases, count));
            }
        }
        for (choice, standing) in by_choice {
            let copies = ranges.iter().zip(&strides).map(|(range, &stride)| match is_fixed(range) {
                true => *range.start(),
                false => (choice * keys as u64 / stride % key_count(range)) as usize,
            });
            self.standings.enter(&compiled.packing.pieces, copies, standing);
        }
        self.standings.stats.add(&ledger.stats);
        self.pass(share);
        Ok(true)
    }

    /// For a puzzle in which every count is fixed.
    fn count_choice(&mut self, packing: &Packing, share: f64) -> Result<(), Error> {
        let options = self.options.clone().without_progress();
        let (job, mut record) = (Job::of_puzzle(packing, &options), RunRecord::default());
        let mut tally = job.start(None)?;
        job.run(&mut tally, &mut record, None)?;
        let count = tally.sums[0].value();
        if count > BigUint::ZERO {
            let copies = packing.pieces.iter().map(|piece| *piece.count().start());
            self.standings.enter(&packing.pieces, copies, Standing::of_cases(1, count));
        }
        self.standings.stats.add(&record.stats);
        self.pass(share);
        Ok(())
    }

    fn pass(&mut self, share: f64) {
        self.done += share;
        self.tell_progress(0.0, BigUint::default);
    }

    fn tell_progress(&self, beyond_done: f64, not_entered: impl FnOnce() -> BigUint) {
        if let Some(listener) = &self.options.progress {
            let fraction = (self.done + beyond_done).clamp(0.0, 1.0);
            listener(&Progress::new(fraction, Count(&self.standings.total + not_entered())));
        }
    }
}

/// `holes` more cells are left open in each case.
fn choices_of(packing: &Packing, holes: usize, options: &SearchOptions) -> Result<Choices, Error> {
    let roles = packing.cell_plan().roles;
    let required = roles.iter().filter(|&&role| role == CellRole::Required).count();
    let room = roles.iter().filter(|&&role| role != CellRole::Open).count();
    Choices::new(&packing.pieces, required.saturating_sub(holes)..=room - holes, room, options)
}

fn with_counts(packing: &Packing, ranges: &Ranges) -> Packing {
    let pieces =
        packing.pieces.iter().zip(ranges).map(|(piece, count)| Piece { count: count.clone(), ..piece.clone() });
    Packing { pieces: pieces.collect(), ..packing.clone() }
}

/// What a copy of each piece adds to a key whose lowest `case_keys` values tell the cases apart.
fn strides(ranges: &Ranges, case_keys: u64) -> Vec<u64> {
    let stride = |next: &mut u64, range| {
        let own = std::mem::replace(next, *next * key_count(range));
        Some(if is_fixed(range) { 0 } else { own })
    };
    ranges.iter().scan(case_keys, stride).collect()
}
