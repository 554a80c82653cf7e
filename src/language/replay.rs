//! Checks a linking solution by replaying it with the rules' own plain checks. No search code is involved.

use itertools::Itertools;

use super::Linking;
use crate::solvers::linking::{Board, Move, Square, after_removal};
use crate::{Violation, message};

impl Linking {
    pub fn verify(&self, moves: &[Move]) -> Result<(), Violation> {
        let mut board = self.board.clone();
        for (step, number) in moves.iter().zip(1..) {
            let rules = || {
                self.constraints
                    .iter()
                    .try_for_each(|constraint| constraint.blame(constraint.rule.check_move(&board, step)))
            };
            let numbered = |violation: Violation| Violation {
                message: message!("in-move", number, fault = violation.message),
                ..violation
            };
            self.check_pair(&board, step).and_then(|()| rules()).map_err(numbered)?;
            self.move_rules.iter().try_for_each(|rule| rule.check(&board, step)).map_err(numbered)?;
            board = after_removal(&board, &self.rules, step.ends());
        }
        self.constraints.iter().try_for_each(|constraint| constraint.blame(constraint.rule.check_end(&board, moves)))
    }

    /// What holds in every linking puzzle: a path of empty cells, one beside the next, joins two tiles that match.
    fn check_pair(&self, board: &Board, step: &Move) -> Result<(), Violation> {
        let (path, ends) = (step.path(), step.ends());
        let [Square::Tile(first), Square::Tile(second)] = ends.map(|cell| board.square(cell)) else {
            return Err(Violation::new(message!("path-without-tiles"), ends));
        };
        if path.len() < 2 || !path.iter().all_unique() {
            return Err(Violation::new(message!("path-crosses-itself"), ends));
        }
        if !self.are_matched(first, second) {
            return Err(Violation::new(message!("tiles-differ", first, second), ends));
        }
        let jumps = path.iter().tuple_windows().filter(|&(&from, &to)| !self.rules.allows_step(board, from, to));
        Violation::unless_none(message!("path-jumps"), jumps.map(|(_, &to)| to))?;
        Violation::unless_none(
            message!("path-blocked"),
            path[1..path.len() - 1].iter().copied().filter(|&cell| board.square(cell) != Square::Empty),
        )
    }

    fn are_matched(&self, first: &str, second: &str) -> bool {
        let Some(table) = &self.rules.table else { return self.are_alike(first, second) };
        let is_pair = |one: &str, other: &str| self.are_alike(first, one) && self.are_alike(second, other);
        table.iter().any(|[one, other]| is_pair(one, other) || is_pair(other, one))
    }

    fn are_alike(&self, first: &str, second: &str) -> bool {
        let mut equal = vec![first];
        let mut groups = self.rules.alike.iter().collect_vec();
        while let Some(index) =
            groups.iter().position(|group| group.iter().any(|label| equal.contains(&label.as_str())))
        {
            equal.extend(groups.swap_remove(index).iter().map(String::as_str));
        }
        equal.contains(&second)
    }
}
