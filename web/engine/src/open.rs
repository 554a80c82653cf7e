//! What to do with a file that a person has opened. The library says what kind of file it is.

use puzzle_engine::{Answer, Error, FileKind, Input, ParamType, Style};
use serde_json::{Value, json};

use crate::position::Played;
use crate::search::options;
use crate::session::{Original, Source};
use crate::{describe, problem};

/// `param` is the picture param that it was opened for, if the person said so.
pub fn open(source: &Source, file: Original, param: Option<&str>) -> Result<Value, Error> {
    let input = &file.input()?;
    let mut opened = match FileKind::of(input) {
        _ if param.is_some() => picture(source, input, param)?,
        FileKind::Picture => picture(source, input, None)?,
        // A file with a slip in it belongs in the editor, which shows where.
        FileKind::Puzzle => as_written(source, input, "puz")?,
        FileKind::Matrix => as_written(source, input, "dlx")?,
        kind if kind.is_puzzle() => converted(source, input, &file)?,
        FileKind::Params => params(source, input)?,
        FileKind::Solutions => position(source, input)?,
        FileKind::Checkpoint { distinct, is_series, .. } => {
            json!({"kind": "checkpoint", "text": input.text()?, "distinct": distinct, "isSeries": is_series})
        }
        FileKind::Shard => json!({"kind": "shard", "text": input.text()?}),
        FileKind::Contest(contest) => {
            json!({"kind": "rulings", "text": contest.judge(input, &options())?.render(&Style::default())?})
        }
        _ => json!({"kind": "unknown"}),
    };
    if let Some(note) = input.note() {
        let others = opened["notes"].as_array().cloned().unwrap_or_default();
        opened["notes"] = [problem::of_note(&note)].into_iter().chain(others).collect();
    }
    Ok(opened)
}

/// What is pasted has no name of its own, so it takes its title.
fn stem<'a>(input: &'a Input, title: Option<&'a str>) -> &'a str {
    input.name().rsplit_once('.').map(|(stem, _)| stem).or(title).unwrap_or(input.name())
}

fn as_written(source: &Source, input: &Input, extension: &str) -> Result<Value, Error> {
    let file = source.loader().open(input).ok();
    let name = format!("{}.{extension}", stem(input, file.as_ref().and_then(|file| file.title())));
    Ok(json!({"kind": "puzzle", "name": name, "text": input.text()?}))
}

fn converted(source: &Source, input: &Input, original: &Original) -> Result<Value, Error> {
    let file = original.open(source.loader())?;
    Ok(json!({
        "kind": "puzzle",
        "name": format!("{}.puz", stem(input, file.title())),
        "text": file.text(),
        "unconverted": input.text().ok(),
        "original": file.says_more_than_its_text().then_some(original),
        "notes": file.notes().iter().map(problem::of_note).collect::<Value>(),
    }))
}

/// `param` is null if the puzzle has no picture to set.
fn picture(source: &Source, input: &Input, param: Option<&str>) -> Result<Value, Error> {
    let file = source.file().ok();
    let first = file.iter().flat_map(|file| file.params()).find(|param| param.value_type() == ParamType::Picture);
    Ok(json!({"kind": "picture", "param": param.or(first.map(|param| param.name())), "text": input.text()?}))
}

fn position(source: &Source, input: &Input) -> Result<Value, Error> {
    let solutions = source.build()?.read_solutions(input)?;
    let first = solutions.first().ok_or_else(|| Error::new(format!("{} holds no solution", input.name())))?;
    Ok(json!({"kind": "position", "position": Played::from(first)}))
}

/// Only the params that the file names, so that it resets no other.
fn params(source: &Source, input: &Input) -> Result<Value, Error> {
    let file = source.file()?;
    let given = source.dated(source.loader().params(&file, input)?);
    let puzzle = file.build(&given)?;
    let named = file.params().filter(|param| given.contains(param.name()));
    let params: Value = named.map(|param| describe::param(param, Some(&puzzle))).collect();
    Ok(json!({"kind": "params", "params": params}))
}
