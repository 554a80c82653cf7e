//! What stands outside a grid: its clues, and beyond those the numbers of its rows and columns.

use itertools::Itertools;

use super::layout::{Layout, direction, moved};
use super::{ACCENT, Font, GREY, INK, Point, Sheet, UNIT};
use crate::geometry::Cell;
use crate::render::scene::{OutsideClue, OutsideLabel, Scene};

/// From the middle of a number to what is beside it.
const NUMBER_ROOM: f64 = 0.36 * UNIT;
const NUMBER_FONT: Font = Font { colour: GREY, ..Font::new(0.28 * UNIT, 0.64 * UNIT) };

/// The corners of what is drawn outside the grid, or across its rim.
pub(super) fn reach(scene: &Scene<'_>, layout: &Layout) -> Vec<Point> {
    let numbers = numbers(scene, layout).into_iter().map(|((x, y), _)| (x - NUMBER_ROOM, y - NUMBER_ROOM / 2.0));
    reach_of_clues(scene, layout).into_iter().chain(numbers).collect()
}

/// The number of each row and column, with where its middle goes.
fn numbers(scene: &Scene<'_>, layout: &Layout) -> Vec<(Point, String)> {
    let grid = scene.grid;
    // Layers have their captions there.
    if !scene.is_numbered || grid.layers() > 1 {
        return Vec::new();
    }
    let drawn = grid.cells().flat_map(|cell| layout.outline(cell)).chain(reach_of_clues(scene, layout));
    let (left, top) = drawn.fold((f64::INFINITY, f64::INFINITY), |(left, top), (x, y)| (x.min(left), y.min(top)));
    let of_row = |row: i32| ((left - NUMBER_ROOM, layout.centre(Cell::new(row, 0)).1), format!("r{}", row + 1));
    let of_column = |at: i32| ((layout.centre(Cell::new(0, at)).0, top - 0.8 * NUMBER_ROOM), format!("c{}", at + 1));
    (0..grid.rows() as i32).map(of_row).chain((0..grid.columns() as i32).map(of_column)).collect()
}

fn reach_of_clues(scene: &Scene<'_>, layout: &Layout) -> Vec<Point> {
    let labels = scene.outside.iter().flat_map(|clue| outside_labels(scene, layout, clue));
    let labels = labels.map(|(middle, label)| (middle, (outside_width(&label.text) / 2.0, 0.25 * UNIT)));
    let across_rim = scene.points.keys().filter(|&&cells| scene.is_rim(cells));
    let across_rim = across_rim.map(|&cells| (layout.between(cells), (0.3 * UNIT, 0.3 * UNIT)));
    let corners = |((x, y), (across, down)): (Point, Point)| [(x - across, y - down), (x + across, y + down)];
    labels.chain(across_rim).flat_map(corners).collect()
}

fn outside_font() -> Font {
    Font::new(0.42 * UNIT, f64::INFINITY).bold()
}

fn outside_width(text: &str) -> f64 {
    1.1 * outside_font().width_of(text)
}

/// Each label, with where its middle goes.
fn outside_labels<'a>(scene: &Scene<'_>, layout: &Layout, clue: &'a OutsideClue) -> Vec<(Point, &'a OutsideLabel)> {
    let outwards = direction(layout.centre(clue.end), layout.centre(clue.end + clue.step + clue.step));
    // Triangles' centres zigzag, so a line of them starts from halfway up.
    let (top, bottom) =
        layout.outline(clue.end).iter().map(|corner| corner.1).minmax().into_option().unwrap_or_default();
    let start = (layout.centre(clue.end).0, (top + bottom) / 2.0);
    let mut reach = (scene.grid.lattice().drawn_width() / 2.0 + 0.08) * UNIT;
    let place = |label: &'a OutsideLabel| {
        let own = if label.paint.is_some() { 0.0 } else { outside_width(&label.text) + 0.2 * UNIT };
        let room = if clue.is_of_row() { own.max(0.6 * UNIT) } else { 0.6 * UNIT };
        reach += room;
        (moved(start, outwards, reach - room / 2.0), label)
    };
    clue.labels.iter().map(place).collect()
}

impl Sheet<'_> {
    pub(super) fn numbers(&mut self) {
        for (middle, number) in numbers(self.scene, self.layout) {
            self.figure.text(middle, &number, NUMBER_FONT);
        }
    }

    pub(super) fn margins(&mut self) {
        let scene = self.scene;
        for clue in &scene.outside {
            let room = if clue.is_of_row() { f64::INFINITY } else { 0.85 * UNIT };
            for (middle, OutsideLabel { text, paint, is_blamed }) in outside_labels(scene, self.layout, clue) {
                let mut font = Font { room, colour: if *is_blamed { ACCENT } else { INK }, ..outside_font() };
                if let Some(paint) = paint {
                    self.figure.rounded_square(middle, 25.0, &paint.colour.to_string(), INK, 0.5);
                    font = Font { room: 0.5 * UNIT, colour: paint.ink(), ..font };
                }
                self.figure.text(middle, text, font);
            }
        }
    }
}
