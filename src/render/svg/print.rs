//! A printed grid is drawn with the puzzle in black and its solution in blue, as if in pen.

use std::collections::HashSet;

use itertools::Itertools;

use super::faces::{MOON, SUN};
use super::layout::{direction, moved, turned};
use super::{ACCENT, FAINT, Font, INK, PAPER, PEN, Point, Sheet, UNIT, cages};
use crate::base::sorting::OrderByKey;
use crate::geometry::Cell;
use crate::model::Colour;
use crate::model::logic::PathStyle;
use crate::render::paint::Paint;
use crate::render::scene::{Face, Hand, Line, Ruling, Scene, Stretch, Tone, Writing, line};

pub(super) const RULE: &str = "#a9afb6";
pub(super) const PENCIL: &str = "#7d868f";
const GLASS: &str = "#cfd3d8";
pub(super) const DARK_SHADE: &str = "#44566e";
/// For shading that borders or walls must show against.
const LIGHT_SHADE: &str = "#9db4d3";
const CAGE_INSET: f64 = 0.09 * UNIT;
/// Where runs are to be counted along the lines, every so many have a stronger rule.
const COUNTING_STEP: i32 = 5;

/// The colour of shaded cells.
pub(super) fn shade(scene: &Scene<'_>) -> &'static str {
    let has_borders = !scene.rooms.is_empty() || !scene.cages.cells.is_empty();
    if has_borders || scene.has_walls() || scene.ruling != Ruling::Lines { LIGHT_SHADE } else { DARK_SHADE }
}

impl Sheet<'_> {
    pub(super) fn print(&mut self) {
        let scene = self.scene;
        self.grounds();
        scene.paths.iter().for_each(|(style, cells)| self.path(*style, cells));
        self.ruling();
        self.borders();
        let layout = self.layout;
        self.stretches(&scene.links, |link| {
            // A line that leaves the grid ends just beyond the rim.
            let (middle, centre) = (layout.between(link), |cell| layout.centre(cell));
            let beyond = |cell| moved(middle, direction(middle, centre(cell)), 0.1 * UNIT);
            link.map(|cell| if scene.grid.contains(cell) { centre(cell) } else { beyond(cell) })
        });
        self.stretches(&scene.edges, |edge| layout.edge(edge));
        self.clear_under_writing();
        self.figure.path([scene.route.iter().map(|&cell| self.layout.centre(cell)).collect()], "none", ACCENT, 5.0);
        for cell in scene.grid.cells() {
            match scene.face(cell) {
                face @ Face { is_counter: true, fill: Some(paint), .. } => self.counter(cell, face, *paint),
                face => self.face(cell, face),
            }
        }
        scene.signs.iter().for_each(|(cells, sign)| self.sign(*cells, sign));
        self.arrowheads();
        scene.points.iter().for_each(|(cells, face)| self.point(*cells, face));
        self.margins();
    }

    fn grounds(&mut self) {
        let scene = self.scene;
        let painted =
            scene.cells_where(|face| !face.is_counter).filter_map(|cell| Some((scene.face(cell).fill?, cell)));
        for (colour, cells) in painted.map(|(paint, cell)| (paint.colour.0, cell)).into_group_map().into_iter().sorted()
        {
            self.fill(cells, &Colour(colour).to_string(), "none");
        }
        for (tone, colour) in [(Tone::Shaded, self.shade), (Tone::Wall, INK)] {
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
            Ruling::Lines => self.figure.path(joined(self.sides(|_| true)), "none", RULE, 1.0),
            Ruling::Faint => self.figure.dashes(joined(self.sides(|_| true)), RULE, 0.8, [2.0, 3.5]),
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
            if let Face { middle: Some(writing), disc: None, tone: None, is_painted: false, .. } = scene.face(cell)
                && !matches!(&*writing.text, SUN | MOON)
            {
                self.figure.circle(self.layout.centre(cell), 0.3 * UNIT, "white", "none", 0.0);
            }
        }
    }

    fn hides_ink(&self, cell: Cell) -> bool {
        let face = self.scene.face(cell);
        face.tone.map_or(face.is_painted && face.fill.is_some_and(Paint::hides_ink), |_| self.has_dark_ground(cell))
    }

    fn borders(&mut self) {
        let scene = self.scene;
        let is_room = |side: Line| scene.rooms.contains(scene.grid, side);
        let has_frame = matches!(scene.ruling, Ruling::Lines | Ruling::Faint);
        self.stroke(|side| scene.outlines.contains(scene.grid, side), INK, 1.8);
        self.figure.dashes(cages::outlines(scene, self.layout, CAGE_INSET), INK, 1.0, [3.0, 3.0]);
        self.stroke(|side| has_frame && scene.is_rim(side) || is_room(side) && !scene.is_new(side), INK, 3.0);
        let is_divided = |side: Line| is_room(side) || scene.outlines.contains(scene.grid, side);
        let is_lost = |side: Line| side.iter().all(|&cell| self.hides_ink(cell)) && is_divided(side);
        self.figure.path(self.sides(is_lost), "none", "white", 1.8);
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
    fn stretches(&mut self, stretches: &[(Line, Stretch)], ends: impl Fn(Line) -> [Point; 2]) {
        let has_doubles = stretches.iter().any(|(_, stretch)| *stretch == Stretch::Double);
        let is_drawn = |(line, stretch): &(Line, Stretch)| (*stretch != Stretch::RuledOut).then_some(*line);
        let crosses_dark = stretches.iter().filter_map(is_drawn).flatten().any(|cell| self.has_dark_ground(cell));
        for (is_new, colour, pencil) in [(false, PEN, PENCIL), (true, ACCENT, ACCENT)] {
            let (mut strands, mut crosses, mut labels) = (Vec::new(), Vec::new(), Vec::new());
            for (line, stretch) in stretches.iter().filter(|(line, _)| self.scene.is_new(*line) == is_new) {
                let ([from, to], middle) = (ends(*line), self.layout.between(*line));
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
            let thickness = if has_doubles || !labels.is_empty() { 2.8 } else { 4.5 };
            if crosses_dark {
                self.figure.path(strands.clone(), "none", "white", thickness + 2.5);
            }
            self.figure.path(strands, "none", colour, thickness);
            self.figure.path(crosses, "none", pencil, 1.6);
            for (middle, label) in labels {
                self.figure.circle(middle, 0.19 * UNIT, "white", colour, 1.0);
                self.figure.text(middle, label, Font { colour, ..Font::new(0.28 * UNIT, 0.34 * UNIT) });
            }
        }
    }

    /// A given arrow is drawn over the line that follows it, which then needs no head of its own.
    fn arrowheads(&mut self) {
        let scene = self.scene;
        let given: HashSet<_> =
            scene.arrowheads.iter().filter(|(_, hand)| *hand == Hand::Given).map(|it| it.0).collect();
        for &(cells, hand) in &scene.arrowheads {
            let ([from, to], middle) = (self.layout.link(cells), self.layout.between(cells));
            let ahead = direction(from, to);
            if hand == Hand::Given {
                let is_on_dark = cells.iter().any(|&cell| self.has_dark_ground(cell));
                if is_on_dark {
                    self.figure.circle(middle, 0.3 * UNIT, "white", "none", 0.0);
                }
                // A white edge parts its head from that line.
                self.arrowhead(moved(middle, ahead, 0.38 * UNIT), ahead, 0.38 * UNIT, "white");
                self.arrow(middle, ahead, 0.3 * UNIT, INK, 3.8);
            } else if !given.contains(&cells) {
                let colour = if scene.is_new(line(cells[0], cells[1])) { ACCENT } else { PEN };
                self.arrowhead(moved(middle, ahead, 0.16 * UNIT), ahead, 0.27 * UNIT, colour);
            }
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
}

/// Makes one line of those that go on from each other across or down, which halves the file of a plain grid.
fn joined(mut sides: Vec<Vec<Point>>) -> Vec<Vec<Point>> {
    let whole = |(x, y): Point| [x, y].map(|length| (10.0 * length).round() as i64);
    sides.iter_mut().for_each(|ends| ends.order_by_key(|&end| whole(end)));
    // Whether it is upright, which line it is on, and where it starts. A slanting side has none of these.
    let course = |ends: &[Point]| match (whole(ends[0]), whole(ends[1])) {
        ([x, y], [other, _]) if x == other => Some((true, x, y)),
        ([x, y], [_, other]) if y == other => Some((false, y, x)),
        _ => None,
    };
    sides.order_by_key(|ends| course(ends));
    let join = |first: Vec<Point>, next: Vec<Point>| {
        let is_straight = course(&first).zip(course(&next)).is_some_and(|(first, next)| first.0 == next.0);
        if is_straight && whole(first[1]) == whole(next[0]) { Ok(vec![first[0], next[1]]) } else { Err((first, next)) }
    };
    sides.into_iter().coalesce(join).collect()
}

pub(super) fn cross(centre: Point, reach: f64) -> [Vec<Point>; 2] {
    [(1.0, 1.0), (1.0, -1.0)].map(|slant| vec![moved(centre, slant, -reach), moved(centre, slant, reach)])
}
