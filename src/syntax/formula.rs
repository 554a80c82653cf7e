//! The syntax tree of an expression.

use std::sync::Arc;

use itertools::Itertools;

use super::{Drawing, Expr, ExprForm, Name, WrittenArgument};
use crate::base::text::Span;

#[derive(Debug)]
pub(crate) struct Formula {
    pub form: FormulaForm,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum FormulaForm {
    Number(i64),
    Text(String),
    Picture(Arc<Drawing>),
    /// A definition, a piece or a built-in word. The name is the span's text.
    Name,
    /// A function's parameter or a loop variable, by its position among those in scope, outermost first.
    Local(usize),
    /// `(a, b)` or `(a, b, c)`.
    Pair(Vec<Formula>),
    List(Vec<Formula>),
    /// `[body for ...]`.
    Each {
        clauses: Vec<Clause>,
        body: Box<Formula>,
    },
    Call(Name, Vec<Input>),
    Index(Box<Formula>, Vec<Formula>),
    Field(Box<Formula>, Name),
    Not(Box<Formula>),
    Negative(Box<Formula>),
    /// Operators that apply from left to right. A long sum is a long list, not a deep tree.
    Chain(Box<Formula>, Vec<(Operator, Formula)>),
    /// Each condition with its value, and then the value after the last `else`.
    If(Vec<[Formula; 2]>, Box<Formula>),
    /// A part of a loop or function that reads no more than the first so many locals, and is the same while they are.
    Invariant(usize, Box<Formula>),
    /// An operand, and the comment after it, which reads as a divisor: `16 // 2`.
    Commented(Box<[Formula; 2]>),
    /// A statement's own expression, which has no locals, in a formula that is made of that statement's values.
    Shared(Arc<Formula>),
}

/// An argument of a call.
#[derive(Debug)]
pub(crate) struct Input {
    pub key: Option<Name>,
    pub value: Formula,
}

#[derive(Debug)]
pub(crate) enum Clause {
    For { names: Vec<Name>, source: Formula },
    Filter(Formula),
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

impl Clause {
    pub fn names(&self) -> &[Name] {
        if let Self::For { names, .. } = self { names } else { &[] }
    }

    pub fn formula(&self) -> &Formula {
        match self {
            Self::For { source: formula, .. } | Self::Filter(formula) => formula,
        }
    }
}

impl Formula {
    /// The formulas directly inside this one.
    pub fn parts(&self) -> Vec<&Self> {
        use FormulaForm::*;
        match &self.form {
            Number(_) | Text(_) | Picture(_) | Name | Local(_) => Vec::new(),
            Pair(items) | List(items) => items.iter().collect(),
            Each { clauses, body } => clauses.iter().map(Clause::formula).chain([&**body]).collect(),
            Call(_, inputs) => inputs.iter().map(|input| &input.value).collect(),
            Index(owner, keys) => [&**owner].into_iter().chain(keys).collect(),
            Field(inner, _) | Not(inner) | Negative(inner) | Invariant(_, inner) => vec![inner],
            Shared(inner) => vec![inner],
            Commented(both) => vec![&both[0]],
            Chain(first, rest) => [&**first].into_iter().chain(rest.iter().map(|(_, operand)| operand)).collect(),
            If(arms, otherwise) => arms.iter().flatten().chain([&**otherwise]).collect(),
        }
    }

    /// `constraint NAME(ARGUMENTS)` as a call of the function of that name.
    pub fn of_constraint(kind: &Name, arguments: &[WrittenArgument], statement: &Span) -> Self {
        let input =
            |argument: &WrittenArgument| Input { key: argument.key.clone(), value: Self::of_value(&argument.value) };
        let span = statement.source.span(kind.span.bytes.start..statement.bytes.end);
        Self { form: FormulaForm::Call(kind.clone(), arguments.iter().map(input).collect()), span }
    }

    /// What a value means to an expression, in which its words are names.
    pub fn of_value(value: &Expr) -> Self {
        let all = |values: &[Expr]| values.iter().map(Self::of_value).collect_vec();
        let boxed = |value: &Expr| Box::new(Self::of_value(value));
        let form = match &value.form {
            ExprForm::Word(word) if word.starts_with('+') => FormulaForm::Name,
            ExprForm::Word(word) => word.parse().map_or(FormulaForm::Name, FormulaForm::Number),
            ExprForm::Text(text) => FormulaForm::Text(text.clone()),
            ExprForm::Picture(drawing) => FormulaForm::Picture(drawing.clone()),
            ExprForm::Range(ends) => {
                FormulaForm::Chain(boxed(&ends[0]), vec![(Operator::Through, Self::of_value(&ends[1]))])
            }
            ExprForm::Cell(parts) if parts.len() == 1 => return Self::of_value(&parts[0]),
            ExprForm::Cell(parts) => FormulaForm::Pair(all(parts)),
            ExprForm::List(items) => FormulaForm::List(all(items)),
            ExprForm::Field(owner, field) => FormulaForm::Field(boxed(owner), field.clone()),
            ExprForm::Call(name, inputs) => match (name.text.as_str(), &inputs[..]) {
                ("not", [only]) => FormulaForm::Not(boxed(only)),
                ("-", [only]) => FormulaForm::Negative(boxed(only)),
                ("-", _) => {
                    let pair = Self { form: FormulaForm::Pair(all(inputs)), span: value.span.clone() };
                    FormulaForm::Negative(Box::new(pair))
                }
                _ => {
                    let inputs = all(inputs).into_iter().map(|value| Input { key: None, value });
                    FormulaForm::Call(name.clone(), inputs.collect())
                }
            },
            ExprForm::Formula(formula) => FormulaForm::Shared(formula.clone()),
        };
        Self { form, span: value.span.clone() }
    }
}

/// For a word that looks like arithmetic, such as `w-1`: how to write that.
pub(crate) fn spacing_hint(word: &str) -> Option<String> {
    let is_operator = |c: char| "+-/%<>".contains(c);
    if word.parse::<i128>().is_ok() || !word.contains(is_operator) || word.ends_with(is_operator) {
        return None;
    }
    let spaced: String = word.chars().map(|c| if is_operator(c) { format!(" {c} ") } else { c.to_string() }).collect();
    Some(format!("`{word}` is one word: write `{}`, with spaces", spaced.split_whitespace().join(" ")))
}
