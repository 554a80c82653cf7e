//! What `use` reads.
//!
//! A `.puz` file from a stranger can name any path, and people paste errors into messages. So an error may quote a
//! used file only if both its name and its start say that it is a puzzle.

use super::kind::extension;
use super::{burr, foreign, non};
use crate::language::Environment;
use crate::{Error, FileKind, Input, Note, message, syntax};

/// The `.puz` text for what the file `from` has in quotes after `use`: a path, or a link.
pub(crate) fn puzzle(environment: &Environment, from: &str, path: &str) -> Result<(Input, Vec<Note>), Error> {
    let is_link = foreign::is_link(path) && !path.ends_with(".puz");
    let input = if is_link { Input::new("address", path) } else { environment.file(from, path)? };
    let kind = FileKind::of(&input);
    let may_quote = is_link || is_plainly_a_puzzle(&input, kind);
    let read = || match foreign::convert(kind, &input, None, environment)?
        .map(|imported| imported.whole(&input))
        .transpose()?
    {
        Some(imported) => Ok((Input::new(&format!("{} (converted)", input.name()), imported.text), imported.notes)),
        None if may_quote => Ok((input.clone(), Vec::new())),
        // Text that parses from end to end is a puzzle, whatever its name.
        None => syntax::parse(input.name(), input.text()?).map(|_| (input.clone(), Vec::new())),
    };
    read().map_err(|error| if may_quote { error } else { without_quotes(&input, kind, &error) })
}

fn is_plainly_a_puzzle(input: &Input, kind: FileKind) -> bool {
    let starts_as = |format: fn(&str) -> bool| input.text().is_ok_and(format);
    match (kind, extension(input).as_str()) {
        (FileKind::Puzzle, "puz") => starts_as(syntax::starts_with_statement),
        (FileKind::Nonogram, "non") => starts_as(non::is_non),
        (FileKind::BurrTools, "xmpuzzle") => burr::is_burr(input),
        (FileKind::PaintByNumber, "xml" | "pbn") => true,
        (FileKind::Sokoban, "xsb" | "sok") => starts_as(foreign::is_sokoban),
        _ => false,
    }
}

/// Even the message of `error` may hold words of the file, so only its line number is kept.
fn without_quotes(input: &Input, kind: FileKind, error: &Error) -> Error {
    let name = input.name();
    let message = match (kind, error.position()) {
        (FileKind::Matrix, _) => message!("cannot-use", name, kind),
        (_, Some((line, _))) if kind.is_puzzle() => message!("used-file-broken", name, line),
        _ => message!("used-file-no-puzzle", name),
    };
    Error::new(message).with_hint(message!("used-file-hint"))
}
