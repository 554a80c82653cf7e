//! An exact-cover problem is a sparse matrix, whose columns are *items* and whose rows are *options*, in Knuth's words
//! (TAOCP 7.2.2.1).
//!
//! A solution is a set of options that uses each item within its bounds. In a packing, there is an item for each cell
//! and each piece, and an option for each placement. Most items must be used exactly once. Others are optional, or may
//! be used several times, or are *coloured*: any number of options may share such an item if they give it the same
//! colour.

/// How an item may be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Item {
    pub min: u32,
    pub max: u32,
    /// Options of one colour may share it. Its bounds are 0 and 1.
    pub coloured: bool,
}

impl Item {
    pub const EXACT: Self = Self::between(1, 1);
    pub const OPTIONAL: Self = Self::between(0, 1);
    pub const COLOURED: Self = Self { min: 0, max: 1, coloured: true };

    pub const fn between(min: u32, max: u32) -> Self {
        Self { min, max, coloured: false }
    }

    pub fn is_exact(self) -> bool {
        self == Self::EXACT
    }

    /// Whether one option takes it from all others.
    pub fn is_exclusive(self) -> bool {
        self.max == 1 && !self.coloured
    }

    pub fn is_counted(self) -> bool {
        self.max != 1
    }
}

/// One option's use of one item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Entry {
    pub item: u32,
    /// 0 for an uncoloured use, which shares with nothing.
    pub colour: u32,
    /// How many uses it counts as: more than 1 in a weighted sum, or where an option stands for several.
    pub amount: u32,
}

impl Entry {
    pub fn plain(item: u32) -> Self {
        Self { item, colour: 0, amount: 1 }
    }

    pub fn shares_with(self, other: Self) -> bool {
        self.colour != 0 && self.colour == other.colour
    }
}

/// Rows of varying length in one allocation.
#[derive(Clone, Debug)]
pub(crate) struct Rows<T> {
    starts: Vec<u32>,
    values: Vec<T>,
}

impl<T> Rows<T> {
    pub fn new() -> Self {
        Self { starts: vec![0], values: Vec::new() }
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = T>) {
        self.values.extend(row);
        self.starts.push(self.values.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    pub fn get(&self, row: u32) -> &[T] {
        let ends = &self.starts[row as usize..row as usize + 2];
        &self.values[ends[0] as usize..ends[1] as usize]
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        self.starts.windows(2).map(|ends| &self.values[ends[0] as usize..ends[1] as usize])
    }
}

impl<T: Copy> Rows<T> {
    /// Sorts values into `rows` rows, keeping their order within each.
    pub fn grouped<I: Iterator<Item = (u32, T)>>(rows: usize, pairs: impl Fn() -> I) -> Self {
        let mut starts = vec![0; rows + 1];
        pairs().for_each(|(row, _)| starts[row as usize + 1] += 1);
        (0..rows).for_each(|row| starts[row + 1] += starts[row]);
        let mut values = pairs().next().map_or_else(Vec::new, |(_, filler)| vec![filler; starts[rows] as usize]);
        let mut next = starts.clone();
        pairs().for_each(|(row, value)| {
            values[next[row as usize] as usize] = value;
            next[row as usize] += 1;
        });
        Self { starts, values }
    }
}

/// Options keep their numbers through every transformation: one that can never be chosen has an empty row.
/// Every other option has at least one item that is not coloured.
#[derive(Clone, Debug)]
pub(crate) struct Matrix {
    items: Vec<Item>,
    rows: Rows<Entry>,
    columns: Rows<u32>,
    weighted: bool,
}

impl Matrix {
    /// From (option, entry) pairs that come in the order of their items.
    pub fn from_entries<I: Iterator<Item = (u32, Entry)>>(
        items: Vec<Item>,
        options: usize,
        entries: impl Fn() -> I,
    ) -> Self {
        let rows = Rows::grouped(options, entries);
        let mut builder = MatrixBuilder::new(items);
        (0..options as u32).for_each(|option| builder.push(rows.get(option).iter().copied()));
        builder.finish()
    }

    pub fn items(&self) -> &[Item] {
        &self.items
    }

    pub fn item(&self, item: u32) -> Item {
        self.items[item as usize]
    }

    pub fn item_ids(&self) -> std::ops::Range<u32> {
        0..self.items.len() as u32
    }

    pub fn option_count(&self) -> usize {
        self.rows.len()
    }

    /// The options that can be chosen.
    pub fn options(&self) -> impl Iterator<Item = u32> + Clone + '_ {
        (0..self.rows.len() as u32).filter(|&option| !self.row(option).is_empty())
    }

    pub fn entry_count(&self) -> usize {
        self.rows.values.len()
    }

    /// In the order of their items.
    pub fn row(&self, option: u32) -> &[Entry] {
        self.rows.get(option)
    }

    /// The options that use an item, in order.
    pub fn column(&self, item: u32) -> &[u32] {
        self.columns.get(item)
    }

    /// The options that use an item, in order, each with its entry.
    pub fn uses(&self, item: u32) -> impl Iterator<Item = (u32, Entry)> + '_ {
        self.column(item).iter().filter_map(move |&option| Some((option, self.entry(option, item)?)))
    }

    pub fn entry(&self, option: u32, item: u32) -> Option<Entry> {
        let row = self.row(option);
        row.binary_search_by_key(&item, |entry| entry.item).ok().map(|index| row[index])
    }

    /// Whether some entry's amount is more than 1.
    pub fn is_weighted(&self) -> bool {
        self.weighted
    }

    /// An item on which two different options rule each other out directly, if there is one.
    pub fn conflict(&self, first: u32, second: u32) -> Option<u32> {
        let conflicts = |entry: &&Entry| {
            let other = self.entry(second, entry.item);
            other.is_some_and(|other| {
                !entry.shares_with(other) && entry.amount + other.amount > self.item(entry.item).max
            })
        };
        self.row(first).iter().find(conflicts).map(|entry| entry.item)
    }

    /// The same options with other items. `renumber` gives each item's new number, or drops it.
    pub fn with_items(
        &self,
        items: Vec<Item>,
        renumber: impl Fn(u32) -> Option<u32>,
        keep: impl Fn(u32) -> bool,
    ) -> Self {
        let mut builder = MatrixBuilder::new(items);
        for option in 0..self.option_count() as u32 {
            let row = if keep(option) { self.row(option) } else { &[] };
            builder.push(row.iter().filter_map(|entry| Some(Entry { item: renumber(entry.item)?, ..*entry })));
        }
        builder.finish()
    }
}

pub(crate) struct MatrixBuilder {
    items: Vec<Item>,
    rows: Rows<Entry>,
    scratch: Vec<Entry>,
}

impl MatrixBuilder {
    pub fn new(items: Vec<Item>) -> Self {
        Self { items, rows: Rows::new(), scratch: Vec::new() }
    }

    /// Adds the next option. Entries for one item are added up, and an option that breaks a bound alone is left empty.
    pub fn push(&mut self, entries: impl IntoIterator<Item = Entry>) {
        self.scratch.clear();
        self.scratch.extend(entries);
        if !self.scratch.is_sorted_by(|a, b| a.item < b.item) {
            self.scratch.sort_unstable();
            self.scratch.dedup_by(|later, kept| {
                if later.item == kept.item && !later.shares_with(*kept) {
                    kept.amount = kept.amount.saturating_add(later.amount);
                }
                later.item == kept.item
            });
        }
        let fits = self.scratch.iter().all(|entry| entry.amount <= self.items[entry.item as usize].max);
        self.rows.push(self.scratch.iter().copied().filter(|_| fits));
    }

    pub fn finish(self) -> Matrix {
        let Self { items, rows, .. } = self;
        let uses =
            || (0..rows.len() as u32).flat_map(|option| rows.get(option).iter().map(move |entry| (entry.item, option)));
        let columns = Rows::grouped(items.len(), uses);
        let weighted = rows.values.iter().any(|entry| entry.amount > 1);
        Matrix { items, rows, columns, weighted }
    }
}
