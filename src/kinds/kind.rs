//! What a kind declares, and how a statement of it becomes a rule.

use std::sync::Arc;

use itertools::Itertools;

use super::signature::{Bound, Presence};
use super::{Argument, Equipment, LinkingRule, LogicRules, PackingRule, Signature, Value};
use crate::geometry::Grid;
use crate::model::{self, NamedValues, Piece, Spanned};
use crate::{Error, Message, syntax};

/// The checked arguments of one `constraint` statement, with the puzzle that it is in.
pub struct Arguments<'a> {
    equipment: &'a Equipment,
    piece_options: &'a [Argument],
    values: Bound<'a>,
}

impl<'a> Arguments<'a> {
    /// An argument that is required or has a default.
    pub fn value(&self, name: &str) -> Result<&Value<'a>, Error> {
        self.values(name).first().ok_or_else(|| Error::new(format!("the argument `{name}` is missing")))
    }

    /// All the values of an argument: none for an optional one that was left out.
    pub fn values(&self, name: &str) -> &[Value<'a>] {
        self.values.iter().find(|(declared, _)| *declared == name).map_or(&[], |(_, values)| values)
    }

    /// The board. In a linking puzzle every position is a cell, and empty ones are labelled `0`.
    pub fn grid(&self) -> &Grid {
        &self.equipment.grid
    }

    /// The pieces, in the order of the file.
    pub fn pieces(&self) -> &[Piece] {
        &self.equipment.pieces
    }

    /// A piece's value for an option that the kind declared.
    pub fn piece_option(&self, piece: &Piece, name: &str) -> Option<Value<'a>> {
        let written = piece.options.iter().find(|(option, _)| *option == name).map(|(_, value)| value.clone());
        let default = || match self.piece_options.iter().find(|option| option.name == name)?.presence {
            Presence::Default(word) => Some(model::Value::word(word).at(&piece.span)),
            _ => None,
        };
        written.or_else(default).map(|value| self.equipment.value(value))
    }
}

#[derive(Clone)]
pub(crate) enum Rule {
    Packing(Arc<dyn PackingRule>),
    Linking(Arc<dyn LinkingRule>),
    Logic(LogicRules),
}

/// The puzzles that a kind is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Packing,
    Linking,
    Logic,
}

type Build = dyn Fn(&Arguments<'_>) -> Result<Rule, Error> + Send + Sync;

/// A constraint kind: its name, help and arguments, and how a statement of it becomes a rule.
pub struct Kind {
    pub(crate) name: &'static str,
    pub(crate) help: Message,
    pub(crate) aliases: Vec<&'static str>,
    pub(crate) arguments: Vec<Argument>,
    pub(crate) piece_options: Vec<Argument>,
    pub(crate) piece_labels: bool,
    pub(crate) acts_as_given: bool,
    /// Whether its rule is just the [`Givens`](crate::model::Givens) of its picture, which a search can assume.
    pub(crate) is_plain_givens: bool,
    family: Family,
    build: Box<Build>,
}

impl Kind {
    /// A kind for packing puzzles.
    pub fn packing<R: PackingRule + 'static>(
        name: &'static str,
        help: impl Into<Message>,
        build: impl Fn(&Arguments<'_>) -> Result<R, Error> + Send + Sync + 'static,
    ) -> Self {
        Self::new(
            name,
            help.into(),
            Family::Packing,
            Box::new(move |arguments| Ok(Rule::Packing(Arc::new(build(arguments)?)))),
        )
    }

    /// A kind for linking puzzles.
    pub fn linking<R: LinkingRule + 'static>(
        name: &'static str,
        help: impl Into<Message>,
        build: impl Fn(&Arguments<'_>) -> Result<R, Error> + Send + Sync + 'static,
    ) -> Self {
        Self::new(
            name,
            help.into(),
            Family::Linking,
            Box::new(move |arguments| Ok(Rule::Linking(Arc::new(build(arguments)?)))),
        )
    }

    /// A kind that adds unknowns and rules, as `find` and `rule` do. They may stand alone or on top of pieces.
    pub fn logic(
        name: &'static str,
        help: impl Into<Message>,
        add: impl Fn(&Arguments<'_>, &mut LogicRules) -> Result<(), Error> + Send + Sync + 'static,
    ) -> Self {
        let build = move |arguments: &Arguments<'_>| {
            let mut rules = LogicRules::new();
            add(arguments, &mut rules).map(|()| Rule::Logic(rules))
        };
        Self::new(name, help.into(), Family::Logic, Box::new(build))
    }

    fn new(name: &'static str, help: Message, family: Family, build: Box<Build>) -> Self {
        Self {
            name,
            help,
            aliases: Vec::new(),
            arguments: Vec::new(),
            piece_options: Vec::new(),
            piece_labels: false,
            acts_as_given: false,
            is_plain_givens: false,
            family,
            build,
        }
    }

    /// Declares the next argument.
    #[must_use]
    pub fn argument(mut self, argument: Argument) -> Self {
        self.arguments.push(argument);
        self
    }

    /// Declares an option for `piece` statements. Every piece must have it unless it is optional or has a default.
    #[must_use]
    pub fn piece_option(mut self, option: Argument) -> Self {
        self.piece_options.push(option);
        self
    }

    /// Declares another spelling of the name.
    #[must_use]
    pub fn alias(mut self, name: &'static str) -> Self {
        self.aliases.push(name);
        self
    }

    /// Declares that the labels in pieces' pictures mean something. See [`Placement::labels_agree`](crate::Placement::labels_agree).
    #[must_use]
    pub fn reads_piece_labels(mut self) -> Self {
        self.piece_labels = true;
        self
    }

    /// Declares that its constraints are a puzzle's givens: what one challenge adds to the rules that all share.
    ///
    /// A placement that such a rule demands, as the only one in a [limit](super::Compiler::limit) of at least 1, is on
    /// the board from the start of a hint. A new challenge replaces such constraints if they leave only one solution.
    #[must_use]
    pub fn acts_as_given(mut self) -> Self {
        self.acts_as_given = true;
        self
    }

    pub(super) fn plain_givens(mut self) -> Self {
        self.is_plain_givens = true;
        self
    }

    /// The same kind, with each packing rule replaced by what `wrap` makes of it.
    #[cfg(test)]
    pub(crate) fn wrapped<R: PackingRule + 'static>(
        self,
        wrap: impl Fn(Arc<dyn PackingRule>) -> R + Send + Sync + 'static,
    ) -> Self {
        let inner = self.build;
        let build = move |arguments: &Arguments<'_>| match inner(arguments)? {
            Rule::Packing(rule) => Ok(Rule::Packing(Arc::new(wrap(rule)))),
            other => Ok(other),
        };
        Self { build: Box::new(build), ..self }
    }

    pub(crate) fn links(&self) -> bool {
        self.family == Family::Linking
    }

    pub(crate) fn is_logic(&self) -> bool {
        self.family == Family::Logic
    }

    fn signature(&self) -> Signature<'_> {
        Signature { keyword: "constraint", name: self.name, arguments: &self.arguments, is_logic: self.is_logic() }
    }

    pub(crate) fn usage(&self) -> String {
        self.signature().usage()
    }

    /// Builds the rule from the value of each argument that is written, which it also returns under its declared name.
    /// `with_name_hint` may improve the error about a value that looks like a misspelt name.
    pub(crate) fn bind(
        &self,
        keyword: &'static str,
        given: &[syntax::Argument],
        evaluate: impl FnMut(&syntax::Expr) -> Result<Spanned, Error>,
        with_name_hint: impl Fn(&Spanned, Error) -> Error,
        equipment: &Equipment,
    ) -> Result<(Rule, NamedValues), Error> {
        let (values, written) =
            Signature { keyword, ..self.signature() }.bind(given, evaluate, with_name_hint, equipment)?;
        let arguments = Arguments { equipment, piece_options: &self.piece_options, values };
        for (option, piece) in self.piece_options.iter().cartesian_product(equipment.pieces.iter()) {
            match arguments.piece_option(piece, option.name) {
                Some(value) => option.wanted.check(&value)?,
                None if option.presence == Presence::Required => {
                    let error =
                        Error::new(format!("`{}` needs the option `{}` on every piece", self.name, option.name));
                    return Err(error.with_hint(format!("add `({})` after the name", option.usage())).at(&piece.span));
                }
                None => {}
            }
        }
        Ok(((self.build)(&arguments)?, written))
    }
}
