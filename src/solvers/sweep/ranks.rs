//! The tables of a count put the solutions in an order, and this finds those at given ranks. A rank that is drawn
//! uniformly gives a solution that is.
//!
//! The ways of a frontier are those of the frontiers that lead to it, one after another. So a rank among them says which
//! one a solution came from, and its rank there. That is followed from the last stage back to the first.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::Plan;
use super::layer::{Layer, gathering, source_of};
use crate::SearchOptions;
use crate::base::search::Stopped;

/// For each rank, the value of each chosen variable. A sweep of the plan must have finished with a larger total, and
/// without dividing.
pub(crate) fn solutions_at(
    plan: &mut Plan,
    ranks: Vec<BigUint>,
    options: &SearchOptions,
) -> Result<Vec<Vec<(usize, usize)>>, Stopped> {
    let mut solutions = vec![Vec::new(); ranks.len()];
    // For each frontier, the solutions that pass through it, with their ranks there.
    let mut passing = FxHashMap::from_iter([(vec![0; plan.words], ranks.into_iter().enumerate().collect::<Vec<_>>())]);
    let mut kept = vec![Layer::start(plan)];
    for stage in (0..plan.stages.len()).rev() {
        let layer = layer_before(plan, stage, &mut kept, options)?;
        let steps = plan.steps[plan.stages[stage].clone()].iter().filter(|step| step.unit > 0);
        let chosen: Vec<_> = steps.map(|step| (step.variable, step.unit, step.values)).collect();
        let (words, mut earlier) = (plan.words, FxHashMap::<Vec<u64>, Vec<_>>::default());
        each_batch(plan, &layer, options, &mut |rows| {
            for row in rows.chunks_exact(words + 1) {
                let Some(waiting) = passing.get_mut(&row[..words]) else { continue };
                let (source, choice) = (source_of(row), row[words] >> 32);
                let ways = layer.ways(source);
                for (solution, rank) in waiting.extract_if(.., |(_, rank)| *rank < ways) {
                    let value = |&(variable, unit, values)| (variable, (choice / unit) as usize % values);
                    solutions[solution].extend(chosen.iter().map(value));
                    earlier.entry(layer.get(source).0[..words].to_vec()).or_default().push((solution, rank));
                }
                waiting.iter_mut().for_each(|(_, rank)| *rank -= &ways);
            }
        })?;
        passing = earlier;
    }
    Ok(solutions)
}

/// Takes it from the layers that are `kept`, or makes it again from the last of them. When they outgrow the memory,
/// those go that are the quickest to make again.
fn layer_before(
    plan: &mut Plan,
    stage: usize,
    kept: &mut Vec<Layer>,
    options: &SearchOptions,
) -> Result<Layer, Stopped> {
    loop {
        if let Some(layer) = kept.pop_if(|layer| layer.stage == stage) {
            return Ok(layer);
        }
        let (last, mut table, stride) = (&kept[kept.len() - 1], gathering(plan), plan.stride());
        each_batch(plan, last, options, &mut |rows| _ = table.gather(rows, stride, last))?;
        let mut next = table.take(last.stage + 1);
        next.words.shrink_to_fit();
        kept.push(next);
        while kept.iter().map(Layer::bytes).sum::<usize>() > options.memory / 3
            && let Some(index) = (1..kept.len() - 1).min_by_key(|&index| kept[index + 1].stage - kept[index - 1].stage)
        {
            kept.remove(index);
        }
    }
}

fn each_batch(
    plan: &mut Plan,
    layer: &Layer,
    options: &SearchOptions,
    visit: &mut dyn FnMut(&[u64]),
) -> Result<(), Stopped> {
    let (mut done, mut rows) = (0, Vec::new());
    while done < layer.len() {
        options.poll()?;
        let batch = layer.batch(plan, done);
        done = batch.end;
        layer.expand(plan, batch, &mut rows);
        visit(&rows);
    }
    Ok(())
}
