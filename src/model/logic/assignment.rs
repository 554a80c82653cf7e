//! Values for a puzzle's variables: a solution, or a position on the way to one.

use std::fmt;
use std::sync::Arc;

use super::unknown::variable_count;
use super::{Unknown, Variable};

/// A value, or none yet, for each variable. Two are equal if they agree on everything but helpers.
#[derive(Clone, Default)]
pub(crate) struct Assignment {
    unknowns: Arc<[Unknown]>,
    values: Vec<Option<i64>>,
}

impl Assignment {
    /// With every variable open.
    pub fn open(unknowns: &Arc<[Unknown]>) -> Self {
        Self { unknowns: unknowns.clone(), values: vec![None; variable_count(unknowns)] }
    }

    /// With one value for each variable, in order.
    #[cfg(test)]
    pub fn of(unknowns: &Arc<[Unknown]>, values: impl IntoIterator<Item = Option<i64>>) -> Self {
        let values: Vec<_> = values.into_iter().collect();
        assert_eq!(values.len(), variable_count(unknowns), "an assignment has one entry for each variable");
        Self { unknowns: unknowns.clone(), values }
    }

    /// Whether it has a variable for each place of just these unknowns.
    pub fn is_for(&self, unknowns: &Arc<[Unknown]>) -> bool {
        let is_alike = |(a, b): (&Unknown, &Unknown)| (&a.name, &a.places, &a.sort) == (&b.name, &b.places, &b.sort);
        Arc::ptr_eq(&self.unknowns, unknowns)
            || (self.unknowns.len() == unknowns.len() && self.unknowns.iter().zip(unknowns.iter()).all(is_alike))
    }

    pub fn get(&self, variable: Variable) -> Option<i64> {
        self.values.get(variable.index()).copied().flatten()
    }

    pub fn set(&mut self, variable: Variable, value: Option<i64>) {
        self.values[variable.index()] = value;
    }

    /// The variables that have a value.
    pub fn filled(&self) -> impl Iterator<Item = Variable> + '_ {
        (0..).zip(&self.values).filter(|(_, value)| value.is_some()).map(|(index, _)| Variable(index))
    }

    /// Gives each open variable the value that it has in another assignment of the same unknowns.
    pub fn fill_from(&mut self, other: &Self) {
        self.values.iter_mut().zip(&other.values).for_each(|(own, &theirs)| *own = own.or(theirs));
    }

    /// The unknowns that are part of a solution, each with the values at its places.
    pub fn found(&self) -> impl Iterator<Item = (&Unknown, &[Option<i64>])> {
        let found = self.unknowns.iter().filter(|unknown| !unknown.is_helper);
        found.map(|unknown| (unknown, &self.values[unknown.variables()]))
    }

    /// Each variable of some other unknowns that has a namesake here, with the value of that.
    pub fn carried_to<'a>(&'a self, unknowns: &'a [Unknown]) -> impl Iterator<Item = (Variable, i64)> + 'a {
        self.found().flat_map(move |(own, values)| {
            let namesakes = unknowns.iter().filter(move |other| other.name == own.name && other.sort == own.sort);
            namesakes.flat_map(move |other| {
                other.entries().filter_map(move |(place, variable)| {
                    Some((variable, values[own.places.position(place)?].filter(|&it| other.domain.contains(it))?))
                })
            })
        })
    }

    /// The values of an unknown or a helper, at its places. There are none if nothing has the name.
    pub fn of_name(&self, name: &str) -> &[Option<i64>] {
        self.unknowns
            .iter()
            .find(|unknown| *unknown.name == *name)
            .map_or(&[], |unknown| &self.values[unknown.variables()])
    }

    fn named(&self) -> impl Iterator<Item = (&str, &[Option<i64>])> {
        self.found().map(|(unknown, values)| (&*unknown.name, values))
    }
}

impl PartialEq for Assignment {
    fn eq(&self, other: &Self) -> bool {
        self.named().eq(other.named())
    }
}

impl Eq for Assignment {}

impl fmt::Debug for Assignment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.named()).finish()
    }
}
