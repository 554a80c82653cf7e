//! Positions and solutions as data, and back.
//!
//! A person writes the digits of a sudoku, and does not think of placing them. So where a puzzle has nothing but marks,
//! they are the values of one unknown on cells: the names of the pieces or, if there is only one, true for a mark and
//! false for a cross. A request may give them as placements too.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::legend;
use super::moving::PieceStep;
use super::rows::Rows;
use super::source::Built;
use crate::formats::saved::SavedSolution;
use crate::model::logic::Label;
use crate::{Cell, Error, Game, Input, Move, Place, Placement, Solution, Violation, Worksheet, message};

/// The unknown that stands for the marks. Rules read them by this name too.
pub(super) const MARKS: &str = "piece";

/// A cell's row, column and layer, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct At(pub i32, pub i32, pub i32);

impl From<Cell> for At {
    fn from(cell: Cell) -> Self {
        Self(cell.row, cell.column, cell.layer)
    }
}

impl From<At> for Cell {
    fn from(At(row, column, layer): At) -> Self {
        // Anything this far out is off every board, and sums of such coordinates must not overflow.
        let near = |at: i32| at.clamp(-(1 << 28), 1 << 28);
        Self::in_layer(near(row), near(column), near(layer))
    }
}

pub(super) fn ats(cells: impl IntoIterator<Item = Cell>) -> Vec<At> {
    cells.into_iter().map(At::from).collect()
}

/// The value of an unknown at one place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Mark {
    Truth(bool),
    Number(i64),
    Text(String),
}

impl Mark {
    /// A label is a number if it is written as one.
    pub(super) fn read(label: &str) -> Self {
        match Label::read(label) {
            Label::Number(number) => Self::Number(number),
            Label::Text(_) => Self::Text(label.to_owned()),
        }
    }
}

impl From<crate::Entry> for Mark {
    fn from(entry: crate::Entry) -> Self {
        match entry {
            crate::Entry::Truth(truth) => Self::Truth(truth),
            crate::Entry::Number(number) => Self::Number(number),
            crate::Entry::Text(text) => Self::Text(text),
        }
    }
}

impl From<Mark> for crate::Entry {
    fn from(mark: Mark) -> Self {
        match mark {
            Mark::Truth(truth) => Self::Truth(truth),
            Mark::Number(number) => Self::Number(number),
            Mark::Text(text) => Self::Text(text),
        }
    }
}

/// What a person has played so far, or a whole solution.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Position {
    pub placements: Vec<Placed>,
    pub entries: Vec<Entry>,
    /// The path of each.
    pub moves: Vec<Vec<At>>,
    /// Where pieces move. Without them, each two cells in a row of a path in `moves` are a step.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub steps: Option<Vec<PieceStep>>,
    /// A whole solution has these too. Only a puzzle of marks reads them, and its solutions have nothing else.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub rows: Option<Rows>,
    /// The indices of the chosen options of a bare matrix.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub options: Option<Vec<usize>>,
    /// The value of a `maximize` or `minimize`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub objective: Option<i64>,
    /// In place of all the rest: a picture, nested lists or saved JSON, as the command line takes them.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub text: Option<String>,
}

/// A piece, and the cells that it covers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Placed {
    pub piece: String,
    pub cells: Vec<At>,
    /// Of an edge tile: the labels on its top, right, bottom and left.
    pub edges: Option<Vec<String>>,
}

impl From<&Placement> for Placed {
    fn from(placement: &Placement) -> Self {
        let edges = placement.edges().map(|edges| edges.to_vec());
        Self { piece: placement.piece().into(), cells: ats(placement.cells()), edges }
    }
}

/// A value in no cell, in one, on the line between two, or at the vertex between four.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Entry {
    pub unknown: String,
    pub cells: Vec<At>,
    pub value: Mark,
}

impl Entry {
    fn place(&self) -> Place {
        match self.cells[..] {
            [] => Place::Nowhere,
            [only] => Place::Cell(only.into()),
            [a, b] => Place::Line([a.into(), b.into()]),
            [first, .., last] => Place::Point([first.into(), last.into()]),
        }
    }

    fn write_on(&self, sheet: &mut Worksheet) -> Result<(), Violation> {
        sheet.write(&self.unknown, self.place(), Some(self.value.clone().into()))
    }
}

fn misfit(violation: Violation) -> Error {
    Error::new(violation.words())
}

/// Each with the name of its unknown.
pub(super) fn written_places(sheet: &Worksheet) -> HashSet<(&str, Place)> {
    sheet.so_far().values().filter_map(|(unknown, place, entry)| entry.map(|_| (unknown, place))).collect()
}

impl Built {
    /// Whether its pieces are marks that are written as the values of an unknown.
    pub fn writes_marks(&self) -> bool {
        self.puzzle.family().logic().is_some_and(|puzzle| puzzle.has_only_pieces() && puzzle.marks().is_some())
    }

    /// The value that stands for a piece.
    pub fn mark_of(&self, piece: &str) -> Mark {
        if self.puzzle.pieces().len() == 1 { Mark::Truth(true) } else { Mark::read(piece) }
    }

    pub fn position(&self, solution: &Solution) -> Position {
        if self.puzzle.family().moves().is_some() {
            return Position::of_steps(solution.steps());
        }
        let entry =
            |unknown: &str, place: Place, value| Entry { unknown: unknown.into(), cells: ats(place.cells()), value };
        if self.writes_marks() {
            let marks = solution.placements().iter().map(|mark| (mark.first_cell(), self.mark_of(mark.piece())));
            let crosses = solution.gaps().iter().map(|&cell| (cell, Mark::Truth(false)));
            let entries = marks.chain(crosses).map(|(cell, value)| entry(MARKS, cell.into(), value)).collect();
            return Position { entries, ..Position::default() };
        }
        let values = solution.values().filter_map(|(unknown, place, value)| Some(entry(unknown, place, value?.into())));
        Position {
            placements: solution.placements().iter().map(Placed::from).collect(),
            entries: values.collect(),
            moves: solution.moves().iter().map(|step| ats(step.path().iter().copied())).collect(),
            ..Position::default()
        }
    }

    /// The game after a position's moves, and those moves.
    pub fn game(&self, position: &Position) -> Result<(Game, Vec<Move>), Error> {
        let (mut game, mut moves) = (self.puzzle.game()?, Vec::new());
        for path in position.moves.iter().filter(|path| !path.is_empty()) {
            moves.push(replay(&mut game, path).map_err(|refusal| Error::new(game.words_for(&refusal)))?);
        }
        Ok((game, moves))
    }

    /// The piece that an entry stands for, or `None` for a cross.
    fn marked(&self, entry: &Entry) -> Result<Option<Placed>, Error> {
        let piece = self.puzzle.pieces().iter().find(|piece| self.mark_of(piece.name()) == entry.value);
        let is_in_a_cell = matches!(entry.place(), Place::Cell(cell) if self.puzzle.grid().contains(cell));
        match piece {
            Some(piece) if entry.unknown == MARKS && is_in_a_cell => {
                Ok(Some(Placed { piece: piece.name().to_owned(), cells: entry.cells.clone(), edges: None }))
            }
            None if entry.unknown == MARKS && is_in_a_cell && entry.value == Mark::Truth(false) => Ok(None),
            _ => Err(Error::new(message!("no-such-mark", mark = crate::Entry::from(entry.value.clone()).to_string()))),
        }
    }

    /// The puzzle's givens, and then the pieces and marks of a position.
    fn placements(&self, position: &Position) -> Result<Vec<Placement>, Error> {
        let marks = position.entries.iter().filter(|_| self.writes_marks()).map(|entry| self.marked(entry));
        let marks: Vec<Placed> = marks.filter_map(Result::transpose).collect::<Result<_, _>>()?;
        let in_rows = position.rows.as_ref().filter(|_| self.writes_marks()).map(Rows::as_marks).unwrap_or_default();
        let mut placements = self.givens().to_vec();
        for placed in position.placements.iter().chain(&marks).chain(&in_rows) {
            let cells: Vec<Cell> = placed.cells.iter().map(|&at| at.into()).collect();
            let ways = self.puzzle.placements(&placed.piece, &cells).map_err(misfit)?;
            let way = ways.into_iter().find(|way| way.edges().map(|edges| &edges[..]) == placed.edges.as_deref());
            placements.extend(way.filter(|way| !self.givens().contains(way)));
        }
        Ok(placements)
    }

    /// The empty worksheet. `None` if the puzzle is played with pieces or tiles alone.
    pub fn blank_sheet(&self) -> Option<Worksheet> {
        self.puzzle.worksheet().ok().filter(|_| self.writes_marks() || !self.puzzle.is_plain_packing())
    }

    pub fn worksheet(&self, position: &Position) -> Result<Option<Worksheet>, Error> {
        let Some(mut sheet) = self.blank_sheet() else { return Ok(None) };
        sheet.place(self.placements(position)?);
        if self.writes_marks() {
            let crosses = position.entries.iter().filter(|entry| entry.value == Mark::Truth(false));
            sheet.cross_out(crosses.flat_map(|entry| entry.place().cells()));
        } else {
            position.entries.iter().try_for_each(|entry| entry.write_on(&mut sheet)).map_err(misfit)?;
        }
        Ok(Some(sheet))
    }

    pub fn played(&self, position: &Position) -> Result<crate::Position, Error> {
        Ok(match &position.text {
            Some(text) => Input::new("position", text.as_str()).into(),
            None => self.so_far(position)?.into(),
        })
    }

    /// The inner error is a fault of the answer, and the outer one says that its text cannot be read.
    pub fn answer(&mut self, position: &Position) -> Result<Result<Solution, Violation>, Error> {
        let Some(text) = &position.text else {
            // Whole rows have the givens in them, so they need no tray, which takes far longer than the check.
            if let Some(rows) = position.rows.as_ref().filter(|_| self.writes_marks() && position.entries.is_empty()) {
                let ways = |mark: Placed| self.puzzle.placements(&mark.piece, &[mark.cells[0].into()]);
                let ways = rows.as_marks().into_iter().map(ways).collect::<Result<Vec<_>, _>>();
                return Ok(ways.map(|ways| ways.concat().into()));
            }
            let finished = self.with_tray()?.as_finished(position);
            return Ok(finished.map_err(|error| Violation::new(error.words().clone(), [])));
        };
        let saved = match SavedSolution::read_all("answer", text) {
            Ok(saved) => saved.into_iter().next().unwrap_or_default(),
            Err(error) => {
                self.puzzle.family().read_answer(&Input::new("answer", text.as_str()), &mut Vec::new())?.ok_or(error)?
            }
        };
        Ok(self.puzzle.restore(&saved))
    }

    fn so_far(&self, position: &Position) -> Result<Solution, Error> {
        if let Some(game) = self.move_game(position) {
            return Ok(game?.so_far());
        }
        Ok(match self.worksheet(position)? {
            Some(sheet) => sheet.so_far().clone(),
            None if self.tray.is_some() => self.placements(position)?.into(),
            None if position.moves.is_empty() => Solution::of_options(position.options.iter().flatten().copied()),
            None => self.game(position)?.1.into(),
        })
    }

    /// Nobody crosses out every cell, line and wall that they have left empty, so those count as absent.
    pub fn as_finished(&self, position: &Position) -> Result<Solution, Error> {
        let Some(sheet) = self.worksheet(position)? else { return self.so_far(position) };
        let (mut finished, written) = (sheet.clone(), written_places(&sheet));
        for unknown in sheet.unknowns() {
            let is_truth = matches!(unknown.values().next(), Some(crate::Entry::Truth(_)));
            let (is_wall, blank) = (sheet.is_drawn_as_walls(unknown.name()), legend::blank(sheet.logic(), unknown.0));
            for place in unknown.places().filter(|&place| !written.contains(&(unknown.name(), place))) {
                let empty = match place {
                    _ if is_truth => crate::Entry::Truth(is_wall),
                    Place::Line(_) | Place::Arc(_) => crate::Entry::Number(0),
                    _ => match &blank {
                        Some(blank) => blank.clone(),
                        None => continue,
                    },
                };
                // A line that cannot be 0 stays open.
                let _ = finished.write(unknown.name(), place, Some(empty));
            }
        }
        Ok(finished.so_far().clone())
    }

    pub fn giving(&self, position: &Position) -> Result<String, Error> {
        Ok(self.puzzle.tray()?.giving(&self.placements(position)?[self.givens().len()..]))
    }

    pub fn carried(&self, position: Position) -> Position {
        if let Some(steps) = self.legal_steps_of(&position) {
            return steps;
        }
        if self.writes_marks() {
            return self.fitting_marks(position);
        }
        let entries = self.blank_sheet().map(|sheet| fitting_entries(&sheet, position.entries));
        let moves = self.puzzle.game().ok().map(|game| legal_moves(game, &position.moves));
        let placements = self.fitting_pieces(position.placements);
        Position {
            placements,
            entries: entries.unwrap_or_default(),
            moves: moves.unwrap_or_default(),
            ..Position::default()
        }
    }

    /// A mark stays even if it breaks a rule, as a value does. Only a cell that is gone, or is now given, loses it.
    fn fitting_marks(&self, position: Position) -> Position {
        let is_a_piece = |placed: &Placed| self.puzzle.pieces().iter().any(|piece| piece.name() == placed.piece);
        let as_entry =
            |placed: Placed| Entry { unknown: MARKS.into(), value: self.mark_of(&placed.piece), cells: placed.cells };
        let placed = position.placements.into_iter().filter(is_a_piece).map(as_entry);
        let mut taken: HashSet<Place> = self.givens().iter().map(|given| given.first_cell().into()).collect();
        let entries =
            placed.chain(position.entries).filter(|entry| self.marked(entry).is_ok() && taken.insert(entry.place()));
        Position { entries: entries.collect(), ..Position::default() }
    }

    fn fitting_pieces(&self, placements: Vec<Placed>) -> Vec<Placed> {
        let Some(tray) = &self.tray else { return Vec::new() };
        let mut on_board: Vec<Placed> = tray.givens().iter().map(Placed::from).collect();
        for placed in placements {
            let Some(piece) = self.puzzle.pieces().iter().find(|piece| piece.name() == placed.piece) else { continue };
            let is_spare = on_board.iter().filter(|other| other.piece == placed.piece).count() < *piece.count().end();
            let is_free = on_board.iter().flat_map(|other| &other.cells).all(|at| !placed.cells.contains(at));
            let poses = tray.poses(&placed.piece);
            let is_allowed = poses.iter().flat_map(|pose| tray.placements(pose)).any(|way| Placed::from(way) == placed);
            if is_spare && is_free && is_allowed {
                on_board.push(placed);
            }
        }
        on_board.split_off(tray.givens().len())
    }
}

fn fitting_entries(blank: &Worksheet, mut entries: Vec<Entry>) -> Vec<Entry> {
    let (givens, mut sheet) = (written_places(blank), blank.clone());
    entries.retain(|entry| !givens.contains(&(&entry.unknown, entry.place())) && entry.write_on(&mut sheet).is_ok());
    entries
}

/// Each move depends on those before it, so they end at the first that is refused.
/// Along the very path, since a search for another may give up or go the other way. If that is no longer legal, as
/// after a change of the rules, any path between its ends will do.
fn replay(game: &mut Game, path: &[At]) -> Result<Move, crate::Refusal> {
    let (Some(&from), Some(&to)) = (path.first(), path.last()) else { return Err(crate::Refusal::IllegalPath) };
    match Move::by_any_steps(path.iter().map(|&at| at.into())) {
        Ok(step) if game.play_move(&step).is_ok() => Ok(step),
        _ => game.play(from.into(), to.into()).or_else(|refusal| game.play(to.into(), from.into()).or(Err(refusal))),
    }
}

fn legal_moves(mut game: Game, paths: &[Vec<At>]) -> Vec<Vec<At>> {
    let play = |path: &Vec<At>| replay(&mut game, path).ok();
    paths.iter().map_while(play).map(|step| ats(step.path().iter().copied())).collect()
}
