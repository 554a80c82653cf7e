//! Nonograms in the XML of Web Paint-by-Number, which Jan Wolter's pbnsolve reads.

use indexmap::IndexMap;
use itertools::Itertools;
use roxmltree::Node;

use super::nonogram::{Nonogram, Run};
use super::{comment, title};
use crate::base::limits;
use crate::base::text::Source;
use crate::formats::imported::Imported;
use crate::formats::xml;
use crate::{Error, Input, Message, message};

pub(crate) fn is_webpbn(text: &str) -> bool {
    xml::root(text) == Some("puzzleset")
}

/// `problem` is a number from 1 or a title, and is needed if there are several puzzles.
pub(super) fn convert(input: &Input, problem: Option<&str>) -> Result<Imported, Error> {
    let source = Source::new(input.name(), &without_dtd(input.text()?));
    let document = xml::parse(&source).map_err(|error| error.with_hint(export_again()))?;
    let set = document.root_element();
    let puzzles = children(set, "puzzle").map(|puzzle| (puzzle, words(puzzle, "title"))).collect_vec();
    let puzzle = xml::chosen(&source, &puzzles, problem)?;
    let puzzle = puzzle.ok_or_else(|| error(&source, set, message!("webpbn-no-puzzle")))?;
    if let Some(other) = puzzle.attribute("type").filter(|&other| other != "grid") {
        let error = error(&source, puzzle, message!("webpbn-other-type", other = format!("{other:.40}")));
        return Err(error.with_hint(message!("webpbn-other-type-hint")));
    }
    let said = |tag: &str| words(puzzle, tag).or_else(|| words(set, tag)).unwrap_or("");
    let credits = ["author", "copyright", "source"].map(|tag| comment(tag, said(tag))).concat();
    let statement = Reader::new(&source, puzzle).nonogram()?.statement()?;
    Ok(Imported::new(credits + &title(said("title")) + &statement, Vec::new()))
}

/// The site's files name a DTD on the web, which gives them HTML's entities. Lines keep their numbers.
fn without_dtd(text: &str) -> String {
    let declaration = text.find("<!DOCTYPE").and_then(|start| Some(&text[start..=start + text[start..].find('>')?]));
    let blank = |part: &str| part.matches('\n').collect::<String>();
    let text = declaration.map_or(text.to_owned(), |part| text.replacen(part, &blank(part), 1));
    let decoded = |part: &str| match part.split_once(';') {
        Some((name, rest)) if name.chars().all(|c| c.is_ascii_alphanumeric()) => {
            html_escape::encode_quoted_attribute(&html_escape::decode_html_entities(&format!("&{name};"))).into_owned()
                + rest
        }
        _ => format!("&{part}"),
    };
    let mut parts = text.split('&');
    parts.next().map(str::to_owned).into_iter().chain(parts.map(decoded)).collect()
}

fn export_again() -> Message {
    message!("webpbn-export-again")
}

fn error(source: &Source, node: Node<'_, '_>, message: Message) -> Error {
    let start = node.range().start;
    let tag = source.text()[start..].split_inclusive('>').next().unwrap_or("");
    Error::new(message).with_hint(export_again()).at(&source.span(start..start + tag.len()))
}

fn children<'a>(node: Node<'a, 'a>, tag: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

fn words<'a>(node: Node<'a, 'a>, tag: &str) -> Option<&'a str> {
    node.children().find(|child| child.has_tag_name(tag))?.text().map(str::trim)
}

struct Reader<'a> {
    source: &'a Source,
    puzzle: Node<'a, 'a>,
    /// By name: the character for it in an image, and its hex digits.
    colours: IndexMap<&'a str, (&'a str, &'a str)>,
}

type Lines = Vec<Vec<Run>>;

impl<'a> Reader<'a> {
    fn new(source: &'a Source, puzzle: Node<'a, 'a>) -> Self {
        let mut colours = IndexMap::from([("white", (".", "fff")), ("black", ("X", "000"))]);
        for colour in children(puzzle, "color") {
            let look = (colour.attribute("char").unwrap_or(""), colour.text().unwrap_or("").trim());
            colours.extend(colour.attribute("name").map(|name| (name, look)));
        }
        Self { source, puzzle, colours }
    }

    fn nonogram(&self) -> Result<Nonogram, Error> {
        let missing = |lines: &str| error(self.source, self.puzzle, message!("webpbn-no-clues", lines));
        let (mut across, mut downwards) = match (self.clues("rows")?, self.clues("columns")?) {
            (Some(across), Some(downwards)) => (across, downwards),
            (None, None) => self.clues_of_goal()?.ok_or_else(|| missing("rows"))?,
            (None, _) => return Err(missing("rows")),
            (_, None) => return Err(missing("columns")),
        };
        // The site writes 0 for a blotted number, and other programs for a line with no run. Only then do the rows and
        // the columns have as many cells without them.
        let cells = |lines: &Lines| lines.iter().flatten().filter_map(|run| run.length).map(u64::from).sum::<u64>();
        let is_lone_zero = |runs: &Vec<Run>| matches!(runs[..], [Run { length: None, .. }]);
        let is_clear = |runs: &Vec<Run>| is_lone_zero(runs) || runs.iter().all(|run| run.length.is_some());
        if cells(&across) == cells(&downwards) && across.iter().chain(&downwards).all(is_clear) {
            across.iter_mut().chain(&mut downwards).filter(|runs| is_lone_zero(runs)).for_each(Vec::clear);
        }
        let look = |(name, (_, digits)): (&&str, &(&str, &str))| {
            (name.to_string(), format!("#{}", digits.trim_start_matches('#')))
        };
        Ok(Nonogram { across, downwards, palette: self.colours.iter().map(look).collect() })
    }

    fn clues(&self, lines: &str) -> Result<Option<Lines>, Error> {
        let mut all = children(self.puzzle, "clues").filter(|clues| clues.attribute("type") == Some(lines));
        let Some(clues) = all.next().filter(|&clues| children(clues, "line").next().is_some()) else { return Ok(None) };
        if let Some(again) = all.next() {
            return Err(error(self.source, again, message!("key-twice", key = lines)));
        }
        children(clues, "line")
            .map(|line| children(line, "count").map(|count| self.run(count)).collect())
            .try_collect()
            .map(Some)
    }

    fn run(&self, count: Node<'a, 'a>) -> Result<Run, Error> {
        let word = count.text().unwrap_or("").trim();
        let length = word.parse::<u32>().ok().filter(|&length| u64::from(length) <= limits::CELLS.most);
        let length =
            length.ok_or_else(|| error(self.source, count, message!("not-a-run", word = format!("{word:.40}"))))?;
        let name = count.attribute("color").or(self.puzzle.attribute("defaultcolor")).unwrap_or("black");
        let colour = self.colours.get_index_of(name).filter(|_| length == 0 || name != self.background());
        let colour = colour
            .ok_or_else(|| error(self.source, count, message!("webpbn-no-colour", name = format!("{name:.40}"))))?;
        Ok(Run { length: Some(length).filter(|&length| length > 0), colour })
    }

    fn background(&self) -> &'a str {
        self.puzzle.attribute("backgroundcolor").unwrap_or("white")
    }

    /// A file may have only the finished image, with each row between two `|`.
    fn clues_of_goal(&self) -> Result<Option<(Lines, Lines)>, Error> {
        let is_goal = |solution: &Node<'_, '_>| solution.attribute("type").is_none_or(|sort| sort == "goal");
        let Some(goal) = children(self.puzzle, "solution").find(is_goal) else { return Ok(None) };
        let colour = |mark: char| self.colours.values().position(|(own, _)| own.chars().eq([mark]));
        let rows = words(goal, "image").unwrap_or("").split('|').map(str::trim).filter(|row| !row.is_empty());
        let rows = rows.map(|row| row.chars().map(colour).collect()).collect::<Option<Vec<Vec<usize>>>>();
        let rows = rows.filter(|rows| rows.iter().map(Vec::len).all_equal_value().is_ok());
        let rows = rows.ok_or_else(|| error(self.source, goal, message!("webpbn-bad-image")))?;
        let background = self.colours.get_index_of(self.background());
        let runs = |cells: Vec<usize>| {
            let stretches = cells.into_iter().dedup_with_count().filter(|&(_, colour)| Some(colour) != background);
            stretches.map(|(length, colour)| Run { length: Some(length as u32), colour }).collect()
        };
        let columns = (0..rows[0].len()).map(|column| runs(rows.iter().map(|row| row[column]).collect())).collect();
        Ok(Some((rows.into_iter().map(runs).collect(), columns)))
    }
}
