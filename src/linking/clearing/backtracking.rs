//! The complete search for any rules, and the only one under gravity: depth first, with remembered dead ends.
//!
//! An early mistake can cost a depth-first search nearly for ever, so it starts again in a new random order after
//! a number of dead ends that follows Luby's sequence (1, 1, 2, 1, 1, 2, 4, ...). The sequence has no bound, so
//! some run finishes. Only positions whose every move has failed are remembered, and they outlast the restarts.

use super::dead_ends::DeadEnds;
use super::meter::Halt;
use super::position::{Pair, Position, Tile};
use crate::random::Random;

const DEAD_ENDS_PER_RUN: u64 = 64;

/// Whether the board can be cleared, in which case `position` is left cleared.
pub(super) fn search(position: &mut Position<'_>, random: &mut Random, most_bytes: usize) -> Result<bool, Halt> {
    let mut dead_ends = DeadEnds::new(most_bytes);
    let (mut round, mut length) = (1_u64, 1);
    loop {
        position.rewind(0);
        if let Some(is_cleared) = run(position, &mut dead_ends, random, length * DEAD_ENDS_PER_RUN)? {
            return Ok(is_cleared);
        }
        (round, length) = if length == 1 << round.trailing_zeros() { (round + 1, 1) } else { (round, 2 * length) };
    }
}

/// `None` if it runs out of `patience`.
fn run(
    position: &mut Position<'_>,
    dead_ends: &mut DeadEnds,
    random: &mut Random,
    mut patience: u64,
) -> Result<Option<bool>, Halt> {
    let mut stack = vec![Moves::new(position, random)];
    while let Some(moves) = stack.last_mut() {
        if position.remaining() == 0 {
            return Ok(Some(true));
        }
        if let Some(pair) = moves.next(position)? {
            position.play(pair);
            if !dead_ends.contains(position.key()) {
                stack.push(Moves::new(position, random));
                continue;
            }
        } else if patience == 0 {
            return Ok(None);
        } else {
            patience -= 1;
            dead_ends.insert(position.key());
            stack.pop();
        }
        position.rewind(position.removed().len().saturating_sub(2));
    }
    Ok(Some(false))
}

/// The moves of one position, found as they are needed, so that a level of the search takes constant memory.
/// A pair belongs to its lower tile.
struct Moves {
    tile: Tile,
    tiles_left: usize,
    /// The first partner that was tried for `tile`, and the last of the others, which are tried in order.
    tried: Option<(Tile, Tile)>,
}

impl Moves {
    fn new(position: &Position<'_>, random: &mut Random) -> Self {
        Self { tile: random.below(position.tile_count()), tiles_left: position.tile_count(), tried: None }
    }

    fn next(&mut self, position: &mut Position<'_>) -> Result<Option<Pair>, Halt> {
        while self.tiles_left > 0 {
            let tile = self.tile;
            position.meter.spend(1)?;
            if position.is_present(tile)
                && let Some(partner) = self.next_partner(position)
            {
                return Ok(Some([tile, partner]));
            }
            self.tile = if tile + 1 == position.tile_count() { 0 } else { tile + 1 };
            (self.tiles_left, self.tried) = (self.tiles_left - 1, None);
        }
        Ok(None)
    }

    fn next_partner(&mut self, position: &mut Position<'_>) -> Option<Tile> {
        let tile = self.tile;
        let Some((first, last)) = self.tried else {
            let first = position.find_partner(tile, |other, is_present| is_present && other > tile, |_| true)?;
            self.tried = Some((first, tile));
            return Some(first);
        };
        let is_untried = |other, is_present| is_present && other > last && other != first;
        let partner = *position.partners(tile, is_untried).first()?;
        self.tried = Some((first, partner));
        Some(partner)
    }
}
