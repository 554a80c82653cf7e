//! These are seeded property tests against brute force. A failing case is shrunk, and then printed.

mod dimacs;
mod graphs;
mod large;
mod matrices;
mod parity;
mod rules;
mod runs;
mod sessions;
mod unary;

use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::base::random::Random;

trait Case: Debug + Sized {
    fn random(random: &mut Random) -> Self;

    /// Cases that are one step simpler.
    fn simpler(&self) -> Vec<Self>;
}

fn holds_for_random_cases<C: Case>(count: u64, property: impl Fn(&C)) {
    let fails = |case: &C| catch_unwind(AssertUnwindSafe(|| property(case))).is_err();
    if let Some(case) = (0..count).map(|seed| C::random(&mut Random::new(seed))).find(fails) {
        panic!("the simplest failing case found is {:?}", shrink(case, fails));
    }
}

fn shrink<C: Case>(mut case: C, fails: impl Fn(&C) -> bool) -> C {
    while let Some(simpler) = case.simpler().into_iter().find(&fails) {
        case = simpler;
    }
    case
}

/// The list without each of its entries in turn.
fn without_one<T: Clone>(list: &[T]) -> impl Iterator<Item = Vec<T>> {
    (0..list.len()).map(|index| [&list[..index], &list[index + 1..]].concat())
}

/// The list with one entry left out, or made simpler.
fn simpler_lists<T: Clone>(list: &[T], simpler: impl Fn(&T) -> Vec<T>) -> Vec<Vec<T>> {
    let replaced = |index: usize| {
        simpler(&list[index]).into_iter().map(move |entry| [&list[..index], &[entry], &list[index + 1..]].concat())
    };
    without_one(list).chain((0..list.len()).flat_map(replaced)).collect()
}
