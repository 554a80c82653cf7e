//! Says which labels of a board may go together.
//!
//! Labels that are alike are one *kind*. Usually a kind matches only itself, but a table may say otherwise, as when
//! digits must add up to ten. Kinds that a chain of matches leads between are one *class*, so a tile's partners are
//! always among its own class.

use itertools::Itertools;
use petgraph::algo::maximum_matching;
use petgraph::graph::UnGraph;
use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};

use super::tuning::MOST_MATCHES_PAIRED;
use super::{Board, Code, Rules};
use crate::base::sorting::OrderByKey;

pub(crate) struct Matching {
    /// For each label of the board, numbered from 0.
    kinds: Vec<u32>,
    classes: Vec<u32>,
    /// The kinds that match, the lower first.
    table: Option<FxHashSet<[u32; 2]>>,
    /// Whether the labels are only placeholders, which all match.
    pub is_face_down: bool,
}

impl Matching {
    pub fn new(board: &Board, rules: &Rules) -> Self {
        let mut numbers: FxHashMap<&str, u32> = board.labels.iter().map(|label| &**label).zip(0..).collect();
        // A label that is not on the board can still bridge two groups.
        for label in rules.alike.iter().flatten().chain(rules.table.iter().flatten().flatten()) {
            let next = numbers.len() as u32;
            numbers.entry(label).or_insert(next);
        }
        let mut sets = UnionFind::new(numbers.len());
        for pair in rules.alike.iter().flat_map(|group| group.windows(2)) {
            sets.union(numbers[&*pair[0]], numbers[&*pair[1]]);
        }
        let kinds = sets.clone().into_labeling();
        let kinds_of = |pair: &[String; 2]| sorted(pair.each_ref().map(|label| kinds[numbers[&**label] as usize]));
        let table: Option<FxHashSet<_>> = rules.table.as_ref().map(|table| table.iter().map(kinds_of).collect());
        table.iter().flatten().for_each(|&[one, other]| _ = sets.union(one, other));

        let mut classes = FxHashMap::default();
        let class_of = |label| {
            let next = classes.len() as u32;
            *classes.entry(sets.find_mut(label)).or_insert(next)
        };
        Self { classes: (0..board.labels.len() as u32).map(class_of).collect(), kinds, table, is_face_down: false }
    }

    pub fn face_down(board: &Board) -> Self {
        let all_one = vec![0; board.labels.len()];
        Self { kinds: all_one.clone(), classes: all_one, table: None, is_face_down: true }
    }

    pub fn class(&self, label: Code) -> u32 {
        self.classes[label as usize]
    }

    /// Whether two tiles of one class may still not match.
    pub fn has_table(&self) -> bool {
        self.table.is_some()
    }

    pub fn matches(&self, one: Code, other: Code) -> bool {
        let kinds = [one, other].map(|label| self.kinds[label as usize]);
        self.table.as_ref().map_or(kinds[0] == kinds[1], |table| table.contains(&sorted(kinds)))
    }

    /// Puts the labels of some tiles in an order in which each two match, and gives those that are left over. With no
    /// table, or with too many tiles to try, it only brings each class together and leaves none over.
    pub fn pair_off(&self, labels: &mut Vec<Code>) -> Vec<Code> {
        labels.order_by_key(|&label| self.class(label));
        let classes = || labels.chunk_by(|&one, &other| self.class(one) == self.class(other));
        if !self.has_table() || classes().map(|class| class.len().pow(2) / 2).sum::<usize>() > MOST_MATCHES_PAIRED {
            return Vec::new();
        }
        let (mut paired, mut left_over) = (Vec::new(), Vec::new());
        for class in classes() {
            let mut graph = UnGraph::<Code, ()>::default();
            let tiles = class.iter().map(|&label| graph.add_node(label)).collect_vec();
            let matches =
                tiles.iter().array_combinations().filter(|[a, b]| self.matches(class[a.index()], class[b.index()]));
            graph.extend_with_edges(matches.map(|[&a, &b]| (a, b)));
            let best = maximum_matching(&graph);
            paired.extend(best.edges().flat_map(|(a, b)| [graph[a], graph[b]]));
            left_over.extend(tiles.into_iter().filter(|&tile| !best.contains_node(tile)).map(|tile| graph[tile]));
        }
        *labels = paired;
        left_over
    }
}

fn sorted([one, other]: [u32; 2]) -> [u32; 2] {
    [one.min(other), one.max(other)]
}
