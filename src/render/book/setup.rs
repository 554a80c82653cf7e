//! The choices that a caller has about a book's pages.

use crate::base::text::{fold, printable};
use crate::render::svg::Point;
use crate::{Error, message};

const MILLIMETRES_PER_INCH: f64 = 25.4;
/// Pages are measured in a browser's pixels, as figures are.
pub(super) const PIXELS_PER_INCH: f64 = 96.0;

/// The size of a page, of a sheet to cut, or of a printer's bed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paper {
    width: f64,
    height: f64,
}

impl Paper {
    /// 210 x 297 mm.
    pub const A4: Self = Self { width: 210.0, height: 297.0 };

    const NAMED: [(&str, [f64; 2]); 8] = [
        ("a3", [297.0, 420.0]),
        ("a4", [210.0, 297.0]),
        ("a5", [148.0, 210.0]),
        ("a6", [105.0, 148.0]),
        ("b5", [176.0, 250.0]),
        ("16k", [185.0, 260.0]),
        ("letter", [215.9, 279.4]),
        ("legal", [215.9, 355.6]),
    ];

    /// A name such as `a5` or `letter`, or a width and a height: `300x200` in millimetres, `15x21cm` or `6x9in`.
    pub fn named(name: &str) -> Result<Self, Error> {
        let text = fold(name).to_lowercase().replace(' ', "");
        let known = Self::NAMED.iter().find(|(known, _)| *known == text).map(|&(_, sides)| sides);
        let Some([width, height]) = known.or_else(|| Self::measured(&text)) else {
            let names = Self::NAMED.map(|(name, _)| name).join(", ");
            return Err(Error::new(message!("no-such-paper", name)).with_hint(message!("no-such-paper-hint", names)));
        };
        Ok(Self { width, height })
    }

    fn measured(text: &str) -> Option<[f64; 2]> {
        let units = [("mm", 1.0), ("cm", 10.0), ("in", MILLIMETRES_PER_INCH)];
        let (unit, scale) = units.into_iter().find(|(unit, _)| text.ends_with(unit)).unwrap_or(units[0]);
        let side = |side: &str| {
            let length = side.trim_end_matches(unit).parse::<f64>().ok()? * scale;
            (length > 0.0 && length.is_finite()).then_some(length)
        };
        let (width, height) = text.split_once(['x', '×', '*']).unwrap_or((text, text));
        Some([side(width)?, side(height)?])
    }

    /// Its width and its height, in millimetres.
    pub fn millimetres(self) -> [f64; 2] {
        [self.width, self.height]
    }
}

/// How a [`Book`](crate::Book) is laid out. The default is A4 in colour, with no title and with the answers.
#[derive(Clone, Debug)]
pub struct PageSetup {
    pub(super) title: String,
    paper: Paper,
    pub(super) per_page: Option<usize>,
    pub(super) is_black_and_white: bool,
    pub(super) has_answers: bool,
    pub(super) only_page: Option<usize>,
}

impl Default for PageSetup {
    fn default() -> Self {
        Self {
            title: String::new(),
            paper: Paper::A4,
            per_page: None,
            is_black_and_white: false,
            has_answers: true,
            only_page: None,
        }
    }
}

impl PageSetup {
    /// The default setup.
    pub fn new() -> Self {
        Self::default()
    }

    /// What heads the first page, and stands at the foot of the others.
    #[must_use]
    pub fn title(self, title: &str) -> Self {
        Self { title: printable(&title.split_whitespace().collect::<Vec<_>>().join(" ")).into_owned(), ..self }
    }

    /// The size of the pages.
    #[must_use]
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// How many puzzles a page has. By default it has up to six, and as many as leave room to write in their cells.
    #[must_use]
    pub fn per_page(self, puzzles: usize) -> Self {
        Self { per_page: Some(puzzles), ..self }
    }

    /// Whether there are only black, white and greys.
    #[must_use]
    pub fn black_and_white(self, is_black_and_white: bool) -> Self {
        Self { is_black_and_white, ..self }
    }

    /// Whether the answers are at the back.
    #[must_use]
    pub fn answers(self, has_answers: bool) -> Self {
        Self { has_answers, ..self }
    }

    /// Only this page, counting from 1.
    #[must_use]
    pub fn page(self, page: usize) -> Self {
        Self { only_page: Some(page), ..self }
    }

    /// Refuses what cannot be laid out. A front end can ask before it spends time on the puzzles.
    pub fn check(&self) -> Result<(), Error> {
        const MOST_PER_PAGE: usize = 24;
        const SIDES: std::ops::RangeInclusive<f64> = 70.0..=1200.0;
        if self.per_page.is_some_and(|puzzles| !(1..=MOST_PER_PAGE).contains(&puzzles)) {
            return Err(Error::new(message!("bad-per-page", most = MOST_PER_PAGE)));
        }
        if !self.paper.millimetres().iter().all(|side| SIDES.contains(side)) {
            let error = Error::new(message!("bad-paper", least = *SIDES.start() as i64, most = *SIDES.end() as i64));
            return Err(error.with_hint(message!("bad-paper-hint")));
        }
        Ok(())
    }

    /// In whole pixels, so that a browser's cuts between pages do not drift.
    pub(super) fn size(&self) -> Point {
        let [width, height] = self.exact_size();
        (width.floor(), height.floor())
    }

    pub(super) fn exact_size(&self) -> [f64; 2] {
        // The sum undoes the error of dividing, which would take a pixel from 11 inches.
        self.paper.millimetres().map(|side| side / MILLIMETRES_PER_INCH * PIXELS_PER_INCH + 1e-9)
    }
}
