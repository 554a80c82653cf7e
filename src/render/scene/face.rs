//! A face is all that is drawn in one cell, or at a point between cells.

use std::borrow::Cow;

use crate::base::text::printable;
use crate::geometry::Cell;
use crate::model::Colour;
use crate::render::paint::Paint;

#[derive(Default)]
pub(crate) struct Face<'a> {
    pub fill: Option<Paint>,
    /// Whether the fill is that of a loose counter, which is smaller than its cell.
    pub is_counter: bool,
    /// A mark on the rim of a counter.
    pub badge: Option<Cow<'a, str>>,
    /// Whether the fill is one that a `show` asks for, and not that of a piece.
    pub is_painted: bool,
    pub tone: Option<Tone>,
    pub disc: Option<Disc>,
    pub middle: Option<Writing<'a>>,
    pub corner: Option<Writing<'a>>,
    pub motif: Option<Box<(Motif, Hand)>>,
    /// The values that it may still have, where they are pencilled in.
    pub candidates: Vec<String>,
    /// Known to be false, in a picture where other places are still open.
    pub is_ruled_out: bool,
    /// Whether that was a player's finding in a cell with a clue, which leaves no room for a cross.
    pub is_ringed: bool,
    /// Crossed out, as a cell that no piece will cover.
    pub is_gap: bool,
    /// Whether an explanation argues from this cell, and whether it arrives at what is in it.
    pub is_cause: bool,
    pub is_new: bool,
}

impl<'a> Face<'a> {
    /// A clue makes way for a different value, and moves to the corner.
    pub(super) fn write_middle(&mut self, text: Cow<'a, str>, hand: Hand) {
        if self.disc.is_some_and(|disc| disc.looks_like(&text)) {
            return;
        }
        if self.middle.is_some() && hand == Hand::Found && self.corner.is_none() {
            self.corner = self.middle.take_if(|old| old.hand == Hand::Given && old.text != text);
        }
        write(&mut self.middle, text, hand);
    }

    /// A solution that repeats a given stone leaves it as it is printed.
    pub(super) fn put_disc(&mut self, disc: Disc) {
        self.middle.take_if(|writing| disc.looks_like(&writing.text));
        if self.disc.is_none_or(|old| old.colour != disc.colour || disc.hand == Hand::Given) {
            self.disc = Some(disc);
        }
    }

    /// Whether it has no stone, no writing, no motif and no candidates.
    pub fn is_bare(&self) -> bool {
        self.middle.is_none()
            && self.corner.is_none()
            && self.disc.is_none()
            && self.motif.is_none()
            && self.candidates.is_empty()
    }
}

/// Adds to what is written there, unless that already says it.
pub(super) fn write<'a>(place: &mut Option<Writing<'a>>, text: Cow<'a, str>, hand: Hand) {
    match place {
        _ if text.is_empty() => {}
        Some(old) if old.text == text => {}
        Some(old) => old.text = clipped(&format!("{} {text}", old.text)).into_owned().into(),
        None => *place = Some(Writing { text, hand }),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tone {
    /// Part of the puzzle.
    Wall,
    /// Part of the solution.
    Shaded,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Disc {
    pub colour: Colour,
    pub hand: Hand,
    pub is_small: bool,
}

impl Disc {
    pub(super) fn new(colour: Colour, hand: Hand) -> Self {
        Self { colour, hand, is_small: false }
    }

    fn looks_like(self, text: &str) -> bool {
        matches!((self.colour, text), (Colour::BLACK, "●") | (Colour::WHITE, "○"))
    }
}

/// What is laid out over the whole of a cell.
pub(crate) enum Motif {
    /// Below and above a diagonal.
    Halves([String; 2]),
    Several(Vec<String>),
    /// Up, down, left and right.
    Compass([String; 4]),
    /// The number may be empty.
    Pointer {
        number: String,
        arrow: char,
        step: Cell,
    },
    /// The half of a square that has this corner, counted clockwise from the top left.
    Triangle(usize),
    /// It falls if it runs from the top left to the bottom right.
    Diagonal {
        falls: bool,
    },
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Writing<'a> {
    pub text: Cow<'a, str>,
    pub hand: Hand,
}

/// Who wrote something.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hand {
    /// The puzzle's setter.
    Given,
    /// Its solver.
    Found,
    /// Neither: it is a piece's name.
    Caption,
}

/// A label that is safe to print, and short enough to draw in a cell.
pub(crate) fn clipped(label: &str) -> Cow<'_, str> {
    const LONGEST: usize = 16;
    if label.len() <= LONGEST && label.bytes().all(|byte| byte.is_ascii_graphic()) {
        return label.into();
    }
    let label = printable(label);
    if label.chars().count() > LONGEST { label.chars().take(LONGEST - 1).chain(['…']).collect() } else { label }
}
