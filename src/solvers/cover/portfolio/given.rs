//! While several searches list the same problem, each will find solutions that another has already given. So the
//! listing remembers them, and drops repeats.
//!
//! That takes memory, and when it is full the listing goes on with only one search.

use rustc_hash::FxHashSet;

use crate::solvers::cover::tuning;

#[derive(Default)]
pub(in crate::solvers::cover) struct Given {
    /// The leader's own, until another search finds one. That seldom happens, so they are not sorted yet.
    unsorted: Vec<Vec<u32>>,
    sorted: FxHashSet<Vec<u32>>,
    room_used: usize,
}

impl Given {
    /// Drops those of the leader's solutions that another search has given. Set `remember` if another may yet find
    /// the rest.
    pub fn sift(&mut self, solutions: &mut Vec<Vec<u32>>, remember: bool) {
        if !self.sorted.is_empty() {
            solutions.retain(|solution| self.is_new(solution, remember));
        } else if remember {
            self.unsorted.extend_from_slice(solutions);
        }
    }

    pub fn is_new(&mut self, solution: &[u32], remember: bool) -> bool {
        for earlier in std::mem::take(&mut self.unsorted) {
            self.is_new(&earlier, true);
        }
        let mut solution = solution.to_vec();
        solution.sort_unstable();
        let is_new = !self.sorted.contains(&solution);
        if is_new && remember {
            self.room_used += solution.len() + tuning::ROOM_PER_SOLUTION;
            self.sorted.insert(solution);
        }
        is_new
    }

    pub fn is_full(&self) -> bool {
        self.room_used > tuning::ROOM_FOR_GIVEN_SOLUTIONS
    }
}
