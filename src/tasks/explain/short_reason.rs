//! Placements that a position forces, for a reason that is short enough to say.

use itertools::Itertools;

use super::tuning;
use crate::base::message::Joint;
use crate::compile::{Compiled, Origin};
use crate::model::logic::Quote;
use crate::solvers::cover::SearchNode;
use crate::{Cell, Level, Message, message};

/// An option that every solution from a position has.
pub(crate) struct Forced {
    pub option: u32,
    pub cause: Cause,
}

/// In the order in which a person sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cause {
    /// Nothing else can cover the cell.
    OnlyCover(Cell),
    /// The piece has only as many places as it has copies still to place, and this is how many.
    OnlyPlace(usize),
    /// Nothing else gives the constraint of this number what it asks for with this item.
    OnlyWay(usize, u32),
    /// Each of so many other ways to cover the cell leaves some cell that nothing can cover.
    OthersFail(usize, Cell),
}

impl Forced {
    /// The plainest of the `candidates` that `board` forces. They are the rest of some solution, in order.
    pub fn find(compiled: &Compiled, board: &SearchNode<'_>, candidates: &[u32]) -> Option<Self> {
        let items_of = |&option: &u32| compiled.matrix.row(option).iter().map(move |entry| (option, entry.item));
        let in_need = candidates.iter().flat_map(items_of).filter(|&(_, item)| board.need(item) > 0).collect_vec();
        let at_a_glance = in_need.iter().filter_map(|&(option, item)| {
            let ways = board.size(item);
            let cause = match compiled.origins[item as usize] {
                Origin::Cell(cell) if ways == 1 => Cause::OnlyCover(cell),
                Origin::Piece(_) if ways == board.need(item) => Cause::OnlyPlace(ways),
                Origin::Constraint(number, _) if ways == 1 => Cause::OnlyWay(number, item),
                _ => return None,
            };
            Some(Self { option, cause })
        });
        at_a_glance.min_by_key(|forced| forced.cause).or_else(|| Self::by_trying(compiled, board, &in_need))
    }

    /// Tries the other ways to cover the cells that have the fewest.
    fn by_trying(compiled: &Compiled, board: &SearchNode<'_>, in_need: &[(u32, u32)]) -> Option<Self> {
        let cell_of =
            |item: u32| if let Origin::Cell(cell) = compiled.origins[item as usize] { Some(cell) } else { None };
        let strands_a_cell = |option: u32| {
            let mut after = board.clone();
            after.take(option);
            let mut cells = compiled.matrix.item_ids().filter(|&item| cell_of(item).is_some());
            cells.any(|item| after.need(item) > 0 && after.size(item) == 0)
        };
        let cells =
            in_need.iter().filter_map(|&(option, item)| Some((board.size(item) - 1, cell_of(item)?, option, item)));
        let (others, cell, option, _) = cells
            .filter(|&(others, ..)| others <= tuning::MOST_WAYS_TO_RULE_OUT)
            .k_smallest(tuning::MOST_CELLS_TO_TRY)
            .find(|&(_, _, option, item)| {
                board.live_options(item).filter(|&other| other != option).all(strands_a_cell)
            })?;
        Some(Self { option, cause: Cause::OthersFail(others, cell) })
    }

    /// A piece that is seen at a glance is easy, and one that takes trying the other ways is medium.
    pub fn level(&self) -> Level {
        if matches!(self.cause, Cause::OthersFail(..)) { Level::Medium } else { Level::Easy }
    }

    pub fn quote(&self, compiled: &Compiled) -> Quote {
        const MOST_CELLS_NAMED: usize = 9;
        let name = compiled.placements[self.option as usize].piece();
        match self.cause {
            Cause::OnlyCover(cell) => {
                Quote::saying(message!("fit-only-cover", name, cell = compiled.describe_cell(cell)), None, vec![cell])
            }
            Cause::OnlyPlace(places) => Quote::saying(message!("fit-only-place", name, places), None, Vec::new()),
            Cause::OnlyWay(number, item) => {
                let constraint = &compiled.packing.constraints[number];
                let words = match cells_for_one_mark(compiled, item) {
                    Some(cells) => {
                        let cells = Message::some_of(cells, MOST_CELLS_NAMED, Joint::Or);
                        message!("fit-only-cell", constraint, name, cells)
                    }
                    None => message!("fit-only-way", constraint),
                };
                Quote::saying(words, constraint.line(), Vec::new())
            }
            Cause::OthersFail(others, cell) => Quote::saying(
                message!("fit-others-fail", others, cell = compiled.describe_cell(cell)),
                None,
                vec![cell],
            ),
        }
    }
}

/// Where an item's options lie, if they are several and each is the same piece on one cell, as a sudoku's digit is.
fn cells_for_one_mark(compiled: &Compiled, item: u32) -> Option<Vec<Cell>> {
    let options = compiled.matrix.column(item).iter();
    let placements: Vec<_> = options.map(|&option| compiled.placements.get(option as usize)).collect::<Option<_>>()?;
    let is_one_piece = placements.len() > 1 && placements.iter().map(|placement| placement.piece_index()).all_equal();
    placements.iter().map(|placement| placement.cells().exactly_one().ok().filter(|_| is_one_piece)).collect()
}
