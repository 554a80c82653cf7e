//! How each choice of pieces has done so far.

use std::cmp::Reverse;
use std::sync::Arc;

use indexmap::IndexSet;
use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::Stats;
use crate::model::Piece;

/// Of the cases that a choice solves: how many they are, their fewest solutions, and all their solutions.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Standing {
    pub solved: usize,
    pub least: BigUint,
    pub total: BigUint,
}

impl Standing {
    /// For some cases that each have `count` solutions, which is not 0.
    pub(super) fn of_cases(cases: usize, count: BigUint) -> Self {
        Self { solved: cases, total: &count * cases, least: count }
    }

    pub(super) fn add(&mut self, other: Self) {
        if self.solved == 0 || other.least < self.least {
            self.least = other.least;
        }
        self.solved += other.solved;
        self.total += other.total;
    }
}

#[derive(Default)]
pub(crate) struct Standings {
    pub cases: usize,
    /// The most choices that any case has.
    pub choices: u64,
    /// Whether those are only the ones that a search came upon, and then whether it was stopped.
    pub is_sample: bool,
    pub is_stopped: bool,
    pub total: BigUint,
    pub stats: Stats,
    /// In the order of the file. The cases of a series may have different pieces.
    names: IndexSet<Arc<str>>,
    /// A choice is the positions in `names` of the pieces that it uses, each with its copies.
    by_choice: FxHashMap<Vec<(usize, usize)>, Standing>,
}

impl Standings {
    pub(super) fn new(cases: usize) -> Self {
        Self { cases, ..Self::default() }
    }

    /// Takes note of the pieces of a case, and of how many choices there are of them.
    pub(super) fn introduce(&mut self, pieces: &[Piece], choices: u64) {
        self.names.extend(pieces.iter().map(|piece| piece.name.clone()));
        self.choices = self.choices.max(choices);
    }

    pub(super) fn enter(&mut self, pieces: &[Piece], copies: impl Iterator<Item = usize>, standing: Standing) {
        let used = pieces.iter().zip(copies).filter(|&(_, copies)| copies > 0);
        let choice = used.map(|(piece, copies)| (self.names.insert_full(piece.name.clone()).0, copies));
        self.total += &standing.total;
        self.by_choice.entry(choice.sorted_unstable().collect()).or_default().add(standing);
    }

    /// The choices that solve something, the best first. A case that is not solved makes the least 0.
    pub fn ranked(self) -> impl Iterator<Item = (Vec<(Arc<str>, usize)>, Standing)> {
        let mut rows = Vec::from_iter(self.by_choice);
        for (_, standing) in rows.iter_mut().filter(|(_, standing)| standing.solved < self.cases) {
            standing.least = BigUint::ZERO;
        }
        rows.sort_unstable_by(|one, other| (Reverse(&one.1), &one.0).cmp(&(Reverse(&other.1), &other.0)));
        rows.into_iter().map(move |(choice, standing)| {
            (choice.into_iter().map(|(piece, copies)| (self.names[piece].clone(), copies)).collect(), standing)
        })
    }
}
