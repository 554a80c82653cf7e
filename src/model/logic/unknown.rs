//! What `find` and `helper` declare: names, places and the values that they may take.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use itertools::Either;

use super::Bounds;
use crate::base::text::Span;
use crate::geometry::Cell;
use crate::geometry::points::cells_at;

/// One place of one unknown. A puzzle's variables are numbered from 0, unknown by unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Variable(pub u32);

impl Variable {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One name of a `find` or `helper` statement.
#[derive(Clone, Debug)]
pub(crate) struct Unknown {
    pub name: Arc<str>,
    pub span: Span,
    pub places: Places,
    pub sort: Sort,
    /// `0..1` for true and false; the positions in its table for text.
    pub domain: Domain,
    /// A helper is no part of the solution: solutions that differ only in helpers are one solution.
    pub is_helper: bool,
    /// The variable of its first place. The others follow in the order of the places.
    pub first: Variable,
}

impl Unknown {
    /// The indices of its variables.
    pub fn variables(&self) -> Range<usize> {
        self.first.index()..self.first.index() + self.places.len()
    }

    /// Each place, with its variable.
    pub fn entries(&self) -> impl Iterator<Item = (Place, Variable)> + '_ {
        (0..self.places.len()).map(|index| (self.places.get(index), Variable(self.first.0 + index as u32)))
    }

    pub fn variable_at(&self, place: Place) -> Option<Variable> {
        self.places.position(place).map(|index| Variable(self.first.0 + index as u32))
    }

    /// What a value of its domain stands for. False and true are 0 and 1.
    pub fn label(&self, value: i64) -> Label {
        match &self.sort {
            Sort::Text(table) => table[value as usize].clone(),
            Sort::Truth | Sort::Number => Label::Number(value),
        }
    }

    /// The value of its domain that stands for a label.
    pub fn value_of(&self, label: &Label) -> Option<i64> {
        match (&self.sort, label) {
            (Sort::Text(table), _) => table.iter().position(|entry| entry == label).map(|index| index as i64),
            (_, &Label::Number(number)) => self.domain.contains(number).then_some(number),
            (_, Label::Text(_)) => None,
        }
    }
}

pub(super) fn variable_count(unknowns: &[Unknown]) -> usize {
    unknowns.last().map_or(0, |last| last.variables().end)
}

/// What an unknown's numbers mean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Truth,
    Number,
    /// The value `i` stands for entry `i`. Some entries may be numbers, as in `["x", 1, 2]`.
    Text(Arc<[Label]>),
}

/// A known number or text: a picture's label, a piece's name or an unknown's value.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Label {
    Number(i64),
    Text(Arc<str>),
}

impl Label {
    /// Text that is spelt as a plain integer (`7` or `-1`, but not `007` or `+7`) is that number.
    pub fn read(text: &str) -> Self {
        let digits = text.strip_prefix('-').unwrap_or(text);
        let is_plain = text == "0" || digits.starts_with(|first: char| matches!(first, '1'..='9'));
        match text.parse() {
            Ok(number) if is_plain => Self::Number(number),
            _ => Self::Text(text.into()),
        }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// Where an unknown has variables. Each list is sorted, with no repeats, and so are the two cells of a link or
/// an edge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Places {
    /// One variable, that is nowhere.
    Single,
    Cells(Arc<[Cell]>),
    /// Lines that join the centres of two cells.
    Links(Arc<[[Cell; 2]]>),
    /// The sides between two cells. One cell of an outer edge is off the grid.
    Edges(Arc<[[Cell; 2]]>),
    /// Links that lead from their first cell to their second. One of the two may be off the grid.
    Arcs(Arc<[[Cell; 2]]>),
    /// Vertices, middles of edges and centres of cells, each as in [`Place::Point`].
    Points(Arc<[[Cell; 2]]>),
}

/// Where an unknown has a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Place {
    /// The one place of an unknown that is declared without `on`.
    Nowhere,
    /// A cell of the grid.
    Cell(Cell),
    /// The link or the edge between two cells. They come sorted, and may be given in either order.
    Line([Cell; 2]),
    /// The link from the first cell to the second, for an unknown whose links have a direction.
    Arc([Cell; 2]),
    /// A vertex, the middle of an edge or the centre of a cell: the top-left and the bottom-right of the four, two or
    /// one cells that meet there. Some of them may be off the grid.
    Point([Cell; 2]),
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell)
    }
}

impl From<[Cell; 2]> for Place {
    fn from(ends: [Cell; 2]) -> Self {
        Self::Line(ends)
    }
}

impl Places {
    pub fn len(&self) -> usize {
        match self {
            Self::Single => 1,
            Self::Cells(cells) => cells.len(),
            Self::Links(lines) | Self::Edges(lines) | Self::Arcs(lines) => lines.len(),
            Self::Points(points) => points.len(),
        }
    }

    pub fn get(&self, index: usize) -> Place {
        match self {
            Self::Single => Place::Nowhere,
            Self::Cells(cells) => Place::Cell(cells[index]),
            Self::Links(lines) | Self::Edges(lines) => Place::Line(lines[index]),
            Self::Arcs(arcs) => Place::Arc(arcs[index]),
            Self::Points(points) => Place::Point(points[index]),
        }
    }

    /// The cells of a line may come in either order, but among arcs it leads from the first to the second. Among
    /// points, a cell or a line stands for its middle.
    pub fn position(&self, place: Place) -> Option<usize> {
        match (self, place) {
            (Self::Single, Place::Nowhere) => Some(0),
            (Self::Cells(cells), Place::Cell(cell)) => cells.binary_search(&cell).ok(),
            (Self::Links(lines) | Self::Edges(lines), Place::Line([a, b])) => {
                lines.binary_search(&[a.min(b), a.max(b)]).ok()
            }
            (Self::Points(points), Place::Point([a, b]) | Place::Line([a, b])) => {
                points.binary_search(&[a.min(b), a.max(b)]).ok()
            }
            (Self::Arcs(arcs), Place::Arc(ends) | Place::Line(ends)) => arcs.binary_search(&ends).ok(),
            (Self::Points(points), Place::Cell(cell)) => points.binary_search(&[cell; 2]).ok(),
            _ => None,
        }
    }
}

impl Place {
    /// Its cells: none, one, two or four. Some cells of an outer edge or vertex are off the grid.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let (cells, count) = match self {
            Self::Nowhere => ([Cell::default(); 2], 0),
            Self::Cell(cell) => ([cell; 2], 1),
            Self::Line(ends) | Self::Arc(ends) => (ends, 2),
            Self::Point(point) => return Either::Left(cells_at(point)),
        };
        Either::Right(cells.into_iter().take(count))
    }
}

/// The numbers that a variable may take: at least one. Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Domain {
    bounds: Bounds,
    /// In order, if there are gaps between the bounds.
    listed: Option<Arc<[i64]>>,
}

impl Domain {
    pub const TRUTH: Self = Self::range(0, 1);

    /// `low` must be at most `high`.
    pub const fn range(low: i64, high: i64) -> Self {
        Self { bounds: Bounds { low, high }, listed: None }
    }

    /// `None` if there are no values.
    pub fn of(mut values: Vec<i64>) -> Option<Self> {
        values.sort_unstable();
        values.dedup();
        let bounds = Bounds { low: *values.first()?, high: *values.last()? };
        let has_gaps = bounds.high.abs_diff(bounds.low) >= values.len() as u64;
        Some(Self { bounds, listed: has_gaps.then(|| values.into()) })
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    pub fn len(&self) -> usize {
        self.listed.as_ref().map_or_else(|| self.bounds.high.abs_diff(self.bounds.low) as usize + 1, |all| all.len())
    }

    pub fn contains(&self, value: i64) -> bool {
        self.listed.as_ref().map_or(self.bounds.contains(value), |all| all.binary_search(&value).is_ok())
    }

    /// In increasing order.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = i64> + ExactSizeIterator + Clone + '_ {
        (0..self.len()).map(|index| self.listed.as_ref().map_or(self.bounds.low + index as i64, |all| all[index]))
    }
}
