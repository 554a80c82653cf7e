//! Cuts a drawing into rows and layers, and works out how far each row is indented.

use std::ops::Range;

use itertools::Itertools;

use super::scan::{string_end, unclosed_string};
use crate::base::text::{Source, width};
use crate::{Error, message};

/// One row of a drawing. Every `&str` is a slice of the source.
pub(super) struct Row<'a> {
    /// The part of each layer, without the white space around it.
    pub layers: Vec<&'a str>,
    pub text: &'a str,
    /// The white space before it, if it starts its line.
    margin: Option<&'a str>,
    /// Whether an empty line comes between it and the row before.
    pub after_blank_line: bool,
}

pub(super) fn rows(source: &Source, bytes: Range<usize>) -> Result<Vec<Row<'_>>, Error> {
    let text = source.text();
    let mut rows: Vec<Row<'_>> = Vec::new();
    let mut blank = false;
    let mut start = bytes.start;
    for line in text[bytes].split('\n') {
        blank |= line.trim().is_empty() && !rows.is_empty();
        let end = start + line.len();
        let (mut row_start, mut layer_start, mut offset) = (start, start, start);
        let mut layers = Vec::new();
        loop {
            let rest = &text.as_bytes()[offset..end];
            let line_ends = rest.is_empty() || rest.starts_with(b"//");
            if rest.starts_with(b"\"") {
                offset = string_end(&text[..end], offset).ok_or_else(|| unclosed_string(source, offset))?;
                continue;
            }
            if line_ends || matches!(rest[0], b'/' | b'|') {
                layers.push(text[layer_start..offset].trim());
                layer_start = offset + 1;
            }
            if line_ends || rest[0] == b'/' {
                let (written, layers) = (&text[row_start..offset], std::mem::take(&mut layers));
                let starts_line = row_start == 0 || text.as_bytes()[row_start - 1] == b'\n';
                let margin = starts_line.then(|| &written[..written.len() - written.trim_start().len()]);
                if !written.trim().is_empty() {
                    rows.push(Row {
                        layers,
                        text: written.trim(),
                        margin,
                        after_blank_line: std::mem::take(&mut blank),
                    });
                } else if !line_ends && row_start > start {
                    let error = Error::new(message!("empty-row")).with_hint(message!("empty-row-hint"));
                    return Err(error.at(&source.span(offset..offset + 1)));
                }
                row_start = offset + 1;
            }
            if line_ends {
                break;
            }
            offset += 1;
        }
        start = end + 1;
    }
    Ok(rows)
}

/// The likely fault of a drawing that cannot be read: a label such as Kakuro's `3/`, which ends its row. That is taken
/// to be so only if the other rows end in another way.
pub(super) fn slash_in_label(source: &Source, bytes: Range<usize>) -> Option<Error> {
    let text = source.text()[bytes].trim();
    let is_sum = |word: &&str| {
        word.len() > 1
            && word.split_once('/').is_some_and(|(a, b)| (a.chars().chain(b.chars())).all(|c| c.is_ascii_digit()))
    };
    let words = || text.lines().flat_map(|line| line.split("//").next().unwrap_or(line).split_whitespace());
    let label = words().find(is_sum).filter(|_| text.contains('\n') || words().any(|word| word == "/"))?;
    let error = Error::new(message!("slash-in-label", label));
    Some(
        error
            .with_hint(message!("slash-in-label-hint", label, sum = label.replace('/', "\\")))
            .at(&source.span_of(label)),
    )
}

/// Each row's indentation beyond the common one, or `None` if it depends on how wide a tab is.
pub(super) fn indents(source: &Source, rows: &[Row<'_>]) -> Option<Vec<usize>> {
    let margins = || rows.iter().filter_map(|row| row.margin);
    let with_tab = |tab: usize| -> Vec<usize> {
        let columns =
            |margin: &str| margin.chars().fold(0, |at, c| if c == '\t' { (at / tab + 1) * tab } else { at + 1 });
        let mut indents: Vec<Option<usize>> = rows.iter().map(|row| row.margin.map(columns)).collect();
        let least = indents.iter().flatten().copied().min().unwrap_or(0);
        // A first row beside the brace keeps its column if the others are drawn beneath it.
        if let [first, second, ..] = rows
            && first.margin.is_none()
            && second.margin.is_some()
        {
            let before = &source.text()[..source.span_of(first.text).bytes.start];
            let column = width(before.rsplit('\n').next().unwrap_or(""));
            let lowest_end =
                rows[1..].iter().zip(&indents[1..]).map(|(row, at)| at.unwrap_or(0) + width(row.text)).max();
            indents[0] = lowest_end.is_some_and(|end| end > column && least + 1 + end / 2 >= column).then_some(column);
        }
        let least = indents.iter().flatten().copied().min().unwrap_or(0);
        indents.iter().map(|indent| indent.map_or(0, |indent| indent - least)).collect()
    };
    if !margins().any(|margin| margin.contains('\t')) {
        return Some(with_tab(1));
    }
    let readings = [2, 4, 8].map(with_tab);
    let flush = readings.iter().find(|indents| indents.iter().all(|&indent| indent == 0));
    flush.or(readings.iter().all_equal().then_some(&readings[0])).cloned()
}

/// The words of a row. A quoted one may hold spaces.
pub(super) fn words(part: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut rest = part.trim_start();
    while !rest.is_empty() {
        let quoted = if rest.starts_with('"') { string_end(rest, 0).unwrap_or(0) } else { 0 };
        let end = rest[quoted..].find([' ', '\t']).map_or(rest.len(), |space| quoted + space);
        words.push(&rest[..end]);
        rest = rest[end..].trim_start();
    }
    words
}
