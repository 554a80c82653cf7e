//! From a file of any format to a [`PuzzleFile`].

use std::fmt;
use std::sync::Arc;

use super::PuzzleFile;
use super::answers::{Deck, Inventory};
use crate::base::text::{Source, nearest};
use crate::formats::{burr, dlx, foreign, params, used};
use crate::kinds::Registry;
use crate::language::{Environment, ParsedFile, SHIPPED, shipped};
use crate::{Contest, Error, FileKind, Input, Message, Note, Params, Setting, message};

/// Opens puzzles in any format. The default knows the built-in kinds, and can read no other file.
#[derive(Clone, Default)]
pub struct Loader {
    environment: Environment,
    problem: Option<String>,
}

impl Loader {
    /// The default loader.
    pub fn new() -> Self {
        Self::default()
    }

    /// The constraint kinds that files may use.
    #[must_use]
    pub fn registry(mut self, registry: &Registry) -> Self {
        self.environment.registry = registry.clone();
        self
    }

    /// How to get a file that is named by a path. `read` is given the name of the file in which the path is written,
    /// which is empty if it is in none, and then the path.
    #[must_use]
    pub fn files(mut self, read: impl Fn(&str, &str) -> Result<Input, Error> + Send + Sync + 'static) -> Self {
        self.environment.files = Some(Arc::new(read));
        self
    }

    /// A `.puz` file with an `address` statement, so that addresses of its genre can be opened. It comes before any
    /// shipped genre of that name.
    #[must_use]
    pub fn genre(mut self, file: &Input) -> Self {
        self.environment.genres.push(file.clone());
        self
    }

    /// Which puzzle to take from a file that holds several: its number from 1, or its name.
    #[must_use]
    pub fn problem(mut self, problem: &str) -> Self {
        self.problem = Some(problem.to_owned());
        self
    }

    /// Opens a file in any format that holds a puzzle, or text that is a link to one. [`FileKind::of`] says which it is.
    pub fn open(&self, input: &Input) -> Result<PuzzleFile, Error> {
        match FileKind::of(input) {
            FileKind::BurrTools => self.read_burr(input, message!("burr-count-differs", distinct = Setting::Distinct)),
            FileKind::Matrix => {
                let (matrix, warning) = dlx::read(&Source::folded(input.name(), input.text()?))?;
                Ok(PuzzleFile::of_matrix(input.name(), matrix, warning.into_iter().collect()))
            }
            // The parser says best what is wrong with text that may have been meant as a puzzle.
            FileKind::Puzzle | FileKind::Other => {
                let text = input.text()?;
                self.parse(input.name(), text).map_err(|error| match Deck::is_several_files(text) {
                    true => error.with_hint(message!("several-files-hint", mark = Deck::FILE_MARK)),
                    false => error,
                })
            }
            kind => self.import(kind, input, false)?.ok_or_else(|| no_puzzle(input, kind)),
        }
    }

    /// Opens a link or another program's file as a `.puz` file, which [`PuzzleFile::text`] then gives. If some
    /// rules could not be read, a note warns of them, and the file does not build until they are written in.
    pub fn convert(&self, input: &Input) -> Result<PuzzleFile, Error> {
        match FileKind::of(input) {
            FileKind::BurrTools => self.read_burr(input, burr::count_may_change()),
            kind @ (FileKind::Puzzle | FileKind::Matrix) => {
                let error = Error::new(message!("needs-no-converting", name = input.name(), kind));
                Err(error.with_hint(message!("needs-no-converting-hint")))
            }
            kind => self.import(kind, input, true)?.ok_or_else(|| {
                let error = Error::new(message!("cannot-convert", name = input.name(), kind));
                error.with_hint(message!("cannot-convert-hint"))
            }),
        }
    }

    /// `None` unless it is a puzzle in another program's format.
    fn import(&self, kind: FileKind, input: &Input, may_be_draft: bool) -> Result<Option<PuzzleFile>, Error> {
        let Some(imported) = foreign::convert(kind, input, self.problem.as_deref(), &self.environment)? else {
            return Ok(None);
        };
        let imported = if may_be_draft { imported.or_draft() } else { imported.whole(input)? };
        let parsed = ParsedFile::new(&format!("{} (converted)", input.name()), &imported.text, &self.environment)?;
        Ok(Some(PuzzleFile::of_parsed(parsed, imported.notes)))
    }

    /// `remark` is noted if BurrTools counts distinct solutions otherwise than a `.puz` file would.
    fn read_burr(&self, input: &Input, remark: Message) -> Result<PuzzleFile, Error> {
        let converted = burr::convert(input.name(), input.bytes(), self.problem.as_deref())?;
        let (mut environment, mut notes) = (self.environment.clone(), vec![Note::new(burr::caveat())]);
        if let Some(reason) = converted.departure {
            environment.original = Some(Arc::new(converted.problem));
            notes.push(Note::new(message!("remark-with-reason", remark, reason)));
        }
        let parsed = ParsedFile::new(&format!("{} (converted)", input.name()), &converted.text, &environment)?;
        Ok(PuzzleFile::of_parsed(parsed, notes))
    }

    /// One of the puzzles that are built in, such as `calendar`, by any of its [names](PuzzleFile::names).
    pub fn shipped(&self, name: &str) -> Result<PuzzleFile, Error> {
        if let Some((name, text)) = shipped::find(name) {
            return self.parse(&format!("{name}.puz"), text);
        }
        let file_name = name.rsplit('/').next().unwrap_or(name);
        let hint = match nearest(file_name.strip_suffix(".puz").unwrap_or(file_name), Self::shipped_names()) {
            Some(near) => message!("near-shipped", near),
            None => message!("no-such-shipped-hint"),
        };
        Err(Error::new(message!("no-such-shipped", name)).with_hint(hint))
    }

    /// The names of the puzzles that are built in, in alphabetical order.
    pub fn shipped_names() -> impl Iterator<Item = &'static str> {
        SHIPPED.iter().map(|(name, _)| *name)
    }

    /// The shipped puzzles and the constraint kinds, for a person to choose from.
    pub fn inventory(&self) -> Result<Inventory, Error> {
        Ok(Inventory { puzzles: self.shipped_by_group(shipped::head)?, registry: self.environment.registry.clone() })
    }

    /// In the order in which they are listed. Only that `part` of each one's text is read.
    pub(super) fn shipped_by_group(&self, part: fn(&str) -> &str) -> Result<Vec<(&'static str, PuzzleFile)>, Error> {
        let puzzles = SHIPPED.iter().map(|&(name, text)| Ok((name, self.parse(&format!("{name}.puz"), part(text))?)));
        let mut puzzles = puzzles.collect::<Result<Vec<_>, Error>>()?;
        puzzles.sort_by_cached_key(|(_, file)| {
            file.parsed(&"").ok().map(|file| file.group()).map(|(rank, heading)| (rank, heading.to_string()))
        });
        Ok(puzzles)
    }

    /// A picture as a person gives one: in braces, or as the path of a file. `name` stands for the former in errors.
    pub fn picture(&self, name: &str, value: &str) -> Result<Input, Error> {
        let picture = self.environment.picture("", name, value)?;
        Ok(foreign::sokoban_picture(&picture, self.problem.as_deref())?.unwrap_or(picture))
    }

    /// Reads values for the params of `file` from TOML, with a key for each.
    pub fn params(&self, file: &PuzzleFile, input: &Input) -> Result<Params, Error> {
        params::read(file.parsed(&Setting::Params)?, &self.environment, input)
    }

    pub(super) fn parse(&self, name: &str, text: &str) -> Result<PuzzleFile, Error> {
        let environment = Environment { importer: Some(used::puzzle), ..self.environment.clone() };
        let parsed = ParsedFile::new(name, text, &environment)?;
        let notes = parsed.notes_on_used_files();
        Ok(PuzzleFile::of_parsed(parsed, notes))
    }
}

/// The error for a file that is something else, with what to do with it instead.
fn no_puzzle(input: &Input, kind: FileKind) -> Error {
    let name = input.name();
    let hint = match kind {
        FileKind::Params => message!("params-need-puzzle", params = Setting::Params.with("FILE")),
        FileKind::Solutions => {
            message!("solutions-need-puzzle", position = Setting::Position.with("FILE"))
        }
        FileKind::Checkpoint { .. } => {
            message!("checkpoint-needs-puzzle", checkpoint = Setting::Checkpoint.with("FILE"))
        }
        FileKind::Records => message!("records-need-command"),
        FileKind::Shard => message!("shard-needs-merge"),
        FileKind::Contest(Contest::Hdu1175) => {
            message!("judge-with-dialect", dialect = Setting::Dialect.with("hdu1175"))
        }
        FileKind::Contest(_) => message!("judge-it"),
        _ => message!("picture-needs-puzzle", param = Setting::Param.with("clues FILE")),
    };
    Error::new(message!("not-a-puzzle", name, kind)).with_hint(hint)
}

impl fmt::Debug for Loader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader").field("problem", &self.problem).finish_non_exhaustive()
    }
}
