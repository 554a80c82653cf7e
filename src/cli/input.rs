//! Reads users' files. Every read goes through here, so this is where they are protected from the output.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use same_file::Handle;

use super::output::say;
use super::stop;
use crate::kinds::Registry;
use crate::{Error, FileKind, Input, Loader, PuzzleFile, Records, message};

const STDIN: &str = "-";

static FILES: Mutex<Files> = Mutex::new(Files { read: Vec::new(), output: None });

struct Files {
    /// Everything that the run has read, or keeps its state in.
    read: Vec<PathBuf>,
    /// The file that the output will replace, once that is known.
    output: Option<PathBuf>,
}

fn files() -> MutexGuard<'static, Files> {
    FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Refuses to let the output replace anything that has been read, or is read later.
pub(super) fn protect_from(output: &Path) -> Result<(), Error> {
    let mut files = files();
    files.output = Some(output.to_owned());
    files.read.iter().try_for_each(|input| check_differ(input, output))
}

/// Counts `path` among the inputs, whether or not it exists yet.
pub(super) fn protect(path: &Path) -> Result<(), Error> {
    let mut files = files();
    files.read.push(path.to_owned());
    files.output.iter().try_for_each(|output| check_differ(path, output))
}

fn check_differ(input: &Path, output: &Path) -> Result<(), Error> {
    // Opening a pipe to compare it would wait for a writer, or end it.
    let is_same = if input == Path::new(STDIN) {
        output.is_file() && matches!((Handle::stdin(), Handle::from_path(output)), (Ok(one), Ok(other)) if one == other)
    } else if input.exists() {
        input.is_file() && output.is_file() && same_file::is_same_file(input, output).unwrap_or(false)
    } else {
        super::destination::resolved(input).is_ok_and(|input| input == output)
    };
    if !is_same {
        return Ok(());
    }
    let error = Error::new(message!("output-is-input", file = output.display().to_string()));
    Err(error.with_hint(message!("output-is-input-hint")))
}

fn name(path: &Path) -> String {
    if path == Path::new(STDIN) { "<stdin>".to_owned() } else { path.display().to_string() }
}

/// A file, or standard input for `-`.
pub(super) fn read(path: &Path) -> Result<Input, Error> {
    let (name, reader) = open(path)?;
    let input = Input::read(&name, reader)?;
    // BurrTools files have an encoding of their own.
    input.note().filter(|_| FileKind::of(&input) != FileKind::BurrTools).inspect(|note| say(note));
    Ok(input)
}

/// The same with its name, to be read bit by bit.
pub(super) fn open(path: &Path) -> Result<(String, impl Read + use<>), Error> {
    let name = name(path);
    if path == Path::new(STDIN) && files().read.iter().any(|earlier| earlier == path) {
        return Err(Error::new(message!("stdin-twice")).with_hint(message!("stdin-twice-hint")));
    }
    protect(path)?;
    let reader: Box<dyn Read> = match path == Path::new(STDIN) {
        true => Box::new(std::io::stdin()),
        false => Box::new(File::open(path).map_err(|error| unreadable(&name, &error))?),
    };
    Ok((name, Watched(reader)))
}

/// A read can block after output has begun, and `--timeout` must still end the run.
struct Watched(Box<dyn Read>);

impl Read for Watched {
    fn read(&mut self, bytes: &mut [u8]) -> std::io::Result<usize> {
        stop::while_blocking(|| self.0.read(bytes))
    }
}

fn unreadable(name: &str, error: &std::io::Error) -> Error {
    let message = match error.kind() {
        std::io::ErrorKind::NotFound => message!("no-such-file", name),
        _ => message!("cannot-read", name, error = error.to_string()),
    };
    Error::new(message).with_hint(message!("cannot-read-hint"))
}

/// A path in a file is from that file's folder.
fn read_named_in(from: &str, path: &str) -> Result<Input, Error> {
    let from = files().read.iter().find(|read| name(read) == from).cloned();
    let folder = from.as_deref().and_then(Path::parent).filter(|_| path != STDIN);
    read(&folder.unwrap_or(Path::new("")).join(path))
}

pub(super) fn loader(registry: &Registry, problem: Option<&str>) -> Loader {
    problem.into_iter().fold(Loader::new().registry(registry).files(read_named_in), Loader::problem)
}

/// The text itself, if it is a link or a game ID and names no file. Such a link holds its whole puzzle.
pub(super) fn address(path: &Path) -> Option<Input> {
    let text = Input::new("address", path.to_str()?);
    (!path.exists() && FileKind::of(&text) == FileKind::Address).then_some(text)
}

/// Whether it names a `.puz` file or a shipped puzzle.
pub(super) fn is_puz(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "puz")
        || Loader::shipped_names().any(|name| path == Path::new(name))
}

/// Such a file is read bit by bit, so it can be of any length.
pub(super) fn is_named_as_records(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| ["jsonl", "ndjson"].iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

/// It takes nothing from a pipe, which holds records if it is a command's only input.
pub(super) fn holds_records(path: &Path, is_alone: bool) -> bool {
    if is_puz(path) || is_named_as_records(path) {
        return !is_puz(path);
    }
    if !path.is_file() {
        return is_alone && (path == Path::new(STDIN) || path.exists());
    }
    let input = File::open(path).ok().and_then(|file| Input::read(&name(path), file).ok());
    input.is_some_and(|input| FileKind::of(&input) == FileKind::Records)
}

pub(super) enum Opened {
    Puzzle(PuzzleFile),
    /// With the name of their file.
    Records(String, Box<Records<'static>>),
}

pub(super) fn open_puzzle_or_records(loader: &Loader, path: &Path) -> Result<Opened, Error> {
    if is_named_as_records(path) {
        let (name, reader) = open(path)?;
        return Ok(Opened::Records(name.clone(), loader.records(&name, reader).into()));
    }
    if !is_readable(path) {
        return open_puzzle(loader, path).map(Opened::Puzzle);
    }
    let input = read(path)?;
    if FileKind::of(&input) != FileKind::Records {
        return loader.open(&input).map(Opened::Puzzle);
    }
    let text = Cursor::new(input.text()?.to_owned());
    Ok(Opened::Records(input.name().to_owned(), loader.records(input.name(), text).into()))
}

fn is_readable(path: &Path) -> bool {
    path == Path::new(STDIN) || path.exists() && !path.is_dir()
}

/// A file, an address, or else the shipped puzzle of that name.
pub(super) fn open_puzzle(loader: &Loader, path: &Path) -> Result<PuzzleFile, Error> {
    if let Some(address) = address(path) {
        return loader.open(&address);
    }
    if is_readable(path) {
        return loader.open(&read(path)?);
    }
    let name = name(path);
    loader.shipped(&name).map_err(|error| match error.position() {
        Some(_) => error,
        None => Error::new(message!("no-such-puzzle", name))
            .with_hint(error.hint_words().cloned().unwrap_or_else(|| "".into())),
    })
}
