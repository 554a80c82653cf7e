//! Other strategies take turns with a tree search that is getting nowhere.
//!
//! No one strategy is best. Backtracking visits the most nodes in a second, but never recovers from an early mistake in
//! a deep puzzle, and cannot see a global argument. So once it has gone a while without a solution, it becomes the
//! leader of a [`Portfolio`](crate::solvers::Portfolio). Any member may give solutions, and the first to finish ends
//! the search.
//!
//! `strategies` says which searches suit a problem, and is where a new one joins. `schedule` says when they start, what
//! they earn and when they leave. `given` stops a solution of a listing from coming twice, and `counting` does the
//! sums of a count.

mod cdcl;
mod counting;
mod given;
mod refuters;
mod schedule;
mod strategies;
#[cfg(test)]
mod tests;
mod walks;

pub(super) use counting::PortfolioCount;
pub(super) use given::Given;
pub(super) use schedule::Schedule;
pub(super) use strategies::Purpose;
