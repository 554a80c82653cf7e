//! These searches are about whole games: they clear a board, prove that it cannot be cleared, or deal one that can.
//!
//! Most boards are settled cheaply, so the cheap ways come first: one hasty `playout`, and the counting arguments of
//! `parity`. What is left goes to `backtracking`, which takes turns with `learning` or, under gravity, with the
//! searches of `falling`. They all leave the rules' own checks aside. The game that they find is then replayed under the checks, and
//! only if those reject it does the slow `checked_search` run.

mod backtracking;
mod checked_dealing;
mod checked_game;
mod checked_search;
mod dead_ends;
mod dealing;
mod falling;
mod grading;
mod lanes;
mod learning;
mod pairing;
mod parity;
mod playout;
mod reasons;
mod sieve;
mod steering;
mod tableau;

use itertools::Itertools;

use backtracking::Backtracking;
use checked_game::CheckedGame;
use checked_search::Order;
pub(crate) use dealing::{Deal, NoDeal};
use falling::{Annealing, Settling, Stacks};
pub use grading::Difficulty;
use learning::Learning;
pub(crate) use parity::OddClass;
pub(crate) use reasons::{Hopeless, Loss, MovesLeft};
use tableau::{Pair, Tableau, Tile};

use super::meter::{Halt, Meter};
use super::paths::PathFinder;
use super::tuning::{HEAD_START_PER_TILE, MOST_BYTES_REMEMBERED, MOST_SHARE_OF_ANNEALING, TILES_FOR_AN_EVEN_SHARE};
use super::{Move, Rules, Setup};
use crate::base::random::Random;
use crate::base::search::Stopped;
use crate::base::sorting::OrderByKey;
use crate::solvers::{Portfolio, Turn};
use crate::{Cell, SearchOptions};

/// The moves that clear a board, or the proof that none do.
type Cleared = Result<Vec<Move>, Hopeless>;

impl Setup<'_> {
    /// Gives at most `most_moves` of a game that clears the board.
    pub fn clear(self, options: &SearchOptions, most_moves: usize) -> Result<Cleared, Stopped> {
        self.clear_within(options, most_moves, MOST_BYTES_REMEMBERED)
    }

    /// The same, remembering at most `most_bytes`.
    pub(super) fn clear_within(
        self,
        options: &SearchOptions,
        most_moves: usize,
        most_bytes: usize,
    ) -> Result<Cleared, Stopped> {
        // Without a budget, only the stop signal halts a search.
        clear(self, options, most_moves, most_bytes).map_err(|_| Stopped::AsAsked)
    }

    /// Where the two tiles of each move lay at the start. The list ends at a move that has no tiles to remove.
    pub fn origins(self, moves: &[Move]) -> Vec<[Cell; 2]> {
        let options = SearchOptions::new();
        let mut tableau = Tableau::new(self, Meter::new(&options));
        for step in moves {
            let tile_at = |cell| self.board.index(cell).and_then(|_| tableau.tile_at(tableau.field.spot(cell)));
            match step.ends().map(tile_at) {
                [Some(one), Some(other)] if one != other => tableau.play([one, other]),
                _ => break,
            }
        }
        tableau.into_origins()
    }

    /// The moves that clear the board by removing the tiles that now lie on these cells, if the rules allow that.
    pub fn follow(self, origins: &[[Cell; 2]], options: &SearchOptions) -> Result<Option<Vec<Move>>, Stopped> {
        let mut tableau = Tableau::new(self, Meter::new(options));
        let removed =
            origins.iter().flatten().filter_map(|&cell| tableau.tile_at(tableau.field.spot(cell))).collect_vec();
        let mut plays = |&pair @ [one, other]: &Pair| {
            let is_legal = tableau.copies(one).contains(&other) && tableau.links(one, other);
            tableau.play(pair);
            is_legal
        };
        if !removed.as_chunks().0.iter().all(&mut plays) || tableau.remaining() > 0 {
            return Ok(None);
        }
        let mut game = CheckedGame::new(self, tableau);
        Ok(game.follow(&removed, usize::MAX).map_err(|_| Stopped::AsAsked)?.then(|| game.into_moves()))
    }
}

/// The fast searches leave the checks aside. Checks only ever forbid, so a board that is lost without them is lost,
/// and a game that passes them is an answer. Only if they reject the game is the slow search needed.
fn clear(setup: Setup<'_>, options: &SearchOptions, most_moves: usize, most_bytes: usize) -> Result<Cleared, Halt> {
    let hopeless = |loss, rules| Hopeless::new(setup, options, loss, rules).map(Err);
    if let Some(class) = setup.odd_class() {
        return hopeless(Loss::OddClass(class), Vec::new());
    }
    let (mut tableau, mut random) = (Tableau::new(setup, Meter::new(options)), Random::new(options.seed.unwrap_or(0)));
    if let Some(loss) = decide(&mut tableau, &mut random, most_bytes)? {
        return hopeless(loss, tableau.sieve.objectors());
    }
    let removed = tableau.removed().to_vec();
    let mut game = CheckedGame::new(setup, tableau);
    let moves_to_check = if setup.rules.is_fully_compiled { most_moves } else { usize::MAX };
    if !game.follow(&removed, moves_to_check)?
        && let Some(objectors) = checked_search::search(&mut game, Order::Random(&mut random), most_bytes)?
    {
        let names = objectors.into_iter().map(|check| setup.rules.checks[check].name());
        return hopeless(Loss::Rejected, names.chain(game.tableau.sieve.objectors()).unique().collect());
    }
    let mut moves = game.into_moves();
    moves.truncate(most_moves);
    Ok(Ok(moves))
}

/// Clears `tableau`, or proves that it is lost. The cheap tests come first.
fn decide(tableau: &mut Tableau<'_>, random: &mut Random, most_bytes: usize) -> Result<Option<Loss>, Halt> {
    let mut order = tableau.present_tiles();
    random.shuffle(&mut order);
    playout::play_hastily(tableau, order)?;
    if tableau.remaining() == 0 {
        return Ok(None);
    }
    let first_game = tableau.removed().to_vec();
    if first_game.is_empty() {
        return Ok(Some(Loss::NoMove));
    }
    tableau.rewind(0);
    if let Some((size, tile)) = parity::odd_group(tableau)? {
        return Ok(Some(Loss::OddGroup(size, tableau.field.cell(tableau.spot(tile)))));
    }
    if !tableau.has_gravity() && !learning::relax(tableau, |_| true, &[])? {
        return Ok(Some(Loss::Locked(tableau.remaining())));
    }
    Ok((!search(tableau, first_game, random, most_bytes)?).then_some(Loss::Exhausted))
}

enum Strategy {
    Backtracking(Backtracking),
    Learning(Box<Learning>),
    Settling(Box<Settling>),
    Annealing(Box<Annealing>),
}

/// Backtracking is best at easy boards, and the other searches are far better at hard ones, so they take turns.
fn search(
    tableau: &mut Tableau<'_>,
    first_game: Vec<Tile>,
    random: &mut Random,
    most_bytes: usize,
) -> Result<bool, Halt> {
    let may_learn = !tableau.has_gravity();
    let bytes_each = if may_learn { most_bytes / 2 } else { most_bytes };
    let mut portfolio = Portfolio::led_by(Strategy::Backtracking(Backtracking::new(first_game, bytes_each)), 1);
    let head_start = 1 + HEAD_START_PER_TILE * tableau.tile_count() as u64;
    if may_learn {
        portfolio.join(Strategy::Learning(Box::new(Learning::new(tableau, bytes_each))), 1.0, head_start);
    } else if let Some(stacks) = Stacks::new(tableau) {
        // Backtracking is best on a board of the usual size, but on a large one it hardly ever ends.
        let share = (tableau.tile_count() as f64 / TILES_FOR_AN_EVEN_SHARE).powi(4).min(MOST_SHARE_OF_ANNEALING);
        portfolio.join(Strategy::Settling(Box::new(Settling::new(stacks.clone()))), share.min(1.0), 3 * head_start);
        portfolio.join(Strategy::Annealing(Box::new(Annealing::new(stacks, tableau))), share, 6 * head_start);
    }
    let outcome = portfolio.advance(u64::MAX, |strategy, _| {
        let before = tableau.meter.spent;
        let outcome = match strategy {
            Strategy::Backtracking(search) => search.advance(tableau, random)?,
            Strategy::Learning(search) => search.advance(tableau, random)?,
            Strategy::Settling(search) => search.advance(tableau)?,
            Strategy::Annealing(search) => search.advance(tableau, random)?,
        };
        Ok(Turn { outcome, work: tableau.meter.spent - before })
    })?;
    Ok(outcome.is_solution())
}

/// Every pair that can be removed if the checks are left aside, in reading order.
pub(super) fn unchecked_moves(setup: Setup<'_>, options: &SearchOptions) -> Result<Vec<Move>, Halt> {
    let mut tableau = Tableau::new(setup, Meter::new(options));
    let mut finder = PathFinder::new(&tableau.field);
    let mut moves = Vec::new();
    for tile in tableau.present_tiles() {
        moves.extend(linked_moves(&mut tableau, &mut finder, setup.rules, tile)?);
    }
    moves.order_by_key(Move::ends);
    Ok(moves)
}

/// The moves that join `tile` to a later copy, checks aside. Each path is found when it is asked for.
fn linked_moves<'t>(
    tableau: &'t mut Tableau<'_>,
    finder: &'t mut PathFinder,
    rules: &'t Rules,
    tile: Tile,
) -> Result<impl Iterator<Item = Move>, Halt> {
    tableau.meter.spend(1)?;
    let partners = tableau.partners(tile, |other, _| other > tile);
    Ok(partners.into_iter().filter_map(move |other| route(tableau, finder, rules, [tile, other])))
}

/// The best path for a pair, from the end that comes first in reading order.
fn route(tableau: &Tableau<'_>, finder: &mut PathFinder, rules: &Rules, pair: Pair) -> Option<Move> {
    let mut ends = pair.map(|tile| tableau.spot(tile));
    ends.order_by_key(|&spot| tableau.field.cell(spot));
    finder.route(&tableau.field, ends[0], ends[1], rules.turn_limit())
}
