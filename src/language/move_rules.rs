//! The rules of a linking puzzle that are written in its file: conditions on every move.
//!
//! Each is a plain check, which evaluates its statement. What it says of a pair's cells and labels alone, or of a
//! path's length alone, is also compiled, so that the fast searches know it.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::eval::{Evaluator, Glimpse, Paused};
use super::verdicts::Verdicts;
use super::{Params, ParsedFile};
use crate::geometry::Grid;
use crate::kinds::Equipment;
use crate::model::Badges;
use crate::solvers::linking::{Board, Check, Ends, Move, PairFilter, Rules, Square};
use crate::syntax::{Statement, StatementForm};
use crate::{Error, Message, ToMessage, Violation, message};

/// Lengths are tried one by one, up to the longest path that a board of this many cells can have.
const MOST_LENGTHS_TRIED: usize = 20_000;

/// What the rules and the `show` statements of one puzzle are evaluated with.
pub(super) struct Scope {
    file: ParsedFile,
    params: Params,
    grid: Arc<Grid>,
    verdicts: Mutex<Verdicts>,
}

thread_local! {
    /// What the last scope on this thread has worked out of its params and its board. An evaluator cannot be shared
    /// between threads, and making one for each move would take ten times as long as the rule.
    static LATEST: RefCell<Option<(Arc<Scope>, Paused)>> = const { RefCell::new(None) };
}

impl Scope {
    pub fn new(file: &ParsedFile, params: &Params, grid: &Arc<Grid>) -> Arc<Self> {
        Arc::new(Self { file: file.clone(), params: params.clone(), grid: grid.clone(), verdicts: Mutex::default() })
    }

    /// The marks that the file shows on the tiles of this board.
    pub fn badges(self: &Arc<Self>, board: &Board) -> Result<Badges, Error> {
        let mut badges = Badges::new();
        for statement in self.file.statements().iter().filter(|statement| is_show(statement)) {
            let marked = self.evaluate(|evaluator| evaluator.badges(statement, board));
            for (cell, mark) in marked.map_err(|error| self.file.traced(error))? {
                if matches!(board.square(cell), Square::Tile(_)) {
                    badges.entry(cell).or_default().push_str(&mark);
                }
            }
        }
        Ok(badges)
    }

    fn evaluate<'a, T>(self: &'a Arc<Self>, task: impl FnOnce(&mut Evaluator<'a>) -> T) -> T {
        let mut evaluator = match LATEST.take().filter(|(scope, _)| Arc::ptr_eq(scope, self)) {
            Some((_, paused)) => Evaluator::resumed(&self.file, &self.params, paused),
            None => {
                let mut fresh = Evaluator::new(&self.file, &self.params);
                fresh.enter(&Rc::new(Equipment::new(self.grid.clone(), Vec::new())));
                fresh
            }
        };
        let result = task(&mut evaluator);
        LATEST.set(Some((self.clone(), evaluator.paused())));
        result
    }
}

fn is_show(statement: &Statement) -> bool {
    matches!(statement.form, StatementForm::Show { .. })
}

pub(crate) struct MoveRule {
    scope: Arc<Scope>,
    /// The position of its statement.
    position: usize,
    words: Message,
    line: usize,
    fault: OnceLock<Error>,
}

impl MoveRule {
    /// Those of a file, after adding them to `rules`.
    pub(super) fn compile_all(scope: &Arc<Scope>, rules: &mut Rules) -> Result<Vec<Arc<Self>>, Error> {
        let compiled = |(position, statement): (usize, &Statement)| {
            let words = match &statement.form {
                StatementForm::Rule { words: Some(words), .. } => words.to_message(),
                _ => super::eval::on_one_line(statement.span.text()).into(),
            };
            let rule = Arc::new(Self {
                scope: scope.clone(),
                position,
                words,
                line: statement.span.line(),
                fault: OnceLock::new(),
            });
            rule.compile(rules).map(|()| rule)
        };
        let statements = scope.file.statements().iter().enumerate();
        statements
            .filter(|(_, statement)| scope.file.is_logic(statement) && !is_show(statement))
            .map(compiled)
            .collect()
    }

    pub fn words(&self) -> &Message {
        &self.words
    }

    pub fn line(&self) -> usize {
        self.line
    }

    fn statement(&self) -> &Statement {
        &self.scope.file.statements()[self.position]
    }

    fn allows(&self, glimpse: Glimpse<'_>) -> Result<bool, Error> {
        self.scope.evaluate(|evaluator| evaluator.allows(self.statement(), glimpse))
    }

    /// As [`Self::allows`], but from memory if it can.
    fn verdict(&self, board: &Board, step: &Move) -> Result<bool, Error> {
        let verdicts = || self.scope.verdicts.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(verdict) = verdicts().recall(self.position, board, step) {
            return Ok(verdict);
        }
        self.scope.evaluate(|evaluator| {
            let verdict = evaluator.allows(self.statement(), Glimpse::Whole(board, step))?;
            if let Some(questions) = evaluator.take_questions() {
                verdicts().remember(self.position, board, step, &questions, verdict);
            }
            Ok(verdict)
        })
    }

    /// Whether it forbids every move of which this is a part.
    fn surely_forbids(&self, glimpse: Glimpse<'_>) -> bool {
        self.allows(glimpse).is_ok_and(|is_allowed| !is_allowed)
    }

    fn compile(self: &Arc<Self>, rules: &mut Rules) -> Result<(), Error> {
        let reads_labels = self.scope.evaluate(|evaluator| evaluator.check_move_rule(self.statement()))?;
        rules.checks.push(self.clone());
        rules.is_fully_compiled = false;

        let rule = self.clone();
        let allows = Arc::new(move |ends: Ends<'_>| {
            [ends, ends.reversed()].into_iter().any(|way| !rule.surely_forbids(Glimpse::Ends(way)))
        });
        rules.pair_filters.push(PairFilter { name: self.name(), allows, reads_labels });

        let grid = &self.scope.grid;
        let cells = (grid.rows() + 2 * rules.margin) * (grid.columns() + 2 * rules.margin) * grid.layers();
        let most = rules.longest.as_ref().map_or(cells, |&(most, _)| most);
        if most <= MOST_LENGTHS_TRIED {
            let longest = (2..=most).rev().find(|&length| !self.surely_forbids(Glimpse::Length(length))).unwrap_or(1);
            if longest < most {
                rules.longest = Some((longest, self.name()));
            }
        }
        Ok(())
    }

    pub fn check(&self, board: &Board, step: &Move) -> Result<(), Violation> {
        match self.allows(Glimpse::Whole(board, step)) {
            Ok(true) => Ok(()),
            Ok(false) => Err(Violation::new(message!("rule-fails", rule = self.words, line = self.line), step.ends())),
            Err(error) => Err(Violation::new(error.words().clone(), step.ends())),
        }
    }
}

impl Check for MoveRule {
    fn name(&self) -> Message {
        message!("rule-on-line", rule = self.words, line = self.line)
    }

    fn fault(&self) -> Option<Error> {
        self.fault.get().cloned()
    }

    /// After a fault it accepts everything, so that the search ends soon and the fault is reported.
    fn accepts_move(&self, board: &Board, step: &Move) -> bool {
        let failed = |error: Error| {
            let [from, to] = step.ends();
            let error = error.also_at(&self.statement().span, message!("for-the-move", from, to).with_cells_as_typed());
            self.fault.get_or_init(|| self.scope.file.traced(error));
            true
        };
        self.fault.get().is_some() || self.verdict(board, step).unwrap_or_else(failed)
    }

    fn accepts_end(&self, _: &Board, _: &[Move]) -> bool {
        true
    }
}
