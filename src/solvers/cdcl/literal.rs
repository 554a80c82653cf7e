//! A variable is true or false, and a literal is a variable or its negation.
//!
//! As in MiniSat, a literal is twice its variable's number, plus 1 if it is negated. So negation flips one bit, and a
//! literal can index a table directly.

use std::fmt;
use std::ops::Not;

/// A true-or-false unknown. Variables are numbered from 0 in the order of their making.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Var(u32);

impl Var {
    #[inline]
    pub fn new(index: usize) -> Self {
        debug_assert!(index < 1 << 31);
        Self(index as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The literal that says that this variable has this value.
    #[inline]
    pub fn is(self, value: bool) -> Lit {
        Lit(self.0 << 1 | u32::from(!value))
    }
}

/// A variable or its negation.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Lit(pub(super) u32);

impl Lit {
    #[inline]
    pub fn var(self) -> Var {
        Var(self.0 >> 1)
    }

    #[inline]
    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    /// Its place in a table that has two entries for each variable.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Lit {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// As in DIMACS, which numbers variables from 1.
impl fmt::Debug for Lit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", if self.is_positive() { "" } else { "-" }, self.var().index() + 1)
    }
}
