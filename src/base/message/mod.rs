//! Everything that is said to a user, as data that is worded only when it is shown.
//!
//! A message is an id and named arguments. The words are in the Fluent files beside this one, a pair for each area:
//! `en/counts.ftl` and `zh/counts.ftl`. Besides Fluent's own syntax, English has `{ COUNT($n, "cell") }`, which gives
//! `1 cell` or `2 cells`, with an irregular plural as a third argument. `tests/suite/messages.rs` holds the two
//! languages and the source to the same ids and arguments.

mod argument;
mod catalogue;
mod setting;
mod wording;

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

pub use argument::ToMessage;
pub use setting::Setting;
pub(crate) use wording::Worded;
pub use wording::{Language, Wording};

use crate::base::text::{Translated, printable};

/// Makes a [`Message`] of the engine's own catalogue: `message!("no-such-piece", name, count = n + 1)`.
///
/// Each argument is [`ToMessage`], and is only borrowed. The ids may change between releases.
#[doc(hidden)]
#[macro_export]
macro_rules! message {
    ($id:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::Message::entry($id, [$((stringify!($name), $crate::message!(@argument $name $(, $value)?))),*])
    };
    (@argument $name:ident) => { $crate::ToMessage::to_message(&$name) };
    (@argument $name:ident, $value:expr) => { $crate::ToMessage::to_message(&$value) };
}

/// Something to say to a user, which can be worded in any [`Language`]. `Display` gives it in English.
///
/// Any string converts to a message that reads the same in every language. With serde, a message is its `id` and its
/// `arguments`, which are text, numbers, cells, lists and other messages.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(transparent)]
pub struct Message(Form);

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
enum Form {
    Text(String),
    Number(i64),
    Cell {
        cell: Vec<i32>,
        /// What it is called, if that is not `r5c2`.
        #[serde(skip)]
        name: Option<Arc<Message>>,
    },
    Entry {
        id: &'static str,
        #[serde(serialize_with = "as_map")]
        arguments: Arguments,
    },
    List {
        items: Vec<Message>,
        joint: Joint,
        /// How many other items are only counted.
        more: usize,
    },
    Translated(Translated),
    Setting {
        setting: Setting,
        value: Option<String>,
    },
}

type Arguments = Arc<[(&'static str, Message)]>;

fn as_map<S: serde::Serializer>(arguments: &Arguments, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(arguments.iter().map(|(name, value)| (name, value)))
}

/// What stands between the items of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Joint {
    /// `a, b and c`
    And,
    /// `a, b or c`
    Or,
    /// `a, b, c`, of things.
    Comma,
    /// `a, b, c`, of clauses, which Chinese parts with another comma than things.
    Clauses,
    /// `a; b; c`
    Semicolon,
    /// `a b c`
    Space,
    /// Each item on a line of its own.
    Lines,
}

impl Message {
    /// What [`message!`] expands to.
    #[doc(hidden)]
    pub fn entry<const N: usize>(id: &'static str, arguments: [(&'static str, Self); N]) -> Self {
        Self(Form::Entry { id, arguments: arguments.into() })
    }

    /// Text of your own, with its translations. A language that has none gets `text`.
    pub fn translated(text: impl Into<String>, translations: impl IntoIterator<Item = (Language, String)>) -> Self {
        let translations =
            translations.into_iter().map(|(language, text)| (language.code().to_owned(), text)).collect();
        Self(Form::Translated(Translated { default: text.into().into(), translations }))
    }

    /// The id in the catalogue, unless this is plain text or a list.
    pub fn id(&self) -> Option<&str> {
        match &self.0 {
            Form::Entry { id, .. } => Some(id),
            _ => None,
        }
    }

    /// The argument of this name, if it is a message of the catalogue that has one.
    pub(crate) fn argument(&self, name: &str) -> Option<&Self> {
        let Form::Entry { arguments, .. } = &self.0 else { return None };
        arguments.iter().find(|(other, _)| *other == name).map(|(_, value)| value)
    }

    /// The message in a [`Language`], or in a whole [`Wording`]. Users' text in it is not made [`printable`].
    pub fn in_language(&self, wording: impl Into<Wording>) -> String {
        let wording = wording.into();
        match &self.0 {
            Form::Text(text) => text.clone(),
            Form::Number(number) => number.to_string(),
            Form::Cell { name: Some(name), .. } => name.in_language(wording),
            Form::Cell { cell, .. } => {
                let name = format!("r{}c{}", i64::from(cell[0]) + 1, i64::from(cell[1]) + 1);
                match cell.get(2) {
                    Some(layer) => {
                        message!("cell-of-layer", cell = name, layer = i64::from(*layer) + 1).in_language(wording)
                    }
                    None => name,
                }
            }
            Form::Entry { id, arguments } => catalogue::word(id, arguments, wording),
            Form::List { items, joint, more } => word_list(items, *joint, *more, wording),
            Form::Translated(words) => words.in_language(wording.language()).to_owned(),
            Form::Setting { setting, value } => wording.name(*setting, value.as_deref()),
        }
    }

    /// The lines of the message, each safe for a terminal.
    pub(crate) fn printable_lines(&self, wording: Wording) -> Vec<String> {
        self.in_language(wording).split('\n').map(|line| printable(line).into_owned()).collect()
    }

    /// A list, such as `a, b and c`.
    pub(crate) fn list<T: ToMessage>(items: impl IntoIterator<Item = T>, joint: Joint) -> Self {
        Self::some_of(items, usize::MAX, joint)
    }

    /// A list in which all after the first `most` items are only counted: `a, b and 7 more`.
    pub(crate) fn some_of<T: ToMessage>(items: impl IntoIterator<Item = T>, most: usize, joint: Joint) -> Self {
        let mut items = items.into_iter();
        let listed: Vec<T> = items.by_ref().take(most).collect();
        Self::with_more(listed, items.count(), joint)
    }

    /// Names in backticks, such as `` `a` and `b` ``.
    pub(crate) fn quoted(names: impl IntoIterator<Item = impl fmt::Display>, most: usize, joint: Joint) -> Self {
        Self::some_of(names.into_iter().map(|name| format!("`{name}`")), most, joint)
    }

    /// A list of `items` and so many `more` that are only counted.
    pub(crate) fn with_more<T: ToMessage>(items: impl IntoIterator<Item = T>, more: usize, joint: Joint) -> Self {
        Self(Form::List { items: items.into_iter().map(|item| item.to_message()).collect(), joint, more })
    }

    /// A cell's row, column and, if it has one, layer.
    pub(crate) fn cell(coordinates: &[i32]) -> Self {
        Self(Form::Cell { cell: coordinates.to_vec(), name: None })
    }

    /// The same message, in which each cell that has no name of its own yet may be given one.
    pub(crate) fn naming_cells(&self, name: &dyn Fn(&[i32]) -> Option<Self>) -> Self {
        Self(match &self.0 {
            Form::Cell { cell, name: None } => Form::Cell { cell: cell.clone(), name: name(cell).map(Arc::new) },
            Form::Entry { id, arguments } => {
                let arguments = arguments.iter().map(|(key, argument)| (*key, argument.naming_cells(name)));
                Form::Entry { id, arguments: arguments.collect() }
            }
            Form::List { items, joint, more } => {
                let items = items.iter().map(|item| item.naming_cells(name)).collect();
                Form::List { items, joint: *joint, more: *more }
            }
            other => other.clone(),
        })
    }

    /// The same message, with its cells as `(4, 1)`, which is how the language and the flags have them.
    pub(crate) fn with_cells_as_typed(&self) -> Self {
        self.naming_cells(&|cell| Some(format!("({})", itertools::join(cell, ", ")).into()))
    }
}

fn word_list(items: &[Message], joint: Joint, more: usize, wording: Wording) -> String {
    let words: Vec<String> = items.iter().map(|item| item.in_language(wording)).collect();
    let parted = |words: &[String]| match joint {
        _ if words.len() < 2 => words.concat(),
        Joint::Lines => words.join("\n"),
        Joint::Space => words.join(" "),
        Joint::Clauses => words.join(&message!("between-clauses").in_language(wording)),
        Joint::Semicolon => words.join(&message!("between-statements").in_language(wording)),
        Joint::And | Joint::Or | Joint::Comma => words.join(&message!("between-things").in_language(wording)),
    };
    let whole = match (joint, words.split_last()) {
        (Joint::Or, _) if more > 0 => message!("list-or-more", first = parted(&words), more),
        _ if more > 0 => message!("list-and-more", first = parted(&words), more),
        (Joint::And, Some((last, first @ [_, ..]))) => message!("list-and", first = parted(first), last),
        (Joint::Or, Some((last, first @ [_, ..]))) => message!("list-or", first = parted(first), last),
        _ => return parted(&words),
    };
    whole.in_language(wording)
}

impl<T: Into<String>> From<T> for Message {
    fn from(text: T) -> Self {
        Self(Form::Text(text.into()))
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.in_language(Language::English))
    }
}

impl fmt::Debug for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_string().fmt(f)
    }
}
