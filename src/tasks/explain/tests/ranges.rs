//! The least and the most that a term can be while some variables are open, by the plainest arguments.

use itertools::Itertools;

use crate::geometry::Layout;
use crate::model::logic::{Graph, Groups, Join, Run, Term, TermForm, Terms, Variable, floor_divide, floor_remainder};

pub type Range = (i64, i64);
const EITHER: Range = (0, 1);

/// The values that each variable still has.
pub type Choices = [Vec<i64>];

fn truth(may_hold: bool, must_hold: bool) -> Range {
    ((may_hold && must_hold).into(), may_hold.into())
}

/// `known` has the ranges of the operands.
pub fn range_of(terms: &Terms, term: Term, choices: &Choices, known: &[Range]) -> Range {
    let of = |term: &Term| known[term.index()];
    let values = |variable: &Variable| &choices[variable.index()];
    let may_be = |term: &Term, value: i64| match terms.form(*term) {
        TermForm::Number(variable) => values(variable).contains(&value),
        _ => (of(term).0..=of(term).1).contains(&value),
    };
    let fixed = |term: &Term| Some(of(term).0).filter(|&low| low == of(term).1);
    let each = |operands: &[Term], pick: fn(i64, i64) -> i64| {
        operands.iter().map(of).reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1))).unwrap()
    };
    let exactly =
        |value: Option<i64>| value.map_or((terms.bounds(term).low, terms.bounds(term).high), |value| (value, value));
    let divided = |a, b, divide: fn(i64, i64) -> i64| exactly(fixed(a).zip(fixed(b)).map(|(a, b)| divide(a, b)));
    match terms.form(term) {
        TermForm::Constant(value) => (*value, *value),
        TermForm::Flag(variable) | TermForm::Number(variable) => {
            (values(variable)[0], *values(variable).last().unwrap())
        }
        TermForm::Not(inner) => (1 - of(inner).1, 1 - of(inner).0),
        TermForm::And(operands) => each(operands, i64::min),
        TermForm::Min(operands) => each(operands, i64::min),
        TermForm::Or(operands) => each(operands, i64::max),
        TermForm::Max(operands) => each(operands, i64::max),
        TermForm::Is(inner, value) => truth(may_be(inner, *value), fixed(inner).is_some()),
        TermForm::AtMost(inner, value) => truth(of(inner).0 <= *value, of(inner).1 <= *value),
        TermForm::Equal(a, b) => {
            let may_meet =
                (of(a).0.max(of(b).0)..=of(a).1.min(of(b).1)).any(|value| may_be(a, value) && may_be(b, value));
            truth(may_meet, fixed(a).and(fixed(b)).is_some())
        }
        TermForm::Differ(a, b) => exactly(fixed(a).zip(fixed(b)).map(|(a, b)| (a != b).into())),
        TermForm::Sight(line) => {
            let seen = |holds: fn(Range) -> bool| line.iter().map(of).take_while(|&range| holds(range)).count() as i64;
            (seen(|(low, _)| low == 1), seen(|(_, high)| high == 1))
        }
        TermForm::Distinct(operands) => {
            let (low, high) = (each(operands, i64::min).0, each(operands, i64::max).1);
            let room = (low..=high).filter(|&value| operands.iter().any(|operand| may_be(operand, value))).count();
            let taken = operands.iter().filter_map(fixed).sorted_unstable().collect_vec();
            truth(room >= operands.len() && taken.is_sorted_by(|a, b| a < b), taken.len() == operands.len())
        }
        TermForm::Runs { line, pattern } => {
            let colours = || [pattern.blank].into_iter().chain(pattern.runs.iter().map(|run| run.colour)).unique();
            let values = line.iter().map(|cell| colours().filter(|&colour| may_be(cell, colour)).collect_vec());
            let may_hold = match pattern.is_ring || pattern.in_any_order {
                true => values.multi_cartesian_product().any(|line| pattern.matches(&line)),
                false => runs_fit(&values.collect_vec(), &pattern.runs, pattern.blank, pattern.blank),
            };
            truth(may_hold, line.iter().all(|cell| fixed(cell).is_some()))
        }
        TermForm::Sum { parts, constant } => parts.iter().fold((*constant, *constant), |(low, high), (scale, part)| {
            let (a, b) = (scale * of(part).0, scale * of(part).1);
            (low + a.min(b), high + a.max(b))
        }),
        TermForm::If { condition, then, otherwise } => match fixed(condition) {
            Some(holds) => of(if holds == 1 { then } else { otherwise }),
            None => (of(then).0.min(of(otherwise).0), of(then).1.max(of(otherwise).1)),
        },
        TermForm::Product(a, b) => {
            let ((a, b), (c, d)) = (of(a), of(b));
            [a * c, a * d, b * c, b * d].into_iter().minmax().into_option().unwrap()
        }
        TermForm::Quotient(a, b) => divided(a, b, floor_divide),
        TermForm::Remainder(a, b) => divided(a, b, floor_remainder),
        TermForm::Abs(inner) => (of(inner).0.max(-of(inner).1).max(0), of(inner).0.abs().max(of(inner).1.abs())),
        TermForm::Connected(graph) => Parts::new(terms.graph(*graph), known).connected(),
        TermForm::Loop(graph) => Parts::new(terms.graph(*graph), known).one_loop(),
        TermForm::Acyclic(graph) => Parts::new(terms.graph(*graph), known).acyclic(),
        TermForm::Joined { graph, ends } => {
            Parts::new(terms.graph(*graph), known).size(ends[0], |node| node == ends[1])
        }
        TermForm::Division(graph) => Parts::new(terms.graph(*graph), known).division(),
        TermForm::Congruent { graph, layout, ends } => {
            Parts::new(terms.graph(*graph), known).congruent(terms.layout(*layout), *ends)
        }
        TermForm::Size { graph, node, among } => {
            let is_counted = |node| among.is_none_or(|among| terms.node_set(among).contains(&node));
            Parts::new(terms.graph(*graph), known).size(*node, is_counted)
        }
        TermForm::Covered(_) | TermForm::Together(_) | TermForm::PieceAt(_) | TermForm::Copies(_) => {
            unreachable!("the search spells these out")
        }
    }
}

/// `line` has the values that each cell may have, and `before` is the value of the cell before it.
fn runs_fit(line: &[Vec<i64>], runs: &[Run], blank: i64, before: i64) -> bool {
    let Some((run, later)) = runs.split_first() else { return line.iter().all(|cell| cell.contains(&blank)) };
    let room = line.iter().take_while(|cell| run.colour != before && cell.contains(&run.colour)).count();
    let mut lengths = (1..=room).filter(|&length| run.length.is_none_or(|wanted| wanted as usize == length));
    lengths.any(|length| runs_fit(&line[length..], later, blank, run.colour))
        || line.first().is_some_and(|cell| cell.contains(&blank)) && runs_fit(&line[1..], runs, blank, blank)
}

/// A graph's groups with only what is surely on, and with all that may be.
struct Parts<'a> {
    graph: &'a Graph,
    known: &'a [Range],
    /// For each node that is on, the least node of its group.
    sure: Vec<Option<usize>>,
    possible: Vec<Option<usize>>,
}

impl<'a> Parts<'a> {
    fn new(graph: &'a Graph, known: &'a [Range]) -> Self {
        let groups = |is_on: fn(Range) -> bool| {
            let mut sets = petgraph::unionfind::UnionFind::<usize>::new(graph.nodes.len());
            let node_is_on = |node: usize| is_on(known[graph.nodes[node].index()]);
            for join in graph.joins.iter().filter(|join| is_on(known[join.when.index()])) {
                let [a, b] = join.ends.map(|end| end as usize);
                _ = node_is_on(a) && node_is_on(b) && sets.union(a, b);
            }
            (0..graph.nodes.len()).map(|node| node_is_on(node).then(|| sets.find_mut(node))).collect_vec()
        };
        Self { graph, known, sure: groups(|range| range.0 == 1), possible: groups(|range| range.1 == 1) }
    }

    fn connected(&self) -> Range {
        let surely_on = self.sure.iter().positions(Option::is_some);
        truth(surely_on.map(|node| self.possible[node]).all_equal(), self.sure == self.possible)
    }

    fn division(&self) -> Range {
        let is_inside =
            |groups: &[Option<usize>], join: &Join| join.ends.iter().map(|&end| groups[end as usize]).all_equal();
        let mut joins = self.graph.joins.iter().map(|join| (join, self.known[join.when.index()]));
        truth(
            !joins.clone().any(|(join, range)| range.1 == 0 && is_inside(&self.sure, join)),
            !joins.any(|(join, range)| range.0 == 0 && is_inside(&self.possible, join)),
        )
    }

    fn congruent(&self, layout: &Layout, ends: [u32; 2]) -> Range {
        let members = |groups: &[Option<usize>]| {
            let is_with =
                |end: u32, node: u32| groups[node as usize].is_some() && groups[node as usize] == groups[end as usize];
            ends.map(|end| (0..groups.len() as u32).filter(|&node| is_with(end, node)).collect_vec())
        };
        let (sure, possible) = (members(&self.sure), members(&self.possible));
        if sure == possible {
            return truth(!sure[0].is_empty() && layout.are_congruent(&sure[0], &sure[1]), true);
        }
        truth(sure[0].len() <= possible[1].len() && sure[1].len() <= possible[0].len(), false)
    }

    fn one_loop(&self) -> Range {
        let mut degrees = vec![(0, 0); self.graph.nodes.len()];
        for join in &self.graph.joins {
            let (sure, possible) = self.known[join.when.index()];
            join.ends.iter().for_each(|&end| {
                degrees[end as usize] = (degrees[end as usize].0 + sure, degrees[end as usize].1 + possible)
            });
        }
        let touched = degrees.iter().positions(|degree| degree.0 > 0).collect_vec();
        let ends = touched.iter().filter(|&&node| degrees[node].0 == 1).map(|&node| self.sure[node]).collect_vec();
        let has_closed = touched.iter().any(|&node| !ends.contains(&self.sure[node]));
        let groups = if has_closed { &self.sure } else { &self.possible };
        let may_hold = touched.iter().all(|&node| degrees[node].0 <= 2 && degrees[node].1 >= 2)
            && touched.iter().map(|&node| groups[node]).all_equal()
            && degrees.iter().any(|degree| degree.1 > 0);
        if may_hold && degrees.iter().any(|degree| degree.0 < degree.1) { EITHER } else { truth(may_hold, true) }
    }

    fn acyclic(&self) -> Range {
        let is_forest = |bound: fn(Range) -> i64| {
            Groups::new(self.graph, |term| Some(bound(self.known[term.index()]))).unwrap().is_acyclic()
        };
        truth(is_forest(|range| range.0), is_forest(|range| range.1))
    }

    fn size(&self, node: u32, is_counted: impl Fn(u32) -> bool) -> Range {
        let count = |groups: &[Option<usize>]| {
            let members = groups.iter().positions(|group| group.is_some() && *group == groups[node as usize]);
            members.filter(|&member| is_counted(member as u32)).count() as i64
        };
        (count(&self.sure), count(&self.possible))
    }
}
