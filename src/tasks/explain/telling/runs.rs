//! What the runs of a nonogram's line force. Each run is pushed as far as it goes to one end and to the other, and
//! the cells that it covers both times are its overlap.

use itertools::Itertools;

use super::claims::Form;
use super::rules::Argument;
use super::{Teller, sentence};
use crate::base::message::Joint;
use crate::model::logic::{Method, TermForm};
use crate::solvers::cdcl::Lit;
use crate::{Message, message};

impl Teller<'_> {
    /// For a step, and not for a link of a chain.
    pub(super) fn of_runs(&self, argument: &Argument<'_>) -> Option<(Method, Vec<Message>)> {
        let ((instance, _), logic) = (argument.only_rule()?, &self.board.logic);
        let TermForm::Runs { line, pattern } = logic.terms.form(logic.instances[instance].condition) else {
            return None;
        };
        let lengths = pattern.plain_lengths()?.into_iter().map(|length| length as usize).collect_vec();
        let line: Vec<Lit> = line.iter().map(|&cell| self.board.lit_of(cell)).collect::<Option<_>>()?;
        if !line.iter().all(|&lit| {
            self.form(lit) == Form::Shading && self.board.fact(lit).is_some_and(|fact| fact.value == Some(1))
        }) {
            return None;
        }
        let known = line
            .iter()
            .map(|&lit| [true, false].into_iter().find(|&is| self.reasoner.knows(if is { lit } else { !lit })));
        let known = known.collect_vec();
        let earliest = earliest_starts(&known, &lengths)?;
        let from_the_end = earliest_starts(&reversed(&known), &reversed(&lengths))?;

        let runs = Message::list(&lengths, Joint::And);
        let mut sentences =
            vec![sentence(message!("runs-of", spot = self.spot(instance), count = lengths.len(), runs))];
        let (mut left, cell) = (argument.claims.to_vec(), |index: usize| self.board.slot_of(line[index]).cells[0]);
        for (index, (&length, (&first, &gap))) in
            lengths.iter().zip(earliest.iter().zip(from_the_end.iter().rev())).enumerate()
        {
            let last = line.len() - gap - length;
            let overlap = line.get(last..first + length).unwrap_or(&[]);
            let new = left.extract_if(.., |lit| overlap.contains(lit)).collect_vec();
            if !new.is_empty() {
                let is_only = lengths.iter().filter(|&&other| other == length).count() == 1;
                let run = message!("run-named", length, is_only, number = index + 1);
                let reason = match first == last {
                    true => message!("reason-run-fixed", run),
                    false => message!("reason-overlap", run, first = cell(first), last = cell(last + length - 1)),
                };
                sentences.push(sentence(message!("say-so", reason, claims = self.claims(&new, None))));
            }
        }
        let method = if sentences.len() > 1 { Method::Overlap } else { Method::Runs };
        let (shaded, blank): (Vec<Lit>, Vec<Lit>) = left.into_iter().partition(|lit| line.contains(lit));
        let placed = known.iter().filter(|&&cell| cell == Some(true)).count() + argument.claims.len() - blank.len();
        let why_blank = message!("reason-no-run", is_complete = placed == lengths.iter().sum::<usize>());
        for (reason, lits) in [(message!("reason-every-fit"), shaded), (why_blank, blank)] {
            sentences.extend(
                (!lits.is_empty()).then(|| sentence(message!("say-so", reason, claims = self.claims(&lits, None)))),
            );
        }
        Some((method, sentences))
    }
}

fn reversed<T: Copy>(items: &[T]) -> Vec<T> {
    items.iter().rev().copied().collect()
}

/// Where each run starts when all are pushed towards the start of a line, whose cells are shaded, blank or open.
fn earliest_starts(line: &[Option<bool>], lengths: &[usize]) -> Option<Vec<usize>> {
    let can_be_blank = |cell: usize| line.get(cell) != Some(&Some(true));
    // Whether the runs from some one on fit in the cells from some one on. A run takes the blank after it too.
    let mut fit = vec![vec![false; line.len() + 2]; lengths.len() + 1];
    let can_start = |fit: &[Vec<bool>], run: usize, cell: usize| {
        let end = cell + lengths[run];
        end <= line.len() && !line[cell..end].contains(&Some(false)) && can_be_blank(end) && fit[run + 1][end + 1]
    };
    fit[lengths.len()][line.len()..].fill(true);
    for (run, cell) in (0..=lengths.len()).rev().cartesian_product((0..line.len()).rev()) {
        fit[run][cell] = can_be_blank(cell) && fit[run][cell + 1] || run < lengths.len() && can_start(&fit, run, cell);
    }
    let mut free = 0;
    let start = |run: usize| {
        (free..line.len()).find(|&cell| can_start(&fit, run, cell)).inspect(|cell| free = cell + lengths[run] + 1)
    };
    (0..lengths.len()).map(start).collect()
}
