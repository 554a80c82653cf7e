//! What `show` statements ask to draw. Whatever depends on a solution is a term, for an evaluation to fill in.

use std::sync::Arc;

use super::{Label, Places, Sort, Term};
use crate::geometry::Cell;
use crate::model::Colour;

/// One `show` statement. Where `unknown` is set, the value shown is just that entry of
/// [`Logic::unknowns`](super::Logic::unknowns).
#[derive(Clone, Debug)]
pub(crate) enum Show {
    /// A picture, or another known map on cells. A plain `#` is the text `#`.
    Labels { labels: Vec<(Cell, Label)>, style: LabelStyle },
    /// Known regions, `as rooms` or `as cages`.
    Regions { regions: Vec<Vec<Cell>>, style: BorderStyle },
    /// A map on cells that is not known, `as rooms` or `as cages`. A border runs between two cells whose terms differ,
    /// and around the cells that are listed. If `only_true`, the cells whose term is 0 are in no group.
    Groups { cells: Vec<(Cell, Term)>, only_true: bool, style: BorderStyle },
    /// A line through each list's cells, from the first.
    Paths { paths: Vec<Vec<Cell>>, style: PathStyle },
    /// Clues outside the grid: for each row or column in order, its labels in reading order, with any colours.
    Outside { side: Side, clues: Vec<Vec<(Label, Option<Colour>)>> },
    /// `as "TEXT"`: the mark in each cell whose term is not 0.
    Marks { mark: Arc<str>, cells: Vec<(Cell, Term)>, unknown: Option<usize> },
    /// `as "TEXT"`: the mark between each two cells whose term is not 0, turned to face the second.
    Between { mark: Arc<str>, pairs: Vec<([Cell; 2], Term)>, unknown: Option<usize> },
    /// An arrow from the first cell to the second wherever the term is not 0. One of the cells may be off the grid.
    Arrowheads { pairs: Vec<([Cell; 2], Term)>, unknown: Option<usize> },
    /// Each cell's term is a position in `colours`.
    Fills { cells: Vec<(Cell, Term)>, colours: Vec<Option<Colour>>, unknown: Option<usize> },
    /// `as nothing`, of an unknown.
    Hidden { unknown: usize },
    /// `as nothing`, of the pieces.
    Nameless,
    /// Any other value, to be drawn as an unknown of this name, places and sort would be. One term for each place.
    Values { name: Arc<str>, places: Places, sort: Sort, terms: Vec<Term>, style: LabelStyle, unknown: Option<usize> },
}

impl Show {
    /// The unknown that it draws in the place of its default. Borders around groups only add to that.
    pub fn restyled_unknown(&self) -> Option<usize> {
        match self {
            Self::Marks { unknown, .. } | Self::Between { unknown, .. } | Self::Values { unknown, .. } => *unknown,
            Self::Arrowheads { unknown, .. } | Self::Fills { unknown, .. } => *unknown,
            Self::Hidden { unknown } => Some(*unknown),
            Self::Labels { .. } | Self::Regions { .. } | Self::Groups { .. } => None,
            Self::Paths { .. } | Self::Outside { .. } | Self::Nameless => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LabelStyle {
    /// In the middle of the cell.
    Plain,
    /// Small, in the corner.
    Corners,
    /// In circles. If they have no colour, `w` and `b` are white and black pearls.
    Circles(Option<Colour>),
    /// As small circles: black for `b`, and otherwise white.
    Dots,
    /// On black cells, split by a `\`.
    Walls,
    /// Split at commas, and spread over the cell.
    Several,
    /// Split at commas into up, down, left and right.
    Compasses,
    /// As a number beside an arrow.
    Pointers,
    /// `◤`, `◥`, `◣` and `◢` fill half of the cell.
    Triangles,
    /// `/` and `\` run from corner to corner.
    Diagonals,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BorderStyle {
    /// Thick.
    Rooms,
    /// Dashed.
    Cages,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PathStyle {
    Paths,
    Thermometers,
    Arrows,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Top,
    Bottom,
    Left,
    Right,
}
