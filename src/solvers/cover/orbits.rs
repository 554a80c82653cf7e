//! This breaks a symmetry by orbital branching (Ostrowski, Linderoth, Rossi and Smriglio, 2011).
//!
//! It takes the options of one item, an orbit at a time. Either a solution has some options of the orbit, or it has none
//! and the next orbit decides. Sets of options that the group carries to one another have equally many solutions, so one
//! of them is searched, with a weight. A set that some symmetries fix hands those on to its subtree.
//!
//! If the group fixes the item, as it does the one cross among the pentominoes, each set is a single option. No symmetry
//! of the square but one fixes a row of queens, and there an orbit is eight squares in two rows and two columns.

use itertools::Itertools;

use super::symmetry::{Permutation, image};
use super::{Decision, Matrix, SearchNode, Unit, tuning};
use crate::base::sorting::OrderedByKey;

/// An item's options, sorted into orbits by the symmetries that fix the item.
pub(super) struct Orbits<'a> {
    pub item: u32,
    pub symmetries: Vec<&'a Permutation>,
    /// The least option of each orbit, and the orbit's size.
    pub orbits: Vec<(u32, usize)>,
}

impl<'a> Orbits<'a> {
    pub fn new(matrix: &Matrix, node: &SearchNode<'_>, item: u32, group: &[&'a Permutation]) -> Option<Self> {
        let options: Vec<u32> = node.live_options(item).collect();
        let fixes = |symmetry: &&Permutation| {
            options.iter().all(|&option| matrix.entry(symmetry[option as usize], item).is_some())
        };
        let symmetries: Vec<&Permutation> = group.iter().copied().filter(fixes).collect();
        let images = |option: u32| symmetries.iter().map(move |symmetry| symmetry[option as usize]);
        let size = |option| (symmetries.len() + 1) / (1 + images(option).filter(|&image| image == option).count());
        let least = options.iter().copied().filter(|&option| images(option).all(|image| image >= option));
        let orbits = least.map(|option| (option, size(option))).collect();
        (!symmetries.is_empty()).then_some(Self { item, symmetries, orbits })
    }

    /// The branches for each time that the search is saved.
    fn cost(&self) -> f64 {
        self.orbits.len() as f64 / (self.symmetries.len() + 1) as f64
    }

    pub fn is_free(&self) -> bool {
        self.orbits.iter().all(|&(_, size)| size == self.symmetries.len() + 1)
    }
}

/// Adds weighted units that have the same total as `unit`. The group must carry its node to itself.
pub(super) fn descend(
    matrix: &Matrix,
    node: &SearchNode<'_>,
    unit: Unit,
    group: &[&Permutation],
    seeds: &mut Vec<Unit>,
) {
    let may_go_on =
        !group.is_empty() && seeds.len() < tuning::MOST_SEEDS && unit.taken().count() < tuning::DEEPEST_SEED;
    let Some(branches) = may_go_on.then(|| best_branches(matrix, node, group, unit.is_root())).flatten() else {
        return seeds.push(unit);
    };
    let siblings = branches.len();
    for Branch { decisions, weight, fixing } in branches {
        let mut child = unit.child(decisions.iter().copied(), siblings);
        child.weight *= weight;
        if fixing.is_empty() {
            seeds.push(child);
        } else {
            let mut below = node.clone();
            below.apply(decisions);
            descend(matrix, &below, child, &fixing, seeds);
        }
    }
}

struct Branch<'a> {
    decisions: Vec<Decision>,
    weight: u64,
    /// The symmetries that are left.
    fixing: Vec<&'a Permutation>,
}

/// `None` if breaking the symmetry would cost more than it saves.
fn best_branches<'a>(
    matrix: &Matrix,
    node: &SearchNode<'_>,
    group: &[&'a Permutation],
    is_root: bool,
) -> Option<Vec<Branch<'a>>> {
    let open = matrix.item_ids().filter(|&item| matrix.item(item).is_exact() && node.need(item) > 0);
    let open = open.ordered_by_key(|&item| node.size(item)).collect_vec();
    let narrowest = node.size(*open.first()?);
    let (mut least_cost, mut best) = (tuning::SYMMETRY_TOLERANCE * narrowest.max(2) as f64, None);
    for &item in &open {
        let could_win = (node.size(item) as f64) < least_cost * ((group.len() + 1).pow(2) as f64);
        let orbits = could_win.then(|| Orbits::new(matrix, node, item, group)).flatten();
        if let Some(orbits) = orbits.filter(|orbits| orbits.cost() < least_cost) {
            least_cost = orbits.cost();
            best = Some(orbits);
        }
    }
    // If the best item leaves some of the group unused, a narrow item with all of it does better. That makes many
    // units, which only the whole search repays.
    let used = best.as_ref().map_or(1, |best| best.symmetries.len() + 1);
    // The best of those has the largest orbits, and then the options that rule out the most.
    let merit = |item: u32| {
        let images = node
            .live_options(item)
            .take(1)
            .flat_map(|option| group.iter().map(move |symmetry| symmetry[option as usize]));
        let entries = node.live_options(item).flat_map(|option| matrix.row(option));
        (images.unique().count(), entries.map(|entry| node.size(entry.item)).sum::<usize>())
    };
    let is_narrow = |item: &u32| node.size(*item) == narrowest;
    let with_all = (is_root && used <= group.len() && narrowest > 1).then(|| {
        branches(matrix, node, open.iter().copied().take_while(is_narrow).max_by_key(|&item| merit(item))?, group)
    });
    with_all.flatten().or_else(|| best.and_then(|best| branches(matrix, node, best.item, &best.symmetries)))
}

/// `None` if there are too many.
fn branches<'a>(
    matrix: &Matrix,
    node: &SearchNode<'_>,
    item: u32,
    group: &[&'a Permutation],
) -> Option<Vec<Branch<'a>>> {
    let (mut passed, mut branches, mut sets_seen) = (Vec::new(), Vec::new(), 0);
    let agree = |first: u32, second: u32| matrix.conflict(first, second).is_none();
    for first in node.live_options(item) {
        if passed.contains(&first) {
            continue;
        }
        let orbit = group.iter().map(|symmetry| symmetry[first as usize]).chain([first]).sorted().dedup().collect_vec();
        passed.extend(&orbit);
        // The least set of its kind has the orbit's least option.
        let mut sets = vec![vec![orbit[0]]];
        while let Some(set) = sets.pop() {
            let is_left = |&option: &u32| !set.contains(&option) && set.iter().all(|&taken| agree(taken, option));
            let larger = orbit.iter().copied().filter(|option| Some(option) > set.last() && is_left(option));
            sets.extend(larger.map(|option| [&set[..], &[option]].concat()));
            sets_seen += usize::from(set.len() > 1);
            if sets_seen > tuning::MOST_SETS {
                return None;
            }
            if group.iter().all(|symmetry| image(symmetry, &set) >= set) && can_take(node, &set) {
                let fixing = group.iter().copied().filter(|symmetry| image(symmetry, &set) == set).collect_vec();
                let skips = passed.iter().copied().filter(is_left).map(Decision::Skip);
                let decisions = set.iter().copied().map(Decision::Take).chain(skips).collect();
                branches.push(Branch { decisions, weight: ((group.len() + 1) / (fixing.len() + 1)) as u64, fixing });
            }
        }
    }
    Some(branches)
}

/// Options that agree in pairs may still be too many for a counted item.
fn can_take(node: &SearchNode<'_>, set: &[u32]) -> bool {
    set.len() == 1 || {
        let mut below = node.clone();
        set.iter().all(|&option| below.take(option))
    }
}
