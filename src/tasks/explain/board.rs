//! A puzzle as explanations see it: places with their right and wrong values, and what each instance reads.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::patterns::{add_patterns, check_patterns};
use super::tallies::Tallies;
use super::tuning::{LARGEST_GLOBAL_SCOPE, LARGEST_SCOPE, MOST_MARKED_VALUES};
use crate::base::sorting::OrderedByKey;
use crate::compile::logic::{Alternative, Encoding, Pieces, Selectors};
use crate::language::{ConstraintPuzzle, Packing};
use crate::model::logic::{Evaluation, Instance, Logic, Term, TermForm, Variable};
use crate::solvers::cdcl::{Lit, Solver};
use crate::{Cell, Error, Placement, SearchOptions, Solution};

/// Something that has one of a few values.
pub(super) struct Slot {
    pub subject: Subject,
    pub cells: Vec<Cell>,
    /// Whether a position holds it.
    pub is_sought: bool,
    /// That it has its value in the solution. All that is forced agrees with that.
    pub right: Lit,
    /// That it has each other value or, if those are many, any of them.
    pub wrong: Vec<Lit>,
    /// The right value, and then the wrong ones. `None` stands for several.
    pub values: Vec<Option<i64>>,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Subject {
    Variable(Variable),
    /// What a cell holds in a puzzle of marks: 1 more than the index of the piece, or 0. It has the solution's mark.
    Mark(Option<Placement>),
    /// Whether a piece lies as it does in the solution.
    Placement(Placement),
    /// Whether one piece covers the slot's one cell, or both of its two.
    Covered,
}

impl Slot {
    fn new(subject: Subject, cells: Vec<Cell>, is_sought: bool, right: (i64, Lit), wrong: Vec<Alternative>) -> Self {
        let values = [Some(right.0)].into_iter().chain(wrong.iter().map(|&(value, _)| value)).collect();
        // With two values there are no candidates to keep, since ruling one out settles the other.
        let wrong = if wrong.len() < 2 { vec![!right.1] } else { wrong.into_iter().map(|(_, lit)| lit).collect() };
        Self { subject, cells, is_sought, right: right.1, wrong, values }
    }

    fn of_truth(subject: Subject, cells: Vec<Cell>, is_sought: bool, lit: Lit, holds: bool) -> Self {
        let right = if holds { lit } else { !lit };
        Self::new(subject, cells, is_sought, (holds.into(), right), vec![(Some((!holds).into()), !right)])
    }

    pub fn has_candidates(&self) -> bool {
        self.wrong.len() > 1
    }

    /// Each value, with the literal that says that it has it.
    pub fn choices(&self) -> impl Iterator<Item = Alternative> + '_ {
        self.values.iter().copied().zip([self.right].into_iter().chain(self.wrong.iter().copied()))
    }
}

/// That a slot has a value, or lacks it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Fact {
    pub slot: usize,
    /// `None` is any of those that have no literal of their own.
    pub value: Option<i64>,
    pub holds: bool,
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
enum Meaning {
    #[default]
    Nothing,
    /// This instance holds.
    Selector(u32),
    /// The slot has, or lacks, the value at this position among its own.
    Fact { slot: u32, choice: u32, holds: bool },
}

pub(super) struct Board {
    /// With any objective as one more rule, and then the file's patterns.
    pub logic: Logic,
    /// The instances from this one on are patterns.
    pub first_pattern: usize,
    pub slots: Vec<Slot>,
    /// By instance.
    pub scopes: Vec<Scope>,
    pub selectors: Vec<Lit>,
    pub tallies: Tallies,
    /// It is only ever copied.
    pub solver: Solver,
    /// The pieces that the puzzle gives.
    pub givens: Vec<Placement>,
    /// Whether the pieces bear on one another by more than the instances say.
    pub has_hidden_ties: bool,
    /// Whether anything can be known that is no entry of a position.
    pub has_marks: bool,
    slot_of_term: FxHashMap<Term, usize>,
    meanings: Vec<Meaning>,
}

impl Board {
    /// `solution` has the values of the helpers and of any objective.
    pub fn new(puzzle: &Arc<ConstraintPuzzle>, solution: &Solution, options: &SearchOptions) -> Result<Self, Error> {
        let (givens, as_written, puzzle) = (puzzle.as_set()?.placements, puzzle, puzzle.spelt_out()?);
        let mut logic = puzzle.logic.with_optimum(solution.objective);
        let first_pattern = logic.instances.len();
        add_patterns(as_written, &mut logic)?;
        let placements = puzzle.packing.as_ref().map(|_| solution.placements());
        let evaluation = Evaluation::new(&logic.terms, &solution.values, placements);
        check_patterns(&logic, &logic.instances[first_pattern..], &evaluation)?;
        let compiled = puzzle.packing.as_ref().map(Packing::compile).transpose()?;
        let pieces = compiled.as_ref().map_or(Pieces::None, Pieces::Sought);
        let mut encoding = Encoding::new(&logic, pieces, Selectors::EachInstance, options)?;
        encoding.check_size_to_explain()?;
        let mut slots = value_slots(&logic, solution, &mut encoding)?;

        let (mut slot_of_term, first_mark) = (FxHashMap::default(), slots.len());
        slots.extend(puzzle.marks().map_or(Ok(Vec::new()), |_| mark_slots(&puzzle, solution, &mut encoding))?);
        let slot_of_cell: FxHashMap<Cell, usize> =
            (first_mark..slots.len()).map(|slot| (slots[slot].cells[0], slot)).collect();
        for (term, form) in logic.terms.iter() {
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
            slot_of_term.insert(term, slots.len());
            slots.push(Slot::of_truth(Subject::Covered, cells, false, encoding.literal(term)?, evaluation.holds(term)));
        }
        let placed: FxHashSet<&Placement> = solution.placements().iter().filter(|_| puzzle.marks().is_none()).collect();
        for (placement, lit) in encoding.placements().filter(|(placement, _)| placed.contains(placement)) {
            let (subject, cells) = (Subject::Placement(placement.clone()), placement.cells().collect());
            slots.push(Slot::of_truth(subject, cells, true, lit, true));
        }

        let scope = |instance| options.poll().map(|()| scope_of(&logic, instance, &slot_of_term));
        let scopes = logic.instances.iter().map(scope).try_collect()?;
        let (selectors, solver) = (encoding.selectors().to_vec(), std::mem::take(encoding.solver()));
        let mut board = Self {
            meanings: meanings(&slots, &selectors, &solver),
            has_hidden_ties: compiled.is_some_and(|rest| puzzle.marks().is_none() || !rest.only_plans_cells()),
            has_marks: slots.iter().any(|slot| slot.has_candidates() || !slot.is_sought),
            tallies: Tallies::default(),
            logic,
            first_pattern,
            slots,
            scopes,
            selectors,
            solver,
            givens,
            slot_of_term,
        };
        board.tallies = Tallies::new(&board);
        Ok(board)
    }

    pub fn fact(&self, lit: Lit) -> Option<Fact> {
        let Meaning::Fact { slot, choice, holds } = self.meanings[lit.index()] else { return None };
        Some(Fact { slot: slot as usize, value: self.slots[slot as usize].values[choice as usize], holds })
    }

    /// The slot of a literal that is a fact.
    pub fn slot_of(&self, lit: Lit) -> &Slot {
        &self.slots[self.fact(lit).expect("the literal is about a slot").slot]
    }

    /// The slot, if the literal says that one which is sought has its right value.
    pub fn entry(&self, lit: Lit) -> Option<usize> {
        let Meaning::Fact { slot, choice: 0, holds: true } = self.meanings[lit.index()] else { return None };
        Some(slot as usize).filter(|&slot| self.slots[slot].is_sought)
    }

    /// Whether the literal rules out a wrong value, and is no entry.
    pub fn is_mark(&self, lit: Lit) -> bool {
        let Meaning::Fact { slot, choice, holds } = self.meanings[lit.index()] else { return false };
        let slot = &self.slots[slot as usize];
        if slot.has_candidates() { choice > 0 && !holds } else { choice == 0 && holds && !slot.is_sought }
    }

    /// Whether the literal is a fact that can be put into words, which those about helpers cannot.
    pub fn is_sayable(&self, lit: Lit) -> bool {
        let is_helper = |slot: &Slot| !slot.is_sought && matches!(slot.subject, Subject::Variable(_));
        self.fact(lit).is_some_and(|fact| !is_helper(&self.slots[fact.slot]))
    }

    /// The slot whose value a term is.
    pub fn slot_of_term(&self, term: Term) -> Option<usize> {
        self.slot_of_term.get(&term).copied()
    }

    /// The literal of a condition that only says which value one slot has.
    pub fn lit_of(&self, condition: Term) -> Option<Lit> {
        let has = |term: Term, value: i64| {
            let mut choices = self.slots[self.slot_of_term(term)?].choices();
            choices.find(|&(own, _)| own == Some(value)).map(|(_, lit)| lit)
        };
        match *self.logic.terms.form(condition) {
            TermForm::Not(inner) => Some(!self.lit_of(inner)?),
            TermForm::Is(number, value) => has(number, value),
            _ if self.logic.terms.is_condition(condition) => Some(!has(condition, 0)?),
            _ => None,
        }
    }

    /// The slots that any of these instances reads, in order.
    pub fn slots_of(&self, instances: &[usize]) -> Vec<usize> {
        instances.iter().flat_map(|&instance| &self.scopes[instance].slots).copied().sorted_unstable().dedup().collect()
    }

    pub fn selectors_of(&self, instances: &[usize]) -> Vec<Lit> {
        instances.iter().map(|&instance| self.selectors[instance]).collect()
    }

    /// The instances whose selectors are among these literals, each once.
    pub fn instances_among<'a>(&self, lits: impl IntoIterator<Item = &'a Lit>) -> Vec<usize> {
        let instance = |lit: &Lit| match self.meanings[lit.index()] {
            Meaning::Selector(instance) => Some(instance as usize),
            _ => None,
        };
        lits.into_iter().filter_map(instance).sorted_unstable().dedup().collect()
    }

    /// Whether two lists of grounds are the same, or differ only in where one small rule with no clue is applied, as
    /// when a shaded cell clears each of its neighbours.
    pub fn is_one_thought(&self, some: &[Lit], others: &[Lit]) -> bool {
        let is_fact = |lit: &&Lit| self.fact(**lit).is_some();
        if !some.iter().filter(is_fact).eq(others.iter().filter(is_fact)) {
            return false;
        }
        let instances = self.instances_among(some.iter().chain(others));
        let is_small = |&instance: &usize| {
            self.scopes[instance].slots.len() == 2
                && self.logic.instances[instance].clues.is_empty()
                && instance < self.first_pattern
        };
        let is_one_rule = instances.iter().map(|&instance| self.logic.instances[instance].rule).all_equal();
        some == others || is_one_rule && instances.iter().all(is_small) && some.iter().any(|lit| is_fact(&lit))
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
            } else if unknown.domain.len() <= MOST_MARKED_VALUES {
                let others = unknown.domain.values().filter(|&other| other != value);
                others.map(|other| encoding.has_value(variable, other).map(|lit| (Some(other), lit))).try_collect()?
            } else {
                vec![(None, !right)]
            };
            let (subject, cells) = (Subject::Variable(variable), place.cells().collect());
            slots.push(Slot::new(subject, cells, !unknown.is_helper, (value, right), wrong));
        }
    }
    Ok(slots)
}

/// One for each cell that a mark can be on. Its values are the marks, and none at all unless it must be covered.
fn mark_slots(puzzle: &ConstraintPuzzle, solution: &Solution, encoding: &mut Encoding) -> Result<Vec<Slot>, Error> {
    let placed: FxHashSet<&Placement> = solution.placements().iter().collect();
    let marks = encoding.placements().map(|(placement, lit)| (placement.first_cell(), (placement.clone(), lit)));
    let mut slots = Vec::new();
    for (cell, marks) in marks.into_group_map().into_iter().ordered_by_key(|&(cell, _)| cell) {
        let empty = !encoding.covered(cell)?;
        let with_value = |(placement, lit): &(Placement, Lit)| (placement.piece_index() as i64 + 1, *lit);
        let mark = marks.iter().find(|(placement, _)| placed.contains(placement));
        let right = mark.map_or((0, empty), with_value);
        let can_be_empty = encoding.solver().suppose(&[empty]).is_ok();
        encoding.solver().retract(0);
        let values = marks.iter().map(with_value).chain(can_be_empty.then_some((0, empty)));
        let mut wrong = values.filter(|&other| other != right).map(|(value, lit)| (Some(value), lit)).collect_vec();
        if wrong.len() >= MOST_MARKED_VALUES {
            wrong = vec![(None, !right.1)];
        }
        let subject = Subject::Mark(mark.map(|(placement, _)| placement.clone()));
        slots.push(Slot::new(subject, vec![cell], mark.is_some() || puzzle.has_only_pieces(), right, wrong));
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
    // Two slots may share a literal, and then the one that is sought has the last word.
    for (index, slot) in slots.iter().enumerate().ordered_by_key(|(_, slot)| slot.is_sought) {
        let fact = |choice, holds| Meaning::Fact { slot: index as u32, choice, holds };
        meanings[(!slot.right).index()] = fact(0, false);
        for ((value, lit), choice) in slot.choices().zip(0..) {
            if slot.has_candidates() {
                meanings[(!lit).index()] = fact(choice, false);
            }
            if slot.has_candidates() || value.is_some() {
                meanings[lit.index()] = fact(choice, true);
            }
        }
    }
    for (selector, instance) in selectors.iter().zip(0..) {
        meanings[selector.index()] = Meaning::Selector(instance);
    }
    meanings
}
