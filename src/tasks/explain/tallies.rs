//! The counts that rules state, such as "just one of these nine candidates is true".
//!
//! They are read off the form of each instance, so a technique that is built on them works for any genre: a row of a
//! sudoku, a room of a Suguru and a region of a Star battle all come out as tallies.

use std::ops::Range;
use std::sync::OnceLock;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::board::Board;
use super::tuning::LARGEST_SCOPE;
use crate::model::logic::{Term, TermForm};
use crate::solvers::cdcl::Lit;

/// So many of these literals are true. Each says that a slot has a value.
pub(super) struct Tally {
    /// `None` if it only says that a slot has one of its values.
    pub instance: Option<usize>,
    /// Sorted.
    pub lits: Vec<Lit>,
    pub least: usize,
    pub most: usize,
    /// The value, if they are all about the same one.
    pub value: Option<i64>,
}

/// Two sets of tallies, in each of which no two share a literal. Subsets and fish are found between them.
pub(super) struct Frame {
    pub bases: Vec<usize>,
    pub covers: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Tallies {
    pub all: Vec<Tally>,
    /// By instance.
    ranges: Vec<Range<usize>>,
    is_whole: Vec<bool>,
    is_house: Vec<bool>,
    with_lit: FxHashMap<Lit, Vec<usize>>,
    of_slot: FxHashMap<usize, usize>,
    frames: OnceLock<Vec<Frame>>,
}

impl Tallies {
    pub fn new(board: &Board) -> Self {
        let mut tallies = Self::default();
        for (index, instance) in board.logic.instances.iter().enumerate() {
            let mut reader = Reader { board, instance: index, found: Vec::new(), limits: Vec::new() };
            let is_whole = index < board.first_pattern && reader.read(instance.condition, true);
            let has_candidates = |&lit: &Lit| board.slot_of(lit).has_candidates();
            let is_once = |tally: &Tally| tally.most == 1 && tally.lits.iter().all(has_candidates);
            tallies.is_house.push(is_whole && reader.found.iter().all(is_once));
            tallies.is_whole.push(is_whole);
            tallies.ranges.push(tallies.all.len()..tallies.all.len() + reader.found.len());
            tallies.all.append(&mut reader.found);
        }
        for (index, slot) in board.slots.iter().enumerate().filter(|(_, slot)| slot.is_sought && slot.has_candidates())
        {
            let lits = slot.choices().map(|(_, lit)| lit).sorted_unstable().collect();
            tallies.of_slot.insert(index, tallies.all.len());
            tallies.all.push(Tally { instance: None, lits, least: 1, most: 1, value: None });
        }
        for (index, tally) in tallies.all.iter().enumerate() {
            tally.lits.iter().for_each(|&lit| tallies.with_lit.entry(lit).or_default().push(index));
        }
        tallies
    }

    pub fn of_instance(&self, instance: usize) -> &[Tally] {
        &self.all[self.ranges[instance].clone()]
    }

    /// The one tally that is all that an instance says.
    pub fn only_one_of(&self, instance: usize) -> Option<&Tally> {
        self.of_instance(instance).iter().exactly_one().ok().filter(|_| self.is_whole[instance])
    }

    /// Whether an instance says no more than that values do not repeat, and perhaps that each comes once.
    pub fn is_house(&self, instance: usize) -> bool {
        self.is_house[instance]
    }

    pub fn with(&self, lit: Lit) -> &[usize] {
        self.with_lit.get(&lit).map_or(&[], Vec::as_slice)
    }

    /// The tallies of rules by which a candidate, if it is true, crosses out the same value elsewhere.
    pub fn seen_by(&self, lit: Lit) -> impl Iterator<Item = &Tally> {
        self.with(lit).iter().map(|&tally| &self.all[tally]).filter(|tally| tally.most == 1 && tally.value.is_some())
    }

    /// They are made when first needed, which in an easy puzzle is never.
    pub fn frames(&self, board: &Board) -> &[Frame] {
        self.frames.get_or_init(|| {
            let mut frames = self.frames_in_houses(board);
            frames.extend(self.frames_of_one_value(board));
            frames.retain(|frame| frame.bases.len() > 1 && (2..=u64::BITS as usize).contains(&frame.covers.len()));
            frames
        })
    }

    /// The cells of a house against its values, and the other way round.
    fn frames_in_houses(&self, board: &Board) -> Vec<Frame> {
        let mut frames = Vec::new();
        for (instance, range) in self.ranges.iter().enumerate() {
            let values = range.clone().filter(|&tally| self.all[tally].value.is_some()).collect_vec();
            if values.len() > 2 && values.iter().map(|&tally| self.all[tally].value).all_unique() {
                let cells = board.scopes[instance].slots.iter().filter_map(|slot| self.of_slot.get(slot)).copied();
                frames.push(Frame { bases: cells.clone().collect(), covers: values.clone() });
                frames.push(Frame { bases: values, covers: cells.collect() });
            }
        }
        frames
    }

    /// For one value, the rows against the columns, and so on for every two families of regions.
    fn frames_of_one_value(&self, board: &Board) -> Vec<Frame> {
        // One rule may be about both rows and columns, so a family ends where two of its tallies would overlap.
        let mut families: Vec<((usize, i64), Vec<usize>)> = Vec::new();
        let mut latest: FxHashMap<(usize, i64), (usize, FxHashSet<Lit>)> = FxHashMap::default();
        for (index, tally) in self.all.iter().enumerate().filter(|(_, tally)| tally.lits.len() > 2) {
            let Some(key) = tally.instance.map(|instance| board.logic.instances[instance].rule).zip(tally.value) else {
                continue;
            };
            if latest.get(&key).is_none_or(|(_, taken)| tally.lits.iter().any(|lit| taken.contains(lit))) {
                latest.insert(key, (families.len(), FxHashSet::default()));
                families.push((key, Vec::new()));
            }
            let (family, taken) = latest.get_mut(&key).expect("the family is there, or has just been added");
            taken.extend(&tally.lits);
            families[*family].1.push(index);
        }
        // Clues that count their neighbours fall into many small families, which make no fish.
        let counts = families.iter().map(|&(key, _)| key).counts();
        families.retain(|(key, _)| counts[key] <= MOST_FAMILIES);
        let pairs = families.iter().cartesian_product(&families).filter(|(a, b)| a.0.1 == b.0.1 && a.1 != b.1);
        pairs.map(|((_, bases), (_, covers))| Frame { bases: bases.clone(), covers: covers.clone() }).collect()
    }
}

/// Rows, columns, boxes and diagonals.
const MOST_FAMILIES: usize = 4;

/// Finds the tallies in one instance.
struct Reader<'a> {
    board: &'a Board,
    instance: usize,
    found: Vec<Tally>,
    /// Numbers, each with the most that the instance lets it be.
    limits: Vec<(Term, i64)>,
}

impl Reader<'_> {
    /// Returns whether the tallies say all that it takes for the condition to have this truth.
    fn read(&mut self, condition: Term, sign: bool) -> bool {
        let (board, terms) = (self.board, &self.board.logic.terms);
        match (terms.form(condition), sign) {
            (&TermForm::Not(inner), _) => self.read(inner, !sign),
            (TermForm::And(operands), true) | (TermForm::Or(operands), false) => {
                let limit = |&operand: &Term| match *terms.form(operand) {
                    TermForm::AtMost(number, most) if sign => Some((number, most)),
                    _ => None,
                };
                self.limits.extend(operands.iter().filter_map(limit));
                operands.iter().filter(|&&operand| !self.read(operand, sign)).count() == 0
            }
            (TermForm::Or(operands), true) | (TermForm::And(operands), false) => {
                let lits: Option<Vec<Lit>> = operands.iter().map(|&operand| board.lit_of(operand)).collect();
                let count = operands.len() as i64;
                lits.is_some_and(|lits| if sign { self.add(lits, 1, count) } else { self.add(lits, 0, count - 1) })
            }
            (&TermForm::Is(sum, total), true) => self.read_sum(sum, total, total),
            (&TermForm::AtMost(sum, most), true) => self.read_sum(sum, terms.bounds(sum).low, most),
            (&TermForm::AtMost(sum, most), false) => self.read_sum(sum, most + 1, terms.bounds(sum).high),
            (TermForm::Distinct(numbers), true) => self.read_distinct(numbers),
            (&TermForm::Equal(a, b), false) => self.read_distinct(&[a, b]),
            _ => false,
        }
    }

    fn read_sum(&mut self, sum: Term, least: i64, most: i64) -> bool {
        let TermForm::Sum { parts, constant } = self.board.logic.terms.form(sum) else { return false };
        // Taking a condition away is adding its opposite, less 1.
        let lit = |&(coefficient, part): &(i64, Term)| match coefficient {
            1 => self.board.lit_of(part),
            -1 => self.board.lit_of(part).map(|lit| !lit),
            _ => None,
        };
        let shift = parts.iter().filter(|&&(coefficient, _)| coefficient < 0).count() as i64 - constant;
        parts.iter().map(lit).collect::<Option<_>>().is_some_and(|lits| self.add(lits, least + shift, most + shift))
    }

    fn read_distinct(&mut self, numbers: &[Term]) -> bool {
        let mut takers = Vec::new();
        for &number in numbers {
            let Some(slot) = self.board.slot_of_term(number).map(|slot| &self.board.slots[slot]) else { return false };
            let most = self.limits.iter().filter(|&&(limited, _)| limited == number).map(|&(_, most)| most).min();
            for (value, lit) in slot.choices() {
                let Some(value) = value else { return false };
                takers.extend(most.is_none_or(|most| value <= most).then_some((value, lit)));
            }
        }
        takers.sort_unstable();
        let by_value = takers.chunk_by(|a, b| a.0 == b.0).collect_vec();
        let least = i64::from(by_value.len() == numbers.len());
        let lits = |takers: &[(i64, Lit)]| takers.iter().map(|&(_, lit)| lit).collect();
        by_value.into_iter().filter(|takers| !self.add(lits(takers), least, 1)).count() == 0
    }

    /// Returns whether it could be added.
    fn add(&mut self, mut lits: Vec<Lit>, least: i64, most: i64) -> bool {
        let (board, count) = (self.board, lits.len());
        let (mut least, mut most) = (least.clamp(0, count as i64) as usize, most.clamp(0, count as i64) as usize);
        // People count what is there, and not what is missing.
        let is_absence = |&lit: &Lit| {
            board
                .fact(lit)
                .is_some_and(|fact| !fact.holds || fact.value == Some(0) && !board.slot_of(lit).has_candidates())
        };
        if lits.iter().all(is_absence) {
            lits.iter_mut().for_each(|lit| *lit = !*lit);
            (least, most) = (count - most, count - least);
        }
        let is_choice = |&lit: &Lit| board.fact(lit).is_some_and(|fact| fact.holds && board.slots[fact.slot].is_sought);
        if count > LARGEST_SCOPE || !lits.iter().all(is_choice) {
            return false;
        }
        lits.sort_unstable();
        match self.found.iter_mut().find(|tally| tally.lits == lits) {
            Some(same) => (same.least, same.most) = (same.least.max(least), same.most.min(most)),
            None => {
                let value = lits.iter().map(|&lit| board.fact(lit)?.value).all_equal_value().ok().flatten();
                self.found.push(Tally { instance: Some(self.instance), lits, least, most, value });
            }
        }
        true
    }
}
