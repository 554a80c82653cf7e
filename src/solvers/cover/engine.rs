//! An engine is a matrix that has been made ready for searching, and can be shared between threads.
//!
//! It runs the tree search on bitsets if the matrix is small enough, and as Dancing Links if not. Either is built only
//! when it is first needed. The engine also says whether the other methods, such as merging states, can apply.

use std::sync::{Arc, OnceLock};

use super::dlx::Links;
use super::fewest::Layout;
use super::first_open::Batch;
use super::kernel::AnyKernel;
use super::probe::{Handover, choose_handover};
use super::sweep::Plan;
use super::tuning;
use super::unit::Sink;
use super::{Filter, Matrix, Method, SearchNode, Unit};
use crate::base::search::{SearchOptions, Solver, Stopped};

pub(crate) struct Engine {
    matrix: Matrix,
    stated: Option<Arc<Matrix>>,
    /// Whether each option is among those that a solution is likely to keep to.
    pub(super) likely: Option<Arc<[bool]>>,
    solver: Solver,
    pub(super) filter: Option<Filter>,
    pub(super) kernel: AnyKernel,
    tree: OnceLock<Tree>,
    repeats: OnceLock<bool>,
}

enum Tree {
    Bitsets(Box<Layout>),
    Links(Links),
}

impl Engine {
    pub fn new(matrix: &Matrix, solver: Solver) -> Self {
        Self {
            matrix: matrix.simplified(),
            stated: None,
            likely: None,
            solver,
            filter: None,
            kernel: AnyKernel::best(),
            tree: OnceLock::new(),
            repeats: OnceLock::new(),
        }
    }

    /// The same search, for only the solutions that pass a filter.
    pub fn filtered(self, filter: Filter) -> Self {
        Self { filter: Some(filter), ..self }
    }

    /// The same search, given the matrix as it was stated: with its implied items, and without gaps. Arguments from
    /// parity and area need items that a search does not.
    pub fn knowing(self, stated: Arc<Matrix>) -> Self {
        Self { stated: Some(stated), ..self }
    }

    /// The same search, in which one strategy of a listing tries these options alone.
    pub fn preferring(self, likely: Option<Arc<[bool]>>) -> Self {
        Self { likely, ..self }
    }

    pub(super) fn stated(&self) -> Option<&Arc<Matrix>> {
        self.stated.as_ref()
    }

    /// Whether the matrix is small enough for other methods to have their own copies.
    pub fn may_have_portfolio(&self) -> bool {
        self.matrix.entry_count() <= tuning::MOST_ENTRIES_FOR_A_PORTFOLIO
    }

    pub(super) fn solver(&self) -> Solver {
        self.solver
    }

    /// Simplified, with the same options.
    pub fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    fn tree(&self) -> &Tree {
        self.tree.get_or_init(|| {
            let layout = (self.solver != Solver::Dlx).then(|| Layout::new(&self.matrix)).flatten();
            layout.map_or_else(|| Tree::Links(Links::new(&self.matrix)), |layout| Tree::Bitsets(Box::new(layout)))
        })
    }

    pub fn method(&self) -> Method {
        match self.tree() {
            Tree::Bitsets(_) => Method::FewestOptions(self.kernel.name()),
            Tree::Links(_) => Method::DancingLinks,
        }
    }

    /// Each thread has its own copy of Dancing Links, so a huge matrix gets fewer.
    pub(super) fn affordable_threads(&self, wanted: usize) -> usize {
        wanted.min(tuning::ENTRIES_FOR_ALL_THREADS / (self.matrix.entry_count() + 1)).max(1)
    }

    /// Whether different partial solutions are likely to leave the same problem, as they do when pieces repeat.
    fn has_repeats(&self) -> bool {
        *self.repeats.get_or_init(|| Plan::is_promising(&self.matrix))
    }

    /// Whether a count would gain by merging equal states. Merged states have no solutions to show to a filter.
    pub fn suits_merging(&self) -> bool {
        self.has_repeats() && !self.filters_counts()
    }

    pub(super) fn may_merge(&self) -> bool {
        self.solver != Solver::Dlx && self.suits_merging()
    }

    /// The sweep over what is left of the matrix in a unit.
    pub(super) fn sweep(&self, unit: &Unit) -> Option<Plan> {
        match self.solver != Solver::Dlx && self.has_repeats() {
            true if unit.is_root() => Plan::new(&self.matrix),
            true => Plan::new(&SearchNode::at(&self.matrix, unit)?.remaining()),
            false => None,
        }
    }

    /// The sweep over the whole matrix, whether or not its pieces repeat.
    pub(super) fn whole_sweep(&self) -> Option<Plan> {
        (self.solver != Solver::Dlx && !self.filters_counts()).then(|| Plan::new(&self.matrix)).flatten()
    }

    pub(super) fn handover(&self, tags: &[u32], units: &[Unit]) -> Option<Handover> {
        let Tree::Bitsets(layout) = self.tree() else { return None };
        // A batch counts its solutions without building them.
        if self.filters_counts() {
            return None;
        }
        choose_handover(&self.matrix, layout, self.kernel, tags, units)
    }

    /// Whether a unit's decisions can all hold.
    pub(super) fn is_consistent(&self, unit: &Unit) -> bool {
        match self.tree() {
            Tree::Bitsets(layout) => layout.node(unit).is_some(),
            Tree::Links(_) => SearchNode::at(&self.matrix, unit).is_some(),
        }
    }

    /// Searches a unit, whose decisions must be consistent, until it is done or the sink's budget is spent.
    ///
    /// What the sink keeps is filtered by its reader.
    pub(super) fn run(&self, unit: &Unit, handover: Option<&Handover>, sink: &mut Sink<'_>) {
        let outcome = match self.tree() {
            Tree::Links(links) => links.search(unit, sink),
            Tree::Bitsets(layout) => {
                let batch = handover.filter(|_| !sink.keeps_solutions()).map(|handover| Batch::new(handover, unit));
                layout.search(self.kernel, unit, batch, sink)
            }
        };
        sink.finish(unit, outcome);
    }

    /// The same for a sink that only counts, and so must filter. After an error the whole unit is still to do.
    pub(super) fn count<'a>(
        &'a self,
        unit: &Unit,
        handover: Option<&Handover>,
        mut sink: Sink<'a>,
        options: &'a SearchOptions,
    ) -> Result<Sink<'a>, Stopped> {
        sink.filter = self.counting_filter().map(|filter| (filter, options));
        self.run(unit, handover, &mut sink);
        sink.stopped.map_or(Ok(sink), Err)
    }
}
