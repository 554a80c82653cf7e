//! This estimates the number of solutions and the work of counting them, by random descents of the tree (Knuth, 1975).
//!
//! A descent multiplies up the numbers of branches that it passes. As soon as it reaches a subtree that the real
//! search can finish quickly, it takes that subtree's exact figures, which removes most of the variance.

use super::tuning;
use super::unit::Sink;
use super::{Engine, Group, SearchNode, Unit};
use crate::SearchOptions;
use crate::base::random::Random;

/// Sums of samples and of their squares, as multiples of 10 to the power `scale`, since counts outgrow floats.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Samples {
    scale: f64,
    sum: f64,
    squares: f64,
    count: u64,
}

impl Samples {
    /// The sample is `value` times 10 to the power `log_width`.
    pub fn add(&mut self, log_width: f64, value: f64) {
        self.count += 1;
        if value > 0.0 {
            let log = log_width + value.log10();
            let shrink = 10f64.powf((self.scale - log).min(0.0));
            self.scale = self.scale.max(log);
            let value = 10f64.powf(log - self.scale);
            (self.sum, self.squares) = (self.sum * shrink + value, self.squares * shrink * shrink + value * value);
        }
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// The mean's logarithm to base 10: minus infinity if every sample was 0.
    pub fn log_mean(&self) -> f64 {
        self.scale + (self.sum / self.count.max(1) as f64).log10()
    }

    /// How many equal samples would say as much. It is small when a few large ones dominate.
    pub fn effective(&self) -> f64 {
        if self.sum > 0.0 { self.sum * self.sum / self.squares } else { 0.0 }
    }

    /// The logarithm of the factor by which the truth may differ: three standard errors, widened when few samples count.
    pub fn log_spread(&self) -> f64 {
        let variance = (1.0 / self.effective() - 1.0 / self.count as f64).max(0.0);
        (3.0 * variance.sqrt() + 4.0 / self.effective()) * std::f64::consts::LOG10_E
    }
}

#[derive(Debug, Default)]
pub(crate) struct Estimate {
    pub solutions: Samples,
    pub work: Samples,
    pub descents: u64,
}

impl Engine {
    /// Where pieces repeat, closer samples of the count than descents give. They go on until `options` says to stop.
    pub fn swept_samples(&self, options: &SearchOptions) -> Option<Samples> {
        let plan = self.may_merge().then(|| self.whole_sweep()).flatten()?;
        Some(plan.samples(options)).filter(|samples| samples.effective() > 0.0)
    }
}

/// Samples until `options` says to stop. `counts` says which keys are solutions that the caller wants.
pub(crate) fn estimate(
    engine: &Engine,
    group: &Group,
    tags: &[u32],
    counts: &[bool],
    options: &SearchOptions,
) -> Estimate {
    let seeds = group.seeds(engine.matrix(), Unit::root());
    let handover = engine.handover(tags, &seeds);
    let root = SearchNode::new(engine.matrix());
    let mut random = Random::new(options.seed.unwrap_or(0));
    let mut estimate = Estimate::default();
    // Trying to finish a subtree is wasted near the root, so start a little above where the last try succeeded.
    let mut first_try = 0usize;
    while !seeds.is_empty() {
        let mut unit = seeds[random.below(seeds.len())].clone();
        let mut node = root.clone();
        node.apply(unit.decisions());
        let mut log_width = (seeds.len() as f64).log10();
        let mut decided = Vec::new();
        let (mut next_try, mut last_failure) = (first_try, None);
        for depth in 0.. {
            if (estimate.descents > 0 || depth > tuning::DEEPEST_UNSTOPPED) && options.poll().is_err() {
                return estimate;
            }
            let branches = node.branches().filter(|branches| branches.len() > 0);
            if depth >= next_try || branches.is_none() {
                unit = unit.child(decided.drain(..), 1);
                let sink = Sink::counting(tuning::SUBTREE_WORK, tags, counts.len(), None);
                let Ok(sink) = engine.count(&unit, handover.as_ref(), sink, options) else { return estimate };
                if sink.remainder.is_empty() {
                    let found: u64 =
                        sink.tally.iter().zip(counts).filter(|(_, counts)| **counts).map(|(found, _)| found).sum();
                    estimate.solutions.add(log_width, found as f64 * unit.weight as f64);
                    estimate.work.add(log_width, sink.subtree_work() as f64);
                    first_try =
                        last_failure.map_or(first_try.saturating_sub(1), |failed| first_try.midpoint(failed + 1));
                    break;
                }
                (next_try, last_failure) = (depth + 1 + (depth - first_try.min(depth)) / 4, Some(depth));
            }
            let Some(branches) = branches else { break };
            let (branch, from) = (random.below(branches.len()), decided.len());
            decided.extend(branches.decisions(branch));
            node.apply(decided[from..].iter().copied());
            log_width += (branches.len() as f64).log10();
        }
        estimate.descents += 1;
    }
    estimate
}
