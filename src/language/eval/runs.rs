//! `runs`, with its lengths, colours and options.

use itertools::Itertools;

use super::words::Given;
use super::workspace::{Workspace, condition, known_number};
use crate::base::limits;
use crate::base::message::Joint;
use crate::model::logic::{Label, Pattern, Run, Term, TermForm};
use crate::model::value::Value;
use crate::{Error, Message, message};

pub(super) const PARAMETERS: &[&str] = &["list", "lengths", "ring", "any_order", "colours", "blank"];

pub(super) fn runs(work: &mut Workspace, given: &Given) -> Result<Value, Error> {
    let cells = work.contents(&given[0])?;
    let lengths = lengths(work, &given[1])?;
    let (is_ring, in_any_order) = (option(given.optional(2))?, option(given.optional(3))?);
    let (line, blank, colours) = match (given.optional(4), given.optional(5)) {
        (Some(colours), blank) => in_colours(work, &cells.items, colours, blank, lengths.len())?,
        (None, None) => (cells.items.iter().map(condition).try_collect()?, 0, vec![1; lengths.len()]),
        (None, Some(_)) => {
            let hint = "give the value of each run, as in `colours = [\"red\", \"blue\"]`, or leave `blank` out";
            return Err(Error::new("`blank` needs `colours`").with_hint(hint));
        }
    };
    let runs = lengths.into_iter().zip(colours).map(|(length, colour)| Run { length, colour }).collect();
    let holds = work.terms.runs(line, Pattern { runs, blank, is_ring, in_any_order });
    if let TermForm::Runs { pattern, .. } = work.terms.form(holds)
        && (is_ring || in_any_order)
    {
        limits::RUN_STATES.check(pattern.states())?;
    }
    Ok(Value::condition(holds))
}

fn one_or_several(work: &mut Workspace, value: &Value) -> Result<Vec<Value>, Error> {
    if value.is_list() { Ok(work.contents(value)?.items.clone()) } else { Ok(vec![value.clone()]) }
}

/// `None` is a `?`.
fn lengths(work: &mut Workspace, given: &Value) -> Result<Vec<Option<u32>>, Error> {
    let length = |value: &Value| match value {
        Value::Text(text) if &*text.text == "?" => Ok(None),
        _ => match known_number(value)? {
            length @ ..1 => Err(Error::new(message!("empty-run", length)).with_hint(message!("empty-run-hint"))),
            length => Ok(Some(u32::try_from(length).unwrap_or(u32::MAX))),
        },
    };
    match &one_or_several(work, given)?[..] {
        [only] if only.as_number() == Some(0) => Ok(Vec::new()),
        lengths => lengths.iter().map(length).collect(),
    }
}

fn option(given: Option<&Value>) -> Result<bool, Error> {
    match given {
        None => Ok(false),
        Some(Value::Truth(truth)) => Ok(*truth),
        Some(other) => Err(other.not_a_known("true or false", "write `ring = true` or `any_order = true`")),
    }
}

/// The cells, the blank and the colours, as numbers that are equal just where the values are.
fn in_colours(
    work: &mut Workspace,
    cells: &[Value],
    colours: &Value,
    blank: Option<&Value>,
    runs: usize,
) -> Result<(Vec<Term>, i64, Vec<i64>), Error> {
    let colours = if colours.is_list() { one_or_several(work, colours)? } else { vec![colours.clone(); runs] };
    if runs > 0 && colours.len() != runs {
        let lengths = Message::list([runs, colours.len()], Joint::And);
        return Err(Error::new(message!("lists-differ", lengths)).with_hint("give one colour for each length"));
    }
    let blank = blank.map_or_else(|| usual_blank(cells), |blank| Ok(blank.clone()))?;
    let known = [blank].into_iter().chain(colours.into_iter().take(runs)).collect_vec();
    for value in &known {
        value
            .as_label()
            .ok_or_else(|| value.not_a_known("a number or text", "write a value that the cells can have"))?;
        // A colour that the cells can never have is mistyped.
        cells.iter().find(|cell| cell.is_unknown()).map(|cell| work.equal(cell, value)).transpose()?;
    }
    if let Some(colour) = known[1..].iter().find(|colour| colour.as_label() == known[0].as_label()) {
        let hint = "give it another colour, or say with `blank = ...` what lies between the runs";
        return Err(Error::new(format!("a run cannot have the blank value {colour}")).with_hint(hint));
    }
    if let Some(other) = cells.iter().find(|cell| !cell.is_unknown() && cell.as_label().is_none()) {
        return Err(other.mismatch("a number or text", "give one value for each cell, as in `paint[line]`"));
    }
    let (mut line, _) = work.comparable(&[cells, &known].concat())?;
    let codes = line.split_off(cells.len()).into_iter().filter_map(|term| work.terms.as_constant(term)).collect_vec();
    Ok((line, codes[0], codes[1..].to_vec()))
}

/// It is 0, which unknown text may never be.
fn usual_blank(cells: &[Value]) -> Result<Value, Error> {
    let lacks_zero = |cell: &Value| matches!(cell, Value::Coded(_, table) if !table.is_numeric() && !table.0.contains(&Label::Number(0)));
    if cells.iter().any(lacks_zero) {
        let hint = "name the value of the cells between the runs, as in `blank = \"white\"`";
        return Err(Error::new("`runs` of text needs the argument `blank`").with_hint(hint));
    }
    Ok(Value::Number(0))
}
