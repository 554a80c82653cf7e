//! What the `move` statements allow, read plainly.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::MovePuzzle;
use crate::base::sorting::OrderByKey;
use crate::geometry::Cell;
use crate::model::{Change, Piece, PieceStep, Placement};
use crate::solvers::moves::Until;

#[derive(Default)]
pub(crate) struct Ways {
    pub slides: Vec<Slide>,
    pub rewrites: Vec<Rewrite>,
    /// The rewrites by the cell of the piece that makes them.
    by_cell: FxHashMap<Option<Cell>, Vec<usize>>,
    /// The pieces that a rewrite makes or removes.
    changing: Vec<usize>,
    /// The directions of the lattice.
    pub headings: Vec<Cell>,
    /// The names of the statements whose steps are not counted.
    pub free: Vec<Arc<str>>,
}

pub(crate) struct Slide {
    pub name: Arc<str>,
    /// In order.
    pub pieces: Vec<usize>,
    pub is_lengthwise: bool,
    pub until: Until,
}

/// A rewrite on one list of cells.
pub(crate) struct Rewrite {
    pub name: Arc<str>,
    /// Each cell, with the piece that it must hold.
    pub before: Vec<(Cell, Option<usize>)>,
    /// Each piece that changes, with where it comes from and goes to. The one that makes the step is first.
    pub changes: Vec<(usize, [Option<Cell>; 2])>,
}

impl Rewrite {
    /// `None` if it changes nothing.
    pub(super) fn new(
        name: &Arc<str>,
        cells: &[Cell],
        before: &[Option<usize>],
        after: &[Option<usize>],
    ) -> Option<Self> {
        let pieces_in = |list: &[Option<usize>]| {
            list.iter().zip(cells).filter_map(|(&piece, &cell)| Some((piece?, cell))).collect_vec()
        };
        let (mut lifted, mut laid) = (pieces_in(before), pieces_in(after));
        let follow = |(piece, from): (usize, Cell), laid: &mut Vec<(usize, Cell)>| {
            let arrival = laid.iter().position(|&(other, _)| other == piece).map(|index| laid.remove(index));
            (piece, [Some(from), arrival.map(|(_, to)| to)])
        };
        let mut changes = Vec::from_iter((!lifted.is_empty()).then(|| follow(lifted.remove(0), &mut laid)));
        // Any other piece that is in both lists in one place has stayed there.
        lifted.retain(|entry| laid.extract_if(.., |other| other == entry).count() == 0);
        changes.extend(lifted.into_iter().map(|entry| follow(entry, &mut laid)));
        changes.extend(laid.into_iter().map(|(piece, to)| (piece, [None, Some(to)])));
        (before != after).then(|| Self {
            name: name.clone(),
            before: cells.iter().copied().zip(before.iter().copied()).collect(),
            changes,
        })
    }

    pub fn step(&self, pieces: &[Piece]) -> PieceStep {
        let change =
            |&(piece, [from, to]): &(usize, [Option<Cell>; 2])| Change { piece: pieces[piece].name.clone(), from, to };
        PieceStep { name: self.name.clone(), changes: self.changes.iter().map(change).collect(), number: 0 }
    }
}

impl Ways {
    pub(super) fn add(&mut self, rewrite: Rewrite) {
        for &(piece, _) in rewrite.changes.iter().filter(|(_, ends)| ends.contains(&None)) {
            if self.keeps_number_of(piece) {
                self.changing.push(piece);
            }
        }
        self.by_cell.entry(rewrite.changes[0].1[0]).or_default().push(self.rewrites.len());
        self.rewrites.push(rewrite);
    }

    pub fn keeps_number_of(&self, piece: usize) -> bool {
        !self.changing.contains(&piece)
    }

    pub fn is_counted(&self, name: &str) -> bool {
        !self.free.iter().any(|free| **free == *name)
    }
}

/// A legal step, and the position after it.
pub(crate) type Outcome = (PieceStep, Vec<Placement>);

impl MovePuzzle {
    /// Where one step of a slide takes a piece, and the cells that it goes over. `None` if it does not go that way.
    ///
    /// One triangle goes to the next. A larger piece of them must go past that, to where it lies as it did.
    pub fn advance(&self, slide: &Slide, placement: &Placement, heading: Cell) -> Option<(Placement, Vec<Cell>)> {
        let lattice = self.grid.lattice();
        let mut swept = placement.cells().map(|cell| lattice.onward(cell, heading)).collect_vec();
        if slide.is_lengthwise && !placement.cells().any(|cell| swept.contains(&cell)) {
            return None;
        }
        let first = if swept.len() == 1 { swept[0] } else { placement.first_cell() + heading };
        let next = self.pieces[placement.piece_index()].placed_at(lattice, first)?;
        if first != swept[0] {
            swept.extend(next.cells());
        }
        Some((next, swept))
    }

    /// Every legal step. A step of triangles may come twice.
    pub fn steps_from(&self, position: &[Placement]) -> Vec<Outcome> {
        let movers = (0..position.len()).map(Some).chain([None]);
        movers.flat_map(|mover| self.steps_of(position, mover, None)).collect()
    }

    /// Those of the piece at this index of the position or, with none, those that only make pieces. With a
    /// `landing`, it may leave out those that do not put the piece there.
    pub fn steps_of(&self, position: &[Placement], mover: Option<usize>, landing: Option<Cell>) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        if let Some(mover) = mover {
            let slides = self.ways.slides.iter().filter(|slide| slide.pieces.contains(&position[mover].piece_index()));
            let (lattice, from) = (self.grid.lattice(), position[mover].first_cell());
            let may_land = |&(slide, &heading): &(&Slide, &Cell)| {
                slide.until != Until::OneCell
                    || landing.is_none_or(|to| to == from + heading || to == lattice.onward(from, heading))
            };
            let slid = slides.cartesian_product(&self.ways.headings).filter(may_land);
            outcomes.extend(slid.filter_map(|(slide, &heading)| self.slid(slide, position, mover, heading)));
        }
        let rewrites = self.ways.by_cell.get(&mover.map(|mover| position[mover].first_cell())).into_iter().flatten();
        outcomes.extend(rewrites.filter_map(|&index| self.rewritten(&self.ways.rewrites[index], position)));
        outcomes
    }

    fn slid(&self, slide: &Slide, position: &[Placement], mover: usize, heading: Cell) -> Option<Outcome> {
        let others = || position[..mover].iter().chain(&position[mover + 1..]);
        let is_taken = |cell: &Cell| others().any(|other| other.cells().contains(cell));
        let (mut reached, mut after) = (position[mover].clone(), None);
        while after.is_none() || slide.until != Until::OneCell {
            let (next, swept) = self.advance(slide, &reached, heading)?;
            let has_room = swept.iter().all(|cell| self.is_floor(*cell) && !is_taken(cell));
            match has_room.then(|| self.if_legal(others().cloned().chain([next.clone()]).collect())).flatten() {
                Some(legal) => (reached, after) = (next, Some(legal)),
                None if slide.until == Until::Piece && !swept.iter().any(is_taken) => return None,
                None => break,
            }
        }
        let [from, to] = [&position[mover], &reached].map(|placement| Some(placement.first_cell()));
        let change = Change { piece: reached.orientation.name.clone(), from, to };
        Some((PieceStep { name: slide.name.clone(), changes: [change].into(), number: 0 }, after?))
    }

    fn rewritten(&self, rewrite: &Rewrite, position: &[Placement]) -> Option<Outcome> {
        let piece_on =
            |cell: &Cell| position.iter().find(|placed| placed.cells().contains(cell)).map(Placement::piece_index);
        rewrite.before.iter().all(|(cell, piece)| piece_on(cell) == *piece).then_some(())?;
        let is_lifted =
            |placed: &&Placement| rewrite.changes.iter().any(|(_, [from, _])| *from == Some(placed.first_cell()));
        let laid = rewrite
            .changes
            .iter()
            .filter_map(|&(piece, [_, to])| self.pieces[piece].placed_at(self.grid.lattice(), to?));
        let after =
            self.if_legal(position.iter().filter(|placed| !is_lifted(placed)).cloned().chain(laid).collect())?;
        Some((rewrite.step(&self.pieces), after))
    }

    fn if_legal(&self, mut position: Vec<Placement>) -> Option<Vec<Placement>> {
        position.order_by_key(Placement::rank);
        self.always.check(&position).is_ok().then_some(position)
    }
}
