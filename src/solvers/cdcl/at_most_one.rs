//! An at-most-one constraint is a set of literals that exclude each other. A clause of two literals is kept here too,
//! since it says that their negations do.
//!
//! A group is stored once, where its pairs would take quadratic room. When one member becomes true the others become
//! false, with that member as their whole reason. So there is nothing to watch and nothing to undo.

use super::lists::Lists;
use super::literal::Lit;
use super::trail::{Broken, Reason, Trail, Value};
use super::tuning::cost;

/// What a literal excludes: the members in `start..end`, or if `end` is 0, the one literal whose code is `start`.
#[derive(Clone, Copy)]
struct Excluded {
    start: u32,
    end: u32,
}

#[derive(Clone, Default)]
pub(super) struct Exclusions {
    excluded: Lists<Excluded>,
    members: Vec<Lit>,
}

impl Exclusions {
    /// At most one of these may be true. They are of different variables.
    pub fn add(&mut self, lits: &[Lit]) {
        match *lits {
            [] | [_] => {}
            [one, other] => {
                self.excluded.push(one, Excluded { start: other.0, end: 0 });
                self.excluded.push(other, Excluded { start: one.0, end: 0 });
            }
            _ => {
                let start = self.members.len() as u32;
                self.members.extend(lits);
                let group = Excluded { start, end: self.members.len() as u32 };
                lits.iter().for_each(|&lit| self.excluded.push(lit, group));
            }
        }
    }

    /// Makes false all that a true literal excludes.
    #[inline(always)]
    pub fn propagate(&self, lit: Lit, trail: &mut Trail, work: &mut u64) -> Result<(), Broken> {
        for &Excluded { start, end } in self.excluded.get(lit) {
            let single = [Lit(start)];
            let excluded = if end == 0 { &single } else { &self.members[start as usize..end as usize] };
            *work += cost::GROUP + cost::SCAN * excluded.len() as u64;
            for &other in excluded {
                match trail.value(other) {
                    Value::Open => trail.assign(!other, Reason::Literal(lit)),
                    Value::True if other != lit => return Err(Broken::Pair(lit, other)),
                    _ => {}
                }
            }
        }
        Ok(())
    }
}
