//! The probe decides at what depth the fewest-options search hands over to the first-open-item search. The first has
//! the smaller tree, and the second the cheaper nodes.
//!
//! Both trees are sampled level by level: a few nodes are expanded fully, and a weighted sample of their live
//! children stands for the next level (Rubinstein's stochastic enumeration). It looks at nothing but the matrix,
//! and counts work instead of timing it.

use super::fewest::{Layout, Node};
use super::first_open::FirstOpen;
use super::kernel::AnyKernel;
use super::tuning;
use super::{Matrix, Unit};
use crate::base::random::Random;

pub(super) struct Handover {
    pub search: FirstOpen,
    /// The number of options that are taken first.
    pub depth: usize,
    /// An estimate for the whole search.
    pub work: f64,
}

/// Nodes, each with the number of nodes that it stands for.
pub(super) type Sample<T> = Vec<(T, f64)>;

/// At most `width` nodes with the same total weight, drawn in proportion to their weights.
pub(super) fn thinned<T>(sample: Sample<T>, width: usize, random: &mut Random) -> Sample<T> {
    if sample.len() <= width {
        return sample;
    }
    let stride = sample.iter().map(|(_, weight)| weight).sum::<f64>() / width as f64;
    let mut passed = random.below(1 << 20) as f64 / f64::from(1 << 20);
    let drawn = |(node, weight): (T, f64)| {
        passed += weight / stride;
        let draws = passed.floor();
        passed -= draws;
        (draws > 0.0).then_some((node, draws * stride))
    };
    sample.into_iter().filter_map(drawn).collect()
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
    let mut probe = Probe { layout, kernel, search: &search, random: Random::new(0), spent: 0.0 };
    let (mut best, mut work) = (None, 0.0);
    for width in tuning::PROBE_WIDTHS {
        (best, work) = probe.run(units, width);
        if 4.0 * std::mem::take(&mut probe.spent) > tuning::PROBE_SHARE * work {
            break;
        }
    }
    best.map(|depth| Handover { search, depth, work })
}

struct Probe<'a> {
    layout: &'a Layout,
    kernel: AnyKernel,
    search: &'a FirstOpen,
    random: Random,
    spent: f64,
}

impl Probe<'_> {
    /// The best depth, if handing over pays at all, and the work of the whole search.
    fn run(&mut self, units: &[Unit], width: usize) -> (Option<usize>, f64) {
        let mut level: Sample<(Node, Vec<u32>)> = Vec::new();
        let (mut above, mut best) = (0.0, (None, f64::INFINITY));
        let deepest_unit = units.iter().map(|unit| unit.taken().count()).max().unwrap_or(0);
        for depth in 0.. {
            let starting = units.iter().filter(|unit| unit.taken().count() == depth);
            level.extend(starting.filter_map(|unit| Some(((self.layout.node(unit)?, unit.taken().collect()), 1.0))));
            level.retain(|((node, _), _)| node.open > 0 && self.layout.is_viable(self.kernel, node));
            if level.is_empty() && depth >= deepest_unit || above > best.1 {
                break;
            }
            let states = level.iter().map(|((_, taken), weight)| (&taken[..], *weight));
            let (below, spent) = self.search.sample_work(states, tuning::FIRST_OPEN_WIDENING * width, &mut self.random);
            let nodes: f64 = level.iter().map(|(_, weight)| weight).sum();
            if above + below < tuning::CLEARLY_BETTER * best.1
                && nodes > 0.0
                && below <= nodes * tuning::MOST_WORK_PER_NODE
            {
                best = (Some(depth), above + below);
            }
            self.spent += spent;
            for ((node, taken), weight) in thinned(std::mem::take(&mut level), width, &mut self.random) {
                let branches = self.layout.branches(self.kernel, &node);
                above += weight * branches.len() as f64 * self.layout.work_for_child(&node) as f64;
                self.spent += branches.len() as f64 * (150.0 + 12.0 * node.live.len() as f64);
                for option in branches {
                    let mut child = node.clone();
                    if self.layout.take(&mut child, option) {
                        level.push(((child, [&taken[..], &[option]].concat()), weight));
                    }
                }
            }
        }
        if best.1 < tuning::CLEARLY_BETTER * above { best } else { (None, above) }
    }
}
