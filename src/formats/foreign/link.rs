//! Tells whose a pasted link or game ID is, and hands it to that reader. The puzzle must be in it: nothing is fetched.

use itertools::Itertools;
use percent_encoding::percent_decode_str;

use super::sudoku::Sudoku;
use super::{f_puzzles, tatham};
use crate::base::text::{Source, fold};
use crate::formats::imported::Imported;
use crate::formats::puzz_link;
use crate::language::Environment;
use crate::{Error, Message, message};

const SUDOKU_CELLS: usize = 81;

/// Sites write these with the same 81 digits as a plain sudoku, and say only in the page's name that there are more rules.
const VARIANTS: [&str; 17] = [
    "killer",
    "jigsaw",
    "squiggly",
    "irregular",
    "sudokux",
    "sudoku-x",
    "sudoku_x",
    "xsudoku",
    "x-sudoku",
    "diagonal",
    "windoku",
    "hyper",
    "colour",
    "knight",
    "str8ts",
    "kenken",
    "kendoku",
];

/// Whether the text is a link or a game ID, which no `.puz` file is. Without `https://` a link may be a path too, so
/// it must then be plain whose it is.
pub(crate) fn is_link(text: &str) -> bool {
    let is_known = || {
        let tidy = tidied(text);
        let has_host = tidy.split_once('/').is_some_and(|(host, _)| host.contains('.') && !host.starts_with('.'));
        tatham::is_game_id(&tidy) || has_host && !matches!(site(&tidy), Site::Unknown | Site::Sudoku(None))
    };
    let is_one_word = || text.split_whitespace().take(2).count() == 1;
    let is_ascii_word = || is_one_word() && text.trim_start().starts_with(|c: char| c.is_alphanumeric() || c == '"');
    puzz_link::is_address(text) || text.len() <= 1 << 20 && is_ascii_word() && !has_ending_of_file(text) && is_known()
}

fn has_ending_of_file(text: &str) -> bool {
    let ending = text.trim().rsplit_once('.').map_or("", |(_, ending)| ending);
    (3..=8).contains(&ending.len()) && ending.bytes().all(|byte| byte.is_ascii_lowercase())
}

/// Without the quotes of a message, the line ends of a mail or the escapes of a browser.
fn tidied(text: &str) -> String {
    let folded = fold(text);
    let bare = folded.trim().trim_matches(['"', '\'', '<', '>', '“', '”']).split_whitespace().join("");
    percent_decode_str(&bare).decode_utf8_lossy().into_owned()
}

enum Site<'a> {
    PuzzLink,
    /// With its packed data, unless it is a short link.
    FPuzzles(Option<&'a str>),
    Tatham,
    /// With the digits, if there are just enough of them.
    Sudoku(Option<&'a str>),
    /// Its name, and what to do instead.
    Unread(&'static str, Message),
    Unknown,
}

fn site(link: &str) -> Site<'_> {
    let (page, query) = link.split_at(link.find(['?', '#']).unwrap_or(link.len()));
    let page = page.to_lowercase();
    let is_at = |names: &[&str]| names.iter().any(|name| page.contains(name));
    let after = |mark: &str| link.split_once(mark).and_then(|(_, rest)| rest.split(['&', '#', '?']).next());
    if is_at(&["sudokupad", "crackingthecryptic", "cracking-the-cryptic"]) {
        let unread = || Site::Unread("SudokuPad", message!("link-sudokupad-hint"));
        let packed = after("/fpuzzles").or_else(|| after("=fpuzzles"));
        return packed.map_or_else(unread, |packed| Site::FPuzzles(Some(packed)));
    }
    // The packed JSON of every puzzle starts with the same key.
    if is_at(&["f-puzzles"]) || query.contains("load=N4Ig") {
        return Site::FPuzzles(after("load="));
    }
    if is_at(&["penpa"]) || ["m=solve&p=", "m=edit&p="].iter().any(|start| query.contains(start)) {
        return Site::Unread("Penpa+", message!("link-type-it-in"));
    }
    if is_at(&["sudokumaker"]) {
        return Site::Unread("Sudoku Maker", message!("link-type-it-in"));
    }
    if is_at(&["webpbn.com"]) {
        return Site::Unread("Web Paint-by-Number", message!("link-webpbn-hint"));
    }
    if is_at(&["sgtatham"]) || query.strip_prefix('#').is_some_and(tatham::is_game_id) {
        return Site::Tatham;
    }
    // Any host may carry an address of puzz.link, whose query has a genre and a `/` but no key.
    let has_genre =
        query.split(['?', '&']).any(|field| field.split_once('/').is_some_and(|(genre, _)| is_genre(genre)));
    if is_at(&["puzz.link", "pzv.jp", "pzprxs", "pzplus"]) || has_genre {
        return if query.is_empty() { Site::Unknown } else { Site::PuzzLink };
    }
    match boards(link).next() {
        Some(_) => Site::Sudoku(givens(link)),
        None if query.starts_with('?') && !query.contains('=') => Site::PuzzLink,
        None => Site::Unknown,
    }
}

fn is_genre(field: &str) -> bool {
    !field.is_empty() && field.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
}

/// The fields that look like the cells of a sudoku, even if a few are lost.
fn boards(link: &str) -> impl Iterator<Item = &str> {
    let is_board = |field: &&str| {
        field.len() > SUDOKU_CELLS / 2 && field.chars().all(|c| c.is_ascii_digit() || ".-_*xX".contains(c))
    };
    link.split(['/', '?', '&', '=', '#', ':', ';', ',']).filter(is_board)
}

/// A link may also carry the player's progress or the solution, each of which has all the givens and more.
fn givens(link: &str) -> Option<&str> {
    let whole = || boards(link).filter(|board| board.len() == SUDOKU_CELLS);
    let is_given = |cell: &u8| (b'1'..=b'9').contains(cell);
    let barest = boards(link).min_by_key(|board| board.bytes().filter(is_given).count())?;
    let has_them = |other: &str| barest.bytes().zip(other.bytes()).all(|(own, other)| !is_given(&own) || own == other);
    (barest.len() == SUDOKU_CELLS && whole().all(has_them)).then_some(barest)
}

/// `name` stands for the link in errors.
pub(super) fn convert(name: &str, text: &str, environment: &Environment) -> Result<Imported, Error> {
    if let Some(second) = text.lines().filter(|line| is_link(line)).nth(1) {
        let error = Error::new(message!("several-addresses")).with_hint(message!("several-addresses-hint"));
        return Err(error.at(&Source::new(name, second).whole()));
    }
    let source = Source::new(name, &tidied(text));
    let link = source.text();
    let refusal = |message: Message, hint: Message| Err(Error::new(message).with_hint(hint));
    let imported = match site(link) {
        _ if tatham::is_game_id(link) => tatham::convert(&source),
        Site::PuzzLink => puzz_link::convert(name, text, environment),
        Site::Tatham => tatham::convert(&source),
        Site::FPuzzles(Some(packed)) => f_puzzles::convert(packed),
        Site::FPuzzles(None) => refusal(message!("f-puzzles-short"), message!("f-puzzles-short-hint")),
        Site::Sudoku(digits) => sudoku(link, digits),
        Site::Unread(site, hint) => refusal(message!("link-not-read", site), hint),
        Site::Unknown => refusal(message!("address-without-puzzle"), message!("links-read")),
    };
    imported.map_err(|error| error.at(&source.whole()))
}

fn sudoku(link: &str, digits: Option<&str>) -> Result<Imported, Error> {
    let lower = link.to_lowercase();
    if let Some(variant) = VARIANTS.into_iter().find(|variant| lower.contains(variant)) {
        return Err(Error::new(message!("link-variant", variant)).with_hint(message!("link-variant-hint")));
    }
    let Some(digits) = digits else {
        let message = match boards(link).find(|board| board.len() != SUDOKU_CELLS) {
            Some(board) => message!("link-wrong-length", cells = board.len()),
            None => message!("link-several-boards"),
        };
        return Err(Error::new(message).with_hint(message!("link-board-hint")));
    };
    let mut sudoku = Sudoku::new(9);
    sudoku.set_givens(digits.chars().map(|cell| cell.to_digit(10).unwrap_or(0) as usize));
    Ok(Imported::new(sudoku.statement(), Vec::new()))
}
