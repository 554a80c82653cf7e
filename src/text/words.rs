//! Wording and layout helpers for messages and drawings.

use std::borrow::Cow;
use std::fmt::Display;

use unicode_width::UnicodeWidthStr;

/// Users' text with everything that a terminal would obey replaced, one character for one.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let is_command = |c: char| {
        c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if text.contains(is_command) { text.replace(is_command, "\u{fffd}").into() } else { text.into() }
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

/// A hint for a name that is not among `known`: the likeliest one or, failing that, some of them.
pub(crate) fn suggestion<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 16;
    const LONGEST_COMPARED: usize = 64;
    let known: Vec<&str> = itertools::Itertools::unique(known.into_iter()).collect();
    let start = |name: &str| name.to_lowercase().chars().take(LONGEST_COMPARED).collect::<String>();
    let wrong = start(wrong);
    let length = wrong.chars().count();
    let distance = |name: &str| {
        let name = start(name);
        let edits = strsim::osa_distance(&wrong, &name);
        let extends = length.min(name.len()) >= 3 && (name.starts_with(&wrong) || wrong.starts_with(&name));
        if extends { edits.min(1) } else { edits }
    };
    let nearest = known.iter().map(|name| (distance(name), name)).min_by_key(|(distance, _)| *distance);
    match nearest {
        Some((distance, name)) if distance <= (length + 1) / 3 => format!("did you mean `{name}`?"),
        None => "there are none to choose from".to_owned(),
        Some(_) => {
            let listed = known.iter().take(MOST_LISTED).map(|name| format!("`{name}`"));
            let more = (known.len() > MOST_LISTED).then(|| format!("{} more", known.len() - MOST_LISTED));
            format!("choose from {}", joined(listed.chain(more), "or"))
        }
    }
}
