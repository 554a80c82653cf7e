//! Works out the clues that follow from a solution. Every unknown is then known, so a derivation may do what a rule
//! cannot: filter by an unknown, or spell a label from one.

use std::sync::Arc;

use itertools::Itertools;

use super::evaluator::{Evaluator, Outcome};
use crate::geometry::Cell;
use crate::language::clues::{BLANK, PossibleClue};
use crate::model::logic::{Assignment, Evaluation};
use crate::model::value::{Map, Value};
use crate::syntax::{ClueDeclaration, Derivation, Site};
use crate::{Error, Solution};

impl Evaluator<'_> {
    /// The clues of one param that hold in the solution that this evaluator has been given.
    pub fn possible_clues(&mut self, clue: &ClueDeclaration) -> Result<Vec<PossibleClue>, Error> {
        let Some(derivation) = &clue.derivation else { return Ok(Vec::new()) };
        let mut found = Vec::new();
        for place in self.places_of_clue(clue)? {
            let cells = self.work.cells(&place)?;
            let derived = self.derived(derivation, place).map_err(|error| error.at(&derivation.value.span))?;
            let choices = match (&derived, clue.site) {
                (Value::Truth(holds), Site::Links | Site::Edges) => Vec::from_iter(holds.then(String::new)),
                (Value::List(list), Site::Rows | Site::Columns) => {
                    vec![list.items.iter().map(label).collect::<Result<Vec<_>, _>>()?.join(",")]
                }
                (Value::List(list), _) => list.items.iter().map(label).try_collect()?,
                _ => vec![label(&derived)?],
            };
            let labels = choices.into_iter().filter(|label| label != BLANK).unique();
            found.extend(labels.map(|label| PossibleClue {
                param: clue.param.text.clone(),
                cells: cells.clone(),
                label,
            }));
        }
        Ok(found)
    }

    fn derived(&mut self, derivation: &Derivation, place: Value) -> Outcome {
        self.in_frame(&[], |this| {
            if !derivation.names.is_empty() {
                this.bind(&derivation.names, place)?;
            }
            this.evaluate(&derivation.value)
        })
    }

    /// A link or an edge comes both ways round, since a clue on it may point.
    fn places_of_clue(&mut self, clue: &ClueDeclaration) -> Result<Vec<Value>, Error> {
        let word = match clue.site {
            Site::Cells => "cells",
            Site::Vertices => "vertices",
            Site::Points => "points",
            Site::Rows => "rows",
            Site::Columns => "columns",
            Site::Links => "links",
            Site::Edges => "edges",
            Site::Paths | Site::Rooms => return Ok(Vec::new()),
            Site::Regions => {
                let rooms = self.value_of(clue.rooms.as_ref().expect("clues in rooms name them"))?;
                let rooms = self.meaning_of(&rooms).and_then(|rooms| self.work.regions_of(&rooms))?;
                return rooms.into_iter().map(|room| self.work.list_of_cells(room)).collect();
            }
        };
        let mut places = self.work.word(word).and_then(|places| self.work.entries(&places))?.items.clone();
        if !clue.site.has_labels() {
            let ends = places.iter().filter_map(Value::as_line).collect_vec();
            places.extend(
                ends.into_iter()
                    .map(|[a, b]: [Cell; 2]| self.work.list_of_cells([b, a]))
                    .collect::<Result<Vec<_>, _>>()?,
            );
        }
        Ok(places)
    }

    /// An unknown, or what is read from the pieces, as the solution has it. Without a solution it stays as it is.
    pub(super) fn settled(&self, value: Value) -> Value {
        let Some(solution) = self.solution else { return value };
        let evaluation = Evaluation::new(&self.work.terms, &self.assignment(solution), Some(solution.placements()));
        let settle = |value: &Value| {
            let known = match value {
                Value::Condition(term) => evaluation.value(*term).map(|holds| Value::Truth(holds != 0)),
                Value::Amount(term) => evaluation.value(*term).map(Value::Number),
                Value::Coded(term, table) => {
                    evaluation.value(*term).map(|entry| Value::labelled(table.0[entry as usize].clone(), None))
                }
                _ => None,
            };
            known.unwrap_or_else(|| value.clone())
        };
        match &value {
            Value::Map(map) if map.picture.is_none() => Map {
                is_truth: map.is_truth,
                ..Map::new(map.sites.clone(), map.values.items.iter().map(settle).collect())
            }
            .into(),
            single => settle(single),
        }
    }

    /// The solution's values for the unknowns that have been declared so far, which may be in another order.
    fn assignment(&self, solution: &Solution) -> Assignment {
        let unknowns: Arc<[_]> = self.memory.unknowns.as_slice().into();
        let mut assignment = Assignment::open(&unknowns);
        for unknown in unknowns.iter() {
            let values = solution.values.of_name(&unknown.name);
            unknown.entries().zip(values).for_each(|((_, variable), &value)| assignment.set(variable, value));
        }
        assignment
    }
}

fn label(value: &Value) -> Result<String, Error> {
    Ok(value
        .as_label()
        .ok_or_else(|| value.not_a_known("a label", "give a number or text, or \".\" for no clue"))?
        .to_string())
}
