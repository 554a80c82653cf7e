//! A puzzle as explanations see it: places with their right and wrong values, and what each instance reads.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::tuning::{LARGEST_GLOBAL_SCOPE, LARGEST_SCOPE, MOST_MARKED_VALUES};
use crate::compile::logic::{Encoding, Pieces, Selectors};
use crate::language::{ConstraintPuzzle, Packing};
use crate::model::logic::{Instance, Logic, Term, TermForm, Variable};
use crate::solvers::cdcl::{Lit, Solver};
use crate::{Cell, Error, Placement, SearchOptions, Solution};

/// Something that has one of a few values.
pub(super) struct Slot {
    pub subject: Subject,
    pub cells: Vec<Cell>,
    /// That it has its value in the solution. All that is forced agrees with that.
    pub right: Lit,
    /// That it has each other value or, if those are many, any of them.
    pub wrong: Vec<Lit>,
}

pub(super) enum Subject {
    Value(Variable, i64),
    /// One of the solution's.
    Placement(Placement),
    /// A cell that the solution leaves empty, in a puzzle that has nothing but marks.
    Gap(Cell),
    /// A helper, or what a rule reads of the pieces. No position holds it.
    Aside,
}

impl Slot {
    pub fn is_sought(&self) -> bool {
        !matches!(self.subject, Subject::Aside)
    }
}

/// What an instance reads.
pub(super) struct Scope {
    /// Sorted. It has none of a group's places, and is empty if there are too many.
    pub slots: Vec<usize>,
    /// Whether it reads more than those.
    pub is_global: bool,
    /// Whether it is also about no cell in particular, as a `loop` is.
    pub is_everywhere: bool,
}

/// What a literal says.
#[derive(Clone, Copy, Default)]
pub(super) enum Meaning {
    #[default]
    Nothing,
    /// This instance holds.
    Selector(usize),
    /// This slot, which is sought, has its right value.
    Entry(usize),
    /// A slot does not have one of its wrong values.
    Mark,
}

pub(super) struct Board {
    /// With any objective as one more rule.
    pub logic: Logic,
    pub slots: Vec<Slot>,
    /// By instance.
    pub scopes: Vec<Scope>,
    pub selectors: Vec<Lit>,
    /// It is only ever copied.
    pub solver: Solver,
    /// The pieces that the puzzle gives.
    pub givens: Vec<Placement>,
    /// Whether the pieces bear on one another by more than the instances say.
    pub has_hidden_ties: bool,
    meanings: Vec<Meaning>,
}

impl Board {
    /// `solution` has the values of the helpers and of any objective.
    pub fn new(puzzle: &Arc<ConstraintPuzzle>, solution: &Solution, options: &SearchOptions) -> Result<Self, Error> {
        let (givens, puzzle) = (puzzle.as_set()?.placements, puzzle.spelt_out()?);
        let logic = puzzle.logic.with_optimum(solution.objective);
        let compiled = puzzle.packing.as_ref().map(Packing::compile).transpose()?;
        let pieces = compiled.as_ref().map_or(Pieces::None, Pieces::Sought);
        let mut encoding = Encoding::new(&logic, pieces, Selectors::EachInstance, options)?;
        encoding.check_size_to_explain()?;
        let mut slots = value_slots(&logic, solution, &mut encoding)?;

        let (mut slot_of_term, evaluation) = (FxHashMap::default(), puzzle.evaluate(solution));
        let first_mark = slots.len();
        slots.extend(puzzle.marks().map_or(Ok(Vec::new()), |_| mark_slots(&puzzle, solution, &mut encoding))?);
        let slot_of_cell: FxHashMap<Cell, usize> =
            (first_mark..slots.len()).map(|slot| (slots[slot].cells[0], slot)).collect();
        for (term, form) in puzzle.logic.terms.iter() {
            let cells = match *form {
                TermForm::Covered(cell) | TermForm::PieceAt(cell) if slot_of_cell.contains_key(&cell) => {
                    slot_of_term.insert(term, slot_of_cell[&cell]);
                    continue;
                }
                TermForm::Flag(variable) | TermForm::Number(variable) => {
                    slot_of_term.insert(term, variable.index());
                    continue;
                }
                TermForm::Covered(cell) => vec![cell],
                TermForm::Together(ends) => ends.to_vec(),
                _ => continue,
            };
            let holds = encoding.literal(term)?;
            let right = if evaluation.holds(term) { holds } else { !holds };
            slot_of_term.insert(term, slots.len());
            slots.push(Slot { subject: Subject::Aside, cells, right, wrong: vec![!right] });
        }
        let placed: FxHashSet<&Placement> = solution.placements().iter().filter(|_| puzzle.marks().is_none()).collect();
        for (placement, right) in encoding.placements().filter(|(placement, _)| placed.contains(placement)) {
            let (subject, cells) = (Subject::Placement(placement.clone()), placement.cells().collect());
            slots.push(Slot { subject, cells, right, wrong: vec![!right] });
        }

        let scope = |instance| options.poll().map(|()| scope_of(&logic, instance, &slot_of_term));
        let scopes = logic.instances.iter().map(scope).try_collect()?;
        let (selectors, solver) = (encoding.selectors().to_vec(), std::mem::take(encoding.solver()));
        let meanings = meanings(&slots, &selectors, &solver);
        let has_hidden_ties = compiled.is_some_and(|rest| puzzle.marks().is_none() || !rest.only_plans_cells());
        Ok(Self { logic, slots, scopes, selectors, solver, givens, has_hidden_ties, meanings })
    }

    pub fn meaning(&self, lit: Lit) -> Meaning {
        self.meanings[lit.index()]
    }

    /// The slots that any of these instances reads, in order.
    pub fn slots_of(&self, instances: &[usize]) -> Vec<usize> {
        instances.iter().flat_map(|&instance| &self.scopes[instance].slots).copied().sorted_unstable().dedup().collect()
    }

    pub fn selectors_of(&self, instances: &[usize]) -> Vec<Lit> {
        instances.iter().map(|&instance| self.selectors[instance]).collect()
    }

    /// The instances whose selectors are among these literals.
    pub fn instances_among(&self, lits: &[Lit]) -> Vec<usize> {
        let instance =
            |&lit: &Lit| if let Meaning::Selector(instance) = self.meaning(lit) { Some(instance) } else { None };
        lits.iter().filter_map(instance).collect()
    }

    /// How far apart these slots lie: the height, width and depth of the box around them, added up.
    pub fn extent(&self, slots: impl Iterator<Item = usize> + Clone) -> u32 {
        let cells = slots.flat_map(|slot| &self.slots[slot].cells);
        let side = |along: fn(&Cell) -> i32| {
            cells.clone().map(along).minmax().into_option().map_or(0, |(low, high)| high.abs_diff(low))
        };
        side(|cell| cell.row) + side(|cell| cell.column) + side(|cell| cell.layer)
    }
}

/// One for each variable, in order.
fn value_slots(logic: &Logic, solution: &Solution, encoding: &mut Encoding) -> Result<Vec<Slot>, Error> {
    let mut slots = Vec::new();
    for unknown in logic.unknowns.iter() {
        for (place, variable) in unknown.entries() {
            let value = solution.values.get(variable).expect("a search gives every variable a value");
            let right = encoding.has_value(variable, value)?;
            let wrong = if let Some(alternatives) = encoding.alternatives(variable, value)? {
                alternatives
            } else if (3..=MOST_MARKED_VALUES).contains(&unknown.domain.len()) {
                let others = unknown.domain.values().filter(|&other| other != value);
                others.map(|other| encoding.has_value(variable, other)).try_collect()?
            } else {
                vec![!right]
            };
            let subject = if unknown.is_helper { Subject::Aside } else { Subject::Value(variable, value) };
            slots.push(Slot { subject, cells: place.cells().collect(), right, wrong });
        }
    }
    Ok(slots)
}

/// One for each cell that a mark can be on. Its values are the marks, and none at all unless it must be covered.
fn mark_slots(puzzle: &ConstraintPuzzle, solution: &Solution, encoding: &mut Encoding) -> Result<Vec<Slot>, Error> {
    let placed: FxHashSet<&Placement> = solution.placements().iter().collect();
    let marks = encoding.placements().map(|(placement, lit)| (placement.first_cell(), (placement.clone(), lit)));
    let mut slots = Vec::new();
    for (cell, marks) in marks.into_group_map().into_iter().sorted_by_key(|&(cell, _)| cell) {
        let empty = !encoding.covered(cell)?;
        let (subject, right) = match marks.iter().find(|(placement, _)| placed.contains(placement)) {
            Some((placement, lit)) => (Subject::Placement(placement.clone()), *lit),
            None if puzzle.has_only_pieces() => (Subject::Gap(cell), empty),
            None => (Subject::Aside, empty),
        };
        let can_be_empty = encoding.solver().value(empty) != Some(false);
        let values = marks.iter().map(|&(_, lit)| lit).chain(can_be_empty.then_some(empty));
        let wrong = match values.clone().count() {
            3..=MOST_MARKED_VALUES => values.filter(|&value| value != right).collect(),
            _ => vec![!right],
        };
        slots.push(Slot { subject, cells: vec![cell], right, wrong });
    }
    Ok(slots)
}

/// It stays out of groups, since every cell may have a rule about a group of the whole board.
fn scope_of(logic: &Logic, instance: &Instance, slot_of_term: &FxHashMap<Term, usize>) -> Scope {
    let (mut slots, mut is_global) = (Vec::new(), false);
    let (mut waiting, mut seen) = (vec![instance.condition], FxHashSet::default());
    while let Some(term) = waiting.pop().filter(|_| slots.len() <= LARGEST_SCOPE) {
        let form = logic.terms.form(term);
        let slot = slot_of_term.get(&term).copied();
        slots.extend(slot.filter(|slot| !slots.contains(slot)));
        let reads_many_pieces = slot.is_none() && matches!(form, TermForm::PieceAt(_) | TermForm::Copies(_));
        is_global |= form.graph().is_some() || reads_many_pieces;
        form.for_each_operand(|operand| waiting.extend(seen.insert(operand).then_some(operand)));
    }
    if slots.len() > if is_global { LARGEST_GLOBAL_SCOPE } else { LARGEST_SCOPE } {
        (slots, is_global) = (Vec::new(), true);
    }
    slots.sort_unstable();
    let is_about_groups =
        || logic.terms.reached_from([instance.condition]).iter().any(|&term| logic.terms.form(term).graph().is_some());
    let is_everywhere = is_global && instance.cells.is_empty() && is_about_groups();
    Scope { slots, is_global, is_everywhere }
}

fn meanings(slots: &[Slot], selectors: &[Lit], solver: &Solver) -> Vec<Meaning> {
    let mut meanings = vec![Meaning::Nothing; 2 * solver.variable_count()];
    for slot in slots {
        slot.wrong.iter().for_each(|&wrong| meanings[(!wrong).index()] = Meaning::Mark);
    }
    for (index, slot) in slots.iter().enumerate().filter(|(_, slot)| slot.is_sought()) {
        meanings[slot.right.index()] = Meaning::Entry(index);
    }
    for (instance, selector) in selectors.iter().enumerate() {
        meanings[selector.index()] = Meaning::Selector(instance);
    }
    meanings
}
