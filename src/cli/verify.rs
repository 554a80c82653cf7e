//! `engine verify`.

use std::path::PathBuf;

use super::args::{PuzzleArgs, Subject};
use super::context::{Context, WORDS};
use super::{Outcome, input};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// An answer as a picture or nested lists, solutions as `solve` writes them in JSON or TOML, or `-` for standard input
    solutions: PathBuf,
}

pub(super) fn run(context: &Context, args: &Args) -> Outcome {
    let format = context.format("verify", WORDS)?;
    let Subject { file, params } = context.subject();
    context.show(&file.verify(params, &input::read(&args.solutions)?)?, format)
}
