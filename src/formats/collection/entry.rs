//! Finds the picture on a line, among the names, ratings and solutions that collections put beside it.

use std::borrow::Cow;

use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use crate::base::text::fold_char;
use crate::{Error, Grid, message};

/// On a smaller board, a word as long as the board could as well be a label.
const FEWEST_CELLS_FOR_FIELDS: usize = 16;
/// Four cells on a line are as likely to be one row.
const SMALLEST_SQUARE: usize = 3;
const BLANKS: &[char] = &['.', '0', '-', '_', '*'];
/// A first line with no more digits than this is the number of lines that follow.
const MOST_DIGITS_IN_A_TOTAL: usize = 9;

/// The number of characters in a picture that is written as one word, if this board can have such a picture.
fn word_length(board: Option<&Grid>) -> Option<usize> {
    board.filter(|board| board.layers() == 1 && board.rows() > 1).map(Grid::volume)
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c| matches!(fold_char(c), ' ' | '\t' | ',' | ';' | '|')).filter(|field| !field.is_empty())
}

/// The fields, without the labels and the quotes that some collections add.
fn words(line: &str) -> impl Iterator<Item = &str> {
    fields(line).flat_map(|field| field.split(':')).map(|field| field.trim_matches('"'))
}

/// Whether a line has only letters, digits and dots. Most have, and they need none of the slower tests here.
pub(super) fn is_one_word(line: &[u8]) -> bool {
    // Without an early exit, this compiles to vector code.
    line.iter().fold(true, |so_far, &byte| so_far & (byte.is_ascii_alphanumeric() | (byte == b'.')))
}

/// `board` is the grid, unless the picture shapes it.
pub(crate) fn picture_on<'a>(line: &'a str, board: Option<&Grid>) -> Result<Cow<'a, str>, Error> {
    if line.starts_with('{') {
        let end = line.find('}').filter(|&end| !line[1..end].contains(['"', '{']));
        return Ok(end.map_or(line, |end| &line[..=end]).into());
    }
    match word_length(board) {
        Some(cells) if line.len() == cells && is_one_word(line.as_bytes()) => Ok(line.into()),
        _ if line.starts_with(['[', '｛']) => Ok(line.into()),
        Some(cells) => picture_of_size(line, cells),
        None if board.is_none() && !line.contains(['/', '／', '|']) => square_on(line).map(Cow::from),
        None => Ok(line.into()),
    }
}

/// Nothing says where the rows end, so it must be a square. The result has `/` between its rows.
fn square_on(line: &str) -> Result<String, Error> {
    let words = words(line).collect_vec();
    let length = |word: &str| word.graphemes(true).count();
    let cells = match words.iter().find(|word| length(word) >= FEWEST_CELLS_FOR_FIELDS) {
        _ if words.iter().all(|word| length(word) == words.len()) || words.len() == 1 => {
            words.iter().flat_map(|word| word.graphemes(true)).collect_vec()
        }
        Some(first) => {
            let puzzle = puzzle_among(line, first.chars().count())?.unwrap_or(first);
            puzzle.graphemes(true).collect()
        }
        None => words,
    };
    let side = cells.len().isqrt();
    if side < SMALLEST_SQUARE || side * side != cells.len() {
        let error = Error::new(message!("line-without-rows", cells = cells.len()));
        return Err(error.with_hint(message!("line-without-rows-hint")));
    }
    Ok(cells.chunks(side).map(|row| row.join(" ")).join(" / "))
}

/// The word of this length that is the puzzle, and not its solution.
fn puzzle_among(line: &str, cells: usize) -> Result<Option<&str>, Error> {
    let length = |word: &str| word.chars().count();
    let mut pictures = words(line).filter(|word| length(word) == cells && !word.contains(['/', '／']));
    let Some(first) = pictures.next() else { return Ok(None) };
    if first.len() == line.len() || first.contains(BLANKS) {
        return Ok(Some(first));
    }
    // It is full, so it may well be the solution of another word.
    let solves =
        |puzzle: &str| puzzle.chars().zip(first.chars()).all(|(clue, mark)| clue == mark || BLANKS.contains(&clue));
    if let Some(puzzle) = pictures.find(|word| solves(word)) {
        return Ok(Some(puzzle));
    }
    let is_damaged_puzzle = |word: &&str| {
        let has_its_marks = word.chars().all(|mark| BLANKS.contains(&mark) || first.contains(mark));
        length(word) != cells && length(word) > cells / 4 && word.contains(BLANKS) && has_its_marks
    };
    match words(line).find(is_damaged_puzzle) {
        Some(word) => Err(wrong_size(length(word), cells)),
        None => Ok(Some(first)),
    }
}

fn picture_of_size(line: &str, cells: usize) -> Result<Cow<'_, str>, Error> {
    if cells >= FEWEST_CELLS_FOR_FIELDS
        && let Some(word) = puzzle_among(line, cells)?
    {
        return Ok(word.into());
    }
    if line.contains(['/', '／']) || fields(line).count() == cells {
        return Ok(line.into());
    }
    // Rows or boxes, with something between them. Their lengths tell them from a short picture and its rating.
    let lengths: Vec<usize> = fields(line).map(|field| field.chars().count()).collect();
    if lengths.iter().sum::<usize>() == cells && lengths.iter().all(|&length| length == lengths[0]) {
        return Ok(fields(line).collect::<String>().into());
    }
    Err(wrong_size(lengths.iter().copied().max().unwrap_or(0).max(lengths.len()), cells))
}

fn wrong_size(found: usize, cells: usize) -> Error {
    Error::new(message!("line-of-wrong-size", found, cells)).with_hint(message!("line-of-wrong-size-hint"))
}

/// Whether a line is neither blank nor a comment.
pub(super) fn says_something(line: &str, board: Option<&Grid>) -> bool {
    // Old programs end a file with Ctrl-Z.
    let line = line.trim().trim_end_matches('\u{1a}');
    // `#` starts a comment, but it is also a cell.
    let is_comment = line.starts_with(['#', '＃']) && !is_drawn_in_rows(line) && !starts_with_a_wall(line, board);
    // Spreadsheets write an empty row as separators, and may name the separator first. Chat adds code fences.
    let is_remark = ["//", "sep=", "```"].iter().any(|start| line.starts_with(start));
    !(fields(line).next().is_none() || is_remark || is_comment)
}

/// `##. / .##`.
fn is_drawn_in_rows(line: &str) -> bool {
    let rows = || line.split('/').map(str::trim);
    let has_only_marks = line.chars().all(|c| "#./| \t".contains(c));
    let shape = |row: &str| (row.split_whitespace().count(), row.chars().count());
    let has_only_clues = line.contains('.') && !line.contains(char::is_alphabetic) && !line.starts_with("# ");
    rows().nth(1).is_some()
        && ((has_only_marks || has_only_clues) && rows().all(|row| !row.is_empty()) || rows().map(shape).all_equal())
}

/// Whether the first `#` is a cell of the picture. Before a picture that is whole without it, it makes a comment.
fn starts_with_a_wall(line: &str, board: Option<&Grid>) -> bool {
    let is_drawing = |text: &str| {
        let has_prose = text.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() > 2);
        text.contains('.') && !has_prose && !text.contains("://")
    };
    if line.contains('/') {
        return false;
    }
    match picture_on(line, board) {
        Ok(picture) => picture.starts_with(['#', '＃']) && is_drawing(&picture),
        // A damaged picture is kept, so that it gets its error.
        Err(_) => words(line).next().is_some_and(|word| {
            let after_mark = &word[word.chars().next().map_or(0, char::len_utf8)..];
            word.len() >= FEWEST_CELLS_FOR_FIELDS && is_drawing(word) && picture_on(after_mark, board).is_err()
        }),
    }
}

/// Whether a first line names the columns of a table, or says how many lines follow.
pub(crate) fn is_heading(line: &str, board: Option<&Grid>) -> bool {
    let is_small = board.is_some() && word_length(board).is_none_or(|cells| cells < FEWEST_CELLS_FOR_FIELDS);
    if is_small || picture_on(line, board).is_ok() {
        return false;
    }
    let is_name = |field: &str| {
        let name = field.trim().trim_matches('"');
        // Where the picture shapes the grid, single letters may be its cells.
        (board.is_some() || name.chars().count() > 1)
            && name.chars().count() < 2 * FEWEST_CELLS_FOR_FIELDS
            && name.chars().all(|c| c.is_alphabetic() || " _".contains(c))
    };
    board.is_some() && line.len() <= MOST_DIGITS_IN_A_TOTAL && line.bytes().all(|byte| byte.is_ascii_digit())
        || line.contains([',', ';', '\t']) && line.split([',', ';', '\t']).all(is_name)
}
