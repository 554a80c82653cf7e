//! A canvas is a sheet of terminal characters, on which lines of several weights can meet.
//!
//! Each character is a number. A line has a bit for each of its arms, so strokes combine with `|` in any order, and one
//! table turns the sum into a box character.

use std::fmt::Write;
use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use crate::geometry::{Spot, Stroke};
use crate::render::paint::Paint;

/// The four lowest bits are the arms of a line, the next four are those of them that are heavy, and [`DOUBLE`] makes
/// them all double. The other constants say what else it can be.
pub(super) type Code = u32;

pub(super) const UP: u8 = 1;
pub(super) const RIGHT: u8 = 2;
pub(super) const DOWN: u8 = 4;
pub(super) const LEFT: u8 = 8;
const BLANK: Code = 0;
const DOUBLE: Code = 0x100;
/// With this, the four lowest bits are the [`SLANTS`] instead. A later one hides an earlier one.
const SLANT: Code = 0x200;
/// A further column of the wide letter on its left.
const COVERED: Code = 0x210;
/// This is added to an ASCII character.
const ASCII: Code = 0x280;
/// This is added to a position in [`Canvas::letters`].
const OTHER: Code = 0x300;

const SLANTS: &[u8; 4] = b"_/\\|";
/// By the weights of the arms up, right, down and left, as the digits of a number in base 3 from its units. The
/// double lines follow, by the bits of their arms. Both leave out the blank, so that every character has three bytes.
const JUNCTIONS: &str =
    "╵╹╶└┖╺┕┗╷│╿┌├┞┍┝┡╻╽┃┎┟┠┏┢┣╴┘┚─┴┸╼┶┺┐┤┦┬┼╀┮┾╄┒┧┨┰╁╂┲╆╊╸┙┛╾┵┹━┷┻┑┥┩┭┽╃┯┿╇┓┪┫┱╅╉┳╈╋║═╚║║╔╠═╝═╩╗╣╦╬";

/// The UTF-8 of each code below [`OTHER`], and in the last byte its length.
static GLYPHS: [[u8; 4]; OTHER as usize] = {
    let (mut glyphs, mut code) = ([[0; 4]; OTHER as usize], 0);
    while code < OTHER {
        let (arms, bytes) = (code & 15, JUNCTIONS.as_bytes());
        glyphs[code as usize] = match code {
            COVERED..ASCII => [0; 4],
            ASCII.. => [(code - ASCII) as u8, 0, 0, 1],
            _ if arms == 0 => [b' ', 0, 0, 1],
            SLANT.. => [SLANTS[arms.ilog2() as usize], 0, 0, 1],
            _ => {
                let number = if code >= DOUBLE { 80 + arms } else { in_base_3(arms) + in_base_3(arms & code >> 4) };
                let at = 3 * (number as usize - 1);
                [bytes[at], bytes[at + 1], bytes[at + 2], 3]
            }
        };
        code += 1;
    }
    glyphs
};

const fn in_base_3(bits: Code) -> Code {
    (bits & 1) + 3 * (bits >> 1 & 1) + 9 * (bits >> 2 & 1) + 27 * (bits >> 3)
}

fn glyph(code: Code) -> &'static str {
    let glyph = &GLYPHS[code as usize];
    str::from_utf8(&glyph[..usize::from(glyph[3])]).expect("a glyph is a whole character")
}

/// Returns how many bytes they take. It copies four whatever the length of a glyph is, and the sizes are such that no
/// bound has to be checked.
fn copy_glyphs(codes: &[Code; 8], room: &mut [u8; 32]) -> usize {
    codes.iter().fold(0, |end, &code| {
        let glyph = GLYPHS[code as usize];
        room[end..end + 4].copy_from_slice(&glyph);
        end + usize::from(glyph[3] & 3)
    })
}

/// The light box character that has these arms.
pub(super) fn junction(arms: u8) -> &'static str {
    glyph(arms.into())
}

/// A stroke in every weight at once. A [`Weight`] picks one out.
pub(super) fn code_of(stroke: Stroke) -> Code {
    let with_arms = |arms: u8| DOUBLE | Code::from(arms << 4 | arms);
    match stroke {
        Stroke::Junction(arms) => with_arms(arms),
        Stroke::Mark('─') => with_arms(LEFT | RIGHT),
        Stroke::Mark('│') => with_arms(UP | DOWN),
        Stroke::Mark(mark) => SLANTS.iter().position(|&slant| mark == slant.into()).map_or(BLANK, |at| SLANT | 1 << at),
    }
}

/// The columns that text takes. Most labels are ASCII, which needs no table.
pub(super) fn width(text: &str) -> usize {
    if text.len() == 1 { 1 } else { crate::base::text::width(text) }
}

/// Each is the mask that keeps its bits of a stroke's code. Slants look the same in every weight.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub(super) enum Weight {
    None = 0,
    Light = SLANT | 0x0f,
    Heavy = SLANT | 0xff,
    Double = SLANT | DOUBLE | 0x0f,
}

/// How a character looks on a terminal that has colour.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Ink {
    #[default]
    Plain,
    Faint,
    Given,
    Found,
    New,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Look {
    ink: Ink,
    paper: Option<Paint>,
}

/// What is drawn beyond its edges is lost.
#[derive(Clone)]
pub(super) struct Canvas {
    top_left: Spot,
    columns: usize,
    pub codes: Vec<Code>,
    /// In step with the codes, or empty if there is no colour.
    looks: Vec<Look>,
    /// The letters that are not ASCII, as parts of `texts`.
    letters: Vec<Range<usize>>,
    texts: String,
}

impl Canvas {
    /// Both corners are on it.
    pub fn new(top_left: Spot, (right, bottom): Spot, colour: bool) -> Self {
        // A spare column keeps a line's last letter from touching the next line.
        let columns = (right - top_left.0 + 2) as usize;
        let codes = vec![BLANK; columns * (bottom - top_left.1 + 1) as usize];
        let looks = vec![Look::default(); if colour { codes.len() } else { 0 }];
        Self { top_left, columns, codes, looks, letters: Vec::new(), texts: String::new() }
    }

    /// The same drawing, with so many more columns on its left and lines above it.
    pub fn with_room_before(&self, (across, down): Spot) -> Self {
        let (left, top) = self.top_left;
        let bottom_right = (left + self.columns as i32, top + (self.codes.len() / self.columns) as i32);
        let mut larger = Self::new((left - across, top - down), bottom_right, self.has_colour());
        for index in 0..self.codes.len() {
            let moved =
                (index / self.columns + down as usize) * larger.columns + index % self.columns + across as usize;
            larger.codes[moved] = self.codes[index];
            self.looks.get(index).inspect(|&&look| larger.looks[moved] = look);
        }
        Self { letters: self.letters.clone(), texts: self.texts.clone(), ..larger }
    }

    /// The leftmost column and the top line that have anything on them.
    pub fn corner_of_drawing(&self) -> Spot {
        let first = self.lines().next().map_or(0, |line| line.start);
        (self.top_left.0 + (first % self.columns) as i32, self.top_left.1 + (first / self.columns) as i32)
    }

    pub fn has_colour(&self) -> bool {
        !self.looks.is_empty()
    }

    /// The indices of so many columns from a spot on, if they are all on the canvas.
    pub fn room(&self, (x, y): Spot, columns: usize) -> Option<Range<usize>> {
        let (column, line) = ((x - self.top_left.0) as u32 as u64, (y - self.top_left.1) as u32 as u64);
        let start = line * self.columns as u64 + column;
        let fits = column + (columns as u64) < self.columns as u64 && start < self.codes.len() as u64;
        if fits { Some(start as usize..start as usize + columns) } else { None }
    }

    pub fn index(&self, spot: Spot) -> Option<usize> {
        self.room(spot, 1).map(|room| room.start)
    }

    pub fn is_blank_at(&self, index: usize) -> bool {
        self.codes[index] == BLANK
    }

    pub fn is_blank(&self, spot: Spot) -> bool {
        self.index(spot).is_some_and(|index| self.is_blank_at(index))
    }

    pub fn set_ink(&mut self, index: usize, ink: Ink) {
        if index < self.looks.len() {
            self.looks[index].ink = ink;
        }
    }

    pub fn set_paper(&mut self, index: usize, paint: Paint) {
        if index < self.looks.len() {
            self.looks[index].paper = Some(paint);
        }
    }

    /// A wide letter that loses one of its columns goes altogether, so that the rest of the line stays in place.
    fn set(&mut self, index: usize, code: Code, ink: Ink) {
        if self.codes[index] >= COVERED {
            let first = self.codes[..=index].iter().rposition(|&code| code != COVERED).unwrap_or(index);
            let more = self.codes[first + 1..].iter().take_while(|&&code| code == COVERED).count();
            self.codes[first..=first + more].fill(BLANK);
        }
        self.codes[index] = code;
        self.set_ink(index, ink);
    }

    /// Adds a stroke to any line of its sort that is there, and replaces anything else.
    pub fn stroke(&mut self, spot: Spot, stroke: Stroke, weight: Weight, ink: Ink) {
        let Some(index) = self.index(spot) else { return };
        let (old, new) = (self.codes[index], code_of(stroke) & weight as Code);
        let joins = old < COVERED && old & SLANT == new & SLANT;
        self.set(index, if joins { old | new } else { new }, ink);
    }

    /// From a spot to the right.
    pub fn write(&mut self, (mut x, y): Spot, text: &str, ink: Ink) {
        if text.len() == 1 || text.is_ascii() {
            let (Some(room), bytes) = (self.room((x, y), text.len()), text.as_bytes()) else { return };
            let mut index = room.start;
            while index < room.end {
                self.set(index, ASCII + Code::from(bytes[index - room.start]), ink);
                index += 1;
            }
            return;
        }
        let mut put = |letter: &str| {
            let columns = width(letter);
            if let Some(room) = self.room((x, y), columns).filter(|_| columns > 0) {
                self.set(room.start, OTHER + self.letters.len() as Code, ink);
                (room.start + 1..room.end).for_each(|index| self.set(index, COVERED, ink));
                self.letters.push(self.texts.len()..self.texts.len() + letter.len());
                self.texts += letter;
            }
            x += columns as i32;
        };
        if text.chars().nth(1).is_none() { put(text) } else { text.graphemes(true).for_each(put) }
    }

    /// Like [`Self::write`], on paper of this colour if there is one.
    pub fn write_on(&mut self, spot: Spot, text: &str, ink: Ink, paper: Option<Paint>) {
        self.write(spot, text, ink);
        if let Some((room, paper)) = self.room(spot, width(text)).zip(paper) {
            room.for_each(|index| self.set_paper(index, paper));
        }
    }

    pub fn write_centred(&mut self, (x, y): Spot, text: &str, ink: Ink) {
        self.write((x - width(text) as i32 / 2, y), text, ink);
    }

    fn letter(&self, code: Code) -> &str {
        if code < OTHER { glyph(code) } else { &self.texts[self.letters[(code - OTHER) as usize].clone()] }
    }

    /// The text, without the blank space around the drawing.
    pub fn finish(mut self) -> String {
        for (code, look) in self.codes.iter_mut().zip(&self.looks) {
            if *code == BLANK && look.paper.is_some() {
                *code = ASCII + Code::from(b' ');
            }
        }
        if self.has_colour() { self.coloured() } else { self.plain() }
    }

    /// Every character of a listing comes through here, so it takes them eight at a time where it can.
    fn plain(&self) -> String {
        let (mut bytes, mut end) = (vec![0; 3 * self.codes.len() + self.texts.len() + 32], 0);
        let copy_letters = |codes: &[Code], bytes: &mut [u8]| {
            codes.iter().map(|&code| self.letter(code).as_bytes()).fold(0, |end, letter| {
                bytes[end..end + letter.len()].copy_from_slice(letter);
                end + letter.len()
            })
        };
        for line in self.lines() {
            let (eights, rest) = self.codes[line].as_chunks::<8>();
            // A covered column has no bytes, so it can pad the end of the line.
            let mut last = [COVERED; 8];
            last[..rest.len()].copy_from_slice(rest);
            for codes in eights.iter().chain([&last]) {
                end += match bytes[end..].first_chunk_mut() {
                    Some(room) if codes.iter().all(|&code| code < OTHER) => copy_glyphs(codes, room),
                    _ => copy_letters(codes, &mut bytes[end..]),
                };
            }
            bytes[end] = b'\n';
            end += 1;
        }
        // The standard library's check of this many box characters takes longer than drawing them.
        simdutf8::basic::from_utf8(&bytes[..end]).expect("only whole characters were copied").to_owned()
    }

    fn coloured(&self) -> String {
        let mut text = String::with_capacity(6 * self.codes.len());
        for line in self.lines() {
            let mut current = Look::default();
            for index in line {
                if std::mem::replace(&mut current, self.looks[index]) != current {
                    current.switch_to(&mut text);
                }
                text += self.letter(self.codes[index]);
            }
            text += if current == Look::default() { "\n" } else { "\x1b[0m\n" };
        }
        text
    }

    /// The indices of each line, from the drawing's left edge to the last thing on that line.
    fn lines(&self) -> impl Iterator<Item = Range<usize>> + '_ {
        let shows = |&code: &Code| code != BLANK;
        let first = self.codes.iter().position(shows).map_or(1, |index| index / self.columns);
        let last = self.codes.iter().rposition(shows).map_or(0, |index| index / self.columns);
        let starts = (first..=last).map(|line| line * self.columns);
        let is_used = |column: &usize| starts.clone().any(|start| shows(&self.codes[start + column]));
        let indent = (0..self.columns).find(is_used).unwrap_or(0);
        starts.map(move |start| {
            let length = self.codes[start..start + self.columns].iter().rposition(shows).map_or(indent, |at| at + 1);
            start + indent..start + length
        })
    }
}

impl Look {
    fn switch_to(self, text: &mut String) {
        *text += "\x1b[0";
        if let Some(paper) = self.paper {
            let _ = write!(text, ";48;5;{};38;5;{}", paper.terminal, paper.terminal_ink());
        }
        *text += match self.ink {
            Ink::Plain => "m",
            Ink::Faint => ";2m",
            Ink::Given => ";1m",
            // Blue is lost on most colours, so there the paper's own ink stays.
            Ink::Found if self.paper.is_some_and(|paper| paper != Paint::HIGHLIGHTER) => "m",
            Ink::Found => ";38;5;33m",
            Ink::New => ";1;38;5;160m",
        };
    }
}
