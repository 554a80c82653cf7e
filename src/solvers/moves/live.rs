//! The placements and steps that matter from one start.
//!
//! Both passes pretend that pieces never block each other, so they keep all that is really possible. Going forwards,
//! that leaves a car only its own lane. Going backwards from the goal, it drops the corners that no box can leave.

use std::sync::Arc;

use itertools::Itertools;

use super::{Bit, Dead, Model, Step};

pub(super) struct Live {
    pub model: Arc<Model>,
    pub start: Vec<Bit>,
    /// The placements that are left, in order. A position in a search has one bit for each of these.
    pub bits: Vec<Bit>,
    /// For each placement of the model, its position in `bits`.
    numbers: Vec<Option<u32>>,
    /// The numbers of the steps that are left.
    pub steps: Vec<u32>,
    /// For each placement of the model, whether a piece may end there.
    pub is_home: Vec<bool>,
}

impl Live {
    pub fn reachable(model: &Arc<Model>, start: &[Bit]) -> Self {
        let mut is_home = vec![true; model.spots.len()];
        model.goal.forbidden.iter().for_each(|&bit| is_home[bit as usize] = false);
        let (steps, start) = ((0..model.steps.len() as u32).collect(), start.to_vec());
        let mut live = Self { model: model.clone(), start, bits: Vec::new(), numbers: Vec::new(), steps, is_home };
        live.keep_reachable();
        live
    }

    pub fn towards_goal(model: &Arc<Model>, start: &[Bit]) -> Result<Self, Dead> {
        let mut live = Self::reachable(model, start);
        live.narrow_homes();
        loop {
            let leads_home = live.leads_home();
            if let Some(&bit) = start.iter().find(|&&bit| !leads_home[bit as usize]) {
                return Err(Dead::Stranded(bit));
            }
            if live.bits.iter().all(|&bit| leads_home[bit as usize]) {
                return Ok(live);
            }
            let is_useful = |step: &Step| step.before().chain(step.after()).all(|bit| leads_home[bit as usize]);
            live.steps.retain(|&step| is_useful(&model.steps[step as usize]));
            live.keep_reachable();
        }
    }

    pub fn len(&self) -> usize {
        self.bits.len()
    }

    pub fn number(&self, bit: Bit) -> Option<u32> {
        self.numbers[bit as usize]
    }

    pub fn all_steps(&self) -> impl Iterator<Item = (u32, &Step)> + Clone {
        self.steps.iter().map(|&number| (number, &self.model.steps[number as usize]))
    }

    /// The least and the most pieces that each class can have.
    pub fn class_sizes(&self) -> Vec<[usize; 2]> {
        let mut sizes = self.model.census(&self.start).into_iter().map(|count| [count; 2]).collect_vec();
        for change in self.all_steps().flat_map(|(_, step)| &step.changes) {
            match *change {
                [Some(bit), None] => sizes[self.model.class_of(bit)][0] = 0,
                [None, Some(bit)] => sizes[self.model.class_of(bit)][1] = usize::MAX,
                _ => {}
            }
        }
        sizes
    }

    fn keep_reachable(&mut self) {
        let model = &*self.model;
        let mut is_reached = vec![false; model.spots.len()];
        // Each step waits on one placement that it needs, and moves on to the next when that is reached.
        let mut waiting: Vec<Vec<u32>> = vec![Vec::new(); model.spots.len()];
        self.start.iter().for_each(|&bit| is_reached[bit as usize] = true);
        let mut pending = std::mem::take(&mut self.steps);
        while let Some(number) = pending.pop() {
            let step = &model.steps[number as usize];
            if let Some(missing) = step.before().find(|&bit| !is_reached[bit as usize]) {
                waiting[missing as usize].push(number);
                continue;
            }
            self.steps.push(number);
            for bit in step.after() {
                is_reached[bit as usize] = true;
                pending.append(&mut waiting[bit as usize]);
            }
        }
        self.steps.sort_unstable();
        self.bits = is_reached.iter().positions(|&is_reached| is_reached).map(|bit| bit as Bit).collect();
        self.numbers = vec![None; model.spots.len()];
        self.bits.iter().zip(0..).for_each(|(&bit, number)| self.numbers[bit as usize] = Some(number));
    }

    /// If the goal needs one of some placements, and they are all of one piece, that piece cannot end elsewhere.
    fn narrow_homes(&mut self) {
        let (model, sizes) = (&*self.model, self.class_sizes());
        for tally in model.goal.tallies.iter().filter(|tally| tally.least > 0) {
            let is_possible = |&bit: &Bit| self.is_home[bit as usize] && self.number(bit).is_some();
            let choices = tally.weights.iter().map(|&(bit, _)| bit).filter(is_possible).collect_vec();
            let Ok(class) = choices.iter().map(|&bit| model.class_of(bit)).all_equal_value() else { continue };
            let is_elsewhere =
                |bit: &&Bit| sizes[class][1] == 1 && model.class_of(**bit) == class && !choices.contains(bit);
            self.bits.iter().filter(is_elsewhere).for_each(|&bit| self.is_home[bit as usize] = false);
        }
    }

    /// For each placement, whether steps can bring a piece from there to a home, or remove it.
    fn leads_home(&self) -> Vec<bool> {
        let mut leads_home = vec![false; self.model.spots.len()];
        let mut sources: Vec<Vec<Bit>> = vec![Vec::new(); leads_home.len()];
        let mut pending = self.bits.iter().copied().filter(|&bit| self.is_home[bit as usize]).collect_vec();
        for change in self.all_steps().flat_map(|(_, step)| &step.changes) {
            match *change {
                [Some(from), _] if self.is_home[from as usize] => {}
                [Some(from), Some(to)] => sources[to as usize].push(from),
                [Some(from), None] => pending.push(from),
                [None, _] => {}
            }
        }
        while let Some(bit) = pending.pop() {
            leads_home[bit as usize] = true;
            pending.append(&mut sources[bit as usize]);
        }
        leads_home
    }
}
