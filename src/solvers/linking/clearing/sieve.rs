//! The compiled conditions on two tiles of one class that a path joins: the table of matches, the pair filters and the
//! longest path. Most games have none, and then the sieve costs one test.

use std::cell::RefCell;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Setup;
use crate::Message;
use crate::solvers::linking::paths::{Field, PathFinder, Spot};
use crate::solvers::linking::tuning::MOST_VERDICTS_KEPT;
use crate::solvers::linking::{Code, Ends};

/// Where a tile is, and its label.
type End = (Spot, Code);

pub(super) struct Sieve<'a> {
    setup: Setup<'a>,
    is_idle: bool,
    memory: RefCell<Memory>,
}

#[derive(Default)]
struct Memory {
    /// Whether the filters allow a pair. One that is written in a file takes far longer than a look-up.
    verdicts: FxHashMap<[End; 2], bool>,
    /// The filters that have forbidden a pair, and after them the rule of the longest path.
    objectors: BTreeSet<usize>,
    finder: Option<PathFinder>,
}

impl<'a> Sieve<'a> {
    pub fn new(setup: Setup<'a>) -> Self {
        let is_idle =
            setup.rules.pair_filters.is_empty() && setup.rules.longest.is_none() && !setup.matching.has_table();
        Self { setup, is_idle, memory: RefCell::default() }
    }

    /// Whether two labels of one class may fare differently, so that a position is not known by its classes alone.
    pub fn reads_labels(&self) -> bool {
        let Setup { rules, matching, .. } = self.setup;
        matching.has_table() || !matching.is_face_down && rules.pair_filters.iter().any(|filter| filter.reads_labels)
    }

    #[inline]
    pub fn passes(&self, field: &Field, ends: [End; 2]) -> bool {
        self.is_idle || self.sift(field, ends)
    }

    fn sift(&self, field: &Field, ends @ [(from, one), (to, other)]: [End; 2]) -> bool {
        let Setup { board, rules, matching, .. } = self.setup;
        if !matching.matches(one, other) {
            return false;
        }
        let Memory { verdicts, objectors, finder } = &mut *self.memory.borrow_mut();
        if verdicts.len() > MOST_VERDICTS_KEPT {
            verdicts.clear();
        }
        let is_allowed = || {
            let labels = (!matching.is_face_down).then(|| [one, other].map(|label| &*board.labels[label as usize]));
            let objection = rules.objection(Ends { cells: [from, to].map(|spot| field.cell(spot)), labels });
            objectors.extend(objection);
            objection.is_none()
        };
        if !rules.pair_filters.is_empty() && !*verdicts.entry(ends).or_insert_with(is_allowed) {
            return false;
        }
        let Some(&(most_cells, _)) = rules.longest.as_ref() else { return true };
        let finder = finder.get_or_insert_with(|| PathFinder::new(field));
        let is_short = (field.fewest_steps(from, to) as usize) < most_cells
            && finder.route(field, from, to, rules.turn_limit()).is_some_and(|step| step.path().len() <= most_cells);
        objectors.extend((!is_short).then_some(rules.pair_filters.len()));
        is_short
    }

    /// The names of the rules that have forbidden a pair.
    pub fn objectors(&self) -> Vec<Message> {
        let rules = self.setup.rules;
        let names =
            rules.pair_filters.iter().map(|filter| &filter.name).chain(rules.longest.iter().map(|(_, name)| name));
        let objectors = &self.memory.borrow().objectors;
        names.enumerate().filter(|(index, _)| objectors.contains(index)).map(|(_, name)| name.clone()).collect()
    }
}
