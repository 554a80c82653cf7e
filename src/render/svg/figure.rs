//! A figure is a part of an SVG document, made of a few shapes. All text goes through [`Figure::text`], which escapes it.

use std::fmt::{self, Write};
use std::sync::Arc;

use crate::base::text::{width, xml_text};

pub(crate) const INK: &str = "#26303a";
pub(crate) const ACCENT: &str = "#d1302f";
/// For what a solver writes in.
pub(crate) const PEN: &str = "#1d5bbf";
/// Grey, but dark enough to read.
pub(crate) const GREY: &str = "#5f6b76";
pub(crate) const FAINT: &str = "#c9c4b8";
pub(crate) const PAPER: &str = "#fbf8f1";
/// The side of a square cell.
pub(crate) const UNIT: f64 = 44.0;
const GAP: f64 = 24.0;
/// The attributes that every figure takes for granted.
pub(crate) const ROOT_STYLE: &str =
    r#"font-family="sans-serif" text-anchor="middle" stroke-linejoin="round" stroke-linecap="round""#;

pub(crate) type Point = (f64, f64);

/// A drawing with its top left at the origin.
#[derive(Default)]
pub(crate) struct Figure {
    pub(crate) width: f64,
    pub(crate) height: f64,
    /// The markup is these parts and then `body`. They are shared, so that placing a large figure copies little.
    parts: Vec<Arc<str>>,
    body: String,
}

#[derive(Clone, Copy)]
pub(crate) struct Font {
    pub size: f64,
    /// The text shrinks to fit this width.
    pub room: f64,
    pub bold: bool,
    pub colour: &'static str,
}

impl Font {
    pub const fn new(size: f64, room: f64) -> Self {
        Self { size, room, bold: false, colour: INK }
    }

    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub fn width_of(self, text: &str) -> f64 {
        0.62 * self.size * width(text) as f64
    }
}

impl Figure {
    pub(crate) fn new(width: f64, height: f64) -> Self {
        Self { width, height, ..Self::default() }
    }

    /// `markup` must hold none of the user's text. A new sort of element needs its like in `pdf/painter.rs`.
    pub(super) fn element(&mut self, markup: fmt::Arguments<'_>) {
        let _ = writeln!(self.body, "{markup}");
    }

    /// Lines through the points of each run, filled if `fill` is a colour.
    pub(crate) fn path(
        &mut self,
        runs: impl IntoIterator<Item = Vec<Point>>,
        fill: &str,
        stroke: &str,
        stroke_width: f64,
    ) {
        let (mut data, stroke_width) = (String::new(), rounded(stroke_width));
        for run in runs {
            for (index, (x, y)) in run.into_iter().enumerate() {
                let _ = write!(data, "{}{} {}", if index == 0 { "M" } else { "L" }, rounded(x), rounded(y));
            }
            data += if fill == "none" { "" } else { "Z" };
        }
        if !data.is_empty() {
            self.element(format_args!(
                r#"<path d="{data}" fill="{fill}" stroke="{stroke}" stroke-width="{stroke_width}"/>"#
            ));
        }
    }

    /// Like [`Self::path`], in dashes and gaps of these lengths.
    pub(crate) fn dashes(&mut self, runs: Vec<Vec<Point>>, stroke: &str, stroke_width: f64, [dash, gap]: [f64; 2]) {
        if !runs.is_empty() {
            self.element(format_args!(r#"<g stroke-dasharray="{dash} {gap}" stroke-linecap="butt">"#));
            self.path(runs, "none", stroke, stroke_width);
            self.element(format_args!("</g>"));
        }
    }

    pub(crate) fn circle(&mut self, (x, y): Point, radius: f64, fill: &str, stroke: &str, stroke_width: f64) {
        let (x, y, radius) = (rounded(x), rounded(y), rounded(radius));
        let line = if stroke == "none" {
            String::new()
        } else {
            format!(r#" stroke="{stroke}" stroke-width="{stroke_width}""#)
        };
        self.element(format_args!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"{line}/>"#));
    }

    pub(crate) fn rounded_square(&mut self, (x, y): Point, side: f64, fill: &str, stroke: &str, stroke_width: f64) {
        let (x, y, radius) = (rounded(x - side / 2.0), rounded(y - side / 2.0), rounded(side / 7.0));
        self.element(format_args!(
            r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" rx="{radius}" fill="{fill}" stroke="{stroke}" stroke-width="{stroke_width}"/>"#
        ));
    }

    /// The point is its middle.
    pub(crate) fn text(&mut self, middle: Point, text: &str, font: Font) {
        self.anchored_text(middle, "", text, font);
    }

    /// The point is the middle of its left end.
    pub(crate) fn text_from(&mut self, start: Point, text: &str, font: Font) {
        self.anchored_text(start, r#" text-anchor="start""#, text, font);
    }

    /// The point is the middle of its right end.
    pub(crate) fn text_up_to(&mut self, end: Point, text: &str, font: Font) {
        self.anchored_text(end, r#" text-anchor="end""#, text, font);
    }

    fn anchored_text(&mut self, (x, y): Point, anchor: &str, text: &str, font: Font) {
        if text.is_empty() {
            return;
        }
        let size = font.size * (font.room / font.width_of(text)).min(1.0);
        let escaped = xml_text(text);
        let (weight, colour) = (if font.bold { r#" font-weight="bold""# } else { "" }, font.colour);
        let (x, y, size) = (rounded(x), rounded(y + 0.35 * size), rounded(size));
        self.element(format_args!(
            r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}"{weight}{anchor}>{escaped}</text>"#
        ));
    }

    pub(crate) fn markup(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().map(|part| &**part).chain([self.body.as_str()])
    }

    /// The length of its markup.
    pub(crate) fn bytes(&self) -> usize {
        self.markup().map(str::len).sum()
    }

    /// Turned clockwise about its middle.
    pub(crate) fn turned_text(&mut self, (x, y): Point, degrees: f64, text: &str, font: Font) {
        self.element(format_args!(r#"<g transform="rotate({} {} {})">"#, rounded(degrees), rounded(x), rounded(y)));
        self.text((x, y), text, font);
        self.element(format_args!("</g>"));
    }

    /// Adds another figure under what is there, unless it is empty.
    pub(crate) fn put_below(&mut self, other: &Self, gap: f64) {
        if other.height > 0.0 {
            self.place((0.0, if self.height > 0.0 { self.height + gap } else { 0.0 }), 1.0, other);
        }
    }

    /// Adds another figure, and grows to hold it.
    pub(crate) fn place(&mut self, (x, y): Point, scale: f64, other: &Self) {
        self.element(format_args!("<g transform=\"translate({} {}) scale({scale})\">", rounded(x), rounded(y)));
        self.parts.push(std::mem::take(&mut self.body).into());
        self.parts.extend(other.parts.iter().cloned().chain([other.body.as_str().into()]));
        self.body.push_str("</g>\n");
        self.width = self.width.max(x + scale * other.width);
        self.height = self.height.max(y + scale * other.height);
    }

    pub(crate) fn scaled(&self, scale: f64) -> Self {
        let mut scaled = Self::default();
        scaled.place((0.0, 0.0), scale, self);
        scaled
    }

    /// Figures from left to right, in rows no wider than `most_width` where they can be.
    pub(crate) fn flowed(figures: &[Self], most_width: f64, gap: f64) -> Self {
        let (mut all, mut at) = (Self::default(), (0.0, 0.0));
        for figure in figures {
            if at.0 > 0.0 && at.0 + figure.width > most_width {
                at = (0.0, all.height + gap);
            }
            all.place(at, 1.0, figure);
            at.0 += figure.width + gap;
        }
        all
    }

    pub(crate) fn captioned(self, caption: &str) -> Self {
        self.under(caption, Font::new(15.0, f64::INFINITY))
    }

    pub(crate) fn under(self, heading: &str, font: Font) -> Self {
        let mut headed = Self::new(self.width.max(font.width_of(heading)), 0.0);
        headed.text((headed.width / 2.0, 0.6 * font.size), heading, font);
        headed.place(((headed.width - self.width) / 2.0, 1.7 * font.size), 1.0, &self);
        headed
    }
}

/// The corners of a rectangle of this size, back to the first.
pub(crate) fn rectangle((left, top): Point, (width, height): Point) -> Vec<Point> {
    vec![(left, top), (left + width, top), (left + width, top + height), (left, top + height), (left, top)]
}

fn rounded(length: f64) -> f64 {
    (length * 10.0).round() / 10.0
}

/// A whole document: the figures under a title, in about the proportions of a printed page.
pub(crate) fn sheet(title: &str, figures: &[Figure]) -> String {
    Document::sheet(title, figures).to_string()
}

/// An SVG file. `Display` writes it part by part, so it is never in memory twice.
pub(crate) struct Document(Figure);

impl Document {
    /// Enough for half a stroke, and for a finger on an outer edge.
    const NARROW_MARGIN: f64 = 12.0;

    /// One figure, with no title and little around it.
    pub fn untitled(figure: &Figure) -> Self {
        let mut page = Figure::default();
        page.place(Self::untitled_point((0.0, 0.0)), 1.0, figure);
        let unused = GAP - Self::NARROW_MARGIN;
        Self(Figure { width: page.width - unused, height: page.height - unused, ..page })
    }

    /// Where a point of that figure lies in it.
    pub fn untitled_point((x, y): (f64, f64)) -> (f64, f64) {
        (x + Self::NARROW_MARGIN, y + Self::NARROW_MARGIN)
    }

    pub fn sheet(title: &str, figures: &[Figure]) -> Self {
        let area: f64 = figures.iter().map(|figure| (figure.width + GAP) * (figure.height + GAP)).sum();
        let content = Figure::flowed(figures, (area / 1.3).sqrt().max(1100.0), 1.5 * GAP)
            .under(title, Font::new(20.0, f64::INFINITY).bold());
        let mut page = Figure::default();
        page.place((GAP, GAP), 1.0, &content);
        Self(page)
    }
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let page = &self.0;
        let (width, height) = ((page.width + GAP).ceil(), (page.height + GAP).ceil());
        let open = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" {ROOT_STYLE}>"#
        );
        writeln!(f, "{open}\n<rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>")?;
        page.markup().chain(["</svg>\n"]).try_for_each(|part| f.write_str(part))
    }
}
