//! Orders in which a sweep might take the variables. The frontier is short if those of each condition are close.
//!
//! On a board that is a matter of reading it from the best side, as a whole or one cluster of clues at a time. Where
//! conditions reach across the board, or there is none, it is best to finish the conditions that are nearest their end.

use std::cmp::Reverse;
use std::rc::Rc;

use itertools::Itertools;
use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};

use super::tuning::{
    BOARD_HANDICAP, BOARD_ORDERS, GREEDY_HANDICAP, MOST_GREEDY_VARIABLES, MOST_REMEMBERED, TERM_WORK,
    WIDEST_LOCAL_SCOPE, WIDEST_SCOPE,
};
use super::{Problem, Unplanned};
use crate::base::sorting::OrderedByKey;
use crate::geometry::{Freedom, Motion};
use crate::model::logic::{Places, Term, TermForm};

/// Variables are named by their positions among the problem's domains.
type Scope = Rc<[usize]>;

/// Each variable with its site.
type Sequence = Vec<(usize, u32)>;

pub(super) struct Order {
    pub variables: Sequence,
    /// What its plan's guess at the frontiers is multiplied by.
    pub handicap: f64,
}

/// The most promising first.
pub(super) fn candidates(problem: &Problem<'_>, effort: u64, work: &mut u64) -> Result<Vec<Order>, Unplanned> {
    let (scopes, count) = (scopes(problem), problem.domains.len());
    let mut scopes_of = vec![Vec::new(); count];
    let mut clusters = UnionFind::new(count);
    for (index, scope) in scopes.iter().enumerate() {
        scope.iter().for_each(|&variable| scopes_of[variable].push(index));
        if scope.len() <= WIDEST_LOCAL_SCOPE {
            scope.iter().for_each(|&variable| _ = clusters.union(scope[0], variable));
        }
    }
    let clusters = clusters.into_labeling();
    let mut readings = Vec::new();
    for motion in Motion::all(problem.task.lattice, Freedom::FULL) {
        *work += TERM_WORK * count as u64 + 16 * scopes_of.iter().map(Vec::len).sum::<usize>() as u64;
        problem.task.options.poll()?;
        if *work > effort {
            return Err(Unplanned::OutOfEffort);
        }
        let reading = reading(problem, motion);
        readings.extend([by_cluster(&reading, &clusters), reading]);
    }
    let mut readings = readings.into_iter().unique().collect_vec();
    readings.sort_by_cached_key(|reading| breadth(reading, &scopes, &scopes_of));
    readings.truncate(BOARD_ORDERS);
    let greedy = (count <= MOST_GREEDY_VARIABLES).then(|| greedy(&readings[0], &scopes, &scopes_of));
    *work += greedy.as_ref().map_or(0, |_| (count * count) as u64);
    let handicaps = [1.0].into_iter().chain(std::iter::repeat(BOARD_HANDICAP));
    let orders = readings.into_iter().zip(handicaps).chain(greedy.map(|greedy| (greedy, GREEDY_HANDICAP)));
    Ok(orders.map(|(variables, handicap)| Order { variables, handicap }).collect())
}

/// The sets of variables that are read together: those of the largest terms that read few enough, and those that meet
/// at each node and each join of a graph.
fn scopes(problem: &Problem<'_>) -> Vec<Scope> {
    let terms = &problem.task.logic.terms;
    let graphs = problem.reached.iter().filter_map(|&term| terms.form(term).graph()).unique().collect_vec();
    let (mut supports, mut scopes) = (FxHashMap::<Term, Scope>::default(), Vec::new());
    let union = |parts: &[Term], supports: &FxHashMap<Term, Scope>| {
        let parts = parts.iter().map(|part| supports.get(part)).collect::<Option<Vec<_>>>()?;
        let all: Scope = parts.into_iter().flat_map(|part| part.iter().copied()).sorted_unstable().dedup().collect();
        (all.len() <= WIDEST_SCOPE).then_some(all)
    };
    for &term in &problem.reached {
        let (form, mut operands) = (terms.form(term), Vec::new());
        form.for_each_operand(|operand| operands.push(operand));
        let support = match form {
            TermForm::Flag(variable) | TermForm::Number(variable) => {
                // A variable with one value matters only because it says when its node of a graph is reached.
                let own = problem.domains.get_full(variable).filter(|own| own.2.len() > 1 || !graphs.is_empty());
                Some(own.map(|(index, ..)| index).into_iter().collect())
            }
            _ => union(&operands, &supports).filter(|_| form.graph().is_none()),
        };
        match support {
            Some(support) => _ = supports.insert(term, support),
            None => scopes.extend(operands.iter().filter_map(|operand| supports.get(operand).cloned())),
        }
    }
    scopes.extend(problem.demands.iter().filter_map(|demand| supports.get(&demand.condition).cloned()));
    for graph in graphs.into_iter().map(|graph| terms.graph(graph)) {
        let mut at_nodes = vec![Vec::new(); graph.nodes.len()];
        for join in &graph.joins {
            join.ends.iter().for_each(|&end| at_nodes[end as usize].push(join.when));
            if join.when == Term::TRUE {
                scopes.extend(union(&join.ends.map(|end| graph.nodes[end as usize]), &supports));
            }
        }
        scopes.extend(at_nodes.iter().filter_map(|joins| union(joins, &supports)));
    }
    let mut seen = FxHashSet::default();
    scopes.retain(|scope| scope.len() > 1 && seen.insert(scope.clone()));
    scopes
}

/// The board is read row by row after a motion. A link goes with its first cell, and an edge with its first vertex.
fn reading(problem: &Problem<'_>, motion: Motion) -> Sequence {
    let logic = problem.task.logic;
    let key = |(index, &variable)| {
        let cells = logic.place_of(variable).cells().map(|cell| motion.apply(cell));
        match logic.unknown_of(variable).places {
            Places::Single | Places::Cells(_) => (cells.min(), false, index),
            Places::Links(_) | Places::Arcs(_) => (cells.min(), true, index),
            Places::Edges(_) | Places::Points(_) => (cells.max(), true, index),
        }
    };
    let keys = problem.domains.keys().enumerate().map(key).sorted_unstable().collect_vec();
    let sites = keys.chunk_by(|a, b| a.0.is_some() && a.0 == b.0).zip(1..);
    sites.flat_map(|(together, site)| together.iter().map(move |&(.., index)| (index, site))).collect()
}

/// The same, with each cluster finished before the next begins.
fn by_cluster(reading: &Sequence, clusters: &[usize]) -> Sequence {
    let mut starts = vec![usize::MAX; clusters.len()];
    for (position, &(variable, _)) in reading.iter().enumerate().rev() {
        starts[clusters[variable]] = position;
    }
    reading.iter().copied().ordered_by_key(|&(variable, _)| starts[clusters[variable]]).collect()
}

/// A quick measure of how much must be remembered, in which the widest stretches weigh the most.
fn breadth(order: &Sequence, scopes: &[Scope], scopes_of: &[Vec<usize>]) -> u128 {
    let (mut read, mut remembered, mut total) = (vec![0; scopes.len()], 0, 0);
    for &(variable, _) in order {
        for &scope in &scopes_of[variable] {
            let burden = |read: usize| read.min(scopes[scope].len() - read).min(MOST_REMEMBERED);
            remembered = remembered + burden(read[scope] + 1) - burden(read[scope]);
            read[scope] += 1;
        }
        total += (remembered as u128).pow(3);
    }
    total
}

/// Each scope that is begun pulls at its variables, the harder the fewer are left. Ties go by `reading`.
fn greedy(reading: &Sequence, scopes: &[Scope], scopes_of: &[Vec<usize>]) -> Sequence {
    let mut unread = scopes.iter().map(|scope| scope.len()).collect_vec();
    let (mut pulls, mut order) = (vec![0_u64; reading.len()], Vec::new());
    let mut waiting = reading.iter().map(|&(variable, _)| variable).collect_vec();
    while let Some(next) = waiting.iter().position_min_by_key(|&variable| Reverse(pulls[variable])) {
        let variable = waiting.remove(next);
        order.push((variable, order.len() as u32 + 1));
        for &scope in &scopes_of[variable] {
            let pull = |unread: usize| if unread == scopes[scope].len() { 0 } else { (1 << 30) / unread.max(1).pow(2) };
            let gain = (pull(unread[scope] - 1) - pull(unread[scope])) as u64;
            unread[scope] -= 1;
            scopes[scope].iter().for_each(|&other| pulls[other] += gain);
        }
    }
    order
}
