//! A puzzle's file, before its params have values.

use std::fmt;
use std::io::Read;
use std::sync::Arc;

use itertools::Itertools;

use super::answers::Verification;
use super::family::{self, MatrixFamily};
use super::{Collection, Loader, Puzzle, Series};
use crate::base::text::Source;
use crate::kinds::Registry;
use crate::language::{CaseList, ParsedFile, PictureParam};
use crate::model::NamedMatrix;
use crate::syntax::{Aspect, ParamDeclaration};
use crate::{Error, Input, Language, Message, Note, ParamType, Params, Setting, ToMessage, message};

/// A file that has been read. Give it [`Params`] to [`build`](Self::build) a [`Puzzle`].
///
/// A [`Loader`] opens files of other formats, and files that name other files.
#[derive(Clone)]
pub struct PuzzleFile {
    contents: Contents,
    notes: Vec<Note>,
}

#[derive(Clone)]
enum Contents {
    Puz(ParsedFile),
    /// A format that has no params.
    Ready(Puzzle),
}

impl PuzzleFile {
    /// Parses `text`, with the built-in constraint kinds. `name` stands for the file in errors.
    pub fn parse(name: &str, text: &str) -> Result<Self, Error> {
        Loader::new().parse(name, text)
    }

    /// Parses `text`, with the constraint kinds of `registry`.
    pub fn parse_with(name: &str, text: &str, registry: &Registry) -> Result<Self, Error> {
        Loader::new().registry(registry).parse(name, text)
    }

    /// One of the puzzles that are built in, such as `calendar`.
    pub fn shipped(name: &str) -> Result<Self, Error> {
        Loader::new().shipped(name)
    }

    pub(super) fn of_parsed(parsed: ParsedFile, notes: Vec<Note>) -> Self {
        Self { contents: Contents::Puz(parsed), notes }
    }

    pub(super) fn of_matrix(name: &str, matrix: NamedMatrix, notes: Vec<Note>) -> Self {
        Self { contents: Contents::Ready(Puzzle::untitled(name, MatrixFamily::new(matrix))), notes }
    }

    /// The name that stands for it in errors.
    pub fn name(&self) -> &str {
        match &self.contents {
            Contents::Puz(parsed) => parsed.source().name(),
            Contents::Ready(puzzle) => puzzle.heading(),
        }
    }

    /// The title, if it has one.
    pub fn title(&self) -> Option<&str> {
        self.parsed(&"").ok()?.title()
    }

    /// The title in a language, if the file gives it so, and otherwise as [`Self::title`].
    pub fn title_in(&self, language: Language) -> Option<&str> {
        Some(self.parsed(&"").ok()?.translated_title()?.in_language(language))
    }

    /// Its title and its other names, in every language that the file has, and its names in addresses.
    pub fn names(&self) -> Vec<&str> {
        self.parsed(&"").into_iter().flat_map(ParsedFile::all_names).unique().collect()
    }

    /// Its rules in words: the text of each `about` statement, in this language if the file gives it so.
    pub fn about_in(&self, language: Language) -> Vec<&str> {
        let sentences = self.parsed(&"").into_iter().flat_map(|file| file.described(Aspect::About));
        sentences.map(|words| words.in_language(language)).collect()
    }

    /// The heading that it is listed under.
    pub fn group(&self) -> Message {
        self.parsed(&"").map_or_else(|_| message!("group-others"), |file| file.group().1)
    }

    /// It as a `.puz` file, unless it is a bare matrix.
    pub fn text(&self) -> Option<&str> {
        Some(self.parsed(&"").ok()?.source().as_written())
    }

    /// Whether [`Self::text`] leaves out something of the file, as it does BurrTools' own way to count assemblies.
    pub fn says_more_than_its_text(&self) -> bool {
        self.parsed(&"").is_ok_and(|parsed| parsed.original().is_some())
    }

    /// What the user should know about how it was read.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Its params, in the order of the file.
    pub fn params(&self) -> impl Iterator<Item = Param<'_>> {
        self.parsed(&"").into_iter().flat_map(Param::all)
    }

    /// The param of this name. The error suggests a near one.
    pub fn param(&self, name: &str) -> Result<Param<'_>, Error> {
        self.parsed(&Setting::Set)?.param(Source::folded("", name.trim()).text()).map(Param::new)
    }

    /// The puzzle that the file describes with these params.
    pub fn build(&self, params: &Params) -> Result<Puzzle, Error> {
        match &self.contents {
            Contents::Ready(puzzle) if params.is_empty() => Ok(puzzle.clone()),
            _ => Ok(family::puzzle(self.parsed(&Setting::Set)?.build(params)?)),
        }
    }

    /// The puzzles that the file describes as one param runs over its values. `each` is `NAME` or `NAME=A..B`.
    pub fn series(&self, params: &Params, each: &str) -> Result<Series, Error> {
        Ok(Series::new(Arc::new(CaseList::new(self.parsed(&Setting::Each)?, params, each)?)))
    }

    /// The puzzles that the file describes as the picture param `param` takes each line of `lines`, for which `name`
    /// stands in errors. It reads as far as the first picture.
    pub fn collection<'a>(
        &self,
        params: &Params,
        param: &str,
        name: &str,
        lines: impl Read + 'a,
    ) -> Result<Collection<'a>, Error> {
        let param = PictureParam::new(self.parsed(&Setting::Each)?, params, Source::folded("", param.trim()).text())?;
        Collection::new(param, name, lines)
    }

    /// Checks an answer that is a picture or nested lists, or saved solutions in JSON or TOML.
    /// One that names its case of a series is checked against that case.
    pub fn verify(&self, params: &Params, solutions: &Input) -> Result<Verification, Error> {
        Verification::new(self, params, solutions)
    }

    /// `what` is the task or setting that needs a `.puz` file.
    pub(super) fn parsed(&self, what: &dyn ToMessage) -> Result<&ParsedFile, Error> {
        match &self.contents {
            Contents::Puz(parsed) => Ok(parsed),
            Contents::Ready(puzzle) => Err(puzzle.family().refusal(what)),
        }
    }
}

impl fmt::Debug for PuzzleFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PuzzleFile").field(&self.name()).finish()
    }
}

/// A `param` statement of a file.
#[derive(Clone, Copy, Debug)]
pub struct Param<'a> {
    declaration: &'a ParamDeclaration,
    value_type: ParamType,
}

impl<'a> Param<'a> {
    fn new((declaration, value_type): (&'a ParamDeclaration, ParamType)) -> Self {
        Self { declaration, value_type }
    }

    pub(super) fn all(file: &'a ParsedFile) -> impl Iterator<Item = Self> {
        file.params().map(Self::new)
    }

    /// Its name.
    pub fn name(&self) -> &'a str {
        &self.declaration.name.text
    }

    /// What a form calls it, in this language if the file gives it so. Without a caption, it is the name.
    pub fn caption_in(&self, language: Language) -> &'a str {
        self.declaration.caption.as_ref().map_or(self.name(), |caption| caption.in_language(language))
    }

    /// What its value must be.
    pub fn value_type(&self) -> ParamType {
        self.value_type
    }

    /// The words that it may be, in the order of the file. There are none unless it is a [`ParamType::Choice`].
    pub fn choices(&self) -> &'a [String] {
        &self.declaration.choices
    }

    /// Its default as the file writes it. Without one, it must be set.
    pub fn default(&self) -> Option<&'a str> {
        self.declaration.default.as_ref().map(|default| default.span.text())
    }

    /// What the file says that it is for.
    pub fn help(&self) -> Option<&'a str> {
        self.declaration.help.as_ref().map(|help| &*help.default)
    }

    /// The same in a language, if the file gives it so, and otherwise as [`Self::help`].
    pub fn help_in(&self, language: Language) -> Option<&'a str> {
        self.declaration.help.as_ref().map(|help| help.in_language(language))
    }
}
