//! This is a node of the search tree in its plainest form: which options are live, and how much of each item is used.
//!
//! It is slow, but easy to copy and to trust. It serves the code that walks a few nodes and not millions, to split a
//! search, break its symmetry, sample it or explain it. The fast searches must agree with it.

use super::{Decision, Item, Matrix, Unit};

#[derive(Clone)]
pub(crate) struct SearchNode<'a> {
    matrix: &'a Matrix,
    live: Vec<bool>,
    /// How many live options each item has.
    sizes: Vec<u32>,
    /// How much of each item the options that are taken have used.
    used: Vec<u32>,
}

/// The ways to go on from a node.
pub(super) struct Branches {
    options: Vec<u32>,
    /// How many of the options get a branch in which they are the first taken.
    firsts: usize,
    /// Whether there is a last branch that takes none.
    or_none: bool,
    exclusive: bool,
}

impl Branches {
    pub fn len(&self) -> usize {
        self.firsts + usize::from(self.or_none)
    }

    pub fn decisions(&self, branch: usize) -> impl Iterator<Item = Decision> + '_ {
        let taken = self.options.get(branch).filter(|_| branch < self.firsts);
        // Taking one option of an exclusive item already rules out the others.
        let skipped = &self.options[..if self.exclusive && taken.is_some() { 0 } else { branch }];
        skipped.iter().map(|&option| Decision::Skip(option)).chain(taken.map(|&option| Decision::Take(option)))
    }
}

impl<'a> SearchNode<'a> {
    pub fn new(matrix: &'a Matrix) -> Self {
        let live = (0..matrix.option_count() as u32).map(|option| !matrix.row(option).is_empty()).collect();
        let sizes = matrix.item_ids().map(|item| matrix.column(item).len() as u32).collect();
        Self { matrix, live, sizes, used: vec![0; matrix.items().len()] }
    }

    /// `None` if the unit's decisions contradict one another.
    pub fn at(matrix: &'a Matrix, unit: &Unit) -> Option<Self> {
        let mut node = Self::new(matrix);
        unit.skipped().for_each(|option| node.skip(option));
        unit.taken().all(|option| node.take(option)).then_some(node)
    }

    pub fn is_live(&self, option: u32) -> bool {
        self.live[option as usize]
    }

    pub fn live_count(&self) -> usize {
        self.live.iter().filter(|&&is_live| is_live).count()
    }

    pub fn size(&self, item: u32) -> usize {
        self.sizes[item as usize] as usize
    }

    pub fn live_options(&self, item: u32) -> impl Iterator<Item = u32> + '_ {
        self.matrix.column(item).iter().copied().filter(|&option| self.is_live(option))
    }

    /// How many more uses the item must have.
    pub fn need(&self, item: u32) -> usize {
        self.matrix.item(item).min.saturating_sub(self.used[item as usize]) as usize
    }

    #[inline(always)]
    pub fn skip(&mut self, option: u32) {
        if std::mem::take(&mut self.live[option as usize]) {
            let sizes = &mut self.sizes[..];
            self.matrix.row(option).iter().for_each(|entry| sizes[entry.item as usize] -= 1);
        }
    }

    /// Does nothing and returns false if the option is not live.
    pub fn take(&mut self, option: u32) -> bool {
        if !self.is_live(option) {
            return false;
        }
        self.skip(option);
        let matrix = self.matrix;
        for &entry in matrix.row(option) {
            let item = matrix.item(entry.item);
            self.used[entry.item as usize] += entry.amount;
            let room = item.max.saturating_sub(self.used[entry.item as usize]);
            if room > 0 && !matrix.is_weighted() {
                continue;
            }
            let survives = |other| {
                matrix.entry(other, entry.item).is_some_and(|theirs| theirs.shares_with(entry) || theirs.amount <= room)
            };
            for &other in matrix.column(entry.item) {
                if self.is_live(other) && (item.is_exclusive() || !survives(other)) {
                    self.skip(other);
                }
            }
        }
        true
    }

    pub fn apply(&mut self, decisions: impl IntoIterator<Item = Decision>) {
        for decision in decisions {
            match decision {
                Decision::Take(option) => _ = self.take(option),
                Decision::Skip(option) => self.skip(option),
            }
        }
    }

    /// The number of branches on an item that needs more uses: 0 if it cannot get them.
    pub fn degree(&self, item: u32) -> usize {
        let spare = if self.matrix.is_weighted() { 0 } else { self.need(item) - 1 };
        self.size(item).saturating_sub(spare)
    }

    /// The item in need that has the fewest branches.
    pub fn tightest(&self) -> Option<u32> {
        self.matrix.item_ids().filter(|&item| self.need(item) > 0).min_by_key(|&item| self.degree(item))
    }

    /// `None` at a solution that nothing can be added to.
    pub(super) fn branches(&self) -> Option<Branches> {
        let optional = || self.matrix.item_ids().find(|&item| self.size(item) > 0 && !self.matrix.item(item).coloured);
        let item = self.tightest().or_else(optional)?;
        let or_none = self.need(item) == 0;
        Some(Branches {
            options: self.live_options(item).collect(),
            firsts: if or_none { self.size(item) } else { self.degree(item) },
            or_none,
            exclusive: self.matrix.item(item).is_exclusive(),
        })
    }

    /// The matrix of what is left to choose.
    pub fn remaining(&self) -> Matrix {
        self.remaining_with_all_items().simplified()
    }

    pub(super) fn remaining_with_all_items(&self) -> Matrix {
        let left = |(item, &used): (&Item, &u32)| match item.coloured {
            true => *item,
            false => Item::between(item.min.saturating_sub(used), item.max - used),
        };
        let items = self.matrix.items().iter().zip(&self.used).map(left).collect();
        self.matrix.with_items(items, Some, |option| self.is_live(option))
    }
}
