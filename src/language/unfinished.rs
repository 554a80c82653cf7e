//! What can be said of a file's clues while they are being entered, and do not yet make a puzzle.

use super::clues::Labels;
use super::eval::Evaluator;
use super::{ParamType, Params, ParsedFile, build};
use crate::Error;
use crate::syntax::{ClueDeclaration, Expr, GridShape, Statement, StatementForm};

/// Where the size of the grid comes from.
pub(crate) enum Sizing<'a> {
    Clues,
    /// The `int` params that are its rows and its columns.
    Params([&'a str; 2]),
    Fixed,
}

impl ParsedFile {
    /// The size of the grid, if that can be made. The clues need not fit it.
    pub fn grid_size(&self, params: &Params) -> Option<[usize; 3]> {
        build::grid(&mut Evaluator::new(self, params)).ok().map(|grid| grid.size())
    }

    /// The labels that a clue may have on a grid of this size.
    pub fn labels_on(&self, clue: &ClueDeclaration, params: &Params, size: [usize; 3]) -> Result<Labels, Error> {
        Evaluator::new(self, params).labels_on(clue, size)
    }

    pub fn sizing(&self) -> Sizing<'_> {
        let is_grid = |statement: &&Statement| matches!(statement.form, StatementForm::Grid { .. });
        let Some(grid) = self.statements().iter().find(is_grid) else { return Sizing::Clues };
        let read = self.names_read_by([grid]);
        if self.clues().any(|(param, _)| read.contains(&*param.name.text)) {
            return Sizing::Clues;
        }
        let int_param = |side: &Expr| match self.param(side.as_word()?.text) {
            Ok((param, ParamType::Int)) => Some(&*param.name.text),
            _ => None,
        };
        match &grid.form {
            StatementForm::Grid { shape: GridShape::Size(sides), .. } if sides.len() == 2 => {
                let names = int_param(&sides[0]).zip(int_param(&sides[1]));
                names.map_or(Sizing::Fixed, |names| Sizing::Params(names.into()))
            }
            _ => Sizing::Fixed,
        }
    }
}
