//! This deals tiles so that the board can be cleared.
//!
//! Uniform shuffles come first, each kept only if the solver clears it within a budget. Where those are hardly ever
//! winnable, a game is played with the tiles face down, so that any two may go together, and each pair that went is
//! then given equal faces. That game is the proof, under gravity and filters too. It prefers tiles that do not
//! touch, so that equal faces are not conspicuously side by side.

use itertools::Itertools;

use super::playout::play_hastily;
use super::tableau::{Tableau, Tile};
use super::{OddClass, Setup, checked_dealing, decide, parity};
use crate::base::random::Random;
use crate::base::search::Stopped;
use crate::solvers::linking::board::Code;
use crate::solvers::linking::meter::{Halt, Meter};
use crate::solvers::linking::tuning::{
    FACE_DOWN_GAMES, MOST_BYTES_REMEMBERED, MOST_SHUFFLES, MOVES_PER_OPENING, PARTNERS_CONSIDERED,
    TILES_PER_MENDED_PAIR, WORK_FOR_A_STEERED_DEAL_PER_TILE, WORK_FOR_FACE_DOWN_SEARCH, WORK_FOR_ONE_SHUFFLE,
    WORK_FOR_SHUFFLES, WORK_TO_DEAL_A_CELL,
};
use crate::solvers::linking::{Board, Matching};
use crate::{Cell, SearchOptions};

/// Why there is no deal. The first two are proofs, and the others only mean that the search gave up.
pub(crate) enum NoDeal {
    OddClass(OddClass),
    /// Not even if all tiles are equal.
    CellsCannotBeCleared,
    NoneFoundOnCells,
    NoneFoundUnderChecks,
}

/// A board that can be cleared, and the proof.
pub(crate) struct Deal {
    pub board: Board,
    /// Where the two tiles of each move of a winning game lie on it.
    pub removed: Vec<[Cell; 2]>,
}

impl Setup<'_> {
    /// The labels of the tiles, two that match at a time. Any that are left over are left out.
    pub fn paired_labels(self) -> Vec<[String; 2]> {
        let mut labels: Vec<Code> = self.board.tile_codes().map(|(_, label)| label).collect();
        labels.sort_unstable();
        self.matching.pair_off(&mut labels);
        let classes = labels.chunk_by(|&one, &other| self.matching.class(one) == self.matching.class(other));
        let pairs =
            classes.flat_map(|class| class.as_chunks().0).filter(|&&[one, other]| self.matching.matches(one, other));
        pairs.map(|pair| pair.map(|label| self.board.labels[label as usize].to_string())).collect()
    }

    /// This very board as a deal, if a game that wins it is soon found.
    pub fn won_quickly(self, options: &SearchOptions, random: &mut Random) -> Result<Option<Deal>, Stopped> {
        Ok(checked_dealing::try_to_win(self, WORK_FOR_A_STEERED_DEAL_PER_TILE, options, random)?.0)
    }

    /// The same tiles on the same cells, in an order that can be cleared.
    pub fn deal(self, options: &SearchOptions) -> Result<Result<Deal, NoDeal>, Stopped> {
        if let Some(class) = self.odd_class() {
            return Ok(Err(NoDeal::OddClass(class)));
        }
        let mut random = Random::new(options.seed.unwrap_or(0));
        Ok(match deal_unchecked(self, options, &mut random)? {
            Ok(Deal { board, .. }) if !self.rules.is_fully_compiled || self.matching.has_table() => {
                checked_dealing::deal(self, board, options, &mut random)?.ok_or(NoDeal::NoneFoundUnderChecks)
            }
            deal => deal,
        })
    }
}

/// A deal that can be won if the checks are left aside.
fn deal_unchecked(
    setup: Setup<'_>,
    options: &SearchOptions,
    random: &mut Random,
) -> Result<Result<Deal, NoDeal>, Stopped> {
    if let Some(deal) = winnable_shuffle(setup, options, random)? {
        return Ok(Ok(deal));
    }
    let face_down = Matching::face_down(setup.board);
    let mut tableau = Tableau::new(Setup { matching: &face_down, ..setup }, Meter::new(options));
    match clear_face_down(&mut tableau, random) {
        Ok(true) => {
            Ok(Ok(Deal { board: turn_face_up(setup, tableau.removed(), random), removed: tableau.into_origins() }))
        }
        Ok(false) => Ok(Err(NoDeal::CellsCannotBeCleared)),
        Err(Halt::OverBudget) => Ok(Err(NoDeal::NoneFoundOnCells)),
        Err(Halt::Stopped) => Err(Stopped::AsAsked),
    }
}

fn winnable_shuffle(setup: Setup<'_>, options: &SearchOptions, random: &mut Random) -> Result<Option<Deal>, Stopped> {
    let mut labels: Vec<Code> = setup.board.tile_codes().map(|(_, label)| label).collect();
    let mut work = 0;
    for _ in 0..MOST_SHUFFLES {
        random.shuffle(&mut labels);
        let board = relabelled(setup.board, &labels);
        let mut tableau = Tableau::new(Setup { board: &board, ..setup }, Meter::new(options));
        tableau.meter.budget = WORK_FOR_ONE_SHUFFLE;
        match decide(&mut tableau, random, MOST_BYTES_REMEMBERED) {
            Ok(None) => return Ok(Some(Deal { removed: tableau.into_origins(), board })),
            Err(Halt::Stopped) => return Err(Stopped::AsAsked),
            Ok(Some(_)) | Err(Halt::OverBudget) => {
                work += tableau.meter.spent + WORK_TO_DEAL_A_CELL * board.codes.len() as u64
            }
        }
        if work > WORK_FOR_SHUFFLES {
            break;
        }
    }
    Ok(None)
}

/// `board` with these labels on its tiles, in reading order.
pub(super) fn relabelled(board: &Board, labels: &[Code]) -> Board {
    let mut dealt = board.clone();
    for (index, &label) in board.tile_codes().filter_map(|(cell, _)| board.index(cell)).zip(labels) {
        dealt.codes[index] = label;
    }
    dealt
}

/// Clears a position whose tiles are all of one class, or proves that it cannot be cleared.
fn clear_face_down(tableau: &mut Tableau<'_>, random: &mut Random) -> Result<bool, Halt> {
    if parity::odd_group(tableau)?.is_some() {
        return Ok(false);
    }
    for game in 1..=FACE_DOWN_GAMES {
        tableau.rewind(0);
        play_scattered(tableau, random)?;
        // A mended ending has more touching pairs, so a fresh game is better than a long one.
        mend_ending(tableau, random, tableau.tile_count() * game / FACE_DOWN_GAMES)?;
        if tableau.remaining() == 0 {
            return Ok(true);
        }
    }
    tableau.rewind(0);
    tableau.meter.budget = tableau.meter.spent + WORK_FOR_FACE_DOWN_SEARCH;
    Ok(decide(tableau, random, MOST_BYTES_REMEMBERED)?.is_none())
}

/// Random play strands the last few tiles when turns are scarce. This puts back more and more, up to about
/// `most_tiles`, and plays the end again with the loneliest tiles first or, failing that, in reading order.
fn mend_ending(tableau: &mut Tableau<'_>, random: &mut Random, most_tiles: usize) -> Result<(), Halt> {
    let mut kept = tableau.removed().len();
    let fewest_kept = kept.saturating_sub(most_tiles);
    while tableau.remaining() > 0 && kept > fewest_kept {
        kept = kept.saturating_sub(2 + (tableau.tile_count() - kept) / TILES_PER_MENDED_PAIR * 2);
        tableau.rewind(kept);
        let in_reading_order = tableau.present_tiles();
        let by_company = loneliest_first(tableau, random);
        for order in [by_company, in_reading_order] {
            if tableau.remaining() > 0 {
                tableau.rewind(kept);
                play_hastily(tableau, order)?;
            }
        }
    }
    Ok(())
}

/// The remaining tiles, by how many others share their row and their column.
fn loneliest_first(tableau: &Tableau<'_>, random: &mut Random) -> Vec<Tile> {
    let mut tiles = tableau.present_tiles();
    let in_row = tiles.iter().counts_by(|&tile| tableau.spot(tile).row);
    let in_column = tiles.iter().counts_by(|&tile| tableau.spot(tile).column);
    random.shuffle(&mut tiles);
    tiles.sort_by_cached_key(|&tile| in_row[&tableau.spot(tile).row] + in_column[&tableau.spot(tile).column]);
    tiles
}

/// Plays random moves until there seem to be no more, mostly between exposed tiles that do not touch.
fn play_scattered(tableau: &mut Tableau<'_>, random: &mut Random) -> Result<(), Halt> {
    let (mut untried, mut exposed) = (tableau.present_tiles(), Vec::new());
    let mut is_opening = true;
    loop {
        tableau.meter.spend(1)?;
        is_opening = exposed.is_empty() || (is_opening && !untried.is_empty());
        let pool = if is_opening { &mut untried } else { &mut exposed };
        if pool.is_empty() {
            return Ok(());
        }
        let tile = pool.swap_remove(random.below(pool.len()));
        if !tableau.is_present(tile) {
            continue;
        }
        if let Some(partner) = scattered_partner(tableau, tile, is_opening, random) {
            tableau.play([tile, partner]);
            exposed.extend(tableau.in_sight(tile).chain(tableau.in_sight(partner)));
            is_opening = random.below(MOVES_PER_OPENING) == 0;
        }
    }
}

/// A random partner that does not touch `tile`. Only an opening move may settle for one that does.
fn scattered_partner(tableau: &mut Tableau<'_>, tile: Tile, is_opening: bool, random: &mut Random) -> Option<Tile> {
    let mut partners = Vec::new();
    let gather = |other| {
        partners.push(other);
        partners.len() == PARTNERS_CONSIDERED
    };
    tableau.find_partner(tile, |_, is_present| is_present, gather);
    let is_apart = |&other: &Tile| tableau.spot(tile).distance(tableau.spot(other)) > 1;
    if !is_opening || partners.iter().any(is_apart) {
        partners.retain(is_apart);
    }
    partners.get(random.below(partners.len())).copied()
}

/// Gives each pair of a face-down game, whose tiles are numbered in reading order, two labels that match.
pub(super) fn turn_face_up(setup: Setup<'_>, removed: &[Tile], random: &mut Random) -> Board {
    let mut faces: Vec<Code> = setup.board.tile_codes().map(|(_, label)| label).collect();
    random.shuffle(&mut faces);
    setup.matching.pair_off(&mut faces);
    random.shuffle(faces.as_chunks_mut::<2>().0);
    let mut labels = vec![0; faces.len()];
    removed.iter().zip(faces).for_each(|(&tile, face)| labels[tile] = face);
    relabelled(setup.board, &labels)
}
