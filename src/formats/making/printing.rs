//! A binary STL for a 3-D printer: the tray and every piece, side by side on the bed.

use itertools::Itertools;
use stl_io::{Normal, Triangle, Vertex};

use super::labels::{self, Engraver, Word};
use super::layout::{Footprint, Layout};
use super::scale::Scale;
use super::{Blank, Kit, Tray};
use crate::base::limits;
use crate::geometry::{Mesh, Outline, Vector, bounds, relief};
use crate::{Error, Note, Setting, Style, message};

/// The tray's floor, in widths of a cell.
const FLOOR: f64 = 0.1;
/// With no play at all, cells that meet at an edge would share it, and the solid would not be a proper one. This
/// much, in widths of a cell, still shows in the single precision of STL.
const LEAST_PLAY: f64 = 0.0005;

pub(crate) fn printing_file(kit: &Kit<'_>, style: &Style) -> Result<(Vec<u8>, Vec<Note>), Error> {
    let (lattice, scale) = (kit.grid.lattice(), Scale::new(style, kit.grid.lattice())?);
    let triangles =
        kit.blanks.iter().map(|blank| blank.copies * blank.shape.cells.len() * blank.lattice.triangles_per_cell());
    limits::TRIANGLES.check(triangles.sum::<usize>())?;
    let of_pieces = kit.blanks.iter().flat_map(|blank| std::iter::repeat_n(footprint(blank), blank.copies));
    let footprints = std::iter::once(bounds(Tray::new(kit, 0.0, 0.0).rim)).chain(of_pieces).collect_vec();
    let Layout { scale, berths, size, notes } = Layout::new(&footprints, scale, style, true)?;

    let (play, mut engraver) = (scale.play().max(LEAST_PLAY), Engraver::default());
    let mut letters = |words: Vec<Word>, copies: usize| {
        let outlines: Vec<_> = words.iter().map(|word| engraver.outlines(word, copies)).try_collect()?;
        Ok::<Vec<Outline>, Error>(outlines.into_iter().flatten().flatten().collect())
    };
    let tray = Tray::new(kit, play, 0.0);
    let height = FLOOR + lattice.tray_depth(scale.thickness());
    let mut solids =
        vec![(relief(&tray.outlines(), &letters(labels::on_tray(kit.grid, &tray), 1)?, height, Some(FLOOR)), 1)];
    for blank in &kit.blanks {
        // A shape tells a piece from the others, unless it is one cell, as a sudoku's digit is.
        let (cells, is_plain) = (&blank.shape.cells, blank.shape.markings.is_empty() && blank.shape.edges.is_none());
        let name = if cells.len() == 1 && is_plain && kit.blanks.len() > 1 { &*blank.shape.name } else { "" };
        let words = if lattice.has_layers() { Vec::new() } else { labels::on_piece(blank, cells, name, play) };
        solids
            .push((blank.lattice.solid(cells, play, scale.thickness(), &letters(words, blank.copies)?), blank.copies));
    }

    let mut triangles = Vec::new();
    let parts = solids.iter().flat_map(|(solid, copies)| std::iter::repeat_n(solid, *copies));
    for (part, berth) in parts.zip(berths).filter_map(|(part, berth)| Some((part, berth?))) {
        let lowest = part.0.iter().flatten().map(|corner| corner[2]).fold(f64::INFINITY, f64::min);
        // Rows run down the page and y runs up it. Without turning y over, every piece would be its mirror image.
        let placed = |[x, y, z]: Vector| {
            let (x, y) = berth.place((x, y));
            [x, size.1 - y, z - lowest].map(|cells| cells * scale.cell)
        };
        triangles.extend(part.0.iter().map(|&[first, second, third]| triangle([first, third, second].map(placed))));
    }
    let mut bytes = Vec::new();
    stl_io::write_stl(&mut bytes, triangles.iter()).expect("writing to memory cannot fail");

    let format = Setting::Format.with("svg");
    let has_labels = |blank: &Blank| blank.shape.markings.iter().flatten().any(Option::is_some);
    let unlabelled = [
        (lattice.has_layers() && kit.blanks.iter().any(has_labels)).then(|| message!("solids-without-labels", format)),
        engraver.lacking().map(|labels| message!("labels-left-off", labels, format)),
    ];
    Ok((bytes, [notes, kit.notes.clone(), unlabelled.into_iter().flatten().map(Note::warning).collect()].concat()))
}

fn footprint(Blank { lattice, shape, .. }: &Blank) -> Footprint {
    bounds(shape.cells.iter().flat_map(|&cell| lattice.polygon(cell)))
}

fn triangle(corners: [Vector; 3]) -> Triangle {
    let single = |vector: Vector| vector.map(|along| along as f32);
    // A sliver between letters in one line may have no area, and so no normal.
    let normal = Mesh::normal(&corners).map(|along| if along.is_finite() { along } else { 0.0 });
    Triangle { normal: Normal::new(single(normal)), vertices: corners.map(|corner| Vertex::new(single(corner))) }
}
