//! What every command shares: the puzzle, the common flags, the output, the clock and the stop signal.

use std::path::Path;
use std::time::Instant;

use super::args::{Common, PositionArgs, SolverName, Subject};
use super::destination::{Destination, refuse_foreign_format};
use super::output::{self, Line, Output, note, say, stdout_shows_colour};
use super::{Exit, Outcome, input, language, stop};
use crate::{
    Answer, Error, Format, Loader, Position, Puzzle, SearchOptions, Series, Solver, Stats, Style, ToMessage, message,
};

pub(super) const WORDS: &[Format] = &[Format::Text, Format::Json, Format::Toml];
pub(super) const WORDS_OR_PICTURE: &[Format] = &[Format::Text, Format::Json, Format::Toml, Format::Svg];

pub(super) struct Context {
    pub loader: Loader,
    common: Common,
    subject: Option<Subject>,
    started: Instant,
    output_name: String,
    destination: Destination,
}

impl Context {
    pub fn new(loader: Loader, common: Common, subject: Option<Subject>, started: Instant) -> Outcome<Self> {
        let path = common.output.as_deref().filter(|path| *path != Path::new("-"));
        let output_name = path.map_or("standard output".to_owned(), |path| path.display().to_string());
        let destination = path.map_or(Ok(Destination::StandardOutput), Destination::of);
        let destination = destination.map_err(|error| output::failure(&output_name, &error))?;
        let context = Self { loader, common, subject, started, output_name, destination };
        if let Destination::File(path) = &context.destination {
            input::protect_from(path)?;
            // A long search must not end by finding that it has nowhere to write.
            context.open_output()?;
        }
        Ok(context)
    }

    pub fn writes_to_standard_output(&self) -> bool {
        matches!(self.destination, Destination::StandardOutput)
    }

    pub fn open_output(&self) -> Outcome<Output> {
        Output::open(&self.output_name, &self.destination)
    }

    /// The first of `allowed` unless the user chose another, by name or by the output's extension.
    pub fn format(&self, command: &str, allowed: &[Format]) -> Result<Format, Error> {
        let extension = self.common.output.as_deref().and_then(|path| path.extension()?.to_str());
        let Some(format) = self.common.format.or_else(|| Format::named(extension?)) else {
            extension.map_or(Ok(()), refuse_foreign_format)?;
            return Ok(allowed.first().copied().unwrap_or_default());
        };
        // With no format at all the command does not apply, and the library says why.
        if allowed.contains(&format) || allowed.is_empty() {
            return Ok(format);
        }
        Err(Error::new(message!("command-lacks-format", command, format)).with_hint(message!(
            "command-lacks-format-hint",
            formats = allowed
                .iter()
                .map(ToMessage::to_message)
                .reduce(|first, last| message!("list-or", first, last))
                .unwrap_or_else(|| "".into())
        )))
    }

    pub fn style(&self, format: Format) -> Style {
        Style::new(format)
            .language(language::for_output(format))
            .colour(self.writes_to_standard_output() && stdout_shows_colour())
    }

    pub fn write(&self, contents: impl AsRef<[u8]>) -> Outcome {
        stop::wind_up();
        self.open_output()?.write_whole(contents.as_ref()).map(|()| Exit::Done)
    }

    /// Says in the output that the run was stopped with nothing to show, unless that would replace a file.
    pub fn write_stopped(&self, contents: &str) -> Outcome {
        let is_a_file = matches!(self.destination, Destination::File(_));
        self.write(if is_a_file { "" } else { contents }).map(|_| Exit::Stopped)
    }

    pub fn show(&self, answer: &impl Answer, format: Format) -> Outcome {
        self.show_in(answer, &self.style(format))
    }

    pub fn show_in(&self, answer: &impl Answer, style: &Style) -> Outcome {
        stop::wind_up();
        answer.notes().iter().for_each(say);
        self.write(answer.render(style)?)?;
        answer.remarks_in(language::for_people()).iter().for_each(say);
        Ok(answer.status().into())
    }

    /// From now on, Ctrl-C stops the search instead of the process.
    pub fn search_options(&self) -> SearchOptions {
        stop::catch_interrupts();
        let (started, timeout) = (self.started, self.common.timeout);
        let must_stop = move || {
            let must_stop = stop::is_interrupted() || timeout.is_some_and(|timeout| started.elapsed() >= timeout);
            if must_stop {
                stop::wind_up();
            }
            must_stop
        };
        let all_cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.common.threads.map_or_else(all_cores, |threads| threads as usize);
        let solver = match self.common.solver {
            SolverName::Auto => Solver::Auto,
            SolverName::Dlx => Solver::Dlx,
            SolverName::Learning => Solver::Learning,
        };
        SearchOptions::new().threads(threads).solver(solver).stop_when(must_stop)
    }

    pub fn seeded_options(&self, seed: Option<u64>) -> SearchOptions {
        seed.into_iter().fold(self.search_options(), SearchOptions::seed)
    }

    pub fn subject(&self) -> &Subject {
        self.subject.as_ref().expect("only commands that take a puzzle ask for it")
    }

    /// `book` and `verify` may start with a file of records, and then have no one puzzle.
    pub fn subject_if_any(&self) -> Option<&Subject> {
        self.subject.as_ref()
    }

    pub fn puzzle(&self) -> Result<Puzzle, Error> {
        let Subject { file, params } = self.subject();
        file.build(params).inspect(|puzzle| puzzle.notes().iter().for_each(say))
    }

    pub fn position(&self, args: &PositionArgs) -> Result<Option<Position>, Error> {
        let written = args.position.as_deref().map(|value| self.loader.picture("--position", value));
        Ok(written.transpose()?.map(Position::from))
    }

    /// The puzzle, from the user's position if there is one.
    pub fn puzzle_at(&self, args: &PositionArgs) -> Result<Puzzle, Error> {
        let puzzle = self.puzzle()?;
        let Some(position) = self.position(args)? else { return Ok(puzzle) };
        puzzle.at(&position).inspect(|puzzle| puzzle.notes().iter().for_each(say))
    }

    pub fn series(&self, each: &str) -> Result<Series, Error> {
        let Subject { file, params } = self.subject();
        file.series(params, each).inspect(|series| series.first().notes().iter().for_each(say))
    }

    pub fn show_stats(&self, stats: Option<Stats>) {
        if self.common.stats {
            stats.inspect(|stats| stats.words().worded().lines().for_each(say));
            say(message!("time-taken", seconds = format!("{:.3}", self.started.elapsed().as_secs_f64())));
        }
    }
}

/// For output that does not show the date itself.
pub(super) fn echo_dates(puzzle: &Puzzle) {
    puzzle.date_words().iter().for_each(|date| note(message!("the-date-is", date)));
}
