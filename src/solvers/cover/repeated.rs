//! One matrix can be searched many times under different assumptions, as for a file of sudokus that differ only in
//! their givens.
//!
//! Building the matrix would take far longer than each search, so it is built once. Each search is short and on one
//! thread. If the matrix suits that, many run at once in `sliced`, or one alone in `lone`, and otherwise the engine's
//! tree search takes them in turn.

use std::sync::Arc;

use itertools::Itertools;

use super::sliced::{Sliced, Taker, Terms};
use super::unit::Sink;
use super::{Decision, Engine, Method, Stats, Unit, lone, tuning};
use crate::SearchOptions;
use crate::solvers::Outcome;

/// Options that every solution must have, each named once, and options that none may.
#[derive(Default)]
pub(crate) struct Assumptions {
    pub taken: Vec<u32>,
    pub skipped: Vec<u32>,
}

/// What the search of each case found, unless it ran out of work or was stopped, and how many nodes they all visited.
pub(crate) struct Findings<T> {
    pub answers: Vec<Option<T>>,
    pub nodes: u64,
}

pub(crate) struct Repeated {
    engine: Arc<Engine>,
    is_sliced: bool,
}

impl Repeated {
    pub fn new(engine: Arc<Engine>) -> Self {
        Self { is_sliced: Sliced::suits(engine.matrix()), engine }
    }

    pub fn stats(&self) -> Stats {
        let sliced = self.is_sliced.then(|| Method::BitSliced(self.engine.kernel.name()));
        Stats::of(Method::UnderAssumptions(Box::new(sliced.unwrap_or_else(|| self.engine.method()))))
    }

    /// How many cases are best given at once.
    pub fn batch(&self) -> usize {
        if self.is_sliced { tuning::SLICED_BATCH } else { tuning::REPEATED_BATCH }
    }

    /// The budget is for each case. A count stops at any limit that the options have.
    pub fn count(&self, cases: &[&Assumptions], budget: u64, options: &SearchOptions) -> Findings<u64> {
        let filter = self.engine.counting_filter();
        let most = options.count_limit.as_ref().and_then(|limit| limit.try_into().ok()).unwrap_or(u64::MAX);
        let (mut counts, mut nodes) = (vec![Some(0); cases.len()], 0);
        let terms = Terms { budget, shares_cases: true, options };
        let ends = self.search(cases, terms, &mut nodes, &mut |case, solution| {
            let passes = filter.map_or(Ok(true), |filter| filter.accepts(&solution(), options));
            counts[case] = counts[case].zip(passes.ok()).map(|(count, passes)| count + u64::from(passes));
            counts[case].is_some_and(|count| count < most)
        });
        Findings { answers: ends.into_iter().zip(counts).map(unless_paused).collect(), nodes }
    }

    /// Up to `most` solutions of each case that pass the engine's filter. Which, and in what order, depends on that
    /// case alone.
    pub fn solutions(
        &self,
        cases: &[&Assumptions],
        most: usize,
        budget: u64,
        options: &SearchOptions,
    ) -> Findings<Vec<Vec<u32>>> {
        let (terms, mut nodes) = (Terms { budget, shares_cases: false, options }, 0);
        let mut answers = self.list(cases, most, terms, &mut nodes);
        // Lanes that share a case find its solutions in any order, so they settle only a case with no more than `most`.
        let unsettled = answers.iter().positions(|answer| answer.is_none() && self.is_sliced).collect_vec();
        let (again, terms) =
            (unsettled.iter().map(|&case| cases[case]).collect_vec(), Terms { shares_cases: true, ..terms });
        for (case, all) in unsettled.into_iter().zip(self.list(&again, most.saturating_add(1), terms, &mut nodes)) {
            answers[case] = all.filter(|all| all.len() <= most).map(|all| all.into_iter().sorted().collect());
        }
        Findings { answers, nodes }
    }

    /// The solution of a case that has exactly one, which is then what any other search of it would give.
    pub fn only_solution(&self, case: &Assumptions, budget: u64, options: &SearchOptions) -> Option<Vec<u32>> {
        let solutions = self.list(&[case], 2, Terms { budget, shares_cases: true, options }, &mut 0).pop()??;
        solutions.into_iter().exactly_one().ok()
    }

    fn list(
        &self,
        cases: &[&Assumptions],
        most: usize,
        terms: Terms<'_>,
        nodes: &mut u64,
    ) -> Vec<Option<Vec<Vec<u32>>>> {
        let mut solutions = vec![Some(Vec::new()); cases.len()];
        let ends = self.search(cases, terms, nodes, &mut |case, solution| {
            let (found, solution) = (&mut solutions[case], solution());
            match (found.as_mut(), self.engine.accepts(&solution, terms.options)) {
                (Some(found), Ok(passes)) => found.extend(passes.then_some(solution)),
                _ => *found = None,
            }
            found.as_ref().is_some_and(|found| found.len() < most)
        });
        ends.into_iter().zip(solutions).map(unless_paused).collect()
    }

    /// A case ends on a solution only if the taker wants no more.
    fn search(&self, cases: &[&Assumptions], terms: Terms<'_>, nodes: &mut u64, taker: &mut Taker<'_>) -> Vec<Outcome> {
        if !self.is_sliced {
            let search = |(case, assumed): (usize, &&Assumptions)| match terms.options.poll() {
                Ok(()) => self.search_tree(assumed, terms.budget, nodes, &mut |found| taker(case, &|| found.to_vec())),
                Err(_) => Outcome::Paused,
            };
            return cases.iter().enumerate().map(search).collect();
        }
        if let ([case], true) = (cases, terms.shares_cases && terms.options.poll().is_ok()) {
            let found = &mut |found: &[u32]| taker(0, &|| found.to_vec());
            return vec![lone::search(self.engine.matrix(), case, terms.budget, nodes, found)];
        }
        let progress = Sliced::new(self.engine.matrix(), self.engine.kernel).search(cases, terms, taker);
        *nodes += progress.iter().map(|case| 1 + 2 * case.guesses).sum::<u64>();
        progress.iter().map(|case| case.outcome).collect()
    }

    fn search_tree(
        &self,
        assumed: &Assumptions,
        budget: u64,
        nodes: &mut u64,
        found: &mut dyn FnMut(&[u32]) -> bool,
    ) -> Outcome {
        let skips = assumed.skipped.iter().copied().map(Decision::Skip);
        let unit = Unit::new(skips.chain(assumed.taken.iter().copied().map(Decision::Take)));
        let mut pending = Vec::from_iter(self.engine.is_consistent(&unit).then_some(unit));
        let mut work = 0;
        while let Some(unit) = pending.pop() {
            if work >= budget {
                return Outcome::Paused;
            }
            // The first slice pauses at its first solution, which may be all that is wanted.
            let mut sink = Sink::keeping(budget - work, if work == 0 { 1 } else { tuning::SLICE_ROOM });
            self.engine.run(&unit, None, &mut sink);
            work += sink.work + 1;
            *nodes += sink.nodes;
            if !sink.kept.iter().all(|solution| found(solution)) {
                return Outcome::Solution(());
            }
            pending.extend(sink.remainder.into_iter().rev());
        }
        Outcome::Finished
    }
}

/// What was found is `None` already if a test of one of its solutions was stopped.
fn unless_paused<T>((end, found): (Outcome, Option<T>)) -> Option<T> {
    found.filter(|_| end != Outcome::Paused)
}
