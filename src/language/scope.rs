//! Looks up `param`s and `let`s, turning expressions into values.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::rules::{self, Evaluator, Memory, Stage};
use super::{ParamType, Params, ParsedFile};
use crate::base::limits;
use crate::base::text::{Span, suggestion};
use crate::geometry::Cell;
use crate::kinds::Setting;
use crate::model::date::DatePart;
use crate::model::{Datum, DatumForm};
use crate::syntax::{Drawing, Expr, ExprForm, Formula, Mention, Name, ParamDeclaration, StatementForm, spacing_hint};
use crate::{Error, message};

pub(super) struct Scope<'a> {
    pub file: &'a ParsedFile,
    pub params: &'a Params,
    fixed: Option<(&'a str, Datum)>,
    /// By the position of the statement.
    known: BTreeMap<usize, Measured>,
    /// The definitions that are being worked out, outermost first.
    pending: Vec<usize>,
    nesting: usize,
    pub reads_weekday: bool,
    /// For expressions, which `rules` evaluates.
    pub memory: Memory,
    /// Whether a value has needed an expression before any could be evaluated.
    has_waited: bool,
    /// Whether a word such as `width` is the grid's, and if so whether one has been read. Otherwise it is a label.
    reads_grid_words: Option<bool>,
    /// The pictures that were handed to a statement other than a rule.
    drawings_in_use: HashSet<*const Drawing>,
}

/// A value with the size that it would have if written out, since `let`s can share a list many times over.
#[derive(Clone)]
struct Measured {
    datum: Datum,
    leaves: usize,
    depth: usize,
}

impl From<Datum> for Measured {
    fn from(datum: Datum) -> Self {
        Self { leaves: datum.list().map_or(1, <[Datum]>::len), datum, depth: 0 }
    }
}

impl<'a> Scope<'a> {
    pub fn new(file: &'a ParsedFile, params: &'a Params) -> Self {
        Self {
            file,
            params,
            fixed: None,
            known: BTreeMap::new(),
            pending: Vec::new(),
            nesting: 0,
            reads_weekday: false,
            memory: Memory::default(),
            has_waited: false,
            reads_grid_words: None,
            drawings_in_use: HashSet::new(),
        }
    }

    /// Gives a param this value, whatever the file and the caller say.
    pub fn fix(&mut self, name: &'a str, datum: Datum) {
        self.fixed = Some((name, datum));
    }

    /// Lets expressions read a grid, and any pieces.
    pub fn enter(&mut self, stage: Stage, setting: &Rc<Setting>) {
        self.memory.enter(stage, setting.grid.lattice(), Some(setting.clone()));
    }

    /// Evaluates each param, and each `let` too if asked, so that a mistake shows even where nothing reads it.
    /// Those that need an expression too early are left for when they are read.
    pub fn check_definitions(&mut self, with_lets: bool) -> Result<(), Error> {
        self.has_waited = false;
        for (index, statement) in self.file.statements().iter().enumerate() {
            let is_checked = match statement.form {
                StatementForm::Param(_) => true,
                StatementForm::Let { .. } => with_lets && !self.has_waited,
                _ => false,
            };
            let had_waited = std::mem::take(&mut self.has_waited);
            match statement.defines().filter(|_| is_checked).map(|name| self.datum_of(index, &name.span)) {
                Some(Err(error)) if !self.has_waited => return Err(error),
                _ => self.has_waited |= had_waited,
            }
        }
        Ok(())
    }

    /// The values of the definitions that have been worked out, in the order of the file.
    pub fn known(&self) -> impl Iterator<Item = &Datum> {
        self.known.values().map(|measured| &measured.datum)
    }

    /// Runs `read` as it is, where `width` is a label. If that fails, it runs again with the grid's width for that word.
    pub fn with_grid_words<T>(&mut self, read: impl Fn(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        read(self).or_else(|error| {
            let known = std::mem::take(&mut self.known);
            self.reads_grid_words = Some(false);
            let again = read(self);
            self.known = known;
            if self.reads_grid_words.take() == Some(true) { again } else { Err(error) }
        })
    }

    pub fn is_read_by_constraint(&self, drawing: &Arc<Drawing>) -> bool {
        self.drawings_in_use.contains(&Arc::as_ptr(drawing))
    }

    /// `name` is where it is defined.
    pub fn value_of(&mut self, name: &'a Name) -> Result<Datum, Error> {
        let index = self.file.resolve(Mention::of(&name.span, false))?.expect("the file defines this name");
        self.datum_of(index, &name.span)
    }

    /// The value of the definition at this position.
    pub fn datum_of(&mut self, index: usize, used_at: &Span) -> Result<Datum, Error> {
        Ok(self.lookup(index, used_at)?.datum)
    }

    pub fn evaluate(&mut self, expr: &'a Expr) -> Result<Datum, Error> {
        let datum = self.measure(expr)?.datum;
        let arguments = if let DatumForm::Call(_, arguments) = &datum.form { &arguments[..] } else { &[] };
        for value in arguments.iter().chain([&datum]) {
            if let DatumForm::Picture(drawing) = &value.form {
                self.drawings_in_use.insert(Arc::as_ptr(drawing));
            }
        }
        Ok(datum)
    }

    /// Evaluates where a word must be a name, so that a misspelt one gets a suggestion.
    pub fn evaluate_named(&mut self, expr: &'a Expr) -> Result<Datum, Error> {
        if let ExprForm::Word(word) = &expr.form
            && self.file.resolve(Mention::of(&expr.span, false))?.is_none()
            && !word.starts_with(|c: char| c.is_ascii_digit() || c == '-')
        {
            if rules::names_a_grid_value(word) && self.memory.may_have_grid() {
                return Ok(self.compute(expr)?.datum);
            }
            let hint = spacing_hint(word).map(Into::into).unwrap_or_else(|| match self.file.names().next() {
                Some(_) => suggestion(word, self.file.names()),
                None => {
                    format!("define it with `let {word} = ...` or `param {word}: ...`, or write the value here").into()
                }
            });
            return Err(Error::new(format!("there is no `param` or `let` named `{word}`"))
                .with_hint(hint)
                .at(&expr.span));
        }
        self.evaluate(expr)
    }

    /// Starts to work out a definition, or to call a function. [`Self::end`] must follow.
    pub fn begin(&mut self, index: usize, used_at: &Span) -> Result<(), Error> {
        let Some(start) = self.pending.iter().position(|&pending| pending == index) else {
            self.pending.push(index);
            return Ok(());
        };
        let statements = self.file.statements();
        let name_of = |&index: &usize| statements[index].defines().map_or("", |name| &name.text);
        let (name, cycle) = (name_of(&index), self.pending[start..].iter().chain([&index]).map(name_of).join(" -> "));
        let (fault, hint) = match statements[index].form {
            StatementForm::Function { .. } => {
                ("calls", "a function cannot recur: loop with `for`, in `all`, `any` or `sum`")
            }
            _ => ("is defined by", "break the cycle; to mean a label or a piece of that name, quote it"),
        };
        Err(Error::new(format!("`{name}` {fault} itself: {cycle}")).with_hint(hint).at(used_at))
    }

    pub fn end(&mut self) {
        self.pending.pop();
    }

    fn lookup(&mut self, index: usize, used_at: &Span) -> Result<Measured, Error> {
        if let Some(known) = self.known.get(&index) {
            return Ok(known.clone());
        }
        self.begin(index, used_at)?;
        let value = match &self.file.statements()[index].form {
            StatementForm::Param(param) => self.param(param),
            StatementForm::Let { value, .. } => self.measure(value),
            _ => Err(Error::new(format!("`{}` is an unknown, but this must be known", used_at.text()))
                .with_hint("only a `rule` or an objective can read unknowns")
                .at(used_at)),
        };
        self.end();
        value.inspect(|value| _ = self.known.insert(index, value.clone()))
    }

    fn param(&mut self, param: &'a ParamDeclaration) -> Result<Measured, Error> {
        let (name, today) = (&param.name, self.params.today);
        let (param_type, can_be_set) = (ParamType::named(&param.type_name)?, self.file.is_seen_from_main(name));
        if let Some((_, datum)) = self.fixed.as_ref().filter(|(fixed, _)| can_be_set && *fixed == name.text) {
            return Ok(datum.clone().into());
        }
        match (self.params.inputs.get(&name.text).filter(|_| can_be_set), &param.default) {
            (Some(input), _) => Ok(param_type.read(param, input, today)?.into()),
            (None, Some(default)) => {
                let value = match param_type {
                    ParamType::Int => self.with_grid_words(|scope| {
                        scope.measure(default).and_then(|value| value.datum.integer().map(|_| value))
                    }),
                    _ => self.measure(default),
                }?;
                Ok(Measured { datum: param_type.checked(param, value.datum, today)?, ..value })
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

    fn compute(&mut self, expr: &Expr) -> Result<Measured, Error> {
        if self.memory.stage == Stage::Unset {
            self.has_waited = true;
            let error = Error::new("this needs the grid, which is not known yet");
            return Err(error.with_hint("write the value itself here").at(&expr.span));
        }
        Ok(Evaluator::new(self).datum(&Formula::of_value(expr))?.into())
    }

    fn measure(&mut self, expr: &'a Expr) -> Result<Measured, Error> {
        self.nesting += 1;
        limits::NESTING.check(self.nesting - 1).map_err(|error| error.at(&expr.span))?;
        let value = self.measure_within_limit(expr);
        self.nesting -= 1;
        value
    }

    fn measure_within_limit(&mut self, expr: &'a Expr) -> Result<Measured, Error> {
        let span = expr.span.clone();
        let form = match &expr.form {
            ExprForm::Formula(_) => return self.compute(expr),
            _ if rules::is_computed(self.file, expr) => return self.compute(expr),
            ExprForm::Word(word) => match self
                .file
                .resolve(Mention::of(&span, false))?
                .map(|index| self.lookup(index, &span))
                .transpose()?
            {
                // A whole date can only be wrong where it is used.
                Some(Measured { datum: Datum { form: date @ DatumForm::Date(_), .. }, .. }) => date,
                Some(value) => return Ok(value),
                None if self.reads_grid_words.is_some()
                    && rules::names_a_grid_value(word)
                    && self.memory.may_have_grid() =>
                {
                    self.reads_grid_words = Some(true);
                    return self.compute(expr);
                }
                None => DatumForm::Word(word.as_str().into()),
            },
            ExprForm::Text(text) => DatumForm::Text(text.as_str().into()),
            ExprForm::Picture(drawing) => DatumForm::Picture(drawing.clone()),
            ExprForm::Range(ends) => self.range(ends).map_err(|error| error.at(&span))?,
            ExprForm::Cell(parts) => self.cell(parts).map_err(|error| error.at(&span))?,
            ExprForm::Field(owner, field) => DatumForm::DatePart(self.date_part(owner, field)?),
            ExprForm::List(items) | ExprForm::Call(_, items) => {
                let items = items.iter().map(|item| self.measure(item)).collect::<Result<Vec<_>, _>>()?;
                let leaves = items.iter().fold(1, |leaves: usize, item| leaves.saturating_add(item.leaves));
                let depth = 1 + items.iter().map(|item| item.depth).max().unwrap_or(0);
                limits::LIST_VALUES.check(leaves).and(limits::NESTING.check(depth)).map_err(|error| error.at(&span))?;
                let items = items.into_iter().map(|item| item.datum).collect();
                let form = match &expr.form {
                    ExprForm::Call(name, _) => DatumForm::Call(name.text.to_lowercase(), items),
                    _ => DatumForm::List(items),
                };
                return Ok(Measured { datum: Datum { form, span }, leaves, depth });
            }
        };
        Ok(Datum { form, span }.into())
    }

    fn range(&mut self, [low, high]: &'a [Expr; 2]) -> Result<DatumForm, Error> {
        let low = self.evaluate_named(low)?.integer()?;
        if self.evaluate(high)?.is("any") {
            return Ok(DatumForm::Range(low, None));
        }
        match self.evaluate_named(high)?.integer()? {
            high if high < low => {
                Err(Error::new(format!("the range {low}..{high} is empty")).with_hint(format!("write `{high}..{low}`")))
            }
            high => Ok(DatumForm::Range(low, Some(high))),
        }
    }

    fn cell(&mut self, parts: &'a [Expr]) -> Result<DatumForm, Error> {
        if !(2..=3).contains(&parts.len()) {
            let hint = "write `(row, column)` or `(row, column, layer)`; lists go in square brackets";
            return Err(Error::new("a cell has two or three numbers").with_hint(hint));
        }
        let mut at = [0; 3];
        for (coordinate, part) in at.iter_mut().zip(parts) {
            *coordinate = self.evaluate_named(part)?.integer()? as i32;
        }
        Ok(DatumForm::Cell(Cell::in_layer(at[0], at[1], at[2])))
    }

    fn date_part(&mut self, owner: &'a Expr, field: &Name) -> Result<DatePart, Error> {
        let value = self.evaluate_named(owner)?;
        self.part_of_date(&value, &owner.span, field)
    }

    pub fn part_of_date(&mut self, value: &Datum, owner: &Span, field: &Name) -> Result<DatePart, Error> {
        let DatumForm::Date(date) = value.form else {
            let error = Error::new(format!("`{}` is not a date, so it has no fields", owner.text()));
            return Err(error
                .with_hint("only whole numbers are allowed, and a label with a dot needs quotes")
                .at(owner));
        };
        match field.text.to_lowercase().as_str() {
            "month" => Ok(DatePart::Month(date.month)),
            "day" => Ok(DatePart::Day(date.day)),
            "weekday" => {
                self.reads_weekday = true;
                date.weekday.map(DatePart::Weekday).ok_or_else(|| {
                    let message = match (self.params.today, date.in_words(false)) {
                        (Some(_), date) => message!("weekday-not-this-year", date),
                        (None, date) => message!("weekday-without-year", date),
                    };
                    value.error(message, message!("add-weekday", date = date.to_string()))
                })
            }
            _ => Err(Error::new(format!("a date has no field `{}`", field.text))
                .with_hint(suggestion(&field.text, ["month", "day", "weekday"]))
                .at(&field.span)),
        }
    }
}
