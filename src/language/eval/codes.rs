//! Terms hold only numbers, so text that depends on the unknowns is a position in a table of labels. To compare values
//! that have different tables, their positions are first translated into one.

use std::sync::Arc;

use itertools::Itertools;

use super::workspace::Workspace;
use crate::base::limits;
use crate::base::message::Joint;
use crate::base::text::nearest;
use crate::model::logic::{Label, Term};
use crate::model::value::{Table, Value};
use crate::{Error, Message, message};

/// The error for comparing an unknown that has this table with text that is not in it.
fn never(table: &Table, text: &Value, wrong: &str) -> Error {
    let texts = table.0.iter().filter_map(|label| if let Label::Text(text) = label { Some(&**text) } else { None });
    let hint = match nearest(wrong, texts) {
        Some(near) => message!("near-text", near),
        None => {
            let values = table.0.iter().map(|label| Value::labelled(label.clone(), None).to_string());
            message!("possible-values", values = Message::some_of(values, 12, Joint::Or))
        }
    };
    text.blamed(Error::new(message!("unknown-is-never", text = text.to_string())).with_hint(hint))
}

impl Workspace {
    pub fn coded(&self, term: Term, table: &Arc<Table>) -> Value {
        match self.terms.as_constant(term) {
            Some(position) => Value::labelled(table.0[position as usize].clone(), None),
            None => Value::Coded(term, table.clone()),
        }
    }

    /// Whether a coded value is this known number or text.
    pub fn is_label(&mut self, term: Term, table: &Table, known: &Value) -> Result<Term, Error> {
        match (known.as_label().and_then(|label| table.0.get_index_of(&label)), known) {
            (Some(position), _) => Ok(self.terms.is(term, position as i64)),
            (None, Value::Text(text)) => Err(never(table, known, &text.text)),
            (None, _) => Ok(Term::FALSE),
        }
    }

    /// Whether it is an unknown number with too many values to put them all in a table with some text.
    pub fn is_wide(&self, value: &Value) -> bool {
        const MOST_TABULATED: u64 = 256;
        let Value::Amount(term) = *value else { return false };
        self.terms.bounds(term).high.abs_diff(self.terms.bounds(term).low) >= MOST_TABULATED
    }

    /// Whether a coded value equals an unknown number, which it can only do as one of the numbers in its table.
    pub fn is_same_number(&mut self, term: Term, table: &Table, number: &Value) -> Result<Term, Error> {
        self.spend(table.0.len())?;
        let (number, mut ways) = (self.number_term(number)?, Vec::new());
        for (label, position) in table.0.iter().zip(0..) {
            if let Label::Number(value) = *label {
                let both = [self.terms.is(term, position), self.terms.is(number, value)];
                ways.push(self.terms.and(both));
            }
        }
        Ok(self.terms.or(ways))
    }

    /// The number that a position stands for, in a table of numbers.
    pub fn decoded(&mut self, term: Term, table: &Table) -> Result<Term, Error> {
        let number = |label: &Label| if let Label::Number(number) = *label { number } else { 0 };
        self.translated(term, table.0.iter().map(number).zip(0..).map(|(to, from)| (from, to)).collect())
    }

    /// The term that is `to` whenever this one is `from`. The pairs cover all that it can be.
    pub fn translated(&mut self, term: Term, pairs: Vec<(i64, i64)>) -> Result<Term, Error> {
        self.spend(pairs.len())?;
        if let Ok(Some(shift)) = pairs.iter().map(|&(from, to)| to.checked_sub(from)).all_equal_value() {
            return Ok(self.terms.sum([(1, term)], shift)?);
        }
        // Choices, unlike a sum, keep the bounds within the table.
        let (&(_, last), others) = pairs.split_last().expect("a term has at least one value");
        let mut result = self.terms.number(last)?;
        for &(from, to) in others.iter().rev() {
            let (is_this, to) = (self.terms.is(term, from), self.terms.number(to)?);
            result = self.terms.if_else(is_this, to, result);
        }
        self.check_terms().map(|()| result)
    }

    /// Terms that are equal just when these single values are. If any is text, they are positions in the table.
    pub fn comparable(&mut self, values: &[Value]) -> Result<(Vec<Term>, Option<Arc<Table>>), Error> {
        let tables = values.iter().map(|value| if let Value::Coded(_, table) = value { Some(table) } else { None });
        if let Ok(Some(_)) = tables.clone().map(|table| table.map(Arc::as_ptr)).all_equal_value() {
            let term = |value: &Value| if let Value::Coded(term, _) = *value { Some(term) } else { None };
            return Ok((values.iter().filter_map(term).collect(), tables.flatten().next().cloned()));
        }
        let is_text = |value: &Value| match value {
            Value::Coded(_, table) => !table.is_numeric(),
            _ => matches!(value, Value::Text(_)),
        };
        if !values.iter().any(is_text) {
            return Ok((values.iter().map(|value| self.number_term(value)).try_collect()?, None));
        }
        // Starting from an unknown's own table leaves its terms as they are.
        let mut table = Table(tables.flatten().next().map(|table| table.0.clone()).unwrap_or_default());
        let terms = values.iter().map(|value| self.position_in(&mut table, value)).try_collect()?;
        Ok((terms, Some(Arc::new(table))))
    }

    /// Adds all that the value can be to the table.
    fn position_in(&mut self, table: &mut Table, value: &Value) -> Result<Term, Error> {
        let mut position = |label: Label| table.0.insert_full(label).0 as i64;
        if let Some(label) = value.as_label() {
            return Ok(self.terms.constant(position(label)));
        }
        if let Value::Coded(term, own) = value {
            return self.translated(*term, (0..).zip(own.0.iter().cloned().map(position)).collect());
        }
        let term = self.number_term(value)?;
        let bounds = self.terms.bounds(term);
        limits::DOMAIN_VALUES.check(bounds.high - bounds.low + 1)?;
        let pairs = (bounds.low..=bounds.high).map(|number| (number, position(Label::Number(number)))).collect();
        self.translated(term, pairs)
    }
}
