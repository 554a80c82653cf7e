//! `engine verify`.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::args::{PuzzleArgs, Subject, puzzle_help};
use super::context::{Context, WORDS};
use super::output::say;
use super::{Exit, Outcome, input};
use crate::{Error, FileKind, Format, Input, Mark, Marks, Records, Standing, Status, message};

#[derive(clap::Args)]
#[command(mut_args(puzzle_help(
    "A puzzle's file or link, the name of a shipped puzzle, or a file of records that hold their puzzles"
)))]
pub(super) struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// An answer as a picture or nested lists, typed here or in a file; solutions as `solve` writes them; a file of records; or `-` for standard input
    solutions: Option<PathBuf>,
    /// After a puzzle and a file of records: a file with the answer to each record on the same line
    answers: Option<PathBuf>,
}

pub(super) fn run(context: &Context, args: &Args) -> Outcome {
    let records = |path: &Path| input::open(path).map(|(name, reader)| context.loader.records(&name, reader));
    let Some(Subject { file, params }) = context.subject_if_any() else {
        if args.answers.is_some() || !args.puzzle.set.is_empty() || args.puzzle.params.is_some() {
            return Err(Error::new(message!("records-come-second")).with_hint(message!("verify-forms")).into());
        }
        return mark(context, records(&args.puzzle.puzzle)?, args.solutions.as_deref().map(records).transpose()?);
    };
    let Some(path) = &args.solutions else {
        return Err(Error::new(message!("no-answer-given")).with_hint(message!("verify-forms")).into());
    };
    if args.answers.is_some() || input::is_named_as_records(path) {
        return mark(context, records(path)?.of_genre(file, params), args.answers.as_deref().map(records).transpose()?);
    }
    let answer = match path.to_str().filter(|text| text.trim_start().starts_with(['{', '['])) {
        Some(typed) if !path.exists() => Input::new("the answer", typed),
        _ => input::read(path)?,
    };
    match file.verify(params, &answer) {
        // Telling what a large file of solutions is would take as long as judging it, so that comes first.
        Err(_) if FileKind::of(&answer) == FileKind::Records => {
            let records = context.loader.records(answer.name(), answer.text()?.as_bytes());
            mark(context, records.of_genre(file, params), None)
        }
        verification => {
            let format = context.format("verify", WORDS)?;
            context.show(&verification?, format)
        }
    }
}

/// Verdicts are written as they come, and JSON is the total with the list of them in front.
fn mark(context: &Context, records: Records<'_>, answers: Option<Records<'_>>) -> Outcome {
    let format = context.format("verify", Marks::FORMATS)?;
    let (mut output, style, mut is_first) = (context.open_output()?, context.style(format), true);
    let mut write = |text: &str| output.write_all(text.as_bytes()).map_err(|error| Error::new(error.to_string()));
    const OPENING: &str = "{\"verdicts\":[\n";
    let written = records.verify(answers, &context.search_options(), |mark: &Mark| {
        if format == Format::Json {
            write(if std::mem::take(&mut is_first) { OPENING } else { "," })?;
        }
        write(&mark.render(&style)?)
    });
    let written = written.and_then(|marks| {
        let total = marks.render(&style)?;
        match format {
            Format::Text => write(&total)?,
            Format::Json => write(&format!("{}],{}", if is_first { OPENING } else { "" }, &total[1..]))?,
            _ => {}
        }
        Ok(marks)
    });
    let marks = output.explain(written)?;
    output.finish()?;
    if format != Format::Text || !context.writes_to_standard_output() {
        say(marks.words());
    }
    context.show_stats(None);
    let has_bad_lines = marks.count(Standing::Error) > 0 && marks.status() != Status::Stopped;
    Ok(if has_bad_lines { Exit::BadInput } else { marks.status().into() })
}
