//! The shipped puzzles and the constraint kinds.

use std::fmt::{self, Write};

use itertools::Itertools;
use serde_json::{Value, json};

use super::Answer;
use crate::base::sorting::OrderedByKey;
use crate::base::text::width;
use crate::formats::data;
use crate::kinds::{Argument, Kind, Registry};
use crate::{Error, Format, PuzzleFile, Style, message};

/// The answer of [`Loader::inventory`](crate::Loader::inventory).
#[derive(Clone)]
pub struct Inventory {
    pub(in crate::api) puzzles: Vec<(&'static str, PuzzleFile)>,
    pub(in crate::api) registry: Registry,
}

impl Inventory {
    fn text(&self, style: &Style) -> String {
        let mut text = style.say(&message!("shipped-puzzles")) + "\n";
        let name_width = self.puzzles.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        for (group, members) in &self.puzzles.iter().chunk_by(|(_, file)| file.group()) {
            let _ = writeln!(text, "\n  {}", style.say(&group));
            text.extend(members.map(|(name, file)| puzzle_text(&format!("{name:name_width$}"), file, style)));
        }
        for wanted in ["packing", "linking", "logic"] {
            let kinds: String = self
                .registry
                .kinds()
                .filter(|kind| family(kind) == wanted)
                .map(|kind| kind_text(kind, style))
                .collect();
            if !kinds.is_empty() {
                let _ = write!(text, "\n{}\n{kinds}", style.say(&message!("kinds-for-family", family = wanted)));
            }
        }
        text
    }

    fn data(&self, style: &Style) -> Value {
        let puzzle = |(name, file): &(&str, PuzzleFile)| {
            let params: Vec<_> = file.params().map(|param| param.name()).collect();
            let (language, group) = (style.wording.language(), style.say(&file.group()));
            json!({"name": name, "title": file.title_in(language).unwrap_or(name), "params": params, "group": group, "names": file.names(), "about": file.about_in(language)})
        };
        let puzzles: Vec<_> = self.puzzles.iter().ordered_by_key(|(name, _)| name).map(puzzle).collect();
        json!({"puzzles": puzzles, "kinds": self.registry.kinds().map(|kind| kind_data(kind, style)).collect::<Vec<_>>()})
    }
}

/// Params that would pass the edge of the page go on under the first.
fn puzzle_text(name: &str, file: &PuzzleFile, style: &Style) -> String {
    const PAGE_WIDTH: usize = 110;
    const TITLE_WIDTH: usize = 30;
    let title = file.title_in(style.wording.language()).unwrap_or("");
    let mut line = format!("    {name}  {title}{}", " ".repeat(TITLE_WIDTH.saturating_sub(width(title))));
    let (mut text, indent) = (String::new(), width(&line));
    for param in file.params() {
        let named = format!(" {}", style.wording.name_of_param(param.name()));
        if width(&line) + width(&named) > PAGE_WIDTH {
            let _ = writeln!(text, "{}", std::mem::replace(&mut line, " ".repeat(indent)));
        }
        line += &named;
    }
    text + line.trim_end() + "\n"
}

fn family(kind: &Kind) -> &'static str {
    match kind {
        _ if kind.links() => "linking",
        _ if kind.is_logic() => "logic",
        _ => "packing",
    }
}

fn kind_text(kind: &Kind, style: &Style) -> String {
    let mut text = format!("  {}\n      {}\n", kind.usage(), style.say(&kind.help));
    for argument in &kind.arguments {
        let _ = writeln!(text, "      {}: {}", argument.name, style.say(&argument.help));
    }
    for option in &kind.piece_options {
        let _ = writeln!(
            text,
            "      {}",
            style.say(&message!("piece-option", usage = option.usage(), help = option.help))
        );
    }
    text
}

fn kind_data(kind: &Kind, style: &Style) -> Value {
    let listed = |arguments: &[Argument]| -> Value {
        arguments.iter().map(|argument| json!({"name": argument.name, "help": style.say(&argument.help)})).collect()
    };
    json!({
        "name": kind.name,
        "family": family(kind),
        "usage": kind.usage(),
        "help": style.say(&kind.help),
        "arguments": listed(&kind.arguments),
        "piece_options": listed(&kind.piece_options),
    })
}

impl Answer for Inventory {
    fn render(&self, style: &Style) -> Result<String, Error> {
        style.format.check(message!("the-inventory"), Format::WORDS)?;
        if style.format == Format::Text { Ok(self.text(style)) } else { data::write(style.format, &self.data(style)) }
    }
}

impl fmt::Debug for Inventory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inventory").finish_non_exhaustive()
    }
}
