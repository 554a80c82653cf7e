//! Clues of which the file does not say how they follow from a solution. All that is known of them is the sample, so
//! its labels are tried: each in turn against a solution, or at random.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Inventor;
use super::appraisal::Appraisal;
use super::compromise::Compromise;
use super::form::{Built, Label, Sheet, is_mute};
use super::plan::{Plan, Source, refusal};
use super::tuning::{FIRST_SOLUTION_WORK, LARGEST_CLUE, LEAST_VARIETY};
use crate::geometry::Cell;
use crate::language::ConstraintPuzzle;
use crate::model::logic::{self, Instance, Sort};
use crate::{Error, Solution, message};

impl Plan {
    fn scattered_field(&self) -> Option<usize> {
        self.fields_from(Source::Scattered).next()
    }

    /// What the sample has in each of its cells.
    fn sample_labels(&self) -> &[Option<Label>] {
        let (form, sheet) = &*self.sample;
        self.scattered_field().map_or(&[], |field| &sheet[form.fields[field].spots.clone()])
    }

    /// The sample's labels, each once.
    fn palette(&self) -> Vec<Label> {
        self.sample_labels().iter().flatten().unique().cloned().collect()
    }

    /// What may take the place of a scattered clue that is not needed, the best first.
    pub fn scattered_blanks(&self) -> Vec<Option<Label>> {
        let blank = self.sample_labels().contains(&None).then_some(None);
        blank.into_iter().chain(self.palette().into_iter().find(|label| is_mute(label)).map(Some)).collect()
    }

    /// The spot of a cell, unless its clue must stay.
    fn free_spot(&self, cell: Cell) -> Option<usize> {
        self.form.spot_at(self.scattered_field()?, &[cell]).filter(|&spot| self.kept[spot].is_none())
    }

    /// The cells whose scattered labels an instance has read.
    pub fn scattered_clues_of<'a>(
        &'a self,
        puzzle: &'a ConstraintPuzzle,
        instance: &'a Instance,
    ) -> impl Iterator<Item = Cell> + 'a {
        let name = self.scattered_field().map(|field| &*self.form.fields[field].name);
        let is_ours = move |picture: usize| name.is_some() && puzzle.logic.pictures[picture].name.as_deref() == name;
        instance
            .clues
            .iter()
            .filter(move |clue| is_ours(clue.picture))
            .map(|clue| clue.cell)
            .filter(|&it| self.free_spot(it).is_some())
    }
}

/// How many places differ from the commonest value of their unknown. A tiny loop on a large board has few.
fn variety(solution: &Solution) -> usize {
    let uncommon = |values: &[Option<i64>]| values.len() - values.iter().counts().into_values().max().unwrap_or(0);
    solution.values.found().map(|(_, values)| uncommon(values)).sum()
}

impl Inventor {
    /// Scattered labels are easiest to settle by making the solution trivial, so it must be about as varied as the sample's.
    pub fn ask_for_variety(&mut self) -> Result<(), Error> {
        let (plan, budget) = (self.plan.clone(), std::mem::replace(&mut self.appraiser.budget, FIRST_SOLUTION_WORK));
        let (sample, _) = &*plan.sample;
        let solved = self.appraiser.solution(&Built::from(sample.example.clone()).puzzle)?;
        self.appraiser.budget = budget;
        let scale = plan.form.board.volume() as f64 / sample.board.volume().max(1) as f64;
        self.least_variety = solved.map_or(0, |solution| (variety(&solution) as f64 * scale * LEAST_VARIETY) as usize);
        Ok(())
    }

    /// By how much a solution falls short in variety.
    pub fn plainness(&self, solution: &Solution) -> usize {
        if self.least_variety == 0 { 0 } else { self.least_variety.saturating_sub(variety(solution)) }
    }

    pub fn scatter(&mut self, sheet: &mut Sheet) -> Result<(), Error> {
        let plan = self.plan.clone();
        let blank = self.blank_puzzle(sheet)?;
        let is_settled = |this: &mut Self, blank: &Built| {
            let appraisal = this.appraiser.appraise(&blank.puzzle, None, 0)?;
            Ok::<_, Error>(matches!(appraisal, Appraisal::Solvable(_, open) if open.is_empty()))
        };
        // Where the other clues leave one solution, a new picture would only give the same puzzle again.
        if !plan.others.is_empty() && blank.as_ref().map_or(Ok(true), |blank| is_settled(self, blank))? {
            let reason = message!("clues-in-several-params", param = plan.first().name, others = plan.other_names());
            return Err(refusal(reason).with_hint(message!("declare-clues")).at(&plan.first().span));
        }
        if let Some(blank) = blank {
            if let Some(solution) = self.random_solution(&blank)? {
                if self.add_every_clue(sheet, &blank, &solution)? {
                    return Ok(());
                }
            } else if self.sample_size_is_solvable()? {
                return Err(self.no_solution());
            }
        }
        if plan.palette().is_empty() {
            let error = refusal(message!("no-labels-to-learn")).with_hint(message!("no-labels-to-learn-hint"));
            return Err(error.at(&plan.first().span));
        }
        let (mut sample, mut spots) =
            (plan.sample_labels().to_vec(), plan.form.board.cells().filter_map(|it| plan.free_spot(it)).collect_vec());
        self.random.shuffle(&mut sample);
        self.random.shuffle(&mut spots);
        for (spot, label) in spots.into_iter().zip(sample.into_iter().cycle()) {
            self.write_with_partner(sheet, spot, label);
        }
        Ok(())
    }

    /// Some rules have no solution until there are clues, which says nothing against a size.
    pub fn sample_size_is_solvable(&mut self) -> Result<bool, Error> {
        let sample = self.plan.sample.clone();
        let Ok(blank) = sample.0.draft(&sample.0.blank()) else { return Ok(false) };
        Ok(self.appraiser.solution(&blank.puzzle)?.is_some())
    }

    /// The rules with no clues, if clues only add to them: each instance reads at most one, and they move no unknown.
    fn blank_puzzle(&mut self, sheet: &Sheet) -> Result<Option<Built>, Error> {
        let plan = self.plan.clone();
        let has_blanks = plan.sample_labels().contains(&None);
        let is_alone = !plan.has(Source::Complete) && !plan.has(Source::Thinned);
        let Some(blank) = self.built(sheet, true)?.filter(|_| has_blanks && is_alone) else { return Ok(None) };
        let mut labelled = sheet.clone();
        let spots = plan.form.board.cells().filter_map(|cell| plan.free_spot(cell));
        spots.zip(plan.sample_labels().iter().cycle()).for_each(|(spot, label)| labelled[spot].clone_from(label));
        let Ok(Built { puzzle: labelled, .. }) = plan.form.draft(&labelled) else { return Ok(Some(blank)) };
        let reads_one = |instance| plan.scattered_clues_of(&labelled, instance).all_equal();
        let has_same_unknowns = blank.puzzle.blank().values.is_for(&labelled.logic.unknowns);
        Ok((has_same_unknowns && labelled.logic.instances.iter().all(reads_one)).then_some(blank))
    }

    /// Returns whether any label agrees with the solution.
    fn add_every_clue(&mut self, sheet: &mut Sheet, blank: &Built, solution: &Solution) -> Result<bool, Error> {
        let (plan, before) = (self.plan.clone(), sheet.clone());
        let mut palette = plan.palette();
        self.random.shuffle(&mut palette);
        let labels = palette.into_iter().chain(self.further_labels(&blank.puzzle)).unique();
        self.fit(sheet, plan.form.board.cells().collect(), solution, labels)?;
        let strays = plan.unpartnered(sheet).filter(|&spot| plan.kept[spot].is_none()).collect_vec();
        strays.into_iter().for_each(|spot| sheet[spot] = None);
        Ok(*sheet != before)
    }

    /// Where clues are numbers or the values of an unknown, the sample need not show them all.
    fn further_labels(&self, blank: &ConstraintPuzzle) -> Vec<Label> {
        let spoken = self.plan.palette().into_iter().filter(|label| !is_mute(label));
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

    /// A clue of a larger board may be larger than the sample's.
    fn numbers_to_try(&self) -> usize {
        let largest = self.plan.palette().iter().filter_map(|label| label.parse::<usize>().ok()).max().unwrap_or(0);
        let growth = self.plan.form.board.volume().div_ceil(self.plan.sample.0.board.volume().max(1));
        largest.saturating_add(5).saturating_mul(2 * growth)
    }

    /// Gives each of these cells the first label that agrees with the solution. Returns the cells that got none.
    fn fit(
        &mut self,
        sheet: &mut Sheet,
        cells: Vec<Cell>,
        solution: &Solution,
        labels: impl IntoIterator<Item = Label>,
    ) -> Result<Vec<usize>, Error> {
        let plan = self.plan.clone();
        let mut spots = cells.into_iter().filter_map(|cell| plan.free_spot(cell)).collect_vec();
        for label in labels.into_iter() {
            if spots.is_empty() {
                break;
            }
            self.appraiser.options.poll()?;
            let mut trial = sheet.clone();
            spots.iter().for_each(|&spot| trial[spot] = Some(label.clone()));
            let Ok(Built { puzzle, .. }) = plan.form.draft(&trial) else { continue };
            self.appraiser.count_building(&puzzle);
            let agreeing = self.agreeing_clues(&puzzle, solution);
            let fitted = spots.extract_if(.., |spot| agreeing.get(&plan.form.spots[*spot].position) == Some(&true));
            fitted.for_each(|spot| sheet[spot] = Some(label.clone()));
        }
        Ok(spots)
    }

    /// For each clue that some instance reads, whether the solution keeps all those instances.
    fn agreeing_clues(&self, puzzle: &Arc<ConstraintPuzzle>, solution: &Solution) -> FxHashMap<Cell, bool> {
        let mut agrees = FxHashMap::default();
        if solution.values.is_for(&puzzle.logic.unknowns) {
            let evaluation = puzzle.evaluate(solution);
            for instance in &puzzle.logic.instances {
                for cell in self.plan.scattered_clues_of(puzzle, instance) {
                    *agrees.entry(cell).or_insert(true) &= evaluation.holds(instance.condition);
                }
            }
        }
        agrees
    }

    /// The sheet with other labels for the clues that a compromise breaks; and the same with those that have no such
    /// label made mute or blank.
    pub fn refitted(&mut self, sheet: &Sheet, compromise: &Compromise) -> Result<(Sheet, Sheet), Error> {
        let (mut refitted, mut palette) = (sheet.clone(), self.plan.palette());
        self.random.shuffle(&mut palette);
        let unfitted = self.fit(&mut refitted, compromise.wrong_clues.clone(), &compromise.solution, palette)?;
        let mut muted = refitted.clone();
        if let Some(mute) = self.plan.scattered_blanks().pop() {
            unfitted.into_iter().for_each(|spot| self.write_with_partner(&mut muted, spot, mute.clone()));
        }
        Ok((refitted, muted))
    }

    /// Moves, clears or changes the label of a cell. Returns whether the sheet is now different.
    pub fn move_label(&mut self, sheet: &mut Sheet, cell: Cell) -> bool {
        let (plan, before) = (self.plan.clone(), sheet.clone());
        let beside = self.pick(&plan.form.board.neighbours(cell).collect_vec()).and_then(|other| plan.free_spot(other));
        let Some(spot) = plan.free_spot(cell) else { return false };
        let label = match (self.random.below(10), beside) {
            (..3, Some(other)) => {
                self.write_with_partner(sheet, other, before[spot].clone());
                before[other].clone()
            }
            (..6, _) if sheet[spot].is_some() && plan.sample_labels().contains(&None) => None,
            _ => self.pick(&plan.sample_labels().iter().flatten().cloned().collect_vec()),
        };
        self.write_with_partner(sheet, spot, label);
        *sheet != before
    }

    /// Under a symmetry, the spot's partner gains or loses a clue with it.
    fn write_with_partner(&self, sheet: &mut Sheet, spot: usize, label: Option<Label>) {
        let partner = self.plan.partner(spot);
        if self.plan.kept[partner].is_none() && sheet[partner].is_some() != label.is_some() {
            sheet[partner].clone_from(&label);
        }
        sheet[spot] = label;
    }
}
