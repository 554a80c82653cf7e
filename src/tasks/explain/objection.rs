//! Why some entries of a position must go.

use std::sync::Arc;

use itertools::Itertools;

use super::tuning::MOST_QUOTED_AGAINST_A_POSITION;
use super::{Clash, Erasure};
use crate::language::ConstraintPuzzle;
use crate::model::logic::Quote;
use crate::{Because, Message, SearchOptions, message};

pub(crate) struct Objection {
    /// A clause, to follow "Why:".
    pub words: Message,
    /// The instances that it speaks of, with any other entries that they clash with.
    pub quotes: Vec<Quote>,
    /// Whether they are to be listed under it. Otherwise it has said all that they do.
    pub is_listed: bool,
}

impl Objection {
    /// By the rules that cannot hold with the entries, if they are few.
    pub fn by_rules(at_position: &Arc<ConstraintPuzzle>, erasure: &Erasure, options: &SearchOptions) -> Self {
        let erased = erasure.cells();
        let mut quotes = Clash::near(at_position, &erased, options).map_or(Vec::new(), |clash| clash.quotes);
        quotes.retain(|quote| quote.line.is_some() || !quote.cells.iter().all(|cell| erased.contains(cell)));
        match quotes.iter().filter(|quote| quote.line.is_some()).count() {
            rules @ 1..=MOST_QUOTED_AGAINST_A_POSITION => {
                Self { words: message!("erase-breaks", count = erasure.len(), rules), quotes, is_listed: true }
            }
            _ => Self::by_search(erasure),
        }
    }

    /// For pieces with shapes: by the rule that is `broken` as they lie, or else by what they leave no room for.
    pub fn by_fitting(at_position: &ConstraintPuzzle, erasure: &Erasure, broken: Option<Quote>) -> Self {
        let no_room = || {
            let reason = at_position.exact_cover()?.compile().ok()?.quick_reasons().next()?;
            Some(Quote::saying(reason, None, Vec::new()))
        };
        broken.or_else(no_room).map_or_else(|| Self::by_search(erasure), Self::saying)
    }

    fn by_search(erasure: &Erasure) -> Self {
        Self::saying(Quote::saying(message!("erase-by-search", count = erasure.len()), None, Vec::new()))
    }

    pub fn saying(quote: Quote) -> Self {
        Self { words: quote.words.clone(), quotes: vec![quote], is_listed: false }
    }

    /// Never empty.
    pub fn because(&self) -> Vec<Because> {
        self.quotes.iter().filter(|quote| quote.line.is_some() || !self.is_listed).map(Quote::because).collect_vec()
    }
}
