//! A logic puzzle as a person fills it in.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use crate::api::unknowns::{Unknown, found, write_entry};
use crate::language::ConstraintPuzzle;
use crate::model::logic::{self, Instance, Label, LabelStyle, Logic, Places, Show, Term, TermForm, Variable};
use crate::render::{Document, Picture};
use crate::tasks::logic::verify;
use crate::{Cell, Entry, Error, Place, Placement, Solution, Style, Violation};

/// A puzzle with rules or with pieces of one cell, and what has been written in so far. Get one from
/// [`Puzzle::worksheet`](crate::Puzzle::worksheet). At first it holds only the givens: clues that are their cells' values.
///
/// ```
/// use puzzle_engine::{Cell, Entry, Params, PuzzleFile};
///
/// let text = "grid 1 x 2\nfind digit on cells: 1..2\nrule digit[0, 0] < digit[0, 1]";
/// let puzzle = PuzzleFile::parse("two.puz", text)?.build(&Params::new())?;
/// let mut sheet = puzzle.worksheet()?;
/// sheet.write("digit", Cell::new(0, 0), Some(Entry::Number(1)))?;
/// assert!(puzzle.verify(sheet.so_far()).is_err());
/// sheet.write("digit", Cell::new(0, 1), Some(Entry::Number(2)))?;
/// assert!(puzzle.verify(sheet.so_far()).is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Worksheet {
    puzzle: Arc<ConstraintPuzzle>,
    so_far: Solution,
}

impl Worksheet {
    pub(in crate::api) fn new(puzzle: &Arc<ConstraintPuzzle>) -> Result<Self, Error> {
        let mut so_far = if puzzle.marks().is_some() { puzzle.as_set()? } else { puzzle.blank() };
        for (variable, value) in puzzle.logic.instances.iter().filter_map(|instance| given(&puzzle.logic, instance)) {
            so_far.values.set(variable, Some(value));
        }
        for (variable, value) in printed_flags(&puzzle.logic) {
            so_far.values.set(variable, Some(value));
        }
        Ok(Self { puzzle: puzzle.clone(), so_far })
    }

    pub(in crate::api) fn logic(&self) -> &Logic {
        &self.puzzle.logic
    }

    /// What there is to find, as [`Puzzle::unknowns`](crate::Puzzle::unknowns) lists it.
    pub fn unknowns(&self) -> impl Iterator<Item = Unknown<'_>> {
        found(&self.puzzle.logic.unknowns)
    }

    /// Writes an entry, or with `None` erases one. It refuses only what the unknown cannot be, and checks no rule.
    pub fn write(&mut self, unknown: &str, place: impl Into<Place>, entry: Option<Entry>) -> Result<(), Violation> {
        write_entry(&self.puzzle.logic.unknowns, &mut self.so_far.values, (unknown, place.into(), entry))
    }

    /// Says which pieces are on the board, in a puzzle that has pieces of one cell, or both pieces and rules.
    pub fn place(&mut self, placements: Vec<Placement>) {
        self.so_far.placements = placements;
    }

    /// Says which cells are crossed out, as ones that no piece covers.
    pub fn cross_out(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.so_far = std::mem::take(&mut self.so_far).with_gaps(cells);
    }

    /// What has been written and placed: to verify, or to make a [`Position`](crate::Position) of.
    pub fn so_far(&self) -> &Solution {
        &self.so_far
    }

    /// The puzzle as it now stands, with no title.
    pub fn svg(&self) -> String {
        let picture = self.picture().unfinished(verify(&self.puzzle, &self.so_far).is_err());
        Document::untitled(&picture.figure(&Style::default())).to_string()
    }

    /// Whether [`Self::svg`] draws this unknown, which is on links, as a wall between two cells wherever it is false.
    pub fn is_drawn_as_walls(&self, unknown: &str) -> bool {
        let logic = &self.puzzle.logic;
        logic.shows.iter().filter_map(|show| walled(logic, show)).any(|walled| *walled.name == *unknown)
    }

    /// Each cell of the grid with its corners in [`Self::svg`], clockwise. They never move as entries are written.
    pub fn outlines(&self) -> Vec<(Cell, Vec<(f64, f64)>)> {
        let on_the_page = |corners: Vec<_>| corners.into_iter().map(Document::untitled_point).collect();
        self.picture()
            .outlines(&Style::default())
            .into_iter()
            .map(|(cell, corners)| (cell, on_the_page(corners)))
            .collect()
    }

    fn picture(&self) -> Picture<'_> {
        Picture::of_position(&self.puzzle, &self.so_far)
    }
}

/// The value that an instance gives a cell, if all it says is that the cell holds its own clue.
fn given(logic: &Logic, instance: &Instance) -> Option<(Variable, i64)> {
    let (&TermForm::Is(term, value), [clue]) = (logic.terms.form(instance.condition), &*instance.clues) else {
        return None;
    };
    let &TermForm::Number(variable) = logic.terms.form(term) else { return None };
    let is_there = |unknown: &&logic::Unknown| unknown.variable_at(Place::Cell(clue.cell)) == Some(variable);
    let label = Label::read(logic.pictures[clue.picture].grid.label(clue.cell)?);
    (logic.unknowns.iter().find(is_there)?.value_of(&label) == Some(value)).then_some((variable, value))
}

/// The unknown on links that this `show` draws as walls.
fn walled<'a>(logic: &'a Logic, show: &Show) -> Option<&'a logic::Unknown> {
    let Show::Values { places: Places::Edges(_), unknown: Some(index), .. } = show else { return None };
    Some(&logic.unknowns[*index]).filter(|unknown| matches!(unknown.places, Places::Links(_)))
}

/// The stones and walls that the puzzle prints and a rule demands, which a player would not think of drawing again.
fn printed_flags(logic: &Logic) -> Vec<(Variable, i64)> {
    let (mut printed, mut drawn_alike) = (HashSet::new(), Vec::new());
    for show in &logic.shows {
        match show {
            Show::Labels { labels, style: LabelStyle::Circles(_) } => {
                printed.extend(labels.iter().map(|&(cell, _)| Place::Cell(cell)));
            }
            Show::Between { pairs, .. } => {
                let walls = pairs.iter().filter(|&&(_, term)| term == Term::TRUE);
                printed.extend(walls.map(|&(cells, _)| Place::Line(cells)));
            }
            Show::Values { style: LabelStyle::Circles(_), unknown: Some(index), .. } => {
                drawn_alike.push(&logic.unknowns[*index]);
            }
            _ => drawn_alike.extend(walled(logic, show)),
        }
    }
    let variables = drawn_alike.iter().flat_map(|unknown| printed.iter().filter_map(|&at| unknown.variable_at(at)));
    let variables: HashSet<Variable> = variables.collect();
    let demanded = |instance: &Instance| {
        let (term, value) = match *logic.terms.form(instance.condition) {
            TermForm::Not(term) => (term, 0),
            _ => (instance.condition, 1),
        };
        let TermForm::Flag(variable) = *logic.terms.form(term) else { return None };
        variables.contains(&variable).then_some((variable, value))
    };
    logic.instances.iter().filter_map(demanded).collect()
}

impl fmt::Debug for Worksheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Worksheet").field(&self.so_far).finish()
    }
}
