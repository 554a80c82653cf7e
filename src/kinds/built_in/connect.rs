use crate::kinds::{Argument, Kind, LinkPlan, LinkingRule, Type};
use crate::{Board, Error, Move, Violation, message};

pub(super) fn kind() -> Kind {
    Kind::linking("connect", message!("kind-connect"), |arguments| {
        let turns = arguments.value("turns")?;
        let turns = if turns.is("any") { None } else { Some(turns.number()?) };
        Ok(Connect { turns, margin: arguments.value("margin")?.number()? })
    })
    .argument(Argument::new("turns", Type::Other("N or any"), message!("kind-connect-turns")).default("2"))
    .argument(Argument::new("margin", Type::Number, message!("kind-connect-margin")).default("0"))
}

struct Connect {
    turns: Option<usize>,
    margin: usize,
}

impl LinkingRule for Connect {
    fn compile(&self, plan: &mut LinkPlan) -> Result<(), Error> {
        plan.allow_paths(self.turns, self.margin)
    }

    fn check_move(&self, board: &Board, step: &Move) -> Result<(), Violation> {
        if let Some(most) = self.turns.filter(|&most| step.turns() > most) {
            return Err(Violation::new(message!("path-turns-too-often", turns = step.turns(), most), step.ends()));
        }
        let margin = self.margin as i32;
        let inside = |at: i32, length: usize| (-margin..length as i32 + margin).contains(&at);
        let outside =
            step.path().iter().filter(|cell| !inside(cell.row, board.rows()) || !inside(cell.column, board.columns()));
        Violation::unless_none(message!("path-leaves-board"), outside.copied())
    }
}
