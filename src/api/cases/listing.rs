//! The solutions of each case.
//!
//! The lines of a file are many and alike, so other threads search them ahead of the writer, one line to a thread. The
//! values of a param are few and may differ greatly, so each is searched when its turn comes, with all the threads.

use std::io::Write;

use super::{Answered, Cases, Desk, Key, Record, Source, cut_short};
use crate::api::solutions::{Case, Lister};
use crate::api::{Puzzle, Written};
use crate::formats::listing::Shown;
use crate::{Error, Format, SearchOptions, Solution, Style};

/// What one case may keep waiting. One that has more is searched again when its turn comes, and written as it goes.
const MOST_SOLUTIONS_KEPT: u64 = 16;

/// A job's solutions wait as text until they are written, so a job has no more cases than this.
const MOST_CASES_KEPT: usize = 1024;

/// A case's solutions, each with the value of any objective. `None` if it is to be searched when its turn comes.
type Kept = Option<Vec<(Shown, Option<i64>)>>;

impl Cases<'_> {
    /// The output is whole even after a stop or a bad case.
    pub fn write_solutions(
        mut self,
        options: &SearchOptions,
        limit: u64,
        style: &Style,
        output: &mut dyn Write,
    ) -> Result<Written, Error> {
        let (first, param, mut record) = (self.first.clone(), self.source.param().name.clone(), Record::default());
        let mut lister = Lister::new(&first, &self.source.param().title(), options, limit, style, output)?;
        // A picture may show its givens, so it is drawn from its own puzzle.
        self.shared.take_if(|_| style.format == Format::Svg);
        let mut write = |source: &Source, keys: &[Key], answers: Vec<Kept>| {
            for (key, kept) in keys.iter().zip(answers) {
                let (value, picture) = (source.value(key), source.picture(key)?);
                let case = Case { param: &param, value: &value, picture: picture.as_deref() };
                match kept {
                    Some(shown) => lister.add_case(case, shown)?,
                    None => lister.list_case(&source.puzzle(key)?, case)?,
                }
            }
            lister.flush()
        };
        let outcome = if let Source::Values(_) = self.source {
            write(&self.source, &self.ready, self.ready.iter().map(|_| None).collect())
        } else {
            let solver = AheadSolver { first: &first, limit, style };
            let outcome = self.run(options, &mut record, MOST_CASES_KEPT, |desk, keys| solver.solve(desk, keys), write);
            lister.add_findings(record.notes, &record.stats);
            outcome
        };
        match outcome {
            Ok(()) => lister.finish_cases(&param),
            Err(error) if error.is_stopped() => lister.finish(cut_short(&error)),
            Err(error) => lister.finish(cut_short(&error)).and(Err(error)),
        }
    }
}

struct AheadSolver<'a> {
    first: &'a Puzzle,
    limit: u64,
    style: &'a Style,
}

impl AheadSolver<'_> {
    fn solve<'k>(&self, desk: &Desk<'_>, keys: &'k [Key]) -> Answered<'k, Kept> {
        let most = self.limit.min(MOST_SOLUTIONS_KEPT + 1) as usize;
        // Only the writer can add the steps to a solution.
        let may_keep = |solutions: &Vec<Solution>| solutions.len() as u64 <= MOST_SOLUTIONS_KEPT && !self.style.steps;
        // What the shared search solves differs from the first puzzle only in its givens.
        let mut shared_painter = desk.search.map(|_| self.first.family().painter(self.style));
        desk.answer(
            keys,
            |search, pictures| search.covers(pictures, most, desk.options),
            |key, covers, record| {
                let (value, picture) = (desk.source.value(key), desk.source.picture(key)?);
                let case = Case { param: &desk.source.param().name, value: &value, picture: picture.as_deref() };
                if let (Some(search), Some(painter), Some(picture)) = (desk.search, &mut shared_painter, case.picture)
                    && let Some(solutions) = covers.and_then(|covers| search.solutions(picture, &covers))
                {
                    // Text tells givens from the rest only by their colour.
                    if self.style.colour && self.style.format == Format::Text {
                        painter.give(&search.givens(picture));
                    }
                    let show =
                        |solution| (self.first.show(&solution, self.style.format, painter.as_mut(), Some(case)), None);
                    return Ok(Some(solutions)
                        .filter(may_keep)
                        .map(|solutions| solutions.into_iter().map(show).collect()));
                }
                desk.source.ask(key, record, |puzzle, stats| {
                    let mut search = puzzle.solutions(desk.options)?;
                    let solutions = search.by_ref().take(most).collect::<Result<Vec<_>, _>>();
                    search.stats().inspect(|own| stats.add(own));
                    let mut painter = puzzle.family().painter(self.style);
                    let show = |solution: Solution| {
                        (puzzle.show(&solution, self.style.format, painter.as_mut(), Some(case)), solution.objective)
                    };
                    Ok(Some(solutions?).filter(may_keep).map(|solutions| solutions.into_iter().map(show).collect()))
                })
            },
        )
    }
}
