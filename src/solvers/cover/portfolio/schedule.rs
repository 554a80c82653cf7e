//! Whose turn it is. The leader is the caller's own search, unless a rival has been put in its place.

use super::strategies::{Purpose, Strategies, Strategy};
use crate::Solver;
use crate::solvers::cover::search::{Outcome, Search};
use crate::solvers::cover::{Engine, Stats, Unit, tuning};

/// The default has no rivals.
#[derive(Default)]
pub(in crate::solvers::cover) struct Portfolio {
    state: State,
    /// The work that the leader may still do before its rivals earn any.
    grace: u64,
    pace: Pace,
    /// The leader's solutions.
    found: u64,
    members: Vec<Member>,
    /// The rival that has taken the place of the caller's search.
    leader: Option<Strategy>,
    /// Of the rivals that have given a solution or finished.
    stats: Stats,
}

#[derive(Default)]
enum State {
    Waiting(Vec<Unit>, Purpose),
    Running(Box<Strategies>),
    #[default]
    Over,
}

struct Member {
    strategy: Strategy,
    share: f64,
    /// The work that it has earned and not done.
    credit: f64,
    search: Option<Box<dyn Search>>,
    found: u64,
    nodes_reported: u64,
}

/// What a rival did with its turn.
#[derive(Default)]
pub(in crate::solvers::cover) struct Turn {
    pub work: u64,
    /// With the number of solutions that it stands for.
    pub solution: Option<(Vec<u32>, u64)>,
    /// Whether that rival has now given every solution.
    pub is_finished: bool,
    /// Which rival it was.
    pub member: usize,
}

impl Portfolio {
    pub fn new(engine: &Engine, units: Vec<Unit>, purpose: Purpose) -> Self {
        let entries = engine.matrix().entry_count();
        let grace = tuning::TREE_HEAD_START + tuning::HEAD_START_PER_ENTRY * entries as u64;
        let mut portfolio = Self { state: State::Waiting(units, purpose), grace, ..Self::default() };
        if engine.solver() == Solver::Learning {
            portfolio.start(engine);
            portfolio.leader = Some(Strategy::Cdcl);
            portfolio.stats.methods.insert(Strategy::Cdcl.name().to_owned());
        } else if !engine.may_have_portfolio() {
            portfolio.end();
        }
        portfolio
    }

    /// A race to list everything, in which the rivals have already earned their shares of so much work.
    #[cfg(test)]
    pub fn with_lead(engine: &Engine, lead: u64) -> Self {
        let mut portfolio = Self::new(engine, vec![Unit::root()], Purpose::Listing(0));
        portfolio.note(engine, portfolio.grace + lead, 0, 0.0);
        portfolio
    }

    /// Whether a rival may still get a turn.
    pub fn is_on(&self) -> bool {
        !matches!(self.state, State::Over)
    }

    /// Whether the caller's own search is to stop.
    pub fn has_new_leader(&self) -> bool {
        self.leader.is_some()
    }

    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// Leaves the leader to go on alone.
    pub fn end(&mut self) {
        self.members.retain(|member| Some(member.strategy) == self.leader);
        if self.leader.is_none() {
            self.state = State::Over;
        }
    }

    /// Leaves whichever search has found the most to go on alone.
    pub fn keep_the_best(&mut self) {
        let best = self.members.iter_mut().max_by_key(|member| member.found);
        if let Some(best) = best.filter(|best| best.found > self.found) {
            best.search.iter_mut().for_each(|search| search.stop_restarting());
            self.leader = Some(best.strategy);
        }
        self.end();
    }

    /// The leader has done more work and found more solutions. `done` is the fraction of its tree that it has passed.
    pub fn note(&mut self, engine: &Engine, work: u64, solutions: u64, done: f64) {
        self.found = self.found.saturating_add(solutions);
        let best_other = self.members.iter().map(|member| member.found).max().unwrap_or(0);
        if self.found >= best_other + tuning::WINNING_LEAD {
            return self.end();
        }
        self.pace.note(work, done);
        self.grace += tuning::GRACE_FOR_A_SOLUTION * solutions;
        let overdue = work.saturating_sub(self.grace);
        self.grace = self.grace.saturating_sub(work);
        if overdue == 0 {
            return;
        }
        self.start(engine);
        let earned = overdue as f64 * if self.pace.will_end_soon() { tuning::SHARE_NEAR_THE_END } else { 1.0 };
        for member in &mut self.members {
            let reward = if member.found > self.found { tuning::REWARD_FOR_LEADING } else { 1.0 };
            member.credit += earned * member.share * reward;
        }
    }

    fn start(&mut self, engine: &Engine) {
        let State::Waiting(units, purpose) = &mut self.state else { return };
        let strategies = Strategies::new(engine, std::mem::take(units), *purpose);
        let member = |(strategy, share)| {
            // A proof is likely to be quick or not to exist, so it gets its first turn at once.
            let is_proof = matches!(strategy, Strategy::Parity | Strategy::Weights) && self.grace == 0;
            let credit = if is_proof { tuning::FIRST_PROOF_TURN } else { -(strategies.work_to_start() as f64) };
            Member { strategy, share, credit, search: None, found: 0, nodes_reported: 0 }
        };
        self.members = strategies.shares().into_iter().map(member).collect();
        self.state = State::Running(Box::new(strategies));
    }

    /// Gives one rival a turn. `None` if it is the turn of the caller's own search.
    pub fn turn(&mut self, engine: &Engine) -> Option<Turn> {
        let State::Running(strategies) = &self.state else { return None };
        let leading = self.members.iter().position(|member| Some(member.strategy) == self.leader);
        let is_due = |member: &Member| member.credit >= tuning::SHORTEST_TURN && Some(member.strategy) != self.leader;
        let index = self.members.iter().position(is_due).or(leading)?;
        let (member, is_leader) = (&mut self.members[index], Some(index) == leading);
        member.search = member.search.take().or_else(|| strategies.start(member.strategy));
        let mut turn = Turn { member: member.strategy as usize, ..Turn::default() };
        let Some(search) = &mut member.search else {
            self.members.remove(index);
            return Some(turn);
        };

        let budget = if is_leader { tuning::STREAM_SLICE } else { tuning::STREAM_SLICE.min(member.credit as u64) };
        let before = search.work();
        let step = search.advance(budget);
        turn.work = search.work() - before + tuning::WORK_OF_A_TURN;
        member.credit -= turn.work as f64;
        if is_leader || matches!(step, Outcome::Solution(_) | Outcome::Finished) {
            self.stats.nodes += search.nodes() - std::mem::replace(&mut member.nodes_reported, search.nodes());
            if member.found == 0 {
                self.stats.methods.insert(member.strategy.name().to_owned());
            }
        }
        match step {
            Outcome::Solution(options) => {
                member.found += search.weight();
                turn.solution = Some((strategies.whole_solution(options), search.weight()));
            }
            Outcome::Paused => {}
            Outcome::Finished => turn.is_finished = true,
            Outcome::GaveUp => _ = self.members.remove(index),
        }
        if is_leader && self.members.len() > 1 {
            self.note(engine, turn.work, u64::from(turn.solution.is_some()), 0.0);
        }
        Some(turn)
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
