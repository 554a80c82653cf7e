//! Machines for the sums, junctions and `distinct`s that are too large for a diagram.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Unplanned;
use super::builder::{Builder, Input, Placed, Signal};
use super::tuning::MOST_DERIVED_VALUES;
use crate::model::logic::{Bounds, Term, TermForm};
use crate::solvers::sweep::{Distinct, Level, Total};

impl Builder<'_> {
    /// For a condition that says that a sum of its operands is in a range.
    pub fn total(&mut self, condition: Term, holds: bool, operands: &[Signal]) -> Result<Option<Placed>, Unplanned> {
        let all = operands.len() as i64;
        let (sum, range) = match (self.terms.form(condition), holds) {
            (&TermForm::Is(sum, value), true) if self.is_sum(sum) => (sum, [value, value]),
            (&TermForm::AtMost(sum, most), true) if self.is_sum(sum) => (sum, [i64::MIN, most]),
            (&TermForm::AtMost(sum, most), false) if self.is_sum(sum) => (sum, [most + 1, i64::MAX]),
            (TermForm::Or(_), true) => (condition, [1, all]),
            (TermForm::And(_), true) => (condition, [all, all]),
            (TermForm::And(_), false) => (condition, [0, all - 1]),
            _ => return Ok(None),
        };
        let (parts, constant) = self.parts_of(sum, operands)?;
        Ok(Some(total(parts, range.map(|end| end.saturating_sub(constant)))))
    }

    /// A derived variable that is the sum.
    pub fn add_up(&mut self, sum: Term, operands: &[Signal]) -> Result<Input, Unplanned> {
        let (Bounds { low, high }, (mut parts, constant)) = (self.terms.bounds(sum), self.parts_of(sum, operands)?);
        let position = parts.iter().map(|(_, input)| input.level.position).max().unwrap_or(0);
        let result = self.derive(position, (low..=high).take(MOST_DERIVED_VALUES + 1).collect())?;
        parts.push((-1, result.clone()));
        self.machines.push(total(parts, [-constant; 2]));
        Ok(result)
    }

    /// Each operand with its coefficient, and the constant. A junction is the plain sum of its operands.
    fn parts_of(&mut self, term: Term, operands: &[Signal]) -> Result<(Vec<(i64, Input)>, i64), Unplanned> {
        let inputs = self.inputs(operands)?.into_iter();
        Ok(match self.terms.form(term) {
            TermForm::Sum { parts, constant } => (parts.iter().map(|part| part.0).zip(inputs).collect(), *constant),
            _ => (inputs.map(|input| (1, input)).collect(), 0),
        })
    }

    pub fn distinct(&mut self, operands: &[Signal]) -> Result<Option<Placed>, Unplanned> {
        let inputs = self.inputs(operands)?;
        let numbers = inputs.iter().flat_map(|input| &input.values).copied().sorted_unstable().dedup().collect_vec();
        if numbers.len() > Distinct::MOST_NUMBERS {
            return Ok(None);
        }
        let mut turns = BTreeMap::<Level, Vec<Option<u64>>>::new();
        for Input { level, values } in inputs {
            for (taken, value) in
                turns.entry(level).or_insert_with(|| vec![Some(0); values.len()]).iter_mut().zip(values)
            {
                let own = 1 << numbers.partition_point(|&number| number < value);
                *taken = taken.filter(|taken| taken & own == 0).map(|taken| taken | own);
            }
        }
        let (scope, takes) = turns.into_iter().unzip();
        Ok(Some((scope, Box::new(Distinct::new(takes)))))
    }
}

fn total(parts: Vec<(i64, Input)>, range: [i64; 2]) -> Placed {
    let mut turns = BTreeMap::<Level, Vec<i64>>::new();
    for (coefficient, Input { level, values }) in parts {
        let weights = turns.entry(level).or_insert_with(|| vec![0; values.len()]);
        weights.iter_mut().zip(values).for_each(|(weight, value)| *weight += coefficient * value);
    }
    let (scope, weights) = turns.into_iter().unzip();
    (scope, Box::new(Total::new(weights, range)))
}
