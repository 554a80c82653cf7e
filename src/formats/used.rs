//! What `use` reads.
//!
//! A `.puz` file from a stranger can name any path, and people paste errors into messages. So an error may quote a
//! used file only if both its name and its start say that it is a puzzle.

use super::kind::extension;
use super::{burr, non, puzz_link};
use crate::language::Environment;
use crate::{Error, FileKind, Input, message, syntax};

/// The `.puz` text for what the file `from` has in quotes after `use`: a path, or an address.
pub(crate) fn puzzle(environment: &Environment, from: &str, path: &str) -> Result<Input, Error> {
    if puzz_link::is_address(path) && !path.ends_with(".puz") {
        return Ok(Input::new("address (converted)", puzz_link::convert("address", path, environment)?.text));
    }
    let input = environment.file(from, path)?;
    let kind = FileKind::of(&input);
    let converted = |text: String| Input::new(&format!("{} (converted)", input.name()), text);
    let may_quote = is_plainly_a_puzzle(&input, kind);
    let read = || match kind {
        FileKind::Address => Ok(converted(puzz_link::convert(input.name(), input.text()?, environment)?.text)),
        FileKind::Nonogram => Ok(converted(non::convert(input.name(), input.text()?)?.text)),
        FileKind::BurrTools => Ok(converted(burr::convert(input.name(), input.bytes(), None)?.text)),
        _ if may_quote => Ok(input.clone()),
        // Text that parses from end to end is a puzzle, whatever its name.
        _ => syntax::parse(input.name(), input.text()?).map(|_| input.clone()),
    };
    read().map_err(|error| if may_quote { error } else { without_quotes(&input, kind, &error) })
}

fn is_plainly_a_puzzle(input: &Input, kind: FileKind) -> bool {
    let starts_as = |format: fn(&str) -> bool| input.text().is_ok_and(format);
    match (kind, extension(input).as_str()) {
        (FileKind::Puzzle, "puz") => starts_as(syntax::starts_with_statement),
        (FileKind::Nonogram, "non") => starts_as(non::is_non),
        (FileKind::BurrTools, "xmpuzzle") => burr::is_burr(input),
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
