//! The user's board as it stands: as a picture, or as saved placements.

use std::sync::Arc;

use itertools::Itertools;

use super::saved::SavedSolution;
use crate::base::text::printable;
use crate::compile::{Compiled, PlacedPieces};
use crate::kinds::Setting;
use crate::language::Linking;
use crate::model::{Datum, DatumForm};
use crate::syntax::Drawing;
use crate::{Error, Game, Grid, Input, Note, Solution};

/// How far a person has come with a puzzle. The default is the start.
///
/// Make one from an [`Input`] that holds a picture of the board, or saved placements or values, or from a [`Solution`]
/// that holds the placements, values or moves so far.
#[derive(Clone, Debug, Default)]
pub struct Position(pub(super) Progress);

#[derive(Clone, Debug, Default)]
pub(super) enum Progress {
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

    pub(crate) fn pieces<'a>(&self, compiled: &'a Compiled, notes: &mut Vec<Note>) -> Result<PlacedPieces<'a>, Error> {
        let mut pieces = PlacedPieces::empty(compiled);
        let grid = &compiled.packing.grid;
        let (name, saved) = match &self.0 {
            Progress::Start => return Ok(pieces),
            Progress::Written(input) if is_data(input.text()?) => (input.name(), only_solution(input)?),
            Progress::Written(input) => {
                pieces.add_picture(&picture(input, grid, notes)?)?;
                return Ok(pieces);
            }
            Progress::Played(so_far) => ("the position", SavedSolution::of_placements(grid, so_far.placements())),
        };
        for (placement, number) in saved.placements.iter().flatten().zip(1..) {
            pieces.add(&placement.piece, &placement.cells(), placement.edges.as_deref()).map_err(|(_, error)| {
                let message = format!("{name}, placement {number}: {}", error.message());
                Error::new(message).with_hint(error.hint().unwrap_or(""))
            })?;
        }
        Ok(pieces)
    }

    pub(crate) fn game(&self, linking: &Linking, notes: &mut Vec<Note>) -> Result<Game, Error> {
        match &self.0 {
            Progress::Start => Ok(linking.game()),
            Progress::Written(input) => game_in_picture(linking, &picture(input, &linking.grid, notes)?),
            Progress::Played(so_far) => {
                let mut game = linking.game();
                for (step, number) in so_far.moves().iter().zip(1..) {
                    game.play_move(step).map_err(|refusal| {
                        let error = Error::new(format!("the position, move {number}: {refusal}"));
                        error.with_hint("give the moves in the order of play")
                    })?;
                }
                Ok(game)
            }
        }
    }
}

fn is_data(text: &str) -> bool {
    let keys = ["\"placements\"", "\"solutions\"", "\"cells\"", "placements =", "solutions =", "[[solutions"];
    text.trim() == "[]" || keys.iter().any(|key| text.contains(key))
}

fn only_solution(input: &Input) -> Result<SavedSolution, Error> {
    let only = SavedSolution::read_all(input.name(), input.text()?)?.into_iter().exactly_one().ok();
    only.filter(|saved| saved.placements.is_some()).ok_or_else(|| {
        Error::new(format!("{} must hold one set of placements", input.name()))
            .with_hint("keep one solution in it, with the pieces on your board")
    })
}

pub(super) fn picture(input: &Input, grid: &Arc<Grid>, notes: &mut Vec<Note>) -> Result<Grid, Error> {
    let drawing = Arc::new(Drawing::from_text(input.name(), input.text()?)?);
    notes.extend(drawing.notes().iter().cloned().map(Note::new));
    let setting = Setting::new(grid.clone(), Vec::new());
    let picture = setting.value(Datum { span: drawing.span.clone(), form: DatumForm::Picture(drawing) }).picture()?;
    notes.extend(setting.take_notes());
    Ok(picture)
}

fn game_in_picture(linking: &Linking, picture: &Grid) -> Result<Game, Error> {
    if picture.size() == linking.grid.size() {
        return Ok(linking.game_on(linking.legend.board(picture)?));
    }
    let size = |grid: &Grid| format!("{} x {}", grid.rows(), grid.columns());
    let message = format!("the position is {}, but the board is {}", size(picture), size(&linking.grid));
    Err(Error::new(message).with_hint("draw the whole board, with `.` where tiles have gone").at(picture.span()))
}

/// The rows of a picture, on one line.
pub(crate) fn on_one_line(rows: &[String]) -> String {
    let tight = |row: &String| if row.contains('"') { row.clone() } else { row.split_whitespace().join(" ") };
    format!("{{ {} }}", rows.iter().map(tight).join(" / "))
}

/// The line that tells a user of the command line how to go on from a position.
pub(crate) fn how_to_go_on(position: &str) -> String {
    format!("For the next hint: --position '{}'\n", printable(position).replace('\'', r"'\''"))
}
