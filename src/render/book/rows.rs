//! Puzzles or answers are set side by side in rows here, each as large as its share of a page allows.

use itertools::Itertools;

use crate::render::svg::{Figure, Font, GREY, INK, Point};

/// A figure, and what is written over it.
pub(super) struct Card<'a> {
    pub number: usize,
    pub name: &'a str,
    /// It stands at the other end of that line.
    pub remark: &'a str,
    /// It has a line of its own, unless it is empty.
    pub settings: &'a str,
    pub figure: &'a Figure,
}

pub(super) struct Row {
    pub figure: Figure,
    /// How much of a page it uses up, by the number of cards that a page may have.
    pub share: f64,
    /// The numbers of its cards that are too small to read.
    pub illegible: Vec<usize>,
}

/// A way to divide a page: its columns and its rows.
type Cut = (usize, usize);

/// What the puzzles' pages and the answers' pages do differently.
pub(super) struct Format {
    /// From the most cards to the fewest.
    cuts: &'static [Cut],
    /// A figure shrinks no more than this to share a page.
    least_scale: f64,
    most_scale: f64,
    /// Between columns. A grid of dots has no frame, so this must be clearly more than a cell.
    gutter: f64,
    /// Between rows.
    pub gap: f64,
    type_size: f64,
}

/// A cell is at least 7 mm wide, which is room for a digit in pencil.
pub(super) const PUZZLES: Format = Format {
    cuts: &[(2, 3), (2, 2), (1, 3), (2, 1), (1, 2), (1, 1)],
    least_scale: 0.62,
    most_scale: 1.0,
    gutter: 60.0,
    gap: 36.0,
    type_size: 14.0,
};

/// A cell is at least 4 mm wide.
pub(super) const ANSWERS: Format = Format {
    cuts: &[(6, 7), (5, 6), (4, 5), (4, 4), (3, 4), (3, 3), (2, 4), (2, 3), (2, 2), (1, 3), (1, 2), (1, 1)],
    least_scale: 0.345,
    most_scale: 0.55,
    gutter: 28.0,
    gap: 18.0,
    type_size: 9.5,
};

/// Someone who asks for one puzzle on a page wants it to fill the page.
const MOST_SCALE_IF_ASKED: f64 = 2.0;
/// A cell is about 3.5 mm wide, and a sentence is in type of 4 points.
const LEAST_LEGIBLE_SCALE: f64 = 0.3;

impl Format {
    /// A section that is one row on half a page, if it can be.
    pub fn one_row(&self, cards: &[Card<'_>], room: Point) -> Option<Row> {
        let cut = (cards.len(), 1);
        let fits =
            cards.len() <= self.cuts[0].0 && cards.iter().all(|card| self.scale(card, cut, room) >= self.least_scale);
        fits.then(|| Row { figure: self.row(cards, cut, room, self.most_scale), share: 0.5, illegible: Vec::new() })
    }

    /// `room` is what the first of their pages has left for them.
    pub fn rows(&self, cards: &[Card<'_>], room: Point, per_page: Option<usize>) -> Vec<Row> {
        let cuts = cards.iter().map(|card| self.cut(card, room, per_page)).collect_vec();
        let (mut rows, mut start) = (Vec::new(), 0);
        while start < cards.len() {
            // A row takes cards for as long as each of them still has the width that it needs.
            let columns_for = |count: usize| cuts[start..start + count].iter().map(|cut| cut.0).min().unwrap_or(1);
            let left_on_page = per_page.map_or(usize::MAX, |most| most - start % most);
            let count =
                (1..=left_on_page.min(cards.len() - start)).take_while(|&count| count <= columns_for(count)).count();
            let is_whole_section = count == cards.len() && per_page.is_none();
            let columns = if is_whole_section { count } else { columns_for(count) };
            let down = cuts[start..start + count].iter().map(|cut| cut.1).min().unwrap_or(1);
            let most_scale = if per_page.is_some() { MOST_SCALE_IF_ASKED } else { self.most_scale };
            let (in_row, cut) = (&cards[start..start + count], (columns, down));
            let figure = self.row(in_row, cut, room, most_scale);
            let illegible = in_row.iter().filter(|card| self.scale(card, cut, room) < LEAST_LEGIBLE_SCALE);
            let share = per_page.map_or(1.0 / down as f64, |most| count as f64 / most as f64);
            rows.push(Row { figure, share, illegible: illegible.map(|card| card.number).collect() });
            start += count;
        }
        rows
    }

    fn cut(&self, card: &Card<'_>, room: Point, per_page: Option<usize>) -> Cut {
        let scale = |cut: &Cut| self.scale(card, *cut, room);
        let Some(count) = per_page else {
            // A figure that is too wide even for a whole page can still share it with others.
            let least = self.least_scale.min(scale(&(1, 1)));
            return self.cuts.iter().copied().find(|cut| scale(cut) >= least).unwrap_or((1, 1));
        };
        let cuts =
            (1..=count).filter(|&columns| count.is_multiple_of(columns)).map(|columns| (columns, count / columns));
        // Five in one line would be tiny, so they take the places of six.
        let with_a_blank = (count > 3 && count % 2 == 1).then_some((2, count.div_ceil(2)));
        cuts.chain(with_a_blank).max_by(|one, other| scale(one).total_cmp(&scale(other))).unwrap_or((1, 1))
    }

    /// The room of one card, with its caption.
    fn slot(&self, (columns, rows): Cut, (width, height): Point) -> Point {
        let part = |length: f64, count: usize, gap: f64| {
            let count = count as f64;
            // On a small page the gaps give way.
            ((length - gap * (count - 1.0)) / count).max(0.7 * length / count)
        };
        (part(width, columns, self.gutter), part(height, rows, self.gap))
    }

    fn caption_height(&self, card: &Card<'_>) -> f64 {
        self.type_size * if card.settings.is_empty() { 2.2 } else { 3.4 }
    }

    fn scale(&self, card: &Card<'_>, cut: Cut, room: Point) -> f64 {
        let (width, height) = self.slot(cut, room);
        let height = (height - self.caption_height(card)).max(height / 4.0);
        let scale = (width / card.figure.width.max(1.0)).min(height / card.figure.height.max(1.0));
        ((scale * 1e4).floor() / 1e4).max(1e-4)
    }

    fn row(&self, cards: &[Card<'_>], cut: Cut, room: Point, most_scale: f64) -> Figure {
        let (width, _) = self.slot(cut, room);
        let pitch = if cut.0 > 1 { (room.0 - width) / (cut.0 - 1) as f64 } else { 0.0 };
        let mut row = Figure::default();
        for (card, column) in cards.iter().zip(0..) {
            let card = self.captioned(card, self.scale(card, cut, room).min(most_scale), width);
            row.place((f64::from(column) * pitch + (width - card.width) / 2.0, 0.0), 1.0, &card);
        }
        row
    }

    /// The caption is as wide as the figure, unless its words need more of the `room`.
    fn captioned(&self, card: &Card<'_>, scale: f64, room: f64) -> Figure {
        let (size, number) = (self.type_size, card.number.to_string());
        let (number_font, word_font) = (Font::new(1.1 * size, room).bold(), Font::new(0.9 * size, room));
        let indent = 1.13 * number_font.width_of(&number) + 0.5 * size;
        let words = word_font.width_of(card.name) + word_font.width_of(card.remark) + 0.5 * size;
        let width = (scale * card.figure.width).max(indent + words).min(room);
        let word_font = Font { size: word_font.size * ((width - indent) / words).clamp(0.1, 1.0), ..word_font };

        let mut figure = Figure::new(width, 0.0);
        let middle = |font: Font| 1.05 * size - 0.35 * font.size;
        figure.text_from((0.0, middle(number_font)), &number, number_font);
        figure.text_from((indent, middle(word_font)), card.name, Font { colour: INK, ..word_font });
        figure.text_up_to((width, middle(word_font)), card.remark, Font { colour: GREY, ..word_font });
        figure.path([vec![(0.0, 1.45 * size), (width, 1.45 * size)]], "none", GREY, 0.8);
        figure.text_from((0.0, 2.3 * size), card.settings, Font::new(0.85 * size, width));
        figure.place(((width - scale * card.figure.width) / 2.0, self.caption_height(card)), scale, card.figure);
        figure
    }
}
