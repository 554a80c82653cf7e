//! A choice between counts of the same few conditions, such as `count(line[c]) in [0, 2]`, becomes a clause for each way
//! to get a count that is not allowed. Those propagate before any one count is chosen, and need no new literal.

use itertools::Itertools;

use super::encoder::{Encoder, Target};
use super::tuning::LARGEST_SPELT_DEGREE;
use crate::model::logic::{Term, TermForm};
use crate::solvers::cdcl::Lit;

impl<T: Target> Encoder<T> {
    /// One of the `choices` holds. Returns false, having done nothing, unless they are all about one such count.
    pub(super) fn state_one_of_counts(&mut self, choices: &[Term]) -> bool {
        let count_of = |&choice: &Term| match *self.terms.form(choice) {
            TermForm::Is(sum, value) => Some((sum, value)),
            _ => None,
        };
        let Some(sum) = choices.iter().map(|choice| Some(count_of(choice)?.0)).all_equal_value().ok().flatten() else {
            return false;
        };
        let allowed = choices.iter().filter_map(count_of).map(|(_, value)| value).collect_vec();
        let TermForm::Sum { parts, .. } = self.terms.form(sum).clone() else { return false };
        let is_counted = |&(weight, term): &(i64, Term)| weight == 1 && self.terms.is_condition(term);
        if parts.len() > LARGEST_SPELT_DEGREE || !parts.iter().all(is_counted) {
            return false;
        }
        let lits = parts.iter().map(|&(_, term)| self.literal(term)).collect_vec();
        for (is_allowed, counts) in &(0..=lits.len()).chunk_by(|&count| allowed.contains(&(count as i64))) {
            if let Some((least, most)) = counts.minmax().into_option().filter(|_| !is_allowed) {
                self.forbid_counts(&lits, least, most);
            }
        }
        true
    }

    /// The count is within `least..=most` as soon as `least` literals are true and all but `most` are false.
    fn forbid_counts(&mut self, lits: &[Lit], least: usize, most: usize) {
        for on in (0..lits.len()).combinations(least) {
            for off in (0..lits.len()).filter(|index| !on.contains(index)).combinations(lits.len() - most) {
                self.clause(on.iter().map(|&index| !lits[index]).chain(off.into_iter().map(|index| lits[index])));
            }
        }
    }
}
