//! This search proposes a pairing of the tiles, plays it, and learns from where it sticks. It is complete without
//! gravity.
//!
//! Removing tiles never blocks a path, so only the pairing matters and not the order. Take any set of tiles that
//! a playout left. The first move of a winning game to touch that set uses a pair that links even with all of the
//! set in place. So every winning pairing has one of those *exits*, and the pairing just played has none. The
//! requirement is remembered, and the next proposal meets all requirements so far; when none can, the board is lost.
//!
//! Short requirements say more, and the relaxation shortens them. It lets a tile go if it links with any copy, even
//! one that has gone. If tiles remain although an exit is allowed, that exit is dropped.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::pairing::{Pairings, Proposal};
use super::playout::{play_carefully, sweep};
use super::tableau::{Pair, Tableau, Tile};
use crate::base::random::Random;
use crate::solvers::Outcome;
use crate::solvers::linking::meter::Halt;
use crate::solvers::linking::tuning::{MOST_EXITS, WORK_FOR_SHORTENING};

pub(super) struct Learning {
    pairings: Pairings,
    choices: Choices,
    most_entries: usize,
}

impl Learning {
    pub fn new(tableau: &Tableau<'_>, most_bytes: usize) -> Self {
        let (pairings, choices) = (Pairings::new(tableau.tile_count()), Choices::new(tableau));
        Self { pairings, choices, most_entries: most_bytes / size_of::<u64>() }
    }

    /// Tries one pairing. If that is a solution, the tableau is left cleared. It gives up once its memory is full.
    pub fn advance(&mut self, tableau: &mut Tableau<'_>, random: &mut Random) -> Result<Outcome, Halt> {
        let Self { pairings, choices, .. } = self;
        tableau.rewind(0);
        let promised = match pairings.propose(&mut tableau.meter, self.most_entries)? {
            Proposal::Pairs(pairs) => pairs,
            Proposal::Impossible => return Ok(Outcome::Finished),
            Proposal::OutOfMemory => return Ok(Outcome::GaveUp),
        };
        play_carefully(tableau, &promised, |pair| pairings.rules_out(choices.of(pair)), random)?;
        if tableau.remaining() == 0 {
            return Ok(Outcome::Solution(()));
        }
        let Some(mut exits) = exits(tableau, choices, pairings)? else { return Ok(Outcome::GaveUp) };
        // Earlier exits are likelier to be dropped, and requirements about the same tiles combine into proofs.
        random.shuffle(&mut exits);
        exits.sort_by_cached_key(|&exit| pairings.prominence(exit));
        let exits = shorten(tableau, choices, pairings, exits)?;
        pairings.require(&exits);
        Ok(Outcome::Paused)
    }
}

/// Names each pair by the choice that it stands for. Of four copies, one pair implies the other, so both get the
/// name of the pair that has the first copy.
struct Choices {
    /// For each tile of a class with four copies, the first of them.
    first_of_four: Vec<Option<usize>>,
}

impl Choices {
    fn new(tableau: &Tableau<'_>) -> Self {
        let first = |tile| Some(tableau.copies(tile)).filter(|copies| copies.len() == 4).map(|copies| copies.start);
        Self { first_of_four: (0..tableau.tile_count()).map(first).collect() }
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
fn exits(tableau: &mut Tableau<'_>, choices: &Choices, pairings: &Pairings) -> Result<Option<Vec<Pair>>, Halt> {
    let mut exits = Vec::new();
    for tile in tableau.present_tiles() {
        tableau.meter.spend(1)?;
        let partners = tableau.partners(tile, |_, _| true).into_iter();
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
    tableau: &mut Tableau<'_>,
    choices: &Choices,
    pairings: &Pairings,
    mut exits: Vec<Pair>,
) -> Result<Vec<Pair>, Halt> {
    let mut closed: FxHashSet<Pair> = exits.iter().copied().collect();
    let mut vital_classes = Vec::new();
    let deadline = tableau.meter.spent + WORK_FOR_SHORTENING;
    for exit in &exits {
        if tableau.meter.spent > deadline {
            break;
        }
        let mark = tableau.removed().len();
        closed.remove(exit);
        if !tableau.copies(exit[0]).any(|tile| tableau.is_present(tile)) {
            continue;
        }
        let is_open = |pair| !closed.contains(&choices.of(pair)) && !pairings.rules_out(choices.of(pair));
        if relax(tableau, is_open, &vital_classes)? {
            tableau.rewind(mark);
            closed.insert(*exit);
            vital_classes.push(tableau.copies(exit[0]));
        }
    }
    exits.retain(|exit| closed.contains(exit));
    Ok(exits)
}

/// Removes both ends of every open pair that links, even if one end has gone, and says whether that removes every
/// tile. It ends early once one of `vital_classes` has gone, which are known to free all the rest.
pub(super) fn relax(
    tableau: &mut Tableau<'_>,
    is_open: impl Fn(Pair) -> bool,
    vital_classes: &[Range<Tile>],
) -> Result<bool, Halt> {
    let mut is_freed = false;
    sweep(tableau, tableau.present_tiles(), |tableau, tile| {
        if is_freed {
            return None;
        }
        let partner = tableau.find_partner(tile, |_, _| true, |other| is_open([tile, other]))?;
        tableau.lift(tile);
        if tableau.is_present(partner) {
            tableau.lift(partner);
        }
        let mut copies = tableau.copies(tile);
        is_freed = vital_classes.contains(&copies) && !copies.any(|copy| tableau.is_present(copy));
        Some(partner)
    })?;
    Ok(is_freed || tableau.remaining() == 0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::SearchOptions;
    use crate::model::Game;
    use crate::solvers::linking::Rules;
    use crate::solvers::linking::clearing::{Backtracking, Meter};
    use crate::solvers::linking::tests::{random_game, uniform_deal};

    /// Each search runs alone here, without the cheap tests that settle most boards first. The larger boards are
    /// beyond the exhaustive reference, and need many requirements.
    #[test]
    fn learning_agrees_with_backtracking() {
        let (mut random, options) = (Random::new(3), SearchOptions::new());
        let (mut proofs, mut requirements) = (0, 0);
        for round in 0..1500 {
            let game = match [(6, 6, 4, 2), (4, 9, 6, 1), (4, 6, 8, 0), (5, 8, 4, 3)].get(round % 6) {
                Some(&(rows, columns, copies, turns)) => {
                    let rules = Rules { turns: Some(turns), ..Rules::default() };
                    Game::new(uniform_deal(rows, columns, copies, &mut random), rules)
                }
                None => random_game(&mut random),
            };
            let (Some(first), true) = (game.moves().pop(), game.rules().gravity.is_empty()) else { continue };
            let mut tableau = Tableau::new(game.setup(), Meter::new(&options));
            let first_game = first.ends().map(|cell| tableau.tile_at(tableau.field.spot(cell)).unwrap()).to_vec();
            let (mut learning, mut backtracking) =
                (Learning::new(&tableau, 1 << 24), Backtracking::new(first_game, 1 << 24));
            let settled = |outcome: Result<Outcome, Halt>| Some(outcome.unwrap()).filter(|&it| it != Outcome::Paused);
            let (rounds, learnt) =
                (0..).find_map(|round| Some((round, settled(learning.advance(&mut tableau, &mut random))?))).unwrap();
            let searched = (0..).find_map(|_| settled(backtracking.advance(&mut tableau, &mut random))).unwrap();
            assert_eq!(learnt, searched, "{game:?}");
            proofs += usize::from(learnt == Outcome::Finished && rounds > 3);
            requirements += rounds;
        }
        assert!(proofs > 20 && requirements > 500, "only {proofs} long proofs and {requirements} requirements");
    }
}
