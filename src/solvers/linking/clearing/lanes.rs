//! A gravity rule is compiled to *lanes*, the unbroken stretches of its cells along which tiles slide.
//!
//! A wall or the edge of the rule's cells ends a lane. No tile leaves its lane under that rule, so a move need not look
//! at the whole board to see what falls.

use crate::solvers::linking::paths::{Field, Spot};
use crate::solvers::linking::{Board, Direction, Gravity, Square};

const NO_LANE: u32 = u32::MAX;

pub(super) struct Lanes {
    /// The way from the front of a lane, where tiles gather, to its back.
    pub backwards: Direction,
    /// Each lane's front and length.
    pub lanes: Vec<(Spot, u32)>,
    lane_at: Vec<u32>,
}

impl Lanes {
    pub fn new(board: &Board, field: &Field, gravity: &Gravity) -> Self {
        let backwards = match gravity.direction {
            Direction::Up => Direction::Down,
            Direction::Down => Direction::Up,
            Direction::Left => Direction::Right,
            Direction::Right => Direction::Left,
        };
        let mut inside = vec![false; field.area()];
        for &cell in &gravity.cells {
            if board.index(cell).is_some() && board.square(cell) != Square::Wall {
                inside[field.index(field.spot(cell))] = true;
            }
        }
        let is_inside = |spot: Spot| inside[field.index(spot)];
        let is_front = |&spot: &Spot| is_inside(spot) && !is_inside(spot.next(gravity.direction));
        let (mut lanes, mut lane_at) = (Vec::new(), vec![NO_LANE; field.area()]);
        for front in board.cells().map(|cell| field.spot(cell)).filter(is_front) {
            let (mut spot, mut length) = (front, 0);
            while is_inside(spot) {
                lane_at[field.index(spot)] = lanes.len() as u32;
                (spot, length) = (spot.next(backwards), length + 1);
            }
            lanes.push((front, length));
        }
        Self { backwards, lanes, lane_at }
    }

    /// The lane through the spot with this index.
    pub fn lane_at(&self, index: usize) -> Option<u32> {
        Some(self.lane_at[index]).filter(|&lane| lane != NO_LANE)
    }

    pub fn spots(&self) -> impl Iterator<Item = Vec<Spot>> {
        let from = |front| std::iter::successors(Some(front), |spot: &Spot| Some(spot.next(self.backwards)));
        self.lanes.iter().map(move |&(front, length)| from(front).take(length as usize).collect())
    }

    /// Whether some cell is subject to more than one of these rules.
    pub fn overlap(rules: &[Self]) -> bool {
        let is_shared = |index| rules.iter().filter_map(|rule| rule.lane_at(index)).nth(1).is_some();
        rules.len() > 1 && (0..rules[0].lane_at.len()).any(is_shared)
    }
}
