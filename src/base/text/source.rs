//! Named text, and places in it.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use unicode_normalization::UnicodeNormalization;

use super::{fold, printable};

/// A file's text with `\n` line ends and composed accents. Cheap to clone.
#[derive(Clone)]
pub(crate) struct Source(Arc<Contents>);

#[derive(Clone)]
struct Contents {
    name: String,
    text: String,
    /// The text before folding, if that differs. Errors quote this.
    written: Option<String>,
    /// The number of its first line, which is more than 1 if it is a part of a file.
    first_line: usize,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        Self::verbatim(name, tidy(text))
    }

    /// For text that is known to need no tidying.
    pub fn verbatim(name: &str, text: String) -> Self {
        Self(Arc::new(Contents { name: name.to_owned(), text, written: None, first_line: 1 }))
    }

    /// Text in which full-width punctuation and digits and unusual spaces read as plain ones.
    pub fn folded(name: &str, text: &str) -> Self {
        Self::folded_by(name, text, fold)
    }

    /// `fold` must give one character for each, so that columns stay the same.
    pub fn folded_by(name: &str, text: &str, fold: impl FnOnce(&str) -> String) -> Self {
        let written = tidy(text);
        let text = fold(&written);
        Self(Arc::new(Contents {
            name: name.to_owned(),
            written: (written != text).then_some(written),
            text,
            first_line: 1,
        }))
    }

    /// The same text as it was written, folded in another way.
    pub fn refolded(&self, fold: impl FnOnce(&str) -> String) -> Self {
        Self::folded_by(self.name(), self.0.written.as_ref().unwrap_or(&self.0.text), fold)
            .starting_on(self.first_line())
    }

    /// The same text as the part of its file that starts on this line.
    pub fn starting_on(mut self, line: usize) -> Self {
        Arc::make_mut(&mut self.0).first_line = line;
        self
    }

    pub fn first_line(&self) -> usize {
        self.0.first_line
    }

    /// Whether it is this very source, and not one with equal text.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The text before any folding.
    pub fn as_written(&self) -> &str {
        self.0.written.as_ref().unwrap_or(&self.0.text)
    }

    pub fn span(&self, bytes: Range<usize>) -> Span {
        Span { source: self.clone(), bytes }
    }

    pub fn whole(&self) -> Span {
        self.span(0..self.text().len())
    }

    /// The place of `part`, which must be a slice of [`Self::text`].
    pub fn span_of(&self, part: &str) -> Span {
        let start = part.as_ptr() as usize - self.text().as_ptr() as usize;
        self.span(start..start + part.len())
    }
}

fn tidy(text: &str) -> String {
    // Chinese is never composed, and looking each character up would take as long as parsing it.
    let is_plain =
        |c: char| matches!(c, '\0'..='\x0c' | '\x0e'..='\x7f' | '一'..='\u{9fff}' | '、' | '。' | '！'..='～');
    let is_invisible = |c: &char| matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}');
    let line_end = |c: char| if matches!(c, '\u{85}' | '\u{2028}' | '\u{2029}') { '\n' } else { c };
    let mut tidy = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        if line.chars().all(is_plain) {
            tidy.push_str(line);
        } else {
            let lines = line.replace("\r\n", "\n").replace('\r', "\n");
            tidy.extend(lines.chars().filter(|c| !is_invisible(c)).map(line_end).nfc());
        }
    }
    tidy
}

/// A stretch of a [`Source`].
#[derive(Clone)]
pub(crate) struct Span {
    pub source: Source,
    pub bytes: Range<usize>,
}

/// The line that an error quotes.
pub(crate) struct Excerpt {
    pub file: String,
    pub line: usize,
    pub text: String,
    pub marked: Range<usize>,
}

/// The source of what no one wrote.
static NOWHERE: LazyLock<Source> = LazyLock::new(|| Source::new("", ""));

impl Span {
    /// The place of what no one wrote, such as an expression from Rust. An error about that is placed further out.
    pub fn nowhere() -> Self {
        NOWHERE.whole()
    }

    pub fn is_nowhere(&self) -> bool {
        self.source.is_same(&NOWHERE)
    }

    pub fn text(&self) -> &str {
        &self.source.text()[self.bytes.clone()]
    }

    pub fn is_same_place(&self, other: &Self) -> bool {
        self.source.is_same(&other.source) && self.bytes == other.bytes
    }

    /// Line and column, from 1. Columns count characters.
    pub fn position(&self) -> (usize, usize) {
        let before = &self.source.text()[..self.bytes.start];
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        (before.matches('\n').count() + self.source.first_line(), before[line_start..].chars().count() + 1)
    }

    pub fn line(&self) -> usize {
        self.position().0
    }

    /// Its first line, before any folding.
    pub fn written_line(&self) -> String {
        self.source.as_written().split('\n').nth(self.line() - self.source.first_line()).unwrap_or("").to_owned()
    }

    pub fn excerpt(&self) -> Excerpt {
        const MOST_MARKED: usize = 80;
        let (line, column) = self.position();
        let marked = self.text().chars().take_while(|&c| c != '\n').take(MOST_MARKED).count();
        let text: String = self.written_line().chars().take(column + 4 * MOST_MARKED).collect();
        let mut text = printable(&text.replace('\t', " ")).into_owned();
        // An empty line would not be quoted at all.
        text.push('\n');
        let offset = |chars: usize| text.char_indices().nth(chars).map_or(text.len() - 1, |(offset, _)| offset);
        let marked = offset(column - 1)..offset(column - 1 + marked);
        Excerpt { file: printable(self.source.name()).into_owned(), line, text, marked }
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{:?}", self.source.name(), self.bytes)
    }
}
