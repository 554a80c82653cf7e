use std::ops::RangeInclusive;

use crate::kinds::part::{amount, any_of, name_for};
use crate::kinds::{Argument, Arguments, Arrangement, Compiler, Kind, PackingRule, Part, Piece, Type, Value};
use crate::{Cell, Error, Grid, Violation, message};

pub(super) fn kind() -> Kind {
    Kind::packing("count", message!("kind-count"), Count::new)
        .argument(Argument::new("pieces", Type::Pieces, message!("kind-count-pieces")))
        .argument(Argument::new("in", Type::Regions, message!("kind-count-in")).default("all"))
        .argument(Argument::new("is", Type::Other("N or RANGE or LIST"), message!("kind-count-is")))
}

struct Count {
    pieces: Vec<usize>,
    regions: Vec<(Vec<Cell>, RangeInclusive<usize>)>,
}

impl Count {
    fn new(arguments: &Arguments<'_>) -> Result<Self, Error> {
        let (mut regions, is) = (arguments.value("in")?.regions()?, arguments.value("is")?);
        let list = is.list();
        // A row of the picture's box that has no cells is not a row of the board, unless the list counts it.
        if regions.len() > 1 && list.as_ref().is_none_or(|list| list.len() != regions.len()) {
            regions.retain(|region| !region.is_empty());
        }
        let bounds: Vec<_> = match list {
            Some(list) if list.len() != regions.len() => {
                let error = Error::new(message!("count-list-length", length = list.len(), regions = regions.len()));
                return Err(is.error(error.with_hint(message!("count-list-length-hint"))));
            }
            Some(list) => list.iter().map(Value::bounds).collect::<Result<_, _>>()?,
            None => vec![is.bounds()?; regions.len()],
        };
        Ok(Self { pieces: arguments.value("pieces")?.pieces()?, regions: regions.into_iter().zip(bounds).collect() })
    }

    fn counts(&self, piece: usize) -> bool {
        self.pieces.binary_search(&piece).is_ok()
    }
}

impl PackingRule for Count {
    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), Error> {
        for (region, bounds) in &self.regions {
            let counted = compiler.touching(region, |placement| self.counts(placement.piece_index()));
            compiler.limit(counted, bounds.clone())?;
        }
        Ok(())
    }

    fn check(&self, solution: &Arrangement<'_>) -> Result<(), Violation> {
        for (region, bounds) in &self.regions {
            let found =
                solution.touching(region).iter().filter(|placement| self.counts(placement.piece_index())).count();
            if !bounds.contains(&found) {
                let message = match found < *bounds.start() {
                    true => message!("too-few-in-region", found),
                    false => message!("too-many-in-region", found),
                };
                return Err(Violation::new(message, region.iter().copied()));
            }
        }
        Ok(())
    }

    fn parts(&self, _: &Grid, pieces: &[Piece]) -> Vec<Part> {
        let region = name_for(self.regions.iter().map(|(cells, _)| cells));
        let part = |(cells, bounds): &(Vec<Cell>, RangeInclusive<usize>)| {
            let words = message!("part-count", region, amount = amount(bounds), pieces = any_of(pieces, &self.pieces));
            let rule = Self { pieces: self.pieces.clone(), regions: vec![(cells.clone(), bounds.clone())] };
            Part::new(words, cells.clone(), rule)
        };
        self.regions.iter().map(part).collect()
    }
}
