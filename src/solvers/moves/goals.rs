//! Lists the positions that meet the goal, if they are few, so that a search can start from there too.

use itertools::Itertools;

use super::bits::{Bits, Wide};
use super::live::Live;
use super::{Bit, Dead, tuning};
use crate::base::sorting::OrderByKey;

/// Those of the goal's positions that parity does not rule out. `None` if listing them takes more than so many tries.
pub(super) fn within_reach(live: &Live, tries: usize) -> Option<Result<Vec<Vec<Bit>>, Dead>> {
    let mut goals = list(live, tries)?;
    if goals.is_empty() {
        return Some(Err(Dead::NoGoal));
    }
    let span = Span::of_steps(live);
    goals.retain(|goal| span.reduced(difference(live, live.start.iter().chain(goal).copied())).is_empty());
    Some(if goals.is_empty() { Err(Dead::Parity) } else { Ok(goals) })
}

pub(super) fn list(live: &Live, tries: usize) -> Option<Vec<Vec<Bit>>> {
    let model = &*live.model;
    let mut classes = live.class_sizes().into_iter().map(|size| Class { homes: Vec::new(), size }).collect_vec();
    let homes = live.bits.iter().filter(|&&bit| live.is_home[bit as usize]);
    homes.for_each(|&bit| classes[model.class_of(bit)].homes.push(bit));
    classes.order_by_key(|class| class.homes.len());
    let mut weights = vec![Vec::new(); model.spots.len()];
    for (number, tally) in model.goal.tallies.iter().enumerate() {
        tally.weights.iter().for_each(|&(bit, weight)| weights[bit as usize].push((number, i64::from(weight))));
    }
    let mut lister = Lister {
        live,
        weights: &weights,
        room: model.goal.tallies.iter().map(|tally| tally.most.into()).collect(),
        is_covered: vec![false; model.cell_count],
        chosen: Vec::new(),
        tries,
        goals: Vec::new(),
    };
    (classes.len() <= tuning::MOST_GOAL_PIECES).then(|| lister.choose(&classes, 0, 0))??;
    Some(lister.goals)
}

struct Class {
    homes: Vec<Bit>,
    /// The least and the most pieces.
    size: [usize; 2],
}

struct Lister<'a> {
    live: &'a Live,
    /// For each placement, the goal's tallies that count it.
    weights: &'a [Vec<(usize, i64)>],
    /// How much more each of those may count.
    room: Vec<i64>,
    is_covered: Vec<bool>,
    chosen: Vec<Bit>,
    tries: usize,
    goals: Vec<Vec<Bit>>,
}

impl Lister<'_> {
    /// The first class has `placed` pieces so far, and may add its homes from `first` on. `None` if it gives up.
    fn choose(&mut self, classes: &[Class], first: usize, placed: usize) -> Option<()> {
        self.tries = self.tries.checked_sub(1).filter(|_| self.chosen.len() < tuning::MOST_GOAL_PIECES)?;
        let model = &*self.live.model;
        let Some((Class { homes, size: [least, most] }, rest)) = classes.split_first() else {
            let position = self.chosen.iter().copied().sorted_unstable().collect_vec();
            self.goals.extend((model.goal.holds(&position) && model.always.holds(&position)).then_some(position));
            return Some(());
        };
        if placed >= *least {
            self.choose(rest, 0, 0)?;
        }
        let is_worth_trying = |&index: &usize| placed < *most && placed + homes.len() - index >= *least;
        for index in (first..homes.len()).take_while(is_worth_trying) {
            let bit = homes[index];
            let is_free = model.spots[bit as usize].cells.iter().all(|&cell| !self.is_covered[cell as usize]);
            if is_free && self.weights[bit as usize].iter().all(|&(tally, weight)| weight <= self.room[tally]) {
                self.chosen.push(bit);
                self.mark(bit, true);
                self.choose(classes, index + 1, placed + 1)?;
                self.mark(bit, false);
                self.chosen.pop();
            }
        }
        Some(())
    }

    fn mark(&mut self, bit: Bit, is_taken: bool) {
        self.live.model.spots[bit as usize].cells.iter().for_each(|&cell| self.is_covered[cell as usize] = is_taken);
        let sign = if is_taken { -1 } else { 1 };
        self.weights[bit as usize].iter().for_each(|&(tally, weight)| self.room[tally] += sign * weight);
    }
}

/// The placements that are named an odd number of times.
fn difference(live: &Live, bits: impl Iterator<Item = Bit>) -> Wide {
    let mut odd = Wide::with_room(live.len());
    bits.filter_map(|bit| live.number(bit)).for_each(|bit| odd[bit as usize / 64] ^= 1 << (bit % 64));
    odd
}

/// The changes that steps can add up to, mod 2, as a basis in echelon form. The start and a goal that can be reached
/// differ by one of them. For pegs this is the "rule of three", which leaves the last peg only a few holes.
struct Span(Vec<Option<Wide>>);

impl Span {
    fn of_steps(live: &Live) -> Self {
        let mut span = Self(vec![None; live.len()]);
        for (_, step) in live.all_steps() {
            let rest = span.reduced(difference(live, step.before().chain(step.after())));
            if let Some(lowest) = rest.clone().pop() {
                span.0[lowest as usize] = Some(rest);
            }
        }
        span
    }

    fn reduced(&self, mut change: Wide) -> Wide {
        while let Some(known) = change.clone().pop().and_then(|lowest| self.0[lowest as usize].as_ref()) {
            change = change.xor(known);
        }
        change
    }
}
