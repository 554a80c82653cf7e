//! This is Dancing Links, with colours and multiplicities: Knuth's algorithms X, C and M (TAOCP 7.2.2.1).
//!
//! Each item has a doubly linked list of the options that can still use it. Choosing an option unlinks everything
//! that it rules out, and backtracking relinks in exactly the reverse order. Time and memory follow the number of
//! entries, and the stack is on the heap, so this serves matrices of any size.

mod links;

use itertools::Itertools;

pub(super) use self::links::Links;
use super::Unit;
use super::unit::{Branching, Paused, Sink};

impl Links {
    pub fn search(&self, unit: &Unit, sink: &mut Sink<'_>) -> Result<(), Paused> {
        match self.is_plain {
            true => Dance::<false>::new(self.clone(), unit).run(unit, sink),
            false => Dance::<true>::new(self.clone(), unit).run(unit, sink),
        }
    }
}

/// An item that can take only one more option is covered once, for all its branches. Any other has its options
/// withdrawn one by one, so that no set of them is tried in two orders.
#[derive(Clone, Copy)]
struct Level {
    item: u32,
    /// The option being tried, or the item itself in the branch that takes none.
    node: u32,
    /// Where this level's withdrawn options start, unless it covered the item.
    withdrawn_from: Option<usize>,
}

impl Level {
    fn takes_option(&self) -> bool {
        self.node != self.item
    }
}

/// One run on one unit, with its own copy of the links.
struct Dance<const GENERAL: bool> {
    links: Links,
    levels: Vec<Level>,
    withdrawn: Vec<u32>,
}

impl<const GENERAL: bool> Dance<GENERAL> {
    fn new(mut links: Links, unit: &Unit) -> Self {
        for option in unit.skipped().unique() {
            links.first_node(option).inspect(|&first| links.withdraw::<GENERAL>(first));
        }
        for option in unit.taken() {
            if let Some(first) = links.first_node(option) {
                links.withdraw::<GENERAL>(first);
                links.commit_option::<GENERAL>(first, true);
            }
        }
        Self { links, levels: Vec::new(), withdrawn: Vec::new() }
    }

    fn run(mut self, unit: &Unit, sink: &mut Sink<'_>) -> Result<(), Paused> {
        let size = self.links.node_count() as u64;
        sink.work += std::mem::take(&mut self.links.work) + size;
        sink.begin(20 * size);
        let mut solution: Vec<u32> = unit.taken().collect();
        let given = solution.len();
        loop {
            sink.nodes += 1;
            sink.work += std::mem::take(&mut self.links.work) + 20;
            // A branch that takes nothing cannot be written as a step, so a pause waits for one that takes something.
            if self.levels.last().is_none_or(Level::takes_option) && sink.check().is_err() {
                sink.steps = self.steps();
                return Err(Paused);
            }
            match self.links.choose::<GENERAL>() {
                None => {
                    solution.truncate(given);
                    let taken = self.levels.iter().filter(|level| level.takes_option() && sink.reads_solutions());
                    solution.extend(taken.map(|level| self.links.option_of(level.node)));
                    sink.found(&solution);
                }
                Some((_, 0)) => {}
                Some((item, _)) => {
                    let covers = !GENERAL || self.links.takes_one_more(item);
                    if covers {
                        self.links.cover::<GENERAL>(item);
                    }
                    if self.advance(Level {
                        item,
                        node: item,
                        withdrawn_from: (!covers).then_some(self.withdrawn.len()),
                    }) {
                        continue;
                    }
                }
            }
            if !self.backtrack() {
                return Ok(());
            }
        }
    }

    /// Goes up until it can go down another branch. False if there is none.
    #[inline(always)]
    fn backtrack(&mut self) -> bool {
        while let Some(level) = self.levels.pop() {
            let withdraws = GENERAL && level.withdrawn_from.is_some();
            if level.takes_option() {
                self.links.uncommit_option::<GENERAL>(level.node, withdraws);
                if self.advance(level) {
                    return true;
                }
            } else {
                if withdraws {
                    self.links.set_settled(level.item, false);
                }
                self.leave(level);
            }
        }
        false
    }

    /// Goes down the level's next branch or, if it has none, undoes the level and returns false.
    #[inline(always)]
    fn advance(&mut self, mut level: Level) -> bool {
        let (item, withdraws) = (level.item, GENERAL && level.withdrawn_from.is_some());
        while !withdraws || self.links.degree(item) > 0 {
            level.node = self.links.below(if withdraws { item } else { level.node });
            if !level.takes_option() && (!GENERAL || self.links.need(item) > 0) {
                break;
            }
            match (level.takes_option(), withdraws) {
                (false, false) => {}
                (false, true) => self.links.set_settled(item, true),
                (true, false) => self.links.commit_option::<GENERAL>(level.node, false),
                (true, true) => {
                    self.links.withdraw::<GENERAL>(level.node);
                    self.withdrawn.push(level.node);
                    if !self.links.fits(level.node) {
                        continue;
                    }
                    self.links.commit_option::<GENERAL>(level.node, true);
                }
            }
            self.levels.push(level);
            return true;
        }
        self.leave(level);
        false
    }

    fn leave(&mut self, level: Level) {
        match level.withdrawn_from {
            Some(from) => self.withdrawn.drain(from..).rev().for_each(|node| self.links.restore::<GENERAL>(node)),
            None => self.links.uncover::<GENERAL>(level.item),
        }
    }

    /// The levels as steps, deepest first. A level that took nothing adds its options to those tried at the next.
    fn steps(&self) -> Vec<Branching> {
        let links = &self.links;
        let from = |node: u32| std::iter::successors(Some(links.below(node)), |&node| Some(links.below(node)));
        let (mut steps, mut withdrawn_end) = (Vec::<Branching>::new(), self.withdrawn.len());
        for level in self.levels.iter().rev() {
            let (earlier, untried) = match level.withdrawn_from {
                Some(start) => (self.withdrawn[start..std::mem::replace(&mut withdrawn_end, start)].to_vec(), 1),
                None => {
                    let later = from(level.node).take_while(|&node| node != level.item).count();
                    (
                        from(level.item).take_while(|&node| node != level.node).collect(),
                        later + usize::from(links.need(level.item) == 0),
                    )
                }
            };
            let tried = earlier.into_iter().filter(|&node| node != level.node).map(|node| links.option_of(node));
            match steps.last_mut() {
                Some(deeper) if !level.takes_option() => deeper.tried.extend(tried),
                _ => steps.push(Branching { tried: tried.collect(), option: links.option_of(level.node), untried }),
            }
        }
        steps
    }
}
