//! A param's value comes from its default or, as text, from outside the file. The param's type says how that text is
//! read, and what either must be.

use std::sync::Arc;

use indexmap::IndexMap;

use crate::base::text::{Source, Span, fold, suggestion};
use crate::geometry::Cell;
use crate::model::value::NO_END;
use crate::model::{Date, Spanned, Value};
use crate::syntax::{self, Drawing, Expr, ExprForm, Name, ParamDeclaration};
use crate::{Error, Input, message};

/// Values for the `param`s of a [`PuzzleFile`](crate::PuzzleFile), written as on the command line.
#[derive(Clone, Debug, Default)]
pub struct Params {
    pub(crate) inputs: IndexMap<String, ParamText>,
    pub(crate) today: Option<[u32; 3]>,
    pub(crate) keeps_sample: bool,
    /// A search for new clues passes through some that break a `require`.
    pub(crate) waives_requirements: bool,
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

    /// Keeps the sample's other clues, as an editor does that shows them. Without this, setting any declared clue
    /// leaves the others blank.
    #[must_use]
    pub fn keep_sample(mut self) -> Self {
        self.keeps_sample = true;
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
        is_clue: bool,
        today: Option<[u32; 3]>,
    ) -> Result<Spanned, Error> {
        let span = &input.span;
        if self == Self::Picture {
            let (name, line) = (span.source.name(), span.source.first_line());
            let drawing = Arc::new(if is_clue {
                Drawing::of_clues(name, line, &input.text)
            } else {
                Drawing::from_line(name, line, &input.text)?
            });
            return Ok(Value::Drawing(drawing.clone()).at(&drawing.span));
        }
        if self == Self::List {
            if let Some(list) = flat_list(input).filter(|_| is_clue) {
                return Ok(list);
            }
            let hint = message!("list-param-hint");
            let list = syntax::parse_value(span.source.name(), &input.text).map_err(|error| error.with_hint(hint))?;
            return self.checked(param, literal(&list)?, today);
        }
        let text = fold(Source::new("", &input.text).text());
        let text = text.trim().trim_matches(['“', '”', '‘', '’']);
        let value = match self {
            Self::Cell if text.contains(',') => Value::Pair(coordinates(text).ok_or_else(|| not_a_cell(text, span))?),
            Self::Cell => Value::text(text),
            Self::Cells => Value::written_list(cells(text, span)?),
            _ => Value::word(text),
        };
        self.checked(param, value.at(span), today)
    }

    /// Makes sure that a value has this type. Cells are checked when the grid is known.
    pub(super) fn checked(
        self,
        param: &ParamDeclaration,
        value: Spanned,
        today: Option<[u32; 3]>,
    ) -> Result<Spanned, Error> {
        match (self, &value.value) {
            (Self::Int, _) => return Ok(Value::Number(value.integer()?).at(value.span())),
            (Self::Bool, _) => return Ok(Value::Truth(value.boolean()?).at(value.span())),
            (Self::Choice, _) => return super::choices::chosen(param, value),
            (Self::Picture, _) => return Ok(Value::Drawing(value.drawing()?).at(value.span())),
            (Self::Date, Value::Date(_)) | (Self::Cells, _) => {}
            (Self::Date, _) => {
                let text =
                    value.as_label().ok_or_else(|| value.mismatch(message!("a-date"), message!("example-date")))?;
                let date = Date::parse(&text, today).map_err(|error| error.at(value.span()))?;
                return Ok(Value::Date(date.into()).at(value.span()));
            }
            (Self::List, Value::Range(range)) if *range.end() != NO_END => {}
            (Self::List, _) if value.list().is_some() => {}
            (Self::List, _) => return Err(value.mismatch(message!("a-list"), message!("example-list"))),
            (Self::Cell, Value::Pair(_) | Value::DateField(_)) => {}
            (Self::Cell, _) if value.as_label().is_some() => {}
            (Self::Cell, _) => return Err(value.mismatch(message!("a-cell"), message!("example-cell"))),
        }
        Ok(value)
    }
}

/// Clues for a side of the grid as they are copied from it: `2 . 1` or `2,,1`, with or without brackets. `None` if both
/// commas and spaces part them, since those could be lists.
fn flat_list(input: &ParamText) -> Option<Spanned> {
    let source = Source::folded(input.span.source.name(), &input.text);
    let text = source.text().trim();
    let text = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text).trim();
    if text.is_empty() || text.ends_with(',') || text.contains("..") || text.contains(['[', '(', '{', '"', '/']) {
        return None;
    }
    let words: Vec<&str> = match text.contains(',') {
        true => text.split(',').map(str::trim).collect(),
        false => text.split_whitespace().collect(),
    };
    let is_one_line = text.contains(',') || !text.contains('\n') || words.len() == text.lines().count();
    let entry = |word: &&str| Value::word(if word.is_empty() { "." } else { word }).at(&source.span_of(word));
    let is_flat = is_one_line && !words.iter().any(|word| word.contains(char::is_whitespace));
    is_flat.then(|| Value::written_list(words.iter().map(entry).collect()).at(&source.whole()))
}

/// A value from outside the file. It is data, so it computes nothing, and no word in it is a name.
fn literal(expr: &Expr) -> Result<Spanned, Error> {
    let integer = |part: &Expr| literal(part)?.integer();
    let value = match &expr.form {
        ExprForm::Number(number) => Value::Number(*number),
        ExprForm::Word(word) => Value::word(word),
        ExprForm::Text(text) => Value::text(text),
        ExprForm::Picture(drawing) => Value::Drawing(drawing.clone()),
        ExprForm::Signed { word: inner, .. } | ExprForm::Commented { operand: inner, .. } => return literal(inner),
        ExprForm::List(items) => Value::written_list(items.iter().map(literal).collect::<Result<_, _>>()?),
        ExprForm::Chain(low, rest) if expr.is_written_out() => {
            Value::Range(Arc::new(integer(low)?..=integer(&rest[0].1)?))
        }
        ExprForm::Pair(parts) => match parts.iter().map(integer).collect::<Result<Vec<_>, _>>()?[..] {
            [row, column] => Value::Pair(Cell::new(row as i32, column as i32)),
            [row, column, layer] => Value::Pair(Cell::in_layer(row as i32, column as i32, layer as i32)),
            _ => return Err(not_a_cell(expr.span.text(), &expr.span)),
        },
        _ => {
            let error = Error::new(message!("computed-list"));
            return Err(error.with_hint(message!("computed-list-hint")).at(&expr.span));
        }
    };
    Ok(value.at(&expr.span))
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
fn cells(text: &str, span: &Span) -> Result<Vec<Spanned>, Error> {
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
        let labels = word.split(',').filter(|label| !label.is_empty()).map(|label| Value::text(label).at(span));
        match coordinates(word) {
            Some(cell) if bracketed => found.push(Value::Pair(cell).at(span)),
            // Only the grid can tell whether `2,0` is a cell or two labels.
            Some(cell) => found.push(Value::word_for(word, Some(Value::Pair(cell))).at(span)),
            None if bracketed => return Err(not_a_cell(word, span)),
            None if word.is_empty() => return Ok(found),
            None => found.extend(labels),
        }
    }
}
