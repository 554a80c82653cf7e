//! What a search did.

use std::collections::BTreeSet;
use std::fmt;

use num_bigint::BigUint;

use super::message::Joint;
use crate::{Message, message};

/// The methods that a search used, and how much it searched. `Display` gives a line for each.
#[derive(Clone, Debug, Default)]
pub struct Stats {
    pub(crate) methods: BTreeSet<String>,
    pub(crate) nodes: u64,
    pub(crate) work: u64,
    pub(crate) threads: usize,
    /// Whether the count was stopped while merging states.
    pub(crate) was_merging: bool,
}

/// A way of searching that [`Stats`] can name. `docs/performance.md` describes them.
#[derive(Clone, Debug)]
pub(crate) enum Method {
    /// With the name of the processor's vector code.
    FewestOptions(&'static str),
    DancingLinks,
    FirstOpenFromDepth(usize),
    MergedStates,
    DeadEnds,
    SymmetryOfOrder(BigUint),
    Cdcl,
    Parity,
    Weights,
    SpareCells,
    SpareCellsAndDeadEnds,
    Corners,
    IndexedByColour,
    Restarts,
    /// With the name of the processor's vector code.
    BitSliced(&'static str),
    /// Another method, on one matrix that serves many puzzles.
    UnderAssumptions(Box<Method>),
    BreadthFirst,
    FromBothEnds,
    FloodedFreeSteps,
    /// With the number of tiles in each.
    PatternDatabases(usize),
    /// The search was stopped before any method had started.
    NoneYet,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FewestOptions(kernel) => write!(f, "fewest options on bitsets ({kernel})"),
            Self::DancingLinks => write!(f, "Dancing Links"),
            Self::FirstOpenFromDepth(depth) => write!(f, "first open item from depth {depth}"),
            Self::MergedStates => write!(f, "merged states"),
            Self::DeadEnds => write!(f, "first open item, remembering dead ends"),
            Self::SymmetryOfOrder(order) => write!(f, "symmetry of order {order}"),
            Self::Cdcl => write!(f, "clause learning"),
            Self::Parity => write!(f, "elimination mod 2"),
            Self::Weights => write!(f, "weights on the cells"),
            Self::SpareCells => write!(f, "spare cells as pieces"),
            Self::SpareCellsAndDeadEnds => write!(f, "spare cells as pieces, remembering dead ends"),
            Self::Corners => write!(f, "the tightest corner first"),
            Self::IndexedByColour => write!(f, "first open item, indexed by colour"),
            Self::Restarts => write!(f, "random restarts"),
            Self::BitSliced(kernel) => write!(f, "bit-sliced backtracking ({kernel})"),
            Self::UnderAssumptions(method) => write!(f, "{method}, with the givens as assumptions"),
            Self::BreadthFirst => write!(f, "breadth-first layers"),
            Self::FromBothEnds => write!(f, "from both ends"),
            Self::FloodedFreeSteps => write!(f, "free steps as a flood"),
            Self::PatternDatabases(1) => write!(f, "IDA* on the Manhattan distance"),
            Self::PatternDatabases(tiles) => write!(f, "IDA* on pattern databases of {tiles} tiles"),
            Self::NoneYet => write!(f, "none had begun"),
        }
    }
}

impl Stats {
    /// Each method in words, which may change between releases. There are none if no search was needed.
    pub fn methods(&self) -> impl Iterator<Item = &str> {
        self.methods.iter().map(String::as_str)
    }

    /// The nodes of the search that were visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The most threads that worked at once.
    pub fn threads(&self) -> usize {
        self.threads.max(1)
    }

    /// What `Display` says, as a message that can be worded in any language. The methods' names are in English only.
    pub fn words(&self) -> Message {
        let methods = match self.methods.is_empty() {
            true => message!("no-search-needed"),
            false => Message::list(&self.methods, Joint::Semicolon),
        };
        message!("stats", methods, nodes = self.nodes, threads = self.threads())
    }

    pub(crate) fn of(method: Method) -> Self {
        Self { methods: [method.to_string()].into(), ..Self::default() }
    }

    pub(crate) fn record(&mut self, method: Method) {
        self.methods.insert(method.to_string());
    }

    /// A method is recorded when it has finished something, so one that was stopped before that is added here.
    pub(crate) fn note_stop(&mut self) {
        if self.was_merging {
            self.record(Method::MergedStates);
        } else if self.methods.is_empty() {
            self.record(Method::NoneYet);
        }
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.methods.extend(other.methods.iter().cloned());
        self.nodes += other.nodes;
        self.work += other.work;
        self.threads = self.threads.max(other.threads);
        self.was_merging |= other.was_merging;
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.words().fmt(f)
    }
}
