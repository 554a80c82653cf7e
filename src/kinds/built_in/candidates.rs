//! In the picture of `given`, a label such as `1,4,5` lists the pieces that may cover its cell.

use itertools::Itertools;

use crate::kinds::part::any_of;
use crate::kinds::{Arrangement, Compiler, PackingRule, Part, Piece};
use crate::{Cell, Error, Grid, Violation, message};

#[derive(Clone)]
pub(super) struct Candidates {
    cell: Cell,
    pieces: Vec<usize>,
}

impl Candidates {
    pub fn in_picture(picture: &Grid, pieces: &[Piece]) -> Vec<Self> {
        let at = |cell| Some(Self { cell, pieces: crate::model::Givens::candidates(picture.label(cell)?, pieces)? });
        picture.cells().filter_map(at).collect()
    }
}

impl PackingRule for Candidates {
    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), Error> {
        let others = compiler.touching(&[self.cell], |placement| !self.pieces.contains(&placement.piece_index()));
        compiler.limit(others, 0..=0)?;
        compiler.limit(compiler.touching(&[self.cell], |_| true), 1..=1)
    }

    fn check(&self, solution: &Arrangement<'_>) -> Result<(), Violation> {
        let is_met = solution.at(self.cell).is_some_and(|placement| self.pieces.contains(&placement.piece_index()));
        if is_met { Ok(()) } else { Err(Violation::new(message!("not-a-candidate"), [self.cell])) }
    }

    fn parts(&self, _: &Grid, pieces: &[Piece]) -> Vec<Part> {
        let part = Part::new(
            message!("part-candidates", pieces = any_of(pieces, &self.pieces)),
            vec![self.cell],
            self.clone(),
        );
        vec![part.of_clue(self.pieces.iter().map(|&piece| pieces[piece].name()).join(","))]
    }
}
