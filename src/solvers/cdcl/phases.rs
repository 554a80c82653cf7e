//! When a variable is decided, its *phase* is the value that is tried first.
//!
//! A variable gets the value that it last had (phase saving: Pipatsrisawat and Darwiche, 2007), so a restart loses no
//! solved part. In its stable mode the search aims instead at the longest assignment that had no conflict (target
//! phases: Biere and Fleury, 2020). That length is forgotten from time to time, so that a new target can lead it out of
//! a region with no solution.

use super::literal::{Lit, Var};
use super::restarts::Mode;
use crate::base::random::Random;

#[derive(Clone, Default)]
pub(super) struct Phases {
    saved: Vec<bool>,
    target: Vec<Option<bool>>,
    target_length: usize,
}

impl Phases {
    pub fn add_variable(&mut self) {
        self.saved.push(false);
        self.target.push(None);
    }

    pub fn prefer(&mut self, lit: Lit) {
        let index = lit.var().index();
        (self.saved[index], self.target[index]) = (lit.is_positive(), None);
    }

    pub fn randomise(&mut self, random: &mut Random) {
        (0..self.saved.len()).for_each(|index| self.prefer(Var::new(index).is(random.below(2) == 1)));
        self.forget_target_length();
    }

    pub fn choose(&self, var: Var, mode: Mode) -> Lit {
        let target = self.target[var.index()].filter(|_| mode == Mode::Stable);
        var.is(target.unwrap_or(self.saved[var.index()]))
    }

    pub fn save(&mut self, lits: &[Lit]) {
        lits.iter().for_each(|lit| self.saved[lit.var().index()] = lit.is_positive());
    }

    /// At a conflict: these literals, of the levels before it, had none.
    pub fn note_conflict(&mut self, consistent: &[Lit], mode: Mode) {
        if mode == Mode::Stable && consistent.len() > self.target_length {
            self.target_length = consistent.len();
            consistent.iter().for_each(|lit| self.target[lit.var().index()] = Some(lit.is_positive()));
        }
    }

    pub fn forget_target_length(&mut self) {
        self.target_length = 0;
    }
}
