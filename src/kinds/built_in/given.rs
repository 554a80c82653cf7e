use std::collections::HashMap;

use super::candidates::Candidates;
use crate::kinds::{Argument, Arrangement, Compiler, Kind, PackingRule, Part, Piece, Type};
use crate::model::{Given, Givens};
use crate::{Cell, Error, Grid, Placement, Violation, message};

pub(super) fn kind() -> Kind {
    Kind::packing("given", message!("kind-given"), |arguments| {
        let (picture, pieces) = (arguments.value("picture")?.picture()?, arguments.pieces());
        let givens = Givens::read_sure(&picture, arguments.grid(), pieces)?;
        Ok(Clues { givens, candidates: Candidates::in_picture(&picture, pieces) })
    })
    .argument(Argument::new("picture", Type::Picture, message!("kind-given-picture")))
    .acts_as_given()
    .plain_givens()
}

struct Clues {
    givens: Givens,
    candidates: Vec<Candidates>,
}

impl Clues {
    fn rules(&self) -> impl Iterator<Item = &dyn PackingRule> {
        [&self.givens as &dyn PackingRule].into_iter().chain(self.candidates.iter().map(|rule| rule as _))
    }
}

impl PackingRule for Clues {
    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), Error> {
        self.rules().try_for_each(|rule| rule.compile(compiler))
    }

    fn check(&self, solution: &Arrangement<'_>) -> Result<(), Violation> {
        self.rules().try_for_each(|rule| rule.check(solution))
    }

    fn parts(&self, grid: &Grid, pieces: &[Piece]) -> Vec<Part> {
        self.rules().flat_map(|rule| rule.parts(grid, pieces)).collect()
    }
}

impl PackingRule for Givens {
    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), Error> {
        for given in &self.0 {
            compiler.limit(compiler.touching(&given.cells, |placement| !given.accepts(placement)), 0..=0)?;
        }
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

    fn parts(&self, _: &Grid, pieces: &[Piece]) -> Vec<Part> {
        let clues = self.0.iter().flat_map(|given| {
            // Each cell of a one-cell piece is a clue of its own.
            let size = if pieces[given.piece].largest_size() == 1 { 1 } else { given.cells.len() };
            given.cells.chunks(size).map(|cells| Given { cells: cells.to_vec(), ..given.clone() })
        });
        let part = |given: Given| {
            let (cells, label) = (given.cells.clone(), pieces[given.piece].name());
            Part::new(message!("part-given"), cells, Self(vec![given])).of_clue(label)
        };
        clues.map(part).collect()
    }
}
