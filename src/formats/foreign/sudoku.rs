//! Writes a sudoku from any source as a `use` of a shipped one, and reads `.sdk` and `.ss` files.

use indexmap::IndexMap;
use itertools::Itertools;

use crate::formats::imported::{self, Imported};
use crate::geometry::Lattice;
use crate::syntax::{Drawing, picture_rows, picture_text, word};
use crate::{Cell, Error, Grid, Input, Note, message};

pub(super) struct Sudoku {
    pub side: usize,
    pub box_rows: usize,
    /// In reading order, each cell's digit or its candidates. A blank has none.
    pub givens: Vec<Vec<usize>>,
    /// If they are not the boxes: the region of each cell that has one.
    pub regions: Option<Vec<Option<usize>>>,
    /// The params of `sudoku-variants` that are true.
    pub switches: Vec<&'static str>,
    /// The entries of its params that are lists.
    lists: IndexMap<&'static str, Vec<String>>,
}

/// A box is as near to a square as it can be, and no taller than it is wide.
fn usual_box_rows(side: usize) -> usize {
    (1..=side.isqrt()).rfind(|&rows| side.is_multiple_of(rows)).unwrap_or(1)
}

fn picture(side: usize, mark: impl Fn(Cell) -> Option<String>) -> String {
    picture_text(&picture_rows([side, side, 1], |cell| mark(cell).unwrap_or_else(|| ".".to_owned())))
}

fn plain(side: usize, clues: String) -> String {
    let mut arguments = vec![("clues", clues)];
    arguments.extend((side != 9).then(|| ("side", side.to_string())));
    imported::using("sudoku", &arguments)
}

impl Sudoku {
    pub fn new(side: usize) -> Self {
        let (box_rows, givens) = (usual_box_rows(side), vec![Vec::new(); side * side]);
        Self { side, box_rows, givens, regions: None, switches: Vec::new(), lists: IndexMap::new() }
    }

    /// In reading order, with 0 for a blank.
    pub fn set_givens(&mut self, digits: impl IntoIterator<Item = usize>) {
        self.givens = digits.into_iter().map(|digit| Vec::from_iter((digit > 0).then_some(digit))).collect();
    }

    /// The box of the cell at this position in reading order.
    pub fn box_of(&self, position: usize) -> usize {
        let (row, column) = (position / self.side, position % self.side);
        row / self.box_rows * self.box_rows + column / (self.side / self.box_rows)
    }

    pub fn add(&mut self, param: &'static str, entry: String) {
        self.lists.entry(param).or_default().push(entry);
    }

    pub fn statement(self) -> String {
        let side = self.side;
        let position = |cell: Cell| cell.row as usize * side + cell.column as usize;
        let digits = |cell: Cell| Some(&self.givens[position(cell)]).filter(|digits| !digits.is_empty());
        let givens = picture(side, |cell| digits(cell).map(|digits| word(&digits.iter().join(","))));
        let has_more_rules = self.regions.is_some() || !self.switches.is_empty() || !self.lists.is_empty();
        if !has_more_rules && self.box_rows == usual_box_rows(side) {
            return plain(side, givens);
        }
        let mut arguments = vec![("givens", givens)];
        // With one row in a box, the boxes say nothing that the rows do not.
        let has_no_regions = self.regions.as_ref().is_some_and(|regions| regions.iter().all(Option::is_none));
        let box_rows = if has_no_regions { 1 } else { self.box_rows };
        if (box_rows, side) != (3, 9) {
            arguments.extend([("block_rows", box_rows.to_string()), ("block_columns", (side / box_rows).to_string())]);
        }
        if let Some(regions) = self.regions.filter(|_| !has_no_regions) {
            arguments.push(("jigsaw", picture(side, |cell| regions[position(cell)].map(|it| (it + 1).to_string()))));
        }
        arguments.extend(self.switches.into_iter().map(|param| (param, "true".to_owned())));
        arguments.extend(self.lists.into_iter().map(|(param, entries)| (param, imported::long_list(entries))));
        imported::using("sudoku-variants", &arguments)
    }
}

/// These files are pictures that can hold nothing but a sudoku.
pub(super) fn convert_file(input: &Input) -> Result<Imported, Error> {
    let drawing = Drawing::from_text(input.name(), input.text()?)?;
    let is_square = |grid: &Grid| grid.rows() == grid.columns() && grid.rows() > 0 && grid.layers() == 1;
    let grid = match drawing.read(Lattice::default()) {
        Ok(grid) if is_square(&grid) => grid,
        _ => drawing.read_over(&Grid::full(Lattice::default(), [9, 9, 1], drawing.span.clone())?)?,
    };
    if !is_square(&grid) {
        let message = message!("sudoku-not-square", rows = grid.rows(), columns = grid.columns());
        return Err(Error::new(message).with_hint(message!("sudoku-file-form")).at(&drawing.span));
    }
    let text = plain(
        grid.rows(),
        picture(grid.rows(), |cell| grid.contains(cell).then(|| grid.label(cell).map_or("#".into(), word))),
    );
    Ok(Imported::new(text, drawing.notes().iter().cloned().map(Note::new).collect()))
}
