//! These are the built-in functions of lists, numbers and text. Each gives a known value where it can, and otherwise a
//! term.

use itertools::Itertools;

use super::equality::spelling;
use super::operators::known_arithmetic;
use super::words::Given;
use super::workspace::{Workspace, condition, range_length};
use crate::base::limits;
use crate::base::message::Joint;
use crate::model::logic::{Label, Term};
use crate::model::value::Value;
use crate::syntax::Operator;
use crate::{Error, Message, message};

type Outcome = Result<Value, Error>;

fn conditions(work: &mut Workspace, list: &Value) -> Result<Vec<Term>, Error> {
    work.contents(list)?.items.iter().map(condition).collect()
}

pub(super) fn all(work: &mut Workspace, given: &Given) -> Outcome {
    let conditions = conditions(work, &given[0])?;
    Ok(Value::condition(work.terms.and(conditions)))
}

pub(super) fn any(work: &mut Workspace, given: &Given) -> Outcome {
    let conditions = conditions(work, &given[0])?;
    Ok(Value::condition(work.terms.or(conditions)))
}

pub(super) fn count(work: &mut Workspace, given: &Given) -> Outcome {
    const HINT: &str =
        "`count` counts what is true, as in `count(MAP == 3)`; `sum` adds numbers, and `length` counts entries";
    let values = work.contents(&given[0])?;
    let conditions: Vec<Term> =
        values.items.iter().map(condition).try_collect().map_err(|error| error.with_hint(HINT))?;
    let total = work.terms.sum(conditions.into_iter().map(|term| (1, term)), 0)?;
    Ok(work.amount(total))
}

pub(super) fn sum(work: &mut Workspace, given: &Given) -> Outcome {
    let values = work.contents(&given[0])?;
    work.total(values.items.iter().map(|value| (Operator::Plus, value)))
}

impl Workspace {
    /// Adds or subtracts each value, from 0.
    pub fn total<'v>(&mut self, values: impl Iterator<Item = (Operator, &'v Value)>) -> Outcome {
        let (mut known, mut parts) = (0, Vec::new());
        for (operator, value) in values {
            match value.as_number() {
                Some(number) => known = known_arithmetic(operator, known, number)?,
                None => parts.push((if operator == Operator::Plus { 1 } else { -1 }, self.number_term(value)?)),
            }
        }
        if parts.is_empty() {
            return Ok(Value::Number(known));
        }
        let total = self.terms.sum(parts, known)?;
        Ok(self.amount(total))
    }
}

pub(super) fn product(work: &mut Workspace, given: &Given) -> Outcome {
    let values = work.contents(&given[0])?;
    values.items.iter().try_fold(Value::Number(1), |product, factor| {
        work.number_term(factor).and_then(|_| work.check_terms())?;
        work.operate(Operator::Multiply, &product, factor)
    })
}

pub(super) fn min(work: &mut Workspace, given: &Given) -> Outcome {
    extreme(work, &given[0], "min")
}

pub(super) fn max(work: &mut Workspace, given: &Given) -> Outcome {
    extreme(work, &given[0], "max")
}

fn extreme(work: &mut Workspace, list: &Value, name: &str) -> Outcome {
    let (values, is_max) = (work.contents(list)?, name == "max");
    if let Some(numbers) = values.items.iter().map(Value::as_number).collect::<Option<Vec<_>>>() {
        let found = if is_max { numbers.into_iter().max() } else { numbers.into_iter().min() };
        return found.map(Value::Number).ok_or_else(|| {
            Error::new(format!("`{name}` needs at least one value"))
                .with_hint(format!("add one to fall back on, as in `{name}(LIST + [0])`"))
        });
    }
    let terms = values.items.iter().map(|value| work.number_term(value)).try_collect()?;
    let found = if is_max { work.terms.max(terms) } else { work.terms.min(terms) };
    Ok(work.amount(found))
}

pub(super) fn distinct(work: &mut Workspace, given: &Given) -> Outcome {
    let values = work.contents(&given[0])?;
    work.distinct(&values.items).map(Value::condition)
}

pub(super) fn abs(work: &mut Workspace, given: &Given) -> Outcome {
    fn of(work: &mut Workspace, value: &Value) -> Outcome {
        match value {
            Value::Map(_) => work.placewise(std::array::from_ref(value), |work, [value]| of(work, value)),
            Value::Number(..0) => work.negative(value),
            Value::Number(_) => Ok(value.clone()),
            _ => {
                let term = work.number_term(value)?;
                let magnitude = work.terms.abs(term)?;
                Ok(work.amount(magnitude))
            }
        }
    }
    of(work, &given[0])
}

pub(super) fn length(work: &mut Workspace, given: &Given) -> Outcome {
    let length = match &given[0] {
        Value::Range(range) => range_length(range),
        list => work.entries(list)?.items.len() as u64,
    };
    i64::try_from(length).map(Value::Number).map_err(|_| limits::LIST_VALUES.exceeded(length))
}

pub(super) fn reverse(work: &mut Workspace, given: &Given) -> Outcome {
    let list = work.entries(&given[0])?;
    work.list(list.items.iter().rev().cloned().collect())
}

pub(super) fn zip(work: &mut Workspace, given: &Given) -> Outcome {
    let lists: Vec<_> = work.entries(&given[0])?.items.iter().map(|list| work.entries(list)).try_collect()?;
    let lengths = || lists.iter().map(|list| list.items.len());
    let Ok(length) = lengths().all_equal_value() else {
        let lengths = Message::some_of(lengths(), 8, Joint::And);
        let error = Error::new(message!("lists-differ", lengths));
        return Err(error.with_hint(message!("lists-differ-hint")));
    };
    let entry = |index: usize| work.list(lists.iter().map(|list| list.items[index].clone()).collect());
    let entries = (0..length).map(entry).try_collect()?;
    work.list(entries)
}

pub(super) fn pairs(work: &mut Workspace, given: &Given) -> Outcome {
    let items = &work.entries(&given[0])?.items;
    limits::LIST_VALUES.check(items.len() as u64 * items.len().saturating_sub(1) as u64 / 2)?;
    let each = items.iter().enumerate().flat_map(|(index, a)| items[index + 1..].iter().map(move |b| [a, b]));
    let pairs = each.map(|[a, b]| work.list(vec![a.clone(), b.clone()])).try_collect()?;
    work.list(pairs)
}

pub(super) fn sight(work: &mut Workspace, given: &Given) -> Outcome {
    let line = conditions(work, &given[0])?;
    let seen = work.terms.sight(&line)?;
    Ok(work.amount(seen))
}

pub(super) fn is_number(work: &mut Workspace, given: &Given) -> Outcome {
    let of = |_: &mut Workspace, [value]: &[Value; 1]| match value {
        _ if value.is_unknown() => Err(value.not_a_known("a value", "")),
        _ => Ok(Value::Truth(matches!(value, Value::Number(_)))),
    };
    let operands = [given[0].clone()];
    if matches!(given[0], Value::Map(_)) { work.placewise(&operands, of) } else { of(work, &operands) }
}

/// The first digits in the text.
pub(super) fn number(work: &mut Workspace, given: &Given) -> Outcome {
    if let Value::Number(_) = given[0] {
        return Ok(given[0].clone());
    }
    let text = spelling(&given[0])?;
    work.spend(text.len() / 8)?;
    let digits = text.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty());
    digits
        .and_then(|digits| digits.parse().ok())
        .map(Value::Number)
        .ok_or_else(|| given[0].unsuitable(message!("text-with-number"), message!("text-with-number-hint")))
}

/// The text of the entries, or the number that it spells.
pub(super) fn join(work: &mut Workspace, given: &Given) -> Outcome {
    let by = given.optional(1).map(spelling).transpose()?.unwrap_or_default();
    let values = work.contents(&given[0])?;
    let parts: Vec<_> = values.items.iter().map(spelling).try_collect()?;
    let length = parts.iter().map(|part| part.len() + by.len()).sum::<usize>().saturating_sub(by.len());
    limits::TEXT_BYTES.check(length)?;
    work.spend_on_values(length / 8)?;
    Ok(Value::read(&parts.join(&by)))
}

/// By `""`, it gives the characters.
pub(super) fn split(work: &mut Workspace, given: &Given) -> Outcome {
    let (text, by) = (spelling(&given[0])?, spelling(&given[1])?);
    work.spend_on_values(4 * text.len())?;
    let origin = if let Value::Text(whole) = &given[0] { whole.origin.clone() } else { None };
    let parts = text.split(&*by).filter(|part| !by.is_empty() || !part.is_empty());
    work.list(parts.map(|part| Value::labelled(Label::read(part), origin.clone())).collect())
}
