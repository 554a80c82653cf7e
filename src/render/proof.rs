//! A proof that there is no solution is shown with the board that it speaks of.

use super::{in_every_language, text};
use crate::base::message::Joint;
use crate::compile::Proof;
use crate::geometry::GridBuilder;
use crate::{Message, message};

const COLOURED: &str = "#";

/// Its words on the first line, and any picture below them.
pub(crate) fn proof_text(proof: &Proof) -> Message {
    let Some(marks) = &proof.picture else { return proof.words.clone() };
    let is_colouring = marks.cells.iter().all(|&(_, mark)| mark <= 1);
    let mut builder = GridBuilder::new(marks.packing.grid.lattice(), marks.packing.grid.span().clone());
    for &(cell, mark) in &marks.cells {
        let label = if is_colouring || mark == 0 { COLOURED.to_owned() } else { mark.to_string() };
        builder.put(cell, &label, mark > 0, 0).expect("the cells are those of a grid");
    }
    let board = builder.finish(None).expect("the cells are those of a grid");
    let key = if is_colouring { message!("proof-key-colours") } else { message!("proof-key-weights") };
    let drawing = in_every_language(|style| text::outline(&board, style));
    Message::list([proof.words.clone(), drawing, key], Joint::Lines)
}
