//! Clauses of three or more literals are propagated by two watched literals (Moskewicz and others, Chaff, 2001).
//!
//! A clause can only imply something once all but one of its literals are false. So it is looked at only when one of
//! its first two becomes false, and then tries to watch another in that one's place. Nothing has to be undone on
//! backtracking. Each watch carries a *blocker*, another literal of the clause: if that is true, the clause itself need
//! not be read. The search for a new watch goes on from where it last stopped (Gent, 2013), since the clauses of exact
//! cover are long.

use std::ops::Range;

use super::lists::Lists;
use super::literal::Lit;
use super::trail::{Broken, Reason, Trail};
use super::tuning::cost;

/// The words that stand before a clause's literals.
const LENGTH: usize = 0;
const SEARCH_FROM: usize = 1;
const QUALITY: usize = 2;
const HEADER: usize = 3;

/// What decides whether a clause is kept.
#[derive(Clone, Copy)]
pub(super) struct Quality {
    /// The fewest levels that its literals have been seen to span; 0 for a clause that was given and not learnt.
    pub glue: u32,
    /// How many more reductions it survives without being used.
    pub lives: u8,
}

impl Quality {
    pub const GIVEN: Self = Self { glue: 0, lives: 0 };

    fn word(self) -> Lit {
        Lit(self.glue.min(u32::MAX >> 8) << 8 | u32::from(self.lives))
    }
}

#[derive(Clone, Copy)]
struct Watch {
    blocker: Lit,
    clause: u32,
}

/// A clause is named by where it starts in `words`.
#[derive(Clone, Default)]
pub(super) struct Clauses {
    /// Analysis also spells other reasons at the end of this for a moment, so that every reason is a range of it.
    pub words: Vec<Lit>,
    watches: Lists<Watch>,
    first_learnt: Option<u32>,
}

impl Clauses {
    /// Adds a clause that watches its first two literals.
    pub fn add(&mut self, lits: &[Lit], quality: Quality) -> u32 {
        let clause = u32::try_from(self.words.len()).expect("the clauses hold under 2^32 literals");
        self.words.extend([Lit(lits.len() as u32), Lit(2), quality.word()]);
        self.words.extend(lits);
        self.watch(clause);
        if quality.glue > 0 {
            self.first_learnt.get_or_insert(clause);
        }
        clause
    }

    fn watch(&mut self, clause: u32) {
        let [one, other] = self.watched(clause);
        self.watches.push(one, Watch { blocker: other, clause });
        self.watches.push(other, Watch { blocker: one, clause });
    }

    fn watched(&self, clause: u32) -> [Lit; 2] {
        [self.words[clause as usize + HEADER], self.words[clause as usize + HEADER + 1]]
    }

    #[inline(always)]
    pub fn range(&self, clause: u32) -> Range<usize> {
        let first = clause as usize + HEADER;
        first..first + self.words[clause as usize + LENGTH].index()
    }

    pub fn lits(&self, clause: u32) -> &[Lit] {
        &self.words[self.range(clause)]
    }

    pub fn quality(&self, clause: u32) -> Quality {
        let Lit(word) = self.words[clause as usize + QUALITY];
        Quality { glue: word >> 8, lives: word as u8 }
    }

    pub fn set_quality(&mut self, clause: u32, quality: Quality) {
        self.words[clause as usize + QUALITY] = quality.word();
    }

    /// The first learnt clause and all clauses after it, in order.
    pub fn since_first_learnt(&self) -> Vec<u32> {
        let next = |&clause: &u32| Some(self.range(clause).end as u32).filter(|&end| (end as usize) < self.words.len());
        std::iter::successors(self.first_learnt, next).collect()
    }

    /// The literal whose reason this clause is.
    pub fn implied(&self, clause: u32, trail: &Trail) -> Option<Lit> {
        let is_implied = |&lit: &Lit| trail.is_true(lit) && trail.origin(lit).reason == Reason::Clause(clause);
        self.watched(clause).into_iter().find(is_implied)
    }

    /// Of the clauses since the first learnt one, keeps only these, which are in order, and closes the gaps.
    pub fn keep_only(&mut self, kept: &[u32], trail: &mut Trail) {
        let mut watched: Vec<Lit> = self.since_first_learnt().iter().flat_map(|&clause| self.watched(clause)).collect();
        let Some(first) = self.first_learnt.take() else { return };
        watched.sort_unstable();
        watched.dedup();
        watched.into_iter().for_each(|lit| self.watches.retain(lit, |watch| watch.clause < first));

        let mut moved = first;
        for &clause in kept {
            if let Some(lit) = self.implied(clause, trail) {
                trail.set_reason(lit, Reason::Clause(moved));
            }
            let words = clause as usize..self.range(clause).end;
            self.words.copy_within(words.clone(), moved as usize);
            self.watch(moved);
            if self.quality(moved).glue > 0 {
                self.first_learnt.get_or_insert(moved);
            }
            moved += words.len() as u32;
        }
        self.words.truncate(moved as usize);
    }

    /// Visits the clauses that watch a literal that has become false.
    #[inline(always)]
    pub fn propagate(&mut self, falsified: Lit, trail: &mut Trail, work: &mut u64) -> Result<(), Broken> {
        let Range { start, end } = self.watches.range(falsified);
        if start == end {
            return Ok(());
        }
        let (mut kept, mut result, mut spent) = (start, Ok(()), cost::WATCH * (end - start) as u64);
        for index in start..end {
            let Watch { blocker, clause } = self.watches.entries[index];
            self.watches.entries[kept] = Watch { blocker, clause };
            kept += 1;
            if trail.is_true(blocker) {
                continue;
            }
            spent += cost::CLAUSE;
            let lits_end = self.range(clause).end;
            let (header, lits) = self.words[clause as usize..lits_end].split_at_mut(HEADER);
            let other = Lit(lits[0].0 ^ lits[1].0 ^ falsified.0);
            if trail.is_true(other) {
                self.watches.entries[kept - 1].blocker = other;
            } else if let Some(found) = find_watch(lits, header[SEARCH_FROM].index(), trail, &mut spent) {
                header[SEARCH_FROM] = Lit(found as u32);
                let replacement = lits[found];
                if trail.is_true(replacement) {
                    self.watches.entries[kept - 1].blocker = replacement;
                } else {
                    (lits[0], lits[1], lits[found]) = (other, replacement, falsified);
                    self.watches.push(replacement, Watch { blocker: other, clause });
                    kept -= 1;
                }
            } else if trail.is_false(other) {
                self.watches.entries.copy_within(index + 1..end, kept);
                kept += end - index - 1;
                result = Err(Broken::Clause(clause));
                break;
            } else {
                trail.assign(other, Reason::Clause(clause));
            }
        }
        self.watches.truncate(falsified, kept - start);
        *work += spent;
        result
    }
}

/// The place of an unwatched literal that is not false.
#[inline(always)]
fn find_watch(lits: &[Lit], from: usize, trail: &Trail, work: &mut u64) -> Option<usize> {
    let mut search = |range: Range<usize>| {
        let offset = lits[range.clone()].iter().position(|&lit| !trail.is_false(lit));
        *work += cost::SCAN * offset.unwrap_or(range.len()) as u64;
        offset.map(|offset| range.start + offset)
    };
    search(from..lits.len()).or_else(|| search(2..from))
}
