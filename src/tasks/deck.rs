//! A run of graded cards, for any family that can make one card of a level. The levels take turns, so a run that is
//! stopped has about as many of each.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustc_hash::FxHashSet;

use super::tuning::{MOST_REPEATS, ORDERS_IN_A_ROUND};
use crate::base::parallel;
use crate::base::random::Random;
use crate::{Count, Error, GenerateOptions, Level, Progress, SearchOptions};

const LEVELS: usize = Level::ALL.len();

/// One card that is wanted.
#[derive(Clone, Copy)]
pub(crate) struct Order {
    pub level: Level,
    /// It goes up to 1 over the cards of a level, which may get harder with it.
    pub rise: f64,
}

/// Makes the cards of one puzzle in turn, each different from all that it made before.
pub(crate) trait CardSource {
    type Card;

    /// One try, which must not take long.
    fn try_for(&mut self, order: Order) -> Result<Try<Self::Card>, Error>;
}

pub(crate) enum Try<C> {
    Made(C),
    Again,
    /// There is no use in trying again at this level.
    Out(Shortage),
}

/// Why there are too few cards, from the surest cause to the least sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shortage {
    /// Every possible card was looked at.
    Proved,
    GaveUp,
    Stopped,
}

pub(crate) struct Dealt<C> {
    /// As they were made. There are none if they were streamed.
    pub cards: Vec<C>,
    /// How many were made.
    pub count: usize,
    /// The levels that had fewer cards than their shares.
    pub scarce: Vec<Level>,
    /// `None` if there are as many as were asked for.
    pub shortage: Option<Shortage>,
}

impl<C> Dealt<C> {
    pub fn of(cards: Vec<C>, shortage: Option<Shortage>) -> Self {
        Self { count: cards.len(), cards, scarce: Vec::new(), shortage }
    }
}

/// What is told of each card as it is made.
pub(crate) type OnCard<'a, C> = &'a mut dyn FnMut(&C) -> Result<(), Error>;

/// Keeps count of a deck while it is made.
struct Ledger<'a, C> {
    request: &'a GenerateOptions,
    options: &'a SearchOptions,
    on_card: OnCard<'a, C>,
    dealt: Dealt<C>,
    by_level: [usize; LEVELS],
}

impl<'a, C> Ledger<'a, C> {
    /// Has `fill` make the orders, round after round. A stop is no error, since the cards so far are worth having.
    fn run(
        request: &'a GenerateOptions,
        options: &'a SearchOptions,
        on_card: OnCard<'a, C>,
        mut fill: impl FnMut(&[Order], &mut Self) -> Result<(), Error>,
    ) -> Result<Dealt<C>, Error> {
        let mut ledger = Self { request, options, on_card, dealt: Dealt::of(Vec::new(), None), by_level: [0; LEVELS] };
        while let orders @ [_, ..] = &ledger.orders()[..] {
            match fill(orders, &mut ledger) {
                Err(error) if error.is_stopped() => {
                    return Ok(Dealt { shortage: Some(Shortage::Stopped), ..ledger.dealt });
                }
                filled => filled?,
            }
        }
        let shortage = ledger.dealt.shortage.filter(|_| ledger.dealt.count < request.wanted());
        Ok(Dealt { shortage, ..ledger.dealt })
    }

    /// The next cards to make, each of the level that has the fewest. A level that has run out leaves its share to the others.
    fn orders(&self) -> Vec<Order> {
        let in_turn = match self.request.level {
            Some(level) => vec![level],
            // Two cards that are left over are the easiest and the hardest.
            None if self.request.wanted() % LEVELS == 2 => vec![Level::Easy, Level::Hard, Level::Medium],
            None => Level::ALL.to_vec(),
        };
        let (open, scarce): (Vec<Level>, Vec<Level>) = in_turn.into_iter().partition(|&level| !self.is_out(level));
        let left_to_open =
            self.request.wanted() - scarce.iter().map(|&level| self.by_level[level as usize]).sum::<usize>();
        let mut counts = self.by_level;
        let next = |_| {
            let fewest = open.iter().map(|&level| counts[level as usize]).min()?;
            let turn = open.iter().position(|&level| counts[level as usize] == fewest)?;
            let (level, share) = (open[turn], (left_to_open + open.len() - 1 - turn) / open.len());
            counts[level as usize] += 1;
            Some(Order { level, rise: (counts[level as usize] as f64 / share as f64).min(1.0) })
        };
        (self.dealt.count..self.request.wanted()).take(ORDERS_IN_A_ROUND).map_while(next).collect()
    }

    fn is_out(&self, level: Level) -> bool {
        self.dealt.scarce.contains(&level)
    }

    fn record(&mut self, level: Level, outcome: Try<C>) -> Result<(), Error> {
        match outcome {
            Try::Made(card) => {
                (self.on_card)(&card)?;
                self.dealt.cards.extend((!self.request.is_streamed).then_some(card));
                self.dealt.count += 1;
                self.by_level[level as usize] += 1;
            }
            Try::Again => {}
            Try::Out(shortage) => {
                self.dealt.scarce.push(level);
                self.dealt.shortage = self.dealt.shortage.max(Some(shortage));
            }
        }
        if let Some(listener) = &self.options.progress {
            let fraction = self.dealt.count as f64 / self.request.wanted() as f64;
            listener(&Progress::new(fraction, Count(self.dealt.count.into())));
        }
        Ok(())
    }
}

/// A deck from a source whose cards depend on those before them.
pub(crate) fn deal<S: CardSource>(
    source: &mut S,
    request: &GenerateOptions,
    options: &SearchOptions,
    on_card: OnCard<'_, S::Card>,
) -> Result<Dealt<S::Card>, Error> {
    Ledger::run(request, options, on_card, |orders, ledger| {
        for &order in orders {
            let before = ledger.dealt.count;
            while ledger.dealt.count == before && !ledger.is_out(order.level) {
                options.poll()?;
                ledger.record(order.level, source.try_for(order)?)?;
            }
        }
        Ok(())
    })
}

/// Makes one card from a seed, with a number that tells it from other cards. `None` if it gives up on the level.
pub(crate) type MakeCard<'a, C> = &'a (dyn Fn(Order, u64, &SearchOptions) -> Result<Option<(C, u64)>, Error> + Sync);

/// A deck on all threads. Each order has a seed of its own, so the deck is the same on any number of them.
pub(crate) fn deal_in_parallel<C: Send>(
    make: MakeCard<'_, C>,
    request: &GenerateOptions,
    options: &SearchOptions,
    on_card: OnCard<'_, C>,
) -> Result<Dealt<C>, Error> {
    let (mut seeds, mut seen, mut repeats) =
        (Random::new(options.seed.unwrap_or(0)), FxHashSet::default(), [0; LEVELS]);
    let of_one_card =
        if request.wanted() == 1 { options.clone() } else { options.clone().without_progress().threads(1) };
    Ledger::run(request, options, on_card, |orders, ledger| {
        let is_out = Arc::new([const { AtomicBool::new(false) }; LEVELS]);
        let work = |(order, seed): (Order, u64)| {
            let is_out = is_out.clone();
            let options =
                of_one_card.clone().also_stop_when(move || is_out[order.level as usize].load(Ordering::Relaxed));
            (order.level, options.poll().map_err(Error::from).and_then(|()| make(order, seed, &options)))
        };
        let receive = |(level, made): (Level, Result<Option<(C, u64)>, Error>)| {
            if ledger.is_out(level) {
                return Ok(());
            }
            let repeats = &mut repeats[level as usize];
            let outcome = match made? {
                Some((card, key)) if seen.insert(key) => Try::Made(card),
                Some(_) if *repeats < MOST_REPEATS => Try::Again,
                _ => Try::Out(Shortage::GaveUp),
            };
            *repeats = if matches!(outcome, Try::Again) { *repeats + 1 } else { 0 };
            is_out[level as usize].store(matches!(outcome, Try::Out(_)), Ordering::Relaxed);
            ledger.record(level, outcome)
        };
        // With one seed, decks of different levels must not share their solutions, since they may go into one book.
        let jobs = orders.iter().map(|&order| (order, seeds.next_u64().wrapping_add(order.level as u64)));
        let cancel = || is_out.iter().for_each(|is_out| is_out.store(true, Ordering::Relaxed));
        parallel::in_order(jobs, options.threads, work, receive, cancel)
    })
}
