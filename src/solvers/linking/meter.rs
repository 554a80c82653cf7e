//! The meter counts the work of a linking search, and halts it when its budget is spent or the caller says stop.
//!
//! Work is counted and not timed, so a budget means the same on every machine, and a seed gives the same deal
//! everywhere.

use super::tuning::WORK_BETWEEN_POLLS;
use crate::SearchOptions;

/// Why a search ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    Stopped,
    OverBudget,
}

pub(super) struct Meter<'a> {
    options: &'a SearchOptions,
    pub spent: u64,
    pub budget: u64,
    next_poll: u64,
}

impl<'a> Meter<'a> {
    /// A meter with no budget.
    pub fn new(options: &'a SearchOptions) -> Self {
        Self { options, spent: 0, budget: u64::MAX, next_poll: 0 }
    }

    /// Adds `work`, and says whether the search must end.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Halt> {
        self.spent += work as u64;
        if self.spent >= self.next_poll {
            self.next_poll = self.spent + WORK_BETWEEN_POLLS;
            self.poll()?;
        }
        if self.spent > self.budget { Err(Halt::OverBudget) } else { Ok(()) }
    }

    /// Asks the stop signal now, for work that is not metered.
    pub fn poll(&self) -> Result<(), Halt> {
        self.options.poll().map_err(|_| Halt::Stopped)
    }

    /// What `task` returns, or `None` if it needs more than `effort`.
    pub fn within<T>(
        &mut self,
        effort: u64,
        task: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<Option<T>, Halt> {
        let budget = self.budget;
        self.budget = budget.min(self.spent.saturating_add(effort));
        let outcome = task(self);
        self.budget = budget;
        match outcome {
            Err(Halt::OverBudget) if self.spent <= budget => Ok(None),
            outcome => outcome.map(Some),
        }
    }
}
