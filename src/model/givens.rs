//! The notation for pieces on a board, which givens, positions and challenges share.
//!
//! Each cell of a picture has the name of the piece that covers it. `D:1` marks one whole copy of `D`, and `T@1` an
//! edge tile after one quarter turn.

use std::collections::HashMap;

use indexmap::IndexMap;
use itertools::Itertools;

use super::{Piece, Placement};
use crate::geometry::{Cell, Grid};
use crate::{Error, message, syntax};

/// The cells that carry one label.
#[derive(Clone)]
pub(crate) struct Given {
    pub piece: usize,
    pub label: String,
    pub cells: Vec<Cell>,
    /// Whether the cells are exactly one placement.
    pub whole: bool,
    pub edges: Option<[String; 4]>,
}

pub(crate) struct Givens(pub Vec<Given>);

impl Givens {
    /// Sudokus are passed around with these for blanks.
    pub const BLANKS: [&str; 5] = ["0", "_", "-", "*", "?"];

    /// In a position, these say that a cell stays empty, or that a value is false.
    pub const CROSSES: [&str; 3] = ["x", "X", "×"];

    pub fn read(picture: &Grid, grid: &Grid, pieces: &[Piece]) -> Result<Self, Error> {
        Self::read_without(picture, grid, pieces, |_| false)
    }

    /// As [`Self::read`], but it passes over lists of candidates.
    pub fn read_sure(picture: &Grid, grid: &Grid, pieces: &[Piece]) -> Result<Self, Error> {
        Self::read_without(picture, grid, pieces, |label| Self::candidates(label, pieces).is_some())
    }

    /// As [`Self::read`], but it passes over some labels.
    pub fn read_without(
        picture: &Grid,
        grid: &Grid,
        pieces: &[Piece],
        is_left_out: impl Fn(&str) -> bool,
    ) -> Result<Self, Error> {
        let numbers: HashMap<&str, usize> = pieces.iter().map(Piece::name).zip(0..).collect();
        let mut givens: IndexMap<&str, Given> = IndexMap::new();
        for (cell, label) in picture.cells().filter_map(|cell| Some((cell, picture.label(cell)?))) {
            if is_left_out(label) || Self::BLANKS.contains(&label) && !numbers.contains_key(label) {
                continue;
            }
            if !grid.contains(cell) {
                let error = Error::new(message!("given-off-grid", label, cell));
                return Err(picture.error_at(cell, error.with_hint(message!("given-off-grid-hint"))));
            }
            if !givens.contains_key(label) {
                givens.insert(
                    label,
                    Given::named(label, pieces, &numbers).map_err(|error| picture.error_at(cell, error))?,
                );
            }
            givens[label].cells.push(cell);
        }
        Ok(Self(givens.into_values().collect()))
    }

    /// The pieces that a label such as `1,4,5` lists, unless it is the name of one.
    pub fn candidates(label: &str, pieces: &[Piece]) -> Option<Vec<usize>> {
        let number = |name: &str| pieces.iter().position(|piece| piece.name() == name);
        (label.contains(',') && number(label).is_none()).then(|| label.split(',').map(number).collect())?
    }

    /// Each cell, with the index of the piece that is given there.
    pub fn by_cell(&self) -> Vec<(Cell, usize)> {
        self.0.iter().flat_map(|given| given.cells.iter().map(|&cell| (cell, given.piece))).collect()
    }

    /// The rows of the picture that gives exactly these placements. `marks` has the words for any other cells.
    pub fn write(
        grid: &Grid,
        pieces: &[Piece],
        placements: &[Placement],
        mut marks: HashMap<Cell, String>,
    ) -> Vec<String> {
        let is_name = |label: &str| pieces.iter().any(|piece| piece.name() == label);
        let mut copies: HashMap<usize, usize> = HashMap::new();
        for placement in placements {
            let piece = &pieces[placement.piece_index()];
            let mut label = piece.name().to_owned();
            if piece.size() > 1 && *piece.count.end() > 1 || !piece.has_one_size() {
                let copy = copies.entry(placement.piece_index()).or_default();
                *copy = (*copy + 1..).find(|copy| !is_name(&format!("{label}:{copy}"))).unwrap_or(0);
                label = format!("{label}:{copy}");
            }
            let turn =
                (0..8).find(|&turn| placement.edges().is_some() && piece.edges(turn).as_ref() == placement.edges());
            let word = syntax::word(&format!("{label}{}", turn.iter().map(|turn| format!("@{turn}")).join("")));
            marks.extend(placement.cells().map(|cell| (cell, word.clone())));
        }
        syntax::picture_rows(grid.size(), |cell| marks.get(&cell).map_or(".", String::as_str).to_owned())
    }
}

impl Given {
    fn named(label: &str, pieces: &[Piece], numbers: &HashMap<&str, usize>) -> Result<Self, Error> {
        let (mut name, mut whole, mut turn) = (label, false, None);
        while !numbers.contains_key(name) {
            match name.rfind([':', '@']).map(|at| (&name[..at], &name[at..=at], &name[at + 1..])) {
                Some((rest, ":", copy)) if !whole && !copy.is_empty() => (name, whole) = (rest, true),
                Some((rest, "@", number)) if turn.is_none() => (name, turn) = (rest, Some(number)),
                _ => {
                    let error = Error::new(message!("no-such-piece", name));
                    let has_long_names = label.chars().count() == 1
                        && pieces.iter().any(|piece| piece.name().len() > label.len() && piece.name().contains(label));
                    return Err(match has_long_names {
                        true => error.with_hint(message!("long-names-hint")),
                        false => error.with_suggestion(name, pieces.iter().map(Piece::name)),
                    });
                }
            }
        }
        let piece = numbers[name];
        let turned = |number: &str| {
            let hint = message!("not-a-turn-hint");
            let turn = number
                .parse()
                .ok()
                .filter(|&turn| turn < 8)
                .ok_or_else(|| Error::new(message!("not-a-turn", number)).with_hint(hint))?;
            pieces[piece].edges(turn).ok_or_else(|| {
                Error::new(message!("turn-without-edges", name)).with_hint(message!("turn-without-edges-hint"))
            })
        };
        Ok(Self { piece, label: label.to_owned(), cells: Vec::new(), whole, edges: turn.map(turned).transpose()? })
    }

    /// Whether a placement that covers one of the cells is what they ask for.
    pub fn accepts(&self, placement: &Placement) -> bool {
        placement.piece_index() == self.piece
            && self.edges.as_ref().is_none_or(|edges| placement.edges() == Some(edges))
            && (!self.whole || placement.cells().eq(self.cells.iter().copied()))
    }
}
