//! The arena of terms. Each is stored once, after its operands, with the least and the most that it can be.
//!
//! Terms are simplified as they are made, by the methods in `conditions.rs`, `arithmetic.rs` and `graph.rs`.
//! Steps on the way stay behind, so a compiler should start from [`Terms::reached_from`].

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::arithmetic::LongSum;
use super::{Border, Domain, Graph, GraphId, LayoutId, NodeSetId, Pattern, Variable};
use crate::geometry::{Cell, Layout};

/// A number that depends on the unknowns. Equal terms are equal expressions.
///
/// A *condition* is a term that [`Terms::is_condition`]: 1 where it holds and 0 elsewhere. It is also a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Term(u32);

impl Term {
    /// The constant 0.
    pub const FALSE: Self = Self(0);
    /// The constant 1.
    pub const TRUE: Self = Self(1);

    pub fn truth(holds: bool) -> Self {
        Self(holds.into())
    }

    /// From 0 to [`Terms::len`], and greater than that of each of its operands.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Both ends are included. A term need not reach them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bounds {
    pub low: i64,
    pub high: i64,
}

impl Bounds {
    /// No bound is further from 0, and nor is the total of the magnitudes in a sum. So solvers can add a few in `i64`.
    pub const LARGEST: i64 = 1_000_000_000_000_000_000;

    pub fn contains(self, value: i64) -> bool {
        self.low <= value && value <= self.high
    }
}

/// What a term computes. An operand is a constant only where that is said.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TermForm {
    /// A condition if it is 0 or 1.
    Constant(i64),

    // Conditions.
    /// A variable that is true or false.
    Flag(Variable),
    /// Of a condition that is not itself a `Not`.
    Not(Term),
    /// Of two or more conditions, sorted.
    And(Arc<[Term]>),
    /// Of two or more conditions, sorted.
    Or(Arc<[Term]>),
    /// The term, which is no condition, equals the number. If it is a `Sum`, then it has no constant, its coefficients
    /// have no common factor, and the first of them is positive.
    Is(Term, i64),
    /// The term is at most the number. It is as for `Is`. `a < b` is `a - b <= -1`, or the `Not` of `b - a <= 0`.
    AtMost(Term, i64),
    /// Two terms are equal. Either, or both, may be conditions.
    Equal(Term, Term),
    /// Exactly one of two conditions, which are sorted, holds. It links a chain that is read from either end, so a solver
    /// always gives it a literal, which it may not do for the `Not` of an `Equal`.
    Differ(Term, Term),
    /// Three or more terms, sorted, are all different. Some may be constants.
    Distinct(Box<[Term]>),
    /// These terms, of which some may be constants, have the runs of the pattern. It has at least one run.
    Runs {
        line: Box<[Term]>,
        pattern: Box<Pattern>,
    },
    /// The graph has at most one group.
    Connected(GraphId),
    /// The joins that are on make exactly one cycle, and every node has none or two of them. All nodes are on.
    Loop(GraphId),
    /// No group of the graph has a cycle.
    Acyclic(GraphId),
    /// Two different nodes are on, and in one group.
    Joined {
        graph: GraphId,
        ends: [u32; 2],
    },
    /// No join that is off has both ends in one group. All nodes are on.
    Division(GraphId),
    /// Two different nodes are on, and their groups have the same shape, if they may be turned and mirrored.
    Congruent {
        graph: GraphId,
        layout: LayoutId,
        ends: [u32; 2],
    },
    /// A piece lies on this cell of the grid.
    Covered(Cell),
    /// One placement covers both cells, which are sorted.
    Together([Cell; 2]),

    // Numbers.
    /// A variable for numbers or text. See [`Terms::domain`].
    Number(Variable),
    /// The constant plus each coefficient times its term. The terms are sorted and different, and none is a `Not`.
    /// One is itself a `Sum` only if that is long and widely shared. No coefficient is 0.
    Sum {
        parts: Box<[(i64, Term)]>,
        constant: i64,
    },
    /// The branches may be constants.
    If {
        condition: Term,
        then: Term,
        otherwise: Term,
    },
    /// Of two terms that are not conditions. They may be the same.
    Product(Term, Term),
    /// Rounded down. One of the two may be a constant. The divisor is never 0, even if its bounds lie either side.
    Quotient(Term, Term),
    /// What the `Quotient` leaves, which has the sign of the divisor.
    Remainder(Term, Term),
    /// Of two or more terms, sorted. One may be a constant.
    Min(Box<[Term]>),
    /// Of two or more terms, sorted. One may be a constant.
    Max(Box<[Term]>),
    Abs(Term),
    /// How many of two or more conditions hold before the first that fails. Any but the first may be the constant 1.
    Sight(Box<[Term]>),
    /// How many nodes of `among`, or of the whole graph, are in the group of `node`; 0 if that node is off.
    Size {
        graph: GraphId,
        node: u32,
        among: Option<NodeSetId>,
    },
    /// 1 more than the index of the piece on this cell of the grid, or 0 if there is none.
    PieceAt(Cell),
    /// How many copies are placed of the piece with this index.
    Copies(usize),
}

impl TermForm {
    #[cfg(test)]
    pub fn reads_packing(&self) -> bool {
        matches!(self, Self::Covered(_) | Self::Together(_) | Self::PieceAt(_) | Self::Copies(_))
    }

    /// The graph that it is about, whose terms it also depends on.
    pub fn graph(&self) -> Option<GraphId> {
        match *self {
            Self::Connected(graph)
            | Self::Loop(graph)
            | Self::Acyclic(graph)
            | Self::Division(graph)
            | Self::Congruent { graph, .. }
            | Self::Joined { graph, .. }
            | Self::Size { graph, .. } => Some(graph),
            _ => None,
        }
    }

    /// Visits its operands, without those of its [graph](Self::graph).
    pub fn for_each_operand(&self, mut visit: impl FnMut(Term)) {
        match self {
            Self::Not(term) | Self::Abs(term) | Self::Is(term, _) | Self::AtMost(term, _) => visit(*term),
            Self::Equal(a, b)
            | Self::Differ(a, b)
            | Self::Product(a, b)
            | Self::Quotient(a, b)
            | Self::Remainder(a, b) => {
                [*a, *b].into_iter().for_each(visit);
            }
            Self::And(terms) | Self::Or(terms) => terms.iter().copied().for_each(visit),
            Self::Distinct(terms) | Self::Min(terms) | Self::Max(terms) => terms.iter().copied().for_each(visit),
            Self::Runs { line, .. } | Self::Sight(line) => line.iter().copied().for_each(visit),
            Self::Sum { parts, .. } => parts.iter().for_each(|&(_, term)| visit(term)),
            Self::If { condition, then, otherwise } => [*condition, *then, *otherwise].into_iter().for_each(visit),
            Self::Connected(_) | Self::Loop(_) | Self::Acyclic(_) | Self::Joined { .. } | Self::Size { .. } => {}
            Self::Division(_) | Self::Congruent { .. } => {}
            Self::Covered(_) | Self::Together(_) | Self::PieceAt(_) | Self::Copies(_) => {}
            Self::Constant(_) | Self::Flag(_) | Self::Number(_) => {}
        }
    }
}

/// All the terms and graphs of one puzzle.
#[derive(Clone, Debug)]
pub(crate) struct Terms {
    forms: IndexMap<TermForm, Bounds, FxBuildHasher>,
    /// For each variable.
    domains: Vec<Domain>,
    pub(super) graphs: IndexSet<Graph, FxBuildHasher>,
    pub(super) node_sets: IndexSet<Box<[u32]>, FxBuildHasher>,
    pub(super) borders: FxHashMap<GraphId, Vec<Border>>,
    pub(super) layouts: IndexSet<Layout, FxBuildHasher>,
    pub(super) long_sums: FxHashMap<Term, LongSum>,
    pub(super) size: usize,
    /// Room for the operands of the junction that is being made.
    pub(super) operands: Vec<Term>,
}

impl Default for Terms {
    fn default() -> Self {
        let constants = [0, 1].map(|value| (TermForm::Constant(value), Bounds { low: value, high: value }));
        Self {
            forms: constants.into_iter().collect(),
            domains: Vec::new(),
            graphs: IndexSet::default(),
            node_sets: IndexSet::default(),
            borders: FxHashMap::default(),
            layouts: IndexSet::default(),
            long_sums: FxHashMap::default(),
            size: 0,
            operands: Vec::new(),
        }
    }
}

impl Terms {
    pub fn len(&self) -> usize {
        self.forms.len()
    }

    /// A measure of the memory in use, in units of about 16 bytes.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Every term, each after its operands.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Term, &TermForm)> {
        self.forms.keys().enumerate().map(|(index, form)| (Term(index as u32), form))
    }

    /// The term with this [index](Term::index).
    pub fn at(&self, index: usize) -> Term {
        debug_assert!(index < self.len());
        Term(index as u32)
    }

    pub fn form(&self, term: Term) -> &TermForm {
        self.forms.get_index(term.index()).expect("a term is used only with the arena that made it").0
    }

    pub fn bounds(&self, term: Term) -> Bounds {
        self.forms[term.index()]
    }

    pub fn domain(&self, variable: Variable) -> &Domain {
        &self.domains[variable.index()]
    }

    pub fn as_constant(&self, term: Term) -> Option<i64> {
        if let TermForm::Constant(value) = *self.form(term) { Some(value) } else { None }
    }

    pub fn is_condition(&self, term: Term) -> bool {
        use TermForm::*;
        match self.form(term) {
            Constant(value) => matches!(value, 0 | 1),
            Flag(_) | Not(_) | And(_) | Or(_) | Is(..) | AtMost(..) | Equal(..) | Distinct(_) | Runs { .. } => true,
            Connected(_) | Loop(_) | Acyclic(_) | Joined { .. } | Covered(_) | Together(_) => true,
            Differ(..) => true,
            Sight(_) => false,
            Division(_) | Congruent { .. } => true,
            Number(_) | Sum { .. } | If { .. } | Product(..) | Quotient(..) | Remainder(..) | Min(_) | Max(_) => false,
            Abs(_) | Size { .. } | PieceAt(_) | Copies(_) => false,
        }
    }

    /// The roots and all that they depend on, each after its operands. It takes time for those alone.
    pub fn reached_from(&self, roots: impl IntoIterator<Item = Term>) -> Vec<Term> {
        let (mut seen, mut seen_graphs) = (FxHashSet::default(), FxHashSet::default());
        let mut reached: Vec<Term> = roots.into_iter().filter(|&root| seen.insert(root)).collect();
        let mut next = 0;
        while let Some(&term) = reached.get(next) {
            next += 1;
            let mut reach = |operand: Term| reached.extend(seen.insert(operand).then_some(operand));
            let form = self.form(term);
            form.for_each_operand(&mut reach);
            if let Some(graph) = form.graph().filter(|&graph| seen_graphs.insert(graph)) {
                self.graph(graph).terms().for_each(reach);
            }
        }
        reached.sort_unstable();
        reached
    }

    pub fn constant(&mut self, value: i64) -> Term {
        self.store(TermForm::Constant(value), Bounds { low: value, high: value })
    }

    /// The variable that [`Self::new_flag`] or [`Self::new_number`] will make next.
    pub fn next_variable(&self) -> Variable {
        Variable(self.domains.len() as u32)
    }

    pub fn new_flag(&mut self) -> Term {
        let variable = self.next_variable();
        self.domains.push(Domain::TRUTH);
        self.add_condition(TermForm::Flag(variable))
    }

    /// The domain must lie within [`Bounds::LARGEST`].
    pub fn new_number(&mut self, domain: &Domain) -> Term {
        let variable = self.next_variable();
        self.domains.push(domain.clone());
        self.store(TermForm::Number(variable), domain.bounds())
    }

    /// The `Flag` or `Number` of a variable.
    pub fn of_variable(&self, variable: Variable) -> Term {
        let forms = [TermForm::Flag(variable), TermForm::Number(variable)];
        let index = forms.iter().find_map(|form| self.forms.get_index_of(form));
        Term(index.expect("a variable is made together with its term") as u32)
    }

    pub fn covered(&mut self, cell: Cell) -> Term {
        self.add_condition(TermForm::Covered(cell))
    }

    pub fn together(&mut self, a: Cell, b: Cell) -> Term {
        self.add_condition(TermForm::Together([a.min(b), a.max(b)]))
    }

    /// `pieces` is how many pieces the puzzle has.
    pub fn piece_at(&mut self, cell: Cell, pieces: usize) -> Term {
        self.add(TermForm::PieceAt(cell), Bounds { low: 0, high: pieces as i64 })
    }

    /// `most` is how many copies could fit.
    pub fn copies(&mut self, piece: usize, most: usize) -> Term {
        self.add(TermForm::Copies(piece), Bounds { low: 0, high: most as i64 })
    }

    pub(super) fn add_condition(&mut self, form: TermForm) -> Term {
        self.store(form, Bounds { low: 0, high: 1 })
    }

    /// A term that can have only one value is that constant.
    pub(super) fn add(&mut self, form: TermForm, bounds: Bounds) -> Term {
        if bounds.low == bounds.high { self.constant(bounds.low) } else { self.store(form, bounds) }
    }

    fn store(&mut self, form: TermForm, bounds: Bounds) -> Term {
        const SIZE_OF_ENTRY: usize = 5;
        let entry = self.forms.entry(form);
        let term = Term(entry.index() as u32);
        if let indexmap::map::Entry::Vacant(vacant) = entry {
            self.size += SIZE_OF_ENTRY;
            vacant.key().for_each_operand(|_| self.size += 1);
            vacant.insert(bounds);
        }
        term
    }
}
