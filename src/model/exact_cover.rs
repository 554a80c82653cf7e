//! A bare exact-cover problem, built by name.

use std::ops::RangeInclusive;

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::NamedMatrix;
use crate::base::limits;
use crate::solvers::cover::{Entry, Item, MatrixBuilder};
use crate::{Error, message};

/// An exact-cover problem in Knuth's terms: choose options so that each item is used as it must be.
///
/// Name the items, add the options, and turn it into a [`Puzzle`](crate::Puzzle):
///
/// ```
/// use puzzle_engine::{ExactCover, Puzzle, SearchOptions};
///
/// let mut problem = ExactCover::new();
/// problem.primary("a", 1..=1)?;
/// problem.primary("b", 1..=1)?;
/// problem.secondary("x")?;
/// for option in [["a", "x:red"], ["b", "x:blue"], ["b", "x:red"]] {
///     problem.option(option)?;
/// }
/// let solution = Puzzle::from(problem).solutions(&SearchOptions::new())?.next().unwrap()?;
/// assert_eq!(solution.options(), [0, 2]);
/// # Ok::<(), puzzle_engine::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ExactCover {
    /// With whether each is primary.
    items: IndexMap<String, (Item, bool), FxBuildHasher>,
    colours: IndexSet<String>,
    /// Each option with its position, from 1.
    rows: Vec<(usize, Vec<Entry>)>,
    written: usize,
    entries: usize,
}

/// Why an option cannot be added, with the position of the word at fault.
pub(crate) type OptionFault = (usize, Error);

impl ExactCover {
    /// A problem with no items.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an item that so many of the chosen options must have: `1..=1` for exactly one.
    pub fn primary(&mut self, name: &str, uses: RangeInclusive<usize>) -> Result<(), Error> {
        const MOST_USES: usize = (1 << 31) - 1;
        let (least, most) = (*uses.start(), MOST_USES.min(*uses.end()));
        if least > most {
            let error = Error::new(message!("item-without-uses", name));
            return Err(error.with_hint(message!("item-without-uses-hint", most_uses = MOST_USES)));
        }
        self.add_item(name, Item::between(least as u32, most as u32), true)
    }

    /// Adds an item that at most one chosen option may have, or several that give it the same colour.
    pub fn secondary(&mut self, name: &str) -> Result<(), Error> {
        self.add_item(name, Item::OPTIONAL, false)
    }

    /// Adds an option, and returns its position among the options. Write a colour after its item, as in `x:red`.
    pub fn option(&mut self, items: impl IntoIterator<Item = impl AsRef<str>>) -> Result<usize, Error> {
        let words = items.into_iter().collect_vec();
        let row = self.row(words.iter().map(AsRef::as_ref)).map_err(|(_, error)| error)?;
        if !self.has_primary_item(&row) {
            return Err(
                Error::new(message!("option-without-primary")).with_hint(message!("option-without-primary-hint"))
            );
        }
        self.push(row)?;
        Ok(self.written - 1)
    }

    fn add_item(&mut self, name: &str, item: Item, is_primary: bool) -> Result<(), Error> {
        if name.is_empty() || name.contains(':') {
            return Err(Error::new(message!("not-an-item", name)).with_hint(message!("not-an-item-hint")));
        }
        if self.items.contains_key(name) {
            return Err(Error::new(message!("item-twice", name)).with_hint(message!("item-twice-hint")));
        }
        self.items.insert(name.to_owned(), (item, is_primary));
        Ok(())
    }

    /// The entries that these words spell.
    pub(crate) fn row<'a>(&mut self, words: impl Iterator<Item = &'a str>) -> Result<Vec<Entry>, OptionFault> {
        let entries = words.enumerate().map(|(position, word)| self.entry(word).map_err(|error| (position, error)));
        let row: Vec<Entry> = entries.try_collect()?;
        let by_item = row.iter().map(|entry| entry.item).zip(0..).sorted_unstable();
        match by_item.tuple_windows().find(|(first, again)| first.0 == again.0) {
            None => Ok(row),
            Some((_, (item, position))) => {
                let name = self.items.get_index(item as usize).map_or("", |(name, _)| name);
                let error = Error::new(message!("item-twice-in-option", name));
                Err((position, error.with_hint(message!("remove-one"))))
            }
        }
    }

    fn entry(&mut self, word: &str) -> Result<Entry, Error> {
        let (name, colour) = word.split_once(':').map_or((word, None), |(name, colour)| (name, Some(colour)));
        let Some((item, _, &(_, is_primary))) = self.items.get_full(name) else {
            let known = self.items.keys().map(String::as_str);
            return Err(Error::new(message!("no-such-item", name)).with_suggestion(name, known));
        };
        let colour = match colour {
            None => 0,
            Some(colour) if is_primary || colour.is_empty() => {
                let error = Error::new(message!("not-a-coloured-item", word));
                return Err(error.with_hint(message!("not-a-coloured-item-hint")));
            }
            Some(colour) => 1 + self.colours.insert_full(colour.to_owned()).0 as u32,
        };
        Ok(Entry { item: item as u32, colour, amount: 1 })
    }

    pub(crate) fn has_primary_item(&self, row: &[Entry]) -> bool {
        row.iter().any(|entry| self.items[entry.item as usize].1)
    }

    /// An option with no primary item takes up a position, but can never be chosen.
    pub(crate) fn push(&mut self, row: Vec<Entry>) -> Result<(), Error> {
        limits::PLACEMENTS.check(self.written + 1)?;
        limits::MATRIX_ENTRIES.check(self.entries + row.len())?;
        self.written += 1;
        self.entries += row.len();
        for entry in row.iter().filter(|entry| entry.colour != 0) {
            self.items[entry.item as usize].0.coloured = true;
        }
        if self.has_primary_item(&row) {
            self.rows.push((self.written, row));
        }
        Ok(())
    }

    pub(crate) fn finish(self) -> NamedMatrix {
        let mut builder = MatrixBuilder::new(self.items.values().map(|&(item, _)| item).collect());
        self.rows.iter().for_each(|(_, row)| builder.push(row.iter().copied()));
        NamedMatrix {
            matrix: builder.finish(),
            numbers: self.rows.iter().map(|(number, _)| *number).collect(),
            names: self.items.into_keys().collect(),
            colours: self.colours,
        }
    }
}
