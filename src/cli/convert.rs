//! `engine convert`.

use std::path::PathBuf;

use super::context::Context;
use super::output::say;
use super::{Outcome, input};
use crate::{Format, Loader};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A link, a game ID of Solo, a .non, .xml, .sdk, .ss or .xmpuzzle file, or `-` for standard input
    file: PathBuf,
    /// Which of its problems, by number or name
    #[arg(long)]
    problem: Option<String>,
    /// The .puz file of your own genre, for reading its address
    #[arg(long, value_name = "FILE")]
    genre: Option<PathBuf>,
}

pub(super) fn run(context: &Context, args: &Args) -> Outcome {
    context.format("convert", &[Format::Text])?;
    let loader = args.problem.as_deref().into_iter().fold(context.loader.clone(), Loader::problem);
    let file = loader.convert(&input::address(&args.file).map_or_else(|| input::read(&args.file), Ok)?)?;
    file.notes().iter().for_each(say);
    context.write(file.text().unwrap_or_default())
}
