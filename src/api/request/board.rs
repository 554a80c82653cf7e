//! What a front end needs to draw a puzzle and let a person play it. It needs to know no lattice and no rule.

use serde::Serialize;

use super::description::{MOST_VALUES_LISTED, Unknown, Whereabouts, colour_code};
use super::legend;
use super::moving::Course;
use super::position::{At, MARKS, Mark, Placed, ats, written_places};
use super::source::Built;
use crate::{Cell, Grid, Worksheet};

/// Past these, drawing would hold up a page. The puzzle can still be solved, counted and saved.
pub(super) const MOST_CELLS_DRAWN: usize = 4000;
const MOST_PIECES_DRAWN: usize = 400;
const MOST_PLACES_DRAWN: usize = 4 * MOST_CELLS_DRAWN;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Board {
    pub cells: Vec<Shape>,
    pub rows: usize,
    pub columns: usize,
    pub layers: usize,
    /// Whether the cells are balls.
    pub balls: bool,
    /// From a cell to the one in the next row, and to the one in the next column.
    pub steps: [(f64, f64); 2],
    /// If there are pieces to place.
    pub tray: Option<Tray>,
    /// If there is anything to write.
    pub sheet: Option<Sheet>,
    /// If pieces move on it. Its cells are then the floor and the walls around it, with no labels.
    pub course: Option<Course>,
}

/// A cell of a board or of a piece, with its corners and its centre.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Shape {
    pub at: At,
    pub label: Option<String>,
    pub outline: Vec<(f64, f64)>,
    pub centre: [f64; 3],
}

/// As [`Tray`](crate::Tray).
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Tray {
    pub pieces: Vec<Piece>,
    pub givens: Vec<Placed>,
    pub open: Vec<At>,
    pub pegs: Vec<At>,
    pub areas: Vec<Vec<At>>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Piece {
    pub name: String,
    pub colour: Option<String>,
    /// The most copies, unless there may be any number.
    pub most: Option<usize>,
    pub poses: Vec<Pose>,
}

/// As [`Pose`](crate::Pose). A turn, a flip and a tip each lead to the pose of that number.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Pose {
    pub cells: Vec<Shape>,
    pub edges: Option<Vec<String>>,
    pub turned: usize,
    pub flipped: usize,
    pub tipped: usize,
}

/// As [`Worksheet`](crate::Worksheet).
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Sheet {
    pub unknowns: Vec<SheetUnknown>,
    pub outlines: Vec<Outline>,
    /// The areas that its constraints on pieces mark out, such as the boxes of a sudoku.
    pub areas: Vec<Vec<At>>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SheetUnknown {
    pub name: String,
    pub on: Whereabouts,
    /// Those that are not given.
    pub places: Vec<Vec<At>>,
    /// What it may be, unless there is too much to list.
    pub values: Option<Vec<Mark>>,
    /// What is drawn where it is true, if it stands for the only piece of a puzzle of marks.
    pub symbol: Option<String>,
    /// The value that leaves a cell empty, if its values are text. A cell that is not written counts as that.
    pub blank: Option<Mark>,
    /// For each value, as in `#ff8800`, if it is shown as fills.
    pub colours: Option<Vec<Option<String>>>,
}

/// The corners of a cell in the picture of a [`View`](super::View).
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Outline {
    pub at: At,
    pub outline: Vec<(f64, f64)>,
}

impl Board {
    pub(super) fn new(built: &Built) -> Option<Self> {
        let (puzzle, grid) = (&built.puzzle, built.puzzle.grid());
        let places: usize = puzzle.unknowns().map(|unknown| unknown.places().len()).sum();
        let has_few_cells = grid.cells().nth(MOST_CELLS_DRAWN).is_none();
        if !has_few_cells || puzzle.pieces().len() > MOST_PIECES_DRAWN || places > MOST_PLACES_DRAWN {
            return None;
        }
        let step = |to: Cell| {
            let ([x, y, _], [from_x, from_y, _]) = (grid.centre(to), grid.centre(Cell::default()));
            (x - from_x, y - from_y)
        };
        let (moves, course) = (puzzle.family().moves(), puzzle.family().moves().map(|moves| Course::new(moves)));
        let is_wall = |cell: Cell| course.iter().any(|course| course.walls.contains(&cell.into()));
        let cells = grid.cells().filter(|&cell| moves.is_none_or(|moves| moves.is_floor(cell) || is_wall(cell)));
        Some(Self {
            cells: cells.map(|cell| Shape::new(grid, cell, grid.label(cell).filter(|_| moves.is_none()))).collect(),
            rows: grid.rows(),
            columns: grid.columns(),
            layers: grid.layers(),
            balls: grid.holds_balls(),
            steps: [Cell::new(1, 0), Cell::new(0, 1)].map(step),
            tray: built.tray.as_ref().filter(|_| !built.writes_marks()).map(|tray| Tray::new(puzzle, tray)),
            sheet: built.blank_sheet().map(|sheet| Sheet::new(built, &sheet)),
            course,
        })
    }
}

impl Shape {
    fn new(grid: &Grid, cell: Cell, label: Option<&str>) -> Self {
        Self {
            at: cell.into(),
            label: label.map(str::to_owned),
            outline: grid.outline(cell),
            centre: grid.centre(cell),
        }
    }
}

impl Tray {
    fn new(puzzle: &crate::Puzzle, tray: &crate::Tray) -> Self {
        let pose = |pose: &crate::Pose| Pose {
            cells: pose.cells().iter().map(|&cell| Shape::new(puzzle.grid(), cell, pose.label(cell))).collect(),
            edges: pose.edges().map(|edges| edges.to_vec()),
            turned: pose.turned(),
            flipped: pose.flipped(),
            tipped: pose.tipped(),
        };
        let piece = |piece: &crate::kinds::Piece| Piece {
            name: piece.name().to_owned(),
            colour: colour_code(piece),
            most: Some(*piece.count().end()).filter(|&most| most != usize::MAX),
            poses: tray.poses(piece.name()).iter().map(pose).collect(),
        };
        Self {
            pieces: puzzle.pieces().iter().map(piece).collect(),
            givens: tray.givens().iter().map(Placed::from).collect(),
            open: ats(tray.open_cells().iter().copied()),
            pegs: ats(tray.pegs()),
            areas: tray.areas().into_iter().map(ats).collect(),
        }
    }
}

impl Sheet {
    fn new(built: &Built, sheet: &Worksheet) -> Self {
        let givens = written_places(sheet);
        let unknown = |unknown: crate::Unknown<'_>| {
            let open = unknown.places().filter(|&place| !givens.contains(&(unknown.name(), place)));
            let Unknown { name, on, values, .. } = Unknown::new(unknown);
            let on = if sheet.is_drawn_as_walls(&name) { Whereabouts::Walls } else { on };
            let places = open.map(|place| ats(place.cells())).collect();
            let blank = legend::blank(sheet.logic(), unknown.0).map(Mark::from);
            let colours = values.as_ref().and_then(|_| legend::colours(sheet.logic(), unknown.0));
            SheetUnknown { name, on, places, values, symbol: None, blank, colours }
        };
        let unknowns = sheet.unknowns().filter(|found| found.places().len() > 0).map(unknown);
        Self {
            unknowns: unknowns.chain(built.writes_marks().then(|| marks(built))).collect(),
            outlines: sheet
                .outlines()
                .into_iter()
                .map(|(cell, outline)| Outline { at: cell.into(), outline })
                .collect(),
            areas: built.tray.iter().flat_map(crate::Tray::areas).map(ats).collect(),
        }
    }
}

fn marks(built: &Built) -> SheetUnknown {
    let open_cells = built.tray.as_ref().map_or(&[][..], crate::Tray::open_cells);
    let is_settled =
        |cell: &Cell| open_cells.contains(cell) || built.givens().iter().any(|given| given.first_cell() == *cell);
    let places = built.puzzle.grid().cells().filter(|cell| !is_settled(cell)).map(|cell| ats([cell]));
    let values: Vec<Mark> = match built.puzzle.pieces() {
        [_] => vec![Mark::Truth(false), Mark::Truth(true)],
        pieces => pieces.iter().map(|piece| built.mark_of(piece.name())).collect(),
    };
    let values = Some(values).filter(|values| values.len() <= MOST_VALUES_LISTED);
    let symbol = match (built.puzzle.pieces(), built.puzzle.family().logic()) {
        ([only], Some(model)) => Some(model.shown_name(only.name()).to_owned()),
        _ => None,
    };
    let (name, places) = (MARKS.to_owned(), places.collect());
    SheetUnknown { name, on: Whereabouts::Cells, places, values, symbol, blank: None, colours: None }
}
