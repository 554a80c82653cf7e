//! A value with the place where it is written, which is what a statement gets. Its methods read it as what the
//! statement wants, or give an error at that place. The readings that need the grid are in `kinds`.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Either;

use super::{List, NO_END, Role, Value, Word};
use crate::base::message::Joint;
use crate::base::text::Span;
use crate::syntax::{Drawing, has_no_signs};
use crate::{Error, Message, ToMessage, message};

/// What a statement takes as a number stays so small that sums and coordinates cannot overflow.
const LARGEST_NUMBER: u64 = 1_000_000_000;

#[derive(Clone, Debug)]
pub(crate) struct Spanned {
    pub value: Value,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub span: Span,
    /// Whether an operator, a function or an `if` gave the value. Only fingerprints tell that from writing it out.
    pub is_computed: bool,
}

/// Values under the names that a constraint kind declares for them.
pub(crate) type NamedValues = Vec<(&'static str, Spanned)>;

impl Value {
    pub fn at(self, span: &Span) -> Spanned {
        Spanned { value: self, origin: Origin { span: span.clone(), is_computed: false } }
    }

    /// A list whose entries keep their own places.
    pub fn written_list(entries: Vec<Spanned>) -> Self {
        let (items, origins): (_, Vec<_>) = entries.into_iter().map(|entry| (entry.value, entry.origin)).unzip();
        Self::List(Arc::new(List { origins: origins.into(), ..List::new(items, Role::Plain) }))
    }
}

impl Spanned {
    pub fn span(&self) -> &Span {
        &self.origin.span
    }

    /// Another value that has been worked out from this one.
    pub fn derived(&self, value: Value) -> Self {
        Self { value, origin: Origin { span: self.span().clone(), is_computed: true } }
    }

    pub fn error(&self, message: impl Into<Message>, hint: impl Into<Message>) -> Error {
        Error::new(message).with_hint(hint).at(self.span())
    }

    /// The error for a value of the wrong sort.
    pub fn mismatch(&self, wanted: impl ToMessage, example: impl ToMessage) -> Error {
        let found = match &self.value {
            Value::Word(word) if word.text.is_empty() => message!("found-nothing"),
            Value::Word(_) | Value::Number(_) | Value::Truth(_) => {
                message!("found-word", word = self.value.to_string())
            }
            Value::Text(text) => message!("found-string", text = &*text.text),
            Value::Range(_) => message!("a-range"),
            Value::Pair(_) => message!("a-cell"),
            Value::List(_) if !self.value.is_pair() => message!("a-list"),
            Value::Drawing(_) => message!("a-picture"),
            Value::Date(_) => message!("a-whole-date"),
            Value::DateField(field) => field.part.to_message(),
            other => other.description(),
        };
        self.error(message!("wrong-sort", wanted, found), message!("write-example", example))
    }

    /// A bare word that is not called.
    pub fn word(&self) -> Option<&Word> {
        if let Value::Word(word) = &self.value { Some(&**word).filter(|word| word.arguments.is_none()) } else { None }
    }

    /// The name and the arguments of a call such as `blocks(3, 3)`. The name is in lower case.
    pub fn call(&self) -> Option<(&str, &[Self])> {
        let Value::Word(word) = &self.value else { return None };
        Some((&word.text, word.arguments.as_ref()?))
    }

    /// Whether this is the bare word `keyword`, in any letter case.
    pub fn is(&self, keyword: &str) -> bool {
        !matches!(self.value, Value::Text(_)) && self.as_label().is_some_and(|word| word.eq_ignore_ascii_case(keyword))
    }

    fn meaning(&self) -> &Value {
        self.word().and_then(|word| word.meaning.as_ref()).unwrap_or(&self.value)
    }

    fn as_integer(&self) -> Option<i64> {
        match self.meaning() {
            Value::Text(text) => Value::read(&text.text).as_number(),
            Value::Truth(_) => None,
            other => other.as_number(),
        }
    }

    pub fn integer(&self) -> Result<i64, Error> {
        self.within_limit(
            self.as_integer()
                .ok_or_else(|| self.not_a_number(message!("a-whole-number"), message!("example-number")))?,
        )
    }

    fn within_limit(&self, number: i64) -> Result<i64, Error> {
        if number.unsigned_abs() <= LARGEST_NUMBER { Ok(number) } else { Err(self.too_large(number)) }
    }

    fn too_large(&self, number: impl std::fmt::Display) -> Error {
        self.error(
            message!("number-too-large", word = number.to_string(), largest = LARGEST_NUMBER),
            message!("number-too-large-hint"),
        )
    }

    fn not_a_number(&self, wanted: impl ToMessage, example: impl ToMessage) -> Error {
        let error = self.mismatch(wanted, example);
        match self.word().map(|word| &*word.text) {
            Some(text) if text.parse::<i128>().is_ok() => self.too_large(text),
            Some(text) if !has_no_signs(text) && text.contains(char::is_alphabetic) => {
                error.with_hint("it is arithmetic only if each name in it is a `param` or a `let`")
            }
            _ => error,
        }
    }

    pub fn natural(&self) -> Result<usize, Error> {
        let number = self.integer()?;
        usize::try_from(number)
            .map_err(|_| self.error(message!("negative-number", number), message!("negative-number-hint")))
    }

    pub fn positive(&self) -> Result<usize, Error> {
        Some(self.natural()?)
            .filter(|&number| number > 0)
            .ok_or_else(|| self.error(message!("zero"), message!("zero-hint")))
    }

    pub fn boolean(&self) -> Result<bool, Error> {
        let either = || Message::quoted([true, false], 2, Joint::Or);
        match *self.meaning() {
            Value::Truth(truth) => Ok(truth),
            _ => Err(self.mismatch(either(), either())),
        }
    }

    /// A number, a range or `any`. No upper end is `usize::MAX`.
    pub fn bounds(&self) -> Result<RangeInclusive<usize>, Error> {
        let end = |end: i64| self.derived(Value::Number(end)).natural();
        match self.meaning() {
            Value::Range(range) if range.is_empty() => Err(self.empty_range(range)),
            Value::Range(range) if *range.end() == NO_END => Ok(end(*range.start())?..=usize::MAX),
            Value::Range(range) => Ok(end(*range.start())?..=end(*range.end())?),
            _ if self.is("any") => Ok(0..=usize::MAX),
            _ if self.as_integer().is_some() => self.natural().map(|number| number..=number),
            _ => Err(self.not_a_number("a number, a range or `any`", "`2`, `0..2` or `any`")),
        }
    }

    pub fn empty_range(&self, range: &RangeInclusive<i64>) -> Error {
        let (low, high) = (range.start(), range.end());
        self.error(format!("the range {low}..{high} is empty"), format!("write `{high}..{low}`"))
    }

    pub fn as_label(&self) -> Option<Cow<'_, str>> {
        match &self.value {
            Value::Text(text) => Some(Cow::Borrowed(&text.text)),
            Value::Number(_) | Value::Truth(_) => Some(self.value.to_string().into()),
            _ => self.word().map(|word| Cow::Borrowed(&*word.text)),
        }
    }

    pub fn label(&self) -> Result<Cow<'_, str>, Error> {
        self.as_label().ok_or_else(|| self.mismatch(message!("a-label"), message!("example-label")))
    }

    /// Whether it is a list in square brackets, which no operator or `if` has handled.
    pub fn is_written_list(&self) -> bool {
        matches!(&self.value, Value::List(list) if !list.origins.is_empty()) && !self.origin.is_computed
    }

    /// The entries of a list, or the places of a map that is no picture.
    pub fn list(&self) -> Option<Vec<Self>> {
        match &self.value {
            Value::List(list) if list.role == Role::Pair => None,
            Value::List(list) if list.origins.is_empty() => {
                Some(list.items.iter().map(|item| self.derived(item.clone())).collect())
            }
            Value::List(list) => {
                let entry = |(value, origin): (&Value, &Origin)| {
                    let is_computed = origin.is_computed || self.origin.is_computed;
                    Self { value: value.clone(), origin: Origin { span: origin.span.clone(), is_computed } }
                };
                Some(list.items.iter().zip(&list.origins).map(entry).collect())
            }
            Value::Map(map) if map.picture.is_none() => {
                Some(map.sites.values().map(|place| self.derived(place)).collect())
            }
            Value::Range(range) if range.is_empty() => Some(Vec::new()),
            _ => None,
        }
    }

    pub fn drawing(&self) -> Result<Arc<Drawing>, Error> {
        let drawing = match &self.value {
            Value::Drawing(drawing) => Some(drawing.clone()),
            Value::Map(map) => map.picture.as_ref().map(super::Picture::drawing),
            _ => None,
        };
        drawing.ok_or_else(|| self.mismatch(message!("a-picture"), message!("example-picture")))
    }

    /// The labels on the top, right, bottom and left of a square.
    pub fn sides(&self) -> Result<[String; 4], Error> {
        let Some([top, right, bottom, left]) = &self.list().and_then(|sides| <[Self; 4]>::try_from(sides).ok()) else {
            return Err(self.error("expected a list of four labels", "write `[top, right, bottom, left]`"));
        };
        Ok([top.label()?, right.label()?, bottom.label()?, left.label()?].map(Cow::into_owned))
    }

    /// The values in this one, with lists opened at every depth.
    pub fn leaves(&self) -> impl Iterator<Item = Self> + use<> {
        let mut pending = vec![self.clone()];
        std::iter::from_fn(move || {
            loop {
                let next = pending.pop()?;
                let Some(entries) = next.list() else { return Some(next) };
                pending.extend(entries.into_iter().rev());
            }
        })
    }

    /// The [leaves](Self::leaves), with ranges opened too. A range may be vast, so the caller stops at the first
    /// number that names nothing.
    pub fn names(&self) -> impl Iterator<Item = Self> + use<> {
        self.leaves().flat_map(|leaf| match leaf.value.clone() {
            Value::Range(range) => {
                Either::Left((*range).clone().map(move |number| leaf.derived(Value::Number(number))))
            }
            _ => Either::Right(std::iter::once(leaf)),
        })
    }
}
