//! Standard output, files that are replaced whole, and messages on standard error.

use std::fs::{File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::destination::Destination;
use super::failure::answer_in_json;
use super::{Failure, Outcome, language, stop};
use crate::{Error, Message, Note, message, printable};

const BUFFER_BYTES: usize = 1 << 16;

/// What can be said on standard error.
pub(super) trait Line {
    fn worded(&self) -> String;
}

impl Line for Message {
    fn worded(&self) -> String {
        self.in_language(language::for_people())
    }
}

impl Line for Note {
    fn worded(&self) -> String {
        self.in_language(language::for_people()).to_string()
    }
}

/// A line that is worded already.
impl Line for str {
    fn worded(&self) -> String {
        self.to_owned()
    }
}

impl Line for String {
    fn worded(&self) -> String {
        self.clone()
    }
}

impl<T: Line + ?Sized> Line for &T {
    fn worded(&self) -> String {
        (**self).worded()
    }
}

/// If the line cannot be written, there is nobody to tell.
pub(super) fn say(line: impl Line) {
    let _ = stop::while_blocking(|| writeln!(io::stderr(), "{}", printable(&line.worded())));
}

pub(super) fn note(words: Message) {
    say(message!("note", words));
}

pub(super) fn report(error: &Error) {
    let _ = writeln!(anstream::stderr(), "{}", error.in_language(language::for_people()).in_colour());
}

pub(super) fn stdout_shows_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// Nothing reaches a regular file unless [`Self::finish`] or [`Self::publish`] is called.
pub(super) struct Output {
    name: String,
    writer: BufWriter<Target>,
    is_empty: bool,
    /// The first write that failed. The library only passes on that one did.
    failure: Option<Failure>,
}

enum Target {
    Stream(Box<dyn Write>),
    Replacing(NamedTempFile, PathBuf),
}

impl Output {
    /// `name` is the path as the user wrote it.
    pub fn open(name: &str, destination: &Destination) -> Outcome<Self> {
        let stream = |file: File| Target::Stream(Box::new(file));
        let target = match destination {
            Destination::StandardOutput if stdout_shows_colour() => Ok(Target::Stream(Box::new(anstream::stdout()))),
            Destination::StandardOutput => Ok(Target::Stream(Box::new(io::stdout()))),
            Destination::Stream(path) => {
                stop::while_blocking(|| OpenOptions::new().append(true).open(path)).map(stream)
            }
            Destination::File(path) => replacement(path),
        };
        let writer = BufWriter::with_capacity(BUFFER_BYTES, target.map_err(|error| failure(name, &error))?);
        Ok(Self { name: name.to_owned(), writer, is_empty: true, failure: None })
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Puts a failure to write in the place of the error that it caused.
    pub fn explain<T>(&mut self, result: Result<T, Error>) -> Outcome<T> {
        result.map_err(|error| self.failure.take().unwrap_or(Failure::Error(error)))
    }

    /// Puts what has been written in the file's place now, and adds the rest to it, so a run that is killed keeps its work.
    pub fn publish(&mut self) -> io::Result<()> {
        self.flush()?;
        let published = self.writer.get_mut().publish();
        self.remember(published)
    }

    /// With nothing written, an earlier file is better than an empty one, and stays.
    pub fn finish(mut self) -> Outcome<()> {
        self.flush().map_err(|error| failure(&self.name, &error))?;
        match self.writer.into_parts().0 {
            Target::Replacing(file, path) if !self.is_empty => {
                put_in_place(file, &path).map_err(|error| failure(&self.name, &error))
            }
            _ => Ok(()),
        }
    }

    /// For a run that may have been stopped before it found anything. A program that reads a pipe then still needs
    /// something to parse, but a file keeps what it had.
    pub fn finish_unless(mut self, is_fruitless: bool) -> Outcome<()> {
        self.is_empty |= is_fruitless;
        self.finish()
    }

    pub fn write_whole(mut self, contents: &[u8]) -> Outcome<()> {
        self.is_empty &= contents.is_empty();
        self.writer.write_all(contents).map_err(|error| failure(&self.name, &error))?;
        self.finish()
    }

    fn remember<T>(&mut self, result: io::Result<T>) -> io::Result<T> {
        result.inspect_err(|error| _ = self.failure.get_or_insert_with(|| failure(&self.name, error)))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        stop::wind_up();
        self.is_empty &= bytes.is_empty();
        let result = self.writer.write(bytes);
        self.remember(result)
    }

    fn flush(&mut self) -> io::Result<()> {
        let result = self.writer.flush();
        self.remember(result)
    }
}

impl Target {
    fn publish(&mut self) -> io::Result<()> {
        let Self::Replacing(file, _) = self else { return Ok(()) };
        let same_file = Self::Stream(Box::new(file.as_file().try_clone()?));
        match std::mem::replace(self, same_file) {
            Self::Replacing(file, path) => put_in_place(file, &path),
            Self::Stream(_) => Ok(()),
        }
    }
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            // In pieces, so that a reader that is only slow can be told from one that has stalled.
            Self::Stream(stream) => {
                answer_in_json(false);
                stop::while_blocking(|| stream.write(&bytes[..bytes.len().min(BUFFER_BYTES)]))
            }
            Self::Replacing(file, _) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Stream(stream) => stop::while_blocking(|| stream.flush()),
            Self::Replacing(..) => Ok(()),
        }
    }
}

/// A new file beside `path`, with its permissions.
fn replacement(path: &Path) -> io::Result<Target> {
    let create = |temporary: &Path| OpenOptions::new().write(true).create_new(true).open(temporary);
    let folder = path.parent().unwrap_or(path);
    let file = tempfile::Builder::new().prefix(".engine-").suffix(".tmp").make_in(folder, create)?;
    stop::note_unfinished(file.path());
    if let Ok(existing) = path.metadata() {
        file.as_file().set_permissions(existing.permissions())?;
    }
    Ok(Target::Replacing(file, path.to_owned()))
}

/// After this, a power cut leaves either the old file or the new one.
fn put_in_place(file: NamedTempFile, path: &Path) -> io::Result<()> {
    file.as_file().sync_all()?;
    file.persist(path).map_err(|error| error.error)?;
    // The rename is an entry of the folder. Some systems cannot sync a folder, and there is nothing more to do there.
    let _ = File::open(path.parent().unwrap_or(path)).and_then(|folder| folder.sync_all());
    Ok(())
}

pub(super) fn failure(name: &str, error: &io::Error) -> Failure {
    if error.kind() == io::ErrorKind::BrokenPipe {
        return Failure::ClosedPipe;
    }
    // The cause may go on to name the temporary file, which means nothing to the user.
    let cause = error.to_string();
    let cause = cause.split(" at path ").next().unwrap_or(&cause);
    Error::new(message!("cannot-write", name, cause)).with_hint(message!("cannot-write-hint")).into()
}
