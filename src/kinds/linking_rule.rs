//! What a constraint of a linking puzzle does.

use std::sync::Arc;

use itertools::Itertools;

use crate::base::limits;
use crate::geometry::Cell;
use crate::solvers::linking::{Board, Direction, Ends, Goal, Gravity, Move, PairFilter, Rules};
use crate::{Error, Message, Violation};

/// One constraint of a linking puzzle.
///
/// The checks alone give right answers, and `compile` only makes them faster. A check's answer must depend on
/// nothing but its arguments and the rule's own settings.
pub trait LinkingRule: Send + Sync {
    /// Sets the rule up for the fast searches. By default, or if it adds nothing to the plan, the rule is left to its
    /// checks. If it adds only part of the rule, it must call [`LinkPlan::leave_rest_to_check`].
    fn compile(&self, _plan: &mut LinkPlan) -> Result<(), Error> {
        Ok(())
    }

    /// Whether one move obeys the rule, on the board as it stands before the move.
    ///
    /// Use [`Move::ends`] alone if the path does not matter: the searches then try no other path for a rejected pair.
    fn check_move(&self, _board: &Board, _step: &Move) -> Result<(), Violation> {
        Ok(())
    }

    /// Whether a whole solution obeys the rule, given the board that it leaves. `moves` begins with those that
    /// were already played in a [`Game`](crate::Game).
    fn check_end(&self, _board: &Board, _moves: &[Move]) -> Result<(), Violation> {
        Ok(())
    }
}

/// What a negative number on a board stands for. Games write `-1` for a wall or for nothing, so it has to be said.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Negatives {
    /// A wall, like `#`.
    Wall,
    /// An empty cell, like `0`.
    Empty,
    /// A tile, like any other label.
    Tile,
}

/// The rules of a linking puzzle, as its constraints set them up.
pub struct LinkPlan {
    pub(crate) rules: Rules,
    pub(crate) has_paths: bool,
    pub(crate) goal: Option<Goal>,
    pub(crate) negatives: Option<Negatives>,
    /// The constraint that is being compiled, for refusals.
    current: Message,
    /// Whether that constraint has said that the plan holds all of it.
    is_complete: bool,
}

impl LinkPlan {
    pub(crate) fn new() -> Self {
        Self {
            rules: Rules::default(),
            has_paths: false,
            goal: None,
            negatives: None,
            current: "".into(),
            is_complete: false,
        }
    }

    /// Compiles one rule. `name` is what refusals call it.
    pub(crate) fn add(&mut self, name: Message, rule: &dyn LinkingRule) -> Result<(), Error> {
        (self.current, self.is_complete) = (name, false);
        let before = self.settings();
        rule.compile(self)?;
        if self.settings() == before && !self.is_complete {
            self.leave_rest_to_check();
        }
        Ok(())
    }

    /// How many things the rules have set so far.
    fn settings(&self) -> usize {
        let Rules { alike, gravity, pair_filters, steps, table, .. } = &self.rules;
        usize::from(self.has_paths)
            + usize::from(self.goal.is_some())
            + usize::from(steps.is_some())
            + table.as_ref().map_or(0, Vec::len)
            + alike.len()
            + gravity.len()
            + pair_filters.len()
    }

    /// Says that the rule is compiled only in part, so that the game behind every hint and every deal must also pass
    /// its checks. The moves and games that are shown always do.
    pub fn leave_rest_to_check(&mut self) {
        self.rules.is_fully_compiled = false;
    }

    /// Says that the plan holds the whole rule, even if the rule has added nothing to it.
    pub fn needs_nothing_more(&mut self) {
        self.is_complete = true;
    }

    /// Says what negative numbers on the board stand for. Without this, a board that has one is refused.
    pub fn read_negatives_as(&mut self, meaning: Negatives) -> Result<(), Error> {
        match self.negatives.replace(meaning) {
            Some(earlier) if earlier != meaning => {
                Err(Error::new("the puzzle already says what negative numbers are").with_hint("keep one `negatives`"))
            }
            _ => Ok(()),
        }
    }

    /// Paths may turn at most `turns` times (`None` for any number), and use `margin` rings around the board.
    pub fn allow_paths(&mut self, turns: Option<usize>, margin: usize) -> Result<(), Error> {
        if std::mem::replace(&mut self.has_paths, true) {
            return Err(Error::new("the puzzle already says how tiles connect").with_hint("keep one `connect`"));
        }
        limits::MARGIN.check(margin)?;
        (self.rules.turns, self.rules.margin) = (turns, margin);
        Ok(())
    }

    /// Paths take these steps, in place of those between neighbours. Any change of step is a turn.
    pub fn take_steps(&mut self, steps: Vec<Cell>) -> Result<(), Error> {
        let steps: Vec<Cell> = steps.into_iter().unique().collect();
        if steps.is_empty() || steps.contains(&Cell::default()) {
            let hint = "write steps such as `directions + [(1, 1), (-1, -1)]`, and not (0, 0)";
            return Err(Error::new("a path needs steps that lead somewhere").with_hint(hint));
        }
        let lengths = steps.iter().flat_map(|step| [step.row, step.column, step.layer]).map(i32::unsigned_abs);
        limits::PATH_STEPS.check(steps.len()).and(limits::STEP_LENGTH.check(lengths.max().unwrap_or(0)))?;
        self.rules.steps = Some(steps);
        Ok(())
    }

    /// Tiles match if their labels are one of these pairs, either way round, and no longer because they are equal.
    pub fn match_by_table(&mut self, pairs: Vec<[String; 2]>) {
        self.rules.table.get_or_insert_default().extend(pairs);
    }

    /// Tiles with these labels count as equal.
    pub fn make_alike(&mut self, labels: Vec<String>) {
        self.rules.alike.push(labels);
    }

    /// After each removal, tiles in these cells slide. Several slides apply once each, in the order added.
    pub fn slide(&mut self, direction: Direction, cells: Vec<Cell>) {
        self.rules.gravity.push(Gravity { direction, cells });
    }

    /// A pair may be removed only if `allows` holds for the cells where its tiles now are, in reading order.
    pub fn only_pairs(&mut self, allows: impl Fn(Cell, Cell) -> bool + Send + Sync + 'static) {
        let allows = Arc::new(move |ends: Ends<'_>| allows(ends.cells[0], ends.cells[1]));
        self.rules.pair_filters.push(PairFilter { name: self.current.clone(), allows, reads_labels: false });
    }

    /// The goal is to join this one pair.
    pub fn aim_to_link(&mut self, from: Cell, to: Cell) -> Result<(), Error> {
        self.aim(Goal::Link(from, to))
    }

    /// The goal is to remove every tile.
    pub fn aim_to_clear(&mut self) -> Result<(), Error> {
        self.aim(Goal::Clear)
    }

    fn aim(&mut self, goal: Goal) -> Result<(), Error> {
        match self.goal.replace(goal) {
            Some(_) => Err(Error::new("the puzzle already has a goal").with_hint("keep one `link` or one `clear`")),
            None => Ok(()),
        }
    }
}
