//! Runs the grammar and builds the tree.

use std::sync::Arc;

use itertools::Itertools;
use pest::Parser;
use pest::iterators::Pair;

use super::formula_builder::FormulaBuilder;
use super::scan::{self, unquoted};
use super::{
    Drawing, Expr, ExprForm, GridShape, Name, ParamDeclaration, Statement, StatementForm, WrittenArgument, complaints,
    rule_statements,
};
use crate::Error;
use crate::base::text::{Source, Span, Translated};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/puz.pest"]
#[grammar = "../grammar/rules.pest"]
pub(super) struct Grammar;

pub(crate) fn parse(name: &str, text: &str) -> Result<(Source, Vec<Statement>), Error> {
    let source = scan::source(name, text);
    scan::check_brackets(&source)?;
    let pairs = Grammar::parse(Rule::file, source.text()).map_err(|error| complaints::explain(&source, &error))?;
    let builder = TreeBuilder { source: &source };
    let mut statements = Vec::new();
    for pair in pairs {
        let span = builder.span(&pair);
        statements.extend(builder.forms(pair)?.into_iter().map(|form| Statement { form, span: span.clone() }));
    }
    Ok((source, statements))
}

/// Text from outside a file that is one value, with no expression in it.
pub(crate) fn parse_value(name: &str, text: &str) -> Result<Expr, Error> {
    let source = scan::source(name, text);
    scan::check_brackets(&source)?;
    let mut pairs =
        Grammar::parse(Rule::lone_value, source.text()).map_err(|error| complaints::explain(&source, &error))?;
    Ok(TreeBuilder { source: &source }.value(pairs.next().expect("the grammar requires a value")))
}

pub(super) fn wording(source: &Source, pair: Pair<'_, Rule>) -> Result<Translated, Error> {
    let mut parts = pair.into_inner().map(|part| part.as_str());
    let default = unquoted(parts.next().expect("a wording starts with a string")).into();
    let others: Vec<(&str, &str)> = parts.tuples().collect();
    if let Some((tag, _)) = others.iter().duplicates_by(|(tag, _)| tag.to_lowercase()).next() {
        let error = Error::new(format!("the language `{tag}` appears twice"));
        return Err(error.with_hint("remove one of them").at(&source.span_of(tag)));
    }
    Ok(Translated { default, translations: others.iter().map(|&(tag, text)| (tag.into(), unquoted(text))).collect() })
}

struct TreeBuilder<'a> {
    source: &'a Source,
}

/// The children of a pair, taken by rule. The grammar guarantees those that are asked for with `expect`.
struct Children<'a>(Vec<Pair<'a, Rule>>);

impl<'a> Children<'a> {
    fn of(pair: Pair<'a, Rule>) -> Self {
        Self(pair.into_inner().collect())
    }

    fn take(&mut self, rule: Rule) -> Option<Pair<'a, Rule>> {
        let index = self.0.iter().position(|pair| pair.as_rule() == rule)?;
        Some(self.0.remove(index))
    }

    /// A value, or the expression that stands for it.
    fn take_value(&mut self) -> Option<Pair<'a, Rule>> {
        [Rule::value, Rule::expression, Rule::generator].into_iter().find_map(|rule| self.take(rule))
    }

    fn expect(&mut self, rule: Rule) -> Pair<'a, Rule> {
        self.take(rule).expect("the grammar requires this part")
    }
}

impl<'a> TreeBuilder<'a> {
    /// Up to the end of the last token: pest lets a rule with an optional tail run on over white space and comments.
    fn span(&self, pair: &Pair<'_, Rule>) -> Span {
        let mut last = pair.clone();
        while let Some(child) = last.clone().into_inner().next_back() {
            last = child;
        }
        let start = pair.as_span().start();
        let first = pair.clone().into_inner().next().filter(|_| pair.as_rule() == Rule::value);
        self.source.span(first.map_or(start, |first| first.as_span().start())..last.as_span().end())
    }

    fn name(&self, pair: &Pair<'_, Rule>) -> Name {
        let text = if pair.as_rule() == Rule::string { unquoted(pair.as_str()) } else { pair.as_str().to_owned() };
        Name { text, span: self.span(pair) }
    }

    fn forms(&self, pair: Pair<'a, Rule>) -> Result<Vec<StatementForm>, Error> {
        let rule = pair.as_rule();
        if matches!(rule, Rule::function | Rule::find | Rule::demand | Rule::objective | Rule::show) {
            return rule_statements::forms(self.source, pair);
        }
        let mut parts = Children::of(pair);
        let arguments = parts.take(Rule::arguments).map_or(Ok(Vec::new()), |pair| self.arguments(pair))?;
        let value = parts.take_value().map(|pair| self.value_or_formula(pair)).transpose()?;
        let required = |value: Option<Expr>| value.expect("the grammar requires a value");
        let form = match rule {
            Rule::title => StatementForm::Title(wording(self.source, parts.expect(Rule::wording))?),
            Rule::param => {
                let name = self.name(&parts.expect(Rule::name));
                let (type_name, choices) = match parts.take(Rule::choices) {
                    Some(list) => (Name { text: "choice".to_owned(), span: self.span(&list) }, self.choices(list)),
                    None => (self.name(&parts.expect(Rule::type_name)), Vec::new()),
                };
                let help = parts.take(Rule::wording).map(|pair| wording(self.source, pair)).transpose()?;
                StatementForm::Param(ParamDeclaration { name, type_name, choices, default: value, help })
            }
            Rule::binding => StatementForm::Let { name: self.name(&parts.expect(Rule::name)), value: required(value) },
            Rule::grid => StatementForm::Grid {
                lattice: parts.take(Rule::lattice).map(|pair| self.name(&pair)),
                shape: match parts.take(Rule::size) {
                    Some(size) => {
                        GridShape::Size(size.into_inner().map(|side| self.value_or_formula(side)).try_collect()?)
                    }
                    None => GridShape::Picture(required(value)),
                },
            },
            Rule::piece => StatementForm::Piece {
                name: self.name(&parts.take(Rule::name).unwrap_or_else(|| parts.expect(Rule::string))),
                options: arguments,
                pictures: (parts.0.into_iter().filter(|pair| matches!(pair.as_rule(), Rule::drawing | Rule::word)))
                    .map(|pair| self.term(pair))
                    .collect(),
            },
            Rule::pieces => StatementForm::Pieces { set: required(value), options: arguments },
            Rule::constraint => StatementForm::Constraint { kind: self.name(&parts.expect(Rule::name)), arguments },
            Rule::inclusion => {
                let path = parts.take(Rule::string);
                let is_path = path.is_some();
                StatementForm::Use {
                    target: self.name(&path.unwrap_or_else(|| parts.expect(Rule::name))),
                    is_path,
                    arguments,
                }
            }
            _ => return Ok(Vec::new()),
        };
        Ok(vec![form])
    }

    fn arguments(&self, pair: Pair<'a, Rule>) -> Result<Vec<WrittenArgument>, Error> {
        let arguments = pair.into_inner().filter(|pair| pair.as_rule() == Rule::argument).map(Children::of);
        let argument = |mut parts: Children<'a>| {
            let value = self.value_or_formula(parts.take_value().expect("an argument has a value"))?;
            Ok(WrittenArgument { key: parts.take(Rule::key).map(|pair| self.name(&pair)), value })
        };
        arguments.map(argument).collect()
    }

    fn value_or_formula(&self, pair: Pair<'a, Rule>) -> Result<Expr, Error> {
        Ok(match pair.as_rule() {
            Rule::value => self.value(pair),
            Rule::side => self.term(pair),
            _ => {
                let span = self.span(&pair);
                Expr { form: ExprForm::Formula(Arc::new(FormulaBuilder::new(self.source).finished(pair)?)), span }
            }
        })
    }

    fn choices(&self, list: Pair<'_, Rule>) -> Vec<String> {
        let words = list.into_inner().filter(|pair| matches!(pair.as_rule(), Rule::name | Rule::string));
        words.map(|pair| self.name(&pair).text).collect()
    }

    fn values(&self, pair: Pair<'_, Rule>) -> Vec<Expr> {
        pair.into_inner().filter(|pair| pair.as_rule() == Rule::value).map(|pair| self.value(pair)).collect()
    }

    fn value(&self, pair: Pair<'_, Rule>) -> Expr {
        let span = self.span(&pair);
        let mut terms: Vec<Expr> = Vec::new();
        for part in pair.into_inner() {
            if !matches!(part.as_rule(), Rule::call | Rule::field) {
                terms.push(self.term(part));
                continue;
            }
            let word = terms.pop().expect("a word comes before a call or a field");
            let span = self.source.span(word.span.bytes.start..part.as_span().end());
            let form = match part.as_rule() {
                Rule::call => {
                    ExprForm::Call(Name { text: word.span.text().to_owned(), span: word.span }, self.values(part))
                }
                _ => ExprForm::Field(Box::new(word), self.name(&Children::of(part).expect(Rule::word))),
            };
            terms.push(Expr { form, span });
        }
        match <[Expr; 2]>::try_from(terms) {
            Ok(ends) => Expr { form: ExprForm::Range(Box::new(ends)), span },
            Err(mut terms) => terms.remove(0),
        }
    }

    fn term(&self, pair: Pair<'_, Rule>) -> Expr {
        let span = self.span(&pair);
        let form = match pair.as_rule() {
            Rule::drawing => ExprForm::Picture(Arc::new(Drawing::in_braces(span.clone()))),
            Rule::list => ExprForm::List(self.values(pair)),
            Rule::cell => ExprForm::Cell(self.values(pair)),
            Rule::string => ExprForm::Text(unquoted(pair.as_str())),
            _ => ExprForm::Word(pair.as_str().to_owned()),
        };
        Expr { form, span }
    }
}
