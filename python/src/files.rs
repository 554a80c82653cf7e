//! Reads a puzzle with all the files that it uses, so that it can go to a machine that has none of them.

use std::collections::BTreeMap;
use std::fs::File;
use std::sync::{Arc, Mutex, PoisonError};

use puzzle_engine::request::{Original, Source};
use puzzle_engine::{Error, FileKind, Input, Language, Loader, message};
use pyo3::prelude::*;

use crate::{failure, wording};

/// Whether the text is a link or a game ID that holds a puzzle.
#[pyfunction]
pub fn is_address(text: &str) -> bool {
    FileKind::of(&Input::new("address", text)) == FileKind::Address
}

/// A file's text, in any encoding that the engine reads.
#[pyfunction]
pub fn read_text(path: &str) -> PyResult<String> {
    let text = Input::read(path, File::open(path)?).and_then(|input| input.text().map(str::to_owned));
    text.map_err(|error| failure(&error, Language::English.into()))
}

/// The request layer's source for a file, in JSON. If there is no `text`, the file is read from the path `name`.
#[pyfunction]
pub fn read_source(name: &str, text: Option<&str>, problem: Option<String>, language: &str) -> PyResult<String> {
    let wording = wording(language)?;
    let failed = |error: Error| failure(&error, wording);
    let input = match text {
        Some(text) => Input::new(name, text),
        None => Input::read(name, File::open(name)?).map_err(failed)?,
    };
    let mut source = Source { name: name.to_owned(), ..Source::default() };
    if FileKind::of(&input) == FileKind::BurrTools || problem.is_some() {
        let bytes = text.map_or_else(|| std::fs::read(name), |text| Ok(text.into()))?;
        source.original = Some(Original { name: name.to_owned(), bytes, problem });
    } else {
        source.text = input.text().map_err(failed)?.to_owned();
        source.files = used_files(&input).map_err(failed)?;
    }
    Ok(serde_json::to_string(&source).unwrap_or_default())
}

fn used_files(input: &Input) -> Result<BTreeMap<String, String>, Error> {
    let files = Arc::new(Mutex::new(BTreeMap::new()));
    let read = files.clone();
    let loader = Loader::new().files(move |from, path| {
        let name = Source::path_from(from, path);
        let file = File::open(&name).map_err(|error| {
            Error::new(message!("cannot-read", name, error = error.to_string())).with_hint(message!("cannot-read-hint"))
        })?;
        let input = Input::read(&name, file)?;
        read.lock().unwrap_or_else(PoisonError::into_inner).insert(name, input.text()?.to_owned());
        Ok(input)
    });
    loader.open(input)?;
    Ok(files.lock().unwrap_or_else(PoisonError::into_inner).clone())
}
