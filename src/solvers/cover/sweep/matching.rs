//! This finds solutions by a depth-first search along the sweep, with the options of each step indexed by colour. In edge
//! matching that is the search row by row, which looks a tile up by the edges above it and to its left.
//!
//! Branching on the fewest options would first lay the whole border, in every way, and finds out far too late that the
//! middle cannot be done.
//!
//! Each step holds a few hundred nodes at once, which are expanded without a branch. They stay in the order of the tree,
//! and point to their parents, so solutions come in that order too.

use itertools::Itertools;

use super::plan::{Field, Frontier, MOST_WORDS, Plan};
use crate::solvers::Outcome;
use crate::solvers::cover::kernel::{AnyKernel, Kernel, LANES, Lanes, SET_BITS, with_kernel};
use crate::solvers::cover::search::Search;
use crate::solvers::cover::{Matrix, tuning};

type Words = Frontier<MOST_WORDS>;

/// One way on from a step. The bits that it needs clear are apart, in a [`Block`].
#[derive(Clone, Copy)]
struct Move {
    sets: Words,
    adds: Words,
    /// `None` if it leaves the step's anchor as it is.
    option: Option<u32>,
}

/// The bits that each of up to eight moves needs clear.
type Block = [Lanes; MOST_WORDS];

/// What the search needs first of a block. The classes of a node lead to one, and each may lead to another.
#[derive(Clone, Copy, Default)]
struct Head {
    first_move: u32,
    present: u8,
    /// 0 if there is none.
    next: u32,
}

/// Sorts the values of a field into classes that the same moves fit.
struct Classes {
    field: Field,
    of_value: Vec<u8>,
    /// A value of each, in its place in the frontier.
    examples: Vec<u64>,
}

struct Step {
    moves: Vec<Move>,
    /// Two coloured fields. Each pair of their classes is the number of a block.
    classes: [Classes; 2],
    heads: Vec<Head>,
    blocks: Vec<Block>,
    /// Whether a move that fits may still overfill a counter, or leave an item short for good.
    needs_checks: bool,
    nodes: Vec<Node>,
    /// How many of the nodes have been expanded.
    expanded: usize,
}

#[derive(Clone, Copy, Default)]
struct Node {
    frontier: Words,
    /// Among the nodes and the moves of the step before.
    parent: u32,
    by: u32,
}

pub(in crate::solvers::cover) struct Matching {
    plan: Plan,
    kernel: AnyKernel,
    /// The colours that each step of the plan can look its options up by.
    known: Vec<Vec<Field>>,
    /// Those that the search has reached. One more than the plan has holds the solutions.
    steps: Vec<Step>,
    depth: usize,
    /// Pairs of a parent and a move that fits it, each in half of a word.
    pairs: Vec<u64>,
    nodes: u64,
}

impl Classes {
    fn new(field: Field, moves: &[(Words, Move)]) -> Self {
        let shown = moves.iter().map(|(_, one)| one.sets[field.word] & field.mask());
        // Every move fits a field that is still empty. A value that no move shows is as good as a full field.
        let examples = [field.mask(), 0].into_iter().chain(shown).unique().collect_vec();
        let mut of_value = vec![0; 1 << field.width];
        examples.iter().zip(0..).for_each(|(example, class)| of_value[(example >> field.shift) as usize] = class);
        Self { field, of_value, examples }
    }

    #[inline(always)]
    fn lookup(&self) -> impl Fn(&Words) -> usize {
        let (Field { word, shift, .. }, table) = (self.field, &self.of_value[..]);
        move |frontier| table[(frontier[word % MOST_WORDS] >> shift) as usize & (table.len() - 1)].into()
    }
}

impl Step {
    fn new(plan: &Plan, index: usize, known: &[Field]) -> Self {
        let of_option = |position: usize| {
            let [tests, sets, adds] = plan.effects(position);
            (tests, Move { sets, adds, option: Some(plan.options[position]) })
        };
        let mut moves =
            plan.steps.get(index).into_iter().flat_map(|step| step.options.clone()).map(of_option).collect_vec();
        // If an earlier option has covered the anchor, this is the only move that fits. Otherwise, closing the step checks
        // that the anchor may stay open.
        if plan.steps.get(index).is_some_and(|step| step.may_be_passed) {
            moves.push(([0; _], Move { sets: [0; _], adds: [0; _], option: None }));
        }
        let classes = [0, 1].map(|place| Classes::new(known.get(place).copied().unwrap_or_default(), &moves));
        let fitting = |(&first, &second): (&u64, &u64)| {
            let fits = |(tests, _): &&(Words, Move)| {
                tests[classes[0].field.word] & first == 0 && tests[classes[1].field.word] & second == 0
            };
            moves.iter().filter(fits).collect_vec()
        };
        let mut lists = classes[0].examples.iter().cartesian_product(&classes[1].examples).map(fitting).collect_vec();
        let is_always_good = |(_, one): &(Words, Move)| one.adds == [0; _] && plan.steps[index].may_close(&one.sets);
        let needs_checks = !moves.iter().all(is_always_good);
        let (heads, blocks, nodes) = (Vec::new(), Vec::new(), Vec::new());
        let mut step = Self { moves: Vec::new(), classes, heads, blocks, needs_checks, nodes, expanded: 0 };
        while let Some(mut list) = lists.get_mut(step.heads.len()).map(std::mem::take) {
            let rest = list.split_off(list.len().min(LANES));
            let next = if rest.is_empty() { 0 } else { lists.len() as u32 };
            lists.extend((next != 0).then_some(rest));
            step.heads.push(Head {
                first_move: step.moves.len() as u32,
                present: ((1u16 << list.len()) - 1) as u8,
                next,
            });
            let tests =
                |word: usize| Lanes(std::array::from_fn(|lane| list.get(lane).map_or(0, |(tests, _)| tests[word])));
            step.blocks.push(std::array::from_fn(tests));
            step.moves.extend(list.iter().map(|(_, one)| one));
        }
        step
    }

    /// Lists the moves that fit the next nodes, until there are enough for a batch. Returns their number.
    #[inline(always)]
    fn pair_up<K: Kernel>(&mut self, kernel: K, pairs: &mut [u64]) -> usize {
        let ([first, second], mut count) = (&self.classes, 0);
        let (class_of_first, class_of_second, stride) = (first.lookup(), second.lookup(), second.examples.len());
        let (heads, blocks, mut parent) = (&self.heads[..], &self.blocks[..self.heads.len()], self.expanded);
        for Node { frontier, .. } in &self.nodes[parent..] {
            let mut block = class_of_first(frontier) * stride + class_of_second(frontier);
            loop {
                let head = heads[block];
                let fitting = !kernel.occupied_lanes(&blocks[block], frontier) & head.present;
                let base = (parent as u64) << 32 | u64::from(head.first_move);
                let places = pairs[count..count + LANES].iter_mut().zip(SET_BITS[usize::from(fitting)]);
                places.for_each(|(pair, lane)| *pair = base + u64::from(lane));
                count += fitting.count_ones() as usize;
                block = head.next as usize;
                if block == 0 {
                    break;
                }
            }
            parent += 1;
            if count >= tuning::MATCHING_BATCH {
                break;
            }
        }
        self.expanded = parent;
        count
    }
}

impl Matching {
    /// `None` unless most steps have a colour to look their options up by.
    pub fn new(matrix: &Matrix, kernel: AnyKernel) -> Option<Self> {
        // Only a matrix with a narrow frontier is worth the search for Hall sets.
        Plan::new(matrix)?;
        let matrix = &matrix.without_options_in_short_supply();
        let plan = Plan::new(matrix)?;
        let mut is_seen = vec![false; matrix.items().len()];
        let mut known = Vec::new();
        for step in &plan.steps {
            let entries = plan.options[step.options.clone()].iter().flat_map(|&option| matrix.row(option));
            let coloured = entries.map(|entry| entry.item).filter(|&item| matrix.item(item).coloured).unique();
            let seen = coloured.filter(|&item| std::mem::replace(&mut is_seen[item as usize], true));
            let fields = seen.map(|item| plan.fields[item as usize]);
            known.push(fields.filter(|field| field.width <= tuning::WIDEST_INDEXED_FIELD).collect_vec());
        }
        if 2 * known.iter().filter(|fields| !fields.is_empty()).count() <= known.len() {
            return None;
        }
        let mut first = Step::new(&plan, 0, &[]);
        first.nodes.extend((!plan.is_impossible).then(Node::default));
        Some(Self { plan, kernel, known, steps: vec![first], depth: 0, pairs: Vec::new(), nodes: 0 })
    }

    fn solution(&self, mut node: Node) -> Vec<u32> {
        let mut options = Vec::new();
        for step in self.steps[..self.depth].iter().rev() {
            options.extend(step.moves[node.by as usize].option);
            node = step.nodes[node.parent as usize];
        }
        options
    }

    /// Fills the next step with the children of as many nodes of this one as it has room for.
    #[inline(always)]
    fn expand<K: Kernel>(&mut self, kernel: K) {
        let [step, next, ..] = &mut self.steps[self.depth..] else { return };
        self.pairs.resize(self.pairs.len().max(tuning::MATCHING_BATCH + step.moves.len() + LANES), 0);
        let count = step.pair_up(kernel, &mut self.pairs);
        next.nodes.resize(count, Node::default());
        let (layer, parents, moves) = (&self.plan.steps[self.depth], &step.nodes[..], &step.moves[..]);
        let (children, mut kept) = (&mut next.nodes[..], 0);
        for (parent, by) in self.pairs[..count].iter().map(|&pair| ((pair >> 32) as u32, pair as u32)) {
            let (before, Move { sets, adds, .. }) = (&parents[parent as usize].frontier, &moves[by as usize]);
            let after: Words = std::array::from_fn(|word| (before[word] | sets[word]).wrapping_add(adds[word]));
            children[kept] = Node { frontier: layer.without_retired(after), parent, by };
            kept += usize::from(!step.needs_checks || layer.excess(&after) == 0 && layer.may_close(&after));
        }
        next.nodes.truncate(kept);
        next.expanded = 0;
        self.nodes += count as u64 + 1;
    }
}

impl Search for Matching {
    fn advance(&mut self, budget: u64) -> Outcome<Vec<u32>> {
        let end = self.nodes + budget / tuning::MATCHING_NODE_WORK + 1;
        while self.nodes < end {
            let step = &mut self.steps[self.depth];
            let Some(&node) = step.nodes.get(step.expanded) else {
                let Some(above) = self.depth.checked_sub(1) else { return Outcome::Finished };
                self.depth = above;
                continue;
            };
            if self.depth == self.plan.steps.len() {
                step.expanded += 1;
                return Outcome::Solution(self.solution(node));
            }
            if self.steps.len() == self.depth + 1 {
                let known = self.known.get(self.depth + 1).map_or(&[][..], Vec::as_slice);
                self.steps.push(Step::new(&self.plan, self.depth + 1, known));
            }
            with_kernel!(self.kernel, kernel => kernel.run(#[inline(always)] || self.expand(kernel)));
            self.depth += 1;
        }
        Outcome::Paused
    }

    fn work(&self) -> u64 {
        self.nodes * tuning::MATCHING_NODE_WORK
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
