//! Two passes come before the grammar. One folds full-width punctuation outside strings and comments. The other matches
//! brackets, so that an error can point at the one that is wrong.

use crate::base::limits;
use crate::base::text::{Source, fold_char};
use crate::{Error, message};

/// `.puz` or picture text, with full-width forms folded except in strings and comments.
pub(crate) fn source(name: &str, text: &str) -> Source {
    Source::folded_by(name, text, fold_code)
}

fn fold_code(text: &str) -> String {
    #[derive(Clone, Copy)]
    enum Within {
        Code,
        Comment,
        /// `curly` says whether a curly quote opened it, and so may close it.
        String {
            curly: bool,
            escaped: bool,
        },
    }
    let is_curly = |c: char| matches!(c, '“' | '”' | '„' | '＂');
    let mut within = Within::Code;
    let mut previous = '\n';
    let fold = |written: char| {
        let (next, c) = match (within, written) {
            (_, '\n') => (Within::Code, '\n'),
            (Within::Comment, c) => (Within::Comment, c),
            (Within::String { curly, escaped: true }, c) => (Within::String { curly, escaped: false }, c),
            (Within::String { curly, .. }, c) if c == '"' || curly && is_curly(c) => (Within::Code, '"'),
            (Within::String { curly, .. }, c) => (Within::String { curly, escaped: c == '\\' }, c),
            (Within::Code, c) if c == '"' || is_curly(c) => (Within::String { curly: c != '"', escaped: false }, '"'),
            (Within::Code, c) => match fold_char(c) {
                '/' if previous == '/' => (Within::Comment, '/'),
                c => (Within::Code, c),
            },
        };
        (within, previous) = (next, c);
        c
    };
    text.chars().map(fold).collect()
}

/// The offset just past the string that opens at `start`, if it closes on its line.
pub(crate) fn string_end(text: &str, start: usize) -> Option<usize> {
    let mut bytes = text.bytes().enumerate().skip(start + 1).take_while(|&(_, byte)| byte != b'\n');
    loop {
        match bytes.next()? {
            (offset, b'"') => return Some(offset + 1),
            (_, b'\\') => drop(bytes.next()),
            _ => {}
        }
    }
}

pub(crate) fn unclosed_string(source: &Source, start: usize) -> Error {
    Error::new(message!("unclosed-string"))
        .with_hint(message!("unclosed-string-hint"))
        .at(&source.span(start..start + 1))
}

/// The text of a string literal. Only `\"` and `\\` are escapes.
pub(crate) fn unquoted(literal: &str) -> String {
    let inside = &literal[1..literal.len() - 1];
    if !inside.contains('\\') {
        return inside.to_owned();
    }
    let mut chars = inside.chars().peekable();
    let mut text = String::new();
    while let Some(c) = chars.next() {
        text.push(if c == '\\' { chars.next_if(|next| matches!(next, '"' | '\\')).unwrap_or(c) } else { c });
    }
    text
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// Points at the bracket that is wrong, which the parser cannot do, and bounds the parser's recursion.
pub(crate) fn check_brackets(source: &Source) -> Result<(), Error> {
    let text = source.text();
    let bytes = text.as_bytes();
    let closer = |open: usize| match bytes[open] {
        b'(' => ')',
        b'[' => ']',
        _ => '}',
    };
    let unclosed = |open: usize| {
        let line = text[open..].lines().next().unwrap_or_default();
        let hint = match line.split_once("//") {
            Some((_, comment)) if comment.contains(closer(open)) => {
                message!("comment-hides-bracket")
            }
            _ => message!("unclosed-bracket-hint", closer = closer(open)),
        };
        Error::new(message!("unclosed-bracket", opener = char::from(bytes[open])))
            .with_hint(hint)
            .at(&source.span(open..open + 1))
    };
    let mut open: Vec<usize> = Vec::new();
    let (mut offset, mut tokens, mut marks) = (0, 0, 0);
    while let Some(&byte) = bytes.get(offset) {
        let here = || source.span(offset..offset + 1);
        let picture = open.last().copied().filter(|&start| bytes[start] == b'{');
        tokens += u64::from(picture.is_none() && b"\n,([{=".contains(&byte));
        let goes_on_a_word = offset > 0 && is_in_word(byte) && is_in_word(bytes[offset - 1]);
        marks += u64::from(picture.is_none() && !goes_on_a_word && !b" \t\n,)]}".contains(&byte));
        match (byte, picture) {
            (b'"', _) => offset = string_end(text, offset).ok_or_else(|| unclosed_string(source, offset))? - 1,
            (b'/', _) if bytes.get(offset + 1) == Some(&b'/') => {
                offset += text[offset..].find('\n').unwrap_or(text.len())
            }
            (b'{', Some(start)) => return Err(unclosed(start)),
            (b'(' | b'[' | b')' | b']', Some(_)) => {}
            (b'(' | b'[' | b'{', _) => {
                open.push(offset);
                limits::NESTING.check(open.len()).map_err(|error| error.at(&here()))?;
            }
            (b')' | b']' | b'}', _) => match open.pop() {
                Some(start) if closer(start) == char::from(byte) => {}
                Some(start) => return Err(unclosed(start).also_at(&here(), message!("closes-something-else"))),
                None => {
                    let message = message!("closes-nothing", found = char::from(byte));
                    return Err(Error::new(message).with_hint(message!("closes-nothing-hint")).at(&here()));
                }
            },
            _ => {}
        }
        offset += 1;
    }
    limits::PUZ_TOKENS
        .check(tokens)
        .and(limits::PUZ_MARKS.check(marks))
        .map_err(|error| error.at(&source.span(0..0)))?;
    open.pop().map_or(Ok(()), |start| Err(unclosed(start)))
}
