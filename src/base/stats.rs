//! What a search did.

use std::collections::BTreeSet;
use std::fmt;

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
