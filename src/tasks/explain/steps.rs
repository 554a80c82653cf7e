//! From deductions to steps: the easiest entry, after just those steps that make the pencil marks which it needs.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::board::{Board, Subject};
use super::deduction::{Deduction, Proof};
use super::judge::Ruling;
use super::rating::Rating;
use super::reasoner::{Reasoner, Source, Want};
use super::telling::Teller;
use super::tuning::{DRAFTING_WORK, ENTRIES_COMPARED, PATTERN_WORK, difficulty};
use crate::base::search::Stopped;
use crate::language::ConstraintPuzzle;
use crate::model::logic::{Method, Step};
use crate::solvers::cdcl::Lit;
use crate::{Cell, Error, Level, Message, SearchOptions, Solution, message};

/// Explains the way to one solution of a puzzle.
pub(crate) struct Explainer {
    puzzle: Arc<ConstraintPuzzle>,
    pub(super) board: Arc<Board>,
    options: SearchOptions,
}

/// The steps from a position, one by one. They end at the solution, or where nothing is forced.
pub(crate) struct Walk {
    puzzle: Arc<ConstraintPuzzle>,
    pub(super) reasoner: Reasoner,
    /// The deductions that lead to the next entry, which the last of them makes.
    plan: VecDeque<Deduction>,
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
        let (puzzle, reasoner) = (self.puzzle.clone(), self.reasoner(position));
        Walk { puzzle, reasoner, plan: VecDeque::new(), patience: u64::MAX }
    }

    /// How hard the way from a position is.
    pub fn rating(&self, position: &Solution) -> Result<Rating, Stopped> {
        let rating = self.reasoner(position).survey(Level::Hard)?;
        Ok(rating.unwrap_or(Rating::of(difficulty::NESTED_CHAIN)))
    }

    /// The level of that rating. It is quicker, since it stops as soon as the way is hard.
    pub fn level(&self, position: &Solution) -> Result<Level, Stopped> {
        Ok(self.reasoner(position).survey(Level::Medium)?.map_or(Level::Hard, Rating::level))
    }

    /// The rating of the way from a position, unless that gets harder than a level or needs a chain that branches. The
    /// error then has the cells of each place that is still open.
    pub fn rating_within(&self, position: &Solution, level: Level) -> Result<Result<Rating, Vec<Vec<Cell>>>, Stopped> {
        let mut reasoner = self.reasoner(position);
        let rating = reasoner.survey(level)?;
        Ok(rating.ok_or_else(|| reasoner.open_slots().map(|slot| self.board.slots[slot].cells.clone()).collect()))
    }

    fn reasoner(&self, position: &Solution) -> Reasoner {
        Reasoner::new(&self.board, position, &self.options)
    }
}

impl Walk {
    pub fn is_finished(&self) -> bool {
        self.reasoner.open_slots().next().is_none()
    }

    /// Why there is no next step, if it is not finished.
    pub fn why_open(&self) -> Message {
        if self.reasoner.has_given_up { message!("nothing-found-forced") } else { message!("nothing-is-forced") }
    }

    pub fn next_step(&mut self) -> Result<Option<Step>, Stopped> {
        Ok(self.next_deduction()?.map(|deduction| self.take(&deduction)))
    }

    /// It must then be taken.
    pub(super) fn next_deduction(&mut self) -> Result<Option<Deduction>, Stopped> {
        while self.plan.is_empty() && !self.is_finished() {
            let plan = self.plan_without_search();
            self.reasoner.drop_drafts();
            self.plan = plan?.into();
            if self.plan.is_empty() {
                return self.reasoner.by_search(self.patience);
            }
            self.drop_plan_on_a_false_pattern()?;
        }
        // Drafts that were made together may share a mark, which only the first of them should tell. The last has an entry.
        while let Some(mut deduction) = self.plan.pop_front() {
            deduction.findings.retain(|finding| !self.reasoner.knows(finding.lit));
            if !deduction.findings.is_empty() {
                return Ok(Some(deduction));
            }
        }
        Ok(None)
    }

    pub(super) fn take(&mut self, deduction: &Deduction) -> Step {
        let board = &self.reasoner.board;
        let (mut values, mut placements, mut gaps) = (Vec::new(), Vec::new(), Vec::new());
        for slot in deduction.lits().filter_map(|lit| board.entry(lit)).sorted_unstable().map(|slot| &board.slots[slot])
        {
            match &slot.subject {
                &Subject::Variable(variable) => values.extend(slot.values[0].map(|value| (variable, value))),
                Subject::Placement(placement) | Subject::Mark(Some(placement)) => placements.push(placement.clone()),
                Subject::Mark(None) => gaps.extend(&slot.cells),
                Subject::Covered => {}
            }
        }
        let teller = Teller::new(&self.puzzle, &self.reasoner);
        let (quotes, reasoning) = (teller.quotes(deduction), Some(teller.reasoning(deduction)));
        let (method, level) = (deduction.method, Rating::of(deduction.difficulty).level());
        self.reasoner.learn(deduction.lits());
        Step { values, placements, gaps, quotes, method, level, reasoning }
    }

    /// Crosses out all that the easiest technique can, again and again, until there is an entry. It leaves drafts.
    fn plan_without_search(&mut self) -> Result<Vec<Deduction>, Stopped> {
        let (board, start) = (self.reasoner.board.clone(), self.reasoner.prober.work());
        loop {
            // Only so much goes into looking for chains, since a person could not follow a great many of them.
            let is_spent = self.reasoner.prober.work() - start > DRAFTING_WORK;
            let most = if is_spent { difficulty::CHAIN_OF_CANDIDATES + difficulty::LINK } else { u32::MAX };
            let found = self.reasoner.deductions(Want { enough: 0, most, is_to_tell: true })?;
            if found.is_empty() {
                return Ok(Vec::new());
            }
            let entries = found.iter().filter(|deduction| deduction.has_entries(&board)).take(ENTRIES_COMPARED);
            let burden = |last: &&Deduction| {
                self.needed_drafts(last).keys().map(|&draft| self.reasoner.drafts[draft].difficulty.pow(2)).sum::<u32>()
            };
            match entries.min_by_key(burden).cloned() {
                Some(mut last) => {
                    let grounds = last.grounds();
                    let is_alike = |other: &&Deduction| {
                        other.method == Method::Rule
                            && other.has_entries(&board)
                            && board.is_one_thought(&grounds, &other.grounds())
                    };
                    let alike = found.iter().filter(is_alike).filter(|_| last.method == Method::Rule);
                    let findings =
                        alike.flat_map(|other| &other.findings).chain(&last.findings).unique_by(|finding| finding.lit);
                    last.findings = findings.cloned().collect();
                    return Ok(self.plan_for(last));
                }
                None => self.reasoner.draft(found),
            }
        }
    }

    /// The drafts that a deduction rests on, by their positions, each cut down to what is needed of it.
    fn needed_drafts(&self, last: &Deduction) -> BTreeMap<usize, Deduction> {
        let (reasoner, mut needed) = (&self.reasoner, BTreeMap::new());
        let mut wanted: BTreeMap<usize, Vec<Lit>> = BTreeMap::new();
        let want_grounds = |wanted: &mut BTreeMap<usize, Vec<Lit>>, deduction: &Deduction| {
            for ground in deduction.grounds() {
                if let Source::Draft(draft) = reasoner.source(ground) {
                    wanted.entry(draft).or_default().push(ground);
                }
            }
        };
        want_grounds(&mut wanted, last);
        while let Some((index, marks)) = wanted.pop_last() {
            let (board, mut draft) = (&reasoner.board, reasoner.drafts[index].clone());
            // A person crosses out at once all that a rule takes from one place, and all that a named technique does.
            let slot = |lit: Lit| board.fact(lit).filter(|_| board.is_sayable(lit)).map(|fact| fact.slot);
            let slots: FxHashSet<usize> = marks.iter().filter_map(|&mark| slot(mark)).collect();
            if matches!(draft.proof, Proof::Rules) {
                let is_wanted = |lit| marks.contains(&lit) || slot(lit).is_some_and(|slot| slots.contains(&slot));
                draft.findings.retain(|finding| is_wanted(finding.lit));
            }
            want_grounds(&mut wanted, &draft);
            needed.insert(index, draft);
        }
        needed
    }

    fn plan_for(&mut self, mut last: Deduction) -> Vec<Deduction> {
        let board = self.reasoner.board.clone();
        if self.puzzle.has_only_pieces() && last.method != Method::Givens {
            keep_one_placement(&board, &mut last);
        }
        let last = self.as_chain(&last).unwrap_or(last);
        let mut plan = self.needed_drafts(&last).into_values().chain([last]).collect_vec();
        plan.retain(|deduction| deduction.lits().all(|lit| board.is_sayable(lit)));
        for grounds in plan.iter_mut().flat_map(Deduction::lists_of_grounds) {
            *grounds = self.without_helpers(grounds);
        }
        plan
    }

    /// What two rules say together, or one about groups by cases, is plainer as a chain for one of the values.
    fn as_chain(&mut self, deduction: &Deduction) -> Option<Deduction> {
        let board = self.reasoner.board.clone();
        let is_about_groups = |&instance: &usize| board.scopes[instance].is_global;
        let mut by_cases = deduction.findings.iter().filter(|finding| finding.cases > 0).peekable();
        let instances = board.instances_among(&by_cases.peek()?.grounds);
        if deduction.method != Method::Together && !instances.iter().all(is_about_groups) {
            return None;
        }
        let chains = by_cases
            .filter_map(|finding| self.reasoner.refute_by(&board.instances_among(&finding.grounds), !finding.lit));
        Some(Deduction { difficulty: deduction.difficulty, ..chains.min_by_key(Deduction::rank)? })
    }

    /// The same grounds, with each mark of a helper replaced by its own grounds, since nobody is shown the helpers.
    fn without_helpers(&self, grounds: &[Lit]) -> Vec<Lit> {
        let (reasoner, mut waiting) = (&self.reasoner, grounds.iter().rev().copied().collect_vec());
        let (mut seen, mut kept) = (FxHashSet::default(), Vec::new());
        while let Some(ground) = waiting.pop() {
            match reasoner.source(ground) {
                _ if !seen.insert(ground) => {}
                Source::Draft(draft) if !reasoner.board.is_sayable(ground) => {
                    let own = reasoner.drafts[draft].findings.iter().filter(|finding| finding.lit == ground);
                    waiting.extend(own.flat_map(|finding| &finding.grounds));
                }
                _ => kept.push(ground),
            }
        }
        kept
    }

    /// A pattern may hold in this solution and not in another. It is then of no use, and the plan is made again.
    fn drop_plan_on_a_false_pattern(&mut self) -> Result<(), Stopped> {
        let board = self.reasoner.board.clone();
        let rules = (0..board.first_pattern).collect_vec();
        for finding in self.plan.iter().flat_map(|deduction| &deduction.findings).cloned().collect_vec() {
            let mut patterns = board.instances_among(&finding.grounds);
            patterns.retain(|&instance| instance >= board.first_pattern);
            if !patterns.is_empty()
                && matches!(self.reasoner.judge().rule(&rules, Some(!finding.lit), PATTERN_WORK)?, Ruling::Possible)
            {
                patterns.into_iter().for_each(|pattern| self.reasoner.ban(pattern));
                self.plan.clear();
                break;
            }
        }
        Ok(())
    }
}

/// A hint for pieces gives one of them.
fn keep_one_placement(board: &Board, deduction: &mut Deduction) {
    let is_placement = |lit: Lit| matches!(board.slot_of(lit).subject, Subject::Placement(_) | Subject::Mark(Some(_)));
    let first = deduction.lits().find(|&lit| is_placement(lit));
    deduction.findings.retain(|finding| !is_placement(finding.lit) || Some(finding.lit) == first);
}
