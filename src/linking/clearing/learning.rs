//! The complete search without gravity: propose a pairing, play it, and learn from where it sticks.
//!
//! Removing tiles never blocks a path, so only the pairing matters and not the order. Take any set of tiles that
//! a playout left. The first move of a winning game to touch that set uses a pair that links even with all of the
//! set in place. So every winning pairing has one of those *exits*, and the pairing just played has none. The
//! requirement is remembered, and the next proposal meets all requirements so far; when none can, the board is lost.
//!
//! Short requirements say more, and the relaxation shortens them. It lets a tile go if it links with any copy, even
//! one that has gone. If tiles remain although an exit is allowed, that exit is dropped.

use rustc_hash::FxHashSet;

use super::meter::Halt;
use super::pairing::{Pairings, Proposal};
use super::playout::{play_carefully, sweep};
use super::position::{Pair, Position};
use crate::random::Random;

/// Shortening a requirement stops once this many exits have proved necessary.
const MOST_EXITS_CONFIRMED: usize = 64;
/// A longer requirement than this would not fit in memory.
const MOST_EXITS: usize = 1 << 19;

/// Whether the board can be cleared, in which case `position` is left cleared. `None` if the requirements outgrow
/// `most_remembered` entries.
pub(super) fn search(
    position: &mut Position<'_>,
    random: &mut Random,
    most_remembered: usize,
) -> Result<Option<bool>, Halt> {
    let mut pairings = Pairings::new(position.tile_count());
    let choices = Choices::new(position);
    loop {
        position.rewind(0);
        let promised = match pairings.propose(&mut position.meter, most_remembered)? {
            Proposal::Pairs(pairs) => pairs,
            Proposal::Impossible => return Ok(Some(false)),
            Proposal::OutOfMemory => return Ok(None),
        };
        play_carefully(position, &promised, |pair| pairings.rules_out(choices.of(pair)), random)?;
        if position.remaining() == 0 {
            return Ok(Some(true));
        }
        let Some(mut exits) = exits(position, &choices, &pairings)? else { return Ok(None) };
        random.shuffle(&mut exits);
        let exits = shorten(position, &choices, &pairings, exits)?;
        pairings.require(&exits);
    }
}

/// Names each pair by the choice that it stands for. Of four copies, one pair implies the other, so both get the
/// name of the pair that has the first copy.
struct Choices {
    /// For each tile of a kind with four copies, the first of them.
    first_of_four: Vec<Option<usize>>,
}

impl Choices {
    fn new(position: &Position<'_>) -> Self {
        let first = |tile| Some(position.copies(tile)).filter(|copies| copies.len() == 4).map(|copies| copies.start);
        Self { first_of_four: (0..position.tile_count()).map(first).collect() }
    }

    fn of(&self, [one, other]: Pair) -> Pair {
        match self.first_of_four[one] {
            // Offsets from the first copy XOR to the same number for both pairs of a pairing.
            Some(first) => [first, first + ((one - first) ^ (other - first))],
            None => [one.min(other), one.max(other)],
        }
    }
}

/// The choices, not yet ruled out, that would remove a remaining tile now. `None` if there are too many.
fn exits(position: &mut Position<'_>, choices: &Choices, pairings: &Pairings) -> Result<Option<Vec<Pair>>, Halt> {
    let mut exits = Vec::new();
    for tile in position.present_tiles() {
        position.meter.spend(1)?;
        let partners = position.partners(tile, |_, _| true).into_iter();
        exits.extend(partners.map(|other| choices.of([tile, other])).filter(|&exit| !pairings.rules_out(exit)));
        if exits.len() > MOST_EXITS {
            return Ok(None);
        }
    }
    exits.sort_unstable();
    exits.dedup();
    Ok(Some(exits))
}

/// A subset of `exits` without which the relaxation still leaves tiles.
fn shorten(
    position: &mut Position<'_>,
    choices: &Choices,
    pairings: &Pairings,
    mut exits: Vec<Pair>,
) -> Result<Vec<Pair>, Halt> {
    let mut closed: FxHashSet<Pair> = exits.iter().copied().collect();
    let mut confirmed = 0;
    for exit in &exits {
        if confirmed == MOST_EXITS_CONFIRMED {
            break;
        }
        let mark = position.removed().len();
        closed.remove(exit);
        relax(position, |pair| !closed.contains(&choices.of(pair)) && !pairings.rules_out(choices.of(pair)))?;
        if position.remaining() == 0 {
            position.rewind(mark);
            closed.insert(*exit);
            confirmed += 1;
        }
    }
    exits.retain(|exit| closed.contains(exit));
    Ok(exits)
}

/// Removes both ends of every open pair that links, even if one end has gone, until nothing changes.
pub(super) fn relax(position: &mut Position<'_>, is_open: impl Fn(Pair) -> bool) -> Result<(), Halt> {
    sweep(position, |position, tile| {
        let partner = position.find_partner(tile, |_, _| true, |other| is_open([tile, other]))?;
        position.lift(tile);
        if position.is_present(partner) {
            position.lift(partner);
        }
        Some(partner)
    })
}
