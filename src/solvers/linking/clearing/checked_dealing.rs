//! Some rules are known only by their checks, so the fast dealer cannot allow for them. A deal is then kept only once a
//! game on it has passed the checks.
//!
//! As in `dealing`, shuffles come first, and then games with the tiles face down. Each try has a budget, so failing
//! proves nothing.

use super::checked_game::CheckedGame;
use super::checked_search::Order;
use super::dealing::{Deal, relabelled, turn_face_up};
use super::tableau::Tableau;
use super::{Setup, checked_search, decide};
use crate::SearchOptions;
use crate::base::random::Random;
use crate::base::search::Stopped;
use crate::solvers::linking::board::Code;
use crate::solvers::linking::checks::{judge_end, judge_move};
use crate::solvers::linking::meter::{Halt, Meter};
use crate::solvers::linking::tuning::{
    FACE_DOWN_GAMES, MORE_WORK_FOR_EACH_SHUFFLE, MOST_BYTES_REMEMBERED, MOST_SHUFFLES, WORK_FOR_CHECKED_DEAL_PER_TILE,
    WORK_FOR_SHUFFLES, WORK_TO_DEAL_A_CELL,
};
use crate::solvers::linking::{Board, Goal, Matching, Move, after_removal};

/// `first_try` is a deal that can be won if the checks are left aside.
pub(super) fn deal(
    setup: Setup<'_>,
    first_try: Board,
    options: &SearchOptions,
    random: &mut Random,
) -> Result<Option<Deal>, Stopped> {
    if let Some(deal) = winnable_shuffle(setup, first_try, options, random)? {
        return Ok(Some(deal));
    }
    for game in 1..=FACE_DOWN_GAMES {
        // A tidy game makes a dull deal, so it is the last resort.
        if let Some(deal) = face_down_deal(setup, options, random, game == FACE_DOWN_GAMES)? {
            return Ok(Some(deal));
        }
    }
    Ok(None)
}

fn winnable_shuffle(
    setup: Setup<'_>,
    mut board: Board,
    options: &SearchOptions,
    random: &mut Random,
) -> Result<Option<Deal>, Stopped> {
    let mut labels: Vec<Code> = board.tile_codes().map(|(_, label)| label).collect();
    let mut work = 0;
    for shuffle in 1..=MOST_SHUFFLES as u64 {
        // A lost deal takes all of its budget, and most others take very little.
        let work_per_tile = WORK_FOR_CHECKED_DEAL_PER_TILE.min(shuffle * MORE_WORK_FOR_EACH_SHUFFLE);
        let (deal, spent) = try_to_win(Setup { board: &board, ..setup }, work_per_tile, options, random)?;
        if deal.is_some() {
            return Ok(deal);
        }
        work += spent + WORK_TO_DEAL_A_CELL * board.codes.len() as u64;
        if work > WORK_FOR_SHUFFLES {
            break;
        }
        random.shuffle(&mut labels);
        board = relabelled(&board, &labels);
    }
    Ok(None)
}

/// The board as a deal, if a game that passes the checks is found within the budget, and the work that was spent.
pub(super) fn try_to_win(
    setup: Setup<'_>,
    work_per_tile: u64,
    options: &SearchOptions,
    random: &mut Random,
) -> Result<(Option<Deal>, u64), Stopped> {
    let mut tableau = budgeted(setup, work_per_tile, options);
    if !is_won(decide(&mut tableau, random, MOST_BYTES_REMEMBERED))? {
        return Ok((None, tableau.meter.spent));
    }
    let won = |tableau: Tableau<'_>| {
        let spent = tableau.meter.spent;
        (Some(Deal { board: setup.board.clone(), removed: tableau.into_origins() }), spent)
    };
    if setup.rules.is_fully_compiled {
        return Ok(won(tableau));
    }
    let removed = tableau.removed().to_vec();
    let mut game = CheckedGame::new(setup, tableau);
    let loss = game.follow(&removed, usize::MAX).and_then(|is_allowed| {
        if is_allowed {
            Ok(None)
        } else {
            checked_search::search(&mut game, Order::Random(random), MOST_BYTES_REMEMBERED)
        }
    });
    Ok(if is_won(loss)? { won(game.tableau) } else { (None, game.tableau.meter.spent) })
}

/// Plays a game in which all tiles have one label, and keeps it if it still passes with the real labels.
fn face_down_deal(
    setup: Setup<'_>,
    options: &SearchOptions,
    random: &mut Random,
    is_tidy: bool,
) -> Result<Option<Deal>, Stopped> {
    let labels: Vec<Code> = setup.board.tile_codes().map(|(_, label)| label).collect();
    let Some(&back) = labels.get(random.below(labels.len())) else { return Ok(None) };
    let board = relabelled(setup.board, &vec![back; labels.len()]);
    let matching = Matching::face_down(&board);
    let face_down = Setup { board: &board, matching: &matching, ..setup };
    let mut game = CheckedGame::new(face_down, budgeted(face_down, WORK_FOR_CHECKED_DEAL_PER_TILE, options));
    let order = if is_tidy { Order::ByNumber } else { Order::Random(random) };
    if !is_won(checked_search::search(&mut game, order, MOST_BYTES_REMEMBERED))? {
        return Ok(None);
    }
    let dealt = turn_face_up(setup, game.tableau.removed(), random);
    let (moves, faced) = (game.into_moves(), Setup { board: &dealt, ..setup });
    let removed = passes(faced, &moves, options)?.then(|| faced.origins(&moves));
    Ok(removed.map(|removed| Deal { board: dealt, removed }))
}

fn passes(setup: Setup<'_>, moves: &[Move], options: &SearchOptions) -> Result<bool, Stopped> {
    let Setup { rules, played, .. } = setup;
    let mut board = setup.board.clone();
    for step in moves {
        options.poll()?;
        let [one, other] = step.ends().map(|end| board.index(end).map(|index| board.codes[index]));
        if !one.zip(other).is_some_and(|(one, other)| setup.matching.matches(one, other))
            || judge_move(rules, &board, step).is_err()
        {
            return Ok(false);
        }
        board = after_removal(&board, rules, step.ends());
    }
    Ok(rules.goal != Goal::Clear || judge_end(rules, &board, &[played, moves].concat()).is_ok())
}

fn budgeted<'a>(setup: Setup<'a>, work_per_tile: u64, options: &'a SearchOptions) -> Tableau<'a> {
    let mut tableau = Tableau::new(setup, Meter::new(options));
    tableau.meter.budget = work_per_tile * (tableau.tile_count() as u64 + 1);
    tableau
}

/// Whether a search ended with no loss to report. Running out of budget is not a win.
fn is_won<Loss>(outcome: Result<Option<Loss>, Halt>) -> Result<bool, Stopped> {
    match outcome {
        Ok(loss) => Ok(loss.is_none()),
        Err(Halt::OverBudget) => Ok(false),
        Err(Halt::Stopped) => Err(Stopped::AsAsked),
    }
}
