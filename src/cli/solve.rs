//! `engine solve`.

use super::args::{MemoryArgs, PositionArgs, PuzzleArgs};
use super::collection::{self, Source};
use super::context::{Context, echo_dates};
use super::output::say;
use super::progress::Bar;
use super::{Outcome, language};
use crate::{Format, Status, Written};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    position: PositionArgs,
    /// Show every solution
    #[arg(long, conflicts_with = "limit")]
    all: bool,
    /// Show up to this many solutions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Show solutions that are rotations or reflections of one another only once
    #[arg(long)]
    distinct: bool,
    /// Show only what all solutions share
    #[arg(long, conflicts_with_all = ["all", "limit", "distinct", "steps"])]
    forced: bool,
    /// Find other solutions first; the same seed gives the same ones
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Draw solutions so that each is equally likely, which takes a count; vary them with `--seed`
    #[arg(long, conflicts_with = "forced")]
    uniform: bool,
    /// Solve for every value of a param, or for the picture on each line of a file
    #[arg(long, value_name = "NAME[=A..B|=FILE]", conflicts_with = "position")]
    each: Option<String>,
    /// Show the board as each piece is added, at every move, or after each deduction with its reason
    #[arg(long)]
    steps: bool,
    #[command(flatten)]
    memory: MemoryArgs,
}

pub(super) fn run(context: &Context, args: &Args) -> Outcome {
    let bar = Bar::default();
    let options = context.seeded_options(args.seed).distinct(args.distinct).forced(args.forced).uniform(args.uniform);
    let options = bar.follow(options.memory(args.memory.bytes()));
    let limit = if args.all { u64::MAX } else { args.limit.unwrap_or(1) };
    if let Some(source) = Source::of(context, args.each.as_deref()) {
        let lines = source.open(context)?;
        let style = context.style(context.format("solve", lines.first().solution_formats())?).steps(args.steps);
        let mut output = context.open_output()?;
        let written = lines.write_solutions(&options, limit, &style, &mut output);
        return conclude(context, &collection::keep(output, written, is_fruitless)?);
    }
    let series = args.each.as_deref().map(|each| context.series(each)).transpose()?;
    let puzzle =
        series.as_ref().map_or_else(|| context.puzzle_at(&args.position), |series| Ok(series.first().clone()))?;
    let format = context.format("solve", puzzle.solution_formats())?;
    let style = context.style(format).steps(args.steps);

    let mut output = context.open_output()?;
    let written = match &series {
        Some(series) => series.write_solutions(&options, limit, &style, &mut output),
        None => puzzle.write_solutions(&options, limit, &style, &mut output),
    };
    drop(bar);
    let written = output.explain(written)?;
    output.finish_unless(is_fruitless(&written))?;

    let shows_date = format == Format::Text && written.solutions() > 0 && context.writes_to_standard_output();
    if series.is_none() && !shows_date {
        echo_dates(&puzzle);
    }
    conclude(context, &written)
}

fn is_fruitless(written: &Written) -> bool {
    written.status() == Status::Stopped && written.solutions() == 0
}

fn conclude(context: &Context, written: &Written) -> Outcome {
    written.notes().iter().for_each(say);
    written.remarks_in(language::for_people()).iter().for_each(say);
    context.show_stats(written.stats());
    Ok(written.status().into())
}
