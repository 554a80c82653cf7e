//! This orders the variables by when a conflict last met them (variable move-to-front: Ryan, 2004; Biere and Fröhlich,
//! 2015).
//!
//! The variables of each conflict move to the front, and the open variable nearest the front is decided next. The front
//! is the end of an array. A variable that moves there leaves a stale entry, and those are swept out once they are most
//! of the array.

use super::literal::Var;
use super::trail::Trail;
use super::tuning::{QUEUE_SLACK, cost};

#[derive(Clone, Default)]
pub(super) struct Queue {
    entries: Vec<Var>,
    /// For each variable, how many entries there are up to its own; 0 if it has none.
    ranks: Vec<u32>,
    /// No variable of a higher rank than this is open.
    cursor: u32,
    /// Room for sorting ranks.
    sorted: Vec<u32>,
}

impl Queue {
    pub fn add_variable(&mut self) {
        self.ranks.push(0);
    }

    pub fn rank(&self, var: Var) -> u32 {
        self.ranks[var.index()]
    }

    /// Moves variables to the front, in the order given.
    pub fn put_first(&mut self, vars: &[Var]) {
        self.sweep_if_due();
        vars.iter().rev().for_each(|&var| self.move_to_front(var));
        self.release_all();
    }

    /// Moves variables that have values to the front, in the order that they had.
    pub fn bump(&mut self, vars: &[Var]) {
        self.sweep_if_due();
        self.sorted.clear();
        self.sorted.extend(vars.iter().map(|var| self.ranks[var.index()]));
        self.sorted.sort_unstable();
        for index in 0..self.sorted.len() {
            self.move_to_front(self.entries[self.sorted[index] as usize - 1]);
        }
    }

    fn move_to_front(&mut self, var: Var) {
        self.entries.push(var);
        self.ranks[var.index()] = self.entries.len() as u32;
    }

    fn sweep_if_due(&mut self) {
        if self.entries.len() <= QUEUE_SLACK * self.ranks.len() {
            return;
        }
        let (mut old, mut new) = (0, 0);
        self.entries.retain(|var| {
            old += 1;
            let is_current = self.ranks[var.index()] == old;
            if is_current {
                new += 1;
                self.ranks[var.index()] = new;
            }
            is_current
        });
        self.release_all();
    }

    /// The variable is open again.
    #[inline(always)]
    pub fn release(&mut self, var: Var) {
        self.cursor = self.cursor.max(self.rank(var));
    }

    pub fn release_all(&mut self) {
        self.cursor = self.entries.len() as u32;
    }

    pub fn first_open(&mut self, trail: &Trail, work: &mut u64) -> Option<Var> {
        while self.cursor > 0 {
            let var = self.entries[self.cursor as usize - 1];
            if trail.is_open(var) && self.rank(var) == self.cursor {
                return Some(var);
            }
            self.cursor -= 1;
            *work += cost::SCAN;
        }
        None
    }
}
