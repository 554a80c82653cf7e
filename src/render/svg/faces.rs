//! What lies in the cells of a printed grid, and at the points between them.

use super::layout::moved;
use super::print::{DARK_SHADE, PENCIL, cross};
use super::{ACCENT, Font, INK, PEN, Point, Sheet, UNIT};
use crate::geometry::Cell;
use crate::model::Colour;
use crate::render::paint::Paint;
use crate::render::scene::{Disc, Face, Hand, Tone, Writing};

const DISC: f64 = 0.36 * UNIT;
pub(super) const SUN: &str = "☼";
pub(super) const MOON: &str = "☾";
const DOT: f64 = 0.17 * UNIT;

/// The colour of what this hand writes on a face.
fn ink(face: &Face<'_>, hand: Hand, is_on_dark: bool) -> &'static str {
    match hand {
        _ if is_on_dark => "white",
        Hand::Found if face.is_new => ACCENT,
        // Blue is lost on most colours.
        Hand::Found if face.fill.is_none() => PEN,
        Hand::Found | Hand::Given | Hand::Caption => INK,
    }
}

impl Sheet<'_> {
    pub(super) fn has_dark_ground(&self, cell: Cell) -> bool {
        let face = self.scene.face(cell);
        match face.tone {
            Some(tone) => tone == Tone::Wall || self.shade == DARK_SHADE,
            None => face.fill.is_some_and(|paint| paint.is_dark),
        }
    }

    /// What would be in a corner goes under the label, since a counter has no corners.
    pub(super) fn counter(&mut self, cell: Cell, face: &Face<'_>, paint: Paint) {
        let ((x, y), fill) = (self.layout.centre(cell), paint.colour.to_string());
        let (stroke, thickness) = if face.is_new { (ACCENT, 3.5) } else { (INK, 1.0) };
        let outline = self.layout.outline(cell);
        if outline.len() == 4 {
            self.figure.rounded_square((x, y), UNIT - 6.0, &fill, stroke, thickness);
        } else {
            let drawn_in = |corner: &Point| (x + 0.88 * (corner.0 - x), y + 0.88 * (corner.1 - y));
            self.figure.path([outline.iter().chain(&outline[..1]).map(drawn_in).collect()], &fill, stroke, thickness);
        }
        if let Some(label) = &face.middle {
            let lift = if face.corner.is_some() { 0.14 * UNIT } else { 0.0 };
            self.figure.text((x, y - lift), &label.text, Font::new(0.42 * UNIT, 0.72 * UNIT).bold());
        }
        if let Some(note) = &face.corner {
            self.figure.text((x, y + 0.25 * UNIT), &note.text, Font::new(0.27 * UNIT, 0.7 * UNIT));
        }
        if let Some(badge) = &face.badge {
            let at = (x + 0.3 * UNIT, y - 0.3 * UNIT);
            self.figure.circle(at, 0.18 * UNIT, "white", INK, 1.0);
            self.figure.text(at, badge, Font::new(0.25 * UNIT, 0.3 * UNIT));
        }
    }

    /// The cross in a cell that stays empty.
    pub(super) fn gap(&mut self, cell: Cell) {
        let colour = if self.scene.face(cell).is_new { ACCENT } else { PENCIL };
        self.figure.path(cross(self.layout.centre(cell), 0.14 * UNIT), "none", colour, 2.0);
    }

    pub(super) fn face(&mut self, cell: Cell, face: &Face<'_>) {
        let (centre, is_new, is_dark) = (self.layout.centre(cell), face.is_new, self.has_dark_ground(cell));
        let has_writing = face.middle.is_some() || face.motif.is_some();
        if let Some(disc) = face.disc {
            // A loop shows through a white pearl, but would hide a number.
            let is_clear = disc.colour == Colour::WHITE && !has_writing && !is_dark && !self.scene.links.is_empty();
            let radius = match () {
                _ if has_writing => 1.08 * DISC,
                _ if disc.is_small => DOT,
                _ => DISC,
            };
            self.disc(centre, disc, radius, is_dark, is_clear);
        }
        let has_dark_middle = face.disc.map_or(is_dark, |disc| Paint::of(disc.colour).is_dark);
        if let Some((motif, hand)) = face.motif.as_deref() {
            self.motif(cell, motif, ink(face, *hand, has_dark_middle));
        }
        if let Some(corner) = &face.corner {
            let is_bare = face.tone.is_none() && face.fill.is_none() && !face.is_cause;
            self.corner(cell, &corner.text, ink(face, corner.hand, is_dark), is_bare);
        }
        let is_empty = face.tone.is_none() && face.disc.is_none() && face.motif.is_none();
        if face.is_gap && is_empty {
            self.gap(cell);
        }
        if let Some(writing) = &face.middle {
            self.middle(centre, face, writing, ink(face, writing.hand, has_dark_middle));
        }
        if face.middle.is_none() && is_empty {
            self.candidates(centre, &face.candidates, if is_new { ACCENT } else { PEN });
        }
        if face.is_ruled_out && is_empty && !face.is_gap {
            let pencil = if is_new { ACCENT } else { PENCIL };
            match face.middle {
                // A dot would be lost under a clue, so the clue is ringed, as Hitori's solvers do.
                Some(_) => self.figure.circle(centre, 0.4 * UNIT, "none", if is_new { ACCENT } else { PEN }, 1.6),
                None => self.figure.circle(centre, 0.06 * UNIT, if is_dark { "white" } else { pencil }, "none", 0.0),
            }
        }
    }

    /// In rows, as small as their number needs.
    fn candidates(&mut self, (x, y): Point, values: &[String], colour: &'static str) {
        let across = values.len().saturating_sub(1).isqrt().max(2) + 1;
        let (pitch, rows) = (0.78 * UNIT / across as f64, values.chunks(across));
        let offset = |index: usize, count: usize| (index as f64 - (count as f64 - 1.0) / 2.0) * pitch;
        for (row, some) in rows.clone().enumerate() {
            for (column, value) in some.iter().enumerate() {
                let at = (x + offset(column, some.len()), y + offset(row, rows.len()));
                self.figure.text(at, value, Font { colour, ..Font::new(1.1 * pitch, pitch) });
            }
        }
    }

    /// A vertex, or the middle of an edge.
    pub(super) fn point(&mut self, cells: [Cell; 2], face: &Face<'_>) {
        let centre = self.layout.between(cells);
        let radius = if face.disc.is_some_and(|disc| disc.is_small) { DOT } else { 0.27 * UNIT };
        match face.disc {
            Some(disc) => self.disc(centre, disc, radius, cells.iter().all(|&cell| self.has_dark_ground(cell)), false),
            None if face.middle.is_some() => self.figure.circle(centre, 0.8 * radius, "white", "none", 0.0),
            None if face.is_ruled_out => self.figure.path(cross(centre, 0.08 * UNIT), "none", PENCIL, 1.6),
            None => {}
        }
        if let Some(writing) = &face.middle {
            let colour = ink(face, writing.hand, face.disc.is_some_and(|disc| Paint::of(disc.colour).is_dark));
            self.figure.text(centre, &writing.text, Font { colour, ..Font::new(0.36 * UNIT, 0.44 * UNIT).bold() });
        }
        if face.is_new {
            self.figure.circle(centre, radius + 3.0, "none", ACCENT, 2.5);
        }
    }

    /// A stone that was found is a little lighter than one that is printed.
    fn disc(&mut self, centre: Point, disc: Disc, radius: f64, is_on_dark: bool, is_clear: bool) {
        let ink = if disc.hand == Hand::Found { DARK_SHADE } else { INK };
        let fill = match disc.colour {
            Colour::WHITE if is_clear => "#ffffffb3".to_owned(),
            Colour::WHITE => "white".to_owned(),
            Colour::BLACK => ink.to_owned(),
            colour => colour.to_string(),
        };
        let rim = match disc.hand {
            _ if is_on_dark => "white",
            Hand::Found => PEN,
            Hand::Given | Hand::Caption => INK,
        };
        self.figure.circle(centre, radius, &fill, rim, 2.0);
    }

    fn middle(&mut self, (x, y): Point, face: &Face<'_>, writing: &Writing<'_>, colour: &'static str) {
        let is_emblem = writing.text.parse().is_ok_and(|mark: char| !mark.is_ascii() && !mark.is_alphanumeric());
        let font = match writing.hand {
            Hand::Caption => Font::new(0.32 * UNIT, 0.7 * UNIT),
            _ if face.disc.is_some() => Font::new(0.44 * UNIT, 0.56 * UNIT).bold(),
            _ if is_emblem => Font::new(0.74 * UNIT, 0.76 * UNIT),
            Hand::Given => Font::new(0.52 * UNIT, 0.72 * UNIT).bold(),
            Hand::Found => Font::new(0.54 * UNIT, 0.76 * UNIT),
        };
        // Where some cells have a clue in the corner, all digits sit lower, to stay level with each other.
        let drop = if self.scene.has_corners && face.disc.is_none() { 0.08 * UNIT } else { 0.0 };
        if !self.dot((x, y), &writing.text, 0.28 * UNIT, colour) && !self.sky((x, y), &writing.text, colour) {
            self.figure.text((x, y + drop), &writing.text, Font { colour, ..font });
        }
    }

    /// Draws `text` as a true circle if it is one, since fonts differ on its size and never fill a white one. The ink is
    /// white on something dark, where it makes only the rim, so that a black circle stays black.
    pub(super) fn dot(&mut self, centre: Point, text: &str, radius: f64, ink: &str) -> bool {
        let fill = match text {
            "○" => "white",
            "●" if ink == "white" => INK,
            "●" => ink,
            _ => return false,
        };
        self.figure.circle(centre, radius, fill, ink, if radius > 0.2 * UNIT { 2.5 } else { 1.5 });
        true
    }

    /// Draws `text` as a shape if it is a sun or a moon, since fonts have only thin ones, which a line would strike out.
    fn sky(&mut self, centre: Point, text: &str, ink: &str) -> bool {
        let around = |centre: Point, radius: f64, degrees: i32| {
            let (down, right) = f64::from(degrees).to_radians().sin_cos();
            moved(centre, (right, down), radius * UNIT)
        };
        match text {
            SUN => {
                let corners =
                    (0..16).map(|step| around(centre, if step % 2 == 0 { 0.36 } else { 0.25 }, step * 45 / 2));
                self.figure.path([corners.collect()], "#ffd83d", ink, 1.5);
            }
            MOON => {
                let outer = (3..=15).map(|step| around(centre, 0.33, step * 20));
                let hollow = moved(centre, (1.0, 0.0), 0.25 * UNIT);
                let inner = (7..=11).rev().map(|step| around(hollow, 0.3, 180 + (step - 9) * 25));
                self.figure.path([outer.chain(inner).collect()], ink, "white", 1.0);
            }
            _ => return false,
        }
        true
    }

    /// On a bare cell it has a patch of paper behind it, which breaks the outline of a cage.
    fn corner(&mut self, cell: Cell, text: &str, colour: &'static str, is_bare: bool) {
        let size = if self.scene.cages.cells.is_empty() { 0.28 } else { 0.25 };
        let font = Font { colour, ..Font::new(size * UNIT, 0.8 * UNIT).bold() };
        let ((left, top), (x, y)) = (self.layout.outline(cell)[0], self.layout.centre(cell));
        let (across, down) = (0.55 * font.width_of(text).min(font.room) + 1.0, 0.55 * font.size);
        let (x, y) =
            if self.scene.has_square_cells() { (left + 2.0 + across, top + 2.0 + down) } else { (x, y - 0.3 * UNIT) };
        if is_bare && self.scene.cages.cells.contains(&cell) {
            let patch =
                [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(i, j)| (x + i * across, y + j * down));
            self.figure.path([patch.to_vec()], "white", "none", 0.0);
        }
        self.figure.text((x, y), text, font);
    }
}
