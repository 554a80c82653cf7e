//! Values for a file's `param`s, and how their text is read.

use std::sync::Arc;

use indexmap::IndexMap;

use crate::base::text::{Source, Span, fold, suggestion};
use crate::geometry::Cell;
use crate::model::{Date, Datum, DatumForm};
use crate::syntax::{self, Drawing, Expr, ExprForm, Name, ParamDeclaration};
use crate::{Error, Input, message};

/// Values for the `param`s of a [`PuzzleFile`](crate::PuzzleFile), written as on the command line.
#[derive(Clone, Debug, Default)]
pub struct Params {
    pub(crate) inputs: IndexMap<String, ParamText>,
    pub(crate) today: Option<[u32; 3]>,
}

/// One param's text, and where the user wrote it.
#[derive(Clone, Debug)]
pub(crate) struct ParamText {
    pub text: String,
    pub span: Span,
}

impl Params {
    /// No values: every param has its default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets one param, such as `set("date", "12-3")` or `set("n", 8)`. A picture is its text, not a path.
    #[must_use]
    pub fn set(mut self, name: &str, value: impl ToString) -> Self {
        let text = value.to_string();
        let span = Source::new(name, &text).whole();
        self.set_at(name, text, span);
        self
    }

    /// Sets one param to the text of an input, at which errors about the value then point.
    pub fn set_from(mut self, name: &str, value: &Input) -> Result<Self, Error> {
        self.set_at(name, value.text()?.to_owned(), value.span());
        Ok(self)
    }

    /// Whether this param has been set.
    pub fn contains(&self, name: &str) -> bool {
        self.inputs.contains_key(name)
    }

    /// Whether no param has been set.
    pub fn is_empty(&self) -> bool {
        self.inputs.is_empty()
    }

    /// Says what `today` means. The library never reads a clock.
    #[must_use]
    pub fn today(mut self, year: u32, month: u32, day: u32) -> Self {
        self.today = Some([year, month, day]);
        self
    }

    pub(crate) fn set_at(&mut self, name: &str, text: String, span: Span) {
        self.inputs.insert(name.to_owned(), ParamText { text, span });
    }
}

/// What the value of a param must be. `Display` gives the type's name in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ParamType {
    /// A whole number.
    Int,
    /// `true` or `false`.
    Bool,
    /// One cell, by its place or its label.
    Cell,
    /// Any number of cells.
    Cells,
    /// A drawing.
    Picture,
    /// A day of the year, perhaps with its weekday.
    Date,
    /// Values in square brackets, which may be lists themselves.
    List,
    /// One of the words that [`Param::choices`](crate::Param::choices) gives.
    Choice,
}

impl std::fmt::Display for ParamType {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

impl ParamType {
    const ALL: [Self; 8] =
        [Self::Int, Self::Bool, Self::Cell, Self::Cells, Self::Picture, Self::Date, Self::List, Self::Choice];

    pub(crate) fn name(self) -> &'static str {
        ["int", "bool", "cell", "cells", "picture", "date", "list", "choice"][self as usize]
    }

    pub(crate) fn named(name: &Name) -> Result<Self, Error> {
        Self::ALL.into_iter().find(|found| found.name().eq_ignore_ascii_case(&name.text)).ok_or_else(|| {
            let hint = suggestion(&name.text, Self::ALL.map(Self::name));
            Error::new(format!("there is no type `{}`", name.text)).with_hint(hint).at(&name.span)
        })
    }

    /// Reads a value that was given from outside the file.
    pub(super) fn read(
        self,
        param: &ParamDeclaration,
        input: &ParamText,
        today: Option<[u32; 3]>,
    ) -> Result<Datum, Error> {
        let span = &input.span;
        if self == Self::Picture {
            let drawing = Drawing::from_line(span.source.name(), span.source.first_line(), &input.text)?;
            return Ok(Datum { span: drawing.span.clone(), form: DatumForm::Picture(Arc::new(drawing)) });
        }
        if self == Self::List {
            let hint = message!("list-param-hint");
            let list = syntax::parse_value(span.source.name(), &input.text).map_err(|error| error.with_hint(hint))?;
            return self.checked(param, literal(&list)?, today);
        }
        let text = fold(Source::new("", &input.text).text());
        let text = text.trim().trim_matches(['“', '”', '‘', '’']);
        let form = match self {
            Self::Cell if text.contains(',') => {
                DatumForm::Cell(coordinates(text).ok_or_else(|| not_a_cell(text, span))?)
            }
            Self::Cell => DatumForm::Text(text.into()),
            Self::Cells => DatumForm::List(cells(text, span)?.into()),
            _ => DatumForm::Word(text.into()),
        };
        self.checked(param, Datum { form, span: span.clone() }, today)
    }

    /// Makes sure that a value has this type. Cells are checked when the grid is known.
    pub(super) fn checked(
        self,
        param: &ParamDeclaration,
        datum: Datum,
        today: Option<[u32; 3]>,
    ) -> Result<Datum, Error> {
        match (self, &datum.form) {
            (Self::Int, _) => return Ok(Datum::word(&datum.integer()?.to_string(), &datum.span)),
            (Self::Bool, _) => return Ok(Datum::word(&datum.boolean()?.to_string(), &datum.span)),
            (Self::Picture, _) => _ = datum.drawing()?,
            (Self::Date, DatumForm::Word(text) | DatumForm::Text(text)) => {
                let date = Date::parse(text, today).map_err(|error| error.at(&datum.span))?;
                return Ok(Datum { form: DatumForm::Date(date), ..datum });
            }
            (Self::Date, DatumForm::Date(_)) | (Self::Cells, _) => {}
            (Self::Choice, _) => return super::choices::chosen(param, datum),
            (Self::List, DatumForm::List(_) | DatumForm::Regions(_) | DatumForm::Range(_, Some(_))) => {}
            (Self::List, _) => return Err(datum.mismatch(message!("a-list"), message!("example-list"))),
            (Self::Date, _) => return Err(datum.mismatch(message!("a-date"), message!("example-date"))),
            (Self::Cell, DatumForm::Cell(_) | DatumForm::Word(_) | DatumForm::Text(_) | DatumForm::DatePart(_)) => {}
            (Self::Cell, _) => return Err(datum.mismatch(message!("a-cell"), message!("example-cell"))),
        }
        Ok(datum)
    }
}

/// A value from outside the file, in which no word is a name.
fn literal(value: &Expr) -> Result<Datum, Error> {
    let integer = |part: &Expr| literal(part)?.integer();
    let form = match &value.form {
        ExprForm::Word(word) => DatumForm::Word(word.as_str().into()),
        ExprForm::Text(text) => DatumForm::Text(text.as_str().into()),
        ExprForm::Picture(drawing) => DatumForm::Picture(drawing.clone()),
        ExprForm::List(items) => DatumForm::List(items.iter().map(literal).collect::<Result<_, _>>()?),
        ExprForm::Range(ends) => DatumForm::Range(integer(&ends[0])?, Some(integer(&ends[1])?)),
        ExprForm::Cell(parts) => match parts.iter().map(integer).collect::<Result<Vec<_>, _>>()?[..] {
            [row, column] => DatumForm::Cell(Cell::new(row as i32, column as i32)),
            [row, column, layer] => DatumForm::Cell(Cell::in_layer(row as i32, column as i32, layer as i32)),
            _ => return Err(not_a_cell(value.span.text(), &value.span)),
        },
        ExprForm::Call(..) | ExprForm::Field(..) | ExprForm::Formula(_) => {
            let error = Error::new(message!("computed-list"));
            return Err(error.with_hint(message!("computed-list-hint")).at(&value.span));
        }
    };
    Ok(Datum { form, span: value.span.clone() })
}

fn not_a_cell(text: &str, span: &Span) -> Error {
    Error::new(message!("not-a-cell", text)).with_hint(message!("not-a-cell-hint")).at(span)
}

fn coordinates(text: &str) -> Option<Cell> {
    let inside = text.strip_prefix('(').map_or(Some(text), |rest| rest.strip_suffix(')'))?;
    match inside.split(',').map(|number| number.trim().parse().ok()).collect::<Option<Vec<i32>>>()?[..] {
        [row, column] => Some(Cell::new(row, column)),
        [row, column, layer] => Some(Cell::in_layer(row, column, layer)),
        _ => None,
    }
}

/// Cells and labels with spaces between them. A space beside a comma separates nothing.
fn cells(text: &str, span: &Span) -> Result<Vec<Datum>, Error> {
    let datum = |form| Datum { form, span: span.clone() };
    let text = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
    let tight = text.split(',').map(str::trim).collect::<Vec<_>>().join(",");
    let mut found = Vec::new();
    let mut rest = tight.as_str();
    loop {
        rest = rest.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
        let bracketed = rest.starts_with('(');
        let end = if bracketed {
            rest.find(')').map(|close| close + 1)
        } else {
            rest.find(|c: char| c == '(' || c.is_whitespace())
        };
        let word;
        (word, rest) = rest.split_at(end.unwrap_or(rest.len()));
        let labels =
            word.split(',').filter(|label| !label.is_empty()).map(|label| datum(DatumForm::Text(label.into())));
        match coordinates(word) {
            Some(cell) if bracketed => found.push(datum(DatumForm::Cell(cell))),
            Some(cell) => found.push(datum(DatumForm::CellOrLabels(cell, labels.collect()))),
            None if bracketed => return Err(not_a_cell(word, span)),
            None if word.is_empty() => return Ok(found),
            None => found.extend(labels),
        }
    }
}
