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
use crate::Error;
use crate::base::limits;
use crate::base::text::{Source, fold_char, joined, nearest};

const COPY_IT_WHOLE: &str = "copy the whole address, in quotes: 'https://puzz.link/p?GENRE/COLUMNS/ROWS/CLUES'";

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
        let error = Error::new("there is more than one address here").with_hint("give one puzzle at a time");
        return Err(error.at(&Source::new(name, second).whole()));
    }
    // Mail wraps long lines, and chat programs escape `/` and `+`. No stream has `%` before a capital letter's code.
    let tidy = trimmed(text).split_whitespace().join("").replace("%2F", "/").replace("%2B", "+");
    let source = Source::folded(name, &tidy);
    let Some((_, query)) = source.text().split_once('?') else {
        let error = Error::new("this address has no puzzle in it, and nothing is ever fetched");
        return Err(error.with_hint(COPY_IT_WHOLE).at(&source.whole()));
    };
    let query = query.split(['&', '#']).next().unwrap_or(query);
    let mut fields = Fields { source: &source, rest: query };
    let genre = fields.genre()?;
    let (columns, rows) = (fields.side("number of columns")?, fields.side("number of rows")?);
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
    fn error(&self, place: &str, message: String, hint: impl Into<String>) -> Error {
        Error::new(message).with_hint(hint).at(&self.source.span_of(place))
    }

    /// The text up to the next `/`, which is not passed yet.
    fn peek(&self) -> &'a str {
        self.rest.split('/').next().unwrap_or(self.rest)
    }

    fn pass(&mut self, what: &str) -> Result<(), Error> {
        let Some((_, rest)) = self.rest.split_once('/') else {
            return Err(self.error(self.rest, format!("the address is cut off at its {what}"), COPY_IT_WHOLE));
        };
        self.rest = rest;
        Ok(())
    }

    fn genre(&mut self) -> Result<&'static Genre, Error> {
        let field = self.peek();
        let name = field.trim_end_matches("_edit").trim_end_matches("_play");
        let Some(genre) = GENRES.iter().find(|genre| genre.names.iter().any(|known| known.eq_ignore_ascii_case(name)))
        else {
            let all = joined(GENRES.iter().map(|genre| genre.names[0]), "and");
            let hint = match nearest(name, GENRES.iter().flat_map(|genre| genre.names).copied()) {
                _ if name.is_empty() => COPY_IT_WHOLE.to_owned(),
                Some(near) if !self.rest.contains('/') => format!("did you mean `{near}`? Also {COPY_IT_WHOLE}"),
                _ => format!("these can be read: {all}; for any other, write its rules in a .puz file"),
            };
            return Err(self.error(field, format!("the puzz.link genre `{name:.40}` cannot be read"), hint));
        };
        self.pass("genre").map(|()| genre)
    }

    fn side(&mut self, what: &str) -> Result<usize, Error> {
        let field = self.peek();
        if !field.bytes().all(|byte| byte.is_ascii_digit()) {
            let message = match field.starts_with("v:") {
                true => format!("`{field:.40}` marks a variant, whose rules are not in the address"),
                false => format!("the flag `{field:.40}` may change the rules"),
            };
            let hint =
                format!("for the usual rules, remove `{field:.40}/`; to add to them, `convert` that and edit it");
            return Err(self.error(field, message, hint));
        }
        self.pass(what)?;
        match field.parse().unwrap_or(u64::MAX) {
            _ if field.is_empty() => Err(self.error(field, format!("the address has no {what}"), COPY_IT_WHOLE)),
            0 => Err(self.error(field, format!("the {what} cannot be 0"), COPY_IT_WHOLE)),
            side if side > limits::ADDRESS_SIDE.most => {
                let error = limits::ADDRESS_SIDE.exceeded(format_args!("{field:.40}"));
                Err(error.with_hint(COPY_IT_WHOLE).at(&self.source.span_of(field)))
            }
            side => Ok(side as usize),
        }
    }
}
