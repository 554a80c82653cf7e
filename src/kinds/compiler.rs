//! What a packing rule compiles with.

use std::cell::Cell as Flag;
use std::collections::BTreeMap;
use std::hash::Hash;
use std::ops::RangeInclusive;

use indexmap::IndexSet;

use num_integer::gcd;

use super::{CellPlan, CellRole, PackingRule};
use crate::Error;
use crate::base::limits;
use crate::geometry::{Cell, Grid};
use crate::model::{Piece, Placement};
use crate::solvers::cover::{Item, Rows};

/// One item of the matrix that a rule asked for.
pub(crate) struct Column {
    pub item: Item,
    /// The number of the constraint.
    pub constraint: usize,
    /// If the item must be used: a cell that all its placements share, by which messages name it.
    pub cell: Option<Cell>,
    /// In the order of the placements.
    pub uses: Vec<Use>,
}

/// One placement's part in a [`Column`].
#[derive(Clone, Copy)]
pub(crate) struct Use {
    pub placement: u32,
    /// 0 for none.
    pub colour: u32,
    pub amount: u32,
}

/// What a rule made of its turn with the compiler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Compilation {
    /// Whether it read or added anything.
    pub used_compiler: bool,
    /// Whether a solution of the matrix may still fail its check.
    pub left_to_check: bool,
}

impl Compilation {
    /// The plan of cells says all that the rule means.
    pub const NOTHING: Self = Self { used_compiler: false, left_to_check: false };
    /// The rule has no `compile` of its own.
    pub const CHECK_ONLY: Self = Self { used_compiler: false, left_to_check: true };
}

/// Turns rules into an exact-cover matrix. A placement is named by its position in [`Self::placements`].
///
/// Symmetry is found from what the rules compile to, so a rule need say nothing about it.
pub struct Compiler<'a> {
    pieces: &'a [Piece],
    plan: &'a CellPlan<'a>,
    placements: &'a [Placement],
    /// The placements on each cell, by [`Grid::index`].
    covering: Rows<u32>,
    /// For each placement, the first constraint that forbids it.
    pub(crate) forbidden_by: Vec<Option<u32>>,
    pub(crate) columns: Vec<Column>,
    entries: usize,
    /// The number of the constraint whose turn it is, and what it has done so far.
    constraint: usize,
    was_used: Flag<bool>,
    left_to_check: bool,
}

impl<'a> Compiler<'a> {
    pub(crate) fn new(pieces: &'a [Piece], plan: &'a CellPlan<'a>, placements: &'a [Placement]) -> Self {
        let grid = plan.grid;
        let uses = || {
            (0..).zip(placements).flat_map(|(id, placement)| {
                placement.cells().filter_map(move |cell| Some((grid.index(cell)? as u32, id)))
            })
        };
        Self {
            pieces,
            plan,
            placements,
            covering: Rows::grouped(grid.volume(), uses),
            forbidden_by: vec![None; placements.len()],
            columns: Vec::new(),
            entries: placements.iter().map(|placement| placement.cells().len()).sum(),
            constraint: 0,
            was_used: Flag::new(false),
            left_to_check: false,
        }
    }

    /// Gives the rule of constraint `number` its turn.
    pub(crate) fn run(&mut self, number: usize, rule: &dyn PackingRule) -> Result<Compilation, Error> {
        (self.constraint, self.was_used, self.left_to_check) = (number, Flag::new(false), false);
        rule.compile(self)?;
        Ok(Compilation { used_compiler: self.was_used.get(), left_to_check: self.left_to_check })
    }

    fn used(&self) -> &Self {
        self.was_used.set(true);
        self
    }

    /// The board.
    pub fn grid(&self) -> &'a Grid {
        self.used().plan.grid
    }

    /// The pieces, in the order of the file.
    pub fn pieces(&self) -> &'a [Piece] {
        self.used().pieces
    }

    /// Every placement that avoids the cells left open, whether or not a rule forbids it.
    pub fn placements(&self) -> &'a [Placement] {
        self.used().placements
    }

    /// Whether every solution covers this cell.
    pub fn is_required(&self, cell: Cell) -> bool {
        self.used().plan.role(cell) == CellRole::Required
    }

    /// The placements that have any of these cells and are `wanted`, in order and each once.
    pub fn touching(&self, cells: &[Cell], wanted: impl Fn(&Placement) -> bool) -> Vec<usize> {
        let covering =
            cells.iter().filter_map(|&cell| self.grid().index(cell)).flat_map(|index| self.covering.get(index as u32));
        let mut ids: Vec<usize> = covering.map(|&id| id as usize).filter(|&id| wanted(&self.placements[id])).collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// Forbids every placement that is not `allowed`.
    pub fn retain(&mut self, mut allowed: impl FnMut(&Placement) -> bool) {
        for (id, placement) in self.placements().iter().enumerate() {
            if !allowed(placement) {
                self.forbid(id);
            }
        }
    }

    fn forbid(&mut self, id: usize) {
        self.forbidden_by[id].get_or_insert(self.constraint as u32);
    }

    /// The number of these placements in a solution lies within `bounds`. `0..=1` makes them exclude one another.
    ///
    /// A placement that is named twice counts once. To weigh placements, use [`Self::sum`].
    pub fn limit(
        &mut self,
        placements: impl IntoIterator<Item = usize>,
        bounds: RangeInclusive<usize>,
    ) -> Result<(), Error> {
        let mut ids: Vec<usize> = placements.into_iter().collect();
        ids.sort_unstable();
        ids.dedup();
        self.admit(ids.last().copied(), ids.len())?;
        let (least, most) = (*bounds.start(), ids.len().min(*bounds.end()));
        if most == 0 {
            ids.iter().for_each(|&id| self.forbid(id));
        }
        if least > most {
            self.add(Item::EXACT, Vec::new());
        } else if least > 0 || most > 0 && most < ids.len() {
            let uses = ids.into_iter().map(|id| Use { placement: id as u32, colour: 0, amount: 1 });
            self.add(Item::between(least as u32, most as u32), uses.collect());
        }
        Ok(())
    }

    /// Each term is a placement and its weight. The weights of those in a solution add up to a number within `bounds`.
    ///
    /// A placement that is named twice has both weights. No upper end is `usize::MAX`.
    pub fn sum(
        &mut self,
        terms: impl IntoIterator<Item = (usize, usize)>,
        bounds: RangeInclusive<usize>,
    ) -> Result<(), Error> {
        let (least, most) = (*bounds.start() as u128, *bounds.end() as u128);
        let mut weights: BTreeMap<usize, u128> = BTreeMap::new();
        terms.into_iter().for_each(|(id, weight)| *weights.entry(id).or_default() += weight as u128);
        self.admit(weights.keys().next_back().copied(), 0)?;
        let is_capped = *bounds.end() < usize::MAX && most < weights.values().sum();
        for (id, weight) in &mut weights {
            if !is_capped {
                // Only reaching the lower end matters.
                *weight = least.min(*weight);
            } else if *weight > most {
                self.forbid(*id);
                *weight = 0;
            }
        }
        weights.retain(|_, weight| *weight > 0);

        // In units of the weights' greatest common divisor. Equal weights then make a plain limit, which is faster.
        let unit = weights.values().fold(0, |unit, &weight| gcd(unit, weight)).max(1);
        let total: u128 = weights.values().sum();
        let (least, most) = (least.div_ceil(unit), if is_capped { most.min(total) } else { total } / unit);
        if least > most {
            return self.limit([], 1..=1);
        }
        if weights.values().all(|&weight| weight == unit) {
            return self.limit(weights.into_keys(), least as usize..=most as usize);
        }
        limits::SUM.check(most)?;
        self.admit(None, weights.len())?;
        let weighed = |(id, weight)| Use { placement: id as u32, colour: 0, amount: (weight / unit) as u32 };
        self.add(Item::between(least as u32, most as u32), weights.into_iter().map(weighed).collect());
        Ok(())
    }

    /// All of these placements that are in a solution have the same colour. One with no colour excludes all others.
    pub fn agree<C: Hash + Eq>(
        &mut self,
        placements: impl IntoIterator<Item = (usize, Option<C>)>,
    ) -> Result<(), Error> {
        let mut colours = IndexSet::new();
        let mut number = |colour: Option<C>| colour.map_or(0, |colour| colours.insert_full(colour).0 as u32 + 1);
        let mut coloured: Vec<(usize, u32)> = placements.into_iter().map(|(id, colour)| (id, number(colour))).collect();
        coloured.sort_unstable();
        coloured.dedup();
        self.admit(coloured.last().map(|&(id, _)| id), coloured.len())?;
        // A placement with two colours cannot agree with itself.
        coloured.windows(2).filter(|pair| pair[0].0 == pair[1].0).for_each(|pair| self.forbid(pair[0].0));
        let uses = coloured.into_iter().map(|(id, colour)| Use { placement: id as u32, colour, amount: 1 });
        self.add(Item::COLOURED, uses.collect());
        Ok(())
    }

    /// Says that the rule is compiled only in part, so that every solution must also pass its check to be counted.
    ///
    /// Counts then visit the solutions one by one, without merging states or using symmetry.
    pub fn leave_rest_to_check(&mut self) {
        self.left_to_check = true;
    }

    /// Checks that a column's last placement exists, and that the matrix has room for its entries.
    fn admit(&mut self, last: Option<usize>, entries: usize) -> Result<(), Error> {
        if let Some(id) = last.filter(|&id| id >= self.placements.len()) {
            return Err(Error::new(format!("this constraint's kind named placement {id}, which does not exist")));
        }
        self.was_used.set(true);
        self.entries += entries + 1;
        limits::MATRIX_ENTRIES.check(self.entries)
    }

    fn add(&mut self, item: Item, uses: Vec<Use>) {
        let cells = |used: &Use| self.placements[used.placement as usize].cells();
        let is_common = |cell: &Cell| uses.iter().all(|other| cells(other).any(|theirs| theirs == *cell));
        let cell = uses.first().filter(|_| item.min > 0).and_then(|first| cells(first).find(is_common));
        self.columns.push(Column { item, constraint: self.constraint, cell, uses });
    }
}
