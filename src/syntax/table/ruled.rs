//! Grids of digits as puzzle programs save them: under header lines (`.sdk`), or with rules between boxes (`.ss`).

use itertools::Itertools;

use super::{Record, Table, can_be_unpacked, headings};
use crate::base::text::Source;
use crate::{Error, message};

const BARS: [char; 6] = ['|', '!', '│', '┃', '║', '¦'];
/// Under a smaller grid, a first row that starts with `#` is more likely a row of the board.
const SMALLEST_SIDE: usize = 4;
/// From this size, it is a header even if it happens to be just as long as the rows.
const USUAL_SIDE: usize = 9;

pub(super) fn read(source: &Source) -> Result<Option<Table>, Error> {
    let Some(lines) = super::lines(source.text()).filter(|_| can_be_unpacked(source.text())) else { return Ok(None) };
    let (header, rest) = lines.split_at(lines.iter().take_while(|line| is_header(line)).count());
    // After the puzzle, a file may have comments, or a section for how far its player got.
    let body = &rest[..rest.iter().take_while(|line| header.is_empty() || !is_header(line)).count()];
    let has_dash_blanks = body.iter().any(|line| line.contains('-') && line.contains(char::is_alphanumeric));
    let has_bars = body.iter().any(|line| line.contains(BARS));
    let is_rule = |line: &str| looks_like_rule(line) && !(has_dash_blanks && could_be_blanks(line, has_bars));
    let rows = body.iter().copied().filter(|line| !is_rule(line)).collect_vec();
    let is_ruled = body.iter().any(|line| is_rule(line) && (has_bars || !line.contains(['.', '*', ':', '\''])));
    let is_sheet =
        rows.iter().any(|row| row.contains([',', ';', '"']) || row.contains('\t') && !has_bars && header.is_empty());
    if rows.is_empty() || is_sheet || !is_ruled && !is_headed_grid(header, &rows) {
        return Ok(None);
    }
    let mut rows = records(source, &rows);
    super::check_widths(source, &rows, "cell", message!("ragged-grid-hint"))?;
    let mut notes = Vec::new();
    if !header.is_empty() {
        notes.push(message!("skipped-header-lines", lines = header.len()));
    }
    if body.len() < rest.len() {
        notes.push(message!("skipped-rest", line = rest[body.len()]));
    }
    headings::skip(&mut rows, &mut notes);
    blank_crosses(&mut rows);
    Ok(Some(Table::new(source, vec![rows], notes)))
}

/// `text` is a slice of the source.
pub(super) fn read_boxed(source: &Source, text: &str) -> Option<Table> {
    let lines = super::lines(text).filter(|_| can_be_unpacked(text) && !text.contains([',', ';', '"', '/']))?;
    let rows = records(source, &lines.into_iter().filter(|line| !looks_like_rule(line)).collect_vec());
    let is_whole = |field: &String| field.len() == 1 || !field.contains(['.', '#']);
    let is_even = rows.iter().map(|row| row.fields.len()).all_equal();
    (is_even && rows.iter().flat_map(|row| &row.fields).all(is_whole))
        .then(|| Table::new(source, vec![rows], Vec::new()))
}

/// `#A Somebody`, `# a comment` or `[Puzzle]`.
fn is_header(line: &str) -> bool {
    let is_section = |name: &str| name.len() > 1 && name.chars().all(char::is_alphabetic);
    let section = line.strip_prefix('[').and_then(|line| line.strip_suffix(']'));
    let comment = line.strip_prefix('#').filter(|rest| rest.trim_start().starts_with(char::is_alphabetic));
    section.is_some_and(is_section) || comment.is_some()
}

/// Whether a square of digits, in rows or on one line, follows lines that cannot be more of its rows.
fn is_headed_grid(header: &[&str], rows: &[&str]) -> bool {
    let marks = |line: &str| line.chars().filter(|c| !c.is_whitespace() && !BARS.contains(c)).collect_vec();
    let cells = if header.is_empty() { Vec::new() } else { rows.iter().flat_map(|row| marks(row)).collect_vec() };
    let side = cells.len().isqrt();
    let is_square = side >= SMALLEST_SIDE && side * side == cells.len() && [1, side].contains(&rows.len());
    is_square
        && cells.iter().all(|c| c.is_ascii_digit() || "._-*?xX".contains(*c))
        && (side >= USUAL_SIDE || header.iter().any(|line| marks(line).len() != side))
}

fn looks_like_rule(line: &str) -> bool {
    let is_part = |c: char| "-+=*.:' \t".contains(c) || BARS.contains(&c) || ('─'..='╿').contains(&c);
    line.chars().all(is_part) && ["--", "==", "──", "━━", "══", "- + -"].iter().any(|run| line.contains(run))
}

/// Whether a line of dashes is cut into boxes just as a row is.
fn could_be_blanks(line: &str, has_bars: bool) -> bool {
    line.chars().all(|c| c == '-' || c == ' ' || BARS.contains(&c)) && line.contains(BARS) == has_bars
}

/// What lies between the bars, without the frame.
fn boxes(line: &str) -> impl Iterator<Item = &str> {
    let line = line.strip_prefix(BARS).unwrap_or(line);
    line.strip_suffix(BARS).unwrap_or(line).split(BARS).map(str::trim)
}

fn records(source: &Source, lines: &[&str]) -> Vec<Record> {
    fn words(line: &str) -> impl Iterator<Item = &str> {
        boxes(line).flat_map(str::split_whitespace)
    }
    let all_boxes = || lines.iter().flat_map(|line| boxes(line));
    let has_bar_for_each_cell = all_boxes().any(str::is_empty) && !all_boxes().any(|part| part.contains(' '));
    let is_packed = !has_bar_for_each_cell && {
        let has_blanks_inside =
            lines.iter().flat_map(|line| words(line)).any(|word| word.len() > 1 && word.contains('.'));
        let makes_square = lines.iter().all(|line| words(line).flat_map(str::chars).count() == lines.len());
        has_blanks_inside || makes_square || lines.iter().all(|line| words(line).count() == 1)
    };
    let record = |line: &&str| match (has_bar_for_each_cell, is_packed) {
        (true, _) => Record::new(source, line, boxes(line)),
        (_, true) => Record::new(source, line, words(line).flat_map(str::chars)),
        _ => Record::new(source, line, words(line)),
    };
    lines.iter().map(record).collect()
}

/// Some programs write `X` for a blank among the digits.
fn blank_crosses(rows: &mut [Record]) {
    let is_cross = |field: &str| field.eq_ignore_ascii_case("x");
    let is_clue = |field: &str| field.parse::<u8>().is_ok_and(|digit| digit > 0);
    let fields = || rows.iter().flat_map(|row| &row.fields);
    if fields().any(|field| is_clue(field)) && fields().all(|field| is_cross(field) || is_clue(field)) {
        rows.iter_mut().flat_map(|row| &mut row.fields).filter(|field| is_cross(field)).for_each(String::clear);
    }
}
