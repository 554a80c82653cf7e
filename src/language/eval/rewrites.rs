//! Evaluates the lists and the cells of a rewrite, once for each round of its `for`.

use itertools::Itertools;

use super::equality::spelling;
use super::evaluator::Evaluator;
use super::loops::Round;
use super::workspace::cell;
use crate::geometry::Cell;
use crate::kinds::Equipment;
use crate::model::{Piece, Value};
use crate::syntax::{Expr, Movement};
use crate::{Error, message};

/// The lists are equally long. They have the index of a piece, or `None` for a free cell.
pub(in crate::language) struct RewriteRound<'a> {
    pub before: &'a [Option<usize>],
    pub after: &'a [Option<usize>],
    /// `None` for every line of cells.
    pub cells: Option<&'a [Cell]>,
}

impl Evaluator<'_> {
    /// `after` is the statement's.
    pub fn rewrite_rounds(
        &mut self,
        movement: &Movement,
        after: &Expr,
        equipment: &Equipment,
        take: &mut dyn FnMut(RewriteRound<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut round = |this: &mut Self| {
            let (before, outcome) = (this.occupants(&movement.first, equipment)?, this.occupants(after, equipment)?);
            let has_length = |length: usize, expr: &Expr| {
                let error = || Error::new(message!("rewrite-lengths", length, wanted = before.len()));
                if length == before.len() {
                    Ok(())
                } else {
                    Err(error().with_hint(message!("rewrite-lengths-hint")).at(&expr.span))
                }
            };
            has_length(outcome.len(), after)?;
            let mut cells = None;
            if let Some(expr) = &movement.cells {
                let listed = cells.insert(this.cells_in_order(expr).map_err(|error| error.at(&expr.span))?);
                has_length(listed.len(), expr)?;
                if let Some(cell) = listed.iter().duplicates().next() {
                    let error = Error::new(message!("rewrite-cell-twice", cell = cell.as_typed()));
                    return Err(error.with_hint(message!("rewrite-cell-twice-hint")).at(&expr.span));
                }
            }
            take(RewriteRound { before: &before, after: &outcome, cells: cells.as_deref() })
        };
        self.run(&movement.clauses, 1, &mut Round { body: &mut round, is_rule: false })
    }

    fn cells_in_order(&mut self, expr: &Expr) -> Result<Vec<Cell>, Error> {
        match self.evaluate(expr)? {
            Value::Pair(only) => Ok(vec![only]),
            list => self.work.entries(&list)?.items.iter().map(cell).collect(),
        }
    }

    fn occupants(&mut self, expr: &Expr, equipment: &Equipment) -> Result<Vec<Option<usize>>, Error> {
        let value = self.evaluate(expr)?;
        if !value.is_list() {
            return Err(Error::new(message!("rewrite-needs-lists"))
                .with_hint(message!("rewrite-example"))
                .at(&expr.span));
        }
        let occupant =
            |entry: &Value| {
                let name = spelling(entry)?;
                match equipment.piece(&name) {
                    _ if matches!(&*name, "0" | ".") => Ok(None),
                    Some(index) if equipment.pieces[index].largest_size() == 1 => Ok(Some(index)),
                    Some(_) => Err(Error::new(message!("rewrite-of-large-piece", name = &*name))
                        .with_hint(message!("slide-example"))),
                    None => Err(Error::new(message!("no-such-piece", name = &*name))
                        .with_suggestion(&name, equipment.pieces.iter().map(Piece::name))),
                }
            };
        let entries = self.work.entries(&value)?;
        entries.items.iter().map(occupant).try_collect().map_err(|error: Error| error.at(&expr.span))
    }
}
