//! Makes numbers: sums, choices, products, quotients and extremes.

use super::{Bounds, Term, TermForm, Terms};

/// An `and`, `or` or sum with at most this many operands is always merged into one that holds it.
pub(super) const SHORT: usize = 16;

/// A longer sum is merged this often, and then shared. Otherwise a total that every cell's rule mentions would take
/// memory for the square of the cells.
const MERGES_OF_A_LONG_SUM: u32 = 4;

/// A term could pass [`Bounds::LARGEST`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Overflow;

/// `scale * core + offset`, where the core is in the normal form that [`TermForm::Is`] describes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Multiple {
    pub scale: i64,
    pub core: Term,
    pub offset: i64,
}

/// What is remembered of a long sum, so that using it again takes constant time.
#[derive(Clone, Debug, Default)]
pub(super) struct LongSum {
    merges: u32,
    multiple: Option<Multiple>,
}

/// Rounds down. The divisor must not be 0, and the result must fit.
pub(crate) fn floor_divide(dividend: i64, divisor: i64) -> i64 {
    let is_rounded_up = dividend % divisor != 0 && (dividend < 0) != (divisor < 0);
    dividend / divisor - i64::from(is_rounded_up)
}

/// What [`floor_divide`] leaves.
pub(crate) fn floor_remainder(dividend: i64, divisor: i64) -> i64 {
    let left = dividend.wrapping_rem(divisor);
    if left != 0 && (left < 0) != (divisor < 0) { left + divisor } else { left }
}

fn fitted(value: i128) -> Result<i64, Overflow> {
    if value.unsigned_abs() <= Bounds::LARGEST as u128 { Ok(value as i64) } else { Err(Overflow) }
}

fn times(a: i64, b: i64) -> Result<i64, Overflow> {
    fitted(i128::from(a) * i128::from(b))
}

fn common_factor(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { common_factor(b, a % b) }
}

fn spanning(values: impl IntoIterator<Item = i64>) -> Bounds {
    let nothing = Bounds { low: i64::MAX, high: i64::MIN };
    values.into_iter().fold(nothing, |all, value| Bounds { low: all.low.min(value), high: all.high.max(value) })
}

impl Terms {
    /// A constant that other terms can be made from.
    pub fn number(&mut self, value: i64) -> Result<Term, Overflow> {
        fitted(value.into()).map(|value| self.constant(value))
    }

    /// The constant plus each coefficient times its term.
    pub fn sum(&mut self, parts: impl IntoIterator<Item = (i64, Term)>, constant: i64) -> Result<Term, Overflow> {
        let mut constant = i128::from(constant);
        let mut opened: Vec<(i64, Term)> = Vec::new();
        for (coefficient, term) in parts {
            let may_merge = self.may_merge(term);
            match *self.form(term) {
                TermForm::Constant(value) => constant += i128::from(times(coefficient, value)?),
                TermForm::Not(inner) => {
                    constant += i128::from(coefficient);
                    opened.push((times(coefficient, -1)?, inner));
                }
                TermForm::Sum { ref parts, constant: inner_constant } if may_merge => {
                    constant += i128::from(times(coefficient, inner_constant)?);
                    for &(inner_coefficient, inner) in parts {
                        opened.push((times(coefficient, inner_coefficient)?, inner));
                    }
                }
                _ => opened.push((coefficient, term)),
            }
        }
        opened.sort_unstable_by_key(|&(_, term)| term);
        let mut merged = Vec::with_capacity(opened.len());
        for alike in opened.chunk_by(|a, b| a.1 == b.1) {
            let coefficient = fitted(alike.iter().map(|&(coefficient, _)| i128::from(coefficient)).sum())?;
            merged.extend((coefficient != 0).then_some((coefficient, alike[0].1)));
        }
        self.sum_of_merged(merged, fitted(constant)?)
    }

    fn may_merge(&mut self, term: Term) -> bool {
        if !matches!(self.form(term), TermForm::Sum { parts, .. } if parts.len() > SHORT) {
            return true;
        }
        let long = self.long_sums.entry(term).or_default();
        long.merges = long.merges.saturating_add(1);
        long.merges <= MERGES_OF_A_LONG_SUM
    }

    fn sum_of_merged(&mut self, parts: Vec<(i64, Term)>, constant: i64) -> Result<Term, Overflow> {
        match (&parts[..], constant) {
            (&[(1, only)], 0) => return Ok(only),
            (&[(-1, only)], 1) if self.is_condition(only) => return Ok(self.not(only)),
            _ => {}
        }
        let mut bounds = Bounds { low: constant, high: constant };
        let mut magnitude = constant.abs();
        for &(coefficient, term) in &parts {
            let Bounds { low, high } = self.bounds(term);
            let part = spanning([times(coefficient, low)?, times(coefficient, high)?]);
            magnitude = fitted(i128::from(magnitude + part.low.abs().max(part.high.abs())))?;
            bounds = Bounds { low: bounds.low + part.low, high: bounds.high + part.high };
        }
        Ok(self.add(TermForm::Sum { parts: parts.into(), constant }, bounds))
    }

    pub(super) fn as_multiple(&mut self, term: Term) -> Multiple {
        let itself = Multiple { scale: 1, core: term, offset: 0 };
        let TermForm::Sum { ref parts, constant } = *self.form(term) else { return itself };
        let is_long = parts.len() > SHORT;
        if is_long && let Some(known) = self.long_sums.get(&term).and_then(|long| long.multiple) {
            return known;
        }
        let scale = parts.iter().fold(0, |factor, part| common_factor(part.0, factor)) * parts[0].0.signum();
        let mut multiple = Multiple { scale, core: term, offset: constant };
        if (scale, constant) != (1, 0) {
            let divided = parts.iter().map(|&(coefficient, term)| (coefficient / scale, term)).collect();
            multiple.core = self.sum_of_merged(divided, 0).expect("dividing a sum makes it no larger");
            // The one part may be a shared sum, which has a factor and a constant of its own.
            let inner = self.as_multiple(multiple.core);
            multiple =
                Multiple { scale: scale * inner.scale, core: inner.core, offset: constant + scale * inner.offset };
        }
        if is_long {
            self.long_sums.entry(term).or_default().multiple = Some(multiple);
        }
        multiple
    }

    /// A condition if both branches are.
    pub fn if_else(&mut self, condition: Term, then: Term, otherwise: Term) -> Term {
        match *self.form(condition) {
            TermForm::Constant(0) => otherwise,
            TermForm::Constant(_) => then,
            TermForm::Not(inner) => self.if_else(inner, otherwise, then),
            _ if then == otherwise => then,
            _ if self.is_condition(then) && self.is_condition(otherwise) => {
                let fails = self.not(condition);
                match (then, otherwise) {
                    (Term::TRUE, _) => self.or([condition, otherwise]),
                    (Term::FALSE, _) => self.and([fails, otherwise]),
                    (_, Term::FALSE) => self.and([condition, then]),
                    _ => {
                        let both_ways = [self.or([fails, then]), self.or([condition, otherwise])];
                        self.and(both_ways)
                    }
                }
            }
            _ => {
                let (a, b) = (self.bounds(then), self.bounds(otherwise));
                self.add(TermForm::If { condition, then, otherwise }, spanning([a.low, a.high, b.low, b.high]))
            }
        }
    }

    pub fn product(&mut self, a: Term, b: Term) -> Result<Term, Overflow> {
        match (self.as_constant(a), self.as_constant(b)) {
            (Some(factor), _) => self.sum([(factor, b)], 0),
            (_, Some(factor)) => self.sum([(factor, a)], 0),
            _ if self.is_condition(a) => Ok(self.if_else(a, b, Term::FALSE)),
            _ if self.is_condition(b) => Ok(self.if_else(b, a, Term::FALSE)),
            _ => {
                let (x, y) = (self.bounds(a), self.bounds(b));
                let ends = [times(x.low, y.low)?, times(x.low, y.high)?, times(x.high, y.low)?, times(x.high, y.high)?];
                let mut bounds = spanning(ends);
                bounds.low = if a == b { bounds.low.max(0) } else { bounds.low };
                Ok(self.add(TermForm::Product(a.min(b), a.max(b)), bounds))
            }
        }
    }

    /// The divisor must be one that [cannot be](Self::can_be) 0.
    pub fn quotient(&mut self, dividend: Term, divisor: Term) -> Term {
        if divisor == Term::TRUE {
            return dividend;
        }
        let (x, y) = (self.bounds(dividend), self.bounds(divisor));
        let divisors = [y.low, y.high, -1, 1].into_iter().filter(|&by| by != 0 && y.contains(by));
        let bounds = spanning(divisors.flat_map(|by| [floor_divide(x.low, by), floor_divide(x.high, by)]));
        self.add(TermForm::Quotient(dividend, divisor), bounds)
    }

    /// The divisor must be one that [cannot be](Self::can_be) 0.
    pub fn remainder(&mut self, dividend: Term, divisor: Term) -> Term {
        let (x, y) = (self.bounds(dividend), self.bounds(divisor));
        if x.low == x.high && y.low == y.high {
            return self.constant(floor_remainder(x.low, y.low));
        }
        if 0 <= x.low && x.high < y.low {
            return dividend;
        }
        let mut bounds = spanning([0, (y.low + 1).min(0), (y.high - 1).max(0)]);
        bounds.high = if x.low >= 0 { bounds.high.min(x.high) } else { bounds.high };
        self.add(TermForm::Remainder(dividend, divisor), bounds)
    }

    /// There must be at least one term.
    pub fn min(&mut self, terms: Vec<Term>) -> Term {
        self.extreme(terms, false)
    }

    /// There must be at least one term.
    pub fn max(&mut self, terms: Vec<Term>) -> Term {
        self.extreme(terms, true)
    }

    fn extreme(&mut self, mut terms: Vec<Term>, is_max: bool) -> Term {
        if terms.iter().all(|&term| self.is_condition(term)) {
            return if is_max { self.or(terms) } else { self.and(terms) };
        }
        // The least and the most by which a term can lead in the wanted direction.
        let reach = |term: Term| match self.bounds(term) {
            Bounds { low, high } if is_max => (low, high),
            Bounds { low, high } => (-high, -low),
        };
        let surest = terms.iter().copied().max_by_key(|&term| reach(term)).expect("there is at least one term");
        terms.retain(|&term| term == surest || reach(term).1 > reach(surest).0);
        terms.sort_unstable();
        terms.dedup();
        let ends = [reach(surest).0, terms.iter().map(|&term| reach(term).1).fold(i64::MIN, i64::max)];
        match terms[..] {
            [only] => only,
            _ if is_max => self.add(TermForm::Max(terms.into()), spanning(ends)),
            _ => self.add(TermForm::Min(terms.into()), spanning(ends.map(|end| -end))),
        }
    }

    /// How many of the conditions hold before the first that fails.
    pub fn sight(&mut self, conditions: &[Term]) -> Result<Term, Overflow> {
        let reach = conditions.iter().take_while(|&&condition| condition != Term::FALSE).count();
        let sure = conditions.iter().take_while(|&&condition| condition == Term::TRUE).count();
        let beyond = match conditions[sure..reach] {
            [] => Term::FALSE,
            [only] => only,
            ref open => self.add(TermForm::Sight(open.into()), Bounds { low: 0, high: open.len() as i64 }),
        };
        self.sum([(1, beyond)], sure as i64)
    }

    pub fn abs(&mut self, term: Term) -> Result<Term, Overflow> {
        match self.bounds(term) {
            Bounds { low: 0.., .. } => Ok(term),
            Bounds { high: ..=0, .. } => self.sum([(-1, term)], 0),
            Bounds { low, high } => Ok(self.add(TermForm::Abs(term), Bounds { low: 0, high: high.max(-low) })),
        }
    }
}
