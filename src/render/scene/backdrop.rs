//! The backdrop is what all drawings of one puzzle share. A listing works it out once.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use super::tray::Owner;
use super::{Sides, line, sides};
use crate::geometry::{Cell, Grid};
use crate::kinds::Equipment;
use crate::language::{ConstraintPuzzle, Packing};
use crate::model::logic::{BorderStyle, Logic, Places, Show, TermForm};
use crate::model::{Givens, Piece};

/// What a puzzle's pieces are to the eye.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Look {
    /// They lie in a tray, which has nothing else to show.
    Toy,
    /// One of them lies by itself, and will be drawn small.
    Shape,
    /// They are outlined on a printed grid, under its clues and unknowns.
    Tiles,
    /// They are written in a printed grid, as digits and stars are.
    Marks,
}

pub(crate) struct Backdrop<'a> {
    pub grid: &'a Grid,
    pub pieces: &'a [Piece],
    pub(super) look: Look,
    /// By [`Grid::index`], with no piece placed.
    pub(super) owners: Vec<Owner>,
    /// The labels that a constraint reads, which stay in view under the pieces.
    pub(super) read_labels: HashSet<&'a str>,
    /// Whether the grid's labels tell more than which room each cell is in, as its borders already do.
    pub(super) shows_labels: bool,
    /// If not, the pieces are only shapes to be shaded.
    pub names_pieces: bool,
    /// The cells that a constraint leaves open.
    pub(super) open_cells: HashSet<Cell>,
    /// The borders of the rooms that are known before anything is solved.
    pub(super) rooms: Sides,
    /// By [`Grid::index`], the piece that is given there as a clue. It is empty unless the pieces are marks.
    pub(super) givens: Vec<Option<usize>>,
}

impl<'a> Backdrop<'a> {
    pub fn new(puzzle: &'a ConstraintPuzzle) -> Self {
        let (grid, logic) = (&*puzzle.grid, &puzzle.logic);
        let mut backdrop = Self { look: Look::Tiles, shows_labels: false, ..Self::of_shape(&[], grid) };
        logic.shows.iter().filter_map(known_rooms).flatten().for_each(|room| backdrop.rooms.surround(grid, room));
        let Some(packing) = &puzzle.packing else { return backdrop };

        let writes_on_grid = logic.unknowns.iter().any(|one| !one.is_helper && one.places != Places::Single);
        if packing.has_only_marks() && !pieces_move(packing) {
            backdrop.look = Look::Marks;
            backdrop.give(givens(packing));
        } else if logic.shows.is_empty() && !writes_on_grid {
            backdrop.look = Look::Toy;
        }
        if backdrop.rooms.is_empty() {
            areas(packing).iter().for_each(|area| backdrop.rooms.surround(grid, area));
        }
        Self {
            pieces: &packing.pieces,
            read_labels: read_labels(packing),
            shows_labels: !labels_name_rooms(grid, &backdrop.rooms),
            names_pieces: !logic.shows.iter().any(|show| matches!(show, Show::Nameless)),
            open_cells: packing.cell_plan().opened.into_iter().collect(),
            ..backdrop
        }
    }

    /// For a grid with no puzzle, such as one that has the shape and the labels of a piece.
    pub fn of_shape(pieces: &'a [Piece], grid: &'a Grid) -> Self {
        let owner = |cell| if grid.contains(cell) { Owner::Nobody } else { Owner::Outside };
        Self {
            grid,
            pieces,
            look: Look::Shape,
            owners: grid.positions().map(owner).collect(),
            read_labels: grid.labels().collect(),
            shows_labels: true,
            names_pieces: true,
            open_cells: HashSet::new(),
            rooms: Sides::default(),
            givens: Vec::new(),
        }
    }

    /// Whether the pieces are drawn as things that lie in a tray, and not on a printed grid.
    pub fn has_tray(&self) -> bool {
        matches!(self.look, Look::Toy | Look::Shape)
    }

    /// How many copies there are of each piece, if a solver needs to see them: those of a toy, or a fixed set for a
    /// printed grid. A rule may fix it, as one does for a fleet of ships.
    pub fn bank(&self, logic: &Logic) -> Option<Vec<RangeInclusive<usize>>> {
        let mut counts: Vec<_> = self.pieces.iter().map(|piece| piece.count.clone()).collect();
        if self.look != Look::Tiles || counts.is_empty() {
            return self.has_tray().then_some(counts);
        }
        for instance in &logic.instances {
            if let TermForm::Is(term, count) = *logic.terms.form(instance.condition)
                && let TermForm::Copies(piece) = *logic.terms.form(term)
            {
                counts[piece] = count as usize..=count as usize;
            }
        }
        counts.iter().all(|count| count.start() == count.end()).then_some(counts)
    }

    /// Makes these cells the clues, each with the index of its piece. Only marks are drawn differently for that.
    pub fn give(&mut self, givens: impl IntoIterator<Item = (Cell, usize)>) {
        if self.look == Look::Marks {
            self.givens = vec![None; self.grid.volume()];
            for (cell, piece) in givens {
                self.grid.index(cell).inspect(|&index| self.givens[index] = Some(piece));
            }
        }
    }

    /// A cell's label, if a constraint reads it.
    pub(super) fn peg(&self, cell: Cell) -> Option<&'a str> {
        self.grid.label(cell).filter(|label| self.read_labels.contains(label))
    }
}

/// The rooms of a `show` that depends on no solution.
fn known_rooms(show: &Show) -> Option<&Vec<Vec<Cell>>> {
    if let Show::Regions { regions, style: BorderStyle::Rooms } = show { Some(regions) } else { None }
}

fn labels_name_rooms(grid: &Grid, rooms: &Sides) -> bool {
    let agrees = |[a, b]: [Cell; 2]| (grid.label(a) != grid.label(b)) == rooms.contains(grid, line(a, b));
    !rooms.is_empty() && grid.cells().all(|cell| grid.label(cell).is_some()) && sides(grid).all(agrees)
}

/// Such pieces are things to push about, even if each is one cell, and the labels under them are their targets.
fn pieces_move(packing: &Packing) -> bool {
    packing.pieces.iter().any(|piece| piece.start.is_some())
}

fn read_labels(packing: &Packing) -> HashSet<&str> {
    let grid = &*packing.grid;
    if packing.pieces.iter().any(Piece::has_labels) || pieces_move(packing) {
        return grid.labels().collect();
    }
    let arguments = packing.constraints.iter().flat_map(|constraint| &constraint.arguments);
    let leaves = arguments.flat_map(|(_, value)| value.leaves());
    let words: HashSet<String> = leaves.filter_map(|leaf| Some(leaf.as_label()?.into_owned())).collect();
    let mut labels: HashSet<&str> = grid.labels().filter(|&label| words.contains(label)).collect();
    packing.pieces.iter().for_each(|piece| _ = labels.remove(piece.name()));
    labels
}

/// The cells whose labels stay in view under a piece.
pub(crate) fn pegs(packing: &Packing) -> Vec<Cell> {
    let (grid, labels) = (&packing.grid, read_labels(packing));
    grid.cells().filter(|&cell| grid.label(cell).is_some_and(|label| labels.contains(label))).collect()
}

/// The first `blocks(...)` or `regions(...)` among the constraints' arguments, which a solver needs to see.
pub(crate) fn areas(packing: &Packing) -> Vec<Vec<Cell>> {
    let arguments = packing.constraints.iter().flat_map(|constraint| &constraint.arguments);
    let calls = arguments.filter(|(_, value)| value.call().is_some());
    let mut regions = calls.filter_map(|(_, value)| equipment(packing).value(value.clone()).regions().ok());
    let mut areas = regions.find(|regions| regions.len() > 1).unwrap_or_default();
    areas.retain(|area| !area.is_empty());
    areas
}

/// The cells that the pictures of the file's givens fill, each with the index of its piece.
///
/// They are read, and not taken from the compiled puzzle, so that clues which contradict each other are drawn too.
fn givens(packing: &Packing) -> HashMap<Cell, usize> {
    let clues = packing.constraints.iter().filter(|one| one.acts_as_given && !one.is_position());
    let arguments = clues.flat_map(|constraint| &constraint.arguments);
    let pictures = arguments.filter_map(|(_, value)| equipment(packing).value(value.clone()).picture().ok());
    let givens = pictures.filter_map(|picture| Givens::read_sure(&picture, &packing.grid, &packing.pieces).ok());
    givens.flat_map(|givens| givens.by_cell()).collect()
}

fn equipment(packing: &Packing) -> Equipment {
    Equipment::new(packing.grid.clone(), packing.pieces.clone())
}
