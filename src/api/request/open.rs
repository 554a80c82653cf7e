//! What to do with a file that a person has opened.

use serde::Serialize;

use super::cache::Cache;
use super::description::Param;
use super::position::Position;
use super::problem::Problem;
use super::source::{Original, Source};
use crate::{Answer, Error, FileKind, Input, ParamType, SearchOptions, Style, message};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Opened {
    #[serde(flatten)]
    pub contents: Contents,
    /// How doubtful input was read.
    pub notes: Vec<Problem>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Contents {
    /// One that was converted has the text that it came from, and its `original` if that says more.
    Puzzle {
        name: String,
        text: String,
        unconverted: Option<String>,
        original: Option<Original>,
    },
    /// It holds several puzzles, which `choices` lists in words. It opens once its `problem` names one.
    Several {
        choices: String,
    },
    /// It has no `param` if the open puzzle has no picture to set.
    Picture {
        param: Option<String>,
        text: String,
    },
    /// Only those that the file names.
    Params {
        params: Vec<Param>,
    },
    Position {
        position: Position,
    },
    Checkpoint {
        text: String,
        distinct: bool,
        is_series: bool,
    },
    Shard {
        text: String,
    },
    /// The answers to a contest's input.
    Rulings {
        text: String,
    },
    Unknown,
}

pub(super) fn open(
    cache: &mut Cache,
    source: &Source,
    file: Original,
    param: Option<String>,
    style: &Style,
    options: &SearchOptions,
) -> Result<Opened, Error> {
    let input = &file.input()?;
    let (mut notes, text) = (Vec::from_iter(input.note()), || input.text().map(str::to_owned));
    let contents = match FileKind::of(input) {
        _ if param.is_some() => Contents::Picture { param, text: text()? },
        FileKind::Picture => Contents::Picture { param: first_picture_param(cache, source), text: text()? },
        // A file with a slip in it belongs in an editor, which shows where.
        FileKind::Puzzle => as_written(cache, source, input, "puz")?,
        FileKind::Matrix => as_written(cache, source, input, "dlx")?,
        kind if kind.is_puzzle() => match file.open(cache.loader(source)) {
            Ok(converted) => {
                notes.extend_from_slice(converted.notes());
                Contents::Puzzle {
                    name: format!("{}.puz", stem(input, converted.title())),
                    text: converted.text().unwrap_or_default().to_owned(),
                    unconverted: text().ok(),
                    original: converted.says_more_than_its_text().then(|| file.clone()),
                }
            }
            Err(error) => Contents::Several { choices: choices_in(&error, style).ok_or(error)? },
        },
        FileKind::Params => params(cache, source, input, style)?,
        FileKind::Solutions => position(cache, source, input)?,
        FileKind::Checkpoint { distinct, is_series } => Contents::Checkpoint { text: text()?, distinct, is_series },
        FileKind::Shard => Contents::Shard { text: text()? },
        FileKind::Contest(contest) => Contents::Rulings { text: contest.judge(input, options)?.render(style)? },
        _ => Contents::Unknown,
    };
    Ok(Opened { contents, notes: notes.iter().map(|note| Problem::of_note(note, style.wording)).collect() })
}

/// The puzzles to choose from, if the error is that none of them was chosen.
fn choices_in(error: &Error, style: &Style) -> Option<String> {
    let hint = error.hint_words().filter(|hint| hint.id() == Some("burr-choose"))?;
    Some(style.say(hint.argument("listed")?))
}

/// What is pasted has no name of its own, so it takes its title.
fn stem<'a>(input: &'a Input, title: Option<&'a str>) -> &'a str {
    input.name().rsplit_once('.').map(|(stem, _)| stem).or(title).unwrap_or(input.name())
}

fn as_written(cache: &Cache, source: &Source, input: &Input, extension: &str) -> Result<Contents, Error> {
    let file = cache.loader(source).open(input).ok();
    let name = format!("{}.{extension}", stem(input, file.as_ref().and_then(|file| file.title())));
    Ok(Contents::Puzzle { name, text: input.text()?.to_owned(), unconverted: None, original: None })
}

fn first_picture_param(cache: &mut Cache, source: &Source) -> Option<String> {
    let file = cache.file(source).ok()?;
    let first = file.params().find(|param| param.value_type() == ParamType::Picture)?;
    Some(first.name().to_owned())
}

fn position(cache: &mut Cache, source: &Source, input: &Input) -> Result<Contents, Error> {
    let built = cache.bare(source)?;
    let solutions = built.puzzle.read_solutions(input)?;
    let first = solutions.first().ok_or_else(|| Error::new(message!("file-holds-no-solution", name = input.name())))?;
    Ok(Contents::Position { position: built.position(first) })
}

fn params(cache: &mut Cache, source: &Source, input: &Input, style: &Style) -> Result<Contents, Error> {
    let file = cache.file(source)?;
    let given = source.dated(cache.loader(source).params(&file, input)?);
    let puzzle = file.build(&given)?;
    let named = file.params().filter(|param| given.contains(param.name()));
    Ok(Contents::Params { params: named.map(|param| Param::new(param, Some(&puzzle), style)).collect() })
}
