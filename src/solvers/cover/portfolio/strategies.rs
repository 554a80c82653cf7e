//! This says which strategies suit a problem, what share of the work each deserves, and how to start it.
//!
//! They all work on what is left of the matrix once the givens have been propagated, which is often far smaller. To add
//! one, give [`Strategy`] a form for it, a share in [`Strategies::shares`], and a [`Search`] in [`Strategies::start`].

use std::sync::Arc;

use super::cdcl::Cdcl;
use super::refuters::{Elimination, weighing};
use super::walks::{Partial, Remembering, Restarts, Walk};
use crate::Solver;
use crate::solvers::cover::corners::Corners;
use crate::solvers::cover::kernel::AnyKernel;
use crate::solvers::cover::search::Search;
use crate::solvers::cover::sweep::Matching;
use crate::solvers::cover::{Decision, Engine, Matrix, Method, SearchNode, Spare, Unit, tuning};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solvers::cover) enum Purpose {
    /// Solutions are wanted one by one. The number is the seed of the restarts.
    Listing(u64),
    /// A strategy that may give a solution twice is of no use.
    Counting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::solvers::cover) enum Strategy {
    Parity,
    Weights,
    Cdcl,
    Tight,
    TightRemembering,
    Corners,
    Matching,
    MatchingTheLikely,
    Restarts,
}

impl Strategy {
    pub fn method(self) -> Method {
        match self {
            Self::Parity => Method::Parity,
            Self::Weights => Method::Weights,
            Self::Cdcl => Method::Cdcl,
            Self::Tight => Method::SpareCells,
            Self::TightRemembering => Method::SpareCellsAndDeadEnds,
            Self::Corners => Method::Corners,
            Self::Matching | Self::MatchingTheLikely => Method::IndexedByColour,
            Self::Restarts => Method::Restarts,
        }
    }
}

pub(super) struct Strategies {
    purpose: Purpose,
    solver: Solver,
    kernel: AnyKernel,
    likely: Option<Arc<[bool]>>,
    /// What every solution has: the decisions of the only unit, and the options that propagate from them.
    base: Unit,
    /// What is left after that, and the units to search in it.
    rest: Arc<Matrix>,
    units: Vec<Unit>,
    /// What the proofs work on: the rest, or the whole puzzle if the engine has made options of its empty cells.
    loose: Arc<Matrix>,
    spare: Spare,
    /// The rest, with more options that stand for its empty cells.
    tight: Option<Arc<Matrix>>,
    cdcl_share: f64,
}

impl Strategies {
    /// The units must be consistent.
    pub fn new(engine: &Engine, mut units: Vec<Unit>, purpose: Purpose) -> Self {
        let (own, stated) = (engine.matrix(), engine.stated());
        let without_gaps = stated.filter(|stated| stated.option_count() < own.option_count());
        let matrix = stated.filter(|_| without_gaps.is_none()).map_or(own, |stated| stated);
        let (mut base, mut node) = (Unit::root(), SearchNode::new(matrix));
        if let [unit] = &mut units[..]
            && let Some(below) = SearchNode::at(matrix, unit)
        {
            node = below;
            base = unit.child(propagate_units(matrix, &mut node), 1);
            let weight = std::mem::replace(unit, Unit::root()).weight;
            unit.weight = weight;
        }
        let rest = Arc::new(node.remaining_with_all_items());
        let loose = without_gaps.unwrap_or(&rest).clone();
        let spare = Spare::new(&loose);
        let tight = (without_gaps.is_none() && is_whole(&units) && spare.most >= 0 && spare.is_tight())
            .then(|| Arc::new(rest.with_gaps(&spare.cells, spare.most as u32)));
        let (cdcl_share, likely) =
            (cdcl_share(matrix, &node), engine.likely.clone().filter(|_| purpose != Purpose::Counting));
        Self {
            likely,
            purpose,
            solver: engine.solver(),
            kernel: engine.kernel,
            base,
            rest,
            units,
            loose,
            spare,
            tight,
            cdcl_share,
        }
    }

    /// Each strategy that may help, with the work that it earns for one unit of the leader's.
    pub fn shares(&self) -> Vec<(Strategy, f64)> {
        let proofs = [(Strategy::Parity, tuning::PROOF_SHARE), (Strategy::Weights, tuning::PROOF_SHARE)];
        let restarts = (self.purpose != Purpose::Counting).then_some((Strategy::Restarts, tuning::RESTART_SHARE));
        let learning = (Strategy::Cdcl, self.cdcl_share);
        let tight = [Strategy::Tight, Strategy::TightRemembering].map(|strategy| (strategy, tuning::TIGHT_SHARE));
        let corners = Corners::suits(&self.rest).then_some((Strategy::Corners, tuning::SPECIALIST_SHARE));
        let matching = [
            (Strategy::MatchingTheLikely, tuning::SPECIALIST_SHARE),
            (Strategy::Matching, if self.likely.is_some() { 1.0 } else { tuning::SPECIALIST_SHARE }),
        ];
        match self.solver {
            Solver::Auto => proofs
                .into_iter()
                .chain(tight)
                .chain(corners)
                .chain(matching)
                .chain([learning])
                .chain(restarts)
                .collect(),
            Solver::Dlx => proofs.into_iter().chain(restarts).collect(),
            Solver::Learning => proofs.into_iter().chain([learning]).collect(),
        }
    }

    /// About what it takes to start any of the methods.
    pub fn work_to_start(&self) -> u64 {
        tuning::WORK_TO_PREPARE_AN_ENTRY * self.rest.entry_count() as u64
    }

    /// `None` if the strategy does not apply.
    pub fn start(&self, strategy: Strategy) -> Option<Box<dyn Search>> {
        Some(match (strategy, self.purpose) {
            (Strategy::Parity, _) => Box::new(Elimination::new(self.loose.clone(), &self.spare)?),
            (Strategy::Weights, _) => Box::new(weighing(&self.loose, &self.spare)?),
            (Strategy::Cdcl, _) => Box::new(Cdcl::new(&self.rest, self.units.clone())),
            (Strategy::Tight, _) => Box::new(Walk::new(self.tight.as_ref()?, self.solver)),
            (Strategy::TightRemembering, _) => Box::new(Remembering::new(self.tight.as_ref()?)?),
            (Strategy::Corners, _) if is_whole(&self.units) => {
                Box::new(Corners::new(&self.rest.simplified(), self.kernel)?)
            }
            (Strategy::Matching, _) if is_whole(&self.units) && self.rest.items().iter().any(|item| item.coloured) => {
                Box::new(Matching::new(&self.rest.simplified(), self.kernel)?)
            }
            (Strategy::MatchingTheLikely, _) if is_whole(&self.units) => {
                let (likely, items) = (self.likely.as_ref()?, self.rest.items().to_vec());
                let part = self.rest.with_items(items, Some, |option| likely.get(option as usize) != Some(&false));
                Box::new(Partial::new(Matching::new(&part.simplified(), self.kernel)?))
            }
            (Strategy::Restarts, Purpose::Listing(seed)) if is_whole(&self.units) => {
                let matrix = self.tight.as_ref().unwrap_or(&self.rest).clone();
                Box::new(Restarts::new(matrix, self.rest.option_count() as u32, self.solver, seed))
            }
            _ => return None,
        })
    }

    /// A strategy's solution as one of the engine's matrix.
    pub fn whole_solution(&self, mut options: Vec<u32>) -> Vec<u32> {
        options.retain(|&option| (option as usize) < self.rest.option_count());
        options.extend(self.base.taken());
        options
    }
}

impl Matrix {
    /// Whether clause learning is likely to do far better on it than backtracking in any order.
    pub fn suits_cdcl(&self) -> bool {
        let mut node = SearchNode::new(self);
        propagate_units(self, &mut node);
        cdcl_share(self, &node) >= tuning::SHARE_OF_A_FAVOURITE
    }
}

/// CDCL rules out options one by one, where bitsets do it by the hundred. So it earns less the more options
/// one choice rules out.
fn cdcl_share(matrix: &Matrix, node: &SearchNode<'_>) -> f64 {
    let exclusive = matrix.item_ids().filter(|&item| matrix.item(item).is_exclusive());
    let pairs: u64 = exclusive.map(|item| (node.size(item) as u64).pow(2)).sum();
    let ruled_out = pairs.max(1) as f64 / node.live_count().max(1) as f64;
    (tuning::RULED_OUT_AT_EQUAL_SHARES / ruled_out).clamp(tuning::LEAST_CDCL_SHARE, tuning::MOST_CDCL_SHARE)
}

/// Only CDCL can search some parts of a matrix and not others.
fn is_whole(units: &[Unit]) -> bool {
    matches!(units, [unit] if unit.is_root() && unit.weight == 1)
}

/// Takes options that an item cannot do without, such as the givens. The strategies' matrix is then much smaller.
fn propagate_units(matrix: &Matrix, node: &mut SearchNode<'_>) -> Vec<Decision> {
    let mut taken = Vec::new();
    for _ in 0..tuning::PROPAGATION_PASSES {
        for item in matrix.item_ids() {
            let is_unit = node.need(item) > 0 && node.size(item) == 1;
            if let Some(option) = is_unit.then(|| node.live_options(item).next()).flatten() {
                node.take(option);
                taken.push(Decision::Take(option));
            }
        }
    }
    taken
}
