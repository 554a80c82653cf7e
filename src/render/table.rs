//! The values that have no place on the grid are set out in a table under it.

use itertools::Itertools;

use super::svg::{ACCENT, FAINT, Figure, Font, INK, PAPER, PEN, rectangle};
use crate::base::sorting::OrderedByKey;
use crate::base::text::{printable, width};
use crate::model::logic::Unknown;

/// A longer list goes on in another column.
const MOST_ROWS: usize = 12;
const MOST_COLUMNS: usize = 4;

pub(crate) struct Entry<'a> {
    name: String,
    /// As a number, and as it is written.
    value: Option<(i64, String)>,
    unknown: Option<&'a Unknown>,
    is_new: bool,
}

impl<'a> Entry<'a> {
    pub fn new(name: &str, value: Option<(i64, String)>, unknown: Option<&'a Unknown>, is_new: bool) -> Self {
        Self { name: printable(&name.split_whitespace().join(" ")).into_owned(), value, unknown, is_new }
    }

    fn written_value(&self) -> String {
        self.value.as_ref().map_or_else(String::new, |(_, text)| text.clone())
    }

    /// Whether one line of the file declares both.
    fn is_beside(&self, next: &Self) -> bool {
        let (Some(first), Some(second)) = (self.unknown, next.unknown) else { return false };
        let between = first.span.source.text().get(first.span.bytes.end..second.span.bytes.start);
        between.is_some_and(|between| between.trim() == ",")
    }
}

#[derive(Clone, Default)]
struct Field {
    text: String,
    is_heading: bool,
    is_new: bool,
}

impl Field {
    fn heading(text: String) -> Self {
        Self { text, is_heading: true, is_new: false }
    }

    fn of(entry: &Entry<'_>, text: String) -> Self {
        Self { text, is_heading: false, is_new: entry.is_new }
    }

    fn marked(&self) -> String {
        if self.is_new { format!("[{}]", self.text) } else { self.text.clone() }
    }
}

#[derive(Default)]
pub(crate) struct Table {
    /// All of one length.
    rows: Vec<Vec<Field>>,
}

impl Table {
    pub fn of(entries: Vec<Entry<'_>>) -> Self {
        Self::by_value(&entries).unwrap_or_else(|| Self::by_name(&entries))
    }

    /// If each `find` gives every value to one of its names, a column for each value shows what goes with what.
    fn by_value(entries: &[Entry<'_>]) -> Option<Self> {
        let first = entries.first()?.unknown?;
        let mut rows = Vec::new();
        for statement in entries.chunk_by(Entry::is_beside) {
            let sorted =
                statement.iter().ordered_by_key(|entry| entry.value.as_ref().map(|value| value.0)).collect_vec();
            let values = sorted.iter().map(|entry| Some((entry.value.as_ref()?.0, &entry.unknown?.sort)));
            if !values.eq(first.domain.values().map(|value| Some((value, &first.sort)))) {
                return None;
            }
            if rows.is_empty() {
                rows.push(sorted.iter().map(|entry| Field::heading(entry.written_value())).collect());
            }
            rows.push(sorted.iter().map(|entry| Field::of(entry, entry.name.clone())).collect());
        }
        (rows.len() > 2).then_some(Self { rows })
    }

    fn by_name(entries: &[Entry<'_>]) -> Self {
        let columns = entries.len().div_ceil(MOST_ROWS).clamp(1, MOST_COLUMNS);
        let height = entries.len().div_ceil(columns);
        let fields = |index: usize| {
            let filled =
                |entry: &Entry<'_>| [Field::heading(entry.name.clone()), Field::of(entry, entry.written_value())];
            entries.get(index).map(filled).unwrap_or_default()
        };
        let row = |row: usize| (0..columns).flat_map(|column| fields(column * height + row)).collect();
        Self { rows: (0..height).map(row).collect() }
    }

    fn widths(&self) -> Vec<usize> {
        let widest = |column: usize| self.rows.iter().map(|row| width(&row[column].marked())).fold(1, usize::max);
        (0..self.rows.first().map_or(0, Vec::len)).map(widest).collect()
    }

    pub fn text(&self) -> String {
        let Some(first) = self.rows.first() else { return String::new() };
        let widths = self.widths();
        let rule = |left: &str, between: &str, right: &str| {
            format!("{left}{}{right}\n", widths.iter().map(|&width| "─".repeat(width + 2)).join(between))
        };
        let padded = |(field, &room): (&Field, &usize)| field.marked() + &" ".repeat(room - width(&field.marked()));
        let mut lines =
            self.rows.iter().map(|row| format!("│ {} │\n", row.iter().zip(&widths).map(padded).join(" │ ")));
        let mut text = rule("┌", "┬", "┐") + &lines.next().unwrap_or_default();
        if first.iter().all(|field| field.is_heading) {
            text += &rule("├", "┼", "┤");
        }
        text.extend(lines);
        text + &rule("└", "┴", "┘")
    }

    pub fn figure(&self) -> Figure {
        const HEIGHT: f64 = 32.0;
        let font = Font::new(16.0, f64::INFINITY);
        let widths =
            self.widths().iter().map(|&columns| font.width_of("0") * (columns.max(2) + 2) as f64).collect_vec();
        let mut figure = Figure::new(widths.iter().sum(), HEIGHT * self.rows.len() as f64);
        for (row, number) in self.rows.iter().zip(0..) {
            let (mut left, top) = (0.0, HEIGHT * f64::from(number));
            for (field, width) in row.iter().zip(&widths) {
                let (paper, font) = match field {
                    Field { is_heading: true, .. } => (PAPER, font.bold()),
                    Field { is_new: true, .. } => ("white", Font { colour: ACCENT, ..font.bold() }),
                    _ => ("white", Font { colour: PEN, ..font }),
                };
                figure.path([rectangle((left, top), (*width, HEIGHT))], paper, FAINT, 1.0);
                figure.text((left + width / 2.0, top + HEIGHT / 2.0), &field.text, font);
                left += width;
            }
        }
        if !self.rows.is_empty() {
            figure.path([rectangle((0.0, 0.0), (figure.width, figure.height))], "none", INK, 2.0);
        }
        figure
    }
}
