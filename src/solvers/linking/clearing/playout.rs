//! A playout plays on until no move is left, without ever taking one back.
//!
//! It proves nothing when it sticks, but it is very quick and often wins. A hasty one takes any move that it sees. A
//! careful one first takes the moves that cannot be wrong, and guesses only when there are none.

use std::ops::Range;

use super::tableau::{Pair, Tableau, Tile};
use crate::base::random::Random;
use crate::solvers::linking::meter::Halt;
use crate::solvers::linking::tuning::{TILES_PER_MOVE, TILES_PER_REMOVAL};

/// Offers `tiles`, which are all that are present, to `remove` in turn until it removes no more. It returns the
/// partner that it used.
pub(super) fn sweep(
    tableau: &mut Tableau<'_>,
    mut tiles: Vec<Tile>,
    mut remove: impl FnMut(&mut Tableau<'_>, Tile) -> Option<Tile>,
) -> Result<(), Halt> {
    let mut uncovered = Vec::new();
    let mut follows_up = false;
    loop {
        for &tile in &tiles {
            let mut next = Some(tile);
            while let Some(tile) = next {
                tableau.meter.spend(1)?;
                if tableau.is_present(tile)
                    && let Some(partner) = remove(tableau, tile)
                    && follows_up
                {
                    uncovered.extend(tableau.in_sight(tile).chain(tableau.in_sight(partner)));
                }
                next = uncovered.pop();
            }
        }
        let removed = tiles.len() - tableau.remaining();
        if removed == 0 {
            return Ok(());
        }
        // Where each move opens only the next, as with nested pairs, whole passes would take quadratic time.
        follows_up |= removed < tiles.len() / TILES_PER_REMOVAL;
        tiles.retain(|&tile| tableau.is_present(tile));
    }
}

/// Takes every move as soon as it is seen. That clears easy boards of any size in a few passes.
pub(super) fn play_hastily(tableau: &mut Tableau<'_>, order: Vec<Tile>) -> Result<(), Halt> {
    sweep(tableau, order, |tableau, tile| {
        let partner = tableau.find_partner(tile, |_, is_present| is_present, |_| true)?;
        tableau.play([tile, partner]);
        Some(partner)
    })
}

/// Takes the moves that cannot be wrong first, and a random one only when there are none. Needs a board without
/// gravity. A tile of a `promised` pair goes only with its partner, and no guess falls on a pair that `is_useless`.
pub(super) fn play_carefully(
    tableau: &mut Tableau<'_>,
    promised: &[Pair],
    is_useless: impl Fn(Pair) -> bool,
    random: &mut Random,
) -> Result<(), Halt> {
    let mut is_free = vec![true; tableau.tile_count()];
    promised.iter().flatten().for_each(|&tile| is_free[tile] = false);
    let (mut promised, mut classes) = (promised.to_vec(), tableau.classes());
    let mut tiles: Vec<Tile> = tableau.present_tiles().into_iter().filter(|&tile| is_free[tile]).collect();
    loop {
        let before = tableau.remaining();
        promised.retain(|&pair| !play_if_linked(tableau, pair));
        finish_classes(tableau, &mut classes, &is_free)?;
        if tableau.remaining() < before {
            continue;
        }
        tiles.retain(|&tile| tableau.is_present(tile));
        guess(tableau, &mut tiles, &is_free, &is_useless, random)?;
        if tableau.remaining() == before {
            return Ok(());
        }
    }
}

/// Plays a random move among the free `tiles` if there is one, and on a large board several.
fn guess(
    tableau: &mut Tableau<'_>,
    tiles: &mut [Tile],
    is_free: &[bool],
    is_useless: impl Fn(Pair) -> bool,
    random: &mut Random,
) -> Result<(), Halt> {
    let mut guesses = 1 + tiles.len() / TILES_PER_MOVE;
    for untried in (1..=tiles.len()).rev() {
        tableau.meter.spend(1)?;
        tiles.swap(random.below(untried), untried - 1);
        let tile = tiles[untried - 1];
        let is_wanted = |other: Tile, is_present: bool| is_present && is_free[other];
        if tableau.is_present(tile)
            && let Some(partner) = tableau.find_partner(tile, is_wanted, |other| !is_useless([tile, other]))
        {
            tableau.play([tile, partner]);
            guesses -= 1;
            if guesses == 0 {
                break;
            }
        }
    }
    Ok(())
}

/// Finishes every class that can be finished now, and keeps only the others in `classes`.
fn finish_classes(tableau: &mut Tableau<'_>, classes: &mut Vec<Range<Tile>>, is_free: &[bool]) -> Result<(), Halt> {
    let mut open_classes = 0;
    for index in 0..classes.len() {
        tableau.meter.spend(classes[index].len())?;
        if !finish_class(tableau, classes[index].clone(), is_free) {
            classes.swap(open_classes, index);
            open_classes += 1;
        }
    }
    classes.truncate(open_classes);
    Ok(())
}

/// Removes a class's last two or four free tiles if they can all go now. Says whether none is left.
fn finish_class(tableau: &mut Tableau<'_>, class: Range<Tile>, is_free: &[bool]) -> bool {
    let (mut last, mut count) = ([0; 5], 0);
    for tile in class.filter(|&tile| tableau.is_present(tile) && is_free[tile]).take(last.len()) {
        last[count] = tile;
        count += 1;
    }
    match last[..count] {
        [] => true,
        [a, b] => play_if_linked(tableau, [a, b]),
        [a, b, c, d] => [[[a, b], [c, d]], [[a, c], [b, d]], [[a, d], [b, c]]].into_iter().any(|[one, other]| {
            let mark = tableau.removed().len();
            let both_go = if play_if_linked(tableau, one) {
                play_if_linked(tableau, other)
            } else {
                play_if_linked(tableau, other) && play_if_linked(tableau, one)
            };
            if !both_go {
                tableau.rewind(mark);
            }
            both_go
        }),
        _ => false,
    }
}

fn play_if_linked(tableau: &mut Tableau<'_>, pair: Pair) -> bool {
    let is_linked = tableau.links(pair[0], pair[1]);
    if is_linked {
        tableau.play(pair);
    }
    is_linked
}
