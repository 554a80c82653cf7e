//! A binary STL for a 3-D printer: the tray and every piece, side by side on the bed.

use itertools::Itertools;
use stl_io::{Normal, Triangle, Vertex};

use super::{Scale, Tray, blanks, laid_out};
use crate::base::limits;
use crate::geometry::{Mesh, Vector, bounds, relief};
use crate::language::Packing;
use crate::{Error, Note, Setting, message};

/// The tray's floor, in widths of a cell.
const FLOOR: f64 = 0.1;
/// With no play at all, cells that meet at an edge would share it, and the solid would not be a proper one. This
/// much, in widths of a cell, still shows in the single precision of STL.
const LEAST_PLAY: f64 = 0.0005;

pub(crate) fn printing_file(packing: &Packing, scale: Scale) -> Result<(Vec<u8>, Vec<Note>), Error> {
    let (blanks, mut notes) = blanks(packing)?;
    let (grid, play) = (&packing.grid, scale.play().max(LEAST_PLAY));
    let triangles =
        blanks.iter().map(|blank| blank.copies * blank.shape.cells.len() * blank.lattice.triangles_per_cell());
    limits::TRIANGLES.check(triangles.sum::<usize>())?;

    let tray = relief(&Tray::new(grid, play).outlines(), FLOOR + grid.lattice().tray_depth(), Some(FLOOR));
    let solids = blanks.iter().map(|blank| blank.lattice.solid(&blank.shape.cells, play)).collect_vec();
    let copies = solids.iter().zip(&blanks).flat_map(|(solid, blank)| std::iter::repeat_n(solid, blank.copies));
    let parts = std::iter::once(&tray).chain(copies).collect_vec();

    let footprint = |part: &&Mesh| bounds(part.0.iter().flatten().map(|&[x, y, _]| (x, y)));
    let (shifts, (_, depth)) = laid_out(&parts.iter().map(footprint).collect_vec());
    let mut triangles = Vec::new();
    for (part, (right, down)) in parts.into_iter().zip(shifts) {
        let lowest = part.0.iter().flatten().map(|corner| corner[2]).fold(f64::INFINITY, f64::min);
        // Rows run down the page and y runs up it. Without turning y over, every piece would be its mirror image.
        let placed = |[x, y, z]: Vector| [x + right, depth - y - down, z - lowest].map(|cells| cells * scale.cell);
        triangles.extend(part.0.iter().map(|&[first, second, third]| triangle([first, third, second].map(placed))));
    }
    let mut bytes = Vec::new();
    stl_io::write_stl(&mut bytes, triangles.iter()).expect("writing to memory cannot fail");

    if grid.labels().next().is_some() || packing.pieces.iter().any(|piece| piece.has_labels() || piece.edges.is_some())
    {
        notes.push(Note::new(message!("solids-without-labels", format = Setting::Format.with("svg"))));
    }
    Ok((bytes, notes))
}

fn triangle(corners: [Vector; 3]) -> Triangle {
    let single = |vector: Vector| vector.map(|along| along as f32);
    Triangle {
        normal: Normal::new(single(Mesh::normal(&corners))),
        vertices: corners.map(|corner| Vertex::new(single(corner))),
    }
}
