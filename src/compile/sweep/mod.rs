//! Unknowns and rules to a plan for the sweep.
//!
//! `order` proposes orders of the variables. For each, a `builder` turns the conditions into machines: by `functions`
//! into decision diagrams wherever those stay small, and otherwise into the machines of `totals` and `graphs`. The plan
//! that promises the fewest frontiers is taken.

mod builder;
mod functions;
mod graphs;
mod labels;
mod order;
mod totals;
mod tuning;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use self::builder::Builder;
use self::labels::Labelling;
use self::tuning::{FEW_STATES, MOST_VALUES, MOST_WORK_TO_COMPARE, TERM_WORK, VALUE_WORK};
use crate::SearchOptions;
use crate::base::search::Stopped;
use crate::geometry::Lattice;
use crate::model::logic::{Demand, Logic, Term, TermForm, Variable};
use crate::solvers::sweep::{Plan, TooLarge};

/// Some of a puzzle's conditions, which share no variable with the others.
pub(crate) struct Task<'a> {
    pub logic: &'a Logic,
    pub lattice: Lattice,
    pub demands: &'a [Demand],
    /// Whether a variable may have a value. It may be true of values that no solution has.
    pub may_have: &'a dyn Fn(Variable, i64) -> bool,
    pub options: &'a SearchOptions,
}

pub(crate) struct Swept {
    pub plan: Plan,
    /// What each variable of the plan is in the puzzle, with its values.
    pub meanings: Vec<Option<(Variable, Vec<i64>)>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unplanned {
    /// The frontier is too wide, or some rule has no machine.
    Unfit,
    /// More effort might do.
    OutOfEffort,
    Stopped,
}

impl From<TooLarge> for Unplanned {
    fn from(_: TooLarge) -> Self {
        Self::Unfit
    }
}

impl From<Stopped> for Unplanned {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// What is the same for every order.
struct Problem<'a> {
    task: &'a Task<'a>,
    /// All the terms that the demands read, each after its operands.
    reached: Vec<Term>,
    /// The demands that no labelling stands for.
    demands: Vec<Demand>,
    labellings: Vec<Labelling>,
    domains: IndexMap<Variable, Vec<i64>, FxBuildHasher>,
}

impl Task<'_> {
    /// Adds to `work`, and stops soon after that has passed `effort`.
    pub fn plan(&self, effort: u64, work: &mut u64) -> Result<Swept, Unplanned> {
        let problem = self.problem(effort, work)?;
        let mut best: Option<(f64, Swept)> = None;
        for order in order::candidates(&problem, effort, work)? {
            *work += TERM_WORK * problem.reached.len() as u64;
            let swept = match Builder::build(&problem, &order.variables, effort, work) {
                Err(Unplanned::Unfit) => continue,
                swept => swept?,
            };
            let states = swept.plan.likely_states() * order.handicap;
            if best.as_ref().is_none_or(|(fewest, _)| states < *fewest) {
                best = Some((states, swept));
            }
            if states <= FEW_STATES || *work > MOST_WORK_TO_COMPARE {
                break;
            }
        }
        best.map(|(_, swept)| swept).ok_or(Unplanned::Unfit)
    }

    fn problem(&self, effort: u64, work: &mut u64) -> Result<Problem<'_>, Unplanned> {
        let terms = &self.logic.terms;
        let reached = terms.reached_from(self.demands.iter().map(|demand| demand.condition));
        let mut demands = self.demands.to_vec();
        let labellings = labels::take_out(self.logic, &mut demands);
        let mut domains = IndexMap::default();
        for &term in &reached {
            match *terms.form(term) {
                TermForm::Flag(variable) | TermForm::Number(variable) => {
                    let domain = Some(terms.domain(variable)).filter(|domain| domain.len() <= MOST_VALUES);
                    let values = domain.ok_or(Unplanned::Unfit)?.values();
                    *work += VALUE_WORK * values.len() as u64;
                    if *work > effort {
                        return Err(Unplanned::OutOfEffort);
                    }
                    let values: Vec<i64> = values.filter(|&value| (self.may_have)(variable, value)).collect();
                    // With no value at all, the search that ruled them out is about to finish.
                    domains.insert(variable, Some(values).filter(|values| !values.is_empty()).ok_or(Unplanned::Unfit)?);
                }
                TermForm::Congruent { .. } => return Err(Unplanned::Unfit),
                _ => {}
            }
        }
        domains
            .retain(|variable, _| !labellings.iter().any(|labelling| labelling.variables.contains(&variable.index())));
        Ok(Problem { task: self, reached, demands, labellings, domains })
    }
}
