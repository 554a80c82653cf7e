//! The ways in which a player can hold a piece, and how one leads to another.

use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;

use super::piece::{Marking, Orientation};
use super::{Piece, Placement};
use crate::base::sorting::OrderedByKey;
use crate::geometry::{Cell, Grid, Lattice, Motion};

/// One way in which a piece can lie, before it is put anywhere. [`Tray::poses`](crate::Tray::poses) lists them, and
/// each names others by their positions in that list. Turning, flipping and tipping reach them all.
#[derive(Clone, Debug)]
pub struct Pose {
    orientation: Arc<Orientation>,
    labels: Marking,
    turned: usize,
    flipped: usize,
    tipped: usize,
}

/// What tells poses apart: cells, their labels, and edges.
type Look = (Vec<Cell>, Marking, Option<[String; 4]>);

impl Pose {
    /// Its cells in order, as near to the origin as they can be.
    pub fn cells(&self) -> &[Cell] {
        &self.orientation.cells
    }

    /// The label on one of its cells, if a constraint reads it.
    pub fn label(&self, cell: Cell) -> Option<&str> {
        self.labels.get(self.cells().binary_search(&cell).ok()?)?.as_deref()
    }

    /// For an edge tile, the labels on its top, right, bottom and left.
    pub fn edges(&self) -> Option<&[String; 4]> {
        self.orientation.edges.as_ref()
    }

    /// The pose after the least turn clockwise, or this one if the piece may not turn.
    pub fn turned(&self) -> usize {
        self.turned
    }

    /// The pose that is its mirror image, or this one if the piece cannot lie so.
    pub fn flipped(&self) -> usize {
        self.flipped
    }

    /// The next pose that no turn or flip reaches, as with another face down or another shape; or else this one.
    pub fn tipped(&self) -> usize {
        self.tipped
    }

    pub(crate) fn is_of(&self, placement: &Placement) -> bool {
        Arc::ptr_eq(&self.orientation, &placement.orientation)
    }

    /// Those of a piece that are no taller than the grid, the lowest first.
    pub(crate) fn all(piece: &Piece, grid: &Grid) -> Vec<Self> {
        let height = |way: &Arc<Orientation>| way.cells.iter().map(|cell| cell.layer as usize + 1).max().unwrap_or(0);
        let mut looks: IndexMap<Look, &Arc<Orientation>> = IndexMap::new();
        for way in
            piece.orientations.iter().filter(|way| height(way) <= grid.layers()).ordered_by_key(|way| height(way))
        {
            for labels in way.markings.iter().cloned().chain(way.markings.is_empty().then(Marking::new)) {
                looks.insert((way.cells.clone(), labels, way.edges.clone()), way);
            }
        }
        let lattice = grid.lattice();
        let after = |motion: Motion| -> Vec<usize> {
            let find = |(index, look)| looks.get_index_of(&moved(look, motion, lattice)).unwrap_or(index);
            looks.keys().enumerate().map(find).collect()
        };
        let (turned, flipped) = (after(Motion::turn(lattice)), after(Motion::turn_over(lattice)));
        let tipped = next_faces(&turned, &flipped);
        let pose = |(index, ((_, labels, _), way)): (usize, (Look, &Arc<Orientation>))| Self {
            orientation: way.clone(),
            labels,
            turned: turned[index],
            flipped: flipped[index],
            tipped: tipped[index],
        };
        looks.into_iter().enumerate().map(pose).collect()
    }
}

fn moved((cells, labels, edges): &Look, motion: Motion, lattice: Lattice) -> Look {
    let cells = cells.iter().map(|&cell| motion.apply(cell));
    let labels = cells.clone().zip(labels).sorted().map(|(_, label)| label.clone()).collect();
    (lattice.normalised(cells), labels, edges.as_ref().map(|edges| motion.apply_to_sides(edges)))
}

/// A face is the poses that turns and flips join. This gives, for each pose, the first of the next face.
fn next_faces(turned: &[usize], flipped: &[usize]) -> Vec<usize> {
    let (mut face_of, mut firsts) = (vec![None; turned.len()], Vec::new());
    for first in 0..turned.len() {
        if face_of[first].is_some() {
            continue;
        }
        let mut waiting = vec![first];
        while let Some(pose) = waiting.pop() {
            if face_of[pose].is_none() {
                face_of[pose] = Some(firsts.len());
                waiting.extend([turned[pose], flipped[pose]]);
            }
        }
        firsts.push(first);
    }
    let next = |(pose, face): (usize, usize)| if firsts.len() == 1 { pose } else { firsts[(face + 1) % firsts.len()] };
    face_of.into_iter().flatten().enumerate().map(next).collect()
}
