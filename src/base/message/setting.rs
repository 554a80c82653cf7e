//! The choices that a message may advise. The library knows no flags or buttons, so each front end names them.

use serde::Serialize;

use super::{Form, Message, ToMessage};
use crate::message;

/// A choice that a user makes, which a [`Message`] can name. See [`Wording`](crate::Wording).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Setting {
    /// Every solution, and not only the first.
    All,
    /// How many cards to make.
    Cards,
    /// Where a count saves its progress.
    Checkpoint,
    /// Which contest's format an input is in.
    Dialect,
    /// Whether rotations and reflections count once.
    Distinct,
    /// The param that a series or a collection runs over.
    Each,
    /// Whether a count is only estimated.
    Estimate,
    /// Whether to give only what all solutions share.
    Forced,
    /// The form of the output.
    Format,
    /// How hard new puzzles are.
    Level,
    /// The most solutions to give or to count.
    Limit,
    /// The width of a cell of things to make.
    CellSize,
    /// The width of a laser's cut.
    Kerf,
    /// The thickness of a sheet, or of printed pieces.
    Thickness,
    /// The size of a sheet to cut, or of a printer's bed.
    Sheet,
    /// Which of several sheets or beds to write.
    Part,
    /// How many choices of pieces a search judges.
    Tries,
    /// A font for a PDF.
    Font,
    /// One of the puzzle's params. The value is its name, and then perhaps a space and what to set it to.
    Param,
    /// A file that sets several params.
    Params,
    /// The position to start from.
    Position,
    /// Whether a count is of the positions that moves can reach.
    Positions,
    /// The most memory that a search may use.
    Memory,
    /// Which problem of a BurrTools file, or which level of a collection, to open.
    Problem,
    /// The seed of random choices.
    Seed,
    /// Giving any param a value.
    Set,
    /// The part of a count to do.
    Shard,
    /// The size of a new puzzle.
    Size,
    /// The method of search.
    Solver,
    /// Whether a solution is shown step by step.
    Steps,
    /// The time after which a search stops.
    Timeout,
    /// The file of a genre that is not shipped, for reading its address.
    Genre,
    /// How the clues of a new puzzle are laid out.
    Symmetry,
    /// How many clues a new puzzle has.
    ClueCount,
    /// The clues that a new puzzle must have.
    Keep,
    /// The solution that a new puzzle must have.
    Picture,
    /// The cells of a new linking board.
    Shape,
    /// How many different tiles a new linking board has.
    Kinds,
    /// How many walls a new linking board has.
    Walls,
    /// Whether solutions are drawn uniformly.
    Uniform,
}

impl Setting {
    /// The setting with a value, such as the format `json`.
    pub fn with(self, value: impl ToString) -> Message {
        Message(Form::Setting { setting: self, value: Some(value.to_string()) })
    }

    pub(super) fn in_plain_words(self, value: Option<&str>) -> Message {
        let name = match self {
            Self::All => message!("setting-all"),
            Self::Cards => message!("setting-cards"),
            Self::Checkpoint => message!("setting-checkpoint"),
            Self::Dialect => message!("setting-dialect"),
            Self::Distinct => message!("setting-distinct"),
            Self::Each => message!("setting-each"),
            Self::Estimate => message!("setting-estimate"),
            Self::Forced => message!("setting-forced"),
            Self::Format => message!("setting-format"),
            Self::Genre => message!("setting-genre"),
            Self::Level => message!("setting-level"),
            Self::Limit => message!("setting-limit"),
            Self::CellSize => message!("setting-cell-size"),
            Self::Kerf => message!("setting-kerf"),
            Self::Thickness => message!("setting-thickness"),
            Self::Sheet => message!("setting-sheet"),
            Self::Part => message!("setting-part"),
            Self::Tries => message!("setting-tries"),
            Self::Font => message!("setting-font"),
            Self::Param => {
                return match value.unwrap_or_default().split_once(' ') {
                    Some((name, value)) => format!("`{name} = {value}`").into(),
                    None => message!("setting-param", name = value.unwrap_or_default()),
                };
            }
            Self::Params => message!("setting-params"),
            Self::Position => message!("setting-position"),
            Self::Positions => message!("setting-positions"),
            Self::Memory => message!("setting-memory"),
            Self::Problem => message!("setting-problem"),
            Self::Seed => message!("setting-seed"),
            Self::Set => message!("setting-set"),
            Self::Symmetry => message!("setting-symmetry"),
            Self::ClueCount => message!("setting-clue-count"),
            Self::Keep => message!("setting-keep"),
            Self::Picture => message!("setting-picture"),
            Self::Shape => message!("setting-shape"),
            Self::Kinds => message!("setting-kinds"),
            Self::Walls => message!("setting-walls"),
            Self::Shard => message!("setting-shard"),
            Self::Size => message!("setting-size"),
            Self::Solver => message!("setting-solver"),
            Self::Steps => message!("setting-steps"),
            Self::Uniform => message!("setting-uniform"),
            Self::Timeout => message!("setting-timeout"),
        };
        match value {
            Some(value) => message!("setting-with-value", name, value),
            None => message!("setting", name),
        }
    }
}

impl ToMessage for Setting {
    fn to_message(&self) -> Message {
        Message(Form::Setting { setting: *self, value: None })
    }
}
