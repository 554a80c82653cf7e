//! A picture is the one way to ask for a drawing of a puzzle, whether it has pieces, unknowns or both.

use super::build_order::steps;
use super::scene::{self, Backdrop, Scene};
use super::svg::{self, Figure, Font, Point, UNIT};
use super::{Style, text};
use crate::geometry::Cell;
use crate::language::LogicPuzzle;
use crate::model::logic::{Assignment, Variable};
use crate::model::{Placement, Solution};
use crate::solvers::linking::{Board, Move, Rules};
use crate::{Wording, message};

/// A puzzle with all, some or none of its solution.
#[derive(Clone, Copy)]
pub(crate) struct Picture<'a> {
    pub(super) puzzle: &'a LogicPuzzle,
    pub(super) values: &'a Assignment,
    pub(super) placements: &'a [Placement],
    pub(super) gaps: &'a [Cell],
    /// Whether a cell with no piece will stay so.
    pub(super) is_solved: bool,
    /// Whether someone is still working on it, so that false values get a cross even if none is open.
    pub(super) is_unfinished: bool,
    pub(super) highlight: Highlight<'a>,
    givens: Option<&'a [Placement]>,
    has_spare_pieces: bool,
}

/// What a picture draws attention to. The default is nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Highlight<'a> {
    /// The cells that an explanation argues from.
    pub causes: &'a [Cell],
    /// The entries that it arrives at, or takes back. The picture's position must have them too.
    pub values: &'a [Variable],
    pub placements: &'a [Placement],
    pub gaps: &'a [Cell],
}

impl<'a> Picture<'a> {
    pub fn of_solution(puzzle: &'a LogicPuzzle, solution: &'a Solution) -> Self {
        Self { is_solved: true, gaps: &[], ..Self::of_position(puzzle, solution) }
    }

    /// More may yet be placed or written, so what is known to be empty gets a cross.
    pub fn of_position(puzzle: &'a LogicPuzzle, position: &'a Solution) -> Self {
        Self {
            puzzle,
            values: &position.values,
            placements: &position.placements,
            gaps: &position.gaps,
            is_solved: false,
            is_unfinished: false,
            highlight: Highlight::default(),
            givens: None,
            has_spare_pieces: false,
        }
    }

    /// The position that a solver starts from. The figure of a toy has the pieces that are left under its board.
    pub fn of_challenge(puzzle: &'a LogicPuzzle, start: &'a Solution) -> Self {
        Self { has_spare_pieces: true, ..Self::of_position(puzzle, start) }
    }

    /// These pieces are the clues, in the place of those that the puzzle gives. A new card needs that.
    pub fn with_givens(self, givens: &'a [Placement]) -> Self {
        Self { givens: Some(givens), ..self }
    }

    pub fn unfinished(self, is_unfinished: bool) -> Self {
        Self { is_unfinished, ..self }
    }

    pub fn highlighting(self, highlight: Highlight<'a>) -> Self {
        Self { highlight, ..self }
    }

    /// It ends with one line end.
    pub fn text(&self, style: &Style) -> String {
        let mut typesetter = text::Typesetter::new(style);
        let backdrop = self.backdrop();
        typesetter.draw(&Scene::of(self, &backdrop)) + typesetter.footnote(&backdrop)
    }

    pub fn figure(&self, style: &Style) -> Figure {
        let backdrop = self.backdrop();
        let mut figure = svg::draw(&Scene::of(self, &backdrop), style.wording);
        if self.has_spare_pieces && backdrop.has_tray() {
            let spares = svg::spare_pieces(&backdrop, self.placements, figure.width, style.wording);
            figure.put_below(&spares, UNIT / 2.0);
        }
        figure
    }

    /// Each cell's corners in [`Self::figure`].
    pub fn outlines(&self, style: &Style) -> Vec<(Cell, Vec<Point>)> {
        svg::outlines(&Scene::of(self, &self.backdrop()), style.wording)
    }

    fn backdrop(&self) -> Backdrop<'a> {
        let mut backdrop = Backdrop::new(self.puzzle);
        if let Some(givens) = self.givens {
            backdrop.give(givens.iter().map(|given| (given.first_cell(), given.piece_index())));
        }
        backdrop
    }
}

/// Draws many solutions of one puzzle as [`Picture::of_solution`] would, but works out only once what they share.
///
/// If the style asks for steps, a toy's solution is drawn once for each piece as it is added, from the bottom up.
pub(crate) struct Artist<'a> {
    puzzle: &'a LogicPuzzle,
    style: Style,
    /// It is made at the first drawing, since a listing in JSON never draws.
    backdrop: Option<Backdrop<'a>>,
    typesetter: text::Typesetter,
}

impl<'a> Artist<'a> {
    pub fn new(puzzle: &'a LogicPuzzle, style: &Style) -> Self {
        Self { puzzle, style: style.clone(), backdrop: None, typesetter: text::Typesetter::new(style) }
    }

    /// From now on the clues are these cells, each with the index of its piece, and not those that the puzzle gives.
    pub fn give(&mut self, givens: &[(Cell, usize)]) {
        self.backdrop.get_or_insert_with(|| Backdrop::new(self.puzzle)).give(givens.iter().copied());
    }

    pub fn text(&mut self, solution: &Solution) -> String {
        let backdrop = &*self.backdrop.get_or_insert_with(|| Backdrop::new(self.puzzle));
        let picture = Picture::of_solution(self.puzzle, solution);
        let mut draw = |picture: Picture<'_>| self.typesetter.draw(&Scene::of(&picture, backdrop));
        let drawing = match is_built_in_steps(&self.style, backdrop, solution) {
            true => {
                in_steps(picture, &self.style, |caption, picture| format!("{caption}\n{}", draw(picture))).join("\n")
            }
            false => draw(picture),
        };
        drawing + self.typesetter.footnote(backdrop)
    }

    pub fn figure(&mut self, solution: &Solution) -> Figure {
        let backdrop = &*self.backdrop.get_or_insert_with(|| Backdrop::new(self.puzzle));
        let picture = Picture::of_solution(self.puzzle, solution);
        let draw = |picture: Picture<'_>| svg::draw(&Scene::of(&picture, backdrop), self.style.wording);
        if !is_built_in_steps(&self.style, backdrop, solution) {
            return draw(picture);
        }
        let heading = Font::new(15.0, f64::INFINITY).bold();
        let figures = in_steps(picture, &self.style, |caption, step| draw(step).scaled(0.75).under(&caption, heading));
        Figure::flowed(&figures, 28.0 * UNIT, 0.75 * UNIT)
    }
}

fn is_built_in_steps(style: &Style, backdrop: &Backdrop<'_>, solution: &Solution) -> bool {
    style.steps && backdrop.has_tray() && !solution.placements.is_empty()
}

/// Calls `draw` with the caption and the picture of each step of building a solution.
fn in_steps<T>(whole: Picture<'_>, style: &Style, mut draw: impl FnMut(String, Picture<'_>) -> T) -> Vec<T> {
    let (ordered, steps) = steps(&whole.puzzle.grid, whole.placements);
    let mut drawings = Vec::new();
    for (step, number) in steps.iter().zip(1usize..) {
        let caption = message!("building-step", number, total = steps.len(), pieces = step.names);
        let highlight = Highlight { placements: &ordered[step.added.clone()], ..Highlight::default() };
        let picture = Picture { placements: &ordered[..step.added.end], highlight, ..whole };
        drawings.push(draw(style.say(&caption), picture));
    }
    drawings
}

/// A linking board with the path of its one move, or with the number of the move that removes each tile.
pub(crate) fn moves_figure(board: &Board, rules: &Rules, moves: &[Move]) -> Figure {
    let grid = scene::grid_of(board);
    // A linking board has no words on it.
    svg::draw(&Scene::of_moves(&grid, board, rules, moves), Wording::default())
}
