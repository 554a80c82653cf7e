//! `runs`: a propagator where it must hold, and otherwise its automaton as plain conditions.

use std::collections::{BTreeMap, VecDeque};

use itertools::Itertools;

use super::automaton::automaton;
use super::encoder::{Encoder, Target};
use crate::model::logic::{Pattern, Term};
use crate::solvers::cdcl::{Automaton, Lit, Runs};

/// About what one state of the automaton at one cell takes to write.
const SIZE_OF_STATE: usize = 32;

impl<T: Target> Encoder<T> {
    pub(super) fn state_runs(&mut self, guard: Lit, line: &[Term], pattern: &Pattern, sign: bool) {
        let (automaton, values) = automaton(pattern);
        let for_each_cell = 2 * values.len() + automaton.symbols.len() / 64;
        if !self.has_room(line.len().saturating_mul(for_each_cell).saturating_add(automaton.moves.len())) {
            return;
        }
        if sign && self.out.solver().is_some() {
            let lits = line.iter().flat_map(|&cell| self.symbols_of(guard, cell, &values)).collect();
            if let Some(solver) = self.out.solver() {
                Runs::add(solver, guard, lits, values.len(), &automaton);
            }
        } else if let Some(accepts) = self.acceptance(line, &automaton, &values) {
            self.require(guard, accepts, sign);
        }
    }

    /// A literal for each of the values. Under the guard, the cell has no other.
    fn symbols_of(&mut self, guard: Lit, cell: Term, values: &[i64]) -> Vec<Lit> {
        if self.terms.is_condition(cell) && values == [0, 1] {
            let lit = self.literal(cell);
            return vec![!lit, lit];
        }
        let conditions = values.iter().map(|&value| self.terms.is(cell, value)).collect_vec();
        let lits = conditions.into_iter().map(|condition| self.literal(condition)).collect_vec();
        self.clause(lits.iter().copied().chain([!guard]));
        lits
    }

    /// The condition that the automaton accepts the line. `None` if that is too large.
    fn acceptance(&mut self, line: &[Term], automaton: &Automaton, values: &[i64]) -> Option<Term> {
        let (distances, successors) = (distances_to_end(automaton), neighbours(automaton, |&[from, to]| (from, to)));
        // For each state that the next cell may be in, the conditions that lead there.
        let mut ways: BTreeMap<usize, Vec<Term>> =
            automaton.starts.iter().map(|&state| (state, vec![Term::TRUE])).collect();
        let mut accepting = Vec::new();
        for (&cell, cells_left) in line.iter().zip((0..line.len()).rev()) {
            let live = std::mem::take(&mut ways).into_iter().filter(|&(state, _)| distances[state] <= cells_left);
            for (state, leading) in live {
                self.has_room(SIZE_OF_STATE).then_some(())?;
                let both = [self.terms.or(leading), self.terms.is(cell, values[automaton.symbols[state]])];
                let is_in_state = self.terms.and(both);
                successors[state].iter().for_each(|&next| ways.entry(next).or_default().push(is_in_state));
                accepting.extend((cells_left == 0).then_some(is_in_state));
            }
        }
        Some(self.terms.or(accepting))
    }
}

/// For each state, those that its moves lead to once they are `turned`.
fn neighbours(automaton: &Automaton, turned: fn(&[usize; 2]) -> (usize, usize)) -> Vec<Vec<usize>> {
    let mut neighbours = vec![Vec::new(); automaton.symbols.len()];
    automaton.moves.iter().map(turned).for_each(|(from, to)| neighbours[from].push(to));
    neighbours
}

/// For each state, the fewest cells that must follow it.
fn distances_to_end(automaton: &Automaton) -> Vec<usize> {
    let predecessors = neighbours(automaton, |&[from, to]| (to, from));
    let mut distances = vec![usize::MAX; automaton.symbols.len()];
    let mut queue: VecDeque<(usize, usize)> = automaton.ends.iter().map(|&state| (state, 0)).collect();
    while let Some((state, distance)) = queue.pop_front() {
        if distance < distances[state] {
            distances[state] = distance;
            queue.extend(predecessors[state].iter().map(|&before| (before, distance + 1)));
        }
    }
    distances
}
