//! Walks an expression, and places each error at the part that caused it.
//!
//! One [`Evaluator`] serves a whole file. The file's parts depend on one another, so it is moved on as they become
//! known: first to the lattice, then to the grid, and last to the pieces.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::board::{self, Board};
use super::lookup;
use super::names::Callee;
use super::rust_kinds::stray;
use super::workspace::{Workspace, condition};
use crate::Error;
use crate::base::limits;
use crate::geometry::Lattice;
use crate::kinds::Equipment;
use crate::language::{Params, ParsedFile};
use crate::model::logic::{Clue, Unknown};
use crate::model::value::NO_END;
use crate::model::{Spanned, Value};
use crate::syntax::{Drawing, Expr, ExprForm, Name, Operator, Site, has_no_signs};

pub(super) type Outcome = Result<Value, Error>;

pub(in crate::language) struct Evaluator<'a> {
    pub file: &'a ParsedFile,
    pub params: &'a Params,
    /// A param that has this value, whatever the file and the caller say.
    pub fixed: Option<(&'a str, Spanned)>,
    /// The params that have been set from outside, by the positions of their statements.
    pub(super) inputs: BTreeMap<usize, Spanned>,
    pub(super) work: Workspace,
    pub(super) memory: Memory,
    pub(super) locals: Vec<Local>,
    /// Where the locals of the function or statement that is being evaluated start.
    base: usize,
    depth: usize,
    /// The definitions that are being worked out, outermost first.
    pub(super) pending: Vec<usize>,
    /// Whether the value is for a statement other than a rule, in whose lists a bare word may be a label.
    pub(super) allows_labels: bool,
    /// Whether any file defines a name such as `max-count`.
    pub(super) has_signed_names: bool,
    pub reads_weekday: bool,
    /// The pictures that were handed to a statement other than a rule.
    pub(super) drawings_in_use: HashSet<*const Drawing>,
    /// The pictures of declared clues, with where their labels sit.
    pub(super) tidy_drawings: Vec<(Arc<Drawing>, Site)>,
    /// If it is set, unknowns and pieces are known, and have the values that they have here.
    pub solution: Option<&'a crate::Solution>,
    /// If it evaluates the sketch of a new puzzle, which has unknowns of its own: the level that is wanted.
    pub sketched_level: Option<String>,
    /// In a rule of a linking puzzle, the move that it is about.
    pub(super) moving: Option<super::moving::Moving<'a>>,
    /// How often a move has been read. A value is kept only if working it out did not change this.
    pub(super) reads_of_move: u64,
    pub clue_findings: super::declared::Findings,
}

/// An evaluator that borrows nothing, and so can be kept from one move to the next.
pub(in crate::language) struct Paused {
    work: Workspace,
    memory: Memory,
    has_signed_names: bool,
}

/// What has been worked out since the grid or the pieces last changed.
#[derive(Default)]
pub(super) struct Memory {
    /// Whether the grid and the pieces are complete, so that unknowns can be made.
    pub is_ready: bool,
    pub unknowns: Vec<Unknown>,
    /// The definitions as operators get them, and as statements do, by the positions of their statements.
    pub definitions: FxHashMap<usize, Value>,
    pub arguments: BTreeMap<usize, Spanned>,
    /// Words, strings and pictures, by the address of their node.
    pub constants: FxHashMap<*const Expr, Value>,
    pub callees: FxHashMap<*const Name, Callee>,
    /// While a kind is being applied: the values that it has put into its expressions, and the parts that those share.
    pub supplied: Vec<Spanned>,
    pub shared: FxHashMap<*const Expr, Value>,
    invariants: FxHashMap<*const Expr, Kept>,
    /// The comments that have been tried as divisors.
    comments: FxHashSet<*const Expr>,
    /// How many locals there have been.
    stamps: u64,
}

/// The last value of an invariant.
struct Kept {
    /// That of the innermost local that it reads.
    stamp: u64,
    value: Value,
    clues: Vec<Clue>,
}

pub(super) struct Local {
    pub value: Value,
    /// Different for each time that any local is given a value.
    stamp: u64,
}

impl<'a> Evaluator<'a> {
    pub fn new(file: &'a ParsedFile, params: &'a Params) -> Self {
        let has_signed_names = !file.names().all(has_no_signs);
        Self::resumed(file, params, Paused { work: Workspace::default(), memory: Memory::default(), has_signed_names })
    }

    /// Sets aside what it has worked out, for another evaluator of the same file and params.
    pub fn paused(self) -> Paused {
        Paused { work: self.work, memory: self.memory, has_signed_names: self.has_signed_names }
    }

    pub fn resumed(
        file: &'a ParsedFile,
        params: &'a Params,
        Paused { work, memory, has_signed_names }: Paused,
    ) -> Self {
        Self {
            file,
            params,
            fixed: None,
            inputs: BTreeMap::new(),
            work,
            memory,
            locals: Vec::new(),
            base: 0,
            depth: 0,
            pending: Vec::new(),
            allows_labels: false,
            has_signed_names,
            reads_weekday: false,
            drawings_in_use: HashSet::new(),
            tidy_drawings: Vec::new(),
            solution: None,
            sketched_level: None,
            moving: None,
            reads_of_move: 0,
            clue_findings: Default::default(),
        }
    }

    /// One for the same puzzle that has worked nothing out. What is pending stays so, and a cycle is still seen.
    pub(super) fn fresh(&self) -> Self {
        let (fixed, pending) = (self.fixed.clone(), self.pending.clone());
        Self { fixed, pending, depth: self.depth, ..Self::new(self.file, self.params) }
    }

    /// Gives a param this value, whatever the file and the caller say.
    pub fn fix(&mut self, name: &'a str, value: Spanned) {
        self.fixed = Some((name, value));
    }

    /// Says which lattice pictures are drawn on, before there is a grid.
    pub fn enter_lattice(&mut self, lattice: Lattice) {
        self.start_afresh(Board::new(lattice, None));
    }

    /// Lets expressions read a grid, and any pieces.
    pub fn enter(&mut self, equipment: &Rc<Equipment>) {
        self.start_afresh(Board::new(equipment.grid.lattice(), Some(equipment.clone())));
    }

    /// Says that the grid and the pieces are complete, or that there are none.
    pub fn allow_unknowns(&mut self) {
        self.memory.is_ready = true;
    }

    /// Pictures and built-in words read differently on the new board.
    fn start_afresh(&mut self, board: Board) {
        self.work = Workspace { board, steps: self.work.steps, ..Workspace::default() };
        self.memory = Memory::default();
    }

    pub(super) fn push_local(&mut self, value: Value) {
        self.memory.stamps += 1;
        self.locals.push(Local { value, stamp: self.memory.stamps });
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

    /// The value as an operator needs it, with a meaning for every word.
    pub(super) fn evaluate(&mut self, expr: &Expr) -> Outcome {
        match &expr.form {
            ExprForm::Number(number) => Ok(Value::Number(*number)),
            ExprForm::Local(slot) => {
                self.locals.get(self.base + slot).map(|local| local.value.clone()).ok_or_else(stray)
            }
            ExprForm::Word(_) | ExprForm::Text(_) | ExprForm::Picture(_) => self.constant(expr),
            ExprForm::Shared(inner) => self.shared(inner),
            _ => self.deeper(|this| this.compound(expr)).map_err(|error| error.at(&expr.span)),
        }
    }

    /// Every recursion goes through here, so that the limits bound both the stack and the time.
    pub(super) fn deeper<T>(&mut self, body: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        limits::EVALUATION_DEPTH.check(self.depth + 1)?;
        self.work.spend(1)?;
        self.work.check_terms()?;
        self.depth += 1;
        let result = body(self);
        self.depth -= 1;
        result
    }

    fn compound(&mut self, expr: &Expr) -> Outcome {
        use ExprForm::*;
        match &expr.form {
            Number(_) | Local(_) | Word(_) | Text(_) | Picture(_) | Shared(_) => self.evaluate(expr),
            Signed { word, arithmetic } => self.evaluate(if self.is_one_word(word) { word } else { arithmetic }),
            Pair(parts) => self.evaluate_all(parts).and_then(|parts| self.work.pair(parts)),
            List(items) => self.list(items),
            Each { clauses, body } => self.collect(clauses, body),
            Call(name, arguments) => self.call(name, arguments, &expr.span),
            Index(owner, keys) => self.index(owner, keys),
            Field(owner, field) => self.field(owner, field, expr),
            Not(inner) => self.evaluate(inner).and_then(|value| self.work.not(&value)),
            Negative(inner) => self.evaluate(inner).and_then(|value| self.work.negative(&value)),
            Chain(first, rest) => self.chain(expr, first, rest),
            If(arms, otherwise) => self.choice(arms, otherwise),
            Invariant(reads, inner) => self.invariant(*reads, inner),
            Commented { operand, comment } => {
                let value = self.evaluate(operand)?;
                self.check_comment(&value, operand, comment).map(|()| value)
            }
            Supplied(index) => self.supplied(*index),
        }
    }

    pub(super) fn evaluate_all<'e>(&mut self, all: impl IntoIterator<Item = &'e Expr>) -> Result<Vec<Value>, Error> {
        // Collecting results would not know their number, and most of these lists are kept.
        let all = all.into_iter();
        let mut values = Vec::with_capacity(all.size_hint().0);
        for expr in all {
            values.push(self.evaluate(expr)?);
        }
        Ok(values)
    }

    fn list(&mut self, items: &[Expr]) -> Outcome {
        if !self.allows_labels {
            return self.evaluate_all(items).and_then(|items| self.work.list(items));
        }
        let entry = |item: &Expr| match self.is_label(item) {
            true => Value::read_written(item.span.text().trim_matches(['(', ')', ' '])),
            false => self.evaluate(item),
        };
        let items = items.iter().map(entry).try_collect()?;
        self.work.list(items)
    }

    /// A comment that is a number, after a number, was most likely meant to divide it. Any other is only a comment.
    pub(super) fn check_comment(&mut self, value: &Value, operand: &Expr, comment: &Expr) -> Result<(), Error> {
        let is_number = |value: &Value| matches!(value, Value::Number(_) | Value::Amount(_));
        if !is_number(value) || !self.memory.comments.insert(comment) {
            return Ok(());
        }
        // Trying a word such as `covered` would add terms to the puzzle.
        let built_in =
            comment.as_word().filter(|&word| !self.is_defined(word)).map(|word| board::word_named(word.text));
        if built_in.is_some_and(|word| !matches!(word, Some("width" | "height"))) {
            return Ok(());
        }
        let (locals, clues) = (self.locals.len(), self.work.clues.recent.len());
        let divides = self.evaluate(comment).is_ok_and(|divisor| is_number(&divisor));
        self.locals.truncate(locals);
        self.work.clues.recent.truncate(clues);
        if !divides {
            return Ok(());
        }
        let (dividend, divisor) = (operand.span.text(), comment.span.text());
        Err(Error::new(format!("`//` starts a comment, so this does not divide by `{divisor}`"))
            .with_hint(format!("write `{dividend} / {divisor}`, which rounds down; if it is a comment, add some words"))
            .at(&comment.span))
    }

    fn index(&mut self, owner: &Expr, keys: &[Expr]) -> Outcome {
        if let Some(tile) = self.tile_at(owner, keys) {
            return tile;
        }
        let owner = self.evaluate(owner)?;
        match keys {
            [key] => self.evaluate(key).and_then(|key| self.work.look_up(&owner, &[key])),
            _ => self.evaluate_all(keys).and_then(|keys| self.work.look_up(&owner, &keys)),
        }
    }

    fn field(&mut self, owner: &Expr, field: &Name, whole: &Expr) -> Outcome {
        if let Some(value) = self.field_of_move(owner, field) {
            return value;
        }
        match self.evaluate(owner)? {
            Value::Date(date) => self.date_field(*date, field, &whole.span),
            value => lookup::field(&value, &field.text),
        }
    }

    fn chain(&mut self, whole: &Expr, first: &Expr, rest: &[(Operator, Expr)]) -> Outcome {
        let is_additive = |(operator, _): &(Operator, Expr)| matches!(operator, Operator::Plus | Operator::Minus);
        let mut left = self.evaluate(first)?;
        for links in rest.chunk_by(|a, b| is_additive(a) && is_additive(b)) {
            let (operator, last) = &links[links.len() - 1];
            let result = match (operator, &left) {
                (Operator::And, Value::Truth(false)) | (Operator::Or, Value::Truth(true)) => continue,
                (Operator::Implies, Value::Truth(false)) => Ok(Value::Truth(true)),
                (Operator::Through, _) if self.is_any(last) => {
                    self.work.operate(*operator, &left, &Value::Number(NO_END))
                }
                _ if links.len() > 1 => self.add_up(left, links),
                _ => self.evaluate(last).and_then(|right| self.work.operate(*operator, &left, &right)),
            };
            left = result
                .map_err(|error| error.at(&whole.span.source.span(whole.span.bytes.start..last.span.bytes.end)))?;
        }
        Ok(left)
    }

    /// Unknown numbers are added all at once, since each partial sum would be kept.
    fn add_up(&mut self, first: Value, links: &[(Operator, Expr)]) -> Outcome {
        let operands = self.evaluate_all(links.iter().map(|(_, operand)| operand))?;
        let mut signed = links.iter().map(|(operator, _)| *operator).zip(&operands);
        self.work.spend(operands.len())?;
        if operands.iter().chain([&first]).all(|value| value.is_unknown() || value.as_number().is_some()) {
            return self.work.total([(Operator::Plus, &first)].into_iter().chain(signed));
        }
        signed.try_fold(first, |left, (operator, right)| self.work.operate(operator, &left, right))
    }

    fn choice(&mut self, arms: &[[Expr; 2]], otherwise: &Expr) -> Outcome {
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
        open.iter().try_rfold(last, |otherwise, (test, then)| self.work.choose(test, then, &otherwise))
    }

    fn invariant(&mut self, reads: usize, inner: &Expr) -> Outcome {
        /// An instance that reads more than these through one shared part is about none of them in particular.
        const MOST_CLUES_QUOTED: usize = 16;
        let stamp = if reads == 0 { 0 } else { self.locals[self.base + reads - 1].stamp };
        if let Some(kept) = self.memory.invariants.get(&std::ptr::from_ref(inner)).filter(|kept| kept.stamp == stamp) {
            self.work.clues.recent.extend(&kept.clues);
            return Ok(kept.value.clone());
        }
        let (start, reads_of_move) = (self.work.clues.recent.len(), self.reads_of_move);
        let value = self.evaluate(inner)?;
        if self.reads_of_move != reads_of_move {
            return Ok(value);
        }
        let log = &mut self.work.clues;
        if log.recent.len() - start > MOST_CLUES_QUOTED {
            log.keep(start);
            log.recent.truncate(start);
        }
        let clues = log.recent[start..].to_vec();
        self.memory.invariants.insert(inner, Kept { stamp, value: value.clone(), clues });
        Ok(value)
    }
}
