//! Clues that are sentences, as in the zebra puzzle. A rule of the file that says the same as one of them is a clue.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::form::{Built, Sheet};
use crate::base::text::Span;
use crate::language::{CheckedPuzzle, ConstraintPuzzle, Rewrite, Sentence};
use crate::model::logic::{Instance, Logic};
use crate::syntax::Aid;
use crate::{Error, Solution, ToMessage};

pub(crate) struct Sentences {
    pub all: Vec<Sentence>,
    /// For each, the rule of the example that says it.
    pub said: Vec<Option<Span>>,
    /// The example without those rules. Its terms have every sentence.
    pub bare: ConstraintPuzzle,
}

impl Sentences {
    pub fn of(example: &CheckedPuzzle) -> Result<Option<Self>, Error> {
        let puzzle = Built::from(example.clone()).puzzle;
        let Some(aids) = puzzle.aids.as_ref().filter(|aids| !aids.statements(Aid::Clue).is_empty()) else {
            return Ok(None);
        };
        let (all, terms) = aids.sentences(&puzzle.logic.terms)?;
        let numbers: FxHashMap<_, _> = all.iter().map(|sentence| sentence.condition).zip(0..).collect();
        let (mut said, mut logic) = (vec![None; all.len()], Logic { terms, ..puzzle.logic.clone() });
        logic.instances.retain(|instance: &Instance| {
            let rule = &puzzle.logic.rules[instance.rule];
            let number: Option<&usize> = numbers.get(&instance.condition).filter(|_| rule.instance_count == 1);
            number.inspect(|&&number| said[number] = Some(rule.span.clone())).is_none()
        });
        let bare = ConstraintPuzzle::new(puzzle.grid.clone(), puzzle.packing.clone(), logic);
        Ok(Some(Self { all, said, bare: ConstraintPuzzle { aids: puzzle.aids.clone(), ..bare } }))
    }

    pub fn true_in(&self, solution: &Solution) -> impl Iterator<Item = usize> {
        let evaluation = self.bare.evaluate(solution);
        self.all.iter().positions(move |sentence| evaluation.holds(sentence.condition))
    }

    fn among<'a>(&'a self, sheet: &'a Sheet) -> impl Iterator<Item = &'a Sentence> {
        self.all.iter().zip(sheet).filter(|(_, label)| label.is_some()).map(|(sentence, _)| sentence)
    }

    /// Its last instances are the sheet's sentences, in order.
    pub fn puzzle(&self, sheet: &Sheet) -> ConstraintPuzzle {
        let (mut logic, span) = (self.bare.logic.clone(), self.bare.grid.span());
        for Sentence { condition, words, .. } in self.among(sheet) {
            logic.add_rule(words.to_message(), Some(1), span.clone(), [(*condition, [].into(), [].into())]);
        }
        ConstraintPuzzle::new(self.bare.grid.clone(), self.bare.packing.clone(), logic)
    }

    pub fn text(&self, example: &CheckedPuzzle, sheet: &Sheet) -> Result<String, Error> {
        let mut rewrite = Rewrite::new(example)?;
        rewrite.remove(&self.said.iter().flatten().collect_vec());
        Ok(format!("{}\n{}\n", rewrite.finish(), self.among(sheet).map(|sentence| &sentence.rule).join("\n")))
    }
}
