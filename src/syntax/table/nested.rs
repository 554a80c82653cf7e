//! Parses the nested lists that programming languages write, leniently enough for all of them at once.

use crate::base::limits;
use crate::base::text::Source;
use crate::{Error, Message, message};

/// Each `&str` is a slice of the source.
pub(super) enum Node<'a> {
    Bare(&'a str),
    /// Without its quotes.
    Quoted(&'a str),
    /// Its opening bracket, and its items.
    List(&'a str, Vec<Node<'a>>),
    /// A `;`, or a line end that no comma comes before.
    Break(&'a str),
}

struct Parser<'a> {
    source: &'a Source,
    rest: &'a str,
    nodes: usize,
}

/// The values of a text. Names that they are given, and calls around them such as `array(...)`, are dropped.
pub(super) fn parse(source: &Source) -> Result<Vec<Node<'_>>, Error> {
    Parser { source, rest: source.text(), nodes: 0 }.items(None, 0)
}

impl<'a> Parser<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn error(&self, place: &str, message: impl Into<Message>) -> Error {
        Error::new(message).with_hint(message!("paste-whole-array")).at(&self.source.span_of(place))
    }

    /// The items up to the bracket that closes `opener`.
    fn items(&mut self, opener: Option<&'a str>, depth: usize) -> Result<Vec<Node<'a>>, Error> {
        limits::NESTING.check(depth)?;
        let closer = opener.and_then(|opener| "[({".find(opener)).map(|index| char::from(b"])}"[index]));
        let (mut items, mut after_comma) = (Vec::new(), false);
        // Where the options start, as in `array([1], dtype=int)`.
        let mut options = None;
        while let Some(next) = self.rest.chars().next() {
            let last_value = items.iter().rev().take(2).find(|item| !matches!(item, Node::Break(_)));
            let between_rows = last_value.map_or(opener.is_none(), |item| matches!(item, Node::List(..)));
            match next {
                _ if self.rest.starts_with("//") || between_rows && matches!(next, '#' | '%') => {
                    self.take(self.rest.find('\n').unwrap_or(self.rest.len()));
                }
                ']' | ')' | '}' => {
                    let found = self.take(1);
                    if Some(next) != closer {
                        return Err(self.error(found, message!("closes-nothing", found)));
                    }
                    items.truncate(options.unwrap_or(items.len()));
                    return Ok(items);
                }
                ',' => {
                    let comma = self.take(1);
                    // JavaScript writes a gap as nothing at all.
                    if std::mem::replace(&mut after_comma, true) || items.is_empty() {
                        self.nodes += 1;
                        items.push(Node::Quoted(&comma[..0]));
                    }
                }
                ';' | '\n' => {
                    let mark = self.take(1);
                    let follows_value = items.last().is_some_and(|item| !matches!(item, Node::Break(_)));
                    if follows_value && (next == ';' || !after_comma) {
                        items.push(Node::Break(mark));
                    }
                }
                '=' if opener == Some("(") => {
                    self.take(1);
                    options = options.or(Some(items.len().saturating_sub(1)));
                }
                '=' | ':' if self.names_what_follows(opener, &items) => {
                    self.take(1);
                    items.clear();
                }
                _ if next.is_whitespace() => _ = self.take(next.len_utf8()),
                _ => {
                    items.push(self.value(next, depth)?);
                    after_comma = false;
                }
            }
            limits::CELLS.check(self.nodes / 2)?;
        }
        opener.map_or(Ok(items), |opener| Err(self.error(opener, message!("unclosed-bracket", opener))))
    }

    /// `int board[2][2] =` at the very start, or `"board":` as an object's only key.
    fn names_what_follows(&self, opener: Option<&str>, items: &[Node<'_>]) -> bool {
        const LONGEST_DECLARATION: usize = 16;
        let is_first_line = || !items.iter().any(|item| matches!(item, Node::Break(_)));
        match opener {
            None => self.rest.starts_with('=') && items.len() <= LONGEST_DECLARATION && is_first_line(),
            Some(opener) => opener == "{" && items.len() == 1,
        }
    }

    fn value(&mut self, first: char, depth: usize) -> Result<Node<'a>, Error> {
        self.nodes += 1;
        if matches!(first, '[' | '(' | '{') {
            let opener = self.take(1);
            return Ok(Node::List(opener, self.items(Some(opener), depth + 1)?));
        }
        if matches!(first, '"' | '\'' | '‘') {
            return self.string(first);
        }
        let ends_word = |c: char| c.is_whitespace() || "[](){},;='\"".contains(c);
        let word = self.take(self.rest.find(ends_word).unwrap_or(self.rest.len()).max(first.len_utf8()));
        match self.rest.chars().next() {
            Some(quote @ ('"' | '\'')) if matches!(word, "b" | "u" | "r") => self.string(quote),
            Some('(') => {
                let opener = self.take(1);
                let mut arguments = self.items(Some(opener), depth + 1)?.into_iter();
                arguments.next().ok_or_else(|| self.error(word, message!("empty-call", word)))
            }
            _ => Ok(Node::Bare(word)),
        }
    }

    fn string(&mut self, quote: char) -> Result<Node<'a>, Error> {
        let opener = self.take(quote.len_utf8());
        let closer = if quote == '‘' { '’' } else { quote };
        let mut chars = self.rest.char_indices().take_while(|&(_, c)| c != '\n');
        while let Some((offset, c)) = chars.next() {
            if c == closer {
                let text = self.take(offset);
                self.take(closer.len_utf8());
                return Ok(Node::Quoted(text));
            } else if c == '\\' {
                chars.next();
            }
        }
        Err(self.error(opener, message!("unclosed-string")))
    }
}
