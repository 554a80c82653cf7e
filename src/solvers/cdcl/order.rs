//! This chooses the variable to decide next, favouring those that recent conflicts have met.
//!
//! The search has two modes, which `restarts` describes. As in CaDiCaL, the focused mode takes its variables from the
//! `queue`, which follows the latest conflict closely, and the stable mode from the `heap`, which changes slowly. Until
//! conflicts say otherwise, variables are decided in the order of their making.

use super::heap::Heap;
use super::literal::{Lit, Var};
use super::queue::Queue;
use super::restarts::Mode;
use super::trail::Trail;
use super::tuning::cost;
use crate::base::random::Random;

#[derive(Clone, Default)]
pub(super) struct Order {
    mode: Mode,
    queue: Queue,
    heap: Heap,
    /// How many variables have been put in order. Later ones wait for the next solve.
    admitted: usize,
    variable_count: usize,
}

impl Order {
    pub fn add_variable(&mut self) {
        self.queue.add_variable();
        self.variable_count += 1;
    }

    /// The heap is filled again when the mode next changes.
    fn start_afresh_in_heap(&mut self) {
        self.heap = Heap::default();
        self.mode = Mode::Focused;
        self.queue.release_all();
    }

    pub fn admit_new_variables(&mut self) {
        if self.admitted < self.variable_count {
            let new: Vec<Var> = (self.admitted..self.variable_count).map(Var::new).collect();
            self.put_first(&new);
        }
    }

    pub fn shuffle(&mut self, random: &mut Random) {
        let mut vars: Vec<Var> = (0..self.variable_count).map(Var::new).collect();
        random.shuffle(&mut vars);
        self.start_afresh_in_heap();
        self.put_first(&vars);
    }

    fn put_first(&mut self, vars: &[Var]) {
        self.admitted = self.variable_count;
        self.queue.put_first(vars);
        if self.mode == Mode::Stable {
            self.heap.grow_to(self.admitted);
            vars.iter().for_each(|&var| self.heap.insert(var));
        }
    }

    pub fn set_mode(&mut self, mode: Mode) {
        if std::mem::replace(&mut self.mode, mode) == mode {
            return;
        }
        self.queue.release_all();
        if mode == Mode::Stable {
            self.heap.grow_to(self.admitted);
            let mut vars: Vec<Var> = (0..self.variable_count).map(Var::new).collect();
            // Variables without a score stay near their place in the queue, which a seed may have shuffled.
            vars.sort_by_key(|&var| std::cmp::Reverse(self.queue.rank(var)));
            vars.into_iter().for_each(|var| self.heap.insert(var));
        }
    }

    /// Favours the variables that a conflict met. They all have values.
    pub fn bump(&mut self, vars: &[Var], work: &mut u64) {
        *work += cost::BUMP * vars.len() as u64;
        match self.mode {
            Mode::Focused => self.queue.bump(vars),
            Mode::Stable => {
                vars.iter().for_each(|&var| self.heap.bump(var));
                self.heap.decay();
            }
        }
    }

    /// These literals are about to lose their values.
    pub fn release(&mut self, lits: &[Lit]) {
        let vars = lits.iter().map(|lit| lit.var());
        match self.mode {
            Mode::Focused => vars.for_each(|var| self.queue.release(var)),
            Mode::Stable => vars.for_each(|var| self.heap.insert(var)),
        }
    }

    /// Some variable must be open.
    pub fn next(&mut self, trail: &Trail, work: &mut u64) -> Var {
        let open = match self.mode {
            Mode::Focused => self.queue.first_open(trail, work),
            Mode::Stable => self.heap.first_open(trail, work),
        };
        open.expect("every open variable is in the order")
    }
}
