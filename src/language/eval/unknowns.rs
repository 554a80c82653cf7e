//! A `find` or `helper` statement makes one variable for each of its places. Its name then stands for the map of those
//! variables, or for the single one.

use std::sync::Arc;

use itertools::Itertools;

use super::evaluator::{Evaluator, Outcome};
use super::points::{has_points, points_on};
use super::workspace::{Workspace, as_cell, range_length};
use crate::Error;
use crate::base::limits;
use crate::base::text::Span;
use crate::geometry::Cell;
use crate::model::logic::{Domain, Label, Places, Sort, Unknown, Variable};
use crate::model::value::Table;
use crate::model::value::{Map, Sites};
use crate::model::value::{Role, Value};
use crate::syntax::{Expr, ExprForm, Find};

pub(super) enum Values {
    Truth,
    Numbers(Domain),
    Texts(Arc<Table>),
}

impl Evaluator<'_> {
    pub(super) fn unknown(&mut self, find: &Find) -> Outcome {
        let with_list = |work: &mut Workspace, value: &Value| Ok((work.places(value)?, work.entries(value)?));
        let (mut places, listed) = self.read(find.places.as_deref(), with_list)?.unzip();
        let has_none = matches!(&places, Some(Places::Cells(cells)) if cells.is_empty());
        if has_none && find.places.as_deref().is_some_and(is_written_as_lines) {
            places = Some(Places::Links(Arc::default()));
        }
        let values = self.read(find.values.as_deref(), Workspace::values)?;
        let name = self.file.name_in_solutions(&find.name);
        let are_links = matches!(places, Some(Places::Links(_)));
        let unknown = self.declare(&name, &find.name.span, places, values, find.is_helper)?;
        if let (Value::Map(map), Some(listed), Some(written), true) = (&unknown, listed, &find.places, are_links) {
            self.work.note_if_two_way(&listed, map, &written.span);
        }
        Ok(unknown)
    }

    /// Makes an unknown's variables, and gives its value in expressions.
    pub(super) fn declare(
        &mut self,
        name: &str,
        span: &Span,
        places: Option<Places>,
        values: Option<Values>,
        is_helper: bool,
    ) -> Outcome {
        let (places, values) = (places.unwrap_or(Places::Single), values.unwrap_or(Values::Truth));
        let (sort, domain) = match &values {
            Values::Truth => (Sort::Truth, Domain::TRUTH),
            Values::Numbers(domain) => (Sort::Number, domain.clone()),
            Values::Texts(table) => (table.sort(), Domain::range(0, table.0.len() as i64 - 1)),
        };
        let work = &mut self.work;
        let first = Variable(self.memory.unknowns.last().map_or(0, |last| last.variables().end as u32));
        limits::VARIABLES.check(first.index() + places.len())?;
        work.possibilities = work.possibilities.saturating_add(places.len() as u64 * domain.len() as u64);
        limits::POSSIBILITIES.check(work.possibilities)?;
        work.spend_on_values(places.len())?;
        // An `implied` or a `try` is evaluated later, among terms that have the variables already.
        let are_made = work.terms.next_variable() != first;
        let variable = |place: usize| {
            let term = match values {
                _ if are_made => work.terms.of_variable(Variable(first.0 + place as u32)),
                Values::Truth => work.terms.new_flag(),
                _ => work.terms.new_number(&domain),
            };
            match &values {
                Values::Truth => Value::Condition(term),
                Values::Numbers(_) => Value::Amount(term),
                Values::Texts(table) => Value::Coded(term, table.clone()),
            }
        };
        let mut variables = (0..places.len()).map(variable).collect_vec();
        let value = if places == Places::Single {
            variables.remove(0)
        } else {
            let (is_truth, unknown) = (sort == Sort::Truth, Some(self.memory.unknowns.len()));
            Map { is_truth, unknown, ..Map::new(Sites::new(places.clone()), variables) }.into()
        };
        let (name, span) = (name.into(), span.clone());
        self.memory.unknowns.push(Unknown { name, span, places, sort, domain, is_helper, first });
        Ok(value)
    }

    fn read<T>(
        &mut self,
        expr: Option<&Expr>,
        reading: fn(&mut Workspace, &Value) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let Some(expr) = expr else { return Ok(None) };
        let value = self.evaluate(expr)?;
        reading(&mut self.work, &value).map(Some).map_err(|error| error.at(&expr.span))
    }
}

impl Workspace {
    pub fn places(&mut self, value: &Value) -> Result<Places, Error> {
        const HINT: &str =
            "write `cells`, `links`, `arcs`, `edges`, `vertices` or a list of some of them; values go after a `:`";
        let grid = self.board.grid()?;
        if !value.is_list() && !matches!(value, Value::Map(_)) {
            return Err(value.mismatch("places", HINT));
        }
        let list = self.entries(value)?;
        self.spend_on_values(list.items.len())?;
        let off_grid = |cell: Cell| {
            Error::new(format!("{cell} is not on the grid"))
                .with_hint("an unknown's places are on the grid: keep only those with `if c in cells`")
        };
        if has_points(&list) {
            return Ok(Places::Points(sorted(points_on(&grid, &list)?)));
        }
        let is_every_link =
            list.items.is_empty() && matches!(self.word("links")?, Value::List(links) if Arc::ptr_eq(&links, &list));
        if list.items.first().is_none_or(|first| as_cell(first).is_some()) && !is_every_link {
            let cell = |item: &Value| as_cell(item).ok_or_else(|| item.not_a_known("a cell", HINT));
            let cells: Vec<Cell> = list.items.iter().map(cell).try_collect()?;
            let stray = cells.iter().copied().find(|&cell| !grid.contains(cell));
            return stray.map_or_else(|| Ok(Places::Cells(sorted(cells))), |cell| Err(off_grid(cell)));
        }
        let has = |role| list.items.iter().any(|item| matches!(item, Value::List(ends) if ends.role == role));
        let (are_edges, are_arcs) = (has(Role::Edge), has(Role::Arc));
        let mut lines = Vec::new();
        for item in &list.items {
            let ends = item.as_line().filter(|[a, b]| a != b);
            let [a, b] = ends.ok_or_else(|| item.not_a_known("a cell, or a list of two different cells", HINT))?;
            match (grid.contains(a), grid.contains(b)) {
                (true, true) => {}
                (true, false) | (false, true) if are_edges || are_arcs => {}
                (is_on, _) => return Err(off_grid(if is_on { b } else { a })),
            }
            lines.push(if are_arcs { [a, b] } else { [a.min(b), a.max(b)] });
        }
        Ok(match (are_arcs, are_edges) {
            (true, _) => Places::Arcs(sorted(lines)),
            (false, true) => Places::Edges(sorted(lines)),
            (false, false) => Places::Links(sorted(lines)),
        })
    }

    pub fn values(&mut self, value: &Value) -> Result<Values, Error> {
        const HINT: &str = "write a range such as `1..9`, or a list such as `[1, 2, 5]` or `[\"red\", \"blue\"]`";
        let nothing = || Error::new(format!("there are no values in {value}")).with_hint("give it at least one");
        let domain = match value {
            Value::Range(range) if range.is_empty() => return Err(nothing()),
            Value::Range(range) => {
                limits::DOMAIN_VALUES.check(range_length(range))?;
                Domain::range(*range.start(), *range.end())
            }
            _ if value.is_list() => {
                let list = self.contents(value)?;
                let label =
                    |item: &Value| item.as_label().ok_or_else(|| item.not_a_known("a number or a string", HINT));
                let table = Table(list.items.iter().map(label).try_collect()?);
                self.spend_on_values(4 * table.0.len())?;
                if table.0.len() == 2 && list.items.iter().all(|item| matches!(item, Value::Truth(_))) {
                    return Ok(Values::Truth);
                }
                let number = |label: &Label| if let Label::Number(number) = *label { Some(number) } else { None };
                let Some(numbers) = table.0.iter().map(number).collect() else {
                    return Ok(Values::Texts(Arc::new(table)));
                };
                Domain::of(numbers).ok_or_else(nothing)?
            }
            _ => return Err(value.not_a_known("a list of values", HINT)),
        };
        self.terms.number(domain.bounds().low).and(self.terms.number(domain.bounds().high))?;
        Ok(Values::Numbers(domain))
    }
}

/// An empty list does not show what it would hold, but `[[a, b] for ...]` and `[l for l in links ...]` do. It matters
/// to `size` and `joined`, since a cell with no links is still a group.
fn is_written_as_lines(places: &Expr) -> bool {
    match &places.form {
        ExprForm::Word(_) => places.span.text().eq_ignore_ascii_case("links"),
        ExprForm::Invariant(_, inner) => is_written_as_lines(inner),
        ExprForm::Each { clauses, body } => match &body.form {
            ExprForm::List(ends) => ends.len() == 2,
            ExprForm::Local(0) => clauses[0].names().len() == 1 && is_written_as_lines(clauses[0].expr()),
            _ => false,
        },
        _ => false,
    }
}

fn sorted<T: Ord>(places: Vec<T>) -> Arc<[T]> {
    places.into_iter().sorted_unstable().dedup().collect()
}
