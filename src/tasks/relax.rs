//! After a search has found nothing: one change that gives the puzzle a solution, proved by finding it.

use std::sync::Arc;

use super::tuning;
use crate::geometry::Freedom;
use crate::language::Packing;
use crate::model::Piece;
use crate::solvers::cover::{Stream, Unit};
use crate::{Message, SearchOptions, Solver, message};

type Loosening = fn(Freedom) -> Freedom;

/// Finishes "it has solutions ...".
pub(crate) fn relaxation(packing: &Packing, options: &SearchOptions) -> Option<Message> {
    let freed = |change: Message, free: Loosening| {
        let piece = |(index, piece): (usize, &Piece)| {
            let freedom = free(piece.freedom);
            Piece { freedom, orientations: piece.orient(index, packing.grid.lattice(), freedom), ..piece.clone() }
        };
        let pieces: Arc<[Piece]> = packing.pieces.iter().enumerate().map(piece).collect();
        let gained = pieces.iter().zip(packing.pieces.iter()).any(|(new, old)| new.orientations != old.orientations);
        gained.then(|| (change, Packing { pieces, ..packing.clone() }))
    };
    let motions: [(Message, Loosening); 3] = [
        (message!("if-flipped"), |freedom| Freedom { flip: true, ..freedom }),
        (message!("if-turned"), |freedom| Freedom { rotate: true, ..freedom }),
        (message!("if-turned-and-flipped"), |_| Freedom::FULL),
    ];
    // Later constraints are the likelier mistakes: the first is usually `fill`.
    let mut without = (0..packing.constraints.len()).rev().map(|index| {
        let mut relaxed = packing.clone();
        let removed = relaxed.constraints.remove(index);
        let change = match removed.is_position() {
            true => message!("if-other-position"),
            false => message!("if-without-constraint", line = removed.span.line(), kind = removed.kind),
        };
        (change, relaxed)
    });
    // A person's own moves are the likeliest slip of all.
    let moves = without.by_ref().take(usize::from(packing.has_position())).collect::<Vec<_>>();
    let freedoms = motions.into_iter().filter_map(|(change, free)| freed(change, free));

    let mut trials = Trials::new(options);
    let mut changes = moves.into_iter().chain(freedoms).chain(without);
    while let Some((change, relaxed)) = changes.next().filter(|_| trials.work_left > 0) {
        if trials.has_solution(&relaxed) == Some(true) {
            return Some(change);
        }
    }
    None
}

/// Short searches of puzzles that differ a little from one with no solution. They share one budget.
pub(super) struct Trials<'a> {
    options: &'a SearchOptions,
    work_left: u64,
}

impl<'a> Trials<'a> {
    pub fn new(options: &'a SearchOptions) -> Self {
        Self { options, work_left: tuning::RELAXING_WORK }
    }

    /// `None` if a short search cannot tell.
    pub fn has_solution(&mut self, packing: &Packing) -> Option<bool> {
        if self.options.poll().is_err() {
            self.work_left = 0;
        }
        let compiled = (self.work_left > 0).then(|| packing.compile().ok())??;
        let compiling = tuning::WORK_TO_COMPILE_AN_ENTRY * (100 + compiled.matrix.entry_count() as u64);
        self.work_left = self.work_left.saturating_sub(compiling);
        if compiled.quick_reasons().next().is_some() {
            return Some(false);
        }
        let granted = self.work_left.min(tuning::WORK_FOR_EACH_CHANGE);
        let mut budget = granted;
        let found = Stream::of(&compiled.engine(Solver::Auto), Unit::root(), self.options).next_within(&mut budget);
        self.work_left -= granted - budget;
        found.ok().map(|solution| solution.is_some())
    }
}
