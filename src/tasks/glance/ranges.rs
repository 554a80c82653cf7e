//! The least and the most that each term can still come to, in a position with open places.
//!
//! A plain evaluation leaves a sum open until its last part is known. A player sees sooner that it is too large, or
//! that two digits of a row are the same.

use itertools::Itertools;

use crate::Solution;
use crate::model::logic::{Evaluation, Graph, Term, TermForm, Terms};

/// Both ends are in it. A condition is 0 if it fails and 1 if it holds.
type Range = (i64, i64);

pub(super) struct Ranges(Vec<Range>);

impl Ranges {
    pub fn new(terms: &Terms, position: &Solution) -> Self {
        let exact = Evaluation::of_position(terms, &position.values, position.placements(), position.gaps());
        let mut ranges = Self(Vec::with_capacity(terms.len()));
        for (term, form) in terms.iter() {
            let known = exact.value(term).map(|value| (value, value)).or_else(|| ranges.of_form(terms, form));
            ranges.0.push(known.unwrap_or_else(|| (terms.bounds(term).low, terms.bounds(term).high)));
        }
        ranges
    }

    /// Whether a condition fails, however the open places are filled.
    pub fn fails(&self, condition: Term) -> bool {
        self.of(condition) == (0, 0)
    }

    fn of(&self, term: Term) -> Range {
        self.0[term.index()]
    }

    fn value(&self, term: Term) -> Option<i64> {
        let (low, high) = self.of(term);
        (low == high).then_some(low)
    }

    /// `None` if its operands say no more than its own bounds do.
    fn of_form(&self, terms: &Terms, form: &TermForm) -> Option<Range> {
        let truth = |surely: bool, maybe: bool| (i64::from(surely), i64::from(maybe));
        let equal = |a: Range, b: Range| truth(a == b && a.0 == a.1, a.0 <= b.1 && b.0 <= a.1);
        let end_by_end = |operands: &[Term], pick: fn(i64, i64) -> i64| {
            operands.iter().map(|&term| self.of(term)).reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1)))
        };
        Some(match form {
            TermForm::Not(condition) => (1 - self.of(*condition).1, 1 - self.of(*condition).0),
            TermForm::And(operands) => end_by_end(operands, i64::min)?,
            TermForm::Or(operands) => end_by_end(operands, i64::max)?,
            TermForm::Min(operands) => end_by_end(operands, i64::min)?,
            TermForm::Max(operands) => end_by_end(operands, i64::max)?,
            TermForm::Is(term, value) => equal(self.of(*term), (*value, *value)),
            TermForm::Equal(a, b) => equal(self.of(*a), self.of(*b)),
            TermForm::AtMost(term, most) => truth(self.of(*term).1 <= *most, self.of(*term).0 <= *most),
            TermForm::Distinct(operands) => truth(false, operands.iter().filter_map(|&it| self.value(it)).all_unique()),
            TermForm::Sum { parts, constant } => parts.iter().fold((*constant, *constant), |sum, &(weight, term)| {
                let (one_end, other_end) = (weight * self.of(term).0, weight * self.of(term).1);
                (sum.0 + one_end.min(other_end), sum.1 + one_end.max(other_end))
            }),
            TermForm::If { condition, then, otherwise } => {
                self.of(if self.value(*condition)? == 1 { *then } else { *otherwise })
            }
            TermForm::Sight(line) => {
                let run = |holds: fn(Range) -> bool| line.iter().take_while(|&&it| holds(self.of(it))).count() as i64;
                (run(|(low, _)| low == 1), run(|(_, high)| high == 1))
            }
            TermForm::Loop(graph) => truth(false, !self.branches(terms.graph(*graph))),
            _ => return None,
        })
    }

    /// Whether three joins that are on meet at one node.
    fn branches(&self, graph: &Graph) -> bool {
        let drawn = graph.joins.iter().filter(|join| self.value(join.when) == Some(1));
        drawn.flat_map(|join| join.ends).counts().into_values().any(|degree| degree > 2)
    }
}
