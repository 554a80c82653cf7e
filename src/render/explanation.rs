//! An explanation is a position in which the subject of a step or a clash is marked, with words under it.

use itertools::Itertools;

use super::svg::{Figure, Font, UNIT, wrapped};
use super::{Highlight, Picture, Style};
use crate::base::message::Joint;
use crate::base::text::printable;
use crate::language::ConstraintPuzzle;
use crate::model::logic::{Place, Quote, Variable};
use crate::tasks::explain::Refutation;
use crate::{Cell, Message, Solution};

const LARGEST_BOARD_IN_REMARKS: usize = 900;
const TEXT_SIZE: f64 = 14.0;
/// Words wrap at the width of the board, or at this if it is narrower.
const LEAST_WIDTH: f64 = 9.0 * UNIT;

pub(crate) struct Explanation {
    pub position: Solution,
    causes: Vec<Cell>,
    blamed: Vec<Place>,
    candidates: Vec<(Cell, Vec<String>)>,
    /// The entries that it is about, and the variables of the values among them.
    subject: Solution,
    values: Vec<Variable>,
    lines: Vec<Message>,
}

impl Explanation {
    pub fn new(position: Solution, lines: Vec<Message>) -> Self {
        let (causes, blamed, candidates, subject, values) = Default::default();
        Self { position, causes, blamed, candidates, subject, values, lines }
    }

    /// The puzzle as it is set, or in its position, with the clues to blame and the cells of their clash marked.
    pub fn of_clash(puzzle: &ConstraintPuzzle, Refutation { quotes, blamed, .. }: &Refutation) -> Self {
        let position = puzzle.origin.as_ref().map(|origin| origin.position.known.clone());
        let position = position.or_else(|| puzzle.as_set().ok()).unwrap_or_else(|| puzzle.blank());
        Self::new(position, Vec::new())
            .quoting(puzzle, quotes)
            .blaming(blamed.iter().flat_map(|culprit| culprit.places.clone()).collect())
    }

    /// Marks some places as the entries of a step are marked.
    pub fn blaming(self, blamed: Vec<Place>) -> Self {
        Self { blamed, ..self }
    }

    pub fn saying(self, lines: Vec<Message>) -> Self {
        Self { lines, ..self }
    }

    /// Marks the cells of these instances. One that is about the whole grid would hide the others.
    pub fn quoting(mut self, puzzle: &ConstraintPuzzle, quotes: &[Quote]) -> Self {
        let whole = puzzle.grid.cells().count();
        self.causes.extend(quotes.iter().filter(|quote| quote.cells.len() < whole).flat_map(|quote| &quote.cells));
        self
    }

    /// Pencils in the values that some cells may still have. For a cell that has some already, these replace them.
    pub fn pencilling(mut self, candidates: Vec<(Cell, Vec<String>)>) -> Self {
        self.candidates.extend(candidates);
        self
    }

    pub fn marking(mut self, cells: &[Cell]) -> Self {
        self.causes.extend(cells);
        self
    }

    /// Its lines as one message, if it has any.
    pub fn words(&self) -> Option<Message> {
        (!self.lines.is_empty()).then(|| Message::list(&self.lines, Joint::Lines))
    }

    /// Marks these entries of the position.
    pub fn about(self, subject: Solution) -> Self {
        Self { values: subject.values.filled().collect(), subject, ..self }
    }

    fn lines(&self, puzzle: &ConstraintPuzzle, style: &Style) -> impl Iterator<Item = String> {
        self.lines.iter().map(|line| printable(&style.say(&puzzle.grid.naming(line))).into_owned())
    }

    fn picture<'a>(&'a self, puzzle: &'a ConstraintPuzzle) -> Picture<'a> {
        let Self { causes, blamed, values, subject: Solution { placements, gaps, .. }, .. } = self;
        let points_at_cells = [causes.len(), blamed.len(), values.len(), placements.len(), gaps.len()] != [0; 5];
        Picture::of_position(puzzle, &self.position)
            .highlighting(Highlight { causes, blamed, values, placements, gaps })
            .pencilled(&self.candidates)
            .numbered(points_at_cells || !self.candidates.is_empty())
    }

    pub fn text(&self, puzzle: &ConstraintPuzzle, style: &Style) -> String {
        self.picture(puzzle).text(style) + &self.lines(puzzle, style).map(|line| format!("{line}\n")).join("")
    }

    /// Without colour or words. It is empty if nothing is marked, or if it would scroll the words away.
    pub fn marked_board(&self, puzzle: &ConstraintPuzzle, style: &Style) -> String {
        let is_marked = !self.causes.is_empty() || !self.blamed.is_empty();
        let is_worth_drawing = is_marked && puzzle.grid.volume() <= LARGEST_BOARD_IN_REMARKS;
        if is_worth_drawing { self.picture(puzzle).text(&style.clone().colour(false)) } else { String::new() }
    }

    pub fn figure(&self, puzzle: &ConstraintPuzzle, style: &Style) -> Figure {
        let (board, font) = (self.picture(puzzle).figure(style), Font::new(TEXT_SIZE, f64::INFINITY));
        let room = board.width.max(LEAST_WIDTH);
        let lines = self
            .lines(puzzle, style)
            .flat_map(|line| wrapped(&line, (room / font.width_of("n")) as usize))
            .collect_vec();
        let mut words = Figure::new(room, 1.4 * TEXT_SIZE * lines.len() as f64);
        for (line, row) in lines.iter().zip(0..) {
            let indent = if line.starts_with(' ') { TEXT_SIZE } else { 0.0 };
            words.text_from((indent, 1.4 * TEXT_SIZE * (f64::from(row) + 0.5)), line.trim_start(), font);
        }
        let mut figure = Figure::default();
        figure.place(((room - board.width) / 2.0, 0.0), 1.0, &board);
        figure.put_below(&words, TEXT_SIZE / 2.0);
        figure
    }
}

/// Figures in rows, in their order.
pub(crate) fn in_sequence(figures: &[Figure]) -> Figure {
    Figure::flowed(figures, 36.0 * UNIT, UNIT)
}
