//! A box of cells with labels: the board, or a picture that is laid over it.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use itertools::iproduct;
use rustc_hash::FxBuildHasher;

use super::{Cell, Lattice, balls};
use crate::base::limits;
use crate::base::text::Span;
use crate::{Error, Message, message};

const NOTHING: u32 = 0;
const PLAIN: u32 = 1;
const FIRST_LABEL: u32 = 2;

/// The cells of a board or of a picture, with their labels.
#[derive(Clone, Debug)]
pub struct Grid {
    lattice: Lattice,
    size: [usize; 3],
    /// For each position in the box: `NOTHING`, `PLAIN`, or a label's number from `FIRST_LABEL`.
    marks: Vec<u32>,
    labels: IndexSet<String, FxBuildHasher>,
    span: Span,
    /// Where each position is drawn in the source. Empty if the grid was given by its size.
    offsets: Vec<u32>,
    /// Why the drawing may not mean what its author thinks.
    pub(crate) doubt: Option<Message>,
}

impl Grid {
    pub(crate) const GAP_LOOKALIKES: [&str; 5] = ["0", "_", "-", "·", "□"];

    pub(crate) fn full(lattice: Lattice, size: [usize; 3], span: Span) -> Result<Self, Error> {
        let volume = size.iter().fold(1u128, |volume, &side| volume.saturating_mul(side as u128));
        if volume > limits::CELLS.most.into() {
            return Err(limits::CELLS.exceeded(volume));
        }
        let lattice = lattice.with_layers(size[2] > 1).ok_or_else(|| {
            Error::new(message!("lattice-without-layers", lattice = lattice.name()))
                .with_hint(message!("lattice-without-layers-hint"))
        })?;
        Ok(Self {
            lattice,
            size,
            marks: vec![PLAIN; volume as usize],
            labels: IndexSet::default(),
            span,
            offsets: Vec::new(),
            doubt: None,
        })
    }

    /// The whole heap of balls that has `side` of them along each edge.
    pub(crate) fn heap(lattice: Lattice, side: usize, span: Span) -> Result<Self, Error> {
        let mut grid = Self::full(lattice, [side; 3], span)?;
        let is_inside = |cell| balls::depth(lattice.tile, cell) < side as i32;
        grid.marks = grid.positions().map(|cell| if is_inside(cell) { PLAIN } else { NOTHING }).collect();
        Ok(grid)
    }

    /// The grid of a puzzle that has no board.
    pub(crate) fn empty() -> Self {
        let nowhere = crate::base::text::Source::new("", "").whole();
        Self::full(Lattice::default(), [0, 0, 1], nowhere).expect("a grid with no cells is within the limits")
    }

    /// The height of the picture's box.
    pub fn rows(&self) -> usize {
        self.size[0]
    }

    /// The width of the picture's box.
    pub fn columns(&self) -> usize {
        self.size[1]
    }

    /// 1 for a flat grid.
    pub fn layers(&self) -> usize {
        self.size[2]
    }

    /// Every cell, in order of row, column and layer.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.positions().zip(&self.marks).filter(|(_, mark)| **mark != NOTHING).map(|(cell, _)| cell)
    }

    /// Whether this is one of the grid's cells.
    pub fn contains(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|index| self.marks[index] != NOTHING)
    }

    /// The label that a cell carries.
    pub fn label(&self, cell: Cell) -> Option<&str> {
        let number = self.marks[self.index(cell)?].checked_sub(FIRST_LABEL)?;
        Some(&self.labels[number as usize])
    }

    /// The grid's cells that share a side with this one.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        self.lattice.neighbours(cell).filter(|&neighbour| self.contains(neighbour))
    }

    /// For each point where corners meet, the cells around it.
    pub fn corners(&self) -> Vec<Vec<Cell>> {
        let mut around: BTreeMap<_, Vec<Cell>> = BTreeMap::new();
        for cell in self.cells() {
            self.lattice.corners(cell).into_iter().for_each(|corner| around.entry(corner).or_default().push(cell));
        }
        around.into_values().collect()
    }

    /// A cell's corners as (x, y) from above, clockwise, where a cell is 1 wide. It may be off the grid.
    pub fn outline(&self, cell: Cell) -> Vec<(f64, f64)> {
        self.lattice.polygon(cell)
    }

    /// A cell's middle: the x and y of [`Self::outline`], and its height above the floor.
    pub fn centre(&self, cell: Cell) -> [f64; 3] {
        self.lattice.centre(cell)
    }

    /// Whether its cells are balls, which lie in the hollows of the layer below.
    pub fn holds_balls(&self) -> bool {
        self.lattice.is_heap()
    }

    /// Places an error where this cell is drawn.
    pub fn error_at(&self, cell: Cell, error: Error) -> Error {
        error.at(&self.span_at(cell))
    }

    /// Where this cell is drawn.
    pub(crate) fn span_at(&self, cell: Cell) -> Span {
        let Some(&offset) = self.index(cell).and_then(|index| self.offsets.get(index)) else {
            return self.span.clone();
        };
        let rest = &self.span.source.text()[offset as usize..];
        let drawn = self.label(cell).filter(|label| rest.starts_with(label));
        let length = drawn.map_or_else(|| rest.chars().next().map_or(0, char::len_utf8), str::len);
        self.span.source.span_of(&rest[..length])
    }

    pub(crate) fn lattice(&self) -> Lattice {
        self.lattice
    }

    pub(crate) fn size(&self) -> [usize; 3] {
        self.size
    }

    pub(crate) fn span(&self) -> &Span {
        &self.span
    }

    /// The number of positions in the box.
    pub(crate) fn volume(&self) -> usize {
        self.marks.len()
    }

    /// Every position in the box, cell or not, in the order of [`Self::index`].
    pub(crate) fn positions(&self) -> impl Iterator<Item = Cell> + use<> {
        let [rows, columns, layers] = self.size.map(|side| 0..side as i32);
        iproduct!(rows, columns, layers).map(|(row, column, layer)| Cell::in_layer(row, column, layer))
    }

    pub(crate) fn index(&self, cell: Cell) -> Option<usize> {
        let [row, column, layer] = [cell.row, cell.column, cell.layer].map(|at| at as u32 as usize);
        let [rows, columns, layers] = self.size;
        (row < rows && column < columns && layer < layers).then(|| (row * columns + column) * layers + layer)
    }

    /// The position that has this [`Self::index`].
    pub(crate) fn position(&self, index: usize) -> Cell {
        let [_, columns, layers] = self.size;
        Cell::in_layer((index / layers / columns) as i32, (index / layers % columns) as i32, (index % layers) as i32)
    }

    /// Each label once, in reading order.
    pub(crate) fn labels(&self) -> impl Iterator<Item = &str> {
        self.labels.iter().map(String::as_str)
    }

    pub(crate) fn has_label(&self, label: &str) -> bool {
        self.labels.contains(label)
    }

    pub(crate) fn labelled(&self, label: &str) -> Vec<Cell> {
        let Some(number) = self.labels.get_index_of(label) else { return Vec::new() };
        let mark = FIRST_LABEL + number as u32;
        self.positions().zip(&self.marks).filter(|(_, found)| **found == mark).map(|(cell, _)| cell).collect()
    }

    /// Whether its labels look like a way of drawing gaps, which they are not.
    pub(crate) fn has_labels_like_gaps(&self) -> bool {
        match self.labels().collect::<Vec<_>>()[..] {
            ["0", "1"] | ["1", "0"] => true,
            [label] => Self::GAP_LOOKALIKES.contains(&label) && self.marks.contains(&PLAIN),
            _ => false,
        }
    }

    /// The same grid with a cell labelled `label` wherever there was nothing.
    pub(crate) fn with_gaps_as(mut self, label: &str) -> Self {
        let mark = FIRST_LABEL + self.labels.insert_full(label.to_owned()).0 as u32;
        self.marks.iter_mut().filter(|found| **found == NOTHING).for_each(|found| *found = mark);
        self
    }

    /// The same grid with another label for each of its own, and for its plain cells as `#`. `.` is nothing.
    pub(crate) fn relabelled<'a>(&self, new: impl Fn(&str) -> &'a str) -> Self {
        let mut labels = IndexSet::default();
        let mark = |old: &str| match new(old) {
            "." => NOTHING,
            "#" => PLAIN,
            label => FIRST_LABEL + labels.insert_full(label.to_owned()).0 as u32,
        };
        let marks: Vec<u32> = [".", "#"].into_iter().chain(self.labels()).map(mark).collect();
        Self { marks: self.marks.iter().map(|&old| marks[old as usize]).collect(), labels, ..self.clone() }
    }

    /// The same cells in a larger box.
    pub(crate) fn padded(&self, size: [usize; 3]) -> Self {
        let mut larger = Self { size, ..self.clone() };
        let sources = || larger.positions().map(|cell| self.index(cell));
        let marks = sources().map(|index| index.map_or(NOTHING, |index| self.marks[index])).collect();
        let offset = |index: Option<usize>| index.and_then(|index| self.offsets.get(index).copied());
        larger.offsets = sources().map(|index| offset(index).unwrap_or(self.span.bytes.start as u32)).collect();
        Self { marks, ..larger }
    }

    /// The label at a position as a picture writes it, with `#` for a plain cell and `.` for nothing.
    pub(crate) fn mark(&self, cell: Cell) -> &str {
        self.label(cell).unwrap_or(if self.contains(cell) { "#" } else { "." })
    }

    /// One long row cut into rows of `columns`.
    pub(crate) fn wrapped(self, columns: usize) -> Self {
        Self { size: [self.marks.len() / columns, columns, 1], ..self }
    }
}

/// Collects the marks of a drawing in any order.
pub(crate) struct GridBuilder {
    lattice: Lattice,
    span: Span,
    labels: IndexSet<String, FxBuildHasher>,
    marks: Vec<(Cell, u32, u32)>,
}

impl GridBuilder {
    pub fn new(lattice: Lattice, span: Span) -> Self {
        Self { lattice, span, labels: IndexSet::default(), marks: Vec::new() }
    }

    /// `#` and `.` are labels only when `quoted`. `offset` is where the mark is in the source.
    pub fn put(&mut self, cell: Cell, text: &str, quoted: bool, offset: usize) -> Result<(), Error> {
        let mark = match text {
            "." if !quoted => NOTHING,
            "#" if !quoted => PLAIN,
            _ => {
                FIRST_LABEL
                    + self.labels.get_index_of(text).unwrap_or_else(|| self.labels.insert_full(text.to_owned()).0)
                        as u32
            }
        };
        self.marks.push((cell, mark, offset as u32));
        limits::CELLS.check(self.marks.len())
    }

    pub fn finish(self, doubt: Option<Message>) -> Result<Grid, Error> {
        let extent =
            |at: fn(&Cell) -> i32| self.marks.iter().map(|(cell, ..)| at(cell) as usize + 1).max().unwrap_or(0);
        let size = [extent(|cell| cell.row), extent(|cell| cell.column), extent(|cell| cell.layer).max(1)];
        let mut grid = Grid::full(self.lattice, size, self.span)?;
        (grid.labels, grid.doubt) = (self.labels, doubt);
        grid.marks.fill(NOTHING);
        grid.offsets = vec![grid.span.bytes.start as u32; grid.volume()];
        for (cell, mark, offset) in self.marks {
            let index = grid.index(cell).expect("the box was made to hold every mark");
            (grid.marks[index], grid.offsets[index]) = (mark, offset);
        }
        Ok(grid)
    }
}
