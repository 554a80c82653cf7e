//! From the page's text and params to a puzzle, which is kept while requests go on naming it.

use std::collections::BTreeMap;

use puzzle_engine::{Error, Input, Loader, Params, Puzzle, PuzzleFile, Tray};
use serde::{Deserialize, Serialize};

use crate::search::Listing;

#[derive(Clone, PartialEq, Deserialize)]
pub struct Source {
    pub name: String,
    pub text: String,
    pub params: BTreeMap<String, String>,
    /// Those that `use` may name.
    files: BTreeMap<String, String>,
    today: [u32; 3],
    /// It is read in place of the text, which was converted from it and says less.
    original: Option<Original>,
}

/// A file as it was opened.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Original {
    pub name: String,
    pub bytes: Vec<u8>,
    /// Which of its problems, if it has several.
    pub problem: Option<String>,
}

impl Original {
    pub fn input(&self) -> Result<Input, Error> {
        Input::read(&self.name, &self.bytes[..])
    }

    pub fn open(&self, loader: Loader) -> Result<PuzzleFile, Error> {
        self.problem.iter().fold(loader, |loader, problem| loader.problem(problem)).open(&self.input()?)
    }
}

impl Source {
    /// A browser gives the names of files without their folders, so a path is matched by its last part.
    pub fn loader(&self) -> Loader {
        let files = self.files.clone();
        Loader::new().files(move |_, path| {
            let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
            let missing = || Error::new(format!("the file {name} is not open")).with_hint("drop it on the page");
            files.get(name).map(|text| Input::new(name, text.as_str())).ok_or_else(missing)
        })
    }

    pub fn file(&self) -> Result<PuzzleFile, Error> {
        match &self.original {
            Some(original) => original.open(self.loader()),
            None => self.loader().open(&Input::new(&self.name, self.text.as_str())),
        }
    }

    /// The page may still hold a value for a param that has just been deleted from the text.
    pub fn params(&self, file: &PuzzleFile) -> Params {
        let set = self.params.iter().filter(|(name, _)| file.param(name).is_ok());
        self.dated(set.fold(Params::new(), |params, (name, value)| params.set(name, value)))
    }

    pub fn dated(&self, params: Params) -> Params {
        let [year, month, day] = self.today;
        params.today(year, month, day)
    }

    pub fn build(&self) -> Result<Puzzle, Error> {
        let file = self.file()?;
        file.build(&self.params(&file))
    }
}

pub struct Opened {
    pub puzzle: Puzzle,
    pub tray: Option<Tray>,
    pub listing: Option<Listing>,
}

#[derive(Default)]
pub struct Session(Option<(Source, Opened)>);

impl Session {
    pub fn open(&mut self, source: &Source) -> Result<&mut Opened, Error> {
        let opened = match self.0.take().filter(|(kept, _)| kept == source) {
            Some((_, opened)) => opened,
            None => {
                let puzzle = source.build()?;
                let tray = (!puzzle.pieces().is_empty()).then(|| puzzle.tray()).transpose()?;
                Opened { puzzle, tray, listing: None }
            }
        };
        Ok(&mut self.0.insert((source.clone(), opened)).1)
    }
}
