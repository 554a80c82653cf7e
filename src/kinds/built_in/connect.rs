use itertools::Itertools;

use crate::kinds::{Argument, Arguments, Kind, LinkPlan, LinkingRule, Type, Value};
use crate::{Board, Cell, Error, Move, Violation, message};

pub(super) fn kind() -> Kind {
    Kind::linking("connect", message!("kind-connect"), Connect::new)
        .argument(Argument::new("turns", Type::Other("N or any"), message!("kind-connect-turns")).default("2"))
        .argument(Argument::new("margin", Type::Number, message!("kind-connect-margin")).default("0"))
        .argument(Argument::new("pairs", Type::Other("PAIRS"), message!("kind-connect-pairs")).optional())
        .argument(Argument::new("steps", Type::Other("STEPS"), message!("kind-connect-steps")).optional())
}

struct Connect {
    turns: Option<usize>,
    margin: usize,
    pairs: Option<Vec<[String; 2]>>,
    steps: Option<Vec<Cell>>,
}

impl Connect {
    fn new(arguments: &Arguments<'_>) -> Result<Self, Error> {
        let turns = arguments.value("turns")?;
        let labels = |[one, other]: &[Value<'_>; 2]| Ok([one.label()?.to_owned(), other.label()?.to_owned()]);
        let table = |pairs: &Value<'_>| pairs.pairs()?.iter().map(labels).collect::<Result<_, Error>>();
        Ok(Self {
            turns: if turns.is("any") { None } else { Some(turns.number()?) },
            margin: arguments.value("margin")?.number()?,
            pairs: arguments.values("pairs").first().map(table).transpose()?,
            steps: arguments.values("steps").first().map(Value::steps).transpose()?,
        })
    }
}

impl LinkingRule for Connect {
    fn compile(&self, plan: &mut LinkPlan) -> Result<(), Error> {
        self.pairs.iter().for_each(|pairs| plan.match_by_table(pairs.clone()));
        self.steps.iter().try_for_each(|steps| plan.take_steps(steps.clone()))?;
        plan.allow_paths(self.turns, self.margin)
    }

    fn check_move(&self, board: &Board, step: &Move) -> Result<(), Violation> {
        if let Some(most) = self.turns.filter(|&most| step.turns() > most) {
            return Err(Violation::new(message!("path-turns-too-often", turns = step.turns(), most), step.ends()));
        }
        // A path that is legal one way round need not be so the other way.
        if let Some(steps) = &self.steps {
            let jumps = step.path().iter().tuple_windows().filter(|&(&from, &to)| !steps.contains(&(to - from)));
            Violation::unless_none(message!("path-jumps"), jumps.map(|(_, &to)| to))?;
        }
        let outside = step.path().iter().filter(|&&cell| !board.is_within(self.margin, cell));
        Violation::unless_none(message!("path-leaves-board"), outside.copied())
    }
}
