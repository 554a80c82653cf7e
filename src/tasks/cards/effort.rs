//! What a person must do to solve a card. `docs/designers.md` describes the measure.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use crate::language::ConstraintPuzzle;
use crate::solvers::cover::SearchNode;
use crate::tasks::explain::Explainer;
use crate::tasks::tuning;
use crate::{Error, Level, SearchOptions, Solution};

/// Ordered from the easiest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Effort {
    pub level: Level,
    /// The placements that are tried in vain, counted up to a limit.
    pub wrong_tries: usize,
    pub pieces_left: usize,
}

impl Effort {
    /// Plays every line from `board`, always at the cell or piece with the fewest ways left.
    pub(in crate::tasks) fn of(board: SearchNode<'_>, pieces_left: usize, pieces: usize, most_tries: usize) -> Self {
        let wrong_tries = wrong_tries(board, pieces_left, most_tries.max(tuning::HARD_TRIES));
        let level = match wrong_tries {
            0 if pieces_left <= most_left_if_easy(pieces) => Level::Easy,
            tries if tries < tuning::HARD_TRIES => Level::Medium,
            _ => Level::Hard,
        };
        Self { level, wrong_tries, pieces_left }
    }
}

/// Grades the cards of a puzzle of marks as any logic puzzle is graded, so that a card and its hints agree.
pub(super) struct StepGrader {
    puzzle: Arc<ConstraintPuzzle>,
    /// Many cards in a row have one solution.
    latest: RefCell<Option<(Solution, Explainer)>>,
}

impl StepGrader {
    pub fn new(puzzle: ConstraintPuzzle) -> Self {
        Self { puzzle: Arc::new(puzzle), latest: RefCell::default() }
    }

    pub fn level(&self, solution: Solution, givens: &Solution, options: &SearchOptions) -> Result<Level, Error> {
        let explainer = match self.latest.take().filter(|(latest, _)| *latest == solution) {
            Some((_, explainer)) => explainer,
            None => Explainer::new(&self.puzzle, &solution, options)?,
        };
        let level = explainer.level(givens);
        self.latest.replace(Some((solution, explainer)));
        Ok(level?)
    }
}

pub(super) fn most_left_if_easy(pieces: usize) -> usize {
    pieces.div_ceil(3)
}

/// There is one solution, so all but `right` of the placements that are tried are wrong.
fn wrong_tries(mut board: SearchNode<'_>, right: usize, most: usize) -> usize {
    // Each is a board, the ways to go on from it, and the one to take.
    let mut pending = Vec::new();
    let (mut tries, mut forks) = (0, 0);
    while tries < right + most && forks < most {
        let ways: Vec<u32> = board.tightest().map(|item| board.live_options(item).collect()).unwrap_or_default();
        tries += ways.len();
        if let [forced] = ways[..] {
            board.take(forced);
            continue;
        }
        forks += usize::from(!ways.is_empty());
        let (choices, fork) = (0..ways.len(), Rc::new((board, ways)));
        pending.extend(choices.map(|choice| (fork.clone(), choice)));
        let Some((fork, choice)) = pending.pop() else { return tries.saturating_sub(right).min(most) };
        let (before, ways) = &*fork;
        board = before.clone();
        // Copies of a piece could otherwise reach one board in several orders.
        ways[..choice].iter().for_each(|&earlier| board.skip(earlier));
        board.take(ways[choice]);
    }
    most
}
