//! The syntax tree of an expression.
//!
//! Every value in a file is one of these, whether it is a piece's `count`, a param's default or a whole rule. A kind
//! that is written in Rust builds the same tree.

use std::sync::Arc;

use super::Drawing;
use crate::base::text::Span;

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub form: ExprForm,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum ExprForm {
    Number(i64),
    Text(Box<str>),
    Picture(Arc<Drawing>),
    /// A definition, a piece, a built-in word or a label.
    Word(Box<str>),
    /// A function's parameter or a loop variable, by its position among those in scope, outermost first.
    Local(usize),
    /// A word with signs in it, such as `n-1` or `12-3`. Which reading holds depends on the names that are defined.
    Signed {
        word: Box<Expr>,
        arithmetic: Box<Expr>,
    },
    /// `(a, b)` or `(a, b, c)`.
    Pair(Vec<Expr>),
    List(Vec<Expr>),
    /// `[body for ...]`.
    Each {
        clauses: Vec<Clause>,
        body: Box<Expr>,
    },
    Call(Box<Name>, Vec<Argument>),
    Index(Box<Expr>, Vec<Expr>),
    Field(Box<Expr>, Box<Name>),
    Not(Box<Expr>),
    Negative(Box<Expr>),
    /// Operators that apply from left to right. A long sum is a long list, not a deep tree.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    /// Each condition with its value, and then the value after the last `else`.
    If(Vec<[Expr; 2]>, Box<Expr>),
    /// A part of a loop or function that reads no more than the first so many locals, and is the same while they are.
    Invariant(usize, Box<Expr>),
    /// An operand with a comment after it that reads as a divisor, as in `16 // 2`.
    Commented {
        operand: Box<Expr>,
        comment: Box<Expr>,
    },
    /// In a tree that a kind has built: a part that it may use in several places.
    Shared(Arc<Expr>),
    /// In a tree that a kind has built: one of the values that it was given, by its position among those that it uses.
    Supplied(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub text: String,
    pub span: Span,
}

/// An argument of a call or a constraint, or an option of a piece.
#[derive(Clone, Debug)]
pub(crate) struct Argument {
    pub key: Option<Name>,
    pub value: Arc<Expr>,
}

#[derive(Clone, Debug)]
pub(crate) enum Clause {
    For { names: Vec<Name>, source: Expr },
    Filter(Expr),
}

/// A word or a call, which may mean a definition. Its place says which file's names it sees.
#[derive(Clone, Copy)]
pub(crate) struct Mention<'a> {
    pub text: &'a str,
    pub span: &'a Span,
    pub is_call: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operator {
    Implies,
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
    Through,
    Plus,
    Minus,
    Multiply,
    Divide,
    Remainder,
}

impl Operator {
    pub fn symbol(self) -> &'static str {
        const SYMBOLS: [&str; 17] =
            ["implies", "or", "and", "==", "!=", "<", "<=", ">", ">=", "in", "not in", "..", "+", "-", "*", "/", "%"];
        SYMBOLS[self as usize]
    }

    pub fn is_logical(self) -> bool {
        matches!(self, Self::Implies | Self::Or | Self::And)
    }

    pub fn compares(self) -> bool {
        use Operator::*;
        matches!(self, Equal | Unequal | Less | AtMost | Greater | AtLeast | In | NotIn)
    }
}

impl Name {
    pub fn mention(&self, is_call: bool) -> Mention<'_> {
        Mention { text: &self.text, span: &self.span, is_call }
    }
}

impl Clause {
    pub fn names(&self) -> &[Name] {
        if let Self::For { names, .. } = self { names } else { &[] }
    }

    pub fn expr(&self) -> &Expr {
        match self {
            Self::For { source: expr, .. } | Self::Filter(expr) => expr,
        }
    }
}

impl Expr {
    pub fn as_word(&self) -> Option<Mention<'_>> {
        let ExprForm::Word(text) = &self.form else { return None };
        Some(Mention { text, span: &self.span, is_call: false })
    }

    /// The expressions directly inside this one. Of a signed word, that is its arithmetic.
    pub fn parts(&self) -> Vec<&Self> {
        use ExprForm::*;
        match &self.form {
            Number(_) | Text(_) | Picture(_) | Word(_) | Local(_) | Supplied(_) => Vec::new(),
            Pair(items) | List(items) => items.iter().collect(),
            Each { clauses, body } => clauses.iter().map(Clause::expr).chain([&**body]).collect(),
            Call(_, arguments) => arguments.iter().map(|argument| &*argument.value).collect(),
            Index(owner, keys) => [&**owner].into_iter().chain(keys).collect(),
            Field(inner, _) | Not(inner) | Negative(inner) | Invariant(_, inner) => vec![inner],
            Signed { arithmetic: inner, .. } | Commented { operand: inner, .. } => vec![inner],
            Shared(inner) => vec![inner],
            Chain(first, rest) => [&**first].into_iter().chain(rest.iter().map(|(_, operand)| operand)).collect(),
            If(arms, otherwise) => arms.iter().flatten().chain([&**otherwise]).collect(),
        }
    }

    /// Its words and calls, in order. `is_one_word` says of a signed word whether it is not to be read as arithmetic.
    pub fn mentions(&self, is_one_word: impl Fn(&Self) -> bool) -> Vec<Mention<'_>> {
        let (mut found, mut pending) = (Vec::new(), vec![self]);
        while let Some(expr) = pending.pop() {
            found.extend(if let ExprForm::Call(name, _) = &expr.form {
                Some(name.mention(true))
            } else {
                expr.as_word()
            });
            match &expr.form {
                ExprForm::Signed { word, .. } if is_one_word(word) => pending.push(word),
                _ => pending.extend(expr.parts().into_iter().rev()),
            }
        }
        found
    }

    /// Whether it is only words, strings, pictures, lists, cells, ranges and calls of those, with no operator or loop.
    pub fn is_written_out(&self) -> bool {
        use ExprForm::*;
        match &self.form {
            Number(_) | Text(_) | Picture(_) | Word(_) | Signed { .. } => true,
            Field(owner, _) => owner.as_word().is_some(),
            Pair(items) | List(items) => items.iter().all(Self::is_written_out),
            Call(_, arguments) => arguments.iter().all(|one| one.key.is_none() && one.value.is_written_out()),
            Chain(low, rest) => {
                matches!(&rest[..], [(Operator::Through, high)] if low.is_written_out() && high.is_written_out())
            }
            Commented { operand, .. } => operand.is_written_out(),
            _ => false,
        }
    }
}

/// Whether a word is only letters, digits and `_`, and so is read whole inside any expression.
pub(crate) fn has_no_signs(word: &str) -> bool {
    word.chars().all(|c| c.is_alphanumeric() || c == '_')
}
