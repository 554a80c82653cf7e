//! A puzzle's pieces, ready to be put on its board.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use crate::kinds::CellRole;
use crate::language::Packing;
use crate::model::Pose;
use crate::render::{areas, pegs};
use crate::syntax::picture_text;
use crate::{Cell, Error, Placement};

/// The board as it is set, and where its pieces can go. Get one from [`Puzzle::tray`](crate::Puzzle::tray).
///
/// ```
/// use puzzle_engine::{Params, PuzzleFile};
///
/// let tray = PuzzleFile::shipped("calendar")?.build(&Params::new().set("date", "12-3"))?.tray()?;
/// let poses = tray.poses("L");
/// let upright = &poses[poses[0].turned()];
/// assert_eq!((poses.len(), tray.open_cells().len()), (8, 2));
/// assert!(tray.placements(upright).all(|placement| placement.piece() == "L"));
/// # Ok::<(), puzzle_engine::Error>(())
/// ```
#[derive(Clone)]
pub struct Tray {
    packing: Packing,
    placements: Arc<[Placement]>,
    givens: Vec<Placement>,
    open_cells: Vec<Cell>,
}

impl Tray {
    pub(in crate::api) fn new(packing: &Packing) -> Result<Self, Error> {
        let compiled = packing.compile()?;
        let given = |option: u32| compiled.placements.get(option as usize).cloned();
        Ok(Self {
            packing: packing.clone(),
            placements: compiled.placements.clone(),
            givens: compiled.givens().into_iter().filter_map(given).collect(),
            open_cells: packing.grid.cells().filter(|&cell| compiled.role(cell) == CellRole::Open).collect(),
        })
    }

    /// The pieces that the puzzle puts on the board.
    pub fn givens(&self) -> &[Placement] {
        &self.givens
    }

    /// A statement to add to the puzzle's file, after which it starts with these pieces on the board.
    pub fn giving(&self, placements: &[Placement]) -> String {
        format!("constraint given({})\n", picture_text(&self.packing.given_rows(placements)))
    }

    /// The cells that no piece may cover.
    pub fn open_cells(&self) -> &[Cell] {
        &self.open_cells
    }

    /// The cells whose labels a constraint reads, and which should therefore stay in view under a piece.
    pub fn pegs(&self) -> Vec<Cell> {
        pegs(&self.packing)
    }

    /// The blocks or regions that a constraint names, which a player needs to see.
    pub fn areas(&self) -> Vec<Vec<Cell>> {
        areas(&self.packing).into_iter().sorted().collect()
    }

    /// The ways in which the piece of this name can lie. There are none if there is no such piece.
    pub fn poses(&self, piece: &str) -> Vec<Pose> {
        let piece = self.packing.pieces.iter().find(|found| found.name() == piece);
        piece.map_or_else(Vec::new, |piece| Pose::all(piece, &self.packing.grid))
    }

    /// Wherever a pose can go on the empty board, unless a constraint forbids it outright.
    pub fn placements<'a>(&'a self, pose: &'a Pose) -> impl Iterator<Item = &'a Placement> {
        self.placements.iter().filter(|placement| pose.is_of(placement))
    }

    /// The same for every piece and pose, but only where it covers all of these cells.
    pub fn covering<'a>(&'a self, cells: &'a [Cell]) -> impl Iterator<Item = &'a Placement> {
        self.placements.iter().filter(|placement| cells.iter().all(|cell| placement.cells().contains(cell)))
    }
}

impl fmt::Debug for Tray {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tray").field("givens", &self.givens).finish_non_exhaustive()
    }
}
