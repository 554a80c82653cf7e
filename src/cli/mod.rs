//! The `engine` command line. Only this module touches files, clocks, signals and terminals.
//!
//! It uses only the public API, so whatever it does, another front end can do too.

mod args;
mod checkpoint;
mod collection;
mod context;
mod destination;
mod failure;
mod input;
mod language;
mod output;
mod pages;
mod params;
mod progress;
mod stop;

mod audit;
mod book;
mod check;
mod completions;
mod convert;
mod count;
mod design;
mod export;
mod generate;
mod hint;
mod judge;
mod list;
mod merge;
mod solve;
mod verify;

use std::ffi::OsString;
use std::process::ExitCode;
use std::time::Instant;

use self::args::{Command, Invocation};
use self::context::Context;
use self::failure::Failure;
use crate::Status;
use crate::kinds::Registry;

/// Runs the whole command line of this process, with the constraint kinds of `registry`.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     puzzle_engine::cli::main(&puzzle_engine::kinds::Registry::new())
/// }
/// ```
pub fn main(registry: &Registry) -> ExitCode {
    ExitCode::from(main_with(registry, std::env::args_os().collect()))
}

/// The same inside an interpreter, whose own arguments are not the command's. `words` start with the program's name.
///
/// It takes over the process and its signals, so call it once and then exit with the code that it returns.
pub fn main_with(registry: &Registry, words: Vec<OsString>) -> u8 {
    run(registry, words).unwrap_or_else(Failure::report) as u8
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    Done = 0,
    NoSolution = 1,
    BadInput = 2,
    Stopped = 3,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Done => Self::Done,
            Status::Refuted => Self::NoSolution,
            Status::Stopped => Self::Stopped,
        }
    }
}

type Outcome<T = Exit> = Result<T, Failure>;

fn run(registry: &Registry, words: Vec<OsString>) -> Outcome {
    let started = Instant::now();
    let Invocation { command, common, loader, subject } = args::parse(registry, words)?;
    let context = Context::new(loader, common, subject, started)?;
    match &command {
        Command::Solve(args) => solve::run(&context, args),
        Command::Count(args) => count::run(&context, args),
        Command::Design(args) => design::run(&context, args),
        Command::Check(_) => check::run(&context),
        Command::Hint(args) => hint::run(&context, args),
        Command::Verify(args) => verify::run(&context, args),
        Command::Generate(args) => generate::run(&context, args),
        Command::Audit(_) => audit::run(&context),
        Command::Book(args) => book::run(&context, args),
        Command::Judge(args) => judge::run(&context, args),
        Command::Export(args) => export::run(&context, args),
        Command::Convert(args) => convert::run(&context, args),
        Command::Merge(args) => merge::run(&context, args),
        Command::List => list::run(&context),
        Command::Completions { shell } => completions::run(&context, *shell),
    }
}
