//! This counts by key, where a solution's key is the sum of its options' tags. One sweep can then count every choice
//! of pieces that repeat.
//!
//! A key in the frontier would keep equal frontiers apart. So the sweep only numbers the frontiers and records the
//! moves between them. Few of those moves are part of a solution, and a second pass carries the keys along just these.

use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::count::{Listener, Pulse, Station};
use super::lookahead::Lookahead;
use super::plan::{Frontier, MOST_WORDS, Plan};
use crate::solvers::cover::count::Interruption;
use crate::solvers::cover::tuning;
use crate::solvers::table::Entries;

/// The number of the empty frontier, as [`Entries::start`] has it.
const START: u32 = 1;

/// Keys, each with a number of ways.
type Ways = Vec<(u32, u64)>;

#[derive(Default)]
pub(in crate::solvers::cover) struct KeyedCount {
    /// The keys that have solutions.
    pub totals: Ways,
    pub states: u64,
}

/// From one numbered frontier to another.
#[derive(Clone, Copy)]
struct Move {
    from: u32,
    to: u32,
    tag: u32,
}

impl Plan {
    /// `None` if the sweep outgrew its memory, a count outgrew 64 bits, or the listener said to give up.
    pub fn count_by_key(
        &self,
        tags: &[u32],
        memory: usize,
        listener: &mut Listener<'_>,
    ) -> Result<Option<KeyedCount>, Interruption> {
        let mut meter = Meter { listener, memory, work: 0, next_pulse: 0 };
        let graph = match self.words {
            _ if self.is_impossible => return Ok(Some(KeyedCount::default())),
            1 => Explorer::<1>::new(self, tags).run(&mut meter)?,
            2 => Explorer::<2>::new(self, tags).run(&mut meter)?,
            _ => Explorer::<MOST_WORDS>::new(self, tags).run(&mut meter)?,
        };
        graph.map_or(Ok(None), |graph| graph.count(&mut meter))
    }
}

/// Counts the work, and decides now and then whether to go on.
struct Meter<'a, 'b> {
    listener: &'a mut Listener<'b>,
    memory: usize,
    work: u64,
    next_pulse: u64,
}

impl Meter<'_, '_> {
    fn may_go_on(&mut self, fraction: f64, bytes: impl FnOnce() -> usize) -> Result<bool, Interruption> {
        if self.work < self.next_pulse {
            return Ok(true);
        }
        self.next_pulse = self.work + tuning::BETWEEN_PULSES.min(self.memory as u64 / 64);
        Ok((self.listener)(Pulse { work: self.work, fraction })? && bytes() <= self.memory)
    }
}

struct Explorer<'a, const WORDS: usize> {
    plan: &'a Plan,
    tags: &'a [u32],
    /// For the steps after the current one. Their tables hold the frontiers' numbers.
    ahead: VecDeque<Station<WORDS>>,
    /// Each is an index into `ahead`, a frontier, and the move to it, which lacks its end.
    arriving: Vec<(usize, Frontier<WORDS>, Move)>,
    graph: Graph,
}

struct Graph {
    /// Those from one frontier are together, and come after all those to it.
    moves: Vec<Move>,
    /// The highest number of a frontier.
    states: u32,
    /// The frontier after the last step, if anything reaches it.
    end: Option<u32>,
}

impl<'a, const WORDS: usize> Explorer<'a, WORDS> {
    fn new(plan: &'a Plan, tags: &'a [u32]) -> Self {
        let graph = Graph { moves: Vec::new(), states: START, end: None };
        Self { plan, tags, ahead: VecDeque::new(), arriving: Vec::new(), graph }
    }

    fn run(mut self, meter: &mut Meter<'_, '_>) -> Result<Option<Graph>, Interruption> {
        let (mut current, steps) = (Entries::start(), self.plan.steps.len());
        for step in 0..steps {
            for start in (0..current.len()).step_by(tuning::SWEEP_BATCH) {
                meter.work += self.expand(step, &current, start..current.len().min(start + tuning::SWEEP_BATCH));
                let has_numbers_left = self.graph.states < u32::MAX / 2;
                if !has_numbers_left || !meter.may_go_on(step as f64 / steps as f64, || self.bytes(&current))? {
                    return Ok(None);
                }
            }
            let next = self.ahead.pop_front().unwrap_or_default();
            let spent = std::mem::replace(&mut current, next.table.into_entries());
            if let Some(station) = self.ahead.front_mut() {
                station.table.reserve(&current, spent);
            }
        }
        self.graph.end = (current.len() > 0).then(|| current.get(0).1[0] as u32);
        Ok(Some(self.graph))
    }

    /// With room for the largest table to grow, when it briefly holds both sizes.
    fn bytes(&self, current: &Entries<WORDS>) -> usize {
        let tables = || self.ahead.iter().map(|station| station.table.bytes()).chain([current.bytes()]);
        tables().sum::<usize>() + 3 * tables().max().unwrap_or(0) + self.graph.moves.capacity() * size_of::<Move>()
    }

    /// Records every move from a batch of frontiers, and returns the work that this took.
    fn expand(&mut self, step: usize, current: &Entries<WORDS>, batch: Range<usize>) -> u64 {
        let (plan, mut visits) = (self.plan, batch.len());
        self.arriving.clear();
        for (frontier, number) in batch.map(|index| current.get(index)) {
            plan.each_move(step, &frontier, |position, next, after| {
                let tag = position.map_or(0, |position| self.tags[plan.options[position] as usize]);
                self.arriving.push((next - step - 1, after, Move { from: number[0] as u32, to: 0, tag }));
            });
        }
        let furthest = self.arriving.iter().map(|(station, ..)| station + 1).max().unwrap_or(0);
        self.ahead.resize_with(furthest.max(self.ahead.len()), Station::default);
        if current.len() >= tuning::FEWEST_WORTH_A_LOOKAHEAD {
            visits += self.arriving.len();
            self.arriving.retain(|(station, frontier, _)| {
                let lookahead = &mut self.ahead[*station].lookahead;
                !lookahead.get_or_insert_with(|| Lookahead::new(plan, step + 1 + station)).is_dead(frontier)
            });
        }
        let touched = self.arriving.iter().map(|(station, frontier, _)| self.ahead[*station].table.touch(frontier));
        std::hint::black_box(touched.fold(0, |any, word| any | word));
        for (station, frontier, unfinished) in &self.arriving {
            let to = self.ahead[*station].table.number(frontier, self.graph.states + 1);
            self.graph.states = self.graph.states.max(to);
            self.graph.moves.push(Move { to, ..*unfinished });
        }
        tuning::VISIT_WORK * (visits + self.arriving.len()) as u64
    }
}

impl Graph {
    fn count(mut self, meter: &mut Meter<'_, '_>) -> Result<Option<KeyedCount>, Interruption> {
        let states = self.states.into();
        let Some(end) = self.end else { return Ok(Some(KeyedCount { totals: Vec::new(), states })) };
        self.keep_moves_towards(end);
        let mut waiting: FxHashMap<u32, Ways> = FxHashMap::from_iter([(START, vec![(0, 1)])]);
        let mut room = 0;
        for moves in self.moves.chunk_by(|one, next| one.from == next.from) {
            let mut ways = waiting.remove(&moves[0].from).unwrap_or_default();
            room -= ways.capacity().min(room);
            let Some(()) = add_up(&mut ways) else { return Ok(None) };
            for step in moves {
                let later = waiting.entry(step.to).or_default();
                room -= later.capacity();
                let Some(()) = append(later, &ways, step.tag) else { return Ok(None) };
                room += later.capacity();
            }
            meter.work += moves.len() as u64 * (tuning::VISIT_WORK + tuning::KEY_WORK * ways.len() as u64);
            let bytes = || {
                let lists = room * size_of::<(u32, u64)>() + 2 * waiting.capacity() * size_of::<(u32, Ways)>();
                lists + self.moves.len() * size_of::<Move>()
            };
            if !meter.may_go_on(1.0, bytes)? {
                return Ok(None);
            }
        }
        let mut totals = waiting.remove(&end).unwrap_or_default();
        Ok(add_up(&mut totals).map(|()| KeyedCount { totals, states }))
    }

    fn keep_moves_towards(&mut self, end: u32) {
        let mut is_live = vec![false; self.states as usize + 1];
        is_live[end as usize] = true;
        for step in self.moves.iter().rev() {
            is_live[step.from as usize] |= is_live[step.to as usize];
        }
        self.moves.retain(|step| is_live[step.to as usize]);
        self.moves.shrink_to_fit();
    }
}

/// Appends `ways` with `tag` added to each key. A full list is added up before it grows. `None` on overflow.
fn append(list: &mut Ways, ways: &Ways, tag: u32) -> Option<()> {
    if list.len() + ways.len() > list.capacity() {
        add_up(list)?;
        list.reserve_exact(2 * list.len() + ways.len());
    }
    list.extend(ways.iter().map(|&(key, count)| (key + tag, count)));
    Some(())
}

/// Sorts by key, and leaves one entry for each. `None` on overflow.
fn add_up(ways: &mut Ways) -> Option<()> {
    // This sort gains from the list being a few sorted runs.
    ways.sort_by_key(|&(key, _)| key);
    let mut fits = true;
    ways.dedup_by(|(key, count), (kept_key, kept)| {
        if key == kept_key {
            let overflowed;
            (*kept, overflowed) = kept.overflowing_add(*count);
            fits &= !overflowed;
        }
        key == kept_key
    });
    fits.then_some(())
}
