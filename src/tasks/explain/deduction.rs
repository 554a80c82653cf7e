//! A deduction, and what it rests on.

use std::cmp::Reverse;

use itertools::Itertools;

use super::board::Board;
use super::prober::Finding;
use crate::Role;
use crate::model::logic::Method;
use crate::solvers::cdcl::Lit;

/// Some entries, or some marks, that are seen at once.
#[derive(Clone)]
pub(super) struct Deduction {
    /// There is at least one.
    pub findings: Vec<Finding>,
    pub proof: Proof,
    pub method: Method,
    /// See [`difficulty`](super::tuning::difficulty).
    pub difficulty: u32,
    /// Of two that are as difficult, the one with less of this is easier to spot. Mostly it is how far apart its
    /// places lie.
    pub strain: u32,
}

#[derive(Clone)]
pub(super) enum Proof {
    /// The instances among the grounds allow nothing else.
    Rules,
    /// See [`sets`](super::sets). A single has one base and no cover.
    Tallies { bases: Vec<usize>, covers: Vec<usize> },
    /// It starts with the opposite of the one finding, and ends with a broken rule.
    Chain(Vec<Inference>),
}

/// One link of a chain.
#[derive(Clone)]
pub(super) struct Inference {
    pub role: Role,
    /// How many suppositions stand, beside the first.
    pub depth: usize,
    /// What is supposed or follows. Where a rule breaks, it is the opposite of what was supposed.
    pub claims: Vec<Lit>,
    /// Selectors, what was known before the chain, and the claims of earlier links.
    pub grounds: Vec<Lit>,
    /// It only crosses out what a value plainly excludes, which goes without saying.
    pub is_obvious: bool,
}

impl Deduction {
    pub fn new(board: &Board, findings: Vec<Finding>, method: Method, difficulty: u32) -> Self {
        let lits = findings.iter().flat_map(|finding| finding.grounds.iter().chain([&finding.lit]));
        let strain = board.extent(lits.filter_map(|&lit| board.fact(lit)).map(|fact| fact.slot));
        Self { findings, proof: Proof::Rules, method, difficulty, strain }
    }

    /// The least is the one that a person sees first.
    pub fn rank(&self) -> impl Ord + use<> {
        (self.difficulty, self.strain, Reverse(self.findings.len()))
    }

    pub fn lits(&self) -> impl Iterator<Item = Lit> + Clone + '_ {
        self.findings.iter().map(|finding| finding.lit)
    }

    /// The selectors, entries and marks that it follows from, each once.
    pub fn grounds(&self) -> Vec<Lit> {
        self.findings.iter().flat_map(|finding| &finding.grounds).copied().unique().collect()
    }

    /// Whether it adds to the position, and not only to the pencil marks.
    pub fn has_entries(&self, board: &Board) -> bool {
        self.lits().any(|lit| board.entry(lit).is_some())
    }

    pub fn is_single(&self) -> bool {
        matches!(self.method, Method::LastPlace | Method::LastValue)
    }

    /// Every list of grounds that it has.
    pub fn lists_of_grounds(&mut self) -> impl Iterator<Item = &mut Vec<Lit>> {
        let links = if let Proof::Chain(links) = &mut self.proof { &mut links[..] } else { &mut [] };
        let of_links = links.iter_mut().map(|link| &mut link.grounds);
        self.findings.iter_mut().map(|finding| &mut finding.grounds).chain(of_links)
    }
}
