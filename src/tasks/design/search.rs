//! Looks for good choices where there are too many to rank, by a large-neighbourhood search with restarts.
//!
//! Any solution shows a choice that solves something, so a random one is the start. Then one or two of its pieces are
//! let go, and every way to make up their area is counted. The best of those is the next choice. When no piece can be
//! swapped for a better, it starts afresh. Swaps seldom change the mix of sizes, and most solutions have the size that
//! has most shapes, so the starts favour each size in turn.
//!
//! Each choice is counted on its own. With one piece to choose among many, a shared count cannot tell early that a
//! gap is too small for what is left, and on a calendar it takes a hundred times as long.

use std::collections::BTreeSet;

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::choices::{Ranges, is_fixed};
use super::{Standing, Standings, choices_of, ranked, with_counts};
use crate::base::parallel;
use crate::base::random::Random;
use crate::language::{CaseList, Packing};
use crate::model::Piece;
use crate::tasks::solve::{CoverSearch, SolutionSearch};
use crate::{Count, Error, Progress, SearchOptions};

/// How many choices are judged, unless the caller says.
pub(super) const USUAL_TRIES: u64 = 2000;
/// A larger neighbourhood has fewer pieces to choose from, since a step to its best is no longer worth its cost.
const MOST_NEIGHBOURS: u64 = 100;
/// A start that favours one size still has this many choices, so that it is likely to have a solution.
const LEAST_TO_START_FROM: u64 = 1000;
/// After this many starts in a row that bring no new choice, there are probably no more that solve anything.
const MOST_BARREN_STARTS: usize = 20;

/// The copies of each piece of the first case.
type Choice = Vec<usize>;

struct Climber<'a> {
    first: &'a Packing,
    series: Option<&'a CaseList>,
    options: &'a SearchOptions,
    tries: u64,
    random: Random,
    /// Every choice that has been judged. One that solves nothing has the default standing.
    judged: FxHashMap<Choice, Standing>,
    /// Of all those together.
    solutions: BigUint,
    standings: Standings,
}

/// If it is stopped once it has judged some choices, those are the answer.
pub(super) fn search(
    first: &Packing,
    series: Option<&CaseList>,
    tries: u64,
    options: &SearchOptions,
) -> Result<Standings, Error> {
    let standings = Standings::new(series.map_or(1, |series| series.cases.len()));
    let random = Random::new(options.seed.unwrap_or(0));
    let mut climber = Climber {
        first,
        series,
        options,
        tries,
        random,
        judged: FxHashMap::default(),
        solutions: BigUint::ZERO,
        standings,
    };
    let is_stopped = match climber.run() {
        Err(error) if error.is_stopped() && !climber.judged.is_empty() => true,
        ending => ending.map(|()| false)?,
    };
    let Climber { judged, mut standings, .. } = climber;
    standings.introduce(&first.pieces, judged.len() as u64);
    for (choice, standing) in judged.into_iter().filter(|(_, standing)| standing.solved > 0) {
        standings.enter(&first.pieces, choice.into_iter(), standing);
    }
    (standings.is_sample, standings.is_stopped) = (true, is_stopped);
    Ok(standings)
}

impl Climber<'_> {
    fn is_done(&self) -> bool {
        self.judged.len() as u64 >= self.tries
    }

    fn run(&mut self) -> Result<(), Error> {
        let mut barren = 0;
        let varying = self.first.pieces.iter().filter(|piece| !is_fixed(&piece.count));
        let sizes: BTreeSet<usize> = varying.map(Piece::size).collect();
        let mut favourites = sizes.iter().map(Some).filter(|_| sizes.len() > 1).chain([None]).cycle();
        while !self.is_done() && barren < MOST_BARREN_STARTS {
            let favourite = favourites.next().flatten().copied();
            let ranges = self.favouring(favourite)?;
            let start = match (self.random_choice(&ranges)?, favourite) {
                (Some(start), _) => start,
                (None, Some(_)) => continue,
                (None, None) => break,
            };
            let before = self.judged.len();
            self.climb(start)?;
            barren = if self.judged.len() == before { barren + 1 } else { 0 };
        }
        Ok(())
    }

    /// The file's ranges, with as few pieces of other sizes as leave enough choices.
    fn favouring(&mut self, size: Option<usize>) -> Result<Ranges, Error> {
        let pieces = &self.first.pieces;
        let mut ranges: Ranges = pieces.iter().map(Piece::count).collect();
        let mut others =
            (0..pieces.len()).filter(|&piece| size.is_some_and(|size| pieces[piece].size() != size)).collect_vec();
        self.random.shuffle(&mut others);
        for piece in others {
            let least = *ranges[piece].start();
            ranges[piece] = least..=least;
            if choices_of(&with_counts(self.first, &ranges), 0, self.options)?.count < LEAST_TO_START_FROM {
                ranges[piece] = pieces[piece].count();
                break;
            }
        }
        Ok(ranges)
    }

    /// The pieces of a random solution of some case, within these ranges. `None` if no case has one.
    fn random_choice(&mut self, ranges: &Ranges) -> Result<Option<Choice>, Error> {
        let (cases, seed) = (self.standings.cases, self.random.next_u64());
        let options = self.options.clone().without_progress().distinct(false).seed(seed);
        let first_case = self.random.below(cases);
        for case in (first_case..cases).chain(0..first_case) {
            let own = self.series.map(|series| series.puzzle(case)?.packing(&"`design`")).transpose()?;
            let packing = narrowed(own.as_ref().unwrap_or(self.first), self.first, ranges);
            if let Some(solution) = CoverSearch::of_packing(&packing, &options)?.next()? {
                let copies = solution.placements().iter().counts_by(|placement| placement.piece());
                return Ok(Some(
                    self.first.pieces.iter().map(|piece| copies.get(piece.name()).copied().unwrap_or(0)).collect(),
                ));
            }
        }
        Ok(None)
    }

    fn climb(&mut self, mut choice: Choice) -> Result<(), Error> {
        self.judge(&choice.iter().map(|&copies| copies..=copies).collect())?;
        while let Some(better) = self.improve(&choice)? {
            choice = better;
        }
        Ok(())
    }

    /// The best of the first neighbourhood that has a better choice. Letting two pieces go can change the mix of sizes.
    fn improve(&mut self, choice: &Choice) -> Result<Option<Choice>, Error> {
        let pieces = &self.first.pieces;
        let mut spare = (0..pieces.len()).filter(|&piece| choice[piece] > *pieces[piece].count.start()).collect_vec();
        self.random.shuffle(&mut spare);
        let standing = self.judged.get(choice).cloned().unwrap_or_default();
        for released in spare.chunks(1).chain(spare.chunks_exact(2)) {
            if self.is_done() {
                break;
            }
            let ranges = self.neighbourhood(choice, released)?;
            if let Some((_, best)) = self.judge(&ranges)?.filter(|(found, _)| *found > standing) {
                return Ok(Some(best));
            }
        }
        Ok(None)
    }

    /// The choices that keep all but one copy of each `released` piece, or a random part of them.
    fn neighbourhood(&mut self, choice: &Choice, released: &[usize]) -> Result<Ranges, Error> {
        let range = |(index, piece): (usize, &Piece)| {
            choice[index] - usize::from(released.contains(&index))..=*piece.count.end()
        };
        let mut ranges: Ranges = self.first.pieces.iter().enumerate().map(range).collect();
        let mut open =
            (0..ranges.len()).filter(|piece| !is_fixed(&ranges[*piece]) && !released.contains(piece)).collect_vec();
        self.random.shuffle(&mut open);
        while !open.is_empty()
            && choices_of(&with_counts(self.first, &ranges), 0, self.options)?.count > MOST_NEIGHBOURS
        {
            for piece in open.drain(open.len() * 3 / 4..) {
                ranges[piece] = choice[piece]..=choice[piece];
            }
        }
        Ok(ranges)
    }

    /// Judges every choice within these ranges, and gives the best.
    fn judge(&mut self, ranges: &Ranges) -> Result<Option<(Standing, Choice)>, Error> {
        let mut choices = Vec::<Choice>::new();
        choices_of(&with_counts(self.first, ranges), 0, self.options)?.each_batch(1, &mut |ranges, _| {
            choices.push(ranges.iter().map(|range| *range.start()).collect());
            Ok(())
        })?;
        let options = self.options.for_inner_search();
        let (first, series) = (self.first, self.series);
        let new = choices.iter().filter(|choice| !self.judged.contains_key(*choice)).cloned().collect_vec();
        let work = |choice: Choice| count(first, series, &choice, &options).map(|counted| (choice, counted));
        let threads = self.options.threads;
        parallel::in_order(
            new.into_iter(),
            threads,
            work,
            |result| result.map(|(choice, counted)| self.enter(choice, counted)),
            || (),
        )?;
        Ok(choices.into_iter().map(|choice| (self.judged[&choice].clone(), choice)).max())
    }

    fn enter(&mut self, choice: Choice, counted: Standings) {
        self.standings.stats.add(&counted.stats);
        self.solutions += &counted.total;
        self.judged.insert(choice, counted.ranked().next().map(|(_, standing)| standing).unwrap_or_default());
        if let Some(listener) = &self.options.progress {
            let fraction = (self.judged.len() as f64 / self.tries as f64).min(1.0);
            listener(&Progress::new(fraction, Count(self.solutions.clone())));
        }
    }
}

/// The standings of one choice.
fn count(
    first: &Packing,
    series: Option<&CaseList>,
    choice: &Choice,
    options: &SearchOptions,
) -> Result<Standings, Error> {
    options.poll()?;
    let ranges = choice.iter().map(|&copies| copies..=copies).collect();
    ranked(first, series, &|packing| narrowed(packing, first, &ranges), options)
}

/// A case with the `ranges` of the `first` case's pieces. It may list them otherwise, and any others are left out.
fn narrowed(case: &Packing, first: &Packing, ranges: &Ranges) -> Packing {
    let by_name: FxHashMap<&str, _> = first.pieces.iter().map(Piece::name).zip(ranges).collect();
    let range = |piece: &Piece| by_name.get(piece.name()).map_or(0..=0, |&range| range.clone());
    with_counts(case, &case.pieces.iter().map(range).collect())
}
