//! What is to be counted, and the searches that it comes to.
//!
//! A puzzle or a matrix is one search. A series is one search for each case, unless its cases only move uncovered
//! cells: they then share one search, whose solutions are tallied by a key that tells the cases apart.

use std::cell::RefCell;
use std::sync::Arc;

use crate::base::search::Stopped;
use crate::compile::{Holes, Problem, grid_is_symmetric};
use crate::language::{CaseList, ConstraintPuzzle, MovePuzzle, Packing};
use crate::model::{AssemblyProblem, NamedMatrix};
use crate::{Error, SearchOptions, message};

#[derive(Clone)]
pub(crate) struct Job {
    pub(super) subject: Subject,
    pub(super) options: SearchOptions,
    /// Set if one search serves every case.
    pub(super) keys: Option<Keys>,
    /// The problem that was last built, with its case.
    current: RefCell<Option<(Option<usize>, Arc<Problem>)>>,
    /// If it is set, BurrTools' assemblies are counted instead, all in the one symmetric unit.
    pub(super) original: Option<Arc<AssemblyProblem>>,
}

#[derive(Clone)]
pub(super) struct Keys {
    /// How many the search can give. Some may belong to no case.
    pub count: usize,
    pub of_cases: Vec<usize>,
}

#[derive(Clone)]
pub(super) enum Subject {
    Puzzle(Packing),
    Matrix(Arc<NamedMatrix>),
    Logic(Arc<ConstraintPuzzle>),
    Moves(Arc<MovePuzzle>),
    Series(Arc<CaseList>),
}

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

    pub fn of_logic(puzzle: &Arc<ConstraintPuzzle>, options: &SearchOptions) -> Self {
        Self::new(Subject::Logic(puzzle.clone()), options)
    }

    pub fn of_moves(puzzle: &Arc<MovePuzzle>, options: &SearchOptions) -> Self {
        Self::new(Subject::Moves(puzzle.clone()), options)
    }

    pub fn of_series(series: &Arc<CaseList>, options: &SearchOptions) -> Result<Self, Error> {
        let mut job = Self::new(Subject::Series(series.clone()), options);
        // With a limit, each case is to stop on its own.
        if job.first_with_unknowns().is_some() || job.first_moves().is_some() || job.limit().is_some() {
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
                job.keys = Some(Keys { count: tagged.keys, of_cases: tagged.case_keys });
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

    /// One for each separate search.
    pub(super) fn parts(&self) -> Vec<Option<usize>> {
        match &self.subject {
            Subject::Series(series) if self.keys.is_none() => (0..series.cases.len()).map(Some).collect(),
            _ => vec![None],
        }
    }

    /// It does not ask the stop signal, since a count that was stopped must still be saved.
    pub(super) fn first_problem(&self) -> Result<Arc<Problem>, Error> {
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
}
