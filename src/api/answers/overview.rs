//! The total of many counts, and the cases that stand out. It takes the same room however many there are.

use std::cmp::Ordering;
use std::fmt::Display;

use num_bigint::BigUint;

use crate::base::message::Joint;
use crate::base::text::printable;
use crate::{Message, message};

const MOST_EXTREMES_NAMED: usize = 6;
const MOST_IMPOSSIBLE_NAMED: usize = 100;

#[derive(Clone, Debug, Default)]
pub(in crate::api) struct Overview {
    pub cases: u64,
    pub total: BigUint,
    hardest: Tie,
    easiest: Tie,
    impossible: Tie,
}

/// The cases that have one count.
#[derive(Clone, Debug, Default)]
struct Tie {
    count: BigUint,
    named: Vec<String>,
    unnamed: u64,
}

impl Tie {
    fn join(&mut self, case: &impl Display, most: usize) {
        if self.named.len() < most {
            let case = printable(&case.to_string()).into_owned();
            self.named.push(if case.contains(',') { format!("({case})") } else { case });
        } else {
            self.unnamed += 1;
        }
    }

    /// Starts afresh if the count is more extreme, which is when it compares as `beyond`.
    fn offer(&mut self, case: &impl Display, count: &BigUint, beyond: Ordering) {
        if self.named.is_empty() || count.cmp(&self.count) == beyond {
            *self = Self { count: count.clone(), ..Self::default() };
        }
        if *count == self.count {
            self.join(case, MOST_EXTREMES_NAMED);
        }
    }

    fn names(&self) -> Message {
        Message::with_more(&self.named, self.unnamed as usize, Joint::And)
    }
}

impl Overview {
    pub fn add(&mut self, case: impl Display, count: &BigUint) {
        self.cases += 1;
        self.total += count;
        if *count == BigUint::ZERO {
            self.impossible.join(&case, MOST_IMPOSSIBLE_NAMED);
        } else {
            self.hardest.offer(&case, count, Ordering::Less);
            self.easiest.offer(&case, count, Ordering::Greater);
        }
    }

    pub fn lines(&self, tells_hardness: bool) -> Vec<Message> {
        let mut lines = vec![message!("total-of-cases", solutions = &self.total, cases = self.cases)];
        if tells_hardness && !self.hardest.named.is_empty() {
            lines.push(message!("hardest-cases", cases = self.hardest.names(), count = self.hardest.count));
            lines.push(message!("easiest-cases", cases = self.easiest.names(), count = self.easiest.count));
        }
        lines.push(match self.impossible.named.is_empty() {
            true => message!("no-case-impossible"),
            false => message!("impossible-cases", cases = self.impossible.names()),
        });
        lines
    }
}
