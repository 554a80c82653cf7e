//! Equality is transitive around short cycles of comparisons (Bryant and Velev, 2002).
//!
//! Without these clauses the solver would have to learn each of them anew for every value.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::encoder::{Encoder, Target};
use super::tuning::{MOST_COMPARED_PARTNERS, MOST_PROBED_CYCLES};
use crate::model::logic::Term;
use crate::solvers::cdcl::{Constraints, Lit};

/// For each number and each that it is compared with: a literal under which they differ, and one under which they are
/// equal.
#[derive(Clone, Default)]
pub(super) struct Comparisons(BTreeMap<Term, BTreeMap<Term, [Option<Lit>; 2]>>);

impl Comparisons {
    pub fn note(&mut self, guard: Lit, [a, b]: [Term; 2], is_equal: bool) {
        for (from, to) in [(a, b), (b, a)] {
            self.0.entry(from).or_default().entry(to).or_default()[usize::from(is_equal)].get_or_insert(guard);
        }
    }

    /// For each number, those that it must differ from.
    pub fn always_different(&self, truth: Lit) -> BTreeMap<Term, BTreeSet<Term>> {
        let differing = |partners: &BTreeMap<Term, [Option<Lit>; 2]>| {
            partners.iter().filter(|(_, [differs, _])| *differs == Some(truth)).map(|(&other, _)| other).collect()
        };
        self.0.iter().map(|(&number, partners)| (number, differing(partners))).collect()
    }

    /// The numbers that one may be made equal to, each with the literal that does so.
    fn equals(&self, number: Term) -> impl Iterator<Item = (Term, Lit)> + '_ {
        let partners = self.0.get(&number).filter(|partners| partners.len() <= MOST_COMPARED_PARTNERS);
        partners.into_iter().flatten().filter_map(|(&other, &[_, equal])| Some((other, equal?)))
    }

    /// Each chain of two or three equalities whose ends may be made to differ, and then the literal that does so.
    fn cycles(&self) -> Vec<Vec<Lit>> {
        let mut cycles = Vec::new();
        for (&start, partners) in &self.0 {
            let differs = |end: Term| partners.get(&end).filter(|_| start < end).and_then(|&[differs, _]| differs);
            for (second, first_link) in self.equals(start) {
                for (third, second_link) in self.equals(second).filter(|&(third, _)| third != start) {
                    cycles.extend(differs(third).map(|closing| vec![first_link, second_link, closing]));
                    // A chain with a short cut is two shorter cycles.
                    let onward = self.equals(third).filter(|&(end, _)| end != second && !partners.contains_key(&third));
                    cycles.extend(
                        onward.filter_map(|(end, last)| Some(vec![first_link, second_link, last, differs(end)?])),
                    );
                }
            }
        }
        cycles
    }
}

impl<T: Target> Encoder<T> {
    /// Once all else is stated. Where the rules forbid even the chain of equalities, that shorter clause is kept.
    pub(super) fn close_cycles(&mut self) {
        let cycles = std::mem::take(&mut self.comparisons).cycles();
        let Some(solver) = self.out.solver() else { return };
        let clause = |lits: &[Lit]| lits.iter().map(|&lit| !lit).collect_vec();
        cycles.iter().for_each(|cycle| solver.add_clause(&clause(cycle)));
        let mut forbidden = 0;
        for (tried, cycle) in cycles.iter().enumerate() {
            if tried > MOST_PROBED_CYCLES * (forbidden + 1) {
                break;
            }
            let chain = &cycle[..cycle.len() - 1];
            if solver.consequences(chain).is_none() {
                solver.add_clause(&clause(chain));
                forbidden += 1;
            }
        }
    }
}
