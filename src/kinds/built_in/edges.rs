use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use crate::kinds::{Argument, Arguments, Arrangement, Compiler, Kind, PackingRule, Type, Value};
use crate::{Cell, Error, Placement, Violation, message};

/// Steps across the top, right, bottom and left.
const SIDES: [Cell; 4] = [Cell::new(-1, 0), Cell::new(0, 1), Cell::new(1, 0), Cell::new(0, -1)];
const RIGHT_AND_BOTTOM: [usize; 2] = [1, 2];

pub(super) fn kind() -> Kind {
    Kind::packing("edges", message!("kind-edges"), Edges::new)
        .argument(Argument::new("pairs", Type::Pairs, message!("kind-edges-pairs")).optional())
        .argument(Argument::new("border", Type::Label, message!("kind-edges-border")).optional())
        .piece_option(Argument::new("edges", Type::Edges, message!("kind-edges-option")).optional())
}

struct Edges {
    /// The labels that each label may touch. `None` if equal labels match.
    partners: Option<BTreeMap<String, BTreeSet<String>>>,
    border: Option<String>,
}

impl Edges {
    fn new(arguments: &Arguments<'_>) -> Result<Self, Error> {
        let labels: BTreeSet<String> = arguments.pieces().iter().filter_map(|piece| piece.edges(0)).flatten().collect();
        if labels.is_empty() {
            return Err(Error::new("no piece has edges")
                .with_hint("give each tile the option `edges = [top, right, bottom, left]`"));
        }
        let known = |value: &Value<'_>| match value.label()? {
            label if labels.contains(label) => Ok(label.to_owned()),
            label => Err(value.error(
                Error::new(format!("no tile has an edge `{label}`"))
                    .with_suggestion(label, labels.iter().map(String::as_str)),
            )),
        };
        let (mut partners, mut named) = (None, Vec::new());
        for pairs in arguments.values("pairs") {
            let partners: &mut BTreeMap<String, BTreeSet<String>> = partners.insert(BTreeMap::new());
            for pair in pairs.pairs()? {
                let (first, second) = (pair[0].label()?.to_owned(), pair[1].label()?.to_owned());
                named.extend(pair);
                partners.entry(first.clone()).or_default().insert(second.clone());
                partners.entry(second).or_default().insert(first);
            }
        }
        let border = arguments.values("border").first().map(known).transpose()?;
        // Pairs may name labels that these tiles lack. Together with a tile's label that has no partner, that is a slip.
        let is_paired = |label: &String| {
            Some(label) == border.as_ref() || partners.as_ref().is_some_and(|partners| partners.contains_key(label))
        };
        if !labels.iter().all(is_paired) {
            named.iter().try_for_each(|label| known(label).map(drop))?;
        }
        Ok(Self { partners, border })
    }

    fn matches(&self, first: &str, second: &str) -> bool {
        self.partners
            .as_ref()
            .map_or(first == second, |partners| partners.get(first).is_some_and(|labels| labels.contains(second)))
    }

    /// If no label has a choice of partners, the edge between two cells is one coloured item.
    fn is_one_to_one(&self) -> bool {
        self.partners.iter().flat_map(BTreeMap::values).all(|labels| labels.len() == 1)
    }

    fn breaks_border(&self, placement: &Placement, is_cell: impl Fn(Cell) -> bool) -> bool {
        let (Some(border), Some(edges)) = (&self.border, placement.edges()) else { return false };
        placement
            .cells()
            .any(|cell| SIDES.iter().zip(edges).any(|(&side, label)| !is_cell(cell + side) && label != border))
    }
}

impl PackingRule for Edges {
    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), Error> {
        let (grid, placements) = (compiler.grid(), compiler.placements());
        compiler.retain(|placement| !self.breaks_border(placement, |cell| grid.contains(cell)));
        for (cell, side) in
            grid.cells().cartesian_product(RIGHT_AND_BOTTOM).filter(|&(cell, side)| grid.contains(cell + SIDES[side]))
        {
            let showing = |cell: Cell, side: usize| -> Vec<(usize, &str)> {
                let ids = compiler.touching(&[cell], |_| true);
                ids.into_iter().filter_map(|id| Some((id, placements[id].edges()?[side].as_str()))).collect()
            };
            let (near, far) = (showing(cell, side), showing(cell + SIDES[side], (side + 2) % 4));
            if self.is_one_to_one() {
                let partner = |label| {
                    self.partners.as_ref().map_or(Some(label), |partners| Some(partners.get(label)?.first()?.as_str()))
                };
                let near = near.iter().map(|&(id, label)| (id, partner(label).map(|_| label)));
                compiler.agree(near.chain(far.iter().map(|&(id, label)| (id, partner(label)))))?;
                continue;
            }
            for label in near.iter().map(|&(_, label)| label).unique() {
                let clashing = far.iter().filter(|(_, other)| !self.matches(label, other));
                compiler
                    .limit(near.iter().filter(|(_, own)| *own == label).chain(clashing).map(|&(id, _)| id), 0..=1)?;
            }
        }
        Ok(())
    }

    fn check(&self, solution: &Arrangement<'_>) -> Result<(), Violation> {
        let astray = solution
            .placements()
            .iter()
            .filter(|placement| self.breaks_border(placement, |cell| solution.grid().contains(cell)));
        Violation::unless_none(message!("wrong-border"), astray.flat_map(Placement::cells))?;
        for (cell, side) in solution.grid().cells().cartesian_product(RIGHT_AND_BOTTOM) {
            let edge = |cell: Cell, side: usize| Some(&solution.at(cell)?.edges()?[side]);
            if let (Some(near), Some(far)) = (edge(cell, side), edge(cell + SIDES[side], (side + 2) % 4))
                && !self.matches(near, far)
            {
                return Err(Violation::new(message!("edges-touch", near, far), [cell, cell + SIDES[side]]));
            }
        }
        Ok(())
    }
}
