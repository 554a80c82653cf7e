//! The last resort: a value that only a search shows to be forced.

use itertools::Itertools;

use super::deduction::Deduction;
use super::judge::Ruling;
use super::prober::Finding;
use super::reasoner::Reasoner;
use super::tuning::{CORES_SHRUNK, FIRST_SEARCH_WORK, SEARCH_WORK, SHRINK_WORK, difficulty};
use crate::base::search::Stopped;
use crate::model::logic::Method;

impl Reasoner {
    /// `None` if nothing is forced, or if nothing was found to be within `patience`.
    pub fn by_search(&mut self, patience: u64) -> Result<Option<Deduction>, Stopped> {
        let mut cores = self.forced_slots(patience)?;
        cores.sort_by_key(|(_, instances)| instances.len());
        let mut found = Vec::new();
        for (slot, instances) in cores.into_iter().take(CORES_SHRUNK) {
            let (instances, wrong) = (self.nearest_first(slot, instances), !self.board.slots[slot].right);
            let instances = self.judge().shrink(instances, Some(wrong), SHRINK_WORK / (2 * CORES_SHRUNK as u64))?;
            let finding = Finding { lit: !wrong, grounds: self.board.selectors_of(&instances), cases: 0 };
            let deduction = Deduction::new(&self.board, vec![finding], Method::Search, difficulty::SEARCH);
            found.push(Deduction { strain: instances.len() as u32, ..deduction });
        }
        Ok(found.into_iter().min_by_key(Deduction::rank))
    }

    fn nearest_first(&self, slot: usize, mut instances: Vec<usize>) -> Vec<usize> {
        let board = &self.board;
        instances
            .sort_by_cached_key(|&instance| board.extent(board.scopes[instance].slots.iter().copied().chain([slot])));
        instances
    }

    /// Some slots that are forced, each with instances that force it.
    fn forced_slots(&mut self, patience: u64) -> Result<Vec<(usize, Vec<usize>)>, Stopped> {
        let (board, instances) = (self.board.clone(), self.instances.clone());
        let mut doubtful = self.open_slots().collect_vec();
        let judge = self.judge();
        let (start, mut budget, mut forced) = (judge.work(), FIRST_SEARCH_WORK, Vec::new());
        while forced.is_empty() && !doubtful.is_empty() {
            let mut waiting = std::mem::take(&mut doubtful);
            while let Some(slot) = waiting.pop() {
                if judge.work() - start > if forced.is_empty() { patience } else { SEARCH_WORK } {
                    return Ok(forced);
                }
                match judge.rule(&instances, Some(!board.slots[slot].right), budget)? {
                    Ruling::Impossible(used) => forced.push((slot, used)),
                    Ruling::Unknown => doubtful.push(slot),
                    Ruling::Possible => {
                        for slots in [&mut waiting, &mut doubtful] {
                            slots.retain(|&slot| judge.solver.is_true(board.slots[slot].right));
                        }
                        // A solution that differs in much saves many searches.
                        waiting.iter().for_each(|&slot| judge.solver.prefer(!board.slots[slot].right));
                    }
                }
            }
            budget = budget.saturating_mul(2);
        }
        Ok(forced)
    }
}
