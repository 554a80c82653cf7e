use std::sync::OnceLock;

use itertools::Itertools;

use crate::kinds::part::any_of;
use crate::kinds::{Argument, Arrangement, Compiler, Kind, PackingRule, Part, Piece, Type};
use crate::{Cell, Error, Grid, Placement, Violation, message};

pub(super) fn kind() -> Kind {
    Kind::packing("apart", message!("kind-apart"), |arguments| {
        let (pieces, corners) = (arguments.value("pieces")?.pieces()?, arguments.value("corners")?.boolean()?);
        Ok(Apart { pieces, corners, contacts: OnceLock::new() })
    })
    .argument(Argument::new("pieces", Type::Pieces, message!("kind-apart-pieces")))
    .argument(Argument::new("corners", Type::Boolean, message!("kind-apart-corners")).default("false"))
}

struct Apart {
    pieces: Vec<usize>,
    corners: bool,
    contacts: OnceLock<Vec<Vec<Cell>>>,
}

impl Apart {
    /// Sets of cells that all touch one another.
    fn contacts(&self, grid: &Grid) -> &[Vec<Cell>] {
        let later_neighbours =
            |cell| grid.neighbours(cell).filter(move |&other| cell < other).map(move |other| vec![cell, other]);
        self.contacts.get_or_init(|| {
            if self.corners { grid.corners() } else { grid.cells().flat_map(later_neighbours).collect() }
        })
    }

    fn applies_to(&self, placement: &Placement) -> bool {
        self.pieces.binary_search(&placement.piece_index()).is_ok()
    }
}

impl PackingRule for Apart {
    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), Error> {
        for cells in self.contacts(compiler.grid()) {
            compiler.limit(compiler.touching(cells, |placement| self.applies_to(placement)), 0..=1)?;
        }
        Ok(())
    }

    fn check(&self, solution: &Arrangement<'_>) -> Result<(), Violation> {
        let kept_apart = |cell: &Cell| solution.at(*cell).filter(|placement| self.applies_to(placement));
        for cells in self.contacts(solution.grid()) {
            let mut placements = cells.iter().filter_map(kept_apart);
            let Some(first) = placements.next() else { continue };
            if let Some(second) = placements.find(|&other| !std::ptr::eq(other, first)) {
                let covered = cells.iter().copied().filter(|cell| kept_apart(cell).is_some());
                return Err(Violation::new(
                    message!("pieces-touch", first = first.piece(), second = second.piece()),
                    covered,
                ));
            }
        }
        Ok(())
    }

    // A person thinks of all that one piece rules out around itself, so there is a part for each cell.
    fn parts(&self, grid: &Grid, pieces: &[Piece]) -> Vec<Part> {
        let words = message!("part-apart", pieces = any_of(pieces, &self.pieces), corners = self.corners);
        let by_cell = self.contacts(grid).iter().flat_map(|cells| cells.iter().map(move |&cell| (cell, cells.clone())));
        let part = |(cell, contacts): (Cell, Vec<Vec<Cell>>)| {
            let rule = Self { pieces: self.pieces.clone(), corners: self.corners, contacts: contacts.into() };
            Part::new(words.clone(), vec![cell], rule)
        };
        by_cell.into_group_map().into_iter().sorted().map(part).collect()
    }
}
