//! A paint is a colour as a picture needs it: shaded, on a terminal, and with an ink that can be read on it.

use super::svg::INK;
use crate::model::Colour;

/// Light colours for the pieces that have none of their own.
pub(crate) const PALETTE: [Paint; 13] = [
    Paint::light(0xf59c9c, 217),
    Paint::light(0x8fc7f2, 117),
    Paint::light(0xf7d774, 222),
    Paint::light(0x9bd9a0, 114),
    Paint::light(0xc9a7ee, 183),
    Paint::light(0xf9b277, 215),
    Paint::light(0x7fdcd4, 116),
    Paint::light(0xf3a6d6, 218),
    Paint::light(0xcfe07a, 149),
    Paint::light(0xa5aef0, 147),
    Paint::light(0xd9b899, 180),
    Paint::light(0xb9cbd3, 152),
    Paint::light(0xf6f0b0, 229),
];

/// The levels of each channel in a terminal's cube of colours, which starts at number 16.
const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
/// Below this luminance, white has more contrast with a colour than [`INK`] has.
const DARKEST_UNDER_INK: f64 = 0.23;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Paint {
    pub colour: Colour,
    /// The nearest of a terminal's 256 colours.
    pub terminal: u8,
    pub is_dark: bool,
}

impl Colour {
    /// The light that a screen gives is a channel's level to this power.
    pub(super) const GAMMA: f64 = 2.2;

    /// From 0 for black to 1 for white.
    pub(super) fn luminance(self) -> f64 {
        let light = self.0.map(|level| (f64::from(level) / 255.0).powf(Self::GAMMA));
        0.2126 * light[0] + 0.7152 * light[1] + 0.0722 * light[2]
    }
}

impl Paint {
    /// For what no piece covers.
    pub const BARE: Self = Self::light(0xfbf8f1, 231);
    /// For what stands in the way of pieces.
    pub const BLOCKER: Self = Self { is_dark: true, ..Self::light(0x4a525c, 239) };
    /// For the cells that an explanation argues from.
    pub const HIGHLIGHTER: Self = Self::light(0xffd83d, 229);

    const fn light(code: u32, terminal: u8) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self { colour: Colour([red, green, blue]), terminal, is_dark: false }
    }

    pub fn of(colour: Colour) -> Self {
        Self { colour, terminal: nearest_on_terminal(colour), is_dark: colour.luminance() < DARKEST_UNDER_INK }
    }

    /// Whether a line of [`INK`] is lost on it.
    pub fn hides_ink(self) -> bool {
        self.colour.0.iter().all(|&level| level <= 0x90)
    }

    /// The colour of text on it.
    pub fn ink(self) -> &'static str {
        if self.is_dark { "white" } else { INK }
    }

    pub fn terminal_ink(self) -> u8 {
        if self.is_dark { 231 } else { 16 }
    }

    /// Mixed with this share of black.
    pub fn shaded(self, share: f64) -> Self {
        self.mixed(0.0, share)
    }

    /// Mixed with this share of white.
    pub fn faded(self, share: f64) -> Self {
        self.mixed(255.0, share)
    }

    fn mixed(self, grey: f64, share: f64) -> Self {
        Self::of(Colour(self.colour.0.map(|level| (f64::from(level) * (1.0 - share) + grey * share).round() as u8)))
    }
}

/// The first 16 are left out, since each terminal has its own.
fn nearest_on_terminal(Colour(wanted): Colour) -> u8 {
    let steps = wanted.map(|level| (0..6).min_by_key(|&step| CUBE_LEVELS[step].abs_diff(level)).unwrap_or(0));
    let in_cube = (16 + 36 * steps[0] + 6 * steps[1] + steps[2], steps.map(|step| CUBE_LEVELS[step]));
    let greys = (0..24).map(|step| (232 + step, [8 + 10 * step as u8; 3]));
    let distance = |found: &[u8; 3]| (0..3).map(|at| u32::from(found[at].abs_diff(wanted[at])).pow(2)).sum::<u32>();
    std::iter::once(in_cube).chain(greys).min_by_key(|(_, found)| distance(found)).unwrap_or(in_cube).0 as u8
}
