//! The plain meaning of every term, which solvers are checked against.
//!
//! Operands come before the terms that use them, so one pass in order evaluates them all, however deep they are.

use itertools::Itertools;
use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Assignment, Graph, GraphId, Instance, Logic, NodeSetId, Term, TermForm, Terms, floor_divide, floor_remainder,
};
use crate::geometry::{Cell, Layout};
use crate::model::Placement;

/// The value of every term under one assignment and packing.
///
/// A term that depends on an open variable has no value, unless its other operands settle an `and`, `or` or `if`.
pub(crate) struct Evaluation {
    values: Vec<Option<i64>>,
}

impl Evaluation {
    /// With no `placements`, terms that read the packing are open.
    pub fn new(terms: &Terms, assignment: &Assignment, placements: Option<&[Placement]>) -> Self {
        Self::with_packing(terms, assignment, placements.map(Packing::new))
    }

    /// More pieces may yet be placed, so a bare cell is open unless it is one of the `gaps`.
    pub fn of_position(terms: &Terms, assignment: &Assignment, placements: &[Placement], gaps: &[Cell]) -> Self {
        let gaps = Some(gaps.iter().copied().collect());
        Self::with_packing(terms, assignment, Some(Packing { gaps, ..Packing::new(placements) }))
    }

    fn with_packing(terms: &Terms, assignment: &Assignment, packing: Option<Packing>) -> Self {
        let values = Vec::with_capacity(terms.len());
        let mut pass = Pass { terms, assignment, packing, values, groups: FxHashMap::default() };
        for (_, form) in terms.iter() {
            let value = pass.value_of(form);
            pass.values.push(value);
        }
        Self { values: pass.values }
    }

    pub fn value(&self, term: Term) -> Option<i64> {
        self.values[term.index()]
    }

    /// Whether a condition surely holds.
    pub fn holds(&self, condition: Term) -> bool {
        self.value(condition) == Some(1)
    }

    /// The instances that surely fail.
    pub fn broken<'a>(&self, logic: &'a Logic) -> impl Iterator<Item = &'a Instance> {
        logic.instances.iter().filter(|instance| self.value(instance.condition) == Some(0))
    }
}

struct Packing {
    /// For each covered cell, the position of its placement and the index of its piece.
    owners: FxHashMap<Cell, (usize, usize)>,
    copies: FxHashMap<usize, i64>,
    /// If the packing is not finished: the only bare cells that are sure to stay so.
    gaps: Option<FxHashSet<Cell>>,
}

impl Packing {
    fn new(placements: &[Placement]) -> Self {
        let mut packing = Self { owners: FxHashMap::default(), copies: FxHashMap::default(), gaps: None };
        for (position, placement) in placements.iter().enumerate() {
            packing.owners.extend(placement.cells().map(|cell| (cell, (position, placement.piece_index()))));
            *packing.copies.entry(placement.piece_index()).or_default() += 1;
        }
        packing
    }

    /// `None` if that is still open, and `Some(None)` if the cell stays bare.
    fn owner(&self, cell: &Cell) -> Option<Option<&(usize, usize)>> {
        let owner = self.owners.get(cell);
        (owner.is_some() || self.gaps.as_ref().is_none_or(|gaps| gaps.contains(cell))).then_some(owner)
    }
}

/// A graph whose conditions all have values.
pub(crate) struct Groups {
    /// For each node that is on, the node that stands for its group.
    leaders: Vec<Option<u32>>,
    /// For each node, how many of its joins are on.
    degrees: Vec<u32>,
    /// Whether a join that is off has both ends in one group.
    has_loose_border: bool,
    /// For each set of nodes that has been asked about, how many of them each leader has.
    sizes: FxHashMap<Option<NodeSetId>, FxHashMap<u32, i64>>,
}

impl Groups {
    pub fn new(graph: &Graph, value: impl Fn(Term) -> Option<i64>) -> Option<Self> {
        let holds = |term: Term| value(term).map(|value| value != 0);
        let is_on: Vec<bool> = graph.nodes.iter().map(|&node| holds(node)).collect::<Option<_>>()?;
        let mut sets = UnionFind::<u32>::new(is_on.len());
        let mut degrees = vec![0; is_on.len()];
        for join in &graph.joins {
            if holds(join.when)? && join.ends.iter().all(|&end| is_on[end as usize]) {
                sets.union(join.ends[0], join.ends[1]);
                join.ends.iter().for_each(|&end| degrees[end as usize] += 1);
            }
        }
        let has_loose_border =
            graph.joins.iter().any(|join| holds(join.when) == Some(false) && sets.equiv(join.ends[0], join.ends[1]));
        let leaders = sets.into_labeling().into_iter().zip(is_on).map(|(leader, on)| on.then_some(leader)).collect();
        Some(Self { leaders, degrees, has_loose_border, sizes: FxHashMap::default() })
    }

    pub fn is_connected(&self) -> bool {
        self.leaders.iter().flatten().all_equal()
    }

    pub fn are_joined(&self, ends: [u32; 2]) -> bool {
        let [a, b] = ends.map(|end| self.leaders[end as usize]);
        a.is_some() && a == b
    }

    pub fn is_division(&self) -> bool {
        !self.has_loose_border
    }

    /// The nodes of each group, in the order of their first nodes.
    pub fn all(&self) -> Vec<Vec<u32>> {
        let leaders = self.leaders.iter().zip(0..).filter_map(|(&leader, node)| Some((leader?, node)));
        leaders.into_group_map().into_values().sorted_unstable().collect()
    }

    pub fn are_congruent(&self, layout: &Layout, ends: [u32; 2]) -> bool {
        let nodes = 0..self.leaders.len() as u32;
        let [a, b] = ends.map(|end| nodes.clone().filter(|&node| self.are_joined([end, node])).collect_vec());
        !a.is_empty() && layout.are_congruent(&a, &b)
    }

    pub fn is_one_loop(&self) -> bool {
        let touched = self.leaders.iter().zip(&self.degrees).filter(|(_, degree)| **degree > 0);
        let has_one_group = touched.map(|(leader, _)| leader).dedup().count() == 1;
        has_one_group && self.degrees.iter().all(|degree| matches!(degree, 0 | 2))
    }

    /// A tree has one join fewer than it has nodes.
    pub fn is_acyclic(&self) -> bool {
        let joins = self.degrees.iter().sum::<u32>() as usize / 2;
        let nodes = self.leaders.iter().flatten();
        joins + nodes.clone().unique().count() == nodes.count()
    }

    pub fn size(&mut self, terms: &Terms, node: u32, among: Option<NodeSetId>) -> i64 {
        let sizes = self.sizes.entry(among).or_insert_with(|| {
            let counted = match among {
                Some(among) => terms.node_set(among).iter().map(|&node| self.leaders[node as usize]).collect(),
                None => self.leaders.clone(),
            };
            let mut sizes = FxHashMap::default();
            counted.into_iter().flatten().for_each(|leader| *sizes.entry(leader).or_default() += 1);
            sizes
        });
        self.leaders[node as usize].and_then(|leader| sizes.get(&leader).copied()).unwrap_or(0)
    }
}

struct Pass<'a> {
    terms: &'a Terms,
    assignment: &'a Assignment,
    packing: Option<Packing>,
    /// Of the terms so far.
    values: Vec<Option<i64>>,
    groups: FxHashMap<GraphId, Option<Groups>>,
}

impl Pass<'_> {
    fn value_of(&mut self, form: &TermForm) -> Option<i64> {
        let terms = self.terms;
        let of = |term: &Term| self.values[term.index()];
        let all_of = |operands: &[Term]| operands.iter().map(of).collect::<Option<Vec<i64>>>();
        let nonzero = |term: &Term| of(term).filter(|&value| value != 0);
        let owner = |cell: &Cell| self.packing.as_ref()?.owner(cell);
        Some(match form {
            TermForm::Constant(value) => *value,
            TermForm::Flag(variable) | TermForm::Number(variable) => self.assignment.get(*variable)?,
            TermForm::Not(condition) => 1 - of(condition)?,
            TermForm::And(operands) => self.junction(operands, 0)?,
            TermForm::Or(operands) => self.junction(operands, 1)?,
            TermForm::Is(term, value) => (of(term)? == *value).into(),
            TermForm::AtMost(term, value) => (of(term)? <= *value).into(),
            TermForm::Equal(a, b) => (of(a)? == of(b)?).into(),
            TermForm::Differ(a, b) => (of(a)? != of(b)?).into(),
            TermForm::Distinct(operands) => all_of(operands)?.iter().all_unique().into(),
            TermForm::Runs { line, pattern } => pattern.matches(&all_of(line)?).into(),
            TermForm::Sum { parts, constant } => {
                parts.iter().try_fold(*constant, |total, (coefficient, term)| Some(total + coefficient * of(term)?))?
            }
            TermForm::If { condition, then, otherwise } => of(if of(condition)? != 0 { then } else { otherwise })?,
            TermForm::Product(a, b) => of(a)? * of(b)?,
            TermForm::Quotient(a, b) => floor_divide(of(a)?, nonzero(b)?),
            TermForm::Remainder(a, b) => floor_remainder(of(a)?, nonzero(b)?),
            TermForm::Min(operands) => all_of(operands)?.into_iter().min()?,
            TermForm::Max(operands) => all_of(operands)?.into_iter().max()?,
            TermForm::Abs(term) => of(term)?.abs(),
            TermForm::Sight(line) => {
                let seen = line.iter().take_while(|&term| of(term) == Some(1)).count();
                line.get(seen).is_none_or(|stop| of(stop).is_some()).then_some(seen as i64)?
            }
            TermForm::Covered(cell) => owner(cell)?.is_some().into(),
            TermForm::Together([a, b]) => (owner(a)?.is_some() && owner(a)? == owner(b)?).into(),
            TermForm::PieceAt(cell) => owner(cell)?.map_or(0, |&(_, piece)| piece as i64 + 1),
            TermForm::Copies(piece) => {
                let finished = self.packing.as_ref().filter(|packing| packing.gaps.is_none())?;
                finished.copies.get(piece).copied().unwrap_or(0)
            }
            TermForm::Connected(graph) => self.groups(*graph)?.is_connected().into(),
            TermForm::Loop(graph) => self.groups(*graph)?.is_one_loop().into(),
            TermForm::Acyclic(graph) => self.groups(*graph)?.is_acyclic().into(),
            TermForm::Size { graph, node, among } => self.groups(*graph)?.size(terms, *node, *among),
            TermForm::Division(graph) => self.groups(*graph)?.is_division().into(),
            TermForm::Congruent { graph, layout, ends } => {
                self.groups(*graph)?.are_congruent(terms.layout(*layout), *ends).into()
            }
            TermForm::Joined { graph, ends } => self.groups(*graph)?.are_joined(*ends).into(),
        })
    }

    fn junction(&self, operands: &[Term], settles: i64) -> Option<i64> {
        let values = || operands.iter().map(|operand| self.values[operand.index()]);
        if values().contains(&Some(settles)) { Some(settles) } else { (!values().contains(&None)).then(|| 1 - settles) }
    }

    fn groups(&mut self, graph: GraphId) -> Option<&mut Groups> {
        self.groups
            .entry(graph)
            .or_insert_with(|| Groups::new(self.terms.graph(graph), |term| self.values[term.index()]))
            .as_mut()
    }
}
