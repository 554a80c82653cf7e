//! Samples whose mean is the number of solutions of a logic puzzle.
//!
//! A sweep that keeps only a weighted sample of each table gives one. It is far closer than a random descent, since
//! merging adds up all the ways to each frontier that is kept. Descents serve where there can be no sweep.

use std::sync::Arc;

use num_bigint::BigUint;

use super::parts::independent_parts;
use super::session::Session;
use super::sweeping::plan;
use super::tuning::{FIRST_SAMPLES_WIDTH, MOST_PLANNING_FOR_SAMPLES, SAMPLES_WORK, SLICE, WIDEST_FRUITLESS_SAMPLE};
use crate::base::random::Random;
use crate::base::search::Stopped;
use crate::compile::logic::Selectors;
use crate::compile::sweep::Unplanned;
use crate::language::ConstraintPuzzle;
use crate::solvers::Outcome;
use crate::solvers::cdcl::{Lit, SatResult};
use crate::solvers::cover::Samples;
use crate::solvers::sweep::{Sweep, Thinning};
use crate::{Error, SearchOptions};

/// Samples until `options` says to stop.
pub(crate) fn estimate(puzzle: &Arc<ConstraintPuzzle>, options: &SearchOptions) -> Result<Samples, Error> {
    let mut samples = Samples::default();
    let mut sample = || -> Result<(), Error> {
        let mut session = Session::new(puzzle, Selectors::None, options)?;
        session.keep_only_best(&mut None)?;
        let mut random = Random::new(options.seed.unwrap_or(0));
        if session.may_sweep() {
            sweep(&session, &mut random, &mut samples)?;
        }
        samples = Samples::default();
        loop {
            descend(&mut session, &mut random, &mut samples)?;
        }
    };
    match sample() {
        Err(error) if !error.is_stopped() => Err(error),
        _ => Ok(samples),
    }
}

/// Returns only if sweeps are of no use.
fn sweep(session: &Session, random: &mut Random, samples: &mut Samples) -> Result<(), Stopped> {
    let (logic, options) = (session.settled_logic(), &session.options);
    let mut plan = match plan(session, &logic, &logic.demands(), options, MOST_PLANNING_FOR_SAMPLES, &mut 0) {
        Ok(swept) => swept.plan,
        Err(Unplanned::Stopped) => return Err(Stopped::AsAsked),
        Err(_) => return Ok(()),
    };
    let unread = independent_parts(&logic).1.into_iter();
    let log_unread: f64 = unread.map(|variable| (logic.terms.domain(variable).len() as f64).log10()).sum();
    let mut width = FIRST_SAMPLES_WIDTH;
    while width <= WIDEST_FRUITLESS_SAMPLE || samples.effective() > 0.0 {
        let thinning = Thinning { width, random: Some(Random::new(random.next_u64())) };
        let (mut sweep, mut work) = (Sweep::new(&plan, options.memory, false, Some(thinning)), 0);
        loop {
            options.poll()?;
            let turn = sweep.advance(&mut plan, SLICE);
            work += turn.work;
            match turn.outcome {
                Outcome::Finished => break,
                Outcome::GaveUp => return Ok(()),
                _ => {}
            }
        }
        // Wider sweeps are so much closer that the narrower ones before them would only add noise.
        let is_fruitless = sweep.total == BigUint::ZERO && samples.effective() == 0.0;
        if sweep.is_thinned && (work < SAMPLES_WORK && samples.count() <= 1 || is_fruitless) {
            (width, *samples) = (2 * width, Samples::default());
        }
        let shift = sweep.total.bits().saturating_sub(f64::MANTISSA_DIGITS.into());
        let leading = u64::try_from(&sweep.total >> shift).unwrap_or(0);
        samples.add(log_unread + shift as f64 * std::f64::consts::LOG10_2, leading as f64);
    }
    Ok(())
}

/// Tosses a coin for each of the solver's variables that the choices so far leave open, and doubles the sample
/// (Knuth, 1975).
fn descend(session: &mut Session, random: &mut Random, samples: &mut Samples) -> Result<(), Stopped> {
    let mut open: Vec<Lit> = session.projection().into_iter().map(|variable| variable.is(true)).collect();
    let (mut path, mut choices) = (Vec::new(), 0);
    random.shuffle(&mut open);
    session.options.poll()?;
    if session.solve(&[], u64::MAX)? != SatResult::Satisfiable {
        samples.add(0.0, 0.0);
        return Ok(());
    }
    // The literals that are still open are always as in some solution that follows the path.
    let take_solution = |session: &mut Session, open: &mut [Lit]| {
        open.iter_mut().for_each(|lit| *lit = if session.encoding.solver().is_true(*lit) { *lit } else { !*lit });
    };
    take_solution(session, &mut open);
    while let Some(lit) = open.pop() {
        path.push(!lit);
        let is_choice = session.solve(&path, u64::MAX)? == SatResult::Satisfiable;
        choices += u32::from(is_choice);
        if is_choice && random.below(2) == 0 {
            take_solution(session, &mut open);
        } else {
            path.pop();
            path.extend(is_choice.then_some(lit));
        }
    }
    samples.add(f64::from(choices) * std::f64::consts::LOG10_2, 1.0);
    Ok(())
}
