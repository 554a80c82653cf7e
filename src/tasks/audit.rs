//! A setter's check of a puzzle: whether it has one solution, which clues it could do without, and which it lacks.

use std::sync::Arc;

use itertools::Itertools;

use super::explain::{Look, Route};
use super::invent::{Appraiser, Built, Form, Measure, Sheet, Thinner, is_mute, undeclared_clues};
use super::logic::Backbone;
use super::solve::{SolutionSearch, first_solutions};
use super::tuning::{SOLUTIONS_AUDITED, SOLUTIONS_TO_SUGGEST_FOR};
use crate::base::sorting::OrderByKey;
use crate::language::{BLANK, CheckedPuzzle, ConstraintPuzzle};
use crate::model::logic::{Logic, Variable};
use crate::syntax::Site;
use crate::{Cell, Error, Level, Message, Placement, SearchOptions, Solution, ToMessage, message};

/// A clue that an [`Audit`](crate::Audit) finds spare, or suggests.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AuditedClue {
    /// The param that it is in. A sentence has none, and nor has a piece or a value of the solution.
    pub param: Option<String>,
    /// As in a [`PossibleClue`](crate::PossibleClue), but the clue of a room has one cell.
    pub cells: Vec<Cell>,
    /// Its label, the name of its piece, or its sentence. A clue on a link has none.
    pub label: Message,
    /// For a spare clue that cannot go altogether, the label that would do in its place.
    pub could_be: Option<String>,
    pub(crate) site: Site,
}

#[derive(Clone, Default)]
pub(crate) struct Report {
    /// All of them, unless there are [`SOLUTIONS_AUDITED`] or more.
    pub solutions: Vec<Solution>,
    pub level: Option<Level>,
    pub rating: Option<f64>,
    pub spare: Vec<AuditedClue>,
    pub differences: Vec<Cell>,
    pub suggestions: Vec<AuditedClue>,
}

impl Report {
    pub fn has_all_solutions(&self) -> bool {
        self.solutions.len() < SOLUTIONS_AUDITED
    }
}

pub(crate) fn audit(checked: &CheckedPuzzle, options: &SearchOptions) -> Result<Report, Error> {
    let built = Built::from(checked.clone());
    let puzzle = &built.puzzle;
    let mut report = Report { solutions: first_solutions(puzzle, SOLUTIONS_AUDITED, options)?, ..Report::default() };
    let undeclared = undeclared_clues(checked)?.filter(|_| puzzle.has_rules());
    let form = Form::new(checked, &puzzle.grid, undeclared.map(|undeclared| undeclared.picture))?;
    let mut appraiser = Appraiser::new(&puzzle.grid, options);
    appraiser.budget = u64::MAX;
    let mut auditor = Auditor { sheet: form.as_set()?, form: &form, built: &built, appraiser };
    match &report.solutions[..] {
        [] => {}
        [solution] => {
            let (level, rating) = Route::new(puzzle, &puzzle.as_set()?.into(), solution, options)?.grade();
            (report.level, report.rating) = (level, rating.map(|rating| rating.number()));
            report.spare = auditor.spare_clues(solution)?;
            if form.fields.iter().all(|field| !field.is_declared) {
                report.spare.extend(spare_pieces(puzzle, options)?);
            }
        }
        several => {
            let differences = differences(puzzle, &report, options)?;
            let suggest = |solution| auditor.missing_clues(solution, &differences);
            let some = several.iter().step_by(several.len().div_ceil(SOLUTIONS_TO_SUGGEST_FOR));
            let ways: Vec<_> = some.map(suggest).try_collect()?;
            let fewest = ways.into_iter().flatten().min_by_key(Vec::len);
            report.suggestions = fewest.map_or_else(|| missing_entries(puzzle, &several[0], options), Ok)?;
            report.differences = differences;
        }
    }
    Ok(report)
}

struct Auditor<'a> {
    form: &'a Form,
    sheet: Sheet,
    built: &'a Built,
    appraiser: Appraiser,
}

impl Auditor<'_> {
    /// Those that can each go, or say less, while all the others stay.
    fn spare_clues(&mut self, solution: &Solution) -> Result<Vec<AuditedClue>, Error> {
        let (form, mut spare) = (self.form, Vec::new());
        let choices = form.derived(&self.sheet, self.built, solution, |_| true)?;
        let is_clue = |spot: &usize| self.sheet[*spot].is_some() && form.field_of(*spot).site != Site::Rooms;
        for spot in (0..self.sheet.len()).filter(is_clue) {
            let labels = choices.iter().filter(|(own, _)| *own == spot).flat_map(|(_, labels)| labels);
            let mute = labels.filter(|label| is_mute(label) && self.sheet[spot].as_deref() != Some(label)).take(1);
            for leftover in [None].into_iter().chain(mute.map(Some)) {
                let removal = vec![(spot, leftover.map(|label| label.as_str().into()))];
                let mut thinner = Thinner::new(form, &self.sheet, solution, vec![removal]);
                if thinner.is_enough(&[0], Measure::Search, &mut self.appraiser)? {
                    spare.push(AuditedClue { could_be: leftover.cloned(), ..self.clue(&self.sheet, spot) });
                    break;
                }
            }
        }
        Ok(spare)
    }

    /// Clues that leave this solution alone, of which none can be spared. `None` if even all that follow do not.
    fn missing_clues(&mut self, solution: &Solution, differences: &[Cell]) -> Result<Option<Vec<AuditedClue>>, Error> {
        let (form, sheet, mut full) = (self.form, &self.sheet, self.sheet.clone());
        let is_used = |field: usize| form.labelled(sheet, field).next().is_some();
        let is_wanted =
            |field: usize| is_used(field) || form.fields[field].site.is_drawn() || !(0..form.fields.len()).any(is_used);
        // Where clues shape the board, a new one would make another puzzle, so only a mute one can be improved.
        let shaping = form.example.file.sketched_clues().map(|(clue, _)| &clue.param.text).collect_vec();
        for (spot, labels) in form.derived(sheet, self.built, solution, is_wanted)? {
            let may_be_blank =
                !shaping.contains(&&form.field_of(spot).name) || labels.iter().any(|label| label == BLANK);
            let is_open = sheet[spot].as_deref().map_or(may_be_blank || !form.field_of(spot).site.is_drawn(), is_mute);
            if let Some(label) = labels.iter().find(|label| *label != BLANK && !is_mute(label)).filter(|_| is_open) {
                full[spot] = Some(label.as_str().into());
            }
        }
        let mut added = (0..full.len()).filter(|&spot| full[spot] != sheet[spot]).collect_vec();
        // Those that are tried last are the likeliest to stay.
        let is_at_hand = |spot: usize| form.spots[spot].cells.iter().any(|cell| differences.contains(cell));
        added.order_by_key(|&spot| (is_used(form.spots[spot].field), is_at_hand(spot)));
        let removals = added.iter().map(|&spot| vec![(spot, sheet[spot].clone())]).collect();
        let mut thinner = Thinner::new(form, &full, solution, removals);
        if added.is_empty() || !thinner.is_enough(&[], Measure::Search, &mut self.appraiser)? {
            return Ok(None);
        }
        thinner.thin(Measure::Search, &mut self.appraiser, &|_| {})?;
        let needed = (0..added.len()).filter(|removal| !thinner.made.contains(removal)).map(|removal| added[removal]);
        Ok(Some(needed.sorted().map(|spot| self.clue(&full, spot)).collect()))
    }

    fn clue(&self, sheet: &Sheet, spot: usize) -> AuditedClue {
        let (field, cells) = (self.form.field_of(spot), self.form.spots[spot].cells.clone());
        let (param, label) = match &self.form.sentences {
            Some(sentences) => (None, sentences.all[spot].words.to_message()),
            None => (Some(field.name.clone()), sheet[spot].as_deref().unwrap_or_default().into()),
        };
        AuditedClue { param, cells, label, could_be: None, site: field.site }
    }
}

fn of_entry(label: impl Into<Message>, cells: impl Iterator<Item = Cell>) -> AuditedClue {
    AuditedClue { param: None, cells: cells.collect(), label: label.into(), could_be: None, site: Site::Cells }
}

/// A value by what the board draws for it, or else by the name of its unknown.
fn as_drawn(logic: &Logic, variable: Variable, value: i64) -> Message {
    let unknown = logic.unknown_of(variable);
    let is_alone = logic.unknowns.iter().filter(|other| !other.is_helper).count() == 1;
    match (Look::of(logic, unknown), value) {
        (Look::Shading, 1) if is_alone => message!("audit-shading"),
        (Look::Symbol(symbol), 1) if is_alone => symbol.to_message(),
        (Look::Link | Look::Fence, 1) | (Look::Border, 0) if is_alone => message!("audit-line"),
        (Look::Border, _) if is_alone => message!("audit-no-border"),
        (Look::Writing, _) if is_alone => unknown.entry(value).to_string().into(),
        _ => format!("{} = {}", unknown.name, unknown.entry(value)).into(),
    }
}

/// The given pieces that can each be taken off the board.
fn spare_pieces(puzzle: &ConstraintPuzzle, options: &SearchOptions) -> Result<Vec<AuditedClue>, Error> {
    let Some(packing) = puzzle.packing.as_ref().filter(|packing| packing.has_givens()) else { return Ok(Vec::new()) };
    let bare =
        Arc::new(ConstraintPuzzle::new(puzzle.grid.clone(), Some(packing.without_givens()), puzzle.logic.clone()));
    let (givens, mut spare) = (puzzle.as_set()?, Vec::new());
    for piece in givens.placements() {
        let mut others = givens.clone();
        others.placements.retain(|other| other != piece);
        if first_solutions(&Arc::new(bare.at(&others.into())), 2, options)?.len() == 1 {
            spare.push(of_entry(piece.piece(), piece.cells()));
        }
    }
    Ok(spare)
}

/// The values and the placements of one solution that another lacks.
fn unshared<'a>(
    one: &'a Solution,
    other: &'a Solution,
    puzzle: &'a ConstraintPuzzle,
) -> (Vec<Variable>, Vec<&'a Placement>) {
    let variables = puzzle.logic.found_variables().filter(|&it| one.values.get(it) != other.values.get(it));
    (variables.collect(), one.placements().iter().filter(|it| !other.placements().contains(it)).collect())
}

/// The cells at which solutions differ. Of a packing with very many, only those that are listed count.
fn differences(puzzle: &Arc<ConstraintPuzzle>, report: &Report, options: &SearchOptions) -> Result<Vec<Cell>, Error> {
    let needs_search = !report.has_all_solutions() && puzzle.packing.is_none();
    let shared = if needs_search { Backbone::new(puzzle, options)?.next()? } else { None };
    let first = &report.solutions[0];
    let cells_of = |(variables, placements): (Vec<Variable>, Vec<&Placement>)| {
        let of_values = variables.into_iter().flat_map(|variable| puzzle.logic.place_of(variable).cells());
        of_values.chain(placements.into_iter().flat_map(Placement::cells)).collect_vec()
    };
    let others = report.solutions.iter().chain(&shared);
    let pairs = others.flat_map(|other| [unshared(first, other, puzzle), unshared(other, first, puzzle)]);
    Ok(pairs.flat_map(cells_of).filter(|&cell| puzzle.grid.contains(cell)).sorted().dedup().collect())
}

/// Values and pieces of a solution that leave no other once they are given, for a puzzle whose clues cannot do that.
fn missing_entries(
    puzzle: &Arc<ConstraintPuzzle>,
    solution: &Solution,
    options: &SearchOptions,
) -> Result<Vec<AuditedClue>, Error> {
    let (mut given, mut entries) = (puzzle.blank(), Vec::new());
    loop {
        let left = first_solutions(&Arc::new(puzzle.at(&given.clone().into())), 2, options)?;
        let mut differing = left.iter().map(|other| unshared(solution, other, puzzle));
        match differing.find(|(variables, placements)| variables.len() + placements.len() > 0) {
            Some((_, placements)) if !placements.is_empty() => {
                given.placements.push(placements[0].clone());
                entries.push(of_entry(puzzle.shown_name(placements[0].piece()), placements[0].cells()));
            }
            Some((variables, _)) => {
                // A mark is easier to print than its absence.
                let variable =
                    variables.iter().copied().find(|&it| solution.values.get(it) != Some(0)).unwrap_or(variables[0]);
                let value = solution.values.get(variable);
                given.values.set(variable, value);
                let said = as_drawn(&puzzle.logic, variable, value.unwrap_or(0));
                entries.push(of_entry(said, puzzle.logic.place_of(variable).cells()));
            }
            // What is left has all that the solution has, so no piece can tell them apart.
            None => return Ok(if left.len() == 1 { entries } else { Vec::new() }),
        }
    }
}
