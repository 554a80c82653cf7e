//! Numbers that are all different must have enough values between them (Hall, 1935).
//!
//! Clause learning takes exponential time to see that twelve numbers do not fit into eleven values. This keeps one
//! way to give each number a value of its own, and mends it when a value is lost. It only adds conflicts: the
//! at-most-one for each value must be stated too.

use crate::solvers::cdcl::tuning::cost;
use crate::solvers::cdcl::{Conflict, Context, Lit, Propagator, Solver};

#[derive(Clone)]
pub(crate) struct Matching {
    guard: Lit,
    /// For each number, its values, each with the literal that says that it has it.
    numbers: Vec<Vec<(u32, Lit)>>,
    /// For each watch but the guard's, the number and the value.
    watches: Vec<(u32, u32)>,
    /// For each number, the value that it is matched with, if it has one.
    matched: Vec<Option<(u32, Lit)>>,
    /// For each value, the number that is matched with it.
    holders: Vec<Option<u32>>,
    /// For each value that a search has reached, the number that wants it.
    wanted_by: Vec<Option<(u32, Lit)>>,
    queue: Vec<u32>,
}

impl Matching {
    /// Values are numbered from 0 to `values`.
    pub fn add(solver: &mut Solver, guard: Lit, numbers: Vec<Vec<(u32, Lit)>>, values: usize) {
        let watched: Vec<Lit> = numbers.iter().flatten().map(|&(_, lit)| !lit).chain([guard]).collect();
        let rows = numbers.iter().zip(0..);
        let watches = rows.flat_map(|(row, number)| row.iter().map(move |&(value, _)| (number, value))).collect();
        let (matched, holders, wanted_by) = (vec![None; numbers.len()], vec![None; values], vec![None; values]);
        let matching = Self { guard, numbers, watches, matched, holders, wanted_by, queue: Vec::new() };
        solver.add_propagator(matching, &watched);
    }

    /// Searches breadth first for a value that `start` can have once others have moved on.
    fn free_value(&mut self, start: u32, context: &mut Context<'_>) -> Option<u32> {
        self.wanted_by.fill(None);
        self.queue.clear();
        self.queue.push(start);
        let mut next = 0;
        while let Some(&number) = self.queue.get(next) {
            next += 1;
            context.spend(2 * cost::SCAN * self.numbers[number as usize].len() as u64);
            for &(value, lit) in &self.numbers[number as usize] {
                if self.wanted_by[value as usize].is_none() && !context.is_false(lit) {
                    self.wanted_by[value as usize] = Some((number, lit));
                    match self.holders[value as usize] {
                        Some(holder) if holder != start => self.queue.push(holder),
                        _ => return Some(value),
                    }
                }
            }
        }
        None
    }

    fn shift(&mut self, start: u32, free: u32) {
        if let Some((lost, _)) = self.matched[start as usize].take() {
            self.holders[lost as usize] = None;
        }
        let mut freed = Some(free);
        while let Some(value) = freed {
            let (number, lit) = self.wanted_by[value as usize].expect("the search came this way");
            self.holders[value as usize] = Some(number);
            freed = self.matched[number as usize].replace((value, lit)).map(|(old, _)| old);
        }
    }
}

impl Propagator for Matching {
    fn notice(&mut self, watch: usize) -> bool {
        let is_lost = |&(number, value): &(u32, u32)| self.matched[number as usize].is_none_or(|own| own.0 == value);
        self.watches.get(watch).is_none_or(is_lost)
    }

    fn propagate(&mut self, context: &mut Context<'_>) -> Result<(), Conflict> {
        for start in 0..self.numbers.len() as u32 {
            let is_matched = self.matched[start as usize].is_some_and(|(_, lit)| !context.is_false(lit));
            if is_matched || context.is_false(self.guard) {
                continue;
            }
            let Some(free) = self.free_value(start, context) else {
                let crowded = self.queue.iter().flat_map(|&number| &self.numbers[number as usize]);
                let lost = crowded.filter(|&&(value, _)| self.wanted_by[value as usize].is_none());
                return context.imply_because(!self.guard, lost.map(|&(_, lit)| !lit));
            };
            self.shift(start, free);
        }
        Ok(())
    }

    fn is_slow(&self) -> bool {
        true
    }
}
