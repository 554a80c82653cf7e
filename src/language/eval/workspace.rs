//! The workspace holds the terms that evaluation has made, and counts its steps against the limits. Operators and
//! built-in words are its methods, so they know nothing of names or of where an error is.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::areas::Shapes;
use super::board::Board;
use super::clues::ClueLog;
use super::groups::Networks;
use super::maps::Results;
use super::two_way::TwoWayList;
use crate::base::limits;
use crate::geometry::Cell;
use crate::model::logic::{Bounds, Overflow, Term, Terms};
use crate::model::value::{List, Role, Value};
use crate::{Error, message};

#[derive(Default)]
pub(super) struct Workspace {
    pub terms: Terms,
    pub board: Board,
    pub clues: ClueLog,
    pub map_results: Results,
    pub networks: Networks,
    pub two_way_lists: Vec<TwoWayList>,
    pub shapes: Shapes,
    /// By a built-in function's name and its argument's address. The argument is kept so that that is not used again.
    pub call_results: FxHashMap<(&'static str, *const ()), (Value, Value)>,
    /// Roughly one for each operator, call and entry of a list.
    pub steps: u64,
    /// The values that each variable can take, added up.
    pub possibilities: u64,
}

/// Coordinates stay so small that two of them can be added.
const LARGEST_COORDINATE: i64 = 1_000_000_000;

impl From<Overflow> for Error {
    fn from(_: Overflow) -> Self {
        Self::new(format!("this can overflow: the limit for a number with unknowns is {}", Bounds::LARGEST))
            .with_hint("use smaller numbers, or give the unknowns fewer values")
    }
}

impl Workspace {
    pub fn spend(&mut self, steps: usize) -> Result<(), Error> {
        self.steps = self.steps.saturating_add(steps as u64);
        if self.steps <= limits::STEPS.most { Ok(()) } else { Err(Self::too_many_steps(self.steps)) }
    }

    pub fn too_many_steps(steps: u64) -> Error {
        limits::STEPS
            .exceeded(format_args!("at least {steps}"))
            .with_hint("loop over fewer values, such as `links` or `neighbours(c)` in place of every two cells")
    }

    /// Values may be kept, so they cost enough for the limit on steps to bound memory too.
    pub fn spend_on_values(&mut self, values: usize) -> Result<(), Error> {
        const STEPS_FOR_A_LIST: usize = 12;
        self.spend(values.saturating_mul(2).saturating_add(STEPS_FOR_A_LIST))
    }

    /// Drops what was worked out for one move, and keeps what is known of the board.
    pub fn forget_results(&mut self) {
        self.steps = 0;
        self.clues.recent.clear();
        self.map_results.clear();
        self.call_results.clear();
        if !self.networks.is_empty() {
            (self.networks, self.terms) = Default::default();
        }
    }

    pub fn check_terms(&self) -> Result<(), Error> {
        limits::TERM_SIZE.check(self.terms.size())
    }

    pub fn list(&mut self, items: Vec<Value>) -> Result<Value, Error> {
        self.list_as(items, Role::Plain)
    }

    pub fn list_as(&mut self, items: Vec<Value>, role: Role) -> Result<Value, Error> {
        self.shared_list(items, role).map(Value::List)
    }

    pub fn shared_list(&mut self, mut items: Vec<Value>, role: Role) -> Result<Arc<List>, Error> {
        limits::LIST_VALUES.check(items.len())?;
        self.spend_on_values(items.len())?;
        const MOST_SPARE: usize = 3;
        if items.capacity() > items.len() + MOST_SPARE {
            items.shrink_to_fit();
        }
        let list = List::new(items, role);
        limits::NESTING.check(list.depth)?;
        Ok(Arc::new(list))
    }

    pub fn list_of_cells(&mut self, cells: impl IntoIterator<Item = Cell>) -> Result<Value, Error> {
        self.list(cells.into_iter().map(Value::Pair).collect())
    }

    /// `(a, b)` or `(a, b, c)`.
    pub fn pair(&mut self, parts: Vec<Value>) -> Result<Value, Error> {
        if !(2..=3).contains(&parts.len()) {
            let hint = "write `(row, column)` or `(row, column, layer)`; lists go in square brackets";
            return Err(Error::new("a pair has two or three parts").with_hint(hint));
        }
        match cell_of(&parts) {
            Some(cell) => Ok(Value::Pair(cell)),
            None => self.list_as(parts, Role::Pair),
        }
    }

    /// The entries of a list or a pair, or the places of a map.
    pub fn entries(&mut self, value: &Value) -> Result<Arc<List>, Error> {
        match value {
            Value::List(list) => Ok(list.clone()),
            Value::Range(range) => {
                limits::LIST_VALUES.check(range_length(range))?;
                self.shared_list((**range).clone().map(Value::Number).collect(), Role::Plain)
            }
            Value::Map(map) => {
                self.clues.read_places(map);
                self.places_of(&map.sites)
            }
            Value::Pair(cell) => {
                let parts = [cell.row, cell.column, cell.layer].map(|part| Value::Number(part.into()));
                let count = if cell.layer != 0 || self.board.lattice.has_layers() { 3 } else { 2 };
                self.shared_list(parts[..count].to_vec(), Role::Pair)
            }
            _ => Err(value.mismatch("a list", "write a list such as `[a, b]`, `1..9` or `cells`")),
        }
    }

    /// The entries of a list, or the values of a map. The caller may go through them once.
    pub fn contents(&mut self, value: &Value) -> Result<Arc<List>, Error> {
        let list = match value {
            Value::Map(map) => {
                self.clues.read_whole(map);
                map.values.clone()
            }
            _ => self.entries(value)?,
        };
        self.spend(list.items.len())?;
        Ok(list)
    }

    /// The cells of a list, in its order, or the places of a map on cells.
    pub fn cells(&mut self, value: &Value) -> Result<Vec<Cell>, Error> {
        if let Value::Pair(_) | Value::DateField(_) = value {
            return Ok(vec![cell(value)?]);
        }
        let list = self.entries(value)?;
        self.spend(list.items.len())?;
        list.items.iter().map(cell).try_collect()
    }

    pub fn amount(&self, term: Term) -> Value {
        self.terms.as_constant(term).map_or(Value::Amount(term), Value::Number)
    }

    /// A value that takes part in arithmetic.
    pub fn number_term(&mut self, value: &Value) -> Result<Term, Error> {
        match value {
            Value::Truth(truth) => Ok(Term::truth(*truth)),
            Value::Number(number) => Ok(self.terms.number(*number)?),
            Value::Condition(term) | Value::Amount(term) => Ok(*term),
            Value::Coded(term, table) if table.is_numeric() => self.decoded(*term, table),
            _ => Ok(self.terms.number(value.as_number().ok_or_else(|| not_a_number(value))?)?),
        }
    }
}

pub(super) fn range_length(range: &std::ops::RangeInclusive<i64>) -> u64 {
    if range.is_empty() { 0 } else { range.end().abs_diff(*range.start()).saturating_add(1) }
}

pub(super) fn cell_of(parts: &[Value]) -> Option<Cell> {
    let coordinate =
        |part: &Value| part.as_number().filter(|at| at.unsigned_abs() <= LARGEST_COORDINATE as u64).map(|at| at as i32);
    match parts {
        [row, column] => Some(Cell::new(coordinate(row)?, coordinate(column)?)),
        [row, column, layer] => Some(Cell::in_layer(coordinate(row)?, coordinate(column)?, coordinate(layer)?)),
        _ => None,
    }
}

/// A pair, or a list of its coordinates, which is how TOML and JSON write one.
pub(super) fn as_cell(value: &Value) -> Option<Cell> {
    match value {
        Value::List(list) if !matches!(list.items.first(), Some(Value::DateField(_))) => cell_of(&list.items),
        _ => value.as_pair(),
    }
}

pub(super) fn cell(value: &Value) -> Result<Cell, Error> {
    if let Value::DateField(field) = value {
        return field.cell.clone();
    }
    as_cell(value).ok_or_else(|| value.not_a_known("a cell", "write it as `(row, column)`, with known numbers"))
}

/// Two operands as cells, if one is a date's field and the other a pair. Beside anything else, a field is a number.
pub(super) fn as_date_and_pair(a: &Value, b: &Value) -> Result<Option<[Value; 2]>, Error> {
    Ok(match (a, b) {
        (Value::DateField(_), _) if b.is_pair() => Some([Value::Pair(cell(a)?), b.clone()]),
        (_, Value::DateField(_)) if a.is_pair() => Some([a.clone(), Value::Pair(cell(b)?)]),
        _ => None,
    })
}

pub(super) fn known_number(value: &Value) -> Result<i64, Error> {
    value
        .as_number()
        .ok_or_else(|| if value.is_unknown() { value.not_a_known("a number", "") } else { not_a_number(value) })
}

pub(super) fn not_a_number(value: &Value) -> Error {
    let hint = match value {
        Value::Text(_) => {
            message!("text-for-number-hint")
        }
        Value::Coded(..) => message!("coded-for-number-hint"),
        Value::List(_) | Value::Range(_) | Value::Map(_) => {
            message!("list-for-number-hint")
        }
        _ => message!("number-hint"),
    };
    value.unsuitable(message!("a-number"), hint)
}

pub(super) fn condition(value: &Value) -> Result<Term, Error> {
    value.as_condition().ok_or_else(|| {
        let hint = match value {
            Value::List(_) | Value::Map(_) => "write `all(...)` or `any(...)` around it",
            Value::Number(_) | Value::Amount(_) => "compare it, as in `n > 0`; to add numbers up, use `sum`",
            _ => "compare it with `==` or `!=`",
        };
        value.mismatch("true or false", hint)
    })
}
