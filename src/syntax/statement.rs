//! The statements of a `.puz` file, as the parser leaves them. Nothing in them has been looked up or evaluated.

use std::sync::Arc;

use super::{Argument, Clause, Expr, ExprForm, Name};
use crate::base::text::{Span, Translated};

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
    Piece { name: Name, options: Vec<Argument>, pictures: Vec<Expr> },
    Pieces { set: Expr, options: Vec<Argument> },
    Constraint { kind: Name, arguments: Vec<Argument> },
    Function { name: Name, parameters: Vec<Name>, body: Expr },
    Find(Find),
    Rule { words: Option<Translated>, clauses: Vec<Clause>, condition: Expr },
    Objective { maximizes: bool, value: Expr },
    Use { target: Name, is_path: bool, arguments: Vec<Argument> },
    Show { value: Expr, style: Option<ShowStyle> },
}

/// One name of a `find` or `helper` statement.
#[derive(Debug)]
pub(crate) struct Find {
    pub name: Name,
    pub places: Option<Arc<Expr>>,
    pub values: Option<Arc<Expr>>,
    pub is_helper: bool,
}

#[derive(Debug)]
pub(crate) enum ShowStyle {
    Word(Name, Vec<Argument>),
    Mark(String),
}

#[derive(Debug)]
pub(crate) struct ParamDeclaration {
    pub name: Name,
    pub type_name: Name,
    /// The words that it may be, if a list of them stands in place of the type.
    pub choices: Vec<String>,
    pub default: Option<Arc<Expr>>,
    pub help: Option<Translated>,
}

#[derive(Debug)]
pub(crate) enum GridShape {
    Size(Vec<Expr>),
    Picture(Expr),
}

impl Statement {
    /// The expressions that it is made of.
    pub fn exprs(&self) -> Vec<&Expr> {
        use StatementForm::*;
        fn of(arguments: &[Argument]) -> impl Iterator<Item = &Expr> {
            arguments.iter().map(|argument| &*argument.value)
        }
        match &self.form {
            Title(_) => Vec::new(),
            Param(param) => param.default.as_deref().into_iter().collect(),
            Show { value, style: Some(ShowStyle::Word(_, arguments)) } => of(arguments).chain([value]).collect(),
            Let { value, .. } | Function { body: value, .. } | Objective { value, .. } | Show { value, .. } => {
                vec![value]
            }
            Grid { shape: GridShape::Picture(picture), .. } => vec![picture],
            Grid { shape: GridShape::Size(sides), .. } => sides.iter().collect(),
            Piece { options, pictures, .. } => of(options).chain(pictures).collect(),
            Pieces { set, options } => of(options).chain([set]).collect(),
            Constraint { arguments, .. } | Use { arguments, .. } => of(arguments).collect(),
            Find(find) => find.places.iter().chain(&find.values).map(Arc::as_ref).collect(),
            Rule { clauses, condition, .. } => clauses.iter().map(Clause::expr).chain([condition]).collect(),
        }
    }

    /// The parameters and loop variables in it, for suggestions.
    pub fn locals(&self) -> Vec<&Name> {
        let mut found: Vec<&Name> = match &self.form {
            StatementForm::Function { parameters, .. } => parameters.iter().collect(),
            StatementForm::Rule { clauses, .. } => clauses.iter().flat_map(Clause::names).collect(),
            _ => Vec::new(),
        };
        let mut pending = self.exprs();
        while let Some(expr) = pending.pop() {
            if let ExprForm::Each { clauses, .. } = &expr.form {
                found.extend(clauses.iter().flat_map(Clause::names));
            }
            pending.extend(expr.parts());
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
