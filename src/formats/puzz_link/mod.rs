//! puzz.link addresses to `.puz` text, and back. The whole puzzle is in the address, so nothing is fetched.
//!
//! The format was worked out from robx/pzprjs: `HOST?GENRE/[v:NAME/][FLAGS/]COLUMNS/ROWS/BODY`. Nothing here knows a
//! genre: its file has an `address` statement, which lists the streams that the body is made of.

mod bank;
mod body;
mod codes;
mod rooms;
mod sheet;
mod streams;

use itertools::Itertools;

use self::body::Body;
use self::sheet::Sheet;
use super::imported::{Imported, using};
use crate::base::limits;
use crate::base::text::{Source, fold_char, nearest};
use crate::language::{CheckedPuzzle, Environment, Genre, Stream};
use crate::syntax::{self, Site};
use crate::{Error, Message, Note, Setting, message};

const HOST: &str = "https://puzz.link/p?";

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
pub(crate) fn convert(name: &str, text: &str, environment: &Environment) -> Result<Imported, Error> {
    // Mail wraps long lines, and chat programs escape `/` and `+`. No stream has `%` before a capital letter's code.
    let tidy = trimmed(text).split_whitespace().join("").replace("%2F", "/").replace("%2B", "+");
    let source = Source::folded(name, &tidy);
    let Some((_, query)) = source.text().split_once('?') else {
        let error = Error::new(message!("address-without-puzzle"));
        return Err(error.with_hint(copy_it_whole()).at(&source.whole()));
    };
    // The site puts its own settings, such as `type=player`, before the puzzle.
    let is_setting = |part: &&str| part.split('/').next().is_some_and(|head| head.contains('='));
    let query =
        query.split('#').next().and_then(|query| query.split('&').find(|part| !is_setting(part))).unwrap_or(query);
    let mut fields = Fields { source: &source, rest: query };
    let genres = fields.genres(environment)?;
    // A later genre extends an earlier one of the same name, which still has the plain title.
    let (first, genre) = (&genres[0], &genres[genres.len() - 1]);
    let flags = fields.flags()?;
    let (columns, rows) = (fields.side(&message!("address-columns"))?, fields.side(&message!("address-rows"))?);
    let streams = genre.file.streams([rows, columns])?;
    let is_known =
        |flag: char| streams.iter().filter_map(|stream| stream.letter.as_ref()).any(|known| known.contains(flag));
    if !flags.chars().all(is_known) {
        let field = format!("{flags:.40}");
        return Err(fields.error(flags, message!("address-flag", field), message!("address-variant-hint", field)));
    }
    let mut body = Body::new(&source, fields.rest);
    let sheet = read(&mut body, Sheet::new([rows, columns], flags), &streams)
        .map_err(|error| error.at(&source.span_of(query)))?;
    let rest = body.rest.trim_matches('/');
    let notes = Vec::from_iter(
        (!rest.is_empty()).then(|| Note::warning(message!("address-goes-on", rest = format!("{rest:.40}")))),
    );
    let title = first.file.translated_title().filter(|_| genres.len() > 1 && !genre.target.starts_with('"'));
    let title = title.iter().map(|title| format!("puzzle {}\n", syntax::wording(title))).join("");
    Ok(Imported::new(format!("// From {HOST}{query}\n{title}{}", using(&genre.target, &sheet.arguments())), notes))
}

fn read(body: &mut Body<'_>, mut sheet: Sheet, streams: &[Stream]) -> Result<Sheet, Error> {
    streams.iter().try_for_each(|stream| streams::read(body, &mut sheet, stream)).map(|()| sheet)
}

/// Refuses an `address` statement that could neither read nor write.
pub(crate) fn check(puzzle: &CheckedPuzzle) -> Result<(), Error> {
    let grid = puzzle.shared_grid();
    puzzle.file.streams([grid.rows(), grid.columns()])?.iter().try_for_each(streams::check)
}

/// The address of a puzzle whose file declares one.
pub(crate) fn write(puzzle: &CheckedPuzzle) -> Result<String, Error> {
    let grid = puzzle.shared_grid();
    let size = [grid.rows(), grid.columns()];
    limits::ADDRESS_SIDE.check(grid.rows().max(grid.columns()))?;
    let streams = puzzle.file.streams(size)?;
    puzzle.check_fits_address(&streams)?;
    let (mut sheet, mut holders) = (Sheet::new(size, ""), streams.iter().flat_map(|stream| &stream.params));
    holders.clone().try_for_each(|holder| sheet.fill_from(puzzle, holder))?;
    let body: String = streams.iter().map(|stream| streams::write(&mut sheet, stream)).try_collect()?;

    // Walls cannot say that two parts are one room, or that a cell is in none.
    let source = Source::new("", &body);
    let read_back = read(&mut Body::new(&source, source.text()), Sheet::new([sheet.rows, sheet.columns], ""), &streams);
    let is_lost = |name: &str| read_back.as_ref().ok().is_none_or(|other| other.rooms(name) != sheet.rooms(name));
    if let Some(rooms) = holders.find(|holder| holder.site == Some(Site::Rooms) && is_lost(&holder.name)) {
        return Err(
            Error::new(message!("address-lacks-rooms", param = rooms.name)).with_hint(message!("share-the-file"))
        );
    }
    let flags = if sheet.flags.is_empty() { String::new() } else { format!("{}/", sheet.flags) };
    Ok(format!("{HOST}{}/{flags}{}/{}/{body}", puzzle.file.address_names()[0], sheet.columns, sheet.rows))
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

    /// Those that have the name: at least one.
    fn genres(&mut self, environment: &Environment) -> Result<Vec<Genre>, Error> {
        let field = self.peek();
        let name = field.trim_end_matches("_edit").trim_end_matches("_play");
        let genres = environment.genres_named(name)?;
        if genres.is_empty() {
            let known = environment.address_names();
            let hint = match nearest(name, known.iter().map(String::as_str)) {
                _ if name.is_empty() => copy_it_whole(),
                Some(near) if !self.rest.contains('/') => message!("near-genre", near, advice = copy_it_whole()),
                _ => message!("own-genre-hint", genre = Setting::Genre.with("FILE")),
            };
            return Err(self.error(field, message!("genre-unknown", name = format!("{name:.40}")), hint));
        }
        self.pass(&message!("address-genre")).map(|()| genres)
    }

    /// The letters between the genre and the size, if there are any.
    fn flags(&mut self) -> Result<&'a str, Error> {
        let field = self.peek();
        if field.starts_with("v:") {
            let shown = format!("{field:.40}");
            return Err(self.error(
                field,
                message!("address-variant", field = shown),
                message!("address-variant-hint", field = shown),
            ));
        }
        if field.bytes().all(|byte| byte.is_ascii_digit()) {
            return Ok(&field[..0]);
        }
        self.pass(&message!("address-columns")).map(|()| field)
    }

    fn side(&mut self, what: &Message) -> Result<usize, Error> {
        let field = self.peek();
        if !field.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(self.error(field, message!("address-lacks", what), copy_it_whole()));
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
