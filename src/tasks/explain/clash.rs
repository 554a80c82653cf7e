//! Why a puzzle has no solution: a few instances of rules that cannot all hold.

use std::sync::Arc;

use itertools::Itertools;

use super::blame::{Blame, Culprit};
use super::judge::{Judge, Ruling};
use super::tuning::{CLASH_RESTARTS, CLASH_WORK, CULPRIT_WORK, DROP_WORK, SHRINK_WORK};
use crate::base::search::Stopped;
use crate::base::sorting::OrderedByKey;
use crate::compile::logic::{Encoding, Pieces, Selectors};
use crate::language::{ConstraintPuzzle, Packing};
use crate::model::logic::{Instance, Logic, Quote, Term};
use crate::tasks::relax::Trials;
use crate::{Cell, SearchOptions};

pub(crate) struct Clash {
    /// In the order of the file.
    pub quotes: Vec<Quote>,
    /// Those of them without any one of which the whole puzzle has a solution. A single mistyped clue is among these.
    pub suspects: Vec<Quote>,
    pub blame: Blame,
    /// Whether the clues alone break the one instance, whatever is filled in.
    pub is_false_as_written: bool,
    /// Whether the pieces and their constraints may have a part in it.
    pub has_pieces: bool,
}

impl Clash {
    /// For a puzzle that has no solution. `None` if a short search finds no clash, or the pieces fit under no rules.
    pub fn find(puzzle: &Arc<ConstraintPuzzle>, options: &SearchOptions) -> Option<Self> {
        Self::near(puzzle, &[], options)
    }

    /// The same for a position. One rule that its entries break at these cells comes before any longer clash.
    pub fn near(puzzle: &Arc<ConstraintPuzzle>, cells: &[Cell], options: &SearchOptions) -> Option<Self> {
        let puzzle = puzzle.spelt_out().ok()?;
        let (logic, has_pieces) = (&puzzle.logic, puzzle.packing.is_some() && puzzle.marks().is_none());
        let quotes = |instances: &[usize]| {
            instances.iter().sorted().map(|&instance| Quote::new(logic, instance, &puzzle.grid)).collect_vec()
        };
        let culprits = |instances: &[usize]| {
            let culprit = |&one: &usize| {
                Culprit::of(&puzzle, &Quote::new(logic, one, &puzzle.grid), Some(logic.instances[one].condition))
            };
            instances.iter().filter_map(culprit).collect_vec()
        };
        let of = |clash: &[usize], suspects: &[usize], is_false_as_written: bool| Self {
            quotes: quotes(clash),
            suspects: quotes(suspects),
            blame: match culprits(clash) {
                none if none.is_empty() => {
                    Blame::new(quotes(clash).iter().flat_map(|quote| Culprit::within(&puzzle, quote)).collect(), none)
                }
                in_clash => Blame::new(in_clash, culprits(suspects)),
            },
            is_false_as_written,
            has_pieces,
        };
        if let Some(broken) = logic.instances.iter().position(|instance| instance.condition == Term::FALSE) {
            return Some(of(&[broken], &[], true));
        }
        let compiled = puzzle.packing.as_ref().map(Packing::compile).transpose().ok()?;
        let pieces = compiled.as_ref().map_or(Pieces::None, Pieces::Sought);
        let mut encoding = Encoding::new(logic, pieces, Selectors::EachInstance, options).ok()?;
        encoding.check_size_to_explain().ok()?;
        let judge = Judge::new(std::mem::take(encoding.solver()), encoding.selectors().to_vec(), options);
        let mut search = ClashSearch { logic, fresh: judge.clone(), judge, clash: Vec::new(), suspects: Vec::new() };
        // A stop leaves what has been found so far, which is true, if longer than it need be.
        _ = search.run(cells);
        (!search.clash.is_empty()).then(|| of(&search.clash, &search.suspects, false))
    }

    /// For a packing of shapes that has no solution: the givens that cannot all stay. Clause learning is poor at fitting
    /// shapes, so each set of givens is put to the tree search. `None` unless there is a solution with no givens.
    pub fn among_givens(puzzle: &ConstraintPuzzle, packing: &Packing, options: &SearchOptions) -> Option<Self> {
        let givens = packing.constraints.iter().filter(|constraint| constraint.acts_as_given);
        let parts =
            givens.flat_map(|given| given.parts(packing).into_iter().map(move |part| (given, part))).collect_vec();
        let (blank, mut trials) = (packing.without_givens(), Trials::new(options));
        let mut is_solvable = |kept: &[usize], dropped: Option<usize>| {
            let mut trial = blank.clone();
            let kept = kept.iter().filter(|&&part| Some(part) != dropped).map(|&part| &parts[part]);
            trial.constraints.extend(kept.map(|(given, part)| (*given).clone().with_rule(part.rule.clone())));
            trials.has_solution(&trial)
        };
        let all = (0..parts.len()).collect_vec();
        if all.is_empty() || !is_solvable(&[], None)? {
            return None;
        }
        let mut core = all.clone();
        for part in all.iter().copied().rev() {
            if is_solvable(&core, Some(part)) == Some(false) {
                core.retain(|&other| other != part);
            }
        }
        // A list with one missing could lead away from the mistake, so it is all or nothing.
        let is_suspect: Option<Vec<bool>> = core.iter().map(|&part| is_solvable(&all, Some(part))).collect();
        let suspects = core.iter().zip(is_suspect.unwrap_or_default()).filter_map(|(part, is)| is.then_some(part));
        let quote = |&part: &usize| {
            let (given, part) = &parts[part];
            let clue = part.cells.first().copied().map(crate::Place::Cell).zip(part.clue.clone());
            Quote { clue, ..Quote::saying(part.words.clone(), given.line(), part.cells.clone()) }
        };
        let (quotes, suspects) = (core.iter().map(quote).collect_vec(), suspects.map(quote).collect_vec());
        let culprits = |some: &[Quote]| some.iter().filter_map(|quote| Culprit::of(puzzle, quote, None)).collect();
        let blame = Blame::new(culprits(&quotes), culprits(&suspects));
        Some(Self { quotes, suspects, blame, is_false_as_written: false, has_pieces: true })
    }
}

struct ClashSearch<'a> {
    logic: &'a Logic,
    judge: Judge,
    /// One that has learnt nothing. What is learnt from one clash leads back to the same one.
    fresh: Judge,
    clash: Vec<usize>,
    suspects: Vec<usize>,
}

impl ClashSearch<'_> {
    fn run(&mut self, cells: &[Cell]) -> Result<(), Stopped> {
        if self.find_broken_rule(cells)? {
            return Ok(());
        }
        let all = (0..self.logic.instances.len()).collect_vec();
        let Ruling::Impossible(used) = self.judge.rule(&all, None, CLASH_WORK)? else { return Ok(()) };
        self.clash = used;
        self.clash = self.judge.shrink(self.clash.clone(), None, 2 * SHRINK_WORK)?;
        self.find_suspects(&all)?;
        self.look_for_smaller(&all)?;
        self.suspects.retain(|suspect| self.clash.contains(suspect));
        Ok(())
    }

    /// Tries each instance at these cells alone, against the entries and the givens.
    fn find_broken_rule(&mut self, cells: &[Cell]) -> Result<bool, Stopped> {
        if cells.is_empty() {
            return Ok(false);
        }
        let (logic, limit) = (self.logic, self.judge.work() + CULPRIT_WORK);
        let read = logic.instances.iter().map(|instance| logic.cells_read_by(instance.condition)).collect_vec();
        let (written, rules): (Vec<usize>, Vec<usize>) = (0..read.len())
            .partition(|&one| logic.rules[logic.instances[one].rule].is_position() || read[one].len() == 1);
        let near = rules.into_iter().filter(|&one| cells.iter().any(|cell| read[one].contains(cell)));
        for rule in near.ordered_by_key(|&one| read[one].len()) {
            let budget = limit.saturating_sub(self.judge.work()).min(DROP_WORK);
            if let Ruling::Impossible(used) = self.judge.rule(&[&written[..], &[rule]].concat(), None, budget)? {
                self.clash = self.judge.shrink(used, None, SHRINK_WORK)?;
                return Ok(true);
            }
            if budget == 0 {
                break;
            }
        }
        Ok(false)
    }

    /// Without an instance, either there is a solution or there is another clash, which every suspect is in too.
    fn find_suspects(&mut self, all: &[usize]) -> Result<(), Stopped> {
        let limit = self.judge.work() + CULPRIT_WORK;
        let (mut waiting, mut suspects) = (self.clash.clone(), Vec::new());
        while let Some(instance) = waiting.pop() {
            let others = all.iter().copied().filter(|&other| other != instance).collect_vec();
            match self.judge.rule(&others, None, limit.saturating_sub(self.judge.work()))? {
                Ruling::Possible => suspects.push(instance),
                Ruling::Impossible(used) => {
                    waiting.retain(|instance| used.contains(instance));
                    let other = self.judge.shrink(used, None, DROP_WORK)?;
                    self.keep_if_smaller(other)?;
                }
                // A list with one missing could lead away from the mistake.
                Ruling::Unknown => return Ok(()),
            }
        }
        self.suspects = suspects;
        Ok(())
    }

    /// Switches on the instances nearest to one that is to blame first, so that the first clash met is a close one.
    fn look_for_smaller(&mut self, all: &[usize]) -> Result<(), Stopped> {
        let anchor =
            |instance: &Instance| instance.clues.first().map(|clue| clue.cell).or(instance.cells.first().copied());
        let anchors = self.logic.instances.iter().map(anchor).collect_vec();
        let centres = self.suspects.iter().chain(&self.clash).filter_map(|&instance| anchors[instance]);
        for centre in centres.unique().take(CLASH_RESTARTS).collect_vec() {
            let distance = |cell: Cell| {
                cell.row.abs_diff(centre.row) + cell.column.abs_diff(centre.column) + cell.layer.abs_diff(centre.layer)
            };
            let order = all.iter().copied().ordered_by_key(|&instance| anchors[instance].map(distance)).collect_vec();
            let (mut judge, budget) = (self.fresh.clone(), CULPRIT_WORK / (2 * CLASH_RESTARTS as u64));
            if let Ruling::Impossible(used) = judge.rule(&order, None, budget)? {
                let other = judge.shrink(used, None, budget)?;
                self.keep_if_smaller(other)?;
            }
        }
        Ok(())
    }

    fn keep_if_smaller(&mut self, other: Vec<usize>) -> Result<(), Stopped> {
        if other.len() < self.clash.len() {
            self.clash = self.judge.shrink(other, None, DROP_WORK)?;
        }
        Ok(())
    }
}
