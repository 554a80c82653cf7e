//! Wording and layout helpers for messages and drawings.

use std::borrow::Cow;
use std::fmt::Display;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::base::message::{Joint, Message};
use crate::message;

/// Users' text with everything that a terminal would obey replaced, one character for one.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_command = |c: char| {
        c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if text.contains(is_command) { text.replace(is_command, "\u{fffd}").into() } else { text.into() }
}

/// Users' text as the contents of an XML element.
pub(crate) fn xml_text(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Columns on a terminal.
pub(crate) fn width(text: &str) -> usize {
    text.width()
}

/// `text` padded on both sides to `columns`.
pub(crate) fn centred(text: &str, columns: usize) -> String {
    let spare = columns.saturating_sub(width(text));
    format!("{}{text}{}", " ".repeat(spare / 2), " ".repeat(spare - spare / 2))
}

/// `1 cell`, `2 cells`.
pub(crate) fn plural(amount: impl Display, noun: &str) -> String {
    let amount = amount.to_string();
    format!("{amount} {noun}{}", if amount == "1" { "" } else { "s" })
}

/// `a, b and c`, with `conjunction` before the last.
pub(crate) fn joined<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The name among `known` that `wrong` is most likely a misspelling of.
pub(crate) fn nearest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_COMPARED: usize = 64;
    let start = |name: &str| name.chars().take(LONGEST_COMPARED).collect::<String>().to_lowercase();
    let wrong = start(wrong);
    let length = wrong.chars().count();
    let distance = |name: &str| {
        let name = start(name);
        let edits = strsim::osa_distance(&wrong, &name);
        let extends = length.min(name.len()) >= 3 && (name.starts_with(&wrong) || wrong.starts_with(&name));
        if extends { edits.min(1) } else { edits }
    };
    let (distance, name) =
        known.into_iter().map(|name| (distance(name), name)).min_by_key(|(distance, _)| *distance)?;
    // Two Chinese characters say as much as several letters.
    let tolerance = (width(&wrong) + 1) / 3;
    (distance <= tolerance && distance < length.max(1)).then_some(name)
}

/// A hint for a name that is not among `known`: the likeliest one or, failing that, some of them.
pub(crate) fn suggestion<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Message {
    const MOST_LISTED: usize = 16;
    let known: Vec<&str> = known.into_iter().unique().collect();
    match nearest(wrong, known.iter().copied()) {
        Some(name) => message!("did-you-mean", name),
        None if known.is_empty() => message!("none-to-choose"),
        None => {
            let names = Message::quoted(known, MOST_LISTED, Joint::Or);
            message!("choose-from", names)
        }
    }
}
