//! Walks a formula, and places each error at the part that caused it.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::board::Board;
use super::lookup;
use super::names::Callee;
use super::value::Value;
use super::workspace::{Workspace, condition};
use crate::Error;
use crate::base::limits;
use crate::geometry::Lattice;
use crate::kinds::Setting;
use crate::language::scope::Scope;
use crate::model::logic::{Clue, Unknown};
use crate::syntax::{Formula, FormulaForm, Name, Operator};

pub(super) type Outcome = Result<Value, Error>;

/// How much of the puzzle is there for expressions to read.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::language) enum Stage {
    /// Nothing, not even the lattice, so no expression can be evaluated.
    #[default]
    Unset,
    /// The grid or the pieces are being worked out.
    Shaping,
    /// Everything, so unknowns can be made.
    Ready,
}

/// What lasts from one expression to the next.
#[derive(Default)]
pub(in crate::language) struct Memory {
    pub(super) work: Workspace,
    pub stage: Stage,
    pub(super) unknowns: Vec<Unknown>,
    /// By the position of the statement.
    pub(super) definitions: FxHashMap<usize, Value>,
    /// Names, strings and pictures, by the address of their text in the source.
    pub(super) written: FxHashMap<*const u8, Value>,
    pub(super) callees: FxHashMap<*const u8, Callee>,
    invariants: FxHashMap<*const Formula, Kept>,
    /// The comments that have been tried as divisors, by the address of their text.
    comments: FxHashSet<*const u8>,
    /// How many locals there have been.
    stamps: u64,
    depth: usize,
}

/// The last value of an invariant.
struct Kept {
    /// That of the innermost local that it reads.
    stamp: u64,
    value: Value,
    clues: Vec<Clue>,
}

impl Memory {
    /// False while the grid itself is being worked out, and in a puzzle with none.
    pub fn may_have_grid(&self) -> bool {
        self.stage == Stage::Unset || self.work.board.setting.is_some()
    }

    /// Forgets every value, since pictures and built-in words read differently in the new setting.
    pub fn enter(&mut self, stage: Stage, lattice: Lattice, setting: Option<Rc<Setting>>) {
        let work = Workspace { board: Board::new(lattice, setting), steps: self.work.steps, ..Workspace::default() };
        *self = Self { work, stage, ..Self::default() };
    }
}

pub(super) struct Local {
    pub value: Value,
    /// Different for each time that any local is given a value.
    stamp: u64,
}

pub(in crate::language) struct Evaluator<'s, 'a> {
    pub(super) scope: &'s mut Scope<'a>,
    pub(super) locals: Vec<Local>,
    /// Where the locals of the function or statement that is being evaluated start.
    base: usize,
}

impl<'s, 'a> Evaluator<'s, 'a> {
    pub fn new(scope: &'s mut Scope<'a>) -> Self {
        Self { scope, locals: Vec::new(), base: 0 }
    }

    pub(super) fn memory(&mut self) -> &mut Memory {
        &mut self.scope.memory
    }

    pub(super) fn work(&mut self) -> &mut Workspace {
        &mut self.scope.memory.work
    }

    pub(super) fn push_local(&mut self, value: Value) {
        self.memory().stamps += 1;
        self.locals.push(Local { value, stamp: self.scope.memory.stamps });
    }

    /// Runs `body` with these as its only locals.
    pub(super) fn in_frame<T>(&mut self, arguments: &[Value], body: impl FnOnce(&mut Self) -> T) -> T {
        let outer_base = std::mem::replace(&mut self.base, self.locals.len());
        arguments.iter().for_each(|value| self.push_local(value.clone()));
        let result = body(self);
        self.locals.truncate(self.base);
        self.base = outer_base;
        result
    }

    pub(super) fn evaluate(&mut self, formula: &Formula) -> Outcome {
        match formula.form {
            FormulaForm::Number(number) => Ok(Value::Number(number)),
            FormulaForm::Local(slot) => Ok(self.locals[self.base + slot].value.clone()),
            _ => self.deeper(|this| this.compound(formula)).map_err(|error| error.at(&formula.span)),
        }
    }

    /// Every recursion goes through here, so that the limits bound both the stack and the time.
    pub(super) fn deeper<T>(&mut self, body: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        limits::EVALUATION_DEPTH.check(self.scope.memory.depth + 1)?;
        self.work().spend(1)?;
        self.work().check_terms()?;
        self.memory().depth += 1;
        let result = body(self);
        self.memory().depth -= 1;
        result
    }

    fn compound(&mut self, formula: &Formula) -> Outcome {
        match &formula.form {
            FormulaForm::Number(_) | FormulaForm::Local(_) => self.evaluate(formula),
            FormulaForm::Name | FormulaForm::Text(_) | FormulaForm::Picture(_) => self.written(formula),
            FormulaForm::Pair(parts) => self.evaluate_all(parts).and_then(|parts| self.work().pair(parts)),
            FormulaForm::List(items) => self.evaluate_all(items).and_then(|items| self.work().list(items)),
            FormulaForm::Each { clauses, body } => self.collect(clauses, body),
            FormulaForm::Call(name, inputs) => self.call(name, inputs, &formula.span),
            FormulaForm::Index(owner, keys) => self.index(owner, keys),
            FormulaForm::Field(owner, field) => self.field(owner, field),
            FormulaForm::Not(inner) => self.evaluate(inner).and_then(|value| self.work().not(&value)),
            FormulaForm::Negative(inner) => self.evaluate(inner).and_then(|value| self.work().negative(&value)),
            FormulaForm::Chain(first, rest) => self.chain(formula, first, rest),
            FormulaForm::If(arms, otherwise) => self.choice(arms, otherwise),
            FormulaForm::Commented(both) => self.commented(&both[0], &both[1]),
            FormulaForm::Shared(inner) => self.evaluate(inner),
            FormulaForm::Invariant(reads, inner) => self.invariant(*reads, inner),
        }
    }

    pub(super) fn evaluate_all<'f>(&mut self, all: impl IntoIterator<Item = &'f Formula>) -> Result<Vec<Value>, Error> {
        all.into_iter().map(|formula| self.evaluate(formula)).try_collect()
    }

    /// A comment that is a number, after a number, was most likely meant to divide it. Any other is only a comment.
    fn commented(&mut self, operand: &Formula, comment: &Formula) -> Outcome {
        let is_number = |value: &Value| matches!(value, Value::Number(_) | Value::Amount(_));
        let value = self.evaluate(operand)?;
        if !is_number(&value) || !self.memory().comments.insert(comment.span.text().as_ptr()) {
            return Ok(value);
        }
        let (locals, clues) = (self.locals.len(), self.work().clues.recent.len());
        let divides = self.evaluate(comment).is_ok_and(|divisor| is_number(&divisor));
        self.locals.truncate(locals);
        self.work().clues.recent.truncate(clues);
        if !divides {
            return Ok(value);
        }
        let (dividend, divisor) = (operand.span.text(), comment.span.text());
        Err(Error::new(format!("`//` starts a comment, so this does not divide by `{divisor}`"))
            .with_hint(format!("write `{dividend} / {divisor}`, which rounds down; if it is a comment, add some words"))
            .at(&comment.span))
    }

    fn index(&mut self, owner: &Formula, keys: &[Formula]) -> Outcome {
        let owner = self.evaluate(owner)?;
        match keys {
            [key] => self.evaluate(key).and_then(|key| self.work().look_up(&owner, &[key])),
            _ => self.evaluate_all(keys).and_then(|keys| self.work().look_up(&owner, &keys)),
        }
    }

    fn field(&mut self, owner: &Formula, field: &Name) -> Outcome {
        match self.evaluate(owner)? {
            Value::Date(date) => self.cell_of_date(&date, &owner.span, field),
            value => lookup::field(&value, &field.text),
        }
    }

    pub(super) fn chain(&mut self, whole: &Formula, first: &Formula, rest: &[(Operator, Formula)]) -> Outcome {
        let is_additive = |(operator, _): &(Operator, Formula)| matches!(operator, Operator::Plus | Operator::Minus);
        let mut left = self.evaluate(first)?;
        for links in rest.chunk_by(|a, b| is_additive(a) && is_additive(b)) {
            let (operator, last) = &links[links.len() - 1];
            let result = match (operator, &left) {
                (Operator::And, Value::Truth(false)) | (Operator::Or, Value::Truth(true)) => continue,
                (Operator::Implies, Value::Truth(false)) => Ok(Value::Truth(true)),
                _ if links.len() > 1 => self.add_up(left, links),
                _ => self.evaluate(last).and_then(|right| self.work().operate(*operator, &left, &right)),
            };
            left = result
                .map_err(|error| error.at(&whole.span.source.span(whole.span.bytes.start..last.span.bytes.end)))?;
        }
        Ok(left)
    }

    /// Unknown numbers are added all at once, since each partial sum would be kept.
    fn add_up(&mut self, first: Value, links: &[(Operator, Formula)]) -> Outcome {
        let operands = self.evaluate_all(links.iter().map(|(_, operand)| operand))?;
        let mut signed = links.iter().map(|(operator, _)| *operator).zip(&operands);
        self.work().spend(operands.len())?;
        if operands.iter().chain([&first]).all(|value| value.is_unknown() || value.as_number().is_some()) {
            return self.work().total([(Operator::Plus, &first)].into_iter().chain(signed));
        }
        signed.try_fold(first, |left, (operator, right)| self.work().operate(operator, &left, right))
    }

    fn choice(&mut self, arms: &[[Formula; 2]], otherwise: &Formula) -> Outcome {
        let (mut open, mut last) = (Vec::new(), otherwise);
        for [test, then] in arms {
            match self.evaluate(test)? {
                Value::Truth(false) => {}
                Value::Truth(true) => {
                    last = then;
                    break;
                }
                value => {
                    if !matches!(value, Value::Map(_)) {
                        condition(&value).map_err(|error| error.at(&test.span))?;
                    }
                    open.push((value, self.evaluate(then)?));
                }
            }
        }
        let last = self.evaluate(last)?;
        open.iter().try_rfold(last, |otherwise, (test, then)| self.work().choose(test, then, &otherwise))
    }

    fn invariant(&mut self, reads: usize, inner: &Formula) -> Outcome {
        /// An instance that reads more than these through one shared part is about none of them in particular.
        const MOST_CLUES_QUOTED: usize = 16;
        let stamp = if reads == 0 { 0 } else { self.locals[self.base + reads - 1].stamp };
        let memory = self.memory();
        if let Some(kept) = memory.invariants.get(&std::ptr::from_ref(inner)).filter(|kept| kept.stamp == stamp) {
            memory.work.clues.recent.extend(&kept.clues);
            return Ok(kept.value.clone());
        }
        let start = memory.work.clues.recent.len();
        let value = self.evaluate(inner)?;
        let log = &mut self.work().clues;
        if log.recent.len() - start > MOST_CLUES_QUOTED {
            log.keep(start);
            log.recent.truncate(start);
        }
        let clues = log.recent[start..].to_vec();
        self.memory().invariants.insert(inner, Kept { stamp, value: value.clone(), clues });
        Ok(value)
    }
}
