//! What a plain check finds wrong.

use std::fmt;

use crate::base::message::Joint;
use crate::base::search::Stopped;
use crate::geometry::Cell;
use crate::{Error, Message, message};

/// How a solution breaks a rule, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    pub(crate) message: Message,
    pub(crate) cells: Vec<Cell>,
    /// The constraint's kind and line, unless a rule of every puzzle is broken.
    pub(crate) rule: Option<(&'static str, usize)>,
    /// The list of its cells, if the puzzle has its own names for them.
    pub(crate) cell_names: Option<Box<Message>>,
    /// If the check was stopped, and so it is not known whether the rule is broken.
    pub(crate) stopped: Option<Stopped>,
}

impl Violation {
    /// What is wrong, and the cells where it shows.
    pub fn new(message: impl Into<Message>, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self {
            message: message.into(),
            cells: cells.into_iter().collect(),
            rule: None,
            cell_names: None,
            stopped: None,
        }
    }

    pub(crate) fn undecided(stopped: Stopped) -> Self {
        Self { stopped: Some(stopped), ..Self::new(message!("check-undecided"), []) }
    }

    /// A check that did not end has found nothing wrong, so whoever gives a verdict must stop and give none.
    pub(crate) fn if_decided(self) -> Result<Self, Error> {
        if self.stopped.is_some() { Err(Error::stopped(self.message)) } else { Ok(self) }
    }

    /// The cells where it shows.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// All that `Display` says, as a message that can be worded in any language.
    pub fn words(&self) -> Message {
        let fault = match self.rule {
            Some((kind, line)) => message!("violation-of-kind", kind, line, fault = self.message),
            None => self.message.clone(),
        };
        match self.cells.is_empty() {
            true => fault,
            false => message!("violation-at", fault, cells = self.listed_cells()),
        }
    }

    fn listed_cells(&self) -> Message {
        const MOST_CELLS: usize = 12;
        self.cell_names.as_deref().cloned().unwrap_or_else(|| Message::some_of(&self.cells, MOST_CELLS, Joint::And))
    }

    /// The same violation, with its cells named as `naming` names those of a message.
    pub(crate) fn named(self, naming: &dyn Fn(&Message) -> Message) -> Self {
        let (plain, named) = (self.listed_cells(), naming(&self.listed_cells()));
        let cell_names = if named == plain { self.cell_names } else { Some(Box::new(named)) };
        Self { message: naming(&self.message), cell_names, ..self }
    }

    /// Fails with `message` if there are any such cells.
    pub fn unless_none(message: impl Into<Message>, cells: impl IntoIterator<Item = Cell>) -> Result<(), Self> {
        let cells: Vec<Cell> = cells.into_iter().collect();
        if cells.is_empty() { Ok(()) } else { Err(Self::new(message, cells)) }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.words().fmt(f)
    }
}

impl std::error::Error for Violation {}
