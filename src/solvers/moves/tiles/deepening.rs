//! IDA*: depth-first passes with a rising bound on the moves, which need no memory for positions (Korf, 1985).
//!
//! It starts with the Manhattan distance, and builds larger pattern databases only once a pass would cost more.

use std::sync::atomic::{AtomicBool, Ordering};

use itertools::Itertools;
use num_bigint::BigUint;

use super::Tiles;
use super::patterns::{MOST_CELLS, NEVER, Patterns};
use crate::SearchOptions;
use crate::base::parallel;
use crate::base::random::Random;
use crate::base::stats::Method;
use crate::solvers::moves::{Dead, Found, Halt, Meter, Routes, Taken, Wanted, tuning};

/// The cells that the gap goes through.
type Path = Vec<u8>;

/// What a pass, or a part of one, has come to.
struct Outcome {
    paths: Vec<Path>,
    nodes: u64,
    /// The least by which a way that was cut off would pass the bound.
    excess: u32,
    is_stopped: bool,
}

impl Outcome {
    const NOTHING: Self = Self { paths: Vec::new(), nodes: 0, excess: u32::MAX, is_stopped: false };
}

impl Tiles {
    pub fn search(self, wanted: Wanted, meter: &mut Meter) -> Found {
        let (mut sizes, threads) = (tuning::PATTERN_SIZES.into_iter().skip(1).peekable(), meter.options.threads);
        let (mut size, mut last_nodes) = (1, 0);
        let mut patterns = self.patterns(size, meter)?;
        loop {
            let is_worth_building = |&size: &usize| {
                let (nodes, bytes) = self.cost_of_patterns(size, threads);
                nodes < tuning::PASS_GROWTH * last_nodes as f64 && bytes < meter.options.memory.min(1 << 31) as f64
            };
            if let Some(larger) = sizes.next_if(is_worth_building) {
                (size, patterns) = (larger, self.patterns(larger, meter)?);
            }
            let outcome = self.pass(&patterns, last_nodes >= tuning::LEAST_NODES_TO_SHARE, wanted, meter);
            let is_last = outcome.as_ref().map_or(true, |outcome| !outcome.paths.is_empty());
            if is_last {
                meter.stats.record(Method::PatternDatabases(size));
                let mut paths = outcome?.paths;
                meter.options.seed.inspect(|&seed| Random::new(seed).shuffle(&mut paths));
                return Ok(Ok(Box::new(Paths { tiles: self, paths, given: 0 })));
            }
            let Outcome { nodes, excess, .. } = outcome?;
            if excess == u32::MAX {
                return Ok(Err(Dead::Exhausted));
            }
            (last_nodes, meter.at_least) = (nodes, meter.at_least + excess);
        }
    }

    /// Looks for the solutions that have just the moves that the meter has proved to be needed.
    fn pass(&self, patterns: &Patterns, is_long: bool, wanted: Wanted, meter: &mut Meter) -> Result<Outcome, Halt> {
        let (bound, options, is_over) = (meter.at_least, meter.options.clone(), AtomicBool::new(false));
        let openings = self.openings(if is_long { bound.min(tuning::SHARED_MOVES) } else { 0 });
        let threads = if is_long { options.threads } else { 1 };
        meter.stats.threads = meter.stats.threads.max(threads);
        let work = |opening: &Path| Walk::new(self, patterns, opening, wanted, &options, &is_over).run(bound);
        let mut whole = Outcome::NOTHING;
        // The error is no halt if it only ends the pass at its first solution.
        let add = |part: Outcome| -> Result<(), Option<Halt>> {
            (whole.nodes, whole.excess) = (whole.nodes + part.nodes, whole.excess.min(part.excess));
            whole.paths.extend(part.paths);
            meter.visit(part.nodes as usize)?;
            meter.admit(whole.paths.len() * (size_of::<Path>() + bound as usize))?;
            match part.is_stopped {
                true => Err(Some(meter.halt(false))),
                false if wanted == Wanted::One && !whole.paths.is_empty() => Err(None),
                false => Ok(()),
            }
        };
        match parallel::in_order(openings.iter(), threads, work, add, || is_over.store(true, Ordering::Relaxed)) {
            Err(Some(halt)) => Err(halt),
            _ => Ok(whole),
        }
    }

    /// Every way to make so many moves with none that undoes the last, in the order of a walk.
    fn openings(&self, moves: u32) -> Vec<Path> {
        let longer = |path: Path| {
            let gaps = std::iter::once(self.gap as u8).chain(path.iter().copied()).rev().take(2).collect_vec();
            let onward = self.neighbours[usize::from(gaps[0])].iter().map(|&cell| cell as u8);
            onward.filter(move |cell| gaps.get(1) != Some(cell)).map(move |cell| [&path[..], &[cell]].concat())
        };
        (0..moves).fold(vec![Path::new()], |paths, _| paths.into_iter().flat_map(longer).collect())
    }
}

/// A depth-first search below one opening.
struct Walk<'a> {
    tiles: &'a Tiles,
    patterns: &'a Patterns,
    wanted: Wanted,
    options: &'a SearchOptions,
    is_over: &'a AtomicBool,
    tile_on: [u8; MOST_CELLS],
    /// For each view and table: the index of the position, and the moves that the table has there.
    entries: [[(u32, u32); MOST_CELLS]; 2],
    path: Path,
    outcome: Outcome,
}

impl<'a> Walk<'a> {
    fn new(
        tiles: &'a Tiles,
        patterns: &'a Patterns,
        opening: &Path,
        wanted: Wanted,
        options: &'a SearchOptions,
        is_over: &'a AtomicBool,
    ) -> Self {
        let (mut tile_on, mut gap) = ([0; MOST_CELLS], tiles.gap);
        tiles.tiles.iter().zip(0..).for_each(|(tile, number)| tile_on[tile.start] = number);
        opening.iter().for_each(|&cell| tile_on.swap(std::mem::replace(&mut gap, cell.into()), cell.into()));
        let entries = patterns.views.each_ref().map(|view| {
            let mut entries = [(0, 0); MOST_CELLS];
            for cell in (0..tiles.cells.len()).filter(|&cell| cell != gap) {
                let (table, scale) = view.slots[usize::from(tile_on[cell])];
                entries[usize::from(table)].0 += scale * u32::from(view.cells[cell]);
            }
            entries
                .iter_mut()
                .zip(&patterns.tables)
                .for_each(|((index, moves), table)| *moves = table[*index as usize].into());
            entries
        });
        Self {
            tiles,
            patterns,
            wanted,
            options,
            is_over,
            tile_on,
            entries,
            path: opening.clone(),
            outcome: Outcome::NOTHING,
        }
    }

    fn run(mut self, bound: u32) -> Outcome {
        let gaps = std::iter::once(self.tiles.gap)
            .chain(self.path.iter().map(|&cell| cell.into()))
            .rev()
            .take(2)
            .collect_vec();
        let needed = self.entries.map(|entries| entries.iter().map(|&(_, moves)| moves).sum::<u32>());
        let (left, most_needed) = (bound - self.path.len() as u32, needed[0].max(needed[1]));
        match most_needed.checked_sub(left).filter(|&excess| excess > 0) {
            _ if self.entries.as_flattened().iter().any(|&(_, moves)| moves == u32::from(NEVER)) => {}
            Some(excess) => self.outcome.excess = excess,
            None => _ = self.descend(gaps[0], gaps.get(1).copied().unwrap_or(usize::MAX), left, needed),
        }
        self.outcome
    }

    /// `needed` is each view's bound, and at most `left`. It gives `None` to end the walk.
    fn descend(&mut self, gap: usize, last_gap: usize, left: u32, needed: [u32; 2]) -> Option<()> {
        let Some(left) = left.checked_sub(1) else { return self.arrive(gap) };
        self.outcome.nodes += 1;
        if self.outcome.nodes.is_multiple_of(tuning::NODES_BETWEEN_POLLS) {
            self.outcome.is_stopped = self.is_over.load(Ordering::Relaxed) || self.options.poll().is_err();
            (!self.outcome.is_stopped).then_some(())?;
        }
        let (tiles, patterns) = (self.tiles, self.patterns);
        'moves: for &cell in tiles.neighbours[gap].iter().filter(|&&cell| cell != last_gap) {
            let tile = self.tile_on[cell % MOST_CELLS];
            let (mut needed, mut changes) = (needed, [(0, (0, 0)); 2]);
            for (side, view) in patterns.views.iter().enumerate() {
                let (table, scale) = view.slots[usize::from(tile) % MOST_CELLS];
                let table = usize::from(table) % MOST_CELLS;
                let (index, moves) = self.entries[side][table];
                let index = index ^ (scale * u32::from(view.cells[cell % MOST_CELLS] ^ view.cells[gap % MOST_CELLS]));
                let moves_now = u32::from(patterns.tables[table][index as usize]);
                needed[side] = needed[side] - moves + moves_now;
                if needed[side] > left {
                    self.outcome.excess = self.outcome.excess.min(needed[side] - left);
                    continue 'moves;
                }
                changes[side] = (table, (index, moves_now));
            }
            let before =
                [0, 1].map(|side| std::mem::replace(&mut self.entries[side][changes[side].0], changes[side].1));
            self.tile_on[gap % MOST_CELLS] = tile;
            self.path.push(cell as u8);
            self.descend(cell, gap, left, needed)?;
            self.path.pop();
            self.tile_on[cell % MOST_CELLS] = tile;
            (0..2).for_each(|side| self.entries[side][changes[side].0] = before[side]);
        }
        Some(())
    }

    /// Every tile is on a home, but the goal may ask more.
    #[cold]
    fn arrive(&mut self, gap: usize) -> Option<()> {
        let Tiles { tiles, bits, cells, model, .. } = self.tiles;
        let bit_on = |cell: usize| bits[&(tiles[usize::from(self.tile_on[cell])].class, cell)];
        let position = (0..cells.len()).filter(|&cell| cell != gap).map(bit_on).sorted_unstable().collect_vec();
        if !model.goal.holds(&position) {
            self.outcome.excess = 1;
            return Some(());
        }
        self.outcome.paths.push(self.path.clone());
        (self.wanted == Wanted::All).then_some(())
    }
}

struct Paths {
    tiles: Tiles,
    paths: Vec<Path>,
    given: usize,
}

impl Routes for Paths {
    fn moves(&self) -> u32 {
        self.paths[0].len() as u32
    }

    fn count(&self, _: &mut Meter) -> Result<BigUint, Halt> {
        Ok(self.paths.len().into())
    }

    fn next(&mut self) -> Option<Vec<Taken>> {
        self.given += 1;
        self.paths.get(self.given - 1).map(|path| self.tiles.steps_along(path))
    }
}
