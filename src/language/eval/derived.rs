//! Works out the clues that follow from a solution. Every unknown is then known, so a derivation may do what a rule
//! cannot: filter by an unknown, or spell a label from one.

use std::sync::Arc;

use itertools::Itertools;

use super::evaluator::Evaluator;
use crate::geometry::Cell;
use crate::language::clues::{BLANK, Offer};
use crate::model::logic::{Assignment, Evaluation};
use crate::model::value::{Map, Value};
use crate::syntax::{ClueDeclaration, Derivation, Site};
use crate::{Error, Solution};

impl Evaluator<'_> {
    /// What a derivation gives at each place of a clue, in the solution that this evaluator has been given.
    pub fn offers(&mut self, clue: &ClueDeclaration, derivation: &Derivation) -> Result<Vec<Offer>, Error> {
        let mut offers = Vec::new();
        for place in self.places_of_clue(clue)? {
            let cells = self.work.cells(&place)?;
            let derived = self.at_place(derivation, place, |this| this.evaluate(&derivation.value));
            let labels = derived.and_then(|derived| labels(&derived, clue.site));
            let labels = labels.map_err(|error| error.at(&derivation.value.span))?;
            offers.push(Offer { param: clue.param.text.clone(), cells, labels });
        }
        Ok(offers)
    }

    /// Runs `body` with the derivation's names standing for a place.
    pub(super) fn at_place<T>(
        &mut self,
        derivation: &Derivation,
        place: Value,
        body: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.in_frame(&[], |this| {
            if !derivation.names.is_empty() {
                this.bind(&derivation.names, place)?;
            }
            body(this)
        })
    }

    /// A link or an edge comes both ways round, since a clue on it may point.
    pub(super) fn places_of_clue(&mut self, clue: &ClueDeclaration) -> Result<Vec<Value>, Error> {
        let word = match clue.site {
            Site::Cells | Site::Rooms => "cells",
            Site::Vertices => "vertices",
            Site::Points => "points",
            Site::Rows => "rows",
            Site::Columns => "columns",
            Site::Links => "links",
            Site::Edges => "edges",
            Site::Paths => return Ok(Vec::new()),
            Site::Regions => {
                let rooms = self.value_of(clue.rooms.as_ref().expect("clues in rooms name them"))?;
                let rooms = self.meaning_of(&rooms).and_then(|rooms| self.work.regions_of(&rooms))?;
                return rooms.into_iter().map(|room| self.work.list_of_cells(room)).collect();
            }
        };
        let mut places = self.work.word(word).and_then(|places| self.work.entries(&places))?.items.clone();
        if matches!(clue.site, Site::Links | Site::Edges) {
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

fn labels(derived: &Value, site: Site) -> Result<Vec<String>, Error> {
    Ok(match (derived, site) {
        (Value::Truth(holds), Site::Links | Site::Edges) => vec![if *holds { "" } else { BLANK }.to_owned()],
        (Value::List(list), Site::Rows | Site::Columns) => {
            vec![list.items.iter().map(label).collect::<Result<Vec<_>, _>>()?.join(",")]
        }
        (Value::List(list), _) => list.items.iter().map(label).process_results(|all| all.unique().collect())?,
        _ => vec![label(derived)?],
    })
}

fn label(value: &Value) -> Result<String, Error> {
    Ok(value
        .as_label()
        .ok_or_else(|| value.not_a_known("a label", "give a number or text, or \".\" for no clue"))?
        .to_string())
}
