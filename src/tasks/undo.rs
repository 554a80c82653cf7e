//! How many moves to undo in a linking game that is lost.
//!
//! If a position can be won, so can every one before it. So the search goes back 1, 2, 4 and more moves until it finds
//! one that can, and then halves the gap.

use std::sync::atomic::{AtomicU32, Ordering};

use super::tuning::UNDO_POLLS;
use crate::{Error, Game, SearchOptions, Verdict};

/// After so many moves are undone, the game can be won.
#[derive(Clone, Copy)]
pub(crate) struct Undo {
    pub moves: usize,
    /// False if a short search could not tell whether fewer would do.
    pub is_fewest: bool,
}

impl Undo {
    /// `None` unless a short search can win the game from some position in its history.
    pub fn find(lost: &Game, options: &SearchOptions) -> Result<Option<Self>, Error> {
        let after_undoing = |moves: usize| {
            let mut game = lost.clone();
            (0..moves).for_each(|_| _ = game.undo());
            is_winnable(&game, options)
        };
        let (mut too_few, mut is_fewest, mut enough) = (0, true, None);
        let played = lost.moves_played();
        while too_few < enough.map_or(played, |enough| enough - 1) {
            let moves = enough.map_or((2 * too_few).clamp(1, played), |enough: usize| too_few.midpoint(enough));
            match after_undoing(moves)? {
                Some(true) => enough = Some(moves),
                verdict => (too_few, is_fewest) = (moves, verdict.is_some()),
            }
        }
        Ok(enough.map(|moves| Self { moves, is_fewest }))
    }
}

/// `None` if a short search cannot tell. A search asks its stop signal after each fixed amount of work, so to count
/// those times is a budget that is the same on every machine.
pub(crate) fn is_winnable(game: &Game, options: &SearchOptions) -> Result<Option<bool>, Error> {
    let (polls, outer) = (AtomicU32::new(0), options.clone());
    let is_over = move || polls.fetch_add(1, Ordering::Relaxed) > UNDO_POLLS || outer.poll().is_err();
    match game.solve(&options.clone().stop_when(is_over)) {
        Err(error) if error.is_stopped() && options.poll().is_ok() => Ok(None),
        verdict => Ok(Some(matches!(verdict?, Verdict::Cleared(_)))),
    }
}
