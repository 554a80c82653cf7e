use crate::kinds::{Argument, Arrangement, CellPlan, Compiler, Kind, PackingRule, Type};
use crate::{Cell, Error, Violation, message};

pub(super) fn kind() -> Kind {
    Kind::packing("fill", message!("kind-fill"), |arguments| {
        let optional = arguments.values("optional").first().map_or(Ok(Vec::new()), |value| value.cells())?;
        Ok(Fill(arguments.grid().cells().filter(|cell| optional.binary_search(cell).is_err()).collect()))
    })
    .argument(Argument::new("optional", Type::Cells, message!("kind-fill-optional")).optional())
}

struct Fill(Vec<Cell>);

impl PackingRule for Fill {
    fn plan_cells(&self, plan: &mut CellPlan<'_>) {
        self.0.iter().for_each(|&cell| plan.require(cell));
    }

    // The plan says it all.
    fn compile(&self, _: &mut Compiler<'_>) -> Result<(), Error> {
        Ok(())
    }

    fn check(&self, solution: &Arrangement<'_>) -> Result<(), Violation> {
        let bare = self.0.iter().copied().filter(|&cell| solution.at(cell).is_none() && !solution.is_left_open(cell));
        Violation::unless_none(message!("not-covered"), bare)
    }
}
