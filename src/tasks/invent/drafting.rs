//! A draft is made in stages: rooms, the file's sketch, a solution of that layout, and the clues that follow from it.
//! A genre has some of these stages. A change redoes one of them near a cell, and then the later ones.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::Inventor;
use super::canvas::Canvas;
use super::form::{Built, Choices, Sheet, is_mute};
use super::plan::{Source, refusal};
use super::rooms::{self, FREE, Partition};
use super::tuning::{FIRST_SOLUTION_WORK, FRESH_LAYOUTS, LAYOUT_MOVES};
use crate::base::sorting::OrderByKey;
use crate::geometry::Cell;
use crate::language::{BLANK, ConstraintPuzzle, Offer, Sketch, Sketcher};
use crate::model::logic::{Logic, Term};
use crate::solvers::cdcl::SatResult;
use crate::syntax::{Aid, Site};
use crate::{Error, Setting, Solution, message};

#[derive(Clone, Default)]
pub(super) struct Draft {
    /// If they can change by themselves, and not only with the sketch.
    rooms: Option<Partition>,
    sketch: Option<Drawing>,
    /// The clues that come before the solution.
    pub layout: Sheet,
    /// The layout's puzzle and a solution of it, if any clue follows from that.
    solved: Option<(Built, Drawing)>,
    pub sheet: Sheet,
    /// What a solution of the sheet is likely to be.
    pub likely: Option<Solution>,
    /// The stage that has no solution, if the draft got no further.
    pub stuck: Option<Arc<ConstraintPuzzle>>,
}

#[derive(Clone)]
struct Drawing {
    canvas: Rc<RefCell<Canvas>>,
    solution: Solution,
}

impl Inventor {
    /// `None` if the file refuses it, or if it takes too long.
    pub fn first_draft(&mut self) -> Result<Option<Draft>, Error> {
        if !self.plan.has(Source::Rooms) {
            return self.random_draft();
        }
        // Drawing new rooms costs far less than mending those that have no solution.
        for _ in 1..FRESH_LAYOUTS {
            match self.random_draft()? {
                Some(Draft { stuck: Some(_), .. }) => {}
                draft => return Ok(draft),
            }
        }
        let Some(plan) = self.plan.with_larger_rooms() else { return self.random_draft() };
        self.plan = Arc::new(plan);
        self.first_draft()
    }

    fn random_draft(&mut self) -> Result<Option<Draft>, Error> {
        let mut draft = Draft { layout: self.plan.kept.clone(), ..Draft::default() };
        if let Some((_, rooms)) = self.plan.rooms.as_ref().filter(|_| self.plan.has(Source::Rooms)) {
            draft.rooms = Some(rooms.random(&mut self.random));
        }
        if self.plan.has(Source::Scattered) {
            self.scatter(&mut draft.layout)?;
        }
        self.write_rooms(&mut draft);
        if self.is_size_refused(&draft.layout) {
            self.impossibility = draft.rooms.is_none().then(|| self.gave_up());
            return Ok(None);
        }
        self.with_new_layout(draft, None)
    }

    /// Whether the file objects to a board with no clues yet, which it does not at the size of its sample.
    fn is_size_refused(&mut self, layout: &Sheet) -> bool {
        let (plan, (sample, sheet)) = (&self.plan, &*self.plan.sample);
        if !plan.is_resized() || plan.has(Source::Sketched) || plan.has(Source::Scattered) {
            return false;
        }
        let Err(objection) = plan.form.build(layout) else { return false };
        let room =
            |(spot, label): (usize, &Option<_>)| label.clone().filter(|_| sample.field_of(spot).site == Site::Rooms);
        self.objection = Some(objection);
        sample.build(&sheet.iter().enumerate().map(room).collect()).is_ok()
    }

    /// `None` also if nothing has changed.
    pub fn changed(&mut self, old: &Draft, near: Cell) -> Result<Option<Draft>, Error> {
        let (plan, mut draft) = (self.plan.clone(), Draft { stuck: None, ..old.clone() });
        let has_layout = draft.rooms.is_some() || draft.sketch.is_some() || plan.has(Source::Scattered);
        let is_last_stage = |this: &mut Self| !has_layout || this.random.below(100) >= LAYOUT_MOVES;
        let draft = if draft.solved.is_some() && is_last_stage(self) {
            self.solved_again(draft, near)?
        } else if draft.sketch.is_some() && (draft.rooms.is_none() || draft.solved.is_some() || is_last_stage(self)) {
            self.sketched_again(draft, near)?
        } else if let Some(((_, rooms), old_rooms)) = plan.rooms.as_ref().zip(old.rooms.as_ref()) {
            let used = old.likely.as_ref().map_or(Vec::new(), cells_in_use);
            let is_quiet = |cell| used.binary_search(&cell).is_err();
            draft.rooms = rooms.changed(old_rooms, near, is_quiet, &mut self.random);
            if draft.rooms.is_some() { self.with_new_layout(draft, Some(near))? } else { None }
        } else if plan.has(Source::Scattered) && self.move_label(&mut draft.layout, near) {
            self.solved_anew(draft, Some(near))?
        } else {
            None
        };
        Ok(draft.filter(|draft| draft.sheet != old.sheet))
    }

    fn with_new_layout(&mut self, mut draft: Draft, near: Option<Cell>) -> Result<Option<Draft>, Error> {
        let plan = self.plan.clone();
        self.write_rooms(&mut draft);
        let has_only_seeded_rooms = draft.rooms.is_some() && !plan.has(Source::Rooms);
        if !plan.has(Source::Sketched) || has_only_seeded_rooms {
            return self.solved_anew(draft, near);
        }
        let Sketch { puzzle, preferences, .. } = self.sketch(&draft.layout)?;
        let (old, preferences) = (draft.sketch.take(), if self.is_choosy { preferences } else { Logic::default() });
        draft.sketch = self.drawing(&Arc::new(puzzle), &preferences, old.as_ref().zip(near), &mut draft)?;
        match draft.sketch {
            Some(_) => self.with_sketched_clues(draft, near),
            None => Ok(as_far_as_it_got(draft)),
        }
    }

    fn write_rooms(&self, draft: &mut Draft) {
        if let Some(((field, _), rooms)) = self.plan.rooms.as_ref().zip(draft.rooms.as_ref()) {
            let spots = self.plan.form.fields[*field].spots.clone();
            spots.zip(rooms::names(rooms)).for_each(|(spot, name)| draft.layout[spot] = Some(name));
        }
    }

    fn sketched_again(&mut self, mut draft: Draft, near: Cell) -> Result<Option<Draft>, Error> {
        draft.sketch = draft.sketch.map(|old| self.redrawn(old, near)).transpose()?;
        self.with_sketched_clues(draft, Some(near))
    }

    /// The sketch reads the rooms, but none of the clues that it gives.
    fn with_sketcher<T>(&self, layout: &Sheet, task: impl FnOnce(Sketcher<'_>) -> T) -> T {
        let (form, mut unsketched) = (&self.plan.form, layout.clone());
        for field in self.plan.fields_from(Source::Sketched) {
            unsketched[form.fields[field].spots.clone()].fill(None);
        }
        let params = &form.params(&unsketched);
        task(Sketcher { file: &form.example.file, params, board: &form.board, level: self.level })
    }

    /// The file's sketch, with the setter's controls as more rules.
    fn sketch(&self, layout: &Sheet) -> Result<Sketch, Error> {
        let (plan, form) = (&self.plan, &self.plan.form);
        let as_offer = |(spot, label): (usize, &Option<Arc<str>>)| {
            let (param, cells) = (form.field_of(spot).name.clone(), form.spots[spot].cells.clone());
            label.as_ref().map(|label| Offer { param, cells, labels: vec![label.to_string()] })
        };
        let kept = plan.kept.iter().enumerate().filter_map(as_offer).collect_vec();
        let mut sketch = self.with_sketcher(layout, |sketcher| sketcher.sketch(&kept))?;
        let mut presences = vec![None; form.spots.len()];
        for (param, cells, presence) in &sketch.presences {
            let spot = form.field_named(param).and_then(|field| form.spot_at(field, cells));
            spot.inspect(|&spot| presences[spot] = Some(*presence));
        }
        let logic = &mut sketch.puzzle.logic;
        let pairs = (0..presences.len()).filter_map(|spot| presences[spot].zip(presences[plan.partner(spot)]));
        let mut controls = pairs.map(|(own, partner)| logic.terms.implies(own, partner)).collect_vec();
        let counted = plan.counted_fields().into_iter().flat_map(|field| form.fields[field].spots.clone());
        let counted: Option<Vec<Term>> = counted.map(|spot| presences[spot]).collect();
        if let Some((wanted, counted)) = plan.clue_count.as_ref().zip(counted)
            && let Ok(count) = logic.terms.sum(counted.into_iter().map(|presence| (1, presence)), 0)
        {
            controls.push(logic.terms.at_least(count, *wanted.start() as i64));
            // Thinning may still take some away.
            if !plan.counted_fields().iter().any(|&field| plan.is_thinned(field)) {
                controls.push(logic.terms.at_most(count, (*wanted.end()).min(form.spots.len()) as i64));
            }
        }
        let instances = controls.into_iter().map(|condition| (condition, [].into(), [].into()));
        logic.add_rule(message!("the-kept-clues"), None, plan.first().span.clone(), instances);
        Ok(sketch)
    }

    fn with_sketched_clues(&mut self, mut draft: Draft, near: Option<Cell>) -> Result<Option<Draft>, Error> {
        let (plan, Some(drawing)) = (self.plan.clone(), draft.sketch.clone()) else { return Ok(None) };
        let offers = self.with_sketcher(&draft.layout, |sketcher| sketcher.offers(&drawing.solution))?;
        let (choices, old) = (plan.form.choices(offers, &draft.layout), draft.layout.clone());
        self.choose(choices, &old, near, &mut draft.layout);
        if let Some((field, rooms)) = plan.rooms.as_ref().filter(|_| !plan.has(Source::Rooms)) {
            let labels = &draft.layout[plan.form.fields[*field].spots.clone()];
            let number = |label| labels.iter().flatten().unique().position(|own| own == label);
            let seeds: Partition = labels.iter().map(|label| label.as_ref().and_then(number).unwrap_or(FREE)).collect();
            let is_whole = !seeds.contains(&FREE);
            draft.rooms = Some(rooms.grown(seeds, &mut self.random));
            self.write_rooms(&mut draft);
            // Rooms that have grown around a sketch change by themselves from now on.
            if is_whole { draft.rooms = None } else { draft.sketch = None }
        }
        if draft.sketch.is_some() && near.is_some() && draft.layout == old {
            return Ok(None);
        }
        draft.likely = Some(drawing.solution);
        self.solved_anew(draft, near)
    }

    /// The fields that follow from a solution of the layout. A sketched wall gets its number so.
    fn derived_fields(&self, layout: &Sheet) -> Vec<usize> {
        let form = &self.plan.form;
        let has_mute = |field: usize| layout[form.fields[field].spots.clone()].iter().flatten().any(|it| is_mute(it));
        let is_derived = |&field: &usize| match self.plan.sources[field] {
            Source::Complete | Source::Thinned => true,
            Source::Reserve => self.uses_reserve,
            Source::Sketched => form.fields[field].is_derived && !self.is_sketch_final && has_mute(field),
            _ => false,
        };
        (0..form.fields.len()).filter(is_derived).collect()
    }

    fn solved_anew(&mut self, mut draft: Draft, near: Option<Cell>) -> Result<Option<Draft>, Error> {
        if self.derived_fields(&draft.layout).is_empty() {
            return Ok(Some(Draft { sheet: draft.layout.clone(), solved: None, ..draft }));
        }
        let Some(built) = self.built(&draft.layout, true)? else { return Ok(None) };
        let old = draft.solved.take().map(|(_, drawing)| drawing);
        let Some(drawing) = self.drawing_of(&built, old.as_ref().zip(near), &mut draft)? else {
            return Ok(as_far_as_it_got(draft));
        };
        self.with_derived_clues(Draft { solved: Some((built, drawing)), ..draft }, near)
    }

    fn solved_again(&mut self, mut draft: Draft, near: Cell) -> Result<Option<Draft>, Error> {
        let Some((built, old)) = draft.solved.take() else { return Ok(None) };
        draft.solved = Some((built, self.redrawn(old, near)?));
        self.with_derived_clues(draft, Some(near))
    }

    fn with_derived_clues(&mut self, mut draft: Draft, near: Option<Cell>) -> Result<Option<Draft>, Error> {
        let (plan, fields) = (self.plan.clone(), self.derived_fields(&draft.layout));
        let Some((built, Drawing { solution, .. })) = &draft.solved else { return Ok(None) };
        let mut choices = plan.form.derived(&draft.layout, built, solution, |field| fields.contains(&field))?;
        let is_sketched = |spot: usize| plan.sources[plan.form.spots[spot].field] == Source::Sketched;
        let says_more = |labels: &[String]| labels.iter().any(|label| label != BLANK && !is_mute(label));
        let is_mute_wall = |spot: usize| draft.layout[spot].as_deref().is_some_and(is_mute);
        choices.retain(|(spot, labels)| !is_sketched(*spot) || is_mute_wall(*spot) && says_more(labels));
        self.is_sketch_final |= near.is_none() && !choices.iter().any(|&(spot, _)| is_sketched(spot));

        let old = std::mem::replace(&mut draft.sheet, draft.layout.clone());
        self.choose(choices, &old, near, &mut draft.sheet);
        let is_optional = |spot: &usize| plan.kept[*spot].is_none() && self.is_removable(*spot);
        let strays = plan.unpartnered(&draft.sheet).filter(is_optional).collect_vec();
        strays.into_iter().for_each(|spot| draft.sheet[spot] = None);
        draft.likely = Some(solution.clone());
        self.obey_preferences(&mut draft.sheet, &old)?;
        Ok(Some(draft))
    }

    pub fn is_removable(&self, spot: usize) -> bool {
        matches!(self.plan.sources[self.plan.form.spots[spot].field], Source::Thinned | Source::Reserve)
    }

    /// Writes one of the labels that each spot may have, and a mute one only if there is no other. Away from a change,
    /// the old label stays if it can.
    fn choose(&mut self, choices: Choices, old: &Sheet, near: Option<Cell>, sheet: &mut Sheet) {
        let plan = self.plan.clone();
        for (spot, mut labels) in choices.into_iter().filter(|&(spot, _)| plan.kept[spot].is_none()) {
            let cells = &plan.form.spots[spot].cells;
            labels.retain(|label| label != BLANK);
            if labels.iter().any(|label| !is_mute(label)) {
                labels.retain(|label| !is_mute(label));
            }
            // A clue on a link that holds both ways round is given only once.
            let reversed = || plan.form.spot_at(plan.form.spots[spot].field, &[cells[1], cells[0]]);
            if plan.form.field_of(spot).site == Site::Links
                && reversed().is_some_and(|it| it < spot && sheet[it].is_some())
            {
                labels.clear();
            }
            let is_far = near.is_none_or(|near| !cells.contains(&near));
            let stays = |label: &Arc<str>| is_far && labels.iter().any(|own| **own == **label);
            let stayed = old.get(spot).cloned().flatten().filter(stays);
            sheet[spot] = stayed.or_else(|| Some(labels.get(self.random.below(labels.len()))?.as_str().into()));
        }
    }

    /// Takes clues away, new ones first, until the file's preferences about clues hold or none is left to take.
    fn obey_preferences(&mut self, sheet: &mut Sheet, old: &Sheet) -> Result<(), Error> {
        let plan = self.plan.clone();
        while !self.clue_preferences.is_empty() {
            let Some(built) = self.built(sheet, true)? else { break };
            let mut clues = (0..sheet.len())
                .filter(|&it| sheet[it].is_some() && plan.kept[it].is_none() && self.is_removable(it))
                .collect_vec();
            self.random.shuffle(&mut clues);
            clues.order_by_key(|&spot| old.get(spot).is_some_and(Option::is_some));
            let before = sheet.clone();
            for cells in self.broken_preferences(&built)? {
                let is_about = |spot: &&usize| {
                    cells.is_empty() || plan.form.spots[**spot].cells.iter().any(|it| cells.contains(it))
                };
                let mut about = clues.iter().filter(is_about);
                if let Some(&spot) = about.clone().next().filter(|_| about.all(|&spot| sheet[spot].is_some())) {
                    (sheet[spot], sheet[plan.partner(spot)]) = (None, plan.kept[plan.partner(spot)].clone());
                }
            }
            if *sheet == before {
                break;
            }
        }
        Ok(())
    }

    /// The cells of each instance of a `prefer` statement that the clues break.
    pub fn broken_preferences(&self, built: &Built) -> Result<Vec<Vec<Cell>>, Error> {
        let Some(aids) = built.puzzle.aids.as_ref().filter(|_| !self.clue_preferences.is_empty()) else {
            return Ok(Vec::new());
        };
        let preferences = aids.evaluate(&self.clue_preferences, &built.puzzle.logic.terms)?;
        Ok(preferences.instances.iter().filter(|it| it.condition == Term::FALSE).map(|it| it.cells.to_vec()).collect())
    }

    /// A random solution of a puzzle with few or no clues.
    pub fn random_solution(&mut self, built: &Built) -> Result<Option<Solution>, Error> {
        Ok(self.drawing_of(built, None, &mut Draft::default())?.map(|drawing| drawing.solution))
    }

    fn drawing_of(
        &mut self,
        built: &Built,
        like: Option<(&Drawing, Cell)>,
        draft: &mut Draft,
    ) -> Result<Option<Drawing>, Error> {
        let puzzle = &built.puzzle;
        let Some(aids) = puzzle.aids.as_ref().filter(|aids| !aids.statements(Aid::Prefer).is_empty()) else {
            return self.drawing(puzzle, &Logic::default(), like, draft);
        };
        let mut preferences = aids.evaluate(&aids.statements(Aid::Prefer), &puzzle.logic.terms)?;
        let logic = Logic { terms: std::mem::take(&mut preferences.terms), ..puzzle.logic.clone() };
        let puzzle = ConstraintPuzzle::new(puzzle.grid.clone(), puzzle.packing.clone(), logic);
        self.drawing(&Arc::new(puzzle), &preferences, like, draft)
    }

    /// A solution on a new canvas. If there is none, the draft is stuck.
    fn drawing(
        &mut self,
        puzzle: &Arc<ConstraintPuzzle>,
        preferences: &Logic,
        like: Option<(&Drawing, Cell)>,
        draft: &mut Draft,
    ) -> Result<Option<Drawing>, Error> {
        let puzzle = &self.plan.target.as_ref().map_or(Ok(puzzle.clone()), |target| target.imposed_on(puzzle))?;
        let is_first_stage = draft.rooms.is_none() && draft.sketch.is_none() && !self.plan.has(Source::Scattered);
        let budget = if is_first_stage { FIRST_SOLUTION_WORK } else { self.appraiser.budget };
        let likely = like.map(|(old, _)| &old.solution).or(draft.likely.as_ref());
        self.appraiser.count_building(puzzle);
        let mut canvas = match Canvas::new(puzzle, preferences, likely, budget, &self.appraiser.options)? {
            Ok(canvas) => canvas,
            Err(outcome) if is_first_stage => {
                self.impossibility =
                    Some(if outcome == SatResult::Paused { self.gave_up() } else { self.no_solution() });
                return Ok(None);
            }
            Err(outcome) => {
                self.appraiser.work += if outcome == SatResult::Paused { budget } else { 0 };
                draft.stuck = (outcome == SatResult::Unsatisfiable).then(|| puzzle.clone());
                return Ok(None);
            }
        };
        let solution = match like {
            Some((old, near)) => canvas.redraw(&old.solution, near, &mut self.random)?,
            None => canvas.draw(&mut self.random)?,
        };
        self.appraiser.work += canvas.work();
        Ok(Some(Drawing { canvas: Rc::new(RefCell::new(canvas)), solution }))
    }

    fn redrawn(&mut self, old: Drawing, near: Cell) -> Result<Drawing, Error> {
        let before = old.canvas.borrow().work();
        let solution = old.canvas.borrow_mut().redraw(&old.solution, near, &mut self.random)?;
        self.appraiser.work += old.canvas.borrow().work() - before;
        Ok(Drawing { solution, ..old })
    }

    /// Why the rules have no solution before anything has been drawn at random.
    pub fn no_solution(&self) -> Error {
        let plan = &self.plan;
        let is_kept = plan.kept.iter().any(Option::is_some);
        // A sketch allows less than the rules do, so it proves nothing about the puzzle.
        if plan.has(Source::Sketched) && (is_kept || plan.has_controls()) {
            refusal(message!("sketch-has-no-solution")).with_hint(message!("ask-for-less"))
        } else if plan.target.is_some() {
            Error::unsolvable(message!("picture-breaks-rules"))
        } else if is_kept {
            Error::unsolvable(message!("kept-clues-have-no-solution"))
        } else {
            let error = refusal(match plan.has(Source::Sketched) {
                true => message!("no-good-puzzle-at-size"),
                false => message!("no-solution-at-size"),
            });
            error.with_hint(message!("try-another-size", size = Setting::Size)).at(&plan.first().span)
        }
    }
}

/// A draft that is stuck is still worth mending.
fn as_far_as_it_got(draft: Draft) -> Option<Draft> {
    draft.stuck.is_some().then(|| Draft { sheet: draft.layout.clone(), ..draft })
}

/// The cells where a solution has something other than false, in order.
fn cells_in_use(solution: &Solution) -> Vec<Cell> {
    let values = solution.values().filter(|(.., value)| *value != Some(false.into()));
    let placed = solution.placements().iter().flat_map(|placement| placement.cells());
    values.flat_map(|(_, place, _)| place.cells()).chain(placed).sorted().collect()
}
