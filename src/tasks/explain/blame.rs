//! Which clues a clash blames.
//!
//! Any instance of a rule can be part of a clash, but a person can only have mistyped what is printed on their puzzle,
//! or slipped in an entry of their own. So an instance is traced to a thing that the board draws.

use itertools::Itertools;

use crate::base::sorting::OrderedByKey;
use crate::language::ConstraintPuzzle;
use crate::model::logic::{BorderStyle, Label, LabelStyle, Place, Quote, Show, Side, Term, TermForm};
use crate::{Cell, Grid, Message, message};

/// A clue, or an entry of a position.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Culprit {
    /// Where to mark it.
    pub places: Vec<Place>,
    /// The cells of the grid that it is in, or is about.
    pub cells: Vec<Cell>,
    /// Such as "the 3 at r2c5".
    pub words: Message,
    pub is_entry: bool,
}

/// At least one of the culprits is wrong, unless a rule is.
#[derive(Default)]
pub(crate) struct Blame {
    /// In reading order.
    pub culprits: Vec<Culprit>,
    pub certainty: Certainty,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Certainty {
    /// There is one culprit, and it clashes with the rules alone.
    Alone,
    /// Without any one of them the puzzle has a solution, so a single mistake is among them.
    Suspects,
    /// They clash with one another.
    #[default]
    Together,
}

impl Blame {
    /// Of the culprits of a clash, and those of its suspects. A person's entries are doubted before the clues are.
    pub fn new(in_clash: Vec<Culprit>, suspects: Vec<Culprit>) -> Self {
        let likeliest = |mut all: Vec<Culprit>| {
            let has_entries = all.iter().any(|culprit| culprit.is_entry);
            all.retain(|culprit| culprit.is_entry == has_entries);
            all.into_iter().unique().ordered_by_key(|culprit| culprit.places.first().copied()).collect_vec()
        };
        match in_clash.iter().unique().count() {
            1 => Self { culprits: likeliest(in_clash), certainty: Certainty::Alone },
            _ if suspects.is_empty() => Self { culprits: likeliest(in_clash), certainty: Certainty::Together },
            _ => Self { culprits: likeliest(suspects), certainty: Certainty::Suspects },
        }
    }
}

impl Culprit {
    fn clue(grid: &Grid, places: Vec<Place>, words: Message) -> Self {
        let cells = places.iter().flat_map(|place| place.cells()).filter(|&cell| grid.contains(cell)).collect();
        Self { places, cells, words, is_entry: false }
    }

    /// The clues that are printed in the cells of an instance. A rule may be about where they are without reading them.
    pub fn within(puzzle: &ConstraintPuzzle, quote: &Quote) -> Vec<Self> {
        let shown = puzzle.logic.shows.iter().flat_map(|show| match show {
            Show::Labels { labels, .. } if quote.cells.len() < puzzle.grid.cells().count() => &labels[..],
            _ => &[],
        });
        let clue = |(cell, label): &(Cell, Label)| {
            let words = message!("spot-clue", label = as_drawn(puzzle, *cell, &label.to_string()), cell);
            Self::clue(&puzzle.grid, vec![Place::Cell(*cell)], words)
        };
        shown.filter(|(cell, label)| quote.cells.contains(cell) && label.to_string() != ".").map(clue).collect()
    }

    /// `None` if the instance is of a rule that every puzzle of the genre has, whatever its clues.
    pub fn of(puzzle: &ConstraintPuzzle, quote: &Quote, condition: Option<Term>) -> Option<Self> {
        let (grid, shows, cells) = (&puzzle.grid, &puzzle.logic.shows, &quote.cells[..]);
        let clue = |places: Vec<Place>, words: Message| Self::clue(grid, places, words);
        let in_cells = |cells: &[Cell]| cells.iter().copied().map(Place::Cell).collect_vec();
        if quote.line.is_none() {
            let (places, words) = match *cells {
                [a, b] => (vec![Place::Line([a, b])], message!("clue-entry", place = grid.point_name([a, b]))),
                _ => (in_cells(cells), message!("clue-entry", place = message!("places-at", cells = cells.first()?))),
            };
            return Some(Self { is_entry: true, ..clue(places, words) });
        }
        match &quote.clue {
            Some((place @ Place::Cell(cell), label)) => {
                return Some(clue(vec![*place], message!("spot-clue", label = as_drawn(puzzle, *cell, label), cell)));
            }
            Some((place @ Place::Point(at), label)) => {
                return Some(clue(vec![*place], message!("spot-clue-between", label, place = grid.point_name(*at))));
            }
            _ => {}
        }
        // That values differ, or what a built-in constraint says, is true of a line whether or not it has a clue.
        let is_distinct = |condition| matches!(puzzle.logic.terms.form(condition), TermForm::Distinct(_));
        if quote.words.id().is_some() || condition.is_some_and(is_distinct) {
            return None;
        }
        let has_all = |some: &[Cell]| !cells.is_empty() && cells.iter().all(|cell| some.contains(cell));
        shows.iter().find_map(|show| match show {
            Show::Between { pairs, .. } => {
                pairs.iter().find(|(pair, term)| *term == Term::TRUE && cells.len() == 2 && has_all(pair))?;
                Some(clue(vec![Place::Line([cells[0], cells[1]])], message!("clue-sign", a = cells[0], b = cells[1])))
            }
            Show::Paths { paths, .. } => {
                let path = paths.iter().find(|path| cells.len() > 1 && has_all(path))?;
                Some(clue(in_cells(path), message!("clue-path", first = path[0], last = path[path.len() - 1])))
            }
            Show::Regions { regions, style: BorderStyle::Cages } => {
                let cage = regions.iter().find(|cage| cage.len() == cells.len() && has_all(cage))?;
                Some(clue(in_cells(cage), message!("clue-cage", cell = cells[0])))
            }
            Show::Outside { side, clues } => {
                let is_of_rows = matches!(side, Side::Left | Side::Right);
                let index_of = |cell: &Cell| if is_of_rows { cell.row } else { cell.column };
                let index = cells.iter().map(index_of).all_equal_value().ok()?;
                let is_whole = grid.cells().filter(|cell| index_of(cell) == index).count() == cells.len();
                let is_printed = clues.get(index as usize)?.iter().any(|(label, _)| label.to_string() != ".");
                let line = match is_of_rows {
                    true => message!("spot-row", row = index + 1),
                    false => message!("spot-column", column = index + 1),
                };
                // It stands for a clue on either side.
                let words = message!("clue-outside", line);
                (is_whole && is_printed)
                    .then(|| Self { cells: cells.to_vec(), ..clue(ends_of(grid, is_of_rows, index), words) })
            }
            _ => None,
        })
    }
}

/// The two sides of the grid's box at which a row or a column ends, which is where its clues stand.
fn ends_of(grid: &Grid, is_row: bool, index: i32) -> Vec<Place> {
    let length = if is_row { grid.columns() } else { grid.rows() } as i32;
    let at = |along: i32| if is_row { Cell::new(index, along) } else { Cell::new(along, index) };
    [0, length].map(|along| Place::Line([at(along - 1), at(along)])).into()
}

/// A cell's label, or the pearl that it stands for.
pub(super) fn as_drawn(puzzle: &ConstraintPuzzle, cell: Cell, label: &str) -> String {
    let has_pearl = |show: &Show| match show {
        Show::Labels { labels, style: LabelStyle::Circles(None) | LabelStyle::Dots } => {
            labels.iter().any(|&(own, _)| own == cell)
        }
        _ => false,
    };
    match label {
        "w" if puzzle.logic.shows.iter().any(has_pearl) => "○",
        "b" if puzzle.logic.shows.iter().any(has_pearl) => "●",
        label => label,
    }
    .to_owned()
}
