//! The header row and the index column that pandas, R and spreadsheets put around a table.

use std::collections::HashSet;

use itertools::Itertools;

use super::Record;
use crate::{Message, message};

pub(super) fn skipped() -> Message {
    message!("skipped-headings")
}

/// Fewer numbers in order than this are too often just tiles to be worth a note.
const SHORTEST_SUSPECT: usize = 3;

/// Drops a header row together with an index column, and says whether it did. One without the other could be part of
/// the board, so it stays, with a note. The rows are equally long.
pub(super) fn skip(rows: &mut Vec<Record>, notes: &mut Vec<Message>) -> bool {
    let Some((header, body)) = rows.split_first().filter(|(header, body)| !body.is_empty() && header.fields.len() > 1)
    else {
        return false;
    };
    let (corner, names) = (&header.fields[0], &header.fields[1..]);
    // A separator at the end of every row adds a column with no name.
    let ends_empty = names.len() > 1 && rows.iter().all(|row| row.fields.last().is_some_and(String::is_empty));
    let names = &names[..names.len() - usize::from(ends_empty)];
    let has_corner = corner.is_empty() || corner == "index" || corner.starts_with("Unnamed");
    let index_from = |first: usize| counts_from(first, body.iter().map(|row| &row.fields[0]));
    let is_numbered = counts_from(0, names) && index_from(0) && names.len() + body.len() > 2;
    let is_named = body.len() > 1 && (index_from(0) || index_from(1)) && are_names(names, body);
    if has_corner && (is_numbered || is_named) {
        rows.remove(0);
        rows.iter_mut().for_each(|row| _ = row.fields.remove(0));
        notes.push(skipped());
        return true;
    }
    let has_long_index = body.len() >= SHORTEST_SUSPECT && index_from(0);
    let may_have_both = has_corner && (has_long_index || counts_from(1, names) && index_from(1));
    let all_numbers = || body.iter().flat_map(Record::filled).all(|field| field.parse::<f64>().is_ok());
    let numbers_columns = header.fields.len() >= SHORTEST_SUSPECT && counts_from(0, &header.fields);
    if may_have_both || numbers_columns || are_names(&header.fields, body) && all_numbers() {
        notes.push(message!("first-row-as-cells"));
    }
    if may_have_both || rows.len() >= SHORTEST_SUSPECT && counts_from(0, rows.iter().map(|row| &row.fields[0])) {
        notes.push(message!("first-column-as-cells"));
    }
    false
}

pub(super) fn counts_from(first: usize, fields: impl IntoIterator<Item = impl AsRef<str>>) -> bool {
    fields.into_iter().zip(first..).all(|(field, number)| field.as_ref() == number.to_string())
}

/// Whether these are different words, none of which is a cell below.
fn are_names(names: &[String], body: &[Record]) -> bool {
    let is_word = |name: &String| name.starts_with(char::is_alphabetic);
    names.iter().all(is_word) && names.iter().all_unique() && {
        let cells: HashSet<&str> = body.iter().flat_map(Record::filled).collect();
        !names.iter().any(|name| cells.contains(name.as_str()))
    }
}
