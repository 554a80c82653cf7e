//! Bytes to text, however an editor or a spreadsheet saved them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::Source;
use crate::base::limits;
use crate::{Error, Message, message};

/// Decoded text, and a note for the user if its encoding had to be inferred.
pub(crate) struct Decoded {
    pub text: String,
    pub note: Option<Message>,
}

/// Goes by a byte-order mark, then tries UTF-8, and then asks the detector.
pub(crate) fn decode(name: &str, bytes: &[u8]) -> Result<Decoded, Error> {
    limits::FILE_BYTES.check(bytes.len())?;
    let known = Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or(str::from_utf8(bytes).ok().map(|_| UTF_8));
    let (text, encoding, is_malformed) = known.unwrap_or_else(|| detect(bytes)).decode(bytes);
    if !is_malformed && !text.contains('\0') {
        let note = known.is_none().then(|| message!("read-in-encoding", name, encoding = encoding.name()));
        return Ok(Decoded { text: text.into_owned(), note });
    }
    let source = Source::new(name, &text);
    let place = source.text().find(['\u{fffd}', '\0']).unwrap_or(0);
    Err(Error::new(message!("not-text", name)).with_hint(message!("not-text-hint")).at(&source.span(place..place)))
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // The detector is made for prose. Unless it is told to expect Chinese, it takes a board of single Chinese
    // characters with spaces between them for Korean or Cyrillic. Singapore's domain makes it expect both scripts.
    detector.guess(Some(b"sg"), Utf8Detection::Deny)
}

/// The plain form of a full-width character, an unusual space or a dash. Always one character for one.
pub(crate) fn fold_char(c: char) -> char {
    match c {
        _ if c.is_ascii() => c,
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        '。' => '.',
        '、' => ',',
        '【' => '[',
        '】' => ']',
        '\u{2010}'..='\u{2014}' | '\u{2212}' => '-',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

pub(crate) fn fold(text: &str) -> String {
    text.chars().map(fold_char).collect()
}
