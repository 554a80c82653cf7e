use std::collections::HashSet;

use crate::kinds::{Argument, Arrangement, Compiler, Kind, PackingRule, Type, Value};
use crate::{Error, Grid, Placement, Violation, message};

pub(super) fn kind() -> Kind {
    Kind::packing("colours", message!("kind-colours"), |arguments| {
        let pairs = arguments.values("pairs").first().map(|pairs| pairs.pairs()).transpose()?;
        let labels = |[piece, grid]: &[Value<'_>; 2]| Ok((piece.label()?.to_owned(), grid.label()?.to_owned()));
        Ok(Colours { pairs: pairs.map(|pairs| pairs.iter().map(labels).collect::<Result<_, Error>>()).transpose()? })
    })
    .argument(Argument::new("pairs", Type::Pairs, message!("kind-colours-pairs")).optional())
    .alias("colors")
    .reads_piece_labels()
}

struct Colours {
    pairs: Option<HashSet<(String, String)>>,
}

impl Colours {
    fn matches(&self, grid: &Grid, placement: &Placement) -> bool {
        let may_lie_on = |own: &str, under: &str| {
            self.pairs.as_ref().map_or(own == under, |pairs| pairs.contains(&(own.to_owned(), under.to_owned())))
        };
        placement.labels_agree(|cell, own| grid.label(cell).is_some_and(|under| may_lie_on(own, under)))
    }
}

impl PackingRule for Colours {
    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), Error> {
        let grid = compiler.grid();
        compiler.retain(|placement| self.matches(grid, placement));
        Ok(())
    }

    fn check(&self, solution: &Arrangement<'_>) -> Result<(), Violation> {
        match solution.placements().iter().find(|placement| !self.matches(solution.grid(), placement)) {
            Some(wrong) => Err(Violation::new(message!("wrong-colours", piece = wrong.piece()), wrong.cells())),
            None => Ok(()),
        }
    }
}
