//! Nests the grammar's flat lists of operators and `if`s, numbers the locals, and marks what loops need not repeat.

use std::sync::{Arc, LazyLock};

use pest::Parser;
use pest::iterators::Pair;
use pest::pratt_parser::{Assoc, Op, PrattParser};

use super::parser::{Grammar, Rule};
use super::scan::unquoted;
use super::{Clause, Drawing, Formula, FormulaForm, Input, Name, Operator, invariants};
use crate::Error;
use crate::base::limits;
use crate::base::text::{Source, Span};

/// Loosest first.
const LEVELS: [&[(Rule, Operator)]; 7] = [
    &[(Rule::implies_word, Operator::Implies)],
    &[(Rule::or_word, Operator::Or)],
    &[(Rule::and_word, Operator::And)],
    &[
        (Rule::equal, Operator::Equal),
        (Rule::unequal, Operator::Unequal),
        (Rule::less, Operator::Less),
        (Rule::at_most, Operator::AtMost),
        (Rule::greater, Operator::Greater),
        (Rule::at_least, Operator::AtLeast),
        (Rule::in_word, Operator::In),
        (Rule::not_in, Operator::NotIn),
    ],
    &[(Rule::through, Operator::Through)],
    &[(Rule::plus, Operator::Plus), (Rule::minus, Operator::Minus)],
    &[(Rule::multiply, Operator::Multiply), (Rule::divide, Operator::Divide), (Rule::remainder, Operator::Remainder)],
];

static PRECEDENCE: LazyLock<PrattParser<Rule>> = LazyLock::new(|| {
    let level = |index: usize| {
        let side = if index == 0 { Assoc::Right } else { Assoc::Left };
        let operators = LEVELS[index].iter().map(|&(rule, _)| Op::infix(rule, side));
        operators.reduce(|all, next| all | next).expect("no level is empty")
    };
    let logical = (0..3).map(level).fold(PrattParser::new(), PrattParser::op).op(Op::prefix(Rule::not_word));
    let arithmetic = (3..LEVELS.len()).map(level).fold(logical, PrattParser::op).op(Op::prefix(Rule::negative));
    arithmetic.op(Op::postfix(Rule::index) | Op::postfix(Rule::member))
});

pub(super) fn operator(rule: Rule) -> Option<Operator> {
    LEVELS.iter().copied().flatten().find(|(known, _)| *known == rule).map(|&(_, operator)| operator)
}

type Built = Result<Formula, Error>;
type Parts<'a> = std::iter::Peekable<pest::iterators::Pairs<'a, Rule>>;

/// Where a formula stands.
#[derive(Clone)]
pub(super) struct FormulaBuilder<'a> {
    source: &'a Source,
    /// The parameters and loop variables in scope.
    locals: Arc<[&'a str]>,
    /// At least how far down the tree this is.
    depth: usize,
}

impl<'a> FormulaBuilder<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, locals: Arc::default(), depth: 0 }
    }

    /// A whole `expression`, `generator` or side of a grid.
    pub fn finished(&self, pair: Pair<'a, Rule>) -> Built {
        let mut formula = self.formula(pair)?;
        invariants::mark(&mut formula, self.locals.len());
        Ok(formula)
    }

    /// The clauses of a `rule`, which come into scope.
    pub fn finished_clauses(&mut self, pairs: impl Iterator<Item = Pair<'a, Rule>>) -> Result<Vec<Clause>, Error> {
        let mut clauses = self.clauses(pairs)?;
        invariants::mark_clauses(&mut clauses, 0);
        Ok(clauses)
    }

    /// Brings the identifiers among these into scope.
    pub fn declare(&mut self, pairs: impl Iterator<Item = Pair<'a, Rule>>) -> Result<Vec<Name>, Error> {
        let mut names: Vec<Name> = Vec::new();
        for pair in pairs.filter(|pair| pair.as_rule() == Rule::identifier) {
            let name = self.name(&pair);
            if name.text != "_" && names.iter().any(|earlier| earlier.text == name.text) {
                let error = Error::new(format!("the name `{}` appears twice", name.text));
                return Err(error.with_hint("rename one of them").at(&name.span));
            }
            limits::LOCALS.check(self.locals.len() + 1).map_err(|error| error.at(&name.span))?;
            self.locals = self.locals.iter().copied().chain([pair.as_str()]).collect();
            names.push(name);
        }
        Ok(names)
    }

    fn span(&self, pair: &Pair<'_, Rule>) -> Span {
        self.source.span_of(pair.as_str())
    }

    fn name(&self, pair: &Pair<'_, Rule>) -> Name {
        Name { text: pair.as_str().to_owned(), span: self.span(pair) }
    }

    fn spanning(&self, form: FormulaForm, start: usize, end: usize) -> Formula {
        Formula { form, span: self.source.span(start..end) }
    }

    fn deeper(&self, levels: usize, pair: &Pair<'_, Rule>) -> Result<Self, Error> {
        limits::FORMULA_DEPTH.check(self.depth + levels).map_err(|error| error.at(&self.span(pair)))?;
        Ok(Self { depth: self.depth + levels, ..self.clone() })
    }

    fn formula(&self, pair: Pair<'a, Rule>) -> Built {
        let span = self.span(&pair);
        let form = match pair.as_rule() {
            Rule::expression => return self.expression(pair),
            Rule::operation => return self.operation(pair),
            Rule::generator => return self.generator(pair),
            Rule::drawing => FormulaForm::Picture(Arc::new(Drawing::in_braces(span.clone()))),
            Rule::string => FormulaForm::Text(unquoted(pair.as_str())),
            Rule::number => FormulaForm::Number(pair.as_str().parse().map_err(|_| {
                let message = format!("this number is too large: the limit in an expression is {}", i64::MAX);
                Error::new(message).with_hint("use a smaller number").at(&span)
            })?),
            Rule::identifier => {
                let slot = self.locals.iter().rposition(|&local| local == pair.as_str());
                slot.map_or(FormulaForm::Name, FormulaForm::Local)
            }
            Rule::brackets => match <[Formula; 1]>::try_from(self.formulas(pair)?) {
                Ok([only]) if matches!(only.form, FormulaForm::Name) => return Ok(only),
                Ok([only]) => only.form,
                Err(parts) => FormulaForm::Pair(parts),
            },
            Rule::collection => self.collection(pair)?,
            Rule::application => self.application(pair)?,
            rule => unreachable!("the grammar has no {rule:?} as an operand"),
        };
        Ok(Formula { form, span })
    }

    fn formulas(&self, pair: Pair<'a, Rule>) -> Result<Vec<Formula>, Error> {
        let parts = pair.into_inner().filter(|part| matches!(part.as_rule(), Rule::expression | Rule::generator));
        parts.map(|part| self.formula(part)).collect()
    }

    fn collection(&self, pair: Pair<'a, Rule>) -> Result<FormulaForm, Error> {
        let first = pair.clone().into_inner().next().filter(|first| first.as_rule() == Rule::generator);
        let has_loop = first.is_some_and(|first| first.into_inner().len() > 1);
        let mut items = self.formulas(pair)?;
        match items.get(1) {
            _ if !has_loop => Ok(FormulaForm::List(items)),
            None => Ok(items.remove(0).form),
            Some(extra) => Err(Error::new("a list that is made by `for` has no other entries")
                .with_hint("join two lists: `[... for ...] + [...]`")
                .at(&extra.span)),
        }
    }

    fn application(&self, pair: Pair<'a, Rule>) -> Result<FormulaForm, Error> {
        let mut parts = pair.into_inner();
        let name = self.name(&parts.next().expect("a call starts with a name"));
        let input = |input: Pair<'a, Rule>| {
            let mut parts = input.into_inner();
            let value = self.formula(parts.next_back().expect("an input ends with its value"))?;
            Ok(Input { key: parts.next().map(|key| self.name(&key)), value })
        };
        let inputs = parts.filter(|part| part.as_rule() == Rule::input).map(input);
        Ok(FormulaForm::Call(name, inputs.collect::<Result<_, Error>>()?))
    }

    fn generator(&self, pair: Pair<'a, Rule>) -> Built {
        let mut parts = pair.into_inner();
        let body = parts.next().expect("a generator starts with its body");
        if parts.is_empty() {
            return self.formula(body);
        }
        let mut inner = self.deeper(1, &body)?;
        let clauses = inner.clauses(parts)?;
        let body = Box::new(inner.formula(body)?);
        let (start, end) = (body.span.bytes.start, clauses[clauses.len() - 1].formula().span.bytes.end);
        Ok(self.spanning(FormulaForm::Each { clauses, body }, start, end))
    }

    fn clauses(&mut self, pairs: impl Iterator<Item = Pair<'a, Rule>>) -> Result<Vec<Clause>, Error> {
        let clause = |pair: Pair<'a, Rule>| {
            *self = self.deeper(1, &pair)?;
            let is_filter = pair.as_rule() == Rule::filter_clause;
            let mut parts = pair.into_inner();
            let source = self.formula(parts.next_back().expect("a clause ends with an operation"))?;
            Ok(if is_filter { Clause::Filter(source) } else { Clause::For { names: self.declare(parts)?, source } })
        };
        pairs.map(clause).collect()
    }

    fn expression(&self, pair: Pair<'a, Rule>) -> Built {
        let mut parts = pair.into_inner().peekable();
        let formula = self.choice(&mut parts)?;
        parts.next().map_or(Ok(formula), |extra| {
            let hint = "write `if CONDITION then A else B`";
            Err(Error::new("this `else` has no `if`").with_hint(hint).at(&self.span(&extra)))
        })
    }

    /// `if A then B else if C then D else E`, or with no `if` just `E`.
    fn choice(&self, parts: &mut Parts<'a>) -> Built {
        let (mut arms, mut start) = (Vec::new(), None);
        while let Some(head) = parts.next_if(|part| part.as_rule() == Rule::condition) {
            let inner = self.deeper(1, &head)?;
            let mut words = head.into_inner();
            let if_word = self.span(&words.next().expect("a condition starts with `if`"));
            start.get_or_insert(if_word.bytes.start);
            arms.push([inner.formula(words.next().expect("an operation follows `if`"))?, inner.choice(parts)?]);
            if parts.next().is_none() {
                let hint = "add `else` and a value; for a condition alone, write `A implies B`";
                return Err(Error::new("this `if` has no `else`").with_hint(hint).at(&if_word));
            }
        }
        let last = self.formula(parts.next().expect("an operation follows `then` and `else`"))?;
        let (Some(start), end) = (start, last.span.bytes.end) else { return Ok(last) };
        Ok(self.spanning(FormulaForm::If(arms, Box::new(last)), start, end))
    }

    fn operation(&self, pair: Pair<'a, Rule>) -> Built {
        let inner = self.deeper(self.depth_of(&pair)?, &pair)?;
        PRECEDENCE
            .map_primary(|operand| Ok(self.with_comment(self.span(&operand), inner.formula(operand)?)))
            .map_prefix(|prefix, operand| {
                let operand = Box::new(operand?);
                let end = operand.span.bytes.end;
                let is_not = prefix.as_rule() == Rule::not_word;
                let form = if is_not { FormulaForm::Not(operand) } else { FormulaForm::Negative(operand) };
                Ok(self.spanning(form, self.span(&prefix).bytes.start, end))
            })
            .map_postfix(|owner, postfix| {
                let owner = Box::new(owner?);
                let (start, end) = (owner.span.bytes.start, self.span(&postfix).bytes.end);
                let form = match postfix.as_rule() {
                    Rule::index => FormulaForm::Index(owner, inner.formulas(postfix)?),
                    _ => FormulaForm::Field(owner, self.name(&postfix.into_inner().next().expect("a field is named"))),
                };
                Ok(self.with_comment(self.source.span(start..end), self.spanning(form, start, end)))
            })
            .map_infix(|left, infix, right| {
                let (left, right) = (left?, right?);
                let (start, end) = (left.span.bytes.start, right.span.bytes.end);
                let link = (operator(infix.as_rule()).expect("every infix has a level"), right);
                let form = match left.form {
                    FormulaForm::Chain(first, mut rest) => {
                        rest.push(link);
                        FormulaForm::Chain(first, rest)
                    }
                    _ => FormulaForm::Chain(Box::new(left), vec![link]),
                };
                Ok(self.spanning(form, start, end))
            })
            .parse(pair.into_inner())
    }

    /// Python's users write `//` to divide. If the comment after an operand could be a divisor, it is kept
    /// with the operand, so that evaluation can refuse it if both turn out to be numbers.
    fn with_comment(&self, written: Span, operand: Formula) -> Formula {
        let Some(divisor) = self.divisor_after(&written) else { return operand };
        // A sum after a plain number explains it, as in `45 // 9 * 5`, and `1-9` is a range.
        let is_remark = matches!(divisor.form, FormulaForm::Chain(..))
            && !divisor.span.text().starts_with('(')
            && (matches!(operand.form, FormulaForm::Number(_)) || !divisor.span.text().contains(' '));
        if is_remark {
            return operand;
        }
        Formula { span: operand.span.clone(), form: FormulaForm::Commented(Box::new([operand, divisor])) }
    }

    fn divisor_after(&self, operand: &Span) -> Option<Formula> {
        /// Brackets in comments have not been counted, so this also bounds the parser's recursion.
        const LONGEST_DIVISOR: usize = 48;
        let rest = self.source.text()[operand.bytes.end..].trim_start_matches([' ', '\t']).strip_prefix("//")?;
        let comment = rest.lines().next()?.split("//").next()?.trim();
        let mut pairs =
            Grammar::parse(Rule::divisor, Some(comment).filter(|text| text.len() <= LONGEST_DIVISOR)?).ok()?;
        self.operation(pairs.next()?).ok()
    }

    /// How deep an operation nests, but for the few levels of precedence. It also refuses `a < b < c`.
    fn depth_of(&self, operation: &Pair<'a, Rule>) -> Result<usize, Error> {
        // `implies` nests to the end, `not` to the next logical operator, and a sign or an index to the next of any.
        let (mut implications, mut negations, mut affixes, mut deepest) = (0, 0, 0, 0);
        let mut has_compared = false;
        for part in operation.clone().into_inner() {
            match (part.as_rule(), operator(part.as_rule())) {
                (_, Some(operator)) if operator.is_logical() => {
                    implications += usize::from(operator == Operator::Implies);
                    (negations, affixes, has_compared) = (0, 0, false);
                }
                (_, Some(operator)) if operator.compares() && has_compared => {
                    let error = Error::new("comparisons do not chain").with_hint("write `a < b and b < c`");
                    return Err(error.at(&self.span(&part)));
                }
                (_, Some(operator)) => (affixes, has_compared) = (0, has_compared || operator.compares()),
                (Rule::not_word, _) => negations += 1,
                (Rule::negative | Rule::index | Rule::member, _) => affixes += 1,
                _ => {}
            }
            deepest = deepest.max(implications + negations + affixes);
        }
        Ok(deepest + 1)
    }
}
