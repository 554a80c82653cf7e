//! The syntax tree of a `.puz` file.

use std::sync::Arc;

use super::{Clause, Drawing, Formula, FormulaForm};
use crate::base::text::{Span, Translated};

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct Statement {
    pub form: StatementForm,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum StatementForm {
    Title(Translated),
    Param(ParamDeclaration),
    Let { name: Name, value: Expr },
    Grid { lattice: Option<Name>, shape: GridShape },
    Piece { name: Name, options: Vec<WrittenArgument>, pictures: Vec<Expr> },
    Pieces { set: Expr, options: Vec<WrittenArgument> },
    Constraint { kind: Name, arguments: Vec<WrittenArgument> },
    Function { name: Name, parameters: Vec<Name>, body: Formula },
    Find(Find),
    Rule { words: Option<Translated>, clauses: Vec<Clause>, condition: Formula },
    Objective { maximizes: bool, value: Formula },
    Use { target: Name, is_path: bool, arguments: Vec<WrittenArgument> },
    Show { value: Formula, style: Option<ShowStyle> },
}

/// One name of a `find` or `helper` statement.
#[derive(Debug)]
pub(crate) struct Find {
    pub name: Name,
    pub places: Option<Arc<Formula>>,
    pub values: Option<Arc<Formula>>,
    pub is_helper: bool,
}

#[derive(Debug)]
pub(crate) enum ShowStyle {
    Word(Name),
    Mark(String),
}

#[derive(Debug)]
pub(crate) struct ParamDeclaration {
    pub name: Name,
    pub type_name: Name,
    /// The words that it may be, if a list of them stands in place of the type.
    pub choices: Vec<String>,
    pub default: Option<Expr>,
    pub help: Option<Translated>,
}

#[derive(Debug)]
pub(crate) enum GridShape {
    Size(Vec<Expr>),
    Picture(Expr),
}

#[derive(Debug)]
pub(crate) struct WrittenArgument {
    pub key: Option<Name>,
    pub value: Expr,
}

#[derive(Debug)]
pub(crate) struct Expr {
    pub form: ExprForm,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum ExprForm {
    /// Also integers, `true`, `false` and `any`: what a word is depends on what is wanted.
    Word(String),
    Text(String),
    Range(Box<[Expr; 2]>),
    Cell(Vec<Expr>),
    List(Vec<Expr>),
    Picture(Arc<Drawing>),
    Call(Name, Vec<Expr>),
    Field(Box<Expr>, Name),
    /// An expression that is not also a value. It is always a whole value of a statement.
    Formula(Arc<Formula>),
}

/// A word or a call, which may mean a definition. Its place says which file's names it sees.
#[derive(Clone, Copy)]
pub(crate) struct Mention<'a> {
    pub span: &'a Span,
    pub is_call: bool,
}

impl<'a> Mention<'a> {
    pub fn of(span: &'a Span, is_call: bool) -> Self {
        Self { span, is_call }
    }

    pub fn text(self) -> &'a str {
        self.span.text()
    }

    /// The name in a word such as `-up`. No name starts with a minus, so an expression can only mean to negate it.
    pub fn negated_name(self) -> Option<Span> {
        let name = self.text().strip_prefix('-').filter(|name| !name.is_empty() && !self.is_call)?;
        name.chars().all(|c| c.is_alphanumeric() || c == '_').then(|| self.span.source.span_of(name))
    }
}

impl Formula {
    fn add_mentions<'a>(&'a self, found: &mut Vec<Mention<'a>>) {
        match &self.form {
            FormulaForm::Name => found.push(Mention::of(&self.span, false)),
            FormulaForm::Call(name, _) => found.push(Mention::of(&name.span, true)),
            _ => {}
        }
        self.parts().into_iter().for_each(|part| part.add_mentions(found));
    }
}

impl Expr {
    /// Its words and calls, but for plain numbers and operators.
    pub fn mentions(&self) -> Vec<Mention<'_>> {
        let (mut found, mut pending) = (Vec::new(), vec![self]);
        while let Some(expr) = pending.pop() {
            match &expr.form {
                ExprForm::Word(word) if word.starts_with('+') || word.parse::<i64>().is_err() => {
                    found.push(Mention::of(&expr.span, false));
                }
                ExprForm::Range(ends) => pending.extend(ends.iter().rev()),
                ExprForm::Cell(parts) | ExprForm::List(parts) => pending.extend(parts.iter().rev()),
                ExprForm::Call(name, parts) => {
                    found.extend((!matches!(name.text.as_str(), "not" | "-")).then(|| Mention::of(&name.span, true)));
                    pending.extend(parts.iter().rev());
                }
                ExprForm::Field(owner, _) => pending.push(owner),
                ExprForm::Formula(formula) => formula.add_mentions(&mut found),
                ExprForm::Word(_) | ExprForm::Text(_) | ExprForm::Picture(_) => {}
            }
        }
        found
    }
}

impl Statement {
    /// Every word and call in it. A constraint's kind is a call too.
    pub fn mentions(&self) -> Vec<Mention<'_>> {
        let mut found: Vec<_> = self.values().into_iter().flat_map(Expr::mentions).collect();
        self.formulas().into_iter().for_each(|formula| formula.add_mentions(&mut found));
        if let StatementForm::Constraint { kind, .. } = &self.form {
            found.push(Mention::of(&kind.span, true));
        }
        found
    }

    fn values(&self) -> Vec<&Expr> {
        fn of(arguments: &[WrittenArgument]) -> impl Iterator<Item = &Expr> {
            arguments.iter().map(|argument| &argument.value)
        }
        match &self.form {
            StatementForm::Param(param) => param.default.iter().collect(),
            StatementForm::Let { value, .. } | StatementForm::Grid { shape: GridShape::Picture(value), .. } => {
                vec![value]
            }
            StatementForm::Grid { shape: GridShape::Size(sides), .. } => sides.iter().collect(),
            StatementForm::Piece { options, pictures, .. } => of(options).chain(pictures).collect(),
            StatementForm::Pieces { set, options } => of(options).chain([set]).collect(),
            StatementForm::Constraint { arguments, .. } | StatementForm::Use { arguments, .. } => {
                of(arguments).collect()
            }
            _ => Vec::new(),
        }
    }

    fn formulas(&self) -> Vec<&Formula> {
        match &self.form {
            StatementForm::Function { body: only, .. }
            | StatementForm::Objective { value: only, .. }
            | StatementForm::Show { value: only, .. } => vec![only],
            StatementForm::Find(find) => find.places.iter().chain(&find.values).map(Arc::as_ref).collect(),
            StatementForm::Rule { clauses, condition, .. } => {
                clauses.iter().map(Clause::formula).chain([condition]).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The parameters and loop variables in it, for suggestions.
    pub fn locals(&self) -> Vec<&Name> {
        let mut found: Vec<&Name> = match &self.form {
            StatementForm::Function { parameters, .. } => parameters.iter().collect(),
            StatementForm::Rule { clauses, .. } => clauses.iter().flat_map(Clause::names).collect(),
            _ => Vec::new(),
        };
        let mut pending = self.formulas();
        for value in self.values() {
            if let ExprForm::Formula(formula) = &value.form {
                pending.push(formula);
            }
        }
        while let Some(formula) = pending.pop() {
            if let FormulaForm::Each { clauses, .. } = &formula.form {
                found.extend(clauses.iter().flat_map(Clause::names));
            }
            pending.extend(formula.parts());
        }
        found
    }

    /// The name that a `param`, `let`, `find` or `helper` defines.
    pub fn defines(&self) -> Option<&Name> {
        match &self.form {
            StatementForm::Param(ParamDeclaration { name, .. })
            | StatementForm::Let { name, .. }
            | StatementForm::Function { name, .. }
            | StatementForm::Find(Find { name, .. }) => Some(name),
            _ => None,
        }
    }
}
