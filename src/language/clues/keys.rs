//! The keys with which a person spells the labels of a clue, for a front end that offers a keypad.

use itertools::Itertools;

use super::{BLANK, Labels};

/// A range with more numbers than this is spelt digit by digit.
const MOST_NUMBER_KEYS: i64 = 26;

/// What a key does to the label that is being spelt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum KeyRole {
    /// It is a label by itself.
    Whole,
    /// It is a number, or stands in the place of one.
    Value,
    /// It is one digit of a number.
    Digit,
    /// More comes after it, as after the `\` of `16\7`.
    Joint,
    /// It closes a label, as the `+` of `12+` does.
    Ending,
}

/// One key of a clue's keypad.
#[derive(Clone, Debug, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Key {
    /// What it writes.
    pub label: String,
    /// Its other spellings, of which a keyboard may have one.
    pub spellings: Vec<String>,
    /// What it does to the label so far.
    pub role: KeyRole,
}

impl Key {
    fn new(label: impl ToString, role: KeyRole) -> Self {
        Self { label: label.to_string(), spellings: Vec::new(), role }
    }
}

impl Labels {
    /// Digits come first. Where a label is legal both alone and as a part of others, its key is that of the part.
    pub fn keys(&self) -> Vec<Key> {
        let all = self.keys_as(KeyRole::Whole);
        let (digits, others): (Vec<_>, Vec<_>) = all.iter().cloned().partition(|key| key.role == KeyRole::Digit);
        let as_a_part = |key: Key| {
            all.iter().find(|other| other.label == key.label && other.role != KeyRole::Whole).cloned().unwrap_or(key)
        };
        let others = others.into_iter().map(as_a_part);
        digits.into_iter().chain(others).unique_by(|key| key.label.clone()).collect()
    }

    /// `role` is that of a label that is no number.
    fn keys_as(&self, role: KeyRole) -> Vec<Key> {
        let of_number = if role == KeyRole::Whole { role } else { KeyRole::Value };
        match self {
            Self::Spelt(spellings) if spellings[0].is_empty() || spellings.iter().any(|it| **it == *BLANK) => {
                Vec::new()
            }
            Self::Spelt(spellings) => {
                let others = spellings[1..].iter().map(ToString::to_string).collect();
                vec![Key { spellings: others, ..Key::new(&spellings[0], role) }]
            }
            Self::Numbers(range) if range.end().saturating_sub(*range.start()) < MOST_NUMBER_KEYS => {
                range.clone().map(|number| Key::new(number, of_number)).collect()
            }
            Self::Numbers(_) => (1..=10).map(|digit| Key::new(digit % 10, KeyRole::Digit)).collect(),
            Self::Any => Vec::new(),
            Self::OneOf(choices) => choices.iter().flat_map(|choice| choice.keys_as(role)).collect(),
            Self::Compound(parts) => {
                let role_of = |index: usize| match index + 1 == parts.len() {
                    _ if parts[index].has_numbers() => KeyRole::Value,
                    true => KeyRole::Ending,
                    false => KeyRole::Joint,
                };
                parts.iter().enumerate().flat_map(|(index, part)| part.keys_as(role_of(index))).collect()
            }
            Self::Several(each) => {
                each.keys_as(KeyRole::Value).into_iter().chain([Key::new(",", KeyRole::Joint)]).collect()
            }
            Self::Alphabets(alphabets) => {
                let key = |(index, label)| {
                    let others = alphabets[1..].iter().map(|other: &Vec<_>| ToString::to_string(&other[index]));
                    Key { spellings: others.collect(), ..Key::new(label, of_number) }
                };
                alphabets[0].iter().enumerate().map(key).collect()
            }
        }
    }

    fn has_numbers(&self) -> bool {
        match self {
            Self::Numbers(_) => true,
            Self::OneOf(choices) => choices.iter().any(Self::has_numbers),
            _ => false,
        }
    }
}
