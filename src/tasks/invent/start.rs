//! The sheet that an attempt starts from.

use std::sync::Arc;

use itertools::Itertools;

use super::Inventor;
use super::appraisal::Measure;
use super::template::{Label, Sheet, Template};
use super::tuning::{ALL_BENDING_WORK, BENDING_WORK, FIRST_SOLUTION_WORK, LARGEST_CLUE};
use crate::language::{Body, ConstraintPuzzle};
use crate::model::logic::{self, Sort};
use crate::solvers::cdcl::SatResult;
use crate::{Error, Setting, Solution, message};

impl Inventor {
    pub fn start(&mut self) -> Result<Sheet, Error> {
        if let Some(blank) = self.blank_puzzle() {
            self.template.check_size(&self.template.blank())?;
            if let Some(sheet) = self.every_clue_of_a_solution(&blank)? {
                return Ok(sheet);
            }
            self.check_solvable_at_this_size(&blank)?;
        }
        if !self.template.others.is_empty() {
            return Err(self.template.not_one_picture());
        }
        if self.template.palette().is_empty() {
            self.template.check_size(&self.template.blank())?;
            let error = self.template.refusal(message!("no-labels-to-learn"));
            return Err(error.with_hint(message!("no-labels-to-learn-hint")));
        }
        let sheet = if self.template.is_rooms { self.random_rooms() } else { self.random_labels() };
        // The rules may refuse these very labels, and the search will then mend that.
        self.template.build(&sheet).map_or(Ok(()), |_| self.template.check_size(&sheet))?;
        Ok(sheet)
    }

    /// Some rules have no solution until there are clues, so this compares with the example's size.
    fn check_solvable_at_this_size(&self, blank: &Arc<ConstraintPuzzle>) -> Result<(), Error> {
        let outcome = |puzzle| self.solved(puzzle, FIRST_SOLUTION_WORK).map(|(_, outcome)| outcome);
        let as_given = Template::new(&self.template.example, None)?;
        let Some(example) = as_given.build(&as_given.blank()) else { return Ok(()) };
        if outcome(blank)? == SatResult::Unsatisfiable && outcome(&example)? == SatResult::Satisfiable {
            return Err(self
                .template
                .refusal(message!("no-solution-at-size"))
                .with_hint(message!("try-another-size", size = Setting::Size)));
        }
        Ok(())
    }

    /// Where the other clues leave one solution, a new picture would only give the same puzzle again.
    pub fn check_other_clues(&self) -> Result<(), Error> {
        let is_settled = !self.template.others.is_empty() && self.is_good(&self.template.blank(), Measure::Search)?;
        if is_settled { Err(self.template.not_one_picture()) } else { Ok(()) }
    }

    /// The rules with no clues, if clues only add to them: each instance reads at most one, and they move no unknown.
    fn blank_puzzle(&self) -> Option<Arc<ConstraintPuzzle>> {
        let template = &self.template;
        let blank = template.build(&template.blank()).filter(|_| template.has_blanks())?;
        let mut labelled = template.blank();
        for (&cell, label) in template.cells.iter().zip(template.sample.iter().cycle()) {
            labelled[template.index(cell)].clone_from(label);
        }
        let Some(labelled) = template.build(&labelled) else { return Some(blank) };
        let reads_one = |instance| template.clues_of(&labelled, instance).all_equal();
        let only_adds =
            blank.blank().values.is_for(&labelled.logic.unknowns) && labelled.logic.instances.iter().all(reads_one);
        only_adds.then_some(blank)
    }

    fn every_clue_of_a_solution(&mut self, blank: &Arc<ConstraintPuzzle>) -> Result<Option<Sheet>, Error> {
        let Some(solution) = self.random_solution(blank)? else { return Ok(None) };
        let mut palette = self.template.palette();
        self.random.shuffle(&mut palette);
        let mut sheet = self.template.blank();
        let labels = palette.iter().cloned().chain(self.further_labels(blank)).unique();
        let unlabelled = self.fit(&mut sheet, self.template.cells.clone(), &solution, labels)?;
        Ok((unlabelled.len() < self.template.cells.len()).then_some(sheet))
    }

    /// Where clues are numbers or the values of an unknown, the example need not show them all.
    fn further_labels(&self, blank: &ConstraintPuzzle) -> Vec<Label> {
        let spoken = self.template.palette().into_iter().filter(|label| !self.template.mute_labels().contains(label));
        let spoken = spoken.map(|label| logic::Label::read(&label)).collect_vec();
        let unknowns = blank.logic.unknowns.iter().filter(|unknown| unknown.sort != Sort::Truth);
        let takes_them = |unknown: &&logic::Unknown| spoken.iter().all(|label| unknown.value_of(label).is_some());
        let values = unknowns.filter(takes_them).flat_map(|unknown| {
            unknown.domain.values().take(LARGEST_CLUE as usize).map(|value| unknown.entry(value).to_string())
        });
        let are_numbers = spoken.iter().all(|label| matches!(label, logic::Label::Number(_)));
        let numbers = (0..=LARGEST_CLUE).filter(|_| are_numbers).take(self.numbers_to_try());
        values.chain(numbers.map(|number| number.to_string())).map_into().collect()
    }

    /// A clue of a larger board may be larger than the example's.
    fn numbers_to_try(&self) -> usize {
        let Body::Constraints(example) = &self.template.example.body else { return 0 };
        let largest = self.template.palette().iter().filter_map(|label| label.parse::<usize>().ok()).max().unwrap_or(0);
        let growth = self.template.cells.len().div_ceil(example.grid.volume().max(1));
        largest.saturating_add(5).saturating_mul(2 * growth)
    }

    /// A solver left to itself finds a dull solution, such as a tiny loop. This one is bent to a random value at one
    /// place after another, wherever that is quick to do.
    fn random_solution(&mut self, blank: &Arc<ConstraintPuzzle>) -> Result<Option<Solution>, Error> {
        let (mut session, SatResult::Satisfiable) = self.solved(blank, FIRST_SOLUTION_WORK)? else { return Ok(None) };
        let mut solution = session.encoding.solution();
        session.encoding.solver().randomise(self.random.next_u64());
        if session.solve(&[], self.budget())? == SatResult::Satisfiable {
            solution = session.encoding.solution();
        }
        let mut variables = session.found_variables();
        self.random.shuffle(&mut variables);
        let (limit, mut assumed) = (session.encoding.work() + ALL_BENDING_WORK, Vec::new());
        let budget = BENDING_WORK * (1 + variables.len() as u64 / 200);
        for variable in variables {
            if session.encoding.work() >= limit {
                break;
            }
            let domain = &blank.logic.unknown_of(variable).domain;
            let Some(value) = domain.values().nth(self.random.below(domain.len())) else { continue };
            assumed.push(session.encoding.has_value(variable, value)?);
            if solution.values.get(variable) == Some(value) {
                continue;
            }
            match session.solve(&assumed, budget)? {
                SatResult::Satisfiable => solution = session.encoding.solution(),
                _ => _ = assumed.pop(),
            }
        }
        Ok(Some(solution))
    }

    /// The example's labels and blanks, shuffled, and repeated if the board is larger.
    fn random_labels(&mut self) -> Sheet {
        let (mut sample, mut cells) = (self.template.sample.clone(), self.template.cells.clone());
        self.random.shuffle(&mut sample);
        self.random.shuffle(&mut cells);
        let mut sheet = self.template.blank();
        for (cell, label) in cells.into_iter().zip(sample.into_iter().cycle()) {
            sheet[self.template.index(cell)] = label;
        }
        sheet
    }

    /// Rooms of the example's mean size or, if it has one for each row, as many as the rows. They grow in turn.
    fn random_rooms(&mut self) -> Sheet {
        let (template, mut cells) = (&self.template, self.template.cells.clone());
        let (rooms, example) = (template.palette().len(), template.example.shared_grid());
        let scaled = (rooms * cells.len() + template.sample.len() / 2) / template.sample.len();
        let count = if rooms == example.rows() { template.board.rows() } else { scaled }.clamp(1, cells.len());
        self.random.shuffle(&mut cells);
        let spare_names = (1..).map(|number| Label::from(number.to_string()));
        let names = template.palette().into_iter().chain(spare_names).unique().take(count);
        let mut frontiers = names.zip(&cells).map(|(name, &seed)| (name, vec![seed])).collect_vec();
        let mut sheet = template.blank();
        while !frontiers.is_empty() {
            for (name, frontier) in &mut frontiers {
                frontier.retain(|&cell| sheet[template.index(cell)].is_none());
                if !frontier.is_empty() {
                    let cell = frontier.swap_remove(self.random.below(frontier.len()));
                    sheet[template.index(cell)] = Some(name.clone());
                    frontier.extend(template.board.neighbours(cell));
                }
            }
            frontiers.retain(|(_, frontier)| !frontier.is_empty());
        }
        sheet
    }
}
