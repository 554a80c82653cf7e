//! One step of a hint as a person would give it: where to look, the technique, and then the deduction.

use crate::base::message::Joint;
use crate::geometry::Cell;
use crate::{Message, message};

/// How much of a hint to give away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Stage {
    /// Only where to look.
    Look,
    /// That, and the name of the technique.
    Technique,
    /// The whole step.
    #[default]
    Step,
}

/// A way of seeing a step, such as an X-wing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Technique {
    /// The same in every language, such as `x-wing`. It is `pattern` for each of a file's own patterns.
    pub id: &'static str,
    /// What people call it.
    pub name: Message,
}

/// One deduction, in words and as data.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reasoning {
    /// A sentence that says where to look, and gives nothing else away.
    pub look: Message,
    /// The cells to look at.
    pub cells: Vec<Cell>,
    /// How the step is seen.
    pub technique: Technique,
    /// What is supposed, each consequence in order, and what breaks. It is empty if nothing is supposed.
    pub chain: Vec<Link>,
    /// The candidates that the step reads.
    pub candidates: Vec<Candidates>,
    /// The candidates that it crosses out.
    pub crossed_out: Vec<Candidates>,
    /// What is said after the chain, a line each.
    pub(crate) sentences: Vec<Message>,
}

/// One sentence of a chain.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// Its part in the chain.
    pub role: Role,
    /// How many suppositions stand, beside the first.
    pub depth: usize,
    /// The sentence.
    pub words: Message,
    /// The cells that it is about.
    pub cells: Vec<Cell>,
}

/// The part that a [`Link`] has in its chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// It supposes something.
    Supposes,
    /// It follows from what came before.
    Follows,
    /// A rule breaks, so the latest supposition that still stands was wrong.
    Breaks,
}

/// Some of the values that a cell might have.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidates {
    /// The cell.
    pub cell: Cell,
    /// The values, as the board writes them.
    pub values: Vec<String>,
}

impl Reasoning {
    /// One with no chain and no candidates. `place` follows "Look at".
    pub(crate) fn new(technique: Technique, place: Message, cells: Vec<Cell>, sentences: Vec<Message>) -> Self {
        let (chain, candidates, crossed_out) = Default::default();
        Self { look: message!("look-at", place), cells, technique, chain, candidates, crossed_out, sentences }
    }

    /// The same, with each of its messages changed, as for the names that a board has for its cells.
    pub(crate) fn reworded(mut self, reword: &dyn Fn(&Message) -> Message) -> Self {
        let of_chain = self.chain.iter_mut().map(|link| &mut link.words);
        of_chain.chain(&mut self.sentences).chain([&mut self.look]).for_each(|words| *words = reword(words));
        self
    }

    /// The whole deduction, with its chain. It may have several lines.
    pub fn explanation(&self) -> Message {
        Message::list(self.lines(), Joint::Lines)
    }

    pub(crate) fn lines(&self) -> Vec<Message> {
        let indented = |link: &Link| {
            let steps_in = link.depth + usize::from(link.role != Role::Supposes);
            message!("link-indented", indent = "  ".repeat(steps_in), words = link.words)
        };
        self.chain.iter().map(indented).chain(self.sentences.iter().cloned()).collect()
    }

    /// What is said at a stage before the last.
    pub(crate) fn lines_before_step(&self, stage: Stage) -> Vec<Message> {
        let technique = message!("technique-is", name = self.technique.name);
        [self.look.clone()].into_iter().chain((stage >= Stage::Technique).then_some(technique)).collect()
    }
}

impl Technique {
    pub(crate) fn new(id: &'static str, name: Message) -> Self {
        Self { id, name }
    }
}
