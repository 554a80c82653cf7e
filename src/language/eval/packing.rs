//! Rules read where pieces lie through `covered`, `piece`, `together` and `copies`. Each gives terms that a packing's
//! placements settle.

use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::equality::spelling;
use super::words::Given;
use super::workspace::Workspace;
use crate::Error;
use crate::base::text::suggestion;
use crate::geometry::Cell;
use crate::kinds::Equipment;
use crate::model::Piece;
use crate::model::logic::{Label, Places, Term};
use crate::model::value::Table;
use crate::model::value::Value;
use crate::model::value::{Map, Sites};

impl Workspace {
    fn packing(&self, word: &str) -> Result<Rc<Equipment>, Error> {
        self.board.equipment.clone().filter(|equipment| !equipment.pieces.is_empty()).ok_or_else(|| {
            Error::new(format!("`{word}` reads where pieces lie, and there are none yet"))
                .with_hint("add a line such as `piece L { #. / ## }`, and use this in a `rule`")
        })
    }

    /// `covered`, `piece` or `together`.
    pub fn packing_word(&mut self, word: &str) -> Result<Value, Error> {
        let equipment = self.packing(word)?;
        let grid = &equipment.grid;
        self.spend_on_values(grid.volume() * grid.lattice().directions().len())?;
        crate::base::limits::VARIABLES.check(grid.volume())?;
        if word == "together" {
            let links: Arc<[[Cell; 2]]> = grid.links().into();
            crate::base::limits::VARIABLES.check(links.len())?;
            let values = links.iter().map(|&[a, b]| Value::Condition(self.terms.together(a, b))).collect();
            return Ok(Map::new(Sites::new(Places::Links(links)), values).into());
        }
        let values = match word {
            "covered" => grid.cells().map(|cell| Value::Condition(self.terms.covered(cell))).collect(),
            _ => self.piece_names(&equipment)?,
        };
        Ok(Map::new(Sites::new(Places::Cells(grid.cells().collect())), values).into())
    }

    /// For each cell, the name of the piece on it, or 0.
    fn piece_names(&mut self, equipment: &Equipment) -> Result<Vec<Value>, Error> {
        let names = equipment.pieces.iter().map(|piece| Label::read(piece.name()));
        let labels = [Label::Number(0)].into_iter().chain(names).collect_vec();
        let is_own_position = labels.iter().zip(0..).all(|(label, position)| *label == Label::Number(position));
        let table = Arc::new(Table(labels.iter().cloned().collect()));
        let mut values = Vec::new();
        for cell in equipment.grid.cells() {
            let mut term = self.terms.piece_at(cell, equipment.pieces.len());
            // A piece that is named 0 shares the entry for no piece.
            if table.0.len() < labels.len() {
                let position = |label| table.0.get_index_of(label).unwrap_or(0) as i64;
                term = self.translated(term, (0..).zip(labels.iter().map(position)).collect())?;
            }
            values.push(if is_own_position { self.amount(term) } else { self.coded(term, &table) });
        }
        Ok(values)
    }
}

/// Of one piece, or of a list of them together.
pub(super) fn copies(work: &mut Workspace, given: &Given) -> Result<Value, Error> {
    let equipment = work.packing("copies")?;
    let names = if given[0].is_list() { work.contents(&given[0])?.items.clone() } else { vec![given[0].clone()] };
    let mut parts: Vec<(i64, Term)> = Vec::new();
    for value in &names {
        let name =
            spelling(value).map_err(|_| value.not_a_known("a piece's name", "write `copies(L)` for a piece L"))?;
        let Some(index) = equipment.piece(&name) else {
            let hint = suggestion(&name, equipment.pieces.iter().map(Piece::name));
            return Err(value.blamed(Error::new(format!("there is no piece `{name}`")).with_hint(hint)));
        };
        let piece = &equipment.pieces[index];
        let smallest = piece.orientations.iter().map(|lying| lying.cells.len()).min().unwrap_or(1);
        let most = (*piece.count().end()).min(equipment.grid.volume() / smallest);
        parts.push((1, work.terms.copies(index, most)));
    }
    let total = work.terms.sum(parts.into_iter().unique(), 0)?;
    Ok(work.amount(total))
}
