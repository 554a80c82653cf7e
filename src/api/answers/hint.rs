//! One step from a position.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Map, Value};

use super::{Answer, Status};
use crate::base::message::{Joint, Worded};
use crate::base::text::printable;
use crate::formats::listing::{Ending, Shown, SolutionWriter};
use crate::formats::saved::{SavedBecause, SavedSolution};
use crate::formats::saved_reasoning::reasoning_keys;
use crate::render::Figure;
use crate::{
    Because, Cell, Count, Error, Format, Grid, Level, Message, Move, Note, Reasoning, Solution, Stage, Style, message,
};

/// What to do in a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    /// Add this part of a solution: one move; one placement, with any cells that are crossed out on the way to it; or
    /// the values and placements that some rules force.
    Next(Solution),
    /// Nothing: the position is a solution.
    Finished,
    /// The position leads to no solution. This is the least to remove so that it does.
    TakeBack(Solution),
    /// There is no solution, and nothing to take back.
    Hopeless,
    /// The position leads to several solutions, and a search finds no open place on which they agree.
    Open,
}

/// A legal move of a linking game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpenMove {
    /// The move, along its best path.
    pub step: Move,
    /// Whether the goal can still be reached after it. `None` if the search was stopped before it knew.
    pub is_winnable: Option<bool>,
}

/// The answer of [`Puzzle::hint`](crate::Puzzle::hint).
#[derive(Clone)]
pub struct Hint {
    heading: Message,
    advice: Advice,
    reason: Option<Worded>,
    because: Vec<Because>,
    /// The grid that the cells of `because` are on, if the family gives reasons.
    grid: Option<Arc<Grid>>,
    level: Option<Level>,
    position: Option<String>,
    remaining: [Option<Count>; 2],
    moves: Vec<OpenMove>,
    suspects: Vec<Vec<Cell>>,
    notes: Vec<Note>,
    /// For JSON and TOML: the entry of `solutions`, and the family's own keys.
    data: Option<SavedSolution>,
    keys: Map<String, Value>,
    illustration: Option<Illustration>,
    explanation: Option<Message>,
    reasoning: Vec<Reasoning>,
    /// How much of it is rendered.
    stage: Stage,
    /// The board before the step, with the cells to look at.
    pointer: Option<Illustration>,
}

/// Drawn only when it is asked for, since a large board is slow to draw.
#[derive(Clone)]
struct Illustration {
    text: Arc<dyn Fn(&Style) -> String + Send + Sync>,
    figure: Arc<dyn Fn(&Style) -> Figure + Send + Sync>,
}

impl Hint {
    /// What to do.
    pub fn advice(&self) -> &Advice {
        &self.advice
    }

    /// Why the position has no solution, if it has none.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_ref().map(Worded::text)
    }

    /// That reason, as a message that can be worded in any language.
    pub fn reason_words(&self) -> Option<&Message> {
        self.reason.as_ref().map(|reason| &reason.message)
    }

    /// Why the step is forced. It is empty if there is no short reason, and the step may then be one of several.
    ///
    /// Where there is no solution, these are the rules that clash, with one another or with the position.
    pub fn because(&self) -> &[Because] {
        &self.because
    }

    /// All that the hint says, as a person would. It may have several lines.
    pub fn explanation(&self) -> Option<&Message> {
        self.explanation.as_ref().or(self.reason_words())
    }

    /// The deductions that lead to the step, in order: any that cross candidates or cells out, and then its own. It is
    /// empty unless the advice is [`Advice::Next`].
    pub fn reasoning(&self) -> &[Reasoning] {
        &self.reasoning
    }

    /// The same hint, which when rendered gives away no more of its first deduction than this stage does. One that has
    /// no deduction is rendered whole.
    #[must_use]
    pub fn up_to(self, stage: Stage) -> Self {
        Self { stage, ..self }
    }

    /// How hard the step is, if it is forced.
    pub fn level(&self) -> Option<Level> {
        self.level
    }

    /// The text of the [`Position`](crate::Position) that following the advice leads to.
    pub fn next_position(&self) -> Option<&str> {
        self.position.as_deref()
    }

    /// The number of solutions from the position, if that was quick to find.
    pub fn remaining(&self) -> Option<&Count> {
        self.remaining[0].as_ref()
    }

    /// The number of solutions after following the advice, if that was quick to find.
    pub fn remaining_after(&self) -> Option<&Count> {
        self.remaining[1].as_ref()
    }

    /// Every legal move in reading order, if it is from [`Puzzle::hint_all`](crate::Puzzle::hint_all).
    pub fn moves(&self) -> &[OpenMove] {
        &self.moves
    }

    /// Where pieces move: the fewest moves to the goal, with the one that it gives.
    pub fn moves_left(&self) -> Option<usize> {
        self.keys.get("moves_left")?.as_u64().map(|moves| moves as usize)
    }

    /// In a game that is lost: how many of the last moves to undo, so that it can be won again.
    pub fn moves_to_undo(&self) -> Option<usize> {
        self.keys.get("undo")?.as_u64().map(|moves| moves as usize)
    }

    /// In a puzzle with no solution: the cells of each clue that may be the wrong one.
    pub fn suspects(&self) -> &[Vec<Cell>] {
        &self.suspects
    }

    pub(crate) fn suspecting(self, suspects: Vec<Vec<Cell>>) -> Self {
        Self { suspects, ..self }
    }

    pub(crate) fn undoing(self, moves: usize) -> Self {
        self.with_key("undo", moves)
    }

    pub(crate) fn with_moves(self, moves: Vec<OpenMove>) -> Self {
        Self { moves, ..self }
    }

    fn undecided_moves(&self) -> usize {
        self.moves.iter().filter(|open| open.is_winnable.is_none()).count()
    }

    pub(crate) fn new(advice: Advice) -> Self {
        Self {
            heading: "".into(),
            advice,
            reason: None,
            because: Vec::new(),
            grid: None,
            level: None,
            position: None,
            remaining: [None, None],
            moves: Vec::new(),
            suspects: Vec::new(),
            notes: Vec::new(),
            data: None,
            keys: Map::new(),
            illustration: None,
            explanation: None,
            reasoning: Vec::new(),
            stage: Stage::Step,
            pointer: None,
        }
    }

    pub(crate) fn hopeless(reason: impl Into<Message>) -> Self {
        Self::new(Advice::Hopeless).dead_end(reason)
    }

    pub(crate) fn headed(self, heading: &Message) -> Self {
        Self { heading: heading.clone(), ..self }
    }

    pub(crate) fn dead_end(self, reason: impl Into<Message>) -> Self {
        Self { reason: Some(Worded::from(reason.into())), ..self }
    }

    pub(crate) fn explained(self, grid: &Arc<Grid>, because: Vec<Because>) -> Self {
        Self { because, grid: Some(grid.clone()), ..self }
    }

    pub(crate) fn saying(self, explanation: Message) -> Self {
        Self { explanation: Some(explanation), ..self }
    }

    pub(crate) fn reasoned(self, grid: &Arc<Grid>, reasoning: Vec<Reasoning>) -> Self {
        let explanation = Message::list(reasoning.iter().flat_map(Reasoning::lines), Joint::Lines);
        Self { reasoning, grid: Some(grid.clone()), ..self.saying(explanation) }
    }

    pub(crate) fn pointing(
        self,
        text: impl Fn(&Style) -> String + Send + Sync + 'static,
        figure: impl Fn(&Style) -> Figure + Send + Sync + 'static,
    ) -> Self {
        Self { pointer: Some(Illustration { text: Arc::new(text), figure: Arc::new(figure) }), ..self }
    }

    pub(crate) fn graded(self, level: Level) -> Self {
        Self { level: Some(level), ..self }.with_key("level", level.to_string())
    }

    pub(crate) fn leading_to(self, position: String) -> Self {
        Self { position: Some(position), ..self }
    }

    pub(crate) fn leaving(self, remaining: [Option<Count>; 2]) -> Self {
        Self { remaining, ..self }
    }

    pub(crate) fn with_notes(self, notes: Vec<Note>) -> Self {
        Self { notes, ..self }
    }

    pub(crate) fn with_data(self, data: SavedSolution) -> Self {
        Self { data: Some(data), ..self }
    }

    /// A key with no value is left out.
    pub(crate) fn with_key(mut self, key: &str, value: impl Serialize) -> Self {
        let value = serde_json::to_value(value).ok().filter(|value| !value.is_null());
        self.keys.extend(value.map(|value| (key.to_owned(), value)));
        self
    }

    pub(crate) fn illustrated(
        self,
        text: impl Fn(&Style) -> String + Send + Sync + 'static,
        figure: impl Fn(&Style) -> Figure + Send + Sync + 'static,
    ) -> Self {
        Self { illustration: Some(Illustration { text: Arc::new(text), figure: Arc::new(figure) }), ..self }
    }

    fn ending(&self) -> Ending {
        self.reason_words().cloned().map_or(Ending::Solved, Ending::Unsolvable)
    }

    fn shown(&self, style: &Style) -> Option<Shown> {
        match style.format {
            Format::Text => Some(Shown::Text((self.illustration.as_ref()?.text)(style))),
            Format::Svg => Some(Shown::Figure((self.illustration.as_ref()?.figure)(style))),
            Format::Toml => self.data.clone().map(|data| Shown::Data(data.for_toml())),
            _ => self.data.clone().map(Shown::Data),
        }
    }

    /// The words of a stage before the last, under the board as it stands.
    fn shown_in_part(&self, first: &Reasoning, style: &Style) -> Option<Shown> {
        let lines = first.lines_before_step(self.stage);
        let (mut lines, pointer) = (lines.iter().map(|line| style.say(line)), self.pointer.as_ref());
        match style.format {
            Format::Text => {
                let board = pointer.map(|pointer| (pointer.text)(style)).unwrap_or_default();
                Some(Shown::Text(lines.fold(board, |text, line| text + &printable(&line) + "\n")))
            }
            Format::Svg => {
                let board = pointer.map(|pointer| (pointer.figure)(style)).unwrap_or_default();
                Some(Shown::Figure(board.captioned(&lines.join(" "))))
            }
            _ => None,
        }
    }

    /// Those of the first deduction stand at the top, with the explanation of the whole.
    fn write_reasoning(&self, writer: &mut SolutionWriter<'_>, stage: Stage, style: &Style) {
        let keys = |reasoning| self.grid.as_ref().map(|grid| reasoning_keys(grid, reasoning, stage, style));
        let all = self.reasoning.iter().filter_map(keys).collect_vec();
        all.iter().take(1).flatten().for_each(|(key, value)| writer.set(key, value));
        if stage == Stage::Step {
            self.explanation().into_iter().for_each(|explanation| writer.set("explanation", style.say(explanation)));
            (!all.is_empty()).then_some(&all).into_iter().for_each(|all| writer.set("reasoning", all));
        }
    }
}

impl Answer for Hint {
    fn render(&self, style: &Style) -> Result<String, Error> {
        style.format.check(message!("a-hint"), Format::WORDS_OR_PICTURE)?;
        SolutionWriter::collect(style, &self.heading, |writer| {
            if let Some(first) = self.reasoning.first().filter(|_| self.stage < Stage::Step) {
                self.shown_in_part(first, style).into_iter().try_for_each(|shown| writer.add(None, shown))?;
                self.write_reasoning(writer, self.stage, style);
                return Ok(self.ending());
            }
            self.write_reasoning(writer, Stage::Step, style);
            if let Some(shown) = self.shown(style) {
                writer.add(None, shown)?;
            }
            self.position.iter().for_each(|position| writer.set("position", position));
            for (key, count) in ["remaining", "remaining_after"].into_iter().zip(&self.remaining) {
                count.iter().for_each(|count| writer.set(key, count.to_string()));
            }
            if let Some(grid) = &self.grid {
                writer
                    .set("because", Vec::from_iter(self.because.iter().map(|one| SavedBecause::new(grid, one, style))));
            }
            self.keys.iter().for_each(|(key, value)| writer.set(key, value));
            Ok(self.ending())
        })
    }

    fn status(&self) -> Status {
        match self.reason {
            Some(_) => Status::Refuted,
            None if self.undecided_moves() > 0 => Status::Stopped,
            None => Status::Done,
        }
    }

    fn notes(&self) -> Vec<Note> {
        self.notes.clone()
    }

    fn remark_words(&self) -> Vec<Message> {
        let stopped = (self.undecided_moves() > 0).then(|| message!("moves-undecided", moves = self.undecided_moves()));
        self.reason_words().into_iter().map(super::no_solution).chain(stopped).collect()
    }
}

impl fmt::Debug for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hint").field("advice", &self.advice).field("reason", &self.reason()).finish_non_exhaustive()
    }
}
