//! Arguments that a puzzle has no solution, in words and a picture that a person can check.
//!
//! The search may already have found such an argument, but in terms of its own matrix. Here it is found again in
//! terms of cells and pieces, and made as plain as it can be.

use itertools::{Itertools, iproduct};

use super::{Compiled, Origin, tuning};
use crate::base::message::Joint;
use crate::base::sorting::OrderedByKey;
use crate::geometry::Cell;
use crate::language::Packing;
use crate::model::NamedMatrix;
use crate::solvers::Outcome;
use crate::solvers::cover::{Matrix, Parity, Weighing, Weights};
use crate::{Message, SearchOptions, ToMessage, message};

#[derive(Clone)]
pub(crate) struct Proof {
    pub words: Message,
    pub picture: Option<Marks>,
}

/// A number on each cell that a piece may cover. If none is above 1, those with 1 are "the coloured cells".
#[derive(Clone)]
pub(crate) struct Marks {
    pub packing: Packing,
    pub cells: Vec<(Cell, u64)>,
}

/// What an attempt may still spend.
struct Effort<'a> {
    options: &'a SearchOptions,
    left: u64,
}

impl Effort<'_> {
    /// Gives `advance` one slice after another. Returns whether it proved its case.
    fn proves(&mut self, mut advance: impl FnMut(u64) -> Outcome<Vec<u32>>) -> bool {
        while self.left > 0 && self.options.poll().is_ok() {
            let slice = self.left.min(tuning::PROOF_SLICE);
            match advance(slice) {
                Outcome::Paused => self.left -= slice,
                outcome => return outcome == Outcome::Finished,
            }
        }
        false
    }

    fn odd_set(&mut self, matrix: &Matrix, parity: Option<Parity>) -> Option<Vec<u32>> {
        let mut parity = parity?;
        self.proves(|budget| parity.advance(matrix, budget)).then(|| parity.odd_set(|_| 1))
    }
}

impl Compiled {
    /// Each form of proof gets about `budget` work. Ask only if there are no [`Self::quick_reasons`].
    pub fn proof(&self, options: &SearchOptions, budget: u64) -> Option<Proof> {
        let effort = || Effort { options, left: budget };
        self.parity_proof(effort).or_else(|| self.weighing_proof(effort()))
    }

    fn parity_proof<'a>(&self, effort: impl Fn() -> Effort<'a>) -> Option<Proof> {
        let has_no_spare = self.spare_cells() == Some(0);
        let is_full = |item: u32| has_no_spare && self.cell_of(item).is_some();
        let any_set = effort().odd_set(&self.matrix, Parity::of_all_items(&self.matrix, is_full))?;

        let is_fixed = |item: u32| self.matrix.item(item).min == self.matrix.item(item).max || is_full(item);
        let colouring = |period: [usize; 3], effort: &mut Effort<'_>| {
            effort.odd_set(&self.matrix, Parity::new(&self.matrix, self.classes(period, is_fixed)))
        };
        let (size, mut shared) = (self.packing.grid.size(), effort());
        let Some(irregular) = colouring(size, &mut effort()) else { return Some(self.uneven_demands(&any_set)) };
        let [rows, columns, layers] = size.map(|side| 1..=side.min(tuning::LONGEST_PERIOD));
        let periods = iproduct!(rows, columns, layers).map(<[usize; 3]>::from);
        let regular = periods.ordered_by_key(|period| period.iter().product::<usize>()).find_map(|period| {
            shared.left = shared.left.saturating_sub(tuning::WORK_TO_TRY_A_PERIOD * self.matrix.entry_count() as u64);
            (shared.left > 0).then(|| colouring(period, &mut shared))?
        });
        Some(self.colouring_proof(&regular.unwrap_or(irregular)))
    }

    fn cell_of(&self, item: u32) -> Option<Cell> {
        if let Origin::Cell(cell) = self.origins[item as usize] { Some(cell) } else { None }
    }

    fn piece_of(&self, item: u32) -> Option<&str> {
        if let Origin::Piece(piece) = self.origins[item as usize] {
            Some(self.packing.pieces[piece].name())
        } else {
            None
        }
    }

    /// One for each piece, and one for the cells that are a whole number of periods apart.
    fn classes(&self, period: [usize; 3], is_fixed: impl Fn(u32) -> bool) -> Vec<Option<u32>> {
        let mut known = indexmap::IndexSet::new();
        let class = |item: u32| {
            let key = match self.origins[item as usize] {
                _ if !is_fixed(item) => return None,
                Origin::Cell(cell) => {
                    let place = [cell.row, cell.column, cell.layer];
                    (None, [0, 1, 2].map(|axis| place[axis] as usize % period[axis]))
                }
                Origin::Piece(piece) => (Some(piece), [0; 3]),
                Origin::Constraint(..) | Origin::Hole => return None,
            };
            Some(known.insert_full(key).0 as u32)
        };
        self.matrix.item_ids().map(class).collect()
    }

    fn marks(&self, mark: impl Fn(u32) -> u64) -> Option<Marks> {
        let cells = self.matrix.item_ids().filter_map(|item| Some((self.cell_of(item)?, mark(item))));
        Some(Marks { packing: self.packing.clone(), cells: cells.collect() })
    }

    /// What the sentences speak of: placements that a rule forbids need not bear them out.
    fn every_placement(&self) -> Message {
        if self.forbidden.is_empty() { message!("every-placement") } else { message!("every-allowed-placement") }
    }

    fn colouring_proof(&self, set: &[u32]) -> Proof {
        let (pieces, cells): (Vec<u32>, Vec<u32>) = set.iter().partition(|&&item| self.piece_of(item).is_some());
        let (every, coloured) = (self.every_placement(), cells.len());
        let copies: u32 = pieces.iter().map(|&piece| self.matrix.item(piece).max).sum();
        let total = if copies % 2 == 1 { message!("odd") } else { message!("even") };
        let names = Message::list(pieces.iter().filter_map(|&piece| self.piece_of(piece)), Joint::Or);
        let there_are = there_are(coloured);
        let argument = if pieces.is_empty() {
            message!("proof-all-even", every, there_are)
        } else if pieces.len() == self.packing.pieces.len() {
            message!("proof-all-odd", every, copies, total, there_are)
        } else {
            message!("proof-some-odd", every, names, copies, total, there_are)
        };
        let has_optional_cell = cells.iter().any(|&cell| self.matrix.item(cell).min == 0);

        Proof {
            words: if has_optional_cell { message!("proof-without-spare", argument) } else { argument },
            picture: self.marks(|item| set.binary_search(&item).is_ok().into()),
        }
    }

    /// An odd set with a constraint's items in it, which have no picture.
    fn uneven_demands(&self, set: &[u32]) -> Proof {
        let source = |&item: &u32| match self.origins[item as usize] {
            Origin::Constraint(number, _) => self.packing.constraints[number].to_message(),
            Origin::Piece(_) => message!("the-counts"),
            Origin::Cell(_) | Origin::Hole => message!("the-cells"),
        };
        let total: u64 = set.iter().map(|&item| u64::from(self.matrix.item(item).max)).sum();
        let (sources, every) = (Message::list(set.iter().map(source).unique(), Joint::And), self.every_placement());
        let words = message!("proof-uneven-demands", sources, total, every);
        Proof { words, picture: None }
    }

    fn weighing_proof(&self, mut effort: Effort<'_>) -> Option<Proof> {
        let items = || self.matrix.item_ids();
        let pieces =
            items().filter(|&item| self.piece_of(item).is_some() && self.matrix.item(item).min > 0).collect_vec();
        let cells = items().filter(|&item| self.cell_of(item).is_some()).collect_vec();
        // Where every cell must be filled, an even spread of fractions nearly always fits.
        cells.iter().find(|&&cell| self.matrix.item(cell).min == 0)?;
        let mut weighing = Weighing::new(&self.matrix, &pieces, &cells);
        if effort.proves(|budget| weighing.advance(budget)) {
            effort.left = tuning::PATIENCE_FOR_SMALL_WEIGHTS * weighing.work;
            while weighing.best.as_ref()?.heaviest() > 1 && effort.proves(|budget| weighing.advance(budget)) {}
        }
        let weights = weighing.best?;
        let picture = self.marks(|item| cells.binary_search(&item).map_or(0, |cell| weights.of_cells[cell]));
        Some(Proof { words: self.describe_weights(&pieces, &weights), picture })
    }

    fn describe_weights(&self, pieces: &[u32], weights: &Weights) -> Message {
        let (every, total) = (self.every_placement(), weights.of_cells.iter().sum::<u64>());
        let (unit, whole) = match weights.heaviest() {
            1 => (message!("unit-coloured"), there_are(total as usize)),
            _ => (message!("unit-weight"), message!("weight-in-all", total)),
        };
        let heavy = pieces.iter().zip(&weights.lightest).filter(|(_, lightest)| **lightest > 0).collect_vec();
        let copies = |piece: u32| u64::from(self.matrix.item(piece).min);
        if let Ok(&lightest) = heavy.iter().map(|(_, lightest)| *lightest).all_equal_value() {
            let names = Message::list(heavy.iter().filter_map(|(piece, _)| self.piece_of(**piece)), Joint::Or);
            let which =
                if heavy.len() == self.packing.pieces.len() { every } else { message!("placement-of", every, names) };
            let needed: u64 = heavy.iter().map(|(piece, _)| copies(**piece)).sum();
            return message!("proof-equal-weights", which, lightest, unit, whole, room = total / lightest, needed);
        }
        let each = heavy.iter().filter_map(|(piece, lightest)| {
            Some(message!("weight-for-piece", lightest, piece = self.piece_of(**piece)?))
        });
        let needed: u64 = heavy.iter().map(|(piece, lightest)| copies(**piece) * **lightest).sum();
        message!("proof-weights", every, unit, each = Message::list(each, Joint::And), needed, whole)
    }
}

fn there_are(count: usize) -> Message {
    message!("coloured-cells-in-all", count)
}

/// A matrix has no cells to draw, so its proof names items.
pub(crate) fn matrix_proof(file: &NamedMatrix, options: &SearchOptions, budget: u64) -> Option<Proof> {
    let matrix = &file.matrix;
    let set = Effort { options, left: budget }.odd_set(matrix, Parity::of_all_items(matrix, |_| false))?;
    let total: u64 = set.iter().map(|&item| u64::from(matrix.item(item).max)).sum();
    let names = Message::some_of(set.iter().map(|&item| &file.names[item as usize]), usize::MAX, Joint::And);
    let words = message!("proof-matrix", total, names);
    Some(Proof { words, picture: None })
}
