//! Proofs by counting. Tiles go two at a time, so an odd number that can pair only with each other never all go.
//! A search would have to try every pairing to find that out.

use super::Setup;
use super::meter::Halt;
use super::position::{Position, Tile};
use crate::text::{joined, printable};

const MOST_LABELS_NAMED: usize = 8;

/// A sentence about the first kind with an odd number of tiles, if there is one.
pub(super) fn odd_kind(setup: Setup<'_>) -> Option<String> {
    let Setup { board, kinds, .. } = setup;
    let (mut of_label, mut of_kind) = (vec![0_usize; kinds.len()], vec![0_usize; kinds.len()]);
    for (_, label) in board.tile_codes() {
        of_label[label as usize] += 1;
        of_kind[kinds[label as usize] as usize] += 1;
    }
    let odd = of_kind.iter().position(|count| count % 2 == 1)?;
    let labels = (0..kinds.len()).filter(|&label| kinds[label] as usize == odd && of_label[label] > 0);
    let names = labels.clone().take(MOST_LABELS_NAMED).map(|label| format!("`{}`", printable(&board.labels[label])));
    let more =
        labels.count().checked_sub(MOST_LABELS_NAMED).filter(|&more| more > 0).map(|more| format!("{more} more"));
    let names = joined(names.chain(more), "or");
    Some(match of_kind[odd] {
        1 => format!("there is 1 tile {names}, and an odd number cannot be paired off"),
        count => format!("there are {count} tiles {names}, and an odd number cannot be paired off"),
    })
}

/// The size and one tile of an odd group that walls, the turn limit or a filter keep from all other copies, even
/// on an otherwise empty board. Needs a board without gravity.
pub(super) fn odd_group(position: &mut Position<'_>) -> Result<Option<(usize, Tile)>, Halt> {
    (0..position.tile_count()).for_each(|tile| position.lift(tile));
    let mut odd = None;
    for kind in position.kinds() {
        let mut outside: Vec<Tile> = kind.rev().collect();
        while odd.is_none()
            && let Some(first) = outside.pop()
        {
            let (mut group, mut expanded) = (vec![first], 0);
            while let Some(&member) = group.get(expanded) {
                for index in (0..outside.len()).rev() {
                    position.meter.spend(1)?;
                    if position.links(member, outside[index]) {
                        group.push(outside.swap_remove(index));
                    }
                }
                expanded += 1;
            }
            odd = (group.len() % 2 == 1).then_some((group.len(), first));
        }
    }
    position.rewind(0);
    Ok(odd)
}
