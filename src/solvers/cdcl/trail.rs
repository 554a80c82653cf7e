//! The trail is the present assignment: the true literals in the order in which they became so, each with its reason.
//!
//! Each decision opens a new *level*, which also holds all that was propagated from it. Backtracking cuts the trail at
//! the start of a level. Conflict analysis walks it backwards, which works because a literal always comes after its
//! reason.

use super::literal::{Lit, Var};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Value {
    False,
    True,
    Open,
}

/// What made a literal true.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    /// A decision, an assumption or a fact.
    None,
    /// This one true literal.
    Literal(Lit),
    /// This exactly-one group, whose other members are all false.
    Choice(u32),
    Clause(u32),
    Sum(u32),
    /// A propagator, which has not yet been asked why.
    Unexplained,
    /// A propagator, whose explanation is stored.
    Explained,
}

/// A constraint that the assignment breaks.
#[derive(Clone, Copy)]
pub(super) enum Broken {
    /// These two true literals exclude each other.
    Pair(Lit, Lit),
    Choice(u32),
    Clause(u32),
    Sum(u32),
    Propagator,
}

#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub level: u32,
    pub position: u32,
    pub reason: Reason,
}

/// A decision and what followed from it. An assumption that was already true has an empty level.
#[derive(Clone, Copy)]
pub(super) struct Level {
    pub decision: Lit,
    pub start: u32,
}

#[derive(Clone, Default)]
pub(super) struct Trail {
    values: Vec<Value>,
    origins: Vec<Origin>,
    pub lits: Vec<Lit>,
    /// From level 1. Level 0 has the facts, which hold whatever is assumed.
    pub levels: Vec<Level>,
}

impl Trail {
    pub fn add_variable(&mut self) -> Var {
        self.values.extend([Value::Open; 2]);
        self.origins.push(Origin { level: 0, position: 0, reason: Reason::None });
        Var::new(self.origins.len() - 1)
    }

    pub fn variable_count(&self) -> usize {
        self.origins.len()
    }

    #[inline(always)]
    pub fn value(&self, lit: Lit) -> Value {
        self.values[lit.index()]
    }

    #[inline(always)]
    pub fn is_true(&self, lit: Lit) -> bool {
        self.value(lit) == Value::True
    }

    #[inline(always)]
    pub fn is_false(&self, lit: Lit) -> bool {
        self.value(lit) == Value::False
    }

    #[inline(always)]
    pub fn is_open(&self, var: Var) -> bool {
        self.value(var.is(true)) == Value::Open
    }

    pub fn truth(&self, lit: Lit) -> Option<bool> {
        (self.value(lit) != Value::Open).then_some(self.is_true(lit))
    }

    /// Only meaningful while the literal has a value.
    #[inline(always)]
    pub fn origin(&self, lit: Lit) -> Origin {
        self.origins[lit.var().index()]
    }

    pub fn set_reason(&mut self, lit: Lit, reason: Reason) {
        self.origins[lit.var().index()].reason = reason;
    }

    pub fn was_true_before(&self, lit: Lit, position: usize) -> bool {
        self.is_true(lit) && (self.origin(lit).position as usize) < position
    }

    #[inline(always)]
    pub fn level(&self) -> usize {
        self.levels.len()
    }

    /// How many literals were set up to the end of a level.
    pub fn end_of(&self, level: usize) -> usize {
        self.levels.get(level).map_or(self.lits.len(), |next| next.start as usize)
    }

    /// Whether there is such a level, and its decision was true already.
    pub fn is_empty_level(&self, level: usize) -> bool {
        level <= self.level() && self.end_of(level - 1) == self.end_of(level)
    }

    #[inline(always)]
    pub fn assign(&mut self, lit: Lit, reason: Reason) {
        debug_assert!(self.is_open(lit.var()));
        self.values[lit.index()] = Value::True;
        self.values[(!lit).index()] = Value::False;
        let (level, position) = (self.levels.len() as u32, self.lits.len() as u32);
        self.origins[lit.var().index()] = Origin { level, position, reason };
        self.lits.push(lit);
    }

    /// Opens a level for a literal that is not false.
    pub fn decide(&mut self, decision: Lit) {
        self.levels.push(Level { decision, start: self.lits.len() as u32 });
        if !self.is_true(decision) {
            self.assign(decision, Reason::None);
        }
    }

    pub fn undo_above(&mut self, level: usize) {
        let kept = self.end_of(level);
        for lit in self.lits.drain(kept..) {
            let first = lit.var().is(true).index();
            self.values[first..first + 2].fill(Value::Open);
        }
        self.levels.truncate(level);
    }
}
