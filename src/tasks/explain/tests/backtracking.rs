//! A small search that shares nothing with the learning solver or its encoding.
//!
//! It strikes out each value under which a condition surely fails, and branches on the variable that failed last.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::ranges::{Range, range_of};
use crate::language::ConstraintPuzzle;
use crate::model::logic::{Assignment, Evaluation, Logic, Term, TermForm, Terms, Variable};
use crate::solvers::cdcl::Lit;
use crate::tasks::explain::board::{Board, Subject};
use crate::{Cell, Placement, Solution};

/// Plain backtracking cannot settle every step about areas, so one question gets this many terms and nodes to visit.
const MOST_WORK: usize = 3_000_000;

/// A puzzle in which each placement is one more variable.
pub struct Model<'a> {
    logic: &'a Logic,
    terms: Terms,
    placements: Vec<Placement>,
    /// By variable.
    cells: Vec<Option<Cell>>,
    /// What rules read of a packing, in terms of those variables.
    spelt_out: FxHashMap<Term, Term>,
    /// One for each instance, and then those that make the pieces fit.
    conditions: Vec<Condition>,
}

struct Condition {
    root: Term,
    /// Each after its operands.
    terms: Vec<Term>,
    variables: Vec<usize>,
    has_groups: bool,
    /// The terms, and the nodes and joins of their graphs.
    work: usize,
}

impl<'a> Model<'a> {
    pub fn new(puzzle: &ConstraintPuzzle, logic: &'a Logic) -> Self {
        let cells =
            (0..logic.variable_count() as u32).map(|index| logic.place_of(Variable(index)).cells().next()).collect();
        let (terms, placements, spelt_out, conditions) =
            (logic.terms.clone(), Vec::new(), FxHashMap::default(), Vec::new());
        let mut model = Self { logic, terms, placements, cells, spelt_out, conditions };
        let of_pieces = model.add_pieces(puzzle);
        let roots = logic.instances.iter().map(|instance| instance.condition).chain(of_pieces);
        model.conditions = roots.map(|root| model.condition(root)).collect();
        model
    }

    fn add_pieces(&mut self, puzzle: &ConstraintPuzzle) -> Vec<Term> {
        let Some(compiled) = puzzle.packing.as_ref().map(|packing| packing.compile().unwrap()) else {
            return Vec::new();
        };
        let (terms, matrix) = (&mut self.terms, &compiled.matrix);
        self.placements = compiled.placements.to_vec();
        self.cells.extend(self.placements.iter().map(|placement| Some(placement.first_cell())));
        let flags = self.placements.iter().map(|_| terms.new_flag()).collect_vec();
        for (term, form) in self.logic.terms.iter().filter(|(_, form)| form.reads_packing()) {
            let weight = |placement: &Placement| match *form {
                TermForm::Covered(cell) => placement.cells().contains(&cell).into(),
                TermForm::Together(ends) => ends.iter().all(|end| placement.cells().contains(end)).into(),
                TermForm::PieceAt(cell) => {
                    i64::from(placement.cells().contains(&cell)) * (placement.piece_index() as i64 + 1)
                }
                _ => (*form == TermForm::Copies(placement.piece_index())).into(),
            };
            let parts =
                self.placements.iter().map(weight).zip(flags.iter().copied()).filter(|&(weight, _)| weight != 0);
            self.spelt_out.insert(term, terms.sum(parts, 0).unwrap());
        }
        // The bounds of a sum would not show which piece is missing from a cell.
        for (term, form) in self.logic.terms.iter() {
            if let &TermForm::Is(inner, value @ 1..) = form
                && let &TermForm::PieceAt(cell) = self.logic.terms.form(inner)
            {
                let is_it = |own: &Placement| own.piece_index() as i64 + 1 == value && own.cells().contains(&cell);
                self.spelt_out
                    .insert(term, terms.or(self.placements.iter().positions(is_it).map(|index| flags[index])));
            }
        }
        let fits = |item: u32| {
            let part = |&option: &u32| (matrix.entry(option, item).unwrap().amount.into(), flags[option as usize]);
            let total = terms.sum(matrix.column(item).iter().map(part), 0).unwrap();
            let bounds = [
                terms.at_least(total, matrix.item(item).min.into()),
                terms.at_most(total, matrix.item(item).max.into()),
            ];
            terms.and(bounds)
        };
        matrix.item_ids().map(fits).filter(|&condition| condition != Term::TRUE).collect()
    }

    fn condition(&self, root: Term) -> Condition {
        let own = self.terms.reached_from([root]);
        let mut terms = self.terms.reached_from(own.iter().filter_map(|term| self.spelt_out.get(term)).copied());
        terms.extend(own);
        let variable = |&term: &Term| match self.terms.form(term) {
            TermForm::Flag(variable) | TermForm::Number(variable) => Some(variable.index()),
            _ => None,
        };
        let has_groups = terms.iter().any(|&term| self.terms.form(term).graph().is_some());
        let graphs = terms.iter().filter_map(|&term| self.terms.form(term).graph()).map(|it| self.terms.graph(it));
        let work = terms.len() + graphs.map(|graph| graph.nodes.len() + graph.joins.len()).sum::<usize>();
        Condition { root, variables: terms.iter().filter_map(variable).unique().collect(), terms, has_groups, work }
    }

    /// That a fact is so, as a condition on the model's own variables.
    pub fn term_of(&mut self, board: &Board, lit: Lit) -> Term {
        let (fact, slot) = (board.fact(lit).unwrap(), board.slot_of(lit));
        let mut has = |value: i64| {
            let subject = match (&slot.subject, &slot.cells[..]) {
                (&Subject::Variable(variable), _) => self.terms.of_variable(variable),
                (Subject::Placement(placement), _) => self.flags_where(|own| own == placement),
                (Subject::Mark(_), cells) => {
                    let is_wanted = |own: &Placement| value == 0 || own.piece_index() as i64 + 1 == value;
                    let any = self.flags_where(|own| own.first_cell() == cells[0] && is_wanted(own));
                    return self.terms.is(any, (value > 0).into());
                }
                (Subject::Covered, cells) => {
                    self.flags_where(|own| cells.iter().all(|cell| own.cells().contains(cell)))
                }
            };
            self.terms.is(subject, value)
        };
        let holds = match fact.value {
            Some(value) => has(value),
            None => {
                let listed = slot.values.iter().flatten().map(|&value| has(value)).collect_vec();
                let any = self.terms.or(listed);
                self.terms.not(any)
            }
        };
        if fact.holds { holds } else { self.terms.not(holds) }
    }

    /// That one of these placements is chosen.
    fn flags_where(&mut self, is_wanted: impl Fn(&Placement) -> bool) -> Term {
        let variables = self.placements.iter().positions(is_wanted).map(|index| self.logic.variable_count() + index);
        let flags = variables.map(|index| self.terms.of_variable(Variable(index as u32))).collect_vec();
        self.terms.or(flags)
    }

    /// Whether these instances, the position and some further conditions can all hold. The search starts from the last
    /// of those, and tries the solution's values first. `None` if finding out is too much work.
    pub fn allows(
        &self,
        instances: &[usize],
        further: &[Term],
        position: &Solution,
        solution: &Solution,
    ) -> Option<bool> {
        let value_in = |solution: &Solution, index: usize| match index.checked_sub(self.logic.variable_count()) {
            None => solution.values.get(Variable(index as u32)),
            Some(index) => solution.placements().contains(&self.placements[index]).then_some(1),
        };
        let preferred = (0..self.cells.len()).map(|index| value_in(solution, index).unwrap_or(0)).collect_vec();
        let all_of = |index: usize| self.terms.domain(Variable(index as u32)).values().collect_vec();
        let choices = (0..self.cells.len())
            .map(|index| value_in(position, index).map_or_else(|| all_of(index), |value| vec![value]))
            .collect_vec();

        let further = further.iter().map(|&root| self.condition(root)).collect_vec();
        let stated = instances.iter().copied().chain(self.logic.instances.len()..self.conditions.len());
        let conditions = further.iter().chain(stated.map(|index| &self.conditions[index])).collect_vec();
        let centre = further.last().and_then(|last| self.cells[*last.variables.first()?]).unwrap_or_default();
        let distance = |&index: &usize| {
            self.cells[index].map(|cell| cell.row.abs_diff(centre.row) + cell.column.abs_diff(centre.column))
        };
        let mut readers = vec![Vec::new(); self.cells.len()];
        for (index, condition) in conditions.iter().enumerate() {
            condition.variables.iter().for_each(|&variable| readers[variable].push(index));
        }
        let order = readers.iter().positions(|readers| !readers.is_empty()).sorted_by_key(distance).collect();
        let known = vec![(0, 0); self.terms.len()];
        let mut search = Search { model: self, conditions, readers, preferred, order, known, work: 0 };
        let is_allowed = search.solve(choices, None).inspect(|found| self.confirm(instances, found)).is_some();
        (is_allowed || search.work <= MOST_WORK).then_some(is_allowed)
    }

    /// By the evaluation that `verify` uses.
    fn confirm(&self, instances: &[usize], found: &[Vec<i64>]) {
        let (values, placed) = found.split_at(self.logic.variable_count());
        let values = Assignment::of(&self.logic.unknowns, values.iter().map(|left| Some(left[0])));
        let placements =
            placed.iter().positions(|left| left[0] == 1).map(|index| self.placements[index].clone()).collect_vec();
        let evaluation = Evaluation::new(&self.logic.terms, &values, Some(&placements));
        assert!(instances.iter().all(|&instance| evaluation.holds(self.logic.instances[instance].condition)));
    }
}

struct Search<'a> {
    model: &'a Model<'a>,
    conditions: Vec<&'a Condition>,
    /// By variable, the conditions that read it.
    readers: Vec<Vec<usize>>,
    preferred: Vec<i64>,
    order: Vec<usize>,
    known: Vec<Range>,
    work: usize,
}

impl Search<'_> {
    fn range(&mut self, condition: &Condition, choices: &[Vec<i64>]) -> Range {
        let terms = &self.model.terms;
        self.work += condition.work;
        for &term in &condition.terms {
            self.known[term.index()] = if let Some(spelt_out) = self.model.spelt_out.get(&term) {
                let (low, high) = self.known[spelt_out.index()];
                (low.min(terms.bounds(term).high), high.min(terms.bounds(term).high))
            } else {
                range_of(terms, term, choices, &self.known)
            };
        }
        self.known[condition.root.index()]
    }

    /// Returns false if some condition fails. Conditions on groups are too slow to try for each value.
    fn strike_out(&mut self, choices: &mut [Vec<i64>], changed: Option<usize>) -> bool {
        let conditions = self.conditions.clone();
        let mut waiting: std::collections::BTreeSet<usize> =
            changed.map_or((0..conditions.len()).collect(), |one| self.readers[one].iter().copied().collect());
        while let Some(condition) = waiting.pop_first().map(|index| conditions[index]) {
            match self.range(condition, choices) {
                (_, 0) => return false,
                (1, _) => continue,
                _ if condition.has_groups => continue,
                _ => {}
            }
            for &variable in &condition.variables {
                if choices[variable].len() == 1 {
                    continue;
                }
                let mut left = std::mem::take(&mut choices[variable]);
                let before = left.len();
                left.retain(|&value| {
                    choices[variable] = vec![value];
                    self.range(condition, choices).1 == 1
                });
                if left.is_empty() {
                    return false;
                }
                waiting.extend(self.readers[variable].iter().filter(|_| left.len() < before));
                choices[variable] = left;
            }
        }
        true
    }

    fn solve(&mut self, mut choices: Vec<Vec<i64>>, changed: Option<usize>) -> Option<Vec<Vec<i64>>> {
        if self.work > MOST_WORK {
            return None;
        }
        if !self.strike_out(&mut choices, changed) {
            let failed = self.order.iter().position(|&variable| Some(variable) == changed)?;
            self.order[..=failed].rotate_right(1);
            return None;
        }
        let nearest =
            |(left, preferred): (&Vec<i64>, &i64)| vec![if left.contains(preferred) { *preferred } else { left[0] }];
        let guess = choices.iter().zip(&self.preferred).map(nearest).collect_vec();
        if self.conditions.clone().into_iter().all(|condition| self.range(condition, &guess).0 == 1) {
            return Some(guess);
        }
        let variable = self.order.iter().copied().find(|&variable| choices[variable].len() > 1)?;
        let values = choices[variable].iter().copied().sorted_by_key(|&value| value != self.preferred[variable]);
        values.into_iter().find_map(|value| {
            choices[variable] = vec![value];
            self.solve(choices.clone(), Some(variable))
        })
    }
}
