use itertools::Itertools;

use crate::kinds::{Argument, Arrangement, CellPlan, Compiler, Kind, PackingRule, Type, Value};
use crate::{Cell, Error, Violation, message};

pub(super) fn kind() -> Kind {
    Kind::packing("uncovered", message!("kind-uncovered"), |arguments| {
        Ok(Uncovered(arguments.values("cells").iter().map(Value::cells).flatten_ok().try_collect()?))
    })
    .argument(Argument::new("cells", Type::Cells, message!("kind-uncovered-cells")).repeated())
}

struct Uncovered(Vec<Cell>);

impl PackingRule for Uncovered {
    fn plan_cells(&self, plan: &mut CellPlan<'_>) {
        self.0.iter().for_each(|&cell| plan.leave_open(cell));
    }

    // The plan says it all.
    fn compile(&self, _: &mut Compiler<'_>) -> Result<(), Error> {
        Ok(())
    }

    fn check(&self, solution: &Arrangement<'_>) -> Result<(), Violation> {
        Violation::unless_none(
            message!("open-cell-covered"),
            self.0.iter().copied().filter(|&cell| solution.at(cell).is_some()),
        )
    }
}
