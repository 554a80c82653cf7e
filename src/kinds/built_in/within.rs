use crate::kinds::part::any_of;
use crate::kinds::{Argument, Arrangement, Compiler, Kind, PackingRule, Part, Piece, Type};
use crate::{Cell, Error, Grid, Placement, Violation, message};

pub(super) fn kind() -> Kind {
    Kind::packing("within", message!("kind-within"), |arguments| {
        Ok(Within { pieces: arguments.value("pieces")?.pieces()?, cells: arguments.value("cells")?.cells()? })
    })
    .argument(Argument::new("pieces", Type::Pieces, message!("kind-within-pieces")))
    .argument(Argument::new("cells", Type::Cells, message!("kind-within-cells")))
}

struct Within {
    pieces: Vec<usize>,
    cells: Vec<Cell>,
}

impl Within {
    fn strays<'a>(&'a self, placement: &'a Placement) -> impl Iterator<Item = Cell> + 'a {
        let confined = self.pieces.binary_search(&placement.piece_index()).is_ok();
        placement.cells().filter(move |cell| confined && self.cells.binary_search(cell).is_err())
    }
}

impl PackingRule for Within {
    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), Error> {
        compiler.retain(|placement| self.strays(placement).next().is_none());
        Ok(())
    }

    fn check(&self, solution: &Arrangement<'_>) -> Result<(), Violation> {
        match solution.placements().iter().find(|placement| self.strays(placement).next().is_some()) {
            Some(wrong) => {
                Err(Violation::new(message!("outside-its-cells", piece = wrong.piece()), self.strays(wrong)))
            }
            None => Ok(()),
        }
    }

    fn targets(&self) -> Option<(&[usize], &[Cell])> {
        Some((&self.pieces, &self.cells))
    }

    fn parts(&self, _: &Grid, pieces: &[Piece]) -> Vec<Part> {
        let words = message!("part-within", pieces = any_of(pieces, &self.pieces));
        vec![Part::new(words, self.cells.clone(), Self { pieces: self.pieces.clone(), cells: self.cells.clone() })]
    }
}
