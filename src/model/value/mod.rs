//! The value of an expression.
//!
//! There is one type for all of them. Most values are known. Those that depend on unknowns hold a [`Term`], which says
//! how. A few have no meaning until it is clear what they are for: `all` may be cells or pieces, and a drawing may be a
//! grid, a piece or a map. Statements get those as they are, in a [`Spanned`], and operators get what they stand for.

mod map;
mod spanned;

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

pub(crate) use self::map::{Map, Picture, Sites};
pub(crate) use self::spanned::{NamedValues, Origin, Spanned};
use super::date::{Date, DatePart};
use super::logic::{Label, Sort, Term};
use crate::base::limits;
use crate::geometry::points::cells_at;
use crate::geometry::{Cell, Grid};
use crate::syntax::{Drawing, Expr};
use crate::{Error, Message, ToMessage, message};

/// The upper end of a range such as `2..any`.
pub(crate) const NO_END: i64 = i64::MAX;

/// Cheap to clone.
#[derive(Clone)]
pub(crate) enum Value {
    Truth(bool),
    Number(i64),
    Text(Arc<Text>),
    /// A cell or a step.
    Pair(Cell),
    /// A list of numbers that is not written out.
    Range(Arc<RangeInclusive<i64>>),
    List(Arc<List>),
    Map(Arc<Map>),
    Date(Arc<Date>),
    DateField(Arc<DateField>),
    /// True or false, depending on the unknowns.
    Condition(Term),
    /// A number that depends on the unknowns.
    Amount(Term),
    /// The entry of the table at a position that depends on the unknowns.
    Coded(Term, Arc<Table>),
    /// A bare word that no definition has. Only statements get one.
    Word(Arc<Word>),
    /// A picture that has not been read, since that depends on what it is for. Only statements get one.
    Drawing(Arc<Drawing>),
    /// An argument that may read unknowns, and so waits until its kind's rules use it.
    Deferred(Arc<Expr>),
}

/// A label, a piece or a built-in word, whichever its statement wants.
pub(crate) struct Word {
    pub text: Arc<str>,
    /// If it is called, as `blocks(3, 3)` is.
    pub arguments: Option<Vec<Spanned>>,
    /// What it stands for where it is no label or piece, as `width` and `2+2` stand for numbers.
    pub meaning: Option<Value>,
}

/// A field such as `date.month`. It is a number among numbers, and elsewhere the cell that is labelled for it.
pub(crate) struct DateField {
    pub part: DatePart,
    pub cell: Result<Cell, Error>,
}

/// The values that unknown text can have.
#[derive(Default)]
pub(crate) struct Table(pub IndexSet<Label, FxBuildHasher>);

pub(crate) struct Text {
    pub text: Arc<str>,
    /// The picture and the cell that it was read from.
    pub origin: Option<(Arc<Grid>, Cell)>,
}

pub(crate) struct List {
    pub items: Vec<Value>,
    pub role: Role,
    /// 1 if it holds no list.
    pub depth: u8,
    /// How many values it would have if written out, since lists can share a list many times over.
    pub leaves: u32,
    /// Where each entry is written, if this is a statement's list in square brackets. Otherwise there are none.
    pub origins: Box<[Origin]>,
    /// Its entries as a set, unless one of them has no key.
    members: OnceLock<Option<Box<FxHashSet<Key>>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Plain,
    /// A pair with a part that is no coordinate, such as an unknown.
    Pair,
    /// The two cells of an entry of `edges`. Any other two cells are a link.
    Edge,
    /// The two cells of an entry of `arcs`, or of what `directed` gives.
    Arc,
    /// The cells that meet at an entry of `vertices` or `points`.
    Point,
    /// What is looked up in a map that has no places, and so does not show whether it is on cells or on lines. It is
    /// an empty list, and also false and 0.
    Absent,
}

/// A simple known value, for hashing. Keys are equal just when their values are.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Label(Label),
    Pair(Cell),
    Line([Cell; 2]),
}

impl Table {
    pub fn is_numeric(&self) -> bool {
        self.0.iter().all(|label| matches!(label, Label::Number(_)))
    }

    pub fn sort(&self) -> Sort {
        Sort::Text(self.0.iter().cloned().collect::<Arc<[Label]>>())
    }
}

impl List {
    pub fn new(items: Vec<Value>, role: Role) -> Self {
        let (mut depth, mut leaves) = (0, 0_u32);
        for item in &items {
            let (inner_depth, inner_leaves) =
                if let Value::List(inner) = item { (inner.depth, inner.leaves) } else { (0, 1) };
            (depth, leaves) = (depth.max(inner_depth), leaves.saturating_add(inner_leaves));
        }
        let (depth, leaves) = (depth.saturating_add(1), leaves.max(1));
        Self { items, role, depth, leaves, origins: Box::default(), members: OnceLock::new() }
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
            Label::Text(text) => Self::Text(Arc::new(Text { text, origin })),
        }
    }

    /// Text as it is, even if it spells a number.
    pub fn text(text: &str) -> Self {
        Self::labelled(Label::Text(text.into()), None)
    }

    /// A bare word. It is a number or a truth if it is spelt just as that is, and otherwise it may still mean one.
    pub fn word(text: &str) -> Self {
        let truth = [true, false].into_iter().find(|truth| text.eq_ignore_ascii_case(&truth.to_string()));
        match text.parse().ok().map(Self::Number).or(truth.map(Self::Truth)) {
            Some(meaning) if meaning.to_string() == text => meaning,
            meaning => Self::word_for(text, meaning),
        }
    }

    pub fn word_for(text: &str, meaning: Option<Self>) -> Self {
        Self::Word(Arc::new(Word { text: text.into(), arguments: None, meaning }))
    }

    pub fn call(name: &str, arguments: Vec<Spanned>) -> Self {
        Self::Word(Arc::new(Word { text: name.into(), arguments: Some(arguments), meaning: None }))
    }

    /// Text, or the number that it spells.
    pub fn read(text: &str) -> Self {
        Self::labelled(Label::read(text), None)
    }

    /// [`Self::read`], for a user's text. Comparing and hashing it count as one step, so it must be short.
    pub fn read_written(text: &str) -> Result<Self, Error> {
        limits::TEXT_BYTES.check(text.len()).map(|()| Self::read(text))
    }

    /// The list of the cells that meet at a point.
    pub fn point(point: [Cell; 2]) -> Self {
        Self::List(Arc::new(List::new(cells_at(point).map(Self::Pair).collect(), Role::Point)))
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
            Self::DateField(ref field) => Some(field.part.number().into()),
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

    /// A pair, or a date's cell.
    pub fn as_pair(&self) -> Option<Cell> {
        match self {
            Self::Pair(cell) => Some(*cell),
            Self::DateField(field) => field.cell.as_ref().ok().copied(),
            _ => None,
        }
    }

    /// A list of two cells, in its own order.
    pub fn as_line(&self) -> Option<[Cell; 2]> {
        let Self::List(list) = self else { return None };
        if let [a, b] = &list.items[..] { Some([a.as_pair()?, b.as_pair()?]) } else { None }
    }

    pub fn key(&self) -> Option<Key> {
        match self {
            Self::Pair(cell) => Some(Key::Pair(*cell)),
            Self::List(_) => self.as_line().map(Key::Line),
            Self::DateField(_) => None,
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
    pub fn description(&self) -> Message {
        match self {
            Self::Truth(_) => message!("found-word", word = self.to_string()),
            Self::Number(_) => message!("the-number", value = self.to_string()),
            Self::Text(_) => message!("the-text", value = self.to_string()),
            _ if self.is_pair() => message!("the-pair", value = self.to_string()),
            Self::Pair(_) | Self::Range(_) | Self::List(_) => message!("the-list", value = self.to_string()),
            Self::Map(map) if map.picture.is_some() => message!("a-picture"),
            Self::Map(map) => message!("a-map", places = map.sites.noun()),
            Self::Drawing(_) => message!("a-picture"),
            Self::Date(_) => message!("a-whole-date"),
            Self::DateField(field) => field.part.to_message(),
            Self::Word(_) => message!("found-word", word = self.to_string()),
            Self::Deferred(_) => message!("an-expression"),
            Self::Condition(_) => message!("an-unknown-truth"),
            Self::Amount(_) => message!("an-unknown-number"),
            Self::Coded(..) => message!("an-unknown-text"),
        }
    }

    /// The error for a value of the wrong sort.
    pub fn mismatch(&self, wanted: &str, hint: &str) -> Error {
        self.blamed(Error::new(format!("expected {wanted}, found {}", self.description())).with_hint(hint))
    }

    /// The same where a clue may be at fault, and not the file's source, so that it is worded in every language.
    pub fn unsuitable(&self, wanted: Message, hint: Message) -> Error {
        self.blamed(Error::new(message!("wrong-sort", wanted, found = self.description())).with_hint(hint))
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
        error.also_at(
            &picture.span_at(*cell),
            message!("picture-has", value = self.to_string(), cell = cell.in_both_ways()),
        )
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, room: &mut usize) -> fmt::Result {
        const LONGEST_TEXT: usize = 40;
        *room = room.saturating_sub(1);
        match self {
            Self::Truth(truth) => write!(f, "{truth}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => write!(f, "\"{:.LONGEST_TEXT$}\"", text.text),
            Self::Pair(cell) => write!(f, "{cell}"),
            Self::Range(range) if *range.end() == NO_END => write!(f, "{}..any", range.start()),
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
            Self::Word(word) => write!(f, "{}{}", word.text, if word.arguments.is_some() { "(...)" } else { "" }),
            Self::Condition(_) | Self::Amount(_) | Self::Coded(..) => f.write_str("?"),
            _ => write!(f, "{}", self.description()),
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

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
