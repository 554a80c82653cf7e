//! Builds the tree of an expression from what the grammar matched.
//!
//! It nests the grammar's flat lists of operators and `if`s, numbers the locals, and marks what loops need not repeat.
//! Where text has two readings, as `n-1` and `16 // 2` do, it keeps both, since only evaluation knows the names.

use std::sync::{Arc, LazyLock};

use itertools::Itertools;
use pest::Parser;
use pest::iterators::Pair;
use pest::pratt_parser::{Assoc, Op, PrattParser};

use super::parser::{Grammar, Rule};
use super::scan::unquoted;
use super::{Argument, Clause, Drawing, Expr, ExprForm, Name, Operator, has_no_signs, invariants};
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

pub(super) fn is_value(rule: Rule) -> bool {
    matches!(rule, Rule::bare | Rule::expression | Rule::generator)
}

type Built = Result<Expr, Error>;
type Parts<'a> = std::iter::Peekable<pest::iterators::Pairs<'a, Rule>>;

/// Where an expression stands.
#[derive(Clone)]
pub(super) struct ExprBuilder<'a> {
    source: &'a Source,
    /// The parameters and loop variables in scope.
    locals: Arc<[&'a str]>,
    /// At least how far down the tree this is.
    depth: usize,
}

impl<'a> ExprBuilder<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, locals: Arc::default(), depth: 0 }
    }

    /// A whole value of a statement.
    pub fn finished(&self, pair: Pair<'a, Rule>) -> Built {
        let mut expr = self.expr(pair)?;
        invariants::mark(&mut expr, self.locals.len());
        Ok(expr)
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

    fn spanning(&self, form: ExprForm, start: usize, end: usize) -> Expr {
        Expr { form, span: self.source.span(start..end) }
    }

    fn deeper(&self, levels: usize, pair: &Pair<'_, Rule>) -> Result<Self, Error> {
        limits::FORMULA_DEPTH.check(self.depth + levels).map_err(|error| error.at(&self.span(pair)))?;
        Ok(Self { depth: self.depth + levels, ..self.clone() })
    }

    fn expr(&self, pair: Pair<'a, Rule>) -> Built {
        let span = self.span(&pair);
        let form = match pair.as_rule() {
            Rule::expression => return self.expression(pair),
            Rule::operation => return self.operation(pair),
            Rule::generator => return self.generator(pair),
            Rule::bare => return self.bare(pair),
            Rule::side => return Ok(self.with_arithmetic(self.word(span))),
            Rule::identifier | Rule::word => return Ok(self.word(span)),
            Rule::drawing => ExprForm::Picture(Arc::new(Drawing::in_braces(span.clone()))),
            Rule::string => ExprForm::Text(unquoted(pair.as_str()).into()),
            Rule::number => ExprForm::Number(pair.as_str().parse().map_err(|_| {
                let message = format!("this number is too large: the limit in an expression is {}", i64::MAX);
                Error::new(message).with_hint("use a smaller number").at(&span)
            })?),
            Rule::brackets => match <[Expr; 1]>::try_from(self.exprs(pair)?) {
                Ok([only]) => only.form,
                Err(parts) => ExprForm::Pair(parts),
            },
            Rule::list => self.list(pair)?,
            Rule::application => self.application(pair)?,
            rule => unreachable!("the grammar has no {rule:?} as an operand"),
        };
        Ok(Expr { form, span })
    }

    fn exprs(&self, pair: Pair<'a, Rule>) -> Result<Vec<Expr>, Error> {
        let parts = pair.into_inner().filter(|part| is_value(part.as_rule()));
        parts.map(|part| self.expr(part)).collect()
    }

    fn list(&self, pair: Pair<'a, Rule>) -> Result<ExprForm, Error> {
        let first = pair.clone().into_inner().next().filter(|first| first.as_rule() == Rule::generator);
        let has_loop = first.is_some_and(|first| first.into_inner().len() > 1);
        let mut items = self.exprs(pair)?;
        match items.get(1) {
            _ if !has_loop => Ok(ExprForm::List(items)),
            None => Ok(items.remove(0).form),
            Some(extra) => Err(Error::new("a list that is made by `for` has no other entries")
                .with_hint("join two lists: `[... for ...] + [...]`")
                .at(&extra.span)),
        }
    }

    fn application(&self, pair: Pair<'a, Rule>) -> Result<ExprForm, Error> {
        let (name, arguments) = pair.into_inner().collect_tuple().expect("a call is a name and its arguments");
        Ok(ExprForm::Call(Box::new(self.name(&name)), self.arguments(arguments, Self::expr)?))
    }

    /// `value` builds each of them.
    pub fn arguments(
        &self,
        pair: Pair<'a, Rule>,
        value: fn(&Self, Pair<'a, Rule>) -> Built,
    ) -> Result<Vec<Argument>, Error> {
        let argument = |argument: Pair<'a, Rule>| {
            let mut parts = argument.into_inner();
            let value = Arc::new(value(self, parts.next_back().expect("an argument ends with its value"))?);
            Ok(Argument { key: parts.next().map(|key| self.name(&key)), value })
        };
        pair.into_inner().filter(|part| part.as_rule() == Rule::argument).map(argument).collect()
    }

    /// A number if it is spelt as one, and otherwise a local or a word. So `007` stays a word, which may be a label.
    fn word(&self, span: Span) -> Expr {
        let text = span.text();
        let is_plain = text == "0" || text.trim_start_matches('-').starts_with(|first| matches!(first, '1'..='9'));
        let number = text.parse().ok().filter(|_| is_plain).map(ExprForm::Number);
        let local = || self.locals.iter().rposition(|&local| local == text).map(ExprForm::Local);
        Expr { form: number.or_else(local).unwrap_or_else(|| ExprForm::Word(text.into())), span }
    }

    /// A word that stands alone, perhaps with a field, or a range of two such.
    fn bare(&self, pair: Pair<'a, Rule>) -> Built {
        let mut ends: Vec<Expr> = Vec::with_capacity(2);
        for part in pair.into_inner() {
            let end = match ends.pop_if(|_| part.as_rule() == Rule::member) {
                Some(owner) => self.with_postfix(owner, part)?,
                None => self.word(self.span(&part)),
            };
            ends.push(end);
        }
        let last = ends.pop().expect("a bare value has a word");
        // `let w = 5 // width` says what the number is.
        let is_caption =
            |comment: &Expr| ["width", "height"].iter().any(|it| it.eq_ignore_ascii_case(comment.span.text()));
        let comment = self.divisor_after(&last.span, &last).filter(|comment| !is_caption(comment));
        let last = commented(last, comment);
        Ok(self.with_arithmetic(match ends.pop() {
            Some(low) => self.joined(low, Operator::Through, last),
            None => last,
        }))
    }

    /// Adds the second reading of a bare value, if it has a word that an expression would not read as one name.
    fn with_arithmetic(&self, bare: Expr) -> Expr {
        let is_name = |word: &str| has_no_signs(word) && !word.bytes().all(|byte| byte.is_ascii_digit());
        let has_only_names = match &bare.form {
            ExprForm::Number(_) | ExprForm::Local(_) => true,
            ExprForm::Word(word) => is_name(word),
            _ => bare.mentions(|_| true).iter().all(|word| is_name(word.text)),
        };
        if has_only_names {
            return bare;
        }
        let (text, span) = (&self.source.text()[bare.span.bytes.clone()], bare.span.clone());
        let number = text.parse().ok().map(|number| Expr { form: ExprForm::Number(number), span: span.clone() });
        let Some(arithmetic) = number.or_else(|| self.lone_operation(text)) else { return bare };
        Expr { form: ExprForm::Signed { word: Box::new(bare), arithmetic: Box::new(arithmetic) }, span }
    }

    /// `text` is a part of the source.
    fn lone_operation(&self, text: &'a str) -> Option<Expr> {
        self.operation(Grammar::parse(Rule::lone_operation, text).ok()?.next()?).ok()
    }

    fn generator(&self, pair: Pair<'a, Rule>) -> Built {
        let mut parts = pair.into_inner();
        let body = parts.next().expect("a generator starts with its body");
        if parts.is_empty() {
            return self.expr(body);
        }
        let mut inner = self.deeper(1, &body)?;
        let clauses = inner.clauses(parts)?;
        let body = Box::new(inner.expr(body)?);
        let (start, end) = (body.span.bytes.start, clauses[clauses.len() - 1].expr().span.bytes.end);
        Ok(self.spanning(ExprForm::Each { clauses, body }, start, end))
    }

    fn clauses(&mut self, pairs: impl Iterator<Item = Pair<'a, Rule>>) -> Result<Vec<Clause>, Error> {
        let clause = |pair: Pair<'a, Rule>| {
            *self = self.deeper(1, &pair)?;
            let is_filter = pair.as_rule() == Rule::filter_clause;
            let mut parts = pair.into_inner();
            let source = self.expr(parts.next_back().expect("a clause ends with an operation"))?;
            Ok(if is_filter { Clause::Filter(source) } else { Clause::For { names: self.declare(parts)?, source } })
        };
        pairs.map(clause).collect()
    }

    fn expression(&self, pair: Pair<'a, Rule>) -> Built {
        let mut parts = pair.into_inner().peekable();
        let expr = self.choice(&mut parts)?;
        parts.next().map_or(Ok(expr), |extra| {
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
            arms.push([inner.expr(words.next().expect("an operation follows `if`"))?, inner.choice(parts)?]);
            if parts.next().is_none() {
                let hint = "add `else` and a value; for a condition alone, write `A implies B`";
                return Err(Error::new("this `if` has no `else`").with_hint(hint).at(&if_word));
            }
        }
        let last = self.expr(parts.next().expect("an operation follows `then` and `else`"))?;
        let (Some(start), end) = (start, last.span.bytes.end) else { return Ok(last) };
        Ok(self.spanning(ExprForm::If(arms, Box::new(last)), start, end))
    }

    fn operation(&self, pair: Pair<'a, Rule>) -> Built {
        // Most are a single operand, such as each row of a list of clues.
        if let Ok(only) = pair.clone().into_inner().exactly_one() {
            return Ok(self.with_comment(&self.span(&only), self.deeper(1, &pair)?.expr(only)?));
        }
        let inner = self.deeper(self.depth_of(&pair)?, &pair)?;
        PRECEDENCE
            .map_primary(|operand| Ok(self.with_comment(&self.span(&operand), inner.expr(operand)?)))
            .map_prefix(|prefix, operand| {
                let operand = Box::new(operand?);
                let end = operand.span.bytes.end;
                let is_not = prefix.as_rule() == Rule::not_word;
                let form = if is_not { ExprForm::Not(operand) } else { ExprForm::Negative(operand) };
                Ok(self.spanning(form, self.span(&prefix).bytes.start, end))
            })
            .map_postfix(|owner, postfix| {
                Ok(self.with_comment(&self.span(&postfix), inner.with_postfix(owner?, postfix)?))
            })
            .map_infix(|left, infix, right| {
                Ok(self.joined(left?, operator(infix.as_rule()).expect("every infix has a level"), right?))
            })
            .parse(pair.into_inner())
    }

    /// `owner[...]` or `owner.field`.
    fn with_postfix(&self, owner: Expr, postfix: Pair<'a, Rule>) -> Built {
        let (start, end) = (owner.span.bytes.start, self.span(&postfix).bytes.end);
        let form = match postfix.as_rule() {
            Rule::index => ExprForm::Index(Box::new(owner), self.exprs(postfix)?),
            _ => {
                let field = self.name(&postfix.into_inner().next().expect("a field is named"));
                ExprForm::Field(Box::new(owner), Box::new(field))
            }
        };
        Ok(self.spanning(form, start, end))
    }

    fn joined(&self, left: Expr, operator: Operator, right: Expr) -> Expr {
        let (start, end) = (left.span.bytes.start, right.span.bytes.end);
        let form = match left.form {
            ExprForm::Chain(first, mut rest) => {
                rest.push((operator, right));
                ExprForm::Chain(first, rest)
            }
            _ => ExprForm::Chain(Box::new(left), vec![(operator, right)]),
        };
        self.spanning(form, start, end)
    }

    /// `last` is the end of the operand as it is written.
    fn with_comment(&self, last: &Span, operand: Expr) -> Expr {
        let comment = self.divisor_after(last, &operand);
        commented(operand, comment)
    }

    /// Python's users write `//` to divide. This is the comment after an operand, if it reads as a divisor. Evaluation
    /// refuses it if both turn out to be numbers.
    fn divisor_after(&self, last: &Span, operand: &Expr) -> Option<Expr> {
        /// Brackets in comments have not been counted, so this also bounds the parser's recursion.
        const LONGEST_COMMENT: usize = 64;
        let rest = self.source.text()[last.bytes.end..].trim_start_matches([' ', '\t']).strip_prefix("//")?;
        let comment = rest.lines().next().filter(|line| line.len() <= LONGEST_COMMENT)?.split("//").next()?.trim();
        let divisor = self.lone_operation(comment)?;
        // A sum after a plain number explains it, as in `45 // 9 * 5`, and `1-9` is a range.
        let is_remark = matches!(divisor.form, ExprForm::Chain(..))
            && !comment.starts_with('(')
            && (matches!(operand.form, ExprForm::Number(_)) || !comment.contains(' '));
        (!is_remark).then_some(divisor)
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

fn commented(operand: Expr, comment: Option<Expr>) -> Expr {
    let Some(comment) = comment.map(Box::new) else { return operand };
    Expr { span: operand.span.clone(), form: ExprForm::Commented { operand: Box::new(operand), comment } }
}
