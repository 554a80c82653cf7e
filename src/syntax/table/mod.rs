//! Pictures that another program wrote: spreadsheets, arrays, printed matrices and ruled grids.

mod array;
mod headings;
mod nested;
mod printout;
mod row_ends;
mod ruled;
mod sheet;

use std::ops::Range;

pub(super) use self::row_ends::without_row_ends;
use crate::base::limits;
use crate::base::text::Source;
use crate::geometry::{Cell, GridBuilder};
use crate::{Error, Message, message};

#[derive(Debug)]
pub(super) struct Table {
    layers: Vec<Vec<Record>>,
    /// The empty rows that were dropped from under a title.
    spacers: usize,
    pub notes: Vec<Message>,
}

/// One row. An empty field is nothing.
#[derive(Debug)]
struct Record {
    fields: Vec<String>,
    /// Where it starts in the source.
    offset: usize,
}

impl Record {
    /// `line` is a slice of the source.
    fn new(source: &Source, line: &str, fields: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { fields: fields.into_iter().map(Into::into).collect(), offset: source.span_of(line).bytes.start }
    }

    fn filled(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(String::as_str).filter(|field| !field.is_empty())
    }

    fn is_empty(&self) -> bool {
        self.filled().next().is_none()
    }
}

impl Table {
    fn new(source: &Source, layers: Vec<Vec<Record>>, notes: Vec<Message>) -> Self {
        let notes = notes.iter().map(|note| message!("note-on-file", file = source.name(), note)).collect();
        Self { layers, spacers: 0, notes }
    }

    /// `None` if the text is an ordinary drawing.
    pub fn read(source: &Source) -> Result<Option<Self>, Error> {
        if source.text().trim_start().starts_with('{') {
            return array::read(source);
        }
        for read in [array::read, ruled::read, printout::read, sheet::read] {
            if let Some(table) = read(source)? {
                return Ok(Some(table));
            }
        }
        Ok(None)
    }

    pub fn is_ruled(source: &Source) -> bool {
        matches!(ruled::read(source), Ok(Some(_)))
    }

    /// A drawing, read as if its `|` and its spaces only ruled off boxes.
    pub fn read_boxed(source: &Source, bytes: Range<usize>) -> Option<Self> {
        ruled::read_boxed(source, &source.text()[bytes])
    }

    /// `rows_wanted` is the height of the grid that it is laid over, or 0. That settles which empty rows at its ends
    /// are its own, and which a spreadsheet has added.
    pub fn put(&self, grid: &mut GridBuilder, rows_wanted: usize) -> Result<(), Error> {
        for (rows, layer) in self.layers.iter().zip(0..) {
            let mut rows = &rows[..];
            while rows_wanted > 0 && rows.len() > rows_wanted {
                rows = match rows {
                    [rest @ .., last] if last.is_empty() => rest,
                    [first, rest @ ..] if first.is_empty() => rest,
                    _ => break,
                };
            }
            let top = self.spacers.min(rows_wanted.saturating_sub(rows.len()));
            for (record, row) in rows.iter().zip(top as i32..) {
                for (field, column) in record.fields.iter().zip(0..) {
                    let text = if field.is_empty() { "." } else { field };
                    grid.put(Cell::in_layer(row, column, layer), text, false, record.offset)?;
                }
            }
        }
        Ok(())
    }
}

/// `noun` is what this form of table calls a field.
fn check_widths(source: &Source, rows: &[Record], noun: &str, hint: impl Into<Message>) -> Result<(), Error> {
    let wanted = rows.first().map_or(0, |row| row.fields.len());
    let Some(row) = rows.iter().find(|row| row.fields.len() != wanted) else { return Ok(()) };
    let message = message!("ragged-table", noun, found = row.fields.len(), wanted);
    Err(Error::new(message).with_hint(hint).at(&source.span(row.offset..row.offset)))
}

/// The lines that are neither empty nor comments, trimmed. `None` if there are too many words for a picture.
fn lines(text: &str) -> Option<Vec<&str>> {
    limits::CELLS.check(text.split_whitespace().count()).ok()?;
    Some(text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//")).collect())
}

/// Whether the text is short enough to be split into a field for each character. Half of them may be bars or quotes.
fn can_be_unpacked(text: &str) -> bool {
    limits::CELLS.check(text.chars().filter(|c| !c.is_whitespace()).count() / 2).is_ok()
}

/// A column with gaps is often exported as floating point: `3.0` and `3E+00` are the tile 3. `3.000` may be 3000.
fn without_decimals(field: String) -> String {
    let has_decimals = field.contains(['.', ',', '+']) && !field.ends_with("000");
    has_decimals.then(|| whole_number(&field.replace(',', "."))).flatten().unwrap_or(field)
}

fn whole_number(text: &str) -> Option<String> {
    let number: f64 = text.parse().ok().filter(|_| text.trim_start_matches('-').starts_with(char::is_numeric))?;
    (number.fract() == 0.0 && number.abs() < 1e9).then(|| number.to_string())
}

fn is_not_a_number(word: &str) -> bool {
    matches!(word, "nan" | "NaN" | "NA" | "<NA>")
}

/// A value that a program printed without quotes, as a field.
fn printed_value(word: &str) -> String {
    match word {
        "None" | "null" | "nil" | "undefined" | "np.nan" | "False" | "false" => String::new(),
        _ if is_not_a_number(word) => String::new(),
        "True" | "true" => "#".to_owned(),
        _ if word.contains(['.', '+']) => whole_number(word).unwrap_or_else(|| word.to_owned()),
        _ => word.to_owned(),
    }
}

/// For the `...` that stands for the middle of a large array.
fn cut_short(source: &Source, dots: &str) -> Error {
    Error::new(message!("array-cut-short")).with_hint(message!("array-cut-short-hint")).at(&source.span_of(dots))
}
