//! Chains that branch: under one supposition, others are tried and refuted, until a rule breaks.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::board::Board;
use super::chains::{link, links, of_chain, spoken_length};
use super::deduction::Inference;
use super::reasoner::{Found, Reasoner, Want};
use super::tuning::{LONGEST_CHAIN, MOST_CHAINS_TOO_LONG, NESTING_WORK, PASSES, TRIED_IN_A_PASS, WORK_OF_A_SLOT};
use crate::base::search::Stopped;
use crate::base::sorting::OrderedByKey;
use crate::solvers::cdcl::{Implication, Lit};

impl Reasoner {
    pub fn by_nested_chains(&mut self, _: Want) -> Found {
        let wrongs = self.wrong_values();
        let depth = self.prober.switch_on(&self.instances);
        let found = self.nested_chains(wrongs);
        self.prober.solver.retract(depth);
        found
    }

    fn nested_chains(&mut self, wrongs: Vec<Lit>) -> Found {
        let (start, depth, mut found) = (self.prober.work(), self.prober.solver.depth(), Vec::new());
        // A value that settles much is the most likely to lead to a broken rule.
        let mut by_reach = Vec::new();
        for wrong in wrongs {
            if self.prober.work() - start >= NESTING_WORK[0] {
                break;
            }
            if self.prober.solver.suppose(&[wrong]).is_ok() {
                by_reach.push((self.news_since(depth).len(), wrong));
            }
            self.prober.solver.retract(depth);
        }
        let mut too_long = 0;
        for (_, wrong) in by_reach.into_iter().ordered_by_key(|&(reach, _)| std::cmp::Reverse(reach)) {
            let limit = start + NESTING_WORK[usize::from(found.is_empty())];
            if self.prober.work() >= limit || too_long == MOST_CHAINS_TOO_LONG {
                break;
            }
            let links = self.refute_by_branching(wrong, limit);
            self.prober.solver.retract(depth);
            match links? {
                Some(links) if spoken_length(&links) <= LONGEST_CHAIN => found.push(of_chain(&self.board, links)),
                Some(_) => too_long += 1,
                None => {}
            }
        }
        Ok(found)
    }

    /// The slots that something has become known of since this depth.
    fn news_since(&self, depth: usize) -> Vec<usize> {
        let facts = self.prober.solver.found_since(depth).iter().filter_map(|&lit| self.board.fact(lit));
        facts.map(|fact| fact.slot).unique().collect()
    }

    /// It leaves its suppositions standing.
    fn refute_by_branching(&mut self, wrong: Lit, limit: u64) -> Result<Option<Vec<Inference>>, Stopped> {
        let (board, outside) = (self.board.clone(), self.prober.solver.depth());
        let mut story = Story {
            board: &board,
            supposed: wrong,
            branches: FxHashMap::default(),
            outer: FxHashMap::default(),
            told: FxHashSet::default(),
            links: Vec::new(),
        };
        if self.prober.solver.value(wrong).is_some() || self.suppose(wrong).is_err() {
            return Ok(None);
        }
        for _ in 0..PASSES {
            let (depth, mut refuted) = (self.prober.solver.depth(), Vec::new());
            for lit in self.worth_trying(outside) {
                if self.prober.work() < limit {
                    self.prober.poll()?;
                    refuted.extend(self.suppose(lit).err().map(|trace| (lit, trace)));
                    self.prober.solver.retract(depth);
                }
            }
            if refuted.is_empty() {
                break;
            }
            for (lit, trace) in refuted.into_iter().ordered_by_key(|(_, trace)| trace.len()) {
                // The ones before it may have settled it.
                if self.prober.solver.value(lit).is_some() {
                    continue;
                }
                let ending = self.suppose(!lit).err();
                let branch = story.keep_outer(trace, depth);
                story.branches.insert(!lit, branch);
                if let Some(ending) = ending {
                    return Ok(Some(story.ending_with(ending)));
                }
            }
        }
        Ok(None)
    }

    /// The open values that lie nearest to what has followed since this depth.
    fn worth_trying(&mut self, depth: usize) -> Vec<Lit> {
        let news = self.news_since(depth);
        self.prober.spend(self.board.slots.len() * (WORK_OF_A_SLOT + news.len()));
        let (board, solver) = (&self.board, &self.prober.solver);
        let changed = news.into_iter().filter_map(|slot| board.slots[slot].cells.first()).collect_vec();
        let open = |slot: usize| {
            let lits = board.slots[slot].choices().map(|(_, lit)| lit);
            lits.filter(|&lit| solver.value(lit).is_none() && board.is_sayable(lit))
        };
        let remoteness = |&slot: &usize| {
            let own = board.slots[slot].cells.first().copied().unwrap_or_default();
            let distances = changed.iter().map(|cell| cell.row.abs_diff(own.row) + cell.column.abs_diff(own.column));
            (open(slot).count(), distances.min())
        };
        let slots = (0..board.slots.len()).filter(|&slot| open(slot).next().is_some());
        slots.sorted_by_cached_key(remoteness).flat_map(open).take(TRIED_IN_A_PASS).collect()
    }
}

/// Puts the links of a chain in order, with just the branches that its ending needs.
struct Story<'a> {
    board: &'a Board,
    supposed: Lit,
    /// For each literal that a branch has proved, what followed from its opposite.
    branches: FxHashMap<Lit, Vec<Implication>>,
    /// What has followed outside the branches.
    outer: FxHashMap<Lit, Implication>,
    told: FxHashSet<Lit>,
    links: Vec<Inference>,
}

impl Story<'_> {
    /// Notes the part of a trace that stood already at this depth, and returns the rest.
    fn keep_outer(&mut self, trace: Vec<Implication>, depth: usize) -> Vec<Implication> {
        let (outer, inner): (Vec<_>, _) =
            trace.into_iter().partition(|implication| implication.lit.is_some() && implication.depth <= depth);
        self.outer.extend(outer.into_iter().filter_map(|implication| Some((implication.lit?, implication))));
        inner
    }

    fn ending_with(mut self, trace: Vec<Implication>) -> Vec<Inference> {
        self.links = links(self.board, self.supposed, Vec::new(), 0);
        for conflict in self.keep_outer(trace, usize::MAX) {
            conflict.causes.iter().for_each(|&cause| self.tell(cause));
            self.links.push(link(self.board, self.supposed, conflict, 0));
        }
        self.links
    }

    /// Adds the links that lead to a literal, unless they are there or it was known before the chain.
    fn tell(&mut self, lit: Lit) {
        if !self.told.insert(lit) {
            return;
        }
        if let Some(branch) = self.branches.remove(&lit) {
            let is_own = |cause: Lit| cause == !lit || branch.iter().any(|implication| implication.lit == Some(cause));
            let causes = branch.iter().flat_map(|implication| &implication.causes);
            causes.filter(|&&cause| !is_own(cause)).for_each(|&cause| self.tell(cause));
            self.links.extend(links(self.board, !lit, branch, 1));
        } else if let Some(implication) = self.outer.remove(&lit) {
            implication.causes.iter().for_each(|&cause| self.tell(cause));
            self.links.push(link(self.board, self.supposed, implication, 0));
        }
    }
}
