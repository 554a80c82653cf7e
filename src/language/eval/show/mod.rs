//! A `show` statement becomes a description of what to draw. Whatever in it depends on the solution stays a term until
//! there is one.

mod colours;
mod styles;

use std::sync::Arc;

use itertools::Itertools;
use styles::Style;

use super::evaluator::Evaluator;
use super::workspace::{Workspace, as_cell};
use crate::Error;
use crate::base::text::plural;
use crate::geometry::Cell;
use crate::geometry::points::point_between;
use crate::model::logic::{BorderStyle, Label, LabelStyle, Place, Places, Show, Side, Sort, Term, TermForm};
use crate::model::value::{List, Map, Role, Value};
use crate::syntax::{ClueDeclaration, Expr, ParamDeclaration, ShowStyle, Site};

/// The places that a mark goes to, each with the term that is not 0 if it is there, and the unknown that they are.
type Marked<P> = (Vec<(P, Term)>, Option<usize>);

impl Evaluator<'_> {
    pub(super) fn show(&mut self, expr: &Expr, style: Option<&ShowStyle>) -> Result<Show, Error> {
        let (value, name) = (self.evaluate(expr)?, expr.span.text());
        let mut shown = match style {
            None => self.work.show_as(name, &value, Style::Labels(LabelStyle::Plain)),
            Some(ShowStyle::Mark(mark)) => self.work.marks(name, &value, mark.as_str().into()),
            Some(ShowStyle::Word(word, arguments)) => match self.style(word, arguments)? {
                Style::Nothing => self.hidden(&value),
                style => self.work.show_as(name, &value, style),
            },
        }
        .map_err(|error| error.at(&expr.span))?;
        if let Show::Values { places: Places::Single, terms, unknown, .. } = &mut shown {
            *unknown = self.single_unknown(terms[0]);
        }
        Ok(shown)
    }

    /// The declared clues, for a file with no `show`. What a clue on a line or a path looks like is its genre's to say.
    pub(super) fn plain_clues(&mut self) -> Vec<Show> {
        let file = self.file;
        let shown = |(param, clue): (&ParamDeclaration, &ClueDeclaration)| {
            let style = match clue.site {
                Site::Cells | Site::Vertices | Site::Points => Style::Labels(LabelStyle::Plain),
                Site::Regions => Style::Labels(LabelStyle::Corners),
                Site::Rooms => Style::Borders(BorderStyle::Rooms),
                Site::Rows => Style::Outside(Side::Left),
                Site::Columns => Style::Outside(Side::Top),
                Site::Links | Site::Edges | Site::Paths => return None,
            };
            let value = self.named(param.name.mention(false));
            // Nobody asked for this picture, so a clue that cannot be drawn is no fault of the file.
            self.work.show_as(&param.name.text, &value.ok()?, style).ok()
        };
        file.clues().filter_map(shown).collect()
    }

    /// The unknown with no places that this term is.
    fn single_unknown(&self, term: Term) -> Option<usize> {
        let (TermForm::Flag(variable) | TermForm::Number(variable)) = *self.work.terms.form(term) else { return None };
        self.memory.unknowns.iter().position(|one| one.first == variable && one.places == Places::Single)
    }

    fn hidden(&self, value: &Value) -> Result<Show, Error> {
        let term = |value: &Value| match value {
            Value::Condition(term) | Value::Amount(term) | Value::Coded(term, _) => Some(*term),
            _ => None,
        };
        let is_of_piece = |term| matches!(self.work.terms.form(term), TermForm::Covered(_) | TermForm::PieceAt(_));
        let unknown = match value {
            Value::Map(map) if map.values.items.iter().filter_map(term).any(is_of_piece) => return Ok(Show::Nameless),
            Value::Map(map) => map.unknown,
            _ => term(value).and_then(|term| self.single_unknown(term)),
        };
        unknown.map(|unknown| Show::Hidden { unknown }).ok_or_else(|| {
            Error::new("only an unknown or `piece` can be shown as nothing")
                .with_hint("name one, or leave out this statement: nothing else is drawn without a `show`")
        })
    }
}

fn is_known(map: &Map) -> bool {
    map.values.items.iter().all(|value| !value.is_unknown())
}

/// False stands for nothing, and true for the mark.
fn sort_of_mark(mark: &str) -> Sort {
    Sort::Text([Label::Text("".into()), Label::Text(mark.into())].into())
}

fn is_of_points(list: &List) -> bool {
    let is_point = |item: &Value| matches!(item, Value::List(cells) if cells.role == Role::Point);
    !list.items.is_empty() && list.items.iter().all(is_point)
}

impl Workspace {
    fn show_as(&mut self, name: &str, value: &Value, style: Style) -> Result<Show, Error> {
        match (style, value) {
            (Style::Labels(style), Value::List(list)) if is_of_points(list) => self.at_points(name, list, "#", style),
            (Style::Labels(LabelStyle::Walls), _) if self.is_on_lines(value)? => self.marks(name, value, "|".into()),
            (Style::Labels(style), _) => self.labels(name, value, style),
            (Style::Borders(style), Value::Map(map)) => self.groups(name, value, map, style),
            (Style::Borders(style), _) => Ok(Show::Regions { regions: self.lists_of_cells(value)?, style }),
            (Style::Paths(style), _) => Ok(Show::Paths { paths: self.lists_of_cells(value)?, style }),
            (Style::Outside(side), _) => self.outside(value, side),
            (Style::Fill(colour), _) => self.fill(value, colour),
            (Style::Fills(palette), _) => self.fills(value, palette.as_ref()),
            (Style::Arrowheads, _) => {
                self.marked_pairs(value).map(|(pairs, unknown)| Show::Arrowheads { pairs, unknown })
            }
            (Style::Nothing, _) => unreachable!("only the evaluator knows the unknowns"),
        }
    }

    /// Whether it is a map on links or edges, or a list of lists of cells.
    fn is_on_lines(&mut self, value: &Value) -> Result<bool, Error> {
        Ok(match value {
            Value::Map(map) => map.sites.lines().is_some(),
            _ => value.is_list() && self.entries(value)?.items.first().is_some_and(|first| as_cell(first).is_none()),
        })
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
            _ if value.is_list() && matches!(style, LabelStyle::Walls | LabelStyle::Circles(_) | LabelStyle::Dots) => {
                let label = Label::Text("#".into());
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
        let plain = |item: &Value| item.as_label().ok_or_else(|| item.not_a_known("a clue", "write numbers or text"));
        let label = |item: &Value| match item {
            Value::List(both) if both.items.len() == 2 => {
                Ok::<_, Error>((plain(&both.items[0])?, Some(colours::colour(&both.items[1])?)))
            }
            _ => Ok((plain(item)?, None)),
        };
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

    /// The same label at each point of a list.
    fn at_points(&mut self, name: &str, list: &List, label: &str, style: LabelStyle) -> Result<Show, Error> {
        let around: Vec<Vec<Cell>> = list.items.iter().map(|point| self.cells(point)).try_collect()?;
        let points: Arc<[_]> = around.iter().filter_map(|cells| point_between(cells)).sorted().dedup().collect();
        let (terms, sort) = (vec![Term::TRUE; points.len()], sort_of_mark(label));
        Ok(Show::Values { name: name.into(), places: Places::Points(points), sort, terms, style, unknown: None })
    }

    fn marks(&mut self, name: &str, value: &Value, mark: Arc<str>) -> Result<Show, Error> {
        let style = LabelStyle::Plain;
        if let Value::List(list) = value
            && is_of_points(list)
        {
            self.at_points(name, list, &mark, style)
        } else if let Value::Map(map) = value
            && map.sites.points().is_some()
        {
            let terms = self.marking_terms(value, map)?.into_iter().map(|term| self.is_not_zero(term)).collect();
            let (places, sort) = (map.sites.places.clone(), sort_of_mark(&mark));
            Ok(Show::Values { name: name.into(), places, sort, terms, style, unknown: map.unknown })
        } else if !value.is_list() && !matches!(value, Value::Map(_)) {
            self.values_shown(name, value, LabelStyle::Plain)
        } else if self.is_on_lines(value)? {
            self.marked_pairs(value).map(|(pairs, unknown)| Show::Between { mark, pairs, unknown })
        } else {
            self.marked_cells(value).map(|(cells, unknown)| Show::Marks { mark, cells, unknown })
        }
    }

    fn is_not_zero(&mut self, term: Term) -> Term {
        let is_zero = self.terms.is(term, 0);
        self.terms.not(is_zero)
    }

    /// Every place of a picture is marked.
    fn marking_terms(&mut self, value: &Value, map: &Map) -> Result<Vec<Term>, Error> {
        let values = self.contents(value)?;
        let term = |value: &Value| if map.picture.is_some() { Ok(Term::TRUE) } else { self.number_term(value) };
        values.items.iter().map(term).try_collect()
    }

    fn marked_cells(&mut self, value: &Value) -> Result<Marked<Cell>, Error> {
        let Value::Map(map) = value else {
            return Ok((self.drawn_cells(value)?.into_iter().map(|cell| (cell, Term::TRUE)).collect(), None));
        };
        let cells =
            map.sites.cells().ok_or_else(|| value.mismatch("cells", "show a list of cells, or a map on them"))?;
        let (grid, terms) = (self.board.grid()?, self.marking_terms(value, map)?);
        Ok((cells.iter().copied().zip(terms).filter(|&(cell, _)| grid.contains(cell)).collect(), map.unknown))
    }

    fn marked_pairs(&mut self, value: &Value) -> Result<Marked<[Cell; 2]>, Error> {
        const HINT: &str = "a mark goes in one cell, or between two";
        if let Value::Map(map) = value {
            let lines = map.sites.lines().ok_or_else(|| value.mismatch("lists of two cells", HINT))?;
            return Ok((lines.iter().copied().zip(self.marking_terms(value, map)?).collect(), map.unknown));
        }
        let (grid, list) = (self.board.grid()?, self.entries(value)?);
        let is_edge = |a: Cell, b: Cell| grid.contains(a) && grid.lattice().beside(a).contains(&b);
        let pair = |item: &Value| match self.cells(item)?[..] {
            [a, b] if is_edge(a, b) || is_edge(b, a) => Ok(([a, b], Term::TRUE)),
            [a, b] if a != b => self.drawn_cells(item).map(|_| ([a, b], Term::TRUE)),
            _ => Err(item.mismatch("a list of two cells", HINT)),
        };
        Ok((list.items.iter().map(pair).try_collect()?, None))
    }
}
