//! A position of moving pieces: as the moves so far, or as a picture by the pieces' names or in the file's own signs.

use std::sync::Arc;

use itertools::Itertools;

use super::{Position, Progress, data, grid_of, on_one_line};
use crate::formats::lurd;
use crate::formats::saved::SavedSolution;
use crate::language::{CheckedPuzzle, MoveGame, MovePuzzle};
use crate::model::{Givens, StepSketch};
use crate::{Error, Grid, Input, Note, Placement, Violation, message};

impl Position {
    /// A picture starts a new game, and moves go on from the puzzle's start.
    pub(crate) fn move_game(
        &self,
        checked: &CheckedPuzzle,
        puzzle: &Arc<MovePuzzle>,
        notes: &mut Vec<Note>,
    ) -> Result<MoveGame, Error> {
        let words = |violation: Violation| violation.named(&|message| puzzle.grid.naming(message)).words();
        let misfit = |violation| {
            Error::new(message!("position-not-legal", fault = words(violation)))
                .with_hint(message!("position-not-legal-hint"))
        };
        let misstep = |violation| Error::new(message!("steps-not-legal", fault = words(violation)));
        let standing =
            |position: Vec<Placement>| Ok(MoveGame::new(&Arc::new(puzzle.starting_from(position).map_err(misfit)?)));
        let input = match &self.0 {
            Progress::Start => return Ok(MoveGame::new(puzzle)),
            Progress::Played(so_far) if so_far.placements().is_empty() => {
                return MoveGame::after(puzzle, so_far.steps().iter().map(StepSketch::from)).map_err(misstep);
            }
            Progress::Played(so_far) => return standing(own_pieces(puzzle, so_far.placements()).map_err(misfit)?),
            Progress::Written(input) => input,
        };
        let text = input.text()?;
        if let Some(next) = next_position(text) {
            return Self::from(Input::new(input.name(), next)).move_game(checked, puzzle, notes);
        }
        let saved = match lurd::read(puzzle, text) {
            Some(path) => SavedSolution::of_paths(&puzzle.grid, [path]),
            None if data::is_data(text) => {
                SavedSolution::read_all(input.name(), text)?.into_iter().exactly_one().map_err(|all| {
                    Error::new(message!("position-several", count = all.count()))
                        .with_hint(message!("position-keep-one"))
                })?
            }
            None => return standing(pictured(checked, puzzle, input, notes)?.map_err(misfit)?),
        };
        match &saved.placements {
            Some(placed) => {
                standing(placed.iter().map(|one| one.restore(puzzle.always.packing())).try_collect().map_err(misfit)?)
            }
            None => saved.sketches().and_then(|steps| MoveGame::after(puzzle, steps)).map_err(misstep),
        }
    }
}

/// The position that the JSON of a hint leads to.
fn next_position(text: &str) -> Option<String> {
    let output: serde_json::Value = serde_json::from_str(text).ok()?;
    Some(output.get("position")?.as_str()?.to_owned())
}

/// The same placements as this puzzle's own, by their names and cells.
fn own_pieces(puzzle: &MovePuzzle, placements: &[Placement]) -> Result<Vec<Placement>, Violation> {
    puzzle.always.packing().resolve(placements)
}

/// The inner error is a fault of the position, and the outer one says that it cannot be read.
fn pictured(
    checked: &CheckedPuzzle,
    puzzle: &MovePuzzle,
    input: &Input,
    notes: &mut Vec<Note>,
) -> Result<Result<Vec<Placement>, Violation>, Error> {
    let picture = grid_of(input, &puzzle.grid, notes)?;
    if picture.size() != puzzle.grid.size() {
        let size = |grid: &Grid| format!("{} x {}", grid.rows(), grid.columns());
        let error = Error::new(message!("position-wrong-size", size = size(&picture), board = size(&puzzle.grid)));
        return Err(error.with_hint(message!("position-not-legal-hint")).at(picture.span()));
    }
    let packing = puzzle.always.packing();
    match Givens::read(&picture, &puzzle.grid, &puzzle.pieces) {
        Ok(Givens(givens)) => {
            let copies = givens.iter().flat_map(|given| {
                let piece = &puzzle.pieces[given.piece];
                given
                    .cells
                    .chunks(if piece.size() == 1 { 1 } else { given.cells.len() })
                    .map(move |cells| (piece.name(), cells))
            });
            Ok(copies.map(|(name, cells)| Ok(packing.placements_of(name, cells, None)?.remove(0))).collect())
        }
        Err(by_names) => Ok(own_pieces(puzzle, &checked.with_board(input).ok_or(by_names)??.start)),
    }
}

/// On one line, by the pieces' names.
pub(crate) fn written_placements(puzzle: &MovePuzzle, position: &[Placement]) -> String {
    on_one_line(&puzzle.always.packing().given_rows(position))
}
