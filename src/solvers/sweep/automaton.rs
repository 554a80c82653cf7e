//! The machine of a decision diagram. Its state is the node that the values so far lead to, and a turn is one look-up.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::machine::{Machine, Outlook, State, bits_for};
use super::tuning::BRANCH_WORK;
use super::{Diagram, Diagrams, Level};

const DEAD: u32 = u32::MAX;

pub(crate) struct Automaton {
    turns: Vec<Turn>,
}

struct Turn {
    states_before: usize,
    /// By value, and then by state.
    next: Vec<u32>,
    states: usize,
    passing: f64,
}

impl Automaton {
    /// For a condition that is no constant. It comes with the variables that it reads.
    pub fn new(diagrams: &mut Diagrams, condition: Diagram) -> (Vec<Level>, Self) {
        let (support, fails) = (diagrams.support(condition), diagrams.constant(0));
        // Each node comes with its part of the partial solutions.
        let (mut nodes, mut turns) = (vec![(condition, 1.0)], Vec::new());
        for &(level, values) in &support {
            let (mut later, mut parts) = (IndexSet::<Diagram, FxBuildHasher>::default(), Vec::new());
            let mut next = Vec::with_capacity(values * nodes.len());
            for value in 0..values {
                for &(node, part) in &nodes {
                    let child = diagrams.given(node, level, value);
                    if child == fails {
                        next.push(DEAD);
                        continue;
                    }
                    let state = later.insert_full(child).0;
                    parts.resize(later.len(), 0.0);
                    parts[state] += part / values as f64;
                    next.push(state as u32);
                }
            }
            diagrams.work += BRANCH_WORK / 4 * next.len() as u64;
            let passing: f64 = parts.iter().sum();
            turns.push(Turn { states_before: nodes.len(), next, states: later.len(), passing });
            nodes = later.into_iter().zip(parts.into_iter().map(|part| part / passing)).collect();
        }
        (support.into_iter().map(|(level, _)| level).collect(), Self { turns })
    }
}

impl Machine for Automaton {
    fn widths(&self) -> Vec<u32> {
        vec![bits_for(self.turns.iter().map(|turn| turn.states as u64 - 1).max().unwrap_or(0))]
    }

    #[inline(always)]
    fn read(&mut self, turn: usize, value: usize, state: &mut State<'_>) -> bool {
        let Turn { states_before, next, .. } = &self.turns[turn];
        let next = next[value * states_before + state.get(0) as usize];
        state.set(0, if next == DEAD { 0 } else { next.into() });
        next != DEAD
    }

    fn outlook(&self, turn: usize) -> Outlook {
        Outlook { states: self.turns[turn].states as f64, passing: self.turns[turn].passing }
    }
}
