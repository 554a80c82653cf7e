//! The statements that say what a genre's clues are, and how an address writes them.

use super::{Argument, Expr, Name};
use crate::Error;
use crate::base::text::suggestion;
use crate::geometry::points::Spacing;

/// `clue PARAM on SITE: LABELS = DERIVATION`.
#[derive(Clone, Debug)]
pub(crate) struct ClueDeclaration {
    pub param: Name,
    pub site: Site,
    /// For clues in rooms, the param that has the rooms.
    pub rooms: Option<Name>,
    /// Whether it is `as rooms`, each of which is in one piece. With `as cages` they need not be.
    pub has_whole_rooms: bool,
    pub labels: Vec<Expr>,
    pub derivation: Option<Derivation>,
}

/// How the clue at one place follows from a solution.
#[derive(Clone, Debug)]
pub(crate) struct Derivation {
    /// What it calls the place, or the parts of the place.
    pub names: Vec<Name>,
    pub value: Expr,
}

/// Where the clues of one param sit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Site {
    Cells,
    /// In any one cell of each room.
    Regions,
    Vertices,
    /// At the centres of cells, and on the edges and vertices between them.
    Points,
    Rows,
    Columns,
    Links,
    Edges,
    Paths,
    /// The labels only tell rooms apart.
    Rooms,
}

impl Site {
    const WORDS: [(&str, Self); 9] = [
        ("cells", Self::Cells),
        ("regions", Self::Regions),
        ("vertices", Self::Vertices),
        ("points", Self::Points),
        ("rows", Self::Rows),
        ("columns", Self::Columns),
        ("links", Self::Links),
        ("edges", Self::Edges),
        ("paths", Self::Paths),
    ];

    /// The word after `on`, or after `as`.
    pub(super) fn named(word: &Name, follows_as: bool) -> Result<Self, Error> {
        let words: &[_] = if follows_as { &[("rooms", Self::Rooms), ("cages", Self::Rooms)] } else { &Self::WORDS };
        let found = words.iter().find(|(known, _)| known.eq_ignore_ascii_case(&word.text));
        found.map(|&(_, site)| site).ok_or_else(|| {
            let hint = match word.text.as_str() {
                "rooms" => {
                    "write `as rooms` for the rooms themselves, or `on regions(ROOMS)` for a clue in each".into()
                }
                other => suggestion(other, words.iter().map(|(known, _)| *known)),
            };
            Error::new(format!("clues cannot sit on `{}`", word.text)).with_hint(hint).at(&word.span)
        })
    }

    /// Whether its param is a picture. Any other is a list.
    pub fn is_drawn(self) -> bool {
        matches!(self, Self::Cells | Self::Regions | Self::Vertices | Self::Points | Self::Rooms)
    }

    pub fn has_labels(self) -> bool {
        !matches!(self, Self::Links | Self::Edges | Self::Paths | Self::Rooms)
    }

    pub fn spacing(self) -> Spacing {
        match self {
            Self::Vertices => Spacing::Vertices,
            Self::Points => Spacing::Points,
            _ => Spacing::Cells,
        }
    }

    /// The size of its picture on a grid of this size.
    pub fn picture_size(self, grid: [usize; 3]) -> [usize; 3] {
        self.spacing().picture_size(grid)
    }

    /// The size of the grid under a picture of this size, if any grid has such a picture.
    pub fn grid_size(self, picture: [usize; 3]) -> Option<[usize; 3]> {
        Some(self.spacing().grid_size(picture)).filter(|&size| !size.contains(&0) && self.picture_size(size) == picture)
    }
}

/// `address "NAME", ...: STREAM, ...`.
#[derive(Clone, Debug)]
pub(crate) struct AddressDeclaration {
    /// The one that is written comes first.
    pub names: Vec<String>,
    pub streams: Vec<StreamCall>,
}

/// `numbers(clues)`, or text that stands in the address as it is.
#[derive(Clone, Debug)]
pub(crate) struct StreamCall {
    pub name: Name,
    pub is_text: bool,
    pub arguments: Vec<Argument>,
}
