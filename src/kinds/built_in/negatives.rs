use crate::kinds::{Argument, Arguments, Kind, LinkPlan, LinkingRule, Negatives, Type};
use crate::{Error, message};

/// `ask` is the same as no constraint. It lets a file leave the answer to a param.
const MEANINGS: [(&str, Option<Negatives>); 4] = [
    ("wall", Some(Negatives::Wall)),
    ("empty", Some(Negatives::Empty)),
    ("tile", Some(Negatives::Tile)),
    ("ask", None),
];

pub(super) fn kind() -> Kind {
    Kind::linking("negatives", message!("kind-negatives"), Meaning::new).argument(Argument::new(
        "meaning",
        Type::Other("MEANING"),
        message!("kind-negatives-meaning"),
    ))
}

struct Meaning(Option<Negatives>);

impl Meaning {
    fn new(arguments: &Arguments<'_>) -> Result<Self, Error> {
        let value = arguments.value("meaning")?;
        let word = value.label()?;
        let Some(&(_, meaning)) = MEANINGS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)) else {
            let error = Error::new(message!("no-such-meaning", word));
            return Err(value.error(error.with_suggestion(word, MEANINGS.map(|(name, _)| name))));
        };
        Ok(Self(meaning))
    }
}

impl LinkingRule for Meaning {
    fn compile(&self, plan: &mut LinkPlan) -> Result<(), Error> {
        plan.needs_nothing_more();
        self.0.map_or(Ok(()), |meaning| plan.read_negatives_as(meaning))
    }
}
