//! The puzzles that one file gives as a param runs over its values: a series.

use super::eval::Evaluator;
use super::{CheckedPuzzle, Packing, ParamType, Params, ParsedFile, build};
use crate::base::limits;
use crate::base::text::{Source, Span, fold};
use crate::kinds::{self, Rule};
use crate::model::{Date, Spanned, Value};
use crate::syntax::{Statement, StatementForm};
use crate::{Error, Message, Setting, message};

/// The param that a series runs over, in a file whose other params are set.
pub(crate) struct VaryingParam {
    pub(super) file: ParsedFile,
    pub(super) params: Params,
    pub name: String,
}

impl VaryingParam {
    pub(super) fn new(file: &ParsedFile, params: &Params, name: &str) -> Result<Self, Error> {
        if params.inputs.contains_key(name) {
            let hint = message!("param-and-each-hint", param = Setting::Param.with(name), each = Setting::Each);
            return Err(Error::new(message!("param-and-each", name)).with_hint(hint));
        }
        Ok(Self { file: file.clone(), params: params.clone(), name: name.to_owned() })
    }

    pub fn title(&self) -> Message {
        self.file.heading()
    }

    pub(super) fn is_read_by(&self, statement: &Statement) -> bool {
        !statement.is_notation() && self.file.names_read_by([statement]).contains(self.name.as_str())
    }

    fn evaluator(&self, value: Spanned) -> Evaluator<'_> {
        let mut evaluator = Evaluator::new(&self.file, &self.params);
        evaluator.fix(&self.name, value);
        evaluator
    }
}

pub(crate) struct CaseList {
    pub param: VaryingParam,
    pub cases: Vec<Case>,
    /// The first case's puzzle.
    pub first: CheckedPuzzle,
}

type CaseBuilder<'a> = Box<dyn Fn(usize) -> Result<Packing, Error> + 'a>;

pub(crate) struct Case {
    /// The value as it is printed: `12-03`, `8`, `true`, `2,0`.
    pub label: String,
    value: Spanned,
}

impl Case {
    pub fn date(&self) -> Option<Date> {
        if let Value::Date(date) = &self.value.value { Some(**date) } else { None }
    }
}

impl CaseList {
    /// `each` is `NAME` or `NAME=A..B`.
    pub fn new(file: &ParsedFile, params: &Params, each: &str) -> Result<Self, Error> {
        file.check_names(params)?;
        let span = Source::new("each", each).whole();
        let each = fold(span.text());
        let (name, range) =
            each.split_once('=').map_or((each.trim(), None), |(name, range)| (name.trim(), Some(range)));
        let (param, param_type) = file.param(name).map_err(|error| error.at(&span))?;
        let varying = VaryingParam::new(file, params, name).map_err(|error| error.at(&span))?;
        let values = Values { param: &varying, span: &span };
        let cases = match (param_type, range) {
            (ParamType::Int, Some(range)) => values.integers(range),
            (ParamType::Int, None) => Err(Error::new(message!("range-missing", name))
                .with_hint(message!("write-each", each = Setting::Each.with(format!("{name}=1..8"))))),
            (ParamType::Bool, None) => Ok(["false", "true"].map(|word| values.case(word, Value::word(word))).into()),
            (ParamType::Choice, None) => {
                Ok(param.choices.iter().map(|choice| values.case(choice, super::choices::value_of(choice))).collect())
            }
            (ParamType::Date, range) => values.dates(range),
            (ParamType::Cell | ParamType::Cells, None) => values.cells(),
            (ParamType::Picture, _) => Err(Error::new(message!("each-picture", name))
                .with_hint(message!("each-picture-hint", each = Setting::Each.with(format!("{name}=FILE"))))),
            (ParamType::List, _) => {
                Err(Error::new(message!("each-without-values", param_type = param_type.to_string()))
                    .with_hint(message!("each-without-values-hint")))
            }
            (_, Some(_)) => Err(Error::new(message!("each-without-range", param_type = param_type.name()))
                .with_hint(message!("write-each", each = Setting::Each.with(name)))),
        };
        let cases = cases.map_err(|error| error.at(&span))?;
        let first = build::puzzle(&mut varying.evaluator(cases[0].value.clone()))?;
        Ok(Self { param: varying, cases, first })
    }

    fn evaluator(&self, case: usize) -> Evaluator<'_> {
        self.param.evaluator(self.cases[case].value.clone())
    }

    pub fn puzzle(&self, case: usize) -> Result<CheckedPuzzle, Error> {
        build::puzzle(&mut self.evaluator(case))
    }

    /// If only constraints read the param: which of them do, and a quick way to each case, which shares the rest.
    pub fn by_constraints(&self) -> Option<(Vec<usize>, CaseBuilder<'_>)> {
        let first = self.first.packing(&Setting::Each).ok()?;
        let (file, reads_param) = (&self.param.file, |statement: &Statement| self.param.is_read_by(statement));
        let shapes = |form: &StatementForm| {
            matches!(form, StatementForm::Grid { .. } | StatementForm::Piece { .. } | StatementForm::Pieces { .. })
        };
        let is_shared = |statement: &Statement| shapes(&statement.form) || file.is_logic(statement);
        if file.statements().iter().any(|statement| is_shared(statement) && reads_param(statement)) {
            return None;
        }
        let statements = build::constraint_statements(file).ok()?;
        let varying: Vec<usize> = (0..statements.len()).filter(|&index| reads_param(statements[index].1)).collect();
        let equipment = std::rc::Rc::new(kinds::Equipment::new(first.grid.clone(), first.pieces.clone()));
        let indices = varying.clone();
        let case = move |case: usize| {
            let (mut evaluator, mut packing) = (self.evaluator(case), first.clone());
            evaluator.enter(&equipment);
            for &index in &indices {
                let (kind, statement) = statements[index];
                let bound = build::constraint(&mut evaluator, &equipment, kind, statement)?;
                if let Rule::Packing(rule) = bound.rule.clone() {
                    packing.constraints[index] = bound.with_rule(rule);
                }
            }
            Ok(packing)
        };
        Some((varying, Box::new(case)))
    }
}

/// Lists the values of a param.
struct Values<'a> {
    param: &'a VaryingParam,
    span: &'a Span,
}

impl Values<'_> {
    fn case(&self, label: impl ToString, value: Value) -> Case {
        Case { label: label.to_string(), value: value.at(self.span) }
    }

    fn ends<T: PartialOrd>(&self, range: &str, read: impl Fn(&str) -> Result<T, Error>) -> Result<(T, T), Error> {
        let bad = |message: Message| {
            Error::new(message).with_hint(message!(
                "range-hint",
                each = Setting::Each.with(format!("{}=FIRST..LAST", self.param.name))
            ))
        };
        let (low, high) = range.split_once("..").ok_or_else(|| bad(message!("not-a-range")))?;
        Some((read(low.trim())?, read(high.trim())?))
            .filter(|(low, high)| low <= high)
            .ok_or_else(|| bad(message!("empty-range")))
    }

    fn integers(&self, range: &str) -> Result<Vec<Case>, Error> {
        let (low, high) = self.ends(range, |end| Value::word(end).at(self.span).integer())?;
        limits::SERIES_CASES.check(high - low + 1)?;
        Ok((low..=high).map(|number| self.case(number, Value::Number(number))).collect())
    }

    fn dates(&self, range: Option<&str>) -> Result<Vec<Case>, Error> {
        let day = |end: &str| Date::parse(end, self.param.params.today).map(|date| (date.month, date.day));
        let (low, high) = range.map_or(Ok(((1, 1), (12, 31))), |range| self.ends(range, day))?;
        let mut evaluator = self
            .param
            .evaluator(self.case("", Value::Date(Date { month: low.0, day: low.1, weekday: Some(0) }.into())).value);
        build::puzzle(&mut evaluator)?;
        let dates = Date::all(evaluator.reads_weekday).filter(|date| (low..=high).contains(&(date.month, date.day)));
        Ok(dates.map(|date| self.case(date, Value::Date(date.into()))).collect())
    }

    fn cells(&self) -> Result<Vec<Case>, Error> {
        let grid = build::grid(&mut self.param.evaluator(self.case("", Value::Pair(crate::Cell::default())).value))?;
        limits::SERIES_CASES.check(grid.cells().count())?;
        let case = |cell: crate::Cell| {
            let coordinates = [cell.row, cell.column, cell.layer];
            self.case(itertools::join(&coordinates[..if grid.layers() > 1 { 3 } else { 2 }], ","), Value::Pair(cell))
        };
        Some(grid.cells().map(case).collect::<Vec<_>>())
            .filter(|cases| !cases.is_empty())
            .ok_or_else(|| Error::new(message!("grid-without-cells")))
    }
}
