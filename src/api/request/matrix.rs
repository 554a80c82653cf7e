//! A bare exact-cover problem as lists.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::{Error, ExactCover, Input, Puzzle};

/// As [`ExactCover`]. Of the two lists of items, one that is left out has all that the other lacks. If both are,
/// every item is primary.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Matrix {
    /// The items of each. A secondary one may have a colour, as in `x:red`.
    pub options: Vec<Vec<String>>,
    /// Each with the fewest and the most options that may have it.
    pub primary: Option<Vec<(String, usize, usize)>>,
    pub secondary: Option<Vec<String>>,
}

impl Matrix {
    pub(super) fn puzzle(&self) -> Result<Puzzle, Error> {
        let (mut problem, primary, secondary) =
            (ExactCover::new(), self.primary.iter().flatten(), self.secondary.iter().flatten());
        primary.clone().try_for_each(|(name, least, most)| problem.primary(name, *least..=*most))?;
        secondary.clone().try_for_each(|name| problem.secondary(name))?;

        let listed = primary.map(|(name, ..)| name).chain(secondary).map(String::as_str);
        let used = self.options.iter().flatten().map(|word| word.split_once(':').map_or(&**word, |(name, _)| name));
        for name in listed.clone().chain(used).unique().skip(listed.count()) {
            match (&self.primary, &self.secondary) {
                (None, _) => problem.primary(name, 1..=1)?,
                (_, None) => problem.secondary(name)?,
                _ => break,
            }
        }
        for (index, items) in self.options.iter().enumerate() {
            let placed = |error: Error| error.within(&Input::new(&format!("options[{index}]"), items.join(" ")));
            problem.option(items).map_err(placed)?;
        }
        Ok(problem.into())
    }
}
