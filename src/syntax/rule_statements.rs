//! Builds the statements that hold expressions: functions, `find`, `rule`, objectives and `show`.

use std::sync::Arc;

use pest::iterators::Pair;

use super::formula_builder::FormulaBuilder;
use super::parser::Rule;
use super::scan::unquoted;
use super::{Find, Name, ShowStyle, StatementForm};
use crate::Error;
use crate::base::text::Source;

/// A `find` gives one statement for each of its names.
pub(super) fn forms<'a>(source: &'a Source, pair: Pair<'a, Rule>) -> Result<Vec<StatementForm>, Error> {
    let rule = pair.as_rule();
    let parts: Vec<_> = pair.into_inner().collect();
    let all = |rules: &'static [Rule]| parts.iter().filter(move |part| rules.contains(&part.as_rule())).cloned();
    let name = |pair: Pair<'_, Rule>| Name { text: pair.as_str().to_owned(), span: source.span_of(pair.as_str()) };
    let string = all(&[Rule::string]).next().map(|string| unquoted(string.as_str()));
    let mut builder = FormulaBuilder::new(source);
    let expression = |builder: &FormulaBuilder<'a>| {
        builder.finished(all(&[Rule::expression]).next().expect("the statement has an expression"))
    };
    let form = match rule {
        Rule::function => {
            let mut names = all(&[Rule::identifier]);
            let name = name(names.next().expect("a function has a name"));
            StatementForm::Function { name, parameters: builder.declare(names)?, body: expression(&builder)? }
        }
        Rule::demand => StatementForm::Rule {
            words: all(&[Rule::wording]).next().map(|words| super::parser::wording(source, words)).transpose()?,
            clauses: builder.finished_clauses(all(&[Rule::for_clause, Rule::filter_clause]))?,
            condition: expression(&builder)?,
        },
        Rule::objective => {
            let maximizes = parts[0].as_rule() == Rule::maximize_keyword;
            StatementForm::Objective { maximizes, value: expression(&builder)? }
        }
        Rule::show => {
            let word = all(&[Rule::style]).next().map(|word| ShowStyle::Word(name(word)));
            StatementForm::Show { value: expression(&builder)?, style: word.or(string.map(ShowStyle::Mark)) }
        }
        _ => {
            let shared =
                |pair: Option<Pair<'a, Rule>>| pair.map(|pair| builder.finished(pair).map(Arc::new)).transpose();
            let places = shared(all(&[Rule::places]).flat_map(Pair::into_inner).next())?;
            let values = shared(all(&[Rule::expression]).next())?;
            let is_helper = parts[0].as_rule() == Rule::helper_keyword;
            let find = |name| Find { name, places: places.clone(), values: values.clone(), is_helper };
            return Ok(all(&[Rule::identifier]).map(name).map(find).map(StatementForm::Find).collect());
        }
    };
    Ok(vec![form])
}
