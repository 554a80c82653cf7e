//! A tray is the part of a scene that says which piece lies on each cell, and what it is called and coloured.

use std::borrow::Cow;
use std::collections::HashSet;

use rustc_hash::FxHashMap;

use super::backdrop::{Backdrop, Look};
use super::clipped;
use crate::geometry::{Cell, Grid};
use crate::model::{Piece, Placement};
use crate::render::paint::{PALETTE, Paint};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Owner {
    Outside,
    Nobody,
    /// A position in the list of placements.
    Piece(u32),
}

impl Owner {
    /// A different number for each, which compares without a branch.
    pub fn code(self) -> u32 {
        match self {
            Self::Outside => u32::MAX,
            Self::Nobody => u32::MAX - 1,
            Self::Piece(number) => number,
        }
    }

    pub fn piece(self) -> Option<usize> {
        if let Self::Piece(number) = self { Some(number as usize) } else { None }
    }
}

pub(crate) struct Tray<'a> {
    backdrop: &'a Backdrop<'a>,
    pub grid: &'a Grid,
    pub placements: &'a [Placement],
    /// By [`Grid::index`].
    pub owners: Vec<Owner>,
    /// For each placement: its caption, and whether attention is drawn to it. The latter is empty if none is.
    pub names: Vec<Cow<'a, str>>,
    news: Vec<bool>,
    /// Whether any cell that could be covered is bare.
    has_room: bool,
}

impl<'a> Tray<'a> {
    pub(super) fn new(backdrop: &'a Backdrop<'a>, placements: &'a [Placement], news: &[Placement]) -> Self {
        let (grid, mut owners) = (backdrop.grid, backdrop.owners.clone());
        for (placement, number) in placements.iter().zip(0..) {
            let indices = placement.cells().filter_map(|cell| grid.index(cell));
            indices.for_each(|index| owners[index] = Owner::Piece(number));
        }
        // Outlines cannot show which parts in different layers are one copy, so there the copies are numbered.
        let numbers_copies = grid.layers() > 1 && backdrop.look != Look::Shape;
        let mut copies: FxHashMap<usize, usize> = FxHashMap::default();
        let has_copies = |piece: &Piece| *piece.count().end() > 1 && piece.largest_size() > 1;
        let name = |placement: &'a Placement| {
            let (index, name) = (placement.piece_index(), clipped(placement.piece()));
            if numbers_copies && backdrop.pieces.get(index).is_some_and(has_copies) {
                format!("{name}:{}", copies.entry(index).and_modify(|copy| *copy += 1).or_insert(1)).into()
            } else {
                name
            }
        };
        let names = placements.iter().map(name).collect();
        let wanted: HashSet<&Placement> = news.iter().collect();
        let news = placements.iter().filter(|_| !wanted.is_empty()).map(|placed| wanted.contains(placed)).collect();
        let has_room = owners.iter().filter(|&&owner| owner == Owner::Nobody).count() > backdrop.open_cells.len();
        Self { backdrop, grid, placements, owners, has_room, names, news }
    }

    pub fn owner(&self, cell: Cell) -> Owner {
        self.grid.index(cell).map_or(Owner::Outside, |index| self.owners[index])
    }

    pub fn is_new(&self, number: usize) -> bool {
        self.news.get(number) == Some(&true)
    }

    /// Whether a cell must stay open, where that could not be told from the cells that are still to cover.
    pub fn is_blocked(&self, cell: Cell) -> bool {
        self.has_room && self.backdrop.open_cells.contains(&cell) && self.owner(cell) == Owner::Nobody
    }

    pub fn is_a_shape(&self) -> bool {
        self.backdrop.look == Look::Shape
    }

    /// Whether the pieces have a label on each edge.
    pub fn has_edges(&self) -> bool {
        self.backdrop.pieces.iter().any(|piece| piece.edges.is_some())
    }

    /// A paint for each placement. A piece with no colour has its own from the palette, unless a neighbour has that.
    pub fn paints(&self) -> Vec<Paint> {
        let mut chosen: Vec<usize> = Vec::new();
        for placement in self.placements {
            let mut uses = [0; PALETTE.len()];
            let neighbours = placement.cells().flat_map(|cell| self.grid.neighbours(cell));
            neighbours.filter_map(|cell| chosen.get(self.owner(cell).piece()?)).for_each(|&colour| uses[colour] += 1);
            let preferred = (0..PALETTE.len()).map(|step| (placement.piece_index() + step) % PALETTE.len());
            chosen.push(preferred.min_by_key(|&colour| uses[colour]).unwrap_or(0));
        }
        let own = |placement: &Placement| self.backdrop.pieces.get(placement.piece_index())?.colour;
        let paint = |(placement, chosen): (&Placement, usize)| own(placement).map_or(PALETTE[chosen], Paint::of);
        self.placements.iter().zip(chosen).map(paint).collect()
    }

    /// The parts of a placement that hang together within a layer, each with its most central cell first.
    pub fn parts(&self, number: usize) -> Vec<Vec<Cell>> {
        let cells: Vec<Cell> = self.placements[number].cells().filter(|&cell| self.grid.contains(cell)).collect();
        self.grid.lattice().parts(&cells)
    }

    /// Each with its label, which is in brackets if the cell is blocked.
    pub fn bare_cells(&self) -> impl Iterator<Item = (Cell, Option<Cow<'a, str>>)> + '_ {
        let bare = self.owners.iter().enumerate().filter(|(_, owner)| **owner == Owner::Nobody);
        bare.map(|(index, _)| self.grid.position(index)).map(|cell| match self.grid.label(cell).map(clipped) {
            label if self.is_blocked(cell) => (cell, Some(format!("({})", label.unwrap_or(" ".into())).into())),
            label => (cell, label),
        })
    }

    pub fn has_pegs(&self) -> bool {
        !self.backdrop.read_labels.is_empty()
    }

    /// A cell's label, if a constraint reads it.
    pub fn peg(&self, cell: Cell) -> Option<Cow<'a, str>> {
        self.backdrop.peg(cell).map(clipped)
    }
}
