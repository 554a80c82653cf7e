//! The literals of numbers.
//!
//! A *listed* number has *direct* literals, "it is v", or *order* literals, "it is at least v", or both; each set is
//! made when it is first asked for. Any other number is *wide*, and has the bits of its distance from its lower bound.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::encoder::{Encoder, Target, signed};
use super::tuning::{
    LARGEST_TABLE, LISTED_LITERALS, LITERALS_PER_CHOSEN_VALUE, MOST_LISTED_FACTORS, MOST_LISTED_VALUES,
};
use crate::model::logic::{Bounds, Domain, Logic, Term, TermForm, Terms};
use crate::solvers::cdcl::Lit;

/// The terms of a sum, each with its weight.
type Addends = Box<[(i64, Term)]>;

/// Each value of a number, rising, with a literal.
pub(super) type Literals = Arc<[(i64, Lit)]>;

#[derive(Clone)]
pub(super) struct Numbers {
    most_listed: usize,
    /// The unknowns that are wide however few values they have, and are [spelt](super::own_sizes) in part.
    partly_spelt: FxHashSet<Term>,
    /// The numbers that are multiplied or divided in binary, or that such a number is made of.
    multiplied: FxHashSet<Term>,
    /// For each of the terms so far, its values if it is listed.
    domains: Vec<Option<Domain>>,
    pub direct: FxHashMap<Term, Literals>,
    pub order: FxHashMap<Term, Literals>,
    /// The lowest first.
    pub bits: FxHashMap<Term, Arc<[Lit]>>,
    /// For listed numbers that adders read, the bits of the distance from the least value.
    pub mirrored: FxHashMap<Term, Arc<[Lit]>>,
    /// For sums that have been added up in binary, the least value and the bits of the rest.
    pub added: FxHashMap<Addends, (i128, Arc<[Lit]>)>,
}

impl Numbers {
    pub fn new(logic: &Logic, partly_spelt: FxHashSet<Term>) -> Self {
        let listings = listings(&logic.terms);
        let fits = |&most: &usize| {
            let listed = listings.iter().filter(|listing| listing.values <= most);
            listed.map(|listing| listing.values * listing.literals_per_value).sum::<usize>() <= LISTED_LITERALS
        };
        let [.., fewest] = MOST_LISTED_VALUES;
        Self {
            most_listed: MOST_LISTED_VALUES.into_iter().find(fits).unwrap_or(fewest),
            partly_spelt,
            multiplied: multiplied_in_binary(&logic.terms),
            domains: Vec::new(),
            direct: FxHashMap::default(),
            order: FxHashMap::default(),
            bits: FxHashMap::default(),
            mirrored: FxHashMap::default(),
            added: FxHashMap::default(),
        }
    }

    /// For a term that [`Encoder::domain`] has come to.
    pub fn domain(&self, term: Term) -> Option<&Domain> {
        self.domains[term.index()].as_ref()
    }
}

/// What it would take to list one number.
struct Listing {
    values: usize,
    literals_per_value: usize,
}

/// One for each unknown, and for each use of a number as an operand.
fn listings(terms: &Terms) -> Vec<Listing> {
    let (mut listings, mut value_counts) = (Vec::new(), Vec::<usize>::with_capacity(terms.len()));
    for (term, form) in terms.iter() {
        // A choice has only the values of its branches, however far apart they lie. So the links of a long chain of
        // `else if` can all be listed, which takes literals for the square of its length.
        let of_operands = match *form {
            TermForm::If { then, otherwise, .. } => {
                value_counts[then.index()].saturating_add(value_counts[otherwise.index()])
            }
            _ => usize::MAX,
        };
        value_counts.push(of_operands.min(width(terms.bounds(term))));
        let mut note = |term: Term| {
            let literals_per_value = match terms.form(term) {
                TermForm::Size { .. } => return,
                TermForm::If { .. } => LITERALS_PER_CHOSEN_VALUE,
                _ => 1,
            };
            listings.push(Listing { values: value_counts[term.index()], literals_per_value });
        };
        match form {
            TermForm::Number(_) => note(term),
            TermForm::Is(..) | TermForm::AtMost(..) | TermForm::And(_) | TermForm::Or(_) => {}
            _ => form.for_each_operand(note),
        }
    }
    listings
}

/// Adders work on bits. A literal for each value on top of those would make every step of the search set them all.
fn multiplied_in_binary(terms: &Terms) -> FxHashSet<Term> {
    let value_count = |term: Term| match *terms.form(term) {
        TermForm::Number(variable) => terms.domain(variable).len(),
        _ => width(terms.bounds(term)),
    };
    let (mut multiplied, mut compared) = (FxHashSet::default(), Vec::<Term>::new());
    for (term, form) in terms.iter().rev() {
        let passes_on = match *form {
            TermForm::Product(a, b) | TermForm::Quotient(a, b) | TermForm::Remainder(a, b) => {
                multiplied.contains(&term) || a != b && value_count(a).saturating_mul(value_count(b)) > LARGEST_TABLE
            }
            TermForm::Sum { .. } => multiplied.contains(&term),
            TermForm::Distinct(ref operands) => {
                compared.extend(operands);
                false
            }
            _ => false,
        };
        if passes_on {
            multiplied.insert(term);
            form.for_each_operand(|operand| _ = multiplied.insert(operand));
        }
    }
    compared.iter().for_each(|term| _ = multiplied.remove(term));
    multiplied
}

fn width(bounds: Bounds) -> usize {
    usize::try_from(bounds.high.abs_diff(bounds.low) + 1).unwrap_or(usize::MAX)
}

impl<T: Target> Encoder<T> {
    /// The values that a listed number may have.
    pub(super) fn domain(&mut self, term: Term) -> Option<&Domain> {
        while self.numbers.domains.len() <= term.index() {
            let domain = self.find_domain(self.terms.at(self.numbers.domains.len()));
            self.numbers.domains.push(domain);
        }
        self.numbers.domain(term)
    }

    pub(super) fn is_listed(&mut self, term: Term) -> bool {
        self.domain(term).is_some()
    }

    fn find_domain(&self, term: Term) -> Option<Domain> {
        let (bounds, numbers) = (self.terms.bounds(term), &self.numbers);
        let range = Domain::range(bounds.low, bounds.high);
        let is_multiplied = numbers.multiplied.contains(&term);
        let most_listed = numbers.most_listed.min(if is_multiplied { MOST_LISTED_FACTORS } else { usize::MAX });
        let values = match *self.terms.form(term) {
            TermForm::Size { .. } | TermForm::Sight(_) | TermForm::PieceAt(_) => return Some(range),
            TermForm::Number(_) if numbers.partly_spelt.contains(&term) => return None,
            TermForm::Number(variable) => {
                let domain = self.terms.domain(variable);
                return (domain.len() <= most_listed || *domain != range).then(|| domain.clone());
            }
            TermForm::Sum { ref parts, constant } if parts.len() == 1 => {
                let (scale, inner) = parts[0];
                let inner = numbers.domain(inner)?;
                return if scale.abs() == 1 && inner.len() == width(bounds) {
                    Some(range)
                } else {
                    Domain::of(inner.values().map(|value| scale * value + constant).collect())
                };
            }
            TermForm::If { then, otherwise, .. } => {
                let branches = numbers.domain(then).zip(numbers.domain(otherwise));
                let is_small = |(a, b): &(&Domain, &Domain)| a.len().max(b.len()) <= numbers.most_listed;
                branches.filter(is_small).map(|(a, b)| a.values().chain(b.values()).collect())
            }
            TermForm::Product(..) | TermForm::Quotient(..) | TermForm::Remainder(..) => match self.table(term) {
                Some(rows) => Some(rows.into_iter().map(|[.., result]| result).collect()),
                None => return Some(range).filter(|range| range.len() <= most_listed.min(MOST_LISTED_FACTORS)),
            },
            _ => None,
        };
        Some(values.and_then(Domain::of).unwrap_or(range)).filter(|domain| domain.len() <= most_listed)
    }

    /// Whether comparisons of a number with constants are its own literals, and not rewritten or summed.
    pub(super) fn is_looked_up(&mut self, term: Term) -> bool {
        use TermForm::*;
        match self.terms.form(term) {
            Number(_) | Sight(_) | PieceAt(_) | Product(..) | Quotient(..) | Remainder(..) => self.is_listed(term),
            _ => false,
        }
    }

    /// Whether a listed number's literals are those of its comparisons with constants.
    fn is_rewritten(&self, term: Term) -> bool {
        use TermForm::*;
        matches!(self.terms.form(term), If { .. } | Min(_) | Max(_) | Abs(_) | Size { .. })
    }

    pub(super) fn add_variable(&mut self, term: Term) {
        if self.is_listed(term) {
            self.direct(term);
        } else if self.numbers.partly_spelt.contains(&term) {
            self.spell(term);
        } else {
            self.bits(term);
        }
    }

    fn values(&mut self, term: Term) -> Vec<i64> {
        self.domain(term).expect("only listed numbers are asked for their values").values().collect()
    }

    /// `scale * inner + constant`.
    fn as_view(&self, term: Term) -> Option<(i64, Term, i64)> {
        let TermForm::Sum { ref parts, constant } = *self.terms.form(term) else { return None };
        (parts.len() == 1).then(|| (parts[0].0, parts[0].1, constant))
    }

    /// The direct literal of a listed number for any value.
    pub(super) fn is(&mut self, term: Term, value: i64) -> Lit {
        let direct = self.direct(term);
        direct.binary_search_by_key(&value, |&(value, _)| value).map_or(!self.truth, |index| direct[index].1)
    }

    /// The order literal of a listed number for any bound.
    pub(super) fn at_most(&mut self, term: Term, bound: i64) -> Lit {
        let order = self.order(term);
        order.get(order.partition_point(|&(value, _)| value <= bound)).map_or(self.truth, |&(_, above)| !above)
    }

    pub(super) fn direct(&mut self, term: Term) -> Literals {
        if let Some(known) = self.numbers.direct.get(&term) {
            return known.clone();
        }
        let values = self.values(term);
        let lits: Vec<Lit> = if let TermForm::PieceAt(cell) = *self.terms.form(term) {
            self.pieces_at(cell, values.len())
        } else if values.len() <= 2 {
            let order = self.order(term);
            order.get(1).map_or(vec![self.truth], |&(_, high)| vec![!high, high])
        } else if let Some((scale, inner, constant)) = self.as_view(term) {
            values.iter().map(|value| self.is(inner, (value - constant) / scale)).collect()
        } else if self.is_rewritten(term) {
            let conditions = values.iter().map(|&value| self.terms.is(term, value)).collect_vec();
            conditions.into_iter().map(|condition| self.literal(condition)).collect()
        } else {
            let lits = values.iter().map(|_| self.new_lit()).collect_vec();
            self.clause(lits.iter().copied());
            self.at_most_one(self.truth, &lits);
            lits
        };
        let direct: Literals = values.into_iter().zip(lits).collect();
        self.numbers.direct.insert(term, direct.clone());
        if direct.len() > 2 {
            self.tie_literals(term);
        }
        direct
    }

    /// The first literal is always true, and each implies the one before.
    pub(super) fn order(&mut self, term: Term) -> Literals {
        if let Some(known) = self.numbers.order.get(&term) {
            return known.clone();
        }
        let values = self.values(term);
        let is_piece = matches!(self.terms.form(term), TermForm::PieceAt(_));
        let direct = is_piece.then(|| self.direct(term));
        let mut order = vec![(values[0], self.truth)];
        for (below, value) in values.into_iter().tuple_windows() {
            let lit = if self.terms.is_condition(term) {
                self.literal(term)
            } else if let Some((scale, inner, constant)) = self.as_view(term) {
                let at_most = |encoder: &mut Self, value: i64| encoder.at_most(inner, (value - constant) / scale);
                if scale > 0 { !at_most(self, below) } else { at_most(self, value) }
            } else if self.is_rewritten(term) {
                let condition = self.terms.at_least(term, value);
                self.literal(condition)
            } else {
                direct.as_ref().filter(|direct| direct.len() == 2).map_or_else(|| self.new_lit(), |direct| direct[1].1)
            };
            self.clause([!lit, order[order.len() - 1].1]);
            order.push((value, lit));
        }
        let order: Literals = order.into();
        self.numbers.order.insert(term, order.clone());
        self.tie_literals(term);
        order
    }

    /// Gives a meaning to the set of literals that has just been made: by the other set, or else by the operands.
    fn tie_literals(&mut self, term: Term) {
        if self.terms.is_condition(term) || self.as_view(term).is_some() || self.is_rewritten(term) {
            return;
        }
        let (Some(direct), Some(order)) = (self.numbers.direct.get(&term), self.numbers.order.get(&term)) else {
            return self.define_later(term);
        };
        let (direct, order) = (direct.clone(), order.clone());
        for (index, (&(_, is), &(_, at_least))) in direct.iter().zip(order.iter()).enumerate() {
            let above = order.get(index + 1).map_or(!self.truth, |&(_, above)| above);
            self.clause([!is, at_least]);
            self.clause([!is, !above]);
            self.clause([is, !at_least, above]);
        }
    }

    /// The bits of a listed number's distance from its least value. A bit is set by each stretch of values that agree
    /// in it, so bounds settle the high bits, and the bits move the bounds past the values that they rule out.
    pub(super) fn mirrored_bits(&mut self, term: Term) -> Arc<[Lit]> {
        if let Some(known) = self.numbers.mirrored.get(&term) {
            return known.clone();
        }
        let order = self.order(term);
        let distance = |value: i64| value.abs_diff(order[0].0);
        let mut bits = Vec::new();
        for place in 0..=distance(order[order.len() - 1].0).ilog2() {
            let (bit, is_set) = (self.new_lit(), |value: i64| distance(value) >> place & 1 == 1);
            let starts = order.iter().copied().dedup_by(|a, b| is_set(a.0) == is_set(b.0));
            for ((value, reached), (_, passed)) in starts.chain([(0, !self.truth)]).tuple_windows() {
                self.clause([!reached, passed, signed(bit, is_set(value))]);
            }
            bits.push(bit);
        }
        self.numbers.mirrored.entry(term).or_insert(bits.into()).clone()
    }

    /// Of a wide number.
    pub(super) fn bits(&mut self, term: Term) -> Arc<[Lit]> {
        if let Some(known) = self.numbers.bits.get(&term) {
            return known.clone();
        }
        let Bounds { low, high } = self.terms.bounds(term);
        let span = high.abs_diff(low);
        // The highest bit is made first, and so decided first.
        let mut bits = (0..=span.ilog2()).map(|_| self.new_lit()).collect_vec();
        bits.reverse();
        self.limit_bits(self.truth, &bits, span.into());
        let bits: Arc<[Lit]> = bits.into();
        self.numbers.bits.insert(term, bits.clone());
        self.define_later(term);
        bits
    }
}
