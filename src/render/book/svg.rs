//! SVG has no pages, so they stand one under another. A style rule tells a browser where to cut, and Inkscape has
//! elements of its own for that.

use std::fmt::Write;

use super::Pages;
use super::setup::PIXELS_PER_INCH;
use crate::Error;
use crate::base::limits;
use crate::base::text::xml_text;
use crate::render::svg::{Figure, ROOT_STYLE};

impl Pages {
    pub fn to_svg(&self) -> Result<String, Error> {
        limits::SVG_BYTES.check(self.figures.iter().map(Figure::bytes).sum::<usize>())?;
        let ([width, height], mut all, mut outlines) = (self.size.map(f64::floor), Figure::default(), String::new());
        for (index, page) in self.figures.iter().enumerate() {
            let (top, label) = (index as f64 * height, self.label_of_page(index));
            all.place((0.0, top), 1.0, page);
            let _ = write!(
                outlines,
                r#"<inkscape:page x="0" y="{top}" width="{width}" height="{height}" inkscape:label="{label}"/>"#
            );
        }
        let title = xml_text(&self.title);
        // The viewer's font has the colours of emoji, so only the viewer can take them out.
        let greying = if self.is_black_and_white { " text { filter: grayscale(1) }" } else { "" };
        let length = height * self.figures.len() as f64;
        let [width_in, height_in, length_in] = [width, height, length].map(|pixels| pixels / PIXELS_PER_INCH);
        let head = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd" width="{width_in}in" height="{length_in}in" viewBox="0 0 {width} {length}" {ROOT_STYLE}>
<title>{title}</title>
<style>@page {{ size: {width_in}in {height_in}in; margin: 0 }}{greying}</style>
<sodipodi:namedview>{outlines}</sodipodi:namedview>
<rect width="{width}" height="{length}" fill="white"/>
"#
        );
        Ok([head.as_str()].into_iter().chain(all.markup()).chain(["</svg>\n"]).collect())
    }

    /// The heading of the last section to have started, as the value of an attribute.
    fn label_of_page(&self, index: usize) -> String {
        let section = self.sections.iter().rfind(|(_, first_page)| *first_page <= index);
        section.map_or_else(String::new, |(heading, _)| xml_text(heading).replace('"', "&quot;"))
    }
}
