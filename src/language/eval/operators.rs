//! The logical and arithmetic operators, and `if`, work known operands out at once. With an unknown operand they make a
//! term.

use std::cmp::Ordering;
use std::sync::Arc;

use itertools::Itertools;

use super::workspace::{Workspace, as_date_and_pair, cell_of, condition, known_number};
use crate::Error;
use crate::base::limits;
use crate::geometry::Cell;
use crate::model::logic::{Term, floor_divide, floor_remainder};
use crate::model::value::{Role, Value};
use crate::syntax::Operator::{self, *};

impl Workspace {
    pub fn operate(&mut self, operator: Operator, a: &Value, b: &Value) -> Result<Value, Error> {
        let is_map = |value: &Value| matches!(value, Value::Map(_));
        match operator {
            Through => Ok(Value::Range(Arc::new(known_number(a)?..=known_number(b)?))),
            In | NotIn if is_map(a) && is_map(b) => {
                let places = Value::List(self.entries(b)?);
                self.operate(operator, a, &places)
            }
            _ if is_map(a) || (is_map(b) && !matches!(operator, In | NotIn)) => {
                self.placewise_once(operator, [a.clone(), b.clone()], |work, [a, b]| work.operate(operator, a, b))
            }
            Implies | Or | And => {
                let (a, b) = (condition(a)?, condition(b)?);
                Ok(Value::condition(match operator {
                    Implies => self.terms.implies(a, b),
                    Or => self.terms.or([a, b]),
                    _ => self.terms.and([a, b]),
                }))
            }
            Equal | Unequal | In | NotIn => {
                let holds = if matches!(operator, In | NotIn) { self.is_in(a, b) } else { self.equal(a, b) }?;
                Ok(Value::condition(if matches!(operator, Equal | In) { holds } else { self.terms.not(holds) }))
            }
            Less => self.ordered(a, 1, b),
            AtMost => self.ordered(a, 0, b),
            Greater => self.ordered(b, 1, a),
            AtLeast => self.ordered(b, 0, a),
            Plus | Minus | Multiply | Divide | Remainder => self.arithmetic(operator, a, b),
        }
    }

    pub fn not(&mut self, value: &Value) -> Result<Value, Error> {
        match value {
            Value::Map(_) => self.operate(Implies, value, &Value::Truth(false)),
            _ => Ok(Value::condition(self.terms.not(condition(value)?))),
        }
    }

    pub fn negative(&mut self, value: &Value) -> Result<Value, Error> {
        self.operate(Multiply, value, &Value::Number(-1))
    }

    /// `a + gap <= b`, where the gap is 0 or 1. Known cells are in reading order.
    fn ordered(&mut self, a: &Value, gap: i64, b: &Value) -> Result<Value, Error> {
        if let Some([a, b]) = as_date_and_pair(a, b)? {
            return self.ordered(&a, gap, &b);
        }
        let known = match (a, b) {
            (Value::Pair(a), Value::Pair(b)) => Some(a.cmp(b)),
            (Value::Text(a), Value::Text(b)) => Some(a.text.cmp(&b.text)),
            _ => a.as_number().zip(b.as_number()).map(|(a, b)| a.cmp(&b)),
        };
        if let Some(order) = known {
            return Ok(Value::Truth(order == Ordering::Less || (order == Ordering::Equal && gap == 0)));
        }
        if let Some(list) = [a, b].into_iter().find(|value| value.is_list() && value.as_number().is_none()) {
            return Err(
                list.mismatch("a number", "compare each entry, as in `all(x > 1 for x in LIST)`, or their `sum`")
            );
        }
        let (a, b) = (self.number_term(a)?, self.number_term(b)?);
        Ok(Value::condition(self.terms.ordered(a, gap, b)?))
    }

    fn arithmetic(&mut self, operator: Operator, a: &Value, b: &Value) -> Result<Value, Error> {
        if let (Some(a), Some(b)) = (a.as_number(), b.as_number()) {
            return known_arithmetic(operator, a, b).map(Value::Number);
        }
        if let Some(cell) = known_pair_arithmetic(operator, a, b) {
            return Ok(Value::Pair(cell));
        }
        if operator == Plus && a.is_list() && b.is_list() {
            let (a, b) = (self.entries(a)?, self.entries(b)?);
            limits::LIST_VALUES.check(a.items.len() + b.items.len())?;
            return self.list([&a.items[..], &b.items[..]].concat());
        }
        if operator == Plus && [a, b].iter().any(|value| value.is_list() && value.as_number().is_none()) {
            let single = if a.is_list() { b } else { a };
            return Err(single.mismatch("a list to join", "`+` joins two lists: put a single entry in `[...]`"));
        }
        // A number scales a pair, but only a cell can be added to one.
        if matches!(operator, Plus | Minus)
            && let Some([a, b]) = as_date_and_pair(a, b)?
        {
            return self.pair_arithmetic(operator, &a, &b);
        }
        if a.is_pair() || b.is_pair() {
            return self.pair_arithmetic(operator, a, b);
        }
        let (a, b) = (self.number_term(a)?, self.number_term(b)?);
        let term = match operator {
            Plus => self.terms.sum([(1, a), (1, b)], 0)?,
            Minus => self.terms.sum([(1, a), (-1, b)], 0)?,
            Multiply => self.terms.product(a, b)?,
            _ if b == Term::FALSE => return Err(division_by_zero()),
            _ if self.terms.can_be(b, 0) => {
                let hint = "leave 0 out of its values, or divide by `(if n == 0 then 1 else n)`";
                return Err(Error::new("the divisor can be 0").with_hint(hint));
            }
            Divide => self.terms.quotient(a, b),
            _ => self.terms.remainder(a, b),
        };
        Ok(self.amount(term))
    }

    /// Pairs add and subtract, and a number scales one.
    fn pair_arithmetic(&mut self, operator: Operator, a: &Value, b: &Value) -> Result<Value, Error> {
        let fits = match operator {
            Plus | Minus => a.is_pair() && b.is_pair(),
            Multiply => a.is_pair() != b.is_pair(),
            _ => !b.is_pair(),
        };
        if !fits {
            let message = format!("`{}` cannot combine {} and {}", operator.symbol(), a.description(), b.description());
            return Err(Error::new(message).with_hint("add a step, as in `c + right`, or scale one, as in `2 * up`"));
        }
        let part = |value: &Value, index: usize| match value {
            Value::Pair(cell) => Value::Number([cell.row, cell.column, cell.layer][index].into()),
            Value::List(parts) if parts.role == Role::Pair => {
                parts.items.get(index).cloned().unwrap_or(Value::Number(0))
            }
            _ => value.clone(),
        };
        let mut parts: Vec<Value> =
            (0..3).map(|index| self.arithmetic(operator, &part(a, index), &part(b, index))).try_collect()?;
        if parts[2].as_number() == Some(0) {
            parts.pop();
        }
        self.pair(parts)
    }

    /// `if test then a else b`, where the test is not known.
    pub fn choose(&mut self, test: &Value, a: &Value, b: &Value) -> Result<Value, Error> {
        self.spend(1)?;
        if [test, a, b].iter().any(|value| matches!(value, Value::Map(_))) {
            return self.placewise(&[test.clone(), a.clone(), b.clone()], |work, [test, a, b]| work.choose(test, a, b));
        }
        let when = match test {
            Value::Truth(holds) => return Ok(if *holds { a } else { b }.clone()),
            _ => condition(test)?,
        };
        if let (Some(a), Some(b)) = (a.as_condition(), b.as_condition()) {
            return Ok(Value::condition(self.terms.if_else(when, a, b)));
        }
        if [a, b].iter().any(|value| (value.is_list() || value.is_pair()) && value.as_number().is_none()) {
            let Some(entries) = self.matched_entries(a, b)? else {
                let message = format!("an unknown cannot choose between {} and {}", a.description(), b.description());
                return Err(Error::new(message).with_hint("put the `if` around the whole condition"));
            };
            let chosen = entries.iter().map(|(a, b)| self.choose(test, a, b)).try_collect()?;
            return if a.is_pair() { self.pair(chosen) } else { self.list(chosen) };
        }
        let (terms, table) = self.comparable(&[a.clone(), b.clone()])?;
        let chosen = self.terms.if_else(when, terms[0], terms[1]);
        Ok(table.map_or_else(|| self.amount(chosen), |table| self.coded(chosen, &table)))
    }
}

/// The commonest arithmetic in a rule: a cell and a step, or a multiple of a step. `None` for anything else.
fn known_pair_arithmetic(operator: Operator, a: &Value, b: &Value) -> Option<Cell> {
    let parts = |cell: &Cell| [cell.row, cell.column, cell.layer].map(i64::from);
    let (a, b) = match (operator, a, b) {
        (Plus | Minus, Value::Pair(a), Value::Pair(b)) => (parts(a), parts(b)),
        (Multiply, Value::Pair(step), Value::Number(times)) | (Multiply, Value::Number(times), Value::Pair(step)) => {
            (parts(step), [*times; 3])
        }
        _ => return None,
    };
    let part = |axis: usize| known_arithmetic(operator, a[axis], b[axis]).ok().map(Value::Number);
    cell_of(&[part(0)?, part(1)?, part(2)?])
}

fn division_by_zero() -> Error {
    Error::new("this divides by 0").with_hint("leave this case out with an `if`")
}

pub(super) fn known_arithmetic(operator: Operator, a: i64, b: i64) -> Result<i64, Error> {
    let result = match operator {
        Plus => a.checked_add(b),
        Minus => a.checked_sub(b),
        Multiply => a.checked_mul(b),
        _ if b == 0 => return Err(division_by_zero()),
        Divide => a.checked_div(b).map(|_| floor_divide(a, b)),
        _ => Some(floor_remainder(a, b)),
    };
    result.ok_or_else(|| {
        Error::new(format!("{a} {} {b} overflows: the limit for a number is {}", operator.symbol(), i64::MAX))
            .with_hint("use smaller numbers")
    })
}
