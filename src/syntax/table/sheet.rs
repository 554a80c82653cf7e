//! Pictures saved from a spreadsheet, as CSV or TSV.

use itertools::Itertools;

use super::{Record, Table, headings, is_not_a_number, without_decimals};
use crate::base::limits;
use crate::base::text::{Source, fold};
use crate::{Error, Message, message};

/// `None` if the text has no separators.
pub(super) fn read(source: &Source) -> Result<Option<Table>, Error> {
    let Some(delimiter) = delimiter(source.text()) else { return Ok(None) };
    let mut rows = records(source, delimiter)?;
    rows.retain(|row| row.fields.len() > 1 || !row.is_empty());
    // A blank row of another width is a stray line, and not a row of the table.
    let width = rows.iter().rfind(|row| !row.is_empty()).or(rows.first()).map_or(0, |row| row.fields.len());
    rows.retain(|row| row.fields.len() == width || !row.is_empty());
    let mut notes = Vec::new();
    let spacers = skip_titles(&mut rows, &mut notes);
    super::check_widths(source, &rows, "field", message!("ragged-sheet-hint"))?;
    let has_headings = skip_headings(&mut rows, &mut notes);
    let spacers = if has_headings { 0 } else { spacers };
    if !rows.is_empty() && rows.iter().all(|row| row.fields.last().is_some_and(String::is_empty)) {
        notes.push(message!("empty-last-column"));
    }
    if spacers > 0 {
        notes.push(message!("skipped-empty-rows", rows = spacers));
    }
    if !has_headings && [rows.first(), rows.last()].into_iter().flatten().any(Record::is_empty) {
        notes.push(message!("blank-end-row"));
    }
    blank_missing_numbers(&mut rows);
    Ok(Some(Table { spacers, ..Table::new(source, vec![rows], notes) }))
}

/// Drops any titles, with the empty rows around them. Returns how many of those were just above the table.
fn skip_titles(rows: &mut Vec<Record>, notes: &mut Vec<Message>) -> usize {
    const MOST_TITLES: usize = 4;
    let (mut first, mut empty_rows) = (0, 0);
    while let [row, below @ ..] = &rows[first..] {
        if row.is_empty() {
            empty_rows += 1;
        } else if notes.len() < MOST_TITLES && is_title(row, below) {
            notes.push(message!("skipped-title-row", title = row.filled().collect::<Vec<_>>().join(" ")));
            empty_rows = 0;
        } else {
            break;
        }
        first += 1;
    }
    if notes.is_empty() {
        return 0;
    }
    rows.drain(..first);
    empty_rows
}

/// Drops a header row and an index column, and says whether it did. Every row of such a table has its index, so the
/// empty rows around it go too.
fn skip_headings(rows: &mut Vec<Record>, notes: &mut Vec<Message>) -> bool {
    let end = rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1);
    let below = rows.split_off(end);
    let mut inside = rows.split_off(rows.iter().take_while(|row| row.is_empty()).count());
    let has_headings = headings::skip(&mut inside, notes);
    if has_headings {
        *rows = inside;
    } else {
        rows.extend(inside.into_iter().chain(below));
    }
    has_headings
}

/// Among numbers, `nan` is a gap. Among words it is a word.
fn blank_missing_numbers(rows: &mut [Record]) {
    let numbers = || rows.iter().flat_map(Record::filled).filter(|field| !is_not_a_number(field));
    if numbers().next().is_some() && numbers().all(|field| field.parse::<f64>().is_ok()) {
        let fields = rows.iter_mut().flat_map(|row| &mut row.fields);
        fields.filter(|field| is_not_a_number(field)).for_each(String::clear);
    }
}

/// The separator that is inside the most lines, if it is inside at least a third of them.
fn delimiter(text: &str) -> Option<u8> {
    let lines = || text.lines().filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with("//"));
    let lines_with = |delimiter: u8| {
        let outside_quotes = |line: &str| line.split('"').step_by(2).any(|part| part.as_bytes().contains(&delimiter));
        lines().filter(|line| outside_quotes(line.split("//").next().unwrap_or(line))).count()
    };
    let tabs_inside = lines().any(|line| line.trim().contains('\t'));
    // Tabs that only indent or pad a drawing separate nothing, unless they make a table of single words.
    let tabs_make_table = || {
        let mut widths = lines().map(|line| line.split('\t').count());
        let single = |line: &str| line.trim().chars().count() == 1;
        let is_staggered = !lines().map(|line| line.split('\t').position(|field| !field.is_empty())).all_equal();
        (lines().all(single) || is_staggered) && widths.next().is_some_and(|first| widths.all(|width| width == first))
    };
    let candidates =
        [b',', b';', b'\t'].into_iter().filter(|&delimiter| delimiter != b'\t' || tabs_inside || tabs_make_table());
    let (count, delimiter) =
        candidates.map(|delimiter| (lines_with(delimiter), delimiter)).max_by_key(|(count, _)| *count)?;
    (count > 0 && 3 * count > lines().count()).then_some(delimiter)
}

fn records(source: &Source, delimiter: u8) -> Result<Vec<Record>, Error> {
    let text = source.text();
    limits::CELLS.check(text.bytes().filter(|&byte| byte == delimiter || byte == b'\n').count())?;
    let tidied = with_quotes_first(text, delimiter);
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter).trim(csv::Trim::All);
    let mut reader = builder.from_reader(&tidied[..]);
    let mut rows = Vec::new();
    for fields in reader.records() {
        let fields = fields.map_err(|error| Error::new(error.to_string()).at(&source.whole()))?;
        let start = fields.position().map_or(0, |position| position.byte() as usize);
        let line = text[start..].trim_start_matches('\n');
        let offset = text.len() - line.len();
        if fields.iter().any(|field| field.contains('\n')) {
            let error = Error::new(message!("field-over-lines")).with_hint(message!("field-over-lines-hint"));
            return Err(error.at(&source.span(offset..offset)));
        }
        let is_comment = line.starts_with("//") && line.as_bytes().get(2) != Some(&delimiter);
        if !is_comment && !line.starts_with("sep=") {
            let fields = fields.iter().map(|field| without_decimals(fold(field))).collect();
            rows.push(Record { fields, offset });
        }
    }
    Ok(rows)
}

/// CSV sees a quote only at the very start of a field, so in `A, "B"` it changes places with the spaces before it.
/// They are trimmed later, and every offset stays as it was.
fn with_quotes_first(text: &str, delimiter: u8) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    // `field_start` is kept only while the field is all spaces.
    let (mut field_start, mut in_quotes, mut just_closed) = (Some(0), false, false);
    for offset in 0..bytes.len() {
        let byte = bytes[offset];
        let reopens = std::mem::take(&mut just_closed);
        match (byte, field_start) {
            (b'"', _) if in_quotes => (in_quotes, just_closed) = (false, true),
            _ if in_quotes => {}
            (b'"', Some(start)) => {
                bytes.swap(start, offset);
                (field_start, in_quotes) = (None, true);
            }
            (b'"', None) => in_quotes = reopens,
            _ if byte == delimiter || byte == b'\n' => field_start = Some(offset + 1),
            (b' ' | b'\t', _) => {}
            _ => field_start = None,
        }
    }
    bytes
}

/// A title is too short for a row of the table, or is one lone field that is longer than any label below it.
fn is_title(row: &Record, below: &[Record]) -> bool {
    let Some(last) = below.last() else { return false };
    let mut filled = row.filled();
    let (Some(title), None) = (filled.next(), filled.next()) else { return false };
    let length = |text: &str| text.chars().count();
    // A row with one field may be another title, so it is only evidence in a board that has no fuller rows.
    let table = || below.iter().filter(|row| row.filled().nth(1).is_some()).flat_map(Record::filled);
    let is_clue = |label: &str| label.chars().filter(|c| c.is_alphabetic()).count() <= 1;
    let stands_out = match table().next() {
        Some(_) => table().all(|label| length(label) < length(title)),
        None => below.iter().flat_map(Record::filled).last().is_some_and(is_clue),
    };
    // A clue such as `2>` or `16\7` may be alone in its row, and longer than all the others.
    let is_short_row = row.fields.len() == 1 && last.fields.len() > 1 && length(title) > 1;
    title.parse::<f64>().is_err() && (is_short_row || stands_out && !is_clue(title))
}
