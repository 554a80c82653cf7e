//! What every method answers: the next solution of its problem, within a budget of counted work.

#[must_use]
pub(super) enum Outcome {
    /// Its options.
    Solution(Vec<u32>),
    Paused,
    /// Every solution has been given.
    Finished,
    /// This method can tell no more.
    GaveUp,
}

/// A search is made for one matrix and one [`super::Unit`] of assumptions. It depends on nothing but those and the
/// budgets that it is given, so it does the same on every machine.
pub(super) trait Search: Send {
    /// Any budget makes progress, and may be overrun by a little.
    fn advance(&mut self, budget: u64) -> Outcome;

    /// All its work so far.
    fn work(&self) -> u64;

    fn nodes(&self) -> u64 {
        0
    }

    /// How many solutions the latest one stands for, by symmetry.
    fn weight(&self) -> u64 {
        1
    }

    /// From now on it must not give a solution twice.
    fn stop_restarting(&mut self) {}
}
