//! Makes terms again with other variables in them. Terms are simplified as they are made and stored once, so a rule that
//! a symmetry leaves as it is comes out as the very same term.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Graph, GraphId, Join, Overflow, Term, TermForm, Terms, Variable};

/// What stands for a variable: another with the same domain, whose values may be renamed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Image {
    pub variable: Variable,
    pub renaming: Renaming,
}

/// A permutation, as the values that it changes, in order, each with what it becomes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Renaming(Option<Arc<[(i64, i64)]>>);

impl Renaming {
    pub fn new(changes: impl IntoIterator<Item = (i64, i64)>) -> Self {
        let changes: Arc<[_]> = changes.into_iter().filter(|(old, new)| old != new).sorted_unstable().collect();
        Self(Some(changes).filter(|changes| !changes.is_empty()))
    }

    pub fn changes(&self) -> &[(i64, i64)] {
        self.0.as_deref().unwrap_or_default()
    }

    pub fn of(&self, value: i64) -> i64 {
        self.changes().iter().find(|&&(old, _)| old == value).map_or(value, |&(_, new)| new)
    }

    fn source_of(&self, value: i64) -> i64 {
        self.changes().iter().find(|&&(_, new)| new == value).map_or(value, |&(old, _)| old)
    }

    /// This and then `next`.
    pub fn then(&self, next: &Self) -> Self {
        let changed = self.changes().iter().chain(next.changes()).map(|&(old, _)| old).unique();
        Self::new(changed.map(|old| (old, next.of(self.of(old)))))
    }
}

impl Image {
    pub fn plain(variable: Variable) -> Self {
        Self { variable, renaming: Renaming::default() }
    }
}

impl Terms {
    /// The roots with each variable replaced by its image. They must not read a packing.
    pub fn substituted(&mut self, roots: &[Term], images: &[Image]) -> Result<Vec<Term>, Overflow> {
        let reached = self.reached_from(roots.iter().copied());
        let old_graphs = reached.iter().filter_map(|&term| self.form(term).graph()).unique().collect();
        let (made, graphs) = (FxHashMap::default(), FxHashMap::default());
        let mut substitution = Substitution { terms: self, images, made, old_graphs, graphs };
        for term in reached {
            let made = substitution.make(term)?;
            substitution.made.insert(term, made);
        }
        Ok(roots.iter().map(|root| substitution.made[root]).collect())
    }
}

struct Substitution<'a> {
    terms: &'a mut Terms,
    images: &'a [Image],
    made: FxHashMap<Term, Term>,
    old_graphs: Vec<GraphId>,
    graphs: FxHashMap<GraphId, Arc<NewGraph>>,
}

struct NewGraph {
    /// With its nodes numbered as they were.
    plain: GraphId,
    /// An old graph that differs only in its numbering, or else the same again.
    alike: GraphId,
    /// The number of each node in that.
    nodes: Vec<u32>,
}

impl Substitution<'_> {
    fn make(&mut self, term: Term) -> Result<Term, Overflow> {
        use TermForm::*;
        let (form, mut old) = (self.terms.form(term).clone(), Vec::new());
        form.for_each_operand(|operand| old.push(operand));
        let new = if matches!(form, Equal(..) | Distinct(_)) { self.compared(&old) } else { self.all(&old) };
        if let Some(graph) = form.graph() {
            let graph = self.graph(graph);
            return Ok(self.make_about(&graph, form));
        }
        let (tested, terms) = (old.first().and_then(|&first| self.image_of(first)).cloned(), &mut *self.terms);
        Ok(match form {
            Flag(variable) | Number(variable) => {
                let Image { variable, renaming } = &self.images[variable.index()];
                let plain = terms.of_variable(*variable);
                renaming.changes().iter().fold(plain, |otherwise, &(old, new)| {
                    let (is_old, new) = (terms.is(plain, old), terms.constant(new));
                    terms.if_else(is_old, new, otherwise)
                })
            }
            Is(_, value) => match tested {
                Some(image) => terms.is(terms.of_variable(image.variable), image.renaming.source_of(value)),
                None => terms.is(new[0], value),
            },
            Not(_) => terms.not(new[0]),
            And(_) => terms.and(new),
            Or(_) => terms.or(new),
            AtMost(_, most) => terms.at_most(new[0], most),
            Equal(..) if new.iter().any(|&side| terms.as_constant(side).is_some()) => terms.equal(new[0], new[1])?,
            Equal(..) => terms.equal_as_they_are(new[0], new[1]),
            Differ(..) => terms.differ(new[0], new[1]),
            Distinct(_) => terms.distinct(new)?,
            Runs { pattern, .. } => {
                let mut backwards = (new.iter().rev().copied().collect(), (*pattern).clone());
                backwards.1.runs.reverse();
                // The same runs read from the other end are the same condition, so the older form is taken.
                terms.runs(new, *pattern).min(terms.runs(backwards.0, backwards.1))
            }
            Sum { parts, constant } => terms.sum(parts.iter().map(|part| part.0).zip(new), constant)?,
            If { .. } => terms.if_else(new[0], new[1], new[2]),
            Product(..) => terms.product(new[0], new[1])?,
            Quotient(..) => terms.quotient(new[0], new[1]),
            Remainder(..) => terms.remainder(new[0], new[1]),
            Min(_) => terms.min(new),
            Max(_) => terms.max(new),
            Abs(_) => terms.abs(new[0])?,
            Sight(_) => terms.sight(&new)?,
            _ => term,
        })
    }

    fn make_about(&mut self, NewGraph { plain, alike, nodes }: &NewGraph, form: TermForm) -> Term {
        let (terms, node) = (&mut *self.terms, |old: u32| nodes[old as usize]);
        match form {
            TermForm::Connected(_) => terms.connected(*alike),
            TermForm::Loop(_) => terms.one_loop(*alike),
            TermForm::Acyclic(_) => terms.acyclic(*alike),
            TermForm::Joined { ends: [a, b], .. } => terms.joined(*alike, node(a), node(b)),
            TermForm::Size { node: own, among, .. } => {
                let among = among.map(|among| terms.node_set(among).iter().copied().map(node).collect());
                let among = among.map(|among| terms.add_node_set(among));
                terms.group_size(*alike, node(own), among)
            }
            TermForm::Congruent { graph, layout, ends: [a, b] } => {
                // A layout goes by the numbering, so another must keep the shape of every set of nodes.
                match *alike == graph && terms.layout(layout).is_moved_whole(nodes) {
                    true => terms.congruent(graph, layout, node(a), node(b)),
                    false => terms.congruent(*plain, layout, a, b),
                }
            }
            _ => terms.division(*alike),
        }
    }

    fn all(&self, old: &[Term]) -> Vec<Term> {
        old.iter().map(|term| self.made[term]).collect()
    }

    fn image_of(&self, term: Term) -> Option<&Image> {
        if let TermForm::Number(variable) = self.terms.form(term) { Some(&self.images[variable.index()]) } else { None }
    }

    /// Terms that are only compared with each other. If all are renamed alike, that changes nothing.
    fn compared(&self, old: &[Term]) -> Vec<Term> {
        let images = old.iter().map(|&term| self.image_of(term)).collect::<Option<Vec<_>>>();
        match images.filter(|images| images.iter().map(|image| &image.renaming).all_equal()) {
            Some(images) => images.into_iter().map(|image| self.terms.of_variable(image.variable)).collect(),
            None => self.all(old),
        }
    }

    fn graph(&mut self, id: GraphId) -> Arc<NewGraph> {
        if let Some(known) = self.graphs.get(&id) {
            return known.clone();
        }
        let old = self.terms.graph(id);
        let joins = old.joins.iter().map(|join| Join { when: self.made[&join.when], ..*join }).collect();
        let new = Graph { nodes: self.all(&old.nodes), joins, values: self.compared(&old.values) };
        let renumbered = |&other: &GraphId| Some((other, renumbering(&new, self.terms.graph(other))?));
        let (alike, count) = (self.old_graphs.iter().find_map(renumbered), new.nodes.len() as u32);
        let plain = self.terms.add_graph(new);
        let (alike, nodes) = alike.unwrap_or_else(|| (plain, (0..count).collect()));
        self.graphs.entry(id).or_insert(Arc::new(NewGraph { plain, alike, nodes })).clone()
    }
}

/// The node of `to` that each of `from` is, if they are one graph. Nodes are told apart by the conditions around them.
fn renumbering(from: &Graph, to: &Graph) -> Option<Vec<u32>> {
    if (from.nodes.len(), from.joins.len()) != (to.nodes.len(), to.joins.len()) {
        return None;
    }
    let surroundings = |graph: &Graph| {
        let mut around = graph.nodes.iter().map(|&node| (node, Vec::new())).collect_vec();
        for &Join { ends: [a, b], when } in &graph.joins {
            around[a as usize].1.push((when, graph.nodes[b as usize]));
            around[b as usize].1.push((when, graph.nodes[a as usize]));
        }
        around.iter_mut().for_each(|(_, joins)| joins.sort_unstable());
        around
    };
    let mut unmatched = surroundings(to).into_iter().zip(0..to.nodes.len() as u32).rev().into_group_map();
    let nodes =
        surroundings(from).iter().map(|around| unmatched.get_mut(around)?.pop()).collect::<Option<Vec<u32>>>()?;
    let joins = |graph: &Graph, node: &dyn Fn(u32) -> u32| {
        let spelt = |&Join { ends: [a, b], when }: &Join| (node(a).min(node(b)), node(a).max(node(b)), when);
        graph.joins.iter().map(spelt).sorted_unstable().collect_vec()
    };
    (joins(from, &|node| nodes[node as usize]) == joins(to, &|node| node)).then_some(nodes)
}
