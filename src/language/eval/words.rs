//! Every built-in function is one line of a table here. A call matches its arguments to that line's parameters, by
//! position or by name, just as it does for a function of the file.

use std::ops::Index;
use std::sync::Arc;

use itertools::Itertools;

use super::workspace::Workspace;
use super::{arcs, areas, board, faces, groups, lists, maps, packing, points, routes, runs};
use crate::Error;
use crate::base::text::{Span, plural, suggestion};
use crate::model::value::Value;
use crate::syntax::Argument;

pub(super) struct Function {
    pub name: &'static str,
    /// Those after the first `required` may be left out. With none, it gathers all its arguments into one list.
    parameters: &'static [&'static str],
    required: usize,
    apply: fn(&mut Workspace, &Given) -> Result<Value, Error>,
}

/// A value for each parameter. Indexing is for those that are required.
pub(super) struct Given(Vec<Option<Value>>);

impl Given {
    pub fn optional(&self, index: usize) -> Option<&Value> {
        self.0.get(index)?.as_ref()
    }
}

impl Index<usize> for Given {
    type Output = Value;

    fn index(&self, index: usize) -> &Value {
        self.optional(index).expect("required arguments have been checked")
    }
}

type Apply = fn(&mut Workspace, &Given) -> Result<Value, Error>;

const fn function(name: &'static str, parameters: &'static [&'static str], apply: Apply) -> Function {
    Function { name, parameters, required: parameters.len(), apply }
}

const fn with_options(
    name: &'static str,
    parameters: &'static [&'static str],
    required: usize,
    apply: Apply,
) -> Function {
    Function { name, parameters, required, apply }
}

/// Of one list, or of several values: `max(a, b)` is `max([a, b])`.
const fn of_list(name: &'static str, apply: Apply) -> Function {
    function(name, &[], apply)
}

pub(super) static FUNCTIONS: &[Function] = &[
    of_list("all", lists::all),
    of_list("any", lists::any),
    of_list("count", lists::count),
    of_list("sum", lists::sum),
    of_list("product", lists::product),
    of_list("min", lists::min),
    of_list("max", lists::max),
    of_list("distinct", lists::distinct),
    of_list("zip", lists::zip),
    function("abs", &["number"], lists::abs),
    function("length", &["list"], lists::length),
    function("reverse", &["list"], lists::reverse),
    function("pairs", &["list"], lists::pairs),
    function("sight", &["list"], lists::sight),
    with_options("runs", runs::PARAMETERS, 2, runs::runs),
    function("is_number", &["value"], lists::is_number),
    function("number", &["text"], lists::number),
    function("split", &["text", "by"], lists::split),
    with_options("join", &["list", "by"], 1, lists::join),
    function("map", &["entries"], maps::from_entries),
    function("box", &["picture"], board::full_box),
    function("regions", &["picture"], board::regions),
    function("row", &["number"], |work, given| work.regions_called("row", &[&given[0]])),
    function("column", &["number"], |work, given| work.regions_called("column", &[&given[0]])),
    function("layer", &["number"], |work, given| work.regions_called("layer", &[&given[0]])),
    function("blocks", &["rows", "columns"], |work, given| work.regions_called("blocks", &[&given[0], &given[1]])),
    function("windows", &["rows", "columns"], board::windows),
    function("neighbours", &["cell"], board::neighbours),
    function("neighbors", &["cell"], board::neighbours),
    function("around", &["cell"], board::around),
    function("corners", &["cell"], points::corners),
    with_options("ray", &["cell", "step", "through"], 2, board::ray),
    function("only", &["map", "cells"], groups::only),
    with_options("connected", &["map", "steps"], 1, groups::connected),
    with_options("size", &["map", "cell", "among", "steps"], 2, groups::size),
    with_options("joined", &["map", "a", "b", "steps"], 3, groups::joined),
    function("division", &["map"], areas::division),
    with_options("area", &["map", "cell", "steps"], 2, areas::area),
    function("borders", &["map"], areas::borders),
    function("shaped", &["map", "cell", "shapes"], areas::shaped),
    with_options("congruent", &["map", "a", "b", "steps"], 3, areas::congruent),
    function("rooms", &["walls"], areas::rooms),
    with_options("acyclic", &["map", "steps"], 1, groups::acyclic),
    with_options("loop", &["map", "crossings"], 1, routes::one_loop),
    function("inside", &["loop"], faces::inside),
    with_options("path", &["map", "from", "to", "crossings"], 1, routes::path),
    function("directed", &["list"], arcs::directed),
    function("undirected", &["map"], arcs::undirected),
    function("outgoing", &["map", "cell"], arcs::outgoing),
    function("incoming", &["map", "cell"], arcs::incoming),
    function("polyforms", &["size"], |_, given| {
        Ok(Value::call("polyforms", vec![given[0].clone().at(&Span::nowhere())]))
    }),
    function("copies", &["piece"], packing::copies),
];

impl Function {
    pub fn named(name: &str) -> Option<&'static Self> {
        FUNCTIONS.iter().find(|function| function.name.eq_ignore_ascii_case(name))
    }

    pub fn call(&self, work: &mut Workspace, arguments: &[Argument], values: Vec<Value>) -> Result<Value, Error> {
        let is_plain = arguments.iter().all(|argument| argument.key.is_none());
        match self.parameters.len() {
            0 if !is_plain => Err(self.wants_a_list()),
            most if most == 0 || (is_plain && (self.required..=most).contains(&values.len())) => {
                self.call_in_order(work, values)
            }
            _ => {
                let given = self
                    .signature()
                    .matched(arguments, values, |parameter, key| parameter.eq_ignore_ascii_case(key))?;
                (self.apply)(work, &Given(given))
            }
        }
    }

    /// With no named arguments, and as many as it takes.
    fn call_in_order(&self, work: &mut Workspace, mut values: Vec<Value>) -> Result<Value, Error> {
        match (self.parameters.len(), values.len()) {
            (0, 0) => return Err(self.wants_a_list()),
            (0 | 1, 1) if self.name != "zip" => return self.call_once(work, values.remove(0)),
            (0, _) => values = vec![work.list(values)?],
            _ => {}
        }
        (self.apply)(work, &Given(values.into_iter().map(Some).collect()))
    }

    /// A function of the file that is given a whole map may count it for every cell, so such results are kept.
    fn call_once(&self, work: &mut Workspace, argument: Value) -> Result<Value, Error> {
        const LONG: usize = 32;
        let address: Option<*const ()> = match &argument {
            Value::Map(map) if Arc::strong_count(map) > 1 => Some(Arc::as_ptr(map).cast()),
            Value::List(list) if Arc::strong_count(list) > 1 && list.items.len() > LONG => {
                Some(Arc::as_ptr(list).cast())
            }
            _ => None,
        };
        let key = address.map(|address| (self.name, address));
        if let Some((_, result)) = key.and_then(|key| work.call_results.get(&key)) {
            return Ok(result.clone());
        }
        let given = Given(vec![Some(argument)]);
        let result = (self.apply)(work, &given)?;
        work.call_results.extend(key.map(|key| (key, (given[0].clone(), result.clone()))));
        Ok(result)
    }

    fn signature(&self) -> Signature<'static> {
        Signature { name: self.name, parameters: self.parameters, required: self.required }
    }

    fn wants_a_list(&self) -> Error {
        Error::new(format!("`{}` takes a list, or several values with no names", self.name))
            .with_hint(format!("write `{}(LIST)`, and compare with `==`", self.name))
    }
}

/// The parameters of a built-in function or of the user's.
pub(super) struct Signature<'a> {
    pub name: &'a str,
    pub parameters: &'a [&'a str],
    pub required: usize,
}

impl Signature<'_> {
    /// Named arguments take their own parameters, and the others take the rest in order.
    pub fn matched(
        &self,
        arguments: &[Argument],
        values: Vec<Value>,
        is_named: impl Fn(&str, &str) -> bool,
    ) -> Result<Vec<Option<Value>>, Error> {
        let mut slots = vec![None; self.parameters.len()];
        for (key, value) in
            arguments.iter().zip(&values).filter_map(|(argument, value)| Some((argument.key.as_ref()?, value)))
        {
            let Some(index) = self.parameters.iter().position(|parameter| is_named(parameter, &key.text)) else {
                let error = Error::new(format!("`{}` has no argument `{}`", self.name, key.text));
                return Err(error.with_hint(suggestion(&key.text, self.parameters.iter().copied())).at(&key.span));
            };
            if slots[index].replace(value.clone()).is_some() {
                return Err(self.misuse(format!("the argument `{}` appears twice", key.text)).at(&key.span));
            }
        }
        for (argument, value) in arguments.iter().zip(values).filter(|(argument, _)| argument.key.is_none()) {
            let Some(slot) = slots.iter_mut().find(|slot| slot.is_none()) else {
                let message = format!("`{}` takes only {}", self.name, plural(self.parameters.len(), "argument"));
                return Err(self.misuse(message).at(&argument.value.span));
            };
            *slot = Some(value);
        }
        match slots[..self.required].iter().position(Option::is_none) {
            Some(index) => Err(self.misuse(format!("`{}` needs the argument `{}`", self.name, self.parameters[index]))),
            None => Ok(slots),
        }
    }

    fn misuse(&self, message: String) -> Error {
        let written = |(index, name): (usize, &&str)| {
            if index < self.required { name.to_string() } else { format!("{name} = ...") }
        };
        let parameters = self.parameters.iter().enumerate().map(written).join(", ");
        Error::new(message).with_hint(format!("write `{}({parameters})`", self.name))
    }
}
