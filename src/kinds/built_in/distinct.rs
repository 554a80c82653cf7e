use std::collections::BTreeMap;

use itertools::Itertools;

use crate::kinds::part::name_for;
use crate::kinds::{Argument, Arrangement, Compiler, Kind, PackingRule, Part, Piece, Type, Value};
use crate::{Cell, Error, Grid, Violation, message};

pub(super) fn kind() -> Kind {
    Kind::packing("distinct", message!("kind-distinct"), |arguments| {
        Ok(Distinct(arguments.values("regions").iter().map(Value::regions).try_collect()?))
    })
    .argument(Argument::new("regions", Type::Regions, message!("kind-distinct-regions")).repeated())
}

/// The regions of each argument.
struct Distinct(Vec<Vec<Vec<Cell>>>);

/// The placements of each piece that have a cell in one region.
type ByPiece = BTreeMap<usize, Vec<usize>>;

impl PackingRule for Distinct {
    // "At most once" becomes "exactly once" wherever counting proves it, since the search can branch on that.
    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), Error> {
        for argument in &self.0 {
            let by_piece = |region: &Vec<Cell>| {
                let mut groups = ByPiece::new();
                for id in compiler.touching(region, |_| true) {
                    groups.entry(compiler.placements()[id].piece_index()).or_default().push(id);
                }
                groups
            };
            let regions: Vec<ByPiece> = argument.iter().map(by_piece).collect();
            let everywhere = needed_everywhere(compiler, &regions);
            for (cells, groups) in argument.iter().zip(regions) {
                let needs_all = needs_every_piece(compiler, cells, &groups);
                for (piece, ids) in groups {
                    compiler.limit(ids, usize::from(needs_all || everywhere[piece])..=1)?;
                }
            }
        }
        Ok(())
    }

    fn check(&self, solution: &Arrangement<'_>) -> Result<(), Violation> {
        for region in self.0.iter().flatten() {
            let mut placements = solution.touching(region);
            placements.sort_unstable_by_key(|placement| placement.piece_index());
            if let Some(twins) = placements.windows(2).find(|pair| pair[0].piece_index() == pair[1].piece_index()) {
                let piece = twins[0].piece();
                let has_piece = |&cell: &Cell| solution.at(cell).is_some_and(|placement| placement.piece() == piece);
                let cells = region.iter().copied().filter(has_piece);
                return Err(Violation::new(message!("twice-in-region", piece), cells));
            }
        }
        Ok(())
    }

    fn parts(&self, _: &Grid, pieces: &[Piece]) -> Vec<Part> {
        let are_digits = pieces.iter().all(|piece| piece.name().parse::<u32>().is_ok());
        let parts = self.0.iter().flat_map(|regions| {
            let words = message!("part-distinct", are_digits, region = name_for(regions.iter()));
            regions.iter().map(move |cells| Part::new(words.clone(), cells.clone(), Self(vec![vec![cells.clone()]])))
        });
        parts.collect()
    }
}

/// For each piece: every copy takes up a region, and there are no more regions than copies.
fn needed_everywhere(compiler: &Compiler<'_>, regions: &[ByPiece]) -> Vec<bool> {
    let mut in_a_region = vec![false; compiler.placements().len()];
    let mut room = vec![0; compiler.pieces().len()];
    for (&piece, ids) in regions.iter().flatten() {
        room[piece] += 1;
        ids.iter().for_each(|&id| in_a_region[id] = true);
    }
    let mut needed: Vec<bool> =
        compiler.pieces().iter().zip(room).map(|(piece, room)| *piece.count().start() >= room).collect();
    for (placement, _) in compiler.placements().iter().zip(in_a_region).filter(|(_, inside)| !inside) {
        needed[placement.piece_index()] = false;
    }
    needed
}

/// Whether the region has so many cells to cover that no piece can be spared.
fn needs_every_piece(compiler: &Compiler<'_>, cells: &[Cell], groups: &ByPiece) -> bool {
    let supply: usize = groups.keys().map(|&piece| compiler.pieces()[piece].largest_size()).sum();
    cells.iter().filter(|&&cell| compiler.is_required(cell)).count() >= supply
}
