//! `engine design`.

use super::Outcome;
use super::args::{MemoryArgs, PuzzleArgs};
use super::context::{Context, WORDS, echo_dates};
use super::progress::Bar;
use crate::SearchOptions;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// Judge each choice on every value of a param
    #[arg(long, value_name = "NAME[=A..B]")]
    each: Option<String>,
    /// Show only this many of the best choices
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    limit: Option<u32>,
    /// If there are more choices than this, search among about so many [default: 2000, past a million choices]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    tries: Option<u64>,
    /// Which choices such a search starts from
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Count solutions that are rotations or reflections of one another once
    #[arg(long)]
    distinct: bool,
    #[command(flatten)]
    memory: MemoryArgs,
}

pub(super) fn run(context: &Context, args: &Args) -> Outcome {
    let (format, bar) = (context.format("design", WORDS)?, Bar::default());
    let options = context.seeded_options(args.seed).distinct(args.distinct).memory(args.memory.bytes());
    let options = bar.follow(args.tries.into_iter().fold(options, SearchOptions::tries));
    let designs = match &args.each {
        Some(each) => context.series(each)?.design(&options),
        None => context.puzzle().inspect(echo_dates)?.design(&options),
    };
    drop(bar);
    let designs = designs?.limit(args.limit.map_or(usize::MAX, |limit| limit as usize));
    context.show_stats(Some(designs.stats()));
    context.show(&designs, format)
}
