//! Turns the conditions into machines, for one order of the variables.
//!
//! Every term becomes a decision diagram. Where that would be too large, a *derived* variable stands for the term, and
//! a machine sees to it that it has the term's value. As it can have no other, it changes no count.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::graphs::Claims;
use super::tuning::{
    BRANCHES_OF_A_MERGER, BRANCHES_OF_A_TERM, BRANCHES_PER_OPERAND, BYTES_OF_A_BRANCH, LEAST_MEMORY, MOST_BRANCHES,
    MOST_DERIVED_VALUES, WORK_PER_BYTE,
};
use super::{Problem, Swept, Unplanned};
use crate::model::logic::{Demand, Term, TermForm, Terms};
use crate::solvers::sweep::{
    Automaton, Constraint, Diagram, Diagrams, Level, Machine, Plan, Reified, Role, TooLarge, Total, Variable,
};

/// A term's diagram, and the position by which it is known. A variable that has only one value is in no diagram, but
/// still says where in the order its term belongs. Position 0 is before all of the puzzle's variables.
#[derive(Clone, Copy)]
pub(super) struct Signal {
    pub diagram: Diagram,
    pub position: u32,
}

/// A function of one variable, which is what machines read.
#[derive(Clone)]
pub(super) struct Input {
    pub level: Level,
    pub values: Vec<i64>,
}

/// A machine with the variable of each turn.
pub(super) type Placed = (Vec<Level>, Box<dyn Machine>);

pub(super) struct Builder<'a> {
    pub problem: &'a Problem<'a>,
    pub terms: &'a Terms,
    pub diagrams: Diagrams,
    /// By serial. The first has one value, and comes before all others.
    pub variables: Vec<(Level, Variable)>,
    /// By position among the problem's domains.
    levels: Vec<Level>,
    signals: FxHashMap<Term, Signal>,
    /// The diagram of each sum that has been tried.
    pub sums: FxHashMap<Term, Result<Diagram, TooLarge>>,
    cuts: FxHashMap<(Diagram, u32), Input>,
    pub claims: Claims,
    conditions: Vec<Diagram>,
    pub machines: Vec<Placed>,
    branches_of_a_term: usize,
    effort: u64,
}

impl<'a> Builder<'a> {
    pub fn build(
        problem: &'a Problem<'a>,
        order: &[(usize, u32)],
        effort: u64,
        work: &mut u64,
    ) -> Result<Swept, Unplanned> {
        let widest = problem.domains.values().map(Vec::len).max().unwrap_or(0);
        let mut builder = Self {
            problem,
            terms: &problem.task.logic.terms,
            diagrams: Diagrams::default(),
            variables: vec![(Level::default(), Variable { values: 1, role: Role::Chosen { site: 0 } })],
            levels: vec![Level::default(); order.len()],
            signals: FxHashMap::default(),
            sums: FxHashMap::default(),
            cuts: FxHashMap::default(),
            claims: Claims::new(problem),
            conditions: Vec::new(),
            machines: Vec::new(),
            branches_of_a_term: widest.saturating_mul(2 * widest).max(BRANCHES_OF_A_TERM),
            effort: effort.saturating_sub(*work),
        };
        let swept = builder.plan(order);
        *work += builder.diagrams.work;
        swept
    }

    fn plan(&mut self, order: &[(usize, u32)]) -> Result<Swept, Unplanned> {
        let problem = self.problem;
        let named = |&(index, _): &(usize, u32)| problem.domains.get_index(index).expect("an order has only these");
        for ((entry, (&variable, values)), position) in order.iter().zip(order.iter().map(named)).zip(1..) {
            let is_helper = problem.task.logic.unknown_of(variable).is_helper;
            let role = match values.len() {
                1 if is_helper => Role::Derived,
                _ if is_helper => Role::Hidden,
                _ => Role::Chosen { site: entry.1 },
            };
            self.levels[entry.0] = self.add_variable(position, values.len(), role);
        }
        problem.demands.iter().try_for_each(|&demand| self.demand(demand))?;
        problem.labellings.iter().try_for_each(|labelling| self.add_labelling(labelling))?;
        self.add_weighings()?;
        self.add_automata()?;

        let sorted = self.variables.iter().copied().sorted_unstable_by_key(|&(level, _)| level).collect_vec();
        let index_of = |level: Level| sorted.partition_point(|&(other, _)| other < level);
        let constraint =
            |(scope, machine): Placed| Constraint { scope: scope.into_iter().map(index_of).collect(), machine };
        let constraints = self.machines.drain(..).map(constraint).collect();
        let plan = Plan::new(sorted.iter().map(|&(_, variable)| variable).collect(), constraints);
        let meaning = |&(level, _): &(Level, Variable)| {
            let (&variable, values) = named(order.get((level.serial as usize).checked_sub(1)?)?);
            Some((variable, values.clone()))
        };
        Ok(Swept { plan: plan.ok_or(Unplanned::Unfit)?, meanings: sorted.iter().map(meaning).collect() })
    }

    fn add_variable(&mut self, position: u32, values: usize, role: Role) -> Level {
        let level = Level { position, serial: self.variables.len() as u32 };
        self.variables.push((level, Variable { values, role }));
        level
    }

    /// A derived variable, after all that there are at a position so far.
    pub fn derive(&mut self, position: u32, values: Vec<i64>) -> Result<Input, Unplanned> {
        if values.len() > MOST_DERIVED_VALUES {
            return Err(Unplanned::Unfit);
        }
        Ok(Input { level: self.add_variable(position, values.len(), Role::Derived), values })
    }

    pub fn signal_of(&mut self, input: &Input) -> Signal {
        Signal { diagram: self.diagrams.variable(input.level, &input.values), position: input.level.position }
    }

    pub fn values_at(&self, level: Level) -> usize {
        self.variables[level.serial as usize].1.values
    }

    pub fn check_effort(&self) -> Result<(), Unplanned> {
        let options = self.problem.task.options;
        options.poll()?;
        match self.diagrams.work {
            work if work / WORK_PER_BYTE > options.memory.max(LEAST_MEMORY) as u64 / 2 => Err(Unplanned::Unfit),
            work if work > self.effort => Err(Unplanned::OutOfEffort),
            _ => Ok(()),
        }
    }

    /// A machine that is simply demanded can reject at any turn, and needs no variable for its result.
    fn demand(&mut self, Demand { condition, holds }: Demand) -> Result<(), Unplanned> {
        let operands: Vec<Signal> = self.operands(condition).into_iter().map(|term| self.signal(term)).try_collect()?;
        let diagram = match self.try_function(condition, &operands)? {
            Some(diagram) => diagram,
            None => match self.machine(condition, holds, &operands)? {
                Some(placed) => {
                    self.machines.push(placed);
                    return Ok(());
                }
                None => self.signal(condition)?.diagram,
            },
        };
        let wanted = self.diagrams.constant(holds.into());
        let condition = if holds { diagram } else { self.equal(diagram, wanted)? };
        self.conditions.push(condition);
        Ok(())
    }

    fn equal(&mut self, a: Diagram, b: Diagram) -> Result<Diagram, TooLarge> {
        self.diagrams.allow(2 * MOST_BRANCHES);
        self.diagrams.apply(a, b, &mut |a, b| (a == b).into())
    }

    /// A comparison of a sum reads the parts of the sum, which may itself be too large for a diagram.
    fn operands(&self, term: Term) -> Vec<Term> {
        let (form, mut operands) = (self.terms.form(term), Vec::new());
        match *form {
            TermForm::Is(sum, _) | TermForm::AtMost(sum, _) if self.is_sum(sum) => self.terms.form(sum),
            _ => form,
        }
        .for_each_operand(|operand| operands.push(operand));
        operands
    }

    pub fn is_sum(&self, term: Term) -> bool {
        matches!(self.terms.form(term), TermForm::Sum { .. })
    }

    /// It works from a stack, so terms may be nested to any depth.
    pub fn signal(&mut self, wanted: Term) -> Result<Signal, Unplanned> {
        let mut stack = vec![wanted];
        while let Some(&term) = stack.last() {
            if self.signals.contains_key(&term) {
                stack.pop();
                continue;
            }
            let operands = self.operands(term);
            match operands.iter().map(|operand| self.signals.get(operand).copied()).collect::<Option<Vec<_>>>() {
                Some(operands) => {
                    let signal = self.new_signal(term, &operands)?;
                    self.signals.insert(term, signal);
                }
                None => stack.extend(operands),
            }
        }
        Ok(self.signals[&wanted])
    }

    fn new_signal(&mut self, term: Term, operands: &[Signal]) -> Result<Signal, Unplanned> {
        let position = operands.iter().map(|operand| operand.position).max().unwrap_or(0);
        if let Some(diagram) = self.try_function(term, operands)? {
            return Ok(Signal { diagram, position });
        }
        let input = match *self.terms.form(term) {
            TermForm::Flag(variable) | TermForm::Number(variable) => {
                let (index, _, values) = self.problem.domains.get_full(&variable).ok_or(Unplanned::Unfit)?;
                Input { level: self.levels[index], values: values.clone() }
            }
            TermForm::Size { .. } | TermForm::Joined { .. } => self.claim(term)?,
            TermForm::Sum { .. } => self.add_up(term, operands)?,
            _ => match self.machine(term, true, operands)? {
                Some((mut scope, machine)) => {
                    let result = self.derive(scope[scope.len() - 1].position, vec![0, 1])?;
                    let machine = Box::new(Reified::new(machine, scope.len()));
                    scope.push(result.level);
                    self.machines.push((scope, machine));
                    result
                }
                None => {
                    let inputs: Vec<Input> = self.inputs(operands)?;
                    let operands = inputs.iter().map(|input| self.signal_of(input)).collect_vec();
                    return Ok(Signal {
                        diagram: self.try_function(term, &operands)?.ok_or(Unplanned::Unfit)?,
                        position,
                    });
                }
            },
        };
        Ok(self.signal_of(&input))
    }

    fn try_function(&mut self, term: Term, operands: &[Signal]) -> Result<Option<Diagram>, Unplanned> {
        self.check_effort()?;
        let branches = self.branches_of_a_term.max(BRANCHES_PER_OPERAND * operands.len());
        self.diagrams.allow(branches.min(MOST_BRANCHES).min(self.problem.task.options.memory / BYTES_OF_A_BRANCH));
        Ok(self.function(term, &operands.iter().map(|operand| operand.diagram).collect_vec()).ok())
    }

    /// The machine that sees to it that a condition holds, or that it fails, if there is one.
    fn machine(&mut self, condition: Term, holds: bool, operands: &[Signal]) -> Result<Option<Placed>, Unplanned> {
        match self.terms.form(condition) {
            TermForm::Distinct(_) if holds => self.distinct(operands),
            form if form.graph().is_some() && holds => self.graph_machine(form),
            _ => self.total(condition, holds, operands),
        }
    }

    /// The signal as a function of one variable that is not before `earliest`.
    pub fn input(&mut self, signal: Signal, earliest: Level) -> Result<Input, Unplanned> {
        let diagrams = &self.diagrams;
        let Some((level, children)) = diagrams.top(signal.diagram) else {
            let level = self.variables[signal.position as usize].0.max(earliest);
            return Ok(Input {
                level,
                values: vec![diagrams.as_constant(signal.diagram).unwrap_or(0); self.values_at(level)],
            });
        };
        let values = children.iter().map(|&child| diagrams.as_constant(child)).collect::<Option<Vec<i64>>>();
        if let Some(values) = values.filter(|_| level >= earliest) {
            return Ok(Input { level, values });
        }
        let key = (signal.diagram, signal.position.max(earliest.position));
        if let Some(cut) = self.cuts.get(&key).filter(|cut| cut.level >= earliest) {
            return Ok(cut.clone());
        }
        self.check_effort()?;
        let values = self.diagrams.range(signal.diagram);
        let cut = self.derive(key.1, values)?;
        let variable = self.signal_of(&cut).diagram;
        let definition = self.equal(signal.diagram, variable)?;
        self.conditions.push(definition);
        self.cuts.insert(key, cut.clone());
        Ok(cut)
    }

    /// For a machine that may read them in any order. Constants go with the first that is none, to prune the soonest.
    pub fn inputs(&mut self, signals: &[Signal]) -> Result<Vec<Input>, Unplanned> {
        let mut inputs = Vec::new();
        for &signal in signals {
            let varies = self.diagrams.as_constant(signal.diagram).is_none();
            inputs.push(varies.then(|| self.input(signal, Level::default())).transpose()?);
        }
        let first = inputs.iter().flatten().map(|input| input.level).min().unwrap_or_default();
        let complete = |(input, &signal): (Option<Input>, &Signal)| {
            input.map_or_else(|| self.input(Signal { position: 0, ..signal }, first), Ok)
        };
        inputs.into_iter().zip(signals).map(complete).collect()
    }

    /// One for each diagram that must hold, or for several that end at the same variable.
    fn add_automata(&mut self) -> Result<(), Unplanned> {
        let mut by_end = BTreeMap::<Level, Vec<Diagram>>::new();
        for condition in std::mem::take(&mut self.conditions).into_iter().unique() {
            self.check_effort()?;
            let end = self.diagrams.support(condition).last().map_or(Level::default(), |&(level, _)| level);
            let together = by_end.entry(end).or_default();
            let merger = together.iter().enumerate().rev().take(2).find_map(|(index, &other)| {
                self.diagrams.allow(BRANCHES_OF_A_MERGER);
                Some((index, self.diagrams.apply(other, condition, &mut |a, b| a & b).ok()?))
            });
            match merger {
                Some((index, both)) => together[index] = both,
                None => together.push(condition),
            }
        }
        for condition in by_end.into_values().flatten() {
            self.check_effort()?;
            match self.diagrams.as_constant(condition) {
                Some(0) => self.machines.push((vec![Level::default()], Box::new(Total::new(vec![vec![0]], [1, 1])))),
                Some(_) => {}
                None => {
                    let (scope, automaton) = Automaton::new(&mut self.diagrams, condition);
                    self.machines.push((scope, Box::new(automaton)));
                }
            }
        }
        Ok(())
    }
}
