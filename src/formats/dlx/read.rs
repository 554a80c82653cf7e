//! Reads a matrix.

use crate::base::text::{Source, fold, fold_char};
use crate::model::NamedMatrix;
use crate::{Error, ExactCover, Message, Note, message};

/// Also gives a warning if options were dropped.
pub(crate) fn read(source: &Source) -> Result<(NamedMatrix, Option<Note>), Error> {
    let as_written = source.refolded(|text| text.chars().map(fold_punctuation).collect());
    // A file that names one item in both widths, or has a full-width bound, makes sense only in plain width.
    parse(&as_written).or_else(|error| parse(&source.refolded(fold)).map_err(|_| error))
}

/// `Ａ` and `A` are different names, but `｜` is still a bar.
fn fold_punctuation(c: char) -> char {
    Some(fold_char(c)).filter(|plain| matches!(plain, '|' | ':' | ' ')).unwrap_or(c)
}

fn parse(source: &Source) -> Result<(NamedMatrix, Option<Note>), Error> {
    let is_content = |line: &&str| !line.trim().is_empty() && !line.trim_start().starts_with('|');
    let mut lines = source.text().lines().filter(is_content);
    let no_items = || Error::new(message!("no-items")).with_hint(message!("no-items-hint")).at(&source.whole());
    let mut problem = items(source, lines.next().ok_or_else(no_items)?)?;

    let mut dropped = Vec::new();
    for line in lines {
        let word_at = |position: usize| source.span_of(line.split_whitespace().nth(position).unwrap_or(line));
        let row = problem.row(line.split_whitespace()).map_err(|(position, error)| error.at(&word_at(position)))?;
        if !problem.has_primary_item(&row) {
            dropped.push(line);
        }
        problem.push(row).map_err(|error| error.at(&source.span_of(line)))?;
    }
    let warning = dropped.first().map(|line| {
        let message = message!("options-dropped", count = dropped.len());
        Note::warning(message).at(&source.span_of(line))
    });
    Ok((problem.finish(), warning))
}

fn items(source: &Source, header: &str) -> Result<ExactCover, Error> {
    let mut problem = ExactCover::new();
    let mut is_secondary = false;
    for word in header.split_whitespace().flat_map(bar_apart) {
        let declared = match word {
            "|" if is_secondary => Err(Error::new(message!("second-bar")).with_hint(message!("second-bar-hint"))),
            "|" => {
                is_secondary = true;
                Ok(())
            }
            _ => declare(&mut problem, word, is_secondary),
        };
        declared.map_err(|error| error.at(&source.span_of(word)))?;
    }
    Ok(problem)
}

/// The bar before the secondary items needs no space after it.
fn bar_apart(word: &str) -> impl Iterator<Item = &str> {
    let (bar, name) = word.split_at(usize::from(word.starts_with('|')));
    [bar, name].into_iter().filter(|part| !part.is_empty())
}

/// `name`, `2|name` or `2:3|name`.
fn declare(problem: &mut ExactCover, word: &str, is_secondary: bool) -> Result<(), Error> {
    let bad = |message: Message| Error::new(message).with_hint(message!("item-form-hint"));
    let (bounds, name) = word.split_once('|').map_or((None, word), |(bounds, name)| (Some(bounds), name));
    if name.is_empty() || name.contains([':', '|']) {
        return Err(bad(message!("not-an-item", name = word)));
    }
    let Some(bounds) = bounds else {
        return if is_secondary { problem.secondary(name) } else { problem.primary(name, 1..=1) };
    };
    let (least, most) = bounds.split_once(':').unwrap_or((bounds, bounds));
    match (least.parse::<usize>(), most.parse::<usize>()) {
        _ if is_secondary => Err(bad(message!("bounds-on-secondary", word))),
        (Ok(least), Ok(most)) if least <= most && most < 1 << 31 => problem.primary(name, least..=most),
        _ => Err(bad(message!("bad-bounds", word))),
    }
}
