//! Rules and their instances, with what a hint or a reason needs to quote them.

use std::sync::Arc;

use super::Term;
use crate::base::text::Span;
use crate::geometry::points::Spacing;
use crate::geometry::{Cell, Grid};

/// A `rule` statement, or a `constraint` whose kind adds conditions.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    /// Its words or, if it has none, its text on one line.
    pub words: crate::Message,
    pub span: Span,
    /// From 1, in the file that it is written in.
    pub line: usize,
    /// How many instances its loop gave, with those that always hold.
    pub instance_count: usize,
}

/// A rule for one choice of its loop variables.
#[derive(Clone, Debug)]
pub(crate) struct Instance {
    /// A position in [`Logic::rules`](super::Logic::rules).
    pub rule: usize,
    /// Never [`Term::TRUE`]. It is [`Term::FALSE`] if the clues alone break the rule.
    pub condition: Term,
    /// The loop variables that are cells, lines or points. See [`Logic::cells_about`](super::Logic::cells_about).
    pub cells: Box<[Cell]>,
    /// The labels that it looked up in pictures.
    pub clues: Box<[Clue]>,
}

/// One label of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Clue {
    /// A position in [`Logic::pictures`](super::Logic::pictures).
    pub picture: usize,
    /// Its position in that picture. See [`Logic::place_of_clue`](super::Logic::place_of_clue).
    pub cell: Cell,
}

/// A picture that an expression has read.
#[derive(Clone, Debug)]
pub(crate) struct CluePicture {
    /// The `param` or `let` that holds it, if there is one.
    pub name: Option<Arc<str>>,
    pub grid: Arc<Grid>,
    pub spacing: Spacing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Goal {
    Maximize,
    Minimize,
}

/// Only the solutions with the best value are solutions.
#[derive(Clone, Debug)]
pub(crate) struct Objective {
    pub goal: Goal,
    pub value: Term,
    pub span: Span,
}

impl Objective {
    /// A value of it, turned so that more is better.
    pub fn score(&self, value: i64) -> i64 {
        if self.goal == Goal::Maximize { value } else { -value }
    }
}
