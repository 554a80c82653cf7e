//! Seeded random files against a breadth-first search that shares no code with the engine.

mod assemblies;
mod model;
mod random;

use std::collections::BTreeSet;

use itertools::Itertools;

use self::model::Model;
use crate::base::random::Random;
use crate::{Advice, Params, Position, PuzzleFile, SearchOptions};

/// Larger puzzles are left out, since the plain search is slow.
const MOST_POSITIONS: usize = 3000;
const MOST_LISTED: u128 = 40;

/// Says whether the puzzle was small enough, and adds the methods that were used.
fn compare(model: &Model, most_positions: usize, threads: usize, methods: &mut BTreeSet<String>) -> bool {
    let Some(expected) = model.explore(most_positions) else { return false };
    let (text, options) = (model.text(), SearchOptions::new().threads(threads));
    let puzzle = PuzzleFile::parse("random", &text).and_then(|file| file.build(&Params::new()));
    let puzzle = puzzle.unwrap_or_else(|error| panic!("{error}\n{text}"));
    let count = |options: &SearchOptions| puzzle.count(options).unwrap().to_string();
    assert_eq!(count(&options.clone().positions(true)), expected.positions.to_string(), "positions of\n{text}");
    assert_eq!(count(&options), expected.solutions.to_string(), "solutions of\n{text}");

    let mut solutions = puzzle.solutions(&options).unwrap();
    let listed = solutions.by_ref().take(MOST_LISTED as usize).map(Result::unwrap).collect_vec();
    assert_eq!(
        listed.iter().map(|solution| solution.steps()).unique().count() as u128,
        expected.solutions.min(MOST_LISTED),
        "{text}"
    );
    for solution in &listed {
        assert_eq!((solution.objective(), puzzle.verify(solution)), (expected.fewest, Ok(())), "{text}");
    }
    let alone = puzzle.solutions(&SearchOptions::new()).unwrap().next().transpose().unwrap();
    assert_eq!(alone.as_ref(), listed.first(), "threads changed the answer to\n{text}");
    methods.extend(solutions.stats().iter().flat_map(|stats| stats.methods().map(str::to_owned)));
    methods.extend(solutions.reason_words().and_then(|reason| reason.id().map(str::to_owned)));

    let hint = puzzle.hint(&Position::new(), &options).unwrap();
    if let (Advice::Next(step), Some(fewest @ 1..)) = (hint.advice(), expected.fewest) {
        let next = puzzle.hint(&step.clone().into(), &options).unwrap();
        assert_eq!(next.moves_left(), Some(fewest as usize - 1), "{text}");
    }
    true
}

fn compare_many(seeds: u64, most_positions: usize, make: fn(&mut Random) -> Model, wanted: &[&str]) {
    let mut methods = BTreeSet::new();
    let is_compared =
        |&seed: &u64| compare(&make(&mut Random::new(seed)), most_positions, 1 + seed as usize % 3, &mut methods);
    let compared = (0..seeds).filter(is_compared).count();
    assert!(2 * compared as u64 > seeds, "only {compared} were small enough");
    for method in wanted {
        assert!(methods.iter().any(|used| used.contains(method)), "no puzzle used {method}: {methods:?}");
    }
}

#[test]
fn slides_take_as_few_moves_as_a_plain_search_finds() {
    compare_many(250, MOST_POSITIONS, random::slides, &["both ends", "symmetry", "flood", "moves-exhausted"]);
}

#[test]
fn rewrites_take_as_few_moves_as_a_plain_search_finds() {
    compare_many(500, MOST_POSITIONS, random::rewrites, &["both ends", "symmetry", "flood", "stranded", "parity"]);
}

#[test]
fn tiles_take_as_few_moves_as_a_plain_search_finds() {
    compare_many(40, 5040, random::tiles, &["pattern databases", "tiles-are-odd"]);
}
