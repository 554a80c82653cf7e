//! This propagator says that an automaton accepts a line, such as one that has the runs of a nonogram's clue.
//!
//! One pass from each end finds every symbol that a cell can still have, as in Pesant's propagator for regular languages
//! (2004). A set of states is a few machine words. Most moves of an automaton for runs lead to the next state or to the
//! same one, so a shift and two masks make all of those at once.

use crate::solvers::cdcl::tuning::cost;
use crate::solvers::cdcl::{Conflict, Context, Lit, Past, Propagator, Solver};

/// The note for the guard's negation. Other notes are positions among the literals.
const GUARD: u32 = u32::MAX;

/// A nondeterministic automaton in which each state matches one symbol, as in Glushkov's construction.
#[derive(Clone, Debug, Default)]
pub(crate) struct Automaton {
    /// For each state, the symbol of a cell that is in it.
    pub symbols: Vec<usize>,
    /// The states of two cells that may follow each other.
    pub moves: Vec<[usize; 2]>,
    /// The states that the first cell may be in.
    pub starts: Vec<usize>,
    /// The states that the last cell may be in.
    pub ends: Vec<usize>,
}

#[cfg(test)]
impl Automaton {
    pub fn accepts(&self, line: &[usize]) -> bool {
        let (mut reached, mut matched) = (self.starts.clone(), Vec::new());
        for &symbol in line {
            matched = reached.into_iter().filter(|&state| self.symbols[state] == symbol).collect();
            reached = self.moves.iter().filter(|[from, _]| matched.contains(from)).map(|&[_, to]| to).collect();
        }
        matched.iter().any(|state| self.ends.contains(state))
    }
}

/// A line in black and white has two symbols and no jumps, and `PLAIN_WORDS` is then enough words for it. That changes
/// no result, but lets the compiler unroll the inner loops. Any line may have 0.
#[derive(Clone)]
pub(crate) struct Runs<const PLAIN_WORDS: usize = 0> {
    guard: Lit,
    /// Cell by cell, a literal for each symbol.
    lits: Vec<Lit>,
    /// For each of them, whether the cell may have that symbol.
    is_possible: Vec<bool>,
    masks: Masks<PLAIN_WORDS>,
    /// For each cell, the states from which the cells after it can be matched.
    endings: Vec<u64>,
    /// The states that the cells before the current one can lead to.
    reached: Vec<u64>,
    next: Vec<u64>,
}

/// An automaton as sets of states.
#[derive(Clone)]
struct Masks<const PLAIN_WORDS: usize> {
    symbols: usize,
    starts: Vec<u64>,
    /// Word by word, the states of each symbol.
    of_symbols: Vec<u64>,
    shifts: Vec<Shift>,
    jumps: Jumps,
    jumps_back: Jumps,
}

/// The usual moves, for one word of states.
#[derive(Clone)]
struct Shift {
    /// Those that may follow the state before them.
    entered: u64,
    /// Those that may follow themselves.
    repeated: u64,
}

/// The moves that a shift does not make.
#[derive(Clone, Default)]
struct Jumps {
    /// The states that have any.
    sources: Vec<u64>,
    targets: Vec<Vec<usize>>,
}

fn insert(set: &mut [u64], state: usize) {
    set[state / 64] |= 1 << (state % 64);
}

fn set_of(words: usize, states: impl IntoIterator<Item = usize>) -> Vec<u64> {
    let mut set = vec![0; words];
    states.into_iter().for_each(|state| insert(&mut set, state));
    set
}

fn is_jump(&[from, to]: &[usize; 2]) -> bool {
    to != from && to != from + 1
}

impl Jumps {
    fn new(moves: impl Iterator<Item = [usize; 2]>) -> Self {
        let mut jumps = Self::default();
        for [from, to] in moves {
            if jumps.targets.len() <= from {
                jumps.targets.resize(from + 1, Vec::new());
                jumps.sources.resize(from / 64 + 1, 0);
            }
            jumps.targets[from].push(to);
            insert(&mut jumps.sources, from);
        }
        jumps
    }

    fn make(&self, from: impl Fn(usize) -> u64, to: &mut [u64]) {
        for (word, sources) in self.sources.iter().enumerate() {
            let mut jumping = sources & from(word);
            while jumping != 0 {
                let state = 64 * word + jumping.trailing_zeros() as usize;
                self.targets[state].iter().for_each(|&target| insert(to, target));
                jumping &= jumping - 1;
            }
        }
    }
}

impl<const PLAIN_WORDS: usize> Masks<PLAIN_WORDS> {
    fn new(automaton: &Automaton, symbols: usize) -> Self {
        let words = automaton.symbols.len().div_ceil(64).max(PLAIN_WORDS);
        let mut of_symbols = vec![0; words * symbols];
        for (state, &symbol) in automaton.symbols.iter().enumerate() {
            of_symbols[state / 64 * symbols + symbol] |= 1 << (state % 64);
        }
        let moves = || automaton.moves.iter().copied();
        let moved_by = |step: usize| set_of(words, moves().filter(|&[from, to]| to == from + step).map(|[_, to]| to));
        let shifts = moved_by(1).into_iter().zip(moved_by(0)).map(|(entered, repeated)| Shift { entered, repeated });
        Self {
            symbols,
            starts: set_of(words, automaton.starts.iter().copied()),
            of_symbols,
            shifts: shifts.collect(),
            jumps: Jumps::new(moves().filter(is_jump)),
            jumps_back: Jumps::new(moves().filter(is_jump).map(|[from, to]| [to, from])),
        }
    }

    fn words(&self) -> usize {
        if PLAIN_WORDS > 0 { PLAIN_WORDS } else { self.starts.len() }
    }

    fn symbols(&self) -> usize {
        if PLAIN_WORDS > 0 { 2 } else { self.symbols }
    }

    /// Those of one word's states whose symbol is possible in a cell.
    #[inline]
    fn matching(&self, word: usize, is_possible: &[bool]) -> u64 {
        let symbols = self.symbols();
        let each = self.of_symbols[..self.words() * symbols][word * symbols..].iter().zip(&is_possible[..symbols]);
        each.fold(0, |all, (&states, &is_possible)| all | (states * u64::from(is_possible)))
    }

    /// From the states that a cell may be in to those of the next.
    #[inline]
    fn step(&self, states: &[u64], is_possible: &[bool], after: &mut [u64]) {
        let words = self.words();
        let (states, shifts, after) = (&states[..words], &self.shifts[..words], &mut after[..words]);
        let matched = |word: usize| states[word] & self.matching(word, is_possible);
        let mut carry = 0;
        for word in 0..words {
            let matched = matched(word);
            after[word] = (matched << 1 | carry) & shifts[word].entered | matched & shifts[word].repeated;
            carry = matched >> 63;
        }
        if PLAIN_WORDS == 0 {
            self.jumps.make(matched, after);
        }
    }

    #[inline]
    fn step_back(&self, states: &[u64], is_possible: &[bool], before: &mut [u64]) {
        let words = self.words();
        let (states, shifts, before) = (&states[..words], &self.shifts[..words], &mut before[..words]);
        let matched = |word: usize| states[word] & self.matching(word, is_possible);
        let mut carry = 0;
        for word in (0..words).rev() {
            let matched = matched(word);
            let entered = matched & shifts[word].entered;
            before[word] = entered >> 1 | carry | matched & shifts[word].repeated;
            carry = entered << 63;
        }
        if PLAIN_WORDS == 0 {
            self.jumps_back.make(matched, before);
        }
    }
}

impl Runs {
    /// `lits` has, cell by cell, a literal for each of the `symbols`. Where the guard holds, other constraints must see
    /// that each cell has just one. There is at least one cell.
    pub fn add(solver: &mut Solver, guard: Lit, lits: Vec<Lit>, symbols: usize, automaton: &Automaton) {
        let is_plain = symbols == 2 && !automaton.moves.iter().any(is_jump);
        let add = match automaton.symbols.len().div_ceil(64) {
            1 if is_plain => Runs::<1>::add_to,
            2 if is_plain => Runs::<2>::add_to,
            3 if is_plain => Runs::<3>::add_to,
            4 if is_plain => Runs::<4>::add_to,
            5..=6 if is_plain => Runs::<6>::add_to,
            7..=10 if is_plain => Runs::<10>::add_to,
            11..=16 if is_plain => Runs::<16>::add_to,
            _ => Runs::<0>::add_to,
        };
        add(solver, guard, lits, symbols, automaton);
    }
}

impl<const PLAIN_WORDS: usize> Runs<PLAIN_WORDS> {
    fn add_to(solver: &mut Solver, guard: Lit, lits: Vec<Lit>, symbols: usize, automaton: &Automaton) {
        let watched: Vec<Lit> = lits.iter().map(|&lit| !lit).chain([guard]).collect();
        solver.add_propagator(Self::new(guard, lits, symbols, automaton), &watched);
    }

    pub fn new(guard: Lit, lits: Vec<Lit>, symbols: usize, automaton: &Automaton) -> Self {
        let masks = Masks::new(automaton, symbols);
        let (words, cells) = (masks.words(), lits.len() / symbols);
        let mut endings = vec![0; words * (cells - 1)];
        endings.extend(set_of(words, automaton.ends.iter().copied()));
        let is_possible = vec![true; lits.len()];
        Self { guard, lits, is_possible, masks, endings, reached: vec![0; words], next: vec![0; words] }
    }

    fn cells(&self) -> usize {
        self.lits.len() / self.masks.symbols()
    }

    fn read_line(&mut self, is_true: impl Fn(Lit) -> bool) {
        self.is_possible.iter_mut().zip(&self.lits).for_each(|(is_possible, &lit)| *is_possible = !is_true(!lit));
    }

    /// Fills in the endings, and goes to the first cell.
    fn match_backwards(&mut self) {
        let (words, symbols) = (self.masks.words(), self.masks.symbols());
        for cell in (1..self.cells()).rev() {
            let (before, own) = self.endings[(cell - 1) * words..].split_at_mut(words);
            self.masks.step_back(own, &self.is_possible[cell * symbols..], before);
        }
        self.reached.copy_from_slice(&self.masks.starts);
    }

    /// Whether the line has a match in which the current cell has this symbol.
    #[inline]
    fn has_match(&self, cell: usize, symbol: usize) -> bool {
        let (words, symbols) = (self.masks.words(), self.masks.symbols());
        let (reached, endings) = (&self.reached[..words], &self.endings[cell * words..][..words]);
        let of_symbols = &self.masks.of_symbols[..words * symbols];
        (0..words).any(|word| reached[word] & endings[word] & of_symbols[word * symbols + symbol] != 0)
    }

    #[inline]
    fn pass(&mut self, cell: usize) {
        self.masks.step(&self.reached, &self.is_possible[cell * self.masks.symbols()..], &mut self.next);
        std::mem::swap(&mut self.reached, &mut self.next);
    }

    fn work(&self) -> u64 {
        cost::STATES * (self.masks.words() * (self.lits.len() / 2 + 1)) as u64
    }
}

impl<const PLAIN_WORDS: usize> Propagator for Runs<PLAIN_WORDS> {
    fn propagate(&mut self, context: &mut Context<'_>) -> Result<(), Conflict> {
        if context.is_false(self.guard) {
            return Ok(());
        }
        context.spend(self.work());
        self.read_line(|lit| context.is_true(lit));
        self.match_backwards();
        let symbols = self.masks.symbols();
        if !(0..symbols).any(|symbol| self.is_possible[symbol] && self.has_match(0, symbol)) {
            return context.imply(!self.guard, GUARD);
        }
        if !context.is_true(self.guard) {
            return Ok(());
        }
        for cell in 0..self.cells() {
            let is_open = self.is_possible[cell * symbols..][..symbols].iter().filter(|&&is| is).count() > 1;
            for symbol in 0..symbols {
                let position = cell * symbols + symbol;
                if is_open && self.is_possible[position] && !self.has_match(cell, symbol) {
                    context.imply(!self.lits[position], position as u32)?;
                }
            }
            self.pass(cell);
        }
        Ok(())
    }

    /// Takes the opposite of what was implied, and allows again each symbol with which the line still has no match.
    fn explain(&mut self, _lit: Lit, note: u32, past: &mut Past<'_>, because: &mut Vec<Lit>) {
        past.spend(self.work());
        self.read_line(|lit| past.is_true(lit));
        let symbols = self.masks.symbols();
        let implied = (note != GUARD).then_some(note as usize / symbols);
        if let Some(cell) = implied {
            self.is_possible[cell * symbols..][..symbols].fill(false);
            self.is_possible[note as usize] = true;
            because.push(self.guard);
        }
        self.match_backwards();
        for cell in 0..self.cells() {
            for symbol in 0..symbols {
                let position = cell * symbols + symbol;
                if self.is_possible[position] || Some(cell) == implied {
                    continue;
                }
                if self.has_match(cell, symbol) {
                    because.push(!self.lits[position]);
                } else {
                    self.is_possible[position] = true;
                }
            }
            self.pass(cell);
        }
    }
}
