//! The questions that may take long: solutions, counts and new puzzles.

use puzzle_engine::{
    Answer, Error, Format, GenerateOptions, Input, Level, SearchOptions, Solution, Solutions, Status, Style, Totals,
};
use serde_json::{Value, json};

use crate::position::Played;
use crate::session::{Opened, Source};

/// A phone gives a page far less than a desk does, and with less memory a count is only slower.
const COUNT_MEMORY: usize = 384 << 20;

pub fn options() -> SearchOptions {
    SearchOptions::new().memory(COUNT_MEMORY).on_progress(|progress| {
        crate::progress(progress.fraction, &progress.solutions.to_string(), progress.best.map(|best| best.to_string()));
    })
}

/// The solutions that have been found, and the search that gives the next.
pub struct Listing {
    distinct: bool,
    found: Vec<Solution>,
    rest: Solutions,
}

pub fn solve(opened: &mut Opened, index: usize, distinct: bool) -> Result<Value, Error> {
    let listing = match opened.listing.take().filter(|listing| listing.distinct == distinct) {
        Some(listing) => listing,
        None => Listing { distinct, found: Vec::new(), rest: opened.puzzle.solutions(&options().distinct(distinct))? },
    };
    let listing = opened.listing.insert(listing);
    while listing.found.len() <= index {
        let Some(solution) = listing.rest.next() else {
            return Ok(json!({"position": null, "total": listing.found.len(), "reason": listing.rest.reason()}));
        };
        listing.found.push(solution?);
    }
    let solution = &listing.found[index];
    let text = (!solution.options().is_empty()).then(|| opened.puzzle.draw(solution));
    let objective = solution.objective().map(|value| value.to_string());
    Ok(json!({"position": Played::from(solution), "text": text, "objective": objective}))
}

/// `year` says which weekday each day of a series falls on, if the puzzle reads the weekday.
pub fn count(
    source: &Source,
    distinct: bool,
    each: Option<String>,
    year: u32,
    checkpoint: Option<String>,
) -> Result<Value, Error> {
    let (mut source, options) = (source.clone(), options().distinct(distinct));
    let mut counter = match each {
        Some(each) => {
            source.params.remove(&each);
            let file = source.file()?;
            file.series(&source.params(&file), &each)?.counter(&options)?
        }
        None => source.build()?.counter(&options)?,
    };
    if let Some(checkpoint) = checkpoint {
        counter.resume(&Input::new("the checkpoint", checkpoint))?;
    }
    let all = counter.run()?;
    let of_year = all.in_year(year);
    let mut answer = totals(of_year.as_ref().unwrap_or(&all))?;
    answer["year"] = of_year.map(|_| year).into();
    Ok(answer)
}

pub fn merge(shards: Vec<(String, String)>) -> Result<Value, Error> {
    totals(&Totals::merge(shards.into_iter().map(|(name, text)| Input::new(&name, text)))?)
}

fn totals(totals: &Totals) -> Result<Value, Error> {
    let has_picture = totals.formats().contains(&Format::Svg);
    Ok(json!({
        "count": totals.count().map(|count| count.to_string()),
        "cases": totals.cases().map(|(case, count)| json!([case, count.to_string()])).collect::<Value>(),
        "svg": has_picture.then(|| totals.render(&Style::new(Format::Svg))).transpose()?,
        "text": totals.render(&Style::new(Format::Text))?,
    }))
}

pub fn generate(opened: &Opened, seed: u32, level: Option<&str>, size: Option<[usize; 2]>) -> Result<Value, Error> {
    let request = level.and_then(Level::named).into_iter().fold(GenerateOptions::new(), GenerateOptions::level);
    let request = size.into_iter().fold(request, |request, [rows, columns]| request.size(rows, columns));
    let deck = opened.puzzle.generate_deck(&request, &options().seed(seed.into()))?;
    Ok(match deck.challenges().first() {
        Some(made) => {
            json!({"text": made.text()})
        }
        None => json!({"text": null, "isProved": deck.status() == Status::Refuted}),
    })
}
