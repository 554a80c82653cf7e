//! Gaussian elimination mod 2 finds every argument from a colouring in two colours.
//!
//! It looks for an *odd set* of items: every option uses them an even number of times, yet a solution must use them
//! an odd number of times. Each option is an equation on which items are in the set. Items may be tied together in
//! classes, which is how a caller asks for a regular pattern.

use itertools::Itertools;

use crate::base::sorting::OrderedByKey;
use crate::solvers::Outcome;
use crate::solvers::cover::fewest::ones;
use crate::solvers::cover::{Matrix, tuning};

/// A bit for each class.
type Bits = Vec<u64>;

pub(crate) struct Parity {
    /// The class of each item that may be in the odd set.
    classes: Vec<Option<u32>>,
    /// The options that are still to be entered; the next is last.
    waiting: Vec<u32>,
    /// For each class, the equation whose lowest bit it is, from that bit's word on. Empty if there is none.
    equations: Vec<Bits>,
    /// The classes that a solution uses an odd number of times.
    demand: Bits,
    pub work: u64,
}

impl Parity {
    /// Every solution must use each item that has a class exactly `max` times. `None` if there are too many classes.
    pub fn new(matrix: &Matrix, classes: Vec<Option<u32>>) -> Option<Self> {
        let count = classes.iter().flatten().max().map_or(0, |&last| last as usize + 1);
        if count > tuning::MOST_PARITY_CLASSES {
            return None;
        }
        let mut demand = vec![0; count.div_ceil(64)];
        let odd_items = matrix.item_ids().filter(|&item| matrix.item(item).max % 2 == 1);
        odd_items.filter_map(|item| classes[item as usize]).for_each(|class| flip(&mut demand, class as usize));
        // In the order of a sweep, an equation meets only those of its neighbours.
        let waiting = matrix.options().ordered_by_key(|&option| matrix.row(option)[0].item).rev().collect_vec();
        let work = tuning::WORK_TO_SORT_AN_OPTION * waiting.len() as u64;
        Some(Self { classes, waiting, equations: vec![Vec::new(); count], demand, work })
    }

    /// A class of its own for each item whose use is fixed. `is_full` adds items that cannot stay below their most.
    pub fn of_all_items(matrix: &Matrix, is_full: impl Fn(u32) -> bool) -> Option<Self> {
        let mut numbers = 0..;
        let is_fixed = |item: u32| matrix.item(item).min == matrix.item(item).max.max(1) || is_full(item);
        Self::new(matrix, matrix.item_ids().map(|item| is_fixed(item).then(|| numbers.next())?).collect())
    }

    pub fn advance(&mut self, matrix: &Matrix, budget: u64) -> Outcome<Vec<u32>> {
        let end = self.work.saturating_add(budget);
        let mut equation = vec![0; self.demand.len()];
        while let Some(option) = self.waiting.pop() {
            let odd_uses = matrix.row(option).iter().filter(|entry| entry.amount % 2 == 1);
            let classes = odd_uses.filter_map(|entry| self.classes[entry.item as usize]);
            classes.for_each(|class| flip(&mut equation, class as usize));
            self.work += (2 * matrix.row(option).len() + equation.len()) as u64;
            if let Some(class) = self.reduce(&mut equation, 0) {
                self.equations[class] = equation[class / 64..].to_vec();
                equation.fill(0);
            }
            if self.work >= end {
                return Outcome::Paused;
            }
        }
        if self.reduce(&mut self.demand.clone(), 0).is_some() { Outcome::Finished } else { Outcome::GaveUp }
    }

    /// Clears bits from `first_word` on, up to the first that no equation starts with, and returns that.
    fn reduce(&mut self, bits: &mut [u64], first_word: usize) -> Option<usize> {
        for word in first_word..bits.len() {
            while bits[word] != 0 {
                let class = 64 * word + bits[word].trailing_zeros() as usize;
                let equation = &self.equations[class];
                if equation.is_empty() {
                    return Some(class);
                }
                add(&mut bits[word..], equation);
                self.work += tuning::WORK_TO_ADD_AN_EQUATION + equation.len() as u64 / 2;
            }
        }
        None
    }

    /// Once it is proved: the items of an odd set, with a small total `size` though perhaps not the least.
    pub fn odd_set(mut self, size: impl Fn(u32) -> u64) -> Vec<u32> {
        let (mut demand, mut odd_classes) = (self.demand.clone(), Vec::new());
        while let Some(class) = self.reduce(&mut demand, 0) {
            flip(&mut demand, class);
            odd_classes.push(class);
        }
        let first = self.solution_with(odd_classes[0]);
        let others = (0..self.equations.len()).filter(|&class| self.equations[class].is_empty());
        let even_set = |class: usize| {
            let mut set = self.solution_with(class);
            if odd_classes.binary_search(&class).is_ok() {
                add(&mut set, &first);
            }
            set
        };
        let changes = others.filter(|&class| class != odd_classes[0]).take(tuning::MOST_EVEN_SETS).map(even_set);

        let members = || (0..).zip(&self.classes).filter_map(|(item, class)| Some((item, (*class)? as usize)));
        let mut sizes = vec![0; self.equations.len()];
        members().for_each(|(item, class)| sizes[class] += size(item));
        let best = smallest(first.clone(), &changes.collect_vec(), |set| ones(set).map(|class| sizes[class]).sum());
        members().filter(|&(_, class)| best[class / 64] >> (class % 64) & 1 == 1).map(|(item, _)| item).collect()
    }

    /// The set that meets every equation, and has just this one of the classes that no equation starts with.
    fn solution_with(&self, free_class: usize) -> Bits {
        let mut set = vec![0; self.demand.len()];
        flip(&mut set, free_class);
        for (class, equation) in self.equations[..free_class].iter().enumerate().rev() {
            let shared = equation.iter().zip(&set[class / 64..]).fold(0, |shared, (one, other)| shared ^ one & other);
            if shared.count_ones() % 2 == 1 {
                flip(&mut set, class);
            }
        }
        set
    }
}

/// Makes one or two of the changes at a time, while that helps.
fn smallest(mut set: Bits, changes: &[Bits], size: impl Fn(&[u64]) -> u64) -> Bits {
    loop {
        let changed = |chosen: Vec<&Bits>| {
            let mut changed = set.clone();
            chosen.into_iter().for_each(|change| add(&mut changed, change));
            changed
        };
        let candidates = (1..=2).flat_map(|how_many| changes.iter().combinations(how_many)).map(changed);
        match candidates.min_by_key(|candidate| size(candidate)).filter(|best| size(best) < size(&set)) {
            Some(better) => set = better,
            None => return set,
        }
    }
}

fn flip(bits: &mut [u64], class: usize) {
    bits[class / 64] ^= 1 << (class % 64);
}

fn add(bits: &mut [u64], other: &[u64]) {
    bits.iter_mut().zip(other).for_each(|(word, other)| *word ^= other);
}
