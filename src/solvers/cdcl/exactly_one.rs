//! A small group with exactly one true literal, such as the digits of a cell, is kept as one word with a bit for each
//! member that is still possible.
//!
//! Like the item counts of Dancing Links, the word is kept up to date and restored on backtracking. A true member then
//! visits only the members that are left, and a false one costs one bit in each of its groups. That has far fewer
//! unpredictable branches than moving watches, which pay only in long groups, where few members are watched.

use super::lists::Lists;
use super::literal::Lit;
use super::trail::{Broken, Reason, Trail, Value};
use super::tuning::cost;

/// Set once a member is true. It is two bits, so that such a group never looks down to its last member.
const SETTLED: u32 = 0b11 << MOST_MEMBERS;
/// What a word has room for.
pub(super) const MOST_MEMBERS: usize = 30;

#[derive(Clone, Copy)]
struct Group {
    /// A bit for each member whose value has not been propagated.
    left: u32,
    start: u32,
}

/// What a true literal does to a group.
#[derive(Clone, Copy)]
struct Effect {
    group: u32,
    flips: u32,
}

#[derive(Clone, Default)]
pub(super) struct Choices {
    groups: Vec<Group>,
    members: Vec<Lit>,
    effects: Lists<Effect>,
}

impl Choices {
    /// From two to [`MOST_MEMBERS`] open literals of different variables.
    pub fn add(&mut self, lits: &[Lit]) {
        let group = self.groups.len() as u32;
        self.groups.push(Group { left: (1 << lits.len()) - 1, start: self.members.len() as u32 });
        self.members.extend(lits);
        for (place, &lit) in lits.iter().enumerate() {
            self.effects.push(lit, Effect { group, flips: 1 << place | SETTLED });
            self.effects.push(!lit, Effect { group, flips: 1 << place });
        }
    }

    pub fn members(&self, group: u32) -> &[Lit] {
        let end = self.groups.get(group as usize + 1).map_or(self.members.len(), |next| next.start as usize);
        &self.members[self.groups[group as usize].start as usize..end]
    }

    #[inline(always)]
    pub fn propagate(&mut self, lit: Lit, trail: &mut Trail, work: &mut u64) -> Result<(), Broken> {
        let effects = self.effects.get(lit);
        *work += cost::CHOICE * effects.len() as u64;
        let mut result = Ok(());
        // Every group is changed even after a conflict, because backtracking restores them all.
        for &Effect { group, flips } in effects {
            self.groups[group as usize].left ^= flips;
            let Group { left, start } = self.groups[group as usize];
            let first_of = |bits: u32| self.members[(start + bits.trailing_zeros()) as usize];
            if flips & SETTLED != 0 {
                let mut excluded = left & !SETTLED;
                while excluded != 0 {
                    let other = first_of(excluded);
                    match trail.value(other) {
                        Value::Open => trail.assign(!other, Reason::Literal(lit)),
                        Value::True => result = Err(Broken::Pair(lit, other)),
                        Value::False => {}
                    }
                    excluded &= excluded - 1;
                }
            } else if left & left.wrapping_sub(1) == 0 {
                let last = first_of(left);
                match trail.value(last) {
                    Value::Open => trail.assign(last, Reason::Choice(group)),
                    Value::False => result = Err(Broken::Choice(group)),
                    Value::True => {}
                }
            }
        }
        result
    }

    /// Takes back literals that were propagated.
    pub fn undo(&mut self, lits: &[Lit]) {
        if self.groups.is_empty() {
            return;
        }
        for &lit in lits {
            self.effects.get(lit).iter().for_each(|effect| self.groups[effect.group as usize].left ^= effect.flips);
        }
    }
}
