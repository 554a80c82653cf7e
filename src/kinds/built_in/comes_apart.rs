use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::geometry::{Freedom, Motion};
use crate::kinds::{Arrangement, Kind, PackingRule};
use crate::solvers::moves::disassembly::{self, Point, Separation};
use crate::{Cell, Error, Grid, Placement, Violation, message};

pub(crate) const COMES_APART: &str = "comes_apart";

/// An assembly that needs more positions than this is looked up first, which takes about as long as so many do.
const FEW_POSITIONS: usize = 100;

pub(super) fn kind() -> Kind {
    Kind::packing(COMES_APART, message!("kind-comes-apart"), |arguments| {
        let error = || Error::new(message!("comes-apart-lattice")).with_hint(message!("remove-it"));
        Ok(ComesApart { axes: arguments.grid().lattice().axes().ok_or_else(error)?, known: Mutex::default() })
    })
}

struct ComesApart {
    axes: usize,
    /// The answers that took long, by the least image of their assemblies. A search meets each in every turn.
    known: Mutex<FxHashMap<Vec<Vec<Cell>>, bool>>,
}

impl PackingRule for ComesApart {
    fn check(&self, solution: &Arrangement<'_>) -> Result<(), Violation> {
        let pieces = points(solution.placements());
        let comes_apart = disassembly::comes_apart(&pieces, self.axes, FEW_POSITIONS).unwrap_or_else(|| {
            let (image, known) = (least_image(solution), || self.known.lock().unwrap_or_else(PoisonError::into_inner));
            let earlier = known().get(&image).copied();
            // Pieces that rattle in a closed cage have more positions than any search can try, but one of them with the
            // cage has few. Two that are locked together stay so with any others around them.
            let separates =
                |pieces: &[Vec<Point>]| disassembly::comes_apart(pieces, self.axes, usize::MAX) == Some(true);
            let pairs_separate = || pieces.iter().cloned().array_combinations::<2>().all(|pair| separates(&pair));
            let answer = earlier.unwrap_or_else(|| pairs_separate() && separates(&pieces));
            known().insert(image, answer);
            answer
        });
        if comes_apart { Ok(()) } else { Err(Violation::new(message!("does-not-come-apart"), [])) }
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

fn points(placements: &[Placement]) -> Vec<Vec<Point>> {
    placements.iter().map(|placed| placed.cells().map(|cell| [cell.row, cell.column, cell.layer]).collect()).collect()
}

/// The fewest moves for each separation in turn, if the assembly comes apart.
pub(crate) fn take_apart(grid: &Grid, placements: &[Placement]) -> Option<Vec<Separation>> {
    disassembly::take_apart(&points(placements), grid.lattice().axes()?)
}
