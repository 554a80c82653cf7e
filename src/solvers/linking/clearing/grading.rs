//! This measures how hard a deal is for a person, by watching a careless player.
//!
//! That player looks at the tiles in a random order, and takes a random partner of the first that has one. The random
//! choices have a fixed seed and go by cells, so a deal always gets the same grade, whatever its labels are.

use super::Setup;
use super::checked_game::CheckedGame;
use super::tableau::{Pair, Tableau, Tile};
use crate::SearchOptions;
use crate::base::random::Random;
use crate::base::search::Stopped;
use crate::base::sorting::OrderByKey;
use crate::solvers::linking::meter::{Halt, Meter};
use crate::solvers::linking::tuning::{CARELESS_GAMES, LOOKS_PER_GAME, TILES_IN_ALL_CARELESS_GAMES};

/// How hard a linking board is for a person, as seeded games of a careless player show it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difficulty {
    /// The mean number of moves that are open.
    pub open_moves: f64,
    /// The mean number of turns of an open move.
    pub turns: f64,
    /// The share of games that stuck, from 0 to 1.
    pub stuck: f64,
    /// The three in one number, which rises with the difficulty. `docs/linking.md` has the formula.
    pub score: f64,
}

impl Setup<'_> {
    pub fn difficulty(self, options: &SearchOptions) -> Result<Difficulty, Stopped> {
        let game = CheckedGame::new(self, Tableau::new(self, Meter::new(options)));
        let mut player = Player { game, is_checked: !self.rules.is_fully_compiled, random: Random::new(0) };
        player.play_many().map_err(|_| Stopped::AsAsked)
    }
}

/// Sums over the positions that were looked at.
#[derive(Default)]
struct Seen {
    positions: usize,
    open_moves: usize,
    turns: usize,
    effort: f64,
}

struct Player<'a> {
    game: CheckedGame<'a>,
    /// Without checks to ask, it plays on the tableau alone, which is several times as fast.
    is_checked: bool,
    random: Random,
}

impl Player<'_> {
    fn play_many(&mut self) -> Result<Difficulty, Halt> {
        let tableau = &self.game.tableau;
        let mut tiles = tableau.present_tiles();
        tiles.order_by_key(|&tile| tableau.field.cell(tableau.spot(tile)));
        let games = (TILES_IN_ALL_CARELESS_GAMES / tiles.len().max(1)).clamp(2, CARELESS_GAMES);
        let (mut seen, mut stuck) = (Seen::default(), 0);
        for game in 0..games {
            stuck += usize::from(!self.clears(tiles.clone(), game, &mut seen)?);
            self.game.rewind(0);
            self.game.tableau.rewind(0);
        }
        let mean = |sum: f64, count: usize| sum / count.max(1) as f64;
        let stuck = mean(stuck as f64, games);
        Ok(Difficulty {
            open_moves: mean(seen.open_moves as f64, seen.positions),
            turns: mean(seen.turns as f64, seen.open_moves),
            stuck,
            score: mean(seen.effort, seen.positions) * (1.0 + 2.0 * stuck),
        })
    }

    /// Plays one game. Listing every open move is the dear part, so each game does that at only some of its moves.
    fn clears(&mut self, mut tiles: Vec<Tile>, game: usize, seen: &mut Seen) -> Result<bool, Halt> {
        let moves_between_looks = (tiles.len() / 2).div_ceil(LOOKS_PER_GAME);
        for played in 0..tiles.len() / 2 {
            if (game + played).is_multiple_of(moves_between_looks) {
                self.look(seen)?;
            }
            if !self.make_a_move(&mut tiles)? {
                return Ok(false);
            }
        }
        Ok(!self.is_checked || self.game.judge_end().is_ok())
    }

    fn look(&mut self, seen: &mut Seen) -> Result<(), Halt> {
        let (mut open_moves, mut turns) = (0, 0);
        for tile in self.game.tableau.present_tiles() {
            self.game.tableau.meter.spend(1)?;
            for other in self.game.tableau.partners(tile, |other, is_present| is_present && other > tile) {
                if let Some(its_turns) = self.turns_if_legal([tile, other])? {
                    (open_moves, turns) = (open_moves + 1, turns + its_turns);
                }
            }
        }
        if open_moves > 0 {
            let pairs_for_each_move = (self.game.tableau.remaining() / 2) as f64 / open_moves as f64;
            seen.effort += pairs_for_each_move * (1.0 + turns as f64 / open_moves as f64 / 2.0);
            seen.positions += 1;
            seen.open_moves += open_moves;
            seen.turns += turns;
        }
        Ok(())
    }

    fn turns_if_legal(&mut self, pair: Pair) -> Result<Option<usize>, Halt> {
        Ok(match self.is_checked {
            true => self.game.accepted(pair)?.map(|step| step.turns()),
            false => self.game.tableau.fewest_turns(pair).map(|turns| turns as usize),
        })
    }

    /// `tiles` are those that are left, and perhaps some that have gone.
    fn make_a_move(&mut self, tiles: &mut Vec<Tile>) -> Result<bool, Halt> {
        let mut tried = 0;
        while tried < tiles.len() {
            self.game.tableau.meter.spend(1)?;
            let chosen = tried + self.random.below(tiles.len() - tried);
            let tile = tiles[chosen];
            if !self.game.tableau.is_present(tile) {
                tiles.swap_remove(chosen);
                continue;
            }
            let mut partners = self.game.tableau.partners(tile, |_, is_present| is_present);
            self.random.shuffle(&mut partners);
            for other in partners {
                if self.play_if_legal([tile, other])? {
                    return Ok(true);
                }
            }
            tiles.swap(tried, chosen);
            tried += 1;
        }
        Ok(false)
    }

    fn play_if_legal(&mut self, pair: Pair) -> Result<bool, Halt> {
        if !self.is_checked {
            self.game.tableau.play(pair);
            return Ok(true);
        }
        Ok(self.game.accepted(pair)?.map(|step| self.game.play(pair, step)).is_some())
    }
}
