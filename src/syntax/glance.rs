//! What text looks like, before anything is known about the puzzle that it is for.

use itertools::Itertools;

use super::Drawing;
use super::complaints::STATEMENTS;
use super::table::Table;
use crate::base::text::{Source, fold_char};
use crate::geometry::{Grid, Lattice};

/// Longer words are prose, paths or keys, unless the picture repeats them as a board does its tiles.
const LONGEST_USUAL_LABEL: usize = 12;
/// Lines such as `login me` or `key = value` make a picture this narrow, whose words must be shorter still.
const MOST_COLUMNS_OF_SETTINGS: usize = 3;
const LONGEST_MARK: usize = 5;

/// Whether the first line that is no comment starts with a statement's keyword, and not with a key of that name.
pub(crate) fn starts_with_statement(text: &str) -> bool {
    const ENOUGH_CHARACTERS: usize = 40;
    let start = |line: &str| line.trim().chars().take(ENOUGH_CHARACTERS).map(fold_char).collect::<String>();
    let mut lines = text.split(['\n', '\r']).map(start);
    let Some(line) = lines.find(|line| !line.is_empty() && !line.starts_with("//")) else { return false };
    let (word, rest) = line.split_at(line.find([' ', '\t', '{', '"', '“']).unwrap_or(line.len()));
    STATEMENTS.iter().any(|(keyword, _)| keyword.eq_ignore_ascii_case(word)) && !rest.trim_start().starts_with('=')
}

/// Whether it is rows of cells between bars and ruled lines, as a sudoku is often typed.
pub(crate) fn is_ruled_grid(text: &str) -> bool {
    Table::is_ruled(&Source::folded("", text))
}

/// Whether it reads as a picture on some lattice, and is more like a board than like a note or a password.
pub(crate) fn looks_like_picture(text: &str) -> bool {
    let Ok(drawing) = Drawing::from_text("", text) else { return false };
    let Some(grid) = Lattice::NAMED.into_iter().find_map(|lattice| drawing.read(lattice).ok()) else { return false };
    let is_bracketed = text.trim_start().starts_with(['{', '[']);
    let has_few_labels = 2 * labels(&grid).unique().count() <= grid.volume();
    // Any one line of text is a row of cells, so it takes more than that.
    let is_one_line = grid.rows() == 1 && grid.layers() == 1;
    if is_one_line && !is_bracketed {
        let has_words = labels(&grid).any(|label| label.contains(char::is_alphabetic));
        return !has_words || has_few_labels && labels(&grid).counts().values().all(|&copies| copies > 1);
    }
    let longest = if grid.columns() <= MOST_COLUMNS_OF_SETTINGS { LONGEST_MARK } else { LONGEST_USUAL_LABEL };
    grid.volume() > 0 && (has_few_labels || labels(&grid).all(|label| label.chars().count() <= longest))
}

fn labels(grid: &Grid) -> impl Iterator<Item = &str> {
    grid.cells().filter_map(|cell| grid.label(cell))
}
