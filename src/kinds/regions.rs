//! The expressions for cells and for regions.

use std::collections::BTreeMap;

use super::Setting;
use crate::base::text::{plural, suggestion};
use crate::geometry::{Cell, Grid};
use crate::model::{Datum, DatumForm};
use crate::{Error, message};

const CELL_WORDS: [&str; 6] = ["all", "border", "top_half", "bottom_half", "left_half", "right_half"];
const LINE_CALLS: [&str; 3] = ["row", "column", "layer"];
const REGION_WORDS: [&str; 5] = ["rows", "columns", "layers", "diagonals", "main_diagonals"];
const REGION_CALLS: [&str; 2] = ["blocks", "regions"];

pub(super) fn cells(setting: &Setting, datum: &Datum) -> Result<Vec<Cell>, Error> {
    let mut cells = Vec::new();
    for leaf in datum.leaves() {
        cells.extend(leaf_cells(setting, leaf)?);
        // A long list of large parts must not pile up.
        if cells.len() > 2 * setting.grid.volume() {
            cells.sort_unstable();
            cells.dedup();
        }
    }
    cells.sort_unstable();
    cells.dedup();
    Ok(cells)
}

/// The built-in among `words` that a bare word means. One in another letter case gives way to a label.
fn built_in(grid: &Grid, datum: &Datum, words: &[&'static str]) -> Option<&'static str> {
    let DatumForm::Word(word) = &datum.form else { return None };
    words.iter().copied().find(|&known| **word == *known || datum.is(known) && !grid.has_label(word))
}

fn leaf_cells(setting: &Setting, datum: &Datum) -> Result<Vec<Cell>, Error> {
    let grid = &*setting.grid;
    let those = |keep: &dyn Fn(Cell) -> bool| Ok(grid.cells().filter(|&cell| keep(cell)).collect());
    let (middle_row, middle_column) = (grid.rows() as i32 / 2, grid.columns() as i32 / 2);
    match (built_in(grid, datum, &CELL_WORDS), &datum.form) {
        (Some("border"), _) => {
            those(&|cell| grid.lattice().neighbours(cell).any(|neighbour| !grid.contains(neighbour)))
        }
        (Some("top_half"), _) => those(&|cell| cell.row < middle_row),
        (Some("bottom_half"), _) => those(&|cell| cell.row >= middle_row),
        (Some("left_half"), _) => those(&|cell| cell.column < middle_column),
        (Some("right_half"), _) => those(&|cell| cell.column >= middle_column),
        (Some(_), _) => those(&|_| true),
        (_, DatumForm::Word(label) | DatumForm::Text(label)) if grid.has_label(label) => Ok(grid.labelled(label)),
        (_, DatumForm::Regions(lists)) => {
            cells(setting, &Datum { form: DatumForm::List(lists.clone()), span: datum.span.clone() })
        }
        _ if is_several_regions(grid, datum) => Err(datum.error(
            "this is several regions, but one set of cells is wanted",
            "write `row(0)`, `border`, a label or a list of cells",
        )),
        (_, DatumForm::Word(label) | DatumForm::Text(label)) => {
            let built_ins =
                CELL_WORDS.into_iter().chain(REGION_WORDS).filter(|_| matches!(datum.form, DatumForm::Word(_)));
            let hint = match LINE_CALLS.iter().find(|call| datum.is(call)) {
                Some(call) => format!("write `{call}(0)` for one, or `{call}s` for each of them").into(),
                None if grid.labels().next().is_none() && datum.integer().is_ok() => {
                    "a cell has brackets of its own: `((1, 2))`".into()
                }
                None => suggestion(label, grid.labels().chain(built_ins)),
            };
            Err(datum.error(message!("no-such-label", label), hint))
        }
        (_, &DatumForm::Cell(cell)) => on_grid(grid, cell, datum),
        (_, DatumForm::CellOrLabels(cell, labels)) => {
            let are_labels = labels.iter().all(|label| label.label().is_ok_and(|label| grid.has_label(label)));
            match (grid.contains(*cell), are_labels) {
                (true, true) => Err(datum.error(
                    message!("cell-or-labels", text = itertools::join(labels.iter().flat_map(Datum::label), ","), cell),
                    message!("cell-or-labels-hint"),
                )),
                (false, true) => {
                    cells(setting, &Datum { form: DatumForm::List(labels.clone()), span: datum.span.clone() })
                }
                (_, false) => on_grid(grid, *cell, datum),
            }
        }
        (_, &DatumForm::DatePart(part)) => Ok(vec![setting.date_cell(part, &datum.span)?]),
        (_, DatumForm::Picture(_)) => {
            let picture = setting.value(datum.clone()).picture()?;
            setting.note_labels_like_gaps(&picture);
            Ok(picture.cells().filter(|&cell| grid.contains(cell)).collect())
        }
        (_, DatumForm::Call(name, arguments)) => {
            let Some(axis) = LINE_CALLS.iter().position(|call| call == name) else {
                return Err(datum.error(
                    format!("there is no `{name}(...)`"),
                    suggestion(name, LINE_CALLS.into_iter().chain(REGION_CALLS)),
                ));
            };
            let [number] = &arguments[..] else {
                return Err(datum.error(format!("`{name}` takes one number"), format!("write `{name}(0)`")));
            };
            let (index, length) = (number.natural()?, grid.size()[axis]);
            if index >= length {
                return Err(number.error(
                    format!("the grid has no {name} {index}"),
                    format!("its {} are counted from 0", plural(length, name)),
                ));
            }
            those(&|cell| coordinate(cell, axis) == index)
        }
        (_, DatumForm::Date(_)) => Err(datum.mismatch("cells", "its fields, such as `date.month, date.day`")),
        _ => Err(datum.mismatch("cells", "a cell such as `(0, 0)`, a label, a picture, `row(0)` or a list of these")),
    }
}

fn coordinate(cell: Cell, axis: usize) -> usize {
    [cell.row, cell.column, cell.layer][axis] as usize
}

fn on_grid(grid: &Grid, cell: Cell, datum: &Datum) -> Result<Vec<Cell>, Error> {
    if grid.contains(cell) {
        return Ok(vec![cell]);
    }
    let [rows, columns, layers] = grid.size().map(|side| side as i32 - 1);
    let hint = match grid.index(cell) {
        Some(_) => message!("cell-in-gap-hint"),
        None => message!("cell-off-grid-hint", last = Cell::in_layer(rows, columns, layers)),
    };
    Err(datum.error(message!("cell-off-grid", cell), hint))
}

fn is_several_regions(grid: &Grid, datum: &Datum) -> bool {
    built_in(grid, datum, &REGION_WORDS).is_some()
        || matches!(datum.form, DatumForm::Regions(_))
        || matches!(&datum.form, DatumForm::Call(name, _) if REGION_CALLS.contains(&name.as_str()))
}

pub(super) fn regions(setting: &Setting, datum: &Datum) -> Result<Vec<Vec<Cell>>, Error> {
    let leaves = datum.leaves();
    if !leaves.iter().any(|leaf| is_several_regions(&setting.grid, leaf)) {
        return Ok(vec![cells(setting, datum)?]);
    }
    let mut regions = Vec::new();
    for (leaf, seen) in leaves.into_iter().zip(1..) {
        crate::base::limits::MATRIX_ENTRIES
            .check(seen * setting.grid.volume())
            .map_err(|error| error.at(&datum.span))?;
        regions.extend(if is_several_regions(&setting.grid, leaf) {
            several_regions(setting, leaf)?
        } else {
            vec![cells(setting, leaf)?]
        });
    }
    Ok(regions)
}

fn grouped<K: Ord>(cells: impl Iterator<Item = Cell>, key: impl Fn(Cell) -> Option<K>) -> Vec<Vec<Cell>> {
    let mut groups: BTreeMap<K, Vec<Cell>> = BTreeMap::new();
    cells.filter_map(|cell| Some((key(cell)?, cell))).for_each(|(key, cell)| groups.entry(key).or_default().push(cell));
    groups.into_values().collect()
}

fn several_regions(setting: &Setting, datum: &Datum) -> Result<Vec<Vec<Cell>>, Error> {
    let grid = &*setting.grid;
    let mut regions = match (built_in(grid, datum, &REGION_WORDS), &datum.form) {
        (Some("diagonals"), _) => [-1, 1]
            .into_iter()
            .flat_map(|slope| grouped(grid.cells(), |cell| Some(cell.column + slope * cell.row)))
            .collect(),
        (Some("main_diagonals"), _) if grid.rows() != grid.columns() => {
            let message = format!("a {} x {} grid has no main diagonals", grid.rows(), grid.columns());
            return Err(datum.error(message, "draw the regions, and write `regions(PICTURE)`"));
        }
        (Some("main_diagonals"), _) => [(-1, 0), (1, grid.rows() as i32 - 1)]
            .map(|(slope, sum)| grid.cells().filter(|cell| cell.column + slope * cell.row == sum).collect())
            .into(),
        (Some(word), _) => {
            let axis = REGION_WORDS.iter().position(|&known| known == word).unwrap_or(0);
            grouped(grid.positions(), |cell| Some(coordinate(cell, axis)))
        }
        (_, DatumForm::Call(name, arguments)) => match (name.as_str(), &arguments[..]) {
            ("blocks", [rows, columns]) => {
                let (rows, columns) = (rows.positive()? as i32, columns.positive()? as i32);
                grouped(grid.positions(), |cell| Some((cell.row / rows, cell.column / columns)))
            }
            ("regions", [picture]) => {
                let picture = setting.value(picture.clone()).picture()?;
                if picture.labels().next().is_none() {
                    return Err(
                        datum.error(message!("picture-without-regions"), message!("picture-without-regions-hint"))
                    );
                }
                grouped(picture.cells(), |cell| {
                    picture.label(cell).map(|label| (label.parse::<u64>().unwrap_or(u64::MAX), label))
                })
            }
            _ => {
                return Err(datum.error(
                    format!("`{name}` has the wrong number of arguments"),
                    "write `blocks(3, 3)` or `regions(PICTURE)`",
                ));
            }
        },
        (_, DatumForm::Regions(lists)) => lists.iter().map(|list| cells(setting, list)).collect::<Result<_, _>>()?,
        _ => Vec::new(),
    };
    regions.iter_mut().for_each(|region| region.retain(|&cell| grid.contains(cell)));
    Ok(regions)
}
