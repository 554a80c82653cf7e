//! The user's board as it stands: as a picture, as data, or as what a program has played.

mod data;
mod moves;
mod picture;
mod printed;
pub(super) mod printout;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use itertools::Itertools;

pub(super) use self::data::is_data;
pub(crate) use self::moves::written_placements;
pub(super) use self::picture::{example, values_in};
use super::saved::SavedSolution;
use super::saved_values::Unlisted;
use crate::base::sorting::OrderByKey;
use crate::base::text::{Source, printable};
use crate::geometry::GridBuilder;
use crate::kinds::Equipment;
use crate::language::{ConstraintPuzzle, Linking};
use crate::model::logic::Places;
use crate::model::{Entries, Placement, Value as Given};
use crate::syntax::Drawing;
use crate::{Cell, Error, Format, Game, Grid, Input, Move, Note, Solution, Style, message};

/// How far a person has come with a puzzle. The default is the start.
///
/// Make one from an [`Input`] that holds a picture of the board, or saved placements or values, or from a [`Solution`]
/// that holds the placements, values or moves so far.
#[derive(Clone, Debug, Default)]
pub struct Position(Progress);

#[derive(Clone, Debug, Default)]
enum Progress {
    #[default]
    Start,
    Written(Input),
    Played(Solution),
}

impl From<Input> for Position {
    fn from(input: Input) -> Self {
        Self(Progress::Written(input))
    }
}

impl From<Solution> for Position {
    fn from(so_far: Solution) -> Self {
        Self(Progress::Played(so_far))
    }
}

impl Position {
    /// The position before any move.
    pub fn new() -> Self {
        Self::default()
    }

    /// Its values, pieces and gaps. Helpers are left open.
    pub(crate) fn entries(&self, puzzle: &ConstraintPuzzle, notes: &mut Vec<Note>) -> Result<Entries, Error> {
        let mut entries = match &self.0 {
            Progress::Start => puzzle.blank().into(),
            Progress::Played(so_far) => played(puzzle, so_far)?,
            Progress::Written(input) => written(puzzle, input, notes)?,
        };
        let known = &mut entries.known;
        for unknown in puzzle.logic.unknowns.iter().filter(|unknown| unknown.is_helper) {
            unknown.entries().for_each(|(_, variable)| known.values.set(variable, None));
        }
        known.placements.order_by_key(Placement::rank);
        known.gaps.sort_unstable();
        Ok(entries)
    }

    pub(crate) fn game(&self, linking: &Linking, notes: &mut Vec<Note>) -> Result<Game, Error> {
        match &self.0 {
            Progress::Start => Ok(linking.game()),
            Progress::Written(input) => match data::moves(input)? {
                Some(moves) => game_after(linking, &moves),
                None => game_in_picture(linking, &grid_of(input, &linking.grid, notes)?),
            },
            Progress::Played(so_far) => game_after(linking, so_far.moves()),
        }
    }
}

fn written(puzzle: &ConstraintPuzzle, input: &Input, notes: &mut Vec<Note>) -> Result<Entries, Error> {
    let is_ruled = input.text()?.contains(printout::is_stroke);
    let mut found = puzzle.logic.unknowns.iter().filter(|unknown| !unknown.is_helper);
    let has_lines = found.any(|unknown| !matches!(unknown.places, Places::Single | Places::Cells(_)));
    match printed::read(puzzle, &input.source()?) {
        // A table that another program has ruled may write its values in ways of its own.
        Some(Err(error)) if !has_lines => picture::read(puzzle, input, notes).map_err(|_| error),
        Some(read) => read,
        None if data::is_data(input.text()?) => data::read(puzzle, input, notes),
        // To read it as a table of cells would drop its lines.
        None if is_ruled && has_lines => {
            let (rows, columns) = (puzzle.grid.rows(), puzzle.grid.columns());
            let error = Error::new(message!("position-no-board", name = input.name(), rows, columns));
            Err(error.with_hint(message!("position-as-printed")).within(input))
        }
        None => picture::read(puzzle, input, notes),
    }
}

fn played(puzzle: &ConstraintPuzzle, so_far: &Solution) -> Result<Entries, Error> {
    let mut entries = Entries::from(puzzle.blank());
    if so_far.values.found().next().is_some() {
        if !so_far.values.is_for(&puzzle.logic.unknowns) {
            return Err(Error::new(message!("position-other-unknowns")));
        }
        entries.known.values = so_far.values.clone();
    }
    // The placements may be another puzzle's, so they go by their names and cells.
    let pieces = SavedSolution::of_placements(&puzzle.grid, so_far.placements()).with_gaps(&puzzle.grid, so_far.gaps());
    data::add_pieces(&mut entries, puzzle, message!("the-position"), &pieces)?;
    Ok(entries)
}

/// On one line: a picture if that can say it all, and otherwise JSON.
pub(crate) fn written_position(puzzle: &ConstraintPuzzle, entries: &Solution) -> String {
    let as_json = || super::data::inline(Format::Json, &SavedSolution::new(puzzle, entries, Unlisted::Open));
    picture::write(puzzle, entries).unwrap_or_else(as_json)
}

pub(super) fn grid_of(input: &Input, grid: &Arc<Grid>, notes: &mut Vec<Note>) -> Result<Grid, Error> {
    let drawing = Arc::new(Drawing::from_text(input.name(), input.text()?)?);
    notes.extend(drawing.notes().iter().cloned().map(Note::new));
    let equipment = Equipment::new(grid.clone(), Vec::new());
    let picture = equipment.value(Given::Drawing(drawing.clone()).at(&drawing.span)).picture()?;
    notes.extend(equipment.take_notes());
    Ok(picture)
}

/// A line for each row, and a word or a character for each cell. Unlike in other pictures, `/`, `|` and `─` are labels.
pub(super) fn as_typed(source: &Source, grid: &Grid) -> Option<Grid> {
    let rows = source.text().lines().map(str::trim).filter(|line| !line.is_empty()).collect_vec();
    let mut picture = GridBuilder::new(grid.lattice(), source.whole());
    for (line, row) in rows.into_iter().zip(0..) {
        let words = line.split_whitespace().collect_vec();
        let labels = if words.len() == grid.columns() { words } else { line.split_inclusive(|_| true).collect() };
        (labels.len() == grid.columns()).then_some(())?;
        for (label, column) in labels.into_iter().zip(0..).filter(|&(label, _)| label != " ") {
            picture.put(Cell::new(row, column), label, false, source.span_of(label).bytes.start).ok()?;
        }
    }
    picture.finish(None).ok().filter(|picture| picture.size() == grid.size())
}

/// A move may be given by its two ends alone.
fn game_after(linking: &Linking, moves: &[Move]) -> Result<Game, Error> {
    let mut game = linking.game();
    for (step, number) in moves.iter().zip(1_usize..) {
        let played = match *step.path() {
            [from, to] => game.play_move(step).or_else(|_| game.play(from, to).map(drop)),
            _ => game.play_move(step),
        };
        played.map_err(|refusal| {
            let error = Error::new(message!("position-move", number, refusal = game.words_for(&refusal)));
            error.with_hint(message!("position-moves-in-order"))
        })?;
    }
    Ok(game)
}

fn game_in_picture(linking: &Linking, picture: &Grid) -> Result<Game, Error> {
    if picture.size() == linking.grid.size() {
        return Ok(linking.game_on(linking.legend.board(picture)?));
    }
    let size = |grid: &Grid| format!("{} x {}", grid.rows(), grid.columns());
    let message = message!("position-wrong-size", size = size(picture), board = size(&linking.grid));
    Err(Error::new(message).with_hint(message!("position-whole-board")).at(picture.span()))
}

/// The rows of a picture, on one line.
pub(crate) fn on_one_line(rows: &[String]) -> String {
    let tight = |row: &String| if row.contains('"') { row.clone() } else { row.split_whitespace().join(" ") };
    format!("{{ {} }}", rows.iter().map(tight).join(" / "))
}

/// The line that says how to go on from a position.
pub(crate) fn how_to_go_on(position: &str, style: &Style) -> String {
    let position = crate::Setting::Position.with(position);
    format!("{}\n", printable(&style.say(&message!("next-hint", position))))
}
