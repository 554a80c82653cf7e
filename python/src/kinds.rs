//! Constraint kinds whose checks are Python functions.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use puzzle_engine::kinds::{Argument, Arguments, Arrangement, Kind, LinkingRule, PackingRule, Registry, Type};
use puzzle_engine::request::{At, Position};
use puzzle_engine::{Board, Cell, Error, Move, Violation};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::watch::Watch;

/// As `Declaration` in `_kinds.py`.
#[derive(FromPyObject)]
pub struct Declaration {
    name: String,
    checks_moves: bool,
    /// Each with its name, its type, and whether it may be left out.
    arguments: Vec<(String, String, bool)>,
    /// From the arguments in JSON to the function that checks.
    bind: Py<PyAny>,
}

pub fn registry(kinds: Vec<Declaration>, watch: &Arc<Watch>) -> PyResult<Registry> {
    kinds.into_iter().try_fold(Registry::new(), |registry, declared| Ok(registry.with(kind(declared, watch)?)))
}

fn kind(Declaration { name, checks_moves, arguments, bind }: Declaration, watch: &Arc<Watch>) -> PyResult<Kind> {
    let (mut typed, mut declared) = (Vec::new(), Vec::new());
    for (name, type_name, is_optional) in arguments {
        let (name, wanted) = (interned(name), type_named(&type_name)?);
        let argument = Argument::new(name, wanted, format!("a value of the type `{type_name}`"));
        typed.push((name, wanted));
        declared.push(if is_optional { argument.optional() } else { argument });
    }
    let watch = watch.clone();
    let build = move |given: &Arguments<'_>| {
        let arguments = values(given, &typed)?.to_string();
        let bound = Python::try_attach(|py| bind.call1(py, (arguments,)).map_err(|error| watch.fail(error)).ok());
        Ok(Check { function: bound.flatten(), watch: watch.clone() })
    };
    let (name, help) = (interned(name), "A function in Python.");
    let kind = if checks_moves { Kind::linking(name, help, build) } else { Kind::packing(name, help, build) };
    Ok(declared.into_iter().fold(kind, Kind::argument))
}

/// The library keeps the names of kinds for ever, so each is stored once however many sessions there are.
fn interned(name: String) -> &'static str {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    let name = names.get(name.as_str()).copied().unwrap_or_else(|| name.leak());
    names.insert(name);
    name
}

fn type_named(name: &str) -> PyResult<Type> {
    let known = [Type::Number, Type::Boolean, Type::Label, Type::Cell, Type::Cells, Type::Regions];
    let found = known.into_iter().find(|known| format!("{known:?}").eq_ignore_ascii_case(name));
    found.ok_or_else(|| PyValueError::new_err(format!("there is no type {name:?}")))
}

fn ats(cells: impl IntoIterator<Item = Cell>) -> Vec<At> {
    cells.into_iter().map(At::from).collect()
}

/// The arguments that are given, by name, and the number of the board's layers.
fn values(given: &Arguments<'_>, typed: &[(&str, Type)]) -> Result<Value, Error> {
    let mut values = json!({});
    for &(name, wanted) in typed {
        let Some(value) = given.values(name).first() else { continue };
        values[name] = match wanted {
            Type::Number => json!(value.number()?),
            Type::Boolean => json!(value.boolean()?),
            Type::Cell => json!(At::from(value.cell()?)),
            Type::Cells => json!(ats(value.cells()?)),
            Type::Regions => value.regions()?.into_iter().map(|region| json!(ats(region))).collect(),
            _ => json!(value.label()?),
        };
    }
    Ok(json!([values, given.grid().layers()]))
}

struct Check {
    /// From what is checked, in JSON, to `None` or a message and cells. There is none if binding it failed.
    function: Option<Py<PyAny>>,
    watch: Arc<Watch>,
}

impl Check {
    fn call(&self, subject: String) -> Result<(), Violation> {
        let Some(function) = self.function.as_ref().filter(|_| !self.watch.skips_check()) else { return Ok(()) };
        let call = |py: Python<'_>| function.call1(py, (subject,))?.extract::<Option<(String, Vec<[i32; 3]>)>>(py);
        let fault = Python::try_attach(|py| call(py).map_err(|error| self.watch.fail(error)).ok()?).flatten();
        let Some((message, cells)) = fault else { return Ok(()) };
        Err(Violation::new(message, cells.into_iter().map(|[row, column, layer]| At(row, column, layer).into())))
    }
}

impl PackingRule for Check {
    fn check(&self, solution: &Arrangement<'_>) -> Result<(), Violation> {
        self.call(serde_json::to_string(&Position::from(solution)).unwrap_or_default())
    }
}

impl LinkingRule for Check {
    fn check_move(&self, board: &Board, step: &Move) -> Result<(), Violation> {
        let tiles: Vec<_> = board.tiles().map(|(cell, label)| (At::from(cell), label)).collect();
        self.call(json!([ats(step.path().iter().copied()), tiles]).to_string())
    }
}
