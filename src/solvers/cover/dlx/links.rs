//! These are the doubly linked lists of Dancing Links, and the operations on them that can be undone.
//!
//! A node that is unlinked from its list keeps its own two links, so it can put itself back. That works as long as
//! changes are undone in exactly the reverse order.
//!
//! Most functions are compiled twice. `GENERAL` is false for a matrix that is not large and has only exact and optional
//! items, whose code can then leave out colours and counts.

use std::ops::Range;
use std::sync::Arc;

use crate::solvers::cover::tuning;
use crate::solvers::cover::{Item, Matrix};

/// The colour of a node whose item already has that colour.
const AGREED: u32 = u32::MAX;

/// Nodes `0..items` head the lists, and keep their length in `colour`. The nodes of an option are consecutive.
#[derive(Clone, Copy)]
struct Node {
    up: u32,
    down: u32,
    item: u32,
    colour: u32,
}

/// An item's place in the ring of those still to be settled, whose root is the last header.
#[derive(Clone, Copy)]
struct Header {
    previous: u32,
    next: u32,
    is_settled: bool,
    room: u32,
    /// How many of its uses it can do without, which is `max - min`.
    slack: u32,
}

/// What never changes, and so is shared between copies.
struct Fixed {
    /// For each node, the nodes of its option. Knuth finds these by walking to a spacer, at a mispredicted branch each.
    rows: Vec<Range<u32>>,
    /// For each option, its first node or, if it is empty, that of the next.
    firsts: Vec<u32>,
    /// For each node; empty unless the matrix is weighted.
    amounts: Vec<u32>,
}

#[derive(Clone)]
pub(in crate::solvers::cover) struct Links {
    nodes: Vec<Node>,
    headers: Vec<Header>,
    fixed: Arc<Fixed>,
    pub(super) is_plain: bool,
    is_large: bool,
    /// In a large matrix, items that were last seen with at most one option.
    urgent: Vec<u32>,
    pub(super) work: u64,
}

/// The nodes of `node`'s option but itself.
#[inline(always)]
fn others(rows: &[Range<u32>], node: u32) -> impl DoubleEndedIterator<Item = u32> + use<> {
    let row = &rows[node as usize];
    (row.start..row.end - 1).map(move |other| other + u32::from(other >= node))
}

impl Links {
    pub fn new(matrix: &Matrix) -> Self {
        let items = matrix.items().len() as u32;
        let mut nodes = Vec::with_capacity(items as usize + matrix.entry_count());
        nodes.extend((0..items).map(|item| Node { up: item, down: item, item, colour: 0 }));
        let mut active: Vec<bool> = matrix.items().iter().map(|item| item.min > 0).collect();
        let amounts = vec![0; if matrix.is_weighted() { items as usize } else { 0 }];
        let mut fixed = Fixed { rows: vec![0..0; items as usize], firsts: Vec::new(), amounts };
        for row in (0..matrix.option_count() as u32).map(|option| matrix.row(option)) {
            let first = nodes.len() as u32;
            fixed.firsts.push(first);
            for entry in row {
                let (node, head) = (nodes.len() as u32, entry.item as usize);
                let last = std::mem::replace(&mut nodes[head].up, node);
                nodes[last as usize].down = node;
                nodes[head].colour += 1;
                nodes.push(Node { up: last, down: entry.item, item: entry.item, colour: entry.colour });
                fixed.rows.push(first..first + row.len() as u32);
                fixed.amounts.extend(matrix.is_weighted().then_some(entry.amount));
            }
            // Branching must reach every option, so one with no required item makes an optional one active.
            if row.iter().all(|entry| matrix.item(entry.item).min == 0) {
                row.iter()
                    .find(|entry| !matrix.item(entry.item).coloured)
                    .inspect(|entry| active[entry.item as usize] = true);
            }
        }

        let header = |(item, id): (&Item, u32)| Header {
            previous: id,
            next: id,
            is_settled: false,
            room: item.max,
            slack: item.max - item.min,
        };
        let mut headers: Vec<Header> = matrix.items().iter().chain([&Item::EXACT]).zip(0..).map(header).collect();
        let ring: Vec<u32> = (0..items).filter(|&item| active[item as usize]).chain([items]).collect();
        for (&item, &next) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            (headers[item as usize].next, headers[next as usize].previous) = (next, item);
        }
        let is_large = ring.len() > tuning::FEW_ITEMS;
        let is_simple = |(item, &active): (&Item, &bool)| item.is_exact() || *item == Item::OPTIONAL && !active;
        let is_plain = !is_large && matrix.items().iter().zip(&active).all(is_simple);
        let urgent =
            ring.iter().copied().filter(|&item| is_large && item < items && matrix.column(item).len() <= 1).collect();
        Self { nodes, headers, fixed: Arc::new(fixed), is_plain, is_large, urgent, work: 0 }
    }

    pub(super) fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// `None` for an empty option.
    pub(super) fn first_node(&self, option: u32) -> Option<u32> {
        let first = self.fixed.firsts[option as usize];
        (first < self.fixed.firsts.get(option as usize + 1).copied().unwrap_or(self.nodes.len() as u32))
            .then_some(first)
    }

    pub(super) fn option_of(&self, node: u32) -> u32 {
        self.fixed.firsts.partition_point(|&first| first <= node) as u32 - 1
    }

    /// The next node of a list, which is the item itself after the last.
    #[inline(always)]
    pub(super) fn below(&self, node: u32) -> u32 {
        self.nodes[node as usize].down
    }

    /// How many more uses the item must have.
    pub(super) fn need(&self, item: u32) -> u32 {
        self.headers[item as usize].room.saturating_sub(self.headers[item as usize].slack)
    }

    /// Whether whichever option is chosen next will fill the item.
    pub(super) fn takes_one_more(&self, item: u32) -> bool {
        self.headers[item as usize].room == 1 && self.fixed.amounts.is_empty()
    }

    /// The number of branches on an item.
    pub(super) fn degree(&self, item: u32) -> u32 {
        let need = if self.fixed.amounts.is_empty() { self.need(item) } else { self.need(item).min(1) };
        (self.nodes[item as usize].colour + 1).saturating_sub(need)
    }

    /// The active item with the fewest branches, and their number.
    pub(super) fn choose<const GENERAL: bool>(&mut self) -> Option<(u32, u32)> {
        while GENERAL && let Some(item) = self.urgent.pop() {
            let header = self.headers[item as usize];
            if !header.is_settled && header.next != item && self.degree(item) <= 1 {
                return Some((item, self.degree(item)));
            }
        }
        let root = self.headers.len() as u32 - 1;
        let (good_enough, most_scanned) =
            if GENERAL && self.is_large { (1, tuning::ITEMS_SCANNED) } else { (0, usize::MAX) };
        let (mut best, mut item, mut scanned) = ((root, u32::MAX), self.headers[root as usize].next, 0);
        while item != root && best.1 > good_enough && scanned < most_scanned {
            let degree = if GENERAL { self.degree(item) } else { self.nodes[item as usize].colour };
            if degree < best.1 {
                best = (item, degree);
            }
            (item, scanned) = (self.headers[item as usize].next, scanned + 1);
        }
        self.work += 2 * scanned as u64;
        (best.0 != root).then_some(best)
    }

    fn amount(&self, node: u32) -> u32 {
        self.fixed.amounts.get(node as usize).copied().unwrap_or(1)
    }

    /// Only in a weighted matrix can an option ask for more than an item has left.
    pub(super) fn fits(&self, node: u32) -> bool {
        let has_room = |node: u32| {
            let Node { item, colour, .. } = self.nodes[node as usize];
            colour != 0 || self.amount(node) <= self.headers[item as usize].room
        };
        self.fixed.amounts.is_empty() || self.fixed.rows[node as usize].clone().all(has_room)
    }

    /// Takes a node out of its list. Returns its item if that is left with at most one option.
    #[inline(always)]
    fn unlink<const GENERAL: bool>(nodes: &mut [Node], node: u32) -> Option<u32> {
        let Node { up, down, item, colour } = nodes[node as usize];
        if GENERAL && colour == AGREED {
            return None;
        }
        nodes[up as usize].down = down;
        nodes[down as usize].up = up;
        nodes[item as usize].colour -= 1;
        (nodes[item as usize].colour <= 1).then_some(item)
    }

    #[inline(always)]
    fn relink<const GENERAL: bool>(nodes: &mut [Node], node: u32) {
        let Node { up, down, item, colour } = nodes[node as usize];
        if !GENERAL || colour != AGREED {
            nodes[up as usize].down = node;
            nodes[down as usize].up = node;
            nodes[item as usize].colour += 1;
        }
    }

    /// Takes an option out of every list but that of `node`.
    #[inline(always)]
    fn hide<const GENERAL: bool>(&mut self, node: u32) {
        let nodes = &mut self.nodes[..];
        for other in others(&self.fixed.rows, node) {
            let short = Self::unlink::<GENERAL>(nodes, other);
            if GENERAL && self.is_large && self.urgent.len() < nodes.len() {
                self.urgent.extend(short);
            }
        }
    }

    #[inline(always)]
    fn unhide<const GENERAL: bool>(&mut self, node: u32) {
        let nodes = &mut self.nodes[..];
        others(&self.fixed.rows, node).for_each(|other| Self::relink::<GENERAL>(nodes, other));
    }

    /// Takes an option out of all its lists.
    pub(super) fn withdraw<const GENERAL: bool>(&mut self, node: u32) {
        self.hide::<GENERAL>(node);
        let short = Self::unlink::<GENERAL>(&mut self.nodes, node);
        self.urgent.extend(short.filter(|_| self.is_large));
    }

    pub(super) fn restore<const GENERAL: bool>(&mut self, node: u32) {
        Self::relink::<GENERAL>(&mut self.nodes, node);
        self.unhide::<GENERAL>(node);
    }

    /// Takes an item out of the ring, or puts it back.
    #[inline(always)]
    pub(super) fn set_settled(&mut self, item: u32, is_settled: bool) {
        let Header { previous, next, .. } = self.headers[item as usize];
        self.headers[previous as usize].next = if is_settled { next } else { item };
        self.headers[next as usize].previous = if is_settled { previous } else { item };
        self.headers[item as usize].is_settled = is_settled;
    }

    pub(super) fn cover<const GENERAL: bool>(&mut self, item: u32) {
        self.work += 20 * u64::from(self.nodes[item as usize].colour);
        let mut node = self.below(item);
        while node != item {
            let next = self.below(node);
            self.hide::<GENERAL>(node);
            node = next;
        }
        self.set_settled(item, true);
    }

    pub(super) fn uncover<const GENERAL: bool>(&mut self, item: u32) {
        self.set_settled(item, false);
        let mut node = self.nodes[item as usize].up;
        while node != item {
            let next = self.nodes[node as usize].up;
            self.unhide::<GENERAL>(node);
            node = next;
        }
    }

    /// Makes a chosen option's uses of its items take effect, `with_own` that of `node`.
    #[inline(always)]
    pub(super) fn commit_option<const GENERAL: bool>(&mut self, node: u32, with_own: bool) {
        if with_own {
            self.commit::<GENERAL>(node);
        }
        others(&self.fixed.rows, node).for_each(|other| self.commit::<GENERAL>(other));
    }

    #[inline(always)]
    pub(super) fn uncommit_option<const GENERAL: bool>(&mut self, node: u32, with_own: bool) {
        others(&self.fixed.rows, node).rev().for_each(|other| self.uncommit::<GENERAL>(other));
        if with_own {
            self.uncommit::<GENERAL>(node);
        }
    }

    #[inline(always)]
    fn commit<const GENERAL: bool>(&mut self, node: u32) {
        let Node { item, colour, .. } = self.nodes[node as usize];
        if !GENERAL {
            self.cover::<GENERAL>(item);
        } else if colour == 0 {
            self.headers[item as usize].room -= self.amount(node);
            if self.headers[item as usize].room == 0 {
                self.cover::<GENERAL>(item);
            }
        } else if colour != AGREED {
            let mut other = self.below(item);
            while other != item {
                match &mut self.nodes[other as usize].colour {
                    theirs if *theirs == colour => *theirs = AGREED,
                    _ => self.hide::<GENERAL>(other),
                }
                other = self.below(other);
            }
        }
    }

    #[inline(always)]
    fn uncommit<const GENERAL: bool>(&mut self, node: u32) {
        let Node { item, colour, .. } = self.nodes[node as usize];
        if !GENERAL {
            self.uncover::<GENERAL>(item);
        } else if colour == 0 {
            if self.headers[item as usize].room == 0 {
                self.uncover::<GENERAL>(item);
            }
            self.headers[item as usize].room += self.amount(node);
        } else if colour != AGREED {
            let mut other = self.nodes[item as usize].up;
            while other != item {
                match &mut self.nodes[other as usize].colour {
                    theirs if *theirs == AGREED => *theirs = colour,
                    _ => self.unhide::<GENERAL>(other),
                }
                other = self.nodes[other as usize].up;
            }
        }
    }
}
