//! Rules as one more constraint of a packing. Those that only forbid or count placements go into its matrix.

use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;

use super::rules_fingerprint::fingerprint;
use super::{Constraint, Packing};
use crate::geometry::Cell;
use crate::kinds::{Arrangement, CellPlan, Compiler, PackingRule};
use crate::model::Value;
use crate::model::logic::{Assignment, Evaluation, Logic, Term, TermForm, Terms};
use crate::{Error, Violation, message};

/// A weighted count of placements goes into the matrix if it cannot be more than this.
const LARGEST_COMPILED_SUM: i64 = 100_000;

/// A number that is how many of some placements are chosen.
#[derive(Clone, Copy)]
enum Tally {
    Covering([Cell; 2]),
    PieceOn(usize, Cell),
    Copies(usize),
}

enum Limit {
    /// The weighted total is in the range.
    Total(Vec<(usize, Tally)>, RangeInclusive<usize>),
    /// One of these is not 0.
    Any(Vec<Tally>),
}

struct RulesOnPieces {
    logic: Logic,
    limits: Vec<Limit>,
    is_whole: bool,
}

impl Packing {
    /// The same packing, without the solutions that break a rule whatever the unknowns are.
    pub(crate) fn with_rules(&self, logic: &Logic) -> Self {
        let mut packing = self.clone();
        let Some(first) = logic.instances.first() else { return packing };
        let (span, (limits, is_whole)) = (logic.rules[first.rule].span.clone(), find_limits(logic));
        // Checkpoints tell constraints apart by their arguments.
        let meaning = Value::text(&fingerprint(logic)).at(&span);
        packing.constraints.push(Constraint {
            rule: Arc::new(RulesOnPieces { logic: logic.clone(), limits, is_whole }),
            kind: "rule",
            acts_as_given: false,
            span,
            arguments: vec![("meaning", meaning)],
        });
        packing
    }
}

/// The parts of the rules that are limits, and whether that is all of them.
fn find_limits(logic: &Logic) -> (Vec<Limit>, bool) {
    let (terms, mut limits, mut is_whole) = (&logic.terms, Vec::new(), true);
    let mut waiting = logic.instances.iter().rev().map(|instance| (instance.condition, true)).collect_vec();
    let mut seen = rustc_hash::FxHashSet::default();
    while let Some((term, sign)) = waiting.pop() {
        match (terms.form(term), sign) {
            _ if !seen.insert((term, sign)) => {}
            (&TermForm::Not(inner), _) => waiting.push((inner, !sign)),
            (TermForm::And(parts), true) | (TermForm::Or(parts), false) => {
                waiting.extend(parts.iter().rev().map(|&part| (part, sign)));
            }
            _ => match as_limit(terms, term, sign) {
                Some(limit) => limits.push(limit),
                None => is_whole = false,
            },
        }
    }
    (limits, is_whole)
}

fn as_tally(terms: &Terms, term: Term) -> Option<Tally> {
    match *terms.form(term) {
        TermForm::Covered(cell) => Some(Tally::Covering([cell; 2])),
        TermForm::Together(cells) => Some(Tally::Covering(cells)),
        TermForm::Copies(piece) => Some(Tally::Copies(piece)),
        TermForm::Is(number, value @ 1..) => match *terms.form(number) {
            TermForm::PieceAt(cell) => Some(Tally::PieceOn(value as usize - 1, cell)),
            _ => None,
        },
        _ => None,
    }
}

fn as_total(terms: &Terms, term: Term) -> Option<Vec<(usize, Tally)>> {
    let TermForm::Sum { parts, constant: 0 } = terms.form(term) else { return Some(vec![(1, as_tally(terms, term)?)]) };
    let weighed = |&(weight, part): &(i64, Term)| Some((usize::try_from(weight).ok()?, as_tally(terms, part)?));
    parts.iter().map(weighed).collect::<Option<_>>().filter(|_| terms.bounds(term).high <= LARGEST_COMPILED_SUM)
}

fn as_limit(terms: &Terms, term: Term, sign: bool) -> Option<Limit> {
    if let Some(tally) = as_tally(terms, term) {
        return Some(if sign { Limit::Any(vec![tally]) } else { Limit::Total(vec![(1, tally)], 0..=0) });
    }
    let total = |number: Term, low: i64, high: Option<i64>| {
        let high = high.map_or(Some(usize::MAX), |high| usize::try_from(high).ok())?;
        Some(Limit::Total(as_total(terms, number)?, usize::try_from(low).ok()?..=high))
    };
    match *terms.form(term) {
        TermForm::Constant(_) => Some(Limit::Any(Vec::new())),
        TermForm::Is(number, value) if sign => total(number, value, Some(value)),
        TermForm::Is(number, 0) => total(number, 1, None),
        TermForm::AtMost(number, bound) if sign => total(number, 0, Some(bound)),
        TermForm::AtMost(number, bound) => total(number, bound + 1, None),
        TermForm::And(ref parts) | TermForm::Or(ref parts) => {
            // One of these conditions must have its truth.
            let choices = parts.iter().map(|&part| match *terms.form(part) {
                TermForm::Not(inner) => Some((as_tally(terms, inner)?, !sign)),
                _ => Some((as_tally(terms, part)?, sign)),
            });
            let (tallies, truths): (Vec<Tally>, Vec<bool>) = choices.collect::<Option<_>>()?;
            Some(match truths.into_iter().all_equal_value().ok()? {
                true => Limit::Any(tallies),
                false => Limit::Total(tallies.iter().map(|&tally| (1, tally)).collect(), 0..=tallies.len() - 1),
            })
        }
        _ => None,
    }
}

impl Tally {
    fn placements(self, compiler: &Compiler<'_>) -> Vec<usize> {
        match self {
            Self::Covering([cell, other]) => compiler.touching(&[cell], |placed| placed.cells().contains(&other)),
            Self::PieceOn(piece, cell) => compiler.touching(&[cell], |placed| placed.piece_index() == piece),
            Self::Copies(piece) => compiler.placements().iter().positions(|it| it.piece_index() == piece).collect(),
        }
    }
}

/// If the placements are all of one piece that is placed exactly once, forbidding its others adds no item.
fn require_any(compiler: &mut Compiler<'_>, mut ids: Vec<usize>) -> Result<(), Error> {
    ids.sort_unstable();
    match ids.iter().map(|&id| compiler.placements()[id].piece_index()).all_equal_value() {
        Ok(piece) if compiler.pieces()[piece].count() == (1..=1) => {
            let others = Tally::Copies(piece).placements(compiler).into_iter();
            compiler.limit(others.filter(|id| ids.binary_search(id).is_err()), 0..=0)
        }
        _ => compiler.limit(ids, 1..=usize::MAX),
    }
}

impl Limit {
    /// The cell, if all that it says is that one must be covered.
    fn required_cell(&self) -> Option<Cell> {
        let Self::Any(tallies) = self else { return None };
        if let [Tally::Covering([cell, other])] = tallies[..] { (cell == other).then_some(cell) } else { None }
    }
}

impl PackingRule for RulesOnPieces {
    fn plan_cells(&self, plan: &mut CellPlan<'_>) {
        self.limits.iter().filter_map(Limit::required_cell).for_each(|cell| plan.require(cell));
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), Error> {
        if !self.is_whole {
            compiler.leave_rest_to_check();
        }
        for limit in &self.limits {
            match limit {
                _ if limit.required_cell().is_some_and(|cell| compiler.is_required(cell)) => {}
                Limit::Any(tallies) => {
                    let ids = tallies.iter().flat_map(|tally| tally.placements(compiler)).collect();
                    require_any(compiler, ids)?;
                }
                Limit::Total(parts, range) => {
                    let weighed = |&(weight, tally): &(usize, Tally)| {
                        tally.placements(compiler).into_iter().map(move |id| (id, weight))
                    };
                    compiler.sum(parts.iter().flat_map(weighed).collect_vec(), range.clone())?;
                }
            }
        }
        Ok(())
    }

    fn check(&self, solution: &Arrangement<'_>) -> Result<(), Violation> {
        let logic = &self.logic;
        let evaluation = Evaluation::new(&logic.terms, &Assignment::open(&logic.unknowns), Some(solution.placements()));
        let is_broken = evaluation.broken(logic).next().is_some();
        // A filter refuses most of what it sees, so finding the cells to quote would be most of its work.
        if is_broken { Err(Violation::new(message!("some-rule-fails"), [])) } else { Ok(()) }
    }
}
