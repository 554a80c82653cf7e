//! Random solutions. A solver left to itself finds a dull one, such as a tiny loop. So that one is *bent*: the solver
//! is asked for one wish after another, and keeps each that it can meet quickly.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::tuning::{
    ALL_BENDING_WORK, BENDING_REPLAYS, BENDING_WORK, LARGEST_REDRAWING, MOST_DRAWN_VALUES, VALUES_WISHED,
    WHOLE_BOARD_FACTOR,
};
use crate::base::random::Random;
use crate::base::sorting::OrderByKey;
use crate::compile::logic::Selectors;
use crate::geometry::Cell;
use crate::language::ConstraintPuzzle;
use crate::model::logic::{Logic, Variable};
use crate::solvers::cdcl::{Constraints, Lit, SatResult, Var};
use crate::tasks::logic::Session;
use crate::{Error, SearchOptions, Solution};

pub(super) struct Canvas {
    session: Session,
    /// Each variable, and then each placement, with a literal for each value that it may be given.
    choices: Vec<Wish>,
    /// The instances of the file's preferences, a list for each statement.
    preferences: Vec<Vec<Wish>>,
    /// The latest solution, by the solver's variables.
    model: Vec<bool>,
    /// For one solve.
    patience: u64,
}

struct Wish {
    cells: Vec<Cell>,
    lits: Vec<Lit>,
}

impl Wish {
    fn distance_to(&self, cell: Cell) -> usize {
        let distance = |own: &Cell| own.row.abs_diff(cell.row).max(own.column.abs_diff(cell.column)) as usize;
        self.cells.iter().map(distance).min().unwrap_or(0)
    }
}

impl Canvas {
    /// The terms of the preferences must be the puzzle's. The inner error says how the first search ended.
    pub fn new(
        puzzle: &Arc<ConstraintPuzzle>,
        preferences: &Logic,
        like: Option<&Solution>,
        budget: u64,
        options: &SearchOptions,
    ) -> Result<Result<Self, SatResult>, Error> {
        let mut session = Session::new(puzzle, Selectors::None, options)?;
        session.keep_only_best(&mut None)?;
        let mut choices = Vec::new();
        for variable in session.found_variables() {
            let cells = puzzle.logic.place_of(variable).cells().collect();
            choices.push(Wish { cells, lits: values_of(&mut session, variable)? });
        }
        let placements = session.encoding.placements();
        choices.extend(placements.map(|(placement, lit)| Wish { cells: placement.cells().collect(), lits: vec![lit] }));
        let (mut whole, mut local) = (Vec::new(), Vec::from_iter(preferences.rules.iter().map(|_| Vec::new())));
        for instance in &preferences.instances {
            let lit = session.encoding.switch(instance.condition)?;
            match preferences.rules[instance.rule].instance_count {
                1 => whole.push(lit),
                _ => local[instance.rule].push(Wish { cells: puzzle.logic.cells_about(instance), lits: vec![lit] }),
            }
        }
        let mut canvas = Self { session, choices, preferences: local, model: Vec::new(), patience: 0 };
        Ok(match canvas.start(like, &whole, budget)? {
            SatResult::Satisfiable => Ok(canvas),
            outcome => Err(outcome),
        })
    }

    /// Finds a first solution. From then on, each preference about the whole board holds if it can.
    fn start(&mut self, like: Option<&Solution>, whole: &[Lit], budget: u64) -> Result<SatResult, Error> {
        for lit in like.map_or(Ok(Vec::new()), |solution| self.session.literals_of(solution))? {
            self.session.encoding.solver().prefer(lit);
        }
        let outcome = self.session.solve(&[], budget)?;
        if outcome != SatResult::Satisfiable {
            return Ok(outcome);
        }
        self.remember();
        let before = self.work();
        self.restore()?;
        self.patience = BENDING_WORK + BENDING_REPLAYS * (self.work() - before);
        for &lit in whole {
            if self.session.solve(&[lit], WHOLE_BOARD_FACTOR * self.patience)? == SatResult::Satisfiable {
                self.remember();
                self.session.encoding.solver().add_clause(&[lit]);
            }
        }
        Ok(outcome)
    }

    pub fn work(&self) -> u64 {
        self.session.encoding.work()
    }

    pub fn draw(&mut self, random: &mut Random) -> Result<Solution, Error> {
        let mut wishes = self.preferred(|_| true, random);
        let mut choices = self.choices.iter().collect_vec();
        random.shuffle(&mut choices);
        wishes.extend(choices.into_iter().flat_map(|choice| some_values(choice, random)));
        self.bend(&wishes)?;
        self.restore()
    }

    /// A solution that is like an old one, but for a random patch near a cell. The old one may be of other clues.
    pub fn redraw(&mut self, old: &Solution, near: Cell, random: &mut Random) -> Result<Solution, Error> {
        let olds = self.old_values(old)?;
        let radius = random.below(LARGEST_REDRAWING + 1);
        let mut order = (0..self.choices.len()).collect_vec();
        random.shuffle(&mut order);
        let distances = self.choices.iter().map(|choice| choice.distance_to(near)).collect_vec();
        order.order_by_key(|&choice| Reverse(distances[choice]));
        let (far, close) = order.split_at(order.partition_point(|&choice| distances[choice] > radius));

        // One change is wished for before all else, since the rest may be unable to move without it.
        let changes = |&choice: &usize| {
            let others = self.choices[choice].lits.iter().filter(|&&lit| Some(lit) != olds[choice]).collect_vec();
            others.get(random.below(others.len())).map(|&&lit| lit)
        };
        let mut wishes = Vec::from_iter(order.iter().rev().find_map(changes));
        wishes.extend(far.iter().filter_map(|&choice| olds[choice]));
        wishes.extend(self.preferred(|wish| wish.distance_to(near) <= radius + 1, random));
        for &choice in close {
            let kept = olds[choice].filter(|_| random.below(2) == 0);
            wishes.extend(kept.into_iter().chain(some_values(&self.choices[choice], random)));
        }
        self.bend(&wishes)?;
        self.restore()
    }

    /// For each choice, the literal of its value in a solution. A placement that it lacks has none.
    fn old_values(&mut self, old: &Solution) -> Result<Vec<Option<Lit>>, Error> {
        let puzzle = self.session.puzzle.clone();
        let values: FxHashMap<Variable, i64> = old.values.carried_to(&puzzle.logic.unknowns).collect();
        let encoding = &mut self.session.encoding;
        let lit = |variable| values.get(&variable).map(|&value| encoding.has_value(variable, value)).transpose();
        let mut olds: Vec<_> = puzzle.logic.found_variables().map(lit).try_collect()?;
        olds.extend(encoding.placements().map(|(placement, lit)| old.placements().contains(placement).then_some(lit)));
        Ok(olds)
    }

    /// Some of the preferences, statement by statement, and in a random order within each.
    fn preferred(&self, is_wanted: impl Fn(&Wish) -> bool, random: &mut Random) -> Vec<Lit> {
        let shuffled = |wishes: &Vec<Wish>| {
            let mut lits = wishes.iter().filter(|wish| is_wanted(wish)).map(|wish| wish.lits[0]).collect_vec();
            random.shuffle(&mut lits);
            lits
        };
        self.preferences.iter().flat_map(shuffled).collect()
    }

    /// Meets the wishes in order, as far as it can. Most can be met, so they are tried in batches, which grow while
    /// they succeed and halve when one fails.
    fn bend(&mut self, wishes: &[Lit]) -> Result<(), Error> {
        let (mut met, mut rest, mut batch) = (Vec::new(), wishes, wishes.len());
        let limit = self.work() + ALL_BENDING_WORK;
        while !rest.is_empty() && self.work() < limit {
            let before = met.len();
            let (taken, new) = self.take_batch(&mut met, rest, batch);
            if new == 0 || self.session.solve(&met, self.patience)? == SatResult::Satisfiable {
                if new > 0 {
                    self.remember();
                }
                (rest, batch) = (&rest[taken..], batch + batch.div_ceil(2));
                continue;
            }
            self.prefer_model();
            if batch == 1 {
                met.pop();
                rest = &rest[taken..];
            } else {
                met.truncate(before);
                batch = (new / 2).max(1);
            }
        }
        Ok(())
    }

    /// Adds the wishes that propagation leaves open, until there are so many that the latest solution lacks. It gives
    /// how many wishes it has read, and how many such it has added.
    fn take_batch(&mut self, met: &mut Vec<Lit>, wishes: &[Lit], batch: usize) -> (usize, usize) {
        let (solver, mut new) = (self.session.encoding.solver(), 0);
        solver.consequences(met);
        for (index, &wish) in wishes.iter().enumerate() {
            if solver.value(wish).is_some() {
                continue;
            }
            met.push(wish);
            if solver.consequences(met).is_none() {
                met.pop();
                solver.consequences(met);
                continue;
            }
            new += usize::from(self.model.get(wish.var().index()) != Some(&wish.is_positive()));
            if new == batch {
                return (index + 1, new);
            }
        }
        (wishes.len(), new)
    }

    fn remember(&mut self) {
        let solver = self.session.encoding.solver();
        self.model = (0..solver.variable_count()).map(|index| solver.is_true(Var::new(index).is(true))).collect();
    }

    fn prefer_model(&mut self) {
        let solver = self.session.encoding.solver();
        self.model.iter().enumerate().for_each(|(index, &value)| solver.prefer(Var::new(index).is(value)));
    }

    /// The latest solution. With every value preferred, the solver comes to it without a conflict.
    fn restore(&mut self) -> Result<Solution, Error> {
        self.prefer_model();
        let outcome = self.session.solve(&[], u64::MAX)?;
        assert_eq!(outcome, SatResult::Satisfiable, "only what a solution keeps is ever required");
        Ok(self.session.encoding.solution())
    }
}

/// The literals of the values that a variable may be given.
fn values_of(session: &mut Session, variable: Variable) -> Result<Vec<Lit>, Error> {
    let domain = session.puzzle.logic.terms.domain(variable).clone();
    if let Some(spelt) = session.encoding.spelt_values(variable).filter(|spelt| !spelt.is_empty()) {
        return Ok(spelt);
    }
    let values = domain.values().step_by(domain.len().div_ceil(MOST_DRAWN_VALUES));
    values.map(|value| session.encoding.has_value(variable, value)).collect()
}

fn some_values(choice: &Wish, random: &mut Random) -> Vec<Lit> {
    let mut lits = choice.lits.clone();
    random.shuffle(&mut lits);
    lits.truncate(VALUES_WISHED.min(lits.len() - 1).max(1));
    lits
}
