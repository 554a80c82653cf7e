//! Unknowns that no chain of rules ties together make separate parts. A solution is one of each.

use itertools::Itertools;
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use crate::model::logic::{Demand, Logic, Term, TermForm, Variable};

#[derive(Clone, Default)]
pub(super) struct Part {
    pub demands: Vec<Demand>,
    /// Without helpers.
    pub variables: Vec<Variable>,
}

/// The parts, of which there is at least one, and the variables that nothing reads. The logic has no objective.
pub(super) fn independent_parts(logic: &Logic) -> (Vec<Part>, Vec<Variable>) {
    let (terms, demands) = (&logic.terms, logic.demands());
    let (mut sets, mut graphs) = (UnionFind::<usize>::new(terms.len()), FxHashMap::default());
    let mut read = vec![None; logic.variable_count()];
    for term in terms.reached_from(demands.iter().map(|demand| demand.condition)) {
        let mut tie = |other| _ = terms.as_constant(other).is_none() && sets.union(term.index(), other.index());
        let form = terms.form(term);
        form.for_each_operand(&mut tie);
        if let Some(graph) = form.graph() {
            match graphs.insert(graph, term) {
                Some(earlier) => tie(earlier),
                None => terms.graph(graph).terms().for_each(tie),
            }
        }
        if let TermForm::Flag(variable) | TermForm::Number(variable) = form {
            read[variable.index()] = Some(term);
        }
    }
    let (mut by_set, mut unread) = (FxHashMap::<usize, Part>::default(), Vec::new());
    let set_of = |term: Term| sets.find(term.index());
    for variable in logic.found_variables() {
        match read[variable.index()] {
            Some(term) => by_set.entry(set_of(term)).or_default().variables.push(variable),
            None => unread.push(variable),
        }
    }
    // Conditions on helpers alone have one solution or none, so they can go with any part.
    let mut on_helpers = Vec::new();
    for demand in demands {
        by_set.get_mut(&set_of(demand.condition)).map_or(&mut on_helpers, |part| &mut part.demands).push(demand);
    }
    let mut parts = by_set.into_iter().sorted_unstable_by_key(|&(set, _)| set).map(|(_, part)| part).collect_vec();
    let mut last = parts.pop().unwrap_or_default();
    last.demands.extend(on_helpers);
    parts.push(last);
    (parts, unread)
}
