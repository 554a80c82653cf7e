//! Positions as the file itself writes its start, such as `#@$.` for Sokoban, both ways round.
//!
//! The file turns a picture into pieces by any expression that it likes, so nothing here looks into those. To read a
//! position, the file is built with that picture. To write one, the labels are learnt from what they build.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;

use super::MovePuzzle;
use crate::geometry::{Cell, Grid};
use crate::language::{Body, CheckedPuzzle, ParamType, ParamValue, Rewrite};
use crate::model::Placement;
use crate::syntax::{self, ExprForm, ParamDeclaration, Statement, StatementForm};
use crate::{Error, Input, message};

/// What a label can stand for: whether its cell is floor, whether it is a target, and the name of the piece on it.
type Meaning = (bool, bool, Option<Arc<str>>);

impl MovePuzzle {
    fn meaning(&self, position: &[Placement], cell: Cell) -> Meaning {
        let piece = position.iter().find(|placed| placed.cells().contains(&cell));
        (self.is_floor(cell), self.targets.contains_key(&cell), piece.map(|placed| placed.orientation.name.clone()))
    }
}

impl CheckedPuzzle {
    pub fn moves(&self) -> Option<&Arc<MovePuzzle>> {
        if let Body::Moves(puzzle) = &self.body { Some(puzzle) } else { None }
    }

    fn piece_statements(&self) -> impl Iterator<Item = &Statement> {
        let is_piece =
            |one: &&Statement| matches!(one.form, StatementForm::Piece { .. } | StatementForm::Pieces { .. });
        self.file.statements().iter().filter(is_piece)
    }

    /// The picture param that the pieces start from.
    fn board_param(&self) -> Option<&ParamDeclaration> {
        let read = self.file.names_read_by(self.piece_statements());
        let is_board = |(param, sort): &(&ParamDeclaration, ParamType)| {
            *sort == ParamType::Picture && read.contains(&*param.name.text)
        };
        self.file.params().find(is_board).map(|(param, _)| param)
    }

    /// The puzzle with another picture for its start. `None` if it has no such picture.
    pub fn with_board(&self, picture: &Input) -> Option<Result<Arc<MovePuzzle>, Error>> {
        let name = &self.board_param()?.name.text;
        let built = self.params.clone().set_from(name, picture).and_then(|params| self.file.build(&params));
        built.map(|built| built.moves().cloned()).transpose()
    }

    /// The text of the file with another start, which needs no params. It must be in one file.
    pub fn with_start(&self, puzzle: &MovePuzzle, start: &[Placement]) -> Result<(String, Self), Error> {
        let is_faithful = |(_, built): &(String, Self)| {
            let is_same = |other: &MovePuzzle, cell| puzzle.meaning(start, cell) == other.meaning(&other.start, cell);
            built.moves().is_some_and(|other| {
                other.grid.size() == puzzle.grid.size() && puzzle.grid.cells().all(|cell| is_same(other, cell))
            })
        };
        for redraws_param in [true, false] {
            let mut rewrite = Rewrite::new(self)?;
            match self.board_param().filter(|_| redraws_param) {
                Some(param) => self.redraw_param(&mut rewrite, param, puzzle, start)?,
                None => self.restate_pieces(&mut rewrite, puzzle, start),
            }
            let text = rewrite.finish();
            if let Some(done) = self.rebuilt_from(&text).ok().map(|built| (text, built)).filter(is_faithful) {
                return Ok(done);
            }
        }
        Err(Error::new(message!("start-cannot-be-written"))
            .with_hint(message!("start-cannot-be-written-hint"))
            .at(&puzzle.span))
    }

    fn redraw_param(
        &self,
        rewrite: &mut Rewrite<'_>,
        param: &ParamDeclaration,
        puzzle: &MovePuzzle,
        start: &[Placement],
    ) -> Result<(), Error> {
        if let ParamValue::Picture(picture) = self.param_value(&param.name.text)? {
            let mut legend = legend_of(&picture, puzzle);
            // A piece that its label names needs no legend, but one that a sign stands for may be on new ground.
            let is_unknown =
                |meaning: Meaning| meaning.2.as_ref().is_some_and(|name| !picture.has_label(name)) || meaning.1;
            if puzzle
                .grid
                .cells()
                .map(|cell| puzzle.meaning(start, cell))
                .filter(|one| !legend.contains_key(one))
                .any(is_unknown)
            {
                self.try_signs(&picture, puzzle, &mut legend);
            }
            rewrite.set_default(param, &redrawn(&picture, &legend, puzzle, start));
        }
        Ok(())
    }

    /// Learns the signs that the file's strings have and its picture lacks, by putting each on a bare cell.
    fn try_signs(&self, picture: &Grid, puzzle: &MovePuzzle, legend: &mut HashMap<Meaning, String>) {
        let (mut pending, mut signs) =
            (self.file.statements().iter().flat_map(Statement::exprs).collect_vec(), vec![".".to_owned()]);
        while let Some(expr) = pending.pop() {
            match &expr.form {
                ExprForm::Text(text) if text.chars().count() == 1 => signs.push(text.to_string()),
                _ => pending.extend(expr.parts()),
            }
        }
        let Some(bare) =
            puzzle.grid.cells().find(|&cell| matches!(puzzle.meaning(&puzzle.start, cell), (true, _, None)))
        else {
            return;
        };
        for sign in signs.into_iter().unique() {
            let text = drawn(picture, |cell| if cell == bare { &sign } else { picture.mark(cell) }.to_owned());
            if let Some(Ok(built)) = self.with_board(&Input::new("board", text)) {
                legend.entry(built.meaning(&built.start, bare)).or_insert(sign);
            }
        }
    }

    /// Puts lists of cells, and pictures, in place of the expressions that say where pieces start.
    fn restate_pieces(&self, rewrite: &mut Rewrite<'_>, puzzle: &MovePuzzle, start: &[Placement]) {
        for statement in self.piece_statements() {
            let is_own = |placed: &&Placement| {
                statement.span.bytes.contains(&puzzle.pieces[placed.piece_index()].span.bytes.start)
            };
            let own = start.iter().filter(is_own).cloned().collect_vec();
            match &statement.form {
                StatementForm::Piece { options, .. } => {
                    let is_start =
                        |option: &&syntax::Argument| option.key.iter().any(|key| key.text.eq_ignore_ascii_case("at"));
                    let cells = format!("[{}]", own.iter().map(Placement::first_cell).join(", "));
                    options
                        .iter()
                        .filter(is_start)
                        .for_each(|option| rewrite.replace(option.value.span.bytes.clone(), cells.clone()));
                }
                StatementForm::Pieces { set, .. } => {
                    let label = |cell| puzzle.meaning(&own, cell).2.map_or(".".to_owned(), |name| name.to_string());
                    rewrite.replace(set.span.bytes.clone(), drawn(&puzzle.grid, label));
                }
                _ => {}
            }
        }
    }
}

fn legend_of(picture: &Grid, puzzle: &MovePuzzle) -> HashMap<Meaning, String> {
    puzzle.grid.cells().map(|cell| (puzzle.meaning(&puzzle.start, cell), picture.mark(cell).to_owned())).collect()
}

fn redrawn(picture: &Grid, legend: &HashMap<Meaning, String>, puzzle: &MovePuzzle, start: &[Placement]) -> String {
    drawn(picture, |cell| {
        let meaning @ (is_floor, is_target, _) = &puzzle.meaning(start, cell);
        let on_other_ground = || legend.get(&(*is_floor, !is_target, meaning.2.clone()));
        match &meaning.2 {
            _ if *meaning == puzzle.meaning(&puzzle.start, cell) => picture.mark(cell),
            Some(name) if picture.has_label(name) => name,
            _ => legend.get(meaning).or_else(on_other_ground).map_or(".", String::as_str),
        }
        .to_owned()
    })
}

/// A picture of the same size. Rows of single characters have no spaces, as people write such boards.
fn drawn(picture: &Grid, mark: impl Fn(Cell) -> String) -> String {
    let marks: HashMap<Cell, String> = picture.positions().map(|cell| (cell, mark(cell))).collect();
    let rows = syntax::picture_rows(picture.size(), |cell| syntax::clue_word(&marks[&cell]));
    let is_letter = |mark: &String| {
        mark.len() == 1 && syntax::clue_word(mark) == *mark && mark.parse::<u8>().is_err() && mark != ","
    };
    let is_tight = picture.layers() == 1 && marks.values().all(is_letter);
    syntax::picture_text(&rows.into_iter().map(|row| if is_tight { row.replace(' ', "") } else { row }).collect_vec())
}
