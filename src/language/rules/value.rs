//! The values that expressions have.

use std::cell::OnceCell;
use std::fmt;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::codes::Table;
use super::map::Map;
use crate::Error;
use crate::base::limits;
use crate::geometry::{Cell, Grid};
use crate::model::Datum;
use crate::model::logic::{Label, Term};

/// Cheap to clone.
#[derive(Clone)]
pub(super) enum Value {
    Truth(bool),
    Number(i64),
    Text(Rc<Text>),
    /// A cell or a step.
    Pair(Cell),
    /// A list of numbers that is not written out.
    Range(Rc<RangeInclusive<i64>>),
    List(Rc<List>),
    Map(Rc<Map>),
    Date(Rc<Datum>),
    /// True or false, depending on the unknowns.
    Condition(Term),
    /// A number that depends on the unknowns.
    Amount(Term),
    /// The entry of the table at a position that depends on the unknowns.
    Coded(Term, Rc<Table>),
}

pub(super) struct Text {
    pub text: Arc<str>,
    /// The picture and the cell that it was read from.
    pub origin: Option<(Arc<Grid>, Cell)>,
}

pub(super) struct List {
    pub items: Vec<Value>,
    pub role: Role,
    /// 1 if it holds no list.
    pub depth: u8,
    /// Its entries as a set, unless one of them has no key.
    members: OnceCell<Option<Box<FxHashSet<Key>>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Plain,
    /// A pair with a part that is no coordinate, such as an unknown.
    Pair,
    /// The two cells of an entry of `edges`. Any other two cells are a link.
    Edge,
    /// What is looked up in a map that has no places, and so does not show whether it is on cells or on lines. It is
    /// an empty list, and also false and 0.
    Absent,
}

/// A simple known value, for hashing. Keys are equal just when their values are.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Label(Label),
    Pair(Cell),
    Line([Cell; 2]),
}

impl List {
    pub fn new(items: Vec<Value>, role: Role) -> Self {
        let depth_of = |item: &Value| if let Value::List(inner) = item { inner.depth } else { 0 };
        let depth = items.iter().map(depth_of).max().unwrap_or(0).saturating_add(1);
        Self { items, role, depth, members: OnceCell::new() }
    }

    /// For long lists, which are worth hashing.
    pub fn members(&self) -> Option<&FxHashSet<Key>> {
        const SEARCHED_IN_ORDER: usize = 12;
        if self.items.len() <= SEARCHED_IN_ORDER {
            return None;
        }
        self.members.get_or_init(|| self.items.iter().map(Value::key).collect::<Option<_>>().map(Box::new)).as_deref()
    }
}

impl Value {
    pub fn labelled(label: Label, origin: Option<(Arc<Grid>, Cell)>) -> Self {
        match label {
            Label::Number(number) => Self::Number(number),
            Label::Text(text) => Self::Text(Rc::new(Text { text, origin })),
        }
    }

    /// Text, or the number that it spells.
    pub fn read(text: &str) -> Self {
        Self::labelled(Label::read(text), None)
    }

    /// [`Self::read`], for a user's text. Comparing and hashing it count as one step, so it must be short.
    pub fn read_written(text: &str) -> Result<Self, Error> {
        limits::TEXT_BYTES.check(text.len()).map(|()| Self::read(text))
    }

    pub fn condition(term: Term) -> Self {
        match term {
            Term::TRUE | Term::FALSE => Self::Truth(term == Term::TRUE),
            _ => Self::Condition(term),
        }
    }

    pub fn as_number(&self) -> Option<i64> {
        match *self {
            Self::Number(number) => Some(number),
            Self::Truth(truth) => Some(truth.into()),
            Self::List(ref list) if list.role == Role::Absent => Some(0),
            _ => None,
        }
    }

    pub fn as_label(&self) -> Option<Label> {
        match self {
            Self::Text(text) => Some(Label::Text(text.text.clone())),
            _ => self.as_number().map(Label::Number),
        }
    }

    pub fn as_condition(&self) -> Option<Term> {
        match *self {
            Self::Truth(truth) => Some(Term::truth(truth)),
            Self::Condition(term) => Some(term),
            Self::List(ref list) if list.role == Role::Absent => Some(Term::FALSE),
            _ => None,
        }
    }

    /// A list of two cells, in its own order.
    pub fn as_line(&self) -> Option<[Cell; 2]> {
        let Self::List(list) = self else { return None };
        if let [Self::Pair(a), Self::Pair(b)] = list.items[..] { Some([a, b]) } else { None }
    }

    pub fn key(&self) -> Option<Key> {
        match self {
            Self::Pair(cell) => Some(Key::Pair(*cell)),
            Self::List(_) => self.as_line().map(Key::Line),
            _ => self.as_label().map(Key::Label),
        }
    }

    /// Whether it is a single value that depends on the unknowns.
    pub fn is_unknown(&self) -> bool {
        matches!(self, Self::Condition(_) | Self::Amount(_) | Self::Coded(..))
    }

    pub fn is_pair(&self) -> bool {
        matches!(self, Self::Pair(_)) || matches!(self, Self::List(list) if list.role == Role::Pair)
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Self::List(_) | Self::Range(_)) && !self.is_pair()
    }

    /// What it is, for the end of "expected ..., found".
    pub fn description(&self) -> String {
        match self {
            Self::Truth(_) => format!("`{self}`"),
            Self::Number(_) => format!("the number {self}"),
            Self::Text(_) => format!("the text {self}"),
            _ if self.is_pair() => format!("the pair {self}"),
            Self::Pair(_) | Self::Range(_) | Self::List(_) => format!("the list {self}"),
            Self::Map(map) if map.picture.is_some() => "a picture".to_owned(),
            Self::Map(map) => format!("a map on {}", map.sites.noun()),
            Self::Date(_) => "a date".to_owned(),
            Self::Condition(_) => "an unknown that is true or false".to_owned(),
            Self::Amount(_) => "an unknown number".to_owned(),
            Self::Coded(..) => "unknown text".to_owned(),
        }
    }

    /// The error for a value of the wrong sort.
    pub fn mismatch(&self, wanted: &str, hint: &str) -> Error {
        self.blamed(Error::new(format!("expected {wanted}, found {}", self.description())).with_hint(hint))
    }

    /// The error for a value that should be known, and of this sort.
    pub fn not_a_known(&self, wanted: &str, hint: &str) -> Error {
        const MUST_BE_KNOWN: &str = "this must not depend on an unknown: loop over the possibilities, as in \
            `for n in 1..9: x == n implies ...`";
        if self.is_unknown() {
            self.mismatch(&format!("{wanted} that is known"), MUST_BE_KNOWN)
        } else {
            self.mismatch(wanted, hint)
        }
    }

    /// If it came from a picture, the error also points there.
    pub fn blamed(&self, error: Error) -> Error {
        let Self::Text(text) = self else { return error };
        let Some((picture, cell)) = &text.origin else { return error };
        error.also_at(&picture.span_at(*cell), format!("the picture has {self} at {cell}"))
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, room: &mut usize) -> fmt::Result {
        const LONGEST_TEXT: usize = 40;
        *room = room.saturating_sub(1);
        match self {
            Self::Truth(truth) => write!(f, "{truth}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => write!(f, "\"{:.LONGEST_TEXT$}\"", text.text),
            Self::Pair(cell) => write!(f, "{cell}"),
            Self::Range(range) => write!(f, "{}..{}", range.start(), range.end()),
            Self::List(list) => {
                let [open, close] = if list.role == Role::Pair { ["(", ")"] } else { ["[", "]"] };
                f.write_str(open)?;
                for (index, item) in list.items.iter().enumerate() {
                    f.write_str(if index > 0 { ", " } else { "" })?;
                    if *room == 0 {
                        f.write_str("...")?;
                        break;
                    }
                    item.write(f, room)?;
                }
                f.write_str(close)
            }
            Self::Map(_) | Self::Date(_) => f.write_str(&self.description()),
            Self::Condition(_) | Self::Amount(_) | Self::Coded(..) => f.write_str("?"),
        }
    }
}

/// Short enough for one line of an error, with `?` for what is not known.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_VALUES: usize = 6;
        self.write(f, &mut { MOST_VALUES })
    }
}
