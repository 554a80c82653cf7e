//! A setter's check of a puzzle, as data.

use serde::Serialize;

use super::position::{At, ats};
use crate::{Audit, AuditedClue, Level, Style};

/// As [`Audit`] has it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Audited {
    pub unique: bool,
    /// How many solutions it has or, with `at_least`, how many were listed.
    pub count: usize,
    pub at_least: bool,
    pub level: Option<Level>,
    pub rating: Option<f64>,
    pub spare: Vec<NamedClue>,
    pub differences: Vec<At>,
    pub suggest: Vec<NamedClue>,
    /// All of that in words, or why there is no solution.
    pub words: String,
}

/// As [`AuditedClue`] has it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct NamedClue {
    pub param: Option<String>,
    pub cells: Vec<At>,
    pub label: String,
    pub could_be: Option<String>,
}

impl Audited {
    pub(super) fn new(audit: &Audit, style: &Style) -> Self {
        let clue = |clue: &AuditedClue| NamedClue {
            param: clue.param.clone(),
            cells: ats(clue.cells.iter().copied()),
            label: style.say(&clue.label),
            could_be: clue.could_be.clone(),
        };
        Self {
            unique: audit.is_unique(),
            count: audit.solutions().len(),
            at_least: !audit.has_all_solutions(),
            level: audit.level(),
            rating: audit.rating(),
            spare: audit.spare().iter().map(clue).collect(),
            differences: ats(audit.differences().iter().copied()),
            suggest: audit.suggestions().iter().map(clue).collect(),
            words: style.say(&audit.words()),
        }
    }
}
