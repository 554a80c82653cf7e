//! This orders the variables by how often recent conflicts met them (VSIDS: Moskewicz and others, 2001, in the
//! exponential form of Eén and Sörensson's MiniSat, 2003).
//!
//! Each conflict adds to the scores of its variables, and the open variable with the highest score is decided next. In
//! place of decaying every score, each conflict adds more than the last. Only the basic operations of IEEE 754 are
//! used, which round alike on every machine.

use super::literal::Var;
use super::trail::Trail;
use super::tuning::{LARGEST_SCORE, SCORE_DECAY, cost};

const ABSENT: u32 = u32::MAX;

#[derive(Clone)]
pub(super) struct Heap {
    /// A binary heap that has at least the open variables.
    entries: Vec<Var>,
    places: Vec<u32>,
    scores: Vec<f64>,
    increment: f64,
}

impl Default for Heap {
    fn default() -> Self {
        Self { entries: Vec::new(), places: Vec::new(), scores: Vec::new(), increment: 1.0 }
    }
}

impl Heap {
    pub fn grow_to(&mut self, variable_count: usize) {
        self.places.resize(variable_count, ABSENT);
        self.scores.resize(variable_count, 0.0);
    }

    #[inline(always)]
    pub fn insert(&mut self, var: Var) {
        if self.places[var.index()] == ABSENT {
            self.entries.push(var);
            self.rise(var, self.entries.len() - 1);
        }
    }

    pub fn bump(&mut self, var: Var) {
        self.scores[var.index()] += self.increment;
        if self.places[var.index()] != ABSENT {
            self.rise(var, self.places[var.index()] as usize);
        }
    }

    pub fn decay(&mut self) {
        self.increment /= SCORE_DECAY;
        if self.increment > LARGEST_SCORE {
            self.scores.iter_mut().for_each(|score| *score /= LARGEST_SCORE);
            self.increment /= LARGEST_SCORE;
        }
    }

    pub fn first_open(&mut self, trail: &Trail, work: &mut u64) -> Option<Var> {
        loop {
            let top = *self.entries.first()?;
            if trail.is_open(top) {
                return Some(top);
            }
            *work += cost::HEAP;
            self.places[top.index()] = ABSENT;
            self.entries.swap_remove(0);
            if let Some(&last) = self.entries.first() {
                self.sink(last, 0);
            }
        }
    }

    fn score_at(&self, place: usize) -> f64 {
        self.scores[self.entries[place].index()]
    }

    fn put(&mut self, var: Var, place: usize) {
        self.entries[place] = var;
        self.places[var.index()] = place as u32;
    }

    fn rise(&mut self, var: Var, mut place: usize) {
        let score = self.scores[var.index()];
        while place > 0 && self.score_at((place - 1) / 2) < score {
            self.put(self.entries[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(var, place);
    }

    fn sink(&mut self, var: Var, mut place: usize) {
        let score = self.scores[var.index()];
        while 2 * place + 1 < self.entries.len() {
            let (left, right) = (2 * place + 1, (2 * place + 2).min(self.entries.len() - 1));
            let child = if self.score_at(right) > self.score_at(left) { right } else { left };
            if self.score_at(child) <= score {
                break;
            }
            self.put(self.entries[child], place);
            place = child;
        }
        self.put(var, place);
    }
}
