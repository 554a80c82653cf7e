//! A printed grid is drawn here as text. Without colour, a new entry is in `[ ]` and a cell that explains it is in `‹ ›`.

use std::borrow::Cow;

use itertools::Itertools;

use super::Layouts;
use super::canvas::{Canvas, DOWN, Ink, LEFT, RIGHT, UP, Weight, width};
use super::faces::{at_point, contents};
use super::layout::{Border, Layout, Size};
use super::numbers::numbered;
use super::patterns::Patterns;
use crate::base::sorting::OrderedByKey;
use crate::geometry::{Cell, Spot, Stroke};
use crate::model::logic::PathStyle;
use crate::render::paint::Paint;
use crate::render::scene::{
    Face, Hand, Line, Motif, OutsideClue, Ruling, Scene, Stretch, Tone, Writing, first_stretch, line, sides,
};

/// Signs that point one way, each followed by itself after a quarter turn clockwise.
const TURNS: [[&str; 4]; 5] =
    [["<", "∧", ">", "∨"], ["→", "↓", "←", "↑"], ["▶", "▼", "◀", "▲"], ["|", "─", "|", "─"], ["=", "‖", "=", "‖"]];

pub(super) fn draw(scene: &Scene<'_>, layouts: &mut Layouts) -> Canvas {
    let (texts, patterns) = (texts(scene), Patterns::new(scene, layouts.style.colour));
    let layout = layouts.get(scene.grid, size(scene, &texts, &patterns));
    let mut sheet = Sheet::new(scene, layout, &patterns);
    sheet.dashes_and_dots();
    sheet.grounds();
    scene.paths.iter().for_each(|(style, cells)| sheet.path(*style, cells));
    scene.edges.iter().for_each(|(edge, stretch)| sheet.edge(*edge, stretch));
    scene.links.iter().for_each(|(link, stretch)| sheet.link(*link, stretch));
    for (index, text) in texts.iter().enumerate() {
        if let Some(centre) = layout.centres[index] {
            sheet.cell(centre, index, text);
        }
    }
    scene.signs.iter().for_each(|(cells, sign)| sheet.sign(*cells, sign));
    // The arrows that are given come last, so that a line along them does not hide them.
    for &(cells, hand) in scene.arrowheads.iter().ordered_by_key(|(_, hand)| *hand == Hand::Given) {
        sheet.sign(cells, &Writing { text: if hand == Hand::Given { "→" } else { ">" }.into(), hand });
    }
    scene.points.iter().for_each(|(cells, face)| sheet.point(*cells, face));
    sheet.bracket_new_lines();
    scene.outside.iter().for_each(|clue| sheet.outside(clue));
    if scene.is_numbered { numbered(&sheet.canvas, scene.grid, layout) } else { sheet.canvas }
}

/// What each cell says, by the grid's index and before any highlight.
fn texts<'a>(scene: &'a Scene<'_>) -> Vec<Cow<'a, str>> {
    let mut texts: Vec<_> = scene.faces.iter().map(|face| contents(scene, face, false)).collect();
    let bulbs = scene.paths.iter().filter(|(style, _)| *style != PathStyle::Paths);
    for index in bulbs.filter_map(|(_, cells)| scene.grid.index(cells[0])) {
        texts[index] = contents(scene, &scene.faces[index], true);
    }
    texts
}

/// Cells that are wide enough for all that is written, and margins that are wide enough for what is outside them.
fn size(scene: &Scene<'_>, texts: &[Cow<'_, str>], patterns: &Patterns) -> Size {
    let (mut widest, mut height, has_new_lines) = (1, 1, !scene.new_lines.is_empty());
    for (face, text) in scene.faces.iter().zip(texts) {
        let brackets = if has_new_lines || face.is_new || face.is_cause { 2 } else { 0 };
        // Brackets would take the place of all the shading around a clue, so some of that stays outside them.
        let has_ground = face.tone.is_some() || face.is_painted;
        let hides_ground = (face.is_new || face.is_cause) && has_ground && face.middle.is_some() | face.disc.is_some();
        // And the brackets of a new line need room of their own beside those of a new entry.
        let brackets = brackets + if hides_ground || face.is_new && has_new_lines { 2 } else { 0 };
        let corner = if let Some(corner) = &face.corner { width(&corner.text) } else { 0 };
        widest = widest.max(corner).max(brackets + if text.is_empty() { 1 } else { width(text) });
        if let Some((Motif::Compass([up, down, ..]), _)) = face.motif.as_deref() {
            (widest, height) = (widest.max(width(up)).max(width(down)).max(5), 3);
        }
    }
    let above = scene.outside.iter().filter(|clue| !clue.is_of_row()).map(|clue| &clue.labels);
    // Anything longer than one column on a line reaches into the cells on either side.
    let labelled = scene.links.iter().chain(&scene.edges).filter_map(|(_, stretch)| match stretch {
        Stretch::Labelled(label) => Some(label.as_str()),
        _ => None,
    });
    let on_lines = labelled.chain(scene.signs.iter().map(|(_, sign)| &*sign.text)).map(width).fold(0, usize::max);
    let at_points = scene.points.values().map(|face| width(at_point(face)) + if face.is_new { 2 } else { 0 }).max();
    let on_lines = on_lines.max(at_points.unwrap_or(0));
    let caption_width = |label| width(&patterns.caption(label));
    let room = above.clone().flatten().map(caption_width).fold(widest, usize::max) + on_lines / 2 * 2;

    let reach = |clue: &OutsideClue| {
        clue.labels.iter().map(|label| width(&patterns.caption(label)).max(room) + 2).sum::<usize>()
    };
    let writes_on_rim =
        !scene.edges.is_empty() || at_points.is_some() || scene.signs.iter().any(|(cells, _)| scene.is_rim(*cells));
    let across = match scene.outside.iter().map(reach).max() {
        Some(reach) => reach + room + 4,
        None if scene.ruling == Ruling::Dots || writes_on_rim => on_lines / 2 + 1,
        None => 0,
    };
    let down = above.map(Vec::len).fold(usize::from(!scene.outside.is_empty()), usize::max);
    let rim = if scene.ruling == Ruling::Dots { Weight::None } else { Weight::Heavy };
    Size { width: 1, height, room, margin: (across as i32, down as i32), rim }
}

fn ink(hand: Hand) -> Ink {
    match hand {
        Hand::Given => Ink::Given,
        Hand::Found => Ink::Found,
        Hand::Caption => Ink::Plain,
    }
}

struct Sheet<'a> {
    scene: &'a Scene<'a>,
    layout: &'a Layout,
    patterns: &'a Patterns,
    canvas: Canvas,
    /// Whether an empty cell gets a dot in its middle, since no line shows where it is.
    dots_cells: bool,
}

impl<'a> Sheet<'a> {
    fn new(scene: &'a Scene<'a>, layout: &'a Layout, patterns: &'a Patterns) -> Self {
        let has_outlines = !scene.cages.cells.is_empty() || !scene.outlines.is_empty();
        let has_clear_rooms = scene.rooms.is_empty() || scene.has_square_cells();
        // The line between every two cells is left out where it would hide other lines.
        let is_ruled = scene.ruling == Ruling::Lines && scene.paths.is_empty() && !has_outlines && has_clear_rooms;
        let weight = |&Border { cells: [cell, _], side }: &Border| {
            if scene.rooms.has(cell as usize, side) {
                Weight::Heavy
            } else if is_ruled || scene.outlines.has(cell as usize, side) {
                Weight::Light
            } else {
                Weight::None
            }
        };
        let canvas = layout.canvas(weight, if is_ruled { Ink::Faint } else { Ink::Plain });
        let dots_cells = !(is_ruled || scene.ruling == Ruling::Dots && scene.has_square_cells());
        Self { scene, layout, patterns, canvas, dots_cells }
    }

    fn centre(&self, cell: Cell) -> Spot {
        let known = self.scene.grid.index(cell).and_then(|index| self.layout.centres[index]);
        known.unwrap_or_else(|| self.layout.stencil(cell).centre)
    }

    fn between(&self, cells: [Cell; 2]) -> Spot {
        let [a, b] = cells.map(|cell| self.centre(cell));
        ((a.0 + b.0).div_euclid(2), (a.1 + b.1).div_euclid(2))
    }

    fn strokes(&self, [cell, other]: Line) -> Vec<(Spot, Stroke)> {
        let side = self.scene.grid.lattice().beside(cell).position(|neighbour| neighbour == other);
        side.map(|side| self.layout.stencil(cell).sides.swap_remove(side)).unwrap_or_default()
    }

    fn grounds(&mut self) {
        let (scene, has_colour, mut has_walls) = (self.scene, self.canvas.has_colour(), None);
        let has_ground = |face: &Face<'_>| {
            face.tone.is_some() || face.is_painted || has_colour && (face.is_cause || face.fill.is_some())
        };
        for cell in scene.cells_where(has_ground) {
            let face = scene.face(cell);
            for spot in self.layout.stencil(cell).inside {
                let paper = if face.is_cause { Some(Paint::HIGHLIGHTER) } else { face.fill };
                self.canvas.index(spot).zip(paper).inspect(|&(index, paper)| self.canvas.set_paper(index, paper));
                match face.tone {
                    Some(Tone::Wall) => self.canvas.write(spot, "█", Ink::Plain),
                    Some(Tone::Shaded) => {
                        let shade = if *has_walls.get_or_insert_with(|| scene.has_walls()) { "▒" } else { "█" };
                        self.canvas.write(spot, shade, Ink::Found);
                    }
                    None => self.canvas.write(spot, self.patterns.of_face(face).unwrap_or_default(), Ink::Plain),
                }
            }
        }
    }

    /// The borders that the layout cannot draw. A room's border that runs through a cage is heavy and dashed.
    fn dashes_and_dots(&mut self) {
        let (scene, has_dots) = (self.scene, self.scene.ruling == Ruling::Dots);
        if !has_dots && scene.cages.cells.is_empty() {
            return;
        }
        for side in sides(scene.grid).filter(|&side| has_dots || !scene.is_rim(side)) {
            let is_caged = side.iter().all(|cell| scene.cages.cells.contains(cell));
            let ends_cage = scene.cages.borders.contains(scene.grid, side);
            if scene.rooms.contains(scene.grid, side) {
                self.side(side, Weight::Heavy, is_caged && !ends_cage, Ink::Plain);
            } else if ends_cage || scene.outlines.contains(scene.grid, side) {
                self.side(side, Weight::Light, ends_cage, Ink::Plain);
            } else if has_dots {
                for (spot, stroke) in self.strokes(side) {
                    if matches!(stroke, Stroke::Junction(_)) && self.canvas.is_blank(spot) {
                        self.canvas.write(spot, "·", Ink::Faint);
                    }
                }
            }
        }
    }

    fn side(&mut self, side: Line, weight: Weight, is_dashed: bool, ink: Ink) {
        let is_heavy = weight == Weight::Heavy;
        for (spot, stroke) in self.strokes(side) {
            match (stroke, is_dashed) {
                (Stroke::Mark('_'), _) if !self.canvas.is_blank(spot) => {}
                (Stroke::Junction(_), _) | (_, false) => self.canvas.stroke(spot, stroke, weight, ink),
                (Stroke::Mark('─'), true) => self.canvas.write(spot, if is_heavy { "╍" } else { "╌" }, ink),
                (Stroke::Mark('│'), true) => self.canvas.write(spot, if is_heavy { "╏" } else { "╎" }, ink),
                (Stroke::Mark(mark), true) => self.canvas.write(spot, if mark == '_' { "." } else { ":" }, ink),
            }
        }
    }

    fn ink_of(&self, line: Line) -> Ink {
        if self.scene.is_new(line) { Ink::New } else { Ink::Found }
    }

    fn edge(&mut self, edge: Line, stretch: &Stretch) {
        match stretch {
            Stretch::RuledOut => {}
            Stretch::Double => self.side(edge, Weight::Double, false, self.ink_of(edge)),
            Stretch::Single | Stretch::Labelled(_) => self.side(edge, Weight::Heavy, false, self.ink_of(edge)),
        }
        self.label_line(edge, stretch);
    }

    fn link(&mut self, link: Line, stretch: &Stretch) {
        match stretch {
            Stretch::RuledOut => {}
            Stretch::Double => self.join_centres(link, Weight::Double, self.ink_of(link)),
            Stretch::Single | Stretch::Labelled(_) => self.join_centres(link, Weight::Light, self.ink_of(link)),
        }
        self.label_line(link, stretch);
    }

    fn label_line(&mut self, line: Line, stretch: &Stretch) {
        let text = match stretch {
            Stretch::RuledOut => "×",
            Stretch::Double if !self.scene.has_square_cells() => "2",
            Stretch::Labelled(label) => label,
            Stretch::Single | Stretch::Double => return,
        };
        self.canvas.write_centred(self.between(first_stretch(line)), text, self.ink_of(line));
    }

    /// Straight or slanting where the characters allow it, and otherwise across, down and across.
    fn join_centres(&mut self, cells: [Cell; 2], weight: Weight, ink: Ink) {
        let ([from, to], middle) = (cells.map(|cell| self.centre(cell)), self.between(cells));
        if from.0 != to.0 && (from.1 - to.1).abs() == 2 {
            let falls = (from.0 < to.0) == (from.1 < to.1);
            for end in [from, to] {
                if self.canvas.is_blank(end) {
                    self.canvas.write(end, "•", ink);
                }
            }
            return self.canvas.write(middle, if falls { "╲" } else { "╱" }, ink);
        }
        let mut at = from;
        for bend in [(middle.0, from.1), (middle.0, to.1), to] {
            while at != bend {
                let step = ((bend.0 - at.0).signum(), (bend.1 - at.1).signum());
                let (leaving, entering) = match step {
                    (1, _) => (RIGHT, LEFT),
                    (-1, _) => (LEFT, RIGHT),
                    (_, 1) => (DOWN, UP),
                    _ => (UP, DOWN),
                };
                self.canvas.stroke(at, Stroke::Junction(leaving), weight, ink);
                at = (at.0 + step.0, at.1 + step.1);
                self.canvas.stroke(at, Stroke::Junction(entering), weight, ink);
            }
        }
    }

    fn path(&mut self, style: PathStyle, cells: &[Cell]) {
        const HEADS: [[&str; 3]; 3] = [["↖", "↑", "↗"], ["←", "•", "→"], ["↙", "↓", "↘"]];
        let weight = if style == PathStyle::Thermometers { Weight::Double } else { Weight::Light };
        for (&from, &to) in cells.iter().tuple_windows() {
            self.join_centres([from, to], weight, Ink::Plain);
            if style == PathStyle::Arrows {
                let (start, end) = (self.centre(from), self.centre(to));
                let head = HEADS[((end.1 - start.1).signum() + 1) as usize][((end.0 - start.0).signum() + 1) as usize];
                self.canvas.write(self.between([from, to]), head, Ink::Plain);
            }
        }
    }

    fn cell(&mut self, (x, y): Spot, index: usize, text: &str) {
        let face = &self.scene.faces[index];
        let ink_of = |hand: Hand| if face.is_new && hand == Hand::Found { Ink::New } else { ink(hand) };
        // A line across the cell would wipe out all of its pattern.
        if let Some(pattern) = self.patterns.of_face(face).filter(|_| face.tone.is_none()) {
            [x - 1, x + 1].into_iter().for_each(|x| self.canvas.write((x, y), pattern, Ink::Plain));
        }
        if !text.is_empty() {
            let hand = match (&face.middle, face.motif.as_deref(), face.disc) {
                (Some(writing), ..) => writing.hand,
                (None, Some((Motif::Halves(_), _)), _) => Hand::Caption,
                (None, Some(&(_, hand)), _) => hand,
                (None, None, Some(disc)) if disc.hand == Hand::Found => Hand::Found,
                _ if face.is_gap => Hand::Found,
                _ => Hand::Caption,
            };
            self.canvas.write_centred((x, y), text, ink_of(hand));
            if let Some((Motif::Compass([up, down, ..]), _)) = face.motif.as_deref() {
                self.canvas.write_centred((x, y - 1), up, ink_of(hand));
                self.canvas.write_centred((x, y + 1), down, ink_of(hand));
            }
        } else if face.is_ruled_out && (self.canvas.is_blank((x, y)) || face.is_painted && face.tone.is_none()) {
            self.canvas.write((x, y), "×", Ink::Found);
        } else if self.dots_cells && face.fill.is_none() && self.canvas.is_blank((x, y)) {
            self.canvas.write((x, y), "·", Ink::Faint);
        }
        if let Some(corner) = &face.corner
            && self.scene.has_square_cells()
        {
            self.canvas.write((x - (self.layout.width + 1) / 2, y - 1), &corner.text, ink_of(corner.hand));
        }
        // The bracket of a new line beside it would leave it with only one of its own.
        let is_crowded = || {
            let cell = self.scene.grid.position(index);
            let mut sides = [-1, 1].map(|step| line(cell, cell + Cell::new(0, step))).into_iter();
            self.layout.width <= width(text).max(1) as i32 && sides.any(|side| self.scene.is_new(side))
        };
        if face.is_new || face.is_cause && !is_crowded() {
            let (open, close, ink) = if face.is_new { ("[", "]", Ink::New) } else { ("‹", "›", Ink::Plain) };
            let columns = width(text).max(1) as i32;
            self.canvas.write((x - columns / 2 - 1, y), open, ink);
            self.canvas.write((x - columns / 2 + columns, y), close, ink);
        }
    }

    fn sign(&mut self, cells: [Cell; 2], sign: &Writing<'_>) {
        let [from, to] = cells.map(|cell| self.centre(cell));
        let quarters = match ((to.0 - from.0).signum(), to.1 - from.1) {
            (1, -1..=1) => 0,
            (-1, -1..=1) => 2,
            (_, down) if down > 0 => 1,
            _ => 3,
        };
        let turn = |forms: &[&'static str; 4]| {
            forms.iter().position(|form| *form == sign.text).map(|index| forms[(index + quarters) % 4])
        };
        let text = TURNS.iter().find_map(turn).unwrap_or(&sign.text);
        let ink = if self.scene.is_new(line(cells[0], cells[1])) { Ink::New } else { ink(sign.hand) };
        self.canvas.write_centred(self.between(cells), text, ink);
    }

    fn point(&mut self, cells: [Cell; 2], face: &Face<'_>) {
        let hand = face.middle.as_ref().map(|writing| writing.hand).or(face.disc.map(|disc| disc.hand));
        match at_point(face) {
            text if face.is_new => self.canvas.write_centred(self.between(cells), &format!("[{text}]"), Ink::New),
            text => self.canvas.write_centred(self.between(cells), text, ink(hand.unwrap_or(Hand::Found))),
        }
    }

    fn bracket_new_lines(&mut self) {
        for &line in self.scene.new_lines.iter().filter(|[a, b]| a.layer == b.layer) {
            let (x, y) = self.between(first_stretch(line));
            self.canvas.write((x - 1, y), "[", Ink::New);
            self.canvas.write((x + 1, y), "]", Ink::New);
        }
    }

    fn outside(&mut self, clue: &OutsideClue) {
        let (stencil, step) = (self.layout.stencil(clue.end), clue.step);
        let rim = stencil.sides.concat().into_iter().map(|(spot, _)| spot).collect_vec();
        if clue.is_of_row() {
            let (left, right) = rim.iter().map(|spot| spot.0).minmax().into_option().unwrap_or_default();
            let mut reach = 0;
            for label in &clue.labels {
                let caption = self.patterns.caption(label);
                let columns = width(&caption) as i32;
                let x = if step.column < 0 { left - 1 - reach - columns } else { right + 2 + reach };
                self.canvas.write_on((x, stencil.centre.1), &caption, Ink::Given, label.paint);
                reach += columns + 1;
            }
            return;
        }
        let (top, bottom) = rim.iter().map(|spot| spot.1).minmax().into_option().unwrap_or_default();
        let first = if step.row < 0 { top - 1 } else { bottom + 1 };
        // A column of hexagons leans, and its clues go on in line with it.
        let lean = self.centre(clue.end + step).0 - stencil.centre.0;
        for (label, place) in clue.labels.iter().zip(0..) {
            let caption = self.patterns.caption(label);
            let x = stencil.centre.0 + lean + place * lean / 2 - width(&caption) as i32 / 2;
            self.canvas.write_on((x, first + place * step.row), &caption, Ink::Given, label.paint);
        }
    }
}
