//! Builds a game without a puzzle file.

use super::{Board, Direction, Game, Gravity, Rules, Square};

/// A Shisen-Sho game on rows of one-character tiles with `/` between them.
#[doc(hidden)]
pub fn scaffold(picture: &str, falls: bool) -> Game {
    let rows: Vec<&str> = picture.split('/').collect();
    let squares = rows.iter().flat_map(|row| row.split_inclusive(|_| true)).map(Square::Tile);
    let board = Board::new(rows.len(), rows[0].chars().count(), squares);
    let down = Gravity { direction: Direction::Down, cells: board.cells().collect() };
    Game::new(board, Rules { margin: 1, gravity: falls.then_some(down).into_iter().collect(), ..Rules::default() })
}
