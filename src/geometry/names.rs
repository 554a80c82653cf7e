//! What people call the places of a board.
//!
//! A [`Cell`] in a message reads `r5c2`, counted from 1, with no more ado. Lines and vertices are named by their
//! cells, and rows, columns, boxes and layers by their numbers, also from 1. [`Grid::naming`] adds what only the board knows:
//! a toy's labels, and layers. A cell that the user typed, or must type, is [`Cell::as_typed`] instead.

use itertools::Itertools;

use super::points::{cells_at, is_vertex};
use super::{Cell, Grid};
use crate::base::message::Joint;
use crate::{Message, ToMessage, message};

impl Grid {
    /// Whether it is a toy whose cells have their names printed on them, as a calendar's do. A few may be blank.
    pub(crate) fn goes_by_labels(&self) -> bool {
        let labels = self.labels().count();
        labels > 1 && self.layers() == 1 && 4 * labels > 3 * self.cells().count()
    }

    /// A message with its cells named as they are on this board.
    pub(crate) fn naming(&self, message: &Message) -> Message {
        if self.layers() > 1 {
            return message.naming_cells(&|coordinates| Some(Cell::at(coordinates).with_layer()));
        }
        if !self.goes_by_labels() {
            return message.clone();
        }
        message.naming_cells(&|coordinates| {
            self.label(Cell::at(coordinates)).filter(|label| self.labelled(label).len() == 1).map(Message::from)
        })
    }

    /// All the cells of a piece. Each layer is named once.
    pub(crate) fn cell_names(&self, cells: impl Iterator<Item = Cell>) -> Message {
        if self.layers() == 1 {
            return self.naming(&Message::list(cells, Joint::Space));
        }
        let layers = cells.into_group_map_by(|cell| cell.layer).into_iter().sorted();
        let in_layer = |(layer, cells): (i32, Vec<Cell>)| {
            message!(
                "cell-of-layer",
                cell = cells.iter().map(|cell| cell.row_and_column()).join(" "),
                layer = layer + 1
            )
        };
        Message::list(layers.map(in_layer), Joint::And)
    }

    /// The side between two cells, with its preposition: "above r2c3". One of them may be off the grid.
    pub(crate) fn edge_name(&self, [a, b]: [Cell; 2]) -> Message {
        match (a.row == b.row, self.contains(b)) {
            _ if !self.lattice().has_four_sides() || a.layer != b.layer => message!("edge-between", a, b),
            (true, true) => message!("edge-left", cell = b),
            (true, false) => message!("edge-right", cell = a),
            (false, true) => message!("edge-above", cell = b),
            (false, false) => message!("edge-below", cell = a),
        }
    }

    /// A point, with its preposition. A vertex is named as a corner of a cell that is on the grid.
    pub(crate) fn point_name(&self, point @ [first, last]: [Cell; 2]) -> Message {
        const CORNERS: [&str; 4] = ["bottom-right", "bottom-left", "top-right", "top-left"];
        if first == last {
            return message!("places-at", cells = first);
        }
        if !is_vertex(point) {
            return self.edge_name(point);
        }
        let on_grid = cells_at(point).zip(CORNERS).filter(|&(cell, _)| self.contains(cell)).last();
        let (cell, corner) = on_grid.unwrap_or((last, CORNERS[3]));
        message!("at-corner", corner, cell)
    }

    /// Three or more cells, in order, that fill a rectangle: "row 5", "column 2", "box 4" or "r1c1 to r2c3".
    pub(crate) fn region_name(&self, cells: &[Cell]) -> Option<Message> {
        let [first, _, .., last] = *cells else { return None };
        let is_inside = |cell: &Cell| {
            (first.row..=last.row).contains(&cell.row) && (first.column..=last.column).contains(&cell.column)
        };
        let [rows, columns] =
            [last.row - first.row, last.column - first.column].map(|by| by.unsigned_abs() as usize + 1);
        let is_rectangle = self.layers() == 1 && cells.iter().all(is_inside) && cells.len() == rows * columns;
        Some(match (rows, columns) {
            _ if cells.len() == self.volume() => message!("spot-grid"),
            _ if !is_rectangle => return None,
            (1, _) if columns == self.columns() => message!("spot-row", row = first.row + 1),
            (_, 1) if rows == self.rows() => message!("spot-column", column = first.column + 1),
            _ => match self.box_number(first, rows, columns) {
                Some(number) => message!("spot-box", number),
                None => message!("spot-block", first, last),
            },
        })
    }

    /// A box is one of the equal rectangles that tile a square board, with as many cells as a row. They are numbered
    /// in reading order.
    fn box_number(&self, corner: Cell, rows: usize, columns: usize) -> Option<usize> {
        let (top, left) = (usize::try_from(corner.row).ok()?, usize::try_from(corner.column).ok()?);
        let is_box = self.rows() == self.columns() && rows * columns == self.rows();
        (is_box && top % rows == 0 && left % columns == 0).then(|| top / rows * rows + left / columns + 1)
    }
}

impl Cell {
    /// `r5c2`, whatever its layer.
    fn row_and_column(self) -> String {
        Self::new(self.row, self.column).to_message().to_string()
    }

    fn with_layer(self) -> Message {
        message!("cell-of-layer", cell = self.row_and_column(), layer = self.layer + 1)
    }

    /// `(4, 1)`, as the language and the flags have it. The cells of a linking game, which users type, go by this too.
    pub(crate) fn as_typed(self) -> Message {
        self.to_message().with_cells_as_typed()
    }

    /// `r5c2 (4, 1)`, for a cell that the user sees on a board but has to mend in a list or a rule.
    pub(crate) fn in_both_ways(self) -> Message {
        message!("cell-in-both-ways", cell = self.row_and_column(), typed = self.as_typed())
    }

    /// A message with all its cells [in both ways](Self::in_both_ways), for a fault in data.
    pub(crate) fn all_in_both_ways(message: &Message) -> Message {
        message.naming_cells(&|coordinates| Some(Self::at(coordinates).in_both_ways()))
    }

    /// The link to another cell: `r1c1–r1c2`, or `r1c1→r1c2` if it has a direction.
    pub(crate) fn link_name(self, to: Self, is_directed: bool) -> Message {
        message!("link-between", from = self, to, is_directed)
    }

    fn at(coordinates: &[i32]) -> Self {
        Self::in_layer(coordinates[0], coordinates[1], coordinates.get(2).copied().unwrap_or(0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Language;
    use crate::geometry::Lattice;

    fn grid(size: [usize; 3]) -> Grid {
        Grid::full(Lattice::default(), size, Grid::empty().span().clone()).unwrap()
    }

    #[test]
    fn people_count_from_one() {
        let board = grid([6, 6, 1]);
        let name = |rows: std::ops::Range<i32>, columns: std::ops::Range<i32>| {
            let cells = rows.cartesian_product(columns).map(|(row, column)| Cell::new(row, column)).collect_vec();
            board.region_name(&cells).unwrap().to_string()
        };
        assert_eq!([name(4..5, 0..6), name(0..6, 1..2)], ["row 5", "column 2"]);
        assert_eq!([name(0..2, 3..6), name(4..6, 0..3), name(3..6, 4..6)], ["box 2", "box 5", "box 6"]);
        assert_eq!(name(1..3, 0..3), "r2c1 to r3c3");
        let cell = Cell::new(4, 1);
        assert_eq!(cell.to_message().in_language(Language::Chinese), "r5c2");
        assert_eq!(board.naming(&cell.as_typed()).to_string(), "(4, 1)");
        assert_eq!(grid([6, 6, 2]).naming(&cell.to_message()).to_string(), "r5c2 of layer 1");
    }
}
