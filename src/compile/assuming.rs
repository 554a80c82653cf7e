//! One matrix for many puzzles that differ only in their givens, which each search then assumes.

use itertools::Itertools;

use super::Compiled;
use crate::Error;
use crate::Solver;
use crate::geometry::{Cell, Grid};
use crate::kinds::{Arrangement, CellRole, PackingRule};
use crate::language::Packing;
use crate::model::{Given, Givens, Placement};
use crate::solvers::cover::{Assumptions, Repeated, Rows};
use crate::syntax::Drawing;

pub(crate) struct Assuming {
    compiled: Compiled,
    pub search: Repeated,
    /// The options on each cell, by [`Grid::index`].
    covering: Rows<u32>,
    /// What each ASCII character means in a picture that is one word.
    marks: [Mark; 128],
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Blank,
    Piece(usize),
    Other,
}

impl Assuming {
    /// `packing` is the puzzle without its givens.
    pub fn new(packing: &Packing) -> Result<Self, Error> {
        let (compiled, grid) = (packing.compile()?, &packing.grid);
        let uses = || {
            let placements = compiled.placements.iter().zip(0..);
            placements.flat_map(|(placed, option)| {
                placed.cells().filter_map(move |cell| Some((grid.index(cell)? as u32, option)))
            })
        };
        let mut marks = [Mark::Other; 128];
        Givens::BLANKS.iter().chain(&["."]).for_each(|blank| marks[usize::from(blank.as_bytes()[0])] = Mark::Blank);
        // Two of these together are a ruled line.
        marks[usize::from(b'-')] = Mark::Other;
        for (number, piece) in packing.pieces.iter().enumerate() {
            if let [byte] = *piece.name().as_bytes() {
                marks[usize::from(byte)] = if byte.is_ascii_alphanumeric() { Mark::Piece(number) } else { Mark::Other };
            }
        }
        let (search, covering) = (Repeated::new(compiled.engine(Solver::Auto)), Rows::grouped(grid.volume(), uses));
        Ok(Self { search, covering, marks, compiled })
    }

    fn grid(&self) -> &Grid {
        &self.compiled.packing.grid
    }

    /// `None` if there is anything to say about the picture, which building its puzzle then does.
    pub fn read(&self, picture: &str) -> Option<Givens> {
        let has_zero =
            || if picture.contains(' ') { picture.split_whitespace().contains("0") } else { picture.contains('0') };
        // Beside another sort of blank, `0` may be a digit of an alphabet that starts there.
        if self.compiled.packing.pieces.len() > 9 && picture.contains(['.', '_', '-', '*']) && has_zero() {
            return None;
        }
        self.read_word(picture).or_else(|| {
            let drawing = Drawing::from_text("", picture).ok().filter(|drawing| drawing.notes().is_empty())?;
            let picture = drawing.read_over(self.grid()).ok()?;
            let is_plain = picture.size() == self.grid().size() && picture.doubt.is_none();
            Givens::read(&picture, self.grid(), &self.compiled.packing.pieces).ok().filter(|_| is_plain)
        })
    }

    /// A character for each cell. The general reader takes longer over this than the search does.
    fn read_word(&self, word: &str) -> Option<Givens> {
        let grid = self.grid();
        if word.len() != grid.volume() || grid.layers() > 1 {
            return None;
        }
        let mut givens: Vec<Given> = Vec::new();
        for (index, byte) in word.bytes().enumerate() {
            let piece = match *self.marks.get(usize::from(byte))? {
                Mark::Blank => continue,
                Mark::Piece(piece) => piece,
                Mark::Other => return None,
            };
            let cell = Some(grid.position(index)).filter(|&cell| grid.contains(cell))?;
            match givens.iter_mut().find(|given| given.piece == piece) {
                Some(given) => given.cells.push(cell),
                None => {
                    let label = char::from(byte).into();
                    givens.push(Given { piece, label, cells: vec![cell], whole: false, edges: None });
                }
            }
        }
        Some(Givens(givens))
    }

    /// `None` if a given cell need not be covered and can be in several ways, which no assumption can say.
    pub fn assumptions(&self, givens: &Givens) -> Option<Assumptions> {
        let mut assumed = Assumptions::default();
        for given in &givens.0 {
            let is_sole = *self.compiled.packing.pieces[given.piece].count().end() == 1;
            let fits = |option: &u32| {
                let placement = &self.compiled.placements[*option as usize];
                let reaches = |&cell: &Cell| placement.cells().contains(&cell);
                given.accepts(placement) && (!is_sole || given.cells.iter().all(reaches))
            };
            for &cell in &given.cells {
                let options = self.covering.get(self.grid().index(cell)? as u32).iter().copied();
                match options.clone().filter(fits).exactly_one() {
                    Ok(only) => assumed.taken.push(only),
                    Err(_) if self.compiled.role(cell) == CellRole::Required => {
                        assumed.skipped.extend(options.filter(|option| !fits(option)));
                    }
                    Err(_) => return None,
                }
            }
        }
        assumed.taken.sort_unstable();
        assumed.taken.dedup();
        Some(assumed)
    }

    /// `None` unless it passes the plain check of the givens. The search has applied the other rules' checks.
    pub fn solution(&self, options: &[u32], givens: &Givens) -> Option<Vec<Placement>> {
        let placements = self.compiled.solution(options.iter().copied());
        givens.check(&Arrangement::new(self.grid(), &self.compiled.roles, &placements).ok()?).ok()?;
        Some(placements)
    }
}
