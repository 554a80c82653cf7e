//! Maps from places to values: pictures, unknowns on places, and what operators make of those.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::groups::{Grouping, Network};
use super::value::{List, Role, Value};
use super::workspace::Workspace;
use crate::Error;
use crate::base::limits;
use crate::geometry::{Cell, Grid, Lattice};
use crate::model::logic::{Label, Place, Places};
use crate::syntax::{Drawing, Operator};

pub(super) struct Map {
    pub sites: Rc<Sites>,
    /// One for each place.
    pub values: Rc<List>,
    /// Whether every value is true or false, so that it is false off its places.
    pub is_truth: bool,
    pub picture: Option<Picture>,
    /// The position of the unknown that it is.
    pub unknown: Option<usize>,
    /// The graphs that have been made of it.
    pub networks: RefCell<Vec<(Grouping, Rc<Network>)>>,
}

pub(super) struct Picture {
    pub grid: Arc<Grid>,
    /// Its drawing and its position in the log of clues. The result of `box` has neither.
    pub drawn: Option<(Arc<Drawing>, usize)>,
}

/// The places of a map, with the indices that are made for them when first needed.
pub(super) struct Sites {
    pub places: Places,
    as_list: OnceCell<Rc<List>>,
    lines_by_cell: OnceCell<FxHashMap<Cell, Vec<u32>>>,
}

/// What an operator was applied to. Lists and maps are told apart by address.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Identity {
    Address(*const ()),
    Label(Label),
    Truth(bool),
}

/// The results of operators on maps, each with its operands, which keeps their addresses from being used again.
pub(super) type Results = FxHashMap<(Operator, [Identity; 2]), ([Value; 2], Value)>;

impl Sites {
    pub fn new(places: Places) -> Rc<Self> {
        Rc::new(Self { places, as_list: OnceCell::new(), lines_by_cell: OnceCell::new() })
    }

    pub fn noun(&self) -> &'static str {
        match self.places {
            Places::Single | Places::Cells(_) => "cells",
            Places::Links(_) => "links",
            Places::Edges(_) => "edges",
        }
    }

    pub fn cells(&self) -> Option<&[Cell]> {
        if let Places::Cells(cells) = &self.places { Some(cells) } else { None }
    }

    pub fn lines(&self) -> Option<&[[Cell; 2]]> {
        if let Places::Links(lines) | Places::Edges(lines) = &self.places { Some(lines) } else { None }
    }

    pub fn position(&self, cell: Cell) -> Option<usize> {
        let cells = self.cells()?;
        // Most maps fill a flat rectangle, where no search is needed.
        let guess = i64::from(cell.row) * (i64::from(cells.last()?.column) + 1) + i64::from(cell.column);
        let guess = usize::try_from(guess).ok().filter(|&guess| cells.get(guess) == Some(&cell));
        guess.or_else(|| cells.binary_search(&cell).ok())
    }

    /// The positions of a cell's lines, in the order of its neighbours.
    pub fn lines_at(&self, cell: Cell, lattice: Lattice) -> &[u32] {
        let index = self.lines_by_cell.get_or_init(|| {
            let lines = self.lines().unwrap_or_default();
            let mut index: FxHashMap<Cell, Vec<u32>> = FxHashMap::default();
            for (position, ends) in lines.iter().enumerate() {
                ends.iter().for_each(|&end| index.entry(end).or_default().push(position as u32));
            }
            for (&cell, positions) in &mut index {
                let side = |&at: &u32| lattice.neighbours(cell).position(|other| lines[at as usize].contains(&other));
                positions.sort_by_key(side);
            }
            index
        });
        index.get(&cell).map_or(&[], Vec::as_slice)
    }

    /// The places of either. `None` if they are of different sorts.
    fn union(self: &Rc<Self>, other: &Rc<Self>) -> Option<Rc<Self>> {
        fn merged<T: Copy + Ord>(a: &[T], b: &[T]) -> Arc<[T]> {
            a.iter().merge(b).copied().dedup().collect()
        }
        Some(match (&self.places, &other.places) {
            (a, b) if Rc::ptr_eq(self, other) || a == b => self.clone(),
            (Places::Cells(a), Places::Cells(b)) => Self::new(Places::Cells(merged(a, b))),
            (Places::Links(a), Places::Links(b)) => Self::new(Places::Links(merged(a, b))),
            (Places::Edges(a), Places::Edges(b) | Places::Links(b)) | (Places::Links(a), Places::Edges(b)) => {
                Self::new(Places::Edges(merged(a, b)))
            }
            (_, b) if b.len() == 0 => self.clone(),
            (a, _) if a.len() == 0 => other.clone(),
            _ => return None,
        })
    }
}

impl Map {
    pub fn new(sites: Rc<Sites>, values: Vec<Value>) -> Self {
        let is_truth = values.iter().all(|value| value.as_condition().is_some());
        let values = Rc::new(List::new(values, Role::Plain));
        Self { sites, values, is_truth, picture: None, unknown: None, networks: RefCell::default() }
    }

    /// Its value at a place that it need not have.
    pub fn at(&self, place: Place) -> Result<Value, Error> {
        let position = match place {
            Place::Cell(cell) => self.sites.position(cell),
            _ => self.sites.places.position(place),
        };
        match (position, place, &self.picture) {
            (Some(position), ..) => Ok(self.values.items[position].clone()),
            (_, Place::Cell(cell), Some(Picture { grid, .. })) => {
                Ok(Value::labelled(Label::Text(".".into()), grid.index(cell).map(|_| (grid.clone(), cell))))
            }
            _ if self.is_truth => Ok(Value::Truth(false)),
            (_, Place::Cell(cell), None) => Err(Error::new(format!("this map has no value at {cell}"))
                .with_hint("test for the place first, as in `if c in MAP`, or look up a list of cells")),
            _ => Ok(Value::Number(0)),
        }
    }
}

impl From<Map> for Value {
    fn from(map: Map) -> Self {
        Self::Map(Rc::new(map))
    }
}

fn identity(value: &Value) -> Option<Identity> {
    match value {
        Value::Map(map) => Some(Identity::Address(Rc::as_ptr(map).cast())),
        Value::List(list) => Some(Identity::Address(Rc::as_ptr(list).cast())),
        Value::Truth(truth) => Some(Identity::Truth(*truth)),
        _ => value.as_label().map(Identity::Label),
    }
}

impl Workspace {
    pub fn picture(&mut self, grid: Arc<Grid>, drawing: Option<Arc<Drawing>>) -> Result<Value, Error> {
        let cells: Arc<[Cell]> = grid.cells().collect();
        self.spend_on_values(grid.volume() + if drawing.is_some() { 4 * cells.len() } else { cells.len() })?;
        let longest = cells.iter().filter_map(|&cell| grid.label(cell)).map(str::len).max();
        limits::TEXT_BYTES.check(longest.unwrap_or(0))?;
        let plain = Value::read("#");
        let value = |&cell: &Cell| match &drawing {
            Some(_) => Value::labelled(Label::read(grid.label(cell).unwrap_or("#")), Some((grid.clone(), cell))),
            None => plain.clone(),
        };
        let map = Map::new(Sites::new(Places::Cells(cells.clone())), cells.iter().map(value).collect());
        let drawn = drawing.map(|drawing| (drawing.clone(), self.clues.add_picture(&drawing, &grid)));
        Ok(Map { picture: Some(Picture { grid, drawn }), is_truth: false, ..map }.into())
    }

    /// The places as cells, or as lists of two cells.
    pub fn places_of(&mut self, sites: &Sites) -> Result<Rc<List>, Error> {
        if let Some(list) = sites.as_list.get() {
            return Ok(list.clone());
        }
        let role = if matches!(sites.places, Places::Edges(_)) { Role::Edge } else { Role::Plain };
        let items = match sites.lines() {
            Some(lines) => lines.iter().map(|ends| self.list_as(ends.map(Value::Pair).into(), role)).try_collect()?,
            None => sites.cells().unwrap_or_default().iter().copied().map(Value::Pair).collect(),
        };
        let list = self.shared_list(items, Role::Plain)?;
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
                    Value::Map(map) if Rc::ptr_eq(&map.sites, &sites) => *value = map.values.items[index].clone(),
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
