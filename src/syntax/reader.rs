//! The drawing rules turn the rows of a picture into cells and labels. The first rule that fits applies, and a drawing
//! whose meaning would depend on the editor is refused.

use std::borrow::Cow;

use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use super::honeycomb;
use super::layout::{self, Row, words};
use super::scan::{string_end, unquoted};
use crate::base::limits;
use crate::base::text::{Source, width};
use crate::geometry::{Cell, GridBuilder, Lattice};
use crate::{Error, Message, message};

fn shifted_rows() -> Message {
    message!("shifted-rows")
}

fn slanted_rows() -> Message {
    message!("slanted-rows")
}

fn brackets_in_labels() -> Message {
    message!("brackets-in-labels")
}

pub(super) struct Reader<'a> {
    pub source: &'a Source,
    pub rows: &'a [Row<'a>],
    pub grid: &'a mut GridBuilder,
    pub doubt: &'a mut Option<Message>,
}

/// A character of a drawing: its cell if every character were a column, and its text.
type Mark<'a> = (Cell, &'a str);

fn characters(text: &str) -> impl Iterator<Item = &str> {
    // Segmenting is slow, and only needed beyond ASCII.
    if text.is_ascii() {
        itertools::Either::Left((0..text.len()).map(|index| &text[index..=index]))
    } else {
        itertools::Either::Right(text.graphemes(true))
    }
}

fn is_space(text: &str) -> bool {
    matches!(text, " " | "\t")
}

impl<'a> Reader<'a> {
    fn parts(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.rows.iter().flat_map(|row| row.layers.iter().copied())
    }

    fn error(&self, place: &str, message: impl Into<Message>, hint: impl Into<Message>) -> Error {
        Error::new(message).with_hint(hint).at(&self.source.span_of(place))
    }

    pub fn read(&mut self, lattice: Lattice, any_mark: bool) -> Result<(), Error> {
        let is_rule = |c: char| "-+=| ".contains(c) || ('─'..='╿').contains(&c);
        let is_ruled_line = |row: &&Row<'_>| {
            row.text.chars().all(is_rule) && ["--", "==", "──", "━━", "══"].iter().any(|run| row.text.contains(run))
        };
        if let Some(row) = self.rows.iter().find(is_ruled_line) {
            let hint = message!("ruled-lines-hint");
            return Err(self.error(row.text, message!("ruled-lines"), hint));
        }
        let has_commas =
            |part: &&str| words(part).iter().any(|word| !word.starts_with('"') && word.contains([',', ';']));
        if let Some(part) = self.parts().filter(|part| part.contains([',', ';'])).find(has_commas) {
            let hint = message!("comma-in-row-hint");
            return Err(self.error(part, message!("comma-in-row"), hint));
        }
        let quoted = self.parts().any(|part| part.contains('"'));
        let kinds_of_mark: Vec<&str> =
            self.parts().flat_map(characters).filter(|&mark| !is_space(mark) && mark != ".").unique().take(2).collect();
        let plain = !quoted && (kinds_of_mark.iter().all(|&mark| mark == "#") || any_mark && kinds_of_mark.len() == 1);
        let spaces_inside = self.parts().any(|part| part.contains([' ', '\t']));

        if !quoted && (plain || lattice.staggers_rows()) {
            let marks = self.marks()?;
            if lattice.staggers_rows()
                && let Some(honeycomb) = self.honeycomb(&marks)?
            {
                return self.put_marks(&honeycomb, plain, |cell| cell.column);
            }
            if plain {
                self.refuse_blank_lines()?;
                self.refuse_narrow_gaps()?;
                let spaced = spaces_inside && !self.has_tabs_inside() && alternate(&marks, |cell| cell.column);
                return self.put_marks(&marks, plain, |cell| if spaced { cell.column / 2 } else { cell.column });
            }
        }
        if quoted || spaces_inside {
            if lattice.staggers_rows() {
                return self.put_hex_words();
            }
            let is_bracketed = |row: &Row<'_>| row.text.starts_with('[') && !words(row.text)[0].ends_with(']');
            let brackets = self.rows.iter().all(is_bracketed).then_some(brackets_in_labels());
            *self.doubt = brackets.or(self.has_shifted_row().then(shifted_rows));
            self.put_table(words)
        } else {
            self.put_table(|part| characters(part).collect())?;
            self.refuse_uneven_indents()
        }
    }

    fn has_tabs_inside(&self) -> bool {
        self.parts().any(|part| part.contains('\t'))
    }

    fn indents(&self) -> Result<Vec<usize>, Error> {
        layout::indents(self.source, self.rows).ok_or_else(|| {
            let message = message!("uneven-tabs");
            self.error(self.rows[0].text, message, message!("indent-alike"))
        })
    }

    /// Every character that is not a space, where it appears. Between tabs, each field is one column.
    fn marks(&self) -> Result<Vec<Mark<'a>>, Error> {
        let tabbed = self.has_tabs_inside();
        let mut marks = Vec::new();
        for ((index, row), indent) in self.rows.iter().enumerate().zip(self.indents()?) {
            for (layer, &part) in row.layers.iter().enumerate() {
                let is_field = |field: &str| characters(field).nth(1).is_none();
                if tabbed && self.parts_are_plain() && !part.split('\t').all(is_field) {
                    let message = message!("tab-in-drawing");
                    return Err(self.error(part, message, message!("dot-for-each-gap")));
                }
                let fields = if tabbed { part.split('\t').collect_vec() } else { characters(part).collect_vec() };
                let first = if layer == 0 { indent } else { 0 };
                let filled = fields.into_iter().enumerate().filter(|(_, mark)| !mark.trim().is_empty());
                marks.extend(
                    filled.map(|(at, mark)| (Cell::in_layer(index as i32, (first + at) as i32, layer as i32), mark)),
                );
                limits::CELLS.check(marks.len())?;
            }
        }
        Ok(marks)
    }

    /// The marks at their cells, if the rows are staggered. Each layer is numbered so that its least column is 0.
    fn honeycomb(&self, marks: &[Mark<'a>]) -> Result<Option<Vec<Mark<'a>>>, Error> {
        let is_staggered = |marks: &[Mark<'_>]| self.rows.len() > 1 && alternate(marks, |cell| cell.column + cell.row);
        // The rows of a later layer are indented from the `|` before them.
        let indented = |&(cell, mark): &Mark<'a>| {
            let part = self.source.span_of(self.rows[cell.row as usize].layers[cell.layer as usize]);
            let spaces = self.source.text()[..part.bytes.start].bytes().rev().take_while(|&byte| byte == b' ');
            (cell + Cell::new(0, if cell.layer > 0 { spaces.count() as i32 } else { 0 }), mark)
        };
        let mut marks = marks.iter().map(indented).collect_vec();
        if !is_staggered(&marks) {
            marks.retain(|(cell, _)| cell.layer == 0);
            if !is_staggered(&marks) || marks.iter().map(|(cell, _)| cell.row & 1).all_equal() {
                return Ok(None);
            }
            let hint = message!("honeycomb-layers-hint");
            return Err(self.error(self.rows[1].text, message!("honeycomb-layers"), hint));
        }
        marks.iter_mut().for_each(|(cell, _)| cell.column = (cell.column - cell.row).div_euclid(2));
        let least = marks.iter().map(|(cell, _)| (cell.layer, cell.column)).into_grouping_map().min();
        marks.iter_mut().for_each(|(cell, _)| cell.column -= least[&cell.layer]);
        Ok(Some(marks))
    }

    fn parts_are_plain(&self) -> bool {
        self.parts().next().is_some_and(|part| part.chars().all(|c| "#. \t".contains(c)))
    }

    fn put_marks(&mut self, marks: &[Mark<'_>], plain: bool, column: impl Fn(Cell) -> i32) -> Result<(), Error> {
        marks.iter().try_for_each(|&(cell, mark)| {
            let text = if plain && mark != "." { "#" } else { mark };
            self.grid.put(Cell { column: column(cell), ..cell }, text, false, self.source.span_of(mark).bytes.start)
        })
    }

    fn put_table(&mut self, split: impl Fn(&'a str) -> Vec<&'a str>) -> Result<(), Error> {
        let shape = |row: &Row<'a>| row.layers.iter().map(|part| split(part).len()).collect_vec();
        let shapes = self.rows.iter().map(shape).collect_vec();
        let counts = shapes.iter().counts();
        let Some(usual) = shapes.iter().rev().max_by_key(|shape| counts[shape]) else { return Ok(()) };
        for (index, (row, shape)) in self.rows.iter().zip(&shapes).enumerate() {
            if shape != usual {
                return Err(self.ragged(index, shape, usual));
            }
            for (layer, part) in row.layers.iter().enumerate() {
                for (column, word) in split(part).into_iter().enumerate() {
                    self.put_word(Cell::in_layer(index as i32, column as i32, layer as i32), word)?;
                }
            }
        }
        Ok(())
    }

    fn put_word(&mut self, cell: Cell, word: &str) -> Result<(), Error> {
        let is_quoted = word.starts_with('"') && string_end(word, 0) == Some(word.len());
        if !is_quoted && word.len() > 1 && word.contains(['#', '.', '"']) {
            let hint = message!("mixed-word-hint", quoted = super::quoted(word));
            return Err(self.error(word, message!("mixed-word", word), hint));
        }
        let text = if is_quoted { Cow::Owned(unquoted(word)) } else { Cow::Borrowed(word) };
        self.grid.put(cell, &text, is_quoted, self.source.span_of(word).bytes.start)
    }

    /// Words on hexagons: a table whose rows slant to the right if they are equally long, and otherwise as they look.
    fn put_hex_words(&mut self) -> Result<(), Error> {
        let indents = layout::indents(self.source, self.rows);
        let zigzags = indents.as_ref().is_some_and(|indents| honeycomb::zigzags(indents));
        let is_table = self.rows.iter().map(|row| words(row.text).len()).all_equal();
        match indents.and_then(|indents| honeycomb::cells(self.rows, &indents)) {
            Some(cells) if zigzags || !is_table => {
                cells.into_iter().try_for_each(|(cell, word)| self.put_word(cell, word))
            }
            Some(cells) => {
                let mut row_starts =
                    cells.iter().dedup_by(|(a, _), (b, _)| a.row == b.row).map(|(cell, _)| cell.column);
                *self.doubt = (!row_starts.all_equal()).then(slanted_rows);
                self.put_table(words)
            }
            None if zigzags => {
                let message = message!("not-a-honeycomb");
                Err(self.error(self.rows[2].text, message, honeycomb::how_to_draw()))
            }
            None if !is_table && self.rows.iter().all(|row| row.layers.len() == 1) => {
                let hint = message!("uneven-hex-rows-hint", how = honeycomb::how_to_draw());
                self.put_table(words).map_err(|error| error.with_hint(hint))
            }
            None => self.put_table(words),
        }
    }

    fn ragged(&self, index: usize, shape: &[usize], usual: &[usize]) -> Error {
        let row = self.rows[index].text;
        if shape.len() != usual.len() {
            let message = message!("ragged-layers", found = shape.len(), wanted = usual.len());
            return self.error(row, message, message!("ragged-layers-hint"));
        }
        let (found, wanted) = shape.iter().zip(usual).find(|(found, wanted)| found != wanted).unwrap_or((&0, &0));
        let message = message!("ragged-cells", found, wanted);
        let mut hint = message!("ragged-cells-hint");
        if index == 0 || row.split_whitespace().count() > 2 && usual == [1] {
            hint = message!("maybe-title-line", hint);
        }
        self.error(row, message, hint)
    }

    fn refuse_blank_lines(&self) -> Result<(), Error> {
        self.rows.iter().find(|row| row.after_blank_line).map_or(Ok(()), |row| {
            let hint = message!("blank-line-hint");
            Err(self.error(row.text, message!("blank-line"), hint))
        })
    }

    /// Beside marks that are two columns wide, two spaces could be one gap or two.
    fn refuse_narrow_gaps(&self) -> Result<(), Error> {
        let indents = self.indents()?;
        let has_gap =
            |(row, indent): &(&Row<'a>, usize)| *indent > 0 || row.layers.iter().any(|part| part.contains("  "));
        let Some((row, _)) = self.rows.iter().zip(indents).find(has_gap) else { return Ok(()) };
        let line = self.source.span_of(row.text).written_line();
        let line = line.split("//").next().unwrap_or("").rsplit(['{', '｛']).next().unwrap_or("");
        if line.contains('\u{3000}') || !characters(line).any(|mark| width(mark) > 1) {
            return Ok(());
        }
        Err(self.error(row.text, message!("wide-marks"), message!("dot-for-each-gap")))
    }

    /// Whether some row starts under the second word of another, as if its first cell were missing.
    fn has_shifted_row(&self) -> bool {
        let Ok(indents) = self.indents() else { return false };
        let second_word =
            |(row, indent): (&Row<'a>, &usize)| Some(indent + width(row.text.split_once([' ', '\t'])?.0) + 1);
        self.rows
            .iter()
            .zip(&indents)
            .filter_map(second_word)
            .min()
            .is_some_and(|start| indents.iter().any(|&indent| indent >= start))
    }

    fn refuse_uneven_indents(&self) -> Result<(), Error> {
        let indents = self.indents()?;
        indents.iter().position(|&indent| indent != indents[0]).map_or(Ok(()), |index| {
            let hint = message!("indent-alike");
            Err(self.error(self.rows[index].text, message!("uneven-indent"), hint))
        })
    }
}

/// Whether every mark is a single character, and `position` has the same parity for all in one layer.
fn alternate(marks: &[Mark<'_>], position: impl Fn(Cell) -> i32) -> bool {
    let mut parities = std::collections::HashMap::new();
    marks.iter().all(|&(cell, mark)| {
        let parity = position(cell) & 1;
        characters(mark).nth(1).is_none() && *parities.entry(cell.layer).or_insert(parity) == parity
    })
}
