//! This search is depth first, and remembers its dead ends. It is complete for any compiled rules, and is the only one
//! that works under gravity.
//!
//! An early mistake can cost a depth-first search nearly for ever, so it starts again in a new random order after
//! a number of dead ends that follows Luby's sequence (1, 1, 2, 1, 1, 2, 4, ...). The sequence has no bound, so
//! some run finishes. Between those runs come short ones that branch off the longest game so far, since a long game
//! has mostly good moves. Only positions whose every move has failed are remembered, and they outlast all runs.

use super::dead_ends::DeadEnds;
use super::tableau::{Pair, Tableau, Tile};
use crate::base::random::Random;
use crate::solvers::Outcome;
use crate::solvers::linking::meter::Halt;
use crate::solvers::linking::tuning::{
    BRANCHES_PER_DEEP_BRANCH, BRANCHES_PER_RUN, DEAD_ENDS_PER_BRANCH, DEAD_ENDS_PER_RUN,
};
use crate::solvers::luby::luby;

pub(super) struct Backtracking {
    dead_ends: DeadEnds,
    /// The tiles that the longest game of this round removed.
    longest: Vec<Tile>,
    /// Which term of Luby's sequence this round has, from 1.
    round: u64,
    branches_left: u64,
}

impl Backtracking {
    /// `first_game` is the tiles that some game removed before it stuck.
    pub fn new(first_game: Vec<Tile>, most_bytes: usize) -> Self {
        Self { dead_ends: DeadEnds::new(most_bytes), longest: first_game, round: 1, branches_left: BRANCHES_PER_RUN }
    }

    /// Makes one run. If that finds a solution, the tableau is left cleared.
    pub fn advance(&mut self, tableau: &mut Tableau<'_>, random: &mut Random) -> Result<Outcome, Halt> {
        if self.branches_left == 0 { self.restart(tableau, random) } else { self.branch(tableau, random) }
    }

    /// Opens a round with a run from the start, as long as the next term of Luby's sequence allows.
    fn restart(&mut self, tableau: &mut Tableau<'_>, random: &mut Random) -> Result<Outcome, Halt> {
        self.round += 1;
        self.branches_left = luby(self.round) * BRANCHES_PER_RUN;
        self.longest.clear();
        tableau.rewind(0);
        self.run(tableau, random, luby(self.round) * DEAD_ENDS_PER_RUN)
    }

    /// Takes back some moves of the longest game, and makes a short run from there.
    fn branch(&mut self, tableau: &mut Tableau<'_>, random: &mut Random) -> Result<Outcome, Halt> {
        let length = self.longest.len();
        // A game that left few tiles can often be mended near its end, which on a large board is much cheaper.
        let near_end = 2 * (tableau.tile_count() - length);
        let reach = if random.below(BRANCHES_PER_DEEP_BRANCH) == 0 { length / 2 } else { near_end.min(length / 2) };
        let taken_back = 1 + random.below(reach);
        let kept = &self.longest.as_chunks().0[..length / 2 - taken_back];
        let played = tableau.removed().as_chunks::<2>().0;
        let shared = played.iter().zip(kept).take_while(|(played, kept)| played == kept).count();
        tableau.rewind(2 * shared);
        for &pair in &kept[shared..] {
            tableau.meter.spend(1)?;
            tableau.play(pair);
        }
        let outcome = self.run(tableau, random, DEAD_ENDS_PER_BRANCH)?;
        self.branches_left =
            if self.longest.len() > length { luby(self.round) * BRANCHES_PER_RUN } else { self.branches_left - 1 };
        // A branch that is lost says nothing of the start.
        Ok(if outcome.is_solution() { outcome } else { Outcome::Paused })
    }

    /// Searches on from where `tableau` stands, and pauses after `patience` dead ends.
    fn run(&mut self, tableau: &mut Tableau<'_>, random: &mut Random, mut patience: u64) -> Result<Outcome, Halt> {
        let Self { dead_ends, longest, .. } = self;
        let mut stack = vec![Moves::new(tableau, random)];
        while let Some(moves) = stack.last_mut() {
            if tableau.remaining() == 0 {
                return Ok(Outcome::Solution(()));
            }
            if let Some(pair) = moves.next(tableau)? {
                tableau.play(pair);
                if !dead_ends.contains(tableau.key()) {
                    stack.push(Moves::new(tableau, random));
                    continue;
                }
            } else {
                if tableau.removed().len() >= longest.len() {
                    tableau.removed().clone_into(longest);
                }
                dead_ends.insert(tableau.key());
                stack.pop();
                patience -= 1;
                if patience == 0 && !stack.is_empty() {
                    return Ok(Outcome::Paused);
                }
            }
            tableau.rewind(tableau.removed().len().saturating_sub(2));
        }
        Ok(Outcome::Finished)
    }
}

/// The moves of one position, found as they are needed, so that a level of the search takes constant memory.
/// A pair belongs to its lower tile.
pub(super) struct Moves {
    tile: Tile,
    tiles_left: usize,
    /// The first partner that was tried for `tile`, and the last of the others, which are tried in order.
    tried: Option<(Tile, Tile)>,
}

impl Moves {
    pub fn new(tableau: &Tableau<'_>, random: &mut Random) -> Self {
        Self::starting_at(random.below(tableau.tile_count()), tableau)
    }

    pub fn starting_at(tile: Tile, tableau: &Tableau<'_>) -> Self {
        Self { tile, tiles_left: tableau.tile_count(), tried: None }
    }

    pub fn next(&mut self, tableau: &mut Tableau<'_>) -> Result<Option<Pair>, Halt> {
        while self.tiles_left > 0 {
            let tile = self.tile;
            tableau.meter.spend(1)?;
            if tableau.is_present(tile)
                && let Some(partner) = self.next_partner(tableau)
            {
                return Ok(Some([tile, partner]));
            }
            self.tile = if tile + 1 == tableau.tile_count() { 0 } else { tile + 1 };
            (self.tiles_left, self.tried) = (self.tiles_left - 1, None);
        }
        Ok(None)
    }

    fn next_partner(&mut self, tableau: &mut Tableau<'_>) -> Option<Tile> {
        let tile = self.tile;
        let Some((first, last)) = self.tried else {
            let first = tableau.find_partner(tile, |other, is_present| is_present && other > tile, |_| true)?;
            self.tried = Some((first, tile));
            return Some(first);
        };
        let is_untried = |other, is_present| is_present && other > last && other != first;
        let partner = *tableau.partners(tile, is_untried).first()?;
        self.tried = Some((first, partner));
        Some(partner)
    }
}
