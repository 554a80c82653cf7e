//! The declared arguments of a call in a statement, and the checking that follows from them.

use std::sync::Arc;

use itertools::Itertools;

use super::{Equipment, Value};
use crate::base::text::{Span, suggestion};
use crate::model::{self, NamedValues, Spanned};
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
    /// For a [logic kind](super::Kind::logic): any expression, which may read unknowns.
    Expression,
}

impl Type {
    pub(super) fn check(self, value: &Value<'_>) -> Result<(), Error> {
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
    pub(super) presence: Presence,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Presence {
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

/// The values of each declared argument, in the order of the declarations.
pub(crate) type Bound<'a> = Vec<(&'static str, Vec<Value<'a>>)>;

pub(crate) struct Signature<'a> {
    /// That of the statement that makes the call.
    pub keyword: &'static str,
    pub name: &'static str,
    pub arguments: &'a [Argument],
    /// Whether an argument that is an expression is handed on without being evaluated.
    pub is_logic: bool,
}

impl Signature<'_> {
    pub(crate) fn usage(&self) -> String {
        let arguments = self.arguments.iter().map(Argument::usage).join(", ");
        if arguments.is_empty() { self.name.to_owned() } else { format!("{}({arguments})", self.name) }
    }

    /// Also returns each value that is written, under its declared name.
    pub fn bind<'a>(
        &self,
        given: &[syntax::Argument],
        mut evaluate: impl FnMut(&syntax::Expr) -> Result<Spanned, Error>,
        with_name_hint: impl Fn(&Spanned, Error) -> Error,
        equipment: &'a Equipment,
    ) -> Result<(Bound<'a>, NamedValues), Error> {
        let mut written = Vec::new();
        let mut values = Vec::new();
        for (argument, exprs) in self.arguments.iter().zip(self.assign(given)?) {
            let is_deferred = self.is_logic && argument.wanted == Type::Expression;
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
        Ok((values, written))
    }

    fn misuse(&self, message: String) -> Error {
        Error::new(message).with_hint(format!("write `{} {}`", self.keyword, self.usage()))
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
