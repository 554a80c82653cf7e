use crate::kinds::{Argument, Arguments, Kind, LinkPlan, LinkingRule, Type};
use crate::{Error, message};

pub(super) fn kind() -> Kind {
    Kind::linking("alike", message!("kind-alike"), Alike::new)
        .argument(Argument::new("labels", Type::Other("LABEL"), message!("kind-alike-labels")).repeated())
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
        // Another board for the same file may lack some of the group, so this is no error.
        let grid = arguments.grid();
        let tiles: std::collections::BTreeSet<&str> = grid.cells().filter_map(|cell| grid.label(cell)).collect();
        for (value, label) in values.iter().zip(&labels).filter(|(_, label)| !tiles.contains(label.as_str())) {
            let twin = tiles.iter().find(|tile| tile.to_lowercase() == label.to_lowercase());
            let missing = message!("no-such-tile", label);
            value.warn(match twin {
                Some(name) => message!("fact-and-advice", fact = missing, advice = message!("did-you-mean", name)),
                None => missing,
            });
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
