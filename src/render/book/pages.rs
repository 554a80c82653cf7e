//! Pages are filled here with headings and rows, in the order of the puzzles.

use std::collections::HashSet;

use itertools::Itertools;

use super::rows::{ANSWERS, Card, Format, PUZZLES, Row};
use super::{Leaf, PageSetup};
use crate::base::message::Joint;
use crate::render::svg::{Figure, Font, GREY, INK, Point};
use crate::{Error, Message, Note, Wording, message};

/// Half an inch, which every printer can reach.
const LEAST_MARGIN: f64 = 48.0;
/// Of the page's shorter side.
const MARGIN_SHARE: f64 = 0.07;
const FOOTER: f64 = 26.0;
const RULES_SIZE: f64 = 12.5;
/// Under a heading and its rules.
const HEADING_GAP: f64 = 16.0;
/// Rows spread out to fill a page, but by no more than this each.
const MOST_STRETCH: f64 = 60.0;
/// Rules that take more of a page than this have it to themselves, and leave their puzzles a whole one.
const MOST_FOR_RULES: f64 = 0.45;
/// Allows for the rounding of lengths and shares.
const SLACK: f64 = 1e-3;
/// Of the puzzles that a warning is about.
const MOST_NAMED: usize = 10;

/// A book, laid out.
pub(crate) struct Pages {
    pub title: String,
    /// The paper's width and height, in pixels. The figures may be a fraction of one smaller.
    pub size: [f64; 2],
    pub figures: Vec<Figure>,
    pub is_black_and_white: bool,
    /// Each section's heading, and the index of the page on which it starts.
    pub sections: Vec<(String, usize)>,
    pub notes: Vec<Note>,
}

impl Pages {
    pub fn new(leaves: &[Leaf], setup: &PageSetup, wording: Wording) -> Result<Self, Error> {
        setup.check()?;
        let mut typesetter = Typesetter::new(setup);
        typesetter.puzzles(leaves);
        let mut notes = Vec::from_iter(small_print(&typesetter.illegible));
        if setup.has_answers {
            typesetter.answers(leaves, wording);
        }
        typesetter.end_page();
        let Typesetter { mut pages, mut sections, .. } = typesetter;
        if let Some(number) = setup.only_page {
            let total = pages.len();
            if !(1..=total).contains(&number) {
                let error = Error::new(message!("book-lacks-page", number, total));
                return Err(error.with_hint(message!("book-pages", total)));
            }
            (pages, sections) = (vec![pages.swap_remove(number - 1)], Vec::new());
        }
        if setup.is_black_and_white {
            pages = pages.iter().map(Figure::in_grey).collect();
            notes.extend(lost_colours(leaves));
        }
        Ok(Self {
            title: setup.title.clone(),
            size: setup.exact_size(),
            figures: pages,
            is_black_and_white: setup.is_black_and_white,
            sections,
            notes,
        })
    }
}

fn small_print(puzzles: &[usize]) -> Option<Note> {
    let numbers = Message::some_of(puzzles, MOST_NAMED, Joint::And);
    (!puzzles.is_empty()).then(|| Note::warning(message!("too-small-to-read", numbers, count = puzzles.len())))
}

fn lost_colours(leaves: &[Leaf]) -> Option<Note> {
    let is_lost = |(leaf, _): &(&Leaf, usize)| leaf.reads_colours && leaf.puzzle.has_colours_alike_in_grey();
    let lost = leaves.iter().zip(1..).filter(is_lost).map(|(_, number)| number).collect_vec();
    let numbers = Message::some_of(&lost, MOST_NAMED, Joint::And);
    (!lost.is_empty()).then(|| Note::warning(message!("colours-alike-in-grey", numbers, count = lost.len())))
}

/// A part of a page.
struct Block {
    figure: Figure,
    gap_above: f64,
    /// Whether that gap takes a part of the room that the page has to spare.
    stretches: bool,
}

struct Typesetter<'a> {
    setup: &'a PageSetup,
    margin: f64,
    /// What a page has inside its margins and above its footer.
    body: Point,
    /// A small page has smaller headings and rules.
    type_scale: f64,
    pages: Vec<Figure>,
    sections: Vec<(String, usize)>,
    /// What is on the page that is being filled.
    blocks: Vec<Block>,
    /// The sum of the shares of its rows.
    share: f64,
    /// The numbers of the cards so far that are too small to read.
    illegible: Vec<usize>,
}

impl<'a> Typesetter<'a> {
    fn new(setup: &'a PageSetup) -> Self {
        let (width, height) = setup.size();
        let shorter = width.min(height);
        let margin = (MARGIN_SHARE * shorter).max(LEAST_MARGIN).min(shorter / 10.0).round();
        Self {
            setup,
            margin,
            body: (width - 2.0 * margin, height - 2.0 * margin - FOOTER),
            type_scale: (shorter / 660.0).clamp(0.8, 1.0),
            pages: Vec::new(),
            sections: Vec::new(),
            blocks: Vec::new(),
            share: 0.0,
            illegible: Vec::new(),
        }
    }

    fn puzzles(&mut self, leaves: &[Leaf]) {
        let (mut explained, mut numbers) = (HashSet::new(), 1..);
        let mut latest_rules = None;
        for section in leaves.chunk_by(|one, next| (&one.genre, &one.rules) == (&next.genre, &next.rules)) {
            let first = &section[0];
            let shares_settings = section.iter().map(|leaf| &leaf.settings).all_equal();
            // Puzzles with titles of their own, as nonograms have, are each a section, and still share their rules.
            let are_repeated = latest_rules.replace(&first.rules) == Some(&first.rules);
            let are_new = explained.insert((&first.genre, &first.rules)) && !are_repeated;
            let mut paragraphs = if are_new { first.rules.clone() } else { Vec::new() };
            paragraphs.extend(shares_settings.then(|| first.settings.clone()));
            let cards = section.iter().zip(&mut numbers).map(|(leaf, number)| Card {
                number,
                name: &leaf.name,
                remark: &leaf.level,
                settings: if shares_settings { "" } else { &leaf.settings },
                figure: &leaf.puzzle,
            });
            self.section(&first.genre, &paragraphs, &cards.collect_vec(), &PUZZLES, self.setup.per_page);
        }
    }

    fn answers(&mut self, leaves: &[Leaf], wording: Wording) {
        let has_one_genre = leaves.iter().map(|leaf| &leaf.genre).all_equal();
        let one_of_several = message!("one-of-several").in_language(wording);
        let cards = leaves.iter().zip(1..).filter_map(|(leaf, number)| {
            Some(Card {
                number,
                name: if has_one_genre || !leaf.name.is_empty() { &leaf.name } else { &leaf.genre },
                remark: if leaf.has_other_answers { "*" } else { "" },
                settings: "",
                figure: leaf.answer.as_ref()?,
            })
        });
        let cards = cards.collect_vec();
        let legend = cards.iter().any(|card| !card.remark.is_empty()).then(|| format!("* {one_of_several}"));
        if !cards.is_empty() {
            self.end_page();
            self.section(&message!("book-answers").in_language(wording), legend.as_slice(), &cards, &ANSWERS, None);
        }
    }

    fn section(&mut self, name: &str, text: &[String], cards: &[Card<'_>], format: &Format, per_page: Option<usize>) {
        let mut lines = if self.sections.is_empty() { self.title() } else { Vec::new() };
        lines.extend(self.heading(name, text));
        let head = lines.iter().map(|line| line.height).sum::<f64>() + HEADING_GAP;
        let shares_a_page = head <= MOST_FOR_RULES * self.body.1;
        // All of a section's puzzles are as small as its first page needs them, so that they match.
        let room = (self.body.0, self.body.1 - if shares_a_page { head } else { 0.0 });
        let section_gap = 1.2 * format.gap;
        let half_page = (self.body.0, (self.body.1 - section_gap) / 2.0 - head);
        let short = format.one_row(cards, half_page).filter(|_| per_page.is_none());
        let rows = short.map_or_else(|| format.rows(cards, room, per_page), |row| vec![row]);

        if !self.has_room(section_gap + head + rows[0].figure.height, rows[0].share) {
            self.end_page();
        }
        self.sections.push((name.to_owned(), self.pages.len()));
        for (index, figure) in lines.into_iter().enumerate() {
            let gap_above = if index == 0 { section_gap } else { 0.0 };
            self.add(Block { figure, gap_above, stretches: index == 0 }, 0.0);
        }
        for (index, Row { figure, share, illegible }) in rows.into_iter().enumerate() {
            self.illegible.extend(illegible);
            let gap_above = if index == 0 { HEADING_GAP } else { format.gap };
            self.add(Block { figure, gap_above, stretches: index > 0 }, share);
        }
    }

    fn title(&self) -> Vec<Figure> {
        if self.setup.title.is_empty() {
            return Vec::new();
        }
        let (width, font) = (self.body.0, Font::new(28.0 * self.type_scale, self.body.0).bold());
        let centred = |text: &String| {
            let mut line = Figure::new(width, 1.3 * font.size);
            line.text((width / 2.0, font.size / 2.0), text, font);
            line
        };
        let mut rule = Figure::new(width, font.size);
        rule.path([vec![(0.0, 6.0), (width, 6.0)]], "none", INK, 1.5);
        font.lines(&self.setup.title).iter().map(centred).chain([rule]).collect()
    }

    /// One figure for each line, so that long rules can run over to the next page.
    fn heading(&self, name: &str, paragraphs: &[String]) -> Vec<Figure> {
        let font = |size: f64| Font::new(size * self.type_scale, self.body.0);
        let paragraphs = paragraphs.iter().flat_map(|paragraph| Figure::paragraph(paragraph, font(RULES_SIZE)));
        Figure::paragraph(name, font(20.0).bold()).into_iter().chain(paragraphs).collect()
    }

    fn used(&self) -> f64 {
        let with_gaps: f64 = self.blocks.iter().map(|block| block.gap_above + block.figure.height).sum();
        with_gaps - self.blocks.first().map_or(0.0, |block| block.gap_above)
    }

    fn has_room(&self, height: f64, share: f64) -> bool {
        self.used() + height <= self.body.1 + SLACK && self.share + share <= 1.0 + SLACK
    }

    fn add(&mut self, block: Block, share: f64) {
        if !self.has_room(block.gap_above + block.figure.height, share) {
            self.end_page();
        }
        self.blocks.push(block);
        self.share += share;
    }

    fn end_page(&mut self) {
        if self.blocks.is_empty() {
            return;
        }
        let gaps = self.blocks[1..].iter().filter(|block| block.stretches).count();
        let stretch = ((self.body.1 - self.used()) / (gaps + 1) as f64).clamp(0.0, MOST_STRETCH);
        let (width, height) = self.setup.size();
        let (mut page, mut top) = (Figure::new(width, height), self.margin);
        for (index, block) in std::mem::take(&mut self.blocks).iter().enumerate() {
            if index > 0 {
                top += block.gap_above + if block.stretches { stretch } else { 0.0 };
            }
            page.place((self.margin, top), 1.0, &block.figure);
            top += block.figure.height;
        }
        self.add_footer(&mut page);
        self.pages.push(page);
        self.share = 0.0;
    }

    /// The number is at the outer edge, as a bound book has it.
    fn add_footer(&self, page: &mut Figure) {
        let (number, (width, height)) = (self.pages.len() + 1, self.setup.size());
        let (middle, font) = (height - self.margin - 4.0, Font { colour: GREY, ..Font::new(10.5, 0.75 * self.body.0) });
        if number % 2 == 1 {
            page.text_up_to((width - self.margin, middle), &number.to_string(), font);
        } else {
            page.text_from((self.margin, middle), &number.to_string(), font);
        }
        if number > 1 {
            page.text((width / 2.0, middle), &self.setup.title, font);
        }
    }
}
