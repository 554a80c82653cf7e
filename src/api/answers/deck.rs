//! A run of new puzzles.

use itertools::Itertools;

use super::challenge::as_data;
use super::{Answer, Challenge, Status};
use crate::api::family;
use crate::base::message::Joint;
use crate::tasks::deck::{Dealt, Shortage};
use crate::{Book, Error, Format, GenerateOptions, Level, Message, Note, PageSetup, Puzzle, Setting, Style, message};

/// The new puzzles of [`Puzzle::generate_deck`](crate::Puzzle::generate_deck), the easiest first.
///
/// It may have fewer than were asked for. Its [status](Answer::status) is then `Refuted` if there are no more, and
/// otherwise `Stopped`. As SVG, graded cards are a [`Book`] with the default setup.
#[derive(Clone, Debug)]
pub struct Deck {
    /// The puzzle that they were made from.
    example: Option<Puzzle>,
    request: GenerateOptions,
    challenges: Vec<Challenge>,
    /// How many were made, which a deck that was streamed does not hold.
    count: usize,
    scarce: Vec<Level>,
    shortage: Option<Shortage>,
    notes: Vec<Note>,
}

impl Deck {
    /// As text, each of its files comes after a line that starts so.
    pub(crate) const FILE_MARK: &str = "// ====";

    pub(crate) fn is_several_files(text: &str) -> bool {
        text.starts_with(Self::FILE_MARK) && text.lines().filter(|line| line.starts_with("puzzle ")).count() > 1
    }

    /// The puzzles.
    pub fn challenges(&self) -> &[Challenge] {
        &self.challenges
    }

    pub(crate) fn new<C>(dealt: Dealt<C>, challenge: impl FnMut(C) -> Challenge, notes: Vec<Note>) -> Self {
        let Dealt { cards, count, scarce, shortage } = dealt;
        let score = |card: &Challenge| card.difficulty().map_or(0.0, |difficulty| difficulty.score);
        let easier = |one: &Challenge, other: &Challenge| {
            one.level().cmp(&other.level()).then(score(one).total_cmp(&score(other)))
        };
        let challenges = cards.into_iter().map(challenge).sorted_by(easier).collect();
        Self { example: None, request: GenerateOptions::new(), challenges, count, scarce, shortage, notes }
    }

    pub(crate) fn of_example(self, example: &Puzzle, request: &GenerateOptions) -> Self {
        let complete = |mut challenge: Challenge| {
            challenge.notes.clone_from(&self.notes);
            challenge.headed(example.heading_words().clone())
        };
        let challenges = self.challenges.into_iter().map(complete).collect();
        Self { example: Some(example.clone()), request: request.clone(), challenges, ..self }
    }

    fn caption(number: usize, challenge: &Challenge) -> Message {
        match challenge.level() {
            Some(level) => message!("graded-card", number, level),
            None => message!("card", number),
        }
    }

    /// The files one after another, each after a comment with its number.
    fn files(&self, style: &Style) -> Result<String, Error> {
        let file = |(challenge, number): (&Challenge, usize)| {
            Ok::<_, Error>(format!(
                "{} {} ====\n{}",
                Self::FILE_MARK,
                style.say(&Self::caption(number, challenge)),
                challenge.render(style)?
            ))
        };
        Ok(self.challenges.iter().zip(1..).map(file).try_collect::<_, Vec<_>, _>()?.join("\n"))
    }

    /// One of its cards, built from its file.
    pub(in crate::api) fn puzzle_of(&self, card: &Challenge) -> Result<Puzzle, Error> {
        let example = self.example.as_ref().expect("a deck is given its example before a caller sees it");
        Ok(family::puzzle(example.checked(&"`generate`")?.rebuilt_from(card.text())?))
    }

    fn why_too_few(&self, shortage: Shortage) -> Message {
        let (made, wanted) = (self.count, self.request.wanted());
        let so_many = match self.request.level {
            Some(level) => message!("so-many-graded-cards", made, level),
            None => message!("so-many-cards", made),
        };
        let advised = |fact: Message| match self.request.level {
            Some(_) if made == 0 => message!("try-another-level", fact, level = Setting::Level),
            _ => fact,
        };
        match shortage {
            Shortage::Proved if made == 0 => advised(message!("no-such-cards", so_many)),
            Shortage::Proved => {
                message!("too-few-cards", so_many, wanted)
            }
            Shortage::GaveUp => advised(message!("gave-up-on-cards", so_many)),
            Shortage::Stopped => message!("stopped-after-cards", made, wanted),
        }
    }
}

impl Answer for Deck {
    fn render(&self, style: &Style) -> Result<String, Error> {
        style.format.check(message!("a-challenge"), Challenge::FORMATS)?;
        let status = match self.status() {
            Status::Done => "generated",
            Status::Refuted => "exhausted",
            Status::Stopped => "stopped",
        };
        let is_plain = self.request.grading_setting().is_none() && style.page.is_none();
        match (style.format, &self.challenges[..]) {
            (Format::Jsonl, challenges) => challenges.iter().map(|challenge| challenge.render(style)).collect(),
            (format, challenges) if format.is_data() => as_data(format, status, challenges),
            (_, []) => Ok(String::new()),
            (format, [only]) if format == Format::Text || is_plain => only.render(style),
            (Format::Text, _) => self.files(style),
            _ => {
                let setup = style.page.into_iter().fold(PageSetup::new(), PageSetup::page);
                Book::of_decks(std::slice::from_ref(self), style.wording)?.pages(&setup)?.to_svg()
            }
        }
    }

    fn status(&self) -> Status {
        match self.shortage {
            None => Status::Done,
            Some(Shortage::Proved) => Status::Refuted,
            Some(_) => Status::Stopped,
        }
    }

    fn notes(&self) -> Vec<Note> {
        let is_made_up = matches!(self.shortage, None | Some(Shortage::Stopped)) && !self.scarce.is_empty();
        let scarce = message!("other-levels-make-up", levels = Message::list(&self.scarce, Joint::And));
        self.notes.iter().cloned().chain(is_made_up.then(|| Note::new(scarce))).collect()
    }

    fn remark_words(&self) -> Vec<Message> {
        self.shortage.map(|shortage| self.why_too_few(shortage)).into_iter().collect()
    }
}
