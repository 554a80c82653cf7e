//! Evaluates the statements that make a puzzle's logic: unknowns, rules, kinds of the file, the objective and `show`.

use std::sync::Arc;

use itertools::Itertools;

use super::evaluator::Evaluator;
use super::loops::Round;
use super::workspace::condition;
use crate::base::limits;
use crate::base::message::Joint;
use crate::base::text::{Span, Translated};
use crate::geometry::Cell;
use crate::language::build::repeated;
use crate::model::logic::{Goal, Instance, Logic, Objective, Rule, Term, Terms};
use crate::model::value::{Role, Value};
use crate::syntax::{Clause, Expr, ExprForm, Statement, StatementForm};
use crate::{Error, Message, message};

impl<'a> Evaluator<'a> {
    pub fn logic(&mut self) -> Result<Logic, Error> {
        let file = self.file;
        let statements = file.statements().iter().enumerate().filter(|(_, statement)| file.is_logic(statement));
        let (mut logic, mut lines) = (Logic::default(), LineCounter::default());
        self.declare_unknowns()?;
        for (_, statement) in statements.clone().filter(|(_, one)| !matches!(one.form, StatementForm::Aid { .. })) {
            self.add_statement(statement, &mut logic, &mut lines).map_err(|error| error.at(&statement.span))?;
        }
        self.work.check_two_way_lists()?;
        self.work.clues.is_closed = true;
        for (_, statement) in statements.clone() {
            if let StatementForm::Show { value, style } = &statement.form {
                logic.shows.push(self.show(value, style.as_ref())?);
            }
        }
        if logic.shows.is_empty() && !self.memory.unknowns.is_empty() {
            logic.shows = self.plain_clues();
        }
        // The words in the arguments of a kind from Rust may be labels.
        let written = statements.map(|(_, statement)| statement).filter(|one| file.logic_kind(one).is_none());
        let about_clues = file
            .statements()
            .iter()
            .filter(|one| matches!(one.form, StatementForm::Clue(_) | StatementForm::Require { .. }));
        self.check_names(&written.chain(about_clues).collect_vec())?;

        self.warn_of_unread_clues();
        logic.unknowns = std::mem::take(&mut self.memory.unknowns).into();
        logic.pictures = self.work.clues.pictures();
        logic.terms = std::mem::take(&mut self.work.terms);
        Ok(logic)
    }

    /// The `implied` or `try` statements at these positions, as rules. `terms` has the puzzle's variables already.
    pub fn aids(&mut self, statements: &[usize], terms: Terms) -> Result<Logic, Error> {
        self.resume_among(terms)?;
        let mut logic = self.rules_at(statements)?;
        logic.terms = std::mem::take(&mut self.work.terms);
        Ok(logic)
    }

    /// Goes on with the terms of a puzzle that has been built.
    pub(super) fn resume_among(&mut self, terms: Terms) -> Result<(), Error> {
        self.work.terms = terms;
        self.allow_unknowns();
        self.declare_unknowns()
    }

    /// The rules and instances of the statements at these positions, whose terms stay in the workspace.
    pub(super) fn rules_at(&mut self, statements: &[usize]) -> Result<Logic, Error> {
        let (mut logic, mut lines) = (Logic::default(), LineCounter::default());
        for statement in statements.iter().map(|&index| &self.file.statements()[index]) {
            self.add_statement(statement, &mut logic, &mut lines).map_err(|error| error.at(&statement.span))?;
        }
        // Their clues are numbered by other pictures than the puzzle's, and nothing quotes them.
        logic.instances.iter_mut().for_each(|instance| instance.clues = [].into());
        Ok(logic)
    }

    fn declare_unknowns(&mut self) -> Result<(), Error> {
        for (index, statement) in self.file.statements().iter().enumerate() {
            if let StatementForm::Find(find) = &statement.form
                && !find.is_sketched
            {
                self.definition(index, &find.name.span)?;
            }
        }
        Ok(())
    }

    fn add_statement(
        &mut self,
        statement: &'a Statement,
        logic: &mut Logic,
        lines: &mut LineCounter,
    ) -> Result<(), Error> {
        let span = &statement.span;
        if let Some(kind) = self.file.logic_kind(statement) {
            return self.apply_kind(kind, statement, lines.line_of(span), logic);
        }
        let mut rule = |words: Option<&Translated>| {
            let words = words.map_or_else(|| on_one_line(span.text()).as_str().into(), crate::ToMessage::to_message);
            Rule { words, span: span.clone(), line: lines.line_of(span), instance_count: 0 }
        };
        match &statement.form {
            StatementForm::Rule { words: None, condition: Expr { form: ExprForm::Text(_), .. }, .. }
            | StatementForm::Goal { words: None, condition: Expr { form: ExprForm::Text(_), .. }, .. }
            | StatementForm::Aid { words: None, condition: Expr { form: ExprForm::Text(_), .. }, .. } => {
                let error = Error::new("this rule has words, but no condition");
                return Err(error.with_hint("add a colon and what must hold, as in `rule \"Words\": a < b`"));
            }
            StatementForm::Rule { words, clauses, condition }
            | StatementForm::Goal { words, clauses, condition }
            | StatementForm::Aid { words, clauses, condition, .. } => {
                logic.rules.push(rule(words.as_ref()));
                self.add_instances(clauses, condition, logic)?;
            }
            StatementForm::Constraint { kind, arguments } => {
                logic.rules.push(rule(None));
                let call = span.source.span(kind.span.bytes.start..span.bytes.end);
                let holds = self.call(kind, arguments, &call).and_then(|value| condition(&value));
                self.add_instance(holds.map_err(|error| error.at(&call))?, logic)?;
            }
            StatementForm::Objective { maximizes, value } => {
                if let Some(first) = &logic.objective {
                    let hint = "keep one; to rank two aims, weigh them, as in `100 * first + second`";
                    return Err(repeated("an objective", span, &first.span).with_hint(hint));
                }
                let number = self.evaluate(value)?;
                let value = self.work.number_term(&number).map_err(|error| error.at(&value.span))?;
                let goal = if *maximizes { Goal::Maximize } else { Goal::Minimize };
                logic.objective = Some(Objective { goal, value, span: span.clone() });
            }
            _ => {}
        }
        let log = &mut self.work.clues;
        log.keep(0);
        log.recent.clear();
        Ok(())
    }

    /// Of the last rule.
    fn add_instances(&mut self, clauses: &[Clause], body: &Expr, logic: &mut Logic) -> Result<(), Error> {
        let mut add = |this: &mut Self| {
            let condition = condition(&this.evaluate(body)?).map_err(|error| error.at(&body.span))?;
            this.add_instance(condition, logic)
        };
        self.run(clauses, 1, &mut Round { body: &mut add, is_rule: true })
    }

    /// Of the last rule, with the clues that have just been read.
    pub(super) fn add_instance(&mut self, condition: Term, logic: &mut Logic) -> Result<(), Error> {
        let rule = logic.rules.len() - 1;
        logic.rules[rule].instance_count += 1;
        let work = &mut self.work;
        work.spend(2 * work.clues.recent.len())?;
        work.clues.keep(0);
        if condition != Term::TRUE {
            limits::INSTANCES.check(logic.instances.len() + 1)?;
            let clues = work.clues.recent.iter().copied().sorted().dedup().collect();
            let mut cells = self.cells_of_loop();
            // A condition that fails outright reads no cells, so only its loop can say which row or cage it is about.
            if condition == Term::FALSE && cells.is_empty() {
                cells = self.region_of_loop();
            }
            logic.instances.push(Instance { rule, condition, cells, clues });
        }
        Ok(())
    }

    pub(super) fn cells_of_loop(&self) -> Box<[Cell]> {
        let mut cells = Vec::with_capacity(self.locals.iter().filter(|local| local.value.is_pair()).count());
        for local in &self.locals {
            cells.extend(local.value.as_pair());
            match &local.value {
                Value::List(point) if point.role == Role::Point => {
                    cells.extend(point.items.iter().filter_map(Value::as_pair));
                }
                other => cells.extend(other.as_line().into_iter().flatten()),
            }
        }
        cells.into()
    }

    /// The first loop variable that is a list of cells, if any is.
    fn region_of_loop(&self) -> Box<[Cell]> {
        let region = |value: &Value| match value {
            Value::List(list) if !list.items.is_empty() => list.items.iter().map(Value::as_pair).collect(),
            _ => None,
        };
        self.locals.iter().find_map(|local| region(&local.value)).unwrap_or_default()
    }

    /// A picture that the grid, a piece or a constraint reads is not for the rules alone.
    fn warn_of_unread_clues(&self) {
        const MOST_LISTED: usize = 6;
        let Some(equipment) = &self.work.board.equipment else { return };
        let unread = self.work.clues.unread();
        for (_, picture, cells) in unread.filter(|(drawing, ..)| !self.drawings_in_use.contains(&Arc::as_ptr(drawing)))
        {
            let clues = cells.iter().map(|&cell| message!("label-at", label = picture.mark(cell), cell));
            let clues = Message::some_of(clues, MOST_LISTED, Joint::And);
            equipment.warn(&picture.span_at(cells[0]), message!("unread-clues", count = cells.len(), clues));
        }
    }
}

/// A statement without its keyword, comments and line ends.
pub(in crate::language) fn on_one_line(text: &str) -> String {
    let code = text.lines().map(|line| match line.split_once("//") {
        Some((before, _)) if before.matches('"').count() % 2 == 0 => before,
        _ => line,
    });
    let whole = code.map(str::trim).join(" ");
    whole.trim_start_matches(|c: char| c.is_ascii_alphabetic()).trim().to_owned()
}

/// Counts on from the last statement, so that numbering every rule reads the file once.
#[derive(Default)]
struct LineCounter(Option<(Span, usize)>);

impl LineCounter {
    fn line_of(&mut self, span: &Span) -> usize {
        let line = match &self.0 {
            Some((last, line)) if last.source.is_same(&span.source) && last.bytes.start <= span.bytes.start => {
                line + span.source.text()[last.bytes.start..span.bytes.start].matches('\n').count()
            }
            _ => span.line(),
        };
        self.0 = Some((span.clone(), line));
        line
    }
}
