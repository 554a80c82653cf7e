//! Adds rules that leave just one in so many of a puzzle's solutions, so that a count has less to do.
//!
//! Only symmetries that the rules show at a glance are used. They are broken at a `distinct`, where no solution can be
//! left unchanged by one, and so each solution that is left stands for equally many.

use itertools::Itertools;
use num_bigint::BigUint;

use super::motions::moves;
use super::{demanding, unmatched_demands};
use crate::base::sorting::OrderedByKey;
use crate::language::ConstraintPuzzle;
use crate::model::logic::{Domain, Image, Logic, Renaming, Sort, Term, TermForm, Variable};
use crate::tasks::logic::tuning::MOST_INTERCHANGEABLE_VALUES;
use crate::{Error, SearchOptions};

/// Conditions to add, and how many solutions each that obeys them stands for.
type Breaking = (Vec<Term>, BigUint);

/// The puzzle with those rules, and what its count is to be multiplied by. It must have no objective.
pub(crate) fn without_symmetry(
    puzzle: &ConstraintPuzzle,
    options: &SearchOptions,
) -> Result<Option<(ConstraintPuzzle, BigUint)>, Error> {
    if puzzle.logic.unknowns.iter().all(|unknown| unknown.is_helper || unknown.sort == Sort::Truth) {
        return Ok(None);
    }
    // Trying a symmetry leaves terms behind, which the solver should not have to look at.
    let mut breaker = Breaker { logic: puzzle.logic.clone(), scratch: puzzle.logic.clone(), options };
    let breaking = match breaker.break_values()? {
        None => breaker.break_motions(puzzle)?,
        some => some,
    };
    Ok(breaking.map(|(conditions, factor)| (demanding(puzzle, breaker.logic, conditions), factor)))
}

struct Breaker<'a> {
    logic: Logic,
    scratch: Logic,
    options: &'a SearchOptions,
}

impl Breaker<'_> {
    fn is_symmetry(&mut self, images: &[Image]) -> Result<bool, Error> {
        self.options.poll()?;
        Ok(unmatched_demands(&mut self.scratch, images)?.is_empty())
    }

    /// The variables of each demanded `distinct` that has nothing else and no helper, the longest first.
    fn all_different(&self) -> Vec<Vec<Variable>> {
        let logic = &self.logic;
        let variable = |&term: &Term| match *logic.terms.form(term) {
            TermForm::Number(variable) if !logic.unknown_of(variable).is_helper => Some(variable),
            _ => None,
        };
        let sets = logic.demands().into_iter().filter_map(|demand| match logic.terms.form(demand.condition) {
            TermForm::Distinct(terms) if demand.holds => terms.iter().map(variable).collect::<Option<Vec<_>>>(),
            _ => None,
        });
        sets.ordered_by_key(|set| std::cmp::Reverse(set.len())).collect()
    }

    /// Values that can be swapped all over the board are made to come in order.
    fn break_values(&mut self) -> Result<Option<Breaking>, Error> {
        let (unknowns, sets) = (self.logic.unknowns.clone(), self.all_different());
        for unknown in unknowns.iter().filter(|own| !own.is_helper && own.sort != Sort::Truth && own.places.len() > 0) {
            let domain = &unknown.domain;
            let values = self.interchangeable(domain)?;
            let terms = &mut self.logic.terms;
            let set = sets.iter().find(|set| set.iter().all(|&variable| terms.domain(variable) == domain));
            let set =
                set.map_or(&[unknown.first][..], Vec::as_slice).iter().map(|&own| terms.of_variable(own)).collect_vec();
            let arrangements = |count: usize| (1..=values.len()).rev().take(count).map(BigUint::from).product();
            if values.len() > 1 && values.len() == domain.len() {
                let conditions = set.iter().zip(&values).map(|(&term, &value)| terms.is(term, value)).collect();
                return Ok(Some((conditions, arrangements(set.len()))));
            }
            if values.len() > 1 && set.len() == domain.len() {
                let mut conditions = Vec::new();
                for ((&earlier, &later), place) in values.iter().tuple_windows().cartesian_product(0..set.len()) {
                    let before = set[..place].iter().map(|&term| terms.is(term, earlier)).collect_vec();
                    let (is_here, has_come) = (terms.is(set[place], later), terms.or(before));
                    conditions.push(terms.implies(is_here, has_come));
                }
                return Ok(Some((conditions, arrangements(values.len()))));
            }
        }
        Ok(None)
    }

    /// Values of which any two can be swapped in all the variables that have this domain. Only the most values that
    /// the rules name equally often are tried.
    fn interchangeable(&mut self, domain: &Domain) -> Result<Vec<i64>, Error> {
        let terms = &self.logic.terms;
        let has_domain = |term: Term| matches!(*terms.form(term), TermForm::Number(own) if terms.domain(own) == domain);
        let (mut named, mut is_only_compared) = (Vec::new(), domain.len() <= MOST_INTERCHANGEABLE_VALUES);
        for term in terms.reached_from(self.logic.roots()) {
            match terms.form(term) {
                &TermForm::Is(tested, value) => named.extend(has_domain(tested).then_some(value)),
                TermForm::Equal(..) | TermForm::Distinct(_) => {}
                form => form.for_each_operand(|operand| is_only_compared &= !has_domain(operand)),
            }
        }
        if !is_only_compared {
            return Ok(Vec::new());
        }
        let mentions = named.into_iter().counts();
        let alike = domain.values().into_group_map_by(|value| mentions.get(value)).into_values();
        let mut values = alike.max_by_key(|values| (values.len(), values[0])).unwrap_or_default();
        let variables = (0..self.logic.variable_count() as u32).map(Variable);
        let variables = variables.map(|variable| (variable, has_domain(terms.of_variable(variable)))).collect_vec();
        for index in (1..values.len()).rev() {
            let swap = Renaming::new([(values[0], values[index]), (values[index], values[0])]);
            let image = |&(variable, swaps)| Image {
                variable,
                renaming: if swaps { swap.clone() } else { Renaming::default() },
            };
            if !self.is_symmetry(&variables.iter().map(image).collect_vec())? {
                values.remove(index);
            }
        }
        Ok(values)
    }

    /// A variable is made the least of those that the motions take it to, and the motions that leave it in place go on
    /// to the next (Puget, 2005).
    fn break_motions(&mut self, puzzle: &ConstraintPuzzle) -> Result<Option<Breaking>, Error> {
        let (sets, mut group) = (self.all_different(), Vec::<Vec<Variable>>::new());
        for candidate in if sets.is_empty() { Vec::new() } else { moves(puzzle) } {
            let images = &candidate.images;
            if images.iter().all(|image| image.renaming.changes().is_empty()) && self.is_symmetry(images)? {
                group.push(images.iter().map(|image| image.variable).collect());
            }
        }
        let product = |(a, b): (&Vec<Variable>, &Vec<Variable>)| a.iter().map(|own| b[own.index()]).collect_vec();
        if !group.iter().cartesian_product(&group).all(|pair| group.contains(&product(pair))) {
            return Ok(None);
        }
        let (terms, mut conditions, mut factor) = (&mut self.logic.terms, Vec::new(), BigUint::from(1_u8));
        for (set, &variable) in sets.iter().flat_map(|set| set.iter().map(move |variable| (set, variable))) {
            let others = group.iter().map(|images| images[variable.index()]).filter(|&own| own != variable);
            let others = others.unique().collect_vec();
            if others.iter().all(|other| set.contains(other)) {
                factor *= others.len() + 1;
                for other in others {
                    conditions.push(terms.ordered(terms.of_variable(variable), 1, terms.of_variable(other))?);
                }
                group.retain(|images| images[variable.index()] == variable);
            }
        }
        Ok((!conditions.is_empty()).then_some((conditions, factor)))
    }
}
