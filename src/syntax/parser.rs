//! Runs the grammar over a file, and builds its statements. The expressions in them are left to [`ExprBuilder`].

use std::sync::Arc;

use itertools::Itertools;
use pest::Parser;
use pest::iterators::{Pair, Pairs};

use super::expr_builder::{ExprBuilder, is_value};
use super::scan::{self, unquoted};
use super::{
    AddressDeclaration, Aid, Argument, Aspect, ClueDeclaration, Derivation, Expr, Find, GridShape, Movement, Name,
    ParamDeclaration, ShowStyle, Site, Sketched, Statement, StatementForm, StreamCall, complaints,
};
use crate::Error;
use crate::base::text::{Source, Span, Translated};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/puz.pest"]
pub(super) struct Grammar;

pub(crate) fn parse(name: &str, text: &str) -> Result<(Source, Vec<Statement>), Error> {
    let source = scan::source(name, text);
    let statements = statements(&source, matched(&source, Rule::file)?)?;
    Ok((source, statements))
}

pub(super) fn statements(source: &Source, pairs: Pairs<'_, Rule>) -> Result<Vec<Statement>, Error> {
    let mut statements = Vec::new();
    for pair in pairs.filter(|pair| pair.as_rule() != Rule::line_end) {
        let (rule, span) = (pair.as_rule(), statement_span(source, &pair));
        let parts = Parts { source, pairs: pair.into_inner().collect(), builder: ExprBuilder::new(source) };
        statements.extend(parts.forms(rule)?.into_iter().map(|form| Statement { form, span: span.clone() }));
    }
    Ok(statements)
}

/// Text from outside a file that is one value.
pub(crate) fn parse_value(name: &str, text: &str) -> Result<Expr, Error> {
    let source = scan::source(name, text);
    let value = matched(&source, Rule::lone_value)?.next().expect("the grammar requires a value");
    ExprBuilder::new(&source).finished(value)
}

fn matched(source: &Source, rule: Rule) -> Result<Pairs<'_, Rule>, Error> {
    scan::check_brackets(source)?;
    Grammar::parse(rule, source.text()).map_err(|error| complaints::explain(source, &error))
}

/// Up to the end of the last token: pest lets a rule with an optional tail run on over white space and comments.
fn statement_span(source: &Source, pair: &Pair<'_, Rule>) -> Span {
    let mut last = pair.clone();
    while let Some(child) = last.clone().into_inner().next_back() {
        last = child;
    }
    source.span(pair.as_span().start()..last.as_span().end())
}

/// The parts of one statement, which are taken out by their rules. The grammar guarantees those that are `required`.
struct Parts<'a> {
    source: &'a Source,
    pairs: Vec<Pair<'a, Rule>>,
    builder: ExprBuilder<'a>,
}

impl<'a> Parts<'a> {
    /// A `find` gives one statement for each of its names, and the end of the file gives none.
    fn forms(mut self, rule: Rule) -> Result<Vec<StatementForm>, Error> {
        let form = match rule {
            Rule::title => StatementForm::Title(self.words()?.expect("a title has words")),
            Rule::param => StatementForm::Param(self.param()?),
            Rule::binding => StatementForm::Let { name: self.required_name(), value: self.required_value()? },
            Rule::function => StatementForm::Function {
                name: self.required_name(),
                parameters: self.builder.declare(self.pairs.iter().cloned())?,
                body: self.required_value()?,
            },
            Rule::grid => StatementForm::Grid { lattice: self.name(&[Rule::lattice]), shape: self.grid_shape()? },
            Rule::piece => {
                let (name, options) = (self.required_name(), self.arguments()?);
                let pictures = self.take_all(&[Rule::drawing, Rule::word]).map(|pair| self.builder.finished(pair));
                StatementForm::Piece { name, options, pictures: pictures.try_collect()? }
            }
            Rule::pieces => StatementForm::Pieces { set: self.required_value()?, options: self.arguments()? },
            Rule::constraint => StatementForm::Constraint { kind: self.required_name(), arguments: self.arguments()? },
            Rule::find => return self.finds(),
            Rule::demand | Rule::aid => {
                let clauses = self.take_all(&[Rule::for_clause, Rule::filter_clause]);
                let clauses = self.builder.finished_clauses(clauses)?;
                let (words, condition) = (self.words()?, self.required_value()?);
                match self.pairs[0].as_rule() {
                    Rule::require_keyword => StatementForm::Require { words, clauses, condition },
                    Rule::goal_keyword => StatementForm::Goal { words, clauses, condition },
                    Rule::implied_keyword => StatementForm::Aid { aid: Aid::Implied, words, clauses, condition },
                    Rule::try_keyword => StatementForm::Aid { aid: Aid::Try, words, clauses, condition },
                    Rule::prefer_keyword => StatementForm::Aid { aid: Aid::Prefer, words, clauses, condition },
                    Rule::clue_keyword => StatementForm::Aid { aid: Aid::Clue, words, clauses, condition },
                    Rule::pattern_keyword if words.is_none() => {
                        let hint = "hints call it by that, as in `pattern \"Two 3s\" for c in cells: ...`";
                        return Err(Error::new("this pattern has no name").with_hint(hint).at(&condition.span));
                    }
                    Rule::pattern_keyword => StatementForm::Aid { aid: Aid::Pattern, words, clauses, condition },
                    _ => StatementForm::Rule { words, clauses, condition },
                }
            }
            Rule::objective => {
                StatementForm::Objective { maximizes: self.has(Rule::maximize_keyword), value: self.required_value()? }
            }
            Rule::inclusion => {
                let is_path = self.has(Rule::string);
                StatementForm::Use { target: self.required_name(), is_path, arguments: self.arguments()? }
            }
            Rule::show => {
                let mark = self.name(&[Rule::string]).map(|mark| ShowStyle::Mark(mark.text));
                let arguments = self.arguments()?;
                let style = mark.or(self.name(&[Rule::style]).map(|word| ShowStyle::Word(word, arguments)));
                StatementForm::Show { value: self.required_value()?, style }
            }
            Rule::description => self.description()?,
            Rule::clue => StatementForm::Clue(self.clue()?),
            Rule::address => StatementForm::Address(self.address()?),
            Rule::movement => StatementForm::Move(self.movement()?),
            Rule::sketch => return self.sketch(),
            Rule::sketched => {
                let (param, names) = (self.required_name(), self.builder.declare(self.pairs.iter().cloned())?);
                StatementForm::Sketch(Sketched {
                    param,
                    derivation: Derivation { names, value: self.required_value()? },
                })
            }
            _ => return Ok(Vec::new()),
        };
        Ok(vec![form])
    }

    /// The statement after `sketch` is read as usual, and then marked as the sketch's.
    fn sketch(mut self) -> Result<Vec<StatementForm>, Error> {
        let rule = self.pairs.last().expect("the grammar requires a statement").as_rule();
        let of_sketch = |form| match form {
            StatementForm::Find(find) => StatementForm::Find(Find { is_sketched: true, ..find }),
            StatementForm::Rule { words, clauses, condition } => {
                StatementForm::Aid { aid: Aid::SketchRule, words, clauses, condition }
            }
            StatementForm::Aid { words, clauses, condition, .. } => {
                StatementForm::Aid { aid: Aid::SketchPrefer, words, clauses, condition }
            }
            other => other,
        };
        let forms = self.inside(rule).expect("it is the last part").forms(rule)?;
        Ok(forms.into_iter().map(of_sketch).collect())
    }

    fn movement(&mut self) -> Result<Movement, Error> {
        let (name, clauses) = (self.name(&[Rule::identifier]), self.take_all(&[Rule::for_clause, Rule::filter_clause]));
        let clauses = self.builder.finished_clauses(clauses)?;
        Ok(Movement { name, clauses, first: self.required_value()?, after: self.value()?, cells: self.places()? })
    }

    /// What follows `on`.
    fn places(&mut self) -> Result<Option<Expr>, Error> {
        let places = self.take(|rule| rule == Rule::places).and_then(|places| places.into_inner().next());
        places.map(|places| self.builder.finished(places)).transpose()
    }

    fn param(&mut self) -> Result<ParamDeclaration, Error> {
        let name = self.required_name();
        let (type_name, choices) = match self.take(|rule| rule == Rule::choices) {
            Some(list) => {
                let type_name = Name { text: "choice".to_owned(), ..self.name_of(&list) };
                let words = list.into_inner().filter(|pair| matches!(pair.as_rule(), Rule::name | Rule::string));
                (type_name, words.map(|word| self.name_of(&word).text).collect())
            }
            None => (self.name(&[Rule::type_name]).expect("a param has a type"), Vec::new()),
        };
        let caption = self.take(|rule| rule == Rule::caption).and_then(|caption| caption.into_inner().next());
        let caption = caption.map(|words| self.wording(words)).transpose()?;
        let (default, help) = (self.value()?.map(Arc::new), self.words()?);
        Ok(ParamDeclaration { name, caption, type_name, choices, default, help, is_given_by_use: false })
    }

    fn description(&mut self) -> Result<StatementForm, Error> {
        let aspect = match self.pairs[0].as_rule() {
            Rule::about_keyword => Aspect::About,
            Rule::names_keyword => Aspect::Names,
            _ => Aspect::Group,
        };
        let words = self.take_all(&[Rule::wording]).map(|words| self.wording(words)).try_collect()?;
        Ok(StatementForm::Description(aspect, words))
    }

    fn clue(&mut self) -> Result<ClueDeclaration, Error> {
        let param = self.required_name();
        let mut written = self.inside(Rule::site).expect("a clue has a site");
        let (word, rooms) = (written.required_name(), written.name(&[Rule::name]));
        let site = Site::named(&word, self.has(Rule::as_word))?;
        let misuse = |message: &str, hint: &str| Err(Error::new(message).with_hint(hint).at(&word.span));
        if rooms.is_some() != (site == Site::Regions) {
            return misuse("only `regions` names another param, and it must", "write `on regions(ROOMS)`");
        }
        let labels = self.inside(Rule::labels).into_iter().flat_map(|labels| labels.pairs);
        let labels: Vec<Expr> =
            labels.filter(|pair| is_value(pair.as_rule())).map(|pair| self.builder.finished(pair)).try_collect()?;
        match (site.has_labels(), labels.is_empty()) {
            (true, true) => {
                return misuse("these clues have no legal labels", "list them after a colon, as in `: 0..3, \"?\"`");
            }
            (false, false) => {
                return misuse("these clues are lists of cells, and have no labels", "remove the colon and the labels");
            }
            _ => {}
        }
        let names = self.builder.declare(self.pairs.iter().cloned())?;
        let derivation = self.value()?.map(|value| Derivation { names, value });
        let has_whole_rooms = word.text.eq_ignore_ascii_case("rooms");
        Ok(ClueDeclaration { param, site, rooms, has_whole_rooms, labels, derivation })
    }

    fn address(&mut self) -> Result<AddressDeclaration, Error> {
        let names = self.take_all(&[Rule::string]).map(|name| self.name_of(&name).text).collect();
        let mut streams = Vec::new();
        while let Some(mut stream) = self.inside(Rule::stream) {
            let is_text = stream.has(Rule::string);
            streams.push(StreamCall { name: stream.required_name(), is_text, arguments: stream.arguments()? });
        }
        Ok(AddressDeclaration { names, streams })
    }

    /// Takes out a part that has parts of its own.
    fn inside(&mut self, wanted: Rule) -> Option<Self> {
        let pairs = self.take(|rule| rule == wanted)?.into_inner().collect();
        Some(Self { source: self.source, pairs, builder: self.builder.clone() })
    }

    fn grid_shape(&mut self) -> Result<GridShape, Error> {
        Ok(match self.take(|rule| rule == Rule::size) {
            Some(size) => GridShape::Size(size.into_inner().map(|side| self.builder.finished(side)).try_collect()?),
            None => GridShape::Picture(self.required_value()?),
        })
    }

    fn finds(mut self) -> Result<Vec<StatementForm>, Error> {
        let places = self.places()?.map(Arc::new);
        let (values, is_helper) = (self.value()?.map(Arc::new), self.has(Rule::helper_keyword));
        let names = self.take_all(&[Rule::identifier]).map(|name| self.name_of(&name));
        let find = |name| Find { name, places: places.clone(), values: values.clone(), is_helper, is_sketched: false };
        Ok(names.map(find).map(StatementForm::Find).collect())
    }

    fn has(&self, rule: Rule) -> bool {
        self.pairs.iter().any(|pair| pair.as_rule() == rule)
    }

    fn take(&mut self, is_wanted: impl Fn(Rule) -> bool) -> Option<Pair<'a, Rule>> {
        let index = self.pairs.iter().position(|pair| is_wanted(pair.as_rule()))?;
        Some(self.pairs.remove(index))
    }

    fn take_all(&mut self, rules: &[Rule]) -> std::vec::IntoIter<Pair<'a, Rule>> {
        self.pairs.extract_if(.., |pair| rules.contains(&pair.as_rule())).collect_vec().into_iter()
    }

    fn name_of(&self, pair: &Pair<'_, Rule>) -> Name {
        let text = if pair.as_rule() == Rule::string { unquoted(pair.as_str()) } else { pair.as_str().to_owned() };
        Name { text, span: self.source.span_of(pair.as_str()) }
    }

    fn name(&mut self, rules: &[Rule]) -> Option<Name> {
        self.take(|rule| rules.contains(&rule)).map(|pair| self.name_of(&pair))
    }

    fn required_name(&mut self) -> Name {
        self.name(&[Rule::name, Rule::identifier, Rule::string]).expect("the grammar requires a name")
    }

    fn value(&mut self) -> Result<Option<Expr>, Error> {
        self.take(is_value).map(|pair| self.builder.finished(pair)).transpose()
    }

    fn required_value(&mut self) -> Result<Expr, Error> {
        Ok(self.value()?.expect("the grammar requires a value"))
    }

    fn arguments(&mut self) -> Result<Vec<Argument>, Error> {
        let arguments = self.take(|rule| rule == Rule::arguments);
        arguments.map_or(Ok(Vec::new()), |pair| self.builder.arguments(pair, ExprBuilder::finished))
    }

    fn words(&mut self) -> Result<Option<Translated>, Error> {
        self.take(|rule| rule == Rule::wording).map(|pair| self.wording(pair)).transpose()
    }

    fn wording(&self, pair: Pair<'_, Rule>) -> Result<Translated, Error> {
        let mut parts = pair.into_inner().map(|part| part.as_str());
        let default = unquoted(parts.next().expect("a wording starts with a string")).into();
        let others: Vec<(&str, &str)> = parts.tuples().collect();
        if let Some((tag, _)) = others.iter().duplicates_by(|(tag, _)| tag.to_lowercase()).next() {
            let error = Error::new(format!("the language `{tag}` appears twice"));
            return Err(error.with_hint("remove one of them").at(&self.source.span_of(tag)));
        }
        Ok(Translated {
            default,
            translations: others.iter().map(|&(tag, text)| (tag.into(), unquoted(text))).collect(),
        })
    }
}
