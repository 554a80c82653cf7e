//! The one way in which bytes become text, and the helpers that keep users' text harmless and aligned.

mod decode;
mod source;
mod translated;
mod words;

pub(crate) use decode::{Decoded, decode, fold, fold_char};
pub(crate) use source::{Source, Span};
pub(crate) use translated::Translated;
pub use words::printable;
pub(crate) use words::{centred, joined, nearest, plural, suggestion, width, xml_text};
