//! Sokoban levels, as in `.xsb` and `.sok` files.
//!
//! A level is a run of lines that have only its signs. What stands between levels is titles, authors and comments. A
//! line may have repeats, as in `4#`, and several rows parted by `|`.

use itertools::Itertools;

use super::{comment, title};
use crate::base::limits;
use crate::base::text::Source;
use crate::formats::imported::{Imported, using};
use crate::formats::kind::extension;
use crate::syntax::picture_text;
use crate::{Error, Input, Note, Setting, message};

const WALL: char = '#';
const FLOOR: char = '-';

/// The sign that the shipped puzzle has for one of a file's.
fn sign(written: char) -> Option<char> {
    Some(match written {
        ' ' | '-' | '_' | '\u{a0}' => FLOOR,
        'p' => '@',
        'P' => '+',
        'b' => '$',
        'B' => '*',
        '#' | '.' | '$' | '*' | '@' | '+' => written,
        _ => return None,
    })
}

/// A row has a wall, or a box on its goal, at each end. One strange sign is a slip to report, and more make a comment.
fn is_row(line: &str) -> bool {
    let inside =
        line.trim_matches(|c: char| sign(c) == Some(FLOOR) || c.is_ascii_digit() || c.is_whitespace() || c == '|');
    let is_end = |c: char| matches!(sign(c), Some(WALL | '*'));
    let strange = inside.chars().filter(|&c| sign(c).is_none() && !c.is_ascii_digit() && c != '|');
    inside.contains(WALL) && inside.starts_with(is_end) && inside.ends_with(is_end) && strange.count() <= 1
}

pub(in crate::formats) fn is_sokoban(text: &str) -> bool {
    let has_man_and_box = |level: &Level<'_>| {
        [['@', '+'], ['$', '*']].iter().all(|signs| level.rows.iter().any(|row| row.contains(signs)))
    };
    text.contains(['@', '+']) && levels(text).first().is_some_and(has_man_and_box)
}

struct Level<'a> {
    rows: Vec<&'a str>,
    /// The other lines since the last level, and until the next.
    before: Vec<&'a str>,
    after: Vec<&'a str>,
}

impl Level<'_> {
    fn said(&self, key: &str) -> Option<&str> {
        let mut pairs = self.after.iter().filter_map(|line| line.split_once(':'));
        pairs.find(|(word, _)| word.trim().eq_ignore_ascii_case(key)).map(|(_, value)| value.trim())
    }

    /// Its `Title:`, or else the last line above it, unless that belongs to the level before.
    fn title(&self) -> Option<&str> {
        let above = || {
            self.before.iter().rev().map(|line| line.trim_matches([';', ' ', '\t', '\''])).find(|line| !line.is_empty())
        };
        self.said("title").or_else(|| above().filter(|line| !line.contains(':')))
    }
}

fn levels(text: &str) -> Vec<Level<'_>> {
    let lines = text.lines().collect_vec();
    let runs = lines.chunk_by(|a, b| is_row(a) == is_row(b)).collect_vec();
    let beside = |index: Option<usize>| index.and_then(|index| runs.get(index)).map_or(Vec::new(), |run| run.to_vec());
    let is_level = |run: &&[&str]| is_row(run[0]) && (run.len() >= 3 || run.iter().any(|line| line.contains('|')));
    let level = |index: usize| Level {
        rows: runs[index].to_vec(),
        before: beside(index.checked_sub(1)),
        after: beside(Some(index + 1)),
    };
    runs.iter().positions(is_level).map(level).collect()
}

pub(super) fn convert(input: &Input, problem: Option<&str>) -> Result<Imported, Error> {
    let source = Source::new(input.name(), input.text()?);
    let levels = levels(source.text());
    let index = chosen(&source, &levels, problem)?;
    let level = &levels[index];
    let name = match level.title().filter(|title| title.parse::<usize>().is_err()) {
        Some(name) => title(name),
        None => String::new(),
    };
    let text = comment("author", level.said("author").unwrap_or(""))
        + &name
        + &using("sokoban", &[("board", picture(&source, level)?)]);
    let several = (problem.is_none() && levels.len() > 1)
        .then(|| message!("first-level", count = levels.len(), problem = Setting::Problem));
    Ok(Imported::new(text, several.map(Note::new).into_iter().collect()))
}

/// A level that is given as a board or a position, whose spaces would otherwise part words. `None` for anything else.
pub(crate) fn as_picture(input: &Input, problem: Option<&str>) -> Result<Option<Input>, Error> {
    let Ok(text) = input.text() else { return Ok(None) };
    if !matches!(&*extension(input), "xsb" | "sok") && (text.contains('{') || !is_sokoban(text)) {
        return Ok(None);
    }
    let source = Source::new(input.name(), text);
    let levels = levels(source.text());
    Ok(Some(Input::new(input.name(), picture(&source, &levels[chosen(&source, &levels, problem)?])?)))
}

fn chosen(source: &Source, levels: &[Level<'_>], problem: Option<&str>) -> Result<usize, Error> {
    if levels.is_empty() {
        return Err(Error::new(message!("no-level")).with_hint(message!("level-signs")).at(&source.span(0..0)));
    }
    let Some(problem) = problem else { return Ok(0) };
    let by_number =
        problem.parse::<usize>().ok().and_then(|number| number.checked_sub(1)).filter(|&index| index < levels.len());
    by_number.or_else(|| levels.iter().position(|level| level.title() == Some(problem))).ok_or_else(|| {
        Error::new(message!("no-such-level", file = source.name(), problem))
            .with_hint(message!("no-such-level-hint", count = levels.len()))
    })
}

/// Floor outside the walls becomes wall too, so that the rows are equally long.
fn picture(source: &Source, level: &Level<'_>) -> Result<String, Error> {
    let written = level.rows.iter().flat_map(|line| line.trim_end().trim_end_matches('|').split('|'));
    let rows: Vec<Vec<char>> = written.map(|row| expanded(source, row)).try_collect()?;
    let (width, place) = (rows.iter().map(Vec::len).max().unwrap_or(0), source.span_of(level.rows[0]));
    limits::CELLS.check(rows.len() * width).map_err(|error| error.at(&place))?;
    let count = |signs: &[char]| rows.iter().flatten().filter(|sign| signs.contains(sign)).count();
    let (men, boxes, goals) = (count(&['@', '+']), count(&['$', '*']), count(&['.', '*', '+']));
    if men != 1 || boxes > goals {
        let fault = if men == 1 { message!("level-boxes", boxes, goals) } else { message!("level-men", men) };
        return Err(Error::new(fault).with_hint(message!("level-signs")).at(&place));
    }
    // What the man could reach if no box were in his way.
    let mut shown = rows
        .iter()
        .map(|row| {
            row.iter().map(|&sign| if sign == FLOOR { WALL } else { sign }).pad_using(width, |_| WALL).collect_vec()
        })
        .collect_vec();
    let mut pending = (0..rows.len())
        .cartesian_product(0..width)
        .filter(|&(row, column)| matches!(shown[row][column], '@' | '+'))
        .collect_vec();
    let mut is_reached = vec![vec![false; width]; rows.len()];
    while let Some((row, column)) = pending.pop() {
        let Some(&sign) = rows.get(row).and_then(|signs| signs.get(column)) else {
            return Err(Error::new(message!("level-is-open")).with_hint(message!("level-is-open-hint")).at(&place));
        };
        if sign != WALL && !std::mem::replace(&mut is_reached[row][column], true) {
            shown[row][column] = sign;
            pending.extend([
                (row.wrapping_sub(1), column),
                (row + 1, column),
                (row, column.wrapping_sub(1)),
                (row, column + 1),
            ]);
        }
    }
    Ok(picture_text(&shown.iter().map(String::from_iter).collect_vec()))
}

fn expanded(source: &Source, row: &str) -> Result<Vec<char>, Error> {
    let mut signs = Vec::new();
    for run in row.split_inclusive(|c: char| !c.is_ascii_digit()) {
        let (times, written) = run.split_at(run.trim_end_matches(|c: char| !c.is_ascii_digit()).len());
        let unknown = || {
            Error::new(message!("level-sign", sign = written.escape_default().to_string()))
                .with_hint(message!("level-signs"))
                .at(&source.span_of(run))
        };
        let sign = written.chars().next().and_then(sign).ok_or_else(unknown)?;
        let times = if times.is_empty() { 1 } else { times.parse().unwrap_or(usize::MAX) };
        limits::LEVEL_SIDE.check(signs.len().saturating_add(times)).map_err(|error| error.at(&source.span_of(run)))?;
        signs.extend(std::iter::repeat_n(sign, times));
    }
    Ok(signs)
}
