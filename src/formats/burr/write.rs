//! Writes a problem as a `.puz` file.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{NamedProblem, count_may_change};
use crate::base::text::printable;
use crate::model::{AssemblyPiece, AssemblyProblem, Solid, Voxel};
use crate::syntax::{picture_rows, picture_text, quoted, word};

/// `departure` is why the file's distinct solutions may not be BurrTools' assemblies.
pub(super) fn puz(NamedProblem { title, piece_names, problem }: &NamedProblem, departure: Option<&str>) -> String {
    let piece_colours: BTreeSet<u32> = problem.pieces.iter().flat_map(|piece| piece.solid.colours()).collect();
    // Colours on one side alone rule nothing out.
    let coloured = !piece_colours.is_empty() && problem.target.colours().next().is_some();

    let mut text =
        "// From BurrTools. Solutions are assemblies: add `constraint comes_apart` for those that can be taken apart.\n".to_owned();
    if let Some(reason) = departure {
        text += &format!("// {}:\n// {reason}.\n", count_may_change());
    }
    text += &format!("puzzle {}\n\n", quoted(&printable(title)));
    text += &format!("grid {}\n\n", picture(&problem.target, |voxel| mark(voxel, coloured)));
    for (name, piece) in piece_names.iter().zip(&problem.pieces) {
        text += &piece_statement(name, piece, coloured);
    }
    text += &fill_statement(&problem.target);
    if coloured {
        text += &colours_statement(problem, &piece_colours);
    }
    text
}

fn mark(voxel: Voxel, coloured: bool) -> String {
    if coloured { format!("c{}", voxel.colour) } else { "#".to_owned() }
}

fn picture(solid: &Solid, mark: impl Fn(Voxel) -> String) -> String {
    picture_text(&picture_rows(solid.size(), |cell| {
        solid.voxels().get(&cell).map_or(".".to_owned(), |&voxel| mark(voxel))
    }))
}

fn piece_statement(name: &str, piece: &AssemblyPiece, coloured: bool) -> String {
    let is_plain = name.chars().all(char::is_alphanumeric) && word(name) == name;
    let name = if is_plain { name.to_owned() } else { quoted(name) };
    let count = match piece.count.clone().into_inner() {
        (1, 1) => String::new(),
        (least, most) if least == most => format!(" (count = {least})"),
        (least, most) => format!(" (count = {least}..{most})"),
    };
    format!("piece {name}{count} {}\n\n", picture(&piece.solid, |voxel| mark(voxel, coloured && voxel.colour > 0)))
}

fn fill_statement(target: &Solid) -> String {
    if !target.voxels().values().any(|voxel| voxel.optional) {
        return "constraint fill\n".to_owned();
    }
    let optional = picture(target, |voxel| if voxel.optional { "#" } else { "." }.to_owned());
    format!("constraint fill(optional = {optional})\n")
}

fn colours_statement(problem: &AssemblyProblem, piece_colours: &BTreeSet<u32>) -> String {
    let on_uncoloured = piece_colours.iter().map(|&colour| (colour, 0));
    let pairs: BTreeSet<(u32, u32)> = on_uncoloured.chain(problem.colour_pairs.iter().copied()).collect();
    let pairs = pairs.iter().map(|(piece, target)| format!("[c{piece}, c{target}]")).join(", ");
    format!("// Cells marked c0 have no colour, so they take any.\nconstraint colours(pairs = [{pairs}])\n")
}
