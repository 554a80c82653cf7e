//! Bytes, perhaps gzipped, to an XML document.

use std::io::Read;

use roxmltree::Document;

use super::GZIP_MARK;
use crate::base::limits::{self, Limit};
use crate::base::text::{Source, decode};
use crate::{Error, message};

/// Saved disassemblies nest once for each piece.
const XML_NESTING: Limit = Limit { what: "levels of XML", most: 500 };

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
