//! What a count is likely to come to, and how much work it is likely to take.

use std::sync::Arc;
use std::time::Duration;

use num_bigint::BigUint;

use super::{Job, RunRecord, Sum};
use crate::compile::Problem;
use crate::language::ConstraintPuzzle;
use crate::solvers::cover::estimate;
use crate::tasks::logic::{self, Symmetries};
use crate::tasks::tuning;
use crate::{Error, SearchOptions, Setting, message};

/// The real count runs first. That may finish it, and measures this machine's pace if not.
const TRIAL: Duration = Duration::from_millis(600);
const SAMPLING: Duration = Duration::from_millis(1300);
/// Where a packing can be swept, samples of that take this part of the time.
const SWEEPS_PART: f64 = 0.75;
/// How far the pace of the trial may be from that of the whole count, as a logarithm.
const PACE_SPREAD: f64 = 0.15;
/// The same for the work of counting a logic puzzle, which is extrapolated and not sampled.
const LOGIC_WORK_SPREAD: f64 = 1.0;

/// The caller's clock: the time since some fixed moment.
type Clock = Arc<dyn Fn() -> Duration + Send + Sync>;

/// Logarithms to base 10, since counts outgrow floats.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LogRange {
    pub low: f64,
    pub likely: f64,
    pub high: f64,
}

impl LogRange {
    const ZERO: Self = Self { low: f64::NEG_INFINITY, likely: f64::NEG_INFINITY, high: f64::NEG_INFINITY };

    fn exactly(log: f64) -> Self {
        Self { low: log, likely: log, high: log }
    }

    fn at_least(self, log: f64) -> Self {
        Self { low: self.low.max(log), likely: self.likely.max(log), high: self.high.max(log) }
    }

    fn add(&mut self, likely: f64, spread: f64) {
        let sum = |a: f64, b: f64| {
            if a.min(b) == f64::NEG_INFINITY { a.max(b) } else { a.max(b) + (1.0 + 10f64.powf(-(a - b).abs())).log10() }
        };
        if likely > f64::NEG_INFINITY {
            *self = Self {
                low: sum(self.low, likely - spread),
                likely: sum(self.likely, likely),
                high: sum(self.high, likely + spread),
            };
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Outlook {
    /// What the trial counted.
    pub found: BigUint,
    pub solutions: LogRange,
    pub seconds: LogRange,
    pub symmetries: Option<usize>,
    /// `None` if the trial finished the count.
    pub sampled: Option<Sampled>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sampled {
    pub descents: u64,
    pub met_solutions: bool,
    /// Whether enough descents met solutions for the range to be trusted.
    pub is_settled: bool,
    /// Merging equal states cannot be sampled, so the time is then only an upper bound.
    pub was_merging: bool,
}

struct Forecast {
    solutions: LogRange,
    work: LogRange,
    descents: u64,
    is_settled: bool,
}

impl Forecast {
    /// The work is that of listing the solutions at the pace of the trial, or that of the trial's sweep if it is less.
    fn add_logic(
        &mut self,
        puzzle: &Arc<ConstraintPuzzle>,
        options: &SearchOptions,
        scale: f64,
        trial: &RunRecord,
    ) -> Result<(), Error> {
        let order = || trial.symmetries.map_or_else(|| Symmetries::find(puzzle, options).map(|all| all.order()), Ok);
        let orbit = match options.distinct.then(order).transpose() {
            Err(error) if error.is_stopped() => return Ok(()),
            order => (order?.unwrap_or(1) as f64).log10(),
        };
        let samples = logic::estimate(puzzle, options)?;
        self.solutions.add(samples.log_mean() + scale - orbit, samples.log_spread());
        let work = trial.pace.map(|pace| (samples.log_mean() + pace.log_work_per_solution).min(pace.log_work_of_sweep));
        self.work.add(work.unwrap_or(0.0) + scale, LOGIC_WORK_SPREAD);
        // Samples that meet no solution say nothing of the work either.
        self.descents += if samples.effective() > 0.0 { samples.count() } else { 0 };
        self.is_settled &= samples.effective() >= tuning::SETTLED_SAMPLES;
        Ok(())
    }
}

/// A signal that is true once `length` has passed from now.
fn after(clock: &Clock, length: Duration) -> impl Fn() -> bool + Send + Sync + 'static {
    let (clock, end) = (clock.clone(), clock() + length);
    move || clock() >= end
}

impl Job {
    pub fn estimate(&self, clock: Clock) -> Result<Outlook, Error> {
        self.refuse_if_limited(&Setting::Estimate)?;
        self.refuse_if_moves(&Setting::Estimate)?;
        let (mut tally, mut record) = (self.start(None)?, RunRecord::default());
        if self.first_with_unknowns().is_none() {
            self.refuse_if_learning(&Setting::Estimate)?;
            // Building the first search is not part of the pace.
            self.problem(self.parts()[0])?;
        }
        let started = clock();
        let trial = self.until(after(&clock, TRIAL)).run(&mut tally, &mut record, None);
        let log_seconds = clock().saturating_sub(started).as_secs_f64().log10();
        let mut found: BigUint = tally.sums.iter().map(Sum::value).sum();
        if trial.is_err() && tally.sums.iter().all(|sum| sum.divisor.is_none()) {
            found /= record.symmetries.unwrap_or(1);
        }
        let so_far = Outlook {
            solutions: LogRange::exactly(found.to_string().parse::<f64>().unwrap_or(0.0).log10()),
            seconds: LogRange::exactly(log_seconds),
            found,
            symmetries: record.symmetries,
            sampled: None,
        };
        match trial {
            Ok(()) => Ok(so_far),
            Err(error) if error.is_stopped() => self.extrapolate(so_far, &record, &clock),
            Err(error) => Err(error),
        }
    }

    fn extrapolate(&self, trial: Outlook, record: &RunRecord, clock: &Clock) -> Result<Outlook, Error> {
        let sampling = |part: f64| self.options.clone().also_stop_when(after(clock, SAMPLING.mul_f64(part)));
        let Forecast { solutions, work, descents, is_settled } = self.forecast(sampling, record)?;
        self.options.poll()?;
        if descents == 0 {
            return Err(Error::new(message!("too-large-to-sample")).with_hint(message!("too-large-to-sample-hint")));
        }
        let spent = trial.seconds.likely;
        let was_merging = record.stats.was_merging || record.pace.is_some_and(|pace| pace.is_sweep_to_come);
        let pace = spent - (record.stats.work.max(1) as f64).log10();
        let seconds = LogRange {
            low: if was_merging { spent } else { work.low + pace - PACE_SPREAD },
            likely: work.likely + pace,
            high: work.high + pace + PACE_SPREAD,
        };
        let met_solutions = solutions.likely > f64::NEG_INFINITY;
        Ok(Outlook {
            solutions: solutions.at_least(trial.solutions.likely),
            seconds: seconds.at_least(spent),
            sampled: Some(Sampled { descents, met_solutions, is_settled, was_merging }),
            ..trial
        })
    }

    /// `sampling` gives options that stop after this fraction of the time that there is.
    fn forecast(&self, sampling: impl Fn(f64) -> SearchOptions, trial: &RunRecord) -> Result<Forecast, Error> {
        let parts = self.parts();
        let sampled: Vec<_> = parts.iter().rev().step_by(parts.len().div_ceil(tuning::MOST_ESTIMATED_CASES)).collect();
        let scale = (parts.len() as f64 / sampled.len() as f64).log10();
        let mut wanted = vec![self.keys.is_none(); self.keys.as_ref().map_or(1, |keys| keys.count)];
        self.keys.iter().flat_map(|keys| &keys.of_cases).for_each(|&key| wanted[key] = true);

        let mut forecast = Forecast { solutions: LogRange::ZERO, work: LogRange::ZERO, descents: 0, is_settled: true };
        for &&case in &sampled {
            if self.first_with_unknowns().is_some()
                && let Some(puzzle) = self.logic(case)?
            {
                forecast.add_logic(&puzzle, &sampling(1.0 / sampled.len() as f64), scale, trial)?;
                continue;
            }
            let problem = self.problem(case)?;
            if problem.impossible.is_none() {
                // Sweeps say nothing of the tree's work, so descents have the rest of the time.
                let [for_sweeps, for_all] = [SWEEPS_PART, 1.0].map(|part| sampling(part / sampled.len() as f64));
                let swept = self.keys.is_none().then(|| problem.engine.swept_samples(&for_sweeps)).flatten();
                let mut found = estimate(&problem.engine, problem.group(), &problem.tags, &wanted, &for_all);
                found.solutions = swept.unwrap_or(found.solutions);
                let orbit = (self.likely_orbit(&problem, sampled.len())? as f64).log10();
                forecast.solutions.add(found.solutions.log_mean() + scale - orbit, found.solutions.log_spread());
                forecast.work.add(found.work.log_mean() + scale, found.work.log_spread());
                forecast.descents += found.descents;
                forecast.is_settled &= found.solutions.effective() >= tuning::SETTLED_SAMPLES;
            }
        }
        Ok(forecast)
    }

    /// How many solutions count as one. Under a filter, the first solutions show which symmetries are likely to hold.
    fn likely_orbit(&self, problem: &Problem, parts: usize) -> Result<usize, Error> {
        if !self.options.distinct {
            return Ok(1);
        }
        let survey = problem.survey(&self.options, tuning::SURVEY_WORK / parts as u64)?;
        Ok(survey.map_or_else(|| problem.group().order(), |survey| survey.group.order()))
    }
}
