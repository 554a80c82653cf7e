//! BurrTools' `.xmpuzzle` files, as `.puz` text.

mod read;
mod write;

use std::io::Read;

use flate2::read::MultiGzDecoder;

use super::xml::{self, GZIP_MARK};
use crate::base::text::Source;
use crate::model::AssemblyProblem;
use crate::{Error, Input, Message, Setting, message};

pub(crate) fn caveat() -> Message {
    message!("burr-caveat")
}

pub(crate) fn count_may_change() -> Message {
    message!("burr-count-may-change", distinct = Setting::Distinct)
}

/// One problem of a file.
struct NamedProblem {
    title: String,
    piece_names: Vec<String>,
    problem: AssemblyProblem,
}

pub(crate) struct Conversion {
    pub text: String,
    pub problem: AssemblyProblem,
    /// Why the text cannot be relied on for BurrTools' number of assemblies, if it cannot.
    pub departure: Option<&'static str>,
}

/// Whether it is XML whose root is `puzzle`, perhaps gzipped. Only its start is looked at.
pub(crate) fn is_burr(input: &Input) -> bool {
    const ENOUGH_BYTES: usize = 4096;
    let start = if input.bytes().starts_with(GZIP_MARK) {
        let mut unpacked = Vec::new();
        let read = MultiGzDecoder::new(input.bytes()).take(ENOUGH_BYTES as u64).read_to_end(&mut unpacked);
        // No other format is gzipped, so this one's reader is the one to say what is wrong.
        if read.is_err() || unpacked.trim_ascii().is_empty() {
            return true;
        }
        String::from_utf8_lossy(&unpacked).into_owned()
    } else {
        let text = input.text().map_or_else(|_| String::from_utf8_lossy(input.bytes()), Into::into);
        text.chars().take(ENOUGH_BYTES).collect()
    };
    xml::root(&start) == Some("puzzle")
}

/// `problem` is a number from 1 or a name, and is needed if there are several.
pub(crate) fn convert(name: &str, bytes: &[u8], problem: Option<&str>) -> Result<Conversion, Error> {
    let source = Source::new(name, &xml::text(name, bytes)?);
    let named = read::problem(&source, &xml::parse(&source)?, problem)?;
    let departure = named.problem.departure();
    Ok(Conversion { text: write::puz(&named, departure), problem: named.problem, departure })
}
