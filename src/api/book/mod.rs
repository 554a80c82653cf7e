//! Puzzles to print, with their rules and answers.

mod leaf;

use itertools::Itertools;

use self::leaf::Outcome;
use super::answers::{Deck, Export, Status};
use super::records::Record;
use crate::base::message::Joint;
use crate::base::{limits, parallel};
use crate::render::{Leaf, Pages};
use crate::{Error, Message, Note, PageSetup, SearchOptions, Style, Wording, message};

/// Puzzles with running numbers and levels, each genre's rules once, and one section of answers.
///
/// ```
/// use puzzle_engine::{Book, Language, PageSetup, Params, PuzzleFile, SearchOptions};
///
/// let sample = |name| PuzzleFile::shipped(name)?.build(&Params::new());
/// let book = Book::new([sample("masyu")?, sample("akari")?], Language::English, &SearchOptions::new())?;
/// let svg = book.to_svg(&PageSetup::new().title("Two puzzles"))?;
/// assert!(svg.bytes().starts_with(b"<svg"));
/// # Ok::<(), puzzle_engine::Error>(())
/// ```
pub struct Book {
    leaves: Vec<Leaf>,
    wording: Wording,
    notes: Vec<Note>,
    lacks_some: bool,
}

impl Book {
    /// The most puzzles that a book can have.
    pub const MOST_PUZZLES: usize = limits::BOOK_PUZZLES.most as usize;

    /// Solves, grades and draws [`Puzzle`](crate::Puzzle)s or [`Record`]s, which keep their order.
    ///
    /// One with no solution is left out, and one with several is marked. [`Self::notes`] names both. If none has a
    /// solution, the error [is unsolvable](Error::is_unsolvable).
    pub fn new(
        puzzles: impl IntoIterator<Item = impl Into<Record>>,
        language: impl Into<Wording>,
        options: &SearchOptions,
    ) -> Result<Self, Error> {
        let records = puzzles.into_iter().take(Self::MOST_PUZZLES + 1).map(Into::into).collect_vec();
        Self::of_records(records, language.into(), options)
    }

    fn of_records(records: Vec<Record>, wording: Wording, options: &SearchOptions) -> Result<Self, Error> {
        if records.len() > Self::MOST_PUZZLES {
            return Err(limits::BOOK_PUZZLES.exceeded(format!("over {}", Self::MOST_PUZZLES)));
        }
        if records.is_empty() {
            return Err(Error::new(message!("empty-book")));
        }
        let style = Style::default().language(wording);
        let alone = options.for_inner_search();
        let (mut leaves, mut notes, mut unsolvable) = (Vec::new(), Vec::new(), Vec::new());
        let take = |outcome: Result<Outcome, Error>| {
            match outcome? {
                Outcome::Unsolvable(name) => unsolvable.push(name),
                Outcome::Drawn { leaf, name, should_be_unique, notes: own } => {
                    notes.extend(own);
                    if leaf.has_other_answers && should_be_unique {
                        notes.push(Note::warning(message!(
                            "several-solutions-in-book",
                            number = leaves.len() + 1,
                            name
                        )));
                    }
                    leaves.push(leaf);
                }
            }
            Ok::<_, Error>(())
        };
        let work = |record: &Record| leaf::of_record(record, &style, &alone);
        parallel::in_order(records.iter(), options.threads, work, take, || ())?;

        if leaves.is_empty() {
            const MOST_NAMED: usize = 5;
            let names = Message::some_of(&unsolvable, MOST_NAMED, Joint::And);
            return Err(Error::unsolvable(message!("nothing-to-print", names)));
        }
        notes.extend(unsolvable.iter().map(|name| Note::warning(message!("left-out-of-book", name))));
        let notes = notes.into_iter().unique_by(Note::to_string).collect();
        Ok(Self { leaves, wording, notes, lacks_some: !unsolvable.is_empty() })
    }

    /// The cards of one deck after another. They have been solved and graded already.
    pub fn of_decks(decks: &[Deck], language: impl Into<Wording>) -> Result<Self, Error> {
        let wording = language.into();
        let style = Style::default().language(wording);
        let cards = decks.iter().flat_map(|deck| deck.challenges().iter().map(move |card| (deck, card)));
        let leaves = cards.map(|(deck, card)| leaf::of_card(&deck.puzzle_of(card)?, card, &style));
        Ok(Self { leaves: leaves.try_collect()?, wording, notes: Vec::new(), lacks_some: false })
    }

    /// `Refuted` if a puzzle was left out for having no solution.
    pub fn status(&self) -> Status {
        if self.lacks_some { Status::Refuted } else { Status::Done }
    }

    /// What its maker should know, such as which puzzles have no solution or several.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Its pages one under another, which a browser prints apart.
    pub fn to_svg(&self, setup: &PageSetup) -> Result<Export, Error> {
        let pages = self.pages(setup)?;
        Ok(Export::new(pages.to_svg()?).with_notes(pages.notes))
    }

    /// A PDF with its fonts embedded. A character that none of the `fonts` has is an error. It needs the feature `pdf`.
    #[cfg(feature = "pdf")]
    pub fn to_pdf(&self, setup: &PageSetup, fonts: &crate::Fonts) -> Result<Export, Error> {
        let pages = self.pages(setup)?;
        Ok(Export::new(pages.to_pdf(fonts)?).with_notes(pages.notes))
    }

    pub(super) fn pages(&self, setup: &PageSetup) -> Result<Pages, Error> {
        if self.leaves.is_empty() {
            return Err(Error::new(message!("empty-book")));
        }
        Pages::new(&self.leaves, setup, self.wording)
    }
}

impl std::fmt::Debug for Book {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Book").field("puzzles", &self.leaves.len()).finish_non_exhaustive()
    }
}
