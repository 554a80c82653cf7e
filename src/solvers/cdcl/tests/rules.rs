//! These are random constraints, with their plain meaning. An assignment is a number with a bit for each variable.

use super::super::{Constraints, Lit, Var};
use super::without_one;
use crate::base::random::Random;

#[derive(Clone, Debug)]
pub enum Rule {
    Clause(Vec<Lit>),
    AtMostOne(Vec<Lit>),
    ExactlyOne(Vec<Lit>),
    TightCount(Vec<Lit>, i64),
    Sum { condition: Option<Lit>, terms: Vec<(i64, Lit)>, least: i64, most: i64 },
}

pub fn holds(lit: Lit, assignment: u32) -> bool {
    (assignment >> lit.var().index() & 1 == 1) == lit.is_positive()
}

pub fn random_lit(random: &mut Random, variables: usize) -> Lit {
    Var::new(random.below(variables)).is(random.below(2) == 1)
}

/// Up to `most` literals, which may repeat.
pub fn random_lits(random: &mut Random, variables: usize, most: usize) -> Vec<Lit> {
    (0..random.below(most + 1)).map(|_| random_lit(random, variables)).collect()
}

impl Rule {
    /// Mostly loose ones, so that many together still need a search.
    pub fn random(random: &mut Random, variables: usize) -> Self {
        match random.below(40) {
            0 => Self::Clause(random_lits(random, variables, 8)),
            1 => Self::AtMostOne(random_lits(random, variables, 8)),
            2..=4 => Self::ExactlyOne((0..2 + random.below(4)).map(|_| random_lit(random, variables)).collect()),
            5 => Self::ExactlyOne(random_lits(random, variables, 6)),
            6 => Self::TightCount(random_lits(random, variables, 9), random.below(8) as i64 - 1),
            7..=16 => Self::random_sum(random, variables),
            _ => Self::Clause((0..3 + random.below(2)).map(|_| random_lit(random, variables)).collect()),
        }
    }

    pub fn random_sum(random: &mut Random, variables: usize) -> Self {
        let (spread, scale) = [(0, 1), (0, 1), (3, 1), (9, 1), (1000, 1 << 40)][random.below(5)];
        let lits = random_lits(random, variables, 12);
        let mut weight = || (1 + random.below(2 * spread + 1) as i64 - spread as i64) * scale;
        let terms: Vec<(i64, Lit)> = lits.into_iter().map(|lit| (weight(), lit)).collect();
        let mut sample = || terms.iter().map(|&(weight, _)| weight * random.below(2) as i64).sum::<i64>();
        let mut samples = [sample(), sample(), sample()];
        samples.sort_unstable();
        let [low, middle, high] = samples;
        let ranges = [(low, high), (low, i64::MAX), (i64::MIN, high), (middle, middle), (low + 1, high + 1)];
        let (least, most) = ranges[random.below(ranges.len())];
        let condition = (random.below(2) == 0).then(|| random_lit(random, variables));
        Self::Sum { condition, terms, least, most }
    }

    pub fn allows(&self, assignment: u32) -> bool {
        let count = |lits: &[Lit]| lits.iter().filter(|&&lit| holds(lit, assignment)).count();
        match self {
            Self::Clause(lits) => count(lits) >= 1,
            Self::AtMostOne(lits) => count(lits) <= 1,
            Self::ExactlyOne(lits) => count(lits) == 1,
            Self::TightCount(lits, most) => count(lits) as i64 <= *most,
            Self::Sum { condition, terms, least, most } => {
                let sum: i64 = terms.iter().filter(|term| holds(term.1, assignment)).map(|term| term.0).sum();
                condition.is_some_and(|lit| !holds(lit, assignment)) || (*least..=*most).contains(&sum)
            }
        }
    }

    pub fn state(&self, out: &mut impl Constraints) {
        match self {
            Self::Clause(lits) => out.add_clause(lits),
            Self::AtMostOne(lits) => out.add_at_most_one(lits),
            Self::ExactlyOne(lits) => out.add_exactly_one(lits),
            Self::TightCount(lits, most) => out.add_tight_count(lits.iter().copied(), *most),
            Self::Sum { condition, terms, least, most } => out.add_sum(*condition, terms, least..=most),
        }
    }

    pub fn simpler(&self) -> Vec<Self> {
        match *self {
            Self::Clause(ref lits) => without_one(lits).map(Self::Clause).collect(),
            Self::AtMostOne(ref lits) => without_one(lits).map(Self::AtMostOne).collect(),
            Self::ExactlyOne(ref lits) => without_one(lits).map(Self::ExactlyOne).collect(),
            Self::TightCount(ref lits, most) => without_one(lits).map(|lits| Self::TightCount(lits, most)).collect(),
            Self::Sum { condition, ref terms, least, most } => {
                without_one(terms).map(|terms| Self::Sum { condition, terms, least, most }).collect()
            }
        }
    }
}
