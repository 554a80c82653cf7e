//! What is engraved on a tray and on its pieces. Lengths are in widths of a cell.

use itertools::Itertools;

use super::{Blank, Tray};
use crate::base::limits;
use crate::base::message::Joint;
use crate::geometry::{Cell, Grid, Lattice, Lettering, Outline, Point};
use crate::{Error, Message};

/// Some text, as large as `height` and `room` allow.
pub(super) struct Word {
    pub text: String,
    pub middle: Point,
    pub room: f64,
    pub height: f64,
}

/// A word's text, its offset from the middle of its cell, and its room and height.
type Inscription<'a> = (&'a str, Point, Point);

/// All the words of one cell shrink together, until they are clear of its sides.
fn in_cell(lattice: Lattice, cell: Cell, play: f64, inscriptions: &[Inscription<'_>]) -> Vec<Word> {
    let corners = |&(_, (x, y), (room, height)): &Inscription<'_>| {
        [-0.5, 0.5]
            .into_iter()
            .cartesian_product([-0.5, 0.7])
            .map(move |(across, down)| (x + across * room, y + down * height))
    };
    let shrink =
        inscriptions.iter().flat_map(corners).map(|corner| lattice.clear_share(cell, corner, play)).fold(1.0, f64::min);
    let [x, y, _] = lattice.centre(cell);
    let word = |&(text, offset, (room, height)): &Inscription<'_>| Word {
        text: text.to_owned(),
        middle: (x + shrink * offset.0, y + shrink * offset.1),
        room: shrink * room,
        height: shrink * height,
    };
    inscriptions.iter().map(word).collect()
}

pub(super) fn on_tray(grid: &Grid, tray: &Tray) -> Vec<Word> {
    let labels = tray.cells.iter().filter_map(|&cell| Some((cell, grid.label(cell)?)));
    labels.flat_map(|(cell, label)| in_cell(grid.lattice(), cell, 0.0, &[(label, (0.0, 0.0), (0.82, 0.48))])).collect()
}

/// The labels on these cells of one layer of a piece, and the `name` unless it is empty.
pub(super) fn on_piece(Blank { lattice, shape, .. }: &Blank, cells: &[Cell], name: &str, play: f64) -> Vec<Word> {
    let mut words = Vec::new();
    for (index, &cell) in cells.iter().enumerate() {
        let label = (|| shape.markings.first()?[shape.cells.binary_search(&cell).ok()?].as_deref())();
        let name = if index == 0 { name } else { "" };
        let mut inscriptions = match (label, &shape.edges) {
            (label, Some(_)) => vec![(label.unwrap_or(name), (0.0, 0.0), (0.3, 0.15))],
            (Some(label), None) => vec![(label, (0.0, 0.06), (0.6, 0.38)), (name, (0.0, -0.27), (0.5, 0.15))],
            (None, None) => vec![(name, (0.0, 0.0), (0.6, if shape.cells.len() == 1 { 0.5 } else { 0.3 }))],
        };
        let places = [(0.0, -0.33), (0.33, 0.0), (0.0, 0.3), (-0.33, 0.0)];
        let edges = shape.edges.iter().flatten().zip(places).filter(|_| index == 0);
        inscriptions.extend(edges.map(|(edge, place)| (&**edge, place, (0.24, 0.22))));
        inscriptions.retain(|(text, ..)| !text.is_empty());
        words.extend(in_cell(*lattice, cell, play, &inscriptions));
    }
    words
}

/// Turns words into outlines, and remembers those that it could not.
#[derive(Default)]
pub(super) struct Engraver {
    font: Lettering,
    characters: usize,
    lacking: Vec<String>,
}

impl Engraver {
    /// `None` if the font lacks one of its characters. It will be in the file `copies` times.
    pub fn outlines(&mut self, word: &Word, copies: usize) -> Result<Option<Vec<Outline>>, Error> {
        self.characters += copies * word.text.chars().count();
        limits::CHARACTERS_TO_ENGRAVE.check(self.characters)?;
        let Some(mut outlines) = self.font.outlines(&word.text, word.room, word.height) else {
            self.lacking.push(word.text.clone());
            return Ok(None);
        };
        outlines.iter_mut().flatten().for_each(|(x, y)| (*x, *y) = (*x + word.middle.0, *y + word.middle.1));
        Ok(Some(outlines))
    }

    /// The words that have no outlines, if there are any.
    pub fn lacking(&self) -> Option<Message> {
        (!self.lacking.is_empty()).then(|| Message::quoted(self.lacking.iter().unique(), 6, Joint::And))
    }
}
