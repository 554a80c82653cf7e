//! Reads a value as cells or as regions, and knows the built-in words for the parts of a grid.
//!
//! A bare word such as `border` or `rows` reaches a constraint unread, because it might be a label. Expressions get the
//! same parts from here, so a word means the same cells everywhere.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Equipment;
use crate::base::limits;
use crate::base::text::{Span, plural, suggestion};
use crate::geometry::{Cell, Grid};
use crate::model::{Spanned, Value};
use crate::{Error, message};

const CELL_WORDS: [&str; 7] = ["all", "border", "top_half", "bottom_half", "left_half", "right_half", "cells"];
const REGION_WORDS: [&str; 5] = ["rows", "columns", "layers", "diagonals", "main_diagonals"];
const LINE_CALLS: [&str; 3] = ["row", "column", "layer"];
const REGION_CALLS: [&str; 2] = ["blocks", "regions"];

/// What a built-in word or call names.
pub(crate) enum Area {
    Cells(Vec<Cell>),
    Regions(Vec<Vec<Cell>>),
}

pub(crate) fn area_words() -> impl Iterator<Item = &'static str> {
    CELL_WORDS.into_iter().chain(REGION_WORDS)
}

pub(crate) fn area_calls() -> impl Iterator<Item = &'static str> {
    LINE_CALLS.into_iter().chain(REGION_CALLS)
}

/// The order of a picture's regions: numbers first, with `07` as 7.
pub(crate) fn region_order(label: &str) -> (i64, String) {
    (label.parse().unwrap_or(i64::MAX), label.to_owned())
}

impl Equipment {
    /// One of [`area_words`].
    pub fn area_named(&self, word: &str) -> Result<Area, Error> {
        let grid = &*self.grid;
        let those = |keep: &dyn Fn(Cell) -> bool| Area::Cells(grid.cells().filter(|&cell| keep(cell)).collect());
        let (middle_row, middle_column) = (grid.rows() as i32 / 2, grid.columns() as i32 / 2);
        Ok(match word {
            "border" => those(&|cell| grid.lattice().neighbours(cell).any(|neighbour| !grid.contains(neighbour))),
            "top_half" => those(&|cell| cell.row < middle_row),
            "bottom_half" => those(&|cell| cell.row >= middle_row),
            "left_half" => those(&|cell| cell.column < middle_column),
            "right_half" => those(&|cell| cell.column >= middle_column),
            "rows" => Area::Regions(grouped(grid, grid.positions(), |cell| cell.row)),
            "columns" => Area::Regions(grouped(grid, grid.positions(), |cell| cell.column)),
            "layers" => Area::Regions(grouped(grid, grid.positions(), |cell| cell.layer)),
            "diagonals" => {
                let sloping = |slope| grouped(grid, grid.cells(), |cell| cell.column + slope * cell.row);
                Area::Regions([-1, 1].into_iter().flat_map(sloping).collect())
            }
            "main_diagonals" if grid.rows() != grid.columns() => {
                let message = format!("a {} x {} grid has no main diagonals", grid.rows(), grid.columns());
                return Err(Error::new(message).with_hint("draw the regions, and write `regions(PICTURE)`"));
            }
            "main_diagonals" => {
                let line = |(slope, sum)| grid.cells().filter(|cell| cell.column + slope * cell.row == sum).collect();
                Area::Regions([(-1, 0), (1, grid.rows() as i32 - 1)].map(line).into())
            }
            _ => those(&|_| true),
        })
    }

    /// One of [`area_calls`].
    pub fn area_called(&self, name: &str, arguments: &[Spanned]) -> Result<Area, Error> {
        let grid = &*self.grid;
        match (name, LINE_CALLS.iter().position(|&call| call == name), arguments) {
            (_, Some(axis), [number]) => {
                let (index, length) = (number.natural()?, grid.size()[axis]);
                if index >= length {
                    let hint = format!("its {} are counted from 0", plural(length, name));
                    return Err(number.error(format!("the grid has no {name} {index}"), hint));
                }
                let is_in_line = |cell: &Cell| [cell.row, cell.column, cell.layer][axis] as usize == index;
                Ok(Area::Cells(grid.cells().filter(is_in_line).collect()))
            }
            (_, Some(_), _) => {
                Err(Error::new(format!("`{name}` takes one number")).with_hint(format!("write `{name}(0)`")))
            }
            ("blocks", _, [rows, columns]) => {
                let (rows, columns) = (rows.positive()? as i32, columns.positive()? as i32);
                Ok(Area::Regions(grouped(grid, grid.positions(), |cell| (cell.row / rows, cell.column / columns))))
            }
            ("regions", _, [picture]) => {
                let picture = self.value(picture.clone()).picture()?;
                if picture.labels().next().is_none() {
                    let error = Error::new(message!("picture-without-regions"));
                    return Err(error.with_hint(message!("picture-without-regions-hint")));
                }
                let labelled = picture.cells().filter(|&cell| picture.label(cell).is_some());
                Ok(Area::Regions(grouped(grid, labelled, |cell| picture.label(cell).map(region_order))))
            }
            _ => Err(Error::new(format!("`{name}` has the wrong number of arguments"))
                .with_hint("write `blocks(3, 3)` or `regions(PICTURE)`")),
        }
    }

    /// The built-in word or call that a value is, if it is one. A label wins over `cells`, and over any word that is in
    /// another letter case.
    fn area_name(&self, value: &Spanned) -> Option<&'static str> {
        if let Some((name, _)) = value.call() {
            return area_calls().find(|&call| call == name);
        }
        let text = &*value.word()?.text;
        let known = area_words().find(|known| known.eq_ignore_ascii_case(text))?;
        (text == known && known != "cells" || !self.grid.has_label(text)).then_some(known)
    }

    pub fn area(&self, value: &Spanned) -> Result<Option<Area>, Error> {
        let area = self.area_name(value).map(|name| match value.call() {
            Some((_, arguments)) => self.area_called(name, arguments),
            None => self.area_named(name),
        });
        area.transpose().map_err(|error| error.at(value.span()))
    }

    /// The union of all that it names, in order.
    pub(super) fn cells(&self, value: &Spanned) -> Result<Vec<Cell>, Error> {
        let mut cells = Vec::new();
        for leaf in value.names() {
            self.add_cells(&leaf, &mut cells)?;
            // A long list of large parts must not pile up.
            if cells.len() > 2 * self.grid.volume() {
                cells.sort_unstable();
                cells.dedup();
            }
        }
        cells.sort_unstable();
        cells.dedup();
        Ok(cells)
    }

    fn add_cells(&self, leaf: &Spanned, cells: &mut Vec<Cell>) -> Result<(), Error> {
        let grid = &*self.grid;
        let is_one_set = self.area_name(leaf).is_some_and(|name| !is_several(name));
        if let Some(label) = leaf.as_label().filter(|label| !is_one_set && grid.has_label(label)) {
            cells.extend(grid.labelled(&label));
            return Ok(());
        }
        cells.extend(match (self.area(leaf)?, &leaf.value, self.meaning(leaf)) {
            (Some(Area::Cells(named)), ..) => named,
            (Some(Area::Regions(_)), ..) => {
                let hint = "write `row(0)`, `border`, a label or a list of cells";
                return Err(leaf.error("this is several regions, but one set of cells is wanted", hint));
            }
            (_, &Value::Pair(cell), _) => vec![on_grid(grid, cell, leaf)?],
            (_, Value::DateField(field), _) => vec![field.cell.clone()?],
            (_, Value::Word(word), Some(meaning)) if word.text.contains(',') => {
                self.cell_or_labels(&word.text, &meaning)?
            }
            (.., Some(meaning)) => self.cells(&meaning)?,
            (_, Value::Drawing(_) | Value::Map(_), _) => {
                let picture = self.value(leaf.clone()).picture()?;
                self.note_labels_like_gaps(&picture);
                picture.cells().filter(|&cell| grid.contains(cell)).collect()
            }
            _ => return Err(not_cells(grid, leaf)),
        });
        Ok(())
    }

    /// `2,0` on the command line is a cell or some labels, depending on the grid.
    fn cell_or_labels(&self, text: &str, cell: &Spanned) -> Result<Vec<Cell>, Error> {
        let labels = || text.split(',');
        match self.cells(cell) {
            as_cell if !labels().all(|label| self.grid.has_label(label)) => as_cell,
            Ok(_) => Err(cell.error(
                message!("cell-or-labels", text, cell = cell.value.to_string()),
                message!("cell-or-labels-hint"),
            )),
            Err(_) => Ok(labels().flat_map(|label| self.grid.labelled(label)).collect()),
        }
    }

    /// Cells are one region. A list with several regions anywhere in it is all of its entries' regions.
    pub(super) fn regions(&self, value: &Spanned) -> Result<Vec<Vec<Cell>>, Error> {
        let mut regions = Vec::new();
        if self.is_several_regions(value) {
            self.add_regions(value, &mut regions, &mut 0)?;
        } else {
            regions.push(self.cells(value)?);
        }
        Ok(regions)
    }

    /// `sweeps` counts the words so far, each of which takes a pass over the grid.
    fn add_regions(&self, value: &Spanned, regions: &mut Vec<Vec<Cell>>, sweeps: &mut usize) -> Result<(), Error> {
        match self.entries(value) {
            Some(entries) if self.are_regions(&entries) => {
                refuse_if_it_may_be_a_union(value, &entries)?;
                for entry in &entries {
                    regions.push(self.cells(entry)?);
                }
            }
            Some(entries) => entries.iter().try_for_each(|entry| self.add_regions(entry, regions, sweeps))?,
            None => {
                *sweeps += 1;
                limits::MATRIX_ENTRIES.check(*sweeps * self.grid.volume()).map_err(|error| error.at(value.span()))?;
                match self.area(value)? {
                    Some(Area::Regions(several)) => regions.extend(several),
                    _ => regions.push(self.cells(value)?),
                }
            }
        }
        Ok(())
    }

    fn is_several_regions(&self, value: &Spanned) -> bool {
        match self.entries(value) {
            Some(entries) => self.are_regions(&entries) || entries.iter().any(|entry| self.is_several_regions(entry)),
            None => self.area_name(value).is_some_and(is_several),
        }
    }

    /// Whether several regions are written out as lists in it. Saved files may have hashed those as one region.
    pub(super) fn has_listed_regions(&self, value: &Spanned) -> bool {
        let entries = |value: &Spanned| value.list().filter(|_| value.is_written_list()).unwrap_or_default();
        let outer = entries(value);
        let has_some = self.are_regions(&outer) || outer.iter().any(|entry| self.are_regions(&entries(entry)));
        (outer.len() > 1 && has_some) || outer.iter().any(|entry| self.has_listed_regions(entry))
    }

    /// Whether these entries of a list are each a list of cells, and not all empty.
    pub fn are_regions(&self, entries: &[Spanned]) -> bool {
        let has_cells = |entry: &Spanned| match entry.list() {
            Some(cells) => cells.iter().all(|cell| cell.value.as_pair().is_some()).then_some(!cells.is_empty()),
            None => self.area_name(entry).filter(|name| !is_several(name)).map(|_| true),
        };
        entries.iter().try_fold(false, |any, entry| Some(has_cells(entry)? || any)).unwrap_or(false)
    }
}

fn is_several(name: &str) -> bool {
    REGION_WORDS.contains(&name) || REGION_CALLS.contains(&name)
}

/// `[row(0), row(1)]` is two regions, like any list of two lists of cells. But where cells are wanted it is their union,
/// and a file may well mean that here too, so it has to say.
fn refuse_if_it_may_be_a_union(list: &Spanned, entries: &[Spanned]) -> Result<(), Error> {
    let (outer, text) = (list.span(), |entry: &Spanned| entry.span().text().to_owned());
    let is_in_brackets = |inner: &Span| outer.bytes.contains(&inner.bytes.start) && inner.text().starts_with('[');
    if !list.is_written_list() || entries.len() < 2 || entries.iter().all(|entry| is_in_brackets(entry.span())) {
        return Ok(());
    }
    let (a, b) = entries
        .iter()
        .map(text)
        .next_tuple()
        .filter(|(a, b)| a.len() + b.len() < 40)
        .unwrap_or(("A".into(), "B".into()));
    Err(list.error(
        "this could be one region, or one for each entry",
        format!("for one region, write `{a} + {b}`; for several, `[{a}] + [{b}]`"),
    ))
}

/// Of each group, the cells that are on the grid. A group with none is still a region.
fn grouped<K: Ord>(grid: &Grid, cells: impl Iterator<Item = Cell>, key: impl Fn(Cell) -> K) -> Vec<Vec<Cell>> {
    let mut groups: BTreeMap<K, Vec<Cell>> = BTreeMap::new();
    cells.for_each(|cell| groups.entry(key(cell)).or_default().extend(grid.contains(cell).then_some(cell)));
    groups.into_values().collect()
}

fn on_grid(grid: &Grid, cell: Cell, value: &Spanned) -> Result<Cell, Error> {
    if grid.contains(cell) {
        return Ok(cell);
    }
    let [rows, columns, layers] = grid.size().map(|side| side as i32 - 1);
    let hint = match grid.index(cell) {
        Some(_) => message!("cell-in-gap-hint"),
        None => message!("cell-off-grid-hint", last = Cell::in_layer(rows, columns, layers)).with_cells_as_typed(),
    };
    Err(value.error(message!("cell-off-grid", cell = cell.as_typed()), hint))
}

fn not_cells(grid: &Grid, value: &Spanned) -> Error {
    let Some(label) = value.as_label() else {
        let example = match value.value {
            Value::Date(_) => "its fields, such as `date.month, date.day`",
            _ => "a cell such as `(0, 0)`, a label, a picture, `row(0)` or a list of these",
        };
        return value.mismatch("cells", example);
    };
    let hint = match LINE_CALLS.iter().find(|call| value.is(call)) {
        Some(call) => format!("write `{call}(0)` for one, or `{call}s` for each of them").into(),
        None if grid.labels().next().is_none() && value.integer().is_ok() => {
            "a cell has brackets of its own: `((1, 2))`".into()
        }
        None => {
            let built_ins = area_words().filter(|_| value.word().is_some()).map(|word| -> &str { word });
            suggestion(&label, grid.labels().chain(built_ins))
        }
    };
    value.error(message!("no-such-label", label = &*label), hint)
}
