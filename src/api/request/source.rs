//! A request carries its puzzle as text and params.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::matrix::Matrix;
use super::position::Position;
use super::search::Listing;
use super::values::written;
use crate::language::ConstraintPuzzle;
use crate::{Error, Input, Loader, Params, Puzzle, PuzzleFile, Tray, message};

/// A puzzle, with all that it takes to build it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Source {
    /// The name of its file, for errors.
    pub name: String,
    /// A `.puz` file, or anything else that is text and holds a puzzle. `use calendar` is a shipped one.
    pub text: String,
    /// Written as on the command line. A name that the file lacks is passed over.
    pub params: BTreeMap<String, String>,
    /// The files that `use` may name, by their paths from the folder in which `name` starts, or without folders.
    pub files: BTreeMap<String, String>,
    /// The year, the month and the day, for a date param that is `today`.
    pub today: Option<[u32; 3]>,
    /// It is read in place of the text, which was converted from it and says less.
    pub original: Option<Original>,
    /// The name of a shipped puzzle, which is read in place of the text.
    #[cfg_attr(test, ts(optional))]
    pub shipped: Option<String>,
    /// A bare exact-cover problem, in place of the text.
    #[cfg_attr(test, ts(optional))]
    pub matrix: Option<Matrix>,
    /// A program's params, in place of `params`: text as there, numbers, arrays, or what a description gives. As on the
    /// command line, a name that the file lacks is an error, and setting one clue leaves the sample's others blank.
    #[cfg_attr(test, ts(optional, type = "Record<string, unknown>"))]
    pub values: Option<BTreeMap<String, Value>>,
    /// The puzzle is what is left of it in this position.
    #[cfg_attr(test, ts(optional))]
    pub position: Option<Position>,
    /// Positions that come before that one, each from the puzzle that the one before it leaves.
    #[cfg_attr(test, ts(optional))]
    pub earlier: Option<Vec<Position>>,
}

/// A file as it was opened.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Original {
    pub name: String,
    pub bytes: Vec<u8>,
    /// Which of its problems, if it has several.
    pub problem: Option<String>,
}

impl Original {
    pub(super) fn input(&self) -> Result<Input, Error> {
        Input::read(&self.name, &self.bytes[..])
    }

    pub(super) fn open(&self, loader: Loader) -> Result<PuzzleFile, Error> {
        let (loader, input) =
            (self.problem.iter().fold(loader, |loader, problem| loader.problem(problem)), self.input()?);
        // A link with rules that cannot be read becomes a draft, since a front end has an editor to finish it in.
        if crate::FileKind::of(&input) == crate::FileKind::Address {
            loader.convert(&input)
        } else {
            loader.open(&input)
        }
    }
}

impl Source {
    /// The key in `files` for a path that is written in the file `from`.
    pub fn path_from(from: &str, path: &str) -> String {
        let folder = from.rfind(['/', '\\']).filter(|_| !std::path::Path::new(path).has_root());
        format!("{}{path}", &from[..folder.map_or(0, |end| end + 1)])
    }

    /// A browser gives the names of files without their folders, so a path is also matched by its last part.
    pub(super) fn loader(&self) -> Loader {
        let files = self.files.clone();
        Loader::new().files(move |from, path| {
            let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
            let key = Self::path_from(from, path);
            // A front end that can read files learns from this error which one to add.
            let missing =
                || Error::new(message!("file-not-open", name = key.as_str())).with_hint(message!("file-not-open-hint"));
            let found = files.get_key_value(&key).or_else(|| files.get_key_value(name));
            found.map(|(name, text)| Input::new(name, text.as_str())).ok_or_else(missing)
        })
    }

    pub(super) fn open(&self, loader: Loader) -> Result<PuzzleFile, Error> {
        match (&self.shipped, &self.original) {
            (Some(name), _) => loader.shipped(name),
            (_, Some(original)) => original.open(loader),
            _ => loader.open(&Input::new(&self.name, self.text.as_str())),
        }
    }

    pub(super) fn positions(&self) -> impl Iterator<Item = &Position> {
        self.earlier.iter().flatten().chain(&self.position)
    }

    pub(super) fn has_file_of(&self, other: &Self) -> bool {
        (&self.shipped, &self.name, &self.text, &self.files, &self.original)
            == (&other.shipped, &other.name, &other.text, &other.files, &other.original)
    }

    /// The one value in which the two differ, if they differ in nothing else.
    pub(super) fn only_difference<'a>(&self, other: &'a Self) -> Option<&'a str> {
        let (own, others) = (self.values.as_ref()?, other.values.as_ref()?);
        let is_plain = |source: &Self| source.positions().next().is_none() && source.matrix.is_none();
        let is_alike = self.has_file_of(other) && self.today == other.today && is_plain(self) && is_plain(other);
        let mut differing = others.iter().filter(|&(name, value)| own.get(name) != Some(value));
        let (name, _) = differing.next().filter(|_| is_alike && own.keys().eq(others.keys()))?;
        differing.next().is_none().then_some(name)
    }

    pub(super) fn without(&self, param: &str) -> Self {
        let mut source = self.clone();
        source.params.remove(param);
        source.values.iter_mut().for_each(|values| _ = values.remove(param));
        source
    }

    pub(super) fn params(&self, file: &PuzzleFile) -> Result<Params, Error> {
        let Some(values) = &self.values else { return Ok(self.params_of_an_editor(file)) };
        values.iter().try_fold(self.dated(Params::new()), |params, (name, value)| {
            let param = file.param(name)?;
            Ok(params.set(param.name(), written(value, param.value_type())))
        })
    }

    /// An editor may still hold a value for a param that has just been deleted from the text. It shows the sample's
    /// clues beside those that have been changed, so they stay.
    fn params_of_an_editor(&self, file: &PuzzleFile) -> Params {
        let set = self.params.iter().filter(|(name, _)| file.param(name).is_ok());
        self.dated(set.fold(Params::new().keep_sample(), |params, (name, value)| params.set(name, value)))
    }

    pub(super) fn dated(&self, params: Params) -> Params {
        self.today.into_iter().fold(params, |params, [year, month, day]| params.today(year, month, day))
    }
}

pub(super) struct Built {
    pub puzzle: Puzzle,
    pub tray: Option<Tray>,
    pub listing: Option<Listing>,
    /// With its constraints as rules, once a player has asked which of them are broken.
    pub spelt_out: Option<Arc<ConstraintPuzzle>>,
}

impl Built {
    pub fn bare(puzzle: Puzzle) -> Self {
        Self { puzzle, tray: None, listing: None, spelt_out: None }
    }

    pub fn with_tray(&mut self) -> Result<&mut Self, Error> {
        if self.tray.is_none() && !self.puzzle.pieces().is_empty() && self.puzzle.family().moves().is_none() {
            self.tray = Some(self.puzzle.tray()?);
        }
        Ok(self)
    }

    pub fn givens(&self) -> &[crate::Placement] {
        self.tray.as_ref().map_or(&[], Tray::givens)
    }
}
