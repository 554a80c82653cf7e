//! A finished figure in black, white and greys.

use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Figure;
use crate::model::Colour;

/// The brightness of ink, which becomes black, and of a tray's paper, which becomes white.
const DARKEST: f64 = 48.0;
const LIGHTEST: f64 = 245.0;

impl Figure {
    pub(crate) fn in_grey(&self) -> Self {
        let (mut markup, mut known) = (String::with_capacity(self.bytes()), FxHashMap::default());
        for (part, is_colour) in self.parts_and_colours() {
            if is_colour {
                markup.push_str(known.entry(part).or_insert_with(|| as_grey(part)));
            } else {
                markup.push_str(part);
            }
        }
        let mut figure = Self::new(self.width, self.height);
        figure.element(format_args!("{}", markup.trim_end()));
        figure
    }

    /// Whether two of its bright colours could not be told apart in grey.
    pub(crate) fn has_colours_alike_in_grey(&self) -> bool {
        const LEAST_SATURATION: u8 = 64;
        const LEAST_DIFFERENCE: u8 = 48;
        let colours = self.parts_and_colours().filter(|(_, is_colour)| *is_colour).map(|(colour, _)| colour);
        let is_bright =
            |[red, green, blue, _]: &[u8; 4]| red.max(green).max(blue) - red.min(green).min(blue) >= LEAST_SATURATION;
        let colours = colours.collect::<BTreeSet<_>>().into_iter().filter_map(channels).filter(is_bright);
        colours.map(grey).sorted().tuple_windows().any(|(darker, lighter)| lighter - darker < LEAST_DIFFERENCE)
    }

    /// Its markup in parts, each with whether it is a colour. Each element has a line, and its text comes after the
    /// first `>`, so nothing that a user wrote is taken for a colour.
    fn parts_and_colours(&self) -> impl Iterator<Item = (&str, bool)> {
        self.markup().flat_map(|part| part.split_inclusive('\n')).flat_map(|line| {
            let (tag, text) = line.split_at(line.find('>').unwrap_or(0));
            tag.split_inclusive('"')
                .flat_map(|part| match part.strip_suffix('"').filter(|value| value.starts_with('#')) {
                    Some(colour) => [(colour, true), ("\"", false)],
                    None => [(part, false), ("", false)],
                })
                .chain([(text, false)])
        })
    }
}

/// Red, green, blue and opacity.
pub(crate) fn channels(colour: &str) -> Option<[u8; 4]> {
    csscolorparser::parse(colour).ok().map(|colour| colour.to_rgba8())
}

/// It goes by luminance, as the choice of ink does, so what was legible on the colour is legible on the grey.
pub(crate) fn grey([red, green, blue, _]: [u8; 4]) -> u8 {
    let brightness = 255.0 * Colour([red, green, blue]).luminance().powf(1.0 / Colour::GAMMA);
    (255.0 * (brightness - DARKEST) / (LIGHTEST - DARKEST)).round() as u8
}

fn as_grey(colour: &str) -> String {
    let channels = channels(colour).unwrap_or([0, 0, 0, u8::MAX]);
    let opacity = if channels[3] == u8::MAX { String::new() } else { format!("{:02x}", channels[3]) };
    format!("#{0:02x}{0:02x}{0:02x}{opacity}", grey(channels))
}
