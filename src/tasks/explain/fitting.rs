//! Steps and erasures for a puzzle that has only pieces, found on its exact cover.
//!
//! Clause learning is poor at fitting shapes, and a person does not fit them by rules but by what covers which cell.
//! So here a position is a set of decisions, and each question about it is one short tree search.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Erasure;
use super::build_order::from_the_bottom;
use super::short_reason::Forced;
use super::tuning::{DEAD_SET_WORK, HINT_COUNT_WORK, UNIQUENESS_WORK};
use crate::base::search::Stopped;
use crate::base::sorting::OrderedByKey;
use crate::compile::Compiled;
use crate::kinds::CellRole;
use crate::model::logic::{Method, Quote, Step};
use crate::model::{Entries, Placement};
use crate::solvers::cover::{Counting, Decision, Engine, Group, Ledger, SearchNode, Stream, Unit};
use crate::tasks::cards::{Footing, Pile};
use crate::{Cell, Level, SearchOptions, Solution, message};

/// A position on an exact cover. Its entries are numbered: first the pieces, and then the gaps.
pub(in crate::tasks) struct Fitter<'a> {
    compiled: &'a Compiled,
    position: &'a Entries,
    options: &'a SearchOptions,
    engine: Arc<Engine>,
    option_of: FxHashMap<&'a Placement, u32>,
    /// For each piece, the options that it could be. It has none if a rule forbids it outright.
    pieces: Vec<Vec<u32>>,
}

impl<'a> Fitter<'a> {
    pub fn new(compiled: &'a Compiled, position: &'a Entries, options: &'a SearchOptions) -> Self {
        let option_of: FxHashMap<&Placement, u32> = compiled.placements.iter().zip(0..).collect();
        let options_of = |ways: &[Placement]| ways.iter().filter_map(|way| option_of.get(way).copied()).collect();
        let pieces = position.pieces().map(options_of).collect();
        Self { compiled, position, options, engine: compiled.engine(options.solver), option_of, pieces }
    }

    fn entries(&self) -> Vec<usize> {
        (0..self.pieces.len() + self.position.known.gaps().len()).collect()
    }

    fn gap(&self, entry: usize) -> Cell {
        self.position.known.gaps()[entry - self.pieces.len()]
    }

    /// The solutions that have these entries. `None` if the entries break a rule as they stand.
    fn unit(&self, kept: &[usize]) -> Option<Unit> {
        let placements = || self.compiled.placements.iter().zip(0..);
        let (mut decisions, mut gaps) = (Vec::new(), FxHashSet::default());
        for &entry in kept {
            match self.pieces.get(entry).map(Vec::as_slice) {
                None => _ = gaps.insert(self.gap(entry)),
                Some([]) => return None,
                Some(&[option]) => decisions.push(Decision::Take(option)),
                // There is exactly one of this piece, so ruling out its other placements puts it here.
                Some(ways) => {
                    let piece = self.compiled.placements[ways[0] as usize].piece_index();
                    let own = placements().filter(|(placement, _)| placement.piece_index() == piece);
                    decisions.extend(
                        own.filter(|(_, option)| !ways.contains(option)).map(|(_, option)| Decision::Skip(option)),
                    );
                }
            }
        }
        if !gaps.is_empty() {
            let on_gaps = placements().filter(|(placement, _)| placement.cells().any(|cell| gaps.contains(&cell)));
            decisions.extend(on_gaps.map(|(_, option)| Decision::Skip(option)));
        }
        let unit = Unit::new(decisions);
        (unit.is_root() || SearchNode::at(&self.compiled.matrix, &unit).is_some()).then_some(unit)
    }

    fn stream(&self, kept: &[usize]) -> Option<Stream> {
        self.unit(kept).map(|unit| Stream::of(&self.engine, unit, self.options))
    }

    fn solve_with(&self, kept: &[usize]) -> Result<Option<Vec<u32>>, Stopped> {
        self.stream(kept).map_or(Ok(None), |mut stream| stream.next())
    }

    /// A solution that has the whole position.
    pub fn solve(&self) -> Result<Option<Solution>, Stopped> {
        Ok(self.solve_with(&self.entries())?.map(|options| self.compiled.solution(options).into()))
    }

    /// Whether a short search shows that the position has just one solution.
    pub fn is_unique(&self) -> bool {
        let (Some(mut stream), mut budget) = (self.stream(&self.entries()), UNIQUENESS_WORK) else { return false };
        matches!((stream.next_within(&mut budget), stream.next_within(&mut budget)), (Ok(Some(_)), Ok(None)))
    }

    /// The number of solutions that have the position and these further pieces. `None` unless it is quick.
    pub fn count(&self, further: &[Placement]) -> Option<BigUint> {
        let taken = further.iter().map(|placement| Decision::Take(self.option_of[placement]));
        let (unit, options) = (self.unit(&self.entries())?.child(taken, 1), self.options.clone().threads(1));
        let counting =
            Counting { engine: &self.engine, group: &Group::default(), tags: &[], options: &options, resumable: false };
        let mut ledger = Ledger::new(vec![unit], 1);
        let is_worth_going_on = |ledger: &Ledger| {
            let ([most, most_foreseen], done) = (HINT_COUNT_WORK, 1.0 - ledger.unfinished_share());
            // The first slices say little about the rest.
            ledger.work() < most / 8 || ledger.work() < most.min((done * most_foreseen as f64) as u64)
        };
        let mut observer =
            |ledger: &Ledger| if is_worth_going_on(ledger) { Ok(()) } else { Err(Stopped::AsAsked.into()) };
        counting.run(&mut ledger, &mut observer).ok()?;
        ledger.totals.pop()
    }

    /// The position with its given pieces, and with each tile turned as a solution has it.
    pub fn as_in(&self, solution: &Solution) -> Solution {
        let shown: FxHashSet<u32> = self.pieces.iter().flatten().copied().chain(self.compiled.givens()).collect();
        let placed = solution.placements().iter().filter(|placement| shown.contains(&self.option_of[placement]));
        Solution { placements: placed.cloned().collect(), ..self.position.known.clone() }
    }

    /// What the position leaves open. A reason must not rest on how one solution turns a tile whose turn is not stated.
    pub fn board(&self) -> SearchNode<'a> {
        let matrix = &self.compiled.matrix;
        let at_position = self.unit(&self.entries()).and_then(|unit| SearchNode::at(matrix, &unit));
        let mut board = at_position.unwrap_or_else(|| SearchNode::new(matrix));
        board.apply(self.compiled.givens().into_iter().map(Decision::Take));
        board
    }

    /// Those of a solution's other pieces that would stay up if they were put on the `placed` ones now. Where some have
    /// nothing still to go in under them, it is only those.
    pub fn standing(&self, placed: &[Placement], rest: Vec<Placement>) -> Vec<Placement> {
        let grid = &self.compiled.packing.grid;
        if grid.layers() == 1 {
            return rest;
        }
        let options = |pieces: &[Placement]| pieces.iter().map(|piece| self.option_of[piece]).collect_vec();
        let fixed = options(placed);
        let pile = Pile::new(self.compiled, &[options(&rest), fixed.clone()].concat(), &fixed);
        let held = |footing: Footing| {
            let stays = |piece: &&Placement| !pile.standing(vec![self.option_of[piece]], footing).is_empty();
            Some(rest.iter().filter(stays).cloned().collect_vec()).filter(|held| !held.is_empty())
        };
        // Pieces that hook over one another must be held in the hand, and the lowest is the easiest to hold.
        held(Footing::Whole)
            .or_else(|| held(Footing::Balanced))
            .unwrap_or_else(|| from_the_bottom(grid, &rest)[..1].to_vec())
    }

    /// Puts the plainest of these pieces on a board. They are from one of its solutions, and there is at least one.
    pub fn next_step(&self, board: &mut SearchNode<'_>, candidates: &[Placement]) -> Step {
        let candidates = candidates.iter().map(|placement| self.option_of[placement]).collect_vec();
        let forced = Forced::find(self.compiled, board, &candidates);
        // Failing that, the placement with the fewest rivals is the one that the user is nearest to seeing.
        let rivals = |&option: &u32| {
            let in_need = self.compiled.matrix.row(option).iter().filter(|entry| board.need(entry.item) > 0);
            in_need.map(|entry| board.degree(entry.item)).min().unwrap_or(usize::MAX)
        };
        let option = forced.as_ref().map(|forced| forced.option).or_else(|| candidates.into_iter().min_by_key(rivals));
        let option = option.expect("there is a candidate");
        board.take(option);
        let step = Step::choice(vec![self.compiled.placements[option as usize].clone()]);
        match forced {
            Some(forced) => Step {
                quotes: vec![forced.quote(self.compiled)],
                method: Method::Fitting,
                level: forced.level(),
                ..step
            },
            None => step,
        }
    }

    /// How the pieces break a rule as they stand, if they do.
    pub fn broken_rule(&self) -> Option<Quote> {
        let (compiled, mut board, mut placed) = (self.compiled, SearchNode::new(&self.compiled.matrix), Vec::new());
        for (ways, options) in self.position.pieces().zip(&self.pieces) {
            let (name, first) = (ways[0].piece(), ways[0].first_cell());
            if let Some(cell) = ways[0].cells().find(|&cell| compiled.role(cell) == CellRole::Open) {
                let words = message!("fit-covers-open-cell", name, cell = compiled.describe_cell(cell));
                return Some(Quote::saying(words, None, vec![cell]));
            }
            let Some(&option) = options.iter().find_or_first(|&&option| board.is_live(option)) else {
                let forbidding = compiled.forbidden.iter().find(|(forbidden, _)| *forbidden == ways[0]);
                return Some(match forbidding.map(|&(_, number)| &compiled.packing.constraints[number]) {
                    Some(constraint) => Quote::saying(
                        message!("fit-breaks", name, cell = first, constraint),
                        constraint.line(),
                        Vec::new(),
                    ),
                    None => Quote::saying(message!("fit-breaks-count", name, cell = first), None, Vec::new()),
                });
            };
            if !board.is_live(option) {
                return Some(Quote::saying(compiled.describe_clash(&placed, option), None, Vec::new()));
            }
            if options.len() == 1 {
                board.take(option);
                placed.push(option);
            }
        }
        None
    }

    /// The fewest entries to erase from a position with no solution. `None` if the empty board has none either.
    ///
    /// Every dead set of entries must lose a member. So it collects minimal dead sets until the fewest entries that hit
    /// them all leave a position that can be solved. This is the implicit hitting set method of MaxSAT solvers.
    pub fn erasure(&self) -> Result<Option<Erasure>, Stopped> {
        let all = self.entries();
        if all.is_empty() || self.solve_with(&[])?.is_none() {
            return Ok(None);
        }
        let (mut dead_sets, mut kept, mut size) = (Vec::new(), all.clone(), 1);
        loop {
            dead_sets.push(self.minimal_dead_set(kept)?);
            let mut removed = Vec::new();
            while !self.hit_all(&dead_sets, size, &mut removed, &mut Vec::new())? {
                size += 1;
            }
            kept = all.iter().copied().filter(|entry| !removed.contains(entry)).collect();
            if let Some(solution) = self.solve_with(&kept)? {
                let [erased, kept] = [&removed, &kept].map(|entries| self.as_position(entries, &solution));
                return Ok(Some(Erasure { erased, kept, is_fewest: true }));
            }
        }
    }

    /// Some entries, with each tile turned as a solution has it, if it has it.
    fn as_position(&self, entries: &[usize], solution: &[u32]) -> Solution {
        let is_chosen = |way: &&Placement| self.option_of.get(way).is_some_and(|option| solution.contains(option));
        let pieces = self.position.pieces().enumerate().filter(|(entry, _)| entries.contains(entry));
        let placements = pieces.filter_map(|(_, ways)| ways.iter().find_or_first(is_chosen)).cloned();
        let gaps = entries.iter().filter(|&&entry| entry >= self.pieces.len()).map(|&entry| self.gap(entry));
        Solution::from(placements.ordered_by_key(Placement::rank).collect_vec()).with_gaps(gaps)
    }

    /// A set that takes too long to prove dead without some entry keeps it: a larger set is only less useful.
    fn minimal_dead_set(&self, mut dead: Vec<usize>) -> Result<Vec<usize>, Stopped> {
        for index in (0..dead.len()).rev() {
            let entry = dead.remove(index);
            let found = self.stream(&dead).map_or(Ok(None), |mut stream| stream.next_within(&mut { DEAD_SET_WORK }));
            self.options.poll()?;
            if found != Ok(None) {
                dead.insert(index, entry);
            }
        }
        Ok(dead)
    }

    /// Extends `removed` to at most `size` entries, none of them `spared`, so that it meets every set.
    fn hit_all(
        &self,
        sets: &[Vec<usize>],
        size: usize,
        removed: &mut Vec<usize>,
        spared: &mut Vec<usize>,
    ) -> Result<bool, Stopped> {
        let missed = sets.iter().filter(|set| !set.iter().any(|entry| removed.contains(entry)));
        let Some(set) = missed.min_by_key(|set| set.iter().filter(|entry| !spared.contains(entry)).count()) else {
            return Ok(true);
        };
        if removed.len() == size {
            return Ok(false);
        }
        self.options.poll()?;
        let spared_before = spared.len();
        for &entry in set.iter().rev() {
            if !spared.contains(&entry) {
                removed.push(entry);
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

impl Step {
    /// Pieces that lead to a solution, for no known reason.
    pub(super) fn choice(placements: Vec<Placement>) -> Self {
        let (values, gaps, quotes) = Default::default();
        Self { values, placements, gaps, quotes, method: Method::Choice, level: Level::Hard, reasoning: None }
    }

    /// The same step, now that a search has shown every solution to have it.
    pub(in crate::tasks) fn proved_by_search(self) -> Self {
        if self.is_forced() {
            return self;
        }
        Self {
            quotes: vec![Quote::saying(message!("fit-by-search"), None, Vec::new())],
            method: Method::Fitting,
            ..self
        }
    }
}
