//! A `show` statement becomes a description of what to draw. Whatever in it depends on the solution stays a term until
//! there is one.

use std::sync::Arc;

use itertools::Itertools;

use super::evaluator::Evaluator;
use super::workspace::{Workspace, as_cell};
use crate::Error;
use crate::base::text::{plural, suggestion};
use crate::geometry::Cell;
use crate::model::logic::{BorderStyle, Label, LabelStyle, PathStyle, Place, Places, Show, Side, Sort, Term, TermForm};
use crate::model::value::Map;
use crate::model::value::Value;
use crate::syntax::{Expr, ShowStyle};

#[derive(Clone, Copy)]
enum Style {
    Labels(LabelStyle),
    Borders(BorderStyle),
    Paths(PathStyle),
    Outside(Side),
}

const STYLES: [(&str, Style); 12] = [
    ("corners", Style::Labels(LabelStyle::Corners)),
    ("circles", Style::Labels(LabelStyle::Circles)),
    ("walls", Style::Labels(LabelStyle::Walls)),
    ("rooms", Style::Borders(BorderStyle::Rooms)),
    ("cages", Style::Borders(BorderStyle::Cages)),
    ("paths", Style::Paths(PathStyle::Paths)),
    ("thermometers", Style::Paths(PathStyle::Thermometers)),
    ("arrows", Style::Paths(PathStyle::Arrows)),
    ("top", Style::Outside(Side::Top)),
    ("bottom", Style::Outside(Side::Bottom)),
    ("left", Style::Outside(Side::Left)),
    ("right", Style::Outside(Side::Right)),
];

impl Evaluator<'_> {
    pub(super) fn show(&mut self, expr: &Expr, style: Option<&ShowStyle>) -> Result<Show, Error> {
        let (value, name) = (self.evaluate(expr)?, expr.span.text());
        let work = &mut self.work;
        let mut shown = match style {
            None => work.show_as(name, &value, Style::Labels(LabelStyle::Plain)),
            Some(ShowStyle::Mark(mark)) => work.marks(name, &value, mark.as_str().into()),
            Some(ShowStyle::Word(word)) => {
                let Some(&(_, style)) = STYLES.iter().find(|(name, _)| name.eq_ignore_ascii_case(&word.text)) else {
                    let hint = suggestion(&word.text, STYLES.map(|(name, _)| name));
                    return Err(Error::new(format!("there is no style `{}`", word.text))
                        .with_hint(hint)
                        .at(&word.span));
                };
                work.show_as(name, &value, style)
            }
        }
        .map_err(|error| error.at(&expr.span))?;
        if let Show::Values { places: Places::Single, terms, unknown, .. } = &mut shown
            && let TermForm::Flag(variable) | TermForm::Number(variable) = *self.work.terms.form(terms[0])
        {
            *unknown =
                self.memory.unknowns.iter().position(|one| one.first == variable && one.places == Places::Single);
        }
        Ok(shown)
    }
}

fn is_known(map: &Map) -> bool {
    map.values.items.iter().all(|value| !value.is_unknown())
}

impl Workspace {
    fn show_as(&mut self, name: &str, value: &Value, style: Style) -> Result<Show, Error> {
        match (style, value) {
            (Style::Labels(style), _) => self.labels(name, value, style),
            (Style::Borders(style), Value::Map(map)) => self.groups(name, value, map, style),
            (Style::Borders(style), _) => Ok(Show::Regions { regions: self.lists_of_cells(value)?, style }),
            (Style::Paths(style), _) => Ok(Show::Paths { paths: self.lists_of_cells(value)?, style }),
            (Style::Outside(side), _) => self.outside(value, side),
        }
    }

    /// Only the grid's cells can be drawn.
    fn drawn_cells(&mut self, value: &Value) -> Result<Vec<Cell>, Error> {
        let (grid, cells) = (self.board.grid()?, self.cells(value)?);
        cells.iter().find(|&&cell| !grid.contains(cell)).map_or(Ok(()), |cell| {
            Err(Error::new(format!("{cell} is not on the grid")).with_hint("cells are (row, column), counted from 0"))
        })?;
        Ok(cells)
    }

    /// One list of cells is a list of that one.
    fn lists_of_cells(&mut self, value: &Value) -> Result<Vec<Vec<Cell>>, Error> {
        let list = self.entries(value)?;
        if list.items.first().is_some_and(|first| as_cell(first).is_some()) {
            return Ok(vec![self.drawn_cells(value)?]);
        }
        list.items.iter().map(|item| self.drawn_cells(item)).filter_ok(|cells| !cells.is_empty()).try_collect()
    }

    fn values_shown(&mut self, name: &str, value: &Value, style: LabelStyle) -> Result<Show, Error> {
        let (places, values, unknown) = match value {
            Value::Map(map) => (map.sites.places.clone(), self.contents(value)?.items.clone(), map.unknown),
            _ => (Places::Single, vec![value.clone()], None),
        };
        let (terms, table) = self.comparable(&values)?;
        let is_truth = values.iter().all(|value| value.as_condition().is_some());
        let sort = table.map_or(if is_truth { Sort::Truth } else { Sort::Number }, |table| table.sort());
        Ok(Show::Values { name: name.into(), places, sort, terms, style, unknown })
    }

    fn labels(&mut self, name: &str, value: &Value, style: LabelStyle) -> Result<Show, Error> {
        match value {
            Value::Map(map) if is_known(map) && !map.is_truth && map.sites.cells().is_some() => {
                let (grid, values) = (self.board.grid()?, self.contents(value)?);
                let entries = map.sites.cells().unwrap_or_default().iter().copied().zip(&values.items);
                let label = |(cell, value): (Cell, &Value)| {
                    value
                        .as_label()
                        .map(|label| (cell, label))
                        .ok_or_else(|| value.mismatch("a label", "show numbers or text"))
                };
                let labels = entries.filter(|&(cell, _)| grid.contains(cell)).map(label).try_collect()?;
                Ok(Show::Labels { labels, style })
            }
            _ if value.is_list() && matches!(style, LabelStyle::Walls | LabelStyle::Circles) => {
                let label = Label::Text(if style == LabelStyle::Walls { "#" } else { "w" }.into());
                Ok(Show::Labels {
                    labels: self.drawn_cells(value)?.into_iter().map(|cell| (cell, label.clone())).collect(),
                    style,
                })
            }
            _ if value.is_list() || value.is_pair() => {
                let error = Error::new("a list needs a style to be drawn in");
                Err(error.with_hint("add one, such as `as rooms`, `as paths`, `as top` or `as \"*\"`"))
            }
            _ => self.values_shown(name, value, style),
        }
    }

    fn groups(&mut self, name: &str, value: &Value, map: &Map, style: BorderStyle) -> Result<Show, Error> {
        match &map.sites.places {
            Places::Cells(_) if is_known(map) && !map.is_truth => {
                Ok(Show::Regions { regions: self.regions_of(value)?, style })
            }
            Places::Cells(cells) => {
                let values = self.contents(value)?;
                let cells = cells.iter().copied().zip(self.comparable(&values.items)?.0).collect();
                Ok(Show::Groups { cells, only_true: map.is_truth, style })
            }
            // The rooms that links make are fenced wherever there is no link.
            Places::Links(_) if self.board.lattice.has_edges() => {
                let edges: Arc<[[Cell; 2]]> = self.board.grid()?.edges().into();
                self.spend_on_values(edges.len())?;
                let mut fence = |&edge: &[Cell; 2]| {
                    let link = self.number_term(&map.at(Place::Line(edge))?)?;
                    Ok::<_, Error>(self.terms.is(link, 0))
                };
                let terms = edges.iter().map(&mut fence).try_collect()?;
                let (places, style) = (Places::Edges(edges), LabelStyle::Plain);
                Ok(Show::Values { name: name.into(), places, sort: Sort::Truth, terms, style, unknown: map.unknown })
            }
            _ => self.values_shown(name, value, LabelStyle::Plain),
        }
    }

    fn outside(&mut self, value: &Value, side: Side) -> Result<Show, Error> {
        let (grid, list) = (self.board.grid()?, self.entries(value)?);
        let (lines, noun) =
            if matches!(side, Side::Left | Side::Right) { (grid.rows(), "row") } else { (grid.columns(), "column") };
        if list.items.len() > lines {
            let message = format!("there are {} for {}", plural(list.items.len(), "clue"), plural(lines, noun));
            return Err(Error::new(message).with_hint(format!("give one clue, or one list of clues, for each {noun}")));
        }
        let label = |item: &Value| item.as_label().ok_or_else(|| item.not_a_known("a clue", "write numbers or text"));
        let mut clues = Vec::new();
        for item in &list.items {
            clues.push(if item.is_list() {
                self.contents(item)?.items.iter().map(label).try_collect()?
            } else {
                vec![label(item)?]
            });
        }
        Ok(Show::Outside { side, clues })
    }

    fn marks(&mut self, name: &str, value: &Value, mark: Arc<str>) -> Result<Show, Error> {
        let Value::Map(map) = value else {
            if !value.is_list() {
                return self.values_shown(name, value, LabelStyle::Plain);
            }
            let list = self.entries(value)?;
            if list.items.first().is_some_and(|first| as_cell(first).is_some()) {
                let cells = self.drawn_cells(value)?.into_iter().map(|cell| (cell, Term::TRUE)).collect();
                return Ok(Show::Marks { mark, cells, unknown: None });
            }
            let pair = |item: &Value| match self.drawn_cells(item)?[..] {
                [a, b] if a != b => Ok(([a, b], Term::TRUE)),
                _ => Err(item.mismatch("a list of two cells", "a mark goes in one cell, or between two")),
            };
            return Ok(Show::Between { mark, pairs: list.items.iter().map(pair).try_collect()?, unknown: None });
        };
        let values = self.contents(value)?;
        let term = |value: &Value| if map.picture.is_some() { Ok(Term::TRUE) } else { self.number_term(value) };
        let terms: Vec<Term> = values.items.iter().map(term).try_collect()?;
        let (grid, unknown) = (self.board.grid()?, map.unknown);
        Ok(match map.sites.lines() {
            Some(lines) => Show::Between { mark, pairs: lines.iter().copied().zip(terms).collect(), unknown },
            None => {
                let cells = map.sites.cells().unwrap_or_default().iter().copied().zip(terms);
                Show::Marks { mark, cells: cells.filter(|&(cell, _)| grid.contains(cell)).collect(), unknown }
            }
        })
    }
}
