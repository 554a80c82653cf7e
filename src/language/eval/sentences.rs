//! Clues that are sentences, as in the zebra puzzle. Each round of `clue "{a} is left of {b}" for ...: a < b` gives one
//! that a new puzzle may have, as a `rule` with the loop's values written in.

use itertools::Itertools;

use super::evaluator::Evaluator;
use super::loops::Round;
use super::workspace::condition;
use crate::Error;
use crate::base::limits;
use crate::base::text::Translated;
use crate::language::Sentence;
use crate::model::Value;
use crate::model::logic::{Places, Term, TermForm, Terms};
use crate::syntax::{self, Clause, Expr, ExprForm, Name, StatementForm};

impl Evaluator<'_> {
    /// Those of the statements at these positions, of which no two say the same. `terms` are the puzzle's.
    pub fn sentences(&mut self, statements: &[usize], terms: Terms) -> Result<(Vec<Sentence>, Terms), Error> {
        self.resume_among(terms)?;
        let mut sentences = Vec::new();
        for statement in statements.iter().map(|&index| &self.file.statements()[index]) {
            let StatementForm::Aid { words: Some(words), clauses, condition: body, .. } = &statement.form else {
                continue;
            };
            let names = clauses.iter().flat_map(Clause::names).collect_vec();
            let mut add = |this: &mut Self| {
                let condition = condition(&this.evaluate(body)?).map_err(|error| error.at(&body.span))?;
                let words = this.filled_in(words, &names)?;
                let rule = format!("rule {}: {}", syntax::wording(&words), this.substituted(body, names.len())?);
                sentences.push(Sentence { condition, words, rule });
                limits::INSTANCES.check(sentences.len())
            };
            self.run(clauses, 1, &mut Round { body: &mut add, is_rule: true }).map_err(|it| it.at(&statement.span))?;
        }
        let says_something = |sentence: &Sentence| ![Term::TRUE, Term::FALSE].contains(&sentence.condition);
        let sentences = sentences.into_iter().filter(says_something).unique_by(|sentence| sentence.condition);
        Ok((sentences.collect(), std::mem::take(&mut self.work.terms)))
    }

    /// The words with each `{name}` replaced by the value of that loop variable, and with a capital letter.
    fn filled_in(&mut self, words: &Translated, names: &[&Name]) -> Result<Translated, Error> {
        let mut fill = |text: &str| {
            let mut text = text.to_owned();
            for (slot, name) in names.iter().enumerate() {
                let (gap, value) = (format!("{{{}}}", name.text), self.locals[slot].value.clone());
                if text.contains(&gap) {
                    let said = value.as_label().map_or_else(|| self.written(&value), |label| Ok(label.to_string()))?;
                    text = text.replace(&gap, &said);
                }
            }
            let mut letters = text.chars();
            Ok::<String, Error>(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect())
        };
        let translations = words.translations.iter().map(|(tag, text)| Ok((tag.clone(), fill(text)?)));
        let translations = translations.collect::<Result<_, Error>>()?;
        Ok(Translated { default: fill(&words.default)?.into(), translations })
    }

    /// The text of an expression, with the values of the first so many locals in place of their names.
    fn substituted(&mut self, expr: &Expr, locals: usize) -> Result<String, Error> {
        let (mut waiting, mut uses) = (vec![expr], Vec::new());
        while let Some(part) = waiting.pop() {
            match part.form {
                ExprForm::Local(slot) if slot < locals => uses.push((part.span.bytes.start, part.span.bytes.end, slot)),
                _ => waiting.extend(part.parts()),
            }
        }
        let (mut text, first) = (expr.span.text().to_owned(), expr.span.bytes.start);
        for (start, end, slot) in uses.into_iter().sorted().rev().dedup() {
            let value = self.locals[slot].value.clone();
            let written = self.written(&value).map_err(|error| error.at(&expr.span))?;
            text.replace_range(start - first..end - first, &written);
        }
        Ok(text)
    }

    pub(super) fn name_of_unknown(&self, value: &Value) -> Option<String> {
        let (Value::Condition(term) | Value::Amount(term) | Value::Coded(term, _)) = value else { return None };
        let (TermForm::Flag(variable) | TermForm::Number(variable)) = *self.work.terms.form(*term) else { return None };
        let unknown = self.memory.unknowns.iter().find(|one| one.first == variable && one.places == Places::Single)?;
        Some(unknown.name.to_string())
    }
}
