//! Checks a deduction link by link, by asking plain backtracking whether the opposite of each claim is possible.

use itertools::Itertools;

use super::backtracking::Model;
use crate::solvers::cdcl::Lit;
use crate::tasks::explain::board::Board;
use crate::tasks::explain::deduction::{Deduction, Inference, Proof};
use crate::tasks::explain::reasoner::{Reasoner, Source};
use crate::{Role, Solution};

pub(super) struct Checker<'a> {
    name: &'a str,
    board: &'a Board,
    model: Model<'a>,
    solution: &'a Solution,
    /// The plain marks that have been checked.
    seen: Vec<Lit>,
    asked: usize,
    unanswered: usize,
}

impl<'a> Checker<'a> {
    pub fn new(name: &'a str, board: &'a Board, model: Model<'a>, solution: &'a Solution) -> Self {
        Self { name, board, model, solution, seen: Vec::new(), asked: 0, unanswered: 0 }
    }

    /// The reasoner is about to take the deduction.
    pub fn check(&mut self, reasoner: &Reasoner, deduction: &Deduction, position: &Solution) {
        let (board, name) = (self.board, self.name);
        assert!(deduction.lits().all(|lit| !reasoner.knows(lit) && board.is_sayable(lit)), "{name}: nothing new");
        for ground in deduction.grounds().into_iter().filter(|&ground| board.fact(ground).is_some()) {
            match reasoner.source(ground) {
                Source::Entry | Source::Told => {}
                Source::Seen if self.seen.contains(&ground) => {}
                Source::Seen => {
                    let houses = board.tallies.seen_by(!ground).filter_map(|tally| tally.instance).collect_vec();
                    self.refute(&board.selectors_of(&houses), Some(!ground), position);
                    self.seen.push(ground);
                }
                _ => panic!("{name}: a step reads a mark that no step has made"),
            }
        }
        match &deduction.proof {
            Proof::Chain(links) => self.check_chain(deduction, links, position),
            _ => deduction
                .findings
                .iter()
                .for_each(|finding| self.refute(&finding.grounds, Some(!finding.lit), position)),
        }
    }

    /// Each link uses only what stands when it is reached, and the last refutes the opposite of the finding.
    fn check_chain(&mut self, deduction: &Deduction, links: &[Inference], position: &Solution) {
        let (mut standing, mut starts) = (deduction.grounds(), Vec::new());
        for link in links {
            assert!(link.grounds.iter().all(|ground| standing.contains(ground)), "{}: a link is missing", self.name);
            match link.role {
                Role::Supposes => starts.push(standing.len()),
                Role::Follows => {
                    link.claims.iter().for_each(|&claim| self.refute(&link.grounds, Some(!claim), position))
                }
                Role::Breaks => {
                    self.refute(&link.grounds, None, position);
                    let start = starts.pop().unwrap();
                    assert_eq!(link.claims, [!standing[start]], "{}", self.name);
                    standing.truncate(start);
                }
            }
            standing.extend(&link.claims);
        }
        assert!(starts.is_empty() && deduction.lits().eq(links.last().unwrap().claims.clone()), "{}", self.name);
    }

    /// The instances and facts among some grounds cannot hold in the position, together with one more fact.
    fn refute(&mut self, grounds: &[Lit], opposite: Option<Lit>, position: &Solution) {
        let board = self.board;
        let facts = grounds.iter().copied().filter(|&lit| board.fact(lit).is_some()).chain(opposite);
        let further = facts.map(|lit| self.model.term_of(board, lit)).collect_vec();
        let instances = board.instances_among(grounds);
        let answer = self.model.allows(&instances, &further, position, self.solution);
        let cells = opposite.map(|lit| &board.slot_of(lit).cells);
        assert_ne!(
            answer,
            Some(true),
            "{}: instances {instances:?} do not settle {cells:?} in {position:?}",
            self.name
        );
        (self.asked, self.unanswered) = (self.asked + 1, self.unanswered + usize::from(answer.is_none()));
    }

    /// The checks mean little unless nearly all were carried through.
    pub fn finish(self) {
        assert!(5 * self.unanswered <= self.asked, "{}: {} of {} unanswered", self.name, self.unanswered, self.asked);
    }
}
