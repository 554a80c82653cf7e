//! A family of puzzles is one table of operations. Nothing else in the facade or the front ends asks which it has.

mod constraints;
mod disassembly;
mod exports;
pub(super) mod guidance;
mod linking;
mod linking_hints;
mod matrix;
mod moves;

use std::sync::Arc;

use self::constraints::ConstraintFamily;
use self::linking::LinkingFamily;
pub(super) use self::matrix::MatrixFamily;
use self::moves::MoveFamily;
use super::answers::{Deck, Export, Hint};
use super::puzzle::About;
use super::{Puzzle, Tray, Worksheet};
use crate::formats::listing::Shown;
use crate::formats::saved::SavedSolution;
use crate::kinds::Piece;
use crate::language::{Body, CaseList, CheckedPuzzle, ConstraintPuzzle, MovePuzzle};
use crate::render::{Figure, board_as_read};
use crate::tasks::check::Findings;
use crate::tasks::count::Job;
use crate::tasks::design::Standings;
use crate::tasks::explain::Route;
use crate::tasks::solve::SolutionSearch;
use crate::tasks::uniform::Ranked;
use crate::{
    Cell, Challenge, Error, Format, Game, GenerateOptions, Grid, Input, Message, Note, Placement, Position,
    SearchOptions, Setting, Solution, Style, ToMessage, Violation, message,
};

/// What is told of each new puzzle as it is made.
type Made<'a> = &'a mut dyn FnMut(Challenge) -> Result<(), Error>;

pub(super) fn puzzle(checked: CheckedPuzzle) -> Puzzle {
    let about = About {
        title: checked.file.title().map(str::to_owned),
        notes: checked.notes.clone(),
        checked: Some(checked.clone()),
        ..About::headed(checked.heading())
    };
    let family: Arc<dyn Family> = match checked.body.clone() {
        Body::Linking(linking) => Arc::new(LinkingFamily { checked, linking }),
        Body::Moves(puzzle) => Arc::new(MoveFamily { checked, puzzle }),
        Body::Constraints(puzzle) => Arc::new(ConstraintFamily { checked, puzzle }),
    };
    Puzzle::new(about, family)
}

/// An operation with a default is refused by name unless the family has it.
pub(super) trait Family: Send + Sync {
    /// As in "a packing puzzle", and in JSON.
    fn name(&self) -> &'static str;

    /// The error for a task or setting that does not apply.
    fn refusal(&self, what: &dyn ToMessage) -> Error;

    fn grid(&self) -> &Grid;

    /// A message with its cells named as this puzzle's players name them.
    fn naming(&self, message: &Message) -> Message {
        self.grid().naming(message)
    }

    fn check(&self) -> Result<Findings, Error>;

    fn search(&self, options: &SearchOptions) -> Result<Box<dyn SolutionSearch>, Error>;

    fn verify(&self, solution: &Solution) -> Result<(), Violation>;

    fn painter(&self, style: &Style) -> Box<dyn Painter + '_>;

    fn save(&self, solution: &Solution) -> SavedSolution;

    /// The solution, if it is even of the right form.
    fn restore(&self, saved: &SavedSolution) -> Result<Solution, Violation>;

    /// An answer as people write one. `None` if this family has only saved solutions, or the input was meant as those.
    fn read_answer(&self, _input: &Input, _notes: &mut Vec<Note>) -> Result<Option<SavedSolution>, Error> {
        Ok(None)
    }

    /// What `check` draws, in whole lines.
    fn as_read(&self, _style: &Style) -> String {
        board_as_read(self.grid())
    }

    /// The puzzle as it is set, with what is given and no more.
    fn unsolved(&self, _style: &Style) -> Result<Figure, Error> {
        Err(self.refusal(&Setting::Format.with("svg")))
    }

    fn solution_formats(&self) -> &'static [Format] {
        Format::WORDS_OR_PICTURE
    }

    fn export_formats(&self) -> &'static [Format] {
        &[]
    }

    /// If it never has several solutions to show: the note for someone who asks for more.
    fn why_only_one(&self) -> Option<Message> {
        None
    }

    /// Its solutions by rank, if it has a faster way to them than listing them all.
    fn ranked(&self, _options: &SearchOptions) -> Result<Option<Box<dyn Ranked>>, Error> {
        Ok(None)
    }

    /// Whether solutions can be told apart up to symmetry.
    fn check_distinct(&self) -> Result<(), Error> {
        Err(self.refusal(&Setting::Distinct))
    }

    /// Its pieces, unknowns and rules, if it is of that family.
    fn logic(&self) -> Option<&Arc<ConstraintPuzzle>> {
        None
    }

    /// Its start, moves and goal, if it is of that family.
    fn moves(&self) -> Option<&Arc<MovePuzzle>> {
        None
    }

    /// What is said of the best value of its objective.
    fn best_is(&self, value: i64) -> Message {
        message!("best-value", value)
    }

    /// A solution for the back of a book.
    fn answer_key(&self, solution: &Solution, style: &Style) -> Figure {
        self.painter(style).figure(solution)
    }

    fn pieces(&self) -> &[Piece] {
        &[]
    }

    fn placements(&self, piece: &str, cells: &[Cell]) -> Result<Vec<Placement>, Violation> {
        Err(Violation::new(message!("no-piece", piece), cells.iter().copied()))
    }

    fn count(&self, _options: &SearchOptions) -> Result<Job, Error> {
        Err(self.refusal(&"`count`"))
    }

    /// This puzzle is the first of the cases.
    fn count_series(&self, _cases: &Arc<CaseList>, _options: &SearchOptions) -> Result<Job, Error> {
        Err(self.refusal(&"`count`"))
    }

    /// The puzzle that is left in a position. `notes` gains how doubtful input was read.
    fn at(&self, _position: &Position, _notes: &mut Vec<Note>) -> Result<Arc<dyn Family>, Error> {
        Err(self.refusal(&Setting::Position))
    }

    /// With `cases`, this puzzle is the first of them.
    fn design(&self, _cases: Option<&CaseList>, _options: &SearchOptions) -> Result<Standings, Error> {
        Err(self.refusal(&"`design`"))
    }

    /// For [`Style::steps`], where the painter does not draw them: how a person gets to a solution.
    fn steps(
        &self,
        _solution: &Solution,
        _style: &Style,
        _options: &SearchOptions,
    ) -> Result<Option<Commentary>, Error> {
        Ok(None)
    }

    /// Those steps one at a time, with the puzzle whose rules they quote.
    fn route(&self, _solution: &Solution, _options: &SearchOptions) -> Result<(&ConstraintPuzzle, Route), Error> {
        Err(self.refusal(&Setting::Steps))
    }

    fn hint_all(&self, _position: &Position, _options: &SearchOptions) -> Result<Hint, Error> {
        Err(Error::new(message!("only-for-linking", what = Setting::All))
            .with_hint(message!("all-moves-hint", forced = Setting::Forced)))
    }

    fn hint(&self, _position: &Position, _options: &SearchOptions) -> Result<Hint, Error> {
        Err(self.refusal(&"`hint`"))
    }

    /// If cards or a level are asked for, `made` is told of each. Otherwise the deck has exactly one challenge.
    fn generate(&self, _request: &GenerateOptions, _options: &SearchOptions, _made: Made<'_>) -> Result<Deck, Error> {
        Err(self.refusal(&"`generate`"))
    }

    fn export(&self, _heading: &str, _style: &Style, _options: &SearchOptions) -> Result<Export, Error> {
        Err(self.refusal(&"`export`"))
    }

    /// This puzzle is the first of the cases.
    fn export_series(&self, _cases: &CaseList, _style: &Style, _options: &SearchOptions) -> Result<Export, Error> {
        Err(self.refusal(&Setting::Each))
    }

    /// The marks that the file shows on the tiles of a board of its game.
    fn badges(&self, _board: &crate::Board) -> Result<crate::model::Badges, Error> {
        Ok(Default::default())
    }

    fn game(&self) -> Result<Game, Error> {
        let error = Error::new(message!("no-game", family = self.name()));
        Err(error.with_hint(message!("no-game-hint")))
    }

    fn tray(&self) -> Result<Tray, Error> {
        Err(no_pieces())
    }

    fn worksheet(&self) -> Result<Worksheet, Error> {
        Err(nothing_to_fill_in(self.name()))
    }

    fn show(&self, solution: &Solution, format: Format, painter: &mut dyn Painter) -> Shown {
        match format {
            Format::Json => Shown::Data(self.save(solution)),
            Format::Toml => Shown::Data(self.save(solution).for_toml()),
            Format::Svg => Shown::Figure(painter.figure(solution)),
            _ => Shown::Text(painter.text(solution)),
        }
    }
}

/// What goes with a solution, or with the lack of one.
#[derive(Default)]
pub(in crate::api) struct Commentary {
    /// For text and SVG.
    pub shown: Option<Shown>,
    /// For JSON and TOML.
    pub keys: serde_json::Map<String, serde_json::Value>,
    pub is_stopped: bool,
}

/// Draws the solutions of one puzzle. It lasts for a whole listing, so it may keep what they share.
pub(super) trait Painter {
    /// It ends with one line end.
    fn text(&mut self, solution: &Solution) -> String;

    fn figure(&mut self, solution: &Solution) -> Figure;

    /// From now on the clues are these cells, each with the index of its piece. A collection's cases share a painter.
    fn give(&mut self, _givens: &[(Cell, usize)]) {}

    /// The saved solution as JSON on one line, if it has a quick way to that.
    fn json(&mut self, _solution: &Solution) -> Option<String> {
        None
    }
}

fn nothing_to_fill_in(family: &str) -> Error {
    Error::new(message!("no-worksheet", family)).with_hint(message!("no-worksheet-hint"))
}

fn no_pieces() -> Error {
    Error::new(message!("no-tray")).with_hint(message!("no-tray-hint"))
}

/// What is wrong with a saved solution that lacks this family's key.
fn of_another_family(key: &str) -> Violation {
    Violation::new(message!("other-family", key), [])
}
