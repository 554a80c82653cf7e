//! The techniques that sudoku players have names for, found among the [tallies](super::tallies) of any genre.
//!
//! All but the singles are one argument. Some tallies, the *bases*, still need so many true candidates. Every candidate
//! that they have left lies in some other tallies, the *covers*, which have room for just that many. So the covers
//! have no room for any other candidate. A naked pair has two cells as its bases and two values of a house as its
//! covers, a hidden pair has them the other way round, and an X-wing has one value in two rows and in two columns.

use itertools::Itertools;

use super::deduction::{Deduction, Proof};
use super::prober::Finding;
use super::reasoner::{Found, Reasoner, Want};
use super::tallies::{Frame, Tally};
use super::tuning::difficulty;
use crate::model::logic::Method;
use crate::solvers::cdcl::Lit;

/// A base, with a bit for each cover of its frame that its candidates lie in.
type Confined = (usize, u64);

impl Reasoner {
    fn tally(&self, tally: usize) -> &Tally {
        &self.board.tallies.all[tally]
    }

    /// The candidates of a tally that are still open.
    pub fn open_in(&self, tally: usize) -> impl Iterator<Item = Lit> + Clone + '_ {
        self.tally(tally).lits.iter().copied().filter(|&lit| !self.knows(lit) && !self.knows(!lit))
    }

    fn placed_in(&self, tally: usize) -> impl Iterator<Item = Lit> + '_ {
        self.tally(tally).lits.iter().copied().filter(|&lit| self.knows(lit))
    }

    /// How many more of its candidates must be true.
    pub fn need(&self, tally: usize) -> usize {
        self.tally(tally).least.saturating_sub(self.placed_in(tally).count())
    }

    /// How many more may be.
    fn room(&self, tally: usize) -> usize {
        self.tally(tally).most - self.placed_in(tally).count()
    }

    /// A value that has one place left in a house, or a place that has one value left.
    pub fn by_singles(&mut self, _: Want) -> Found {
        let single = |index: usize| {
            let tally = self.tally(index);
            if tally.least != 1 || !self.board.slot_of(tally.lits[0]).has_candidates() {
                return None;
            }
            let lit = self.open_in(index).exactly_one().ok().filter(|_| self.need(index) == 1)?;
            let open_slots = tally.lits.iter().filter(|&&lit| !self.knows(self.board.slot_of(lit).right)).count();
            let (method, difficulty) = match tally.instance {
                None => (Method::LastValue, difficulty::LAST_VALUE),
                Some(_) if open_slots == 1 => (Method::LastPlace, difficulty::ONE_RULE),
                Some(_) if self.is_straight(index) => (Method::LastPlace, difficulty::LAST_PLACE_IN_LINE),
                Some(_) => (Method::LastPlace, difficulty::LAST_PLACE),
            };
            let deduction = self.of_tallies(vec![lit], vec![index], Vec::new(), method, difficulty);
            Some(Deduction { strain: open_slots as u32, ..deduction })
        };
        Ok((0..self.board.tallies.all.len()).filter_map(single).collect())
    }

    /// One base and one cover.
    pub fn by_locked_candidates(&mut self, _: Want) -> Found {
        let mut found = Vec::new();
        for base in (0..self.board.tallies.all.len()).filter(|&base| self.tally(base).instance.is_some()) {
            let Some(first) = self.open_in(base).next().filter(|_| self.need(base) > 0) else { continue };
            for &cover in self.board.tallies.with(first).iter().filter(|&&cover| cover != base) {
                if self.open_in(base).all(|lit| self.tally(cover).lits.binary_search(&lit).is_ok()) {
                    found.extend(self.confinement(&[base], vec![cover]));
                }
            }
        }
        Ok(found)
    }

    /// Pairs and X-wings, and only if there are none, larger sets.
    pub fn by_sets(&mut self, _: Want) -> Found {
        const LARGEST_SET: usize = 4;
        let (board, mut found) = (self.board.clone(), Vec::new());
        let frames = board.tallies.frames(&board).iter().map(|frame| (frame, self.confined(frame))).collect_vec();
        for size in 2..=LARGEST_SET {
            self.prober.poll()?;
            for (frame, bases) in frames.iter().filter(|_| found.is_empty()).collect_vec() {
                for_each_set(bases, size, &mut Vec::new(), 0, &mut |bases, covers| {
                    let covers = frame.covers.iter().enumerate().filter(|(bit, _)| covers >> bit & 1 == 1);
                    found.extend(self.confinement(bases, covers.map(|(_, &cover)| cover).collect()));
                });
            }
        }
        Ok(found)
    }

    /// The bases that are in need, and whose candidates all lie in covers.
    fn confined(&self, frame: &Frame) -> Vec<Confined> {
        let bit = |lit| {
            let position = self.board.tallies.with(lit).iter().find_map(|tally| frame.covers.binary_search(tally).ok());
            position.map(|position| 1 << position)
        };
        let covers = |base| self.open_in(base).try_fold(0, |covers: u64, lit| Some(covers | bit(lit)?));
        frame
            .bases
            .iter()
            .filter(|&&base| self.need(base) > 0)
            .filter_map(|&base| Some((base, covers(base)?)))
            .collect()
    }

    /// What follows if the bases fill these covers, which hold all their candidates.
    fn confinement(&self, bases: &[usize], covers: Vec<usize>) -> Option<Deduction> {
        if bases.iter().map(|&base| self.need(base)).sum::<usize>()
            != covers.iter().map(|&cover| self.room(cover)).sum::<usize>()
        {
            return None;
        }
        let is_in_base = |lit: &Lit| bases.iter().any(|&base| self.tally(base).lits.binary_search(lit).is_ok());
        let others = covers.iter().flat_map(|&cover| self.open_in(cover)).filter(|lit| !is_in_base(lit));
        let lits = others.map(|lit| !lit).collect_vec();
        let are_entries = self.board.entry(*lits.first()?).is_some();
        let (size, is_cell) = (bases.len(), |tally: usize| self.tally(tally).instance.is_none());
        let (method, difficulty) = match size {
            // Where ruling a candidate out is an entry, this needs no pencil marks.
            1 if are_entries => (Method::Locked, difficulty::TWO_RULES),
            1 => (Method::Locked, difficulty::LOCKED),
            _ if is_cell(bases[0]) => (Method::Naked(size), difficulty::NAKED[size - 2]),
            _ if is_cell(covers[0]) => (Method::Hidden(size), difficulty::HIDDEN[size - 2]),
            _ if bases.iter().chain(&covers).all(|&tally| self.is_straight(tally)) => {
                (Method::Fish(size), difficulty::FISH[size - 2])
            }
            _ => (Method::Locked, difficulty::FISH[size - 2]),
        };
        Some(self.of_tallies(lits, bases.to_vec(), covers, method, difficulty))
    }

    /// Whether all its cells are in one row, or in one column.
    fn is_straight(&self, tally: usize) -> bool {
        let cells = || self.tally(tally).lits.iter().flat_map(|&lit| &self.board.slot_of(lit).cells);
        cells().map(|cell| cell.row).all_equal() || cells().map(|cell| cell.column).all_equal()
    }

    fn of_tallies(
        &self,
        lits: Vec<Lit>,
        bases: Vec<usize>,
        covers: Vec<usize>,
        method: Method,
        difficulty: u32,
    ) -> Deduction {
        let mut grounds = Vec::new();
        for &tally in bases.iter().chain(&covers) {
            grounds.extend(self.tally(tally).instance.map(|instance| self.board.selectors[instance]));
            grounds.extend(self.placed_in(tally));
        }
        let in_bases = bases.iter().flat_map(|&base| &self.tally(base).lits);
        grounds.extend(in_bases.map(|&lit| !lit).filter(|&lit| self.knows(lit)));
        let findings = lits.into_iter().map(|lit| Finding { lit, grounds: grounds.clone(), cases: 0 }).collect();
        Deduction {
            proof: Proof::Tallies { bases, covers },
            ..Deduction::new(&self.board, findings, method, difficulty)
        }
    }
}

/// Visits each way to add to the `chosen` bases until there are `size`, which lie in no more covers than that.
fn for_each_set(
    rest: &[Confined],
    size: usize,
    chosen: &mut Vec<usize>,
    covers: u64,
    visit: &mut dyn FnMut(&[usize], u64),
) {
    if chosen.len() == size {
        return visit(chosen, covers);
    }
    for (index, &(base, own)) in rest.iter().enumerate() {
        if (covers | own).count_ones() as usize <= size {
            chosen.push(base);
            for_each_set(&rest[index + 1..], size, chosen, covers | own, visit);
            chosen.pop();
        }
    }
}
