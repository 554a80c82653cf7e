//! Drops options by Hall's theorem: if some cells can be filled by only as many tiles, those tiles can go nowhere else. In
//! edge matching that keeps the corner tiles in the corners, and the rest of the frame out of the middle.
//!
//! An option's *place* is its first exact item, and its *supply* is its next item that is not coloured.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::Matrix;

impl Matrix {
    /// The same solutions. It tries only the sets of supplies that one place draws on.
    pub(super) fn without_options_in_short_supply(&self) -> Self {
        let place_and_supply = |option: u32| {
            let items = self.row(option).iter().map(|entry| entry.item);
            items.skip_while(|&item| !self.item(item).is_exact()).filter(|&item| !self.item(item).coloured).next_tuple()
        };
        let roles: Vec<Option<(u32, u32)>> = (0..self.option_count() as u32).map(place_and_supply).collect();
        let mut is_kept = vec![true; self.option_count()];
        // `None` for an item that is not the place of all its options.
        let supplies_of = |item: u32, is_kept: &[bool]| -> Option<BTreeSet<u32>> {
            let options = self.column(item).iter().filter(|&&option| is_kept[option as usize]);
            options.map(|&option| Some(roles[option as usize].filter(|&(place, _)| place == item)?.1)).collect()
        };
        loop {
            let exact = self.item_ids().filter(|&item| self.item(item).is_exact());
            let places = exact.filter_map(|item| Some((item, supplies_of(item, &is_kept)?))).collect_vec();
            let mut has_dropped_one = false;
            for set in places.iter().map(|(_, supplies)| supplies).unique() {
                let within =
                    places.iter().filter(|(_, supplies)| supplies.is_subset(set)).map(|&(item, _)| item).collect_vec();
                if set.iter().map(|&supply| self.item(supply).max as usize).sum::<usize>() > within.len() {
                    continue;
                }
                for &option in set.iter().flat_map(|&supply| self.column(supply)) {
                    if roles[option as usize].is_none_or(|(place, _)| within.binary_search(&place).is_err()) {
                        has_dropped_one |= std::mem::take(&mut is_kept[option as usize]);
                    }
                }
            }
            if !has_dropped_one {
                return self.with_items(self.items().to_vec(), Some, |option| is_kept[option as usize]);
            }
        }
    }
}
