//! BurrTools' number of assemblies.

use num_bigint::BigUint;

use super::symmetric::{count_all, count_unchanged};
use crate::base::stats::Stats;
use crate::compile::Assemblies;
use crate::model::AssemblyProblem;
use crate::{Error, SearchOptions};

/// The count as a tally keeps it: a sum, and the order of a group to divide it by.
pub(super) fn burnside_sum(
    problem: &AssemblyProblem,
    options: &SearchOptions,
    stats: &mut Stats,
) -> Result<(BigUint, usize), Error> {
    count(problem, options, stats).map(|(count, order)| (count * order, order))
}

/// The count, and the order of the largest group that was used for it.
///
/// Rotations act on all the assemblies, but reflections only on those whose mirror images can be built. So those are
/// taken out of the count up to rotation, and put back as counted up to rotation and reflection.
fn count(problem: &AssemblyProblem, options: &SearchOptions, stats: &mut Stats) -> Result<(BigUint, usize), Error> {
    // By Burnside's lemma.
    let mut orbits = |assemblies: &Assemblies<'_>, reflections: bool| {
        let (matrix, group) = (&assemblies.matrix, assemblies.symmetries(reflections));
        let unchanged = count_all(matrix, &group, options, stats)? + count_unchanged(matrix, &group, options, stats)?;
        Ok::<_, Error>((unchanged / group.order(), group.order()))
    };
    let all = Assemblies::new(problem, &problem.counts())?;
    match problem.counts_with_mirror_images() {
        None => orbits(&all, false),
        Some(counts) if counts == problem.counts() => orbits(&all, true),
        Some(counts) => {
            let mirrored = Assemblies::new(problem, &counts)?;
            let (merged, order) = orbits(&mirrored, true)?;
            Ok((orbits(&all, false)?.0 + merged - orbits(&mirrored, false)?.0, order))
        }
    }
}
