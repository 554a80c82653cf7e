//! Gathers params from a TOML file, `--set` and their own flags.

use std::collections::HashSet;
use std::path::Path;

use super::input;
use super::output::note;
use crate::{Error, Input, Loader, Param, ParamType, Params, PuzzleFile, message};

/// `flag` gives the value of a param's own flag.
pub(super) fn collect(
    loader: &Loader,
    file: &PuzzleFile,
    params_file: Option<&Path>,
    sets: &[String],
    flag: impl Fn(&str) -> Option<String>,
) -> Result<Params, Error> {
    let mut params = params_file.map_or_else(|| Ok(Params::new()), |path| read_file(loader, file, path))?;
    // Finding the time zone takes longer than solving a small puzzle, so it waits for a date param.
    if file.params().any(|param| param.value_type() == ParamType::Date) {
        let today = jiff::ZonedDateTime::now().date();
        params = params.today(today.year() as u32, today.month() as u32, today.day() as u32);
    }
    let mut given = sets.iter().map(|set| assignment(file, set)).collect::<Result<Vec<_>, _>>()?;
    given.extend(file.params().filter_map(|param| Some((param, flag(param.name())?))));
    let mut seen = HashSet::new();
    for (param, value) in given {
        if !seen.insert(param.name()) {
            let error = Error::new(message!("param-set-twice", name = param.name()));
            return Err(error.with_hint(message!("param-set-twice-hint")));
        }
        params = params.set_from(param.name(), &value_of(loader, param, &value)?)?;
    }
    Ok(params)
}

fn read_file(loader: &Loader, file: &PuzzleFile, path: &Path) -> Result<Params, Error> {
    let input = input::read(path)?;
    let params = loader.params(file, &input)?;
    if params.is_empty() {
        note(message!("sets-no-params", file = input.name()));
    }
    Ok(params)
}

/// The param and the value of `--set NAME=VALUE`.
fn assignment<'a>(file: &'a PuzzleFile, set: &str) -> Result<(Param<'a>, String), Error> {
    let malformed = || Error::new(message!("not-an-assignment")).with_hint(message!("not-an-assignment-hint"));
    let parts = set.split_once(['=', '＝']).ok_or_else(malformed);
    let found = parts.and_then(|(name, value)| Ok((file.param(name)?, value.to_owned())));
    found.map_err(|error| error.within(&Input::new("--set", set)))
}

fn value_of(loader: &Loader, param: Param<'_>, value: &str) -> Result<Input, Error> {
    let typed = Input::new(&format!("--{}", param.name()), value);
    match param.value_type() {
        ParamType::Picture => loader.picture(typed.name(), value).map_err(|error| error.within(&typed)),
        _ => Ok(typed),
    }
}
