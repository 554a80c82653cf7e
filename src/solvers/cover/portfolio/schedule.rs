//! The schedule says when the other strategies start, how much they earn, and when they leave.
//!
//! The leader is the caller's own tree search, unless another strategy has been put in its place. It has a period of
//! grace, which each of its solutions lengthens, so an easy puzzle never builds a portfolio at all. After that the
//! others earn their shares of its work, but far less while its pace says that it will soon finish. They leave for
//! good once it has found many more solutions than any of them.

use std::convert::Infallible;

use super::strategies::{Purpose, Strategies, Strategy};
use crate::Solver;
use crate::solvers::cover::search::Search;
use crate::solvers::cover::{Engine, Stats, Unit, tuning};
use crate::solvers::{Account, Outcome, Portfolio, Turn};

/// By default the tree search is alone.
#[derive(Default)]
pub(in crate::solvers::cover) struct Schedule {
    state: State,
    /// The work that the leader may still do before the others earn any.
    grace: u64,
    pace: Pace,
    /// The leader's solutions.
    found: u64,
    /// Whether another strategy has taken the place of the caller's search.
    has_new_leader: bool,
    /// Of the strategies that have led, given a solution or finished.
    stats: Stats,
}

#[derive(Default)]
enum State {
    Waiting(Vec<Unit>, Purpose),
    Running(Box<Strategies>, Portfolio<Entrant>),
    #[default]
    Over,
}

struct Entrant {
    strategy: Strategy,
    /// It is built at its first turn, which may never come.
    search: Option<Box<dyn Search>>,
    nodes_reported: u64,
}

/// A solution of the engine's matrix.
pub(in crate::solvers::cover) struct Found {
    pub options: Vec<u32>,
    /// How many solutions it stands for, by symmetry.
    pub weight: u64,
}

impl Schedule {
    pub fn new(engine: &Engine, units: Vec<Unit>, purpose: Purpose) -> Self {
        let entries = engine.matrix().entry_count();
        let grace = tuning::TREE_HEAD_START + tuning::HEAD_START_PER_ENTRY * entries as u64;
        let mut schedule = Self { state: State::Waiting(units, purpose), grace, ..Self::default() };
        if engine.solver() == Solver::Learning {
            if let Some(portfolio) = schedule.started(engine) {
                portfolio.promote(|member| member.search.strategy == Strategy::Cdcl);
            }
            schedule.has_new_leader = true;
            schedule.stats.record(Strategy::Cdcl.method());
        } else if !engine.may_have_portfolio() {
            schedule.end();
        }
        schedule
    }

    /// For listing everything, where the others have already earned their shares of so much work.
    #[cfg(test)]
    pub fn with_lead(engine: &Engine, lead: u64) -> Self {
        let mut schedule = Self::new(engine, vec![Unit::root()], Purpose::Listing(0));
        schedule.note(engine, schedule.grace + lead, 0, 0.0);
        schedule
    }

    /// Whether another strategy may still get a turn.
    pub fn is_on(&self) -> bool {
        !matches!(self.state, State::Over)
    }

    /// Whether the caller's own search is to stop.
    pub fn has_new_leader(&self) -> bool {
        self.has_new_leader
    }

    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// Leaves the leader to go on alone.
    pub fn end(&mut self) {
        match &mut self.state {
            State::Running(_, portfolio) if self.has_new_leader => portfolio.dismiss_followers(),
            state => *state = State::Over,
        }
    }

    /// Leaves whichever search has found the most to go on alone.
    pub fn keep_the_best(&mut self) {
        if let State::Running(_, portfolio) = &mut self.state {
            let most = portfolio.most_found();
            if let Some(best) = portfolio.promote(|member| member.found == most && most > self.found) {
                best.search.iter_mut().for_each(|search| search.stop_restarting());
                self.has_new_leader = true;
            }
        }
        self.end();
    }

    /// The leader has done more work and found more solutions. `done` is the fraction of its tree that it has passed.
    pub fn note(&mut self, engine: &Engine, work: u64, solutions: u64, done: f64) {
        self.found = self.found.saturating_add(solutions);
        let most_of_another = if let State::Running(_, portfolio) = &self.state { portfolio.most_found() } else { 0 };
        if self.found >= most_of_another + tuning::WINNING_LEAD {
            return self.end();
        }
        self.pace.note(work, done);
        self.grace += tuning::GRACE_FOR_A_SOLUTION * solutions;
        let overdue = work.saturating_sub(self.grace);
        self.grace = self.grace.saturating_sub(work);
        let earned = overdue as f64 * if self.pace.will_end_soon() { tuning::SHARE_NEAR_THE_END } else { 1.0 };
        let by_leader = self.found;
        if overdue > 0
            && let Some(portfolio) = self.started(engine)
        {
            portfolio.earn(|found| if found > by_leader { earned * tuning::REWARD_FOR_LEADING } else { earned });
        }
    }

    /// Builds the portfolio if it is waiting. `None` if it has ended.
    fn started(&mut self, engine: &Engine) -> Option<&mut Portfolio<Entrant>> {
        if let State::Waiting(units, purpose) = &mut self.state {
            let strategies = Strategies::new(engine, std::mem::take(units), *purpose);
            let mut portfolio = Portfolio::following();
            for (strategy, share) in strategies.shares() {
                // A proof is likely to be quick or not to exist, so it gets its first turn at once.
                let is_proof = matches!(strategy, Strategy::Parity | Strategy::Weights) && self.grace == 0;
                let credit = if is_proof { tuning::FIRST_PROOF_TURN } else { -(strategies.work_to_start() as f64) };
                portfolio.join_with(Entrant { strategy, search: None, nodes_reported: 0 }, Account::new(share, credit));
            }
            self.state = State::Running(Box::new(strategies), portfolio);
        }
        if let State::Running(_, portfolio) = &mut self.state { Some(portfolio) } else { None }
    }

    /// Gives one strategy a turn, and says which. `None` if it is the turn of the caller's own search.
    pub fn turn(&mut self, engine: &Engine) -> Option<(Strategy, Turn<Found>)> {
        let State::Running(strategies, portfolio) = &mut self.state else { return None };
        let mut mover = None;
        let Ok(turn) = portfolio.take_turn(tuning::SHORTEST_TURN, |member| {
            let (entrant, is_leader) = (&mut member.search, member.account.is_none());
            let budget = member.account.map_or(u64::MAX, |account| account.credit()).min(tuning::STREAM_SLICE);
            let turn = entrant.run(strategies, budget);
            if is_leader || matches!(turn.outcome, Outcome::Solution(_) | Outcome::Finished) {
                self.stats.nodes += entrant.new_nodes();
                if member.found == 0 {
                    self.stats.record(entrant.strategy.method());
                }
            }
            if let Outcome::Solution(found) = &turn.outcome {
                member.found += found.weight;
            }
            mover = Some((entrant.strategy, is_leader));
            Ok::<_, Infallible>(turn)
        });
        let ((strategy, is_leader), turn) = mover.zip(turn)?;
        if is_leader && portfolio.members().len() > 1 {
            self.note(engine, turn.work, u64::from(turn.outcome.is_solution()), 0.0);
        }
        Some((strategy, turn))
    }
}

impl Entrant {
    fn run(&mut self, strategies: &Strategies, budget: u64) -> Turn<Found> {
        if self.search.is_none() {
            self.search = strategies.start(self.strategy);
        }
        let Some(search) = &mut self.search else { return Turn { outcome: Outcome::GaveUp, work: 0 } };
        let before = search.work();
        let outcome = search.advance(budget);
        Turn {
            outcome: outcome
                .map(|options| Found { options: strategies.whole_solution(options), weight: search.weight() }),
            work: search.work() - before + tuning::WORK_OF_A_TURN,
        }
    }

    /// Its nodes since this was last asked.
    fn new_nodes(&mut self) -> u64 {
        let nodes = self.search.as_ref().map_or(0, |search| search.nodes());
        nodes - std::mem::replace(&mut self.nodes_reported, nodes)
    }
}

/// How fast the leader has lately been getting through its tree. The first branches of a hopeless search are often
/// quick, so only the latest half or so of the work counts.
#[derive(Default)]
struct Pace {
    /// Each is the work so far and the fraction done: now, and at the two latest doublings of the work.
    now: (u64, f64),
    marks: [(u64, f64); 2],
}

impl Pace {
    fn note(&mut self, work: u64, done: f64) {
        self.now = (self.now.0 + work, done);
        if self.now.0 >= 2 * self.marks[1].0 {
            self.marks = [self.marks[1], self.now];
        }
    }

    fn will_end_soon(&self) -> bool {
        let ((work, done), (earlier_work, earlier_done)) = (self.now, self.marks[0]);
        let horizon = if work < tuning::SHORT_SEARCH { tuning::NEAR_END } else { tuning::NEAR_END_OF_A_LONG_SEARCH };
        let speed = (done - earlier_done) / (work - earlier_work).max(1) as f64;
        speed * horizon * work as f64 > (1.0 - done).max(0.0)
    }
}
