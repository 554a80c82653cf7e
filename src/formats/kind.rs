//! Tells what a file is, for every front end and for `use`.

use std::fmt;

use serde_json::Value;

use super::{burr, contest, data, foreign, non, records};
use crate::base::text::Source;
use crate::{Contest, Input, Message, ToMessage, message, syntax};

/// What a file holds. `Display` gives a phrase such as "a picture".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// The text of a `.puz` file.
    Puzzle,
    /// A link that may hold a puzzle, such as a puzz.link address, or a game ID of Simon Tatham's.
    Address,
    /// A `.non` file.
    Nonogram,
    /// Nonograms in the XML of Web Paint-by-Number.
    PaintByNumber,
    /// An `.sdk` or `.ss` file, which also serves as a picture.
    Sudoku,
    /// Sokoban levels, as in an `.xsb` or `.sok` file.
    Sokoban,
    /// An exact-cover matrix in Knuth's format.
    Matrix,
    /// BurrTools' XML, gzipped or not.
    BurrTools,
    /// Values for params, in TOML.
    Params,
    /// Saved solutions or a saved position, in JSON or TOML.
    Solutions,
    /// Puzzles or answers in JSON, one on each line, or the JSON of a [`Deck`](crate::Deck).
    Records,
    /// A count that can go on.
    #[non_exhaustive]
    Checkpoint {
        /// Whether it counts distinct solutions.
        distinct: bool,
        /// Whether it counts each case of a series.
        is_series: bool,
    },
    /// The result of one shard of a count.
    Shard,
    /// The input of this programming contest.
    Contest(Contest),
    /// A drawing or a table, for a `picture` param or as a position.
    Picture,
    /// None of these, and perhaps no text at all.
    Other,
}

impl FileKind {
    /// Goes by the contents where they are plain, and otherwise by the name. The file may still have faults, which
    /// its reader reports.
    ///
    /// ```
    /// use puzzle_engine::{FileKind, Input};
    ///
    /// assert_eq!(FileKind::of(&Input::new("pasted", "grid 2 x 2")), FileKind::Puzzle);
    /// assert_eq!(FileKind::of(&Input::new("pasted", "A B\nB A")), FileKind::Picture);
    /// ```
    pub fn of(input: &Input) -> Self {
        let extension = extension(input);
        if extension == "xmpuzzle" || burr::is_burr(input) {
            return Self::BurrTools;
        }
        let Ok(text) = input.text() else { return Self::Other };
        match extension.as_str() {
            "non" => Self::Nonogram,
            _ if foreign::is_webpbn(text) => Self::PaintByNumber,
            _ if foreign::is_link(text) => Self::Address,
            "puz" => Self::Puzzle,
            "dlx" => Self::Matrix,
            _ if syntax::starts_with_statement(text) => Self::Puzzle,
            "xsb" | "sok" => Self::Sokoban,
            "sdk" | "ss" => Self::Sudoku,
            "csv" | "tsv" => Self::Picture,
            "jsonl" | "ndjson" => Self::Records,
            _ if records::are_records(text) => Self::Records,
            _ => Self::of_data(&Source::new(input.name(), text), &extension).unwrap_or_else(|| Self::of_text(text)),
        }
    }

    /// Whether [`Loader::open`](crate::Loader::open) makes a puzzle of it.
    pub fn is_puzzle(self) -> bool {
        use FileKind::*;
        matches!(self, Puzzle | Address | Nonogram | PaintByNumber | Sudoku | Sokoban | Matrix | BurrTools)
    }

    /// `None` unless it is JSON or TOML with keys, or has the name of one.
    fn of_data(source: &Source, extension: &str) -> Option<Self> {
        let keys = match data::read::<Value>(source, "") {
            Ok(Value::Object(keys)) if !keys.is_empty() => keys,
            Ok(Value::Array(_)) => return Some(Self::Solutions),
            _ if extension == "json" && data::is_json(source) => return Some(Self::Solutions),
            _ => return (extension == "toml").then_some(Self::Params),
        };
        let says = |key: &str, word: &str| keys.get(key).is_some_and(|value| value == word);
        let items = |key: &str| keys.get(key).and_then(Value::as_array);
        let lists_tables = |key: &str| items(key).is_some_and(|items| items.iter().all(Value::is_object));
        let has_solution = ["solutions", "placements", "moves"].into_iter().any(lists_tables)
            || keys.get("values").is_some_and(Value::is_object)
            || items("options").is_some() && data::is_json(source);
        Some(if says("format", "puzzle-engine checkpoint") {
            Self::Checkpoint {
                distinct: keys.get("distinct") == Some(&Value::Bool(true)),
                is_series: items("sums").is_some_and(|sums| sums.iter().any(|sum| sum.get("case").is_some())),
            }
        } else if says("status", "shard") {
            Self::Shard
        } else if has_solution {
            Self::Solutions
        } else if data::is_json(source) {
            Self::Other
        } else {
            Self::Params
        })
    }

    /// For text whose name says nothing.
    fn of_text(text: &str) -> Self {
        if non::is_non(text) {
            Self::Nonogram
        } else if foreign::is_sokoban(text) {
            Self::Sokoban
        } else if text.lines().any(syntax::starts_with_statement) && !text.starts_with('|') {
            // Its first statement has a slip in it.
            Self::Puzzle
        } else if let Some(contest) = contest::dialect_of(text) {
            Self::Contest(contest)
        } else if text.starts_with('|') && !syntax::is_ruled_grid(text) {
            // This is Knuth's comment mark, with which an export starts.
            Self::Matrix
        } else if syntax::looks_like_picture(text) {
            Self::Picture
        } else {
            Self::Other
        }
    }
}

/// In lower case, and empty if there is none.
pub(crate) fn extension(input: &Input) -> String {
    input.name().rsplit_once('.').map_or_else(String::new, |(_, extension)| extension.to_lowercase())
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_message().fmt(f)
    }
}

impl ToMessage for FileKind {
    fn to_message(&self) -> Message {
        match self {
            Self::Puzzle => message!("a-puz-file"),
            Self::Address => message!("an-address"),
            Self::Nonogram => message!("a-non-file"),
            Self::PaintByNumber => message!("a-webpbn-file"),
            Self::Sudoku => message!("a-sudoku-file"),
            Self::Sokoban => message!("a-sokoban-file"),
            Self::Matrix => message!("a-matrix"),
            Self::BurrTools => message!("a-burr-file"),
            Self::Params => message!("a-params-file"),
            Self::Solutions => message!("a-solutions-file"),
            Self::Checkpoint { .. } => message!("a-checkpoint"),
            Self::Records => message!("a-records-file"),
            Self::Shard => message!("a-shard-file"),
            Self::Contest(_) => message!("a-contest-input"),
            Self::Picture => message!("a-picture"),
            Self::Other => message!("an-unknown-file"),
        }
    }
}
