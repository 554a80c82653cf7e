//! A printed grid is drawn with the puzzle in black and its solution in blue, as if in pen.

use itertools::Itertools;

use super::layout::{Layout, direction, moved, turned};
use super::{ACCENT, FAINT, Font, INK, PAPER, PEN, Point, Sheet, UNIT, cages};
use crate::geometry::Cell;
use crate::model::Colour;
use crate::model::logic::PathStyle;
use crate::render::paint::Paint;
use crate::render::scene::{Disc, Face, Hand, Line, OutsideClue, Ruling, Scene, Stretch, Tone, Writing, line};

const RULE: &str = "#a9afb6";
const PENCIL: &str = "#7d868f";
const GLASS: &str = "#cfd3d8";
const DARK_SHADE: &str = "#44566e";
/// For shading that borders or walls must show against.
const LIGHT_SHADE: &str = "#9db4d3";
const DISC: f64 = 0.36 * UNIT;
const CAGE_INSET: f64 = 0.09 * UNIT;
/// Where runs are to be counted along the lines, every so many have a stronger rule.
const COUNTING_STEP: i32 = 5;

/// The corners of the clues that stand outside the grid.
pub(super) fn reach_of_clues(scene: &Scene<'_>, layout: &Layout) -> Vec<Point> {
    let labels = scene.outside.iter().flat_map(|clue| outside_labels(scene, layout, clue));
    let corners = |((x, y), text): (Point, &str)| {
        let (across, down) = (outside_width(text) / 2.0, 0.25 * UNIT);
        [(x - across, y - down), (x + across, y + down)]
    };
    labels.flat_map(corners).collect()
}

fn outside_font() -> Font {
    Font::new(0.42 * UNIT, f64::INFINITY).bold()
}

fn outside_width(text: &str) -> f64 {
    1.1 * outside_font().width_of(text)
}

/// Each label, with where its middle goes.
fn outside_labels<'a>(scene: &Scene<'_>, layout: &Layout, clue: &'a OutsideClue) -> Vec<(Point, &'a str)> {
    let outwards = direction(layout.centre(clue.end), layout.centre(clue.end + clue.step + clue.step));
    // Triangles' centres zigzag, so a line of them starts from halfway up.
    let (top, bottom) =
        layout.outline(clue.end).iter().map(|corner| corner.1).minmax().into_option().unwrap_or_default();
    let start = (layout.centre(clue.end).0, (top + bottom) / 2.0);
    let mut reach = (scene.grid.lattice().drawn_width() / 2.0 + 0.08) * UNIT;
    let place = |text: &'a String| {
        let room = if clue.is_of_row() { (outside_width(text) + 0.2 * UNIT).max(0.6 * UNIT) } else { 0.6 * UNIT };
        reach += room;
        (moved(start, outwards, reach - room / 2.0), text.as_str())
    };
    clue.labels.iter().map(place).collect()
}

impl Sheet<'_> {
    pub(super) fn print(&mut self) {
        let scene = self.scene;
        let is_light = !scene.rooms.is_empty() || !scene.cages.cells.is_empty() || scene.has_walls();
        let shade = if is_light || scene.ruling != Ruling::Lines { LIGHT_SHADE } else { DARK_SHADE };
        self.grounds(shade);
        scene.paths.iter().for_each(|(style, cells)| self.path(*style, cells));
        self.ruling();
        self.borders();
        self.stretches(&scene.links, Layout::link);
        self.stretches(&scene.edges, Layout::edge);
        self.clear_under_writing();
        self.figure.path([scene.route.iter().map(|&cell| self.layout.centre(cell)).collect()], "none", ACCENT, 5.0);
        for cell in scene.grid.cells() {
            match scene.face(cell) {
                face @ Face { is_counter: true, fill: Some(paint), .. } => self.counter(cell, face, *paint),
                face => self.face(cell, face, shade),
            }
        }
        scene.signs.iter().for_each(|(cells, sign)| self.sign(*cells, sign));
        self.margins();
    }

    fn grounds(&mut self, shade: &str) {
        let scene = self.scene;
        let painted =
            scene.cells_where(|face| !face.is_counter).filter_map(|cell| Some((scene.face(cell).fill?, cell)));
        for (colour, cells) in painted.map(|(paint, cell)| (paint.colour.0, cell)).into_group_map().into_iter().sorted()
        {
            self.fill(cells, &Colour(colour).to_string(), "none");
        }
        for (tone, colour) in [(Tone::Shaded, shade), (Tone::Wall, INK)] {
            self.fill(scene.cells_where(|face| face.tone == Some(tone)), colour, "none");
        }
        self.highlight(scene.cells_where(|face| face.is_cause));
    }

    /// The highlighter is see-through.
    pub(super) fn highlight(&mut self, cells: impl Iterator<Item = Cell>) {
        self.fill(cells, &format!("{}66", Paint::HIGHLIGHTER.colour), "none");
    }

    fn ruling(&mut self) {
        let scene = self.scene;
        match scene.ruling {
            Ruling::Mat => self.fill(scene.grid.cells(), PAPER, FAINT),
            Ruling::Lines => self.stroke(|_| true, RULE, 1.0),
            Ruling::Faint => self.figure.dashes(self.sides(|_| true), RULE, 0.8, [2.0, 3.5]),
            Ruling::Dots => {
                let corners = scene.grid.cells().flat_map(|cell| self.layout.outline(cell));
                let corners = corners.unique_by(|(x, y)| ((x + 0.25).round() as i64, (y + 0.25).round() as i64));
                self.figure.path(corners.map(|corner| vec![corner, corner]), "none", INK, 5.0);
            }
        }
        let has_runs = scene.has_shading && scene.outside.iter().any(|clue| clue.labels.len() > 1);
        if has_runs && scene.has_square_cells() {
            let is_counted = |[a, b]: Line| if a.row == b.row { b.column } else { b.row } % COUNTING_STEP == 0;
            self.stroke(is_counted, PENCIL, 2.2);
        }
    }

    /// So that a link does not strike out what is written in its cells.
    fn clear_under_writing(&mut self) {
        let scene = self.scene;
        let drawn = scene.links.iter().filter(|(_, stretch)| *stretch != Stretch::RuledOut);
        for cell in drawn.flat_map(|(link, _)| *link).unique() {
            if let Face { middle: Some(_), disc: None, tone: None, .. } = scene.face(cell) {
                self.figure.circle(self.layout.centre(cell), 0.3 * UNIT, "white", "none", 0.0);
            }
        }
    }

    fn borders(&mut self) {
        let scene = self.scene;
        let is_room = |side: Line| scene.rooms.contains(scene.grid, side);
        let has_frame = matches!(scene.ruling, Ruling::Lines | Ruling::Faint);
        self.stroke(|side| scene.outlines.contains(scene.grid, side), INK, 1.8);
        self.figure.dashes(cages::outlines(scene, self.layout, CAGE_INSET), INK, 1.0, [3.0, 3.0]);
        self.stroke(|side| has_frame && scene.is_rim(side) || is_room(side) && !scene.is_new(side), INK, 3.0);
        self.stroke(|side| scene.is_new(side) && is_room(side), ACCENT, 4.0);
        for cell in scene.cells_where(|face| face.is_new && !face.is_counter) {
            let (centre, corners) = (self.layout.centre(cell), self.layout.outline(cell));
            let inset = |&corner: &Point| moved(corner, direction(corner, centre), 3.0);
            self.figure.path([corners.iter().chain(&corners[..1]).map(inset).collect()], "none", ACCENT, 2.5);
        }
    }

    fn path(&mut self, style: PathStyle, cells: &[Cell]) {
        let mut points = cells.iter().map(|&cell| self.layout.centre(cell)).collect_vec();
        let start = points[0];
        match (style, &points[..]) {
            (PathStyle::Paths, _) => self.figure.path([[&[start], &points[..]].concat()], "none", GLASS, 0.2 * UNIT),
            (PathStyle::Thermometers, _) => {
                self.figure.path([points], "none", GLASS, 0.3 * UNIT);
                self.figure.circle(start, 0.39 * UNIT, GLASS, "none", 0.0);
            }
            (PathStyle::Arrows, &[.., before, last]) => {
                let ahead = direction(before, last);
                let tip = moved(last, ahead, 0.36 * UNIT);
                let barb = |side: f64| moved(moved(tip, ahead, -0.16 * UNIT), turned(ahead), side * 0.14 * UNIT);
                points[0] = moved(start, direction(start, points[1]), 0.4 * UNIT);
                points.push(tip);
                self.figure.path([points, vec![barb(1.0), tip, barb(-1.0)]], "none", RULE, 2.2);
                self.figure.circle(start, 0.4 * UNIT, "none", RULE, 2.2);
            }
            (PathStyle::Arrows, _) => self.figure.circle(start, 0.4 * UNIT, "none", RULE, 2.2),
        }
    }

    /// `ends` is how a line of this sort lies.
    fn stretches(&mut self, stretches: &[(Line, Stretch)], ends: fn(&Layout, Line) -> [Point; 2]) {
        let has_doubles = stretches.iter().any(|(_, stretch)| *stretch == Stretch::Double);
        for (is_new, colour, pencil) in [(false, PEN, PENCIL), (true, ACCENT, ACCENT)] {
            let (mut strands, mut crosses, mut labels) = (Vec::new(), Vec::new(), Vec::new());
            for (line, stretch) in stretches.iter().filter(|(line, _)| self.scene.is_new(*line) == is_new) {
                let ([from, to], middle) = (ends(self.layout, *line), self.layout.between(*line));
                let aside = |distance| [from, to].map(|end| moved(end, turned(direction(from, to)), distance)).to_vec();
                match stretch {
                    Stretch::RuledOut => crosses.extend(cross(middle, 0.08 * UNIT)),
                    Stretch::Single => strands.push(aside(0.0)),
                    Stretch::Double => strands.extend([aside(0.09 * UNIT), aside(-0.09 * UNIT)]),
                    Stretch::Labelled(label) => {
                        strands.push(aside(0.0));
                        labels.push((middle, label));
                    }
                }
            }
            self.figure.path(strands, "none", colour, if has_doubles || !labels.is_empty() { 2.8 } else { 4.5 });
            self.figure.path(crosses, "none", pencil, 1.6);
            for (middle, label) in labels {
                self.figure.circle(middle, 0.19 * UNIT, "white", colour, 1.0);
                self.figure.text(middle, label, Font { colour, ..Font::new(0.28 * UNIT, 0.34 * UNIT) });
            }
        }
    }

    /// What would be in a corner goes under the label, since a counter has no corners.
    fn counter(&mut self, cell: Cell, face: &Face<'_>, paint: Paint) {
        let ((x, y), fill) = (self.layout.centre(cell), paint.colour.to_string());
        let (stroke, thickness) = if face.is_new { (ACCENT, 3.5) } else { (INK, 1.0) };
        self.figure.rounded_square((x, y), UNIT - 6.0, &fill, stroke, thickness);
        if let Some(label) = &face.middle {
            let lift = if face.corner.is_some() { 0.14 * UNIT } else { 0.0 };
            self.figure.text((x, y - lift), &label.text, Font::new(0.42 * UNIT, 0.72 * UNIT).bold());
        }
        if let Some(note) = &face.corner {
            self.figure.text((x, y + 0.25 * UNIT), &note.text, Font::new(0.27 * UNIT, 0.7 * UNIT));
        }
    }

    /// The cross in a cell that stays empty.
    pub(super) fn gap(&mut self, cell: Cell) {
        let colour = if self.scene.face(cell).is_new { ACCENT } else { PENCIL };
        self.figure.path(cross(self.layout.centre(cell), 0.14 * UNIT), "none", colour, 2.0);
    }

    fn face(&mut self, cell: Cell, face: &Face<'_>, shade: &str) {
        let (centre, is_new) = (self.layout.centre(cell), face.is_new);
        let is_dark = match (face.disc, face.tone) {
            (Some(disc), _) => disc == Disc::Black,
            (None, Some(tone)) => tone == Tone::Wall || shade == DARK_SHADE,
            (None, None) => face.fill.is_some_and(|paint| paint.is_dark),
        };
        let ink = |hand: Hand| match hand {
            _ if is_dark => "white",
            Hand::Found if is_new => ACCENT,
            // Blue is lost on most colours.
            Hand::Found if face.fill.is_none() => PEN,
            Hand::Found | Hand::Given | Hand::Caption => INK,
        };
        match face.disc {
            // A loop shows through a white pearl, but would hide a number.
            Some(Disc::White) if face.middle.is_none() => self.figure.circle(centre, DISC, "#ffffffb3", INK, 2.0),
            Some(Disc::White) => self.figure.circle(centre, 1.08 * DISC, "white", INK, 2.0),
            Some(Disc::Black) => self.figure.circle(centre, DISC, INK, INK, 2.0),
            None => {}
        }
        if let Some(halves) = &face.halves {
            self.halves(cell, halves);
        }
        if let Some(corner) = &face.corner {
            let is_bare = face.tone.is_none() && face.fill.is_none() && !face.is_cause;
            self.corner(cell, &corner.text, ink(corner.hand), is_bare);
        }
        let is_empty = face.tone.is_none() && face.disc.is_none();
        if face.is_gap && is_empty {
            self.gap(cell);
        }
        if let Some(writing) = &face.middle {
            self.middle(centre, face, writing, ink(writing.hand));
        }
        if face.is_ruled_out && is_empty && !face.is_gap {
            match face.middle {
                // A dot would be lost under a clue, so the clue is ringed, as Hitori's solvers do.
                Some(_) => self.figure.circle(centre, 0.4 * UNIT, "none", if is_new { ACCENT } else { PEN }, 1.6),
                None => self.figure.circle(centre, 0.06 * UNIT, if is_new { ACCENT } else { PENCIL }, "none", 0.0),
            }
        }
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
        if !self.dot((x, y), &writing.text, 0.28 * UNIT, colour) {
            self.figure.text((x, y + drop), &writing.text, Font { colour, ..font });
        }
    }

    /// Draws `text` as a true circle if it is one, since fonts differ on its size and never fill a white one.
    fn dot(&mut self, centre: Point, text: &str, radius: f64, colour: &str) -> bool {
        let fill = match text {
            "○" if colour == "white" => "none",
            "○" => "white",
            "●" => colour,
            _ => return false,
        };
        self.figure.circle(centre, radius, fill, colour, if radius > 0.2 * UNIT { 2.5 } else { 1.5 });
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

    fn halves(&mut self, cell: Cell, halves: &[String; 2]) {
        let centre = self.layout.centre(cell);
        let reach = if self.scene.has_square_cells() { 0.5 * UNIT } else { 0.3 * UNIT };
        self.figure.path(
            [vec![moved(centre, (1.0, 1.0), -reach), moved(centre, (1.0, 1.0), reach)]],
            "none",
            RULE,
            1.0,
        );
        let font = Font { colour: "white", ..Font::new(0.3 * UNIT, 0.4 * UNIT).bold() };
        for (text, side) in halves.iter().zip([1.0, -1.0]) {
            self.figure.text(moved(centre, (-0.85, 1.0), side * 0.48 * reach), text, font);
        }
    }

    fn sign(&mut self, [from, to]: [Cell; 2], sign: &Writing<'_>) {
        let colour = match sign.hand {
            _ if self.scene.is_new(line(from, to)) => ACCENT,
            Hand::Found => PEN,
            Hand::Given | Hand::Caption => INK,
        };
        let (middle, [start, end]) = (self.layout.between([from, to]), self.layout.link([from, to]));
        if self.dot(middle, &sign.text, 0.12 * UNIT, colour) {
            return;
        }
        let ahead = direction(start, end);
        self.figure.circle(middle, 0.19 * UNIT, "white", "none", 0.0);
        match &*sign.text {
            // Fonts set these off centre, which shows once they are turned.
            "<" | ">" => {
                let tip = if sign.text == "<" { -0.09 * UNIT } else { 0.09 * UNIT };
                let arm = |side: f64| moved(moved(middle, ahead, -tip), turned(ahead), side * 0.13 * UNIT);
                self.figure.path([vec![arm(1.0), moved(middle, ahead, tip), arm(-1.0)]], "none", colour, 2.4);
            }
            text => {
                // A letter or a digit would only be harder to read on its side.
                let degrees =
                    if !text.contains(char::is_alphanumeric) { ahead.1.atan2(ahead.0).to_degrees() } else { 0.0 };
                let font = Font { colour, ..Font::new(0.34 * UNIT, 0.5 * UNIT).bold() };
                self.figure.turned_text(middle, degrees, text, font);
            }
        }
    }

    fn margins(&mut self) {
        let scene = self.scene;
        for clue in &scene.outside {
            let room = if clue.is_of_row() { f64::INFINITY } else { 0.85 * UNIT };
            for (middle, text) in outside_labels(scene, self.layout, clue) {
                self.figure.text(middle, text, Font { room, ..outside_font() });
            }
        }
    }
}

fn cross(centre: Point, reach: f64) -> [Vec<Point>; 2] {
    [(1.0, 1.0), (1.0, -1.0)].map(|slant| vec![moved(centre, slant, -reach), moved(centre, slant, reach)])
}
