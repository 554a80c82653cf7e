//! `engine hint`.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::args::{MemoryArgs, PositionArgs, PuzzleArgs};
use super::context::{Context, echo_dates};
use super::output::say;
use super::progress::Bar;
use super::{Exit, Outcome};
use crate::{Advice, Error, Format, Stage, message};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    position: PositionArgs,
    /// For a linking game: list every legal move, and say which keep the game winnable
    #[arg(long)]
    all: bool,
    /// Give away less: only where to look, or that and the technique
    #[arg(long, ignore_case = true, default_value = "step", value_parser = stages())]
    stage: Stage,
    /// Give another hint; the same seed gives the same one
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    memory: MemoryArgs,
}

fn stages() -> impl TypedValueParser<Value = Stage> {
    PossibleValuesParser::new(["look", "technique", "step"]).map(|name| match &*name.to_lowercase() {
        "look" => Stage::Look,
        "technique" => Stage::Technique,
        _ => Stage::Step,
    })
}

pub(super) fn run(context: &Context, args: &Args) -> Outcome {
    let puzzle = context.puzzle()?;
    let format = context.format("hint", puzzle.solution_formats())?;
    let (position, bar) = (context.position(&args.position)?.unwrap_or_default(), Bar::default());
    let options = context.seeded_options(args.seed).memory(args.memory.bytes());
    let options = if puzzle.move_game().is_ok() { bar.follow(options) } else { options };
    let hint = if args.all { puzzle.hint_all(&position, &options) } else { puzzle.hint(&position, &options) };
    drop(bar);
    let shows_date = format == Format::Text && hint.as_ref().is_ok_and(|hint| *hint.advice() != Advice::Hopeless);
    if !shows_date {
        echo_dates(&puzzle);
    }
    context.show_stats(None);
    match hint {
        Err(error) if error.is_stopped() => stopped(context, &error, format),
        hint => context.show(&hint?.up_to(args.stage), format),
    }
}

fn stopped(context: &Context, stop: &Error, format: Format) -> Outcome {
    context.write_stopped(match format {
        Format::Json => "{\"solutions\": [], \"status\": \"stopped\"}\n",
        Format::Toml => "solutions = []\nstatus = \"stopped\"\n",
        _ => "",
    })?;
    say(stop.stop_remark().cloned().unwrap_or_else(|| message!("stopped-without-solution")));
    Ok(Exit::Stopped)
}
