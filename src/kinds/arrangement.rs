//! A finished solution, as a rule's check sees it. One is made for every solution that is listed, so it is cheap.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::CellRole;
use crate::geometry::{Cell, Grid};
use crate::model::{Placement, Violation};
use crate::{SearchOptions, message};

/// Clearing a table of the whole grid beats hashing, unless the grid has this many positions for each placement.
const SPARSE_POSITIONS: usize = 256;
/// Up to this many cells, looking through a list for repeats beats hashing.
const FEW_CELLS: usize = 64;

/// Placements that are on the grid and do not overlap, for a rule to check.
pub struct Arrangement<'a> {
    grid: &'a Grid,
    placements: &'a [Placement],
    /// By [`Grid::index`].
    roles: &'a [CellRole],
    covering: Covering,
    /// Of the search that found it.
    search: Option<&'a SearchOptions>,
}

/// From a [`Grid::index`] to the position of the placement that covers it.
enum Covering {
    Table(Vec<Option<u32>>),
    Sparse(FxHashMap<usize, u32>),
}

impl Covering {
    #[inline]
    fn get(&self, index: usize) -> Option<u32> {
        match self {
            Self::Table(table) => table[index],
            Self::Sparse(map) => map.get(&index).copied(),
        }
    }

    /// Returns the placement that was there.
    #[inline]
    fn insert(&mut self, index: usize, placement: u32) -> Option<u32> {
        match self {
            Self::Table(table) => table[index].replace(placement),
            Self::Sparse(map) => map.insert(index, placement),
        }
    }
}

impl<'a> Arrangement<'a> {
    /// Every placement must be on the grid.
    pub(crate) fn new(grid: &'a Grid, roles: &'a [CellRole], placements: &'a [Placement]) -> Result<Self, Violation> {
        let mut covering = match grid.volume() / SPARSE_POSITIONS > placements.len() {
            true => Covering::Sparse(FxHashMap::default()),
            false => Covering::Table(vec![None; grid.volume()]),
        };
        for (placement, position) in placements.iter().zip(0..) {
            for cell in placement.cells() {
                if let Some(other) = grid.index(cell).and_then(|index| covering.insert(index, position)) {
                    let message = message!(
                        "pieces-overlap",
                        first = placements[other as usize].piece(),
                        second = placement.piece()
                    );
                    return Err(Violation::new(message, [cell]));
                }
            }
        }
        Ok(Self { grid, placements, roles, covering, search: None })
    }

    pub(crate) fn under(self, search: Option<&'a SearchOptions>) -> Self {
        Self { search, ..self }
    }

    /// For a check that is a search of its own, to call about once a millisecond with the memory that it holds.
    /// If the caller has stopped the work or allows less memory, the check should return this error, and the whole
    /// search then ends as stopped.
    pub fn may_go_on(&self, bytes: usize) -> Result<(), Violation> {
        self.search.unwrap_or(&SearchOptions::new()).poll_holding(bytes).map_err(Violation::undecided)
    }

    /// The board.
    pub fn grid(&self) -> &'a Grid {
        self.grid
    }

    /// Every placement, in the order of the pieces and then of their cells.
    pub fn placements(&self) -> &'a [Placement] {
        self.placements
    }

    /// The placement that covers a cell.
    #[inline]
    pub fn at(&self, cell: Cell) -> Option<&'a Placement> {
        Some(&self.placements[self.covering.get(self.grid.index(cell)?)? as usize])
    }

    /// The placements that have any of these cells, each once.
    pub fn touching(&self, cells: &[Cell]) -> Vec<&'a Placement> {
        let covering = cells.iter().filter_map(|&cell| self.at(cell));
        if cells.len() > FEW_CELLS {
            return covering.unique_by(|&placement| std::ptr::from_ref(placement)).collect();
        }
        let mut found: Vec<&Placement> = Vec::with_capacity(cells.len());
        for placement in covering {
            if !found.iter().any(|&known| std::ptr::eq(known, placement)) {
                found.push(placement);
            }
        }
        found
    }

    /// Whether some rule [leaves this cell open](super::CellPlan::leave_open).
    pub fn is_left_open(&self, cell: Cell) -> bool {
        self.grid.index(cell).is_none_or(|index| self.roles[index] == CellRole::Open)
    }
}
