//! What to say of a puzzle in which a complete search found nothing: the plainest reason that can be proved.

use std::sync::Arc;

use itertools::Itertools;

use super::blame::Culprit;
use super::{Clash, Fitter, faults};
use crate::base::message::Joint;
use crate::language::{ConstraintPuzzle, Packing};
use crate::model::logic::Quote;
use crate::tasks::solve::{proof_budget, search_exhausted};
use crate::{Cell, Grid, Message, SearchOptions, message};

pub(crate) struct Refutation {
    /// The answer, such as which clues are wrong, and then any lines that say why.
    pub lines: Vec<Message>,
    /// The instances that those name, if they name any.
    pub quotes: Vec<Quote>,
    pub blamed: Vec<Culprit>,
}

impl Refutation {
    /// `None` for a packing with no rules in which no clue is to blame. Its search then has the best reason.
    pub fn find(puzzle: &Arc<ConstraintPuzzle>, options: &SearchOptions) -> Option<Self> {
        match puzzle.packing.as_ref().filter(|_| !puzzle.has_rules()) {
            Some(packing) => clues_to_blame(puzzle, packing, options),
            None => Some(of_rules(puzzle, options)),
        }
    }

    pub fn plain(reason: Message) -> Self {
        Self { lines: vec![reason], quotes: Vec::new(), blamed: Vec::new() }
    }

    fn of_clash(puzzle: &ConstraintPuzzle, clash: Clash) -> Self {
        Self::saying(faults::clash(puzzle, &clash), clash)
    }

    fn saying(lines: Vec<Message>, Clash { quotes, blame, .. }: Clash) -> Self {
        Self { lines, quotes, blamed: blame.culprits }
    }

    /// All its lines.
    pub fn reason(&self) -> Message {
        self.lines.iter().exactly_one().map_or_else(|_| Message::list(&self.lines, Joint::Lines), Message::clone)
    }

    /// The same, with its cells named as they are on this board.
    pub fn named(self, grid: &Grid) -> Self {
        Self { lines: self.lines.iter().map(|line| grid.naming(line)).collect(), ..self }
    }

    /// The cells of each clue that it blames.
    pub fn suspects(&self) -> Vec<Vec<Cell>> {
        self.blamed.iter().map(|culprit| culprit.cells.clone()).collect()
    }
}

fn of_rules(puzzle: &Arc<ConstraintPuzzle>, options: &SearchOptions) -> Refutation {
    // Givens that are marks clash as the clues of rules do, which says more than a quick reason can.
    let pieces = puzzle.marks().map(Packing::without_givens).or_else(|| puzzle.packing.clone());
    if let Some(reason) = pieces.as_ref().and_then(quick_reason) {
        return Refutation::plain(reason);
    }
    match Clash::find(puzzle, options) {
        Some(clash) => Refutation::of_clash(puzzle, clash),
        None if puzzle.origin.is_some() && puzzle.logic.objective.is_some() => {
            Refutation::plain(message!("no-best-agrees"))
        }
        None => Refutation::plain(search_exhausted()),
    }
}

fn quick_reason(packing: &Packing) -> Option<Message> {
    packing.compile().ok()?.quick_reasons().next()
}

fn clues_to_blame(puzzle: &Arc<ConstraintPuzzle>, packing: &Packing, options: &SearchOptions) -> Option<Refutation> {
    if let Some(refutation) = position_that_breaks_a_rule(puzzle, options) {
        return Some(refutation);
    }
    if quick_reason(&packing.without_givens()).is_some() {
        return None;
    }
    if puzzle.marks().is_some() {
        let is_proved = || {
            packing.compile().is_ok_and(|compiled| compiled.proof(options, proof_budget(&Default::default())).is_some())
        };
        let is_worth_seeking = packing.has_givens() || packing.has_position() || !is_proved();
        return is_worth_seeking
            .then(|| Clash::find(puzzle, options))?
            .map(|clash| Refutation::of_clash(puzzle, clash));
    }
    // For a position of shapes it is a hint that names the pieces, since it finds the fewest.
    let clash = (!packing.has_position()).then(|| Clash::among_givens(puzzle, packing, options))??;
    Some(match quick_reason(packing) {
        Some(reason) => {
            let lines = match faults::blamed(&clash.blame) {
                Some(answer) => vec![answer, message!("step-why", reason)],
                None => vec![reason],
            };
            Refutation::saying(lines.into_iter().chain(faults::way_out(&clash.blame)).collect(), clash)
        }
        None => Refutation::of_clash(puzzle, clash),
    })
}

fn position_that_breaks_a_rule(puzzle: &ConstraintPuzzle, options: &SearchOptions) -> Option<Refutation> {
    // Marks clash as the values of unknowns do.
    let origin = puzzle.origin.as_ref().filter(|_| puzzle.marks().is_none())?;
    let compiled = origin.puzzle.packing.as_ref()?.compile().ok()?;
    let fitter = Fitter::new(&compiled, &origin.position, options);
    let (broken, erasure) = (fitter.broken_rule()?, fitter.erasure().ok()??);
    let reason = message!("broken-take-back", fault = broken.words, entries = faults::entries(puzzle, &erasure.erased));
    Some(Refutation { quotes: vec![broken], ..Refutation::plain(reason) })
}
