//! The questions that may take long: solutions, counts and new puzzles.

use serde::Serialize;

use super::cache::Cache;
use super::play::Because;
use super::position::{At, Position, ats};
use super::source::{Built, Source};
use crate::{
    Answer, Challenge, Counter, Error, Format, GenerateOptions, Input, Level, SearchOptions, Setting, Shard, Solution,
    Solutions, Status, Style, message,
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
    /// The number, the series as CSV, or a shard's result for `merge`.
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
    /// All that were made, the easiest first.
    pub puzzles: Vec<NewPuzzle>,
    /// Why there are fewer than were asked for, if there are.
    pub shortage: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct NewPuzzle {
    /// Its `.puz` file, which needs no params.
    pub text: String,
    /// The params that hold its clues, or differ from the example's.
    pub params: std::collections::BTreeMap<String, String>,
    pub level: Option<Level>,
    pub solution: Option<Position>,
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
}

pub(super) fn generate(
    cache: &mut Cache,
    source: &Source,
    request: &GenerateOptions,
    style: &Style,
    options: &SearchOptions,
) -> Result<Generated, Error> {
    let deck = cache.bare(source)?.puzzle.generate_deck(request, options)?;
    let loader = cache.loader(source);
    let new_puzzle = |made: &Challenge| {
        // A solution is laid out on its own puzzle's board, which may have another size.
        let whole = |solution| {
            let puzzle = loader.parse(&source.name, made.text())?.build(&source.dated(crate::Params::new()))?;
            Ok::<_, Error>(Built::bare(puzzle).whole(solution))
        };
        let (solution, params) = (Some(whole(made.solution())?), made.params().iter().cloned().collect());
        Ok(NewPuzzle { text: made.text().to_owned(), params, level: made.level(), solution })
    };
    Ok(Generated {
        text: deck.challenges().first().map(|made| made.text().to_owned()),
        is_proved: deck.status() == Status::Refuted,
        puzzles: deck.challenges().iter().map(new_puzzle).collect::<Result<_, Error>>()?,
        shortage: deck.remark_words().first().map(|why| style.say(why)),
    })
}

pub(super) fn counter(
    cache: &mut Cache,
    source: &Source,
    each: Option<String>,
    shard: Option<[usize; 2]>,
    checkpoint: Option<String>,
    options: &SearchOptions,
) -> Result<Counter, Error> {
    let mut counter = match each {
        Some(_) if source.positions().next().is_some() => {
            let clash = message!("settings-clash", one = Setting::Each, other = Setting::Position);
            return Err(Error::new(clash).with_hint(message!("leave-out-one")));
        }
        Some(each) => {
            let (file, name) = (cache.file(source)?, each.split('=').next().unwrap_or_default().trim());
            file.series(&source.without(name).params(&file)?, &each)?.counter(options)?
        }
        None => cache.bare(source)?.puzzle.counter(options)?,
    };
    if let Some([index, count]) = shard {
        counter = counter.shard(Shard::new(index, count)?);
    }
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
    /// A count that came to `limit` stopped there.
    pub(super) fn of_one(count: u64, limit: Option<u32>, style: &Style) -> Self {
        let at_least = limit.is_some_and(|limit| count >= limit.into());
        let text = if at_least { style.say(&message!("at-least-count", count)) } else { count.to_string() } + "\n";
        Self { count: Some(count.to_string()), at_least, cases: Vec::new(), svg: None, text, year: None }
    }

    fn new(totals: &crate::Totals, style: &Style) -> Result<Self, Error> {
        let picture = || totals.render(&Style::new(Format::Svg).language(style.wording));
        Ok(Self {
            count: totals.count().map(|count| count.to_string()),
            at_least: totals.is_at_least(),
            cases: totals.cases().map(|(case, count)| (case.to_owned(), count.to_string())).collect(),
            svg: totals.formats().contains(&Format::Svg).then(picture).transpose()?,
            text: totals.render(&if totals.count().is_some() { style.clone() } else { Style::new(Format::Json) })?,
            year: None,
        })
    }
}
