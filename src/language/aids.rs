//! Statements such as `implied`, `pattern` and `prefer` are no part of a file's puzzle, so nothing that reads the
//! puzzle's rules can come upon them. They are evaluated only for a long search, for hints or for new puzzles, which
//! spares most puzzles the time.

use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::eval::Evaluator;
use super::{Params, ParsedFile, Sentence, shipped};
use crate::Error;
use crate::geometry::Grid;
use crate::kinds::Equipment;
use crate::model::logic::{Logic, Terms};
use crate::model::{Piece, Spanned};
use crate::syntax::{Aid, StatementForm};

/// What it takes to evaluate them later, just as the puzzle's own rules were.
pub(crate) struct Aids {
    file: ParsedFile,
    params: Params,
    fixed: Option<(String, Spanned)>,
    /// A file may have no grid.
    board: Option<(Arc<Grid>, Arc<[Piece]>)>,
}

impl Aids {
    /// `None` if the file has none. Those that the user wrote are evaluated once now, so that a mistake in them shows
    /// however easy the puzzle is.
    pub(super) fn of(evaluator: &Evaluator<'_>, equipment: &Equipment, terms: &Terms) -> Result<Option<Self>, Error> {
        let file = evaluator.file;
        if !file.statements().iter().any(|statement| matches!(statement.form, StatementForm::Aid { .. })) {
            return Ok(None);
        }
        let aids = Self {
            file: file.clone(),
            params: evaluator.params.clone(),
            fixed: evaluator.fixed.as_ref().map(|(name, value)| (name.to_string(), value.clone())),
            board: equipment.grid.cells().next().map(|_| (equipment.grid.clone(), equipment.pieces.clone())),
        };
        let users = [Aid::Implied, Aid::Try, Aid::Pattern].map(|aid| aids.written_by_user(aid)).concat();
        if !users.is_empty() {
            aids.evaluate(&users, terms)?;
        }
        Ok(Some(aids))
    }

    /// The positions of the statements of one sort.
    pub fn statements(&self, wanted: Aid) -> Vec<usize> {
        let forms = self.file.statements().iter().map(|statement| &statement.form);
        forms.positions(|form| matches!(form, StatementForm::Aid { aid, .. } if *aid == wanted)).collect()
    }

    /// As [`Self::statements`], without those of shipped puzzles, which the tests vouch for.
    pub fn written_by_user(&self, wanted: Aid) -> Vec<usize> {
        let mut statements = self.statements(wanted);
        statements.retain(|&index| !shipped::has(&self.file.statements()[index].span.source));
        statements
    }

    /// Whether any of them reads a definition of this name.
    pub fn read(&self, name: &str) -> bool {
        let statements = self.file.statements().iter().filter(|one| matches!(one.form, StatementForm::Aid { .. }));
        self.file.names_read_by(statements.filter(|one| !one.is_for_new_puzzles())).contains(name)
    }

    /// One rule for each of these statements. Its terms extend `terms`, which must have the puzzle's variables.
    pub fn evaluate(&self, statements: &[usize], terms: &Terms) -> Result<Logic, Error> {
        self.evaluator().aids(statements, terms.clone())
    }

    /// Every sentence that the `clue` statements with words allow, and terms that extend the puzzle's by theirs.
    pub fn sentences(&self, terms: &Terms) -> Result<(Vec<Sentence>, Terms), Error> {
        self.evaluator().sentences(&self.statements(Aid::Clue), terms.clone())
    }

    fn evaluator(&self) -> Evaluator<'_> {
        let mut evaluator = Evaluator::new(&self.file, &self.params);
        self.fixed.iter().for_each(|(name, value)| evaluator.fix(name, value.clone()));
        if let Some((grid, pieces)) = &self.board {
            evaluator.enter(&Rc::new(Equipment::new(grid.clone(), pieces.clone())));
        }
        evaluator
    }
}
