//! The pieces that are already on the user's board.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use itertools::Itertools;

use super::{Compiled, tuning};
use crate::geometry::{Cell, Grid};
use crate::kinds::CellRole;
use crate::language::Packing;
use crate::model::{Given, Givens, Piece, Placement};
use crate::solvers::cover::{self, Decision, Engine, Entry, Item, MatrixBuilder, Stream, Unit};
use crate::{Error, SearchOptions, Solver};

/// Each piece on the board is the options that it could be: several only for a tile whose turn is not stated.
pub(crate) struct PlacedPieces<'a> {
    compiled: &'a Compiled,
    options: HashMap<&'a Placement, u32>,
    board: cover::SearchNode<'a>,
    pub(crate) pieces: Vec<Vec<u32>>,
}

impl<'a> PlacedPieces<'a> {
    pub fn empty(compiled: &'a Compiled) -> Self {
        Self {
            compiled,
            options: compiled.placements.iter().zip(0..).collect(),
            board: cover::SearchNode::new(&compiled.matrix),
            pieces: Vec::new(),
        }
    }

    /// Adds the pieces of a picture like that of `given`, in which every piece must be whole.
    pub fn add_picture(&mut self, picture: &Grid) -> Result<(), Error> {
        let packing = &self.compiled.packing;
        for given in Givens::read(picture, &packing.grid, &packing.pieces)?.0 {
            let piece = &packing.pieces[given.piece];
            let is_one_copy = given.whole
                || given.cells.len() <= piece.size()
                || *piece.count.end() == 1 && !(piece.has_one_size() && given.cells.len().is_multiple_of(piece.size()));
            let copies = if is_one_copy { Ok(vec![given.cells.clone()]) } else { self.copies(piece, &given.cells) };
            for cells in copies.map_err(|error| picture.error_at(given.cells[0], error))? {
                let edges = given.edges.as_ref().map(|edges| &edges[..]);
                self.add(piece.name(), &cells, edges).map_err(|(cell, error)| picture.error_at(cell, error))?;
            }
        }
        Ok(())
    }

    /// The one way to cut `cells` into copies of a piece.
    fn copies(&self, piece: &Piece, cells: &[Cell]) -> Result<Vec<Vec<Cell>>, Error> {
        let lattice = self.compiled.packing.grid.lattice();
        let shifted = |(orientation, &cell): (&Arc<crate::model::Orientation>, &Cell)| {
            let shift = Some(cell - orientation.cells[0]).filter(|&shift| lattice.allows_shift(shift))?;
            orientation
                .cells
                .iter()
                .map(|&own| cells.binary_search(&(own + shift)).ok())
                .collect::<Option<Vec<usize>>>()
        };
        let shapes = piece
            .orientations
            .iter()
            .cartesian_product(cells)
            .filter_map(shifted)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect_vec();
        let mut matrix = MatrixBuilder::new(vec![Item::EXACT; cells.len()]);
        shapes.iter().for_each(|shape| matrix.push(shape.iter().map(|&index| Entry::plain(index as u32))));
        let engine = Arc::new(Engine::new(&matrix.finish(), Solver::Auto));
        let mut cuts = Stream::of(&engine, Unit::root(), &SearchOptions::new());
        let (name, mut budget) = (piece.name(), tuning::CUTTING_WORK);
        let numbered = format!("number the copies, as `{name}:1` and `{name}:2`");
        match (cuts.next_within(&mut budget), cuts.next_within(&mut budget)) {
            (Ok(Some(cut)), Ok(None)) => Ok(cut
                .iter()
                .map(|&shape| shapes[shape as usize].iter().map(|&index| cells[index]).collect())
                .collect()),
            (Ok(None), _) => Err(Error::new(format!(
                "the cells marked {name} have the wrong shape: they are not whole copies of it"
            ))
            .with_hint("mark every cell of each piece")),
            _ => Err(Error::new(format!("the cells marked {name} can be cut into copies in several ways"))
                .with_hint(numbered)),
        }
    }

    /// Adds one piece. An error comes with the cell to show it at.
    pub fn add(&mut self, name: &str, cells: &[Cell], edges: Option<&[String]>) -> Result<(), (Cell, Error)> {
        let (compiled, first) = (self.compiled, cells.first().copied().unwrap_or_default());
        let illegal = |cell: Cell, message: String, hint: &str| (cell, Error::new(message).with_hint(hint));
        let placements = compiled.packing.placements_of(name, cells, edges);
        let placements = placements.map_err(|violation| {
            illegal(first, violation.to_string(), "mark every cell of the piece, as it lies on the board")
        })?;
        if let Some(&cell) = cells.iter().find(|&&cell| compiled.role(cell) == CellRole::Open) {
            return Err(illegal(
                cell,
                format!("{name} covers {}, which must stay open", compiled.describe_cell(cell)),
                "move the piece, or check the date and other params",
            ));
        }
        let options = placements.iter().filter_map(|placement| self.options.get(placement).copied()).collect_vec();
        let Some(&option) = options.iter().find_or_first(|&&option| self.board.is_live(option)) else {
            let rule = compiled.forbidden.iter().find(|(forbidden, _)| *forbidden == placements[0]);
            let rule =
                rule.map_or("its `count`".to_owned(), |&(_, number)| compiled.packing.constraints[number].to_string());
            return Err(illegal(first, format!("{name} at {first} breaks {rule}"), "move the piece"));
        };
        if options.len() > 1 && (compiled.packing.pieces[placements[0].piece_index()].count != (1..=1)) {
            return Err(illegal(
                first,
                format!("the position does not say how {name} at {first} is turned"),
                &format!("write `{name}@0` to `{name}@7`"),
            ));
        }
        if !self.board.is_live(option) {
            let placed =
                self.pieces.iter().filter(|options| options.len() == 1).map(|options| options[0]).collect_vec();
            return Err(illegal(
                first,
                compiled.describe_clash(&placed, option).to_string(),
                "take one of them off the board",
            ));
        }
        if options.len() == 1 {
            self.board.take(option);
        }
        self.pieces.push(options);
        Ok(())
    }

    /// The puzzle whose solutions are those that have all the pieces.
    pub fn as_puzzle(&self) -> Packing {
        let compiled = self.compiled;
        if self.pieces.is_empty() {
            return compiled.packing.clone();
        }
        let given = |options: &Vec<u32>| {
            let placement = &compiled.placements[options[0] as usize];
            Given {
                piece: placement.piece_index(),
                label: placement.piece().to_owned(),
                cells: placement.cells().collect(),
                whole: true,
                edges: placement.edges().filter(|_| options.len() == 1).cloned(),
            }
        };
        let spelling = self.pieces.iter().flatten().map(|&option| compiled.spell(option)).sorted().join("; ");
        compiled.packing.with_position(Givens(self.pieces.iter().map(given).collect()), &spelling)
    }

    /// The solutions that have these of the pieces.
    pub(crate) fn unit(&self, kept: impl IntoIterator<Item = usize>) -> Unit {
        let mut decisions = Vec::new();
        for options in kept.into_iter().map(|index| &self.pieces[index]) {
            if let [option] = options[..] {
                decisions.push(Decision::Take(option));
                continue;
            }
            // There is exactly one of this piece, so ruling out its other placements puts it here.
            let piece = self.compiled.placements[options[0] as usize].piece_index();
            let elsewhere = (0..)
                .zip(self.compiled.placements.iter())
                .filter(|(option, placement)| placement.piece_index() == piece && !options.contains(option));
            decisions.extend(elsewhere.map(|(option, _)| Decision::Skip(option)));
        }
        Unit::new(decisions)
    }
}
