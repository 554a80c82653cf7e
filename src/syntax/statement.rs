//! The statements of a `.puz` file, as the parser leaves them. Nothing in them has been looked up or evaluated.

use std::sync::Arc;

use super::{AddressDeclaration, Argument, Clause, ClueDeclaration, Derivation, Expr, ExprForm, Name};
use crate::base::text::{Span, Translated};

#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub form: StatementForm,
    pub span: Span,
}

#[derive(Clone, Debug)]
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
    Aid { aid: Aid, words: Option<Translated>, clauses: Vec<Clause>, condition: Expr },
    Objective { maximizes: bool, value: Expr },
    Use { target: Name, is_path: bool, arguments: Vec<Argument> },
    Show { value: Expr, style: Option<ShowStyle> },
    Require { words: Option<Translated>, clauses: Vec<Clause>, condition: Expr },
    Description(Aspect, Vec<Translated>),
    Clue(ClueDeclaration),
    Address(AddressDeclaration),
    Sketch(Sketched),
    Move(Movement),
    Goal { words: Option<Translated>, clauses: Vec<Clause>, condition: Expr },
}

/// `move slide(...)`, or `move NAME for ...: BEFORE -> AFTER on CELLS`.
#[derive(Clone, Debug)]
pub(crate) struct Movement {
    pub name: Option<Name>,
    pub clauses: Vec<Clause>,
    /// The call of a slide, or what a rewrite's cells hold before it.
    pub first: Expr,
    pub after: Option<Expr>,
    pub cells: Option<Expr>,
}

/// `sketch PARAM[PLACE] = LABEL` or, for a param that holds no clues, `sketch PARAM = VALUE`.
#[derive(Clone, Debug)]
pub(crate) struct Sketched {
    pub param: Name,
    pub derivation: Derivation,
}

/// A rule that is no part of the puzzle. It makes a long search or an explanation shorter, or shapes new puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aid {
    /// Every solution keeps it, because the other rules imply it.
    Implied,
    /// Some solution is likely to keep it, so those that do are looked for first. The field calls it a streamliner.
    Try,
    /// It is implied too, and people know it by its name. Hints use it, and searches do not.
    Pattern,
    /// A good puzzle keeps it.
    Prefer,
    /// Each instance is a sentence that a new puzzle may give as a clue, as in the zebra puzzle.
    Clue,
    /// Every sketch keeps it.
    SketchRule,
    /// A sketch keeps it where it can.
    SketchPrefer,
}

/// What a statement that only describes the puzzle tells of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aspect {
    /// Its rules, in words.
    About,
    Names,
    /// The heading that it is listed under.
    Group,
}

/// One name of a `find` or `helper` statement.
#[derive(Clone, Debug)]
pub(crate) struct Find {
    pub name: Name,
    pub places: Option<Arc<Expr>>,
    pub values: Option<Arc<Expr>>,
    pub is_helper: bool,
    /// Whether it belongs to the sketch that new puzzles start from, and not to the puzzle.
    pub is_sketched: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum ShowStyle {
    Word(Name, Vec<Argument>),
    Mark(String),
}

#[derive(Clone, Debug)]
pub(crate) struct ParamDeclaration {
    pub name: Name,
    /// What a form calls it.
    pub caption: Option<Translated>,
    pub type_name: Name,
    /// The words that it may be, if a list of them stands in place of the type.
    pub choices: Vec<String>,
    pub default: Option<Arc<Expr>>,
    pub help: Option<Translated>,
    /// Whether the default is an argument of the `use` that took the file in, and so no part of the file's sample.
    pub is_given_by_use: bool,
}

#[derive(Clone, Debug)]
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
            Title(_) | Description(..) => Vec::new(),
            Clue(clue) => clue.labels.iter().chain(clue.derivation.iter().map(|it| &it.value)).collect(),
            Sketch(sketched) => vec![&sketched.derivation.value],
            Address(address) => address.streams.iter().flat_map(|stream| of(&stream.arguments)).collect(),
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
            Rule { clauses, condition, .. }
            | Aid { clauses, condition, .. }
            | Require { clauses, condition, .. }
            | Goal { clauses, condition, .. } => clauses.iter().map(Clause::expr).chain([condition]).collect(),
            Move(Movement { clauses, first, after, cells, .. }) => {
                clauses.iter().map(Clause::expr).chain([first]).chain(after).chain(cells).collect()
            }
        }
    }

    /// Whether it only says how a param is written or made, so that the puzzle does not depend on what it mentions.
    pub fn is_notation(&self) -> bool {
        matches!(self.form, StatementForm::Clue(_) | StatementForm::Address(_)) || self.is_for_new_puzzles()
    }

    /// Whether nothing but `generate` and `audit` reads it.
    pub fn is_for_new_puzzles(&self) -> bool {
        match &self.form {
            StatementForm::Aid { aid, .. } => !matches!(aid, Aid::Implied | Aid::Try | Aid::Pattern),
            StatementForm::Find(find) => find.is_sketched,
            form => matches!(form, StatementForm::Sketch(_)),
        }
    }

    /// The parameters and loop variables in it, for suggestions.
    pub fn locals(&self) -> Vec<&Name> {
        let mut found: Vec<&Name> = match &self.form {
            StatementForm::Function { parameters, .. } => parameters.iter().collect(),
            StatementForm::Clue(ClueDeclaration { derivation: Some(derivation), .. })
            | StatementForm::Sketch(Sketched { derivation, .. }) => derivation.names.iter().collect(),
            StatementForm::Rule { clauses, .. }
            | StatementForm::Aid { clauses, .. }
            | StatementForm::Goal { clauses, .. }
            | StatementForm::Move(Movement { clauses, .. })
            | StatementForm::Require { clauses, .. } => clauses.iter().flat_map(Clause::names).collect(),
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
