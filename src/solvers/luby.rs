//! The sequence of Luby, Sinclair and Zuckerman (1993) says how long each run of a restarted search may be.
//!
//! A randomised search is often quick in one order and hopeless in another, and the best length for a run is not known
//! in advance. The sequence 1, 1, 2, 1, 1, 2, 4, ... spends about equal time on runs of each length, so it is within a
//! logarithmic factor of the best fixed length. It has no bound, so a complete search stays complete.

/// Term `index`, from 1, of 1, 1, 2, 1, 1, 2, 4, ...
pub(super) fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}
