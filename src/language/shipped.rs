//! The puzzles that are built into the program: every `.puz` file of `puzzles/`.

use std::sync::OnceLock;

use super::{Environment, ParsedFile};
use crate::base::text::{Source, Span};
use crate::syntax::{self, Aspect, Statement, StatementForm};
use crate::{Error, Message, ToMessage, message};

/// Each one's name and text, in alphabetical order.
pub(crate) const SHIPPED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/shipped.rs"));

/// What the grammar matches in each of them, unless that is empty.
const MATCHES: &[&[u8]] = include!(concat!(env!("OUT_DIR"), "/matches.rs"));

type Parsed = (Source, Vec<Statement>);
type Heading = fn() -> Message;

/// What the shipped files write after `group`, in the order in which they are listed.
const GROUPS: [(&str, Heading); 9] = [
    ("calendars", || message!("group-calendars")),
    ("toys", || message!("group-toys")),
    ("tilings", || message!("group-tilings")),
    ("moves", || message!("group-moves")),
    ("linking", || message!("group-linking")),
    ("numbers", || message!("group-numbers")),
    ("shading", || message!("group-shading")),
    ("lines", || message!("group-lines")),
    ("areas", || message!("group-areas")),
];

/// The shipped puzzle that has this name or, failing that, this title or other name in any language.
pub(crate) fn find(name: &str) -> Option<(&'static str, &'static str)> {
    let by_other_name = || {
        let wanted = simplified(name);
        // Parsing every file would take longer than solving most puzzles.
        let likely = SHIPPED.iter().filter(|(_, text)| !wanted.is_empty() && simplified(text).contains(&wanted));
        likely.into_iter().find(|(own, text)| {
            let file = ParsedFile::new(own, text, &Environment::default());
            let names = file.iter().flat_map(ParsedFile::all_names).chain([*own]);
            names.map(simplified).any(|known| known == wanted)
        })
    };
    SHIPPED.iter().find(|(own, _)| *own == name).or_else(by_other_name).copied()
}

/// As [`syntax::parse`], but a shipped file is parsed only once, and all its copies share one source.
pub(super) fn parse(name: &str, text: &str) -> Result<Parsed, Error> {
    static PARSED: [OnceLock<Result<Parsed, Error>>; SHIPPED.len()] = [const { OnceLock::new() }; SHIPPED.len()];
    let is_it = |&(own, own_text): &(&str, &str)| name.strip_suffix(".puz") == Some(own) && text == own_text;
    let Some(index) = SHIPPED.iter().position(is_it) else { return syntax::parse(name, text) };
    let parse = || match MATCHES[index] {
        [] => syntax::parse(name, text),
        matches => syntax::parse_prematched(name, text, matches),
    };
    PARSED[index].get_or_init(parse).clone()
}

/// The start of a shipped puzzle's text, as far as it says what the puzzle is called and which params it has.
pub(crate) fn head(text: &str) -> &str {
    const DESCRIBING: [&str; 7] = ["puzzle ", "names ", "group ", "about ", "param ", "address ", "use "];
    const DEFINING: [&str; 6] = ["grid ", "let ", "find ", "rule ", "piece", "constraint "];
    let (mut end, mut offset) = (None, 0);
    for line in text.split_inclusive('\n') {
        let starts_with = |keywords: &[&str]| keywords.iter().any(|keyword| line.starts_with(keyword));
        end = if starts_with(&DESCRIBING) { None } else { end.or(starts_with(&DEFINING).then_some(offset)) };
        offset += line.len();
    }
    &text[..end.unwrap_or(offset)]
}

/// Whether this is the text of a shipped puzzle.
pub(crate) fn has(source: &Source) -> bool {
    SHIPPED.iter().any(|(_, text)| *text == source.text())
}

/// Whether this is a statement of a shipped puzzle, in that file or in an edited copy that has kept its first line.
pub(crate) fn has_statement(statement: &Span) -> bool {
    let is_copy_of = |text: &str| text.lines().next().is_some_and(|first| statement.source.text().contains(first));
    has(&statement.source) || SHIPPED.iter().any(|(_, text)| is_copy_of(text) && text.contains(statement.text()))
}

/// `Yin-Yang`, `yin yang` and `yinyang` are one name.
fn simplified(name: &str) -> String {
    name.chars().filter(|c| !" -_'".contains(*c)).map(|c| c.to_ascii_lowercase()).collect()
}

impl ParsedFile {
    /// Where it comes in a list of puzzles, and under which heading.
    pub fn group(&self) -> (usize, Message) {
        let group = self.described(Aspect::Group).last();
        match GROUPS.iter().position(|(word, _)| group.is_some_and(|group| *group.default == **word)) {
            Some(rank) => (rank, GROUPS[rank].1()),
            None => (GROUPS.len(), group.map_or_else(|| message!("group-others"), ToMessage::to_message)),
        }
    }

    /// Its title and its other names, in every language, and the names that its address has.
    pub fn all_names(&self) -> impl Iterator<Item = &str> {
        let worded = self.translated_title().into_iter().chain(self.described(Aspect::Names));
        let in_addresses = self.statements().iter().flat_map(|statement| match &statement.form {
            StatementForm::Address(address) if self.is_own(statement) => &address.names[..],
            _ => &[],
        });
        let texts = worded
            .flat_map(|words| [&*words.default].into_iter().chain(words.translations.iter().map(|(_, text)| &**text)));
        texts.chain(in_addresses.map(String::as_str))
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn what_was_matched_in_the_build_is_what_the_parser_reads() {
        for (name, text) in SHIPPED {
            let [built, read] = [parse, syntax::parse].map(|parse| {
                let (source, statements) = parse(&format!("{name}.puz"), text).unwrap();
                format!("{} {statements:?}", source.text())
            });
            assert!(built == read, "{name} has text that is tidied or folded");
        }
    }

    #[test]
    fn the_head_of_a_file_describes_it_as_the_whole_does() {
        for (name, text) in SHIPPED {
            let [whole, head] = [text, head(text)].map(|text| {
                let file = ParsedFile::new(name, text, &Environment::default()).unwrap();
                let params = file.params().map(|(param, _)| &param.name.text).join(" ");
                (file.all_names().join(" "), file.group(), file.described(Aspect::About).count(), params)
            });
            assert_eq!(whole, head);
        }
    }
}
