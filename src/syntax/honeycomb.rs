//! Reads words that are laid out as a honeycomb looks: evenly spaced, with each row half a cell aside from the last.

use itertools::Itertools;

use super::layout::{Row, words};
use crate::base::text::width;
use crate::geometry::Cell;
use crate::{Message, message};

pub(super) fn how_to_draw() -> Message {
    message!("how-to-draw-honeycomb")
}

/// A word, and the columns of text at which it starts and ends.
struct Placed<'a> {
    row: i32,
    start: usize,
    end: usize,
    word: &'a str,
}

/// Whether the rows go in and out by turns.
pub(super) fn zigzags(indents: &[usize]) -> bool {
    indents.len() > 2 && indents.iter().tuple_windows().all(|(above, here, below)| above == below && above != here)
}

/// The cell of each word, with the least column 0. `None` unless the words line up as a honeycomb.
pub(super) fn cells<'a>(rows: &[Row<'a>], indents: &[usize]) -> Option<Vec<(Cell, &'a str)>> {
    if rows.len() < 2 || rows.iter().any(|row| row.layers.len() > 1 || row.text.contains('\t')) {
        return None;
    }
    let placed = rows.iter().zip(indents).zip(0..).flat_map(|((row, &indent), index)| place(row, indent, index));
    let placed = placed.collect_vec();
    // Labels of different widths may be set to the left, in the middle or to the right of their cells.
    let anchors: [fn(&Placed<'_>) -> usize; 3] = [|at| 2 * at.start, |at| at.start + at.end, |at| 2 * at.end];
    let fits = anchors.into_iter().filter_map(|anchor| fit(&placed, anchor));
    let (_, columns) = fits.min_by_key(|(error, _)| *error)?;
    let least = columns.iter().copied().min()?;
    Some(placed.iter().zip(columns).map(|(at, column)| (Cell::new(at.row, column - least), at.word)).collect())
}

fn place<'a>(row: &Row<'a>, indent: usize, index: i32) -> Vec<Placed<'a>> {
    let (mut rest, mut end) = (row.text, indent);
    let place = |word: &'a str| {
        let spaces = rest.len() - rest.trim_start().len();
        let start = end + spaces;
        (rest, end) = (&rest[spaces + word.len()..], start + width(word));
        Placed { row: index, start, end, word }
    };
    words(row.text).into_iter().map(place).collect()
}

/// How far the words are from their places in all, and each one's column. `anchor` is in half columns of text.
fn fit(placed: &[Placed<'_>], anchor: fn(&Placed<'_>) -> usize) -> Option<(i64, Vec<i32>)> {
    let neighbours = || placed.iter().tuple_windows().filter(|(left, right)| left.row == right.row);
    let gaps = neighbours().map(|(left, right)| (anchor(right) - anchor(left)) as i64).sorted().collect_vec();
    let pitch = *gaps.get(gaps.len().checked_sub(1)? / 2).filter(|&&pitch| pitch > 0)?;
    let origin = anchor(&placed[0]) as i64;
    let (mut total_error, mut columns) = (0, Vec::new());
    for at in placed {
        // Doubled, so that half a pitch is whole.
        let offset = 2 * (anchor(at) as i64 - origin) - i64::from(at.row) * pitch;
        let column = (offset + pitch).div_euclid(2 * pitch);
        let error = (offset - 2 * pitch * column).abs();
        // A quarter of a cell away, a word is as near to sitting straight under the one above.
        if 2 * error >= pitch {
            return None;
        }
        total_error += error;
        columns.push(column as i32);
    }
    let are_apart = placed.iter().zip(&columns).map(|(at, column)| (at.row, column)).all_unique();
    are_apart.then_some((total_error, columns))
}
