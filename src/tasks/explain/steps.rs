//! From deductions to steps: no instance that can be spared, and every value that the others force.

use std::sync::Arc;

use itertools::Itertools;

use super::board::{Board, Meaning, Subject};
use super::deduction::Deduction;
use super::prober::Scrutiny;
use super::reasoner::{Reasoner, Want};
use super::tuning::{ALTERNATIVES, OTHER_VALUES_WORK, SHRINK_WORK};
use crate::base::search::Stopped;
use crate::language::ConstraintPuzzle;
use crate::model::logic::{Method, Quote, Step};
use crate::{Cell, Error, Level, SearchOptions, Solution};

/// Explains the way to one solution of a puzzle.
pub(crate) struct Explainer {
    puzzle: Arc<ConstraintPuzzle>,
    board: Arc<Board>,
    options: SearchOptions,
}

/// The steps from a position, one by one. They end at the solution, or where nothing is forced.
pub(crate) struct Walk {
    puzzle: Arc<ConstraintPuzzle>,
    reasoner: Reasoner,
    /// The work after which a search for a forced value gives up.
    pub patience: u64,
}

impl Explainer {
    /// The solution must come from a search, so that it has the values of helpers and of any objective.
    pub fn new(puzzle: &Arc<ConstraintPuzzle>, solution: &Solution, options: &SearchOptions) -> Result<Self, Error> {
        let board = Arc::new(Board::new(puzzle, solution, options)?);
        Ok(Self { puzzle: puzzle.clone(), board, options: options.clone() })
    }

    /// The position must be part of the solution.
    pub fn walk(&self, position: &Solution) -> Walk {
        Walk { puzzle: self.puzzle.clone(), reasoner: self.reasoner(position), patience: u64::MAX }
    }

    /// The level of the hardest step on the way from a position.
    pub fn level(&self, position: &Solution) -> Result<Level, Stopped> {
        let (mut walk, mut level) = (self.walk(position), Level::Easy);
        while level < Level::Hard
            && let Some(step) = walk.next_step()?
        {
            level = level.max(step.level);
        }
        Ok(level)
    }

    /// The least level whose steps reach the solution, by [`Self::left_open`].
    pub fn rough_level(&self, position: &Solution) -> Result<Level, Stopped> {
        for level in [Level::Easy, Level::Medium] {
            if self.left_open(position, level)?.is_empty() {
                return Ok(level);
            }
        }
        Ok(Level::Hard)
    }

    /// The cells of each place that steps of at most this level, and with no search, do not reach from a position.
    ///
    /// It takes many steps at once and words none, so it is far quicker than a [`Walk`]. Its budgets fall differently,
    /// so once in a while a walk disagrees on whether a puzzle is medium or hard.
    pub fn left_open(&self, position: &Solution, level: Level) -> Result<Vec<Vec<Cell>>, Stopped> {
        let mut reasoner = self.reasoner(position);
        while reasoner.open_slots().next().is_some() {
            let found = reasoner.deductions(Want::Within(level))?;
            if found.is_empty() {
                break;
            }
            reasoner.fill(&found.into_iter().flat_map(|deduction| deduction.slots).collect_vec());
        }
        Ok(reasoner.open_slots().map(|slot| self.board.slots[slot].cells.clone()).collect())
    }

    fn reasoner(&self, position: &Solution) -> Reasoner {
        Reasoner::new(&self.board, (0..self.board.selectors.len()).collect(), position, &self.options)
    }
}

impl Walk {
    pub fn is_finished(&self) -> bool {
        self.reasoner.open_slots().next().is_none()
    }

    pub fn next_step(&mut self) -> Result<Option<Step>, Stopped> {
        if self.is_finished() {
            return Ok(None);
        }
        let mut found = self.reasoner.deductions(Want::Easiest)?;
        if found.is_empty() {
            found.extend(self.reasoner.by_search(self.patience)?);
        }
        let Some(mut deduction) = self.without_spare_rules(found)? else { return Ok(None) };
        self.add_other_values(&mut deduction)?;
        if self.puzzle.has_only_pieces() {
            self.keep_one_placement(&mut deduction);
        }
        self.reasoner.fill(&deduction.slots);
        Ok(Some(self.step(deduction)))
    }

    /// A search may do with fewer rules than a person, above all beside a rule about the whole board. What is left is
    /// then harder to follow, so a deduction that loses nothing is preferred.
    fn without_spare_rules(&mut self, found: Vec<Deduction>) -> Result<Option<Deduction>, Stopped> {
        let (board, mut first) = (self.reasoner.board.clone(), None);
        let Some(level) = found.first().map(|easiest| easiest.level) else { return Ok(None) };
        for mut deduction in found.into_iter().take(ALTERNATIVES).take_while(|other| other.level == level) {
            let count = deduction.instances.len();
            if count <= 1 || deduction.method == Method::Givens {
                return Ok(Some(deduction));
            }
            deduction.slots.truncate(1);
            let wrong = !board.slots[deduction.slots[0]].right;
            deduction.instances = self.reasoner.judge().shrink(deduction.instances, Some(wrong), SHRINK_WORK)?;
            if deduction.instances.len() == count {
                return Ok(Some(deduction));
            }
            let is_global = deduction.instances.iter().any(|&instance| board.scopes[instance].is_global);
            if deduction.method != Method::Search {
                deduction.method = if is_global { Method::Supposition } else { Method::Together };
            }
            if !is_global || level == Level::Hard {
                return Ok(first.or(Some(deduction)));
            }
            first.get_or_insert(deduction);
        }
        Ok(first)
    }

    fn add_other_values(&mut self, deduction: &mut Deduction) -> Result<(), Stopped> {
        let board = self.reasoner.board.clone();
        let is_whole = deduction.instances.len() <= 1 && deduction.method == Method::Direct;
        if is_whole || deduction.method == Method::Givens {
            return Ok(());
        }
        let scope = &board.slots_of(&deduction.instances);
        let scrutiny = Scrutiny { scope, wants_marks: false, budget: OTHER_VALUES_WORK };
        for finding in self.reasoner.prober.findings(&deduction.instances, scrutiny)? {
            if let Meaning::Entry(slot) = board.meaning(finding.lit) {
                deduction.slots.push(slot);
            }
        }
        Ok(())
    }

    /// The first is the one that the instances were chosen for, so it needs them all.
    fn keep_one_placement(&self, deduction: &mut Deduction) {
        let is_placement = |slot: usize| matches!(self.reasoner.board.slots[slot].subject, Subject::Placement(_));
        let first = deduction.slots.iter().copied().find(|&slot| is_placement(slot));
        if deduction.method != Method::Givens {
            deduction.slots.retain(|&slot| !is_placement(slot) || Some(slot) == first);
        }
    }

    fn step(&self, deduction: Deduction) -> Step {
        let board = &self.reasoner.board;
        let (mut values, mut placements, mut gaps) = (Vec::new(), Vec::new(), Vec::new());
        for slot in deduction.slots.iter().copied().sorted_unstable().dedup() {
            match &board.slots[slot].subject {
                &Subject::Value(variable, value) => values.push((variable, value)),
                Subject::Placement(placement) => placements.push(placement.clone()),
                &Subject::Gap(cell) => gaps.push(cell),
                Subject::Aside => {}
            }
        }
        let quotes = deduction.instances.iter().map(|&instance| self.quote(instance, &deduction)).collect();
        Step { values, placements, gaps, quotes, method: deduction.method, level: deduction.level }
    }

    /// A rule about the whole board is quoted with the cells where it bears on the step.
    fn quote(&self, instance: usize, deduction: &Deduction) -> Quote {
        let (board, grid) = (&self.reasoner.board, &self.puzzle.grid);
        if !board.scopes[instance].is_everywhere {
            return Quote::new(&board.logic, instance, grid);
        }
        let explained = board.slots_of(&deduction.instances);
        let entries = deduction.entries.iter().filter(|slot| explained.binary_search(slot).is_err());
        let cells = entries.chain(&deduction.slots).flat_map(|&slot| &board.slots[slot].cells);
        Quote::at(&board.logic, instance, grid, cells.copied())
    }
}
