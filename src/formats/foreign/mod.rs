//! Other people's puzzles as `.puz` text. Opening, converting and `use` all come through [`convert`].

mod f_puzzles;
mod link;
mod nonogram;
mod sokoban;
mod sudoku;
mod tatham;
mod webpbn;

pub(super) use self::link::is_link;
pub(super) use self::nonogram::{Nonogram, Run};
pub(crate) use self::sokoban::as_picture as sokoban_picture;
pub(super) use self::sokoban::is_sokoban;
pub(super) use self::webpbn::is_webpbn;
use super::imported::Imported;
use super::{burr, non};
use crate::base::text::printable;
use crate::language::Environment;
use crate::{Error, FileKind, Input, syntax};

/// `None` if that kind of file needs no converting, or holds no puzzle. `problem` chooses among several puzzles.
pub(crate) fn convert(
    kind: FileKind,
    input: &Input,
    problem: Option<&str>,
    environment: &Environment,
) -> Result<Option<Imported>, Error> {
    let name = input.name();
    Ok(Some(match kind {
        FileKind::Address => link::convert(name, input.text()?, environment)?,
        FileKind::Nonogram => non::convert(name, input.text()?)?,
        FileKind::PaintByNumber => webpbn::convert(input, problem)?,
        FileKind::Sudoku => sudoku::convert_file(input)?,
        FileKind::Sokoban => sokoban::convert(input, problem)?,
        FileKind::BurrTools => Imported::new(burr::convert(name, input.bytes(), problem)?.text, Vec::new()),
        _ => return Ok(None),
    }))
}

/// A stranger's words as comments, which no line end in them can leave.
pub(super) fn comment(key: &str, words: &str) -> String {
    let lines = words.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.map(|line| format!("// {key}: {}\n", printable(line))).collect()
}

/// The `puzzle` statement for a title, unless that is empty.
pub(super) fn title(words: &str) -> String {
    match words.trim() {
        "" => String::new(),
        words => format!("puzzle {}\n", syntax::quoted(&printable(words))),
    }
}
