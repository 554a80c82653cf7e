//! A new puzzle.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::Answer;
use crate::base::text::printable;
use crate::formats::data;
use crate::formats::saved::SavedSolution;
use crate::render::{Figure, sheet};
use crate::{Board, Cell, Difficulty, Error, Format, Level, Message, Note, Solution, Square, Style, message};

/// A new puzzle, from [`Puzzle::generate`](crate::Puzzle::generate). As SVG it is a card to print.
#[derive(Clone)]
pub struct Challenge {
    heading: Message,
    text: String,
    pub(super) notes: Vec<Note>,
    level: Option<Level>,
    pub(in crate::api) figure: Drawing,
    /// Its solution, for an answer key.
    pub(in crate::api) answer: Option<Drawing>,
    key: Arc<Key>,
    dealing: Option<Arc<Dealing>>,
}

/// What a data set holds of it.
pub(crate) struct Key {
    pub params: Vec<(String, String)>,
    pub solution: Solution,
    pub saved: SavedSolution,
    /// The keys that `solve` gives its steps under, if they were asked for.
    pub steps: Map<String, Value>,
}

/// What a program that plays a linking board needs of it.
pub(crate) struct Dealing {
    pub board: Board,
    pub difficulty: Option<Difficulty>,
}

/// Drawn only when it is asked for.
type Drawing = Arc<dyn Fn(&Style) -> Figure + Send + Sync>;

impl Challenge {
    /// The formats that it and a [`Deck`](crate::Deck) can be written in.
    pub const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Jsonl, Format::Toml, Format::Svg];

    pub(crate) fn new(text: String, key: Key, figure: impl Fn(&Style) -> Figure + Send + Sync + 'static) -> Self {
        Self {
            heading: "".into(),
            text,
            notes: Vec::new(),
            level: None,
            figure: Arc::new(figure),
            answer: None,
            key: key.into(),
            dealing: None,
        }
    }

    pub(crate) fn dealt(self, dealing: Dealing) -> Self {
        Self { dealing: Some(Arc::new(dealing)), ..self }
    }

    pub(crate) fn graded(self, level: Level, answer: impl Fn(&Style) -> Figure + Send + Sync + 'static) -> Self {
        Self { level: Some(level), answer: Some(Arc::new(answer)), ..self }
    }

    pub(crate) fn headed(self, heading: Message) -> Self {
        Self { heading, ..self }
    }

    /// Its `.puz` file, which needs no params.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// How hard it is, if its family has a measure of that.
    pub fn level(&self) -> Option<Level> {
        self.level
    }

    /// The tiles of a linking game.
    pub fn board(&self) -> Option<&Board> {
        self.dealing.as_ref().map(|dealing| &dealing.board)
    }

    /// Its one solution, or one way to clear its board.
    pub fn solution(&self) -> &Solution {
        &self.key.solution
    }

    /// The params that hold its clues, and those that differ from the example's, each as [`Params::set`](crate::Params::set)
    /// takes it. Given pieces and sentences are in no param, but only in its [text](Self::text).
    pub fn params(&self) -> &[(String, String)] {
        &self.key.params
    }

    /// The measure behind the level of a graded linking board.
    pub fn difficulty(&self) -> Option<Difficulty> {
        self.dealing.as_ref()?.difficulty
    }

    fn record(&self, format: Format) -> Value {
        let mut record = Map::from_iter([("puzzle".to_owned(), self.text.as_str().into())]);
        let mut set = |key: &str, value: Option<Value>| record.extend(value.map(|value| (key.to_owned(), value)));
        set("params", Some(self.params().iter().cloned().collect()));
        set("level", self.level.map(|level| level.to_string().into()));
        set("difficulty", self.difficulty().map(difficulty_as_data));
        set("board", self.board().map(board_as_data));
        set("solution", Some(json!(self.key.saved)));
        record.extend(self.key.steps.clone());
        let mut record = record.into();
        if format == Format::Toml {
            data::blank_nulls(&mut record);
        }
        record
    }
}

fn difficulty_as_data(Difficulty { open_moves, turns, stuck, score }: Difficulty) -> Value {
    let [score, open_moves, turns, stuck] =
        [score, open_moves, turns, stuck].map(|exact| (exact * 1000.0).round() / 1000.0);
    json!({ "score": score, "open_moves": open_moves, "turns": turns, "stuck": stuck })
}

/// A list of rows or, if there are layers, a list of such lists.
fn board_as_data(board: &Board) -> Value {
    let square = |cell| match board.square(cell) {
        Square::Empty => Value::Null,
        Square::Wall => "#".into(),
        Square::Tile(label) => label.into(),
    };
    let [rows, columns, layers] = board.size().map(|side| side as i32);
    let row = |row, layer| (0..columns).map(|column| square(Cell::in_layer(row, column, layer))).collect::<Value>();
    let layer = |layer| (0..rows).map(|index| row(index, layer)).collect::<Value>();
    if layers == 1 { layer(0) } else { (0..layers).map(layer).collect() }
}

/// JSON or TOML. `puzzle` is the first of `puzzles`.
pub(super) fn as_data(format: Format, status: &str, challenges: &[Challenge]) -> Result<String, Error> {
    #[derive(Serialize)]
    struct Generated<'a> {
        status: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        puzzle: Option<&'a str>,
        puzzles: Vec<Value>,
    }
    let entries = challenges.iter().map(|challenge| challenge.record(format));
    data::write(
        format,
        &Generated { status, puzzle: challenges.first().map(Challenge::text), puzzles: entries.collect() },
    )
}

impl Answer for Challenge {
    fn render(&self, style: &Style) -> Result<String, Error> {
        style.format.check(message!("a-challenge"), Self::FORMATS)?;
        // The file's comments and strings are the user's, and may be on their way to a terminal.
        let inert = |line: &str| line.split('\t').map(printable).join("\t");
        match style.format {
            Format::Text => Ok(self.text.split('\n').map(inert).join("\n")),
            Format::Svg => Ok(sheet(&style.say(&self.heading), &[(self.figure)(style)])),
            Format::Jsonl => data::write(Format::Json, &self.record(Format::Json)),
            format => as_data(format, "generated", std::slice::from_ref(self)),
        }
    }

    fn notes(&self) -> Vec<Note> {
        self.notes.clone()
    }
}

impl fmt::Debug for Challenge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Challenge").field(&self.text).finish()
    }
}
