//! What a count is of, and whether it can be saved or shared out.

use super::Job;
use super::job::Subject;
use crate::compile::Compiled;
use crate::language::Fingerprint;
use crate::{Error, Setting, Solver, message};

impl Job {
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
            Subject::Moves(puzzle) => return Err(puzzle.refusal(&Setting::Checkpoint)),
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
        self.refuse_if_limited(setting)?;
        self.refuse_if_moves(setting)?;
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

    pub(super) fn refuse_if_limited(&self, setting: &Setting) -> Result<(), Error> {
        let clash = || Error::new(message!("settings-clash", one = Setting::Limit, other = setting));
        self.limit().map_or(Ok(()), |_| Err(clash().with_hint(message!("leave-out-one"))))
    }

    /// CDCL keeps its progress in its clauses, which are neither saved nor sampled.
    pub(super) fn refuse_if_learning(&self, setting: &Setting) -> Result<(), Error> {
        if self.options.solver != Solver::Learning {
            return Ok(());
        }
        Err(Error::new(message!("needs-tree-search", solver = Setting::Solver.with("learning"), setting))
            .with_hint(message!("needs-tree-search-hint", solver = Setting::Solver)))
    }
}
