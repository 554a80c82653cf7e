//! Which of a solution's pieces stay up when the others are lifted off.

use std::f64::consts::TAU;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::compile::Compiled;
use crate::geometry::Cell;

/// How far a piece's middle may be past the middles of the cells that it rests on, in widths of a cell.
const MOST_OVERHANG: f64 = 0.3;
/// Balance is tested towards this many sides, which include those of squares and of hexagons.
const SIDES: u32 = 24;

/// How well a given piece must be held up, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Footing {
    /// It is balanced, and nothing is still to go in under it.
    Whole,
    /// Its middle is above the cells that rest on the floor or on other given pieces.
    Balanced,
    /// It may hang in the air.
    Any,
}

/// One solution as a heap of pieces, which are named by their options.
pub(crate) struct Pile<'a> {
    compiled: &'a Compiled,
    owners: FxHashMap<Cell, u32>,
    /// The file's own givens, which stay whatever is under them.
    fixed: &'a [u32],
    floor: i32,
}

impl<'a> Pile<'a> {
    pub fn new(compiled: &'a Compiled, solution: &[u32], fixed: &'a [u32]) -> Self {
        let cells = |&piece: &u32| compiled.placements[piece as usize].cells().map(move |cell| (cell, piece));
        let floor = compiled.packing.grid.cells().map(|cell| cell.layer).min().unwrap_or(0);
        Self { compiled, owners: solution.iter().flat_map(cells).collect(), fixed, floor }
    }

    fn cells(&self, piece: u32) -> impl Iterator<Item = Cell> + '_ {
        self.compiled.placements[piece as usize].cells()
    }

    /// The pieces that a piece touches, some of them several times.
    pub fn neighbours(&self, piece: u32) -> impl Iterator<Item = u32> + '_ {
        let around = self.cells(piece).flat_map(|cell| self.compiled.packing.grid.neighbours(cell));
        around.filter_map(|cell| self.owners.get(&cell).copied())
    }

    pub fn top_layer(&self, piece: u32) -> i32 {
        self.cells(piece).map(|cell| cell.layer).max().unwrap_or(0)
    }

    /// Those of `pieces` that stay up. They must be sorted, and remain so.
    pub fn standing(&self, mut pieces: Vec<u32>, footing: Footing) -> Vec<u32> {
        if footing == Footing::Any {
            return pieces;
        }
        loop {
            let grounded = self.grounded(&pieces);
            let is_there = |piece: u32| grounded.binary_search(&piece).is_ok() || self.fixed.contains(&piece);
            let held = grounded.iter().copied().filter(|&piece| self.is_held(piece, &is_there, footing)).collect_vec();
            if held.len() == pieces.len() {
                return held;
            }
            pieces = held;
        }
    }

    /// What is under a cell: `None` for each place that the solution leaves empty.
    fn under(&self, cell: Cell) -> impl Iterator<Item = Option<u32>> + '_ {
        self.compiled.packing.grid.lattice().below(cell).map(|below| self.owners.get(&below).copied())
    }

    /// Those with a chain of pieces down to the floor. Without one, two that hook together could hold each other up.
    fn grounded(&self, pieces: &[u32]) -> Vec<u32> {
        let (mut grounded, mut loose) = (self.fixed.to_vec(), pieces.to_vec());
        loop {
            let is_based = |cell: Cell| {
                cell.layer == self.floor || self.under(cell).flatten().any(|lower| grounded.contains(&lower))
            };
            let gained = loose.extract_if(.., |piece| self.cells(*piece).any(is_based)).collect_vec();
            if gained.is_empty() {
                return pieces.iter().copied().filter(|piece| loose.binary_search(piece).is_err()).collect();
            }
            grounded.extend(gained);
        }
    }

    fn is_held(&self, piece: u32, is_there: &dyn Fn(u32) -> bool, footing: Footing) -> bool {
        let mut beneath = self.cells(piece).flat_map(|cell| self.under(cell)).flatten();
        if footing == Footing::Whole && !beneath.all(is_there) {
            return false;
        }
        let rests = |&cell: &Cell| {
            let is_firm = self.under(cell).all(|lower| lower.is_some_and(is_there));
            cell.layer == self.floor || is_firm && self.under(cell).any(|lower| lower != Some(piece))
        };
        let (all, resting) = (self.cells(piece).collect_vec(), self.cells(piece).filter(rests).collect_vec());
        let lattice = self.compiled.packing.grid.lattice();
        let holds_towards = |side: u32| {
            let (sin, cos) = (TAU * f64::from(side) / f64::from(SIDES)).sin_cos();
            let along = |&cell: &Cell| {
                let [x, y, _] = lattice.centre(cell);
                x * cos + y * sin
            };
            let middle = all.iter().map(along).sum::<f64>() / all.len() as f64;
            // Rounding must not decide a case that lies exactly on the limit.
            resting.iter().any(|cell| middle < along(cell) + MOST_OVERHANG + 1e-6)
        };
        // With nothing missing under it, a piece is wedged in as it is in the solution.
        let is_bedded = self
            .cells(piece)
            .all(|cell| cell.layer == self.floor || self.under(cell).all(|lower| lower.is_some_and(is_there)));
        is_bedded || (0..SIDES).all(holds_towards)
    }
}
