//! `X[...]` looks into a list or a map. One key gives one value, and a list of keys gives a list. The fields of a pair
//! are here too.

use itertools::Itertools;

use super::workspace::{Workspace, as_cell, cell, range_length};
use crate::base::text::suggestion;
use crate::geometry::Cell;
use crate::model::logic::Place;
use crate::model::value::Map;
use crate::model::value::{Role, Value};
use crate::{Error, message};

const FIELDS: [&str; 3] = ["row", "column", "layer"];

impl Workspace {
    pub fn look_up(&mut self, owner: &Value, keys: &[Value]) -> Result<Value, Error> {
        match (owner, keys) {
            (Value::Map(map), _) if map.sites.cells().is_some_and(<[_]>::is_empty) && map.picture.is_none() => {
                self.in_no_places(keys)
            }
            (Value::Map(map), [key]) if map.sites.lines().is_some() => self.in_lines(map, key),
            (Value::Map(map), [a, b]) if map.sites.lines().is_some() => self.on_line(map, [cell(a)?, cell(b)?]),
            (Value::Map(map), [key]) if map.sites.points().is_some() => self.in_points(map, key),
            (Value::Map(map), _) if map.sites.points().is_some() && keys.iter().all(Value::is_pair) => {
                let cells = self.list(keys.to_vec())?;
                self.in_points(map, &cells)
            }
            (Value::Map(map), [key]) => self.in_cells(map, key),
            (Value::Map(map), _) if keys.iter().all(|key| key.as_number().is_some()) => {
                let key = self.pair(keys.to_vec())?;
                self.look_up(owner, &[key]).and_then(|value| match map.sites.lines() {
                    Some(_) => Err(Error::new("a line is between two cells").with_hint("write `MAP[(0, 0), (0, 1)]`")),
                    None => Ok(value),
                })
            }
            (Value::Map(map), _) => Err(Error::new(format!("a map on {} has no place like this", map.sites.noun()))
                .with_hint("look up one place, `MAP[c]`, or a list of them, `MAP[[a, b]]`")),
            (Value::List(_) | Value::Range(_) | Value::Pair(_), [key]) => self.in_list(owner, key),
            (Value::List(_) | Value::Range(_) | Value::Pair(_), _) => {
                Err(Error::new("a list takes one index").with_hint("for a list of lists, write `LIST[i][j]`"))
            }
            _ => Err(owner.mismatch("a list or a map", "an unknown has places only if its `find` says `on cells`")),
        }
    }

    /// A list of lines, or of regions, still gives one entry for each.
    fn in_no_places(&mut self, keys: &[Value]) -> Result<Value, Error> {
        match keys {
            [Value::List(list)] if list.items.iter().any(|item| item.is_list() && as_cell(item).is_none()) => {
                let each = list.items.iter().map(|item| self.in_no_places(std::slice::from_ref(item))).try_collect()?;
                self.list(each)
            }
            _ => self.list_as(Vec::new(), Role::Absent),
        }
    }

    fn in_cells(&mut self, map: &Map, key: &Value) -> Result<Value, Error> {
        if let Some(cell) = as_cell(key) {
            self.clues.read_cell(map, cell);
            return map.at(Place::Cell(cell));
        }
        if !key.is_list() && !matches!(key, Value::Map(_)) {
            return Err(
                key.not_a_known("a cell or a list of cells", "write `MAP[c]` for a cell, or `MAP[row, column]`")
            );
        }
        let keys = self.entries(key)?;
        self.spend(keys.items.len())?;
        let mut values = Vec::with_capacity(keys.items.len());
        for key in &keys.items {
            let Some(cell) = as_cell(key) else {
                values.push(self.in_cells(map, key)?);
                continue;
            };
            if let Some(position) = map.sites.position(cell) {
                self.clues.read_cell(map, cell);
                values.push(map.values.items[position].clone());
            }
        }
        self.list(values)
    }

    fn in_lines(&mut self, map: &Map, key: &Value) -> Result<Value, Error> {
        if let Some(cell) = as_cell(key) {
            self.note_undirected_use(map);
            let positions = map.sites.lines_at(cell, self.board.lattice);
            return self.list(positions.iter().map(|&position| map.values.items[position as usize].clone()).collect());
        }
        if !key.is_list() && !matches!(key, Value::Map(_)) {
            return Err(key.not_a_known("a cell or two cells", "write `MAP[c]` or `MAP[a, b]`"));
        }
        let keys = self.entries(key)?;
        if let Some([Some(a), Some(b)]) = keys.items.iter().map(as_cell).collect_array() {
            return self.on_line(map, [a, b]);
        }
        if !keys.items.is_empty() && keys.items.iter().all(|key| as_cell(key).is_some()) {
            let hint = "for each cell's lines, write `[MAP[c] for c in ...]`";
            return Err(key.mismatch("two cells, or a list of such", hint));
        }
        let values = keys.items.iter().map(|key| self.in_lines(map, key)).try_collect()?;
        self.list(values)
    }

    fn on_line(&mut self, map: &Map, ends: [Cell; 2]) -> Result<Value, Error> {
        self.note_look_up(map, ends);
        map.at(Place::Line(ends))
    }

    fn in_list(&mut self, owner: &Value, key: &Value) -> Result<Value, Error> {
        if key.is_list() {
            let indices = self.entries(key)?;
            let values = indices.items.iter().map(|index| self.in_list(owner, index)).try_collect()?;
            return self.list(values);
        }
        let index =
            key.as_number().ok_or_else(|| key.not_a_known("an index", "a list's entries are numbered from 0"))?;
        let within = |length: u64| {
            u64::try_from(index).ok().filter(|&index| index < length).ok_or_else(|| {
                Error::new(message!("no-such-entry", length, index)).with_hint(message!("no-such-entry-hint"))
            })
        };
        if let Value::Range(range) = owner {
            return within(range_length(range)).map(|_| Value::Number(range.start() + index));
        }
        let list = self.entries(owner)?;
        Ok(list.items[within(list.items.len() as u64)? as usize].clone())
    }
}

pub(super) fn field(owner: &Value, name: &str) -> Result<Value, Error> {
    let axis = FIELDS.iter().position(|field| field.eq_ignore_ascii_case(name));
    match (owner, as_cell(owner), axis) {
        (_, Some(cell), Some(axis)) => Ok(Value::Number([cell.row, cell.column, cell.layer][axis].into())),
        (Value::List(parts), _, Some(axis)) if owner.is_pair() => {
            Ok(parts.items.get(axis).cloned().unwrap_or(Value::Number(0)))
        }
        _ if owner.is_pair() => {
            Err(Error::new(format!("a pair has no field `{name}`")).with_hint(suggestion(name, FIELDS)))
        }
        _ => Err(owner.mismatch("a cell", "only cells, steps and dates have fields")),
    }
}
