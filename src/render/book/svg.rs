//! SVG has no pages, so they stand one under another. A style rule tells a browser where to cut, and Inkscape has
//! elements of its own for that.

use std::fmt::Write;

use super::Pages;
use super::setup::PIXELS_PER_INCH;
use crate::Error;
use crate::base::limits;
use crate::render::svg::{Figure, ROOT_STYLE};

impl Pages {
    pub fn to_svg(&self) -> Result<String, Error> {
        limits::SVG_BYTES.check(self.figures.iter().map(Figure::bytes).sum::<usize>())?;
        let ([width, height], mut all, mut outlines) = (self.size.map(f64::floor), Figure::default(), String::new());
        for (page, top) in self.figures.iter().zip((0..).map(|index| f64::from(index) * height)) {
            all.place((0.0, top), 1.0, page);
            let _ = write!(outlines, r#"<inkscape:page x="0" y="{top}" width="{width}" height="{height}"/>"#);
        }
        let length = height * self.figures.len() as f64;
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
