//! The deductions of a hint, in one language.

use serde::Serialize;

use super::position::{At, ats};
use crate::{Role, Style};

/// One deduction. Its stages are `look` with `cells`, then `technique`, and then the rest.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Reasoning {
    /// A sentence that says where to look, and gives nothing else away.
    pub look: String,
    pub cells: Vec<At>,
    pub technique: String,
    /// The same in every language, such as `x-wing`.
    pub technique_id: &'static str,
    /// The whole deduction, a line for each sentence. It starts with the links of the chain, which are indented.
    pub explanation: String,
    pub chain: Vec<Link>,
    /// The candidates that it reads.
    pub candidates: Vec<Candidates>,
    pub crossed_out: Vec<Candidates>,
}

/// As [`Link`](crate::Link).
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Link {
    pub role: Role,
    /// How many suppositions stand, beside the first.
    pub depth: usize,
    pub text: String,
    pub cells: Vec<At>,
}

/// Some of the values that a cell might have.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Candidates {
    pub at: At,
    pub values: Vec<String>,
}

impl Reasoning {
    pub(super) fn new(reasoning: &crate::Reasoning, style: &Style) -> Self {
        let link = |link: &crate::Link| Link {
            role: link.role,
            depth: link.depth,
            text: style.say(&link.words),
            cells: ats(link.cells.iter().copied()),
        };
        let candidates = |some: &crate::Candidates| Candidates { at: some.cell.into(), values: some.values.clone() };
        Self {
            look: style.say(&reasoning.look),
            cells: ats(reasoning.cells.iter().copied()),
            technique: style.say(&reasoning.technique.name),
            technique_id: reasoning.technique.id,
            explanation: style.say(&reasoning.explanation()),
            chain: reasoning.chain.iter().map(link).collect(),
            candidates: reasoning.candidates.iter().map(candidates).collect(),
            crossed_out: reasoning.crossed_out.iter().map(candidates).collect(),
        }
    }
}
