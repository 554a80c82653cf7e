//! The next piece to place or, if the position is dead, the fewest to take back.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;

use super::short_reason::Forced;
use super::tuning;
use crate::base::search::Stopped;
use crate::compile::{Compiled, PlacedPieces};
use crate::model::Placement;
use crate::solvers::cover::{self, Counting, Decision, Engine, Group, Ledger, Stream, Unit};
use crate::{Error, SearchOptions};

pub(crate) enum Guidance {
    /// `board` is the position with `next` added. `solutions` are those of the position without it and with it.
    Place {
        next: Placement,
        board: Vec<Placement>,
        solutions: [Option<BigUint>; 2],
        /// Why every one of them has `next`, if there is a short reason.
        forced: Option<Forced>,
    },
    Complete(Vec<Placement>),
    TakeBack {
        remove: Vec<Placement>,
        board: Vec<Placement>,
    },
    /// Even the empty board has no solution.
    Unsolvable,
}

pub(crate) fn advise(
    compiled: &Compiled,
    position: &PlacedPieces<'_>,
    options: &SearchOptions,
) -> Result<Guidance, Error> {
    if compiled.quick_reasons().next().is_some() {
        return Ok(Guidance::Unsolvable);
    }
    let adviser = Adviser { compiled, position, options, engine: compiled.engine(options.solver) };
    let all = (0..position.pieces.len()).collect_vec();
    match adviser.solve(&all)? {
        Some(solution) => Ok(adviser.next_step(position.unit(all), &solution)),
        None if all.is_empty() || adviser.solve(&[])?.is_none() => Ok(Guidance::Unsolvable),
        None => Ok(adviser.take_back(&all)?),
    }
}

struct Adviser<'a> {
    compiled: &'a Compiled,
    position: &'a PlacedPieces<'a>,
    options: &'a SearchOptions,
    engine: Arc<Engine>,
}

impl Adviser<'_> {
    fn solve(&self, kept: &[usize]) -> Result<Option<Vec<u32>>, Stopped> {
        let unit = self.position.unit(kept.iter().copied());
        Stream::of(&self.engine, unit, self.options).next()
    }

    fn next_step(&self, unit: Unit, solution: &[u32]) -> Guidance {
        let (compiled, matrix) = (self.compiled, &self.compiled.matrix);
        let shown: std::collections::HashSet<u32> =
            self.position.pieces.iter().flatten().copied().chain(compiled.givens()).collect();
        let (placed, rest): (Vec<u32>, Vec<u32>) = solution.iter().partition(|option| shown.contains(option));
        if compiled.packing.verify(&compiled.solution(placed.iter().copied())).is_ok() {
            return Guidance::Complete(compiled.solution(placed));
        }
        // A reason must not rest on how this one solution turns a tile whose turn is not stated.
        let mut board = cover::SearchNode::at(matrix, &unit).unwrap_or_else(|| cover::SearchNode::new(matrix));
        board.apply(compiled.givens().into_iter().map(Decision::Take));
        let forced = Forced::find(compiled, &board, &rest);
        // Failing that, the placement with the fewest rivals is the one that the user is nearest to seeing.
        board.apply(placed.iter().map(|&option| Decision::Take(option)));
        let choices = |&option: &u32| {
            matrix
                .row(option)
                .iter()
                .filter(|entry| board.need(entry.item) > 0)
                .map(|entry| board.degree(entry.item))
                .min()
                .unwrap_or(usize::MAX)
        };
        let Some(next) = forced.as_ref().map(|forced| forced.option).or_else(|| rest.into_iter().min_by_key(choices))
        else {
            return Guidance::Complete(compiled.solution(placed));
        };
        let after = self.count(unit.child([Decision::Take(next)], 1));
        let before = after.as_ref().and_then(|_| self.count(unit));
        Guidance::Place {
            next: compiled.placements[next as usize].clone(),
            board: compiled.solution(placed.into_iter().chain([next])),
            solutions: [before, after],
            forced,
        }
    }

    /// `None` unless it is quick.
    fn count(&self, unit: Unit) -> Option<BigUint> {
        let options = self.options.clone().threads(1);
        let counting =
            Counting { engine: &self.engine, group: &Group::default(), tags: &[], options: &options, resumable: false };
        let mut ledger = Ledger::new(vec![unit], 1);
        counting
            .run(&mut ledger, &mut |ledger| {
                if ledger.work() < tuning::HINT_COUNT_WORK { Ok(()) } else { Err(Stopped.into()) }
            })
            .ok()?;
        ledger.totals.pop()
    }

    /// Every dead set of pieces must lose a member. So collect minimal dead sets until the fewest pieces that hit
    /// them all leave a position that can be solved.
    fn take_back(&self, all: &[usize]) -> Result<Guidance, Stopped> {
        let mut dead_sets: Vec<Vec<usize>> = Vec::new();
        let (mut kept, mut size) = (all.to_vec(), 1);
        loop {
            dead_sets.push(self.minimal_dead_set(kept)?);
            let mut removed = Vec::new();
            while !self.hit_all(&dead_sets, size, &mut removed, &mut Vec::new())? {
                size += 1;
            }
            kept = all.iter().copied().filter(|piece| !removed.contains(piece)).collect();
            if let Some(solution) = self.solve(&kept)? {
                let as_solved = |&piece: &usize| {
                    self.position.pieces[piece].iter().copied().find_or_first(|option| solution.contains(option))
                };
                let placements = |pieces: &[usize]| self.compiled.solution(pieces.iter().filter_map(as_solved));
                return Ok(Guidance::TakeBack { remove: placements(&removed), board: placements(&kept) });
            }
        }
    }

    /// A set that takes too long to prove dead without some piece keeps it: a larger set is only less useful.
    fn minimal_dead_set(&self, mut dead: Vec<usize>) -> Result<Vec<usize>, Stopped> {
        for index in (0..dead.len()).rev() {
            let piece = dead.remove(index);
            let unit = self.position.unit(dead.iter().copied());
            let found = Stream::of(&self.engine, unit, self.options).next_within(&mut { tuning::DEAD_SET_WORK });
            self.options.poll()?;
            if found != Ok(None) {
                dead.insert(index, piece);
            }
        }
        Ok(dead)
    }

    /// Extends `removed` to at most `size` pieces, none of them `spared`, so that it meets every set.
    fn hit_all(
        &self,
        sets: &[Vec<usize>],
        size: usize,
        removed: &mut Vec<usize>,
        spared: &mut Vec<usize>,
    ) -> Result<bool, Stopped> {
        let missed = sets.iter().filter(|set| !set.iter().any(|piece| removed.contains(piece)));
        let Some(set) = missed.min_by_key(|set| set.iter().filter(|piece| !spared.contains(piece)).count()) else {
            return Ok(true);
        };
        if removed.len() == size {
            return Ok(false);
        }
        self.options.poll()?;
        let spared_before = spared.len();
        for &piece in set.iter().rev() {
            if !spared.contains(&piece) {
                removed.push(piece);
                if self.hit_all(sets, size, removed, spared)? {
                    return Ok(true);
                }
                spared.extend(removed.pop());
            }
        }
        spared.truncate(spared_before);
        Ok(false)
    }
}
