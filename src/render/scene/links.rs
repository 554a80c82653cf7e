//! A linking board becomes a scene here. Its tiles and walls are counters, and a single move is a route between two.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::{Hand, Ruling, Scene, clipped, write};
use crate::geometry::{Cell, Grid};
use crate::model::Badges;
use crate::render::paint::{PALETTE, Paint};
use crate::solvers::linking::{Board, Move, Rules, Square, after_removal};

/// A grid with a plain cell for each square of the board.
pub(crate) fn grid_of(board: &Board) -> Grid {
    let nowhere = Grid::empty();
    Grid::full(board.lattice(), board.size(), nowhere.span().clone()).unwrap_or(nowhere)
}

impl<'a> Scene<'a> {
    /// With several moves, each tile has the number of the one that removes it.
    pub fn of_moves(grid: &'a Grid, board: &'a Board, badges: &'a Badges, rules: &Rules, moves: &'a [Move]) -> Self {
        let route = if let [only] = moves { only.path() } else { &[] };
        let numbers = if route.is_empty() { move_numbers(board, rules, moves) } else { HashMap::new() };
        let (mut scene, mut labels) = (Self { ruling: Ruling::Mat, route, ..Self::blank(grid) }, IndexSet::new());
        for cell in grid.cells() {
            let face = scene.face_mut(cell);
            face.fill = match board.square(cell) {
                Square::Empty => continue,
                Square::Wall => Some(Paint::BLOCKER),
                Square::Tile(label) => {
                    write(&mut face.middle, clipped(label), Hand::Given);
                    Some(PALETTE[labels.insert_full(label).0 % PALETTE.len()])
                }
            };
            face.is_counter = true;
            face.badge = badges.get(&cell).map(|badge| clipped(badge));
            face.is_new = [route.first(), route.last()].contains(&Some(&cell));
            numbers.get(&cell).inspect(|number| write(&mut face.corner, number.to_string().into(), Hand::Found));
        }
        scene
    }
}

/// By the cell where each tile starts. Tiles that slide are followed on a board where each has a label of its own.
fn move_numbers(board: &Board, rules: &Rules, moves: &[Move]) -> HashMap<Cell, usize> {
    if rules.gravity.is_empty() {
        return moves.iter().zip(1..).flat_map(|(step, number)| step.ends().map(|cell| (cell, number))).collect();
    }
    let names: HashMap<Cell, String> = board.tiles().map(|(cell, _)| (cell, cell.to_string())).collect();
    let starts: HashMap<&str, Cell> = names.iter().map(|(&cell, name)| (name.as_str(), cell)).collect();
    let square = |cell| names.get(&cell).map_or(board.square(cell), |name| Square::Tile(name));
    let mut traced = Board::on(board.lattice(), board.size(), board.cells().map(square));
    let mut numbers = HashMap::new();
    for (step, number) in moves.iter().zip(1..) {
        for end in step.ends() {
            if let Square::Tile(name) = traced.square(end) {
                numbers.insert(starts[name], number);
            }
        }
        traced = after_removal(&traced, rules, step.ends());
    }
    numbers
}
