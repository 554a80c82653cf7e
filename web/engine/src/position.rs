//! A position or a solution as the page holds it.

use puzzle_engine::{Cell, Entry, Error, Game, Move, Place, Placement, Solution, Tray, Violation, Worksheet};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::session::Opened;
use crate::sheet::written_places;

/// Row, column and layer.
pub type At = [i32; 3];

pub fn at(cell: Cell) -> At {
    [cell.row, cell.column, cell.layer]
}

pub fn ats(cells: impl IntoIterator<Item = Cell>) -> Vec<At> {
    cells.into_iter().map(at).collect()
}

pub fn cell(&[row, column, layer]: &At) -> Cell {
    Cell::in_layer(row, column, layer)
}

pub fn place_cells(place: Place) -> Vec<At> {
    match place {
        Place::Cell(cell) => ats([cell]),
        Place::Line(ends) => ats(ends),
        _ => Vec::new(),
    }
}

pub fn entry_value(entry: Entry) -> Value {
    match entry {
        Entry::Truth(truth) => truth.into(),
        Entry::Number(number) => number.into(),
        Entry::Text(text) => text.into(),
        _ => Value::Null,
    }
}

fn misfit(violation: Violation) -> Error {
    Error::new(violation.to_string())
}

#[derive(Default, Serialize, Deserialize)]
pub struct Played {
    placements: Vec<Placed>,
    entries: Vec<Written>,
    /// The path of each.
    moves: Vec<Vec<At>>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Placed {
    piece: String,
    cells: Vec<At>,
    edges: Option<[String; 4]>,
}

#[derive(Serialize, Deserialize)]
struct Written {
    unknown: String,
    cells: Vec<At>,
    value: Value,
}

impl Written {
    fn place(&self) -> Place {
        match &self.cells[..] {
            [] => Place::Nowhere,
            [only] => Place::Cell(cell(only)),
            [a, b, ..] => Place::Line([cell(a), cell(b)]),
        }
    }

    fn entry(&self) -> Option<Entry> {
        match &self.value {
            Value::Bool(truth) => Some(Entry::Truth(*truth)),
            Value::String(text) => Some(Entry::Text(text.clone())),
            other => other.as_i64().map(Entry::Number),
        }
    }
}

impl From<&Placement> for Placed {
    fn from(placement: &Placement) -> Self {
        Self { piece: placement.piece().into(), cells: ats(placement.cells()), edges: placement.edges().cloned() }
    }
}

impl From<&Solution> for Played {
    fn from(solution: &Solution) -> Self {
        let written = |(unknown, place, entry): (&str, Place, Option<Entry>)| {
            Some(Written { unknown: unknown.into(), cells: place_cells(place), value: entry_value(entry?) })
        };
        Self {
            placements: solution.placements().iter().map(Placed::from).collect(),
            entries: solution.values().filter_map(written).collect(),
            moves: solution.moves().iter().map(|step| ats(step.path().iter().copied())).collect(),
        }
    }
}

impl Played {
    /// The game after its moves, and those moves.
    pub fn game(&self, opened: &Opened) -> Result<(Game, Vec<Move>), Error> {
        let (mut game, mut moves) = (opened.puzzle.game()?, Vec::new());
        for (from, to) in self.moves.iter().filter_map(|path| path.first().zip(path.last())) {
            moves.push(game.play(cell(from), cell(to)).map_err(|refusal| Error::new(refusal.to_string()))?);
        }
        Ok((game, moves))
    }

    /// With the puzzle's givens.
    fn placements(&self, opened: &Opened) -> Result<Vec<Placement>, Error> {
        let mut placements = opened.tray.as_ref().map_or_else(Vec::new, |tray| tray.givens().to_vec());
        let givens = placements.len();
        for placed in &self.placements {
            let cells: Vec<Cell> = placed.cells.iter().map(cell).collect();
            let ways = opened.puzzle.placements(&placed.piece, &cells).map_err(misfit)?;
            let way = ways.into_iter().find(|way| way.edges() == placed.edges.as_ref());
            placements.extend(way.filter(|way| !placements[..givens].contains(way)));
        }
        Ok(placements)
    }

    /// `None` if the puzzle has no rules.
    pub fn worksheet(&self, opened: &Opened) -> Result<Option<Worksheet>, Error> {
        let Ok(mut sheet) = opened.puzzle.worksheet() else { return Ok(None) };
        sheet.place(self.placements(opened)?);
        for written in &self.entries {
            sheet.write(&written.unknown, written.place(), written.entry()).map_err(misfit)?;
        }
        Ok(Some(sheet))
    }

    pub fn solution(&self, opened: &Opened) -> Result<Solution, Error> {
        Ok(match self.worksheet(opened)? {
            Some(sheet) => sheet.so_far().clone(),
            None if opened.tray.is_some() => self.placements(opened)?.into(),
            None if self.moves.is_empty() => Solution::default(),
            None => self.game(opened)?.1.into(),
        })
    }

    /// The statement that makes its pieces the puzzle's own.
    pub fn as_givens(&self, opened: &Opened) -> Result<String, Error> {
        let (tray, placements) = (opened.puzzle.tray()?, self.placements(opened)?);
        Ok(tray.giving(&placements[tray.givens().len()..]))
    }

    /// What is left of it on a puzzle that has been edited since it was played.
    pub fn carried_to(self, opened: &Opened) -> Self {
        let placements = opened.tray.as_ref().map(|tray| fitting_pieces(opened, tray, self.placements));
        let entries = opened.puzzle.worksheet().ok().map(|sheet| fitting_entries(&sheet, self.entries));
        let moves = opened.puzzle.game().ok().map(|game| legal_moves(game, &self.moves));
        Self {
            placements: placements.unwrap_or_default(),
            entries: entries.unwrap_or_default(),
            moves: moves.unwrap_or_default(),
        }
    }
}

fn fitting_pieces(opened: &Opened, tray: &Tray, placements: Vec<Placed>) -> Vec<Placed> {
    let mut on_board: Vec<Placed> = tray.givens().iter().map(Placed::from).collect();
    for placed in placements {
        let Some(piece) = opened.puzzle.pieces().iter().find(|piece| piece.name() == placed.piece) else { continue };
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

fn fitting_entries(blank: &Worksheet, mut entries: Vec<Written>) -> Vec<Written> {
    let (givens, mut sheet) = (written_places(blank), blank.clone());
    entries.retain(|written| {
        let is_given = givens.contains(&(written.unknown.as_str(), written.place()));
        !is_given && sheet.write(&written.unknown, written.place(), written.entry()).is_ok()
    });
    entries
}

/// Each move depends on those before it, so they end at the first that is refused.
fn legal_moves(mut game: Game, paths: &[Vec<At>]) -> Vec<Vec<At>> {
    let play = |path: &Vec<At>| game.play(cell(path.first()?), cell(path.last()?)).ok();
    paths.iter().map_while(play).map(|step| ats(step.path().iter().copied())).collect()
}
