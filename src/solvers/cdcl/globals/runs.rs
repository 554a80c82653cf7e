//! This propagator says that the stretches of true in a line have given lengths, as in a nonogram. It runs an
//! automaton, with the set of all its possible states in a few machine words.
//!
//! The lengths 2, 1 are the pattern `0 1 1 0 1 0`, in which a `0` may repeat. A state is the place in the pattern that
//! the last cell matched. One pass from each end finds every value that a cell can still have, as in Pesant's
//! propagator for regular languages (2004).

use crate::solvers::cdcl::tuning::cost;
use crate::solvers::cdcl::{Conflict, Context, Lit, Past, Propagator, Solver};

/// The note for the guard's negation. Other notes are cells.
const GUARD: u32 = u32::MAX;

/// Whether a cell may be false, and whether it may be true.
type Choices = [bool; 2];

#[derive(Clone)]
pub(crate) struct Runs {
    guard: Lit,
    line: Vec<Lit>,
    pattern: Pattern,
    choices: Vec<Choices>,
    /// For each gap between cells, the states from which the rest of the line can be matched.
    endings: Vec<u64>,
    states: Vec<u64>,
    next: Vec<u64>,
}

#[derive(Clone)]
struct Pattern {
    /// The places of its `0`s and of its `1`s.
    places: [Vec<u64>; 2],
    last: usize,
}

impl Pattern {
    fn new(lengths: &[u32]) -> Self {
        let mut pattern = vec![false];
        for &length in lengths {
            pattern.extend((0..=length).map(|place| place < length));
        }
        let word = |chunk: &[bool], value| chunk.iter().rev().fold(0, |word, &at| word << 1 | u64::from(at == value));
        let places = [false, true].map(|value| pattern.chunks(64).map(|chunk| word(chunk, value)).collect());
        Self { places, last: pattern.len() - 1 }
    }

    /// The places in one word that a cell can match, as a `0` and as a `1`.
    fn matching(&self, choices: Choices, word: usize) -> [u64; 2] {
        [0, 1].map(|value| if choices[value] { self.places[value][word] } else { 0 })
    }

    fn step(&self, states: &[u64], choices: Choices, after: &mut [u64]) {
        let mut carry = 0;
        for (word, (&states, after)) in states.iter().zip(after).enumerate() {
            let [zeros, ones] = self.matching(choices, word);
            *after = (states << 1 | carry) & (zeros | ones) | states & zeros;
            carry = states >> 63;
        }
    }

    fn step_back(&self, states: &[u64], choices: Choices, before: &mut [u64]) {
        let mut carry = 0;
        for (word, (&states, before)) in states.iter().zip(before).enumerate().rev() {
            let [zeros, ones] = self.matching(choices, word);
            let entered = states & (zeros | ones);
            *before = entered >> 1 | carry | states & zeros;
            carry = entered << 63;
        }
    }
}

impl Runs {
    /// There is at least one length, and none is 0.
    pub fn add(solver: &mut Solver, guard: Lit, line: Vec<Lit>, lengths: &[u32]) {
        let pattern = Pattern::new(lengths);
        let words = pattern.places[0].len();
        let mut endings = vec![0; words * (line.len() + 1)];
        for state in [pattern.last - 1, pattern.last] {
            endings[words * line.len() + state / 64] |= 1 << (state % 64);
        }
        let watched: Vec<Lit> = line.iter().flat_map(|&lit| [lit, !lit]).chain([guard]).collect();
        let (choices, states) = (Vec::new(), vec![0; words]);
        solver.add_propagator(Self { guard, line, pattern, choices, endings, next: states.clone(), states }, &watched);
    }

    fn read_line(&mut self, is_true: impl Fn(Lit) -> bool) {
        self.choices.clear();
        self.choices.extend(self.line.iter().map(|&lit| [!is_true(lit), !is_true(!lit)]));
    }

    /// Fills in the endings, and goes to the first state.
    fn match_backwards(&mut self) {
        let words = self.states.len();
        for (cell, &choices) in self.choices.iter().enumerate().rev() {
            let (before, after) = self.endings[cell * words..].split_at_mut(words);
            self.pattern.step_back(&after[..words], choices, before);
        }
        self.states.fill(0);
        self.states[0] = 1;
    }

    fn can_end(&mut self, cell: usize, choices: Choices) -> bool {
        self.pattern.step(&self.states, choices, &mut self.next);
        let endings = &self.endings[(cell + 1) * self.next.len()..];
        self.next.iter().zip(endings).any(|(states, endings)| states & endings != 0)
    }

    fn advance(&mut self, choices: Choices) {
        self.pattern.step(&self.states, choices, &mut self.next);
        std::mem::swap(&mut self.states, &mut self.next);
    }

    fn work(&self) -> u64 {
        cost::STATES * self.endings.len() as u64
    }
}

impl Propagator for Runs {
    fn propagate(&mut self, context: &mut Context<'_>) -> Result<(), Conflict> {
        if context.is_false(self.guard) {
            return Ok(());
        }
        context.spend(self.work());
        self.read_line(|lit| context.is_true(lit));
        self.match_backwards();
        if self.endings[0] & 1 == 0 {
            return context.imply(!self.guard, GUARD);
        }
        if !context.is_true(self.guard) {
            return Ok(());
        }
        for cell in 0..self.line.len() {
            if self.choices[cell] == [true; 2] {
                if !self.can_end(cell, [true, false]) {
                    context.imply(self.line[cell], 2 * cell as u32 + 1)?;
                } else if !self.can_end(cell, [false, true]) {
                    context.imply(!self.line[cell], 2 * cell as u32)?;
                }
            }
            self.advance(self.choices[cell]);
        }
        Ok(())
    }

    /// Takes the opposite of what was implied, and forgets each cell without which the line still has no match.
    fn explain(&mut self, _lit: Lit, note: u32, past: &mut Past<'_>, because: &mut Vec<Lit>) {
        past.spend(self.work());
        self.read_line(|lit| past.is_true(lit));
        let implied = (note != GUARD).then_some(note as usize / 2);
        if let Some(cell) = implied {
            self.choices[cell] = [note % 2 == 1, note.is_multiple_of(2)];
            because.push(self.guard);
        }
        self.match_backwards();
        for cell in 0..self.line.len() {
            let mut choices = self.choices[cell];
            if choices != [true; 2] && Some(cell) != implied {
                if self.can_end(cell, [true; 2]) {
                    because.push(if choices[1] { self.line[cell] } else { !self.line[cell] });
                } else {
                    choices = [true; 2];
                }
            }
            self.advance(choices);
        }
    }
}
