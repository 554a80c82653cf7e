//! Dancing Links, with colours and multiplicities: Knuth's algorithms X, C and M (TAOCP 7.2.2.1).
//!
//! Each item has a doubly linked list of the options that can still use it. Choosing an option unlinks everything
//! that it rules out, and backtracking relinks in exactly the reverse order. Time and memory follow the number of
//! entries, and the stack is on the heap, so this serves matrices of any size.

use super::unit::{Paused, Sink, Step};
use super::{Item, Matrix, Unit};

/// Marks the node between two options, and a colour that is already agreed.
const NONE: u32 = u32::MAX;
/// With more active items than this, looking at them all at every node would make a deep search quadratic.
const FEW_ITEMS: usize = 4096;
const ITEMS_SCANNED: usize = 128;

/// Nodes `0..items` head the lists, and keep their length in `colour`. A spacer's `up` is the first node of the
/// option before it, its `down` the last node of the option after it, and its `colour` that option's number.
#[derive(Clone, Copy)]
struct Node {
    up: u32,
    down: u32,
    item: u32,
    colour: u32,
}

/// An item's place in the list of those still to be settled, whose head is the last of these.
#[derive(Clone, Copy)]
struct Header {
    previous: u32,
    next: u32,
    room: u32,
    /// `max - min`.
    slack: u32,
}

impl Header {
    fn need(self) -> u32 {
        self.room.saturating_sub(self.slack)
    }
}

#[derive(Clone)]
pub(super) struct Links {
    nodes: Vec<Node>,
    headers: Vec<Header>,
    first_nodes: Vec<u32>,
    /// For each node; empty unless the matrix is weighted.
    amounts: Vec<u32>,
    /// Whether there are only exact and optional items, and not very many.
    plain: bool,
    large: bool,
    /// In a large matrix, items that were last seen with at most one option.
    urgent: Vec<u32>,
    work: u64,
}

struct Level {
    item: u32,
    /// The item itself once all its options have been tried.
    node: u32,
    /// Where this level's withdrawn options start, unless it covered the item.
    withdrawn_from: Option<usize>,
}

impl Links {
    pub fn new(matrix: &Matrix) -> Self {
        let items = matrix.items().len() as u32;
        let mut nodes: Vec<Node> = (0..items).map(|item| Node { up: item, down: item, item, colour: 0 }).collect();
        let mut active: Vec<bool> = matrix.items().iter().map(|item| item.min > 0).collect();
        let mut first_nodes = vec![NONE; matrix.option_count()];
        let mut amounts = Vec::new();
        let mut previous_first = 0;
        for option in matrix.options() {
            let (row, spacer) = (matrix.row(option), nodes.len() as u32);
            nodes.push(Node { up: previous_first, down: spacer + row.len() as u32, item: NONE, colour: option });
            previous_first = spacer + 1;
            first_nodes[option as usize] = previous_first;
            for entry in row {
                let (node, head) = (nodes.len() as u32, entry.item as usize);
                let last = std::mem::replace(&mut nodes[head].up, node);
                nodes[last as usize].down = node;
                nodes[head].colour += 1;
                nodes.push(Node { up: last, down: entry.item, item: entry.item, colour: entry.colour });
            }
            if matrix.is_weighted() {
                amounts.resize(previous_first as usize, 0);
                amounts.extend(row.iter().map(|entry| entry.amount));
            }
            // Branching must reach every option, so one with no required item makes an optional one active.
            if row.iter().all(|entry| matrix.item(entry.item).min == 0) {
                row.iter()
                    .find(|entry| !matrix.item(entry.item).coloured)
                    .inspect(|entry| active[entry.item as usize] = true);
            }
        }
        nodes.push(Node { up: previous_first, down: NONE, item: NONE, colour: NONE });

        let bounds = matrix.items().iter().chain([&Item::EXACT]).zip(0..);
        let mut headers: Vec<Header> = bounds
            .map(|(item, id)| Header { previous: id, next: id, room: item.max, slack: item.max - item.min })
            .collect();
        let ring: Vec<u32> = (0..items).filter(|&item| active[item as usize]).chain([items]).collect();
        for (&item, &next) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            (headers[item as usize].next, headers[next as usize].previous) = (next, item);
        }
        let large = ring.len() > FEW_ITEMS;
        let is_plain = |(item, &active): (&Item, &bool)| item.is_exact() || *item == Item::OPTIONAL && !active;
        let plain = !large && matrix.items().iter().zip(&active).all(is_plain);
        let urgent =
            ring.iter().copied().filter(|&item| large && item < items && matrix.column(item).len() <= 1).collect();
        Self { nodes, headers, first_nodes, amounts, plain, large, urgent, work: 0 }
    }

    pub fn search(&self, unit: &Unit, sink: &mut Sink<'_>) -> Result<(), Paused> {
        let mut links = self.clone();
        if self.plain { links.run::<false>(unit, sink) } else { links.run::<true>(unit, sink) }
    }

    fn run<const GENERAL: bool>(&mut self, unit: &Unit, sink: &mut Sink<'_>) -> Result<(), Paused> {
        for option in unit.skipped() {
            let first = std::mem::replace(&mut self.first_nodes[option as usize], NONE);
            if first != NONE {
                self.withdraw::<GENERAL>(first);
            }
        }
        for option in unit.taken() {
            let first = self.first_nodes[option as usize];
            self.withdraw::<GENERAL>(first);
            self.commit::<GENERAL>(first);
            self.for_others(first, Self::commit::<GENERAL>);
        }
        sink.work += std::mem::take(&mut self.work) + self.nodes.len() as u64;
        sink.begin(20 * self.nodes.len() as u64);

        let mut levels: Vec<Level> = Vec::new();
        let mut withdrawn: Vec<u32> = Vec::new();
        let mut solution: Vec<u32> = unit.taken().collect();
        let given = solution.len();
        loop {
            sink.nodes += 1;
            sink.work += std::mem::take(&mut self.work) + 20;
            // A branch that takes nothing cannot be written as a step, so a pause waits for one that takes something.
            if levels.last().is_none_or(|level| level.node != level.item) && sink.check().is_err() {
                sink.steps = self.steps(&levels, &withdrawn);
                return Err(Paused);
            }
            match self.choose::<GENERAL>() {
                None => {
                    solution.truncate(given);
                    solution.extend(
                        levels.iter().filter(|level| level.node != level.item).map(|level| self.option_of(level.node)),
                    );
                    sink.found(&solution);
                }
                Some((_, 0)) => {}
                Some((item, _)) => {
                    let covers = !GENERAL || self.headers[item as usize].room == 1 && self.amounts.is_empty();
                    if covers {
                        self.cover::<GENERAL>(item);
                    }
                    let mut level = Level { item, node: item, withdrawn_from: (!covers).then_some(withdrawn.len()) };
                    if self.enter_next::<GENERAL>(&mut level, &mut withdrawn) {
                        levels.push(level);
                        continue;
                    }
                    self.leave::<GENERAL>(&level, &mut withdrawn);
                }
            }
            loop {
                let Some(level) = levels.last_mut() else { return Ok(()) };
                if self.retract::<GENERAL>(level) && self.enter_next::<GENERAL>(level, &mut withdrawn) {
                    break;
                }
                self.leave::<GENERAL>(level, &mut withdrawn);
                levels.pop();
            }
        }
    }

    /// The active item with the fewest branches, and their number.
    fn choose<const GENERAL: bool>(&mut self) -> Option<(u32, u32)> {
        let root = self.headers.len() as u32 - 1;
        while GENERAL && let Some(item) = self.urgent.pop() {
            if self.is_active(item) && self.degree(item) <= 1 {
                return Some((item, self.degree(item)));
            }
        }
        let mut best = (root, u32::MAX);
        let mut item = self.headers[root as usize].next;
        let mut scanned = 0;
        while item != root
            && best.1 > u32::from(GENERAL && self.large)
            && (!GENERAL || !self.large || scanned < ITEMS_SCANNED)
        {
            let degree = if GENERAL { self.degree(item) } else { self.nodes[item as usize].colour };
            if degree < best.1 {
                best = (item, degree);
            }
            item = self.headers[item as usize].next;
            scanned += 1;
        }
        self.work += 2 * scanned as u64;
        (best.0 != root).then_some(best)
    }

    fn degree(&self, item: u32) -> u32 {
        let need = self.headers[item as usize].need();
        (self.nodes[item as usize].colour + 1).saturating_sub(if self.amounts.is_empty() { need } else { need.min(1) })
    }

    /// Goes down the level's next branch, if it has one.
    fn enter_next<const GENERAL: bool>(&mut self, level: &mut Level, withdrawn: &mut Vec<u32>) -> bool {
        let item = level.item;
        loop {
            let from = if level.withdrawn_from.is_some() { item } else { level.node };
            level.node = self.nodes[from as usize].down;
            if level.node == item {
                let may_take_none = GENERAL && self.headers[item as usize].need() == 0;
                if may_take_none && level.withdrawn_from.is_some() {
                    self.deactivate(item);
                }
                return may_take_none;
            }
            if GENERAL && level.withdrawn_from.is_some() {
                if self.degree(item) == 0 {
                    return false;
                }
                self.withdraw::<GENERAL>(level.node);
                withdrawn.push(level.node);
                if !self.fits(level.node) {
                    continue;
                }
                self.commit::<GENERAL>(level.node);
            }
            self.for_others(level.node, Self::commit::<GENERAL>);
            return true;
        }
    }

    /// Comes back up the level's current branch. Returns false if that was its last.
    fn retract<const GENERAL: bool>(&mut self, level: &Level) -> bool {
        let withdraws = GENERAL && level.withdrawn_from.is_some();
        if level.node != level.item {
            self.for_others_backwards(level.node, Self::uncommit::<GENERAL>);
            if withdraws {
                self.uncommit::<GENERAL>(level.node);
            }
        } else if withdraws {
            self.reactivate(level.item);
        }
        level.node != level.item
    }

    fn leave<const GENERAL: bool>(&mut self, level: &Level, withdrawn: &mut Vec<u32>) {
        let Some(from) = level.withdrawn_from else { return self.uncover::<GENERAL>(level.item) };
        for node in withdrawn.drain(from..).rev() {
            self.relink::<GENERAL>(node);
            self.for_others_backwards(node, Self::relink::<GENERAL>);
        }
    }

    /// The levels as steps, deepest first. A level that took nothing adds its options to those tried at the next.
    fn steps(&self, levels: &[Level], withdrawn: &[u32]) -> Vec<Step> {
        let mut steps = Vec::new();
        let mut tried = Vec::new();
        for (depth, level) in levels.iter().enumerate() {
            let below = |node: &u32| Some(self.nodes[*node as usize].down);
            let untried = match level.withdrawn_from {
                Some(from) => {
                    let end =
                        levels[depth + 1..].iter().find_map(|deeper| deeper.withdrawn_from).unwrap_or(withdrawn.len());
                    tried.extend(
                        withdrawn[from..end]
                            .iter()
                            .filter(|&&node| node != level.node)
                            .map(|&node| self.option_of(node)),
                    );
                    1
                }
                None => {
                    let earlier =
                        std::iter::successors(below(&level.item), below).take_while(|&node| node != level.node);
                    tried.extend(earlier.map(|node| self.option_of(node)));
                    let later = std::iter::successors(below(&level.node), below).take_while(|&node| node != level.item);
                    later.count() + usize::from(self.headers[level.item as usize].need() == 0)
                }
            };
            if level.node != level.item {
                steps.push(Step { tried: std::mem::take(&mut tried), option: self.option_of(level.node), untried });
            }
        }
        steps.reverse();
        steps
    }

    fn option_of(&self, node: u32) -> u32 {
        self.nodes[..node as usize].iter().rfind(|node| node.item == NONE).map_or(NONE, |spacer| spacer.colour)
    }

    fn amount(&self, node: u32) -> u32 {
        self.amounts.get(node as usize).copied().unwrap_or(1)
    }

    /// Only an option that stands for several can ask for more than an item has left.
    fn fits(&mut self, node: u32) -> bool {
        let mut fits = true;
        if !self.amounts.is_empty() {
            let mut check = |links: &mut Self, node: u32| {
                let Node { item, colour, .. } = links.nodes[node as usize];
                fits &= colour != 0 || links.amount(node) <= links.headers[item as usize].room;
            };
            check(self, node);
            self.for_others(node, check);
        }
        fits
    }

    #[inline(always)]
    fn for_others(&mut self, node: u32, mut visit: impl FnMut(&mut Self, u32)) {
        let mut other = node + 1;
        while other != node {
            if self.nodes[other as usize].item == NONE {
                other = self.nodes[other as usize].up;
            } else {
                visit(self, other);
                other += 1;
            }
        }
    }

    #[inline(always)]
    fn for_others_backwards(&mut self, node: u32, mut visit: impl FnMut(&mut Self, u32)) {
        let mut other = node - 1;
        while other != node {
            if self.nodes[other as usize].item == NONE {
                other = self.nodes[other as usize].down;
            } else {
                visit(self, other);
                other -= 1;
            }
        }
    }

    #[inline(always)]
    fn unlink<const GENERAL: bool>(&mut self, node: u32) {
        let Node { up, down, item, colour } = self.nodes[node as usize];
        if !GENERAL || colour != NONE {
            self.nodes[up as usize].down = down;
            self.nodes[down as usize].up = up;
            self.nodes[item as usize].colour -= 1;
            if GENERAL && self.large && self.nodes[item as usize].colour <= 1 && self.urgent.len() < self.nodes.len() {
                self.urgent.push(item);
            }
        }
    }

    #[inline(always)]
    fn relink<const GENERAL: bool>(&mut self, node: u32) {
        let Node { up, down, item, colour } = self.nodes[node as usize];
        if !GENERAL || colour != NONE {
            self.nodes[up as usize].down = node;
            self.nodes[down as usize].up = node;
            self.nodes[item as usize].colour += 1;
        }
    }

    /// Takes an option out of all its lists.
    fn withdraw<const GENERAL: bool>(&mut self, node: u32) {
        self.for_others(node, Self::unlink::<GENERAL>);
        self.unlink::<GENERAL>(node);
    }

    fn deactivate(&mut self, item: u32) {
        let Header { previous, next, .. } = self.headers[item as usize];
        self.headers[previous as usize].next = next;
        self.headers[next as usize].previous = previous;
        self.nodes[item as usize].item = NONE - 1;
    }

    fn reactivate(&mut self, item: u32) {
        let Header { previous, next, .. } = self.headers[item as usize];
        self.headers[previous as usize].next = item;
        self.headers[next as usize].previous = item;
        self.nodes[item as usize].item = item;
    }

    fn is_active(&self, item: u32) -> bool {
        self.nodes[item as usize].item == item && self.headers[item as usize].next != item
    }

    fn cover<const GENERAL: bool>(&mut self, item: u32) {
        self.work += 30 * u64::from(self.nodes[item as usize].colour);
        let mut node = self.nodes[item as usize].down;
        while node != item {
            self.for_others(node, Self::unlink::<GENERAL>);
            node = self.nodes[node as usize].down;
        }
        self.deactivate(item);
    }

    fn uncover<const GENERAL: bool>(&mut self, item: u32) {
        self.reactivate(item);
        let mut node = self.nodes[item as usize].up;
        while node != item {
            self.for_others_backwards(node, Self::relink::<GENERAL>);
            node = self.nodes[node as usize].up;
        }
    }

    /// Makes a chosen option's use of one item take effect.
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
        } else if colour != NONE {
            let mut other = self.nodes[item as usize].down;
            while other != item {
                match &mut self.nodes[other as usize].colour {
                    theirs if *theirs == colour => *theirs = NONE,
                    _ => self.for_others(other, Self::unlink::<GENERAL>),
                }
                other = self.nodes[other as usize].down;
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
        } else if colour != NONE {
            let mut other = self.nodes[item as usize].up;
            while other != item {
                match &mut self.nodes[other as usize].colour {
                    theirs if *theirs == NONE => *theirs = colour,
                    _ => self.for_others_backwards(other, Self::relink::<GENERAL>),
                }
                other = self.nodes[other as usize].up;
            }
        }
    }
}
