//! Cards of a given level, all different: at random while that finds new ones, and then from a list of them all.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::effort::most_left_if_easy;
use super::footing::{Footing, Pile};
use super::maker::{Lifting, without};
use super::{Card, Maker};
use crate::base::random::Random;
use crate::solvers::cover::{Decision, Group, Stream, Unit};
use crate::tasks::deck::{CardSource, Order, Shortage, Try};
use crate::tasks::tuning;
use crate::{Error, Level};

pub(crate) struct Grader<'a> {
    maker: &'a Maker,
    group: Group,
    random: Random,
    /// The worst footing that a card may have.
    loosest: Footing,
    attempts: u64,
    /// The attempts and the work when the last card was made, or a level was given up.
    last_success: (u64, u64),
    /// The levels that have run out of cards with a whole footing, and those that have run out of random ones.
    loosened: HashSet<Level>,
    sampled_out: HashSet<Level>,
    /// Each as the least of its images.
    used_givens: HashSet<Vec<u32>>,
    used_solutions: HashSet<Vec<u32>>,
    census: Option<Census>,
}

struct Candidate {
    solution: Vec<u32>,
    givens: Vec<u32>,
}

/// The cards of each level, as far as there was time to list them.
struct Census {
    cards: HashMap<Level, Vec<Candidate>>,
    is_complete: bool,
}

impl CardSource for Grader<'_> {
    type Card = Card;

    fn try_for(&mut self, Order { level, rise }: Order) -> Result<Try<Card>, Error> {
        let impatience = self.impatience();
        if impatience >= 1.0 {
            self.sampled_out.insert(level);
        } else if impatience >= tuning::IMPATIENCE_TO_LOOSEN {
            self.loosened.insert(level);
        }
        let found = match self.sampled_out.contains(&level) {
            true => self.listed(level)?.map_err(Try::Out),
            false => self.sampled(level, rise, impatience)?.ok_or(Try::Again),
        };
        let outcome = match found {
            Ok(candidate) => self.accept(candidate, level)?.map_or(Try::Again, Try::Made),
            Err(outcome) => outcome,
        };
        if !matches!(outcome, Try::Again) {
            self.last_success = (self.attempts, self.maker.work());
        }
        Ok(outcome)
    }
}

impl<'a> Grader<'a> {
    pub fn new(maker: &'a Maker) -> Result<Self, Error> {
        let must_hang = maker.is_flat() || maker.longest_ladder()?.1 == Footing::Any;
        Ok(Self {
            maker,
            group: maker.compiled.symmetries(),
            random: maker.random(),
            loosest: if must_hang { Footing::Any } else { Footing::Balanced },
            attempts: 0,
            last_success: (0, maker.work()),
            loosened: HashSet::new(),
            sampled_out: HashSet::new(),
            used_givens: HashSet::new(),
            used_solutions: HashSet::new(),
            census: None,
        })
    }

    pub fn pieces_stay_up(&self) -> bool {
        self.loosest != Footing::Any || self.maker.is_flat()
    }

    /// From 0 after a success to 1 when it is time to give up.
    fn impatience(&self) -> f64 {
        let (attempts, work) = (self.attempts - self.last_success.0, self.maker.work() - self.last_success.1);
        let share = |part: u64, whole: u64| part as f64 / whole as f64;
        let by_work = share(work, tuning::PATIENCE_WORK).min(share(attempts, tuning::LEAST_ATTEMPTS));
        by_work.max(share(attempts, tuning::MOST_ATTEMPTS))
    }

    fn least_image(&self, pieces: &[u32]) -> Vec<u32> {
        self.group.images(pieces).fold(pieces.iter().copied().sorted().collect(), Vec::min)
    }

    /// `None` if a closer look gives it another level.
    fn accept(&mut self, Candidate { solution, givens }: Candidate, level: Level) -> Result<Option<Card>, Error> {
        let effort = self.maker.effort(&solution, &givens, tuning::RANKING_WORK)?;
        if effort.level != level {
            return Ok(None);
        }
        self.used_givens.insert(self.least_image(&givens));
        self.used_solutions.insert(self.least_image(&solution));
        Ok(Some(self.maker.card(&solution, &givens, effort)))
    }

    /// One try, on a new random solution.
    fn sampled(&mut self, level: Level, rise: f64, impatience: f64) -> Result<Option<Candidate>, Error> {
        let (maker, is_choosy) = (self.maker, impatience < tuning::IMPATIENCE_TO_SETTLE);
        let solution = maker.solution(self.attempts)?;
        self.attempts += 1;
        // Whoever has solved one card would know the answer to the other.
        if is_choosy && self.used_solutions.contains(&self.least_image(&solution)) {
            return Ok(None);
        }
        let is_loose = self.loosest == Footing::Any || self.loosened.contains(&level);
        let has_shapes = maker.compiled.packing.pieces.iter().any(|piece| piece.largest_size() > 1);
        let lifting = Lifting {
            footing: if is_loose { self.loosest } else { Footing::Whole },
            in_one_place: has_shapes && level != Level::Hard,
            enough: match level {
                Level::Easy if maker.steps.is_some() => {
                    (tuning::EASY_PART_OF_MARKS * solution.len() as f64).ceil() as usize
                }
                Level::Easy => most_left_if_easy(solution.len()),
                _ => usize::MAX,
            },
        };
        let Some(ladder) = maker.ladder(&solution, lifting, &mut self.random)? else { return Ok(None) };

        // Cards nearly always get harder down the ladder, so bisection finds a level's stretch of it.
        let level_of = |rung: usize| maker.rough_level(&solution, &maker.givens_on(&ladder, rung));
        let fewest_left = if is_choosy { 2 } else { 1 };
        let rungs = &ladder.rungs[ladder.rungs.partition_point(|&rung| rung < fewest_left)..];
        let rungs = &rungs[..rungs.partition_point(|&rung| level_of(rung) <= level)];
        let rungs = &rungs[rungs.partition_point(|&rung| level_of(rung) < level)..];
        let how_many = match level {
            Level::Hard => rungs.len(),
            _ if is_choosy => (rise * rungs.len() as f64).ceil() as usize,
            _ => 1 + self.random.below(rungs.len()),
        };
        let rung = rungs.iter().take(how_many).next_back().filter(|&&rung| level_of(rung) == level);
        let givens = rung.map(|&rung| maker.givens_on(&ladder, rung));
        let givens = givens.filter(|givens| !self.used_givens.contains(&self.least_image(givens)));
        Ok(givens.map(|givens| Candidate { solution, givens }))
    }

    fn listed(&mut self, level: Level) -> Result<Result<Candidate, Shortage>, Error> {
        let mut census = self.census.take().map_or_else(|| self.take_census(), Ok)?;
        let cards = census.cards.entry(level).or_default();
        let mut unused = std::iter::from_fn(|| cards.pop());
        let found = unused.find(|card| !self.used_givens.contains(&self.least_image(&card.givens)));
        let shortage = if census.is_complete { Shortage::Proved } else { Shortage::GaveUp };
        self.census = Some(census);
        Ok(found.ok_or(shortage))
    }

    /// Goes through every solution, and every set of its pieces that leaves no other.
    fn take_census(&self) -> Result<Census, Error> {
        let (maker, start) = (self.maker, self.maker.work());
        let is_late = || maker.work() - start > tuning::CENSUS_WORK;
        let (mut cards, mut seen) = (HashMap::<Level, Vec<Candidate>>::new(), HashSet::new());
        let mut stream = Stream::of(&maker.engine, Unit::root(), &maker.options);
        while let Some(solution) = maker.next_of(&mut stream)? {
            let is_new = seen.insert(self.least_image(&solution));
            let is_worth_it = is_new && maker.solutions(solution.iter().copied().map(Decision::Take), 2)?.len() == 1;
            let (pile, all) = (Pile::new(&maker.compiled, &solution, &maker.fixed), maker.movable(&solution));
            // Each is some givens, and how many of the first must stay, so that no set is reached twice.
            let mut pending = Vec::from_iter(is_worth_it.then(|| (all.clone(), 0)));
            while let Some((givens, settled)) = pending.pop().filter(|_| !is_late()) {
                for (index, &piece) in givens.iter().enumerate().skip(settled) {
                    let fewer = without(&givens, &[piece]);
                    pending.extend(maker.go_back_one_way(&fewer, &[piece])?.then_some((fewer, index)));
                }
                if givens.len() < all.len() && pile.standing(givens.clone(), self.loosest) == givens {
                    let level = maker.rough_level(&solution, &givens);
                    cards.entry(level).or_default().push(Candidate { solution: solution.clone(), givens });
                }
            }
            if is_late() {
                return Ok(Census { cards, is_complete: false });
            }
        }
        // A rule that is only checked may break symmetries that were taken to hold.
        Ok(Census { cards, is_complete: !maker.engine.filters_counts() || self.group.order() == 1 })
    }
}
