//! A scene says what lies in each cell of a drawing and on each line, whatever it will be drawn with.
//!
//! A printed puzzle is made of faces and lines. A toy has a [`Tray`] of pieces, and faces only where something is
//! pointed out. A linking board has a counter on each face, and a route. All the text in a scene is safe to print.

mod backdrop;
mod face;
mod labels;
mod lines;
mod links;
mod pieces;
mod shows;
mod tray;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use backdrop::Look;
pub(crate) use backdrop::{Backdrop, areas, pegs};
use face::write;
pub(crate) use face::{Disc, Face, Hand, Motif, Tone, Writing, clipped};
pub(crate) use labels::TRIANGLES;
pub(crate) use lines::{Cages, Line, Sides, Stretch, first_stretch, line, sides};
pub(crate) use links::grid_of;
pub(crate) use tray::{Owner, Tray};

use super::paint::Paint;
use super::table::Table;
use super::{Highlight, Picture};
use crate::Message;
use crate::geometry::{Cell, Grid};
use crate::model::Placement;
use crate::model::logic::{PathStyle, Place, Side};

pub(crate) struct Scene<'a> {
    pub grid: &'a Grid,
    pub ruling: Ruling,
    /// Whether its rows and columns have their numbers beside them.
    pub is_numbered: bool,
    /// Whether some unknown is drawn by shading cells, even if none is shaded yet.
    pub has_shading: bool,
    /// Whether some cell has writing in its corner.
    pub has_corners: bool,
    /// By [`Grid::index`]. It stays empty until something is put on a face, which most toys never do.
    pub faces: Vec<Face<'a>>,
    /// The faces of vertices and of the middles of edges. Each lies halfway between its two cells.
    pub points: BTreeMap<[Cell; 2], Face<'a>>,
    /// Every colour that a `show` can give to a cell or a clue, whether or not it has yet.
    pub paints: Vec<Paint>,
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
    /// Each points from its first cell to its second.
    pub arrowheads: Vec<([Cell; 2], Hand)>,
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

/// The labels at one end of a row or a column.
pub(crate) struct OutsideClue {
    /// The position in the grid's box that they stand beside.
    pub end: Cell,
    /// From there to the outside.
    pub step: Cell,
    /// The nearest first.
    pub labels: Vec<OutsideLabel>,
}

pub(crate) struct OutsideLabel {
    pub text: String,
    pub paint: Option<Paint>,
    pub is_blamed: bool,
}

impl OutsideClue {
    /// `labels` are in reading order.
    pub fn new(grid: &Grid, side: Side, index: i32, mut labels: Vec<OutsideLabel>) -> Self {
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
        let Highlight { causes, blamed, values, placements, gaps } = picture.highlight;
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
        // Nobody counts the rows of a heap of balls, and a toy with labels has no need to.
        let grid = backdrop.grid;
        scene.is_numbered = picture.is_numbered && !grid.lattice().is_heap() && !grid.goes_by_labels();
        scene.has_corners = scene.faces.iter().any(|face| face.corner.is_some());

        for (cell, values) in picture.candidates {
            scene.change([*cell], |face| face.candidates = values.iter().map(|value| clipped(value).into()).collect());
        }
        scene.change(picture.gaps.iter().copied(), |face| face.is_gap = true);
        scene.change(causes.iter().copied(), |face| face.is_cause = true);
        scene.change(placements.iter().flat_map(Placement::cells).chain(gaps.to_vec()), |face| face.is_new = true);
        let places = values.iter().map(|&variable| picture.puzzle.logic.place_of(variable));
        for place in places.chain(blamed.iter().copied()) {
            match place {
                Place::Cell(cell) => scene.change([cell], |face| face.is_new = true),
                Place::Arc([from, to]) => _ = scene.new_lines.insert(line(from, to)),
                Place::Line(line) if blamed.contains(&place) && scene.blame_outside(line) => {}
                Place::Line(line) => _ = scene.new_lines.insert(line),
                Place::Point(point) => scene.points.entry(point).or_default().is_new = true,
                _ => {}
            }
        }
        scene
    }

    /// Puts brackets round any clue that stands outside this side. Returns whether the side is the end of a line of
    /// cells in a puzzle that has such clues.
    fn blame_outside(&mut self, side: Line) -> bool {
        for clue in self.outside.iter_mut().filter(|clue| line(clue.end, clue.end + clue.step) == side) {
            for label in &mut clue.labels {
                (label.text, label.is_blamed) = (format!("[{}]", label.text), true);
            }
        }
        !self.outside.is_empty() && self.is_rim(side)
    }

    /// Pieces on a grid that belongs to no puzzle.
    pub fn of_shape(backdrop: &'a Backdrop<'a>, placements: &'a [Placement]) -> Self {
        Self { ruling: Ruling::Mat, tray: Some(Tray::new(backdrop, placements, &[])), ..Self::blank(backdrop.grid) }
    }

    /// A grid with every cell shaded.
    pub fn of_shading(grid: &'a Grid) -> Self {
        let mut scene = Self::blank(grid);
        scene.change(grid.cells(), |face| face.tone = Some(Tone::Shaded));
        scene
    }

    fn blank(grid: &'a Grid) -> Self {
        Self {
            grid,
            ruling: Ruling::Lines,
            is_numbered: false,
            has_shading: false,
            has_corners: false,
            faces: Vec::new(),
            points: BTreeMap::new(),
            paints: Vec::new(),
            tray: None,
            outlines: Sides::default(),
            rooms: Sides::default(),
            cages: Cages::default(),
            links: Vec::new(),
            edges: Vec::new(),
            paths: Vec::new(),
            signs: Vec::new(),
            arrowheads: Vec::new(),
            outside: Vec::new(),
            table: Table::default(),
            notes: Vec::new(),
            route: &[],
            new_lines: BTreeSet::new(),
        }
    }

    fn with_faces(&mut self) -> &mut Self {
        if self.faces.is_empty() {
            self.faces.resize_with(self.grid.volume(), Face::default);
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
        static BLANK: LazyLock<Face<'static>> = LazyLock::new(Face::default);
        self.grid.index(cell).and_then(|index| self.faces.get(index)).unwrap_or(&BLANK)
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
