//! Which list params hold lists of cells, such as signs or thermometers, so that an editor can have them tapped.
//!
//! The type `list` does not say, and an empty list shows nothing. So each is given a sample, to see if the puzzle builds.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use super::cache::Cache;
use super::source::Source;
use crate::{Error, ParamType};

/// What each item of a list param is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Chain {
    /// Two cells.
    Pair,
    /// Any number of cells.
    Line,
}

pub(super) fn chains(cache: &mut Cache, source: &Source) -> Result<BTreeMap<String, Chain>, Error> {
    let (file, puzzle) = (cache.file(source)?, cache.build(source)?.puzzle);
    let params = source.params(&file)?;
    let chain_of = |name: &str| {
        let takes = |length: usize| {
            let mut cells = puzzle.grid().cells().take(length).map(|cell| format!("({}, {})", cell.row, cell.column));
            file.build(&params.clone().set(name, format!("[[{}]]", cells.join(", ")))).is_ok()
        };
        takes(2).then(|| if takes(3) { Chain::Line } else { Chain::Pair })
    };
    let lists = file.params().filter(|param| param.value_type() == ParamType::List);
    Ok(lists.filter_map(|param| Some((param.name().to_owned(), chain_of(param.name())?))).collect())
}
