//! Other methods, which take turns with a tree search that is getting nowhere.
//!
//! No one strategy is best. Backtracking visits the most nodes in a second, but never recovers from an early mistake in
//! a deep puzzle, and cannot see a global argument. So once it has gone a while without a solution, each of its rivals
//! earns a share of the work that it does. Any of them may give solutions, and the first to finish ends the search.
//!
//! `race` keeps the accounts, `strategies` says which methods suit a problem, `given` stops a solution of a listing from
//! coming twice, and `others` does the sums of a count.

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
pub(super) use schedule::Portfolio;
pub(super) use strategies::Purpose;
