//! Reads a list of clues: one for each row or column, or the cells of links, edges or paths.

use itertools::Itertools;

use super::{BLANK, Labels};
use crate::geometry::{Cell, Grid};
use crate::model::{Spanned, Value};
use crate::syntax::Site;
use crate::{Error, message};

/// The entries of a list param, which may be written as a range.
pub(crate) fn entries(list: &Spanned) -> Result<Vec<Spanned>, Error> {
    if let Value::Range(range) = &list.value {
        crate::base::limits::LIST_VALUES.check(range.end().abs_diff(*range.start()))?;
        return Ok((**range).clone().map(|number| list.derived(Value::Number(number))).collect());
    }
    Ok(list.list().unwrap_or_default())
}

/// One line's clue in its tidy spelling. `line` counts from 0.
pub(crate) fn outside(entry: &Spanned, labels: &Labels, param: &str, line: usize) -> Result<Spanned, Error> {
    let tidy = |entry: &Spanned, legal: &Labels| {
        let typed = entry.as_label().map_or_else(|| entry.value.to_string(), Into::into);
        let label = legal.read(&typed, 0).ok_or_else(|| {
            let label = format!("{typed:.40}");
            entry.error(message!("illegal-entry", label, number = line + 1, param), message!("legal-entries", labels))
        })?;
        Ok(Spanned { value: Value::read(&label), origin: entry.origin.clone() })
    };
    match (entry.list(), labels.each_of_several()) {
        (Some(items), Some(each)) => {
            let items: Vec<Spanned> = items.iter().map(|item| tidy(item, each)).try_collect::<_, _, Error>()?;
            let clues = items.into_iter().filter(|item| item.as_label().is_none_or(|label| label != BLANK));
            Ok(Spanned { value: Value::written_list(clues.collect()), origin: entry.origin.clone() })
        }
        (None, Some(each)) => tidy(entry, each).or_else(|_| tidy(entry, labels)),
        _ => tidy(entry, labels),
    }
}

/// Checks that an entry is a link, an edge or a path of the grid. `cells` are its own, if it is a list of cells.
pub(crate) fn check_cells(entry: &Spanned, cells: Option<Vec<Cell>>, site: Site, grid: &Grid) -> Result<(), Error> {
    let is_pair = site != Site::Paths;
    let Some(cells) = cells.filter(|cells| if is_pair { cells.len() == 2 } else { !cells.is_empty() }) else {
        let wanted = if is_pair { message!("two-cells") } else { message!("a-list-of-cells") };
        return Err(entry.mismatch(wanted, "`[(0, 0), (0, 1)]`"));
    };
    let mut outside = cells.iter().filter(|&&cell| !grid.contains(cell));
    if let Some(cell) = outside.nth(usize::from(site == Site::Edges)) {
        let hint = message!("clue-off-grid-hint", rows = grid.rows(), columns = grid.columns());
        return Err(entry.error(message!("clue-off-grid", cell = cell.as_typed()), hint));
    }
    if is_pair && !grid.lattice().neighbours(cells[0]).contains(&cells[1]) {
        return Err(entry.error(
            message!("not-neighbours", a = cells[0], b = cells[1]).with_cells_as_typed(),
            message!("not-neighbours-hint"),
        ));
    }
    Ok(())
}
