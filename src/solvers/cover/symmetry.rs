//! A symmetry is a permutation of the options that carries solutions to solutions. This uses a group of them to search
//! less.
//!
//! A count searches one of each set of symmetric subtrees, which `orbits` picks, and weights it by the size of the set.
//! The number of solutions up to symmetry then comes from Burnside's lemma: it is the mean, over the group, of the number
//! that each symmetry leaves as is.

use std::sync::Arc;

use itertools::Itertools;

use super::orbits::{Orbits, descend};
use super::tuning;
use super::{Decision, Engine, Matrix, MatrixBuilder, SearchNode, Stream, Unit};
use crate::SearchOptions;
use crate::base::search::Stopped;

/// The image of each option.
pub(crate) type Permutation = Vec<u32>;

/// All the members but the identity.
#[derive(Clone, Debug, Default)]
pub(crate) struct Group(Vec<Permutation>);

/// What a walk through the solutions that pass a filter shows of the matrix's symmetries.
pub(crate) struct Survey {
    /// Those that carry every such solution to another.
    pub group: Group,
    /// The pairs of such a solution and a member of that group, not the identity, that leaves it as it is.
    pub fixed: u64,
    /// False if the budget ran out, so that the group may be too large.
    pub is_complete: bool,
}

impl Group {
    /// The group that these generate, if it has at most `most` members.
    pub fn generated_by(generators: Vec<Permutation>, most: usize) -> Option<Self> {
        let Some(first) = generators.first() else { return Some(Self::default()) };
        let mut members = indexmap::IndexSet::<Permutation, rustc_hash::FxBuildHasher>::from_iter([(0..first.len()
            as u32)
            .collect()]);
        let mut needed: Vec<Permutation> = Vec::new();
        for generator in generators {
            if members.contains(&generator) {
                continue;
            }
            needed.push(generator);
            let mut next = 0;
            while next < members.len() && members.len() <= most {
                for generator in &needed {
                    members.insert(members[next].iter().map(|&option| generator[option as usize]).collect());
                }
                next += 1;
            }
        }
        (members.len() <= most).then(|| Self(members.into_iter().skip(1).collect()))
    }

    /// Whether the matrix is small enough for [`Self::seeds`] to use its symmetry.
    pub fn can_help(matrix: &Matrix) -> bool {
        matrix.entry_count() <= tuning::MOST_ENTRIES_FOR_SYMMETRY
    }

    /// The members that change no option's tag, and so no solution's key.
    pub fn keeping(mut self, tags: &[u32]) -> Self {
        self.0.retain(|symmetry| symmetry.iter().zip(tags).all(|(&image, &tag)| tags[image as usize] == tag));
        self
    }

    pub fn order(&self) -> usize {
        self.0.len() + 1
    }

    /// Weighted units with the same total as `unit`. Only the whole search has the symmetry, so others stay as they are.
    pub fn seeds(&self, matrix: &Matrix, unit: Unit) -> Vec<Unit> {
        if self.0.is_empty() || !unit.is_root() || !Self::can_help(matrix) {
            return vec![unit];
        }
        let mut seeds = Vec::new();
        descend(matrix, &SearchNode::new(matrix), unit, &self.0.iter().collect_vec(), &mut seeds);
        seeds
    }

    /// Whether `solution` is the one of its orbit to show: the least of those that lie in one of the `seeds`.
    pub fn is_representative(&self, solution: &[u32], seeds: &[Unit]) -> bool {
        let in_seeds = |sorted: &Vec<u32>| {
            let has = |option: u32| sorted.binary_search(&option).is_ok();
            let agrees = |decision| match decision {
                Decision::Take(option) => has(option),
                Decision::Skip(option) => !has(option),
            };
            seeds.iter().any(|seed| seed.decisions().all(agrees))
        };
        let own = solution.iter().copied().sorted().collect_vec();
        in_seeds(&own) && !self.images(&own).any(|image| image < own && in_seeds(&image))
    }

    /// Where each member but the identity takes a solution, with the options in order.
    pub fn images(&self, solution: &[u32]) -> impl Iterator<Item = Vec<u32>> {
        self.0.iter().map(move |symmetry| image(symmetry, solution))
    }

    /// Tries each member on every solution that passes the engine's filter, or on those found within `budget`.
    pub fn survey(self, engine: &Arc<Engine>, options: &SearchOptions, mut budget: u64) -> Result<Survey, Stopped> {
        let mut members: Vec<(Permutation, u64)> = self.0.into_iter().map(|symmetry| (symmetry, 0)).collect();
        let (mut stream, mut is_complete) = (Stream::of(engine, Unit::root(), options), true);
        while !members.is_empty() {
            let mut solution = match stream.next_within(&mut budget) {
                Ok(Some(solution)) => solution,
                Err(Stopped::AsAsked) if budget == 0 => {
                    is_complete = false;
                    break;
                }
                Err(stopped) => return Err(stopped),
                Ok(None) => break,
            };
            solution.sort_unstable();
            for (symmetry, fixed) in std::mem::take(&mut members) {
                let image = image(&symmetry, &solution);
                if engine.accepts(&image, options)? {
                    members.push((symmetry, fixed + u64::from(image == solution)));
                }
            }
            let test_work = engine.filter.as_ref().map_or(0, |filter| filter.work);
            budget = budget.saturating_sub(test_work * members.len() as u64);
        }
        let fixed = members.iter().map(|(_, fixed)| fixed).sum();
        Ok(Survey { group: Self(members.into_iter().map(|(symmetry, _)| symmetry).collect()), fixed, is_complete })
    }

    /// For each member but the identity, the matrix whose solutions are those that it leaves unchanged.
    /// Each of its options is a whole cycle of options.
    pub fn fixed_matrices<'a>(&'a self, matrix: &'a Matrix) -> impl Iterator<Item = Matrix> + 'a {
        // An item that its symmetry fixes, with no fixed option, rules out most symmetries without building anything.
        let is_possible = |symmetry: &&Permutation| {
            let is_stuck = |item: u32| {
                let moves_within = |&option: &u32| {
                    symmetry[option as usize] != option && matrix.entry(symmetry[option as usize], item).is_some()
                };
                matrix.item(item).is_exact() && matrix.column(item).iter().all(moves_within)
            };
            !matrix.item_ids().any(is_stuck)
        };
        self.0.iter().filter(is_possible).map(|symmetry| {
            let mut builder = MatrixBuilder::new(matrix.items().to_vec());
            for option in matrix.options() {
                let cycle = || {
                    std::iter::successors(Some(option), |&member| {
                        Some(symmetry[member as usize]).filter(|&next| next != option)
                    })
                };
                if cycle().all(|member| member >= option && !matrix.row(member).is_empty()) {
                    builder.push(cycle().flat_map(|member| matrix.row(member)).copied());
                }
            }
            builder.finish()
        })
    }

    /// The options to drop so that one item keeps one option of each orbit, and whether that leaves every solution
    /// exactly once up to symmetry. This is all that a solver without weights can use.
    pub fn restriction(&self, matrix: &Matrix) -> (Vec<u32>, bool) {
        let (node, group) = (SearchNode::new(matrix), self.0.iter().collect_vec());
        let exact = matrix.item_ids().filter(|&item| matrix.item(item).is_exact());
        let is_perfect = |orbits: &Orbits<'_>| orbits.symmetries.len() == group.len() && orbits.is_free();
        let kept = |orbits: &Orbits<'_>| orbits.orbits.len() as f64 / matrix.column(orbits.item).len().max(1) as f64;
        let candidates = exact.filter_map(|item| Orbits::new(matrix, &node, item, &group));
        let Some(best) =
            candidates.min_by(|a, b| kept(a).total_cmp(&kept(b)).then(a.orbits.len().cmp(&b.orbits.len())))
        else {
            return (Vec::new(), group.is_empty());
        };
        let dropped = matrix
            .column(best.item)
            .iter()
            .copied()
            .filter(|option| best.orbits.binary_search_by_key(option, |orbit| orbit.0).is_err());
        (dropped.collect(), is_perfect(&best))
    }
}

pub(super) fn image(symmetry: &Permutation, solution: &[u32]) -> Vec<u32> {
    solution.iter().map(|&option| symmetry[option as usize]).sorted_unstable().collect()
}
