//! What a puzzle of moves was understood to be, and its likely mistakes.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;

use super::MoveSearch;
use crate::base::message::Joint;
use crate::language::{MoveGame, MovePuzzle, ParsedFile};
use crate::solvers::moves::Per;
use crate::tasks::check::{Findings, MOST_PIECES_LISTED, lattice_in_words};
use crate::{Error, Message, Note, SearchOptions, message};

/// A check looks for a proof that there is no solution for about so many milliseconds.
const POLLS: usize = 5;

impl Findings {
    pub fn of_moves(file: &ParsedFile, puzzle: &Arc<MovePuzzle>) -> Result<Self, Error> {
        let (mut findings, grid, polls) = (Self::of_file(file), &puzzle.grid, AtomicUsize::new(0));
        let briefly = SearchOptions::new().stop_when(move || polls.fetch_add(1, Ordering::Relaxed) > POLLS);
        let mut search = MoveSearch::new(puzzle, &briefly)?;
        let (model, game) = (search.compiled.model.clone(), MoveGame::new(puzzle));
        let size = grid.size()[..if grid.layers() > 1 { 3 } else { 2 }].iter().join(" x ");
        let (floor, walls): (Vec<_>, Vec<_>) = grid.cells().partition(|&cell| puzzle.is_floor(cell));
        let copies = puzzle.start.iter().counts_by(|placed| placed.piece_index());
        let listed = puzzle.pieces.iter().enumerate().map(|(index, piece)| match copies.get(&index).unwrap_or(&0) {
            1 => piece.name().to_owned(),
            copies => format!("{} × {copies}", piece.name()),
        });
        let names = puzzle
            .ways
            .slides
            .iter()
            .map(|slide| &*slide.name)
            .chain(puzzle.ways.rewrites.iter().map(|one| &*one.name));
        let names = names
            .dedup()
            .unique()
            .map(|name| message!("move-and-cost", name, is_counted = puzzle.ways.is_counted(name)));
        let per = match puzzle.per {
            Per::Step => message!("per-step"),
            Per::Line => message!("per-line"),
            Per::Piece => message!("per-piece"),
        };
        findings.description.extend([
            message!("about-floor", lattice = lattice_in_words(grid), size, floor = floor.len(), walls = walls.len()),
            message!(
                "about-movers",
                pieces = Message::some_of(listed, MOST_PIECES_LISTED, Joint::And),
                sorts = model.class_count
            ),
            message!("about-moves", names = Message::list(names, Joint::And), per),
            message!(
                "about-steps",
                placements = model.spots.len(),
                steps = model.steps.len(),
                open = game.legal_steps().len()
            ),
        ]);
        if game.is_solved() {
            findings.warnings.push(Note::warning(message!("start-is-goal")));
        } else if let Ok(false) = search.is_solvable() {
            search.why_none().inspect(|reason| findings.warn_unsolvable(reason));
        }
        Ok(findings)
    }
}
