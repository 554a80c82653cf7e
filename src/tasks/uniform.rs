//! Solutions in an order that is drawn uniformly: each is as likely to come next as any other that has not come.
//!
//! The solutions are counted, ranks below the count are drawn, and the solutions at those ranks are looked up. A look-up
//! costs about as much as the count, so it serves several ranks at once, and more each time.

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use super::solve::{SolutionSearch, search_exhausted};
use super::tuning::{FIRST_DRAWS, MOST_DRAWS};
use crate::base::random::Random;
use crate::compile::Proof;
use crate::{Error, Message, SearchOptions, Solution, Stats};

/// Solutions in some fixed order.
pub(crate) trait Ranked: Send {
    /// It is called once, and first.
    fn count(&mut self) -> Result<BigUint, Error>;

    fn at(&mut self, ranks: Vec<BigUint>) -> Result<Vec<Solution>, Error>;

    /// The search that counted, if it can say why it found nothing.
    fn counter(&self) -> Option<&dyn SolutionSearch> {
        None
    }

    fn stats(&self) -> Option<Stats>;
}

pub(crate) struct Uniform {
    source: Box<dyn Ranked>,
    random: Random,
    total: Option<BigUint>,
    drawn: FxHashSet<BigUint>,
    ready: Vec<Solution>,
}

impl Uniform {
    pub fn new(source: Box<dyn Ranked>, options: &SearchOptions) -> Self {
        let random = Random::new(options.seed.unwrap_or(0));
        Self { source, random, total: None, drawn: FxHashSet::default(), ready: Vec::new() }
    }
}

impl SolutionSearch for Uniform {
    fn next(&mut self) -> Result<Option<Solution>, Error> {
        if self.ready.is_empty() {
            let total = self.total.take().map_or_else(|| self.source.count(), Ok)?;
            let left = usize::try_from(&total - self.drawn.len()).unwrap_or(usize::MAX);
            let wanted = (3 * self.drawn.len()).clamp(FIRST_DRAWS, MOST_DRAWS).min(left);
            let ranks = std::iter::repeat_with(|| self.random.big_below(&total));
            let ranks = ranks.filter(|rank| self.drawn.insert(rank.clone())).take(wanted).collect_vec();
            self.total = Some(total);
            if wanted > 0 {
                self.ready = self.source.at(ranks)?;
            }
        }
        Ok(self.ready.pop())
    }

    fn reason(&self) -> Message {
        self.source.counter().map_or_else(search_exhausted, SolutionSearch::reason)
    }

    fn proof(&self) -> Option<Proof> {
        self.source.counter()?.proof()
    }

    fn has_ready(&self) -> bool {
        !self.ready.is_empty()
    }

    fn has_another(&mut self) -> Option<bool> {
        self.total.as_ref().map(|total| self.has_ready() || *total > self.drawn.len().into())
    }

    fn stats(&self) -> Option<Stats> {
        self.source.stats()
    }
}

/// Starts the same search afresh each time.
type Starter = Box<dyn Fn() -> Result<Box<dyn SolutionSearch>, Error> + Send>;

/// Any puzzle's solutions, in the order of its search.
pub(crate) struct Listed {
    start: Starter,
    /// The search that counts them.
    first: Box<dyn SolutionSearch>,
}

impl Listed {
    pub fn new(start: Starter) -> Result<Self, Error> {
        Ok(Self { first: start()?, start })
    }
}

impl Ranked for Listed {
    fn count(&mut self) -> Result<BigUint, Error> {
        let mut count = 0_u64;
        while self.first.next()?.is_some() {
            count += 1;
        }
        Ok(count.into())
    }

    fn at(&mut self, ranks: Vec<BigUint>) -> Result<Vec<Solution>, Error> {
        let mut search = (self.start)()?;
        pick_by_rank(&ranks, &mut || search.next())
    }

    fn counter(&self) -> Option<&dyn SolutionSearch> {
        Some(&*self.first)
    }

    fn stats(&self) -> Option<Stats> {
        self.first.stats()
    }
}

/// Of the items that `next` gives, those at the ranks, in the order of `ranks`.
pub(super) fn pick_by_rank<T: Clone + Default>(
    ranks: &[BigUint],
    next: &mut dyn FnMut() -> Result<Option<T>, Error>,
) -> Result<Vec<T>, Error> {
    let (mut picked, mut last, mut passed) = (vec![T::default(); ranks.len()], None, 0);
    for (rank, index) in ranks.iter().filter_map(|rank| u64::try_from(rank).ok()).zip(0..).sorted_unstable() {
        while passed <= rank {
            (last, passed) = (next()?, passed + 1);
        }
        picked[index] = last.clone().unwrap_or_default();
    }
    Ok(picked)
}
