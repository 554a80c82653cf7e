//! Finds solutions, and lifts pieces off them.

use std::cell::Cell as Tally;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use itertools::Itertools;

use super::effort::StepGrader;
use super::footing::{Footing, Pile};
use super::{Card, Effort};
use crate::base::random::Random;
use crate::base::search::Stopped;
use crate::base::text::Span;
use crate::compile::Compiled;
use crate::language::{ConstraintPuzzle, Packing};
use crate::solvers::cover::{Decision, Engine, SearchNode, Stream, Unit};
use crate::tasks::tuning;
use crate::{Error, Level, Placement, SearchOptions};

/// Pieces are named by their options in `compiled`, and sets of them are sorted.
pub(crate) struct Maker {
    pub(super) compiled: Compiled,
    pub(super) engine: Arc<Engine>,
    pub(super) options: SearchOptions,
    /// The pieces that the file gives.
    pub(super) fixed: Vec<u32>,
    /// The file's own givens, if they left nothing to choose and were dropped.
    pub replaces: Vec<Span>,
    first_solution: Vec<u32>,
    work: Tally<u64>,
    /// For a puzzle of marks, whose cards are graded by their steps.
    pub(super) steps: Option<StepGrader>,
}

/// How to lift pieces off a solution.
#[derive(Clone, Copy)]
pub(super) struct Lifting {
    pub footing: Footing,
    /// Whether to keep to one hole, from the top down. Separate holes would show the pieces' shapes.
    pub in_one_place: bool,
    /// It stops once so many are off.
    pub enough: usize,
}

/// A series of cards with one solution, each with fewer givens than the last.
pub(super) struct Ladder {
    pub solution: Vec<u32>,
    /// The pieces that are not given, in the order in which they came off.
    lifted: Vec<u32>,
    /// How many are off on each card. There is at least one.
    pub rungs: Vec<usize>,
}

impl Maker {
    /// `None` if the puzzle has no solution.
    pub fn new(packing: &Packing, options: &SearchOptions) -> Result<Option<Self>, Error> {
        // The searches are many and short, so starting threads for them would only cost time.
        let mut maker = Self::of(packing, options.clone().threads(1))?;
        if packing.has_givens() && maker.solutions([], 2)?.len() == 1 {
            let givens = packing.constraints.iter().filter(|constraint| constraint.acts_as_given);
            let replaces = givens.map(|constraint| constraint.span.clone()).collect();
            maker = Self { replaces, ..Self::of(&packing.without_givens(), maker.options)? };
        }
        if maker.compiled.quick_reasons().next().is_some() {
            return Ok(None);
        }
        let Some(solution) = Stream::of(&maker.engine, Unit::root(), options).next()? else { return Ok(None) };
        maker.first_solution = maker.filled_up(solution)?;
        Ok(Some(maker))
    }

    /// `puzzle` is the one whose exact cover it has. If that is of marks, a card gets the level of its hardest step.
    pub fn graded_by(self, puzzle: &ConstraintPuzzle) -> Self {
        let blank = puzzle.marks().map(|packing| match self.replaces.is_empty() {
            true => packing.clone(),
            false => packing.without_givens(),
        });
        let steps = blank.map(|blank| ConstraintPuzzle::new(puzzle.grid.clone(), Some(blank), puzzle.logic.clone()));
        Self { steps: steps.map(StepGrader::new), ..self }
    }

    fn of(packing: &Packing, options: SearchOptions) -> Result<Self, Error> {
        let compiled = packing.compile_to_solve(&options)?;
        Ok(Self {
            engine: compiled.engine(options.solver),
            fixed: compiled.givens(),
            compiled,
            options,
            replaces: Vec::new(),
            first_solution: Vec::new(),
            work: Tally::new(0),
            steps: None,
        })
    }

    /// A card from which no given piece can be lifted, with any that rest on it. Also whether its pieces stay up.
    pub fn fewest_givens(&self) -> Result<(Card, bool), Error> {
        let (ladder, footing) = self.longest_ladder()?;
        let givens = self.givens_on(&ladder, ladder.lifted.len());
        let effort = self.effort(&ladder.solution, &givens, 0)?;
        Ok((self.card(&ladder.solution, &givens, effort), footing != Footing::Any || self.is_flat()))
    }

    pub(super) fn is_flat(&self) -> bool {
        self.compiled.packing.grid.layers() == 1
    }

    /// Where pieces must stay up, a solution may have few that can come off, so several are tried.
    pub(super) fn longest_ladder(&self) -> Result<(Ladder, Footing), Error> {
        let (mut random, start) = (self.random(), self.work());
        let all_of = |footing| Lifting { footing, in_one_place: false, enough: usize::MAX };
        let mut balanced = Vec::new();
        let attempts = 0..if self.is_flat() { 0 } else { tuning::SOLUTIONS_FOR_A_FOOTING };
        for attempt in attempts.take_while(|_| self.work() - start < tuning::PATIENCE_WORK) {
            let solution = self.solution(attempt)?;
            let whole = self.ladder(&solution, all_of(Footing::Whole), &mut random)?;
            if let Some(ladder) = whole.filter(|ladder| 2 * ladder.lifted.len() >= solution.len() - self.fixed.len()) {
                return Ok((ladder, Footing::Whole));
            }
            balanced.extend(self.ladder(&solution, all_of(Footing::Balanced), &mut random)?);
        }
        if let Some(ladder) = balanced.into_iter().max_by_key(|ladder| ladder.lifted.len()) {
            return Ok((ladder, Footing::Balanced));
        }
        let ladder = self.ladder(&self.first_solution, all_of(Footing::Any), &mut random)?;
        Ok((ladder.expect("with every piece given, there is one solution"), Footing::Any))
    }

    pub(super) fn random(&self) -> Random {
        Random::new(self.options.seed.unwrap_or(0))
    }

    /// All that it has done so far.
    pub(super) fn work(&self) -> u64 {
        self.work.get()
    }

    fn spend(&self, work: u64) {
        self.work.set(self.work().saturating_add(work));
    }

    /// A solution that no piece can be added to, found with the options in an order that `attempt` picks.
    pub(super) fn solution(&self, attempt: u64) -> Result<Vec<u32>, Error> {
        if attempt == 0 {
            return Ok(self.first_solution.clone());
        }
        let seed = self.random().next_u64().wrapping_add(attempt);
        let shuffled = self.compiled.packing.compile_to_solve(&self.options.clone().seed(seed))?;
        self.spend(tuning::WORK_TO_COMPILE_AN_ENTRY * shuffled.matrix.entry_count() as u64);
        let found =
            self.next_of(&mut Stream::of(&shuffled.engine(self.options.solver), Unit::root(), &self.options))?;
        let own: HashMap<&Placement, u32> = self.compiled.placements.iter().zip(0..).collect();
        let solution = found.into_iter().flatten().map(|option| own[&shuffled.placements[option as usize]]);
        Ok(self.filled_up(solution.collect())?)
    }

    /// Givens can only ask for pieces, so they cannot tell a solution from one with more.
    fn filled_up(&self, mut solution: Vec<u32>) -> Result<Vec<u32>, Stopped> {
        loop {
            let supersets = self.solutions(solution.iter().copied().map(Decision::Take), 2)?;
            match supersets.into_iter().find(|found| found.len() > solution.len()) {
                Some(larger) => solution = larger,
                None => return Ok(solution.into_iter().sorted().collect()),
            }
        }
    }

    /// The pieces of a solution that the file does not give.
    pub(super) fn movable(&self, solution: &[u32]) -> Vec<u32> {
        solution.iter().copied().filter(|piece| !self.fixed.contains(piece)).sorted().collect()
    }

    /// Tries each piece once, in a random order. `None` if the pieces that stay up at all leave several solutions.
    pub(super) fn ladder(
        &self,
        solution: &[u32],
        lifting: Lifting,
        random: &mut Random,
    ) -> Result<Option<Ladder>, Stopped> {
        let (pile, all) = (Pile::new(&self.compiled, solution, &self.fixed), self.movable(solution));
        let mut givens = pile.standing(all.clone(), lifting.footing);
        let mut lifted = without(&all, &givens);
        if !self.go_back_one_way(&givens, &lifted)? {
            return Ok(None);
        }
        let (mut rungs, mut untried, mut beside_the_hole) = (vec![lifted.len()], givens.clone(), HashSet::new());
        random.shuffle(&mut untried);
        while !untried.is_empty() && lifted.len() < lifting.enough {
            let rank = |piece: u32| (!beside_the_hole.contains(&piece), Reverse(pile.top_layer(piece)));
            let nearest =
                lifting.in_one_place.then(|| untried.iter().position_min_by_key(|piece| rank(*piece))).flatten();
            let piece = untried.remove(nearest.unwrap_or(untried.len() - 1));
            let fewer = pile.standing(without(&givens, &[piece]), lifting.footing);
            let off = without(&givens, &fewer);
            if !off.is_empty() && self.go_back_one_way(&fewer, &off)? {
                beside_the_hole.extend(off.iter().flat_map(|&piece| pile.neighbours(piece)));
                lifted.extend(off);
                rungs.push(lifted.len());
                givens = fewer;
            }
        }
        Ok(Some(Ladder { solution: solution.to_vec(), lifted, rungs }))
    }

    /// Whether every solution that has the `givens` has the pieces that came `off` too.
    pub(super) fn go_back_one_way(&self, givens: &[u32], off: &[u32]) -> Result<bool, Stopped> {
        for &piece in off {
            let rival = givens.iter().copied().map(Decision::Take).chain([Decision::Skip(piece)]);
            if !self.solutions(rival, 1)?.is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn givens_on(&self, ladder: &Ladder, rung: usize) -> Vec<u32> {
        without(&self.movable(&ladder.solution), &ladder.lifted[..rung].iter().copied().sorted().collect_vec())
    }

    /// Wrong tries are counted as far as the level needs, and further while `work` lasts.
    pub(super) fn effort(&self, solution: &[u32], givens: &[u32], work: u64) -> Result<Effort, Error> {
        let effort = self.effort_of_fitting(solution, givens, work);
        let level = self.by_steps(solution, givens).transpose()?;
        Ok(Effort { level: level.unwrap_or(effort.level), ..effort })
    }

    /// The level of [`Self::effort`], without counting more wrong tries than that needs.
    pub(super) fn rough_level(&self, solution: &[u32], givens: &[u32]) -> Level {
        match self.by_steps(solution, givens) {
            Some(level) => level.unwrap_or(Level::Hard),
            None => self.effort_of_fitting(solution, givens, 0).level,
        }
    }

    fn by_steps(&self, solution: &[u32], givens: &[u32]) -> Option<Result<Level, Error>> {
        let steps = self.steps.as_ref()?;
        self.spend(tuning::WORK_TO_GRADE_AN_ENTRY * self.compiled.matrix.entry_count() as u64);
        let [solution, givens] = [solution, givens].map(|pieces| self.compiled.solution(pieces.iter().copied()).into());
        Some(steps.level(solution, &givens, &self.options))
    }

    fn effort_of_fitting(&self, solution: &[u32], givens: &[u32], work: u64) -> Effort {
        let matrix = &self.compiled.matrix;
        let mut board = SearchNode::new(matrix);
        board.apply(self.fixed.iter().chain(givens).copied().map(Decision::Take));
        let (left, size) = (solution.len() - self.fixed.len() - givens.len(), matrix.entry_count() as u64 + 1);
        let effort = Effort::of(board, left, solution.len(), (work / size) as usize);
        self.spend(size * (tuning::WORK_TO_SET_UP_AN_ENTRY + effort.wrong_tries as u64));
        effort
    }

    pub(super) fn card(&self, solution: &[u32], givens: &[u32], effort: Effort) -> Card {
        let placements = |pieces: &[u32]| self.compiled.solution(pieces.iter().copied());
        let shown = placements(&[givens, &self.fixed].concat());
        Card { givens: placements(givens), shown, solution: placements(solution), effort }
    }

    pub(super) fn solutions(
        &self,
        decisions: impl IntoIterator<Item = Decision>,
        most: usize,
    ) -> Result<Vec<Vec<u32>>, Stopped> {
        self.spend(tuning::WORK_TO_SET_UP_AN_ENTRY * self.compiled.matrix.entry_count() as u64);
        let mut stream = Stream::of(&self.engine, Unit::new(decisions), &self.options);
        std::iter::from_fn(|| self.next_of(&mut stream).transpose()).take(most).collect()
    }

    pub(super) fn next_of(&self, stream: &mut Stream) -> Result<Option<Vec<u32>>, Stopped> {
        let mut budget = u64::MAX;
        let found = stream.next_within(&mut budget);
        self.spend(u64::MAX - budget + tuning::WORK_FOR_ANY_SEARCH);
        found
    }
}

/// `others` must be sorted.
pub(super) fn without(pieces: &[u32], others: &[u32]) -> Vec<u32> {
    pieces.iter().copied().filter(|piece| others.binary_search(piece).is_err()).collect()
}
