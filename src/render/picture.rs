//! A picture is the one way to ask for a drawing of a puzzle, whether it has pieces, unknowns or both.

use super::scene::{self, Backdrop, Scene};
use super::svg::{self, Figure, Point, UNIT};
use super::{Style, text};
use crate::geometry::Cell;
use crate::language::ConstraintPuzzle;
use crate::model::logic::{Assignment, Place, Variable};
use crate::model::{Badges, Placement, Solution};
use crate::solvers::linking::{Board, Move, Rules};

/// A puzzle with all, some or none of its solution.
#[derive(Clone, Copy)]
pub(crate) struct Picture<'a> {
    pub(super) puzzle: &'a ConstraintPuzzle,
    pub(super) values: &'a Assignment,
    pub(super) placements: &'a [Placement],
    pub(super) gaps: &'a [Cell],
    /// Whether a cell with no piece will stay so.
    pub(super) is_solved: bool,
    /// Whether someone is still working on it, so that false values get a cross even if none is open.
    pub(super) is_unfinished: bool,
    /// Whether the words beside it name cells, so that its rows and columns need numbers.
    pub(super) is_numbered: bool,
    /// Some cells, each with the values that it may still have.
    pub(super) candidates: &'a [(Cell, Vec<String>)],
    pub(super) highlight: Highlight<'a>,
    has_spare_pieces: bool,
}

/// What a picture draws attention to. The default is nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Highlight<'a> {
    /// The cells that an explanation argues from.
    pub causes: &'a [Cell],
    /// The clues that it blames, which are marked as new entries are.
    pub blamed: &'a [Place],
    /// The entries that it arrives at, or takes back. The picture's position must have them too.
    pub values: &'a [Variable],
    pub placements: &'a [Placement],
    pub gaps: &'a [Cell],
}

impl<'a> Picture<'a> {
    pub fn of_solution(puzzle: &'a ConstraintPuzzle, solution: &'a Solution) -> Self {
        Self { is_solved: true, gaps: &[], ..Self::of_position(puzzle, solution) }
    }

    /// More may yet be placed or written, so what is known to be empty gets a cross.
    pub fn of_position(puzzle: &'a ConstraintPuzzle, position: &'a Solution) -> Self {
        Self {
            puzzle,
            values: &position.values,
            placements: &position.placements,
            gaps: &position.gaps,
            is_solved: false,
            is_unfinished: false,
            is_numbered: false,
            candidates: &[],
            highlight: Highlight::default(),
            has_spare_pieces: false,
        }
    }

    /// The position that a solver starts from. The figure has the pieces that are left under its board.
    pub fn of_challenge(puzzle: &'a ConstraintPuzzle, start: &'a Solution) -> Self {
        Self { has_spare_pieces: true, ..Self::of_position(puzzle, start) }
    }

    pub fn unfinished(self, is_unfinished: bool) -> Self {
        Self { is_unfinished, ..self }
    }

    pub fn numbered(self, is_numbered: bool) -> Self {
        Self { is_numbered, ..self }
    }

    pub fn pencilled(self, candidates: &'a [(Cell, Vec<String>)]) -> Self {
        Self { candidates, ..self }
    }

    pub fn highlighting(self, highlight: Highlight<'a>) -> Self {
        Self { highlight, ..self }
    }

    /// It ends with one line end.
    pub fn text(&self, style: &Style) -> String {
        let mut typesetter = text::Typesetter::new(style);
        let backdrop = Backdrop::new(self.puzzle);
        typesetter.draw(&Scene::of(self, &backdrop)) + typesetter.footnote(&backdrop)
    }

    pub fn figure(&self, style: &Style) -> Figure {
        let backdrop = Backdrop::new(self.puzzle);
        let mut figure = svg::draw(&Scene::of(self, &backdrop), style.wording);
        if let Some(bank) = self.has_spare_pieces.then(|| backdrop.bank(&self.puzzle.logic)).flatten() {
            let spares = svg::spare_pieces(&backdrop, &bank, self.placements, figure.width, style.wording);
            figure.put_below(&spares, UNIT / 2.0);
        }
        figure
    }

    /// Each cell's corners in [`Self::figure`].
    pub fn outlines(&self, style: &Style) -> Vec<(Cell, Vec<Point>)> {
        svg::outlines(&Scene::of(self, &Backdrop::new(self.puzzle)), style.wording)
    }
}

/// Draws many solutions of one puzzle as [`Picture::of_solution`] would, but works out only once what they share.
pub(crate) struct Artist<'a> {
    puzzle: &'a ConstraintPuzzle,
    style: Style,
    /// It is made at the first drawing, since a listing in JSON never draws.
    backdrop: Option<Backdrop<'a>>,
    typesetter: text::Typesetter,
}

impl<'a> Artist<'a> {
    pub fn new(puzzle: &'a ConstraintPuzzle, style: &Style) -> Self {
        Self { puzzle, style: style.clone(), backdrop: None, typesetter: text::Typesetter::new(style) }
    }

    /// From now on the clues are these cells, each with the index of its piece, and not those that the puzzle gives.
    pub fn give(&mut self, givens: &[(Cell, usize)]) {
        self.backdrop.get_or_insert_with(|| Backdrop::new(self.puzzle)).give(givens.iter().copied());
    }

    pub fn text(&mut self, solution: &Solution) -> String {
        let backdrop = &*self.backdrop.get_or_insert_with(|| Backdrop::new(self.puzzle));
        let picture = Picture::of_solution(self.puzzle, solution);
        self.typesetter.draw(&Scene::of(&picture, backdrop)) + self.typesetter.footnote(backdrop)
    }

    pub fn figure(&mut self, solution: &Solution) -> Figure {
        let backdrop = &*self.backdrop.get_or_insert_with(|| Backdrop::new(self.puzzle));
        let picture = Picture::of_solution(self.puzzle, solution);
        svg::draw(&Scene::of(&picture, backdrop), self.style.wording)
    }
}

/// A linking board with the path of its one move, or with the number of the move that removes each tile.
pub(crate) fn moves_figure(board: &Board, badges: &Badges, rules: &Rules, moves: &[Move], style: &Style) -> Figure {
    let grid = scene::grid_of(board);
    svg::draw(&Scene::of_moves(&grid, board, badges, rules, moves), style.wording)
}
