//! Questions about a position.

use serde::Serialize;

use super::moving::Playing;
use super::position::{At, Placed, Position, ats};
use super::reasoning::Reasoning;
use super::source::Built;
use crate::formats::position::on_one_line;
use crate::language::Linking;
use crate::{Error, Level, Refusal, SearchOptions, Style, Worksheet};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct View {
    pub solved: bool,
    /// The picture so far, if the puzzle has a sheet.
    pub svg: Option<String>,
    /// What is left on the board, if the puzzle has tiles.
    pub squares: Option<Vec<Square>>,
    /// Where the pieces are and where they can go, if they move.
    pub playing: Option<Playing>,
}

/// A tile or, with no label, a wall.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Square {
    pub at: At,
    pub label: Option<String>,
    /// What the file shows on it now, such as a lock.
    pub badge: Option<String>,
}

/// The path of a move, or why there is none.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "outcome", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Linked {
    Linked {
        path: Vec<At>,
    },
    /// The tiles are not alike.
    Different {
        message: String,
    },
    Blocked {
        message: String,
    },
    /// Every path turns too often.
    Turns {
        needed: usize,
        allowed: usize,
        message: String,
    },
    Refused {
        message: String,
    },
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Hint {
    pub advice: Advice,
    /// What to add, or to take back.
    pub step: Position,
    pub because: Vec<Because>,
    /// All that the hint says. It may have several lines.
    pub explanation: Option<String>,
    /// The deductions that lead to the step, in order: any that cross candidates or cells out, and then its own.
    pub reasoning: Vec<Reasoning>,
    /// How hard the step is, if it is forced.
    pub level: Option<Level>,
    /// Why the position has no solution, if it has none.
    pub reason: Option<String>,
    /// The number of solutions from the position, if that was quick to find.
    pub remaining: Option<String>,
    /// Every legal move, if all were asked for.
    pub moves: Vec<OpenMove>,
    /// If the puzzle has no solution: the cells of each clue that may be the wrong one.
    pub suspects: Vec<Vec<At>>,
    /// If a game is lost: how many of the last moves to undo, so that it can be won again.
    pub undo: Option<usize>,
    /// Where pieces move: the fewest moves to the goal, with the one that it gives.
    pub moves_left: Option<usize>,
    /// The `text` of the position that following the advice leads to.
    pub next: Option<String>,
}

/// How an answer breaks a rule.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Fault {
    pub message: String,
    pub cells: Vec<At>,
}

/// As [`OpenMove`](crate::OpenMove).
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct OpenMove {
    pub path: Vec<At>,
    pub winnable: Option<bool>,
}

/// As [`Advice`](crate::Advice).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Advice {
    Next,
    TakeBack,
    Finished,
    Hopeless,
    Open,
}

/// One ground for a step or for there being no solution, and the cells to look at.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Because {
    pub rule: String,
    pub cells: Vec<At>,
}

impl Because {
    pub(super) fn new(because: &crate::Because, style: &Style) -> Self {
        Self { rule: style.say(because.words()), cells: ats(because.cells().iter().copied()) }
    }
}

impl Built {
    pub fn fits(&self, piece: &str, pose: usize) -> Vec<Placed> {
        let placements =
            |tray: &crate::Tray| Some(tray.placements(tray.poses(piece).get(pose)?).map(Placed::from).collect());
        self.tray.as_ref().and_then(placements).unwrap_or_default()
    }

    pub fn view(&self, position: &Position, style: &Style) -> Result<View, Error> {
        if let Some(game) = self.move_game(position).transpose()? {
            return Ok(View {
                solved: game.is_solved(),
                svg: None,
                squares: None,
                playing: Some(Playing::new(&game, style)),
            });
        }
        let game = self.puzzle.game().is_ok().then(|| self.game(position)).transpose()?;
        let squares = game.map(|(game, _)| self.squares(game.board())).transpose()?;
        let solved = self.puzzle.verify(&self.as_finished(position)?).is_ok();
        Ok(View { solved, svg: self.worksheet(position)?.as_ref().map(Worksheet::svg), squares, playing: None })
    }

    fn squares(&self, board: &crate::Board) -> Result<Vec<Square>, Error> {
        let badges = self.puzzle.family().badges(board)?;
        let square = |cell| {
            let label = match board.square(cell) {
                crate::Square::Tile(label) => Some(label.to_owned()),
                crate::Square::Wall => None,
                _ => return None,
            };
            Some(Square { at: At::from(cell), label, badge: badges.get(&cell).cloned() })
        };
        Ok(self.puzzle.grid().cells().filter_map(square).collect())
    }

    pub fn link(
        &self,
        position: &Position,
        [from, to]: [At; 2],
        style: &Style,
        options: &SearchOptions,
    ) -> Result<Linked, Error> {
        let (game, _) = self.game(position)?;
        let refusal = match game.link(from.into(), to.into(), options)? {
            Ok(step) => return Ok(Linked::Linked { path: ats(step.path().iter().copied()) }),
            Err(refusal) => refusal,
        };
        let message = style.say(&game.words_for(&refusal));
        Ok(match refusal {
            Refusal::DifferentTiles(..) => Linked::Different { message },
            Refusal::NoPath => Linked::Blocked { message },
            Refusal::TooManyTurns { needed, allowed } => Linked::Turns { needed, allowed, message },
            _ => Linked::Refused { message },
        })
    }

    pub fn moves(&self, position: &Position, options: &SearchOptions) -> Result<Vec<Vec<At>>, Error> {
        Ok(self.position(&self.game(position)?.0.search_moves(options)?.into()).moves)
    }

    pub fn reshuffled(&self, position: &Position, options: &SearchOptions) -> Result<Position, Error> {
        let (mut game, _) = self.game(position)?;
        game.reshuffle(options)?;
        Ok(Position { text: Some(on_one_line(&Linking::rows_of(game.board()))), ..Position::default() })
    }

    pub fn fault(&mut self, position: &Position, style: &Style) -> Result<Option<Fault>, Error> {
        let violation = self.answer(position)?.and_then(|solution| self.puzzle.verify(&solution)).err();
        let violation = violation.map(crate::Violation::if_decided).transpose()?;
        Ok(violation.map(|found| Fault { message: style.say(&found.words()), cells: ats(found.cells().to_vec()) }))
    }

    pub fn hint(&self, position: &Position, all: bool, style: &Style, options: &SearchOptions) -> Result<Hint, Error> {
        let position = self.played(position)?;
        let hint = if all { self.puzzle.hint_all(&position, options) } else { self.puzzle.hint(&position, options) }?;
        let open = |open: &crate::OpenMove| OpenMove {
            path: ats(open.step.path().iter().copied()),
            winnable: open.is_winnable,
        };
        let (advice, step) = match hint.advice() {
            crate::Advice::Next(step) => (Advice::Next, self.position(step)),
            crate::Advice::TakeBack(step) => (Advice::TakeBack, self.position(step)),
            crate::Advice::Finished => (Advice::Finished, Position::default()),
            crate::Advice::Hopeless => (Advice::Hopeless, Position::default()),
            crate::Advice::Open => (Advice::Open, Position::default()),
        };
        Ok(Hint {
            advice,
            step,
            because: hint.because().iter().map(|because| Because::new(because, style)).collect(),
            explanation: hint.explanation().map(|explanation| style.say(explanation)),
            reasoning: hint.reasoning().iter().map(|reasoning| Reasoning::new(reasoning, style)).collect(),
            level: hint.level(),
            reason: hint.reason_words().map(|reason| style.say(reason)),
            remaining: hint.remaining().map(ToString::to_string),
            moves: hint.moves().iter().map(open).collect(),
            suspects: hint.suspects().iter().cloned().map(ats).collect(),
            undo: hint.moves_to_undo(),
            moves_left: hint.moves_left(),
            next: hint.next_position().map(str::to_owned),
        })
    }
}
