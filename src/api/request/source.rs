//! A request carries its puzzle as text and params. The puzzle that they make is kept while requests go on naming it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::search::Listing;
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
    /// The files that `use` may name, by their names without folders.
    pub files: BTreeMap<String, String>,
    /// The year, the month and the day, for a date param that is `today`.
    pub today: Option<[u32; 3]>,
    /// It is read in place of the text, which was converted from it and says less.
    pub original: Option<Original>,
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
    /// A browser gives the names of files without their folders, so a path is matched by its last part.
    pub(super) fn loader(&self) -> Loader {
        let files = self.files.clone();
        Loader::new().files(move |_, path| {
            let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
            let missing = || Error::new(message!("file-not-open", name)).with_hint(message!("file-not-open-hint"));
            files.get(name).map(|text| Input::new(name, text.as_str())).ok_or_else(missing)
        })
    }

    pub(super) fn file(&self) -> Result<PuzzleFile, Error> {
        match &self.original {
            Some(original) => original.open(self.loader()),
            None => self.loader().open(&Input::new(&self.name, self.text.as_str())),
        }
    }

    /// An editor may still hold a value for a param that has just been deleted from the text. It shows the sample's
    /// clues beside those that have been changed, so they stay.
    pub(super) fn params(&self, file: &PuzzleFile) -> Params {
        let set = self.params.iter().filter(|(name, _)| file.param(name).is_ok());
        self.dated(set.fold(Params::new().keep_sample(), |params, (name, value)| params.set(name, value)))
    }

    pub(super) fn dated(&self, params: Params) -> Params {
        self.today.into_iter().fold(params, |params, [year, month, day]| params.today(year, month, day))
    }

    pub(super) fn build(&self) -> Result<Puzzle, Error> {
        let file = self.file()?;
        file.build(&self.params(&file))
    }
}

pub(super) struct Built {
    pub puzzle: Puzzle,
    pub tray: Option<Tray>,
    pub listing: Option<Listing>,
}

impl Built {
    pub fn new(puzzle: Puzzle) -> Result<Self, Error> {
        let tray = (!puzzle.pieces().is_empty()).then(|| puzzle.tray()).transpose()?;
        Ok(Self { puzzle, tray, listing: None })
    }

    pub fn givens(&self) -> &[crate::Placement] {
        self.tray.as_ref().map_or(&[], Tray::givens)
    }
}

#[derive(Default)]
pub(super) struct Cache(Option<(Source, Built)>);

impl Cache {
    pub fn built(&mut self, source: &Source) -> Result<&mut Built, Error> {
        let built = match self.0.take().filter(|(kept, _)| kept == source) {
            Some((_, built)) => built,
            None => Built::new(source.build()?)?,
        };
        Ok(&mut self.0.insert((source.clone(), built)).1)
    }
}
