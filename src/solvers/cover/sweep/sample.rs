//! A sweep that keeps only a weighted sample of each table, so that its total is the count on average. On a wide board
//! random descents miss by many orders of magnitude, while this adds up all the ways to each frontier that it keeps.

use std::collections::VecDeque;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::plan::{Frontier, MOST_WORDS, Plan};
use crate::SearchOptions;
use crate::base::random::Random;
use crate::base::search::Stopped;
use crate::solvers::cover::probe::thinned;
use crate::solvers::cover::{Samples, tuning};

/// Counts outgrow floats, so once a table's total passes 10 to this power, all weights are divided by that.
const LOG_OF_HEAVIEST: i32 = 100;

impl Plan {
    /// Samples until `options` says to stop.
    pub fn samples(&self, options: &SearchOptions) -> Samples {
        let (mut samples, mut random) = (Samples::default(), Random::new(options.seed.unwrap_or(0)));
        let mut width = tuning::FRONTIERS_OF_A_SAMPLE.div_ceil(self.steps.len().max(1));
        while let Ok((log_scale, total)) = self.sample(width, &mut random, options) {
            if total == 0.0 && samples.count() == 0 {
                width = (2 * width).min(tuning::FRONTIERS_OF_A_SAMPLE);
            } else {
                samples.add(log_scale, total);
            }
        }
        samples
    }

    /// The total is the second number times 10 to the power of the first.
    pub(in crate::solvers::cover) fn sample(
        &self,
        width: usize,
        random: &mut Random,
        options: &SearchOptions,
    ) -> Result<(f64, f64), Stopped> {
        options.poll()?;
        match self.words {
            _ if self.is_impossible => Ok((0.0, 0.0)),
            1 => self.thinned_sweep::<1>(width, random, options),
            2 => self.thinned_sweep::<2>(width, random, options),
            _ => self.thinned_sweep::<MOST_WORDS>(width, random, options),
        }
    }

    fn thinned_sweep<const WORDS: usize>(
        &self,
        width: usize,
        random: &mut Random,
        options: &SearchOptions,
    ) -> Result<(f64, f64), Stopped> {
        let start: IndexMap<Frontier<WORDS>, f64, FxBuildHasher> = [([0; WORDS], 1.0)].into_iter().collect();
        let (mut ahead, mut log_scale) = (VecDeque::from([start]), 0.0);
        let heaviest = 10f64.powi(LOG_OF_HEAVIEST);
        for step in 0..self.steps.len() {
            options.poll()?;
            if ahead.front().is_some_and(|table| table.values().sum::<f64>() > heaviest) {
                ahead.iter_mut().flat_map(IndexMap::values_mut).for_each(|weight| *weight /= heaviest);
                log_scale += f64::from(LOG_OF_HEAVIEST);
            }
            let Some(table) = ahead.pop_front() else { break };
            for (frontier, weight) in thinned(table.into_iter().collect(), width, random) {
                self.each_move(step, &frontier, |_, next, after| {
                    ahead.resize_with(ahead.len().max(next - step), IndexMap::default);
                    *ahead[next - step - 1].entry(after).or_default() += weight;
                });
            }
        }
        Ok((log_scale, ahead.iter().flat_map(IndexMap::values).sum()))
    }
}
