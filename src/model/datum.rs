//! Values after names have been looked up, and the readings of them that need no grid.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::date::{Date, DatePart};
use crate::base::message::Joint;
use crate::base::text::Span;
use crate::geometry::Cell;
use crate::syntax::{Drawing, spacing_hint};
use crate::{Error, Message, ToMessage, message};

#[derive(Clone, Debug)]
pub(crate) struct Datum {
    pub form: DatumForm,
    pub span: Span,
}

/// Values under the names that a constraint kind declares for them.
pub(crate) type NamedData = Vec<(&'static str, Datum)>;

#[derive(Clone, Debug)]
pub(crate) enum DatumForm {
    Word(Arc<str>),
    Text(Arc<str>),
    /// With no upper end for `2..any`.
    Range(i64, Option<i64>),
    Cell(Cell),
    /// `2,0` on the command line, which is a cell or some labels, depending on the grid.
    CellOrLabels(Cell, Arc<[Datum]>),
    List(Arc<[Datum]>),
    /// Lists of cells that an expression gave. Unlike a list that is written out, they are several regions.
    Regions(Arc<[Datum]>),
    Picture(Arc<Drawing>),
    /// The name is in lower case.
    Call(String, Arc<[Datum]>),
    Date(Date),
    DatePart(DatePart),
}

impl Datum {
    pub fn word(text: &str, span: &Span) -> Self {
        Self { form: DatumForm::Word(text.into()), span: span.clone() }
    }

    pub fn error(&self, message: impl Into<Message>, hint: impl Into<Message>) -> Error {
        Error::new(message).with_hint(hint).at(&self.span)
    }

    /// The error for a value of the wrong sort.
    pub fn mismatch(&self, wanted: impl ToMessage, example: impl ToMessage) -> Error {
        let found = match &self.form {
            DatumForm::Word(word) if word.is_empty() => message!("found-nothing"),
            DatumForm::Word(word) => message!("found-word", word),
            DatumForm::Text(text) => message!("found-string", text),
            DatumForm::Range(..) => message!("a-range"),
            DatumForm::Cell(_) | DatumForm::CellOrLabels(..) => message!("a-cell"),
            DatumForm::List(_) | DatumForm::Regions(_) => message!("a-list"),
            DatumForm::Picture(_) => message!("a-picture"),
            DatumForm::Call(name, _) => message!("found-word", word = format!("{name}(...)")),
            DatumForm::Date(_) => message!("a-whole-date"),
            DatumForm::DatePart(part) => part.to_message(),
        };
        self.error(message!("wrong-sort", wanted, found), message!("write-example", example))
    }

    fn with_spacing_hint(&self, error: Error) -> Error {
        match if let DatumForm::Word(word) = &self.form { spacing_hint(word) } else { None } {
            Some(hint) => error.with_hint(hint),
            None => error,
        }
    }

    /// Whether this is the bare word `keyword`, in any letter case.
    pub fn is(&self, keyword: &str) -> bool {
        matches!(&self.form, DatumForm::Word(word) if word.eq_ignore_ascii_case(keyword))
    }

    pub fn integer(&self) -> Result<i64, Error> {
        const LARGEST: i64 = 1_000_000_000;
        let is_integer = |word: &str| {
            let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
            !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
        };
        match &self.form {
            DatumForm::Word(word) if is_integer(word) => {
                word.parse().ok().filter(|number| (-LARGEST..=LARGEST).contains(number)).ok_or_else(|| {
                    self.error(message!("number-too-large", word, largest = LARGEST), message!("number-too-large-hint"))
                })
            }
            _ => Err(self.with_spacing_hint(self.mismatch(message!("a-whole-number"), message!("example-number")))),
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
        let meant = [true, false].into_iter().find(|value| self.is(&value.to_string()));
        meant.ok_or_else(|| self.mismatch(either(), either()))
    }

    /// A number, a range or `any`. No upper end is `usize::MAX`.
    pub fn bounds(&self) -> Result<RangeInclusive<usize>, Error> {
        match self.form {
            DatumForm::Range(low, _) if low < 0 => {
                Err(self.error(format!("{low} is negative"), "start the range at 0 or more"))
            }
            DatumForm::Range(low, high) => Ok(low as usize..=high.map_or(usize::MAX, |high| high as usize)),
            _ if self.is("any") => Ok(0..=usize::MAX),
            DatumForm::Word(ref word) if word.ends_with(|c: char| c.is_ascii_digit()) => {
                self.natural().map(|number| number..=number)
            }
            _ => Err(self.with_spacing_hint(self.mismatch("a number, a range or `any`", "`2`, `0..2` or `any`"))),
        }
    }

    pub fn label(&self) -> Result<&str, Error> {
        match &self.form {
            DatumForm::Word(text) | DatumForm::Text(text) => Ok(text),
            _ => Err(self.mismatch(message!("a-label"), message!("example-label"))),
        }
    }

    pub fn list(&self) -> Option<&[Self]> {
        if let DatumForm::List(items) | DatumForm::Regions(items) = &self.form { Some(items) } else { None }
    }

    pub fn drawing(&self) -> Result<&Drawing, Error> {
        match &self.form {
            DatumForm::Picture(drawing) => Ok(drawing),
            _ => Err(self.mismatch(message!("a-picture"), message!("example-picture"))),
        }
    }

    /// The labels on the top, right, bottom and left of a square.
    pub fn sides(&self) -> Result<[String; 4], Error> {
        let Some([top, right, bottom, left]) = self.list() else {
            return Err(self.error("expected a list of four labels", "write `[top, right, bottom, left]`"));
        };
        Ok([top.label()?, right.label()?, bottom.label()?, left.label()?].map(str::to_owned))
    }

    /// The values in this one, with lists opened at every depth.
    pub fn leaves(&self) -> Vec<&Self> {
        let mut leaves = Vec::new();
        let mut pending = vec![self];
        while let Some(datum) = pending.pop() {
            match &datum.form {
                DatumForm::List(items) => pending.extend(items.iter().rev()),
                _ => leaves.push(datum),
            }
        }
        leaves
    }
}
