//! Tables that a program printed in columns: a MATLAB matrix, a pandas frame, or NumPy's `savetxt`.

use itertools::Itertools;

use super::{Record, Table, cut_short, headings, is_not_a_number, printed_value, whole_number};
use crate::base::text::Source;
use crate::{Error, message};

pub(super) fn read(source: &Source) -> Result<Option<Table>, Error> {
    let Some(lines) = super::lines(source.text()).filter(|_| !source.text().contains([',', ';'])) else {
        return Ok(None);
    };
    if lines.iter().any(|line| line.contains('\t')) && !lines[0].ends_with('=') {
        return Ok(None);
    }
    let mut notes = Vec::new();
    let rows = match &lines[..] {
        [first, rest @ ..] if is_assignment(first, rest) => matrix(source, rest),
        [header, rest @ ..] if is_frame(header, rest) => {
            notes.push(headings::skipped());
            frame(source, rest)?
        }
        _ if are_floats(&lines) => lines.iter().map(|line| record(source, line, 0)).collect(),
        _ => return Ok(None),
    };
    super::check_widths(source, &rows, "value", message!("paste-whole-matrix"))?;
    Ok(Some(Table::new(source, vec![rows], notes)))
}

fn record(source: &Source, line: &str, skipped: usize) -> Record {
    let values = line.split_whitespace().skip(skipped).map(|word| word.trim_matches(['{', '}', '[', ']', '"', '\'']));
    Record::new(source, line, values.map(printed_value))
}

/// `A =` or `ans =`, over rows that are not just as many cells of a drawing.
fn is_assignment(line: &str, rest: &[&str]) -> bool {
    let is_name = |name: &str| name.starts_with(char::is_alphabetic) && !name.contains(' ');
    let could_be_drawing = || rest.iter().all(|row| row.split_whitespace().count() == 2 && !row.contains("  "));
    line.strip_suffix(" =").is_some_and(is_name) && !could_be_drawing()
}

/// MATLAB may say the size and type first, and prints a wide matrix in blocks of columns.
fn matrix(source: &Source, lines: &[&str]) -> Vec<Record> {
    let is_caption = |line: &str| line.ends_with(" matrix") || line.ends_with(" array") || line.starts_with(">>");
    let mut rows: Vec<Record> = Vec::new();
    for block in lines.split(|line| line.starts_with("Column")) {
        for (index, line) in block.iter().filter(|line| !is_caption(line)).enumerate() {
            let part = record(source, line, 0);
            match rows.get_mut(index) {
                Some(row) => row.fields.extend(part.fields),
                None => rows.push(part),
            }
        }
    }
    rows
}

fn is_size(line: &str) -> bool {
    line.starts_with('[') && line.ends_with(" columns]")
}

/// A header with nothing over the index, which counts from 0.
fn is_frame(header: &str, rest: &[&str]) -> bool {
    let columns = header.split_whitespace().count();
    let is_aligned = header.contains("  ") || rest.iter().all(|row| row.contains("  "));
    let index = rest.iter().filter_map(|row| row.split_whitespace().next());
    let is_whole =
        rest.iter().all(|row| row.split_whitespace().count() == columns + 1) && headings::counts_from(0, index);
    // A honeycomb of numbers can start the same way, but only for one row.
    rest.last()
        .is_some_and(|last| is_size(last) || is_aligned && is_whole && (rest.len() > 1 || header.starts_with('0')))
}

fn frame(source: &Source, lines: &[&str]) -> Result<Vec<Record>, Error> {
    let mut words = lines.iter().flat_map(|line| line.split_whitespace());
    match words.find(|word| matches!(*word, "..." | "..")) {
        Some(dots) => Err(cut_short(source, dots)),
        None => Ok(lines.iter().filter(|line| !is_size(line)).map(|line| record(source, line, 1)).collect()),
    }
}

/// Whole numbers, some of them written with decimals. `1.` and `1.2` could be packed cells, so they do not count.
fn are_floats(lines: &[&str]) -> bool {
    let words = || lines.iter().flat_map(|line| line.split_whitespace());
    let has_columns = lines.iter().any(|line| line.split_whitespace().next_tuple::<(_, _)>().is_some());
    has_columns
        && words().any(|word| word.contains(".0"))
        && words().all(|word| is_not_a_number(word) || whole_number(word).is_some())
}
