//! A map has a value at each of some places: cells, links, edges or points. Pictures and unknowns are maps, and so is
//! what an operator makes of one.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{List, Role, Value};
use crate::base::sorting::OrderByKey;
use crate::geometry::points::Spacing;
use crate::geometry::{Cell, Grid, Lattice};
use crate::model::logic::{Label, Place, Places};
use crate::syntax::Drawing;
use crate::{Error, message};

pub(crate) struct Map {
    pub sites: Arc<Sites>,
    /// One for each place.
    pub values: Arc<List>,
    /// Whether every value is true or false, so that it is false off its places.
    pub is_truth: bool,
    pub picture: Option<Picture>,
    /// The position of the unknown that it is.
    pub unknown: Option<usize>,
}

pub(crate) struct Picture {
    pub grid: Arc<Grid>,
    pub spacing: Spacing,
    /// Its drawing and its position in the log of clues. The result of `box` has neither.
    pub drawn: Option<(Arc<Drawing>, usize)>,
}

/// The places of a map, with the indices that are made for them when first needed.
pub(crate) struct Sites {
    pub places: Places,
    /// The places as a list, once that has been made.
    pub as_list: OnceLock<Arc<List>>,
    lines_by_cell: OnceLock<FxHashMap<Cell, Vec<u32>>>,
}

impl Picture {
    pub fn drawing(&self) -> Arc<Drawing> {
        self.drawn
            .as_ref()
            .map_or_else(|| Arc::new(Drawing::of_grid(self.grid.clone())), |(drawing, _)| drawing.clone())
    }
}

impl Sites {
    pub fn new(places: Places) -> Arc<Self> {
        Arc::new(Self { places, as_list: OnceLock::new(), lines_by_cell: OnceLock::new() })
    }

    pub fn noun(&self) -> &'static str {
        match self.places {
            Places::Single | Places::Cells(_) => "cells",
            Places::Links(_) => "links",
            Places::Edges(_) => "edges",
            Places::Arcs(_) => "arcs",
            Places::Points(_) => "points",
        }
    }

    pub fn cells(&self) -> Option<&[Cell]> {
        if let Places::Cells(cells) = &self.places { Some(cells) } else { None }
    }

    /// Links, edges or arcs.
    pub fn lines(&self) -> Option<&[[Cell; 2]]> {
        if let Places::Links(lines) | Places::Edges(lines) | Places::Arcs(lines) = &self.places {
            Some(lines)
        } else {
            None
        }
    }

    pub fn are_arcs(&self) -> bool {
        matches!(self.places, Places::Arcs(_))
    }

    pub fn points(&self) -> Option<&[[Cell; 2]]> {
        if let Places::Points(points) = &self.places { Some(points) } else { None }
    }

    /// The places as cells, or as lists of cells.
    pub fn values(&self) -> impl Iterator<Item = Value> {
        let role = match self.places {
            Places::Edges(_) => Role::Edge,
            Places::Arcs(_) => Role::Arc,
            _ => Role::Plain,
        };
        let line = move |ends: &[Cell; 2]| Value::List(Arc::new(List::new(ends.map(Value::Pair).into(), role)));
        let cells = self.cells().unwrap_or_default().iter().copied().map(Value::Pair);
        let points = self.points().unwrap_or_default().iter().copied().map(Value::point);
        cells.chain(self.lines().unwrap_or_default().iter().map(line)).chain(points)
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
                positions.order_by_key(side);
            }
            index
        });
        index.get(&cell).map_or(&[], Vec::as_slice)
    }

    /// The places of either. `None` if they are of different sorts.
    pub fn union(self: &Arc<Self>, other: &Arc<Self>) -> Option<Arc<Self>> {
        fn merged<T: Copy + Ord>(a: &[T], b: &[T]) -> Arc<[T]> {
            a.iter().merge(b).copied().dedup().collect()
        }
        Some(match (&self.places, &other.places) {
            (a, b) if Arc::ptr_eq(self, other) || a == b => self.clone(),
            (Places::Cells(a), Places::Cells(b)) => Self::new(Places::Cells(merged(a, b))),
            (Places::Links(a), Places::Links(b)) => Self::new(Places::Links(merged(a, b))),
            (Places::Arcs(a), Places::Arcs(b)) => Self::new(Places::Arcs(merged(a, b))),
            (Places::Points(a), Places::Points(b)) => Self::new(Places::Points(merged(a, b))),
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
    pub fn new(sites: Arc<Sites>, values: Vec<Value>) -> Self {
        let is_truth = values.iter().all(|value| value.as_condition().is_some());
        let values = Arc::new(List::new(values, Role::Plain));
        Self { sites, values, is_truth, picture: None, unknown: None }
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
            (_, Place::Point(point), Some(Picture { grid, spacing, .. })) => {
                let position = spacing.position_of(point).filter(|&position| grid.index(position).is_some());
                Ok(Value::labelled(Label::Text(".".into()), position.map(|position| (grid.clone(), position))))
            }
            _ if self.is_truth => Ok(Value::Truth(false)),
            (_, Place::Cell(cell), None) => {
                Err(Error::new(message!("no-value-at", cell = cell.as_typed())).with_hint(message!("no-value-at-hint")))
            }
            (_, Place::Point(point), None) => {
                let cell = Value::point(point).to_string();
                Err(Error::new(message!("no-value-at", cell)).with_hint(message!("no-value-at-hint")))
            }
            _ => Ok(Value::Number(0)),
        }
    }
}

impl From<Map> for Value {
    fn from(map: Map) -> Self {
        Self::Map(Arc::new(map))
    }
}
