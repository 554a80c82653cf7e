//! `engine convert`.

use std::path::PathBuf;

use super::args::Format;
use super::context::Context;
use super::output::note;
use super::{Outcome, input};
use crate::formats::burr;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A BurrTools .xmpuzzle file, or `-` for standard input
    file: PathBuf,
    /// Which of its problems, by number or name
    #[arg(long)]
    problem: Option<String>,
}

pub(super) fn run(context: &Context, args: &Args) -> Outcome {
    context.protect(&args.file)?;
    context.format("convert", &[Format::Text])?;
    let text = burr::convert(&input::name(&args.file), &input::bytes(&args.file)?, args.problem.as_deref())?;
    note(burr::CAVEAT);
    context.write(&text)
}
