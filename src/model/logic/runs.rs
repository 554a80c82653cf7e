//! What `runs` asks of a line, and its plain meaning.

use itertools::Itertools;

use super::{Term, TermForm, Terms};
use crate::base::sorting::OrderedByKey;

/// A stretch of equal values that is as long as it can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Run {
    /// `None` is any length. It is never 0.
    pub length: Option<u32>,
    /// The value of its cells, which is 1 in a line of conditions.
    pub colour: i64,
}

/// The runs that a line has, apart from those that are blank.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pattern {
    pub runs: Vec<Run>,
    /// No run has this colour.
    pub blank: i64,
    /// The last cell is beside the first, and the runs may start anywhere.
    pub is_ring: bool,
    pub in_any_order: bool,
}

impl Run {
    pub fn least_length(self) -> usize {
        self.length.unwrap_or(1) as usize
    }

    fn allows(self, found: Self) -> bool {
        self.colour == found.colour && self.length.is_none_or(|length| found.length == Some(length))
    }
}

impl Pattern {
    /// The lengths, if it says no more than a nonogram's clue does.
    pub fn plain_lengths(&self) -> Option<Vec<u32>> {
        let is_plain = self.blank == 0 && !self.is_ring && !self.in_any_order;
        self.runs.iter().map(|run| run.length.filter(|_| is_plain && run.colour == 1)).collect()
    }

    /// No shorter line has these runs.
    pub fn least_length(&self) -> usize {
        let in_order = if self.in_any_order { &[][..] } else { &self.runs };
        let gaps = in_order.iter().tuple_windows().filter(|(a, b)| a.colour == b.colour).count();
        self.runs.iter().fold(gaps, |cells, run| cells.saturating_add(run.least_length()))
    }

    /// At least the number of states of an automaton for it. That must know which runs have been seen, and on a ring
    /// how the line began.
    pub fn states(&self) -> usize {
        let cells = |runs: &mut dyn Iterator<Item = &Run>| runs.map(|run| run.least_length() + 1).sum::<usize>() + 1;
        let of_line = match self.in_any_order {
            true => {
                let counts = self.runs.iter().counts();
                counts
                    .values()
                    .fold(cells(&mut counts.keys().copied()), |states, count| states.saturating_mul(count + 1))
            }
            false => cells(&mut self.runs.iter()),
        };
        if self.is_ring { of_line.saturating_mul(cells(&mut self.runs.iter()) + self.runs.len()) } else { of_line }
    }

    pub fn matches(&self, line: &[i64]) -> bool {
        let mut stretches = line.iter().copied().dedup_with_count().collect_vec();
        if let [first, .., last] = &mut stretches[..]
            && self.is_ring
            && first.1 == last.1
        {
            first.0 += last.0;
            stretches.pop();
        }
        stretches.retain(|&(_, colour)| colour != self.blank);
        let found = stretches.into_iter().map(|(length, colour)| Run { length: Some(length as u32), colour });
        let found = found.collect_vec();
        if found.len() != self.runs.len() {
            return false;
        }
        let starts_at = |start: usize| {
            self.runs.iter().zip(found.iter().cycle().skip(start)).all(|(wanted, &found)| wanted.allows(found))
        };
        match self.in_any_order {
            true => self.pairs_off(found),
            false => starts_at(0) || self.is_ring && (1..found.len()).any(starts_at),
        }
    }

    /// Runs of a given length choose first, since the others take whatever is left of their colour.
    fn pairs_off(&self, mut found: Vec<Run>) -> bool {
        self.runs.iter().ordered_by_key(|run| run.length.is_none()).all(|wanted| {
            let partner = found.iter().position(|&run| wanted.allows(run));
            partner.map(|index| found.swap_remove(index)).is_some()
        })
    }
}

impl Terms {
    pub fn runs(&mut self, line: Vec<Term>, mut pattern: Pattern) -> Term {
        if pattern.runs.is_empty() && line.iter().all(|&cell| self.is_condition(cell)) && pattern.blank == 0 {
            let some = self.or(line);
            return self.not(some);
        }
        if pattern.least_length() > line.len() {
            return Term::FALSE;
        }
        if let Some(values) = line.iter().map(|&cell| self.as_constant(cell)).collect::<Option<Vec<i64>>>() {
            return Term::truth(pattern.matches(&values));
        }
        if pattern.runs.is_empty() {
            let blanks = line.into_iter().map(|cell| self.is(cell, pattern.blank)).collect_vec();
            return self.and(blanks);
        }
        if pattern.in_any_order {
            pattern.runs.sort_unstable();
        }
        self.add_condition(TermForm::Runs { line: line.into(), pattern: Box::new(pattern) })
    }
}
