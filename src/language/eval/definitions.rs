//! The values of `param`s and `let`s. Each is worked out when it is first read, so statements can come in any order.

use std::sync::Arc;

use itertools::Itertools;

use super::evaluator::{Evaluator, Outcome};
use crate::base::text::{Span, suggestion};
use crate::language::ParamType;
use crate::model::date::DatePart;
use crate::model::value::DateField;
use crate::model::{Date, Spanned, Value};
use crate::syntax::{ExprForm, Name, ParamDeclaration, StatementForm};
use crate::{Error, message};

impl Evaluator<'_> {
    /// Evaluates each param, so that a mistake shows even where nothing reads it. `with_lets` adds the `let`s that
    /// only list values.
    pub fn check_definitions(&mut self, with_lets: bool) -> Result<(), Error> {
        for (index, statement) in self.file.statements().iter().enumerate() {
            let name = match &statement.form {
                StatementForm::Param(param) => &param.name,
                StatementForm::Let { name, value } if with_lets && value.is_written_out() => {
                    if value.mentions(|_| true).iter().any(|name| name.is_call) {
                        continue;
                    }
                    name
                }
                _ => continue,
            };
            self.defined_argument(index, &name.span)?;
        }
        Ok(())
    }

    /// The values of the params that have been read, in the order of the file.
    pub fn param_values(&self) -> impl Iterator<Item = &Spanned> {
        let is_param = |index: usize| matches!(self.file.statements()[index].form, StatementForm::Param(_));
        self.memory.arguments.iter().filter(move |(index, _)| is_param(**index)).map(|(_, value)| value)
    }

    /// `name` is where it is defined.
    pub fn value_of(&mut self, name: &Name) -> Result<Spanned, Error> {
        let index = self.file.resolve(name.mention(false))?.expect("the file defines this name");
        self.defined_argument(index, &name.span)
    }

    /// Whether the definition at this position is a `let` of one word.
    pub(super) fn is_alias(&self, index: usize) -> bool {
        matches!(&self.file.statements()[index].form, StatementForm::Let { value, .. } if matches!(value.form, ExprForm::Word(_)))
    }

    /// The definition at this position, as a statement gets it.
    pub(super) fn defined_argument(&mut self, index: usize, used_at: &Span) -> Result<Spanned, Error> {
        if let Some(known) = self.memory.arguments.get(&index) {
            return Ok(known.clone());
        }
        let value =
            self.within_definition(index, used_at, &[], |this| match &this.file.statements()[index].form {
                StatementForm::Param(param) => match this.file.clue_of(param) {
                    Some(clue) => this.clue(param, clue, |this| this.param(index, param)),
                    None => this.param(index, param),
                },
                StatementForm::Let { value, .. } => this.unread(value),
                _ => Err(must_be_known(used_at)),
            })??;
        self.memory.arguments.insert(index, value.clone());
        Ok(value)
    }

    /// The `param`, `let`, `find` or `helper` at this position, as an operator gets it.
    pub(super) fn definition(&mut self, index: usize, used_at: &Span) -> Outcome {
        if let Some(value) = self.memory.definitions.get(&index) {
            return Ok(value.clone());
        }
        let statement = &self.file.statements()[index];
        let name = statement.defines().expect("only definitions have names");
        let (outer_clues, reads_of_move) = (self.work.clues.recent.len(), self.reads_of_move);
        let value = match &statement.form {
            StatementForm::Param(param) => self.param_meaning(index, param, used_at)?,
            StatementForm::Find(_) if !self.memory.is_ready => return Err(must_be_known(used_at)),
            StatementForm::Find(find) if find.is_sketched && self.sketched_level.is_none() => {
                let error =
                    Error::new(format!("`{}` belongs to the sketch, which is no part of the puzzle", name.text));
                return Err(error.with_hint("only a `sketch` statement can read it").at(used_at));
            }
            StatementForm::Find(find) => self
                .within_definition(index, used_at, &[], |this| this.unknown(find))?
                .map(|unknown| self.settled(unknown))
                .map_err(|error| error.at(&name.span))?,
            StatementForm::Let { value, .. } => self
                .within_definition(index, used_at, &[], |this| this.evaluate(value))?
                .map_err(|error| error.within_step(used_at, message!("needed-here", name = name.text)))?,
            _ => unreachable!("a function is looked up only by a call"),
        };
        let log = &mut self.work.clues;
        log.keep(outer_clues);
        log.recent.truncate(outer_clues);
        if let Value::Map(map) = &value {
            log.name_picture(map, &name.text);
        }
        if self.reads_of_move == reads_of_move {
            self.memory.definitions.insert(index, value.clone());
        }
        Ok(value)
    }

    /// Runs `body` for the definition or function at this position, with these locals, unless that would be a cycle.
    pub(super) fn within_definition<T>(
        &mut self,
        index: usize,
        used_at: &Span,
        locals: &[Value],
        body: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, Error> {
        if let Some(start) = self.pending.iter().position(|&pending| pending == index) {
            return Err(self.cycle(start).at(used_at));
        }
        self.pending.push(index);
        let result = self.in_frame(locals, body);
        self.pending.pop();
        Ok(result)
    }

    fn cycle(&self, start: usize) -> Error {
        let (statements, index) = (self.file.statements(), self.pending[start]);
        let name_of = |&index: &usize| statements[index].defines().map_or("", |name| &name.text);
        let (name, cycle) = (name_of(&index), self.pending[start..].iter().chain([&index]).map(name_of).join(" -> "));
        let (fault, hint) = match statements[index].form {
            StatementForm::Function { .. } => {
                ("calls", "a function cannot recur: loop with `for`, in `all`, `any` or `sum`")
            }
            _ => ("is defined by", "break the cycle; to mean a label or a piece of that name, quote it"),
        };
        Error::new(format!("`{name}` {fault} itself: {cycle}")).with_hint(hint)
    }

    fn param(&mut self, index: usize, param: &ParamDeclaration) -> Result<Spanned, Error> {
        let (name, today) = (&param.name, self.params.today);
        let (param_type, can_be_set) = (ParamType::named(&param.type_name)?, self.file.is_seen_from_main(name));
        let fixed = self.fixed.as_ref().filter(|(fixed, _)| can_be_set && *fixed == name.text).map(|(_, value)| value);
        if let Some(value) = fixed.or(self.inputs.get(&index)) {
            return Ok(value.clone());
        }
        match (self.params.inputs.get(&name.text).filter(|_| can_be_set), &param.default) {
            (Some(input), _) => {
                let is_clue = self.file.clue_of(param).is_some();
                param_type
                    .read(param, input, is_clue, today)
                    .inspect(|value| _ = self.inputs.insert(index, value.clone()))
            }
            (None, Some(default)) => {
                let mut value = self.unread(default)?;
                if param_type == ParamType::List && matches!(value.value, Value::Word(_)) {
                    value = value.derived(self.meaning_of(&value)?);
                }
                param_type.checked(param, value, today)
            }
            (None, None) => {
                let (text, placeholder) = (&name.text, param_type.name().to_uppercase());
                let hint = match can_be_set {
                    true => message!(
                        "param-missing-hint",
                        param = crate::Setting::Param.with(format!("{text} {placeholder}"))
                    ),
                    false => {
                        format!("its user has a `{text}` of its own: hand that on, with `use ...({text} = {text})`")
                            .into()
                    }
                };
                Err(Error::new(message!("param-missing", text)).with_hint(hint).at(&name.span))
            }
        }
    }

    /// Its type says that the labels in a `cell` or in `cells` stand for cells.
    fn param_meaning(&mut self, index: usize, param: &ParamDeclaration, used_at: &Span) -> Outcome {
        let given = self.defined_argument(index, used_at)?;
        match ParamType::named(&param.type_name)? {
            ParamType::Cell if !matches!(given.value, Value::Pair(_)) => {
                Ok(Value::Pair(self.work.board.equipment()?.value(given).cell()?))
            }
            ParamType::Cells => {
                // Leaf by leaf, so that the cells of a path stay in order.
                let (equipment, mut cells) = (self.work.board.equipment()?, Vec::new());
                for leaf in given.leaves() {
                    self.work.spend(if matches!(leaf.value, Value::Pair(_)) { 1 } else { equipment.grid.volume() })?;
                    cells.extend(equipment.value(leaf).cells()?);
                }
                self.work.list_of_cells(cells.into_iter().unique())
            }
            _ => self.meaning_of(&given),
        }
    }

    /// `span` is all of `date.month`.
    pub(super) fn date_field(&mut self, date: Date, field: &Name, span: &Span) -> Outcome {
        let part = match field.text.to_lowercase().as_str() {
            "month" => DatePart::Month(date.month),
            "day" => DatePart::Day(date.day),
            "weekday" => {
                self.reads_weekday = true;
                DatePart::Weekday(date.weekday.ok_or_else(|| self.no_weekday(date))?)
            }
            _ => {
                let error = Error::new(format!("a date has no field `{}`", field.text));
                return Err(error.with_hint(suggestion(&field.text, ["month", "day", "weekday"])).at(&field.span));
            }
        };
        let cell = self.work.board.equipment().and_then(|equipment| equipment.date_cell(part, span));
        Ok(Value::DateField(Arc::new(DateField { part, cell })))
    }

    fn no_weekday(&self, date: Date) -> Error {
        let message = match (self.params.today, date.in_words(false)) {
            (Some(_), date) => message!("weekday-not-this-year", date),
            (None, date) => message!("weekday-without-year", date),
        };
        Error::new(message).with_hint(message!("add-weekday", date = date.to_string()))
    }
}

fn must_be_known(unknown: &Span) -> Error {
    Error::new(format!("`{}` is an unknown, but this must be known", unknown.text()))
        .with_hint("only a `rule` or an objective can read unknowns")
        .at(unknown)
}
