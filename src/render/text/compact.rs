//! A grid that is only shaded or coloured is drawn with no lines between its cells, since the shading is a picture and may be large.

use super::canvas::{Canvas, Ink, width};
use super::patterns::Patterns;
use crate::render::scene::{Face, Ruling, Scene, Tone};

/// Whether the scene has nothing that needs room between cells, or inside them.
pub(super) fn suits(scene: &Scene<'_>) -> bool {
    let is_plain = |face: &Face<'_>| {
        let is_pointed_out = face.is_cause || face.is_new;
        face.is_bare() && !is_pointed_out && (face.fill.is_none() || face.is_painted) && face.tone != Some(Tone::Wall)
    };
    let has_borders = !scene.rooms.is_empty() || !scene.cages.cells.is_empty() || !scene.edges.is_empty();
    let has_lines = scene.ruling != Ruling::Lines || !scene.paths.is_empty() || !scene.signs.is_empty();
    let has_marks_between = !scene.points.is_empty() || !scene.arrowheads.is_empty() || !scene.outlines.is_empty();
    let is_flat = (scene.has_shading || !scene.paints.is_empty()) && scene.grid.lattice().has_four_sides();
    is_flat
        && !scene.is_numbered
        && !has_borders
        && !has_lines
        && !has_marks_between
        && scene.new_lines.is_empty()
        && scene.faces.iter().all(is_plain)
}

pub(super) fn draw(scene: &Scene<'_>, colour: bool) -> Canvas {
    let (grid, outside, patterns) = (scene.grid, &scene.outside, Patterns::new(scene, colour));
    let labels =
        |of_rows: bool| outside.iter().filter(move |clue| clue.is_of_row() == of_rows).map(|clue| &clue.labels);
    let widest =
        |of_rows: bool| labels(of_rows).flatten().map(|label| width(&patterns.caption(label)) as i32).fold(1, i32::max);
    let longest = |of_rows: bool| labels(of_rows).map(|labels| labels.len() as i32).fold(0, i32::max);
    let (pitch, spacing) = (widest(false) + 1, widest(true) + 1);
    let (right, bottom) = (grid.columns() as i32 * pitch, grid.rows() as i32);
    let margin = (longest(true) * spacing + 2, longest(false) + 1);
    let mut canvas = Canvas::new((-margin.0, -margin.1), (right + margin.0, bottom + margin.1), colour);
    let across = "─".repeat(right as usize);
    canvas.write((-1, -1), &format!("┌{across}┐"), Ink::Plain);
    canvas.write((-1, bottom), &format!("└{across}┘"), Ink::Plain);
    for spot in (0..bottom).flat_map(|y| [(-1, y), (right, y)]) {
        canvas.write(spot, "│", Ink::Plain);
    }
    for cell in grid.cells() {
        let (left, y) = (cell.column * pitch, cell.row);
        match scene.face(cell) {
            face if face.tone.is_some() => canvas.write((left, y), &"█".repeat(pitch as usize), Ink::Plain),
            face if face.is_painted => {
                let pattern = patterns.of_face(face).unwrap_or(" ");
                canvas.write_on((left, y), &pattern.repeat(pitch as usize), Ink::Plain, face.fill);
            }
            face if face.is_ruled_out || face.is_gap => canvas.write((left + pitch - 1, y), "×", Ink::Found),
            _ => canvas.write((left + pitch - 1, y), "·", Ink::Faint),
        }
    }
    for clue in outside {
        for (label, place) in clue.labels.iter().zip(0..) {
            let (end, y) = match (clue.step.row, clue.step.column) {
                (0, ..0) => (-2 - place * spacing, clue.end.row),
                (0, _) => (right + 1 + (place + 1) * spacing, clue.end.row),
                (down, _) => ((clue.end.column + 1) * pitch, clue.end.row + down * (place + 2)),
            };
            let caption = patterns.caption(label);
            canvas.write_on((end - width(&caption) as i32, y), &caption, Ink::Given, label.paint);
        }
    }
    canvas
}
