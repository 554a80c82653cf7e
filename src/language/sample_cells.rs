//! A `cell` param's default is a place on the file's own board, and is seldom meant for a board from outside.

use itertools::Itertools;

use super::{CheckedPuzzle, ParamType, Params, ParsedFile};
use crate::base::message::Joint;
use crate::syntax::{ParamDeclaration, StatementForm};
use crate::{Error, Message, Note, Setting, message};

/// Adds a warning to a puzzle, or a hint to its error, if it was given a board but not the cells on it. Both quote
/// the params' help, which is where a file says what to do instead.
pub(super) fn remark_on(
    file: &ParsedFile,
    params: &Params,
    built: Result<CheckedPuzzle, Error>,
) -> Result<CheckedPuzzle, Error> {
    let left_out = left_out(file, params);
    if left_out.is_empty() {
        return built;
    }
    let setting = |param: &&ParamDeclaration| match (Setting::Param.with(&param.name.text), &param.help) {
        (param, Some(help)) => message!("param-with-help", param, help),
        (param, None) => param,
    };
    let advice = message!("own-board-hint", params = Message::list(left_out.iter().map(setting), Joint::And));
    let defaults = || left_out.iter().filter_map(|param| param.default.as_ref()).map(|default| &default.span);
    match built {
        Ok(mut puzzle) => {
            let cells = Message::list(defaults().map(|span| span.text()), Joint::And);
            puzzle.notes.push(Note::warning(message!("sample-cells", cells, advice)));
            Ok(puzzle)
        }
        Err(error) if error.spans().any(|place| defaults().any(|span| span.is_same_place(place))) => {
            Err(error.with_hint(advice))
        }
        Err(error) => Err(error),
    }
}

/// The `cell` params that keep their defaults, if the grid is a picture from outside.
fn left_out<'a>(file: &'a ParsedFile, params: &Params) -> Vec<&'a ParamDeclaration> {
    let of_type = |wanted: ParamType| file.params().filter(move |&(_, found)| found == wanted).map(|(param, _)| param);
    let is_set = |param: &&ParamDeclaration| params.contains(&param.name.text);
    let cells = of_type(ParamType::Cell).filter(|param| !is_set(param) && param.default.is_some()).collect_vec();
    if cells.is_empty() {
        return cells;
    }
    let grids = file.statements().iter().filter(|statement| matches!(statement.form, StatementForm::Grid { .. }));
    let read_by_grid = file.names_read_by(grids);
    let has_own_board =
        of_type(ParamType::Picture).filter(is_set).any(|param| read_by_grid.contains(&*param.name.text));
    if has_own_board { cells } else { Vec::new() }
}
