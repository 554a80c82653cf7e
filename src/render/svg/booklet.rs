//! A booklet has cards on pages to print, and then their answers.
//!
//! SVG has no pages, so they stand one under another. A style rule tells a browser where to cut, and Inkscape has
//! elements of its own for that.

use std::fmt::Write;

use itertools::Itertools;

use super::figure::{FAINT, Figure, Font, Point, ROOT_STYLE, rectangle};
use crate::base::limits;
use crate::{Error, Style, message};

/// A page is as wide as A4 and as tall as Letter, so it fits on both. In a browser's pixels, so that cuts do not drift.
const PAGE: Point = (792.0, 1056.0);
const PIXELS_PER_INCH: f64 = 96.0;
/// Half an inch, which every printer can reach.
const MARGIN: f64 = 48.0;
const HEADER: f64 = 36.0;
const FOOTER: f64 = 20.0;
const CAPTION: f64 = 24.0;
const PADDING: f64 = 10.0;

/// The ways to cut up a page, as columns and rows, from the most to the fewest.
const CUTS: [(usize, usize); 11] =
    [(3, 6), (3, 4), (2, 5), (2, 4), (2, 3), (1, 5), (2, 2), (1, 4), (1, 3), (1, 2), (1, 1)];

struct Section {
    most_on_a_page: usize,
    /// Figures shrink no more than this to share a page.
    least_scale: f64,
}

/// A cell is then at least 7 mm wide on a card, and 4.5 mm in the key.
const CARDS: Section = Section { most_on_a_page: 6, least_scale: 0.62 };
const KEY: Section = Section { most_on_a_page: 18, least_scale: 0.4 };

pub(crate) struct Leaf {
    pub caption: String,
    pub puzzle: Figure,
    pub answer: Option<Figure>,
}

pub(crate) struct Booklet {
    pages: Vec<Figure>,
}

impl Booklet {
    pub fn new(title: &str, leaves: &[Leaf], style: &Style) -> Self {
        let cards = leaves.iter().map(|leaf| (leaf.caption.as_str(), &leaf.puzzle)).collect_vec();
        let answers =
            leaves.iter().filter_map(|leaf| Some((leaf.caption.as_str(), leaf.answer.as_ref()?))).collect_vec();
        let mut pages = CARDS.pages(title, &cards);
        pages.extend(KEY.pages(&style.say(&message!("booklet-answers", title)), &answers));
        let total = pages.len();
        for (page, number) in pages.iter_mut().zip(1usize..) {
            let at = (PAGE.0 / 2.0, PAGE.1 - MARGIN - 6.0);
            page.text(at, &style.say(&message!("booklet-page", number, total)), Font::new(11.0, PAGE.0));
        }
        Self { pages }
    }

    /// All the pages, or just one, counting from 1.
    pub fn document(&self, only: Option<usize>) -> Result<String, Error> {
        let pages = match only {
            None => &self.pages[..],
            Some(number) => self.pages.get(number.wrapping_sub(1)..number).ok_or_else(|| {
                let total = self.pages.len();
                Error::new(message!("booklet-lacks-page", number, total)).with_hint(message!("booklet-pages", total))
            })?,
        };
        limits::SVG_BYTES.check(pages.iter().map(Figure::bytes).sum::<usize>())?;
        let ((width, height), mut all, mut outlines) = (PAGE, Figure::default(), String::new());
        for (page, top) in pages.iter().zip((0..).map(|index| f64::from(index) * height)) {
            all.place((0.0, top), 1.0, page);
            let _ = write!(outlines, r#"<inkscape:page x="0" y="{top}" width="{width}" height="{height}"/>"#);
        }
        let length = height * pages.len() as f64;
        let [width_in, height_in, length_in] = [width, height, length].map(|pixels| pixels / PIXELS_PER_INCH);
        let head = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd" width="{width_in}in" height="{length_in}in" viewBox="0 0 {width} {length}" {ROOT_STYLE}>
<style>@page {{ size: {width_in}in {height_in}in; margin: 0 }}</style>
<sodipodi:namedview>{outlines}</sodipodi:namedview>
<rect width="{width}" height="{length}" fill="white"/>
"#
        );
        Ok([head.as_str()].into_iter().chain(all.markup()).chain(["</svg>\n"]).collect())
    }
}

impl Section {
    fn pages(&self, title: &str, figures: &[(&str, &Figure)]) -> Vec<Figure> {
        let largest = |side: fn(&Figure) -> f64| figures.iter().map(|(_, figure)| side(figure)).fold(1.0, f64::max);
        let (widest, tallest) = (largest(|figure| figure.width), largest(|figure| figure.height));
        let scale_of = |cut| {
            let (width, height) = slot(cut);
            ((width - 2.0 * PADDING) / widest).min((height - 2.0 * PADDING - CAPTION) / tallest).min(1.5)
        };
        // A figure that is too wide even for a whole page can still share it with others.
        let least_scale = self.least_scale.min(scale_of((1, 1)));
        // The fewest pages on which the figures are large enough, and of those ways the one that draws them largest.
        let fits = |&(columns, rows): &(usize, usize)| {
            columns * rows <= self.most_on_a_page && scale_of((columns, rows)) >= least_scale
        };
        let cost =
            |&(columns, rows): &(usize, usize)| (figures.len().div_ceil(columns * rows), -scale_of((columns, rows)));
        let cheaper =
            |first: &_, second: &_| cost(first).partial_cmp(&cost(second)).unwrap_or(std::cmp::Ordering::Equal);
        let cut = CUTS.into_iter().filter(fits).min_by(cheaper).unwrap_or((1, 1));
        let scale = (scale_of(cut) * 1e4).floor() / 1e4;
        figures.chunks(cut.0 * cut.1).map(|figures| self.page(title, figures, cut, scale)).collect()
    }

    fn page(&self, title: &str, figures: &[(&str, &Figure)], cut: (usize, usize), scale: f64) -> Figure {
        let (mut page, (width, height)) = (Figure::new(PAGE.0, PAGE.1), slot(cut));
        page.text((PAGE.0 / 2.0, MARGIN + 12.0), title, Font::new(18.0, PAGE.0 - 2.0 * MARGIN).bold());
        for (index, (caption, figure)) in figures.iter().enumerate() {
            let (left, top) =
                (MARGIN + (index % cut.0) as f64 * width, MARGIN + HEADER + (index / cut.0) as f64 * height);
            page.path([rectangle((left, top), (width, height))], "none", FAINT, 1.0);
            page.text((left + width / 2.0, top + PADDING + 8.0), caption, Font::new(14.0, width).bold());
            page.place((left + (width - scale * figure.width) / 2.0, top + PADDING + CAPTION), scale, figure);
        }
        page
    }
}

/// The room for one card.
fn slot((columns, rows): (usize, usize)) -> Point {
    ((PAGE.0 - 2.0 * MARGIN) / columns as f64, (PAGE.1 - 2.0 * MARGIN - HEADER - FOOTER) / rows as f64)
}
