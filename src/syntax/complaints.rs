//! Words the parser's failures for people who have never seen the grammar.

use itertools::Itertools;
use pest::error::{ErrorVariant, InputLocation};

use super::expr_builder::operator;
use super::parser::Rule;
use crate::Error;
use crate::base::text::{Source, joined, suggestion};

/// Each statement's keyword, with an example.
pub(super) const STATEMENTS: [(&str, &str); 27] = [
    ("puzzle", "puzzle \"Title\""),
    ("param", "param size: int = 8 \"help\""),
    ("let", "let corners = [(0, 0), (7, 7)]"),
    ("grid", "grid 6 x 10` or `grid { ### / ##. }"),
    ("piece", "piece L (count = 2) { #. / ## }"),
    ("pieces", "pieces pentominoes (flip = false)"),
    ("constraint", "constraint count(Q, in = rows, is = 1)"),
    ("find", "find digit on cells: 1..9"),
    ("helper", "helper owner on cells: 1..9"),
    ("rule", "rule \"Words\" for c in cells: digit[c] > 1"),
    ("implied", "implied \"Words\" for line in rows: sum(digit[line]) == 45"),
    ("try", "try \"Words\" for c in cells: any(line[c])"),
    ("pattern", "pattern \"Its name\" for a, b in links if clues[a] == clues[b]: not line[a, b]"),
    ("maximize", "maximize count(queen)"),
    ("minimize", "minimize count(queen)"),
    ("use", "use sudoku(clues = { ... })` or `use \"file.puz\""),
    ("show", "show clues as circles"),
    ("require", "require \"The board is square\": height == width"),
    ("about", "about \"The rules, in words.\""),
    ("names", "names \"Another name\", \"A third\""),
    ("group", "group \"shading\""),
    ("clue", "clue pearls on cells: \"w\", \"b\"` or `clue cages as rooms"),
    ("address", "address \"masyu\": triples(pearls)"),
    ("prefer", "prefer \"Words\" for a, b in links: not (a in clues and b in clues)"),
    ("sketch", "sketch find wall on cells` or `sketch walls[c] = if wall[c] then \"#\" else \".\""),
    ("move", "move slide(all)` or `move jump: [peg, peg, 0] -> [0, 0, peg]"),
    ("goal", "goal within(A, gate)` or `goal copies(peg) == 1"),
];

pub(super) fn explain(source: &Source, error: &pest::error::Error<Rule>) -> Error {
    let text = source.text();
    let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
    let expected = match &error.variant {
        ErrorVariant::ParsingError { positives, .. } => positives.as_slice(),
        ErrorVariant::CustomError { .. } => &[],
    };
    let found = token(&text[offset..]);
    let place = source.span_of(found);
    let line_start = text[..offset].rfind('\n').map_or(0, |end| end + 1);
    if text[line_start..offset].trim().is_empty() && expected.contains(&Rule::EOI) {
        return unknown_statement(found, &text[..line_start]).at(&place);
    }

    let found = if found.is_empty() { "the end of the line".to_owned() } else { format!("`{found}`") };
    let wanted = joined(expected.iter().filter_map(|&rule| describe(rule, expected)).unique(), "or");
    let message =
        if wanted.is_empty() { format!("did not expect {found}") } else { format!("expected {wanted}, found {found}") };
    let mut lines = text[..offset].rsplit('\n').map(|line| token(line.trim_start()).to_lowercase());
    let example = lines.find_map(|first| STATEMENTS.iter().find(|(keyword, _)| *keyword == first));
    let is_in_expression =
        expected.iter().any(|&rule| matches!(rule, Rule::negative | Rule::for_word) || operator(rule).is_some());
    let mistake = match is_in_expression {
        true => {
            mistake_in_expression(&text[offset..], expected).or_else(|| mistake_in_rule(&text[line_start..], expected))
        }
        false => mistake_after_name(&text[..offset], place.text(), expected),
    };
    let hint = match (place.text(), example) {
        ("#", _) => "pictures go in braces, `{ ## / #. }`, and comments start with `//`".to_owned(),
        (";", _) => "a line end finishes a statement: remove the `;`".to_owned(),
        _ if mistake.is_some() => mistake.unwrap_or_default().to_owned(),
        (_, Some((keyword, example))) if STATEMENTS[7..].iter().any(|(later, _)| later == keyword) => {
            format!("write it like `{example}`")
        }
        (_, Some((_, example))) => {
            format!("write it like `{example}`; a value with spaces or punctuation needs quotes")
        }
        (_, None) => "write one statement on each line".to_owned(),
    };
    Error::new(message).with_hint(hint).at(&place)
}

/// What people bring from other languages. `rest` starts where the parser stopped.
fn mistake_in_expression(rest: &str, expected: &[Rule]) -> Option<&'static str> {
    let wants_operand = expected.contains(&Rule::negative);
    Some(match token(rest) {
        "=" if wants_operand => "the comparisons are `==`, `!=`, `<`, `<=`, `>` and `>=`",
        "=" if rest.starts_with("=>") => "write `implies` for a consequence, `>=` for at least, or `->` in a move",
        "=" => "write `==` to compare",
        ">" if wants_operand => "write `!=` for unequal, `implies` for a consequence, and `==` for \"just when\"",
        "iff" | "is" | "等于" => "write `==`, which also compares two conditions",
        "xor" => "write `!=`, which also compares two conditions",
        "mod" | "div" => "write `%` for the remainder, and `/` to divide",
        "to" | "~" | "到" | "至" => "write a range as `1..9`",
        "." if rest.starts_with(". ") || rest.starts_with(".\n") => "a line end finishes a statement: remove the `.`",
        "." => "a range has two dots, as in `1..9`",
        ":" if expected.contains(&Rule::close_square) => {
            "write part of a list as `LIST[1..2]`, which has both its ends"
        }
        "," if expected.contains(&Rule::colon) && expected.contains(&Rule::for_word) => {
            "each loop has its own `for`, as in `for a in A for b in B:`"
        }
        "且" | "并且" | "或" | "或者" | "与" | "则" => {
            "the logical operators are `and`, `or`, `not` and `implies`"
        }
        "|" if wants_operand => {
            "write `abs(...)` for a distance; the logical operators are `and`, `or`, `not` and `implies`"
        }
        "&" | "|" | "!" => "the logical operators are `and`, `or`, `not` and `implies`",
        "^" | "*" => "there are no powers: multiply, or use `product`",
        "'" | "‘" | "「" | "『" => "text goes in double quotes",
        "if" if wants_operand => "an `if` inside a longer expression needs brackets: `(if A then B else C)`",
        "if" => "write `if CONDITION then A else B`; a filter follows a `for`",
        "for" => "a rule's `for` comes before its condition; elsewhere write `all(... for x in LIST)`",
        "AND" | "OR" | "NOT" | "IF" | "THEN" | "ELSE" | "FOR" | "IN" | "IMPLIES" | "ON" | "AS" => {
            "write it in lower case"
        }
        _ => return None,
    })
}

/// `line` starts the line on which the parser stopped.
fn mistake_in_rule(line: &str, expected: &[Rule]) -> Option<&'static str> {
    let (keyword, line) = line.split('\n').next()?.trim_start().split_once(' ')?;
    if matches!(keyword, "implied" | "try" | "pattern" | "prefer") && token(line.trim_start()) == "rule" {
        return Some("this statement stands in the place of `rule`: remove that word");
    }
    let line = (keyword == "rule").then_some(line)?;
    let (words, _) = line.split_once(':')?;
    let are_bare_words = !words.contains('"') && !words.contains("for") && expected.contains(&Rule::line_end);
    are_bare_words.then_some("a rule's words go in double quotes: `rule \"Words\": CONDITION`")
}

/// For a place where a name is wanted.
fn mistake_after_name(before: &str, found: &str, expected: &[Rule]) -> Option<&'static str> {
    const RESERVED: [&str; 11] = ["if", "then", "else", "for", "in", "and", "or", "not", "implies", "on", "as"];
    Some(match found {
        _ if !expected.contains(&Rule::identifier) => return None,
        _ if RESERVED.contains(&found) => "this word has a meaning in expressions: choose another name",
        "" if before.ends_with('.') => "a line end finishes a statement: remove the `.`",
        _ if before.ends_with('.') => "numbers are whole, and a range has two dots, as in `1..9`",
        _ => return None,
    })
}

/// `before` is the lines before it.
fn unknown_statement(found: &str, before: &str) -> Error {
    let last_line = before.trim_end().rsplit('\n').next().unwrap_or_default().trim();
    let hint = match found {
        _ if last_line.starts_with("rule \"") && last_line.ends_with('"') && last_line.matches('"').count() == 2 => {
            "to go on with the rule above, put a `:` after its words".into()
        }
        "#" | "." => "comments start with `//`, and pictures go in braces after `grid` or `piece NAME`".into(),
        _ => suggestion(found, STATEMENTS.map(|(keyword, _)| keyword)),
    };
    Error::new(format!("a statement cannot start with `{found}`")).with_hint(hint)
}

/// The word or the mark at the start of `text`.
fn token(text: &str) -> &str {
    const LONGEST: usize = 40;
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    let length = match text.chars().next() {
        None | Some('\n') => 0,
        Some(c) if is_letter(c) => text.chars().take_while(|&c| is_letter(c)).take(LONGEST).map(char::len_utf8).sum(),
        Some(c) => c.len_utf8(),
    };
    &text[..length]
}

fn describe(rule: Rule, expected: &[Rule]) -> Option<&'static str> {
    // An operator could follow any value, and a value can start in many ways: listing those would hide what is missing.
    let (wants_operand, wants_in) = (expected.contains(&Rule::negative), !expected.contains(&Rule::plus));
    Some(match rule {
        Rule::identifier | Rule::string | Rule::drawing if wants_operand => "a value",
        Rule::line_end => "the end of the line",
        Rule::name | Rule::identifier => "a name",
        Rule::type_name => "a type",
        Rule::string | Rule::wording => "a quoted string",
        Rule::size | Rule::side => "a size",
        Rule::bare | Rule::argument | Rule::list => "a value",
        Rule::expression | Rule::generator | Rule::operation | Rule::negative => "a value",
        Rule::in_word if wants_in => "`in`",
        Rule::then_word => "`then`",
        Rule::style => "a style",
        Rule::drawing => "a picture",
        Rule::colon => "`:`",
        Rule::comma => "`,`",
        Rule::equals => "`=`",
        Rule::close_round => "`)`",
        Rule::close_square => "`]`",
        _ => return None,
    })
}
