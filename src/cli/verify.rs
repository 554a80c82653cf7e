//! `engine verify`.

use std::path::PathBuf;

use super::args::{PuzzleArgs, Subject};
use super::context::{Context, WORDS};
use super::{Outcome, input};
use crate::Input;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// An answer as a picture or nested lists, typed here or in a file; solutions as `solve` writes them; or `-` for standard input
    solutions: PathBuf,
}

pub(super) fn run(context: &Context, args: &Args) -> Outcome {
    let format = context.format("verify", WORDS)?;
    let Subject { file, params } = context.subject();
    let answer = match args.solutions.to_str().filter(|text| text.trim_start().starts_with(['{', '['])) {
        Some(typed) if !args.solutions.exists() => Input::new("the answer", typed),
        _ => input::read(&args.solutions)?,
    };
    context.show(&file.verify(params, &answer)?, format)
}
