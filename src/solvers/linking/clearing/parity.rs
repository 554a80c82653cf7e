//! Some boards are proved lost by counting. Tiles go two at a time, so an odd number that can pair only with each other
//! never all go. A search would have to try every pairing to find that out.

use itertools::Itertools;

use super::Setup;
use super::tableau::{Tableau, Tile};
use crate::solvers::linking::Code;
use crate::solvers::linking::meter::Halt;
use crate::solvers::linking::paths::Flood;

/// Tiles that cannot all be paired off, wherever they lie.
pub(crate) struct OddClass {
    pub labels: Vec<String>,
    pub tiles: usize,
    /// Whether these are what the best pairing by a table leaves over. Otherwise they are a whole class, and odd.
    pub is_left_over: bool,
}

impl Setup<'_> {
    /// The first class with an odd number of tiles, or the tiles that a table has no partners for.
    pub fn odd_class(self) -> Option<OddClass> {
        let Setup { board, matching, .. } = self;
        let mut labels = board.tile_codes().map(|(_, label)| label).collect_vec();
        let named = |tiles: &[Code], is_left_over| {
            let labels = tiles.iter().sorted().dedup().map(|&label| board.labels[label as usize].to_string());
            OddClass { labels: labels.collect(), tiles: tiles.len(), is_left_over }
        };
        let left_over = matching.pair_off(&mut labels);
        if !left_over.is_empty() {
            return Some(named(&left_over, true));
        }
        let mut classes = labels.chunk_by(|&one, &other| matching.class(one) == matching.class(other));
        classes.find(|class| class.len() % 2 == 1).map(|class| named(class, false))
    }
}

/// The size and one tile of an odd group of copies that could not link with any other even on an empty board.
pub(super) fn odd_group(tableau: &mut Tableau<'_>) -> Result<Option<(usize, Tile)>, Halt> {
    (0..tableau.tile_count()).for_each(|tile| tableau.lift(tile));
    // With other steps a path may jump a wall, and a tile may slide where no path goes.
    let mut odd = if tableau.field.steps.are_plain { odd_in_room(tableau)? } else { None };
    if odd.is_none() && !tableau.has_gravity() {
        odd = odd_by_links(tableau)?;
    }
    tableau.rewind(0);
    Ok(odd)
}

/// Groups by the rooms that walls enclose, which neither a path nor a sliding tile can leave.
fn odd_in_room(tableau: &mut Tableau<'_>) -> Result<Option<(usize, Tile)>, Halt> {
    // A room is named after its first tile.
    let (mut rooms, mut flood) = (vec![None; tableau.field.area()], Flood::default());
    let mut room_of = Vec::new();
    for tile in 0..tableau.tile_count() {
        let (field, spot) = (&tableau.field, tableau.spot(tile));
        if rooms[field.index(spot)].is_none() {
            flood.find(field, spot, u32::MAX, |reached| {
                rooms[field.index(reached)] = Some(tile as u32);
                false
            });
            tableau.meter.spend(flood.reached as usize)?;
        }
        room_of.push(rooms[tableau.field.index(spot)]);
    }
    Ok(tableau.classes().into_iter().find_map(|class| {
        let sizes = class.clone().counts_by(|tile| room_of[tile]);
        class.map(|tile| (sizes[&room_of[tile]], tile)).find(|(size, _)| size % 2 == 1)
    }))
}

/// Groups by the links that the turn limit and the filters allow, for tiles that stay where they are.
fn odd_by_links(tableau: &mut Tableau<'_>) -> Result<Option<(usize, Tile)>, Halt> {
    let mut is_grouped = vec![false; tableau.tile_count()];
    for class in tableau.classes() {
        let mut outside = class.len();
        for first in class {
            if std::mem::replace(&mut is_grouped[first], true) {
                continue;
            }
            let (mut group, mut expanded) = (vec![first], 0);
            while expanded < group.len() && group.len() < outside {
                tableau.meter.spend(1)?;
                let partners = tableau.partners(group[expanded], |other, _| !is_grouped[other]);
                partners.iter().for_each(|&partner| is_grouped[partner] = true);
                group.extend(partners);
                expanded += 1;
            }
            if group.len() % 2 == 1 {
                return Ok(Some((group.len(), first)));
            }
            outside -= group.len();
        }
    }
    Ok(None)
}
