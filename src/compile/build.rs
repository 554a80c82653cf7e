//! Builds the matrix: lists the placements, gives each rule its turn, numbers the items, and fills in the rows.

use std::cmp::Reverse;

use itertools::Either;

use super::ordering::Shuffle;
use super::{Compiled, Origin, placements};
use crate::Error;
use crate::base::sorting::{OrderByKey, OrderedByKey};
use crate::geometry::{Cell, Grid};
use crate::kinds::{CellRole, Column, Compiler};
use crate::language::Packing;
use crate::model::{Piece, Placement};
use crate::solvers::cover::{Entry, Item, Matrix};

impl Packing {
    pub(crate) fn compile(&self) -> Result<Compiled, Error> {
        self.compile_with(None, &[])
    }

    /// Each of `choices` is an item, with one option for each set of cells that it may leave open.
    pub(super) fn compile_with(&self, shuffle: Option<Shuffle>, choices: &[Vec<Vec<Cell>>]) -> Result<Compiled, Error> {
        let holes = choices.concat();
        let mut plan = self.cell_plan();
        let roles = plan.roles.clone();
        // The rules must not count on a cell that a choice may leave open.
        for index in holes.iter().flatten().filter_map(|&cell| self.grid.index(cell)) {
            plan.roles[index] = CellRole::Optional;
        }
        let mut all = placements::all(self, &plan)?;
        shuffle.inspect(|shuffle| shuffle.apply(&mut all));

        let mut compiler = Compiler::new(&self.pieces, &plan, &all);
        let mut compilations = Vec::new();
        for (number, constraint) in self.constraints.iter().enumerate() {
            compilations.push(compiler.run(number, &*constraint.rule).map_err(|error| error.at(&constraint.span))?);
        }
        let Compiler { forbidden_by, columns, .. } = compiler;

        let sifted = Sifted::new(all, forbidden_by);
        let items = Items::new(self, &roles, choices, &columns);
        let matrix = items.matrix(&self.grid, &sifted, &holes, &columns);
        Ok(Compiled {
            packing: self.clone(),
            placements: sifted.allowed.into(),
            holes: holes.into(),
            matrix: matrix.into(),
            origins: items.origins,
            forbidden: sifted.forbidden,
            roles,
            compilations,
        })
    }
}

/// The placements, parted by whether a rule forbids them.
#[derive(Default)]
struct Sifted {
    /// By option.
    allowed: Vec<Placement>,
    /// With the number of the constraint.
    forbidden: Vec<(Placement, usize)>,
    /// The option, if any, of each placement as the rules numbered them.
    options: Vec<Option<u32>>,
}

impl Sifted {
    fn new(all: Vec<Placement>, forbidden_by: Vec<Option<u32>>) -> Self {
        let mut sifted = Self::default();
        for (placement, forbidden_by) in all.into_iter().zip(forbidden_by) {
            sifted.options.push(forbidden_by.is_none().then_some(sifted.allowed.len() as u32));
            match forbidden_by {
                Some(constraint) => sifted.forbidden.push((placement, constraint as usize)),
                None => sifted.allowed.push(placement),
            }
        }
        sifted
    }
}

/// The items in order: cells, pieces, choices of holes, and the rules' columns.
#[derive(Default)]
struct Items {
    bounds: Vec<Item>,
    origins: Vec<Origin>,
    /// By [`Grid::index`]. A cell that is left open has none, and no option has such a cell.
    of_cell: Vec<u32>,
    of_piece: Vec<Option<u32>>,
    of_hole: Vec<u32>,
    of_column: Vec<u32>,
}

impl Items {
    fn new(packing: &Packing, roles: &[CellRole], choices: &[Vec<Vec<Cell>>], columns: &[Column]) -> Self {
        let grid = &packing.grid;
        let mut items = Self { of_cell: vec![u32::MAX; grid.volume()], ..Self::default() };
        for (cell, index) in sweep_order(grid).filter_map(|cell| Some((cell, grid.index(cell)?))) {
            let bounds = match roles[index] {
                CellRole::Required => Item::EXACT,
                CellRole::Optional => Item::OPTIONAL,
                CellRole::Open => continue,
            };
            items.of_cell[index] = items.add(bounds, Origin::Cell(cell));
        }
        for (number, piece) in packing.pieces.iter().enumerate() {
            let item = copies(piece, grid).map(|bounds| items.add(bounds, Origin::Piece(number)));
            items.of_piece.push(item);
        }
        for choice in choices {
            let item = items.add(Item::EXACT, Origin::Hole);
            items.of_hole.extend(std::iter::repeat_n(item, choice.len()));
        }
        for column in columns {
            let item = items.add(column.item, Origin::Constraint(column.constraint, column.cell));
            items.of_column.push(item);
        }
        items
    }

    fn add(&mut self, bounds: Item, origin: Origin) -> u32 {
        self.bounds.push(bounds);
        self.origins.push(origin);
        self.bounds.len() as u32 - 1
    }

    /// The options are the allowed placements, and then the holes.
    fn matrix(&self, grid: &Grid, sifted: &Sifted, holes: &[Vec<Cell>], columns: &[Column]) -> Matrix {
        let of_cell = |cell: Cell| grid.index(cell).map(|index| self.of_cell[index]);
        let own_entries = || {
            let placed = sifted.allowed.iter().map(|placement| {
                Either::Left(placement.cells().filter_map(of_cell).chain(self.of_piece[placement.piece_index()]))
            });
            let open = holes.iter().zip(&self.of_hole);
            let open =
                open.map(|(cells, &item)| Either::Right(cells.iter().copied().filter_map(of_cell).chain([item])));
            let rows = placed.chain(open).zip(0..);
            rows.flat_map(|(items, option)| items.map(move |item| (option, Entry::plain(item))))
        };
        let rules_entries = || {
            columns.iter().zip(&self.of_column).flat_map(|(column, &item)| {
                column.uses.iter().filter_map(move |used| {
                    let option = sifted.options[used.placement as usize]?;
                    Some((option, Entry { item, colour: used.colour, amount: used.amount }))
                })
            })
        };
        let options = sifted.allowed.len() + holes.len();
        Matrix::from_entries(self.bounds.clone(), options, || own_entries().chain(rules_entries()))
    }
}

/// The bounds on a piece's copies. `None` if it has no placements, or if any number that fits is allowed.
fn copies(piece: &Piece, grid: &Grid) -> Option<Item> {
    let (least, most) = (*piece.count.start(), (*piece.count.end()).min(u32::MAX as usize / 2));
    let is_unbounded = least == 0 && most >= grid.volume() / piece.size();
    (most > 0 && !is_unbounded).then(|| Item::between(least as u32, most as u32))
}

/// The cells along the short sides first, which keeps the frontier of a sweep narrow.
fn sweep_order(grid: &Grid) -> impl Iterator<Item = Cell> {
    let lengths = grid.lattice().lengths(grid.size());
    let mut axes = [0, 1, 2];
    axes.order_by_key(|&axis| Reverse(lengths[axis]));
    grid.cells().ordered_by_key(move |cell| axes.map(|axis| [cell.row, cell.column, cell.layer][axis]))
}
