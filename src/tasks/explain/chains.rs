//! Deductions by supposing a wrong value, and following all the rules until one breaks.
//!
//! The solver follows them breadth first, so the conflict that it meets is a near one. Its reasons are then read back
//! as far as the nearest facts that a person would note, and each such fact is a link of the chain.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::board::Board;
use super::deduction::{Deduction, Inference, Proof};
use super::prober::Finding;
use super::reasoner::{Found, Reasoner, Want};
use super::tuning::{
    CHAINS_IN_A_ROUND, CHAINS_SHORTENED, MOST_LINKS_AT_A_GLANCE, PROBING_WORK, SHORTENING_WORK, WORK_OF_A_LINK,
    difficulty,
};
use crate::Role;
use crate::base::search::Stopped;
use crate::base::sorting::OrderByKey;
use crate::model::logic::Method;
use crate::solvers::cdcl::{Implication, Lit};

impl Reasoner {
    pub fn by_chains(&mut self, want: Want) -> Found {
        let wrongs = self.wrong_values();
        let depth = self.prober.switch_on(&self.instances);
        let found = self.with_every_rule(depth, wrongs, want);
        self.prober.solver.retract(depth);

        let mut found = found?;
        found.order_by_key(Deduction::rank);
        // A survey takes the trouble only where that may keep a puzzle from being hard.
        let is_hard = |shortest: &Deduction| shortest.difficulty > want.enough.max(difficulty::HARD - 1);
        if want.is_to_tell || want.most >= difficulty::MEDIUM && found.first().is_some_and(is_hard) {
            for deduction in found.iter_mut().take(CHAINS_SHORTENED) {
                self.shorten(deduction)?;
                deduction.difficulty = deduction.difficulty.max(if want.is_to_tell { 0 } else { difficulty::MEDIUM });
            }
        }
        Ok(found)
    }

    fn with_every_rule(&mut self, depth: usize, wrongs: Vec<Lit>, want: Want) -> Found {
        // Rules that share a quantity, such as the size of a group, may say something together with nothing supposed.
        let mut plain = self.prober.first_findings(depth, true);
        plain.retain(|finding| !self.knows(finding.lit));
        if !plain.is_empty() {
            let deduction = |finding: Finding| {
                let rules = self.board.instances_among(&finding.grounds).len() as u32;
                self.of_findings(
                    vec![finding],
                    Method::Together,
                    difficulty::TWO_RULES + difficulty::INSTANCE * (rules.clamp(2, 10) - 2),
                )
            };
            return Ok(plain.into_iter().map(deduction).collect());
        }
        let (board, start, depth) = (self.board.clone(), self.prober.work(), self.prober.solver.depth());
        let (mut found, mut is_any_short, mut good) = (Vec::new(), false, 0);
        // What follows from a value that breaks nothing can break nothing either.
        let mut harmless = FxHashSet::default();
        for wrong in wrongs {
            if self.prober.work() - start >= PROBING_WORK[usize::from(!is_any_short)] || good == CHAINS_IN_A_ROUND {
                break;
            }
            if harmless.contains(&wrong) || self.prober.solver.value(wrong).is_some() {
                continue;
            }
            self.prober.poll()?;
            let Err(trace) = self.suppose(wrong) else {
                harmless.extend(
                    self.prober.solver.found_since(depth).iter().copied().filter(|&lit| board.fact(lit).is_some()),
                );
                self.prober.solver.retract(depth);
                continue;
            };
            // Most chains are not easy, which their rules show before they are written out.
            let instances =
                || board.instances_among(trace.iter().flat_map(|implication| &implication.causes)).len() as u32;
            if want.most < difficulty::MEDIUM
                && difficulty::CHAIN + difficulty::SIMPLE_LINK + difficulty::INSTANCE * instances() > want.most
            {
                continue;
            }
            let deduction = of_chain(&board, links(&board, wrong, trace, 0));
            is_any_short |= deduction.difficulty < difficulty::HARD.max(want.enough);
            good += usize::from(deduction.difficulty <= want.enough);
            found.push(deduction);
        }
        Ok(found)
    }

    /// The wrong values that are still open. Those beside the latest changes come first, since little is new elsewhere.
    pub fn wrong_values(&self) -> Vec<Lit> {
        let local = |slot: usize| self.looks_at[slot].iter().filter(|&&look| !self.scope(look).is_global);
        let changed = |slot: usize| local(slot).map(|&look| self.looks[look].changed).max();
        let slots = (0..self.board.slots.len()).filter(|&slot| !self.knows(self.board.slots[slot].right));
        let wrongs =
            slots.sorted_by_cached_key(|&slot| Reverse(changed(slot))).flat_map(|slot| &self.board.slots[slot].wrong);
        wrongs
            .copied()
            .filter(|&wrong| self.board.is_sayable(wrong) && self.prober.solver.value(wrong).is_none())
            .collect()
    }

    /// Supposes an open literal. If that breaks a rule it is taken back, and the result says how.
    pub fn suppose(&mut self, lit: Lit) -> Result<(), Vec<Implication>> {
        let board = &self.board;
        let outcome = self.prober.solver.suppose_and_trace(lit, &|lit| board.is_sayable(lit));
        outcome.inspect_err(|trace| self.prober.spend(WORK_OF_A_LINK * trace.len()))
    }

    /// The chain by which just these instances refute a wrong value, if there is one.
    pub fn refute_by(&mut self, instances: &[usize], wrong: Lit) -> Option<Deduction> {
        let depth = self.prober.switch_on(instances);
        let trace = self.prober.solver.value(wrong).is_none().then(|| self.suppose(wrong).err());
        self.prober.solver.retract(depth);
        Some(of_chain(&self.board, links(&self.board, wrong, trace??, 0)))
    }

    /// Does without each instance of a chain in turn, the farthest first, and keeps any chain that is no longer.
    fn shorten(&mut self, chain: &mut Deduction) -> Result<(), Stopped> {
        let (board, limit) = (self.board.clone(), self.prober.work() + SHORTENING_WORK);
        let wrong = !chain.findings[0].lit;
        let Some(fact) = board.fact(wrong).filter(|_| chain.method == Method::Chain) else { return Ok(()) };
        let distance =
            |&instance: &usize| board.extent(board.scopes[instance].slots.iter().copied().chain([fact.slot]));
        let mut kept = board.instances_among(&chain.findings[0].grounds);
        for instance in kept.iter().copied().sorted_by_cached_key(distance).rev() {
            if !kept.contains(&instance) || self.prober.work() >= limit {
                continue;
            }
            self.prober.poll()?;
            let others = kept.iter().copied().filter(|&other| other != instance).collect_vec();
            if let Some(other) = self.refute_by(&others, wrong).filter(|other| other.difficulty <= chain.difficulty) {
                (kept, *chain) = (board.instances_among(&other.findings[0].grounds), other);
            }
        }
        Ok(())
    }
}

/// A supposition, and then a link for each implication of its trace.
pub(super) fn links(board: &Board, supposed: Lit, trace: Vec<Implication>, depth: usize) -> Vec<Inference> {
    let first =
        Inference { role: Role::Supposes, depth, claims: vec![supposed], grounds: Vec::new(), is_obvious: false };
    let later = trace.into_iter().map(|implication| link(board, supposed, implication, depth));
    [first].into_iter().chain(later).collect()
}

pub(super) fn link(
    board: &Board,
    supposed: Lit,
    Implication { lit, causes, .. }: Implication,
    depth: usize,
) -> Inference {
    let is_obvious = lit.is_some_and(|lit| is_obvious(board, lit, &causes));
    let role = if lit.is_some() { Role::Follows } else { Role::Breaks };
    Inference { role, depth, claims: vec![lit.unwrap_or(!supposed)], grounds: causes, is_obvious }
}

/// Whether a candidate goes because its own place has another value, or because a house has the same one.
fn is_obvious(board: &Board, lit: Lit, causes: &[Lit]) -> bool {
    let Some(crossed) = board.fact(lit).filter(|fact| !fact.holds) else { return false };
    let instances = board.instances_among(causes);
    let Ok(cause) = causes.iter().copied().filter(|&cause| board.fact(cause).is_some()).exactly_one() else {
        return instances.is_empty();
    };
    match instances[..] {
        [] => board.fact(cause).is_some_and(|fact| fact.slot == crossed.slot),
        [instance] => {
            board.tallies.seen_by(cause).any(|tally| tally.instance == Some(instance) && tally.lits.contains(&!lit))
        }
        _ => false,
    }
}

/// The deduction that the first link supposes something wrong.
pub(super) fn of_chain(board: &Board, links: Vec<Inference>) -> Deduction {
    let links = merged(board, links);
    let own: FxHashSet<Lit> = links.iter().flat_map(|link| &link.claims).copied().collect();
    let grounds = links.iter().flat_map(|link| &link.grounds).filter(|ground| !own.contains(ground));
    let finding = Finding { lit: !links[0].claims[0], grounds: grounds.copied().unique().collect(), cases: 0 };
    let length = spoken_length(&links) as u32;
    let instances = board.instances_among(&finding.grounds).len() as u32;
    // A value that only crosses others out, until some rule has none left, is much like a locked candidate.
    let mut claims = links.iter().filter(|link| link.role == Role::Follows).flat_map(|link| &link.claims);
    let only_crosses_out = claims.all(|&claim| board.fact(claim).is_some_and(|fact| !fact.holds));
    let is_short = length < difficulty::SHORT_LINKS || only_crosses_out;
    let (method, difficulty) = match links.iter().any(|link| link.depth > 0) {
        // A few cases of one or two rules are seen at a glance, though they take a branch to write down.
        true if instances <= 2 && length <= MOST_LINKS_AT_A_GLANCE => (Method::NestedChain, difficulty::HARD - 1),
        true => (Method::NestedChain, difficulty::NESTED_CHAIN + length / 3),
        false if board.slot_of(finding.lit).has_candidates() && is_short => {
            let counted = length.min(difficulty::SHORT_LINKS);
            (Method::Chain, difficulty::SHORT_CHAIN_OF_CANDIDATES + difficulty::LINK * counted)
        }
        false if board.slot_of(finding.lit).has_candidates() => {
            (Method::Chain, difficulty::CHAIN_OF_CANDIDATES + difficulty::LINK * length)
        }
        false => {
            (Method::Chain, difficulty::CHAIN + difficulty::SIMPLE_LINK * length + difficulty::INSTANCE * instances)
        }
    };
    // A long chain is still easier than one that branches.
    let difficulty = if method == Method::Chain { difficulty.min(difficulty::NESTED_CHAIN - 1) } else { difficulty };
    let deduction = Deduction::new(board, vec![finding], method, difficulty);
    Deduction { proof: Proof::Chain(links), strain: 64 * length + deduction.strain, ..deduction }
}

/// How many sentences follow the first.
pub(super) fn spoken_length(links: &[Inference]) -> usize {
    links.iter().filter(|link| !link.is_obvious).count() - 1
}

/// Links are one if they follow from the same facts by one rule, or if one instance gives them one after the other.
fn merged(board: &Board, links: Vec<Inference>) -> Vec<Inference> {
    let mut merged: Vec<Inference> = Vec::new();
    for link in links {
        let sense = |link: &Inference| {
            let fact =
                board.fact(link.claims[0]).filter(|fact| !board.slots[fact.slot].has_candidates() || !fact.holds);
            fact.map(|fact| (link.is_obvious, fact.holds, fact.value.filter(|_| fact.holds)))
        };
        let is_repeated = |other: &Inference| {
            let instances = board.instances_among(&link.grounds);
            instances == board.instances_among(&other.grounds)
                && !instances.iter().any(|&one| board.scopes[one].is_everywhere)
        };
        let is_alike = |(back, other): &(usize, &mut Inference)| {
            let has_one_reason = board.is_one_thought(&link.grounds, &other.grounds)
                || *back == 0 && !link.is_obvious && is_repeated(other);
            sense(&link).is_some() && sense(other) == sense(&link) && has_one_reason
        };
        let can_merge =
            |other: &&mut Inference| [other.role, link.role] == [Role::Follows; 2] && other.depth == link.depth;
        match merged.iter_mut().rev().take_while(can_merge).enumerate().find(is_alike) {
            Some((_, other)) => {
                let is_new = |ground: &Lit| !other.grounds.contains(ground) && !other.claims.contains(ground);
                let new = link.grounds.iter().copied().filter(is_new).collect_vec();
                other.grounds.extend(new);
                other.claims.extend(link.claims);
            }
            None => merged.push(link),
        }
    }
    merged
}
