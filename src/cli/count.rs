//! `engine count`.

use std::path::PathBuf;
use std::time::Instant;

use super::args::{MemoryArgs, PositionArgs, PuzzleArgs};
use super::collection::{self, Source};
use super::context::{Context, WORDS, echo_dates};
use super::output::{note, say};
use super::progress::Bar;
use super::{Outcome, checkpoint, language};
use crate::{Counter, Error, Format, SearchOptions, Setting, Shard, Status, message};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    position: PositionArgs,
    /// Count solutions that are rotations or reflections of one another once
    #[arg(long)]
    distinct: bool,
    /// Where pieces move: count the positions that can be reached, and not the shortest solutions
    #[arg(long)]
    positions: bool,
    /// Stop at "at least N"; with 2, it tells whether a solution is unique
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    #[arg(conflicts_with_all = ["estimate", "checkpoint", "shard"])]
    limit: Option<u64>,
    /// Count for every value of a param, or for the picture on each line of a file, as CSV
    #[arg(long, value_name = "NAME[=A..B|=FILE]", conflicts_with = "position")]
    each: Option<String>,
    /// Sample the search for two seconds, and give the likely count and running time
    #[arg(long, conflicts_with_all = ["checkpoint", "shard"])]
    estimate: bool,
    /// Save the count's progress here, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Count only part I of N; save it with `--format json` for `merge`
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<Shard>,
    #[command(flatten)]
    memory: MemoryArgs,
}

fn shard(text: &str) -> Result<Shard, String> {
    text.parse().map_err(|error: Error| error.message().to_owned())
}

pub(super) fn run(context: &Context, args: &Args) -> Outcome {
    let bar = Bar::default();
    let options =
        context.search_options().distinct(args.distinct).positions(args.positions).memory(args.memory.bytes());
    let options = args.limit.into_iter().fold(options, SearchOptions::count_limit);
    if let Some(source) = Source::of(context, args.each.as_deref()) {
        return count_lines(context, args, &source, &options);
    }
    let options = if args.estimate { options } else { bar.follow(options) };
    let counter = match &args.each {
        Some(each) => context.series(each)?.counter(&options)?,
        None => context.puzzle_at(&args.position).inspect(echo_dates)?.counter(&options)?,
    };
    if args.estimate {
        let (format, started) = (context.format("count --estimate", WORDS)?, Instant::now());
        return context.show(&counter.estimate(move || started.elapsed())?, format);
    }

    let mut counter = args.shard.into_iter().fold(counter, Counter::shard);
    let format = context.format("count", counter.formats())?;
    let outcome = match &args.checkpoint {
        Some(path) => checkpoint::run(&mut counter, path)?,
        None => counter.run(),
    };
    drop(bar);
    context.show_stats(Some(counter.stats()));
    match outcome {
        Err(error) if error.is_stopped() => stopped(context, args, &counter, &error, format),
        totals => context.show(&totals?, format),
    }
}

fn count_lines(context: &Context, args: &Args, source: &Source<'_>, options: &SearchOptions) -> Outcome {
    let refusals = [
        (args.estimate, "--estimate", message!("estimate-lines-hint")),
        (args.checkpoint.is_some(), "--checkpoint", message!("checkpoint-lines-hint")),
        (args.shard.is_some(), "--shard", message!("shard-lines-hint")),
    ];
    if let Some((_, flag, hint)) = refusals.into_iter().find(|&(is_given, ..)| is_given) {
        return Err(Error::new(message!(
            "settings-clash",
            one = format!("`{flag}`"),
            other = Setting::Each.with("NAME=FILE")
        ))
        .with_hint(hint)
        .into());
    }
    let style = context.style(context.format("count", WORDS)?);
    let (lines, mut output) = (source.open(context)?, context.open_output()?);
    let counted = lines.write_counts(options, &style, &mut output);
    let counted =
        collection::keep(output, counted, |counted| counted.status() == Status::Stopped && counted.cases() == 0)?;
    counted.notes().iter().for_each(say);
    counted.remarks_in(language::for_people()).iter().for_each(say);
    context.show_stats(Some(counted.stats()));
    Ok(counted.status().into())
}

fn stopped(context: &Context, args: &Args, counter: &Counter, stop: &Error, format: Format) -> Outcome {
    say(stop.stop_remark().cloned().unwrap_or_else(|| message!("stopped-partial-count", count = counter.so_far())));
    match &args.checkpoint {
        Some(path) => note(message!("resume-hint", file = path.display().to_string())),
        None if counter.can_be_saved() => note(message!("checkpoint-advice")),
        None => {}
    }
    let mut data = toml::Table::from_iter([("status".to_owned(), "stopped".into())]);
    data.extend(stop.stop_remark().map(|remark| ("reason".to_owned(), remark.to_string().into())));
    context.write_stopped(&match format {
        Format::Json => serde_json::json!(data).to_string() + "\n",
        Format::Toml => data.to_string(),
        _ => String::new(),
    })
}
