use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::base::sorting::OrderByKey;
use crate::geometry::{Freedom, Motion};
use crate::kinds::{Arrangement, Kind, PackingRule};
use crate::solvers::moves::disassembly::{Aim, Effort, Point, take_apart};
use crate::{Cell, Error, Placement, Violation, message};

pub(super) fn kind() -> Kind {
    Kind::packing("comes_apart", message!("kind-comes-apart"), |arguments| {
        let error = || Error::new(message!("comes-apart-lattice")).with_hint(message!("remove-it"));
        Ok(ComesApart { axes: arguments.grid().lattice().axes().ok_or_else(error)?, known: Mutex::default() })
    })
}

struct ComesApart {
    axes: usize,
    /// The answers that took long, by the least image of their assemblies. A search meets each in every turn.
    known: Mutex<FxHashMap<Vec<Vec<Cell>>, bool>>,
}

impl ComesApart {
    /// Pieces that rattle in a locked cage have more positions than any search can try, but the cage with one of them
    /// has few. Pieces that are locked together stay so among others, so they are added one by one, the largest first.
    fn separates_at_every_size(
        &self,
        mut pieces: Vec<Vec<Point>>,
        solution: &Arrangement<'_>,
    ) -> Result<bool, Violation> {
        pieces.order_by_key(|cells| Reverse(cells.len()));
        for size in 2..=pieces.len() {
            let watch = |effort: Effort| solution.may_go_on(effort.bytes);
            if take_apart(&pieces[..size], self.axes, Aim::Any, watch)?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn separates(&self, solution: &Arrangement<'_>) -> Result<bool, Violation> {
        let pieces = points(solution.placements());
        // Most are settled before the search first looks up, which is sooner than an earlier answer can be found.
        if let Ok(separations) = take_apart(&pieces, self.axes, Aim::Any, Err::<(), _>) {
            return Ok(separations.is_some());
        }
        let (image, known) = (least_image(solution), || self.known.lock().unwrap_or_else(PoisonError::into_inner));
        let earlier = known().get(&image).copied();
        let answer = earlier.map_or_else(|| self.separates_at_every_size(pieces, solution), Ok)?;
        known().insert(image, answer);
        Ok(answer)
    }
}

impl PackingRule for ComesApart {
    fn check_time(&self) -> Duration {
        Duration::from_millis(1)
    }

    fn shows_disassembly(&self) -> bool {
        true
    }

    fn check(&self, solution: &Arrangement<'_>) -> Result<(), Violation> {
        if self.separates(solution)? { Ok(()) } else { Err(Violation::new(message!("does-not-come-apart"), [])) }
    }
}

fn least_image(solution: &Arrangement<'_>) -> Vec<Vec<Cell>> {
    let (lattice, placements) = (solution.grid().lattice(), solution.placements());
    let image = |motion: Motion| {
        let origin = lattice.origin(placements.iter().flat_map(Placement::cells).map(|cell| motion.apply(cell)));
        let moved =
            |placed: &Placement| placed.cells().map(|cell| motion.apply(cell) - origin).sorted_unstable().collect_vec();
        placements.iter().map(moved).sorted_unstable().collect_vec()
    };
    Motion::all(lattice, Freedom::FULL).into_iter().map(image).min().unwrap_or_default()
}

pub(crate) fn points(placements: &[Placement]) -> Vec<Vec<Point>> {
    placements.iter().map(|placed| placed.cells().map(|cell| [cell.row, cell.column, cell.layer]).collect()).collect()
}
