//! A file's contents, as the caller hands them over.

use std::fmt;
use std::io::Read;
use std::sync::{Arc, OnceLock};

use super::error::Error;
use super::limits::FILE_BYTES;
use super::note::Note;
use super::text::{Decoded, Source, Span, decode};
use crate::message;

/// The contents of a file, or any other text or bytes, with the name that stands for it in errors. Cheap to clone.
///
/// Bytes may be in UTF-8, UTF-16 or a common older encoding.
#[derive(Clone)]
pub struct Input(Arc<Contents>);

struct Contents {
    name: String,
    bytes: Vec<u8>,
    decoded: OnceLock<Result<Decoded, Error>>,
}

impl Input {
    /// Text or bytes under this name.
    pub fn new(name: &str, contents: impl Into<Vec<u8>>) -> Self {
        Self(Arc::new(Contents { name: name.to_owned(), bytes: contents.into(), decoded: OnceLock::new() }))
    }

    /// Everything that `reader` gives. An endless one is an error, once it passes the limit on a file's size.
    pub fn read(name: &str, reader: impl Read) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        reader.take(FILE_BYTES.most + 1).read_to_end(&mut bytes).map_err(|error| {
            Error::new(message!("cannot-read", name, error = error.to_string())).with_hint(message!("cannot-read-hint"))
        })?;
        if bytes.len() as u64 > FILE_BYTES.most {
            return Err(FILE_BYTES.exceeded(format!("over {}", FILE_BYTES.most)));
        }
        Ok(Self::new(name, bytes))
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Its text, unless it is not text.
    pub fn text(&self) -> Result<&str, Error> {
        self.decoded().as_ref().map(|decoded| decoded.text.as_str()).map_err(Error::clone)
    }

    /// Says which encoding was taken, if that had to be inferred.
    pub fn note(&self) -> Option<Note> {
        self.decoded().as_ref().ok()?.note.clone().map(Note::new)
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    pub(crate) fn source(&self) -> Result<Source, Error> {
        Ok(Source::new(self.name(), self.text()?))
    }

    /// The place of all its text, for an error about the whole of it.
    pub(crate) fn span(&self) -> Span {
        Source::new(self.name(), self.text().unwrap_or("")).whole()
    }

    fn decoded(&self) -> &Result<Decoded, Error> {
        self.0.decoded.get_or_init(|| decode(self.name(), self.bytes()))
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Input").field(&self.name()).finish()
    }
}
