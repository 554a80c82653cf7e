//! Cuts a stream of any length into numbered lines, and drops those that are blank or comments.

use std::borrow::Cow;
use std::io::{ErrorKind, Read};

use encoding_rs::{Decoder, Encoding, UTF_8};
use itertools::Itertools;

use super::entry::{is_one_word, picture_on, says_something};
use crate::base::limits;
use crate::base::text::{Source, Span, decode};
use crate::{Error, Grid, message};

/// Enough lines to keep every thread busy until the next read.
const READ_BYTES: usize = 1 << 20;
/// Old programs end a file with Ctrl-Z.
const END_OF_FILE: u8 = 0x1a;
const LONGEST_BYTE_ORDER_MARK: usize = 3;

pub(crate) struct Line {
    /// From 1.
    pub number: u64,
    bytes: Vec<u8>,
}

impl Line {
    /// Without the space around it. `file` names it in errors.
    pub fn text(&self, file: &str) -> Result<Cow<'_, str>, Error> {
        if let Some(text) = str::from_utf8(&self.bytes).ok().filter(|text| !text.contains('\0')) {
            return Ok(text.trim().into());
        }
        decode(file, &self.bytes).map(|decoded| decoded.text.trim().to_owned().into()).map_err(|fault| {
            let hint = message!("lines-not-text-hint");
            Error::new(fault.words().clone())
                .with_hint(hint)
                .at(&self.span(file, &String::from_utf8_lossy(&self.bytes)))
        })
    }

    /// `board` is the grid, unless the picture shapes it.
    pub fn picture(&self, file: &str, board: Option<&Grid>) -> Result<Cow<'_, str>, Error> {
        let located = |error: Error, text: &str| error.at(&self.span(file, text));
        match self.text(file)? {
            Cow::Borrowed(text) => picture_on(text, board).map_err(|error| located(error, text)),
            Cow::Owned(text) => {
                Ok(picture_on(&text, board).map_err(|error| located(error, &text))?.into_owned().into())
            }
        }
    }

    /// The place of `text`, which is all or part of this line.
    pub fn span(&self, file: &str, text: &str) -> Span {
        Source::new(file, text).starting_on(self.number as usize).whole()
    }
}

pub(crate) struct Lines<'a> {
    name: String,
    reader: Box<dyn Read + 'a>,
    /// The grid, unless the pictures shape it. It tells a picture that starts with `#` from a comment.
    board: Option<Grid>,
    has_comments: bool,
    /// Whether the first bytes have been seen, and then for UTF-16 its decoder.
    has_begun: bool,
    decoder: Option<Decoder>,
    /// The start of a line whose end has not come yet.
    unfinished: Vec<u8>,
    follows_return: bool,
    lines_ended: u64,
    has_ended: bool,
}

impl<'a> Lines<'a> {
    pub fn new(name: &str, reader: impl Read + 'a, board: Option<Grid>) -> Self {
        Self {
            name: name.to_owned(),
            reader: Box::new(reader),
            board,
            has_comments: true,
            has_begun: false,
            decoder: None,
            unfinished: Vec::new(),
            follows_return: false,
            lines_ended: 0,
            has_ended: false,
        }
    }

    /// For lines that may start with anything. Only the blank ones are dropped.
    pub fn without_comments(name: &str, reader: impl Read + 'a) -> Self {
        Self { has_comments: false, ..Self::new(name, reader, None) }
    }

    /// At least one line, unless there are no more. It waits for no more than that, so a pipe gets prompt answers.
    pub fn next_lines(&mut self) -> Result<Vec<Line>, Error> {
        let mut lines = Vec::new();
        while lines.is_empty() && !self.has_ended {
            let bytes = self.read_text()?;
            let ends = memchr::memchr2_iter(b'\n', b'\r', &bytes).map(|end| end + 1).chain([bytes.len()]);
            for (start, end) in std::iter::once(0).chain(ends).tuple_windows().filter(|(start, end)| start < end) {
                let part = &bytes[start..end];
                let follows_return = std::mem::replace(&mut self.follows_return, part.ends_with(b"\r"));
                match part {
                    b"\n" if follows_return => {}
                    [text @ .., b'\n' | b'\r'] => lines.extend(self.end_line(text)),
                    text => self.unfinished.extend(text),
                }
            }
            if self.unfinished.len() as u64 > limits::FILE_BYTES.most {
                let message = message!("endless-line", line = self.lines_ended + 1, file = self.name);
                return Err(Error::new(message).with_hint(message!("endless-line-hint")));
            }
            if self.has_ended {
                lines.extend(self.end_line(&[]));
            }
        }
        Ok(lines)
    }

    fn end_line(&mut self, rest: &[u8]) -> Option<Line> {
        self.lines_ended += 1;
        let mut bytes = [&std::mem::take(&mut self.unfinished), rest].concat();
        // Files that were joined have a byte-order mark in the middle.
        if bytes.starts_with("\u{feff}".as_bytes()) {
            bytes.drain(.."\u{feff}".len());
        }
        if !self.has_comments {
            let is_blank = bytes.iter().all(|&byte| byte.is_ascii_whitespace() || byte == END_OF_FILE);
            return (!is_blank).then_some(Line { number: self.lines_ended, bytes });
        }
        let is_word = !bytes.is_empty() && is_one_word(&bytes);
        (is_word || says_something(&String::from_utf8_lossy(&bytes), self.board.as_ref()))
            .then_some(Line { number: self.lines_ended, bytes })
    }

    /// The next bytes, in UTF-8 if they came as UTF-16.
    fn read_text(&mut self) -> Result<Vec<u8>, Error> {
        let mut bytes = self.read()?;
        if !std::mem::replace(&mut self.has_begun, true) {
            while bytes.len() < LONGEST_BYTE_ORDER_MARK && !bytes.is_ascii() && !self.has_ended {
                bytes.extend(self.read()?);
            }
            let encoding = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
            self.decoder = encoding.filter(|&encoding| encoding != UTF_8).map(Encoding::new_decoder);
        }
        let Some(decoder) = &mut self.decoder else { return Ok(bytes) };
        let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
        let _ = decoder.decode_to_string(&bytes, &mut text, self.has_ended);
        Ok(text.into_bytes())
    }

    fn read(&mut self) -> Result<Vec<u8>, Error> {
        let mut bytes = vec![0; READ_BYTES];
        let length = loop {
            match self.reader.read(&mut bytes) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                outcome => break outcome,
            }
        };
        bytes.truncate(length.map_err(|error| {
            Error::new(message!("cannot-read", name = self.name, error = error.to_string()))
                .with_hint(message!("cannot-read-hint"))
        })?);
        self.has_ended = bytes.is_empty();
        Ok(bytes)
    }
}
