//! This search is for one small matrix under many sets of assumptions, such as a file of sudokus. It is bit-sliced: it
//! runs up to 512 backtracking searches at once, one in each bit of a vector, so one instruction serves them all.
//!
//! Each search has a *lane*. In every step all the lanes propagate, and then each moves in its own way: it guesses, it
//! goes back to its last guess, or it starts on the next case. `nodes` does that with bitwise operations alone. This
//! file keeps the books: which case is in which lane, and what each has found.
//!
//! Cases differ greatly in their work, so at the end a few would be left in nearly empty vectors. Once no case is
//! waiting, a lane that guesses therefore hands the other branch to an idle lane.

mod nodes;

use self::nodes::{Moves, Nodes, State};
use super::fewest::ones;
use super::kernel::{AnyKernel, Kernel, Vector, with_kernel};
use super::repeated::Assumptions;
use super::{Matrix, tuning};
use crate::SearchOptions;
use crate::solvers::Outcome;

pub(super) struct Sliced<'a> {
    kernel: AnyKernel,
    matrix: &'a Matrix,
}

/// How far a run may go.
#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    /// For each case.
    pub budget: u64,
    /// Whether several lanes may work on one case. The order of its solutions then depends on the other cases.
    /// Otherwise a case gets only a few guesses.
    pub shares_cases: bool,
    pub options: &'a SearchOptions,
}

/// Takes the number of a case, and a way to read its latest solution. Returns whether it wants another.
pub(super) type Taker<'a> = dyn FnMut(usize, &dyn Fn() -> Vec<u32>) -> bool + 'a;

/// What became of one case.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    /// `Solution` if no more were wanted, and `Paused` if the budget ran out or the run was stopped.
    pub outcome: Outcome,
    pub guesses: u64,
    lanes: u32,
}

impl<'a> Sliced<'a> {
    /// Whether the matrix is small, has only plain items, and has an exact item in every option.
    pub fn suits(matrix: &Matrix) -> bool {
        let is_plain = |item| matrix.item(item).is_exclusive() && matrix.column(item).len() <= tuning::LONGEST_SLICED;
        let has_exact_item = |option| matrix.row(option).iter().any(|entry| matrix.item(entry.item).is_exact());
        matrix.entry_count() <= tuning::MOST_SLICED_ENTRIES
            && matrix.item_ids().all(is_plain)
            && matrix.options().all(has_exact_item)
    }

    pub fn new(matrix: &'a Matrix, kernel: AnyKernel) -> Self {
        Self { kernel, matrix }
    }

    pub fn search(&self, cases: &[&Assumptions], terms: Terms<'_>, taker: &mut Taker<'_>) -> Vec<Progress> {
        with_kernel!(self.kernel, kernel => kernel.run(#[inline(always)] || self.run(kernel.no_bits(), cases, terms, taker)))
    }

    #[inline(always)]
    fn run<V: Vector>(
        &self,
        none: V,
        cases: &[&Assumptions],
        terms: Terms<'_>,
        taker: &mut Taker<'_>,
    ) -> Vec<Progress> {
        if cases.is_empty() {
            return Vec::new();
        }
        let states = State::all(self.matrix, none);
        let mut run = Run {
            cases,
            terms,
            most_guesses: match terms.shares_cases {
                true => terms.budget / (1 + self.matrix.entry_count() as u64 / tuning::SLICED_ENTRIES_FOR_ONE_WORK),
                false => tuning::LONE_GUESSES + self.matrix.items().len() as u64 / tuning::ITEMS_FOR_A_LONE_GUESS,
            },
            nodes: Nodes::new(self.matrix, &states, none),
            progress: Vec::with_capacity(cases.len()),
            case_in: vec![0; V::BITS],
            none,
            busy: none,
            steps: 0,
        };
        while (run.busy.any() || run.progress.len() < cases.len()) && terms.options.poll().is_ok() {
            run.step(taker);
        }
        run.progress.resize(cases.len(), Progress { outcome: Outcome::Paused, guesses: 0, lanes: 0 });
        run.progress
    }
}

struct Run<'a, V: Copy> {
    cases: &'a [&'a Assumptions],
    terms: Terms<'a>,
    most_guesses: u64,
    nodes: Nodes<'a, V>,
    /// For the cases that have started.
    progress: Vec<Progress>,
    case_in: Vec<u32>,
    none: V,
    busy: V,
    steps: u32,
}

impl<V: Vector> Run<'_, V> {
    #[inline(always)]
    fn step(&mut self, taker: &mut Taker<'_>) {
        let none = self.none;
        let mut moves =
            Moves { guessing: none, helped: none, helping: none, shift: 0, returning: none, starting: none };
        if self.busy.any() {
            let sight = self.nodes.propagate();
            let (solved, stuck) = (self.busy & sight.solved, self.busy & sight.stuck);
            self.enter(solved, stuck, taker);
            let ended = self.busy & (sight.dead | solved);
            moves.returning = ended & self.nodes.have_guessed();
            ones((ended & !moves.returning).words()).for_each(|lane| self.release(lane));
            moves.guessing = self.busy & stuck;
        }
        let first_new = self.progress.len();
        moves.starting = self.start_cases();
        if self.terms.shares_cases && self.progress.len() == self.cases.len() {
            self.share(&mut moves);
        }
        self.nodes.make(&moves);
        for (lane, case) in ones(moves.starting.words()).zip(first_new..) {
            if !self.nodes.assume(lane, self.cases[case]) {
                self.release(lane);
            }
        }
        self.steps += 1;
    }

    /// Reports the solutions and counts the guesses. A case that wants no more, or has had its budget, leaves its lanes.
    #[inline(always)]
    fn enter(&mut self, solved: V, stuck: V, taker: &mut Taker<'_>) {
        let mut has_dropped_one = false;
        for lane in ones((solved | stuck).words()) {
            let case = self.case_in[lane] as usize;
            let progress = &mut self.progress[case];
            if progress.lanes == 0 {
                continue;
            }
            if !solved.has(lane) {
                progress.guesses += 1;
            } else if !taker(case, &|| self.nodes.solution(lane)) {
                progress.outcome = Outcome::Solution(());
            }
            if progress.outcome.is_solution() || progress.guesses > self.most_guesses {
                (progress.lanes, has_dropped_one) = (0, true);
            }
        }
        if has_dropped_one {
            let busy = self.busy;
            let dropped = ones(busy.words()).filter(|&lane| self.progress[self.case_in[lane] as usize].lanes == 0);
            dropped.for_each(|lane| self.busy.set(lane, false));
        }
    }

    /// The lane has searched all that it was given.
    fn release(&mut self, lane: usize) {
        self.busy.set(lane, false);
        let progress = &mut self.progress[self.case_in[lane] as usize];
        progress.lanes -= 1;
        if progress.lanes == 0 {
            progress.outcome = Outcome::Finished;
        }
    }

    /// Gives waiting cases to idle lanes, in order, and returns those lanes.
    #[inline(always)]
    fn start_cases(&mut self) -> V {
        let (idle, mut starting) = (!self.busy, self.none);
        for (lane, case) in ones(idle.words()).zip(self.progress.len()..self.cases.len()) {
            self.case_in[lane] = case as u32;
            self.progress.push(Progress { outcome: Outcome::Paused, guesses: 0, lanes: 1 });
            starting.set(lane, true);
        }
        self.busy = self.busy | starting;
        starting
    }

    /// Each lane has one partner, which changes with every step, and gives it a branch if it is idle.
    #[inline(always)]
    fn share(&mut self, moves: &mut Moves<V>) {
        moves.shift = self.steps.wrapping_mul(23) % 64;
        moves.helping = moves.guessing.shifted(moves.shift) & !self.busy;
        for lane in ones(moves.helping.words()) {
            let giver = V::before_shift(lane, moves.shift);
            self.case_in[lane] = self.case_in[giver];
            self.progress[self.case_in[lane] as usize].lanes += 1;
            moves.helped.set(giver, true);
        }
        self.busy = self.busy | moves.helping;
    }
}
