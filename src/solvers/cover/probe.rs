//! The probe decides at what depth the fewest-options search hands over to the first-open-item search. The first has
//! the smaller tree, and the second the cheaper nodes.
//!
//! The levels above the handover may branch on the first open item too, from either end of the board. A calendar's tree
//! is many times smaller from the end with the days, since the choices of month and weekday then come last.
//!
//! The trees are sampled level by level: a few nodes are expanded fully, and a weighted sample of their live
//! children stands for the next level (Rubinstein's stochastic enumeration). It looks at nothing but the matrix,
//! and counts work instead of timing it.

use itertools::Itertools;

use super::fewest::{Layout, Node, population};
use super::first_open::{FirstOpen, Forecast};
use super::kernel::AnyKernel;
use super::tuning;
use super::{Matrix, Unit};
use crate::base::random::Random;

pub(super) struct Handover {
    pub search: FirstOpen,
    /// The number of options that are taken first.
    pub depth: usize,
    /// Whether those are taken for the first open item, and not the one with the fewest.
    pub is_in_order: bool,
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
    let is_useful = |option| {
        let mut node = root.clone();
        layout.take(&mut node, option) && layout.is_viable(kernel, &node)
    };
    let mut useful = vec![None; matrix.option_count()];
    let mut build = |is_reversed| {
        FirstOpen::new(matrix, tags, is_reversed, |option| {
            *useful[option as usize].get_or_insert_with(|| is_useful(option))
        })
    };
    let (mut searches, mut random) = (vec![build(false)?], Random::new(0));
    let mut best = Candidate { search: 0, depth: None, is_in_order: false, work: 0.0 };
    let mut ends = vec![0, 1];
    for width in tuning::PROBE_WIDTHS {
        let mut probe = Probe { layout, kernel, search: &searches[0], random: &mut random, spent: 0.0 };
        let (depth, work) = probe.run(units, width);
        let mut spent = probe.spent;
        // A narrow sample of the fewest-options tree often dies out early, and so makes that tree look too small.
        let doubt = 1.0 + tuning::DOUBT_OF_A_SAMPLE / (width as f64).sqrt();
        let mut candidates = vec![Candidate { search: 0, depth, is_in_order: false, work: work * doubt }];
        for &search in &ends {
            if search == searches.len() && candidates.iter().all(|one| one.work > tuning::LEAST_WORK_TO_REVERSE) {
                searches.extend(build(true));
            }
            if let Some((depth, forecast)) =
                searches.get(search).map(|search| in_order(search, units, width, &mut random))
            {
                candidates.push(Candidate { search, depth: Some(depth), is_in_order: true, work: forecast.work });
                spent += forecast.spent;
            }
        }
        candidates.sort_by(|a, b| a.work.total_cmp(&b.work));
        best = candidates[0];
        let is_hopeless = |one: &&Candidate| one.is_in_order && one.work > tuning::HOPELESS_ORDER * best.work;
        candidates.iter().filter(is_hopeless).for_each(|one| ends.retain(|&end| end != one.search));
        // A wider sample is worth more while the doubt leaves the winner open.
        let rival = if best.is_in_order { Some(work) } else { candidates.get(1).map(|one| one.work) };
        let is_close = rival.is_some_and(|rival| rival < doubt * best.work);
        let extra_share = if is_close { tuning::PROBE_SHARE_OF_DOUBT * (doubt - 1.0) } else { 0.0 };
        if 4.0 * spent > best.work * tuning::PROBE_SHARE.max(extra_share) {
            break;
        }
    }
    let Candidate { search, depth, is_in_order, .. } = best;
    Some(Handover { search: searches.swap_remove(search), depth: depth?, is_in_order })
}

/// One way to search, with the work that it is likely to take.
#[derive(Clone, Copy)]
struct Candidate {
    /// 0 from the start of the board, and 1 from its end.
    search: usize,
    /// `None` if the fewest-options search does it all.
    depth: Option<usize>,
    is_in_order: bool,
    work: f64,
}

/// The whole search in the order of the items, and the first depth whose nodes are small enough to hand over.
fn in_order(search: &FirstOpen, units: &[Unit], width: usize, random: &mut Random) -> (usize, Forecast) {
    let roots = units.iter().map(|unit| unit.taken().collect_vec()).collect_vec();
    let width = (tuning::IN_ORDER_WIDENING * width).min(tuning::WIDEST_SAMPLE);
    let forecast = search.sample(roots.iter().map(|taken| (&taken[..], 1.0)), width, random);
    let below = forecast.levels.iter().position(|nodes| forecast.work <= nodes * tuning::MOST_WORK_PER_NODE);
    (roots.iter().map(Vec::len).min().unwrap_or(0) + below.unwrap_or(forecast.levels.len()), forecast)
}

struct Probe<'a> {
    layout: &'a Layout,
    kernel: AnyKernel,
    search: &'a FirstOpen,
    random: &'a mut Random,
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
            let Forecast { work: below, spent, .. } =
                self.search.sample(states, tuning::FIRST_OPEN_WIDENING * width, self.random);
            let nodes: f64 = level.iter().map(|(_, weight)| weight).sum();
            if above + below < tuning::CLEARLY_BETTER * best.1
                && nodes > 0.0
                && below <= nodes * tuning::MOST_WORK_PER_NODE
            {
                best = (Some(depth), above + below);
            }
            self.spent += spent;
            // A few nodes with many live options have most of the tree below them, and a fair sample would miss those.
            let promise = |node: &Node| (population(&node.live) as u64 + 1).pow(tuning::POWER_OF_LIVE_OPTIONS) as f64;
            level.iter_mut().for_each(|((node, _), weight)| *weight *= promise(node));
            for ((node, taken), weight) in thinned(std::mem::take(&mut level), width, self.random) {
                let weight = weight / promise(&node);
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
