//! In a portfolio, several searches of one problem take turns on one thread, until one of them has the answer (Gomes
//! and Selman, 2001).
//!
//! Searches of a hard problem differ in speed by orders of magnitude, and it is seldom known in advance which will
//! win. Giving each a fixed share of the work costs a small factor at worst. One search *leads*. For the work that it
//! does, every other earns its share as credit, and takes a turn when it has enough. With a share of 0.5 and a head
//! start of 10 million for the leader, a search first runs after about 10 ms, and has a third of the time from then on.
//!
//! To add a search, give it an [`Outcome`], and [`Portfolio::join`] it. A search that is not complete, such as one
//! under a stronger rule than was asked for, ends with [`Outcome::GaveUp`] and never with [`Outcome::Finished`].
//! The portfolio only keeps the accounts. Its owner runs each turn, and so can lend the searches whatever they share.

use super::Outcome;

/// The work that a search has earned by another's, and has not yet done.
#[derive(Clone, Copy)]
pub(crate) struct Account {
    /// What it earns for one unit of the other's work.
    share: f64,
    credit: f64,
}

impl Account {
    /// A search that opens with a negative `credit` has to wait until that is paid off.
    pub fn new(share: f64, credit: f64) -> Self {
        Self { share, credit }
    }

    pub fn earn(&mut self, work_of_the_other: f64) {
        self.credit += work_of_the_other * self.share;
    }

    pub fn spend(&mut self, work: u64) {
        self.credit -= work as f64;
    }

    /// It is 0 for a search that is in debt.
    pub fn credit(&self) -> u64 {
        self.credit as u64
    }
}

pub(crate) struct Member<T> {
    pub search: T,
    /// How many solutions it has given.
    pub found: u64,
    /// The leader has none, because it may always run.
    pub account: Option<Account>,
}

/// What a search did with one turn.
pub(crate) struct Turn<S = ()> {
    pub outcome: Outcome<S>,
    pub work: u64,
}

/// `T` is a search, or the name of one that the owner keeps.
pub(crate) struct Portfolio<T> {
    members: Vec<Member<T>>,
    /// The leader's work is paid for in whole rounds of this much, so that no search is forever losing its place.
    round: u64,
    leaders_work: u64,
    work: u64,
}

impl<T> Portfolio<T> {
    /// The searches swap after about `round` work. Use [`Self::advance`] to run them.
    pub fn led_by(search: T, round: u64) -> Self {
        Self { members: vec![Member { search, found: 0, account: None }], round, ..Self::following() }
    }

    /// For a leader that the owner runs itself, as it must if that has threads or can be saved. The owner tells the
    /// others what they [earn](Self::earn), and runs them with [`Self::take_turn`].
    pub fn following() -> Self {
        Self { members: Vec::new(), round: 1, leaders_work: 0, work: 0 }
    }

    /// Adds a search that does `share` work for each unit of the leader's, once the leader has had its head start.
    /// With no head start, the new search goes first.
    pub fn join(&mut self, search: T, share: f64, head_start: u64) {
        self.join_with(search, Account::new(share, share * (self.round as f64 - head_start as f64)));
    }

    pub fn join_with(&mut self, search: T, account: Account) {
        self.members.push(Member { search, found: 0, account: Some(account) });
    }

    pub fn members(&self) -> &[Member<T>] {
        &self.members
    }

    /// Of all the turns so far.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Once a search has finished, this is the number of solutions.
    pub fn most_found(&self) -> u64 {
        self.members.iter().map(|member| member.found).max().unwrap_or(0)
    }

    /// Makes the first search that is `chosen` the leader, and returns it. Any earlier leader becomes a follower.
    pub fn promote(&mut self, chosen: impl FnMut(&Member<T>) -> bool) -> Option<&mut T> {
        let index = self.members.iter().position(chosen)?;
        for member in &mut self.members {
            member.account.get_or_insert(Account::new(1.0, 0.0));
        }
        self.members[index].account = None;
        Some(&mut self.members[index].search)
    }

    /// Leaves the leader to go on alone.
    pub fn dismiss_followers(&mut self) {
        self.dismiss(|member| member.account.is_some());
    }

    /// Ends the searches that are `chosen`.
    pub fn dismiss(&mut self, mut chosen: impl FnMut(&Member<T>) -> bool) {
        self.members.retain(|member| !chosen(member));
    }

    /// Pays each follower its share of the leader's work, which may count for more with one that has found more.
    pub fn earn(&mut self, work_by_found: impl Fn(u64) -> f64) {
        for Member { found, account, .. } in &mut self.members {
            account.iter_mut().for_each(|account| account.earn(work_by_found(*found)));
        }
    }

    /// Runs the first follower that has at least `least_credit`, or else the leader, and charges it for its work.
    /// A search that gives up leaves. `None` if there is no search to run.
    pub fn take_turn<S, E>(
        &mut self,
        least_credit: u64,
        run: impl FnOnce(&mut Member<T>) -> Result<Turn<S>, E>,
    ) -> Result<Option<Turn<S>>, E> {
        let is_due = |member: &Member<T>| member.account.is_some_and(|account| account.credit() >= least_credit);
        let leader = || self.members.iter().position(|member| member.account.is_none());
        let Some(index) = self.members.iter().position(is_due).or_else(leader) else { return Ok(None) };
        let turn = run(&mut self.members[index])?;
        self.work += turn.work;
        match &mut self.members[index].account {
            Some(account) => account.spend(turn.work),
            None => self.leaders_work += turn.work,
        }
        if matches!(turn.outcome, Outcome::GaveUp) {
            self.members.remove(index);
        }
        Ok(Some(turn))
    }

    /// Goes on until any search has a solution or finishes, or for about `budget` more work. `run` gives a search one
    /// turn, of about the work that it is told. Two searches may well give the same solution.
    pub fn advance<S, E>(
        &mut self,
        budget: u64,
        mut run: impl FnMut(&mut T, u64) -> Result<Turn<S>, E>,
    ) -> Result<Outcome<S>, E> {
        let limit = self.work.saturating_add(budget);
        while let Some(left @ 1..) = limit.checked_sub(self.work) {
            let (budget, before) =
                (if self.members.len() > 1 { left.min(self.round) } else { left }, self.leaders_work);
            let turn = self.take_turn(1, |member| {
                run(&mut member.search, budget).inspect(|turn| member.found += u64::from(turn.outcome.is_solution()))
            })?;
            let Some(Turn { outcome, .. }) = turn else { return Ok(Outcome::GaveUp) };
            if self.members.len() > 1 {
                let paid = (self.leaders_work / self.round - before / self.round) * self.round;
                self.earn(|_| paid as f64);
            }
            match outcome {
                Outcome::Solution(_) | Outcome::Finished => return Ok(outcome),
                // If it was the leader that gave up, nothing would be earned any more.
                Outcome::GaveUp if self.members.iter().all(|member| member.account.is_some()) => {
                    _ = self.promote(|_| true)
                }
                Outcome::GaveUp | Outcome::Paused => {}
            }
        }
        Ok(Outcome::Paused)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each search is a letter. It pauses until its `last` turn, which has the outcome `end`.
    fn turns(mut portfolio: Portfolio<char>, budget: u64, ends: &[(char, usize, Outcome)]) -> (String, Outcome) {
        let mut order = String::new();
        let outcome = portfolio.advance(budget, |&mut name, budget| {
            order.push(name);
            let end = ends.iter().find(|&&(own, last, _)| own == name && order.matches(name).count() == last);
            Ok::<_, ()>(Turn { outcome: end.map_or(Outcome::Paused, |&(.., end)| end), work: budget.min(10) })
        });
        (order, outcome.unwrap())
    }

    fn pair(share: f64, head_start: u64) -> Portfolio<char> {
        let mut portfolio = Portfolio::led_by('a', 10);
        portfolio.join('b', share, head_start);
        portfolio
    }

    #[test]
    fn searches_work_by_their_shares_after_the_head_start() {
        assert_eq!(turns(pair(1.0, 0), 60, &[]), ("bababa".into(), Outcome::Paused));
        assert_eq!(turns(pair(0.5, 30), 100, &[]).0, "aaabaabaab");
    }

    #[test]
    fn the_first_to_finish_ends_it() {
        assert_eq!(turns(pair(1.0, 0), 1000, &[('b', 2, Outcome::Finished)]), ("bab".into(), Outcome::Finished));
    }

    #[test]
    fn a_search_that_gives_up_proves_nothing() {
        let ends = [('a', 1, Outcome::GaveUp), ('b', 4, Outcome::Solution(()))];
        assert_eq!(turns(pair(1.0, 0), 1000, &ends), ("babbb".into(), Outcome::Solution(())));
        let ends = [('a', 1, Outcome::GaveUp), ('b', 1, Outcome::GaveUp)];
        assert_eq!(turns(pair(1.0, 0), 1000, &ends), ("ba".into(), Outcome::GaveUp));
    }
}
