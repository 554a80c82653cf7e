//! Reads a picture of clues. Of the ways to split its text, it takes the first that has the right size and only legal
//! labels, and then gives each label its tidy spelling.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Alphabet, BLANK, Labels};
use crate::geometry::{Cell, Grid, Lattice};
use crate::syntax::{Drawing, Site};
use crate::{Error, Message, message};

pub(crate) struct Wanted<'a> {
    pub param: &'a str,
    pub site: Site,
    pub lattice: Lattice,
    /// The grid's size, unless that is still to be learnt, perhaps from this picture.
    pub grid: Option<[usize; 3]>,
    /// Whether it may lie at the top left of the grid, as a picture that is written in a file always could.
    pub may_be_smaller: bool,
    /// The legal labels on a grid of some size. Rooms have no such list.
    pub labels: &'a mut dyn FnMut([usize; 3]) -> Result<Option<Labels>, Error>,
    /// Whether a rule of another file reads the picture, and so may know labels of its own.
    pub has_other_readers: &'a dyn Fn() -> bool,
}

pub(crate) struct Read {
    pub picture: Grid,
    pub alphabet: Option<Alphabet>,
    /// Whether it has labels that only another file's rules could know.
    pub has_strays: bool,
}

/// Why a reading will not do.
pub(crate) enum Fault {
    Size([usize; 3]),
    Other(Error),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

/// A reading of the right size, in the alphabet that suits it best.
struct Attempt {
    read: Read,
    /// The error for its first label that is not legal.
    stray: Option<Error>,
}

impl Wanted<'_> {
    pub fn read(&mut self, drawing: &Drawing) -> Result<Read, Fault> {
        let size = self.grid.map(|grid| self.site.picture_size(grid));
        let usual = match size {
            Some(size) => drawing.read_over(&Grid::full(self.lattice, size, drawing.span.clone())?),
            None => drawing.read(self.lattice),
        };
        let in_a_corner = usual.as_ref().ok().zip(size).and_then(|(usual, size)| self.in_a_corner(usual, size));
        let mut best = usual.map_err(Fault::from).and_then(|usual| self.attempt(usual));
        if let Ok(Attempt { read, stray: None }) = &best {
            self.refuse_doubts(drawing, &read.picture)?;
        } else if !self.lattice.staggers_rows() {
            let has_bars = matches!(best, Err(Fault::Size([_, _, layers])) if layers > 1);
            for reading in drawing.readings(self.lattice, size) {
                match self.attempt(reading) {
                    Ok(Attempt { read, stray: None }) => return Ok(read),
                    Ok(attempt) if best.is_err() => best = Ok(attempt),
                    // Bars that rule off boxes are no layers.
                    Err(flat @ Fault::Size(_)) if matches!(best, Err(Fault::Size(_))) && has_bars => best = Err(flat),
                    _ => {}
                }
            }
        }
        if let (Err(_), Some(padded)) = (&best, in_a_corner) {
            best = self.attempt(padded);
        }
        match best? {
            Attempt { stray: Some(error), .. } if !(self.has_other_readers)() => {
                Err(drawing.ragged_row().unwrap_or(error).into())
            }
            Attempt { read, .. } => Ok(read),
        }
    }

    fn in_a_corner(&self, picture: &Grid, size: [usize; 3]) -> Option<Grid> {
        let fits = picture.size() != size && picture.size().iter().zip(size).all(|(&own, most)| own <= most);
        let mut padded = (self.may_be_smaller && fits && self.site != Site::Rooms).then(|| picture.padded(size))?;
        padded.doubt = Some(message!("picture-in-a-corner", param = self.param));
        Some(padded)
    }

    /// A picture that gives the grid its size may be legal in two ways.
    fn refuse_doubts(&mut self, drawing: &Drawing, picture: &Grid) -> Result<(), Error> {
        if self.grid.is_some() || drawing.is_made() {
            return Ok(());
        }
        let doubt = |message: Message, hint: Message| Err(Error::new(message).with_hint(hint).at(&drawing.span));
        if drawing.below_size(self.lattice).is_some() {
            return doubt(message!("size-or-clues"), message!("size-or-clues-hint"));
        }
        let has_no_blanks = self.site != Site::Rooms && picture.cells().count() == picture.volume();
        if has_no_blanks && drawing.has_empty_line() {
            return doubt(message!("empty-line-or-blanks"), message!("empty-line-or-blanks-hint"));
        }
        Ok(())
    }

    fn attempt(&mut self, picture: Grid) -> Result<Attempt, Fault> {
        let size = picture.size();
        // One dot stands for a blank picture of any size.
        if picture.volume() <= 1 && picture.cells().next().is_none() {
            let size = self.grid.map_or(size, |grid| self.site.picture_size(grid));
            let picture = Grid::full(self.lattice, size, picture.span().clone())?.relabelled(|_| BLANK);
            return Ok(Attempt { read: Read { picture, alphabet: None, has_strays: false }, stray: None });
        }
        let grid = self.site.grid_size(size).filter(|&own| self.grid.is_none_or(|grid| grid == own));
        let Some(labels) = (self.labels)(grid.ok_or(Fault::Size(size))?)? else {
            return Ok(Attempt { read: Read { picture, alphabet: None, has_strays: false }, stray: None });
        };
        let marks = picture.positions().map(|cell| picture.mark(cell)).unique().collect_vec();
        let (number, tidy) = best_alphabet(&labels, &marks);
        let stray = picture.positions().find(|&cell| !tidy.contains_key(picture.mark(cell)));
        let spelling =
            |mark: &str| tidy.get(mark).map(String::as_str).or(marks.iter().copied().find(|own| *own == mark));
        let read = Read {
            picture: picture.relabelled(|mark| spelling(mark).unwrap_or(BLANK)),
            alphabet: Alphabet::new(labels.alphabets(), number),
            has_strays: stray.is_some(),
        };
        Ok(Attempt { read, stray: stray.map(|cell| self.illegal(&picture, cell, &labels)) })
    }

    fn illegal(&self, picture: &Grid, cell: Cell, labels: &Labels) -> Error {
        let label = format!("{:.40}", picture.mark(cell));
        let error = Error::new(message!("illegal-clue", label, cell, param = self.param));
        picture.error_at(cell, error.with_hint(message!("legal-clues", labels)))
    }
}

/// The alphabet that leaves the fewest marks illegal, with the tidy spelling of the others.
///
/// `0` may be a digit or a blank. People keep to one sort of blank, so beside `.` it is a digit if it can be.
fn best_alphabet<'a>(labels: &Labels, marks: &[&'a str]) -> (usize, FxHashMap<&'a str, String>) {
    let mut best = None;
    for alphabet in 0..labels.alphabets().len().max(1) {
        let tidy: FxHashMap<_, _> =
            marks.iter().filter_map(|&mark| Some((mark, labels.read(mark, alphabet)?))).collect();
        let sorts_of_blank = tidy.values().filter(|label| *label == BLANK).count();
        let faults = (marks.len() - tidy.len(), sorts_of_blank.saturating_sub(1));
        if best.as_ref().is_none_or(|(fewest, _)| faults < *fewest) {
            best = Some((faults, (alphabet, tidy)));
        }
        if faults == (0, 0) {
            break;
        }
    }
    best.map(|(_, found)| found).unwrap_or_default()
}
