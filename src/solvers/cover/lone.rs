//! The search of one case alone, for a matrix that suits the bit-sliced search.
//!
//! A step of that search visits the whole matrix, however few lanes are busy. This one visits only what a choice
//! touches, so for one sudoku it is several times as fast. It counts each item's live options, takes the last one
//! of an item at once, and guesses on an item with the fewest. A guess copies the counts, so nothing is undone.

use super::repeated::Assumptions;
use super::{Matrix, tuning};
use crate::solvers::Outcome;

/// Set in the count of an item that needs no option, which is then never the least.
const SATISFIED: u8 = 128;
const _: () = assert!(tuning::LONGEST_SLICED < SATISFIED as usize);

/// About how long it takes to drop an option.
const WORK_OF_A_DROP: u64 = 8;

#[derive(Clone)]
struct Node {
    is_live: Vec<bool>,
    /// For each item, the number of its live options.
    counts: Vec<u8>,
    taken: Vec<u32>,
}

struct Search<'a> {
    matrix: &'a Matrix,
    /// Items that have come down to one option or none.
    urgent: Vec<u32>,
    work: u64,
}

/// `found` returns whether it wants another solution.
pub(super) fn search(
    matrix: &Matrix,
    assumed: &Assumptions,
    budget: u64,
    nodes: &mut u64,
    found: &mut dyn FnMut(&[u32]) -> bool,
) -> Outcome {
    let mut search = Search { matrix, urgent: Vec::new(), work: 0 };
    let mut next = search.root(assumed);
    // Each is a node and the option that was guessed there. What is left of it is to go without that option.
    let mut guesses: Vec<(Node, u32)> = Vec::new();
    loop {
        *nodes += 1;
        if let Some(mut node) = next.take()
            && search.propagate(&mut node)
        {
            if let Some(option) = search.guess(&node) {
                guesses.push((node.clone(), option));
                search.take(&mut node, option);
                next = Some(node);
                continue;
            }
            node.taken.sort_unstable();
            if !found(&node.taken) {
                return Outcome::Solution(());
            }
        }
        let Some((mut node, option)) = guesses.pop() else { return Outcome::Finished };
        if search.work >= budget {
            return Outcome::Paused;
        }
        search.urgent.clear();
        search.drop(&mut node, option);
        next = Some(node);
    }
}

impl Search<'_> {
    /// `None` if an option that must be taken cannot be.
    fn root(&mut self, assumed: &Assumptions) -> Option<Node> {
        let matrix = self.matrix;
        let count = |item| matrix.column(item).len() as u8 | if matrix.item(item).is_exact() { 0 } else { SATISFIED };
        let mut node = Node {
            is_live: (0..matrix.option_count() as u32).map(|option| !matrix.row(option).is_empty()).collect(),
            counts: matrix.item_ids().map(count).collect(),
            taken: Vec::new(),
        };
        self.urgent.extend(matrix.item_ids().filter(|&item| node.counts[item as usize] <= 1));
        assumed.skipped.iter().for_each(|&option| self.drop(&mut node, option));
        for &option in &assumed.taken {
            node.is_live[option as usize].then(|| self.take(&mut node, option))?;
        }
        Some(node)
    }

    /// Takes every option that is the last of an item. False if an item has none.
    fn propagate(&mut self, node: &mut Node) -> bool {
        while let Some(item) = self.urgent.pop() {
            if node.counts[item as usize] < SATISFIED {
                let Some(option) = self.first_live(node, item) else { return false };
                self.take(node, option);
            }
        }
        true
    }

    /// `None` if the node is a solution.
    fn guess(&mut self, node: &Node) -> Option<u32> {
        self.work += node.is_live.len() as u64 / 8;
        let fewest = node.counts.iter().copied().min().filter(|&fewest| fewest < SATISFIED)?;
        self.first_live(node, memchr::memchr(fewest, &node.counts)? as u32)
    }

    fn first_live(&self, node: &Node, item: u32) -> Option<u32> {
        self.matrix.column(item).iter().copied().find(|&option| node.is_live[option as usize])
    }

    fn take(&mut self, node: &mut Node, option: u32) {
        let row = self.matrix.row(option);
        node.taken.push(option);
        row.iter().for_each(|entry| node.counts[entry.item as usize] |= SATISFIED);
        for entry in row {
            self.matrix.column(entry.item).iter().for_each(|&rival| self.drop(node, rival));
        }
    }

    #[inline(always)]
    fn drop(&mut self, node: &mut Node, option: u32) {
        if !std::mem::take(&mut node.is_live[option as usize]) {
            return;
        }
        self.work += WORK_OF_A_DROP;
        for entry in self.matrix.row(option) {
            let count = &mut node.counts[entry.item as usize];
            *count -= 1;
            if *count <= 1 {
                self.urgent.push(entry.item);
            }
        }
    }
}
