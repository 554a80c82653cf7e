//! Checks a solution with the rules' own plain checks. No search code is involved.

use itertools::Itertools;

use super::Packing;
use crate::base::message::Joint;
use crate::base::sorting::OrderByKey;
use crate::base::text::suggestion;
use crate::geometry::{Cell, Freedom};
use crate::kinds::{Arrangement, CellPlan};
use crate::model::{Givens, Piece, Placement};
use crate::{Message, Violation, message};

impl Packing {
    /// The ways in which the piece `name` lies on exactly `cells`, with these edges if they are given. Never empty.
    pub(crate) fn placements_of(
        &self,
        name: &str,
        cells: &[Cell],
        edges: Option<&[String]>,
    ) -> Result<Vec<Placement>, Violation> {
        let violation = |message: Message| Violation::new(message, cells.iter().copied());
        let Some((index, piece)) = self.pieces.iter().find_position(|piece| piece.name() == name) else {
            return Err(violation(message!(
                "no-piece-like",
                name,
                hint = suggestion(name, self.pieces.iter().map(Piece::name))
            )));
        };
        let outside = cells.iter().copied().filter(|&cell| !self.grid.contains(cell));
        Violation::unless_none(message!("off-the-grid", name), outside)?;
        let lattice = self.grid.lattice();
        let matching = |piece: &Piece| {
            let has_edges =
                |placement: &Placement| edges.is_none_or(|edges| placement.edges().is_some_and(|own| own == edges));
            piece.placements_on(lattice, cells).into_iter().filter(has_edges).collect_vec()
        };
        Some(matching(piece)).filter(|found| !found.is_empty()).ok_or_else(|| {
            let free = Piece { orientations: piece.orient(index, lattice, Freedom::FULL), ..piece.clone() };
            violation(match (matching(&free).is_empty(), piece.sizes().contains(&cells.len())) {
                (false, _) => message!("turned-illegally", name),
                (true, false) => {
                    let sizes = Message::list(piece.sizes().sorted().dedup(), Joint::Or);
                    message!("wrong-size", name, cells = cells.len(), sizes)
                }
                (true, true) if piece.edges.is_some() => message!("wrong-edges", name),
                (true, true) => message!("wrong-shape", name),
            })
        })
    }

    /// This puzzle's own placements with the same pieces' names, cells and edges, in the order of a solution.
    ///
    /// Those of another puzzle carry that one's piece numbers and markings, which mean nothing here.
    pub(crate) fn resolve(&self, placements: &[Placement]) -> Result<Vec<Placement>, Violation> {
        let own = |placement: &Placement| {
            let (name, cells) = (placement.piece(), placement.cells().collect_vec());
            let ways = self.placements_of(name, &cells, placement.edges().map(|edges| &edges[..]))?;
            let ambiguous = |_| Violation::new(message!("turn-unknown", name), cells);
            ways.into_iter().exactly_one().map_err(ambiguous)
        };
        let mut resolved: Vec<Placement> = placements.iter().map(own).try_collect()?;
        resolved.order_by_key(Placement::rank);
        Ok(resolved)
    }

    /// The rows of the picture that gives exactly these placements.
    pub(crate) fn given_rows(&self, placements: &[Placement]) -> Vec<String> {
        Givens::write(&self.grid, &self.pieces, placements, Default::default())
    }

    /// The labels that cross a cell out in a picture of a position. Among shapes, an `x` is likelier to be a mistyped
    /// name, so they have none.
    pub(crate) fn crosses(&self) -> impl Iterator<Item = &'static str> {
        let is_a_name = |mark: &str| self.pieces.iter().any(|piece| piece.name().eq_ignore_ascii_case(mark));
        Givens::CROSSES.into_iter().filter(move |mark| self.has_only_marks() && !is_a_name(mark))
    }

    pub(crate) fn cell_plan(&self) -> CellPlan<'_> {
        let mut plan = CellPlan::new(&self.grid);
        self.constraints.iter().for_each(|constraint| constraint.rule.plan_cells(&mut plan));
        plan
    }

    pub(crate) fn verify(&self, placements: &[Placement]) -> Result<(), Violation> {
        let (placements, plan) = (self.resolve(placements)?, self.cell_plan());
        let arrangement = Arrangement::new(&self.grid, &plan.roles, &placements)?;
        // Nobody counts the digits of a sudoku: a blank or a repeat is the fault to name.
        if self.has_only_marks() {
            return self.check_constraints(&arrangement).and_then(|()| self.check_copies(&placements));
        }
        self.check_copies(&placements)?;
        self.check_constraints(&arrangement)
    }

    pub(super) fn check_copies(&self, placements: &[Placement]) -> Result<(), Violation> {
        let by_piece = placements.iter().into_group_map_by(|placement| placement.piece_index());
        for (index, piece) in self.pieces.iter().enumerate() {
            let copies = by_piece.get(&index).map_or(&[][..], Vec::as_slice);
            if !piece.count.contains(&copies.len()) {
                let (name, placed, (least, most)) = (piece.name(), copies.len(), piece.count.clone().into_inner());
                let message = match placed < least {
                    true => message!("placed-too-seldom", name, placed, least),
                    false => message!("placed-too-often", name, placed, most),
                };
                return Err(Violation::new(message, copies.iter().map(|placement| placement.first_cell())));
            }
        }
        Ok(())
    }

    pub(crate) fn check_constraints(&self, arrangement: &Arrangement<'_>) -> Result<(), Violation> {
        // The last first: a covered date says more than the bare cell that goes with it.
        self.constraints.iter().rev().try_for_each(|constraint| constraint.blame(constraint.rule.check(arrangement)))
    }
}
