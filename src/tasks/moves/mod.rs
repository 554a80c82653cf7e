//! Shortest solutions of puzzles whose pieces move, and their number. Each is played through before it is given out.

mod check;
mod starts;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use num_bigint::BigUint;

pub(crate) use self::starts::{NewStart, new_starts};
use super::solve::SolutionSearch;
use crate::compile::CompiledMoves;
use crate::language::{MoveGame, MovePuzzle};
use crate::solvers::moves::{self, Dead, Graph, Halt, Meter, Routes, Wanted};
use crate::{Error, Message, SearchOptions, Setting, Solution, Stats, message};

pub(crate) struct MoveSearch {
    compiled: CompiledMoves,
    meter: Meter,
    routes: Option<(Box<dyn Routes>, Wanted)>,
    /// It is found by a quicker search than the others, which must then leave it out.
    first: Option<Solution>,
    dead: Option<Dead>,
}

impl MoveSearch {
    pub fn new(puzzle: &Arc<MovePuzzle>, options: &SearchOptions) -> Result<Self, Error> {
        let unsuited = [(options.forced, Setting::Forced), (options.distinct, Setting::Distinct)];
        if let Some((_, setting)) = unsuited.into_iter().find(|&(is_set, _)| is_set) {
            return Err(puzzle.refusal(&setting));
        }
        if !options.positions {
            puzzle.check_has_goal()?;
        }
        Ok(Self {
            compiled: CompiledMoves::new(puzzle)?,
            meter: Meter::new(options),
            routes: None,
            first: None,
            dead: None,
        })
    }

    /// Says whether there is a solution.
    fn search(&mut self, wanted: Wanted) -> Result<bool, Error> {
        self.routes = None;
        let found = moves::shortest(&self.compiled.model, &self.compiled.start, wanted, &mut self.meter);
        match found.map_err(|halt| stop(halt, &self.meter.options))? {
            Ok(routes) => self.routes = Some((routes, wanted)),
            Err(dead) => self.dead = Some(dead),
        }
        Ok(self.routes.is_some())
    }

    pub fn is_solvable(&mut self) -> Result<bool, Error> {
        self.search(Wanted::One)
    }

    /// Of the shortest solutions or, if the options say so, of the positions.
    pub fn count(&mut self) -> Result<BigUint, Error> {
        let counted = match self.meter.options.positions {
            true => {
                moves::count_positions(&self.compiled.model, &self.compiled.start, &mut self.meter).map(BigUint::from)
            }
            false => {
                self.search(Wanted::All)?;
                self.routes.as_ref().map_or(Ok(BigUint::ZERO), |(routes, _)| routes.count(&mut self.meter))
            }
        };
        counted.map_err(|halt| stop(halt, &self.meter.options))
    }

    /// `None` if it has more positions than `most`.
    pub fn state_graph(&mut self, most: usize) -> Result<Option<(&CompiledMoves, Graph)>, Error> {
        let graph = moves::state_graph(&self.compiled.model, &self.compiled.start, most, &mut self.meter);
        Ok(graph.map_err(|halt| stop(halt, &self.meter.options))?.map(|graph| (&self.compiled, graph)))
    }

    pub fn stats_so_far(&self) -> &Stats {
        &self.meter.stats
    }

    /// Once a search has found that there is no solution.
    pub fn why_none(&self) -> Option<Message> {
        let puzzle = self.compiled.puzzle();
        Some(match self.dead? {
            Dead::Exhausted => message!("moves-exhausted"),
            Dead::NoGoal => message!("goal-has-no-position"),
            Dead::Parity => message!("moves-keep-parity"),
            Dead::Permutation => message!("tiles-are-odd"),
            Dead::Stranded(bit) => {
                let cell = self.compiled.place(bit);
                let piece = puzzle.start.iter().find(|placed| placed.first_cell() == cell)?.piece();
                puzzle.grid.naming(&message!("piece-is-stranded", piece, cell))
            }
        })
    }

    fn next_route(&mut self) -> Option<Solution> {
        let (routes, _) = self.routes.as_mut()?;
        let steps = routes.next()?.into_iter().map(|taken| self.compiled.sketch(taken));
        let game = MoveGame::after(self.compiled.puzzle(), steps).and_then(|game| game.check_goal().map(|()| game));
        let game = game.unwrap_or_else(|fault| panic!("the search gave a solution that breaks a rule: {fault}"));
        debug_assert!(game.moves() <= routes.moves() as usize, "the steps make more moves than the search counted");
        Some(game.so_far())
    }
}

impl SolutionSearch for MoveSearch {
    fn next(&mut self) -> Result<Option<Solution>, Error> {
        match self.routes.as_ref().map(|(_, wanted)| *wanted) {
            // A seed chooses among all of them.
            None if self.meter.options.seed.is_some() => _ = self.search(Wanted::All)?,
            None => {
                self.search(Wanted::One)?;
                self.first = self.next_route();
                return Ok(self.first.clone());
            }
            Some(Wanted::One) => _ = self.search(Wanted::All)?,
            Some(Wanted::All) => self.meter.options.poll()?,
        }
        let next = self.next_route();
        Ok(if next.is_some() && next == self.first { self.next_route() } else { next })
    }

    fn reason(&self) -> Message {
        self.why_none().unwrap_or_else(|| message!("moves-exhausted"))
    }

    fn stats(&self) -> Option<Stats> {
        Some(self.meter.stats.clone())
    }
}

/// The stop, with what the search had proved.
fn stop(Halt { is_out_of_memory, at_least, positions }: Halt, options: &SearchOptions) -> Error {
    let known = match at_least {
        0 => message!("positions-visited", positions),
        moves => message!("no-fewer-moves", moves),
    };
    Error::stopped(match is_out_of_memory {
        true => message!("moves-out-of-memory", megabytes = options.memory >> 20, memory = Setting::Memory, known),
        false => message!("moves-stopped", known),
    })
}
