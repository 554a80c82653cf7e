//! `==`, `in` and `distinct` compare lists and pairs entry by entry. The answer is a term, which is a constant if the
//! entries are known.

use std::borrow::Cow;

use itertools::Itertools;

use super::points::as_point;
use super::workspace::{Workspace, as_cell, as_date_and_pair};
use crate::model::logic::{Place, Term};
use crate::model::value::Value;
use crate::{Error, message};

/// Known text, or the digits of a known number.
pub(super) fn spelling(value: &Value) -> Result<Cow<'_, str>, Error> {
    match value {
        Value::Text(text) => Ok(Cow::Borrowed(&text.text)),
        Value::Number(number) => Ok(number.to_string().into()),
        _ => Err(value.not_a_known("text", "write a string, or look up a cell of a picture")),
    }
}

fn has_entries(value: &Value) -> bool {
    matches!(value, Value::Pair(_) | Value::List(_) | Value::Range(_))
}

/// For two numbers, two cells or two texts, which is most of what rules compare.
fn are_plainly_equal(a: &Value, b: &Value) -> Option<bool> {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => Some(a == b),
        (Value::Pair(a), Value::Pair(b)) => Some(a == b),
        (Value::Text(a), Value::Text(b)) => Some(a.text == b.text),
        _ => None,
    }
}

impl Workspace {
    pub fn equal(&mut self, a: &Value, b: &Value) -> Result<Term, Error> {
        if let Some(are_equal) = are_plainly_equal(a, b) {
            return Ok(Term::truth(are_equal));
        }
        if let Some([a, b]) = as_date_and_pair(a, b)? {
            return self.equal(&a, &b);
        }
        match (a, b) {
            _ if has_entries(a) && has_entries(b) => self.equal_entries(a, b),
            (Value::Text(_), known) | (known, Value::Text(_)) if known.as_number().is_some() => Ok(Term::FALSE),
            (Value::Coded(term, table), known) | (known, Value::Coded(term, table)) if known.as_label().is_some() => {
                self.is_label(*term, table, known)
            }
            (text @ Value::Text(_), unknown) | (unknown, text @ Value::Text(_)) if unknown.is_unknown() => {
                let sort = if matches!(unknown, Value::Condition(_)) {
                    message!("true-or-false")
                } else {
                    message!("a-number")
                };
                let error = Error::new(message!("unknown-is-never-text", sort, text = text.to_string()));
                Err(text.blamed(error.with_hint(message!("correct-the-text"))))
            }
            (Value::Amount(term) | Value::Condition(term), Value::Number(number)) => Ok(self.terms.is(*term, *number)),
            (Value::Coded(term, table), wide) | (wide, Value::Coded(term, table))
                if !table.is_numeric() && self.is_wide(wide) =>
            {
                self.is_same_number(*term, table, wide)
            }
            _ if [a, b].iter().all(|value| value.is_unknown() || value.as_number().is_some()) => {
                let (terms, _) = self.comparable(&[a.clone(), b.clone()])?;
                Ok(self.terms.equal(terms[0], terms[1])?)
            }
            _ => {
                let message = format!("{} cannot be compared with {}", a.description(), b.description());
                let hint = "compare two single values or two lists; to look for an entry, write `x in LIST`";
                Err(b.blamed(a.blamed(Error::new(message).with_hint(hint))))
            }
        }
    }

    fn equal_entries(&mut self, a: &Value, b: &Value) -> Result<Term, Error> {
        let Some(entries) = self.matched_entries(a, b)? else { return Ok(Term::FALSE) };
        let each: Vec<Term> = entries.iter().map(|(a, b)| self.equal(a, b)).try_collect()?;
        self.check_terms()?;
        Ok(self.terms.and(each))
    }

    /// The entries of two lists or pairs side by side, if they have equally many. A pair's layer is 0 if left out.
    pub fn matched_entries(&mut self, a: &Value, b: &Value) -> Result<Option<Vec<(Value, Value)>>, Error> {
        if !has_entries(a) || !has_entries(b) {
            return Ok(None);
        }
        let (first, second) = (self.entries(a)?, self.entries(b)?);
        if first.items.len() != second.items.len() && !(a.is_pair() && b.is_pair()) {
            return Ok(None);
        }
        self.spend_on_values(first.items.len())?;
        let both = first.items.iter().cloned().zip_longest(second.items.iter().cloned());
        Ok(Some(both.map(|both| both.or(Value::Number(0), Value::Number(0))).collect()))
    }

    pub fn is_in(&mut self, item: &Value, whole: &Value) -> Result<Term, Error> {
        match whole {
            Value::Map(map) if map.sites.places.len() == 0 => Ok(Term::FALSE),
            Value::Map(map) => {
                self.clues.read_places(map);
                let place = match map.sites.lines() {
                    Some(_) => item.as_line().map(Place::Line),
                    None if map.sites.points().is_some() => as_point(item).map(Place::Point),
                    None => as_cell(item).map(Place::Cell),
                };
                let hint = "`in` looks among a map's places; for its values, write `any(MAP == x)`";
                let place = place.ok_or_else(|| item.mismatch(&format!("one of the {}", map.sites.noun()), hint))?;
                Ok(Term::truth(map.sites.places.position(place).is_some()))
            }
            Value::Text(_) | Value::Number(_) => {
                let (part, text) = (spelling(item)?, spelling(whole)?);
                self.spend(text.len() / 8)?;
                Ok(Term::truth(text.contains(&*part)))
            }
            Value::Range(range) if item.as_label().is_some() => {
                Ok(Term::truth(item.as_number().is_some_and(|number| range.contains(&number))))
            }
            Value::Range(range) if matches!(item, Value::Amount(_)) => {
                let term = self.number_term(item)?;
                let ends = [self.terms.at_least(term, *range.start()), self.terms.at_most(term, *range.end())];
                Ok(self.terms.and(ends))
            }
            _ => self.is_an_entry(item, whole),
        }
    }

    fn is_an_entry(&mut self, item: &Value, whole: &Value) -> Result<Term, Error> {
        /// A longer list is worth hashing.
        const MOST_SCANNED: usize = 32;
        let list = self.entries(whole)?;
        let or_this = |is_found: bool, entry: &Value| Some(is_found | are_plainly_equal(item, entry)?);
        if list.items.len() <= MOST_SCANNED
            && let Some(is_found) = list.items.iter().try_fold(false, or_this)
        {
            return Ok(Term::truth(is_found));
        }
        let is_alike = |key: &_| list.items[0].key().is_some_and(|first| same_sort(&first, key));
        if let Some(members) = list.members()
            && let Some(key) = item.key().filter(is_alike)
        {
            return Ok(Term::truth(members.contains(&key)));
        }
        self.spend(list.items.len())?;
        let mut possible = Vec::new();
        for entry in &list.items {
            possible.extend(Some(self.equal(item, entry)?).filter(|&same| same != Term::FALSE));
        }
        Ok(self.terms.or(possible))
    }

    pub fn distinct(&mut self, values: &[Value]) -> Result<Term, Error> {
        if let Some(keys) = values.iter().map(Value::key).collect::<Option<Vec<_>>>() {
            return Ok(Term::truth(keys.iter().all_unique()));
        }
        let are_single = !values.iter().any(|value| has_entries(value) || matches!(value, Value::Map(_)));
        let has_text = values.iter().any(|value| matches!(value, Value::Coded(_, table) if !table.is_numeric()));
        if are_single && !(has_text && values.iter().any(|value| self.is_wide(value))) {
            // Text that no unknown can be is a mistake here too.
            if let Some(unknown) = values.iter().find(|value| matches!(value, Value::Amount(_) | Value::Condition(_)))
                && let Some(text) = values.iter().find(|value| matches!(value, Value::Text(_)))
            {
                self.equal(unknown, text)?;
            }
            let (terms, _) = self.comparable(values)?;
            return Ok(self.terms.distinct(terms)?);
        }
        self.spend(values.len().saturating_mul(values.len()))?;
        let mut differences = Vec::new();
        for (index, a) in values.iter().enumerate() {
            for b in &values[..index] {
                let same = self.equal(a, b)?;
                differences.push(self.terms.not(same));
            }
        }
        Ok(self.terms.and(differences))
    }
}

fn same_sort<T>(a: &T, b: &T) -> bool {
    std::mem::discriminant(a) == std::mem::discriminant(b)
}
