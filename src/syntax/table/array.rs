//! Boards that are pasted as arrays: from Python, JSON, NumPy, MATLAB or C.

use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use super::nested::{self, Node};
use super::{Record, Table, can_be_unpacked, cut_short, printed_value};
use crate::base::text::{Source, fold};
use crate::{Error, Message, message};

fn how_to_write() -> Message {
    message!("how-to-write-array")
}

/// `None` if the text is no array. Brackets can also be the labels of a drawing, as in `[A] [B]` or `()/)(`.
pub(super) fn read(source: &Source) -> Result<Option<Table>, Error> {
    let Some(start) = opening(source.text()) else { return Ok(None) };
    let line = start.lines().next().unwrap_or(start);
    let is_nested = line.strip_prefix("[[").is_some_and(|rest| rest.contains(char::is_alphanumeric));
    let first_field = line.split([',', ';']).next().unwrap_or(line);
    let starts_with_label = first_field.ends_with(']') && !first_field.contains(' ');
    let must_be_array = start.starts_with('[') && !starts_with_label && (is_nested || start.contains([',', ';']));
    match nested::parse(source).and_then(|nodes| Reader { source }.table(&nodes)) {
        Err(_) if !must_be_array => Ok(None),
        table => table,
    }
}

/// The text from its first bracket, if what comes before could lead up to an array.
fn opening(text: &str) -> Option<&str> {
    let mut text = text.trim_start();
    while text.starts_with("//") || text.starts_with("# ") || text.starts_with('%') {
        text = text.split_once('\n')?.1.trim_start();
    }
    let (before, start) = text.split_at(text.find(['[', '(', '{'])?);
    let is_named = before.trim_end().ends_with('=') || start.lines().next()?.contains("] =");
    let is_call = start.starts_with("([") && before.chars().all(|c| c.is_alphanumeric() || "._= ".contains(c));
    let outside_quotes = || start.split('"').step_by(2);
    match start.chars().next()? {
        _ if is_call => Some(&start[1..]),
        _ if !before.is_empty() && !is_named || before.trim().contains('\n') => None,
        // A sheet's first tile may be a bracket.
        '[' => (!start[1..].starts_with([',', ';', '\t'])).then_some(start),
        '(' => start.contains(',').then_some(start),
        // A picture in braces has neither braces inside it, nor commas between quoted words or around brackets.
        _ => outside_quotes().any(|part| part.contains([',', ';']) && part.contains(['[', '\'', '}'])).then_some(start),
    }
}

struct Reader<'a> {
    source: &'a Source,
}

fn values<'n, 'a>(nodes: &'n [Node<'a>]) -> impl Iterator<Item = &'n Node<'a>> {
    nodes.iter().filter(|node| !matches!(node, Node::Break(_)))
}

fn holds_lists(nodes: &[Node<'_>]) -> bool {
    nodes.iter().any(|node| matches!(node, Node::List(..)))
}

impl Reader<'_> {
    fn error(&self, node: &Node<'_>, message: impl Into<Message>) -> Error {
        match *node {
            Node::Bare(dots @ "...") => cut_short(self.source, dots),
            _ => Error::new(message).with_hint(how_to_write()).at(&self.source.span_of(place(node))),
        }
    }

    fn table(&self, nodes: &[Node<'_>]) -> Result<Option<Table>, Error> {
        let mut notes = Vec::new();
        let layers = match values(nodes).collect_vec()[..] {
            [Node::List("{", items)]
                if !holds_lists(items) && !values(items).all(|item| matches!(item, Node::Quoted(_))) =>
            {
                return Ok(None);
            }
            [Node::List(_, items)] if holds_lists(items) => self.layers(items)?,
            [Node::List(_, items)] if values(items).count() > 1 => vec![self.flat(items, &mut notes)?],
            [] | [_] => return Ok(None),
            // One row on each line, with nothing around them all.
            _ if self.are_labels(nodes) => return Ok(None),
            _ => vec![self.rows(nodes)?],
        };
        for rows in &layers {
            super::check_widths(self.source, rows, "value", message!("ragged-array-hint"))?;
        }
        if layers.len() > 1 {
            notes.push(message!("array-of-layers", layers = layers.len()));
        }
        Ok(Some(Table::new(self.source, layers, notes)))
    }

    /// `[A] [B]`, or `(0,1) (0,2)` side by side.
    fn are_labels(&self, nodes: &[Node<'_>]) -> bool {
        let is_single = |node: &Node<'_>| matches!(node, Node::List(_, items) if items.len() < 2);
        let is_tuple = |node: &Node<'_>| matches!(node, Node::List("(", _));
        let lines = self.source.text().lines().filter(|line| !line.trim().is_empty()).count();
        values(nodes).all(is_single) || values(nodes).all(is_tuple) && values(nodes).count() > lines
    }

    fn lists<'n, 'a>(&self, nodes: &'n [Node<'a>]) -> Result<Vec<(&'a str, &'n [Node<'a>])>, Error> {
        let list = |node: &'n Node<'a>| match node {
            Node::List(opener, items) => Ok((*opener, &items[..])),
            _ => Err(self.error(node, message!("outside-rows"))),
        };
        values(nodes).map(list).collect()
    }

    fn layers(&self, items: &[Node<'_>]) -> Result<Vec<Vec<Record>>, Error> {
        match &self.lists(items)?[..] {
            [(_, only)] if holds_lists(only) => self.layers(only),
            [(_, only)] if only.iter().any(|node| matches!(node, Node::Break(";"))) => {
                Ok(vec![self.flat(only, &mut Vec::new())?])
            }
            lists if lists.iter().any(|(_, items)| holds_lists(items)) => {
                lists.iter().map(|(_, rows)| self.rows(rows)).collect()
            }
            _ => Ok(vec![self.rows(items)?]),
        }
    }

    /// NumPy wraps a long row, so a line end inside one means nothing.
    fn rows(&self, nodes: &[Node<'_>]) -> Result<Vec<Record>, Error> {
        self.lists(nodes)?.into_iter().map(|(opener, items)| self.record(opener, items)).collect()
    }

    /// One list: rows with `;` or line ends between them, or a string for each row, or a single row.
    fn flat(&self, items: &[Node<'_>], notes: &mut Vec<Message>) -> Result<Vec<Record>, Error> {
        let as_row = |node: &Node<'_>| match *node {
            Node::Quoted(text) if text.contains(' ') => {
                Some(Record::new(self.source, text, text.split_whitespace().map(unescaped)))
            }
            Node::Quoted(text) => Some(Record::new(self.source, text, unescaped(text).graphemes(true))),
            _ => None,
        };
        let rows = items.split(|node| matches!(node, Node::Break(_))).filter(|row| !row.is_empty()).collect_vec();
        let is_one_list = rows.len() == 1 || rows.iter().all(|row| row.len() == 1);
        if is_one_list
            && can_be_unpacked(self.source.text())
            && let Some(strings) = values(items).map(as_row).collect::<Option<Vec<_>>>()
            && strings.iter().map(|row| row.fields.len()).all_equal_value().is_ok_and(|width| width > 1)
        {
            notes.push(message!("strings-as-rows"));
            return Ok(strings);
        }
        rows.into_iter().map(|row| self.record(place(&row[0]), row)).collect()
    }

    fn record(&self, start: &str, items: &[Node<'_>]) -> Result<Record, Error> {
        let field = |node: &Node<'_>| match *node {
            Node::Bare(word) if word != "..." => Ok(printed_value(word)),
            Node::Quoted(text) => Ok(unescaped(text.trim())),
            _ => Err(self.error(node, message!("cell-is-list"))),
        };
        Ok(Record::new(self.source, start, values(items).map(field).collect::<Result<Vec<_>, _>>()?))
    }
}

fn place<'a>(node: &Node<'a>) -> &'a str {
    let (Node::Bare(text) | Node::Quoted(text) | Node::List(text, _) | Node::Break(text)) = *node;
    text
}

/// JSON writes `東` as `\u6771`, and Python's escapes are mostly the same.
fn unescaped(text: &str) -> String {
    let as_json = || serde_json::from_str::<String>(&format!("\"{}\"", text.replace("\\'", "'"))).ok();
    let plain = text.contains('\\').then(as_json).flatten().filter(|plain| !plain.contains(char::is_control));
    fold(plain.as_deref().unwrap_or(text))
}
