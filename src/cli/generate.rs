//! `engine generate`.

use std::io::Write;
use std::ops::RangeInclusive;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::args::{PuzzleArgs, Subject};
use super::context::{Context, echo_dates};
use super::output::{note, say};
use super::pages::PageArgs;
use super::progress::Bar;
use super::{Outcome, book, language};
use crate::{
    Answer, Challenge, Error, Format, GenerateOptions, Input, Level, Param, ParamType, Puzzle, SearchOptions, Setting,
    Status, Symmetry, message,
};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// Which challenge or deal to make; the same seed gives the same one
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Make this many different challenges, from easy to hard; as PDF or SVG, pages to print with an answer key
    #[arg(long, value_name = "N")]
    cards: Option<usize>,
    /// How hard each challenge is for a person
    #[arg(long, ignore_case = true, value_parser = levels())]
    level: Option<Level>,
    /// For a logic puzzle or a linking game: its rows and columns, such as 8x8 [default: the present ones]
    #[arg(long, value_name = "RxC", value_parser = size)]
    size: Option<[usize; 2]>,
    /// For a logic puzzle: clues and rooms that look the same after a half turn, or in a mirror
    #[arg(long, ignore_case = true, value_parser = symmetries())]
    symmetry: Option<Symmetry>,
    /// For a logic puzzle: the least and the most clues, such as 24..28
    #[arg(long, value_name = "A..B", value_parser = range)]
    clue_count: Option<RangeInclusive<usize>>,
    /// For a logic puzzle: clues that must stay, as a picture in braces or in a file
    #[arg(long, value_name = "PICTURE")]
    keep: Option<String>,
    /// For a logic puzzle: the solution that it must have, such as what a nonogram shows
    #[arg(long, value_name = "PICTURE")]
    picture: Option<String>,
    /// For json, jsonl and toml: add the steps that solve each puzzle
    #[arg(long)]
    steps: bool,
    /// For a linking game: rectangle, diamond, oval, ring, cross, or a picture in braces or in a file
    #[arg(long, value_name = "SHAPE")]
    shape: Option<String>,
    /// For a linking game: how many different pairs [default: as many copies of each as now]
    #[arg(long, value_name = "N")]
    kinds: Option<usize>,
    /// For a linking game: how many cells become walls, at random
    #[arg(long, value_name = "N")]
    walls: Option<usize>,
    /// For pdf and svg: cards for every value of a param, such as `date` or `date=12-1..12-31`
    #[arg(long, value_name = "NAME[=A..B]")]
    each: Option<String>,
    #[command(flatten)]
    pages: PageArgs,
}

fn levels() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.iter().map(Level::to_string))
        .map(|name| Level::named(&name).unwrap_or(Level::Easy))
}

fn symmetries() -> impl TypedValueParser<Value = Symmetry> {
    PossibleValuesParser::new(["rotate", "mirror"])
        .map(|name| if name.eq_ignore_ascii_case("mirror") { Symmetry::Mirror } else { Symmetry::Rotate })
}

/// Either end may be left out, and one number is both.
fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (least, most) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    let end = |end: &str, open: usize| if end.trim().is_empty() { Ok(open) } else { end.trim().parse() };
    let ends = end(least, 0).and_then(|least| Ok(least..=end(most, usize::MAX)?));
    ends.map_err(|_| "write the least and the most, like 24..28")
}

fn size(text: &str) -> Result<[usize; 2], &'static str> {
    let (rows, columns) = text.split_once(['x', 'X', '×', '*']).unwrap_or((text, text));
    let side = |side: &str| side.trim().parse().map_err(|_| "write the rows and the columns, like 8x10");
    Ok([side(rows)?, side(columns)?])
}

/// A picture that has no value starts blank, if there is a size for it.
fn example(context: &Context, size: Option<[usize; 2]>) -> Result<Puzzle, Error> {
    // The library resizes it, and refuses a size that is too large.
    const LONGEST_SIDE: usize = 100;
    let Subject { file, params } = context.subject();
    let is_missing = |param: &Param<'_>| {
        param.value_type() == ParamType::Picture && param.default().is_none() && !params.contains(param.name())
    };
    let Some((picture, size)) = file.params().find(is_missing).zip(size) else { return context.puzzle() };
    let [rows, columns] = size.map(|side| side.clamp(1, LONGEST_SIDE));
    let blank = format!("{{ {} }}", vec![". ".repeat(columns); rows].join("/ "));
    file.build(&params.clone().set(picture.name(), blank))
}

/// A bare word is the name of a shape, unless a file has that name.
fn shape(context: &Context, value: &str) -> Result<Input, Error> {
    let is_name = value.chars().all(char::is_alphabetic) && !std::path::Path::new(value).is_file();
    if is_name { Ok(Input::new("--shape", value)) } else { context.loader.picture("--shape", value) }
}

/// Each record is written as soon as it is made, so that a program can read along.
fn stream(context: &Context, puzzle: &Puzzle, request: &GenerateOptions, options: &SearchOptions) -> Outcome {
    let (mut output, style) = (context.open_output()?, context.style(Format::Jsonl));
    let write = |challenge: &Challenge| {
        let written = output.write_all(challenge.render(&style)?.as_bytes()).and_then(|()| output.publish());
        written.map_err(|error| Error::new(error.to_string()))
    };
    let deck = puzzle.generate_each(request, options, write);
    let deck = output.explain(deck)?;
    output.finish()?;
    context.show_stats(None);
    deck.notes().iter().for_each(say);
    deck.remarks_in(language::for_people()).iter().for_each(say);
    Ok(deck.status().into())
}

pub(super) fn run(context: &Context, args: &Args) -> Outcome {
    let format = context.format("generate", &[Challenge::FORMATS, &[Format::Pdf]].concat())?;
    let has_pages = format == Format::Pdf || args.pages.is_used() || args.each.is_some();
    let printer = has_pages.then(|| args.pages.printer(context, format)).transpose()?;
    let request = args.cards.into_iter().fold(GenerateOptions::new(), GenerateOptions::cards);
    let request = args.level.into_iter().fold(request, GenerateOptions::level);
    let request = args.size.into_iter().fold(request, |request, [rows, columns]| request.size(rows, columns));
    let request = args.symmetry.into_iter().fold(request, GenerateOptions::symmetry);
    let request = args.clue_count.clone().into_iter().fold(request, GenerateOptions::clue_count);
    let picture = |flag, value: &Option<String>| value.as_ref().map(|it| context.loader.picture(flag, it)).transpose();
    let request = picture("--keep", &args.keep)?.into_iter().fold(request, GenerateOptions::keep);
    let request = picture("--picture", &args.picture)?.into_iter().fold(request, GenerateOptions::picture);
    if args.steps && !matches!(format, Format::Json | Format::Jsonl | Format::Toml) {
        let hint = message!("steps-need-data-hint", format = Setting::Format.with("jsonl"));
        return Err(Error::new(message!("steps-need-data", steps = Setting::Steps)).with_hint(hint).into());
    }
    let request = if args.steps { request.steps(language::for_output(format)) } else { request };
    let request = args.kinds.into_iter().fold(request, GenerateOptions::kinds);
    let request = args.walls.into_iter().fold(request, GenerateOptions::walls);
    let request = args
        .shape
        .as_deref()
        .map(|value| shape(context, value))
        .transpose()?
        .into_iter()
        .fold(request, GenerateOptions::shape);
    if let Some(printer) = printer {
        let examples = match &args.each {
            Some(each) => context.series(each)?.cases().map(|case| Ok(case?.1)).collect::<Result<_, Error>>()?,
            None => vec![example(context, args.size)?],
        };
        return book::of_new_puzzles(context, &printer, &examples, &request, args.seed);
    }
    let puzzle = example(context, args.size).inspect(echo_dates)?;
    if format == Format::Jsonl {
        return stream(context, &puzzle, &request, &context.search_options().seed(args.seed));
    }
    let bar = Bar::default();
    let options =
        bar.follow_counting(|count| message!("cards-so-far", count), context.search_options().seed(args.seed));
    let deck = puzzle.generate_deck(&request, &options);
    drop(bar);
    context.show_stats(None);
    let deck = deck?;
    if format == Format::Text && deck.challenges().len() > 1 {
        note(message!("several-files"));
    }
    let style = context.style(format);
    if deck.status() == Status::Stopped && deck.challenges().is_empty() {
        deck.notes().iter().for_each(say);
        deck.remarks_in(language::for_people()).iter().for_each(say);
        return context.write_stopped(&deck.render(&style)?);
    }
    context.show_in(&deck, &style)
}
