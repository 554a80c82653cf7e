//! The parts of a packing rule, which hints and reasons quote as they quote the instances of a `rule`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;

use super::{PackingRule, Piece};
use crate::base::message::Joint;
use crate::{Cell, Message, message};

/// One sentence of a [`PackingRule`] about some cells, such as "no digit repeats" about one row.
#[derive(Clone)]
pub struct Part {
    pub(crate) words: Message,
    pub(crate) cells: Vec<Cell>,
    pub(crate) clue: Option<String>,
    pub(crate) rule: Arc<dyn PackingRule>,
}

impl Part {
    /// A part that says what `rule` says, in these words.
    pub fn new(words: impl Into<Message>, cells: Vec<Cell>, rule: impl PackingRule + 'static) -> Self {
        Self { words: words.into(), cells, clue: None, rule: Arc::new(rule) }
    }

    /// Says that the part stands for a clue, with this label, that is printed in its first cell.
    #[must_use]
    pub fn of_clue(self, label: impl Into<String>) -> Self {
        Self { clue: Some(label.into()), ..self }
    }
}

/// What a person calls each of some regions. An area that happens to be straight is no row unless they all are.
pub(super) fn name_for<'a>(regions: impl Iterator<Item = &'a Vec<Cell>>) -> Message {
    let shapes = regions.filter(|region| region.len() > 1).map(|region| shape_of(region));
    message!("a-region", shape = shapes.dedup().exactly_one().unwrap_or("region"))
}

fn shape_of(region: &[Cell]) -> &'static str {
    let extent = |along: fn(&Cell) -> i32| {
        region.iter().map(along).minmax().into_option().map_or(0, |(low, high)| high.abs_diff(low) as usize + 1)
    };
    let (rows, columns) = (extent(|cell| cell.row), extent(|cell| cell.column));
    match (rows, columns) {
        _ if extent(|cell| cell.layer) > 1 => "region",
        (1, 2..) => "row",
        (2.., 1) => "column",
        _ if extent(|cell| cell.row + cell.column) == 1 || extent(|cell| cell.row - cell.column) == 1 => "diagonal",
        _ if rows * columns == region.len() => "box",
        _ => "region",
    }
}

/// A range of numbers, as in "at most 2".
pub(crate) fn amount(range: &RangeInclusive<usize>) -> Message {
    match (*range.start(), *range.end()) {
        (least, most) if least == most => message!("amount-exactly", least),
        (0, most) => message!("amount-at-most", most),
        (least, usize::MAX) => message!("amount-at-least", least),
        (least, most) => message!("amount-between", least, most),
    }
}

/// The names of some of the pieces, as in "A or B".
pub(super) fn any_of(pieces: &[Piece], chosen: &[usize]) -> Message {
    const MOST_NAMED: usize = 4;
    match chosen.len() {
        2.. if chosen.len() == pieces.len() => message!("any-piece"),
        _ => Message::some_of(chosen.iter().map(|&index| pieces[index].name()), MOST_NAMED, Joint::Or),
    }
}
