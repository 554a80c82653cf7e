use crate::Error;
use crate::kinds::{Argument, Arguments, Kind, LinkPlan, LinkingRule, Type};

pub(super) fn kind() -> Kind {
    Kind::linking("alike", "These tiles count as equal.", Alike::new)
        .argument(Argument::new("labels", Type::Other("LABEL"), "the tiles of one group").repeated())
}

struct Alike(Vec<String>);

impl Alike {
    fn new(arguments: &Arguments<'_>) -> Result<Self, Error> {
        let values: Vec<_> = arguments
            .values("labels")
            .iter()
            .flat_map(|value| value.list().unwrap_or_else(|| vec![value.clone()]))
            .collect();
        let labels: Vec<String> =
            values.iter().map(|value| value.label().map(str::to_owned)).collect::<Result<_, _>>()?;
        // A game in progress may have lost some of the group, so only a slip in letter case is refused.
        let grid = arguments.grid();
        let tiles: std::collections::HashSet<&str> = grid.cells().filter_map(|cell| grid.label(cell)).collect();
        for (value, label) in
            values.iter().zip(&labels).filter(|(_, label)| !tiles.contains(label.as_str()) && label.chars().count() > 1)
        {
            if let Some(tile) = tiles
                .iter()
                .filter(|tile| tile.eq_ignore_ascii_case(label) && !labels.iter().any(|known| known == *tile))
                .min()
            {
                return Err(
                    value.error(Error::new(format!("there is no tile `{label}`")).with_suggestion(label, [*tile]))
                );
            }
        }
        Ok(Self(labels))
    }
}

impl LinkingRule for Alike {
    fn compile(&self, plan: &mut LinkPlan) -> Result<(), Error> {
        plan.make_alike(self.0.clone());
        Ok(())
    }
}
