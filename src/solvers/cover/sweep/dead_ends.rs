//! This finds solutions by a depth-first search along the sweep, which remembers the frontiers from which it found
//! nothing.
//!
//! Where pieces repeat, many partial solutions leave the same frontier, and a plain search would fail on each in the
//! same way. Here only the first has to. The memory is bounded, and is emptied when it is full, which costs time but no
//! solution.

use rustc_hash::FxHashSet;

use super::plan::{Frontier, MOST_WORDS, Plan};
use crate::solvers::Outcome;
use crate::solvers::cover::tuning;

pub(in crate::solvers::cover) struct DeadEnds(Box<dyn Advance + Send>);

trait Advance {
    fn advance(&mut self, work: u64) -> Outcome<Vec<u32>>;
    /// Nodes visited, and those of them that were remembered.
    fn counts(&self) -> (u64, u64);
}

impl DeadEnds {
    pub fn new(plan: Plan) -> Self {
        Self(match plan.words {
            1 => Box::new(FrontierSearch::<1>::new(plan)),
            2 => Box::new(FrontierSearch::<2>::new(plan)),
            _ => Box::new(FrontierSearch::<MOST_WORDS>::new(plan)),
        })
    }

    pub fn advance(&mut self, work: u64) -> Outcome<Vec<u32>> {
        self.0.advance(work)
    }

    pub fn nodes(&self) -> u64 {
        self.0.counts().0
    }

    /// Whether, after a fair trial, memory has hardly helped.
    pub fn rarely_remembers(&self) -> bool {
        let (nodes, remembered) = self.0.counts();
        nodes > tuning::DEAD_END_TRIAL && remembered * tuning::WORST_RECALL_RATE < nodes
    }
}

struct Level<const WORDS: usize> {
    step: usize,
    frontier: Frontier<WORDS>,
    /// The position of the option being tried. The end of the step's options means leaving its anchor open.
    trying: Option<usize>,
    nodes_before: u64,
}

struct FrontierSearch<const WORDS: usize> {
    plan: Plan,
    levels: Vec<Level<WORDS>>,
    dead: FxHashSet<(usize, Frontier<WORDS>)>,
    nodes: u64,
    remembered: u64,
    /// The node count at the latest solution: levels that are older have one below them.
    last_found: u64,
}

impl<const WORDS: usize> FrontierSearch<WORDS> {
    fn new(plan: Plan) -> Self {
        let root =
            (!plan.is_impossible).then_some(Level { step: 0, frontier: [0; WORDS], trying: None, nodes_before: 1 });
        Self {
            plan,
            levels: root.into_iter().collect(),
            dead: FxHashSet::default(),
            nodes: 1,
            remembered: 0,
            last_found: 0,
        }
    }

    fn solution(&self) -> Vec<u32> {
        let taken =
            |level: &Level<WORDS>| level.trying.filter(|index| self.plan.steps[level.step].options.contains(index));
        self.levels.iter().filter_map(taken).map(|index| self.plan.options[index]).collect()
    }

    fn retreat(&mut self) {
        let Some(level) = self.levels.pop() else { return };
        if level.nodes_before > self.last_found && self.nodes - level.nodes_before >= tuning::SMALLEST_DEAD_END {
            if self.dead.len() >= tuning::DEAD_END_WORDS / (WORDS + 1) {
                self.dead.clear();
            }
            self.dead.insert((level.step, level.frontier));
        }
    }
}

impl<const WORDS: usize> Advance for FrontierSearch<WORDS> {
    fn advance(&mut self, work: u64) -> Outcome<Vec<u32>> {
        let end = self.nodes + work / tuning::DEAD_END_NODE_WORK + 1;
        while self.nodes < end {
            let Some(level) = self.levels.last_mut() else { return Outcome::Finished };
            let Some(step) = self.plan.steps.get(level.step) else {
                self.levels.pop();
                self.last_found = self.nodes;
                return Outcome::Solution(self.solution());
            };
            let from = level.trying.map_or(step.options.start, |index| index + 1);
            let mut fitting = (from..step.options.end)
                .step_by(64)
                .map(|start| (start, self.plan.fitting(step, start, &level.frontier)));
            let index =
                fitting.find(|&(_, bits)| bits != 0).map(|(start, bits)| start + bits.trailing_zeros() as usize);
            if index.is_none() && (from > step.options.end || !step.may_stay_open) {
                self.retreat();
                continue;
            }
            level.trying = index.or(Some(step.options.end));
            let after = index.map_or(level.frontier, |index| self.plan.after(index, &level.frontier));
            if let Some((step, frontier)) = self.plan.close(level.step, after) {
                self.nodes += 1;
                if self.dead.contains(&(step, frontier)) {
                    self.remembered += 1;
                } else {
                    self.levels.push(Level { step, frontier, trying: None, nodes_before: self.nodes });
                }
            }
        }
        Outcome::Paused
    }

    fn counts(&self) -> (u64, u64) {
        (self.nodes, self.remembered)
    }
}
