//! A packing puzzle as a matrix: one option for each placement, and items for cells, pieces and constraints.

use std::sync::Arc;

use itertools::Itertools;

use crate::geometry::{Cell, Grid};
use crate::kinds::{CellRole, Compilation};
use crate::language::Packing;
use crate::model::Placement;
use crate::solvers::cover::Matrix;
use crate::syntax::quoted;

/// What an item stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Cell(Cell),
    Piece(usize),
    /// A constraint's number, and a cell that all the item's placements share.
    Constraint(usize, Option<Cell>),
    /// One of a series' choices of what to leave open.
    Hole,
}

pub(crate) struct Compiled {
    pub packing: Packing,
    /// The first options. Those of `holes` follow.
    pub placements: Arc<[Placement]>,
    /// The cells that each further option leaves open.
    pub holes: Arc<[Vec<Cell>]>,
    /// It may not say everything, so search it only through [`Self::engine`].
    pub matrix: Arc<Matrix>,
    pub origins: Vec<Origin>,
    /// With the number of the constraint that forbids it.
    pub(crate) forbidden: Vec<(Placement, usize)>,
    /// By the index of a cell in the grid.
    pub(crate) roles: Vec<CellRole>,
    /// By constraint.
    pub(super) compilations: Vec<Compilation>,
}

impl Compiled {
    /// Whether the rules only say which cells are covered, and so cannot tell one piece from another.
    pub fn only_plans_cells(&self) -> bool {
        self.compilations.iter().all(|&compilation| compilation == Compilation::NOTHING)
    }

    pub fn cells_with(&self, role: CellRole) -> usize {
        self.roles.iter().filter(|&&found| found == role).count()
    }

    pub(crate) fn role(&self, cell: Cell) -> CellRole {
        self.packing.grid.index(cell).map_or(CellRole::Open, |index| self.roles[index])
    }

    /// In the order of the pieces, then of their cells.
    pub fn solution(&self, options: impl IntoIterator<Item = u32>) -> Vec<Placement> {
        placements_of(&self.placements, options)
    }

    /// An option in words that depend only on the puzzle. Checkpoints store them, so they must never change.
    pub fn spell(&self, option: u32) -> String {
        let coordinates = |cell: Cell| self.spell_cell(cell);
        let Some(placement) = self.placements.get(option as usize) else {
            return format!(
                "open {}",
                self.holes[option as usize - self.placements.len()].iter().map(|&cell| coordinates(cell)).join(" ")
            );
        };
        spelling(&self.packing.grid, placement)
    }

    pub(super) fn spell_cell(&self, cell: Cell) -> String {
        cell_spelling(&self.packing.grid, cell)
    }

    /// Whether an item comes from a constraint whose kind acts as a given.
    pub(super) fn is_given(&self, origin: Origin) -> bool {
        matches!(origin, Origin::Constraint(number, _) if self.packing.constraints[number].acts_as_given)
    }

    /// The options that the givens ask for outright.
    pub(crate) fn givens(&self) -> Vec<u32> {
        let demanded = |item: u32| match *self.matrix.column(item) {
            [option] if self.matrix.item(item).min > 0 && self.is_given(self.origins[item as usize]) => Some(option),
            _ => None,
        };
        self.matrix.item_ids().filter_map(demanded).unique().collect()
    }
}

/// A placement as checkpoints store it.
pub(super) fn spelling(grid: &Grid, placement: &Placement) -> String {
    let cells = placement.cells().map(|cell| cell_spelling(grid, cell)).join(" ");
    let edges = placement.edges().map(|edges| format!(" edges {}", edges.iter().map(|label| quoted(label)).join(" ")));
    format!("{} at {cells}{}", quoted(placement.piece()), edges.unwrap_or_default())
}

fn cell_spelling(grid: &Grid, cell: Cell) -> String {
    match grid.layers() {
        2.. => format!("{},{},{}", cell.row, cell.column, cell.layer),
        _ => format!("{},{}", cell.row, cell.column),
    }
}

/// The placements among some options, in the order of a solution.
pub(super) fn placements_of(all: &[Placement], options: impl IntoIterator<Item = u32>) -> Vec<Placement> {
    // Options are mostly in this order already, and numbers are quicker to sort than placements.
    let options = options.into_iter().sorted_unstable();
    let mut placements = Vec::with_capacity(options.len());
    placements.extend(options.filter_map(|option| all.get(option as usize)).cloned());
    placements.sort_unstable_by_key(Placement::rank);
    placements
}
