//! The numbers of rows and columns stand outside all else, as `r1` and `c1`, so that they cannot be taken for clues.

use super::canvas::{Canvas, Ink};
use super::layout::Layout;
use crate::geometry::{Cell, Grid};

pub(super) fn numbered(canvas: &Canvas, grid: &Grid, layout: &Layout) -> Canvas {
    let widest = format!("r{}", grid.rows()).len() as i32;
    let (mut canvas, (left, top)) = (canvas.with_room_before((widest + 1, 1)), canvas.corner_of_drawing());
    for row in 0..grid.rows() as i32 {
        let (name, (_, y)) = (format!("r{}", row + 1), layout.stencil(Cell::new(row, 0)).centre);
        canvas.write((left - 1 - name.len() as i32, y), &name, Ink::Faint);
    }
    for layer in 0..grid.layers() as i32 {
        for column in 0..grid.columns() as i32 {
            let (name, (x, _)) = (format!("c{}", column + 1), layout.stencil(Cell::in_layer(0, column, layer)).centre);
            let start = x - name.len() as i32 / 2;
            // Triangles stand too close for each to have its number.
            if canvas.is_blank((start, top - 1)) && canvas.is_blank((start - 1, top - 1)) {
                canvas.write((start, top - 1), &name, Ink::Faint);
            }
        }
    }
    canvas
}
