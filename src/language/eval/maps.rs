//! An operator on a map works at each of its places, and gives a map. The result is kept, since a function may apply
//! the same operator to the same map for every cell. The word `map` makes one from its entries.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::words::Given;
use super::workspace::Workspace;
use crate::Error;
use crate::base::limits;
use crate::geometry::points::Spacing;
use crate::geometry::{Cell, Grid};
use crate::model::logic::{Label, Place, Places};
use crate::model::value::{List, Map, Picture, Role, Sites, Value};
use crate::syntax::{Drawing, Operator};

/// What an operator was applied to. Lists and maps are told apart by address.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Identity {
    Address(*const ()),
    Label(Label),
    Truth(bool),
}

/// The results of operators on maps, each with its operands, which keeps their addresses from being used again.
pub(super) type Results = FxHashMap<(Operator, [Identity; 2]), ([Value; 2], Value)>;

fn identity(value: &Value) -> Option<Identity> {
    match value {
        Value::Map(map) => Some(Identity::Address(Arc::as_ptr(map).cast())),
        Value::List(list) => Some(Identity::Address(Arc::as_ptr(list).cast())),
        Value::Truth(truth) => Some(Identity::Truth(*truth)),
        _ => value.as_label().map(Identity::Label),
    }
}

impl Workspace {
    pub fn picture(&mut self, grid: Arc<Grid>, drawing: Option<Arc<Drawing>>) -> Result<Value, Error> {
        self.picture_on(Spacing::Cells, grid, drawing)
    }

    /// A picture as a map on the cells, the vertices or the points that its positions stand for.
    pub fn picture_on(
        &mut self,
        spacing: Spacing,
        grid: Arc<Grid>,
        drawing: Option<Arc<Drawing>>,
    ) -> Result<Value, Error> {
        let mut cells = grid.cells().collect_vec();
        self.spend_on_values(grid.volume() + if drawing.is_some() { 4 * cells.len() } else { cells.len() })?;
        let longest = cells.iter().filter_map(|&cell| grid.label(cell)).map(str::len).max();
        limits::TEXT_BYTES.check(longest.unwrap_or(0))?;
        let places = if spacing == Spacing::Cells {
            Places::Cells(cells.as_slice().into())
        } else {
            cells.sort_unstable_by_key(|&position| spacing.point_at(position));
            Places::Points(cells.iter().map(|&position| spacing.point_at(position)).collect())
        };
        let plain = Value::read("#");
        let value = |&cell: &Cell| match &drawing {
            Some(_) => Value::labelled(Label::read(grid.label(cell).unwrap_or("#")), Some((grid.clone(), cell))),
            None => plain.clone(),
        };
        let map = Map::new(Sites::new(places), cells.iter().map(value).collect());
        let drawn = drawing.map(|drawing| (drawing.clone(), self.clues.add_picture(&drawing, &grid, spacing)));
        Ok(Map { picture: Some(Picture { grid, spacing, drawn }), is_truth: false, ..map }.into())
    }

    /// The places as cells, or as lists of cells.
    pub fn places_of(&mut self, sites: &Sites) -> Result<Arc<List>, Error> {
        if let Some(list) = sites.as_list.get() {
            return Ok(list.clone());
        }
        const STEPS_FOR_A_LINE: usize = 16;
        self.spend(STEPS_FOR_A_LINE * sites.lines().or(sites.points()).map_or(0, <[_]>::len))?;
        let list = self.shared_list(sites.values().collect(), Role::Plain)?;
        Ok(sites.as_list.get_or_init(|| list).clone())
    }

    /// [`Self::placewise`], but done only once for the same operands: a function may negate a map for every cell.
    pub fn placewise_once(
        &mut self,
        operator: Operator,
        operands: [Value; 2],
        apply: impl Fn(&mut Self, &[Value; 2]) -> Result<Value, Error>,
    ) -> Result<Value, Error> {
        let key = identity(&operands[0]).zip(identity(&operands[1])).map(|(a, b)| (operator, [a, b]));
        if let Some((_, result)) = key.as_ref().and_then(|key| self.map_results.get(key)) {
            return Ok(result.clone());
        }
        let result = self.placewise(&operands, apply)?;
        if let Some(key) = key {
            self.map_results.insert(key, (operands, result.clone()));
        }
        Ok(result)
    }

    /// Applies a function at each place of any map among the operands, of which there must be one.
    pub fn placewise<const N: usize>(
        &mut self,
        operands: &[Value; N],
        apply: impl Fn(&mut Self, &[Value; N]) -> Result<Value, Error>,
    ) -> Result<Value, Error> {
        let maps = operands.iter().filter_map(|value| if let Value::Map(map) = value { Some(map) } else { None });
        let mut sites = maps.clone().next().expect("one operand is a map").sites.clone();
        for map in maps {
            self.clues.read_whole(map);
            sites = sites.union(&map.sites).ok_or_else(|| {
                Error::new(format!("a map on {} has no place in common with one on {}", sites.noun(), map.sites.noun()))
                    .with_hint("loop over the places of one, and look up the other")
            })?;
        }
        self.spend_on_values(3 * sites.places.len() + 40)?;
        let mut values = Vec::with_capacity(sites.places.len());
        let mut here = operands.clone();
        for index in 0..sites.places.len() {
            for (value, operand) in here.iter_mut().zip(operands) {
                match operand {
                    Value::Map(map) if Arc::ptr_eq(&map.sites, &sites) => *value = map.values.items[index].clone(),
                    Value::Map(map) => *value = map.at(sites.places.get(index))?,
                    _ => {}
                }
            }
            values.push(apply(self, &here)?);
            self.check_terms()?;
        }
        if let Some(list) = values.iter().find(|value| matches!(value, Value::List(_) | Value::Map(_))) {
            return Err(list.mismatch("a single value for each place of the map", "loop over the map's places"));
        }
        Ok(Map::new(sites, values).into())
    }
}

/// The map that has each `[place, value]` of a list.
pub(super) fn from_entries(work: &mut Workspace, given: &Given) -> Result<Value, Error> {
    const HINT: &str = "write `map([c, VALUE] for c in ...)`";
    let (mut keys, mut values) = (Vec::new(), Vec::new());
    for entry in &work.entries(&given[0])?.items {
        let parts = if let Value::List(list) = entry { &list.items[..] } else { &[] };
        let [key, value] = parts else { return Err(entry.mismatch("a list of a place and a value", HINT)) };
        if value.is_list() || matches!(value, Value::Map(_)) {
            return Err(value.mismatch("a single value for each place of the map", HINT));
        }
        keys.push(key.clone());
        values.push(value.clone());
    }
    let all_keys = work.list(keys.clone())?;
    let places = work.places(&all_keys)?;
    let mut in_order = vec![None; places.len()];
    for (key, value) in keys.into_iter().zip(values) {
        let alone = work.list(vec![key.clone()])?;
        let place = match (&places, key.as_line()) {
            (Places::Arcs(_), Some(ends)) => Place::Arc(ends),
            _ => work.places(&alone)?.get(0),
        };
        let position =
            places.position(place).ok_or_else(|| key.mismatch("a place of the same sort as the rest", HINT))?;
        if in_order[position].replace(value).is_some() {
            return Err(Error::new(format!("this map has two values at {key}")).with_hint("give each place once"));
        }
    }
    Ok(Map::new(Sites::new(places), in_order.into_iter().flatten().collect_vec()).into())
}
