//! Decides where the fewest-options search hands over to the first-open-item search, from random descents of both
//! trees (Knuth, "Estimating the efficiency of backtrack programs", 1975). It looks at nothing but the matrix.

use super::fewest::Layout;
use super::first_open::FirstOpen;
use super::kernel::AnyKernel;
use super::{Matrix, Unit};
use crate::random::Random;

const FEWEST_DESCENTS: usize = 40;
const MOST_DESCENTS: usize = 3000;
/// Descents go on until they have cost this fraction of the search that they predict.
const SHARE_OF_SEARCH: f64 = 0.01;
const SAMPLES_PER_NODE: usize = 3;
/// A node that is handed over cannot be paused or shared between threads, so it must be small.
const MOST_WORK_PER_NODE: f64 = 300_000.0;

pub(super) struct Handover {
    pub search: FirstOpen,
    pub most_open: u32,
}

/// What handing over at each number of open items would cost, summed over the descents.
#[derive(Clone, Default)]
struct Cost {
    fewest: f64,
    first_open: f64,
    handed_over: f64,
}

pub(super) fn choose_handover(
    matrix: &Matrix,
    layout: &Layout,
    kernel: AnyKernel,
    tags: &[u32],
    units: &[Unit],
) -> Option<Handover> {
    let root = layout.node(&Unit::root()).filter(|root| root.open < 128)?;
    // The fewest-options search sees at once that an option walls off a pocket; the other search would not.
    let useful = |option| {
        let mut node = root.clone();
        layout.take(&mut node, option) && layout.is_viable(kernel, &node)
    };
    let search = FirstOpen::new(matrix, tags, useful)?;
    let starts: Vec<_> = units.iter().filter_map(|unit| Some((unit, layout.node(unit)?))).collect();
    let mut costs = vec![Cost::default(); root.open as usize + 1];
    let mut random = Random::new(0);
    let (mut descents, mut spent) = (0, 0.0);
    let best = |costs: &[Cost]| {
        let allowed =
            costs.iter().enumerate().filter(|(_, cost)| cost.first_open <= cost.handed_over * MOST_WORK_PER_NODE);
        allowed
            .map(|(open, cost)| (open, cost.fewest + cost.first_open))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap_or((0, 0.0))
    };
    while !starts.is_empty() && descents < MOST_DESCENTS {
        if descents >= FEWEST_DESCENTS
            && descents % 8 == 0
            && spent > SHARE_OF_SEARCH * best(&costs).1 / descents as f64
        {
            break;
        }
        let (unit, start) = &starts[random.below(starts.len())];
        let (mut node, mut taken): (_, Vec<u32>) = (start.clone(), unit.taken().collect());
        let (mut width, mut open_above) = (starts.len() as f64, costs.len());
        while node.open > 0 && layout.is_viable(kernel, &node) {
            let open = node.open as usize;
            let below = (0..SAMPLES_PER_NODE).map(|_| search.sample_work(&taken, &mut random)).sum::<f64>()
                / SAMPLES_PER_NODE as f64;
            for cost in &mut costs[open..open_above] {
                cost.first_open += width * below;
                cost.handed_over += width;
            }
            let branches = layout.branches(kernel, &node);
            width *= branches.len() as f64;
            let work = width * layout.work_for_child(&node) as f64;
            costs[..open].iter_mut().for_each(|cost| cost.fewest += work);
            taken.push(branches[random.below(branches.len())]);
            (open_above, spent) = (open, spent + 500.0 + (matrix.items().len() * node.live.len()) as f64 / 3.0);
            if !layout.take(&mut node, taken[taken.len() - 1]) {
                break;
            }
        }
        descents += 1;
    }
    if std::env::var("DBG").is_ok() {
        for (o, c) in costs.iter().enumerate() {
            eprintln!(
                "{o} B {:.1} A {:.1} n {:.0}",
                c.fewest / descents as f64 / 1e6,
                c.first_open / descents as f64 / 1e6,
                c.handed_over / descents as f64
            );
        }
        eprintln!("descents {descents}");
    }
    let most_open = std::env::var("OPEN").map_or(best(&costs).0 as u32, |open| open.parse().unwrap());
    (most_open > 0).then_some(Handover { search, most_open })
}
