//! The decision diagram of a term, from those of its operands.

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::builder::Builder;
use super::tuning::{LONGEST_DIAGRAM, MOST_DISTINCT_IN_A_DIAGRAM};
use crate::compile::logic::automaton;
use crate::model::logic::{Pattern, Term, TermForm, floor_divide, floor_remainder};
use crate::solvers::sweep::{Diagram, Distinct, TooLarge};

type Made = Result<Diagram, TooLarge>;

impl Builder<'_> {
    /// It also fails for a term that is no function of its operands, or that is better left to a machine.
    pub fn function(&mut self, term: Term, operands: &[Diagram]) -> Made {
        use TermForm::*;
        let form = self.terms.form(term);
        let is_a_count = operands.len() > LONGEST_DIAGRAM && operands.iter().all(|&own| self.diagrams.is_flat(own));
        let mut fold = |operation: fn(i64, i64) -> i64| self.fold_in_halves(operands, operation);
        match *form {
            And(_) | Or(_) if is_a_count => Err(TooLarge),
            And(_) | Min(_) => fold(i64::min),
            Or(_) | Max(_) => fold(i64::max),
            Equal(..) => fold(|a, b| (a == b).into()),
            Differ(..) => fold(|a, b| (a != b).into()),
            Product(..) => fold(i64::wrapping_mul),
            // A derived divisor is tried with values that it cannot have.
            Quotient(..) => fold(|a, b| if b == 0 { 0 } else { floor_divide(a, b) }),
            Remainder(..) => fold(|a, b| if b == 0 { 0 } else { floor_remainder(a, b) }),
            Constant(value) => Ok(self.diagrams.constant(value)),
            Not(_) => self.map(operands[0], &|value| 1 - value),
            Abs(_) => self.map(operands[0], &i64::abs),
            Sum { .. } => self.compared(term, operands),
            Is(inner, bound) => self.compared(inner, operands).and_then(|a| self.map(a, &|a| (a == bound).into())),
            AtMost(inner, bound) => self.compared(inner, operands).and_then(|a| self.map(a, &|a| (a <= bound).into())),
            If { .. } => {
                let then = self.diagrams.apply(operands[0], operands[1], &mut |holds, value| holds * value)?;
                let otherwise =
                    self.diagrams.apply(operands[0], operands[2], &mut |holds, value| (1 - holds) * value)?;
                self.diagrams.apply(then, otherwise, &mut |a, b| a + b)
            }
            Sight(_) => self
                .fold_from(0, &operands.iter().rev().copied().collect_vec(), &mut |beyond, holds| holds * (1 + beyond)),
            TermForm::Distinct(_) => self.all_differ(operands),
            Runs { ref pattern, .. } => self.runs(operands, pattern),
            _ => Err(TooLarge),
        }
    }

    fn map(&mut self, diagram: Diagram, function: &dyn Fn(i64) -> i64) -> Made {
        self.diagrams.apply(diagram, diagram, &mut |value, _| function(value))
    }

    /// For an operation that is associative. Only a few of the diagrams on the way are then nearly as large as the result.
    fn fold_in_halves(&mut self, operands: &[Diagram], mut operation: fn(i64, i64) -> i64) -> Made {
        if let [only] = *operands {
            return Ok(only);
        }
        let (first, second) = operands.split_at(operands.len() / 2);
        let (first, second) = (self.fold_in_halves(first, operation)?, self.fold_in_halves(second, operation)?);
        self.diagrams.apply(first, second, &mut operation)
    }

    fn fold_from(&mut self, start: i64, operands: &[Diagram], operation: &mut dyn FnMut(i64, i64) -> i64) -> Made {
        let start = self.diagrams.constant(start);
        operands.iter().try_fold(start, |all, &next| self.diagrams.apply(all, next, operation))
    }

    /// A sum from its parts, or else the one operand.
    fn compared(&mut self, term: Term, operands: &[Diagram]) -> Made {
        let TermForm::Sum { ref parts, constant } = *self.terms.form(term) else { return Ok(operands[0]) };
        if let Some(&known) = self.sums.get(&term) {
            return known;
        }
        let open = operands.iter().filter(|&&operand| self.diagrams.as_constant(operand).is_none()).count();
        let start = Some(self.diagrams.constant(constant)).filter(|_| open <= LONGEST_DIAGRAM).ok_or(TooLarge);
        let sum = parts.iter().zip(operands).try_fold(start?, |sum, (&(coefficient, _), &part)| {
            self.diagrams.apply(sum, part, &mut |sum, value| sum + coefficient * value)
        });
        self.sums.insert(term, sum);
        sum
    }

    fn all_differ(&mut self, operands: &[Diagram]) -> Made {
        const CLASH: i64 = -1;
        let numbers = operands.iter().flat_map(|&operand| self.diagrams.range(operand)).unique().collect_vec();
        if numbers.len() <= MOST_DISTINCT_IN_A_DIAGRAM {
            let taken = self.fold_from(0, operands, &mut |taken, value| {
                let own = 1 << numbers.iter().position(|&number| number == value).unwrap_or(0);
                if taken & own == 0 { taken | own } else { CLASH }
            })?;
            return self.map(taken, &|taken| (taken != CLASH).into());
        }
        if numbers.len() <= Distinct::MOST_NUMBERS {
            return Err(TooLarge);
        }
        let differ = |[&a, &b]: [&Diagram; 2]| self.diagrams.apply(a, b, &mut |a, b| (a != b).into());
        let pairs: Vec<Diagram> = operands.iter().array_combinations().map(differ).try_collect()?;
        self.fold_in_halves(&pairs, i64::min)
    }

    /// While the line is read, a leaf stands for the states that the pattern's automaton could be in.
    fn runs(&mut self, line: &[Diagram], pattern: &Pattern) -> Made {
        let (mut line, mut pattern) = (line.to_vec(), pattern.clone());
        let mut levels = line.iter().filter_map(|&cell| self.diagrams.top(cell)).map(|(level, _)| level);
        // Against the order of the sweep, the diagrams on the way would be far larger than the result.
        if levels.next() > levels.next_back() {
            line.reverse();
            pattern.runs.reverse();
        }
        let (automaton, values) = automaton(&pattern);
        let mut after = vec![Vec::new(); automaton.symbols.len()];
        automaton.moves.iter().for_each(|&[from, to]| after[from].push(to));
        // One more state is before the first cell.
        let mut sets = IndexSet::<Vec<usize>, FxBuildHasher>::from_iter([vec![after.len()]]);
        after.push(automaton.starts.clone());
        let mut known = FxHashMap::default();
        let reached = self.fold_from(0, &line, &mut |set, value| {
            *known.entry((set, value)).or_insert_with(|| {
                let next = sets[set as usize].iter().flat_map(|&state| &after[state]).copied();
                let next = next.filter(|&state| values[automaton.symbols[state]] == value);
                sets.insert_full(next.sorted_unstable().dedup().collect()).0 as i64
            })
        })?;
        self.map(reached, &|set| sets[set as usize].iter().any(|state| automaton.ends.contains(state)).into())
    }
}
