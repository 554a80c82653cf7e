//! The labels that a clue may have, and the one spelling of each that rules get.

use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use super::BLANK;
use crate::base::message::Joint;
use crate::model::value::NO_END;
use crate::{Message, ToMessage, message};

/// What people write for a blank. Each is one unless it is a legal label.
const BLANKS: [&str; 7] = [BLANK, "0", "-", "_", "-1", "·", "□"];
/// No clue is longer, which bounds the ways to split a compound one.
const LONGEST_LABEL: usize = 200;

#[derive(Clone, Debug)]
pub(crate) enum Labels {
    /// One label, and then its other spellings.
    Spelt(Vec<Arc<str>>),
    Numbers(RangeInclusive<i64>),
    /// Any text but a blank or `#`, as it is.
    Any,
    OneOf(Vec<Labels>),
    /// One of each, written together.
    Compound(Vec<Labels>),
    /// One or more, with commas between them.
    Several(Box<Labels>),
    /// The same values, written in several ways. Rules get the first, and one picture keeps to one.
    Alphabets(Vec<Vec<Arc<str>>>),
}

/// How text is compared with the labels.
#[derive(Clone, Copy)]
struct Matching {
    alphabet: usize,
    ignores_case: bool,
}

/// The tidy spelling of a label at the start of some text, and how many bytes it takes there.
type Start = (String, usize);

impl Labels {
    /// The tidy spelling of some text, or `None` if it is neither a label nor a blank.
    pub fn read(&self, text: &str, alphabet: usize) -> Option<String> {
        let legal = |text: &str| {
            [false, true].into_iter().find_map(|ignores_case| self.whole(text, Matching { alphabet, ignores_case }))
        };
        match text.len() {
            ..=LONGEST_LABEL => {
                legal(text).or_else(|| BLANKS.contains(&text).then(|| legal(BLANK).unwrap_or_else(|| BLANK.into())))
            }
            _ => None,
        }
    }

    fn whole(&self, text: &str, matching: Matching) -> Option<String> {
        self.starts(text, matching).into_iter().find(|&(_, length)| length == text.len()).map(|(label, _)| label)
    }

    fn starts(&self, text: &str, matching: Matching) -> Vec<Start> {
        let start = |label: &str, spelling: &str| {
            let typed = text.get(..spelling.len())?;
            let is_same = typed == spelling || matching.ignores_case && typed.eq_ignore_ascii_case(spelling);
            is_same.then(|| (label.to_owned(), spelling.len()))
        };
        let found = match self {
            Self::Spelt(spellings) => spellings.iter().filter_map(|spelling| start(&spellings[0], spelling)).collect(),
            Self::Numbers(range) => {
                let digits =
                    text.bytes().enumerate().take_while(|&(at, byte)| byte.is_ascii_digit() || at == 0 && byte == b'-');
                let is_legal = |typed: &&str| {
                    typed.parse().is_ok_and(|number: i64| range.contains(&number) && number.to_string() == **typed)
                };
                let legal = digits.map(|(at, _)| &text[..=at]).filter(is_legal);
                legal.map(|typed| (typed.to_owned(), typed.len())).collect()
            }
            Self::Any if BLANKS.contains(&text) || text == "#" => Vec::new(),
            Self::Any => vec![(text.to_owned(), text.len())],
            Self::OneOf(choices) => choices.iter().flat_map(|choice| choice.starts(text, matching)).collect(),
            Self::Compound(parts) => parts.iter().fold(vec![(String::new(), 0)], |heads, part| {
                let longer = heads.into_iter().flat_map(|(head, used)| {
                    let tails = part.starts(&text[used..], matching).into_iter();
                    tails.map(move |(tail, length)| (format!("{head}{tail}"), used + length))
                });
                longer.unique_by(|&(_, length)| length).collect()
            }),
            Self::Several(each) => Vec::from_iter(each.several(text, matching).map(|label| (label, text.len()))),
            Self::Alphabets(alphabets) => {
                let typed = alphabets.get(matching.alphabet).unwrap_or(&alphabets[0]);
                alphabets[0].iter().zip(typed).filter_map(|(label, spelling)| start(label, spelling)).collect()
            }
        };
        if Vec::len(&found) <= 1 { found } else { found.into_iter().unique_by(|&(_, length)| length).collect() }
    }

    /// Without commas, the text is one label if it can be, and otherwise one for each character.
    fn several(&self, text: &str, matching: Matching) -> Option<String> {
        let all =
            |parts: Vec<&str>| parts.into_iter().map(|part| self.whole(part, matching)).collect::<Option<Vec<_>>>();
        let parts = all(text.split(',').collect()).or_else(|| all(text.graphemes(true).collect()));
        parts.filter(|parts| !parts.is_empty()).map(|parts| parts.join(","))
    }

    fn parts(&self) -> &[Self] {
        match self {
            Self::OneOf(parts) | Self::Compound(parts) => parts,
            Self::Several(each) => std::slice::from_ref(each),
            _ => &[],
        }
    }

    /// There are none if the labels are written in only one way.
    pub fn alphabets(&self) -> &[Vec<Arc<str>>] {
        if let Self::Alphabets(alphabets) = self {
            return alphabets;
        }
        self.parts().iter().map(Self::alphabets).find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// What each of several labels may be, if a clue can be several.
    pub fn each_of_several(&self) -> Option<&Self> {
        match self {
            Self::Several(each) => Some(each),
            Self::OneOf(choices) => choices.iter().find_map(Self::each_of_several),
            _ => None,
        }
    }

    /// The first few that are no compounds and no blanks, in the order of the declaration.
    pub fn first(&self, most: usize) -> Vec<String> {
        let all = match self {
            Self::Spelt(spellings) => {
                Vec::from_iter(spellings.iter().all(|it| **it != *BLANK).then(|| spellings[0].to_string()))
            }
            Self::Numbers(range) => range.clone().take(most).map(|number| number.to_string()).collect(),
            Self::OneOf(choices) => choices.iter().flat_map(|choice| choice.first(most)).collect(),
            Self::Alphabets(alphabets) => alphabets[0].iter().map(ToString::to_string).collect(),
            Self::Several(each) => each.first(most),
            Self::Any | Self::Compound(_) => Vec::new(),
        };
        all.into_iter().take(most).collect()
    }

    fn choices_in_words(&self) -> Vec<Message> {
        let quoted = |label: &str| Message::from(format!("`{label}`"));
        let span = |labels: &[Arc<str>]| match labels {
            [first, _, _, .., last] => message!("labels-from-to", first = quoted(first), last = quoted(last)),
            _ => Message::quoted(labels, usize::MAX, Joint::And),
        };
        match self {
            Self::Spelt(spellings) if spellings.iter().any(|spelling| **spelling == *BLANK) => Vec::new(),
            Self::Spelt(spellings) if spellings[0].is_empty() => vec![message!("labels-nothing")],
            // The second spelling is mostly the one that a keyboard has.
            Self::Spelt(spellings) => vec![match spellings.iter().find(|spelling| spelling.is_ascii()) {
                Some(typed) if *typed != spellings[0] => {
                    message!("label-typed-as", label = quoted(&spellings[0]), typed = quoted(typed))
                }
                _ => quoted(&spellings[0]),
            }],
            Self::Numbers(range) if range.start() == range.end() => vec![quoted(&range.start().to_string())],
            Self::Numbers(range) if *range.end() == NO_END => vec![message!("labels-from", first = range.start())],
            Self::Numbers(range) => vec![message!("labels-from-to", first = range.start(), last = range.end())],
            Self::Any => vec![message!("labels-any")],
            Self::OneOf(choices) => choices.iter().flat_map(Self::choices_in_words).unique().collect(),
            Self::Compound(parts) => {
                let bracketed = |part: &Self| match &part.choices_in_words()[..] {
                    [only] => only.clone(),
                    _ => message!("labels-bracketed", labels = part),
                };
                Vec::from_iter(
                    parts.iter().map(bracketed).reduce(|first, second| message!("labels-then", first, second)),
                )
            }
            Self::Several(each) => vec![message!("labels-several", each = **each)],
            Self::Alphabets(alphabets) => alphabets.iter().map(|alphabet| span(alphabet)).unique().collect(),
        }
    }
}

/// For the hint of an error: "0 to 3 or `?`".
impl ToMessage for Labels {
    fn to_message(&self) -> Message {
        const MOST_LISTED: usize = 16;
        Message::some_of(self.choices_in_words(), MOST_LISTED, Joint::Or)
    }
}
