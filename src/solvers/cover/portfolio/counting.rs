//! In a count, each member of the portfolio counts everything by itself, beside the tree search.
//!
//! Their partial sums cannot be combined with the tree's, because nobody knows which solutions they share. So the
//! ledger is left alone, and stays fit to be saved, unless another strategy finishes first. Its sum then replaces the
//! tree's.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::schedule::Found;
use super::strategies::Strategy;
use super::{Purpose, Schedule};
use crate::solvers::Outcome;
use crate::solvers::cover::count::Interruption;
use crate::solvers::cover::{Counting, Ledger, tuning};

pub(in crate::solvers::cover) struct PortfolioCount<'a> {
    counting: &'a Counting<'a>,
    schedule: Schedule,
    /// The ledger's totals at the start.
    before: Vec<BigUint>,
    sparse_before: FxHashMap<u32, BigUint>,
    /// What each strategy has counted, by key.
    tallies: FxHashMap<Strategy, FxHashMap<u32, u128>>,
    rejected: u64,
    winner: Option<Strategy>,
    /// The leader's work and solutions when they were last noted.
    noted: (u64, u64),
    /// Of the units at the start.
    whole_share: f64,
    pub work: u64,
}

impl<'a> PortfolioCount<'a> {
    pub fn new(counting: &'a Counting<'a>, ledger: &Ledger) -> Self {
        Self {
            counting,
            schedule: Schedule::new(counting.engine, ledger.unfinished().cloned().collect(), Purpose::Counting),
            before: ledger.totals.clone(),
            sparse_before: ledger.sparse_totals.clone(),
            tallies: FxHashMap::default(),
            rejected: 0,
            winner: None,
            noted: (ledger.stats.work, ledger.solutions()),
            whole_share: ledger.unfinished_share(),
            work: 0,
        }
    }

    /// Takes in how a tree search stands.
    pub fn watch(&mut self, ledger: &Ledger) {
        let (work, solutions) = self.noted;
        self.catch_up(ledger);
        let done = 1.0 - ledger.unfinished_share() / self.whole_share;
        self.schedule.note(self.counting.engine, self.noted.0 - work, self.noted.1 - solutions, done);
    }

    /// Takes in more work of a sweep, and more solutions of the tree search that takes turns with it.
    pub fn watch_sweep(&mut self, work: u64, solutions: u64, done: f64) {
        self.schedule.note(self.counting.engine, work / tuning::SWEEP_DISCOUNT, solutions, done);
    }

    /// After a sweep, whose work has now been entered in the ledger.
    pub fn catch_up(&mut self, ledger: &Ledger) {
        self.noted = (ledger.stats.work, ledger.solutions());
    }

    /// Gives the strategies the turns that they have earned, or a good part of them.
    pub fn take_turns(&mut self) -> Result<(), Interruption> {
        let end = self.work + tuning::LONGEST_PORTFOLIO_SPELL;
        while self.work < end {
            let Some((strategy, turn)) = self.schedule.turn(self.counting.engine) else { break };
            self.work += turn.work;
            match turn.outcome {
                Outcome::Solution(found) => self.tally(strategy, &found)?,
                Outcome::Finished => {
                    self.winner = Some(strategy);
                    return Err(Interruption::Overtaken);
                }
                Outcome::Paused | Outcome::GaveUp => {}
            }
            self.counting.options.poll()?;
        }
        Ok(())
    }

    fn tally(&mut self, strategy: Strategy, Found { options: solution, weight }: &Found) -> Result<(), Interruption> {
        let Counting { engine, tags, options, .. } = self.counting;
        if engine.filters_counts() && !engine.accepts(solution, options)? {
            // The leader's rejects are not seen, and it is the quicker at going through many solutions.
            self.rejected += 1;
            if self.rejected > tuning::WINNING_LEAD {
                self.schedule.end();
            }
            return Ok(());
        }
        let key: u32 = solution.iter().filter_map(|&option| tags.get(option as usize)).sum();
        *self.tallies.entry(strategy).or_default().entry(key).or_default() += u128::from(*weight);
        Ok(())
    }

    /// What one strategy has counted so far: the winner, or else the only one.
    fn counted(&self) -> impl Iterator<Item = (u32, u128)> + '_ {
        let tally = self.winner.map_or(self.tallies.values().next(), |winner| self.tallies.get(&winner));
        tally.into_iter().flatten().map(|(&key, &count)| (key, count))
    }

    /// The ledger's totals, with what that strategy has counted.
    pub fn totals(&self) -> Vec<BigUint> {
        let mut totals = self.before.clone();
        for (key, count) in self.counted().filter(|&(key, _)| (key as usize) < self.before.len()) {
            totals[key as usize] += count;
        }
        totals
    }

    /// The same for the keys past those.
    pub fn sparse_totals(&self) -> FxHashMap<u32, BigUint> {
        let mut totals = self.sparse_before.clone();
        for (key, count) in self.counted().filter(|&(key, _)| key as usize >= self.before.len()) {
            *totals.entry(key).or_default() += count;
        }
        totals
    }

    pub fn is_won(&self) -> bool {
        self.winner.is_some()
    }

    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }
}
