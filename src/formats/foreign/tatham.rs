//! Game IDs of Simon Tatham's Solo, bare or in a link: `PARAMS:GIVENS[,REGIONS][,CAGES,TOTALS]`.
//!
//! The format was worked out from his `solo.c`.

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use super::sudoku::Sudoku;
use crate::base::text::Source;
use crate::formats::imported::{self, Imported};
use crate::{Error, Message, message};

/// Solo's own limit.
const LARGEST_SIDE: usize = 31;

/// Some apps put the name of the game before its ID.
fn without_game(id: &str) -> (Option<&str>, &str) {
    match id.split_once(':') {
        Some((game, rest)) if game.len() > 2 && game.chars().all(|c| c.is_ascii_alphabetic()) => (Some(game), rest),
        _ => (None, id),
    }
}

/// Whether it has the form that all his games share: a size and letters, then `:` and a board or `#` and a seed.
pub(super) fn is_game_id(text: &str) -> bool {
    /// A short word such as `1:2` is more likely a picture.
    const SHORTEST_BOARD: usize = 12;
    let id = without_game(text).1;
    let Some((params, board)) = id.split_once([':', '#']) else { return false };
    let letters = params.trim_start_matches(|c: char| c.is_ascii_digit());
    let has_size =
        (1..=3).contains(&(params.len() - letters.len())) && letters.chars().all(|c| c.is_ascii_alphanumeric());
    let is_board = match id[params.len()..].starts_with('#') {
        true => !letters.is_empty() && board.chars().all(|c| c.is_ascii_alphanumeric()),
        false => letters.starts_with(['x', 'j']) || board.len() >= SHORTEST_BOARD,
    };
    has_size && !board.is_empty() && is_board && !board.contains([':', '#'])
}

pub(super) fn convert(source: &Source) -> Result<Imported, Error> {
    let (game, id) = match source.text().split_once('#') {
        _ if is_game_id(source.text()) => without_game(source.text()),
        Some((page, id)) => (game_of(page), id),
        None => (game_of(source.text()), ""),
    };
    let at =
        |place: &str, message: Message, hint: Message| Error::new(message).with_hint(hint).at(&source.span_of(place));
    if let Some(game) = game.filter(|game| !game.eq_ignore_ascii_case("solo")) {
        return Err(at(
            game,
            message!("tatham-other-game", game = format!("{game:.40}")),
            message!("tatham-only-solo"),
        ));
    }
    if id.contains('#') {
        return Err(at(id, message!("tatham-seed"), message!("tatham-copy-id")));
    }
    let Some((params, board)) = id.split_once(':') else {
        return Err(at(source.text(), message!("tatham-no-board"), message!("tatham-copy-id")));
    };
    let text = read(params, board).map(Sudoku::statement).map_err(|place| match game {
        Some(_) => at(place, message!("solo-broken"), message!("tatham-copy-id")),
        None => at(place, message!("tatham-not-solo"), message!("tatham-only-solo")),
    })?;
    Ok(Imported::new(text, Vec::new()))
}

fn game_of(page: &str) -> Option<&str> {
    page.split('?').next()?.rsplit('/').next()?.strip_suffix(".html").filter(|&name| name != "index")
}

/// An error is the part that makes no sense.
fn read<'a>(params: &'a str, board: &'a str) -> Result<Sudoku, &'a str> {
    let ([box_rows, box_columns], letters) = size(params).ok_or(params)?;
    let side = box_rows * box_columns;
    let mut sudoku = Sudoku::new(side);
    let mut parts = board.split(',');
    let mut next = || parts.next().ok_or(board);

    let part = next()?;
    sudoku.set_givens(numbers(part, side).filter(|givens| givens.iter().all(|&digit| digit <= side)).ok_or(part)?);
    if letters.contains('j') || box_columns == 1 {
        let part = next()?;
        let regions = rooms(part, side).filter(|rooms| rooms.iter().counts().values().all(|&cells| cells == side));
        sudoku.regions = Some(regions.ok_or(part)?.into_iter().map(Some).collect());
    } else {
        sudoku.box_rows = box_rows;
    }
    if letters.contains('x') {
        sudoku.switches.extend(["falling_diagonal", "rising_diagonal"]);
    }
    if letters.contains('k') {
        let (walls, sums) = (next()?, next()?);
        let (cages, totals) = (rooms(walls, side).ok_or(walls)?, numbers(sums, side).ok_or(sums)?);
        for (_, cells) in cages.into_iter().zip(0..).into_group_map().into_iter().sorted() {
            let total =
                cells.iter().map(|&cell| totals[cell]).filter(|&total| total > 0).exactly_one().map_err(|_| sums)?;
            let cells = imported::list(cells.iter().map(|cell| format!("({}, {})", cell / side, cell % side)));
            sudoku.add("cages", format!("[{total}, {cells}]"));
        }
    }
    parts.next().map_or(Ok(sudoku), Err)
}

fn leading_number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    Some((digits.parse().ok()?, rest))
}

/// The rows and the columns of a box, and the letters after them. Those for symmetry and difficulty change no rule.
fn size(params: &str) -> Option<([usize; 2], &str)> {
    let (rows, rest) = leading_number(params)?;
    let (columns, letters) = match rest.strip_prefix('x').and_then(leading_number) {
        Some(given) => given,
        None => (if rest.contains('j') { 1 } else { rows }, rest),
    };
    let is_solos = letters.chars().all(|letter| "jxkrmadtbieu248".contains(letter));
    (is_solos && (1..=LARGEST_SIDE).contains(&rows.checked_mul(columns)?)).then_some(([rows, columns], letters))
}

/// A number for each cell, or 0. A letter is that many blanks, and `_` parts two numbers.
fn numbers(mut text: &str, side: usize) -> Option<Vec<usize>> {
    let mut cells = Vec::new();
    while let Some(mark) = text.bytes().next().filter(|_| cells.len() <= side * side) {
        text = match mark {
            b'_' => &text[1..],
            b'a'..=b'z' => {
                cells.resize(cells.len() + usize::from(mark - b'a') + 1, 0);
                &text[1..]
            }
            _ => {
                let (number, rest) = leading_number(text)?;
                cells.push(number);
                rest
            }
        };
    }
    (cells.len() == side * side).then_some(cells)
}

/// The room of each cell, numbered in reading order.
///
/// The borders between neighbours are listed row by row, and then column by column, with one more wall at the end. A
/// letter is that many open borders and a wall, `_` is a wall alone, and `z` is 25 open borders alone.
fn rooms(text: &str, side: usize) -> Option<Vec<usize>> {
    let inner = || (0..side).cartesian_product(1..side);
    let across = inner().map(|(row, column)| [row * side + column - 1, row * side + column]);
    let down = inner().map(|(column, row)| [(row - 1) * side + column, row * side + column]);
    let mut borders = across.chain(down).map(Some).chain([None]);
    let mut rooms = UnionFind::new(side * side);
    for mark in text.bytes() {
        let (open, has_wall) = match mark {
            b'_' => (0, true),
            b'z' => (25, false),
            b'a'..=b'y' => (mark - b'a' + 1, true),
            _ => return None,
        };
        for _ in 0..open {
            let [a, b] = borders.next()??;
            rooms.union(a, b);
        }
        if has_wall {
            borders.next()?;
        }
    }
    let mut leaders = indexmap::IndexSet::new();
    let numbered = rooms.into_labeling().into_iter().map(|leader| leaders.insert_full(leader).0).collect();
    borders.next().is_none().then_some(numbered)
}
