//! Whole counts: one puzzle or a series, raw or distinct, in one run, resumed, or in shards.
//!
//! A count is a [`Tally`]: the sums so far, and the units of work that remain. A unit is spelled out in terms of
//! the puzzle alone, so a saved tally means the same to any release, whatever its search.
//!
//! A [`Job`] says what is counted. `dealing` makes its first tally, and `run` works that off, with `symmetric` for a
//! distinct count, `assemblies` for one of BurrTools and `rules` for unknowns, until any `limit`. `checkpoint` and
//! `shard` are the saved forms, which `identity` ties to their puzzle.

mod assemblies;
mod checkpoint;
mod dealing;
mod estimate;
mod identity;
mod job;
mod limit;
mod moves;
mod progress;
mod rules;
mod run;
mod shard;
mod symmetric;
mod tally;

pub(crate) use checkpoint::Checkpoint;
pub(crate) use estimate::{LogRange, Outlook, Sampled};
pub(crate) use job::Job;
pub(crate) use run::RunRecord;
pub use shard::Shard;
pub(crate) use shard::{ShardResult, how_to_make_shards, merge};
pub(crate) use tally::{Sum, Tally};
