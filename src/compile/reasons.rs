//! Causes of "no solution" that need no search. Each is a proof.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_integer::gcd;
use petgraph::unionfind::UnionFind;

use super::tuning;
use super::{Compiled, Origin};
use crate::base::message::Joint;
use crate::geometry::Cell;
use crate::kinds::CellRole;
use crate::solvers::cover::SearchNode;
use crate::{Message, ToMessage, message};

/// So many copies of something of one size.
#[derive(Clone, Copy)]
struct Supply {
    size: usize,
    least: usize,
    most: usize,
}

/// How many more dark cells than light ones may be covered: from `low` to `high`, in multiples of `step` above `low`.
#[derive(Clone, Copy)]
struct Excess {
    low: i64,
    high: i64,
    step: i64,
}

impl Compiled {
    /// The simplest first. Later ones are worked out only if they are asked for.
    pub fn quick_reasons(&self) -> impl Iterator<Item = Message> + '_ {
        let tests: [fn(&Self) -> Option<Message>; 7] = [
            Self::area,
            Self::unmet_givens,
            Self::homeless_pieces,
            Self::clashing_givens,
            Self::bare_cells,
            Self::walled_off_region,
            Self::colouring,
        ];
        tests
            .into_iter()
            .filter_map(|test| test(self))
            .chain(std::iter::once_with(|| self.starved_constraint()).flatten())
            .unique()
    }

    fn supplies(&self) -> impl Iterator<Item = Supply> + '_ {
        self.packing.pieces.iter().map(|piece| {
            // Shapes of several sizes count as so many of their common divisor, which allows every area they can cover.
            let size = piece.sizes().fold(0, |divisor, size| gcd(divisor, size as i64)) as usize;
            let least = piece.count.start().saturating_mul(piece.size() / size);
            Supply { size, least, most: piece.count.end().saturating_mul(piece.largest_size() / size) }
        })
    }

    fn area(&self) -> Option<Message> {
        let required = self.cells_with(CellRole::Required);
        let usable = required + self.cells_with(CellRole::Optional);
        let area = |copies: fn(Supply) -> usize| {
            self.supplies().fold(0usize, |area, supply| area.saturating_add(supply.size.saturating_mul(copies(supply))))
        };
        let (least, most) = (area(|supply| supply.least), area(|supply| supply.most));
        let bound = |cells: usize, is_most: bool| match (least == most, is_most) {
            (true, _) => message!("pieces-cover", cells),
            (false, true) => message!("pieces-cover-at-most", cells),
            (false, false) => message!("pieces-cover-at-least", cells),
        };
        if most < required {
            Some(message!("too-little-area", covered = bound(most, true), required))
        } else if least > usable {
            Some(message!("too-much-area", covered = bound(least, false), usable))
        } else {
            let sizes = Message::some_of(
                self.packing.pieces.iter().flat_map(|piece| piece.sizes()).sorted().dedup(),
                8,
                Joint::And,
            );
            (!adds_up(self.supplies(), required, usable)).then(|| message!("sizes-do-not-add-up", required, sizes))
        }
    }

    fn items_without_options(&self) -> impl Iterator<Item = Origin> + '_ {
        let starved = |&item: &u32| self.matrix.item(item).min > 0 && self.matrix.column(item).is_empty();
        self.matrix.item_ids().filter(starved).map(|item| self.origins[item as usize])
    }

    fn homeless_pieces(&self) -> Option<Message> {
        let name =
            |origin| if let Origin::Piece(piece) = origin { Some(self.packing.pieces[piece].name()) } else { None };
        match &self.items_without_options().filter_map(name).collect_vec()[..] {
            [] => None,
            [name] => Some(message!("piece-fits-nowhere", name)),
            names => Some(message!("pieces-fit-nowhere", names = Message::some_of(names, 1000, Joint::And))),
        }
    }

    fn bare_cells(&self) -> Option<Message> {
        let cells = self
            .items_without_options()
            .filter_map(|origin| if let Origin::Cell(cell) = origin { Some(cell) } else { None })
            .sorted()
            .collect_vec();
        (!cells.is_empty()).then(|| {
            message!(
                "bare-cells",
                cells = Message::some_of(cells.iter().map(|&cell| self.describe_cell(cell)), 6, Joint::Or)
            )
        })
    }

    fn unmet_givens(&self) -> Option<Message> {
        self.items_without_options()
            .find(|&origin| self.is_given(origin))
            .map(|origin| message!("unmet-given", demand = self.demand(origin)))
    }

    fn starved_constraint(&self) -> Option<Message> {
        let node = SearchNode::new(&self.matrix);
        let item = node.tightest().filter(|&item| node.degree(item) == 0)?;
        let origin = self.origins[item as usize];
        let is_new = node.size(item) > 0 || matches!(origin, Origin::Constraint(..)) && self.unmet_givens().is_none();
        is_new.then(|| message!("too-few-placements", demand = self.demand(origin)))
    }

    fn clashing_givens(&self) -> Option<Message> {
        let givens = Some(self.givens()).filter(|givens| !givens.is_empty())?;
        let mut node = SearchNode::new(&self.matrix);
        if let Some(index) = givens.iter().position(|&option| !node.take(option)) {
            return Some(message!("givens-clash", clash = self.describe_clash(&givens[..index], givens[index])));
        }
        let item = node.tightest().filter(|&item| node.degree(item) == 0 && !self.matrix.column(item).is_empty())?;
        let who = if self.packing.has_position() { message!("the-pieces-on-board") } else { message!("the-givens") };
        Some(message!("no-way-left", who, demand = self.demand(self.origins[item as usize])))
    }

    /// Placements join their cells into regions, and each region must be filled from within.
    fn walled_off_region(&self) -> Option<Message> {
        let grid = &self.packing.grid;
        let index = |cell: Cell| grid.index(cell).unwrap_or(0) as u32;
        let mut regions = UnionFind::new(grid.volume());
        for placement in self.placements.iter() {
            placement
                .cells()
                .tuple_windows()
                .for_each(|(first, second)| _ = regions.union(index(first), index(second)));
        }
        let mut cells: BTreeMap<u32, Vec<Cell>> = BTreeMap::new();
        grid.cells()
            .filter(|&cell| self.role(cell) != CellRole::Open)
            .for_each(|cell| cells.entry(regions.find_mut(index(cell))).or_default().push(cell));
        if cells.len() < 2 {
            return None;
        }
        let pieces = self
            .placements
            .iter()
            .map(|placement| (regions.find(index(placement.first_cell())), placement.piece_index()))
            .unique()
            .into_group_map();
        let supplies = self.supplies().collect_vec();
        let is_unfillable = |(region, cells): &(&u32, &Vec<Cell>)| {
            let required = cells.iter().filter(|&&cell| self.role(cell) == CellRole::Required).count();
            pieces.get(region).is_some_and(|pieces| {
                !adds_up(pieces.iter().map(|&piece| Supply { least: 0, ..supplies[piece] }), required, cells.len())
            })
        };
        let (_, cells) = cells.iter().filter(is_unfillable).min_by_key(|(_, cells)| cells.len())?;
        Some(message!("walled-off", cells = cells.len(), cell = self.describe_cell(cells[0])))
    }

    /// Coloured like a chessboard, the pieces must cover as many more dark cells than light ones as the grid has.
    fn colouring(&self) -> Option<Message> {
        let grid = &self.packing.grid;
        grid.lattice().is_dark(Cell::default())?;
        let sign = |cell: Cell| if grid.lattice().is_dark(cell) == Some(true) { 1 } else { -1 };
        let cells = |role: CellRole, colour: i64| {
            grid.cells().filter(|&cell| self.role(cell) == role && sign(cell) == colour).count() as i64
        };
        let [dark, light] = [1, -1].map(|colour| cells(CellRole::Required, colour));
        let [spare_dark, spare_light] = [1, -1].map(|colour| cells(CellRole::Optional, colour));

        let Excess { low, high, step } = self.excess_of_pieces(sign);
        let mut wanted = (dark - light - spare_light).max(low)..=(dark - light + spare_dark).min(high);
        if wanted.any(|excess| step == 0 || (excess - low) % step == 0) {
            return None;
        }
        // The total can also be 0 because an uneven piece fits nowhere, or because two make up for one another.
        let is_even = |cells: &[Cell]| cells.iter().map(|&cell| sign(cell)).sum::<i64>() == 0;
        let mut orientations = self.packing.pieces.iter().flat_map(|piece| &piece.orientations);
        let pieces_can = if orientations.all(|orientation| is_even(&orientation.cells)) {
            message!("pieces-are-balanced")
        } else {
            message!("pieces-cannot-balance")
        };
        Some(message!("chessboard", dark, light, pieces_can))
    }

    /// What all the pieces together can have, if `sign` is 1 on a dark cell and -1 on a light one.
    fn excess_of_pieces(&self, sign: impl Fn(Cell) -> i64) -> Excess {
        let (grid, pieces) = (&self.packing.grid, &self.packing.pieces);
        let mut of_one_copy: Vec<Option<Excess>> = vec![None; pieces.len()];
        for placement in self.placements.iter() {
            let excess: i64 = placement.cells().map(&sign).sum();
            let own = of_one_copy[placement.piece_index()].get_or_insert(Excess { low: excess, high: excess, step: 0 });
            own.step = gcd(own.step, excess - own.low);
            (own.low, own.high) = (own.low.min(excess), own.high.max(excess));
        }
        let mut all = Excess { low: 0, high: 0, step: 0 };
        for (piece, own) in pieces.iter().zip(of_one_copy).filter_map(|(piece, own)| Some((piece, own?))) {
            let fitting = |copies: &usize| (grid.volume() / piece.size()).min(*copies) as i64;
            let (fewest, most) = (fitting(piece.count.start()), fitting(piece.count.end()));
            all.low += (own.low * fewest).min(own.low * most);
            all.high += (own.high * fewest).max(own.high * most);
            all.step = gcd(gcd(all.step, own.step), if fewest == most { 0 } else { own.low });
        }
        all
    }

    pub(crate) fn describe_cell(&self, cell: Cell) -> Message {
        self.packing.grid.naming(&cell.to_message())
    }

    /// What an item asks for, as a verb phrase.
    fn demand(&self, origin: Origin) -> Message {
        match origin {
            Origin::Cell(cell) => message!("demand-cell", cell = self.describe_cell(cell)),
            Origin::Piece(piece) => message!("demand-piece", piece = self.packing.pieces[piece].name()),
            Origin::Constraint(number, None) => {
                message!("demand-constraint", constraint = self.packing.constraints[number])
            }
            Origin::Constraint(number, Some(cell)) => {
                message!(
                    "demand-constraint-at",
                    constraint = self.packing.constraints[number],
                    cell = self.describe_cell(cell)
                )
            }
            Origin::Hole => message!("demand-hole"),
        }
    }

    /// Why `option` cannot join `earlier`.
    pub(crate) fn describe_clash(&self, earlier: &[u32], option: u32) -> Message {
        let brief = |&option: &u32| {
            message!(
                "piece-at",
                piece = self.placements[option as usize].piece(),
                cell = self.describe_cell(self.placements[option as usize].first_cell())
            )
        };
        let users = |item: u32| earlier.iter().copied().filter(move |&other| self.matrix.entry(other, item).is_some());
        let direct = earlier.iter().find_map(|&other| Some((vec![other], self.matrix.conflict(other, option)?)));
        let items =
            self.matrix.row(option).iter().map(|entry| entry.item).filter(|&item| self.matrix.item(item).is_counted());
        let amount =
            |option: u32, item: u32| self.matrix.entry(option, item).map_or(0, |entry| u64::from(entry.amount));
        let load = |item: u32| users(item).chain([option]).map(|user| amount(user, item)).sum::<u64>();
        let mut overfull = items
            .filter(|&item| load(item) > self.matrix.item(item).max.into())
            .map(|item| (users(item).collect(), item));
        let Some((mut options, item)) = direct.or_else(|| overfull.next()) else {
            return message!("placed-twice", placement = brief(&option));
        };
        options.push(option);
        let who = Message::some_of(options.iter().map(brief), 6, Joint::And);
        match self.origins[item as usize] {
            Origin::Piece(piece) => message!("too-many-copies", who, piece = self.packing.pieces[piece].name()),
            Origin::Constraint(number, _) => {
                message!("givens-break", who, constraint = self.packing.constraints[number])
            }
            Origin::Cell(_) | Origin::Hole => message!("givens-overlap", who),
        }
    }
}

/// Whether some choice of copies has an area from `least` to `most`. True if that would take too long to tell.
fn adds_up(supplies: impl Iterator<Item = Supply>, least: usize, most: usize) -> bool {
    let (mut fixed, mut spare) = (0usize, BTreeMap::<usize, usize>::new());
    for supply in supplies {
        fixed = fixed.saturating_add(supply.size.saturating_mul(supply.least));
        let copies = spare.entry(supply.size).or_default();
        *copies = copies.saturating_add(supply.most - supply.least);
    }
    let Some(room) = most.checked_sub(fixed) else { return false };
    if spare.len() * room > tuning::MOST_AREA_STEPS {
        return true;
    }
    // For each area, how many copies of the current size are left after reaching it.
    let mut left: Vec<Option<usize>> = vec![None; room + 1];
    left[0] = Some(0);
    for (size, copies) in spare {
        for area in 0..=room {
            left[area] = left[area].map(|_| copies).or_else(|| left[area.checked_sub(size)?]?.checked_sub(1));
        }
    }
    left[least.saturating_sub(fixed)..].iter().any(Option::is_some)
}
