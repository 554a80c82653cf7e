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
    /// By cell and then by piece, the one option that such a given comes to, if its piece is one cell that repeats.
    sole_options: Vec<Option<u32>>,
}

#[derive(Clone, Copy)]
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
        let mut assuming = Self { search, covering, marks, compiled, sole_options: Vec::new() };
        assuming.sole_options = assuming.find_sole_options();
        Ok(assuming)
    }

    fn find_sole_options(&self) -> Vec<Option<u32>> {
        let pieces = &self.compiled.packing.pieces;
        if !pieces.iter().all(|piece| piece.size() == 1 && piece.has_one_size() && *piece.count().end() > 1) {
            return Vec::new();
        }
        let is_of = |option: u32, piece| self.compiled.placements[option as usize].piece_index() == piece;
        let sole =
            |(options, piece): (&[u32], _)| options.iter().copied().filter(|&it| is_of(it, piece)).exactly_one().ok();
        self.covering.iter().cartesian_product(0..pieces.len()).map(sole).collect()
    }

    fn grid(&self) -> &Grid {
        &self.compiled.packing.grid
    }

    /// `None` if there is anything to say about the picture, which building its puzzle then does.
    pub fn read(&self, picture: &str) -> Option<Givens> {
        if self.may_start_at_zero(picture) {
            return None;
        }
        self.read_word(picture).or_else(|| {
            let drawing = Drawing::from_text("", picture).ok().filter(|drawing| drawing.notes().is_empty())?;
            let picture = drawing.read_over(self.grid()).ok()?;
            let is_plain = picture.size() == self.grid().size() && picture.doubt.is_none();
            Givens::read(&picture, self.grid(), &self.compiled.packing.pieces).ok().filter(|_| is_plain)
        })
    }

    /// Beside another sort of blank, `0` may be a digit of an alphabet that starts there.
    fn may_start_at_zero(&self, picture: &str) -> bool {
        let has_zero =
            || if picture.contains(' ') { picture.split_whitespace().contains("0") } else { picture.contains('0') };
        self.compiled.packing.pieces.len() > 9 && picture.contains(['.', '_', '-', '*']) && has_zero()
    }

    /// The index and the piece of each given cell, if the picture has a character for each cell. The general reader
    /// takes far longer over this than the search does.
    fn marks_in(&self, word: &str) -> Option<Vec<(usize, usize)>> {
        if word.len() != self.grid().volume() || self.grid().layers() > 1 {
            return None;
        }
        // Blanks come in no order that a processor could predict, so this loop does not branch on them.
        let (mut given, mut count, mut is_known) = (vec![(0, 0); word.len()], 0, true);
        for (index, byte) in word.bytes().enumerate() {
            let mark = *self.marks.get(usize::from(byte))?;
            given[count] = (index, if let Mark::Piece(piece) = mark { piece } else { 0 });
            count += usize::from(matches!(mark, Mark::Piece(_)));
            is_known &= !matches!(mark, Mark::Other);
        }
        given.truncate(count);
        is_known.then_some(given)
    }

    fn read_word(&self, word: &str) -> Option<Givens> {
        let (grid, mut givens) = (self.grid(), Vec::<Given>::new());
        for (index, piece) in self.marks_in(word)? {
            let cell = Some(grid.position(index)).filter(|&cell| grid.contains(cell))?;
            match givens.iter_mut().find(|given| given.piece == piece) {
                Some(given) => given.cells.push(cell),
                None => {
                    let label = self.compiled.packing.pieces[piece].name().to_owned();
                    givens.push(Given { piece, label, cells: vec![cell], whole: false, edges: None });
                }
            }
        }
        Some(Givens(givens))
    }

    /// `None` if the picture cannot be [read](Self::read), or says something that no assumption can.
    pub fn assumptions(&self, picture: &str) -> Option<Assumptions> {
        let pieces = self.compiled.packing.pieces.len();
        let look_up = |(cell, piece): (usize, usize)| *self.sole_options.get(cell * pieces + piece)?;
        let marks = self.marks_in(picture).filter(|_| !self.may_start_at_zero(picture));
        match marks.and_then(|marks| marks.into_iter().map(look_up).collect()) {
            Some(taken) => Some(Assumptions { taken, skipped: Vec::new() }),
            None => self.assume(&self.read(picture)?),
        }
    }

    /// `None` if a given cell need not be covered and can be in several ways.
    fn assume(&self, givens: &Givens) -> Option<Assumptions> {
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
