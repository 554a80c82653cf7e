//! The last resort: a value that only a search shows to be forced.

use itertools::Itertools;

use super::deduction::Deduction;
use super::judge::Ruling;
use super::prober::Finding;
use super::reasoner::Reasoner;
use super::tuning::{CORE_WORK, FIRST_SEARCH_WORK, LOOSE_PUZZLE_WORK, SEARCH_WORK, difficulty};
use crate::base::search::Stopped;
use crate::model::logic::Method;

impl Reasoner {
    /// `None` if nothing is forced, or if it gave up: after `patience`, or sooner once it knows of a second solution.
    pub fn by_search(&mut self, patience: u64) -> Result<Option<Deduction>, Stopped> {
        let cores = self.forced_slots(patience)?;
        let Some((slot, instances)) = cores.into_iter().min_by_key(|(_, instances)| instances.len()) else {
            return Ok(None);
        };
        let (instances, right) = (self.nearest_first(slot, instances), self.board.slots[slot].right);
        let instances = self.judge().shrink(instances, Some(!right), CORE_WORK)?;
        let finding = Finding { lit: right, grounds: self.board.selectors_of(&instances), cases: 0 };
        Ok(Some(Deduction::new(&self.board, vec![finding], Method::Search, difficulty::SEARCH)))
    }

    fn nearest_first(&self, slot: usize, mut instances: Vec<usize>) -> Vec<usize> {
        let board = &self.board;
        instances
            .sort_by_cached_key(|&instance| board.extent(board.scopes[instance].slots.iter().copied().chain([slot])));
        instances
    }

    /// Some slots that are forced, each with instances that force it.
    fn forced_slots(&mut self, mut patience: u64) -> Result<Vec<(usize, Vec<usize>)>, Stopped> {
        let (board, instances) = (self.board.clone(), (0..self.board.first_pattern).collect_vec());
        let mut doubtful = self.open_slots().collect_vec();
        let judge = self.judge();
        let (start, mut budget, mut forced) = (judge.work(), FIRST_SEARCH_WORK, Vec::new());
        while forced.is_empty() && !doubtful.is_empty() {
            let mut waiting = std::mem::take(&mut doubtful);
            while let Some(slot) = waiting.pop() {
                if judge.work() - start > if forced.is_empty() { patience } else { SEARCH_WORK } {
                    self.has_given_up = forced.is_empty();
                    return Ok(forced);
                }
                match judge.rule(&instances, Some(!board.slots[slot].right), budget)? {
                    Ruling::Impossible(used) => forced.push((slot, used)),
                    Ruling::Unknown => doubtful.push(slot),
                    Ruling::Possible => {
                        patience = patience.min(LOOSE_PUZZLE_WORK);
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
