//! The questions that may take long: solutions, counts and new puzzles.

use serde::Serialize;

use super::play::Because;
use super::position::{At, Position, ats};
use super::source::{Built, Source};
use crate::{
    Answer, Counter, Error, Format, GenerateOptions, Input, SearchOptions, Solution, Solutions, Status, Style,
};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "outcome", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Solved {
    /// `text` has the options of a bare matrix, and `objective` the value of a `maximize` or `minimize`.
    Found { position: Position, text: Option<String>, objective: Option<String> },
    /// There are only `total` solutions. If there are none, `reason` says why, and `because` has what it names.
    /// `suspects` then has the cells of each clue that may be the wrong one.
    Ended { total: usize, reason: Option<String>, because: Vec<Because>, suspects: Vec<Vec<At>> },
}

/// Counts are strings, since they may be too large for a number.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Totals {
    pub count: Option<String>,
    /// Whether the count, or that of some case, stopped at its limit.
    pub at_least: bool,
    /// Each value of the param of a series, with its count.
    pub cases: Vec<(String, String)>,
    /// The heat map of a year.
    pub svg: Option<String>,
    /// The number, or the series as CSV.
    pub text: String,
    /// The year whose days the cases are, if the puzzle reads the weekday.
    pub year: Option<u32>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Generated {
    /// The new `.puz` file, if one was found.
    pub text: Option<String>,
    /// Whether it is proved that there is none.
    pub is_proved: bool,
}

/// The solutions that have been found, and the search that gives the next.
pub(super) struct Listing {
    distinct: bool,
    found: Vec<Solution>,
    rest: Solutions,
}

impl Built {
    pub fn solve(&mut self, index: usize, style: &Style, options: &SearchOptions) -> Result<Solved, Error> {
        // It is put back only if all goes well, since a search that has been stopped cannot go on.
        let mut listing = match self.listing.take().filter(|listing| listing.distinct == options.distinct) {
            Some(listing) => listing,
            None => Listing { distinct: options.distinct, found: Vec::new(), rest: self.puzzle.solutions(options)? },
        };
        while listing.found.len() <= index
            && let Some(solution) = listing.rest.next()
        {
            listing.found.push(solution?);
        }
        let solved = match listing.found.get(index) {
            Some(solution) => Solved::Found {
                position: self.position(solution),
                text: (!solution.options().is_empty()).then(|| self.puzzle.draw(solution)),
                objective: solution.objective().map(|value| value.to_string()),
            },
            None => {
                let refutation = listing.found.is_empty().then(|| listing.rest.refutation());
                let quotes = refutation.iter().flat_map(|refutation| &refutation.quotes);
                let because = quotes.map(|quote| Because::new(&quote.because(), style)).collect();
                let suspects = refutation.iter().flat_map(|refutation| refutation.suspects());
                let suspects = suspects.map(ats).collect();
                let reason = refutation.map(|refutation| style.say(&refutation.reason()));
                Solved::Ended { total: listing.found.len(), reason, because, suspects }
            }
        };
        self.listing = Some(listing);
        Ok(solved)
    }

    pub fn generate(&self, request: &GenerateOptions, options: &SearchOptions) -> Result<Generated, Error> {
        let deck = self.puzzle.generate_deck(request, options)?;
        let text = deck.challenges().first().map(|made| made.text().to_owned());
        Ok(Generated { text, is_proved: deck.status() == Status::Refuted })
    }
}

pub(super) fn counter(
    mut source: Source,
    each: Option<String>,
    checkpoint: Option<String>,
    options: &SearchOptions,
) -> Result<Counter, Error> {
    let mut counter = match each {
        Some(each) => {
            source.params.remove(&each);
            let file = source.file()?;
            file.series(&source.params(&file), &each)?.counter(options)?
        }
        None => source.build()?.counter(options)?,
    };
    if let Some(checkpoint) = checkpoint {
        counter.resume(&Input::new("the checkpoint", checkpoint))?;
    }
    Ok(counter)
}

pub(super) fn count(mut counter: Counter, year: Option<u32>, style: &Style) -> Result<Totals, Error> {
    let all = counter.run()?;
    match year.and_then(|year| all.in_year(year)) {
        Some(of_year) => Ok(Totals { year, ..Totals::new(&of_year, style)? }),
        None => Totals::new(&all, style),
    }
}

pub(super) fn merge(shards: Vec<(String, String)>, style: &Style) -> Result<Totals, Error> {
    Totals::new(&crate::Totals::merge(shards.into_iter().map(|(name, text)| Input::new(&name, text)))?, style)
}

impl Totals {
    fn new(totals: &crate::Totals, style: &Style) -> Result<Self, Error> {
        let picture = || totals.render(&Style::new(Format::Svg).language(style.wording));
        Ok(Self {
            count: totals.count().map(|count| count.to_string()),
            at_least: totals.is_at_least(),
            cases: totals.cases().map(|(case, count)| (case.to_owned(), count.to_string())).collect(),
            svg: totals.formats().contains(&Format::Svg).then(picture).transpose()?,
            text: totals.render(style)?,
            year: None,
        })
    }
}
