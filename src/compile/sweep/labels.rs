//! Finds helpers that only carry labels along joins, as in "the cells of a line have one owner".
//!
//! If all that is said of a helper is that some places have given values, and that others are equal under some
//! condition, then it has values just if no group of equal places has two different ones. The sweep then keeps one
//! label for each group, where hiding the helper would keep every way to colour the groups that have none yet.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::model::logic::{Demand, Logic, Term, TermForm, Unknown};

pub(super) struct Labelling {
    /// The helper's variables. Its nodes are positions in this range.
    pub variables: Range<usize>,
    /// For each node, its label from 1, or 0.
    pub labels: Vec<u64>,
    /// Two nodes are joined unless one of the terms holds.
    pub joins: Vec<([u32; 2], Vec<Term>)>,
}

/// Removes the demands that the labellings stand for.
pub(super) fn take_out(logic: &Logic, demands: &mut Vec<Demand>) -> Vec<Labelling> {
    let mut labellings: Vec<Labelling> = Vec::new();
    for helper in logic.unknowns.iter().filter(|unknown| unknown.is_helper) {
        let elsewhere = labellings.iter().flat_map(|labelling| &labelling.joins).flat_map(|(_, unless)| unless);
        if let Some((labelling, rest)) = labelling(logic, helper, demands, elsewhere.copied().collect()) {
            labellings.push(labelling);
            *demands = rest;
        }
    }
    labellings
}

/// With the demands that do not read the helper. Nothing `elsewhere` may read it either.
fn labelling(
    logic: &Logic,
    helper: &Unknown,
    demands: &[Demand],
    mut elsewhere: Vec<Term>,
) -> Option<(Labelling, Vec<Demand>)> {
    let (terms, variables) = (&logic.terms, helper.variables());
    let node = |term: Term| match *terms.form(term) {
        TermForm::Number(own) if variables.contains(&own.index()) => Some((own.index() - variables.start) as u32),
        _ => None,
    };
    let ends = |term: Term| match *terms.form(term) {
        TermForm::Equal(a, b) => Some([node(a)?, node(b)?]),
        _ => None,
    };
    let (mut given, mut joins, mut rest) = (Vec::new(), Vec::new(), Vec::new());
    for &demand in demands {
        let choices = match terms.form(demand.condition) {
            TermForm::Or(choices) => &choices[..],
            _ => std::slice::from_ref(&demand.condition),
        };
        let equality = choices.iter().find_map(|&choice| Some((choice, ends(choice)?)));
        match (terms.form(demand.condition), equality) {
            (&TermForm::Is(term, value), _) if demand.holds && node(term).is_some() => given.push((node(term)?, value)),
            (_, Some((equality, ends))) if demand.holds => {
                joins.push((ends, choices.iter().copied().filter(|&choice| choice != equality).collect_vec()));
            }
            _ => rest.push(demand),
        }
    }
    elsewhere.extend(rest.iter().map(|demand| demand.condition));
    elsewhere.extend(joins.iter().flat_map(|(_, unless)| unless));
    let mut labelled = FxHashSet::default();
    let is_plain = given.iter().all(|&(node, _)| labelled.insert(node))
        && terms.reached_from(elsewhere).into_iter().all(|term| node(term).is_none());
    if joins.is_empty() || !is_plain {
        return None;
    }
    let values = given.iter().map(|&(_, value)| value).sorted_unstable().dedup().collect_vec();
    let mut labels = vec![0; variables.len()];
    for (node, value) in given {
        labels[node as usize] = values.partition_point(|&other| other <= value) as u64;
    }
    Some((Labelling { variables, labels, joins }, rest))
}
