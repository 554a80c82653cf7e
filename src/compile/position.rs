//! A person's pieces: how a picture is cut into them, and what is left of a puzzle once they are on its board.

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;

use super::compiled::spelling;
use super::tuning;
use crate::geometry::{Cell, Grid};
use crate::kinds::{Arrangement, Compiler, PackingRule, Part};
use crate::language::{ConstraintPuzzle, Origin, Packing};
use crate::model::{Entries, Given, Givens, Orientation, Piece, Placement};
use crate::solvers::cover::{Engine, Entry, Item, MatrixBuilder, Stream, Unit};
use crate::{Error, SearchOptions, Solver, Violation, message};

impl Entries {
    /// Adds the pieces of a picture like that of `given`, in which every piece must be whole, and its crosses.
    pub fn add_picture(&mut self, packing: &Packing, picture: &Grid) -> Result<(), Error> {
        let crosses = packing.crosses().collect_vec();
        let is_cross = |label: &str| crosses.contains(&label);
        let crossed = picture.cells().filter(|&cell| picture.label(cell).is_some_and(is_cross));
        self.known.gaps.extend(crossed.filter(|&cell| packing.grid.contains(cell)).sorted());

        for given in Givens::read_without(picture, &packing.grid, &packing.pieces, is_cross)?.0 {
            let piece = &packing.pieces[given.piece];
            let is_one_copy = given.whole
                || given.cells.len() <= piece.size()
                || *piece.count.end() == 1 && !(piece.has_one_size() && given.cells.len().is_multiple_of(piece.size()));
            let copies = if is_one_copy { Ok(vec![given.cells.clone()]) } else { copies(packing, piece, &given.cells) };
            for cells in copies.map_err(|error| picture.error_at(given.cells[0], error))? {
                let edges = given.edges.as_ref().map(|edges| &edges[..]);
                self.add(packing, piece.name(), &cells, edges).map_err(|error| picture.error_at(cells[0], error))?;
            }
        }
        Ok(())
    }

    /// Adds one piece. It must have its own shape and lie on the grid, but it may break a rule.
    pub fn add(
        &mut self,
        packing: &Packing,
        name: &str,
        cells: &[Cell],
        edges: Option<&[String]>,
    ) -> Result<(), Error> {
        let mut ways = packing
            .placements_of(name, cells, edges)
            .map_err(|violation| Error::new(violation.words()).with_hint(message!("position-whole-piece")))?;
        if ways.len() == 1 {
            self.known.placements.append(&mut ways);
        } else if packing.pieces[ways[0].piece_index()].count == (1..=1) {
            self.unturned.push(ways);
        } else {
            return Err(turn_not_stated(&ways[0]));
        }
        Ok(())
    }

    /// The entries as a solution so far, for a task that must know how every tile is turned.
    pub fn all_turned(&self) -> Result<&crate::Solution, Error> {
        self.unturned.first().map_or(Ok(&self.known), |ways| Err(turn_not_stated(&ways[0])))
    }
}

fn turn_not_stated(tile: &Placement) -> Error {
    let name = tile.piece();
    Error::new(message!("position-unturned", name, cell = tile.first_cell()))
        .with_hint(message!("position-turns", name))
}

/// The one way to cut `cells` into copies of a piece, which is itself an exact cover.
fn copies(packing: &Packing, piece: &Piece, cells: &[Cell]) -> Result<Vec<Vec<Cell>>, Error> {
    let lattice = packing.grid.lattice();
    let shifted = |(orientation, &cell): (&Arc<Orientation>, &Cell)| {
        let shift = Some(cell - orientation.cells[0]).filter(|&shift| lattice.allows_shift(shift))?;
        orientation.cells.iter().map(|&own| cells.binary_search(&(own + shift)).ok()).collect::<Option<Vec<usize>>>()
    };
    let shapes: BTreeSet<_> = piece.orientations.iter().cartesian_product(cells).filter_map(shifted).collect();
    let shapes = Vec::from_iter(shapes);
    let mut matrix = MatrixBuilder::new(vec![Item::EXACT; cells.len()]);
    shapes.iter().for_each(|shape| matrix.push(shape.iter().map(|&index| Entry::plain(index as u32))));
    let engine = Arc::new(Engine::new(&matrix.finish(), Solver::Auto));
    let mut cuts = Stream::of(&engine, Unit::root(), &SearchOptions::new());
    let (name, mut budget) = (piece.name(), tuning::CUTTING_WORK);
    let cells_of = |&shape: &u32| shapes[shape as usize].iter().map(|&index| cells[index]).collect();
    match (cuts.next_within(&mut budget), cuts.next_within(&mut budget)) {
        (Ok(Some(cut)), Ok(None)) => Ok(cut.iter().map(cells_of).collect()),
        (Ok(None), _) => {
            Err(Error::new(message!("position-wrong-shape", name)).with_hint(message!("position-whole-pieces")))
        }
        _ => {
            Err(Error::new(message!("position-several-cuts", name)).with_hint(message!("position-number-copies", name)))
        }
    }
}

impl ConstraintPuzzle {
    /// The position before any move: the given pieces, and no values.
    pub fn as_set(&self) -> Result<crate::Solution, Error> {
        let mut position = self.blank();
        if let Some(packing) = self.packing.as_ref().filter(|packing| packing.has_givens()) {
            let compiled = packing.compile()?;
            position.placements = compiled.solution(compiled.givens());
        }
        Ok(position)
    }

    /// The puzzle whose solutions are those of this one that agree with a position. This one must have no origin.
    pub fn at(self: &Arc<Self>, position: &Entries) -> Self {
        let packing = self.packing.as_ref().map(|packing| packing.with_entries(position));
        let mut rest = Self::new(self.grid.clone(), packing, self.logic.with_entries(&position.known.values));
        self.add_candidates(&mut rest.logic, &position.candidates);
        rest.aids = self.aids.clone();
        rest.origin = Some(Origin { puzzle: self.clone(), position: position.clone() });
        rest
    }
}

impl Packing {
    fn with_entries(&self, position: &Entries) -> Self {
        let given = |ways: &[Placement]| Given {
            piece: ways[0].piece_index(),
            label: ways[0].piece().to_owned(),
            cells: ways[0].cells().collect(),
            whole: true,
            edges: ways[0].edges().filter(|_| ways.len() == 1).cloned(),
        };
        let mut packing = self.clone();
        if position.pieces().next().is_some() {
            let spelt = position.pieces().flatten().map(|placement| spelling(&self.grid, placement));
            packing.add_position(Givens(position.pieces().map(given).collect()), &spelt.sorted().join("; "));
        }
        if let gaps @ [_, ..] = position.known.gaps() {
            packing.add_position(Gaps(gaps.to_vec()), &format!("gaps at {}", gaps.iter().join(" ")));
        }
        packing
    }
}

/// No piece covers these cells. Unlike `uncovered`, it does not excuse them from `fill`.
struct Gaps(Vec<Cell>);

impl PackingRule for Gaps {
    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), Error> {
        compiler.limit(compiler.touching(&self.0, |_| true), 0..=0)
    }

    fn check(&self, solution: &Arrangement<'_>) -> Result<(), Violation> {
        let covered = self.0.iter().copied().filter(|&cell| solution.at(cell).is_some());
        Violation::unless_none(message!("gap-covered"), covered)
    }

    fn parts(&self, _: &Grid, _: &[Piece]) -> Vec<Part> {
        self.0.iter().map(|&cell| Part::new(message!("the-position"), vec![cell], Self(vec![cell]))).collect()
    }
}
