//! Whole counts: one puzzle or a series, raw or distinct, in one run, resumed, or in shards.
//!
//! A count is a [`Tally`]: the sums so far, and the units of work that remain. A unit is spelled out in terms of
//! the puzzle alone, so a saved tally means the same to any release, whatever its search.

mod assemblies;
mod checkpoint;
mod estimate;
mod job;
mod rules;
mod shard;
mod tally;

pub(crate) use checkpoint::Checkpoint;
pub(crate) use estimate::{LogRange, Outlook, Sampled};
pub(crate) use job::{Job, RunRecord};
pub use shard::Shard;
pub(crate) use shard::{ShardResult, how_to_make_shards, merge};
pub(crate) use tally::{Sum, Tally};
