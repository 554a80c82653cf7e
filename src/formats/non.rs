//! Nonograms in `.non` files: lines that start with a key, of which `rows` and `columns` are followed by the clues.

use std::collections::HashMap;

use html_escape::decode_html_entities;
use itertools::Itertools;

use super::foreign::{self, Nonogram};
use super::imported::Imported;
use crate::base::limits;
use crate::base::text::Source;
use crate::model::Colour;
use crate::{Error, Message, Note, message};

const CREDITS: [&str; 4] = ["by", "copyright", "license", "catalogue"];
const OTHER_KEYS: [&str; 8] = ["title", "width", "height", "rows", "columns", "goal", "color", "colour"];

fn form() -> Message {
    message!("non-form")
}

/// Whether it starts with one of the format's keys, as no `.puz` file does, or has the headings of both lists of clues.
pub(crate) fn is_non(text: &str) -> bool {
    let lines = || text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty() && !is_comment(line));
    let has_heading = |heading: &str| lines().any(|line| line.eq_ignore_ascii_case(heading));
    lines().next().and_then(key_and_value).is_some_and(|(key, _)| is_key(key))
        || has_heading("rows") && has_heading("columns")
}

fn is_key(word: &str) -> bool {
    CREDITS.iter().chain(&OTHER_KEYS).any(|key| key.eq_ignore_ascii_case(word))
}

/// The format has no mark for comments: a reader skips what it does not understand.
fn is_comment(line: &str) -> bool {
    // A line that starts like a number is a clue, even if it is a wrong one.
    let is_clue = line.trim_start_matches(['-', '+', ',', '.']).starts_with(char::is_numeric);
    !line.is_empty() && !line.starts_with(char::is_alphabetic) && !is_clue
}

/// If the line starts with a word.
fn key_and_value(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_at(line.find(|c: char| !c.is_alphabetic()).unwrap_or(line.len()));
    (!key.is_empty()).then(|| (key, value.trim_start_matches([' ', '\t', ':', '='])))
}

/// A line with a key, and the lines after it that have none.
struct Section<'a> {
    key: &'a str,
    value: &'a str,
    lines: Vec<&'a str>,
}

/// The clues of the rows, or of the columns.
struct Clues<'a> {
    key: &'a str,
    lines: Vec<Vec<Run<'a>>>,
    /// The text of the last clue.
    last: &'a str,
}

struct Run<'a> {
    length: u32,
    /// What follows the number, which may be a colour.
    mark: &'a str,
}

impl Clues<'_> {
    /// With no `palette`, they are all of one colour.
    fn coloured(&self, palette: &[(String, String)]) -> Vec<Vec<foreign::Run>> {
        let coloured = |run: &Run<'_>| {
            let colour = palette.iter().position(|(name, _)| name == run.mark).unwrap_or(0);
            (run.length > 0).then_some(foreign::Run { length: Some(run.length), colour })
        };
        self.lines.iter().map(|runs| runs.iter().filter_map(coloured).collect()).collect()
    }

    fn cells(&self) -> u64 {
        self.lines.iter().flatten().map(|run| u64::from(run.length)).sum()
    }
}

struct Reader<'a> {
    source: &'a Source,
    sections: Vec<Section<'a>>,
}

/// `name` stands for the file in errors.
pub(crate) fn convert(name: &str, text: &str) -> Result<Imported, Error> {
    let (source, written) = (Source::folded(name, text), Source::new(name, text));
    let reader = Reader::new(&source)?;
    let (across, downwards) = (reader.clues("rows", "height")?, reader.clues("columns", "width")?);
    reader.check_whole(&across, &downwards)?;
    reader.check_whole(&downwards, &across)?;
    let mut notes = Vec::new();
    let palette = reader.palette([&across, &downwards], &mut notes)?;
    let nonogram = Nonogram { across: across.coloured(&palette), downwards: downwards.coloured(&palette), palette };
    // The title and the credits keep their own punctuation.
    let mut text = String::new();
    let sections = Reader::new(&written).map_or_else(|_| Vec::new(), |written| written.sections);
    let words = |section: &Section<'_>| decode_html_entities(section.value.trim_matches('"')).into_owned();
    for key in CREDITS {
        text.extend(with_key(&sections, key).map(|section| foreign::comment(key, &words(section))));
    }
    text.extend(with_key(&sections, "title").next().map(|title| foreign::title(&words(title))));
    Ok(Imported::new(text + &nonogram.statement()?, notes))
}

fn with_key<'s, 'a>(sections: &'s [Section<'a>], key: &'s str) -> impl Iterator<Item = &'s Section<'a>> {
    sections.iter().filter(move |section| section.key.eq_ignore_ascii_case(key))
}

impl<'a> Reader<'a> {
    fn new(source: &'a Source) -> Result<Self, Error> {
        limits::PUZ_TOKENS.check(source.text().lines().count()).map_err(|error| error.at(&source.span(0..0)))?;
        let mut reader = Self { source, sections: Vec::new() };
        for line in source.text().split('\n').map(str::trim).filter(|line| !is_comment(line)) {
            match (key_and_value(line), reader.sections.last_mut()) {
                (Some((key, value)), _) => reader.sections.push(Section { key, value, lines: Vec::new() }),
                (None, Some(section)) => section.lines.push(line),
                (None, None) => {}
            }
        }
        Ok(reader)
    }

    fn error(&self, place: &str, message: impl Into<Message>, hint: impl Into<Message>) -> Error {
        Error::new(message).with_hint(hint).at(&self.source.span_of(place))
    }

    /// The one section with this key that `fits`.
    fn only(&self, key: &str, fits: impl Fn(&Section<'_>) -> bool) -> Result<Option<usize>, Error> {
        let is_wanted = |section: &Section<'_>| section.key.eq_ignore_ascii_case(key) && fits(section);
        match self.sections.iter().positions(is_wanted).take(2).collect_vec()[..] {
            [_, again] => {
                Err(self.error(self.sections[again].key, message!("key-twice", key), message!("key-twice-hint")))
            }
            ref found => Ok(found.first().copied()),
        }
    }

    /// `side` is the key that says how many lines there are. In Steve Simpson's form, `key` with a number does that.
    fn clues(&self, key: &str, side: &str) -> Result<Clues<'a>, Error> {
        let missing = |key: &str| self.error(&self.source.text()[..0], message!("key-missing", key), form());
        let with_number = self.only(key, |section| !section.value.is_empty())?;
        let size = &self.sections[self.only(side, |_| true)?.or(with_number).ok_or_else(|| missing(side))?];
        let start = self.only(key, |section| section.value.is_empty())?.or(with_number).ok_or_else(|| missing(key))?;
        let Some(wanted) = size.value.parse::<usize>().ok().filter(|&wanted| wanted > 0) else {
            return Err(self.error(size.key, message!("side-not-a-number", side), form()));
        };
        if let Some(other) = with_number.map(|index| self.sections[index].value).filter(|&other| other != size.value) {
            return Err(self.error(other, message!("side-disagrees", key, side, wanted), form()));
        }
        let (key, lines) = (self.sections[start].key, self.clue_lines(start, wanted));
        if lines.len() != wanted {
            let message = message!("wrong-number-of-clues", key, lines = lines.len(), side, wanted);
            let error = self.error(key, message, message!("wrong-number-of-clues-hint"));
            return Err(error.also_at(&self.source.span_of(size.value), message!("the-side", side)));
        }
        Ok(Clues { key, last: lines[wanted - 1], lines: lines.into_iter().map(|line| self.runs(line)).try_collect()? })
    }

    /// The lines under the section at `start`. They go on after a line of unknown words, while there are too few.
    fn clue_lines(&self, start: usize, wanted: usize) -> Vec<&'a str> {
        let mut lines = self.sections[start].lines.clone();
        for unknown in self.sections[start + 1..].iter().take_while(|section| !is_key(section.key)) {
            if lines.len() < wanted {
                lines.extend(&unknown.lines);
            }
        }
        // An empty line is a clue with no run, unless the count is right without it.
        if lines.iter().filter(|line| !line.is_empty()).count() == wanted {
            lines.retain(|line| !line.is_empty());
        }
        while lines.len() > wanted && lines.last().is_some_and(|line| line.is_empty()) {
            lines.pop();
        }
        lines
    }

    fn runs(&self, line: &'a str) -> Result<Vec<Run<'a>>, Error> {
        let run = |word: &'a str| {
            let (digits, mark) = word.split_at(word.find(|c: char| !c.is_ascii_digit()).unwrap_or(word.len()));
            let is_one_number = !mark.contains(char::is_numeric);
            let length = digits.parse().ok().filter(|&length| is_one_number && u64::from(length) <= limits::CELLS.most);
            let hint = message!("not-a-run-hint");
            let length =
                length.ok_or_else(|| self.error(word, message!("not-a-run", word = format!("{word:.40}")), hint))?;
            Ok(Run { length, mark })
        };
        line.split([',', ';', ' ', '\t']).filter(|word| !word.is_empty()).map(run).collect()
    }

    /// Rows and columns shade the same cells. If `clues` has too few, and its last line is empty or has no line end,
    /// the rest of it has been lost.
    fn check_whole(&self, clues: &Clues<'_>, others: &Clues<'_>) -> Result<(), Error> {
        let ends_the_file = !self.source.text()[self.source.span_of(clues.last).bytes.end..].contains('\n');
        if clues.cells() >= others.cells() || !clues.last.is_empty() && !ends_the_file {
            return Ok(());
        }
        let (short, full) = (clues.cells(), others.cells());
        let message = message!("clues-cut-off", key = clues.key, short, other = others.key, full);
        Err(self.error(clues.key, message, message!("clues-cut-off-hint")))
    }

    /// Each mark after a run, with its colour. Marks mean nothing unless the file names one of several as a colour.
    fn palette(&self, clues: [&Clues<'a>; 2], notes: &mut Vec<Note>) -> Result<Vec<(String, String)>, Error> {
        let runs = clues.into_iter().flat_map(|clues| clues.lines.iter().flatten()).filter(|run| run.length > 0);
        let marks = runs.map(|run| run.mark).unique().collect_vec();
        let lines = with_key(&self.sections, "color").chain(with_key(&self.sections, "colour"));
        let colours: HashMap<&str, &str> =
            lines.filter_map(|line| line.value.split_whitespace().next_tuple()).collect();
        if marks.len() < 2 {
            return Ok(Vec::new());
        }
        if !marks.iter().any(|mark| colours.contains_key(mark)) {
            notes.push(Note::new(message!("marks-ignored")));
            return Ok(Vec::new());
        }
        let entry = |mark: &str| match colours.get(mark) {
            Some(colour) => match Colour::parse(colour) {
                Ok(_) => Ok((mark.to_owned(), (*colour).to_owned())),
                Err(error) => Err(error.at(&self.source.span_of(colour))),
            },
            None if mark.is_empty() => Ok((String::new(), "black".to_owned())),
            None => Err(self.error(mark, message!("run-without-colour"), message!("run-without-colour-hint"))),
        };
        marks.into_iter().map(entry).collect()
    }
}
