//! Paints the elements that [`Figure`] writes, and no others, on a page of a PDF.

use std::collections::BTreeSet;

use itertools::Itertools;
use pdf_writer::types::{LineCapStyle, LineJoinStyle, TextRenderingMode};
use pdf_writer::{Content, Name, Str};
use roxmltree::Node;

use super::fonts::{Glyph, Shape, TypeCase};
use crate::render::svg::{Figure, channels};

pub(super) const POINTS_PER_PIXEL: f32 = 0.75;
/// A Bézier curve is nearest to a quarter circle if its handles are this much of the radius.
const HANDLE: f32 = 0.5523;
const OPAQUE: u8 = u8::MAX;

pub(super) fn font_name(index: usize) -> String {
    format!("F{index}")
}

pub(super) fn emoji_name(index: usize) -> String {
    format!("E{index}")
}

pub(super) fn opacity_name([fill, stroke]: [u8; 2]) -> String {
    format!("O{fill}-{stroke}")
}

pub(super) struct Painter<'a> {
    pub type_case: TypeCase<'a>,
    /// Each pair of opacities for filling and stroking that has been used.
    pub opacities: BTreeSet<[u8; 2]>,
    content: Content,
}

fn numbers(text: &str) -> impl Iterator<Item = f32> {
    text.split([' ', '(', ')']).filter_map(|word| word.parse().ok())
}

fn number(element: Node<'_, '_>, attribute: &str) -> f32 {
    element.attribute(attribute).and_then(|text| text.parse().ok()).unwrap_or(0.0)
}

fn colour(element: Node<'_, '_>, attribute: &str) -> Option<[u8; 4]> {
    element.attribute(attribute).filter(|&name| name != "none").and_then(channels)
}

impl<'a> Painter<'a> {
    pub fn new(type_case: TypeCase<'a>) -> Self {
        Self { type_case, opacities: BTreeSet::new(), content: Content::new() }
    }

    /// The operators that paint one page, whose `height` is in points.
    pub fn page(&mut self, figure: &Figure, height: f32) -> Vec<u8> {
        let markup: String = ["<g>"].into_iter().chain(figure.markup()).chain(["</g>"]).collect();
        let document = roxmltree::Document::parse(&markup).expect("a figure escapes all its text");
        // PDF measures from the bottom up.
        self.content.transform([POINTS_PER_PIXEL, 0.0, 0.0, -POINTS_PER_PIXEL, 0.0, height]);
        self.content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        self.group(document.root_element());
        std::mem::replace(&mut self.content, Content::new()).finish().into_vec()
    }

    fn group(&mut self, group: Node<'_, '_>) {
        self.content.save_state();
        if let Some(transform) = group.attribute("transform") {
            self.transform(transform);
        }
        if let Some(dashes) = group.attribute("stroke-dasharray") {
            self.content.set_dash_pattern(numbers(dashes), 0.0).set_line_cap(LineCapStyle::ButtCap);
        }
        for element in group.children().filter(Node::is_element) {
            match element.tag_name().name() {
                "g" => self.group(element),
                "text" => self.text(element),
                _ => self.shape(element),
            }
        }
        self.content.restore_state();
    }

    /// It is `rotate(degrees x y)` or `translate(x y) scale(factor)`.
    fn transform(&mut self, transform: &str) {
        let (first, second, third) =
            numbers(transform).collect_tuple().expect("a figure's transforms have three numbers");
        if transform.starts_with("rotate") {
            let ((sin, cos), x, y) = (first.to_radians().sin_cos(), second, third);
            self.content.transform([cos, sin, -sin, cos, x - x * cos + y * sin, y - x * sin - y * cos]);
        } else {
            self.content.transform([third, 0.0, 0.0, third, first, second]);
        }
    }

    /// A grey is written as one, so that a press prints it in black ink alone.
    fn set_colours(&mut self, fill: Option<[u8; 4]>, stroke: Option<[u8; 4]>) {
        let levels = |colour: [u8; 4]| colour.map(|level| (f32::from(level) / 0.255).round() / 1000.0);
        match fill.map(levels) {
            Some([red, green, blue, _]) if red == green && green == blue => _ = self.content.set_fill_gray(red),
            Some([red, green, blue, _]) => _ = self.content.set_fill_rgb(red, green, blue),
            None => {}
        }
        match stroke.map(levels) {
            Some([red, green, blue, _]) if red == green && green == blue => _ = self.content.set_stroke_gray(red),
            Some([red, green, blue, _]) => _ = self.content.set_stroke_rgb(red, green, blue),
            None => {}
        }
    }

    fn shape(&mut self, shape: Node<'_, '_>) {
        let thickness = number(shape, "stroke-width");
        let (fill, stroke) = (colour(shape, "fill"), colour(shape, "stroke").filter(|_| thickness > 0.0));
        let opacities = [fill, stroke].map(|colour| colour.map_or(OPAQUE, |colour| colour[3]));
        let is_see_through = opacities != [OPAQUE; 2];
        if is_see_through {
            self.opacities.insert(opacities);
            self.content.save_state().set_parameters(Name(opacity_name(opacities).as_bytes()));
        }
        self.set_colours(fill, stroke);
        if stroke.is_some() {
            self.content.set_line_width(thickness);
        }
        match shape.tag_name().name() {
            "path" => self.path(shape.attribute("d").unwrap_or("")),
            "circle" => {
                let [x, y, radius] = ["cx", "cy", "r"].map(|name| number(shape, name));
                self.rounded_square([x - radius, y - radius, 2.0 * radius, radius]);
            }
            "rect" => self.rounded_square(["x", "y", "width", "rx"].map(|name| number(shape, name))),
            other => unreachable!("a figure has no `{other}`"),
        }
        match (fill, stroke) {
            (Some(_), Some(_)) => self.content.fill_nonzero_and_stroke(),
            (Some(_), None) => self.content.fill_nonzero(),
            (None, Some(_)) => self.content.stroke(),
            (None, None) => self.content.end_path(),
        };
        if is_see_through {
            self.content.restore_state();
        }
    }

    fn path(&mut self, data: &str) {
        for run in data.split('M').skip(1) {
            let points = run.trim_end_matches('Z').split('L').filter_map(|point| numbers(point).collect_tuple());
            for (index, (x, y)) in points.enumerate() {
                if index == 0 {
                    self.content.move_to(x, y);
                } else {
                    self.content.line_to(x, y);
                }
            }
            if run.ends_with('Z') {
                self.content.close_path();
            }
        }
    }

    /// A circle is one whose corners meet.
    fn rounded_square(&mut self, [left, top, side, radius]: [f32; 4]) {
        let (right, bottom, inset) = (left + side, top + side, radius * (1.0 - HANDLE));
        let content = self.content.move_to(left + radius, top).line_to(right - radius, top);
        content.cubic_to(right - inset, top, right, top + inset, right, top + radius).line_to(right, bottom - radius);
        content.cubic_to(right, bottom - inset, right - inset, bottom, right - radius, bottom);
        content.line_to(left + radius, bottom);
        content.cubic_to(left + inset, bottom, left, bottom - inset, left, bottom - radius).line_to(left, top + radius);
        content.cubic_to(left, top + inset, left + inset, top, left + radius, top).close_path();
    }

    fn text(&mut self, element: Node<'_, '_>) {
        let is_bold = element.has_attribute("font-weight");
        let glyphs = self.type_case.set(element.text().unwrap_or(""), is_bold);
        let [x, y, size] = ["x", "y", "font-size"].map(|name| number(element, name));
        let width = size * glyphs.iter().map(|glyph| glyph.advance).sum::<f32>();
        let mut left = match element.attribute("text-anchor") {
            Some("start") => x,
            Some("end") => x - width,
            _ => x - width / 2.0,
        };
        let font = |glyph: &Glyph| if let Shape::Outline { font, .. } = glyph.shape { Some(font) } else { None };
        for run in glyphs.chunk_by(|glyph, next| font(glyph).is_some() && font(glyph) == font(next)) {
            let start = [(100.0 * left).round() / 100.0, y];
            match run[0].shape {
                Shape::Outline { font, is_bold: has_bold, .. } => {
                    self.letters(run, font, start, size, colour(element, "fill"), is_bold && !has_bold);
                }
                Shape::Emoji { index, height } => {
                    // Its middle is level with the middle of a capital.
                    let (width, height) = (size * run[0].advance, size * height);
                    let frame = [width, 0.0, 0.0, -height, start[0], y - 0.35 * size + height / 2.0];
                    self.content.save_state().transform(frame).x_object(Name(emoji_name(index).as_bytes()));
                    self.content.restore_state();
                }
            }
            left += size * run.iter().map(|glyph| glyph.advance).sum::<f32>();
        }
    }

    /// A font that has no bold of its own `is_thickened`, by stroking it as well as filling it.
    fn letters(
        &mut self,
        run: &[Glyph],
        font: usize,
        [x, y]: [f32; 2],
        size: f32,
        ink: Option<[u8; 4]>,
        is_thickened: bool,
    ) {
        const THICKENING: f32 = 0.03;
        self.set_colours(ink, ink.filter(|_| is_thickened));
        if is_thickened {
            self.content.set_line_width(THICKENING * size).set_text_rendering_mode(TextRenderingMode::FillStroke);
        }
        let code = |glyph: &Glyph| if let Shape::Outline { code, .. } = glyph.shape { Some(code) } else { None };
        let codes = run.iter().filter_map(code).flat_map(u16::to_be_bytes).collect_vec();
        self.content.begin_text().set_text_matrix([1.0, 0.0, 0.0, -1.0, x, y]);
        self.content.set_font(Name(font_name(font).as_bytes()), size).show(Str(&codes)).end_text();
        if is_thickened {
            self.content.set_text_rendering_mode(TextRenderingMode::Fill);
        }
    }
}
