//! Items that say nothing new are dropped before a search. The solutions stay the same, and every search carries less
//! state.
//!
//! An item goes if another has the same options and bounds, if an exact item already keeps its options apart, or if
//! exact items settle its count. Options keep their numbers, so a solution needs no translating back.

use rustc_hash::FxHashSet;

use super::{Item, Matrix};

impl Matrix {
    pub fn simplified(&self) -> Self {
        let mut seen = FxHashSet::default();
        let mut items = Vec::new();
        let mut numbers = vec![None; self.items().len()];
        for id in self.item_ids() {
            let item = self.item(id);
            let is_repeat = item.is_exclusive() && !self.column(id).is_empty() && !seen.insert((item, self.column(id)));
            if !is_repeat && !self.is_implied(id) {
                numbers[id as usize] = Some(items.len() as u32);
                items.push(item);
            }
        }
        if items.len() == numbers.len() {
            self.clone()
        } else {
            self.with_items(items, |item| numbers[item as usize], |_| true)
        }
    }

    fn is_implied(&self, id: u32) -> bool {
        let (item, column) = (self.item(id), self.column(id));
        let has =
            |option: u32, wanted: fn(Item) -> bool| self.row(option).iter().any(|entry| wanted(self.item(entry.item)));
        match column {
            [] => item.min == 0,
            _ if item.is_exact() => false,
            [_] if item.coloured => true,
            _ if !item.is_counted() => self.lies_within_an_exact_item(id),
            _ if self.is_weighted() || !column.iter().all(|&option| has(option, Item::is_exclusive)) => false,
            _ => {
                item.min == 0 && item.max as usize >= column.len()
                    || self.exact_parts(id).is_some_and(|parts| (item.min..=item.max).contains(&parts))
            }
        }
    }

    fn lies_within_an_exact_item(&self, id: u32) -> bool {
        let column = self.column(id);
        let mut exact = self.row(column[0]).iter().filter(|entry| self.item(entry.item).is_exact());
        exact.any(|entry| column.iter().all(|&option| self.entry(option, entry.item).is_some()))
    }

    /// The number of exact items that divide this item's options between them, if a greedy try finds such items:
    /// nine rows account for the nine copies of a sudoku digit.
    fn exact_parts(&self, id: u32) -> Option<u32> {
        let mut unclaimed: FxHashSet<u32> = self.column(id).iter().copied().collect();
        let mut parts = 0;
        for &option in self.column(id) {
            if unclaimed.contains(&option) {
                let is_part = |item: &u32| {
                    self.item(*item).is_exact() && self.column(*item).iter().all(|other| unclaimed.contains(other))
                };
                let part = self.row(option).iter().map(|entry| entry.item).rfind(is_part)?;
                self.column(part).iter().for_each(|other| _ = unclaimed.remove(other));
                parts += 1;
            }
        }
        Some(parts)
    }
}
