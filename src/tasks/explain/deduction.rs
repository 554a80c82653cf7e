//! A deduction, and how it is traced back through pencil marks to the rules that it rests on.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::board::{Board, Meaning};
use super::prober::Finding;
use super::tuning::{MOST_CASES, MOST_WEIGHT};
use crate::Level;
use crate::model::logic::Method;
use crate::solvers::cdcl::Lit;

/// Some values, and instances that force them. A search might be able to spare some of the instances.
#[derive(Clone)]
pub(super) struct Deduction {
    pub slots: Vec<usize>,
    /// Those that only supply pencil marks come last.
    pub instances: Vec<usize>,
    /// The slots of the position that it uses.
    pub entries: Vec<usize>,
    pub method: Method,
    pub level: Level,
    /// How many rules must be held in mind at once.
    pub weight: usize,
    /// Whether it goes through cases, and how far apart its places lie.
    pub strain: (bool, u32),
}

impl Deduction {
    /// The least is the one that a person sees first.
    pub fn rank(&self) -> impl Ord + use<> {
        (self.level, self.rules_to_read(), self.weight, self.strain, Reverse(self.slots.len()))
    }

    /// Givens are copied, however many they are.
    pub fn rules_to_read(&self) -> usize {
        if self.method == Method::Givens { 0 } else { self.instances.len() }
    }
}

/// The values that have been crossed out in a position, each with all the ways to see that.
#[derive(Default)]
pub(super) struct Marks {
    ways: FxHashMap<Lit, (u32, Vec<Finding>)>,
    /// How many lots have been added. The first comes straight from the position.
    pub rounds: u32,
}

impl Marks {
    /// Returns the literals of a round, each once.
    pub fn add_round(&mut self, findings: impl IntoIterator<Item = Finding>) -> Vec<Lit> {
        let (round, mut lits) = (self.rounds, Vec::new());
        for finding in findings {
            let (_, ways) = self.ways.entry(finding.lit).or_insert((round, Vec::new()));
            lits.extend(ways.is_empty().then_some(finding.lit));
            ways.push(finding);
        }
        self.rounds += 1;
        lits
    }
}

/// What some findings rest on.
pub(super) struct Trace<'a> {
    board: &'a Board,
    marks: &'a Marks,
    slots: Vec<usize>,
    instances: Vec<usize>,
    entries: BTreeSet<usize>,
    /// By round.
    marks_to_trace: BTreeMap<u32, BTreeSet<Lit>>,
    cases: u32,
}

impl<'a> Trace<'a> {
    pub fn new<'f>(board: &'a Board, marks: &'a Marks, values: impl IntoIterator<Item = &'f Finding>) -> Self {
        let (slots, instances, entries, marks_to_trace) = Default::default();
        let mut trace = Self { board, marks, slots, instances, entries, marks_to_trace, cases: 0 };
        for finding in values {
            if let Meaning::Entry(slot) = board.meaning(finding.lit) {
                trace.slots.push(slot);
                trace.follow(finding);
            }
        }
        trace
    }

    fn follow(&mut self, finding: &Finding) {
        self.cases = self.cases.max(finding.cases);
        for &ground in &finding.grounds {
            match (self.board.meaning(ground), self.marks.ways.get(&ground)) {
                (Meaning::Selector(instance), _) if !self.instances.contains(&instance) => {
                    self.instances.push(instance)
                }
                (Meaning::Entry(slot), _) => _ = self.entries.insert(slot),
                (_, Some((round, _))) => _ = self.marks_to_trace.entry(*round).or_default().insert(ground),
                _ => {}
            }
        }
    }

    /// Accounts for the marks of one round with few new instances, by taking first those that account for the most.
    fn cover(&mut self, mut wanted: BTreeSet<Lit>) {
        let marks = self.marks;
        while !wanted.is_empty() {
            let mut offers: BTreeMap<(Level, Vec<usize>), Vec<&Finding>> = BTreeMap::new();
            for way in wanted.iter().flat_map(|mark| &marks.ways[mark].1) {
                let mut added = self.board.instances_among(&way.grounds);
                added.retain(|instance| !self.instances.contains(instance));
                offers.entry((level_of(way.cases, MOST_CASES), added)).or_default().push(way);
            }
            let price = |((level, added), ways): &((Level, Vec<usize>), Vec<&Finding>)| {
                (*level, 1024 * added.len() / ways.iter().map(|way| way.lit).dedup().count())
            };
            let (_, mut ways) = offers.into_iter().min_by_key(price).expect("every mark has a way");
            ways.sort_by_key(|way| way.grounds.len());
            ways.into_iter().filter(|way| wanted.remove(&way.lit)).for_each(|way| self.follow(way));
        }
    }

    /// `is_filled` is by slot. The level is at least `floor`.
    pub fn finish(mut self, is_filled: &[bool], method: Method, floor: Level) -> Deduction {
        let uses_marks = !self.marks_to_trace.is_empty();
        while let Some(latest) = self.marks_to_trace.last_entry().filter(|latest| *latest.key() > 0) {
            let wanted = latest.remove();
            self.cover(wanted);
        }
        let leading = self.instances.len();
        let first_marks = self.marks_to_trace.remove(&0).unwrap_or_default();
        self.cover(first_marks);

        let Self { board, slots, instances, entries, cases, .. } = self;
        let weight = weight(board, &instances[..leading], is_filled) + usize::from(uses_marks);
        let level = floor.max(level_of(weight, MOST_WEIGHT)).max(level_of(cases, MOST_CASES));
        let read = instances[..leading].iter().flat_map(|&instance| &board.scopes[instance].slots);
        let strain = (cases > 0, board.extent(read.chain(&slots).chain(&entries).copied()));
        Deduction { slots, instances, entries: entries.into_iter().collect(), method, level, weight, strain }
    }
}

/// Instances that read the same places are one thought. One that only carries a helper's value past places that are
/// filled is none, since a person reads that off the board.
fn weight(board: &Board, instances: &[usize], is_filled: &[bool]) -> usize {
    let (global, local): (Vec<_>, Vec<_>) =
        instances.iter().map(|&instance| &board.scopes[instance]).partition(|scope| scope.is_global);
    let only_carries = |slots: &[usize]| {
        let mut sought = slots.iter().filter(|&&slot| board.slots[slot].is_sought()).peekable();
        sought.peek().is_some() && sought.all(|&slot| is_filled[slot])
    };
    global.len() + local.into_iter().map(|scope| &scope.slots).filter(|slots| !only_carries(slots)).unique().count()
}

fn level_of<T: Ord>(amount: T, [easy, medium]: [T; 2]) -> Level {
    match amount {
        amount if amount <= easy => Level::Easy,
        amount if amount <= medium => Level::Medium,
        _ => Level::Hard,
    }
}
