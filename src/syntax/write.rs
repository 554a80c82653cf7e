//! Writes names and pictures so that the parser reads them back unchanged.

use itertools::Itertools;

use crate::base::text::{Translated, fold_char, width};
use crate::geometry::Cell;

pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// Words in quotes, followed by their translations.
pub(crate) fn wording(words: &Translated) -> String {
    let others = words.translations.iter().map(|(tag, text)| format!(" {tag} {}", quoted(text))).join("");
    quoted(&words.default) + &others
}

/// A label as one word of a picture.
pub(crate) fn word(label: &str) -> String {
    let is_plain = |c: char| (c.is_alphanumeric() || "_:@".contains(c)) && fold_char(c) == c;
    if !label.is_empty() && label.chars().all(is_plain) { label.to_owned() } else { quoted(label) }
}

/// A label as one word of a picture of declared clues, where signs and commas need no quotes and `#` is plain.
pub(crate) fn clue_word(label: &str) -> String {
    let is_plain = |c: char| !c.is_whitespace() && !"#.\"/|;(){}[]".contains(c) && fold_char(c) == c;
    if matches!(label, "#" | ".") || !label.is_empty() && label.chars().all(is_plain) {
        label.to_owned()
    } else {
        quoted(label)
    }
}

/// The rows of a picture of this size, in aligned words. `mark` gives `#`, `.` or a [`word`].
pub(crate) fn picture_rows([rows, columns, layers]: [usize; 3], mark: impl Fn(Cell) -> String) -> Vec<String> {
    let cell = |row: usize, column: usize, layer: usize| {
        let text = mark(Cell::in_layer(row as i32, column as i32, layer as i32));
        // With no space in any row, a long word would be read as one cell for each character.
        if columns == 1 && text.chars().count() > 1 && !text.starts_with('"') { quoted(&text) } else { text }
    };
    let table: Vec<Vec<Vec<String>>> = (0..rows)
        .map(|row| (0..layers).map(|layer| (0..columns).map(|column| cell(row, column, layer)).collect()).collect())
        .collect();
    let widest = table.iter().flatten().flatten().map(|text| width(text)).max().unwrap_or(1);
    let padded = |text: &String| format!("{text}{}", " ".repeat(widest - width(text)));
    let line = |row: &Vec<Vec<String>>| row.iter().map(|layer| layer.iter().map(padded).join(" ")).join(" | ");
    table.iter().map(|row| line(row).trim_end().to_owned()).collect()
}

/// Rows in braces, one on each line.
pub(crate) fn picture_text(rows: &[String]) -> String {
    format!("{{\n{}}}", rows.iter().map(|row| format!("  {row}\n")).join(""))
}
