//! The `show` statements that colour cells.

use itertools::Itertools;

use crate::Error;
use crate::language::eval::workspace::Workspace;
use crate::model::Colour;
use crate::model::logic::{Label, Show, Sort};
use crate::model::value::Value;

pub(super) type Palette = Vec<(Label, Colour)>;

pub(super) fn colour(value: &Value) -> Result<Colour, Error> {
    let label = value.as_label().ok_or_else(|| value.not_a_known("a colour", "write one such as `\"orange\"`"))?;
    Colour::parse(&label.to_string()).map_err(|error| value.blamed(error))
}

fn is_blank(label: &Label) -> bool {
    match label {
        Label::Number(number) => *number == 0,
        Label::Text(text) => matches!(&**text, "" | "."),
    }
}

impl Workspace {
    pub(super) fn fill(&mut self, value: &Value, colour: Colour) -> Result<Show, Error> {
        let (cells, unknown) = self.marked_cells(value)?;
        let cells = cells.into_iter().map(|(cell, term)| (cell, self.is_not_zero(term))).collect();
        Ok(Show::Fills { cells, colours: vec![None, Some(colour)], unknown })
    }

    pub(super) fn palette(&mut self, entries: &Value) -> Result<Palette, Error> {
        let entry = |entry: &Value| {
            let mismatch = || entry.mismatch("a label and its colour", "write one such as `[\"r\", \"red\"]`");
            let Value::List(both) = entry else { return Err(mismatch()) };
            let [label, look] = &both.items[..] else { return Err(mismatch()) };
            Ok((label.as_label().ok_or_else(mismatch)?, colour(look)?))
        };
        self.entries(entries)?.items.iter().map(entry).collect()
    }

    pub(super) fn fills(&mut self, value: &Value, palette: Option<&Palette>) -> Result<Show, Error> {
        let mismatch = || {
            Error::new("`fills` needs a map with a colour for each cell")
                .with_hint("give colours such as `\"orange\"`, or for one colour write `as fill(\"orange\")`")
        };
        let Value::Map(map) = value else { return Err(mismatch()) };
        let (grid, cells) = (self.board.grid()?, map.sites.cells().ok_or_else(mismatch)?);
        let as_label = |value: &Value| if let Value::Truth(false) = value { Value::Number(0) } else { value.clone() };
        let values = self.contents(value)?.items.iter().map(as_label).collect_vec();
        if let Some(palette) = palette {
            // With text among them, even numbers become positions in a table.
            let (terms, table) = self.comparable(&[&values[..], &[Value::text(".")]].concat())?;
            let colour = |label: &Label| palette.iter().find(|(own, _)| own == label).map(|&(_, colour)| colour);
            let colours = table.iter().flat_map(|table| &table.0).map(colour).collect();
            let cells = cells.iter().copied().zip(terms).filter(|&(cell, _)| grid.contains(cell)).collect();
            return Ok(Show::Fills { cells, colours, unknown: map.unknown });
        }
        let (terms, table) = self.comparable(&values)?;
        let colours = match table.map(|table| table.sort()) {
            Some(Sort::Text(labels)) => {
                let colour = |label: &Label| (!is_blank(label)).then(|| Colour::parse(&label.to_string())).transpose();
                labels.iter().map(colour).try_collect()?
            }
            _ if terms.iter().all(|&term| self.terms.as_constant(term) == Some(0)) => vec![None],
            _ => return Err(mismatch()),
        };
        let cells = cells.iter().copied().zip(terms).filter(|&(cell, _)| grid.contains(cell)).collect();
        Ok(Show::Fills { cells, colours, unknown: map.unknown })
    }
}
