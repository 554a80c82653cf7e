//! `engine export`.

use std::io::{self, IsTerminal};

use super::Outcome;
use super::args::PuzzleArgs;
use super::context::{Context, echo_dates};
use super::output::{note, say};
use crate::{Error, Format, Paper, Puzzle, Setting, Style, message};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// Restrict one piece or cell to break the puzzle's symmetry
    #[arg(long)]
    distinct: bool,
    /// Write one matrix for every value of a param that only moves uncovered cells
    #[arg(long, value_name = "NAME[=A..B]")]
    each: Option<String>,
    /// For svg and stl: the width of a cell, in millimetres [default: 20, or less to fit the sheet or bed]
    #[arg(id = "cell-size", long = "cell-size", value_name = "MM", value_parser = millimetres, allow_negative_numbers = true)]
    cell_size: Option<f64>,
    /// For svg and stl: the play between neighbours, in millimetres [default: 0.2]
    #[arg(long, value_name = "MM", value_parser = millimetres, allow_negative_numbers = true)]
    gap: Option<f64>,
    /// For svg: the width of the laser's cut, in millimetres [default: 0]
    #[arg(long, value_name = "MM", value_parser = millimetres, allow_negative_numbers = true)]
    kerf: Option<f64>,
    /// For svg and stl: the thickness of the sheet, or of flat printed pieces, in millimetres
    #[arg(long, value_name = "MM", value_parser = millimetres, allow_negative_numbers = true)]
    thickness: Option<f64>,
    /// For svg and stl: the size of the sheet or the printer's bed, such as 300x200 in millimetres, 12x20in or a4
    #[arg(long, visible_alias = "bed", value_name = "SIZE")]
    sheet: Option<String>,
    /// Where the parts take several sheets or beds: write only this one, counting from 1
    #[arg(long, value_name = "N")]
    part: Option<usize>,
    /// For link: the address of the playground [default: index.html]
    #[arg(long, value_name = "URL")]
    playground: Option<String>,
}

fn millimetres(text: &str) -> Result<f64, &'static str> {
    text.trim_end_matches("mm").trim().parse().map_err(|_| "write a number of millimetres with a point, like 0.15")
}

pub(super) fn run(context: &Context, args: &Args) -> Outcome {
    if context.format("export", &[]).is_ok_and(|format| format == Format::Link) {
        return write_link(context, args);
    }
    if args.playground.is_some() {
        return Err(Error::new(message!("page-without-link")).into());
    }
    let options = context.search_options().distinct(args.distinct);
    let style = |puzzle: &Puzzle| style(context, args, context.format("export", puzzle.export_formats())?);
    let export = if let Some(each) = &args.each {
        let series = context.series(each)?;
        series.export(&style(series.first())?, &options)?
    } else {
        let puzzle = context.puzzle().inspect(echo_dates)?;
        puzzle.export(&style(&puzzle)?, &options)?
    };
    export.notes().iter().for_each(say);
    context.write(export.bytes())
}

fn write_link(context: &Context, args: &Args) -> Outcome {
    // A link has no sizes, which this refuses.
    style(context, args, Format::Link)?;
    if let Some((_, other)) = [(args.distinct, Setting::Distinct), (args.each.is_some(), Setting::Each)]
        .into_iter()
        .find(|(is_set, _)| *is_set)
    {
        let clash = message!("settings-clash", one = Setting::Format.with("link"), other);
        return Err(Error::new(clash).with_hint(message!("leave-out-one")).into());
    }
    let link = context.puzzle().inspect(echo_dates)?.link(args.playground.as_deref().unwrap_or("index.html"))?;
    if args.playground.is_none() {
        note(message!("link-has-no-page"));
    }
    context.write(link + "\n")
}

fn style(context: &Context, args: &Args, format: Format) -> Result<Style, Error> {
    if format == Format::Stl && context.writes_to_standard_output() && io::stdout().is_terminal() {
        return Err(Error::new(message!("stl-on-terminal")).with_hint(message!("stl-on-terminal-hint")));
    }
    let has_lengths = [args.cell_size, args.gap, args.kerf, args.thickness].iter().any(Option::is_some);
    if (has_lengths || args.sheet.is_some() || args.part.is_some()) && !matches!(format, Format::Svg | Format::Stl) {
        return Err(
            Error::new(message!("sizes-without-making", format)).with_hint(message!("sizes-without-making-hint"))
        );
    }
    let style = args.cell_size.into_iter().fold(context.style(format).colour(false), Style::cell_size);
    let style = args.kerf.into_iter().fold(style, Style::kerf);
    let style = args.thickness.into_iter().fold(style, Style::thickness);
    let style = args.sheet.as_deref().map(Paper::named).transpose()?.into_iter().fold(style, Style::sheet);
    let style = args.part.into_iter().fold(style, Style::part);
    Ok(args.gap.into_iter().fold(style, Style::gap))
}
