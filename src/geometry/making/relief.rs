//! Flat outlines raised into a solid.

use std::collections::VecDeque;

use itertools::Itertools;
use spade::{ConstrainedDelaunayTriangulation, HasPosition, Point2, Triangulation};

use super::mesh::Mesh;
use super::outlines::Outline;

/// How deep letters are cut, unless what they are in is thinner than twice that.
const ENGRAVING: f64 = 0.04;

struct Corner {
    point: Point2<f64>,
    is_of_letter: bool,
}

impl HasPosition for Corner {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        self.point
    }
}

type Triangles = ConstrainedDelaunayTriangulation<Corner>;

/// How many outlines lie between a face and the outside, and whether it is in a letter.
type Depth = (usize, bool);

/// What lies inside an odd number of `outlines` is `height` high. The holes in it go right through, or stop at a
/// `floor`. What lies inside an odd number of `letters` is engraved. No two outlines may touch.
pub(crate) fn relief(outlines: &[Outline], letters: &[Outline], height: f64, floor: Option<f64>) -> Mesh {
    let triangles = triangulated(outlines, letters);
    let top = |&(depth, is_letter): &Depth| {
        let surface = match depth {
            0 => None,
            depth if depth % 2 == 1 => Some(height),
            _ => floor,
        }?;
        Some(if is_letter { surface - ENGRAVING.min(surface / 2.0) } else { surface })
    };
    let tops = depths(&triangles).iter().map(top).collect_vec();
    let mut mesh = Mesh::default();
    for face in triangles.inner_faces() {
        let Some(top) = tops[face.fix().index()] else { continue };
        // Its corners go anticlockwise, even if it is too thin for arithmetic to tell.
        let [first, second, third] = face.positions();
        mesh.0.push([first, second, third].map(|point| [point.x, point.y, top]));
        mesh.0.push([first, third, second].map(|point| [point.x, point.y, 0.0]));
        for edge in face.adjacent_edges() {
            let (foot, [from, to]) = (tops[edge.rev().face().fix().index()].unwrap_or(0.0), edge.positions());
            if foot < top {
                // A face is on the left of its edges.
                let wall = [[from.x, from.y, foot], [to.x, to.y, foot], [to.x, to.y, top], [from.x, from.y, top]];
                mesh.face(&wall, [to.y - from.y, from.x - to.x, 0.0]);
            }
        }
    }
    mesh
}

fn triangulated(outlines: &[Outline], letters: &[Outline]) -> Triangles {
    let (mut corners, mut sides) = (Vec::new(), Vec::new());
    for (index, outline) in outlines.iter().chain(letters).enumerate() {
        let (first, is_of_letter) = (corners.len(), index >= outlines.len());
        // The triangulation refuses numbers that are almost 0, which rounding leaves.
        let corner =
            |&(x, y): &(f64, f64)| Corner { point: spade::mitigate_underflow(Point2::new(x, y)), is_of_letter };
        corners.extend(outline.iter().map(corner));
        sides.extend((0..outline.len()).map(|side| [first + side, first + (side + 1) % outline.len()]));
    }
    Triangles::bulk_load_cdt(corners, sides).expect("the corners of cells are finite")
}

/// For each face, by its index.
fn depths(triangles: &Triangles) -> Vec<Depth> {
    let mut depths = vec![None; triangles.num_all_faces()];
    depths[triangles.outer_face().fix().index()] = Some((0, false));
    // Each is an edge to cross, and the depth before it. Outlines do not cross, so every way in gives one depth.
    let mut pending: VecDeque<_> = triangles.convex_hull().map(|edge| (edge, (0, false))).collect();
    while let Some((edge, (outlines, is_letter))) = pending.pop_front() {
        let depth: Depth = match edge.is_constraint_edge() {
            true if edge.from().data().is_of_letter => (outlines, !is_letter),
            true => (outlines + 1, is_letter),
            false => (outlines, is_letter),
        };
        let entry = edge.rev();
        let known = &mut depths[entry.face().fix().index()];
        if known.is_none() {
            *known = Some(depth);
            pending.extend([(entry.next(), depth), (entry.prev(), depth)]);
        }
    }
    depths.into_iter().map(Option::unwrap_or_default).collect()
}
