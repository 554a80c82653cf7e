//! These do random series of everything that can be done to one solver, and compare with the list of all models.

use std::collections::BTreeSet;

use super::super::{Constraints, Enumeration, Lit, SatResult, Solver, Var};
use super::parity::{Parity, Style};
use super::rules::{Rule, holds, random_lit, random_lits};
use super::{Case, holds_for_random_cases, simpler_lists, without_one};
use crate::base::random::Random;
use crate::solvers::Outcome;

#[derive(Clone, Debug)]
enum Action {
    Add(Rule),
    AddParity(Vec<Lit>, Style),
    AddVariable,
    Solve(Vec<Lit>),
    /// Starts a solve and leaves it paused.
    Abandon(Vec<Lit>, u64),
    Consequences(Vec<Lit>),
    /// The projection has a bit for each variable. An interruption is another solve between the steps.
    Enumerate {
        projection: u32,
        assumptions: Vec<Lit>,
        is_interrupted: bool,
    },
    Prefer(Lit),
    Randomise(u64),
    Reduce,
}

impl Action {
    fn random(random: &mut Random, variables: usize) -> Self {
        let lits = random_lits(random, variables, 5);
        match random.below(40) {
            0..=2 => {
                Self::AddParity(lits, [Style::ExplainsLater, Style::ExplainsAtOnce, Style::OnlyChecks][random.below(3)])
            }
            3..=6 => Self::Solve(lits),
            7 => Self::Abandon(lits, random.below(1000) as u64),
            8 | 9 => Self::Consequences(lits),
            10 | 11 => Self::Enumerate {
                projection: random.next_u64() as u32 | random.next_u64() as u32,
                assumptions: random_lits(random, variables, 2),
                is_interrupted: random.below(3) == 0,
            },
            12 | 13 => Self::Prefer(random_lit(random, variables)),
            14 => Self::Randomise(random.next_u64()),
            15 => Self::Reduce,
            // A tight count makes variables of its own, which the list of models lacks.
            _ => match Rule::random(random, variables) {
                Rule::TightCount(..) => Self::Reduce,
                rule => Self::Add(rule),
            },
        }
    }

    fn simpler(&self) -> Vec<Self> {
        match self {
            Self::Add(rule) => rule.simpler().into_iter().map(Self::Add).collect(),
            Self::AddParity(lits, style) => without_one(lits).map(|lits| Self::AddParity(lits, *style)).collect(),
            Self::Solve(lits) => without_one(lits).map(Self::Solve).collect(),
            Self::Consequences(lits) => without_one(lits).map(Self::Consequences).collect(),
            _ => Vec::new(),
        }
    }
}

#[derive(Clone, Debug)]
struct Session {
    variables: usize,
    actions: Vec<Action>,
}

impl Case for Session {
    fn random(random: &mut Random) -> Self {
        let first = 1 + random.below(11);
        let (mut variables, mut actions) = (first, Vec::new());
        for _ in 0..5 * first {
            if variables < 12 && random.below(20) == 0 {
                variables += 1;
                actions.push(Action::AddVariable);
            }
            actions.push(Action::random(random, variables));
        }
        Self { variables: first, actions }
    }

    fn simpler(&self) -> Vec<Self> {
        let additions =
            |actions: &[Action]| actions.iter().filter(|action| matches!(action, Action::AddVariable)).count();
        let lists = simpler_lists(&self.actions, Action::simpler).into_iter();
        // A variable that is no longer added on the way is there from the start.
        let all = self.variables + additions(&self.actions);
        lists.map(|actions| Self { variables: all - additions(&actions), actions }).collect()
    }
}

/// A solver, and the models that it should have.
struct Checked {
    solver: Solver,
    models: Vec<u32>,
}

impl Checked {
    fn act(&mut self, action: &Action) {
        match action {
            Action::Add(rule) => {
                rule.state(&mut self.solver);
                self.models.retain(|&model| rule.allows(model));
            }
            Action::AddParity(lits, style) => {
                Parity::add(&mut self.solver, lits, *style);
                self.models.retain(|&model| lits.iter().filter(|&&lit| holds(lit, model)).count() % 2 == 1);
            }
            Action::AddVariable => {
                let bit = 1 << self.solver.new_var().index();
                self.models = self.models.iter().flat_map(|&model| [model, model | bit]).collect();
            }
            Action::Solve(assumptions) => self.solve(assumptions),
            Action::Abandon(assumptions, budget) => _ = self.solver.solve(assumptions, *budget),
            Action::Consequences(assumptions) => self.find_consequences(assumptions),
            Action::Enumerate { projection, assumptions, is_interrupted } => {
                self.enumerate(*projection, assumptions, *is_interrupted);
            }
            Action::Prefer(lit) => self.solver.prefer(*lit),
            Action::Randomise(seed) => self.solver.randomise(*seed),
            Action::Reduce => self.solver.reduce(),
        }
    }

    fn models_with(&self, lits: &[Lit]) -> Vec<u32> {
        self.models.iter().copied().filter(|&model| lits.iter().all(|&lit| holds(lit, model))).collect()
    }

    fn variables(&self) -> impl Iterator<Item = Var> + use<> {
        (0..self.solver.variable_count()).map(Var::new)
    }

    fn solution(&self) -> u32 {
        self.variables().map(|var| u32::from(self.solver.is_true(var.is(true))) << var.index()).sum()
    }

    fn solve(&mut self, assumptions: &[Lit]) {
        let mut pausing = self.solver.clone();
        let outcome = self.solver.solve(assumptions, u64::MAX);
        let mut steps = std::iter::repeat_with(|| pausing.solve(assumptions, 0));
        assert_eq!(steps.find(|&step| step != SatResult::Paused), Some(outcome));
        assert_eq!((pausing.statistics(), &pausing.trail.lits), (self.solver.statistics(), &self.solver.trail.lits));
        match outcome {
            SatResult::Satisfiable => assert!(self.models_with(assumptions).contains(&self.solution())),
            _ => self.check_core(assumptions),
        }
    }

    fn check_core(&mut self, assumptions: &[Lit]) {
        let core = self.solver.core();
        assert!(core.iter().all(|lit| assumptions.contains(lit)));
        assert_eq!(self.models_with(&core), [0_u32; 0]);
    }

    fn find_consequences(&mut self, assumptions: &[Lit]) {
        let Some(found) = self.solver.consequences(assumptions).map(<[Lit]>::to_vec) else {
            return self.check_core(assumptions);
        };
        assert!(assumptions.iter().all(|lit| found.contains(lit)));
        let models = self.models_with(assumptions);
        assert!(found.iter().all(|&lit| models.iter().all(|&model| holds(lit, model))));
    }

    fn enumerate(&mut self, projection: u32, assumptions: &[Lit], is_interrupted: bool) {
        let models: BTreeSet<u32> = self.models_with(assumptions).into_iter().collect();
        let mut missing: BTreeSet<u32> = models.iter().map(|model| model & projection).collect();
        let projected = self.variables().filter(|var| holds(var.is(true), projection));
        let mut enumeration = Enumeration::new(projected, assumptions);
        loop {
            match enumeration.next(&mut self.solver, 100) {
                Outcome::Solution(()) => {
                    assert!(models.contains(&self.solution()));
                    assert!(missing.remove(&(self.solution() & projection)), "it came twice");
                    if is_interrupted {
                        _ = self.solver.solve(&[], 300);
                    }
                }
                Outcome::Paused | Outcome::GaveUp => {}
                Outcome::Finished => return assert_eq!(missing, BTreeSet::new()),
            }
        }
    }
}

#[test]
fn every_answer_agrees_with_brute_force() {
    holds_for_random_cases(2000, |session: &Session| {
        let mut checked = Checked { solver: Solver::default(), models: vec![0] };
        (0..session.variables).for_each(|_| checked.act(&Action::AddVariable));
        session.actions.iter().for_each(|action| checked.act(action));
        checked.enumerate(u32::MAX, &[], false);
    });
}

#[test]
fn a_failing_case_shrinks_to_its_cause() {
    let fails = |session: &Session| session.actions.iter().any(|action| matches!(action, Action::Solve(_)));
    let session = (0..).map(|seed| Session::random(&mut Random::new(seed))).find(fails).unwrap();
    assert_eq!(format!("{:?}", super::shrink(session, fails).actions), "[Solve([])]");
}
