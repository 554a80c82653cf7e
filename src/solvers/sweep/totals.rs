//! Machines for long sums and for `distinct`, whose states are too many to list but easy to compute.

use super::machine::{Machine, Outlook, State, bits_for};

/// A sum lies in a range. Its state is the sum so far.
pub(crate) struct Total {
    /// For each turn, what each value adds. The least is 0.
    weights: Vec<Vec<i64>>,
    /// The most that the turns after each can add.
    rest: Vec<i64>,
    low: i64,
    high: i64,
}

impl Total {
    /// Both ends of the range are included.
    pub fn new(mut weights: Vec<Vec<i64>>, [low, high]: [i64; 2]) -> Self {
        let (mut least, mut most, mut rest) = (0, 0, vec![0; weights.len()]);
        for (weights, rest) in weights.iter_mut().zip(&mut rest).rev() {
            let own_least = weights.iter().copied().min().unwrap_or(0);
            weights.iter_mut().for_each(|weight| *weight -= own_least);
            *rest = most;
            least += own_least;
            most += weights.iter().max().unwrap_or(&0);
        }
        Self { weights, rest, low: low.saturating_sub(least).max(0), high: high.saturating_sub(least).min(most) }
    }
}

impl Machine for Total {
    fn widths(&self) -> Vec<u32> {
        vec![bits_for(self.high.max(0) as u64)]
    }

    #[inline(always)]
    fn read(&mut self, turn: usize, value: usize, state: &mut State<'_>) -> bool {
        let least = state.get(0) as i64 + self.weights[turn][value];
        let most = least + self.rest[turn];
        if least > self.high || most < self.low {
            return false;
        }
        // Sums that will be in the range whatever follows need not be told apart.
        let is_safe = self.low <= least && most <= self.high;
        state.set(0, if is_safe { self.low } else { least } as u64);
        true
    }

    fn outlook(&self, turn: usize) -> Outlook {
        let first = self.weights[0].iter().max().unwrap_or(&0);
        let (so_far, rest) = (first + self.rest[0] - self.rest[turn], self.rest[turn]);
        let states = (so_far.min(self.high) - (self.low - rest).max(0) + 1).max(1) as f64;
        let is_last = turn + 1 == self.weights.len();
        Outlook { states, passing: if is_last { states / (so_far + 1) as f64 } else { 1.0 } }
    }
}

/// Some numbers all differ. Its state has a bit for each number that is taken, and that a later turn could want.
pub(crate) struct Distinct {
    /// For each turn, the numbers that each value takes, or `None` if it takes one twice.
    takes: Vec<Vec<Option<u64>>>,
    /// After each turn: the numbers that the later turns could take, and how many they will.
    later: Vec<(u64, u32)>,
    /// The same before the first turn.
    all: (u64, u32),
}

impl Distinct {
    pub const MOST_NUMBERS: usize = u64::BITS as usize;

    pub fn new(takes: Vec<Vec<Option<u64>>>) -> Self {
        let (mut later, mut all) = (vec![(0, 0); takes.len()], (0, 0));
        for (takes, later) in takes.iter().zip(&mut later).rev() {
            *later = all;
            all.0 |= takes.iter().flatten().fold(0, |any, taken| any | taken);
            all.1 += takes.iter().flatten().next().map_or(0, |taken| taken.count_ones());
        }
        Self { takes, later, all }
    }
}

impl Machine for Distinct {
    fn widths(&self) -> Vec<u32> {
        vec![bits_for(self.all.0)]
    }

    #[inline(always)]
    fn read(&mut self, turn: usize, value: usize, state: &mut State<'_>) -> bool {
        let (before, (wanted, needed)) = (state.get(0), self.later[turn]);
        let Some(own) = self.takes[turn][value].filter(|own| own & before == 0) else { return false };
        state.set(0, (before | own) & wanted);
        (wanted & !(before | own)).count_ones() >= needed
    }

    fn outlook(&self, turn: usize) -> Outlook {
        let (numbers, taken) = (self.all.0.count_ones(), self.all.1 - self.later[turn].1);
        let subsets = (0..taken.min(numbers)).map(|before| f64::from(numbers - before) / f64::from(before + 1));
        let passing = f64::from((numbers + 1).saturating_sub(taken).max(1)) / f64::from(numbers + 1);
        Outlook { states: subsets.product(), passing }
    }
}
