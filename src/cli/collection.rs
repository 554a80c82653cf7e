//! `--each NAME=FILE`, for `solve` and `count`.

use std::path::Path;

use super::args::Subject;
use super::context::Context;
use super::output::{Output, say};
use super::{Outcome, input};
use crate::{Collection, Error, ParamType};

/// A picture param, and the file whose lines it takes.
pub(super) struct Source<'a> {
    param: &'a str,
    path: &'a Path,
}

impl<'a> Source<'a> {
    /// `None` if `--each` runs over the values of a param instead.
    pub fn of(context: &Context, each: Option<&'a str>) -> Option<Self> {
        let (param, path) = each?.split_once(['=', '＝']).filter(|(_, path)| !path.is_empty())?;
        let is_picture = context.subject().file.param(param).ok()?.value_type() == ParamType::Picture;
        is_picture.then_some(Self { param, path: Path::new(path) })
    }

    pub fn open(&self, context: &Context) -> Result<Collection<'static>, Error> {
        let (Subject { file, params }, (name, reader)) = (context.subject(), input::open(self.path)?);
        let collection = file.collection(params, self.param, &name, reader)?;
        collection.notes().iter().for_each(say);
        Ok(collection)
    }
}

/// Keeps the answers that came before a bad line. The library has closed the document after them.
pub(super) fn keep<T>(mut output: Output, result: Result<T, Error>, is_fruitless: fn(&T) -> bool) -> Outcome<T> {
    let has_failed_to_write = output.has_failed();
    let result = output.explain(result);
    if !has_failed_to_write {
        output.finish_unless(result.as_ref().is_ok_and(is_fruitless))?;
    }
    result
}
