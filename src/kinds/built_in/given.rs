use std::collections::HashMap;

use crate::kinds::{Argument, Arrangement, Compiler, Kind, PackingRule, Type};
use crate::model::{Given, Givens};
use crate::{Cell, Error, Placement, Violation, message};

pub(super) fn kind() -> Kind {
    Kind::packing("given", message!("kind-given"), |arguments| {
        Givens::read(&arguments.value("picture")?.picture()?, arguments.grid(), arguments.pieces())
    })
    .argument(Argument::new("picture", Type::Picture, message!("kind-given-picture")))
    .acts_as_given()
    .plain_givens()
}

impl PackingRule for Givens {
    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), Error> {
        let at: HashMap<Cell, &Given> =
            self.0.iter().flat_map(|given| given.cells.iter().map(move |&cell| (cell, given))).collect();
        compiler.retain(|placement| {
            placement.cells().all(|cell| at.get(&cell).is_none_or(|given| given.accepts(placement)))
        });
        // The only copy of a piece has to cover every cell that is given to it.
        let pieces = compiler.pieces();
        let sole: HashMap<usize, &Given> = self
            .0
            .iter()
            .filter(|given| *pieces[given.piece].count().end() == 1)
            .map(|given| (given.piece, given))
            .collect();
        let reaches = |placement: &Placement, given: &Given| {
            placement.cells().filter(|cell| given.cells.binary_search(cell).is_ok()).count() == given.cells.len()
        };
        compiler.retain(|placement| sole.get(&placement.piece_index()).is_none_or(|given| reaches(placement, given)));
        for &cell in self.0.iter().flat_map(|given| &given.cells) {
            compiler.limit(compiler.touching(&[cell], |_| true), 1..=1)?;
        }
        Ok(())
    }

    fn check(&self, solution: &Arrangement<'_>) -> Result<(), Violation> {
        for given in &self.0 {
            let is_wrong = |cell: &Cell| !solution.at(*cell).is_some_and(|placement| given.accepts(placement));
            if given.cells.iter().any(is_wrong) {
                let message = message!("given-moved", label = given.label);
                return Err(Violation::new(message, given.cells.iter().copied().filter(is_wrong)));
            }
        }
        Ok(())
    }
}
