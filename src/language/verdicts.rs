//! Remembers what the rules of a linking file have said of moves, since evaluating one takes far longer than finding a path.
//!
//! A rule's verdict follows from the two cells and from the answers to what it asks, such as whether a neighbour is
//! empty. So each pair of cells has a tree of those questions, and a move that gives the same answers has the same verdict.

use rustc_hash::FxHashMap;

use super::eval::Question;
use crate::Cell;
use crate::solvers::linking::{Board, Move, Square};

/// All are forgotten beyond this many, which take some tens of megabytes.
const MOST_NODES: usize = 1 << 19;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Way {
    /// The position of a rule, and the ends of a move.
    Root(usize, [Cell; 2]),
    /// The number of a node, and an answer to its question.
    Branch(usize, usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Node {
    Asks(Question),
    Says(bool),
}

#[derive(Default)]
pub(super) struct Verdicts {
    /// Each with its number.
    nodes: FxHashMap<Way, (usize, Node)>,
    /// Boards number their labels in different ways.
    labels: FxHashMap<Box<str>, usize>,
}

impl Verdicts {
    pub fn recall(&mut self, rule: usize, board: &Board, step: &Move) -> Option<bool> {
        let mut way = Way::Root(rule, step.ends());
        loop {
            match *self.nodes.get(&way)? {
                (_, Node::Says(verdict)) => return Some(verdict),
                (number, Node::Asks(question)) => way = Way::Branch(number, self.answer(question, board, step)),
            }
        }
    }

    pub fn remember(&mut self, rule: usize, board: &Board, step: &Move, questions: &[Question], verdict: bool) {
        if self.nodes.len() > MOST_NODES {
            *self = Self::default();
        }
        let mut way = Way::Root(rule, step.ends());
        for node in questions.iter().copied().map(Node::Asks).chain([Node::Says(verdict)]) {
            let fresh = (self.nodes.len(), node);
            match *self.nodes.entry(way).or_insert(fresh) {
                (number, known @ Node::Asks(question)) if known == node => {
                    way = Way::Branch(number, self.answer(question, board, step))
                }
                _ => return,
            }
        }
    }

    fn answer(&mut self, question: Question, board: &Board, step: &Move) -> usize {
        match question {
            Question::Length => step.path().len(),
            Question::Turns => step.turns(),
            Question::Tile(cell) => match board.square(cell) {
                Square::Empty => 0,
                Square::Wall => 1,
                Square::Tile(label) => self.labels.get(label).copied().unwrap_or_else(|| {
                    let number = 2 + self.labels.len();
                    self.labels.insert(label.into(), number);
                    number
                }),
            },
        }
    }
}
