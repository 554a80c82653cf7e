//! Lists every way to put each piece on the grid.

use std::sync::Arc;

use itertools::iproduct;

use crate::constraints::{CellPlan, CellRole};
use crate::geometry::{Cell, Grid};
use crate::model::{Orientation, Packing, Placement};
use crate::{Error, limits};

/// By piece, then orientation, then position. None covers a cell that is left open.
pub(super) fn all(packing: &Packing, plan: &CellPlan<'_>) -> Result<Vec<Placement>, Error> {
    let grid = &packing.grid;
    let orientations =
        || packing.pieces.iter().filter(|piece| *piece.count.end() > 0).flat_map(|piece| &piece.orientations);
    let fitting = |orientation: &'_ Arc<Orientation>| {
        let ([rows, columns, layers], orientation) =
            (room(grid, orientation).map(|room| 0..room as i32), orientation.clone());
        let shifts = iproduct!(rows, columns, layers).map(|(row, column, layer)| Cell::in_layer(row, column, layer));
        let fits = move |&shift: &Cell| {
            grid.lattice().allows_shift(shift)
                && orientation.cells.iter().all(|&cell| plan.role(cell + shift) != CellRole::Open)
        };
        shifts.filter(fits)
    };

    // The box gives an upper bound at once. Only if that is too high are the placements counted, without storing them.
    let bounds = orientations()
        .map(|orientation| (room(grid, orientation).iter().product::<usize>() as u64, orientation.cells.len() as u64));
    let (most, most_cells) =
        bounds.fold((0, 0), |(most, cells), (shifts, size)| (most + shifts, cells + shifts * size));
    for (limit, bound, per_cell) in [(limits::PLACEMENTS, most, false), (limits::MATRIX_ENTRIES, most_cells, true)] {
        let mut amounts = orientations().flat_map(|orientation| {
            fitting(orientation).map(|_| if per_cell { orientation.cells.len() as u64 } else { 1 })
        });
        let is_within =
            || amounts.try_fold(0, |sum, amount| Some(sum + amount).filter(|&sum| sum <= limit.most)).is_some();
        if bound > limit.most && (bound > 20 * limit.most || !{ is_within }()) {
            return Err(limit.exceeded(format!("up to {bound}")).at(grid.span()));
        }
    }
    let placed = |orientation: &Arc<Orientation>| {
        let shared = orientation.clone();
        fitting(orientation).map(move |shift| Placement { orientation: shared.clone(), shift })
    };
    Ok(orientations().flat_map(placed).collect())
}

/// The number of shifts along each axis that keep the orientation inside the grid's box.
fn room(grid: &Grid, orientation: &Orientation) -> [usize; 3] {
    let reach = |at: fn(&Cell) -> i32| orientation.cells.iter().map(at).max().unwrap_or(0) as usize;
    let reach = [reach(|cell| cell.row), reach(|cell| cell.column), reach(|cell| cell.layer)];
    [0, 1, 2].map(|axis| grid.size()[axis].saturating_sub(reach[axis]))
}
