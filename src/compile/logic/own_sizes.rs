//! `size(n, c) == n[c]` says that each number is the size of its group of equal numbers.
//!
//! Each value gets a graph of its own, a *layer*, so a group looks for room only among the nodes that can still have its
//! value. With no cap there would be as many layers as cells. The numbers are then wide, and *spelt* in part: small
//! values and those that rules name have literals and layers, and all the others share one more literal and one layer.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::encoder::{Encoder, Target, signed};
use super::numbers::Literals;
use super::tuning::{FEWEST_PARTLY_SPELT, LARGEST_ALWAYS_SPELT, MOST_LAYERS};
use crate::model::logic::{Domain, Graph, GraphId, Join, NodeSetId, Term, TermForm, Terms};
use crate::solvers::cdcl::{Binaries, Demand, Division, Lit, Network, OwnSizes, Sizes};

/// Exactly one of these literals is true.
#[derive(Clone)]
pub(super) struct Spelling {
    pub values: Literals,
    /// The number has none of those values.
    pub other: Lit,
}

#[derive(Clone, Default)]
pub(super) struct Layers {
    /// For a graph of equal values, the graph of the nodes that have one value.
    of_values: FxHashMap<(GraphId, i64), GraphId>,
    /// The graphs whose values are all spelt in part, and the values that are spelt.
    wide_graphs: FxHashSet<GraphId>,
    spelt_values: BTreeSet<i64>,
    pub spellings: FxHashMap<Term, Spelling>,
    /// The nodes of the shared layers, each with a literal under which its number is its size. They wait, so that one
    /// propagator serves a graph.
    guards: BTreeMap<GraphId, Vec<(u32, Lit)>>,
}

impl Spelling {
    pub fn is(&self, value: i64) -> Option<Lit> {
        self.values.binary_search_by_key(&value, |&(value, _)| value).ok().map(|index| self.values[index].1)
    }

    pub fn literals(&self) -> impl Iterator<Item = Lit> {
        self.values.iter().map(|&(_, lit)| lit).chain([self.other])
    }
}

/// The graph, the node and what is counted, if one term is the size of the group whose value the other is.
fn own_size(terms: &Terms, pair: [Term; 2]) -> Option<(GraphId, u32, Option<NodeSetId>)> {
    [pair, [pair[1], pair[0]]].into_iter().find_map(|[size, number]| {
        let TermForm::Size { graph, node, among } = *terms.form(size) else { return None };
        (terms.graph(graph).values.get(node as usize) == Some(&number)).then_some((graph, node, among))
    })
}

impl Layers {
    pub fn new(terms: &Terms) -> Self {
        let graphs = terms.iter().filter_map(|(_, form)| match *form {
            TermForm::Equal(a, b) => own_size(terms, [a, b]).filter(|(.., among)| among.is_none()),
            _ => None,
        });
        let graphs = graphs.map(|(graph, ..)| graph).unique();
        let mut layers = Self { wide_graphs: graphs.filter(|&it| is_wide(terms, it)).collect(), ..Self::default() };
        let numbers = layers.wide_numbers(terms);
        if !numbers.is_empty() {
            let named = terms.iter().filter_map(|(_, form)| match *form {
                TermForm::Is(number, value) if numbers.contains(&number) => Some(value),
                _ => None,
            });
            layers.spelt_values = (0..=LARGEST_ALWAYS_SPELT).chain(named).unique().take(MOST_LAYERS).collect();
        }
        layers
    }

    pub fn wide_numbers(&self, terms: &Terms) -> FxHashSet<Term> {
        self.wide_graphs.iter().flat_map(|&graph| &terms.graph(graph).values).copied().collect()
    }

    pub fn is_done(&self) -> bool {
        self.guards.is_empty()
    }
}

/// Whether a graph's values are unknowns with one range, which is too long for a layer each.
fn is_wide(terms: &Terms, graph: GraphId) -> bool {
    let values = &terms.graph(graph).values;
    let domain =
        |&value: &Term| if let TermForm::Number(it) = *terms.form(value) { Some(terms.domain(it)) } else { None };
    let Ok(Some(domain)) = values.iter().map(domain).all_equal_value() else { return false };
    let bounds = domain.bounds();
    if *domain != Domain::range(bounds.low, bounds.high) || bounds.low < 0 || domain.len() < FEWEST_PARTLY_SPELT {
        return false;
    }
    // Arithmetic propagates far better on listed numbers, which is worth some more layers.
    let (values, mut is_computed_with): (FxHashSet<&Term>, bool) = (values.iter().collect(), false);
    for (_, form) in terms.iter().filter(|(_, form)| !matches!(form, TermForm::Is(..) | TermForm::Equal(..))) {
        form.for_each_operand(|operand| is_computed_with |= values.contains(&operand));
    }
    domain.len() > MOST_LAYERS || !is_computed_with
}

impl<T: Target> Encoder<T> {
    /// Gives a wide number the literals of its spelt values. They come before its bits, and so are decided first.
    pub(super) fn spell(&mut self, number: Term) {
        let bounds = self.terms.bounds(number);
        let values = self.layers.spelt_values.range(bounds.low..=bounds.high).copied().collect_vec();
        let other = self.new_lit();
        let spelling = Spelling { values: values.into_iter().map(|value| (value, self.new_lit())).collect(), other };
        self.out.add_exactly_one(&spelling.literals().collect_vec());
        self.layers.spellings.insert(number, spelling);
    }

    pub(super) fn tie_spelling_to_bits(&mut self, number: Term) {
        let spelling = self.layers.spellings[&number].clone();
        let (bits, least) = (self.bits(number), self.terms.bounds(number).low);
        for &(value, lit) in spelling.values.iter() {
            let pattern = bits.iter().enumerate().map(|(place, &bit)| signed(bit, (value - least) >> place & 1 == 1));
            pattern.clone().for_each(|bit| self.clause([!lit, bit]));
            self.clause(pattern.map(|bit| !bit).chain([!spelling.other]));
        }
    }

    /// If the guard is true, `a == b` has this truth. The bits say that too, but only once they are all known.
    pub(super) fn compare_spellings(&mut self, guard: Lit, numbers: [Term; 2], sign: bool) {
        let [Some(a), Some(b)] = numbers.map(|number| self.layers.spellings.get(&number).cloned()) else { return };
        for (own, other) in a.values.iter().filter_map(|&(value, lit)| Some((lit, b.is(value)?))) {
            self.clause([!guard, !own, signed(other, sign)]);
            if sign {
                self.clause([!guard, own, !other]);
            }
        }
    }

    /// If the guard is true, the two terms are equal. Returns false, having done nothing, unless layers can say that.
    pub(super) fn state_own_size(&mut self, guard: Lit, pair: [Term; 2]) -> bool {
        let Some((graph, node, among)) = own_size(&self.terms, pair) else { return false };
        let number = self.terms.graph(graph).values[node as usize];
        let values = if among.is_none() && self.layers.wide_graphs.contains(&graph) {
            let Spelling { values, other } = self.layers.spellings[&number].clone();
            let guard = self.both(guard, other);
            self.layers.guards.entry(graph).or_default().push((node, guard));
            values.iter().map(|&(value, _)| value).collect_vec()
        } else if let Some(domain) = self.domain(number).filter(|domain| domain.len() <= MOST_LAYERS) {
            domain.values().collect()
        } else {
            return false;
        };
        let most = self.terms.graph(graph).nodes.len();
        for value in values {
            let has_value = self.terms.is(number, value);
            let has_value = self.literal(has_value);
            let guard = self.both(guard, has_value);
            match u32::try_from(value).ok().filter(|&count| count as usize <= most) {
                Some(count) => {
                    let layer = self.layer(graph, value);
                    self.demand_exact_size(layer, among, Demand { guard, node, count });
                }
                None => self.clause([!guard]),
            }
        }
        true
    }

    fn layer(&mut self, graph: GraphId, value: i64) -> GraphId {
        if let Some(&known) = self.layers.of_values.get(&(graph, value)) {
            return known;
        }
        let Graph { values, joins, .. } = self.terms.graph(graph).clone();
        let nodes = values.into_iter().map(|number| self.terms.is(number, value)).collect();
        let joins = joins.into_iter().map(|join| Join { when: Term::TRUE, ..join }).collect();
        let layer = self.terms.add_graph(Graph { nodes, joins, ..Graph::default() });
        *self.layers.of_values.entry((graph, value)).or_insert(layer)
    }

    /// Neighbours in a shared layer need not be equal, so its joins have literals. Its groups are at least as large as
    /// the least value that is not spelt, which rules most of it out.
    pub(super) fn define_shared_layers(&mut self) {
        for (graph, guards) in std::mem::take(&mut self.layers.guards) {
            let Graph { values, joins, .. } = self.terms.graph(graph).clone();
            let nodes = values.iter().map(|number| self.layers.spellings[number].other).collect_vec();
            let joins = joins.iter().map(|join| (join.ends, self.new_lit())).collect_vec();
            for &(ends, join) in &joins {
                ends.into_iter().for_each(|end| self.clause([!join, nodes[end as usize]]));
            }
            let (network, truth) = (Arc::new(Network::new(nodes, joins)), self.truth);
            let least = self.terms.bounds(values[0]).low;
            let numbers = Binaries { least, bits: values.iter().map(|&number| self.bits(number)).collect() };
            let smallest = (least..).find(|value| !self.layers.spelt_values.contains(value)).unwrap_or(least);
            let count = smallest.min(values.len() as i64 + 1) as u32;
            let at_least = guards.iter().map(|&(node, guard)| Demand { guard, node, count }).collect();
            self.add_propagator(network, |solver, network| {
                Sizes::add(solver, network.clone(), vec![true; values.len()], [at_least, Vec::new()]);
                Division::add(solver, truth, network.clone());
                OwnSizes::add(solver, network, numbers, &guards);
            });
        }
    }
}
