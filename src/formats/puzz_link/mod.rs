//! puzz.link addresses to `.puz` text. The whole puzzle is in the address, so nothing is fetched.
//!
//! The format was worked out from robx/pzprjs: `HOST?GENRE/[v:NAME/][FLAGS/]COLUMNS/ROWS/BODY`.

mod body;
mod genres;
mod rooms;

use itertools::Itertools;

use self::body::Body;
use self::genres::{GENRES, Genre};
use super::imported::Imported;
use crate::base::limits;
use crate::base::message::Joint;
use crate::base::text::{Source, fold_char, nearest};
use crate::{Error, Message, message};

fn copy_it_whole() -> Message {
    message!("copy-whole-address")
}

/// Whether the text starts like a web address, which no `.puz` file does.
pub(crate) fn is_address(text: &str) -> bool {
    const LONGEST_HOST: usize = 200;
    let start: String = trimmed(text).chars().take(LONGEST_HOST).map(fold_char).collect();
    let is_in_host = |c: char| c.is_ascii_alphanumeric() || ":/._~-".contains(c);
    let has_query = start.split_once('?').is_some_and(|(host, _)| host.chars().all(is_in_host));
    let has_scheme = ["http://", "https://"].iter().any(|scheme| start.to_lowercase().starts_with(scheme));
    has_scheme || (has_query && !start.starts_with("//") && !start.starts_with("?xml"))
}

/// Without the quotes or angle brackets that a message may put around it.
fn trimmed(text: &str) -> &str {
    text.trim().trim_matches(['"', '\'', '<', '>', '“', '”'])
}

/// `name` stands for the address in errors.
pub(crate) fn convert(name: &str, text: &str) -> Result<Imported, Error> {
    if let Some(second) = text.lines().filter(|line| is_address(line)).nth(1) {
        let error = Error::new(message!("several-addresses")).with_hint(message!("several-addresses-hint"));
        return Err(error.at(&Source::new(name, second).whole()));
    }
    // Mail wraps long lines, and chat programs escape `/` and `+`. No stream has `%` before a capital letter's code.
    let tidy = trimmed(text).split_whitespace().join("").replace("%2F", "/").replace("%2B", "+");
    let source = Source::folded(name, &tidy);
    let Some((_, query)) = source.text().split_once('?') else {
        let error = Error::new(message!("address-without-puzzle"));
        return Err(error.with_hint(copy_it_whole()).at(&source.whole()));
    };
    let query = query.split(['&', '#']).next().unwrap_or(query);
    let mut fields = Fields { source: &source, rest: query };
    let genre = fields.genre()?;
    let (columns, rows) = (fields.side(&message!("address-columns"))?, fields.side(&message!("address-rows"))?);
    let mut body = Body::new(&source, fields.rest, rows, columns);
    let statements = (genre.read)(&mut body).map_err(|error| error.at(&source.span_of(query)))?;
    body.finish()?;
    Ok(Imported { text: format!("// From https://puzz.link/p?{query}\n{statements}"), notes: Vec::new() })
}

/// The parts before the body.
struct Fields<'a> {
    source: &'a Source,
    rest: &'a str,
}

impl<'a> Fields<'a> {
    fn error(&self, place: &str, message: impl Into<Message>, hint: impl Into<Message>) -> Error {
        Error::new(message).with_hint(hint).at(&self.source.span_of(place))
    }

    /// The text up to the next `/`, which is not passed yet.
    fn peek(&self) -> &'a str {
        self.rest.split('/').next().unwrap_or(self.rest)
    }

    fn pass(&mut self, what: &Message) -> Result<(), Error> {
        let Some((_, rest)) = self.rest.split_once('/') else {
            return Err(self.error(self.rest, message!("address-cut-at", what), copy_it_whole()));
        };
        self.rest = rest;
        Ok(())
    }

    fn genre(&mut self) -> Result<&'static Genre, Error> {
        let field = self.peek();
        let name = field.trim_end_matches("_edit").trim_end_matches("_play");
        let Some(genre) = GENRES.iter().find(|genre| genre.names.iter().any(|known| known.eq_ignore_ascii_case(name)))
        else {
            let all = Message::list(GENRES.iter().map(|genre| genre.names[0]), Joint::And);
            let hint = match nearest(name, GENRES.iter().flat_map(|genre| genre.names).copied()) {
                _ if name.is_empty() => copy_it_whole(),
                Some(near) if !self.rest.contains('/') => message!("near-genre", near, advice = copy_it_whole()),
                _ => message!("genres-known", all),
            };
            return Err(self.error(field, message!("genre-unknown", name = format!("{name:.40}")), hint));
        };
        self.pass(&message!("address-genre")).map(|()| genre)
    }

    fn side(&mut self, what: &Message) -> Result<usize, Error> {
        let field = self.peek();
        if !field.bytes().all(|byte| byte.is_ascii_digit()) {
            let message = match field.starts_with("v:") {
                true => message!("address-variant", field = format!("{field:.40}")),
                false => message!("address-flag", field = format!("{field:.40}")),
            };
            let hint = message!("address-variant-hint", field = format!("{field:.40}"));
            return Err(self.error(field, message, hint));
        }
        self.pass(what)?;
        match field.parse().unwrap_or(u64::MAX) {
            _ if field.is_empty() => Err(self.error(field, message!("address-lacks", what), copy_it_whole())),
            0 => Err(self.error(field, message!("address-side-zero", what), copy_it_whole())),
            side if side > limits::ADDRESS_SIDE.most => {
                let error = limits::ADDRESS_SIDE.exceeded(format_args!("{field:.40}"));
                Err(error.with_hint(copy_it_whole()).at(&self.source.span_of(field)))
            }
            side => Ok(side as usize),
        }
    }
}
