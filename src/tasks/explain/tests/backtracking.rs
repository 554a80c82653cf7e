//! A small search that shares nothing with the learning solver or its encoding.
//!
//! It strikes out each value under which a condition surely fails, and branches on the variable that failed last.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::ranges::{Range, range_of};
use crate::language::ConstraintPuzzle;
use crate::model::logic::{Assignment, Evaluation, Logic, Term, TermForm, Terms, Variable};
use crate::{Cell, Placement, Solution};

/// Plain backtracking cannot settle every step about areas, so one question gets this many terms and nodes to visit.
const MOST_WORK: usize = 20_000_000;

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

    /// The variable of a placement.
    pub fn variable_of(&self, placement: &Placement) -> Variable {
        Variable(
            (self.logic.variable_count() + self.placements.iter().position(|own| own == placement).unwrap()) as u32,
        )
    }

    /// Whether these instances and the position allow a variable another value than the one it has in the solution.
    /// `None` if finding out is too much work.
    pub fn allows_other(
        &self,
        instances: &[usize],
        position: &Solution,
        variable: Variable,
        solution: &Solution,
    ) -> Option<bool> {
        let value_in = |solution: &Solution, index: usize| match index.checked_sub(self.logic.variable_count()) {
            None => solution.values.get(Variable(index as u32)),
            Some(index) => solution.placements().contains(&self.placements[index]).then_some(1),
        };
        let preferred = (0..self.cells.len()).map(|index| value_in(solution, index).unwrap_or(0)).collect_vec();
        let all_of = |index: usize| self.terms.domain(Variable(index as u32)).values().collect_vec();
        let mut choices = (0..self.cells.len())
            .map(|index| value_in(position, index).map_or_else(|| all_of(index), |value| vec![value]))
            .collect_vec();
        choices[variable.index()].retain(|&value| value != preferred[variable.index()]);

        let conditions = instances.iter().copied().chain(self.logic.instances.len()..self.conditions.len());
        let conditions = conditions.map(|index| &self.conditions[index]).collect_vec();
        let centre = self.cells[variable.index()].unwrap_or_default();
        let distance = |&index: &usize| {
            self.cells[index].map(|cell| cell.row.abs_diff(centre.row) + cell.column.abs_diff(centre.column))
        };
        let order = conditions
            .iter()
            .flat_map(|condition| &condition.variables)
            .copied()
            .unique()
            .sorted_by_key(distance)
            .collect();
        let mut search =
            Search { model: self, conditions, preferred, order, known: vec![(0, 0); self.terms.len()], work: 0 };
        let found = (!choices[variable.index()].is_empty()).then(|| search.solve(choices, None)).flatten();
        let is_allowed = found.inspect(|found| self.confirm(instances, found)).is_some();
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
            self.known[term.index()] = if terms.form(term).reads_packing() {
                let (low, high) = self.known[self.model.spelt_out[&term].index()];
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
        let reading =
            |variable: usize| conditions.iter().positions(move |condition| condition.variables.contains(&variable));
        let mut waiting: std::collections::BTreeSet<usize> =
            changed.map_or((0..conditions.len()).collect(), |one| reading(one).collect());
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
                waiting.extend(reading(variable).filter(|_| left.len() < before));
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
