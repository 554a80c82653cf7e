//! A position as JSON or TOML: placements, values and gaps, or the whole output of a hint.

use itertools::Itertools;
use serde_json::{Map, Value};

use crate::base::text::{Source, fold};
use crate::formats::data;
use crate::formats::saved::SavedSolution;
use crate::formats::saved_values::{SavedValues, Unlisted};
use crate::language::ConstraintPuzzle;
use crate::model::Entries;
use crate::{Cell, Error, Input, Message, Move, Note, Position, message};

/// A picture in braces may start with a quoted label, but has no colon after it.
pub(crate) fn is_data(text: &str) -> bool {
    let text = straightened(text);
    let after_key =
        text.trim_start().strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('"')?.split_once('"'));
    let is_toml = |line: &str| {
        line.split_once('=').is_some_and(|(key, value)| {
            let is_key = key.ends_with(' ') && !key.trim().contains([' ', '"', '{']);
            is_key || value.trim_start().starts_with('[')
        })
    };
    let is_list = text.trim_start().strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['{', ']']));
    after_key.is_some_and(|(_, rest)| rest.trim_start().starts_with(':')) || is_list || text.lines().any(is_toml)
}

fn straightened(text: &str) -> String {
    fold(text).replace(['“', '”'], "\"")
}

pub(super) fn read(puzzle: &ConstraintPuzzle, input: &Input, notes: &mut Vec<Note>) -> Result<Entries, Error> {
    let (name, text, hint) = (input.name(), input.text()?, message!("position-as-data"));
    let read = |source: Source| data::read::<Value>(&source, &hint.to_string());
    let whole = read(Source::new(name, text))
        .or_else(|error| read(Source::folded_by(name, text, straightened)).map_err(|_| error));
    // An unknown may have the name of a key, but its value is never an object or a list of them.
    let is_output =
        |whole: &&Value| whole.get("status").is_some() && whole.get("solutions").is_some_and(Value::is_array);
    if let Some(next) = whole.as_ref().ok().filter(is_output).and_then(|output| output.get("position")?.as_str()) {
        return Position::from(Input::new(name, next)).entries(puzzle, notes);
    }
    let mut entries = Entries::from(puzzle.blank());
    if !puzzle.has_rules() {
        add_pieces(&mut entries, puzzle, name, &only_solution(puzzle, input)?)?;
        return Ok(entries);
    }

    if puzzle.logic.unknowns.is_empty()
        && let Some(marks) = only_solution(puzzle, input).ok().filter(|saved| saved.values.is_none())
    {
        return add_pieces(&mut entries, puzzle, name, &marks).map(|()| entries);
    }

    let misfit = |fault: Message| Error::new(message!("position-misfit", name, fault)).with_hint(hint.clone());
    let whole = whole?;
    let solutions = whole.get("solutions").and_then(Value::as_array).filter(|all| all.iter().all(Value::is_object));
    let mut keys = match solutions.map(Vec::as_slice) {
        Some([Value::Object(only)]) => only.clone(),
        Some(all) => return Err(misfit(message!("position-several", count = all.len()))),
        None => whole.as_object().cloned().unwrap_or_else(|| Map::from_iter([("placements".to_owned(), whole)])),
    };
    let is_unknown = |key: &str| puzzle.logic.unknowns.iter().any(|unknown| &*unknown.name == key);
    let of_pieces = ["placements", "gaps"]
        .into_iter()
        .filter(|key| !is_unknown(key) || *key == "placements" && puzzle.packing.is_some());
    let pieces: Map<String, Value> = of_pieces.filter_map(|key| keys.shift_remove_entry(key)).collect();
    let values = keys.get("values").and_then(Value::as_object).cloned().unwrap_or(keys);
    let restored = SavedValues::from(values).restore(&puzzle.grid, &puzzle.logic.unknowns, Unlisted::Open);
    entries.known.values = restored.map_err(|violation| misfit(Cell::all_in_both_ways(&violation.words())))?;
    if !pieces.is_empty() {
        add_pieces(
            &mut entries,
            puzzle,
            name,
            &only_solution(puzzle, &Input::new(name, Value::Object(pieces).to_string()))?,
        )?;
    }
    Ok(entries)
}

/// The moves of a linking game so far. `None` if the input is no data, or has no such key.
pub(super) fn moves(input: &Input) -> Result<Option<Vec<Move>>, Error> {
    let (name, text) = (input.name(), input.text()?);
    if !is_data(text) || !text.contains("moves") {
        return Ok(None);
    }
    let misfit = |fault| Error::new(message!("position-misfit", name, fault)).with_hint(message!("position-as-moves"));
    let saved = SavedSolution::read_all(name, text)?;
    let [only] = &saved[..] else { return Err(misfit(message!("position-several", count = saved.len()))) };
    let moves = only.moves.iter().flatten().zip(1..).map(|(saved, number)| saved.restore(number));
    moves.try_collect().map(Some).map_err(|violation| misfit(violation.words().with_cells_as_typed()))
}

fn only_solution(puzzle: &ConstraintPuzzle, input: &Input) -> Result<SavedSolution, Error> {
    let only = SavedSolution::read_all(input.name(), input.text()?)?.into_iter().exactly_one().ok();
    let only = only.map(|saved| saved.as_marks(puzzle).unwrap_or(saved));
    only.filter(|saved| saved.placements.is_some() || saved.gaps.is_some()).ok_or_else(|| {
        Error::new(message!("position-one-set", name = input.name())).with_hint(message!("position-keep-one"))
    })
}

/// `name` says where they are from.
pub(super) fn add_pieces(
    entries: &mut Entries,
    puzzle: &ConstraintPuzzle,
    name: impl crate::ToMessage,
    saved: &SavedSolution,
) -> Result<(), Error> {
    let no_pieces = || Error::new(message!("position-no-pieces")).with_hint(message!("position-as-data"));
    for (placement, number) in saved.placements.iter().flatten().zip(1_usize..) {
        let packing = puzzle.packing.as_ref().ok_or_else(no_pieces)?;
        entries.add(packing, &placement.piece, &placement.cells(), placement.edges.as_deref()).map_err(|error| {
            let placed =
                Error::new(message!("position-placement", name, number, fault = Cell::all_in_both_ways(error.words())));
            error.hint_words().cloned().into_iter().fold(placed, Error::with_hint)
        })?;
    }
    for cell in saved.gaps() {
        puzzle.packing.as_ref().ok_or_else(no_pieces)?;
        if !puzzle.grid.contains(cell) {
            return Err(Error::new(message!("position-gap-off-grid", cell = cell.as_typed())));
        }
        entries.known.gaps.push(cell);
    }
    Ok(())
}
