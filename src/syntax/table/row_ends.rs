//! Rows that end in `;` or `,`, as they do when they are copied out of a program's array without its brackets.

use std::borrow::Cow;

use itertools::Itertools;

use crate::base::text::fold_char;

/// The text without a mark that only ends its rows, which would otherwise make each row one field of a table.
pub(in crate::syntax) fn without_row_ends(text: &str) -> Cow<'_, str> {
    let folded = || text.chars().map(fold_char);
    if !folded().any(|c| matches!(c, ';' | ',')) || folded().any(|c| matches!(c, '[' | '{')) {
        return text.into();
    }
    if are_rows_of_numbers_on_one_line(text) {
        return text.split(|c| fold_char(c) == ';').map(str::trim).join("\n").into();
    }
    let Some(mark) = [';', ','].into_iter().find(|&mark| only_ends_rows(text, mark)) else { return text.into() };
    text.replace(|c| fold_char(c) == mark, " ").into()
}

fn only_ends_rows(text: &str, mark: char) -> bool {
    let is_mark = |c: char| fold_char(c) == mark;
    let rows = || text.split(['\n', '\r']).map(str::trim).filter(|row| !row.is_empty() && !row.starts_with("//"));
    let bodies = || rows().map(|row| row.strip_suffix(is_mark).unwrap_or(row));
    // With one character or none before the mark, it is a table of two columns.
    let has_long_rows = bodies().all(|body| body.chars().count() > 1);
    rows().any(|row| row.ends_with(is_mark)) && has_long_rows && !bodies().any(|body| body.contains(is_mark))
}

/// `1 2; 2 1`.
fn are_rows_of_numbers_on_one_line(text: &str) -> bool {
    let rows = || text.split(|c| fold_char(c) == ';').map(str::trim).filter(|row| !row.is_empty());
    let has_numbers = |row: &str| {
        let numbers = || row.split([' ', ',']).filter(|word| !word.is_empty());
        row.contains(' ') && numbers().count() > 1 && numbers().all(|word| word.parse::<i64>().is_ok())
    };
    rows().count() > 1 && rows().all(has_numbers)
}
