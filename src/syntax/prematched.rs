//! Running the grammar over a genre's file takes longer than solving most of its puzzles. So `src/build.rs` runs it over
//! the shipped files, and this gives the parser what it matched.

use pest::iterators::PairsBuilder;

use super::Statement;
use super::parser::{Rule, statements};
use crate::Error;
use crate::base::text::Source;

/// A rule's position in the grammar, its number of children, its start and its end. Its children follow it.
type Record = [[u8; 2]; 4];

/// As [`parse`](super::parse), for text that needs no tidying or folding, with the records of its matches.
pub(crate) fn parse_prematched(name: &str, text: &str, matches: &[u8]) -> Result<(Source, Vec<Statement>), Error> {
    let source = Source::verbatim(name, text.to_owned());
    let mut records = matches.as_chunks().0.as_chunks().0.iter();
    let pairs = with_pairs(PairsBuilder::new(source.text()), usize::MAX, &mut records).build();
    let statements = statements(&source, pairs)?;
    Ok((source, statements))
}

/// Adds up to `count` pairs, each with all that is inside it.
fn with_pairs<'a>(
    mut pairs: PairsBuilder<'a, Rule>,
    count: usize,
    records: &mut std::slice::Iter<'_, Record>,
) -> PairsBuilder<'a, Rule> {
    for _ in 0..count {
        let Some(record) = records.next() else { break };
        let [rule, children, start, end] = record.map(|field| usize::from(u16::from_le_bytes(field)));
        pairs = pairs.rule_with(Rule::all_rules()[rule], start, end, |inner| with_pairs(inner, children, records));
    }
    pairs
}
