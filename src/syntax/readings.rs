//! The ways in which the text of a picture of clues may be meant.
//!
//! `016 400 000` may be three labels or nine, and a first line `3 3` may be two clues or a size. Nothing here guesses:
//! the caller knows the legal labels and the size, and takes the reading that has them.

use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use super::Drawing;
use crate::base::limits;
use crate::geometry::{Cell, Grid, GridBuilder, Lattice};
use crate::{Error, message};

/// The words of each row, as slices of the source.
type Rows<'a> = Vec<Vec<&'a str>>;

impl Drawing {
    /// Its readings other than the usual one, the likeliest first. `wanted` is the size that it must have, if known.
    pub fn readings(&self, lattice: Lattice, wanted: Option<[usize; 3]>) -> Vec<Grid> {
        let Some(rows) = self.words() else { return Vec::new() };
        let grid = |rows: &[Vec<&str>]| self.grid_of(rows, lattice);
        let mut readings =
            Vec::from_iter(grid(&rows).into_iter().chain(characters(&rows).and_then(|rows| grid(&rows))));
        readings.extend(self.below_size(lattice));
        if let Some([height, width, 1]) = wanted {
            let whole = [rows.concat(), rows.iter().flatten().flat_map(|word| word.graphemes(true)).collect()];
            // A board may be wrapped anywhere only if it is on one line. Otherwise a short row would shift the rest.
            let wrapped = whole.iter().filter(|all| rows.len() == 1 && all.len() == height * width);
            readings.extend(wrapped.filter_map(|all| grid(&all.chunks(width).map(<[_]>::to_vec).collect_vec())));
            readings.extend(self.pencil_marks(&whole[1], [height, width], lattice));
        }
        readings
    }

    /// The rest of it, if its first line is the height and the width of that rest, as in many data sets.
    pub fn below_size(&self, lattice: Lattice) -> Option<Grid> {
        let (first, _) = self.span.text().trim_start().split_once('\n')?;
        let size: Vec<usize> = first
            .split([' ', '\t', 'x', '×'])
            .filter(|word| !word.is_empty())
            .map(|word| word.parse().ok())
            .collect::<Option<_>>()?;
        let rows = self.words()?.split_off(1);
        let fits = |grid: &Grid| {
            let (height, width) = (grid.rows(), grid.columns());
            size == [height, width] || size == [width, height] || size == [height] && height == width && width > 1
        };
        let readings = characters(&rows).into_iter().chain([rows.clone()]).rev();
        readings.filter_map(|rows| self.grid_of(&rows, lattice)).find(fits)
    }

    /// If each row is one word, and one is not as long as most, this says so. Each word would otherwise be one label.
    pub fn ragged_row(&self) -> Option<Error> {
        let rows: Vec<&str> =
            self.words()?.into_iter().map(|row| row.into_iter().exactly_one().ok()).collect::<Option<_>>()?;
        let length = |row: &&str| row.graphemes(true).count();
        let (usual, _) = rows.iter().map(length).counts().into_iter().max_by_key(|&(length, rows)| (rows, length))?;
        let odd = rows.iter().find(|row| length(row) != usual && usual > 1)?;
        let error =
            Error::new(message!("ragged-clues", cells = length(odd), usual)).with_hint(message!("ragged-clues-hint"));
        Some(error.at(&self.span.source.span_of(odd)))
    }

    /// Whether a line with nothing on it comes between two of its rows.
    pub fn has_empty_line(&self) -> bool {
        self.span.text().trim_matches(['{', '}', ' ', '\t', '\n']).lines().any(|line| line.trim().is_empty())
    }

    /// Split at white space alone, without comments and ruled lines. `None` if it has no text that can be so split.
    fn words(&self) -> Option<Rows<'_>> {
        let text = self.span.text().trim();
        let text = text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or(text);
        if self.is_made() || limits::CELLS.check(text.len() / 4).is_err() {
            return None;
        }
        let is_ruled = |row: &str| row.contains("--") && row.contains('+') && row.chars().all(|c| "-+|* ".contains(c));
        let lines = text.lines().map(|line| line.split("//").next().unwrap_or(line));
        let rows = lines.flat_map(|line| line.split('/')).filter(|row| !is_ruled(row));
        let rows = rows.map(|row| row.split([' ', '\t', '|']).filter(|word| !word.is_empty()).collect_vec());
        Some(rows.filter(|row| !row.is_empty()).collect_vec()).filter(|rows| !rows.is_empty())
    }

    fn grid_of(&self, rows: &[Vec<&str>], lattice: Lattice) -> Option<Grid> {
        rows.iter().map(Vec::len).all_equal_value().ok()?;
        let mut grid = GridBuilder::new(lattice, self.span.clone());
        for (words, row) in rows.iter().zip(0..) {
            for (word, column) in words.iter().zip(0..) {
                let label = word.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(word);
                grid.put(Cell::new(row, column), label, false, self.offset_of(word)).ok()?;
            }
        }
        grid.finish(None).ok()
    }

    /// A character for each digit of each cell, with a blank for a digit that is ruled out.
    fn pencil_marks(&self, marks: &[&str], [height, width]: [usize; 2], lattice: Lattice) -> Option<Grid> {
        if width < 2 || marks.len() != height * width * width {
            return None;
        }
        let mut grid = GridBuilder::new(lattice, self.span.clone());
        for (index, marks) in marks.chunks(width).enumerate() {
            let left = marks.iter().filter(|mark| !matches!(**mark, "." | "0")).join(",");
            let cell = Cell::new((index / width) as i32, (index % width) as i32);
            // A cell with nothing left is not a blank, so it keeps its dots, which no clue has as a label.
            let label = if left.is_empty() { marks.concat() } else { left };
            grid.put(cell, &label, false, self.offset_of(marks[0])).ok()?;
        }
        grid.finish(None).ok()
    }

    fn offset_of(&self, word: &str) -> usize {
        self.span.source.span_of(word).bytes.start
    }
}

/// A label for each character, if the words are groups of one length. Among single marks, a longer word is one label.
fn characters<'a>(rows: &[Vec<&'a str>]) -> Option<Rows<'a>> {
    let length = rows.iter().flatten().map(|word| word.graphemes(true).count()).all_equal_value().ok()?;
    (length > 1).then(|| rows.iter().map(|row| row.iter().flat_map(|word| word.graphemes(true)).collect()).collect())
}
