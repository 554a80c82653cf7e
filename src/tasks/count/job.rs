//! Runs a tally to its end.

use std::cell::RefCell;
use std::sync::Arc;

use num_bigint::BigUint;

use super::rules::CdclCount;
use super::tally::{SavedUnit, Sum};
use super::{Shard, Tally, assemblies};
use crate::base::search::{Count, Progress, Stopped};
use crate::compile::{Compiled, Holes, Problem, Proof, grid_is_symmetric};
use crate::language::{CaseList, Fingerprint, LogicPuzzle, Packing};
use crate::model::{AssemblyProblem, NamedMatrix};
use crate::solvers::cover::{Counting, Engine, Group, Ledger, Unit, split};
use crate::tasks::solve::proof_budget;
use crate::tasks::tuning;
use crate::{Error, Message, SearchOptions, Setting, Solver, Stats, message};

#[derive(Clone)]
pub(crate) struct Job {
    pub(super) subject: Subject,
    pub(super) options: SearchOptions,
    /// If one search serves every case: the number of keys, and each case's key.
    pub(super) keys: Option<(usize, Vec<usize>)>,
    /// The problem that was last built, with its case.
    current: RefCell<Option<(Option<usize>, Arc<Problem>)>>,
    /// If it is set, BurrTools' assemblies are counted instead, all in the one symmetric unit.
    original: Option<Arc<AssemblyProblem>>,
}

#[derive(Clone)]
pub(super) enum Subject {
    Puzzle(Packing),
    Matrix(Arc<NamedMatrix>),
    Logic(Arc<LogicPuzzle>),
    Series(Arc<CaseList>),
}

/// What a run did, beside counting.
#[derive(Default)]
pub(crate) struct RunRecord {
    pub stats: Stats,
    /// For a single puzzle: why it has no solution, and the order of its symmetry group, if they were found.
    pub reason: Option<Message>,
    pub symmetries: Option<usize>,
}

impl RunRecord {
    /// A method is recorded when it has finished something, so one that was stopped before that is added here.
    pub fn note_stop(&mut self) {
        if self.stats.was_merging {
            self.stats.methods.insert("merged states".to_owned());
        } else if self.stats.methods.is_empty() {
            self.stats.methods.insert("none had begun".to_owned());
        }
    }
}

/// Gets a way to the exact state of the count, which costs something to write out. An error stops the count.
type Saver<'a> = dyn FnMut(&dyn Fn() -> Tally) -> Result<(), Error> + 'a;

impl Job {
    fn new(subject: Subject, options: &SearchOptions) -> Self {
        Self { subject, options: options.clone(), keys: None, current: RefCell::new(None), original: None }
    }

    pub fn of_puzzle(packing: &Packing, options: &SearchOptions) -> Self {
        Self::new(Subject::Puzzle(packing.clone()), options)
    }

    /// For a puzzle that was converted from `original`, which then says what is distinct.
    pub fn with_original(self, original: Option<Arc<AssemblyProblem>>) -> Self {
        Self { original: original.filter(|_| self.options.distinct), ..self }
    }

    pub fn of_matrix(file: Arc<NamedMatrix>, options: &SearchOptions) -> Self {
        Self::new(Subject::Matrix(file), options)
    }

    pub fn of_logic(puzzle: &Arc<LogicPuzzle>, options: &SearchOptions) -> Self {
        Self::new(Subject::Logic(puzzle.clone()), options)
    }

    pub fn of_series(series: &Arc<CaseList>, options: &SearchOptions) -> Result<Self, Error> {
        let mut job = Self::new(Subject::Series(series.clone()), options);
        if job.first_with_unknowns().is_some() {
            return Ok(job);
        }
        let packing = series.first.packing(&"`count`")?;
        // On a symmetric grid each case has a group of its own, and a case that merges states is quick alone.
        if !(options.distinct && grid_is_symmetric(&packing.grid))
            && let Some(tagged) = Holes::of(series)?.map(|holes| holes.by_cell()).transpose()?.flatten()
        {
            let problem = Problem::of_series(tagged.compiled, tagged.tags, options);
            // The shared matrix has none of the rules that read the param, so one case is audited for them.
            let hides_a_rule = || Ok::<_, Error>(packing.compile()?.engine(options.solver).counterexample().is_some());
            if !problem.engine.suits_merging() && !hides_a_rule()? {
                job.keys = Some((tagged.keys, tagged.case_keys));
                job.current = RefCell::new(Some((None, Arc::new(problem))));
            }
        }
        Ok(job)
    }

    /// The same count, which also stops when `signal` returns true. It shares the search that is already built.
    pub(super) fn until(&self, signal: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { options: self.options.clone().also_stop_when(signal), ..self.clone() }
    }

    pub fn series(&self) -> Option<&CaseList> {
        if let Subject::Series(series) = &self.subject { Some(series) } else { None }
    }

    pub fn is_distinct(&self) -> bool {
        self.options.distinct
    }

    /// Of what is counted, and how. It is the same in every release.
    pub fn fingerprint(&self) -> Result<String, Error> {
        let mut fingerprint = Fingerprint::default();
        fingerprint.add(if self.options.distinct { "distinct" } else { "all" });
        match &self.subject {
            Subject::Puzzle(packing) => fingerprint.add_packing(packing),
            Subject::Matrix(file) => fingerprint.add_matrix(file),
            Subject::Logic(puzzle) => {
                fingerprint.add_packing(&puzzle.exact_cover().ok_or_else(|| puzzle.refusal(&Setting::Checkpoint))?);
            }
            Subject::Series(series) => {
                let quickly = series.by_constraints();
                for (index, case) in series.cases.iter().enumerate() {
                    self.options.poll()?;
                    let packing = quickly
                        .as_ref()
                        .map_or_else(|| series.puzzle(index)?.packing(&"`count`"), |(_, case)| case(index))?;
                    fingerprint.add("case").add(&case.label).add_packing(&packing);
                }
            }
        }
        self.original.as_ref().inspect(|original| fingerprint.add_assembly_colours(original));
        // The first release ignored a rule that has only a check, so the sums that it saved for one are wrong.
        if self.first_problem()?.compiled().is_some_and(Compiled::has_bare_check) {
            fingerprint.add("checked");
        }
        Ok(fingerprint.finish())
    }

    /// Under a filter, finding the symmetries is one search of everything, which cannot be saved or shared out.
    pub(super) fn refuse_if_indivisible(&self, setting: &Setting) -> Result<(), Error> {
        if let Some(puzzle) = self.first_with_unknowns() {
            return Err(puzzle.refusal(setting).with_hint(message!("plain-count-works")));
        }
        if !self.options.distinct || self.keys.is_some() {
            return Ok(());
        }
        let problem = self.first_problem()?;
        let Some(rule) = problem.compiled().and_then(|compiled| compiled.unenforced(&problem.engine)) else {
            return Ok(());
        };
        let message = message!("distinct-indivisible", distinct = Setting::Distinct, setting, rule);
        Err(Error::new(message).with_hint(message!("distinct-indivisible-hint", distinct = Setting::Distinct, setting)))
    }

    /// CDCL keeps its progress in its clauses, which are neither saved nor sampled.
    pub(super) fn refuse_if_learning(&self, setting: &Setting) -> Result<(), Error> {
        if self.options.solver != Solver::Learning {
            return Ok(());
        }
        Err(Error::new(message!("needs-tree-search", solver = Setting::Solver.with("learning"), setting))
            .with_hint(message!("needs-tree-search-hint", solver = Setting::Solver)))
    }

    /// After a count of one puzzle has found nothing, and no simpler reason.
    pub fn proof(&self, report: &RunRecord) -> Option<Proof> {
        let is_wanted = self.series().is_none() && report.reason.is_none();
        is_wanted.then(|| self.first_problem().ok()?.proof(&self.options, proof_budget(&report.stats)))?
    }

    /// One for each separate search.
    pub(super) fn parts(&self) -> Vec<Option<usize>> {
        match &self.subject {
            Subject::Series(series) if self.keys.is_none() => (0..series.cases.len()).map(Some).collect(),
            _ => vec![None],
        }
    }

    /// It does not ask the stop signal, since a count that was stopped must still be saved.
    fn first_problem(&self) -> Result<Arc<Problem>, Error> {
        self.problem_unless(self.parts()[0], || Ok(()))
    }

    pub(super) fn problem(&self, case: Option<usize>) -> Result<Arc<Problem>, Error> {
        self.problem_unless(case, || self.options.poll())
    }

    fn problem_unless(
        &self,
        case: Option<usize>,
        stopped: impl Fn() -> Result<(), Stopped>,
    ) -> Result<Arc<Problem>, Error> {
        if let Some((_, problem)) = self.current.borrow().as_ref().filter(|(built, _)| *built == case) {
            return Ok(problem.clone());
        }
        stopped()?;
        self.current.take();
        let problem = Arc::new(match (&self.subject, case) {
            (Subject::Logic(puzzle), None) => {
                let packing = puzzle.exact_cover().ok_or_else(|| puzzle.refusal(&"`count`"))?;
                Problem::of_puzzle(packing.compile()?, &self.options)
            }
            (Subject::Puzzle(packing), None) => Problem::to_count(packing.compile()?, &self.options),
            (Subject::Matrix(file), None) => Problem::of_matrix(file.clone(), &self.options),
            (Subject::Series(series), Some(case)) if case < series.cases.len() => {
                Problem::to_count(series.puzzle(case)?.packing(&"`count`")?.compile()?, &self.options)
            }
            _ => {
                return Err(Error::new(message!("foreign-unit")).with_hint(message!("new-checkpoint")));
            }
        });
        self.current.replace(Some((case, problem.clone())));
        Ok(problem)
    }

    /// The tally before any work: of the whole count, or of one shard.
    pub fn start(&self, shard: Option<Shard>) -> Result<Tally, Error> {
        shard.map_or(Ok(()), |_| self.refuse_if_indivisible(&Setting::Shard))?;
        let sums = self.series().map_or(vec![Sum::default()], |series| {
            series.cases.iter().map(|case| Sum { case: Some(case.label.clone()), ..Sum::default() }).collect()
        });
        let parts = self.parts();
        let mut dealer = Dealer { shard, dealt: 0, tasks: Vec::new(), fingerprint: Fingerprint::default() };
        for &case in &parts {
            let share = 1.0 / parts.len() as f64;
            match shard.filter(|shard| shard.count > 1 && parts.len() <= tuning::MOST_CASES_TO_SPLIT) {
                _ if self.original.is_some() => {}
                Some(shard) => dealer.deal_split(case, &*self.problem(case)?, share, shard.count),
                None => dealer.deal(format_args!("whole {case:?}"), || SavedUnit::whole(case, share)),
            }
            if self.options.distinct && self.keys.is_none() {
                dealer.deal(format_args!("symmetric {case:?}"), || SavedUnit {
                    symmetric: true,
                    ..SavedUnit::whole(case, 0.0)
                });
            }
        }
        Ok(Tally::new(sums, dealer.tasks, shard.map(|_| dealer.fingerprint.finish())))
    }

    /// Does the remaining tasks. With a `saver`, `tally` can be resumed however this ends.
    pub fn run(
        &self,
        tally: &mut Tally,
        report: &mut RunRecord,
        mut saver: Option<&mut Saver<'_>>,
    ) -> Result<(), Error> {
        while let Some(&SavedUnit { case, symmetric, .. }) = tally.remaining.first() {
            if self.first_with_unknowns().is_some()
                && let Some(puzzle) = self.logic(case)?
            {
                self.run_logic(tally, &puzzle, report)?;
                continue;
            }
            let problem = self.problem(case)?;
            let length =
                tally.remaining.iter().take_while(|task| (task.case, task.symmetric) == (case, symmetric)).count();
            if self.series().is_none() {
                report.reason.clone_from(&problem.impossible);
                report.symmetries =
                    (self.options.distinct && problem.impossible.is_none()).then(|| problem.group().order());
            }
            if problem.impossible.is_some() {
                tally.remaining.drain(..length);
            } else if symmetric {
                self.run_symmetric(tally, &problem, report)?;
            } else {
                self.run_units(tally, length, &problem, report, saver.as_deref_mut())?;
            }
            self.tell_progress(tally, &tally.remaining, None);
            saver.as_mut().map_or(Ok(()), |save| save(&|| tally.clone()))?;
        }
        Ok(())
    }

    /// Does the first task, which is the one that counts symmetric solutions.
    fn run_symmetric(&self, tally: &mut Tally, problem: &Problem, report: &mut RunRecord) -> Result<(), Error> {
        let (fixed, order) = match (&self.original, problem.survey(&self.options, u64::MAX)?) {
            (Some(original), _) => assemblies::burnside_sum(original, &self.options, &mut report.stats)?,
            (None, Some(survey)) => (survey.fixed.into(), survey.group.order()),
            (None, None) => (self.count_symmetric(problem, &mut report.stats)?, problem.group().order()),
        };
        report.symmetries = report.symmetries.map(|_| order);
        let sum = &mut tally.sums[tally.remaining.remove(0).case.unwrap_or(0)];
        sum.sum += fixed;
        sum.divisor = Some(order as u64);
        Ok(())
    }

    /// Does the first `length` tasks, which are all of one problem.
    fn run_units(
        &self,
        tally: &mut Tally,
        length: usize,
        problem: &Problem,
        report: &mut RunRecord,
        mut saver: Option<&mut Saver<'_>>,
    ) -> Result<(), Error> {
        let units = SavedUnit::units(&tally.remaining[..length], problem)?;
        let mut ledger = Ledger::new(units, self.keys.as_ref().map_or(1, |(keys, _)| *keys));
        let whole = tally.before_cutting(length).map(|whole| SavedUnit::units(&whole, problem)).transpose()?;
        let resumable = saver.is_some();
        let counting = Counting {
            engine: &problem.engine,
            group: problem.group(),
            tags: &problem.tags,
            options: &self.options,
            resumable,
        };
        let mut cdcl = CdclCount::new(self, &tally.remaining[..length], problem);
        let mut observer = |ledger: &Ledger| {
            cdcl.keep_up(ledger.work())?;
            self.tell_progress(tally, &tally.remaining[length..], Some((problem, ledger)));
            let state = || {
                let mut state = tally.clone();
                self.enter(&mut state, length, problem, ledger);
                state
            };
            saver.as_mut().map_or(Ok(()), |save| save(&state))
        };
        let outcome = match whole.map_or(Ok(false), |whole| counting.recount(&whole, &mut ledger, &mut observer)) {
            Ok(true) => {
                let case = tally.remaining[0].case;
                let recounted = case.map_or(0..tally.sums.len(), |case| case..case + 1);
                tally.sums[recounted].iter_mut().for_each(|sum| sum.sum = BigUint::ZERO);
                Ok(())
            }
            Ok(false) => counting.run(&mut ledger, &mut observer),
            Err(error) => Err(error),
        };
        report.stats.add(&ledger.stats);
        if let Some(total) = cdcl.finish(&mut report.stats) {
            tally.sums[tally.remaining.remove(0).case.unwrap_or(0)].sum += total;
            return Ok(());
        }
        if !resumable {
            ledger.forget_unfinished();
        }
        self.enter(tally, length, problem, &ledger);
        outcome
    }

    /// Puts a ledger in the place of the first `length` tasks, from which it came.
    fn enter(&self, tally: &mut Tally, length: usize, problem: &Problem, ledger: &Ledger) {
        let case = tally.remaining[0].case;
        match &self.keys {
            Some((_, keys)) => tally.sums.iter_mut().zip(keys).for_each(|(sum, &key)| sum.sum += &ledger.totals[key]),
            None => tally.sums[case.unwrap_or(0)].sum += &ledger.totals[0],
        }
        tally.remaining.splice(..length, ledger.unfinished().map(|unit| SavedUnit::spelled(case, unit, problem)));
    }

    fn tell_progress(&self, tally: &Tally, waiting: &[SavedUnit], running: Option<(&Problem, &Ledger)>) {
        let Some(listener) = &self.options.progress else { return };
        let mut solutions: BigUint = tally.sums.iter().map(Sum::value).sum();
        let mut left: f64 = waiting.iter().map(SavedUnit::fraction).sum();
        if let Some((problem, ledger)) = running {
            solutions += self.keys.as_ref().map_or_else(
                || ledger.totals[0].clone(),
                |(_, keys)| keys.iter().map(|&key| &ledger.totals[key]).sum(),
            );
            solutions /= if self.options.distinct && self.series().is_none() { problem.group().order() } else { 1 };
            left += ledger.unfinished_share();
        }
        listener(&Progress { fraction: (1.0 - left).clamp(0.0, 1.0), solutions: Count(solutions), best: None });
    }

    /// The sum, over the symmetries but the identity, of the solutions that each leaves unchanged.
    fn count_symmetric(&self, problem: &Problem, stats: &mut Stats) -> Result<BigUint, Error> {
        let mut total = BigUint::ZERO;
        for matrix in problem.group().fixed_matrices(problem.engine.matrix()) {
            let engine = Engine::new(&matrix, self.options.solver);
            let mut ledger = Ledger::new(vec![Unit::root()], 1);
            Counting { engine: &engine, group: &Group::default(), tags: &[], options: &self.options, resumable: false }
                .run(&mut ledger, &mut |_| Ok(()))?;
            stats.nodes += ledger.stats.nodes;
            total += &ledger.totals[0];
        }
        Ok(total)
    }
}

/// Deals units to the shards in turn, keeps one shard's, and fingerprints them all.
struct Dealer {
    shard: Option<Shard>,
    dealt: usize,
    tasks: Vec<SavedUnit>,
    fingerprint: Fingerprint,
}

impl Dealer {
    fn is_mine(&self, position: usize) -> bool {
        self.shard.is_none_or(|shard| position % shard.count + 1 == shard.index)
    }

    fn deal(&mut self, description: impl std::fmt::Display, task: impl FnOnce() -> SavedUnit) {
        self.fingerprint.add(description);
        self.tasks.extend(self.is_mine(self.dealt).then(task));
        self.dealt += 1;
    }

    fn deal_split(&mut self, case: Option<usize>, problem: &Problem, share: f64, shards: usize) {
        if problem.impossible.is_some() {
            return self.deal(format_args!("whole {case:?}"), || SavedUnit::whole(case, share));
        }
        let matrix = problem.engine.matrix();
        let per_shard = if problem.tags.is_empty() && problem.engine.suits_merging() {
            tuning::MERGING_UNITS_PER_SHARD
        } else {
            tuning::UNITS_PER_SHARD
        };
        let units = split(matrix, problem.group().seeds(matrix, Unit::root()), per_shard * shards);
        let mine = (self.dealt..self.dealt + units.len()).filter(|&position| self.is_mine(position)).count();
        // The units are named by option numbers, so the numbering is part of the split.
        self.fingerprint.add_numbers(
            matrix.options().flat_map(|option| matrix.row(option).iter().map(|entry| entry.item).chain([u32::MAX])),
        );
        for mut unit in units {
            unit.share = share / mine.max(1) as f64;
            let taken = unit.taken().chain([u32::MAX, unit.weight as u32]);
            self.fingerprint.add_numbers(taken.chain(unit.skipped()));
            self.deal("unit", || SavedUnit::spelled(case, &unit, problem));
        }
    }
}
