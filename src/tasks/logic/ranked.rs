//! The solutions of a puzzle that has only unknowns, by rank.
//!
//! A rank has a digit for each independent part. A part that the sweep counted has its solutions in the sweep's order,
//! and any other in the order in which a copy of the solver lists them.

use std::sync::Arc;

use num_bigint::BigUint;
use num_integer::Integer;

use super::count::LogicCount;
use super::part_count::Side;
use super::session::Session;
use super::verify::verify;
use crate::compile::sweep::Swept;
use crate::language::ConstraintPuzzle;
use crate::model::logic::Variable;
use crate::solvers::Outcome;
use crate::solvers::cdcl::Enumeration;
use crate::solvers::sweep::solutions_at;
use crate::tasks::uniform::{Ranked, pick_by_rank};
use crate::{Error, SearchOptions, Solution, Stats, message};

pub(crate) struct RankedLogic {
    count: LogicCount,
    /// Each with its number of solutions.
    parts: Vec<(BigUint, Order)>,
}

enum Order {
    Swept(Swept),
    Listed(Vec<Variable>),
    Unread(Variable),
}

impl RankedLogic {
    pub fn new(puzzle: &Arc<ConstraintPuzzle>, options: &SearchOptions) -> Result<Self, Error> {
        Ok(Self::of(LogicCount::new(puzzle, &options.clone().with_count_limit(None))?))
    }

    pub(super) fn of(mut count: LogicCount) -> Self {
        count.kept = Some(Vec::new());
        Self { count, parts: Vec::new() }
    }
}

impl Ranked for RankedLogic {
    fn count(&mut self) -> Result<BigUint, Error> {
        while !self.count.advance(u64::MAX)? {}
        for done in self.count.kept.take().unwrap_or_default() {
            let (found, is_swept) = (done.found(), done.winner == Some(Side::Sweep));
            let swept = done.sweeper.and_then(|sweeper| sweeper.into_plan()).filter(|_| is_swept);
            self.parts.push((found, swept.map_or(Order::Listed(done.part.variables), Order::Swept)));
        }
        let terms = &self.count.session.puzzle.logic.terms;
        let unread = self.count.unread.iter();
        self.parts.extend(unread.map(|&variable| (terms.domain(variable).len().into(), Order::Unread(variable))));
        Ok(self.count.so_far())
    }

    fn at(&mut self, mut ranks: Vec<BigUint>) -> Result<Vec<Solution>, Error> {
        let session = &self.count.session;
        let puzzle = &session.puzzle;
        let mut solutions = vec![Solution { objective: session.optimum, ..puzzle.blank() }; ranks.len()];
        for (count, order) in &mut self.parts {
            let digits;
            (ranks, digits) = ranks.iter().map(|rank| rank.div_rem(count)).unzip();
            for (solution, values) in solutions.iter_mut().zip(order.values_at(session, digits)?) {
                values.into_iter().for_each(|(variable, value)| solution.values.set(variable, Some(value)));
            }
        }
        let fault = solutions.iter().find_map(|solution| verify(puzzle, solution).err());
        fault.map_or(Ok(solutions), |fault| {
            Err(Error::new(message!("found-wrong-solution", fault = fault.words())).with_hint(message!("engine-fault")))
        })
    }

    fn stats(&self) -> Option<Stats> {
        Some(self.count.stats())
    }
}

impl Order {
    fn values_at(&mut self, session: &Session, ranks: Vec<BigUint>) -> Result<Vec<Vec<(Variable, i64)>>, Error> {
        Ok(match self {
            Self::Swept(Swept { plan, meanings }) => {
                let meaning =
                    |(index, value): (usize, usize)| meanings[index].as_ref().map(|own| (own.0, own.1[value]));
                let solutions = solutions_at(plan, ranks, &session.options)?.into_iter();
                solutions.map(|solution| solution.into_iter().filter_map(meaning).collect()).collect()
            }
            Self::Listed(variables) => {
                let mut session = session.copy();
                let mut listing = Enumeration::new(session.encoding.projection(variables.iter().copied()), &[]);
                pick_by_rank(&ranks, &mut || {
                    let is_found = session.advance(&mut listing, u64::MAX)? == Outcome::Solution(());
                    let value = |&variable: &Variable| Some((variable, session.encoding.value(variable)?));
                    Ok(is_found.then(|| variables.iter().filter_map(value).collect()))
                })?
            }
            Self::Unread(variable) => {
                let domain = session.puzzle.logic.terms.domain(*variable);
                let value = |rank| domain.values().nth(usize::try_from(rank).ok()?).map(|value| (*variable, value));
                ranks.iter().map(|rank| value(rank).into_iter().collect()).collect()
            }
        })
    }
}
