//! What a kind for logic puzzles adds: the same unknowns and rules that a file could.

use super::Expr;
use crate::syntax::ExprForm;

/// The unknowns and rules of one `constraint` statement. See [`Kind::logic`](super::Kind::logic).
#[derive(Clone, Debug)]
pub struct LogicRules {
    pub(crate) unknowns: Vec<Declaration>,
    /// Each rule's words and instances.
    pub(crate) rules: indexmap::IndexMap<String, Vec<Expr>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Declaration {
    pub name: String,
    pub places: Option<Expr>,
    pub values: Option<Expr>,
    pub is_helper: bool,
}

impl LogicRules {
    pub(super) fn new() -> Self {
        Self { unknowns: Vec::new(), rules: indexmap::IndexMap::new() }
    }

    /// `find NAME on PLACES: VALUES`. With no places it is a single unknown, and with no values it is true or false.
    ///
    /// Solutions list it under its name, which no other unknown may have. The file's own rules cannot read it.
    pub fn find(&mut self, name: &str, places: Option<Expr>, values: Option<Expr>) -> Expr {
        self.declare(Declaration { name: name.to_owned(), places, values, is_helper: false })
    }

    /// `helper NAME on PLACES: VALUES`: as [`Self::find`], but no part of a solution, and its name need not be its own.
    pub fn helper(&mut self, name: &str, places: Option<Expr>, values: Option<Expr>) -> Expr {
        self.declare(Declaration { name: name.to_owned(), places, values, is_helper: true })
    }

    /// `rule "WORDS": CONDITION`. Conditions with the same words are the instances of one rule.
    pub fn rule(&mut self, words: &str, condition: Expr) {
        self.rules.entry(words.to_owned()).or_default().push(condition);
    }

    fn declare(&mut self, unknown: Declaration) -> Expr {
        self.unknowns.push(unknown);
        // A kind's unknowns are the locals of its expressions.
        Expr::of(ExprForm::Local(self.unknowns.len() - 1))
    }
}
