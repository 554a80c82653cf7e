//! The params of a puzzle that has an error. Each is read in a small file of its own, which the error cannot reach.

use super::source::Source;
use crate::{Param, ParamType, Params, Puzzle, PuzzleFile};

/// No declaration is longer than this, but for a picture too large to draw.
const MOST_LINES_OF_A_DECLARATION: usize = 300;

/// A puzzle that has nothing but this param, with the value that `source` gives it.
pub(super) fn alone(source: &Source, param: Param<'_>) -> Option<Puzzle> {
    let (name, value_type) = (param.name(), param.value_type());
    let set = source.params.get(name);
    let default = param.default().filter(|_| set.is_none()).map_or_else(String::new, |text| format!("= {text}"));
    let grid = if value_type == ParamType::Picture { format!("box({name})") } else { "1 x 1".to_owned() };
    let text = format!("param {name}: {value_type} {default}\ngrid {grid}\npiece A {{ # }}");
    let params = set.into_iter().fold(Params::new(), |params, value| params.set(name, value));
    PuzzleFile::parse("", &text).ok()?.build(&source.dated(params)).ok()
}

/// The text, error and all, with each value that was set as its param's default.
pub(super) fn with_params_written(source: &Source) -> String {
    source.params.iter().fold(source.text.clone(), |text, (name, value)| {
        with_default(source, &text, name).unwrap_or_else(|| {
            // The declaration is broken or in another file, and the value must still not be lost.
            let comment: String = format!("{name} = {value}").lines().map(|line| format!("// {line}\n")).collect();
            format!("{}\n\n{comment}", text.trim_end())
        })
    })
}

fn with_default(source: &Source, text: &str, name: &str) -> Option<String> {
    let (declaration, file) = declaration_of(text, name)?;
    let param = file.param(name).ok()?;
    let value = literal(source, param).or_else(|| source.params.get(name).cloned())?;
    let (head, tail) = match param.default() {
        Some(default) => {
            let (head, rest) = declaration.split_once('=')?;
            (head, rest.split_once(default)?.1)
        }
        None => declaration.split_at(declaration.find(['"', '\n']).unwrap_or(declaration.len())),
    };
    let gap = if tail.starts_with('"') { "  " } else { "" };
    Some(text.replacen(declaration, &format!("{} = {value}{gap}{tail}", head.trim_end()), 1))
}

/// The fewest whole lines that declare the param, and those lines as a file.
fn declaration_of<'a>(text: &'a str, name: &str) -> Option<(&'a str, PuzzleFile)> {
    let line_ends = || text.match_indices('\n').map(|(index, _)| index + 1);
    let opens_it = |&start: &usize| {
        let words = text[start..].split([' ', '\t', ':', '：']).filter(|word| !word.is_empty());
        words.take(2).eq(["param", name])
    };
    let start = [0].into_iter().chain(line_ends()).find(opens_it)?;
    let ends = line_ends().filter(|&end| end > start).chain([text.len()]).take(MOST_LINES_OF_A_DECLARATION);
    ends.map(|end| &text[start..end]).find_map(|lines| Some((lines, PuzzleFile::parse("", lines).ok()?)))
}

/// The value as a file writes it, which for a CSV or a list of cells is not as it was given.
fn literal(source: &Source, param: Param<'_>) -> Option<String> {
    let written = PuzzleFile::parse("", &alone(source, param)?.to_text().ok()?).ok()?;
    written.param(param.name()).ok()?.default().map(str::to_owned)
}
