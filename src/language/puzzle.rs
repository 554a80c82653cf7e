//! A puzzle whose file and params have been checked against one another.

use std::fmt;
use std::sync::Arc;

use super::{ConstraintPuzzle, Linking, MovePuzzle, Params, ParsedFile};
use crate::base::message::Joint;
use crate::base::text::{Source, Span};
use crate::geometry::Grid;
use crate::kinds::{PackingRule, Part};
use crate::model::{NamedValues, Piece, Value};
use crate::{Error, Message, Note, ToMessage, Violation, message};

/// In place of a kind's name. No file can write it. Fingerprints hold it, so it must never change.
const POSITION: &str = "(position)";

#[derive(Clone)]
pub(crate) struct CheckedPuzzle {
    pub file: ParsedFile,
    pub params: Params,
    /// Each date param, in words.
    pub dates: Vec<Message>,
    /// How doubtful input was read.
    pub notes: Vec<Note>,
    pub body: Body,
}

#[derive(Clone)]
pub(crate) enum Body {
    /// Pieces, unknowns or both.
    Constraints(Arc<ConstraintPuzzle>),
    Linking(Arc<Linking>),
    Moves(Arc<MovePuzzle>),
}

/// A `constraint` statement with its rule.
#[derive(Clone)]
pub(crate) struct Constraint<R> {
    pub rule: R,
    pub kind: &'static str,
    pub acts_as_given: bool,
    pub span: Span,
    /// Those that were written, under their declared names.
    pub arguments: NamedValues,
}

impl<R> Constraint<R> {
    /// Whether it holds the pieces of a person's position, and so is on no line of the file.
    pub fn is_position(&self) -> bool {
        self.kind == POSITION
    }

    /// The line of the file that it is on.
    pub fn line(&self) -> Option<usize> {
        (!self.is_position()).then(|| self.span.line())
    }

    pub(crate) fn with_rule<S>(self, rule: S) -> Constraint<S> {
        Constraint {
            rule,
            kind: self.kind,
            acts_as_given: self.acts_as_given,
            span: self.span,
            arguments: self.arguments,
        }
    }

    pub fn blame(&self, outcome: Result<(), Violation>) -> Result<(), Violation> {
        let rule = || (!self.is_position()).then(|| (self.kind, self.span.line()));
        outcome.map_err(|violation| Violation { rule: rule(), ..violation })
    }
}

impl<R> ToMessage for Constraint<R> {
    fn to_message(&self) -> Message {
        match self.is_position() {
            true => message!("the-position"),
            false => message!("constraint-on-line", kind = self.kind, line = self.span.line()),
        }
    }
}

impl Constraint<Arc<dyn PackingRule>> {
    /// What a hint or a reason quotes it as.
    pub fn parts(&self, packing: &Packing) -> Vec<Part> {
        let mut parts = self.rule.parts(&packing.grid, &packing.pieces);
        if parts.is_empty() {
            parts.push(Part { words: self.kind.into(), cells: Vec::new(), clue: None, rule: self.rule.clone() });
        }
        if self.is_position() {
            parts.iter_mut().for_each(|part| (part.words, part.clue) = (message!("the-position"), None));
        }
        parts
    }
}

impl<R> fmt::Display for Constraint<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_message().fmt(f)
    }
}

#[derive(Clone)]
pub(crate) struct Packing {
    pub grid: Arc<Grid>,
    pub pieces: Arc<[Piece]>,
    pub constraints: Vec<Constraint<Arc<dyn PackingRule>>>,
}

impl Packing {
    /// Adds what a person has put on the board. `spelling` says what that is, the same in every release.
    pub fn add_position(&mut self, rule: impl PackingRule + 'static, spelling: &str) {
        let span = Source::new("the position", spelling).whole();
        let arguments = vec![("pieces", Value::word(spelling).at(&span))];
        self.constraints.push(Constraint {
            rule: Arc::new(rule),
            kind: POSITION,
            acts_as_given: true,
            span,
            arguments,
        });
    }

    pub fn has_givens(&self) -> bool {
        self.constraints.iter().any(|constraint| constraint.acts_as_given)
    }

    /// The same puzzle without what one challenge adds to its rules.
    pub fn without_givens(&self) -> Self {
        let mut blank = self.clone();
        blank.constraints.retain(|constraint| !constraint.acts_as_given);
        blank
    }

    /// Whether every piece is one plain cell. Such a piece is a mark that a person writes, like a digit or a star.
    pub fn has_only_marks(&self) -> bool {
        self.pieces.iter().all(|piece| piece.largest_size() == 1 && piece.edges.is_none() && !piece.has_labels())
    }

    pub fn has_position(&self) -> bool {
        self.constraints.iter().any(Constraint::is_position)
    }
}

impl CheckedPuzzle {
    /// The puzzle that `text`, an edited copy of this one's file, describes with no params set.
    pub fn rebuilt_from(&self, text: &str) -> Result<Self, Error> {
        self.file.with_text(text)?.build(&Params { today: self.params.today, ..Params::new() })
    }

    /// The same puzzle from one file that uses no other, if it is not from one already. Only such a file can be edited.
    pub fn in_one_file(&self) -> Result<Option<Self>, Error> {
        let Some(text) = self.file.joined_text() else { return Ok(None) };
        self.file.with_text(&text).and_then(|file| file.build(&self.params)).map(Some).map_err(|error| {
            Error::new(format!("this file and those that it uses cannot be joined into one: {}", error.message()))
                .with_hint("give each `param` and `let` a name that none of the other files has")
        })
    }

    pub fn shared_grid(&self) -> &Arc<Grid> {
        match &self.body {
            Body::Linking(linking) => &linking.grid,
            Body::Moves(puzzle) => &puzzle.grid,
            Body::Constraints(puzzle) => &puzzle.grid,
        }
    }

    /// `what` is the task or setting that needs a packing puzzle.
    pub fn packing(&self, what: &dyn ToMessage) -> Result<Packing, Error> {
        match &self.body {
            Body::Linking(linking) => Err(linking.refusal(what)),
            Body::Moves(puzzle) => Err(puzzle.refusal(what)),
            Body::Constraints(puzzle) => puzzle.exact_cover().ok_or_else(|| puzzle.refusal(what)),
        }
    }

    /// The title and the date, or else the file's name.
    pub fn heading(&self) -> Message {
        let title = self.file.heading();
        if self.dates.is_empty() {
            return title;
        }
        message!("title-with-dates", title, dates = Message::list(&self.dates, Joint::Comma))
    }
}
