//! This finds disjoint pairs of tiles that include one from each of a growing list of requirements, which `learning`
//! supplies.
//!
//! A variable of the clause-learning solver says that one pair is chosen. It exists only once a requirement names it,
//! so classes with many copies cost nothing in advance. Between calls the solver has only what follows from the
//! requirements.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::tableau::Pair;
use crate::solvers::cdcl::{Constraints, Lit, SatResult, Solver};
use crate::solvers::linking::meter::{Halt, Meter};
use crate::solvers::linking::tuning::{CDCL_SLICE, CDCL_WORK_PER_UNIT};

/// What a variable or a clause costs beyond its literals, in entries of eight bytes.
const OVERHEAD: usize = 32;
/// The same for two pairs that exclude each other, in lists that double as they grow.
const EXCLUSION: usize = 8;

pub(super) enum Proposal {
    Pairs(Vec<Pair>),
    Impossible,
    OutOfMemory,
}

pub(super) struct Pairings {
    solver: Solver,
    chosen: IndexMap<Pair, Lit, FxBuildHasher>,
    /// For each tile, the variables that use it.
    users: Vec<Vec<Lit>>,
    /// For each tile, the pair that every proposal must give it.
    settled: Vec<Option<Pair>>,
    /// For each tile, how often requirements have named it.
    mentions: Vec<u64>,
    /// The memory of the requirements, in entries of eight bytes. The solver bounds that of what it learns.
    size: usize,
}

impl Pairings {
    pub fn new(tiles: usize) -> Self {
        Self {
            solver: Solver::default(),
            chosen: IndexMap::default(),
            users: vec![Vec::new(); tiles],
            settled: vec![None; tiles],
            mentions: vec![0; tiles],
            size: 0,
        }
    }

    /// Whether it is known that no proposal can have `pair`.
    pub fn rules_out(&self, pair: Pair) -> bool {
        pair.iter().any(|&tile| self.settled[tile].is_some_and(|settled| settled != pair))
            || self.chosen.get(&pair).is_some_and(|&lit| self.solver.value(lit) == Some(false))
    }

    /// How much `pair`'s tiles have figured in requirements.
    pub fn prominence(&self, [one, other]: Pair) -> u64 {
        self.mentions[one].max(self.mentions[other])
    }

    /// Requires one of `pairs`.
    pub fn require(&mut self, pairs: &[Pair]) {
        pairs.iter().flatten().for_each(|&tile| self.mentions[tile] += 1);
        let clause: Vec<Lit> = pairs.iter().map(|&pair| self.variable(pair)).collect();
        self.solver.add_clause(&clause);
        self.size += clause.len() + OVERHEAD;
    }

    /// Looks for disjoint pairs that meet every requirement, if those take fewer than `most_size` entries.
    pub fn propose(&mut self, meter: &mut Meter<'_>, most_size: usize) -> Result<Proposal, Halt> {
        if self.size >= most_size {
            return Ok(Proposal::OutOfMemory);
        }
        loop {
            let before = self.solver.statistics().work;
            let outcome = self.solver.solve(&[], CDCL_SLICE);
            meter.spend(1 + ((self.solver.statistics().work - before) / CDCL_WORK_PER_UNIT) as usize)?;
            match outcome {
                SatResult::Satisfiable => break,
                SatResult::Unsatisfiable => return Ok(Proposal::Impossible),
                SatResult::Paused => {}
            }
        }
        let proposal = self.true_pairs();
        self.solver.consequences(&[]);
        for pair in self.true_pairs() {
            pair.iter().for_each(|&tile| self.settled[tile] = Some(pair));
        }
        Ok(Proposal::Pairs(proposal))
    }

    fn true_pairs(&self) -> Vec<Pair> {
        let is_true = |(_, lit): &(&Pair, &Lit)| self.solver.value(**lit) == Some(true);
        self.chosen.iter().filter(is_true).map(|(pair, _)| *pair).collect()
    }

    fn variable(&mut self, pair: Pair) -> Lit {
        *self.chosen.entry(pair).or_insert_with(|| {
            let lit = self.solver.new_lit();
            for tile in pair {
                self.users[tile].iter().for_each(|&other| self.solver.add_at_most_one(&[lit, other]));
                self.size += OVERHEAD + EXCLUSION * self.users[tile].len();
                self.users[tile].push(lit);
            }
            lit
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::SearchOptions;
    use crate::base::random::Random;

    fn can_meet(requirements: &[Vec<Pair>], chosen: &mut Vec<Pair>) -> bool {
        let Some(unmet) = requirements.iter().find(|pairs| pairs.iter().all(|pair| !chosen.contains(pair))) else {
            return true;
        };
        unmet.iter().any(|&pair| {
            let is_disjoint = chosen.iter().flatten().all(|tile| !pair.contains(tile));
            chosen.push(pair);
            let is_met = is_disjoint && can_meet(requirements, chosen);
            chosen.pop();
            is_met
        })
    }

    #[test]
    fn proposals_meet_every_requirement_until_none_can() {
        let (mut random, options) = (Random::new(1), SearchOptions::new());
        for tiles in (6..12).cycle().take(120) {
            let (mut pairings, mut requirements) = (Pairings::new(tiles), Vec::<Vec<Pair>>::new());
            while let Proposal::Pairs(chosen) = pairings.propose(&mut Meter::new(&options), usize::MAX).unwrap() {
                assert!(itertools::Itertools::all_unique(&mut chosen.iter().flatten()));
                assert!(requirements.iter().all(|pairs| pairs.iter().any(|pair| chosen.contains(pair))));
                let mut pairs: Vec<Pair> = (0..tiles).flat_map(|high| (0..high).map(move |low| [low, high])).collect();
                pairs.retain(|pair| !chosen.contains(pair));
                random.shuffle(&mut pairs);
                pairs.truncate(2 + random.below(5));
                requirements.push(pairs.clone());
                pairs.retain(|&pair| !pairings.rules_out(pair));
                pairings.require(&pairs);
            }
            assert!(!can_meet(&requirements, &mut Vec::new()));
        }
    }
}
