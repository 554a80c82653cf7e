//! A puzzle's solutions: as an iterator, or written out as they are found.

use std::io::Write;
use std::sync::Arc;

use super::Puzzle;
use super::answers::{Status, no_solution};
use super::family::{Commentary, Family, guidance};
use crate::base::limits;
use crate::base::message::Joint;
use crate::base::search::Stopped;
use crate::formats::listing::{Ending, Shown, SolutionWriter};
use crate::language::ConstraintPuzzle;
use crate::render::proof_text;
use crate::tasks::explain::Refutation;
use crate::tasks::solve::SolutionSearch;
use crate::tasks::uniform::{Listed, Uniform};
use crate::{Error, Format, Message, Note, SearchOptions, Setting, Solution, Stats, Style, Wording, message};

const MOST_CASES_NAMED: usize = 400;

/// The solutions of a [`Puzzle`]. The only error is that the search was stopped, and nothing follows it.
pub struct Solutions {
    search: Box<dyn SolutionSearch>,
    state: State,
    /// If it is of pieces or unknowns, whose clues may be to blame for there being no solution.
    puzzle: Option<Arc<ConstraintPuzzle>>,
    options: SearchOptions,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Fresh,
    Running,
    Ended,
    Unsolvable,
}

impl Solutions {
    pub(super) fn new(family: &Arc<dyn Family>, options: &SearchOptions) -> Result<Self, Error> {
        // A puzzle that has one answer leaves nothing to draw.
        let is_drawn = options.uniform && family.why_only_one().is_none();
        let search = if is_drawn { uniform(family, options)? } else { family.search(options)? };
        let puzzle = family.logic().cloned();
        Ok(Self { search, state: State::Fresh, puzzle, options: options.clone() })
    }

    /// Why there is no solution, once the iterator has ended without one. It may search a little more to say so.
    /// The first line is a sentence. The others say why, or draw the colouring or the weights that it speaks of.
    pub fn reason(&self) -> Option<String> {
        self.reason_words().map(|reason| reason.to_string())
    }

    /// That reason, as a message that can be worded in any language.
    pub fn reason_words(&self) -> Option<Message> {
        (self.state == State::Unsolvable).then(|| self.refutation().reason())
    }

    pub(super) fn refutation(&self) -> Refutation {
        let of_the_search = || self.search.proof().map_or_else(|| self.search.reason(), |proof| proof_text(&proof));
        let of_the_clues = self.puzzle.as_ref().and_then(|puzzle| Refutation::find(puzzle, &self.options));
        let refutation = of_the_clues.unwrap_or_else(|| Refutation::plain(of_the_search()));
        self.puzzle.iter().fold(refutation, |refutation, puzzle| refutation.named(&puzzle.grid))
    }

    /// Whether the next solution is sure to come without a wait.
    pub(super) fn has_ready(&self) -> bool {
        self.search.has_ready()
    }

    /// If it was stopped before it had proved an objective's optimum: the best solution that it had found.
    pub fn best_so_far(&self) -> Option<Solution> {
        self.search.best_so_far()
    }

    /// What the search has done so far, if it keeps count.
    pub fn stats(&self) -> Option<Stats> {
        self.search.stats()
    }
}

fn uniform(family: &Arc<dyn Family>, options: &SearchOptions) -> Result<Box<dyn SolutionSearch>, Error> {
    // The seed chooses the ranks, and would only slow the searches that count.
    let mut plain = options.clone().uniform(false);
    plain.seed = None;
    let source = match family.ranked(&plain)? {
        Some(source) => source,
        None => {
            let family = family.clone();
            Box::new(Listed::new(Box::new(move || family.search(&plain)))?)
        }
    };
    Ok(Box::new(Uniform::new(source, options)))
}

impl Iterator for Solutions {
    type Item = Result<Solution, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if matches!(self.state, State::Ended | State::Unsolvable) {
            return None;
        }
        let found = self.search.next();
        self.state = match found {
            Ok(Some(_)) => State::Running,
            Ok(None) if self.state == State::Fresh => State::Unsolvable,
            _ => State::Ended,
        };
        found.transpose()
    }
}

/// How the writing of solutions ended. Its methods are those of an [`Answer`](crate::Answer) that is already written.
#[derive(Clone, Debug)]
pub struct Written {
    solutions: u64,
    ending: Ending,
    /// What else is known of the solutions of one puzzle.
    findings: Vec<Message>,
    /// The lines of a board that marks why there is no solution.
    clash: Vec<String>,
    notes: Vec<Note>,
    stats: Option<Stats>,
}

impl Written {
    /// How many solutions were written.
    pub fn solutions(&self) -> u64 {
        self.solutions
    }

    /// Whether there were solutions, none, or a stop.
    pub fn status(&self) -> Status {
        Status::from(&self.ending)
    }

    /// What the user should know about the solutions.
    pub fn notes(&self) -> Vec<Note> {
        self.notes.clone()
    }

    /// Lines to show after the solutions: why there are none, whether there are others, or that it was stopped.
    pub fn remarks(&self) -> Vec<String> {
        self.remarks_in(Wording::default())
    }

    /// The same lines in another language, as in `remarks_in(Language::Chinese.into())`.
    pub fn remarks_in(&self, wording: Wording) -> Vec<String> {
        let mut lines = Vec::from_iter(self.remark_words().iter().flat_map(|remark| remark.printable_lines(wording)));
        // The board stands between the answer and the reasons for it.
        let after_answer = lines.len().min(1);
        lines.splice(after_answer..after_answer, self.clash.iter().cloned());
        lines
    }

    /// Those remarks as messages.
    pub fn remark_words(&self) -> Vec<Message> {
        let remark = match &self.ending {
            _ if !self.findings.is_empty() => return self.findings.clone(),
            Ending::Solved => return Vec::new(),
            Ending::Unsolvable(reason) => no_solution(reason),
            Ending::Failed(reason) => reason.clone(),
            Ending::Stopped if self.solutions == 0 => message!("stopped-without-solution"),
            Ending::Stopped => message!("stopped-after-solutions", count = self.solutions),
        };
        vec![remark]
    }

    /// What the search did, if it kept count.
    pub fn stats(&self) -> Option<Stats> {
        self.stats.clone()
    }
}

/// Writes the solutions of one puzzle, or of each case of a series.
pub(super) struct Lister<'a> {
    options: &'a SearchOptions,
    /// For each puzzle.
    limit: u64,
    style: &'a Style,
    writer: SolutionWriter<'a>,
    is_numbered: bool,
    findings: Vec<Message>,
    /// The lines of a board that marks why there is no solution.
    clash: Vec<String>,
    notes: Vec<Note>,
    stats: Option<Stats>,
    /// The values of the first cases that have no solution, and the number of all of them.
    unsolvable: Vec<String>,
    unsolvable_count: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Case<'a> {
    pub param: &'a str,
    pub value: &'a str,
    /// If the value is the number of a line: the picture on it.
    pub picture: Option<&'a str>,
}

impl<'a> Lister<'a> {
    pub fn new(
        first: &Puzzle,
        heading: &Message,
        options: &'a SearchOptions,
        limit: u64,
        style: &'a Style,
        output: &'a mut dyn Write,
    ) -> Result<Self, Error> {
        style.format.check(message!("a-solution"), first.solution_formats())?;
        if options.distinct {
            first.family().check_distinct()?;
        }
        let only_one = first.family().why_only_one().filter(|_| limit > 1);

        Ok(Self {
            options,
            limit,
            style,
            writer: SolutionWriter::new(style, heading, output),
            is_numbered: limit > 1 && only_one.is_none() && !options.forced,
            findings: Vec::new(),
            clash: Vec::new(),
            notes: only_one.into_iter().map(Note::new).collect(),
            stats: None,
            unsolvable: Vec::new(),
            unsolvable_count: 0,
        })
    }

    pub fn list_one(mut self, puzzle: &Puzzle) -> Result<Written, Error> {
        let ending = match self.list(puzzle, None) {
            Ok(solutions) if solutions.state == State::Unsolvable => return self.refute(&solutions),
            Ok(_) => Ending::Solved,
            Err(error) if error.is_stopped() => {
                self.findings.extend(error.stop_remark().cloned());
                error.stop_remark().inspect(|remark| self.writer.set("reason", self.style.say(remark)));
                Ending::Stopped
            }
            Err(error) => return Err(error),
        };
        self.finish(ending)
    }

    /// A board with the clash marked is no solution, so as text it goes with the remarks.
    fn refute(mut self, solutions: &Solutions) -> Result<Written, Error> {
        let refutation = solutions.refutation();
        let blamed = solutions.puzzle.as_ref().filter(|_| !refutation.quotes.is_empty());
        let commentary =
            blamed.map_or_else(Commentary::default, |puzzle| guidance::marked(puzzle, &refutation, self.style));
        commentary.keys.iter().for_each(|(key, value)| self.writer.set(key, value));
        match commentary.shown {
            Some(Shown::Text(board)) if self.style.format == Format::Text => {
                self.clash.extend(board.lines().map(str::to_owned));
            }
            Some(figure @ Shown::Figure(_)) => {
                self.writer.add(Some(&self.style.say(&message!("caption-no-solution"))), figure)?
            }
            _ => {}
        }
        Ok(Written { solutions: 0, ..self.finish(Ending::Unsolvable(refutation.reason()))? })
    }

    pub fn list_case(&mut self, puzzle: &Puzzle, case: Case<'_>) -> Result<(), Error> {
        if self.list(puzzle, Some(case))?.state == State::Unsolvable {
            self.note_unsolvable(case);
        }
        Ok(())
    }

    /// For a case that has been searched already.
    pub fn add_case(&mut self, case: Case<'_>, solutions: Vec<(Shown, Option<i64>)>) -> Result<(), Error> {
        if solutions.is_empty() && self.limit > 0 {
            self.note_unsolvable(case);
        }
        let caption = format!("{} = {}", case.param, case.value);
        (1..).zip(solutions).try_for_each(|(number, (shown, objective))| {
            self.add(self.with_value(Some(&caption), objective).as_deref(), number, shown)
        })
    }

    pub fn add_findings(&mut self, notes: Vec<Note>, stats: &Stats) {
        self.notes.extend(notes);
        self.stats.get_or_insert_default().add(stats);
    }

    pub fn flush(&mut self) -> Result<(), Error> {
        self.writer.flush()
    }

    fn note_unsolvable(&mut self, case: Case<'_>) {
        self.unsolvable_count += 1;
        if self.unsolvable_count <= limits::SERIES_CASES.most {
            self.unsolvable.push(case.value.to_owned());
        }
    }

    /// After the last case.
    pub fn finish_cases(mut self, param: &str) -> Result<Written, Error> {
        let count = self.unsolvable_count;
        self.writer.set("unsolvable", &self.unsolvable);
        if count > self.unsolvable.len() as u64 {
            self.writer.set("more_unsolvable", count - self.unsolvable.len() as u64);
        }
        if self.writer.written == 0 {
            return self.finish(Ending::Unsolvable(message!("no-case-solved", param)));
        }
        if count > 0 {
            let named = &self.unsolvable[..self.unsolvable.len().min(MOST_CASES_NAMED)];
            let values = Message::with_more(named, count as usize - named.len(), Joint::And);
            self.notes.push(Note::new(message!("some-cases-unsolved", count, values)));
        }
        self.finish(Ending::Solved)
    }

    /// Returns the search as it was left.
    fn list(&mut self, puzzle: &Puzzle, case: Option<Case<'_>>) -> Result<Solutions, Error> {
        let mut solutions = puzzle.solutions(self.options)?;
        let outcome = self.write(puzzle, case, &mut solutions);
        if let Some(stats) = solutions.stats() {
            self.stats.get_or_insert_default().add(&stats);
        }
        outcome.map(|()| solutions)
    }

    fn write(&mut self, puzzle: &Puzzle, case: Option<Case<'_>>, solutions: &mut Solutions) -> Result<(), Error> {
        let mut painter = puzzle.family().painter(self.style);
        let case_caption = case.map(|case| match puzzle.date_words() {
            dates @ [_, ..] if case.picture.is_none() => self.style.say(&Message::list(dates, Joint::Comma)),
            _ => format!("{} = {}", case.param, case.value),
        });
        let mut objective = None;
        for number in 1..=self.limit {
            if !solutions.search.has_ready() {
                self.writer.flush()?;
            }
            let (solution, stop) = match solutions.next() {
                None => break,
                Some(Ok(solution)) => (solution, None),
                Some(Err(error)) => match solutions.best_so_far() {
                    Some(best) => (best, Some(error)),
                    None => return Err(error),
                },
            };
            objective = solution.objective;
            // The steps that rules force lead to every solution alike, but pieces can be placed towards any one.
            let has_own_steps = !self.style.format.is_data() && puzzle.is_plain_packing();
            let wants_steps =
                self.style.steps && (number == 1 || has_own_steps) && stop.is_none() && !self.options.forced;
            let steps =
                if wants_steps { self.steps(puzzle, &solution, case.is_some())? } else { Commentary::default() };
            let stop = stop.or(steps.is_stopped.then(|| Stopped::AsAsked.into()));
            let shown =
                steps.shown.unwrap_or_else(|| puzzle.show(&solution, self.style.format, painter.as_mut(), case));
            self.add(self.with_value(case_caption.as_deref(), objective).as_deref(), number, shown)?;
            if let Some(value) = objective.filter(|_| case.is_none()) {
                self.writer.set("objective", value);
            }
            if let Some(stop) = stop {
                self.findings.extend(steps.is_stopped.then(|| message!("stopped-before-last-step")));
                let best = objective.filter(|_| !steps.is_stopped).map(|value| message!("stopped-with-best", value));
                self.findings.extend(best);
                return Err(stop);
            }
        }
        if case.is_none() && solutions.state != State::Unsolvable {
            self.findings.extend(objective.map(|value| puzzle.family().best_is(value)));
            self.findings.extend(self.options.forced.then(|| message!("only-shared")));
            self.say_if_unique(solutions, objective.is_some())?;
        }
        Ok(())
    }

    /// Data has one list of steps, which this writes.
    fn steps(&mut self, puzzle: &Puzzle, solution: &Solution, is_case: bool) -> Result<Commentary, Error> {
        if is_case && self.style.format.is_data() && puzzle.is_plain_packing() {
            return Ok(Commentary::default());
        }
        let Some(steps) = puzzle.family().steps(solution, self.style, self.options)? else {
            return Ok(Commentary::default());
        };
        if is_case && self.style.format.is_data() {
            let error = Error::new(message!(
                "steps-with-each",
                steps = Setting::Steps,
                each = Setting::Each,
                format = self.style.format
            ));
            return Err(error.with_hint(message!("steps-with-each-hint")));
        }
        steps.keys.iter().for_each(|(key, value)| self.writer.set(key, value));
        Ok(steps)
    }

    /// After the one solution that was asked for.
    fn say_if_unique(&mut self, solutions: &mut Solutions, has_objective: bool) -> Result<(), Error> {
        if self.limit != 1 {
            return Ok(());
        }
        self.writer.flush()?;
        let Some(has_another) = solutions.search.has_another() else { return Ok(()) };
        self.writer.set("unique", !has_another);
        self.findings.push(match (has_another, has_objective) {
            (true, false) => message!("other-solutions", all = Setting::All),
            (true, true) => message!("other-best-solutions", all = Setting::All),
            (false, false) => message!("only-solution"),
            (false, true) => message!("only-best-solution"),
        });
        Ok(())
    }

    /// Each case has an optimum of its own, so its caption says it.
    fn with_value(&self, case_caption: Option<&str>, objective: Option<i64>) -> Option<String> {
        let case = case_caption?;
        Some(
            objective
                .map_or_else(|| case.to_owned(), |value| self.style.say(&message!("caption-with-value", case, value))),
        )
    }

    fn add(&mut self, case_caption: Option<&str>, number: u64, shown: Shown) -> Result<(), Error> {
        let caption = match (case_caption, self.is_numbered) {
            _ if self.style.format.is_data() => None,
            (Some(case), true) => Some(self.style.say(&message!("caption-case-solution", case, number))),
            (None, true) => Some(self.style.say(&message!("caption-solution", number))),
            (case, false) => case.map(str::to_owned),
        };
        self.writer.add(caption.as_deref(), shown)
    }

    pub fn finish(self, ending: Ending) -> Result<Written, Error> {
        let solutions = self.writer.written;
        self.writer.finish(&ending)?;
        Ok(Written {
            solutions,
            ending,
            findings: self.findings,
            clash: self.clash,
            notes: self.notes,
            stats: self.stats,
        })
    }
}
