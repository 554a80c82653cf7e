//! A proof that there is no solution is shown with the board that it speaks of.

use super::{Style, text};
use crate::compile::Proof;
use crate::geometry::GridBuilder;

const COLOURED: &str = "#";

/// Its words on the first line, and any picture below them.
pub(crate) fn proof_text(proof: &Proof) -> String {
    let words = crate::base::text::printable(&proof.words);
    let Some(marks) = &proof.picture else { return words.into_owned() };
    let is_colouring = marks.cells.iter().all(|&(_, mark)| mark <= 1);
    let mut builder = GridBuilder::new(marks.packing.grid.lattice(), marks.packing.grid.span().clone());
    for &(cell, mark) in &marks.cells {
        let label = if is_colouring || mark == 0 { COLOURED.to_owned() } else { mark.to_string() };
        builder.put(cell, &label, mark > 0, 0).expect("the cells are those of a grid");
    }
    let board = builder.finish(None).expect("the cells are those of a grid");
    let key = if is_colouring { "The coloured cells are marked #." } else { "A cell without a number weighs nothing." };
    format!("{words}\n{}{key}", text::outline(&board, &Style::default()))
}
