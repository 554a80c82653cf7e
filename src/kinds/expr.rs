//! The expressions of the language, for a kind to build in Rust.
//!
//! Each method makes the same node of the syntax tree that the parser would, so the one evaluator reads both. These
//! nodes are written nowhere, so they see only built-in words, and a mistake is reported at the `constraint` statement.

use std::ops::{self, RangeInclusive};
use std::sync::Arc;

use crate::base::text::Span;
use crate::geometry::Cell;
use crate::syntax::{self, Argument, ExprForm, Name, Operator};

/// An expression over unknowns, which means what it would mean in a `rule`. Cheap to clone.
///
/// Numbers, `bool`s, text, cells, ranges, and arrays and `Vec`s of those convert to one. The arithmetic operators are
/// the language's; `!`, `&` and `|` are `not`, `and` and `or`. A mistake is reported at the `constraint` statement.
#[derive(Clone, Debug)]
pub struct Expr(pub(crate) Arc<syntax::Expr>);

fn node(form: ExprForm) -> syntax::Expr {
    syntax::Expr { form, span: Span::nowhere() }
}

/// An expression as a part of a larger one.
fn part(expr: impl Into<Expr>) -> syntax::Expr {
    Arc::try_unwrap(expr.into().0).unwrap_or_else(|shared| node(ExprForm::Shared(shared)))
}

impl Expr {
    pub(super) fn of(form: ExprForm) -> Self {
        Self(Arc::new(node(form)))
    }

    /// A built-in word, such as `cells`, `links`, `rows` or `covered`.
    pub fn word(name: &str) -> Self {
        Self::of(ExprForm::Word(name.into()))
    }

    /// A built-in function, such as `sum`, `distinct`, `connected` or `runs`, with its arguments in order.
    pub fn call(function: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        let name = Box::new(Name { text: function.to_owned(), span: Span::nowhere() });
        let arguments = arguments.into_iter().map(|value| Argument { key: None, value: Arc::new(part(value)) });
        Self::of(ExprForm::Call(name, arguments.collect()))
    }

    /// `if test then a else b`.
    pub fn if_else(test: impl Into<Self>, a: impl Into<Self>, b: impl Into<Self>) -> Self {
        Self::of(ExprForm::If(vec![[part(test), part(a)]], Box::new(part(b))))
    }

    /// `self[key]`. The key of a link or an edge is an array of its two cells.
    #[must_use]
    pub fn at(&self, key: impl Into<Self>) -> Self {
        Self::of(ExprForm::Index(Box::new(part(self)), vec![part(key)]))
    }

    /// `self == other`.
    #[must_use]
    pub fn equals(&self, other: impl Into<Self>) -> Self {
        self.operation(Operator::Equal, other)
    }

    /// `self < other`.
    #[must_use]
    pub fn less_than(&self, other: impl Into<Self>) -> Self {
        self.operation(Operator::Less, other)
    }

    /// `self <= other`.
    #[must_use]
    pub fn at_most(&self, other: impl Into<Self>) -> Self {
        self.operation(Operator::AtMost, other)
    }

    /// `self in list`.
    #[must_use]
    pub fn is_in(&self, list: impl Into<Self>) -> Self {
        self.operation(Operator::In, list)
    }

    /// `self implies other`.
    #[must_use]
    pub fn implies(&self, other: impl Into<Self>) -> Self {
        self.operation(Operator::Implies, other)
    }

    fn operation(&self, operator: Operator, other: impl Into<Self>) -> Self {
        Self::of(ExprForm::Chain(Box::new(part(self)), vec![(operator, part(other))]))
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $operator:ident,)*) => {$(
        impl<T: Into<Self>> ops::$name<T> for Expr {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                self.operation(Operator::$operator, other)
            }
        }
    )*};
}

operators! {
    Add add Plus,
    Sub sub Minus,
    Mul mul Multiply,
    Div div Divide,
    Rem rem Remainder,
    BitAnd bitand And,
    BitOr bitor Or,
}

impl ops::Not for Expr {
    type Output = Self;

    fn not(self) -> Self {
        Self::of(ExprForm::Not(Box::new(part(self))))
    }
}

impl ops::Neg for Expr {
    type Output = Self;

    fn neg(self) -> Self {
        Self::of(ExprForm::Negative(Box::new(part(self))))
    }
}

impl From<bool> for Expr {
    fn from(truth: bool) -> Self {
        Self::word(if truth { "true" } else { "false" })
    }
}

impl From<i64> for Expr {
    fn from(number: i64) -> Self {
        Self::of(ExprForm::Number(number))
    }
}

impl From<&str> for Expr {
    fn from(text: &str) -> Self {
        Self::of(ExprForm::Text(text.into()))
    }
}

impl From<Cell> for Expr {
    fn from(cell: Cell) -> Self {
        Self::of(ExprForm::Pair([cell.row, cell.column, cell.layer].map(|at| node(ExprForm::Number(at.into()))).into()))
    }
}

impl From<&Self> for Expr {
    fn from(expr: &Self) -> Self {
        expr.clone()
    }
}

impl From<RangeInclusive<i64>> for Expr {
    fn from(range: RangeInclusive<i64>) -> Self {
        Self::from(*range.start()).operation(Operator::Through, *range.end())
    }
}

impl<T: Into<Self>> From<Vec<T>> for Expr {
    fn from(items: Vec<T>) -> Self {
        items.into_iter().collect()
    }
}

impl<T: Into<Self>, const N: usize> From<[T; N]> for Expr {
    fn from(items: [T; N]) -> Self {
        items.into_iter().collect()
    }
}

/// Collects a list.
impl<T: Into<Self>> FromIterator<T> for Expr {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::of(ExprForm::List(items.into_iter().map(part).collect()))
    }
}
