//! What a kind declares, and the checking of arguments that follows from it.

use std::sync::Arc;

use itertools::Itertools;

use super::{Equipment, LinkingRule, LogicRules, PackingRule, Value};
use crate::base::text::{Span, suggestion};
use crate::geometry::Grid;
use crate::model::{self, NamedValues, Piece, Spanned};
use crate::{Error, Message, syntax};

/// What an argument must be. Read it with the [`Value`] method of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Type {
    /// A whole number, 0 or more.
    Number,
    /// `true` or `false`.
    Boolean,
    /// A number, a range or `any`.
    Bounds,
    /// A word or a string.
    Label,
    /// A list of lists of two.
    Pairs,
    /// One cell.
    Cell,
    /// A set of cells.
    Cells,
    /// Several sets of cells.
    Regions,
    /// Some of the pieces.
    Pieces,
    /// A picture laid over the grid.
    Picture,
    /// For a piece option: four labels that turn with the piece. See [`Placement::edges`](crate::Placement::edges).
    Edges,
    /// Something that the kind checks itself. The text stands for it in help.
    Other(&'static str),
    /// For a [logic kind](Kind::logic): any expression, which may read unknowns.
    Expression,
}

impl Type {
    fn check(self, value: &Value<'_>) -> Result<(), Error> {
        match self {
            Self::Number => value.number().map(drop),
            Self::Boolean => value.boolean().map(drop),
            Self::Bounds => value.bounds().map(drop),
            Self::Label => value.label().map(drop),
            Self::Pairs => value.pairs().map(drop),
            Self::Cell => value.cell().map(drop),
            Self::Cells => value.cells().map(drop),
            Self::Regions => value.regions().map(drop),
            Self::Pieces => value.pieces().map(drop),
            Self::Picture => value.picture().map(drop),
            Self::Edges => value.given.sides().map(drop),
            Self::Other(_) | Self::Expression => Ok(()),
        }
    }

    fn placeholder(self) -> String {
        match self {
            Self::Number => "N".to_owned(),
            Self::Bounds => "N or RANGE".to_owned(),
            Self::Pairs => "[[A, a], ...]".to_owned(),
            Self::Edges => "[TOP, RIGHT, BOTTOM, LEFT]".to_owned(),
            Self::Other(text) => text.to_owned(),
            _ => format!("{self:?}").to_uppercase(),
        }
    }
}

/// The declaration of one argument of a kind, or of a piece option.
#[derive(Clone, Debug)]
pub struct Argument {
    pub(crate) name: &'static str,
    pub(crate) wanted: Type,
    pub(crate) help: Message,
    presence: Presence,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Presence {
    Required,
    Optional,
    Default(&'static str),
    Repeated,
}

impl Argument {
    /// An argument that must be given, by position or by name.
    pub fn new(name: &'static str, wanted: Type, help: impl Into<Message>) -> Self {
        Self { name, wanted, help: help.into(), presence: Presence::Required }
    }

    /// It may be left out.
    #[must_use]
    pub fn optional(self) -> Self {
        Self { presence: Presence::Optional, ..self }
    }

    /// If it is left out, it is this number or word.
    #[must_use]
    pub fn default(self, word: &'static str) -> Self {
        Self { presence: Presence::Default(word), ..self }
    }

    /// It takes all the remaining positional values, of which there must be at least one.
    #[must_use]
    pub fn repeated(self) -> Self {
        Self { presence: Presence::Repeated, ..self }
    }

    pub(crate) fn usage(&self) -> String {
        let (name, placeholder) = (self.name, self.wanted.placeholder());
        match self.presence {
            Presence::Required if name.eq_ignore_ascii_case(&placeholder) => placeholder,
            Presence::Required | Presence::Optional => format!("{name} = {placeholder}"),
            Presence::Default(word) => format!("{name} = {word}"),
            Presence::Repeated => format!("{placeholder}, ..."),
        }
    }
}

/// The checked arguments of one `constraint` statement, with the puzzle that it is in.
pub struct Arguments<'a> {
    equipment: &'a Equipment,
    piece_options: &'a [Argument],
    values: Vec<(&'static str, Vec<Value<'a>>)>,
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

    pub(crate) fn usage(&self) -> String {
        let arguments = self.arguments.iter().map(Argument::usage).join(", ");
        if arguments.is_empty() { self.name.to_owned() } else { format!("{}({arguments})", self.name) }
    }

    /// Builds the rule from the value of each argument that is written, which it also returns under its declared name.
    /// `with_name_hint` may improve the error about a value that looks like a misspelt name.
    pub(crate) fn bind(
        &self,
        given: &[syntax::Argument],
        mut evaluate: impl FnMut(&syntax::Expr) -> Result<Spanned, Error>,
        with_name_hint: impl Fn(&Spanned, Error) -> Error,
        equipment: &Equipment,
    ) -> Result<(Rule, NamedValues), Error> {
        let mut written = Vec::new();
        let mut values = Vec::new();
        for (argument, exprs) in self.arguments.iter().zip(self.assign(given)?) {
            let is_deferred = self.is_logic() && argument.wanted == Type::Expression;
            let value_of = |expr: Arc<syntax::Expr>| match is_deferred {
                true => Ok(model::Value::Deferred(expr.clone()).at(&expr.span)),
                false => evaluate(&expr),
            };
            let mut found: Vec<Spanned> = exprs.into_iter().map(value_of).try_collect()?;
            for value in &found {
                // A fingerprint must change with the meaning, so these get that of the same regions when computed.
                let is_several = argument.wanted == Type::Regions && equipment.has_listed_regions(value);
                written
                    .push((argument.name, if is_several { value.derived(value.value.clone()) } else { value.clone() }));
            }
            match argument.presence {
                _ if !found.is_empty() => {}
                Presence::Optional => {}
                Presence::Default(word) => found.push(model::Value::word(word).at(&Span::nowhere())),
                Presence::Required | Presence::Repeated => {
                    return Err(self
                        .misuse(format!("`{}` needs the argument `{}`: {}", self.name, argument.name, argument.help)));
                }
            }
            let checked = |given: Spanned| {
                let value = equipment.value(given);
                argument.wanted.check(&value).map_err(|error| with_name_hint(&value.given, error)).map(|()| value)
            };
            values.push((argument.name, found.into_iter().map(checked).try_collect()?));
        }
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

    fn misuse(&self, message: String) -> Error {
        Error::new(message).with_hint(format!("write `constraint {}`", self.usage()))
    }

    /// What is written for each declared argument.
    fn assign(&self, given: &[syntax::Argument]) -> Result<Vec<Vec<Arc<syntax::Expr>>>, Error> {
        let mut slots = vec![Vec::new(); self.arguments.len()];
        for (key, expr) in given.iter().filter_map(|argument| Some((argument.key.as_ref()?, &argument.value))) {
            let Some(index) = self.arguments.iter().position(|argument| argument.name.eq_ignore_ascii_case(&key.text))
            else {
                let error = self.misuse(format!("`{}` has no argument `{}`", self.name, key.text)).at(&key.span);
                let names = self.arguments.iter().map(|argument| argument.name);
                return Err(if self.arguments.is_empty() {
                    error
                } else {
                    error.with_hint(suggestion(&key.text, names))
                });
            };
            if !slots[index].is_empty() {
                return Err(self.misuse(format!("the argument `{}` appears twice", key.text)).at(&key.span));
            }
            slots[index].push(expr.clone());
        }
        for expr in given.iter().filter(|argument| argument.key.is_none()).map(|argument| &argument.value) {
            let is_open =
                |&index: &usize| slots[index].is_empty() || self.arguments[index].presence == Presence::Repeated;
            let Some(index) = (0..slots.len()).find(is_open) else {
                return Err(self.misuse(format!("`{}` has too many arguments", self.name)).at(&expr.span));
            };
            slots[index].push(expr.clone());
        }
        Ok(slots)
    }
}
