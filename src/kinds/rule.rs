//! What a packing constraint does: a plain check of a finished solution and, for speed, what it compiles to.

use std::time::Duration;

use super::{Arrangement, Compiler, Part, Piece};
use crate::geometry::{Cell, Grid};
use crate::{Error, Violation};

/// One constraint of a packing puzzle. [`Self::check`] alone gives right answers; the rest makes them faster.
pub trait PackingRule: Send + Sync {
    /// Says which cells must be covered or stay open. Every rule does this before any is compiled.
    fn plan_cells(&self, _plan: &mut CellPlan<'_>) {}

    /// Forbids placements, and limits which may be chosen together. It must keep every solution that passes the check.
    ///
    /// Without it, the search tries every solution of the other rules on the check. With it, counts take the rule to
    /// be wholly said by this and [`Self::plan_cells`], unless it calls [`Compiler::leave_rest_to_check`].
    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), Error> {
        compiler.leave_rest_to_check();
        Ok(())
    }

    /// Whether a finished solution obeys the rule. This is what the rule means, so keep it plain.
    ///
    /// It is asked of every solution before that is shown, and from any of a search's threads.
    fn check(&self, solution: &Arrangement<'_>) -> Result<(), Violation>;

    /// About how long a check takes, if it is a search of its own. The short searches that explain a puzzle with no
    /// solution count it against their budget.
    fn check_time(&self) -> Duration {
        Duration::ZERO
    }

    /// The rule cut into parts that together say the same, for hints and reasons to quote one by one.
    ///
    /// With none, it is quoted whole, by the name of its kind.
    fn parts(&self, _grid: &Grid, _pieces: &[Piece]) -> Vec<Part> {
        Vec::new()
    }

    /// The pieces that it sends somewhere, and the cells that they must get to. As a `goal`, pictures mark those cells.
    fn targets(&self) -> Option<(&[usize], &[Cell])> {
        None
    }

    /// Whether the steps of a solution are the slides that take it apart, and not the placing of its pieces.
    fn shows_disassembly(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CellRole {
    Optional,
    Required,
    Open,
}

/// Which cells must be covered, and which must not. Any other cell may be.
pub struct CellPlan<'a> {
    pub(super) grid: &'a Grid,
    /// By [`Grid::index`].
    pub(crate) roles: Vec<CellRole>,
    /// The cells that were left open, in that order.
    pub(crate) opened: Vec<Cell>,
}

impl<'a> CellPlan<'a> {
    pub(crate) fn new(grid: &'a Grid) -> Self {
        let role = |cell| if grid.contains(cell) { CellRole::Optional } else { CellRole::Open };
        Self { grid, roles: grid.positions().map(role).collect(), opened: Vec::new() }
    }

    /// The cell must be covered, unless some rule leaves it open.
    pub fn require(&mut self, cell: Cell) {
        if let Some(index) = self.grid.index(cell).filter(|&index| self.roles[index] == CellRole::Optional) {
            self.roles[index] = CellRole::Required;
        }
    }

    /// The cell must not be covered.
    pub fn leave_open(&mut self, cell: Cell) {
        if let Some(index) = self.grid.index(cell).filter(|&index| self.roles[index] != CellRole::Open) {
            self.roles[index] = CellRole::Open;
            self.opened.push(cell);
        }
    }

    /// Whether no rule has required or opened a cell.
    pub(crate) fn is_blank(&self) -> bool {
        self.opened.is_empty() && !self.roles.contains(&CellRole::Required)
    }

    pub(crate) fn role(&self, cell: Cell) -> CellRole {
        self.grid.index(cell).map_or(CellRole::Open, |index| self.roles[index])
    }
}
