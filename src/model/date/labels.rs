//! Finds the cell of a board that stands for a month, a day or a weekday.
//!
//! A label that is English, or Chinese written in full, always means that. Any other may have a meaning in several
//! languages: `Do` is a German Thursday and a Spanish Sunday. The rest of the board settles it, or it is refused.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::DatePart;
use super::languages::{LANGUAGES, Language, bare_numeral, plain};
use super::tokens::{Token, tokens};
use crate::base::message::Joint;
use crate::base::text::nearest;
use crate::geometry::{Cell, Grid};
use crate::{Error, Message, message};

/// Looking a label up in every language is slow, and no calendar has nearly this many.
const MOST_LABELS_TRANSLATED: usize = 2000;

pub(crate) struct DateLabels(Vec<Label>);

struct Label {
    text: String,
    cells: Vec<Cell>,
    /// What it is in English or in full Chinese.
    certain: Option<DatePart>,
    /// What it may be in other languages.
    possible: Vec<DatePart>,
}

impl DateLabels {
    pub fn of(grid: &Grid) -> Self {
        let mut cells = grid.cells().filter_map(|cell| Some((grid.label(cell)?, cell))).into_group_map();
        let label = |text: &str| Label {
            text: text.to_owned(),
            cells: cells.remove(text).unwrap_or_default(),
            certain: certain_meaning(text),
            possible: Vec::new(),
        };
        let mut labels = grid.labels().map(label).collect_vec();
        translate(&mut labels);
        eliminate(&mut labels);
        Self(labels)
    }

    pub fn cell(&self, part: DatePart) -> Result<Cell, Error> {
        let mut labels = self.0.iter().filter(|label| label.certain == Some(part)).collect_vec();
        if labels.is_empty() {
            labels = self.0.iter().filter(|label| label.certain.is_none() && label.possible == [part]).collect();
        }
        let cells = labels.iter().flat_map(|label| &label.cells).sorted().collect_vec();
        match cells[..] {
            [cell] => Ok(*cell),
            [] => Err(self.ambiguity(part).unwrap_or_else(|| self.missing(part))),
            _ => {
                let names = Message::quoted(labels.iter().map(|label| &label.text), 6, Joint::And);
                let hint = match part {
                    DatePart::Day(_) => message!("label-months"),
                    _ => message!("several-date-cells-hint", names),
                };
                let message = message!("several-date-cells", part, cells = Message::some_of(cells, 6, Joint::And))
                    .with_cells_as_typed();
                Err(Error::new(message).with_hint(hint))
            }
        }
    }

    /// For a board on which an English reading wins over a label that was more likely meant.
    pub fn doubt(&self, part: DatePart) -> Option<Message> {
        let winner = self.0.iter().find(|label| label.certain == Some(part))?;
        let other = winner.possible.iter().find(|&&other| other != part)?;
        let loser = self.0.iter().find(|label| label.certain.is_none() && label.possible == [part])?;
        let (winner, loser) = (&winner.text, &loser.text);
        Some(message!("doubtful-date-label", winner, part, loser, other))
    }

    fn ambiguity(&self, part: DatePart) -> Option<Error> {
        let label = self.0.iter().find(|label| label.possible.contains(&part))?;
        let meanings = Message::list(label.certain.iter().chain(&label.possible).unique(), Joint::Or);
        let message = message!("ambiguous-date-label", part, label = label.text, meanings);
        let [english, chinese] = part.examples();
        Some(Error::new(message).with_hint(message!("ambiguous-date-label-hint", english, chinese)))
    }

    fn missing(&self, part: DatePart) -> Error {
        let [english, chinese] = part.examples();
        let unread = self.0.iter().filter(|label| label.certain.is_none() && label.possible.is_empty());
        let near = nearest(&english, unread.map(|label| label.text.as_str()));
        let mut hint = message!("label-one", english, chinese);
        if matches!(part, DatePart::Month(_)) {
            hint = message!("bare-number-is-day", hint);
        }
        if let Some(label) = near {
            hint = message!("label-misspelt", label, hint);
        }
        Error::new(message!("no-date-cell", part)).with_hint(hint)
    }
}

/// A bare number in digits is a day.
fn certain_meaning(label: &str) -> Option<DatePart> {
    match tokens(&label.to_lowercase())?[..] {
        [Token::Part(part)] => Some(part),
        [Token::Number(day)] if label.bytes().all(|byte| byte.is_ascii_digit()) => Some(DatePart::Day(day)),
        _ => None,
    }
}

/// Gives each label its meanings in whichever of its languages explain the most labels of the board.
fn translate(labels: &mut [Label]) {
    let is_word = |label: &&mut Label| !label.text.bytes().all(|byte| byte.is_ascii_digit());
    let labels = labels.iter_mut().filter(is_word).take(MOST_LABELS_TRANSLATED).collect_vec();
    let meanings = |label: &Label| {
        let word = plain(&label.text);
        let in_language = |(number, language): (usize, &Language)| {
            language.meanings(&word).into_iter().map(move |part| (number, part))
        };
        LANGUAGES.iter().enumerate().flat_map(in_language).collect_vec()
    };
    let all_meanings = labels.iter().map(|label| meanings(label)).collect_vec();
    let explained: HashMap<usize, usize> =
        all_meanings.iter().flat_map(|meanings| meanings.iter().map(|&(language, _)| language).dedup()).counts();
    let highest_numeral = labels.iter().filter_map(|label| bare_numeral(&label.text)).max().unwrap_or(0);
    for (label, meanings) in labels.into_iter().zip(all_meanings) {
        let likeliest = meanings.into_iter().max_set_by_key(|(language, _)| explained[language]);
        // Weekdays are numbered only up to six, and months up to twelve.
        label.possible = match (bare_numeral(&label.text), highest_numeral) {
            (Some(number), 13..) => vec![DatePart::Day(number)],
            (Some(number), 7..) => vec![DatePart::Month(number), DatePart::Day(number)],
            _ => likeliest.into_iter().map(|(_, part)| part).unique().collect(),
        };
    }
}

/// A label with several meanings does not have one that another label has alone: beside `Juil`, `Jui` is June.
fn eliminate(labels: &mut [Label]) {
    let only_meaning = |label: &Label| label.certain.or(label.possible.iter().copied().exactly_one().ok());
    let taken: HashSet<DatePart> = labels.iter().filter_map(only_meaning).collect();
    for label in labels.iter_mut().filter(|label| label.certain.is_none() && label.possible.len() > 1) {
        label.possible.retain(|part| !taken.contains(part));
    }
}
