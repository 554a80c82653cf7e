//! What the readers of XML share: unpacking, parsing, and choosing one of a file's puzzles.

use std::io::Read;

use itertools::Itertools;
use roxmltree::{Document, Node};

use crate::base::limits::{self, Limit};
use crate::base::message::Joint;
use crate::base::text::{Source, decode};
use crate::{Error, Message, Setting, message};

pub(super) const GZIP_MARK: &[u8] = b"\x1f\x8b";

/// Saved disassemblies nest once for each piece.
const XML_NESTING: Limit = Limit { what: "levels of XML", most: 500 };

/// The name of the outermost element, if the text starts as XML does.
pub(super) fn root(text: &str) -> Option<&str> {
    let tags = text.trim_start_matches('\u{feff}').trim_start().strip_prefix('<')?;
    tags.split('<').find(|tag| !tag.starts_with(['?', '!']))?.split(|c: char| !c.is_alphanumeric()).next()
}

/// The one of these, each with any name, that is `wanted` by its number from 1 or its name. `None` if there are none.
pub(super) fn chosen<'a>(
    source: &Source,
    puzzles: &[(Node<'a, 'a>, Option<&str>)],
    wanted: Option<&str>,
) -> Result<Option<Node<'a, 'a>>, Error> {
    let numbered = |wanted: &str| puzzles.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
    let named = |wanted: &str| puzzles.iter().filter(|(_, name)| *name == Some(wanted)).exactly_one().ok();
    let each = puzzles.iter().zip(1..).map(|((_, name), number)| format!("{number} ({})", name.unwrap_or("unnamed")));
    let listed = Message::some_of(each, 30, Joint::Or);
    let choose =
        |message: Message| Error::new(message).with_hint(message!("burr-choose", problem = Setting::Problem, listed));
    match (wanted, puzzles) {
        (_, []) => Ok(None),
        (None, [(only, _)]) => Ok(Some(*only)),
        (None, _) => Err(choose(message!("burr-several-problems", file = source.name(), count = puzzles.len()))),
        (Some(wanted), _) => {
            let found = numbered(wanted).or_else(|| named(wanted));
            found.map(|&(node, _)| Some(node)).ok_or_else(|| choose(message!("burr-no-such-problem", wanted)))
        }
    }
}

pub(super) fn parse(source: &Source) -> Result<Document<'_>, Error> {
    check_nesting(source)?;
    Document::parse(source.text()).map_err(|error| {
        let line = source.text().split('\n').nth(error.pos().row as usize - 1).unwrap_or(source.text());
        let column = line.char_indices().nth(error.pos().col as usize - 1).map_or(0, |(offset, _)| offset);
        Error::new(message!("not-xml", error = error.to_string()))
            .with_hint(message!("not-xml-hint"))
            .at(&source.span_of(&line[column..]))
    })
}

pub(super) fn text(name: &str, bytes: &[u8]) -> Result<String, Error> {
    let mut unpacked = Vec::new();
    if bytes.starts_with(GZIP_MARK) {
        let read =
            flate2::read::MultiGzDecoder::new(bytes).take(limits::FILE_BYTES.most + 1).read_to_end(&mut unpacked);
        read.map_err(|error| {
            Error::new(message!("cannot-unpack", name, error = error.to_string()))
                .with_hint(message!("cannot-unpack-hint"))
        })?;
        if unpacked.len() as u64 > limits::FILE_BYTES.most {
            return Err(limits::FILE_BYTES.exceeded(format!("over {} once unpacked", limits::FILE_BYTES.most)));
        }
    }
    let bytes = if unpacked.is_empty() { bytes } else { &unpacked };
    // BurrTools itself writes Latin-1 without saying so.
    let unicode = decode(name, bytes).ok().filter(|decoded| decoded.note.is_none());
    Ok(unicode.map_or_else(|| encoding_rs::mem::decode_latin1(bytes).into_owned(), |decoded| decoded.text))
}

/// The XML parser recurses, so its depth is bounded first.
fn check_nesting(source: &Source) -> Result<(), Error> {
    let mut depth = 0usize;
    for tag in source.text().split('<').skip(1).filter(|tag| !tag.starts_with(['?', '!'])) {
        let outside_quotes = tag.split(['"', '\'']).step_by(2);
        let closes_itself = outside_quotes
            .filter_map(|part| part.split_once('>'))
            .next()
            .is_some_and(|(inside, _)| inside.ends_with('/'));
        depth = if tag.starts_with('/') { depth.saturating_sub(1) } else { depth + usize::from(!closes_itself) };
        XML_NESTING.check(depth).map_err(|error| error.at(&source.span_of(tag)))?;
    }
    Ok(())
}
