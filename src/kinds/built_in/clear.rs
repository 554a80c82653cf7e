use crate::kinds::{Kind, LinkPlan, LinkingRule};
use crate::{Board, Error, Move, Violation, message};

pub(super) fn kind() -> Kind {
    Kind::linking("clear", message!("kind-clear"), |_| Ok(Clear))
}

struct Clear;

impl LinkingRule for Clear {
    fn compile(&self, plan: &mut LinkPlan) -> Result<(), Error> {
        plan.aim_to_clear()
    }

    fn check_end(&self, board: &Board, _moves: &[Move]) -> Result<(), Violation> {
        Violation::unless_none(message!("tiles-remain"), board.tiles().map(|(cell, _)| cell))
    }
}
