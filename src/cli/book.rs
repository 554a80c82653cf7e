//! `engine book`, and the books of `engine generate`.

use std::path::{Path, PathBuf};

use super::args::{PuzzleArgs, puzzle_help};
use super::context::Context;
use super::output::say;
use super::pages::{PageArgs, Printer};
use super::progress::Bar;
use super::{Outcome, input, language, params};
use crate::{Answer, Book, Deck, Error, Format, GenerateOptions, Params, Puzzle, PuzzleFile, Record, Status, message};

#[derive(clap::Args)]
#[command(mut_args(puzzle_help(
    "A puzzle's file or link, the name of a shipped puzzle, or a file of records from `generate`"
)))]
pub(super) struct Args {
    #[command(flatten)]
    first: PuzzleArgs,
    /// More of those, in the order of the book
    #[arg(value_name = "PUZZLE", value_hint = clap::ValueHint::FilePath)]
    more: Vec<PathBuf>,
    /// A puzzle for every value of a param, such as `date` or `date=12-1..12-31`
    #[arg(long, value_name = "NAME[=A..B]")]
    each: Option<String>,
    #[command(flatten)]
    pages: PageArgs,
}

pub(super) fn run(context: &Context, args: &Args) -> Outcome {
    let format = context.format("book", &[Format::Pdf, Format::Svg])?;
    let printer = args.pages.printer(context, format)?;
    let mut shelf = Shelf { context, args, records: Vec::new(), used: Vec::new() };
    match context.subject_if_any() {
        Some(subject) => shelf.add_cases(&subject.file, &subject.params, args.each.as_deref())?,
        None => [&args.first.puzzle].into_iter().chain(&args.more).try_for_each(|path| shelf.add(path))?,
    }
    shelf.check_all_used()?;

    let book = Book::new(shelf.records, language::for_output(format), &context.search_options())?;
    context.show_stats(None);
    book.notes().iter().for_each(say);
    printer.print(&book)?;
    Ok(book.status().into())
}

/// A deck from each example, all in one book. Each has a seed of its own, so that the dates of a calendar differ.
pub(super) fn of_new_puzzles(
    context: &Context,
    printer: &Printer<'_>,
    examples: &[Puzzle],
    request: &GenerateOptions,
    seed: u64,
) -> Outcome {
    let (bar, mut decks, mut status) = (Bar::default(), Vec::<Deck>::new(), Status::Done);
    let options = bar.follow_counting(|count| message!("cards-so-far", count), context.search_options());
    let mut remarks = Vec::new();
    for (example, index) in examples.iter().zip(0..) {
        match example.generate_deck(request, &options.clone().seed(seed.wrapping_add(index))) {
            Ok(deck) => {
                let own = deck.remark_words().into_iter().map(|remark| match examples.len() {
                    1 => remark,
                    _ => message!("fault-of-record", place = example.heading_words(), fault = remark),
                });
                remarks.extend(own);
                status = if deck.status() == Status::Done { status } else { deck.status() };
                decks.push(deck);
            }
            Err(error) if error.is_unsolvable() && examples.len() > 1 => {
                remarks.push(message!("left-out-of-book", name = example.heading_words()));
                status = Status::Refuted;
            }
            Err(error) if error.is_stopped() && !decks.is_empty() => {
                remarks.push(message!("stopped-after-cards", made = decks.len(), wanted = examples.len()));
                status = Status::Stopped;
                break;
            }
            Err(error) => return Err(error.into()),
        }
    }
    drop(bar);
    context.show_stats(None);
    decks.first().iter().flat_map(|deck| deck.notes()).for_each(say);
    if decks.iter().any(|deck| !deck.challenges().is_empty()) {
        printer.print(&Book::of_decks(&decks, language::for_people())?)?;
    }
    remarks.iter().for_each(say);
    Ok(status.into())
}

/// The puzzles so far.
struct Shelf<'a> {
    context: &'a Context,
    args: &'a Args,
    records: Vec<Record>,
    /// Those values of `--set` and `--each` for which some puzzle had the param.
    used: Vec<&'a String>,
}

fn param_of(assignment: &str) -> &str {
    assignment.split(['=', '＝']).next().unwrap_or(assignment)
}

impl Shelf<'_> {
    fn add(&mut self, path: &Path) -> Result<(), Error> {
        let (loader, args) = (&self.context.loader, self.args);
        let file = match input::open_puzzle_or_records(loader, path)? {
            input::Opened::Puzzle(file) => file,
            input::Opened::Records(name, records) => {
                let before = self.records.len();
                for record in records.take(Book::MOST_PUZZLES + 1) {
                    self.records.push(record?);
                }
                let is_empty = self.records.len() == before;
                return if is_empty { Err(Error::new(message!("no-records", file = name))) } else { Ok(()) };
            }
        };
        file.notes().iter().for_each(say);
        // With several puzzles, a param is set in each of those that have it.
        let applies = |assignment: &&String| file.param(param_of(assignment)).is_ok();
        let (sets, each) = (args.first.set.iter().filter(applies), args.each.as_ref().filter(applies));
        self.used.extend(sets.clone().chain(each));
        let sets: Vec<String> = sets.cloned().collect();
        let params = params::collect(loader, &file, args.first.params.as_deref(), &sets, |_| None)?;
        self.add_cases(&file, &params, each.map(String::as_str))
    }

    fn add_cases(&mut self, file: &PuzzleFile, params: &Params, each: Option<&str>) -> Result<(), Error> {
        let Some(each) = each else {
            self.records.push(file.build(params)?.into());
            return Ok(());
        };
        for case in file.series(params, each)?.cases().take(Book::MOST_PUZZLES + 1) {
            self.records.push(case?.1.into());
        }
        Ok(())
    }

    fn check_all_used(&self) -> Result<(), Error> {
        let mut given = self.args.first.set.iter().chain(&self.args.each);
        match given.find(|assignment| !self.used.contains(assignment)) {
            Some(unused) if self.context.subject_if_any().is_none() => {
                Err(Error::new(message!("no-puzzle-has-param", name = param_of(unused))))
            }
            _ => Ok(()),
        }
    }
}
