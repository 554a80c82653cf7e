//! What a file may draw on beyond its own text.

use std::sync::Arc;

use crate::kinds::Registry;
use crate::model::AssemblyProblem;
use crate::{Error, Input, Note, message};

/// From the name of the file in which a path is written, and that path, to the file that it means.
pub(crate) type FileReader = dyn Fn(&str, &str) -> Result<Input, Error> + Send + Sync;

/// From the name of a file and what its `use` has in quotes, to that puzzle as `.puz` text, with what its
/// reader has to say about it.
pub(crate) type Importer = fn(&Environment, &str, &str) -> Result<(Input, Vec<Note>), Error>;

#[derive(Clone, Default)]
pub(crate) struct Environment {
    pub registry: Registry,
    pub files: Option<Arc<FileReader>>,
    /// The caller's own genres, which addresses may name.
    pub genres: Vec<Input>,
    /// Without one, `use` reads only `.puz` files.
    pub importer: Option<Importer>,
    /// The problem that the text was converted from, if its assemblies are to be counted in BurrTools' way.
    pub original: Option<Arc<AssemblyProblem>>,
}

impl Environment {
    /// Asks the caller for the file at `path`, as written in the file `from`.
    pub fn file(&self, from: &str, path: &str) -> Result<Input, Error> {
        if let Some(genre) = self.genres.iter().find(|genre| genre.name() == path) {
            return Ok(genre.clone());
        }
        let Some(read) = &self.files else {
            let hint = message!("files-unavailable-hint");
            return Err(Error::new(message!("files-unavailable", path)).with_hint(hint));
        };
        read(from, path)
    }

    /// A picture in braces or an array, which is then called `name`, or else the file at that path.
    pub fn picture(&self, from: &str, name: &str, value: &str) -> Result<Input, Error> {
        let is_array = value.trim_start().starts_with('[') && value.trim_end().ends_with(']');
        if is_array || value.trim_start().starts_with(['{', '｛']) || value.starts_with("[{") || value.contains('\n') {
            return Ok(Input::new(name, value));
        }
        // Sudokus are passed around as one word of digits, which is seldom the name of a file.
        const FEWEST_CELLS: usize = 16;
        let is_digits = value.len() >= FEWEST_CELLS && value.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        self.file(from, value).or_else(|error| match error.position() {
            Some(_) => Err(error),
            None if is_digits => Ok(Input::new(name, value)),
            None => Err(error.with_hint(message!("picture-or-path", name, example = format!("{{{value}}}")))),
        })
    }
}
