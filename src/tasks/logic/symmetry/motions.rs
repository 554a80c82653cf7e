//! What the rotations and reflections of a board do to the variables on it.

use itertools::Itertools;

use crate::compile::shift_back;
use crate::geometry::{Cell, Freedom, Motion};
use crate::language::ConstraintPuzzle;
use crate::model::logic::{Image, Label, Place, Renaming, Sort, Unknown};

/// The signs that point somewhere on a board of squares, and so turn with it, each with the steps that it points along.
const SIGNS: [(&str, &[(i32, i32)]); 12] = [
    ("/", &[(-1, 1), (1, -1)]),
    ("\\", &[(-1, -1), (1, 1)]),
    ("|", &[(-1, 0), (1, 0)]),
    ("-", &[(0, -1), (0, 1)]),
    ("◤", &[(-1, -1)]),
    ("◥", &[(-1, 1)]),
    ("◣", &[(1, -1)]),
    ("◢", &[(1, 1)]),
    ("↑", &[(-1, 0)]),
    ("↓", &[(1, 0)]),
    ("←", &[(0, -1)]),
    ("→", &[(0, 1)]),
];

/// A motion that takes the board, and the places of each unknown, onto themselves.
pub(crate) struct Move {
    pub motion: Motion,
    /// By variable. A solution is moved by giving each variable the value of its image.
    pub images: Vec<Image>,
}

/// The first changes nothing, and no two do the same. A helper whose places do not fit stays where it is.
pub(crate) fn moves(puzzle: &ConstraintPuzzle) -> Vec<Move> {
    let (grid, unknowns) = (&puzzle.grid, &puzzle.logic.unknowns);
    let motions = Motion::all(grid.lattice(), Freedom::FULL).into_iter();
    let motions = motions.filter_map(|motion| Some((motion, shift_back(grid, motion)?))).collect_vec();
    let has_signs = |unknown: &Unknown| {
        grid.lattice().has_four_sides() && motions.iter().all(|&(motion, _)| turned_signs(unknown, motion).is_some())
    };
    let have_signs = unknowns.iter().map(has_signs).collect_vec();
    let as_move = |&(motion, shift): &(Motion, Cell)| {
        let mut images = Vec::new();
        for (unknown, &has_signs) in unknowns.iter().zip(&have_signs) {
            let renaming = turned_signs(unknown, motion).filter(|_| has_signs).unwrap_or_default();
            let image = |(place, _)| {
                let variable = unknown.variable_at(moved(place, &|cell| motion.apply(cell) + shift))?;
                Some(Image { variable, renaming: renaming.clone() })
            };
            let unmoved = || unknown.is_helper.then(|| unknown.entries().map(|(_, own)| Image::plain(own)).collect());
            images.extend(unknown.entries().map(image).collect::<Option<Vec<_>>>().or_else(unmoved)?);
        }
        Some(Move { motion, images })
    };
    let of_solution =
        |images: &[Image]| puzzle.logic.found_variables().map(|own| images[own.index()].clone()).collect_vec();
    motions.iter().filter_map(as_move).unique_by(|own| of_solution(&own.images)).collect()
}

fn moved(place: Place, motion: &dyn Fn(Cell) -> Cell) -> Place {
    match place {
        Place::Nowhere => place,
        Place::Cell(cell) => Place::Cell(motion(cell)),
        Place::Line(ends) => Place::Line(ends.map(motion)),
        Place::Arc(ends) => Place::Arc(ends.map(motion)),
        Place::Point(corners) => {
            let [a, b] = corners.map(motion);
            Place::Point([i32::min, i32::max].map(|pick| Cell::new(pick(a.row, b.row), pick(a.column, b.column))))
        }
    }
}

/// Takes what each of the unknown's signs becomes in the motion back to that sign. `None` if it lacks one of those.
fn turned_signs(unknown: &Unknown, motion: Motion) -> Option<Renaming> {
    let Sort::Text(labels) = &unknown.sort else { return Some(Renaming::default()) };
    let steps = |steps: &[(i32, i32)]| steps.iter().map(|&(row, column)| Cell::new(row, column)).collect_vec();
    let mut changes = Vec::new();
    for (label, value) in labels.iter().zip(0..) {
        if let Some((_, own)) = SIGNS.iter().find(|(sign, _)| *label == Label::read(sign)) {
            let turned = steps(own).into_iter().map(|step| motion.apply(step)).sorted_unstable().collect_vec();
            let (sign, _) = SIGNS.iter().find(|(_, other)| steps(other) == turned)?;
            changes.push((unknown.value_of(&Label::read(sign))?, value));
        }
    }
    Some(Renaming::new(changes))
}
