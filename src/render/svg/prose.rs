//! Sentences in a figure, broken into lines.

use itertools::Itertools;

use super::figure::{Figure, Font};
use crate::base::text::width;

const LINE_HEIGHT: f64 = 1.45;

impl Font {
    /// The lines that `text` takes in this font's room.
    pub fn lines(self, text: &str) -> Vec<String> {
        // Sentences have narrow letters and spaces, so they are narrower than as many digits.
        let column = self.size * if self.bold { 0.62 } else { 0.54 };
        wrapped(&text.split_whitespace().join(" "), (self.room / column) as usize)
    }
}

impl Figure {
    /// A figure for each line. Empty text has none.
    pub(crate) fn paragraph(text: &str, font: Font) -> Vec<Self> {
        let line = |text: String| {
            let mut line = Self::new(font.room, LINE_HEIGHT * font.size);
            line.text_from((0.0, 0.6 * font.size), &text, Font { room: f64::INFINITY, ..font });
            line
        };
        font.lines(text).into_iter().filter(|text| !text.is_empty()).map(line).collect()
    }

    /// The same figure with paragraphs under it.
    pub(crate) fn over_lines(mut self, paragraphs: &[String]) -> Self {
        let (font, mut words) = (Font::new(13.0, self.width.max(260.0)), Self::default());
        for line in paragraphs.iter().flat_map(|text| Self::paragraph(text, font)) {
            words.place((0.0, words.height), 1.0, &line);
        }
        self.put_below(&words, font.size / 2.0);
        self
    }

    /// The same figure under a list, for a puzzle whose clues are sentences.
    pub(crate) fn under_list(&self, items: &[String]) -> Self {
        const INDENT: f64 = 18.0;
        let font = Font::new(14.5, self.width.max(560.0) - INDENT);
        let mut all = Self::default();
        for item in items {
            all.circle((4.0, all.height + 0.65 * font.size), 2.5, font.colour, "none", 0.0);
            Self::paragraph(item, font).iter().for_each(|line| all.place((INDENT, all.height), 1.0, line));
        }
        all.put_below(self, font.size);
        all
    }
}

/// Breaks at spaces, but not inside a cell's coordinates; between Chinese characters; and anywhere in text that has
/// neither. It keeps the indent.
pub(crate) fn wrapped(line: &str, columns: usize) -> Vec<String> {
    let (indent, columns) = (if line.starts_with(' ') { " " } else { "" }, columns.max(2));
    let columns_of = |c: char| width(c.encode_utf8(&mut [0; 4]));
    let (mut lines, mut rest) = (Vec::new(), line.trim_start());
    loop {
        let mut used = 0;
        let overflows = |&(at, c): &(usize, char)| {
            used += columns_of(c);
            used > columns && at > 0
        };
        let Some((end, _)) = rest.char_indices().find(overflows) else { break };
        let is_in_brackets = |at: usize| rest[..at].rfind('(') > rest[..at].rfind(')');
        // No Chinese line starts with a stop or ends with an opening bracket.
        let may_break = |before: char, after: char| {
            after == ' '
                || columns_of(before) > 1 && !"（“《".contains(before) && !"，。、；：？！）”》".contains(after)
        };
        let pairs = rest.char_indices().tuple_windows().take_while(|&(_, (at, _))| at <= end);
        let breaks = pairs.filter(|&((_, before), (at, after))| may_break(before, after) && !is_in_brackets(at));
        let cut = breaks.last().map_or(end, |(_, (at, _))| at);
        lines.push(format!("{indent}{}", &rest[..cut]));
        rest = rest[cut..].trim_start();
    }
    lines.push(format!("{indent}{rest}"));
    lines
}
