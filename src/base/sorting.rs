//! A stable sort that takes little room in WebAssembly.
//!
//! The standard sort is compiled afresh for each closure, at 5 kB a time, and the playground has a limit on its size.
//! There these methods all share one sort of indices, which is slower. Elsewhere they are the standard sort. Use them
//! wherever sorting is not the bulk of the work.

use std::cmp::Ordering;

pub(crate) trait OrderByKey<T> {
    /// As `sort_by_key`.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> OrderByKey<T> for [T] {
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        if cfg!(target_family = "wasm") { sort_by_indices(self, key) } else { self.sort_by_key(key) }
    }
}

pub(crate) trait OrderedByKey: Iterator + Sized {
    /// As `sorted_by_key` of itertools.
    fn ordered_by_key<K: Ord>(self, key: impl FnMut(&Self::Item) -> K) -> std::vec::IntoIter<Self::Item> {
        let mut items: Vec<Self::Item> = self.collect();
        items.order_by_key(key);
        items.into_iter()
    }
}

impl<I: Iterator> OrderedByKey for I {}

fn sort_by_indices<T, K: Ord>(items: &mut [T], mut key: impl FnMut(&T) -> K) {
    let partners = swaps(items.len(), &mut |a, b| key(&items[a]).cmp(&key(&items[b])));
    for (index, partner) in partners.into_iter().enumerate() {
        items.swap(index, partner);
    }
}

/// For each index in turn, the one to swap it with.
fn swaps(length: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..length).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    for index in 0..length {
        // An item that lay before this index has been swapped away, to wherever the item that replaced it was.
        while sources[index] < index {
            sources[index] = sources[sources[index]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use super::sort_by_indices;
    use crate::base::random::Random;

    #[test]
    fn sorting_by_indices_is_stable() {
        let mut random = Random::new(1);
        for length in 0..200 {
            let mut items: Vec<(usize, usize)> = (0..length).map(|index| (random.below(9), index)).collect();
            let mut expected = items.clone();
            expected.sort_unstable();
            sort_by_indices(&mut items, |&(key, _)| key);
            assert_eq!(items, expected);
        }
    }
}
