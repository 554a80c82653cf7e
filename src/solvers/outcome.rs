//! Every search answers in the same way when it is given some work to do.
//!
//! Every search here can pause. It is given a budget of counted work, in units of about a nanosecond, and comes back
//! with an [`Outcome`] once it has something to tell or the budget is spent. Any budget makes progress, and may be
//! overrun by a little. Nothing is timed, so a search does the same on every machine.

/// `S` is the solution, or nothing if the caller reads it from the search.
#[must_use]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome<S = ()> {
    /// The next solution. The search can go on from it.
    Solution(S),
    /// The budget is spent. The search can go on.
    Paused,
    /// Every solution has been given. If none was, this proves that there is none.
    Finished,
    /// This search can tell no more, which says nothing about the problem.
    GaveUp,
}

impl<S> Outcome<S> {
    pub fn map<T>(self, convert: impl FnOnce(S) -> T) -> Outcome<T> {
        match self {
            Self::Solution(solution) => Outcome::Solution(convert(solution)),
            Self::Paused => Outcome::Paused,
            Self::Finished => Outcome::Finished,
            Self::GaveUp => Outcome::GaveUp,
        }
    }

    pub fn is_solution(&self) -> bool {
        matches!(self, Self::Solution(_))
    }
}
