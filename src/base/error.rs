//! Errors: a message, the places that it is about, and a hint that says how to fix it.

use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use itertools::Itertools;
use serde::Serialize;

use crate::base::input::Input;
use crate::base::message::{Message, Worded, Wording};
use crate::base::note::Note;
use crate::base::search::Stopped;
use crate::base::text::{Span, printable, suggestion};
use crate::message;

/// Bad input, a search that was stopped, or a task that needs a solution where there is none.
///
/// `Display` gives the whole report: the message, the file's line with a caret, and a hint.
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    message: Worded,
    hint: Option<Worded>,
    /// Each has a label, but for the place of the fault itself.
    places: Vec<(Span, Option<Message>)>,
    cause: Cause,
}

#[derive(Clone, Copy, PartialEq)]
enum Cause {
    BadInput,
    Stopped,
    Unsolvable,
}

/// A stretch of text that an [`Error`] is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Location {
    /// The name of the file, or of the param whose value it is in.
    pub file: String,
    /// The line and column of its first character, both from 1.
    pub start: (usize, usize),
    /// Those just past its last character.
    pub end: (usize, usize),
    /// What it has to do with the error. It is empty for the fault itself.
    pub label: String,
}

impl Error {
    /// An error with this message. One that a constraint kind returns is shown at its constraint.
    pub fn new(message: impl Into<Message>) -> Self {
        let message = Worded::from(message.into());
        Self(Box::new(Details { message, hint: None, places: Vec::new(), cause: Cause::BadInput }))
    }

    /// Says how to fix the error.
    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<Message>) -> Self {
        self.0.hint = Some(Worded::new(hint.into(), self.0.message.wording));
        self
    }

    /// Hints at the name among `known` that `wrong` is a misspelling of or, failing that, lists them.
    #[must_use]
    pub fn with_suggestion<'a>(self, wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        self.with_hint(suggestion(wrong, known))
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        self.0.message.text()
    }

    /// How to fix it.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_ref().map(Worded::text)
    }

    /// What is wrong, as data.
    pub fn words(&self) -> &Message {
        &self.0.message.message
    }

    /// How to fix it, as data.
    pub fn hint_words(&self) -> Option<&Message> {
        self.0.hint.as_ref().map(|hint| &hint.message)
    }

    /// The same error, with its message, hint, labels and report in a [`Language`](crate::Language) or a [`Wording`].
    /// Errors about a file's source are in English only.
    #[must_use]
    pub fn in_language(&self, wording: impl Into<Wording>) -> Self {
        let wording = wording.into();
        let (message, hint) =
            (self.0.message.reworded(wording), self.0.hint.as_ref().map(|hint| hint.reworded(wording)));
        Self(Box::new(Details { message, hint, places: self.0.places.clone(), cause: self.0.cause }))
    }

    /// The line and column, both from 1, if the error is about a place in a file.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.0.places.first().map(|(span, _)| span.position())
    }

    /// All that its report marks: the fault, and then any loops, calls and `use` statements that led to it.
    pub fn locations(&self) -> impl Iterator<Item = Location> + '_ {
        self.0.places.iter().map(|(span, label)| Location {
            file: span.source.name().to_owned(),
            start: span.position(),
            end: span.source.span(span.bytes.end..span.bytes.end).position(),
            label: self.say(label.as_ref()),
        })
    }

    /// Whether the search was stopped by [`SearchOptions::stop_when`](crate::SearchOptions::stop_when).
    pub fn is_stopped(&self) -> bool {
        self.0.cause == Cause::Stopped
    }

    /// Whether a task that needs a solution found that there is none. The message is the reason.
    pub fn is_unsolvable(&self) -> bool {
        self.0.cause == Cause::Unsolvable
    }

    /// Quotes `input` as the place of the error, unless it already has a more exact one.
    #[must_use]
    pub fn within(self, input: &Input) -> Self {
        self.at(&input.span())
    }

    /// The whole report as `Display` gives it, but with a terminal's colour codes.
    pub fn in_colour(&self) -> String {
        self.render(&Renderer::styled())
    }

    /// The same error, with its message made part of a longer one.
    pub(crate) fn prefaced(mut self, longer: impl FnOnce(&Message) -> Message) -> Self {
        self.0.message = Worded::new(longer(self.words()), self.0.message.wording);
        self
    }

    /// A stop with more to say than that it happened.
    pub(crate) fn stopped(remark: Message) -> Self {
        let mut error = Self::new(remark);
        error.0.cause = Cause::Stopped;
        error
    }

    /// If it is a stop that knows more than that: why the search ended, and what it had proved.
    pub fn stop_remark(&self) -> Option<&Message> {
        Some(self.words()).filter(|words| self.is_stopped() && words.id() != Some("stopped"))
    }

    pub(crate) fn unsolvable(reason: impl Into<Message>) -> Self {
        let mut error = Self::new(reason);
        error.0.cause = Cause::Unsolvable;
        error
    }

    /// Places the error, unless it already has a more exact place.
    pub(crate) fn at(mut self, span: &Span) -> Self {
        let has_place = self.0.places.first().is_some_and(|(_, label)| label.is_none());
        if !has_place && !span.is_nowhere() && self.0.cause == Cause::BadInput {
            self.0.places.insert(0, (span.clone(), None));
        }
        self
    }

    /// Adds a second place, such as the first use of a repeated name.
    pub(crate) fn also_at(mut self, span: &Span, label: impl Into<Message>) -> Self {
        self.0.places.push((span.clone(), Some(label.into())));
        self
    }

    /// Adds a loop or a call that led to the error. Of a long chain, it keeps the first few and the last.
    pub(crate) fn within_step(mut self, span: &Span, label: impl Into<Message>) -> Self {
        const MOST_PLACES: usize = 8;
        self.0.places.truncate(MOST_PLACES - 1);
        self.also_at(span, label)
    }

    /// Shows which of many pictures led to the error, unless it is shown already.
    pub(crate) fn in_case(self, picture: &Span) -> Self {
        let is_shown = self.spans().any(|span| span.source.name() == picture.source.name());
        match self.0.places.is_empty() {
            _ if is_shown || self.0.cause != Cause::BadInput => self,
            true => self.at(picture),
            false => self.also_at(picture, message!("with-this-picture")),
        }
    }

    /// The first place and the message, in one line.
    pub(crate) fn located(&self) -> Message {
        self.spans().take(1).fold(Note::new(self.words().clone()), Note::at).located()
    }

    pub(crate) fn spans(&self) -> impl Iterator<Item = &Span> {
        self.0.places.iter().map(|(span, _)| span)
    }

    fn say(&self, message: Option<&Message>) -> String {
        message.map(|message| message.in_language(self.0.message.wording)).unwrap_or_default()
    }

    fn render(&self, renderer: &Renderer) -> String {
        let say = |message: Option<&Message>| printable(&self.say(message)).into_owned();
        let excerpts: Vec<_> =
            self.0.places.iter().map(|(span, label)| (span.excerpt(), say(label.as_ref()))).collect();
        let level = Level::ERROR.with_name(say(Some(&message!("label-error"))));
        let mut group = annotate_snippets::Group::with_title(level.primary_title(printable(self.message())));
        for (index, (excerpt, label)) in excerpts.iter().enumerate() {
            let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
            let mark = kind.span(excerpt.marked.clone()).label((!label.is_empty()).then_some(label.as_str()));
            let snippet = Snippet::source(&excerpt.text).line_start(excerpt.line).path(&excerpt.file);
            group = group.element(snippet.annotation(mark));
        }
        if let Some(hint) = self.hint() {
            group = group.element(Level::HELP.with_name(say(Some(&message!("label-hint")))).message(printable(hint)));
        }
        let report = renderer.render(&[group]);
        // With no line to quote, the gutter between the message and the hint is only clutter.
        if excerpts.is_empty() {
            report.lines().enumerate().filter(|(index, _)| *index != 1).map(|(_, line)| line).join("\n")
        } else {
            report
        }
    }
}

impl From<Stopped> for Error {
    fn from(stopped: Stopped) -> Self {
        Self::stopped(match stopped {
            Stopped::AsAsked => message!("stopped"),
            Stopped::OutOfMemory => message!("check-out-of-memory", memory = crate::Setting::Memory),
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

// `main` and `unwrap` print errors with `Debug`, and their readers want the report too.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
