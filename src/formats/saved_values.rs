//! The values of unknowns as JSON and TOML.
//!
//! A single unknown is its value. One on cells is a list of rows, or of layers of rows. One on links, arcs, edges
//! or points lists `[cell, cell, value]`, leaving out false and 0. `null`, or `""` in TOML, is a value that is open or has
//! no place.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::data;
use crate::base::text::suggestion;
use crate::model::logic::{Assignment, Label, Place, Places, Sort, Unknown};
use crate::{Cell, Grid, Message, Violation, message};

/// By the name of each unknown, in the order of the file.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct SavedValues(Map<String, Value>);

/// What a line that is not listed means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unlisted {
    /// False or 0, as in a solution.
    Absent,
    /// Not decided yet, as in a position. Every line that is decided is listed, even as false.
    Open,
}

impl From<Map<String, Value>> for SavedValues {
    fn from(by_name: Map<String, Value>) -> Self {
        Self(by_name)
    }
}

impl SavedValues {
    /// Helpers are left out.
    pub fn new(grid: &Grid, values: &Assignment, unlisted: Unlisted) -> Self {
        let saved = |(unknown, values): (&Unknown, &[Option<i64>])| {
            let value = match &unknown.places {
                Places::Single => written(unknown, values[0]),
                Places::Cells(_) => table(grid, unknown, values),
                Places::Links(lines) | Places::Edges(lines) | Places::Arcs(lines) | Places::Points(lines) => {
                    let is_listed = |value: Option<i64>| match unlisted {
                        Unlisted::Absent => value.is_none_or(|value| unknown.label(value) != Label::Number(0)),
                        Unlisted::Open => value.is_some(),
                    };
                    let listed = lines.iter().zip(values).filter(|&(_, &value)| is_listed(value));
                    listed
                        .map(|(ends, &value)| {
                            json!([coordinates(grid, ends[0]), coordinates(grid, ends[1]), written(unknown, value)])
                        })
                        .collect()
                }
            };
            (unknown.name.to_string(), value)
        };
        Self(values.found().map(saved).collect())
    }

    /// In reading order, if it has one unknown, with a value for each cell of a flat grid.
    pub fn only_grid(&self, grid: &Grid) -> Option<Vec<&Value>> {
        let rows = self.0.values().next().filter(|_| self.0.len() == 1 && grid.layers() == 1)?.as_array()?;
        let rows = rows.iter().map(|row| row.as_array().filter(|row| row.len() == grid.columns()));
        let rows = rows.collect::<Option<Vec<_>>>().filter(|rows| rows.len() == grid.rows())?;
        Some(rows.into_iter().flatten().collect())
    }

    /// TOML has no `null`.
    pub fn for_toml(mut self) -> Self {
        self.0.values_mut().for_each(data::blank_nulls);
        self
    }

    /// Unknowns that are not named stay open. Helpers may be given too.
    pub fn restore(&self, grid: &Grid, unknowns: &Arc<[Unknown]>, unlisted: Unlisted) -> Result<Assignment, Violation> {
        let mut assignment = Assignment::open(unknowns);
        for (name, saved) in &self.0 {
            let Some(unknown) = unknowns.iter().find(|unknown| *unknown.name == **name) else {
                let hint = suggestion(name, unknowns.iter().map(|unknown| &*unknown.name));
                return Err(Violation::new(message!("no-such-unknown", name, hint), []));
            };
            let mut reader = Reader { unknown, assignment: &mut assignment };
            match unknown.places {
                Places::Single => reader.set(Place::Nowhere, saved),
                Places::Cells(_) => reader.table(grid, saved),
                Places::Links(_) | Places::Edges(_) | Places::Arcs(_) | Places::Points(_) => {
                    reader.lines(saved, unlisted)
                }
            }?;
        }
        Ok(assignment)
    }
}

fn written(unknown: &Unknown, value: Option<i64>) -> Value {
    match value.map(|value| unknown.label(value)) {
        None => Value::Null,
        Some(Label::Number(number)) if unknown.sort == Sort::Truth => (number != 0).into(),
        Some(Label::Number(number)) => number.into(),
        Some(Label::Text(text)) => (*text).into(),
    }
}

fn coordinates(grid: &Grid, cell: Cell) -> Value {
    if grid.layers() > 1 { json!([cell.row, cell.column, cell.layer]) } else { json!([cell.row, cell.column]) }
}

fn table(grid: &Grid, unknown: &Unknown, values: &[Option<i64>]) -> Value {
    let at = |cell| written(unknown, unknown.places.position(Place::Cell(cell)).and_then(|index| values[index]));
    let row =
        |row, layer| (0..grid.columns() as i32).map(|column| at(Cell::in_layer(row, column, layer))).collect::<Value>();
    let layer = |layer| (0..grid.rows() as i32).map(|index| row(index, layer)).collect::<Value>();
    if grid.layers() > 1 { (0..grid.layers() as i32).map(layer).collect() } else { layer(0) }
}

struct Reader<'a> {
    unknown: &'a Unknown,
    assignment: &'a mut Assignment,
}

impl Reader<'_> {
    fn fault(&self, what: Message, place: Place) -> Violation {
        Violation::new(message!("fault-of-unknown", name = self.unknown.name, what), place.cells())
    }

    fn set(&mut self, place: Place, saved: &Value) -> Result<(), Violation> {
        let label = match saved {
            Value::Bool(truth) if self.unknown.sort == Sort::Truth => Some(Label::Number((*truth).into())),
            Value::Number(number) => number.as_i64().map(Label::Number),
            Value::String(text) => Some(Label::read(text)),
            _ => None,
        };
        let value = label.and_then(|label| self.unknown.value_of(&label));
        let is_blank = saved.is_null() || saved.as_str() == Some("");
        match self.unknown.variable_at(place) {
            Some(variable) if value.is_some() || is_blank => self.assignment.set(variable, value),
            Some(_) => {
                return Err(self.fault(message!("cannot-be", value = format!("{:.40}", saved.to_string())), place));
            }
            // True and false is false where it has no place, so saying that is no mistake.
            None if is_blank || (self.unknown.sort == Sort::Truth && value == Some(0)) => {}
            None => return Err(self.fault(message!("no-such-place"), place)),
        }
        Ok(())
    }

    fn list<'v>(
        &self,
        saved: &'v Value,
        length: usize,
        noun: &str,
    ) -> Result<impl Iterator<Item = (i32, &'v Value)> + use<'v>, Violation> {
        let items = saved.as_array().filter(|items| items.len() == length);
        let items = items.ok_or_else(|| self.fault(message!("needs-list", noun, length), Place::Nowhere))?;
        Ok((0..).zip(items))
    }

    fn table(&mut self, grid: &Grid, saved: &Value) -> Result<(), Violation> {
        let layers =
            if grid.layers() > 1 { self.list(saved, grid.layers(), "layer")?.collect() } else { vec![(0, saved)] };
        for (layer, rows) in layers {
            for (row, values) in self.list(rows, grid.rows(), "row")? {
                for (column, value) in self.list(values, grid.columns(), "column")? {
                    self.set(Place::Cell(Cell::in_layer(row, column, layer)), value)?;
                }
            }
        }
        Ok(())
    }

    fn lines(&mut self, saved: &Value, unlisted: Unlisted) -> Result<(), Violation> {
        let malformed = self.fault(message!("needs-lines"), Place::Nowhere);
        if unlisted == Unlisted::Absent {
            let absent = self.unknown.value_of(&Label::Number(0));
            self.unknown.entries().for_each(|(_, variable)| self.assignment.set(variable, absent));
        }
        let mut seen = std::collections::HashSet::new();
        for entry in saved.as_array().ok_or_else(|| malformed.clone())? {
            let Some([a, b, value]) = entry.as_array().map(Vec::as_slice) else { return Err(malformed) };
            let (Some(a), Some(b)) = (cell(a), cell(b)) else { return Err(malformed) };
            let has_direction = matches!(self.unknown.places, Places::Arcs(_));
            if !seen.insert(if has_direction { [a, b] } else { [a.min(b), a.max(b)] }) {
                return Err(self.fault(message!("line-twice"), Place::Line([a, b])));
            }
            self.set(Place::Line([a, b]), value)?;
        }
        Ok(())
    }
}

fn cell(saved: &Value) -> Option<Cell> {
    let coordinate = |part: &Value| part.as_i64().and_then(|at| i32::try_from(at).ok());
    match saved.as_array()?.iter().map(coordinate).collect::<Option<Vec<_>>>()?[..] {
        [row, column] => Some(Cell::new(row, column)),
        [row, column, layer] => Some(Cell::in_layer(row, column, layer)),
        _ => None,
    }
}
