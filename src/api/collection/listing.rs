//! The solutions of each line of a collection.

use std::io::Write;

use super::{Answered, Collection, Desk, Record, cut_short};
use crate::api::solutions::{Case, Lister};
use crate::api::{Puzzle, Written};
use crate::formats::collection::Line;
use crate::formats::listing::Shown;
use crate::{Error, Format, SearchOptions, Solution, Style};

/// What one line may keep waiting. A line that has more is searched again when its turn comes, and written as it goes.
const MOST_SOLUTIONS_KEPT: u64 = 16;

/// A line's solutions, unless there are too many to keep.
type Kept = Option<Vec<Shown>>;

impl Collection<'_> {
    /// Writes up to `limit` solutions of each case as they are found. The output is whole even after a stop or a bad
    /// line.
    pub fn write_solutions(
        mut self,
        options: &SearchOptions,
        limit: u64,
        style: &Style,
        output: &mut dyn Write,
    ) -> Result<Written, Error> {
        let (first, param, mut record) = (self.first.clone(), self.param().to_owned(), Record::default());
        let mut lister = Lister::new(&first, &self.cases.param.title(), options, limit, style, output)?;
        // A picture may show its givens, so it is drawn from its own puzzle.
        self.shared.take_if(|_| style.format == Format::Svg);
        let solver = LineSolver { first: &first, limit, style };
        let outcome = self.run(
            options,
            &mut record,
            |desk, lines| solver.solve(desk, lines),
            |cases, lines, answers| {
                for (line, kept) in lines.iter().zip(answers) {
                    let (value, picture) = (line.number.to_string(), cases.picture(line)?);
                    let case = Case { param: &param, value: &value, picture: Some(&picture) };
                    match kept {
                        Some(shown) => lister.add_case(case, shown)?,
                        None => lister.list_case(&cases.puzzle(line)?, case)?,
                    }
                }
                lister.flush()
            },
        );
        lister.add_findings(record.notes, &record.stats);
        match outcome {
            Ok(()) => lister.finish_cases(&param),
            Err(error) if error.is_stopped() => lister.finish(cut_short(&error)),
            Err(error) => lister.finish(cut_short(&error)).and(Err(error)),
        }
    }
}

struct LineSolver<'a> {
    first: &'a Puzzle,
    limit: u64,
    style: &'a Style,
}

impl LineSolver<'_> {
    fn solve<'l>(&self, desk: &Desk<'_>, lines: &'l [Line]) -> Answered<'l, Kept> {
        let most = self.limit.min(MOST_SOLUTIONS_KEPT + 1) as usize;
        let is_all = |solutions: &Vec<Solution>| solutions.len() as u64 <= MOST_SOLUTIONS_KEPT;
        // What the shared search solves differs from the first puzzle only in its givens.
        let mut shared_painter = desk.search.map(|_| self.first.family().painter(self.style));
        Answered::new(lines, desk.options, |line, record| {
            let (value, picture) = (line.number.to_string(), desk.cases.picture(line)?);
            let case = Case { param: &desk.cases.param.name, value: &value, picture: Some(&picture) };
            if let Some((search, painter)) = desk.search.zip(shared_painter.as_mut())
                && let Some(solutions) = search.solutions(&picture, most, &mut record.stats.nodes)
            {
                // Text tells givens from the rest only by their colour.
                if self.style.colour && self.style.format == Format::Text {
                    painter.give(&search.givens(&picture));
                }
                let show = |solution| self.first.show(&solution, self.style.format, painter.as_mut(), Some(case));
                return Ok(Some(solutions).filter(is_all).map(|solutions| solutions.into_iter().map(show).collect()));
            }
            desk.cases.ask(line, record, |puzzle, stats| {
                let mut search = puzzle.solutions(desk.options)?;
                let solutions = search.by_ref().take(most).collect::<Result<Vec<_>, _>>();
                search.stats().inspect(|own| stats.add(own));
                let mut painter = puzzle.family().painter(self.style);
                let show = |solution| puzzle.show(&solution, self.style.format, painter.as_mut(), Some(case));
                Ok(Some(solutions?).filter(is_all).map(|solutions| solutions.into_iter().map(show).collect()))
            })
        })
    }
}
