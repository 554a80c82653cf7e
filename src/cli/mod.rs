//! The `engine` command line. Only this module touches files, clocks, signals and terminals.

mod args;
mod context;
mod input;
mod output;
mod params;
mod progress;
mod solution_writer;
mod stop;
mod totals;

mod check;
mod convert;
mod count;
mod estimate;
mod export;
mod generate;
mod hint;
mod judge;
mod list;
mod merge;
mod solve;
mod verify;

use std::process::ExitCode;

use self::args::{Command, Invocation};
use self::context::Context;
use crate::Error;
use crate::kinds::Registry;

/// Runs the whole command line of this process, with the constraint kinds of `registry`.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     puzzle_engine::cli::main(&puzzle_engine::kinds::Registry::new())
/// }
/// ```
pub fn main(registry: &Registry) -> ExitCode {
    let exit = run(registry).unwrap_or_else(|failure| match failure {
        Failure::ClosedPipe => Exit::Done,
        Failure::Usage(error) => {
            let _ = error.print();
            if error.use_stderr() { Exit::BadInput } else { Exit::Done }
        }
        Failure::Error(error) if error.is_stopped() => {
            output::say("stopped: the answer is not known");
            Exit::Stopped
        }
        Failure::Error(error) => {
            output::report(&error);
            Exit::BadInput
        }
    });
    ExitCode::from(exit as u8)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    Done = 0,
    NoSolution = 1,
    BadInput = 2,
    Stopped = 3,
}

enum Failure {
    Error(Error),
    Usage(clap::Error),
    /// The reader of standard output has seen enough, as `head` does.
    ClosedPipe,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

type Outcome<T = Exit> = Result<T, Failure>;

fn run(registry: &Registry) -> Outcome {
    let Invocation { command, common, subject } = args::parse(registry)?;
    let context = Context::new(common, subject)?;
    match &command {
        Command::Solve(args) => solve::run(&context, args),
        Command::Count(args) => count::run(&context, args),
        Command::Check(_) => check::run(&context),
        Command::Hint(args) => hint::run(&context, args),
        Command::Verify(args) => verify::run(&context, args),
        Command::Generate(args) => generate::run(&context, args),
        Command::Judge(args) => judge::run(&context, args),
        Command::Export(args) => export::run(&context, args),
        Command::Convert(args) => convert::run(&context, args),
        Command::Merge(args) => merge::run(&context, args),
        Command::List => list::run(&context, registry),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut args::command(), args::program_name(), &mut script);
            context.write(&String::from_utf8_lossy(&script))
        }
    }
}
