//! A scene says what lies in each cell of a drawing and on each line, whatever it will be drawn with.
//!
//! A printed puzzle is made of faces and lines. A toy has a [`Tray`] of pieces, and faces only where something is
//! pointed out. A linking board has a counter on each face, and a route. All the text in a scene is safe to print.

mod backdrop;
mod links;
mod pieces;
mod shows;
mod tray;

use std::borrow::Cow;
use std::collections::{BTreeSet, HashSet};

use backdrop::Look;
pub(crate) use backdrop::{Backdrop, areas, pegs};
pub(crate) use links::grid_of;
pub(crate) use tray::{Owner, Tray};

use super::paint::Paint;
use super::table::Table;
use super::{Highlight, Picture};
use crate::Message;
use crate::base::text::printable;
use crate::geometry::{Cell, Grid};
use crate::model::Placement;
use crate::model::logic::{PathStyle, Place, Side};

/// A link or an edge, by the two cells that it joins or parts, in order.
pub(crate) type Line = [Cell; 2];

pub(crate) fn line(a: Cell, b: Cell) -> Line {
    [a.min(b), a.max(b)]
}

pub(crate) struct Scene<'a> {
    pub grid: &'a Grid,
    pub ruling: Ruling,
    /// Whether some unknown is drawn by shading cells, even if none is shaded yet.
    pub has_shading: bool,
    /// Whether some cell has writing in its corner.
    pub has_corners: bool,
    /// By [`Grid::index`]. It stays empty until something is put on a face, which most toys never do.
    pub faces: Vec<Face<'a>>,
    pub tray: Option<Tray<'a>>,
    /// Around the tiles on a printed grid.
    pub outlines: Sides,
    pub rooms: Sides,
    pub cages: Cages,
    pub links: Vec<(Line, Stretch)>,
    pub edges: Vec<(Line, Stretch)>,
    /// Each lies in one layer.
    pub paths: Vec<(PathStyle, Vec<Cell>)>,
    /// Marks between two cells of one layer, which face the second.
    pub signs: Vec<([Cell; 2], Writing<'a>)>,
    pub outside: Vec<OutsideClue>,
    pub table: Table,
    /// What runs from one layer to another, and so cannot be drawn.
    pub notes: Vec<Message>,
    /// The way that a move takes, which may leave the grid.
    pub route: &'a [Cell],
    /// The links and edges that are pointed out.
    pub new_lines: BTreeSet<Line>,
}

/// How the empty grid is drawn. Where unknowns of several sorts ask, the last of these wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ruling {
    /// As a mat for pieces or counters to lie on, with no frame.
    Mat,
    Lines,
    /// So that links stand out.
    Faint,
    /// At the corners, for fences to join.
    Dots,
}

/// What is in one cell.
pub(crate) struct Face<'a> {
    pub fill: Option<Paint>,
    /// Whether the fill is that of a loose counter, which is smaller than its cell.
    pub is_counter: bool,
    pub tone: Option<Tone>,
    pub disc: Option<Disc>,
    pub middle: Option<Writing<'a>>,
    pub corner: Option<Writing<'a>>,
    /// Below and above a diagonal.
    pub halves: Option<Box<[String; 2]>>,
    /// Known to be false, in a picture where other places are still open.
    pub is_ruled_out: bool,
    /// Crossed out, as a cell that no piece will cover.
    pub is_gap: bool,
    /// Whether an explanation argues from this cell, and whether it arrives at what is in it.
    pub is_cause: bool,
    pub is_new: bool,
}

impl<'a> Face<'a> {
    const BLANK: Self = Self {
        fill: None,
        is_counter: false,
        tone: None,
        disc: None,
        middle: None,
        corner: None,
        halves: None,
        is_ruled_out: false,
        is_gap: false,
        is_cause: false,
        is_new: false,
    };

    /// A clue makes way for a different value, and moves to the corner.
    fn write_middle(&mut self, text: Cow<'a, str>, hand: Hand) {
        if self.middle.is_some() && hand == Hand::Found && self.corner.is_none() {
            self.corner = self.middle.take_if(|old| old.hand == Hand::Given && old.text != text);
        }
        write(&mut self.middle, text, hand);
    }
}

/// Adds to what is written there, unless that already says it.
fn write<'a>(place: &mut Option<Writing<'a>>, text: Cow<'a, str>, hand: Hand) {
    match place {
        _ if text.is_empty() => {}
        Some(old) if old.text == text => {}
        Some(old) => old.text = shortened(&format!("{} {text}", old.text)).into(),
        None => *place = Some(Writing { text, hand }),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tone {
    /// Part of the puzzle.
    Wall,
    /// Part of the solution.
    Shaded,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Disc {
    White,
    Black,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Writing<'a> {
    pub text: Cow<'a, str>,
    pub hand: Hand,
}

/// Who wrote something.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hand {
    /// The puzzle's setter.
    Given,
    /// Its solver.
    Found,
    /// Neither: it is a piece's name.
    Caption,
}

/// What is on a link or an edge.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Stretch {
    RuledOut,
    Single,
    Double,
    Labelled(String),
}

#[derive(Default)]
pub(crate) struct Cages {
    pub cells: BTreeSet<Cell>,
    pub borders: Sides,
}

/// A set of the sides of a grid's cells. Each cell has a bit for each of its sides, so a listing can test them quickly.
#[derive(Clone, Default)]
pub(crate) struct Sides(Vec<u8>);

impl Sides {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `index` is the cell's in the grid, and `side` counts as its lattice lists the cells beside it.
    pub fn has(&self, index: usize, side: u8) -> bool {
        index < self.0.len() && self.0[index] >> side & 1 == 1
    }

    pub fn contains(&self, grid: &Grid, line: Line) -> bool {
        !self.is_empty() && Self::places(grid, line).any(|(index, side)| self.has(index, side))
    }

    fn insert(&mut self, grid: &Grid, line: Line) {
        self.0.resize(grid.volume(), 0);
        Self::places(grid, line).for_each(|(index, side)| self.0[index] |= 1 << side);
    }

    /// Adds the sides between these cells and all others.
    fn surround(&mut self, grid: &Grid, cells: &[Cell]) {
        let inside: HashSet<&Cell> = cells.iter().collect();
        for &cell in cells {
            let outside = grid.lattice().beside(cell).filter(|other| !inside.contains(other));
            outside.for_each(|other| self.insert(grid, [cell, other]));
        }
    }

    /// A line is a side of each of its two cells.
    fn places(grid: &Grid, [a, b]: Line) -> impl Iterator<Item = (usize, u8)> {
        [(a, b), (b, a)].into_iter().filter_map(|(cell, other)| {
            Some((grid.index(cell)?, grid.lattice().beside(cell).position(|beside| beside == other)? as u8))
        })
    }
}

/// The labels at one end of a row or a column.
pub(crate) struct OutsideClue {
    /// The position in the grid's box that they stand beside.
    pub end: Cell,
    /// From there to the outside.
    pub step: Cell,
    /// The nearest first.
    pub labels: Vec<String>,
}

impl OutsideClue {
    /// `labels` are in reading order.
    pub fn new(grid: &Grid, side: Side, index: i32, mut labels: Vec<String>) -> Self {
        let (end, step) = match side {
            Side::Top => (Cell::new(0, index), Cell::new(-1, 0)),
            Side::Left => (Cell::new(index, 0), Cell::new(0, -1)),
            Side::Bottom => (Cell::new(grid.rows() as i32 - 1, index), Cell::new(1, 0)),
            Side::Right => (Cell::new(index, grid.columns() as i32 - 1), Cell::new(0, 1)),
        };
        if matches!(side, Side::Top | Side::Left) {
            labels.reverse();
        }
        Self { end, step, labels }
    }

    pub fn is_of_row(&self) -> bool {
        self.step.row == 0
    }
}

impl<'a> Scene<'a> {
    pub fn of(picture: &Picture<'a>, backdrop: &'a Backdrop<'a>) -> Self {
        let Highlight { causes, values, placements, gaps } = picture.highlight;
        let mut scene = Self { rooms: backdrop.rooms.clone(), ..Self::blank(backdrop.grid) };
        let tray = || Tray::new(backdrop, picture.placements, placements);
        match backdrop.look {
            Look::Toy | Look::Shape => {
                shows::compose(&mut scene, picture, backdrop, &[]);
                (scene.ruling, scene.tray) = (Ruling::Mat, Some(tray()));
            }
            Look::Tiles => {
                shows::compose(scene.with_faces(), picture, backdrop, &[]);
                scene.add_tiles(backdrop, &tray());
            }
            Look::Marks => {
                let marks = pieces::marks_by_cell(backdrop, picture.placements);
                let shown = shows::compose(scene.with_faces(), picture, backdrop, &marks);
                scene.add_marks(backdrop, &marks, &shown);
            }
        }
        scene.has_corners = scene.faces.iter().any(|face| face.corner.is_some());

        scene.change(picture.gaps.iter().copied(), |face| face.is_gap = true);
        scene.change(causes.iter().copied(), |face| face.is_cause = true);
        scene.change(placements.iter().flat_map(Placement::cells).chain(gaps.to_vec()), |face| face.is_new = true);
        for &variable in values {
            match picture.puzzle.logic.place_of(variable) {
                Place::Cell(cell) => scene.change([cell], |face| face.is_new = true),
                Place::Line(line) => _ = scene.new_lines.insert(line),
                _ => {}
            }
        }
        scene
    }

    /// Pieces on a grid that belongs to no puzzle.
    pub fn of_shape(backdrop: &'a Backdrop<'a>, placements: &'a [Placement]) -> Self {
        Self { ruling: Ruling::Mat, tray: Some(Tray::new(backdrop, placements, &[])), ..Self::blank(backdrop.grid) }
    }

    fn blank(grid: &'a Grid) -> Self {
        Self {
            grid,
            ruling: Ruling::Lines,
            has_shading: false,
            has_corners: false,
            faces: Vec::new(),
            tray: None,
            outlines: Sides::default(),
            rooms: Sides::default(),
            cages: Cages::default(),
            links: Vec::new(),
            edges: Vec::new(),
            paths: Vec::new(),
            signs: Vec::new(),
            outside: Vec::new(),
            table: Table::default(),
            notes: Vec::new(),
            route: &[],
            new_lines: BTreeSet::new(),
        }
    }

    fn with_faces(&mut self) -> &mut Self {
        if self.faces.is_empty() {
            self.faces.resize_with(self.grid.volume(), || Face::BLANK);
        }
        self
    }

    /// `cell` must be on the grid.
    fn face_mut(&mut self, cell: Cell) -> &mut Face<'a> {
        let index = self.grid.index(cell).expect("only cells of the grid are drawn");
        &mut self.with_faces().faces[index]
    }

    /// Changes the faces of those of these cells that are on the grid.
    fn change(&mut self, cells: impl IntoIterator<Item = Cell>, change: impl Fn(&mut Face<'a>)) {
        let grid = self.grid;
        cells.into_iter().filter(|&cell| grid.contains(cell)).for_each(|cell| change(self.face_mut(cell)));
    }

    pub fn face(&self, cell: Cell) -> &Face<'a> {
        self.grid.index(cell).and_then(|index| self.faces.get(index)).unwrap_or(const { &Face::BLANK })
    }

    pub fn cells_where(&self, holds: impl Fn(&Face<'a>) -> bool) -> impl Iterator<Item = Cell> {
        let faces = self.faces.iter().enumerate().filter(move |(_, face)| holds(face));
        faces.map(|(index, _)| self.grid.position(index))
    }

    /// Whether cells have four sides within their layer, and so a top left corner.
    pub fn has_square_cells(&self) -> bool {
        self.grid.lattice().beside(Cell::default()).count() == 4
    }

    pub fn is_rim(&self, side: Line) -> bool {
        side.iter().any(|&cell| !self.grid.contains(cell))
    }

    pub fn is_new(&self, line: Line) -> bool {
        self.new_lines.contains(&line)
    }

    pub fn has_walls(&self) -> bool {
        self.faces.iter().any(|face| face.tone == Some(Tone::Wall))
    }
}

/// Every side of every cell, once.
pub(crate) fn sides(grid: &Grid) -> impl Iterator<Item = Line> + '_ {
    grid.cells().flat_map(move |cell| {
        let beside = grid.lattice().beside(cell);
        beside.filter(move |&other| cell < other || !grid.contains(other)).map(move |other| line(cell, other))
    })
}

/// A label that is safe to print, and short enough to draw in a cell.
pub(crate) fn clipped(label: &str) -> Cow<'_, str> {
    const LONGEST: usize = 16;
    if label.len() <= LONGEST && label.bytes().all(|byte| byte.is_ascii_graphic()) {
        return label.into();
    }
    let label = printable(label);
    if label.chars().count() > LONGEST { label.chars().take(LONGEST - 1).chain(['…']).collect() } else { label }
}

fn shortened(label: &str) -> String {
    clipped(label).into_owned()
}
