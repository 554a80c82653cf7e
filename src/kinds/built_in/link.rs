use crate::kinds::{Argument, Kind, LinkPlan, LinkingRule, Type};
use crate::{Board, Cell, Error, Move, Violation, message};

pub(super) fn kind() -> Kind {
    Kind::linking("link", message!("kind-link"), |arguments| {
        Ok(Link(arguments.value("from")?.cell()?, arguments.value("to")?.cell()?))
    })
    .argument(Argument::new("from", Type::Cell, message!("kind-link-from")))
    .argument(Argument::new("to", Type::Cell, message!("kind-link-to")))
}

struct Link(Cell, Cell);

impl LinkingRule for Link {
    fn compile(&self, plan: &mut LinkPlan) -> Result<(), Error> {
        plan.aim_to_link(self.0, self.1)
    }

    fn check_end(&self, _board: &Board, moves: &[Move]) -> Result<(), Violation> {
        match moves {
            [only] if only.ends() == [self.0, self.1] || only.ends() == [self.1, self.0] => Ok(()),
            _ => Err(Violation::new(message!("not-this-pair"), [self.0, self.1])),
        }
    }
}
