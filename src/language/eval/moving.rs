//! In a linking puzzle, a rule is a condition on a move, and reads `move` and `tile`.
//!
//! The evaluator may be shown only a part of a move. Reading any other part is then an error, so an answer that it does
//! give holds for every move that has that part. That is how the searches learn which pairs and which lengths a rule
//! forbids, without looking into the rule.

use std::sync::Arc;

use super::evaluator::{Evaluator, Outcome};
use super::loops::Round;
use super::workspace::{as_cell, condition};
use crate::Error;
use crate::base::text::suggestion;
use crate::geometry::Cell;
use crate::model::logic::{Places, Show, Term};
use crate::model::value::{Map, Sites, Value};
use crate::solvers::linking::{Board, Ends, Move, Square};
use crate::syntax::{Expr, ExprForm, Mention, Name, Statement, StatementForm};

const MOVE: &str = "move";
const TILE: &str = "tile";
const FIELDS: [&str; 5] = ["from", "to", "path", "length", "turns"];

/// What is known of a move.
#[derive(Clone, Copy)]
pub(in crate::language) enum Glimpse<'a> {
    /// The move, and the board before it.
    Whole(&'a Board, &'a Move),
    Ends(Ends<'a>),
    /// The number of cells in its path.
    Length(usize),
    /// The board between moves.
    Board(&'a Board),
}

pub(super) struct Moving<'a> {
    glimpse: Glimpse<'a>,
    /// The board as a map, once it has been wanted.
    tiles: Option<Value>,
    /// What has been asked, beside the ends. `None` once that is too much to list, such as the whole path.
    questions: Option<Vec<Question>>,
}

impl<'a> Moving<'a> {
    fn new(glimpse: Glimpse<'a>) -> Self {
        Self { glimpse, tiles: None, questions: Some(Vec::new()) }
    }
}

/// Something small that a rule asks of a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::language) enum Question {
    Tile(Cell),
    Length,
    Turns,
}

/// A rule that asks more will hardly get the same answers again.
const MOST_QUESTIONS: usize = 24;

fn unseen() -> Error {
    Error::new("this part of the move is not known")
}

fn label_of(square: Square<'_>) -> Value {
    match square {
        Square::Empty => Value::Number(0),
        Square::Wall => Value::text("#"),
        Square::Tile(label) => Value::read(label),
    }
}

impl<'a> Evaluator<'a> {
    /// Whether a rule, or a constraint whose kind is in the file, allows the move.
    pub fn allows(&mut self, statement: &Statement, glimpse: Glimpse<'a>) -> Result<bool, Error> {
        self.moving = Some(Moving::new(glimpse));
        self.work.forget_results();
        let holds = |value: &Value| condition(value).map(|term| term == Term::TRUE);
        let allowed = self.in_frame(&[], |this| match &statement.form {
            StatementForm::Rule { clauses, condition, .. } => {
                let mut all_hold = true;
                let mut check = |this: &mut Self| {
                    all_hold =
                        all_hold && holds(&this.evaluate(condition)?).map_err(|error| error.at(&condition.span))?;
                    Ok(())
                };
                this.run(clauses, 1, &mut Round { body: &mut check, is_rule: true }).map(|()| all_hold)
            }
            StatementForm::Constraint { kind, arguments } => holds(&this.call(kind, arguments, &statement.span)?),
            _ => unreachable!("only these are conditions"),
        });
        allowed.map_err(|error| error.at(&statement.span))
    }

    /// The cells that a `show` marks on this board, each with its mark.
    pub fn badges(&mut self, statement: &Statement, board: &'a Board) -> Result<Vec<(Cell, Arc<str>)>, Error> {
        let StatementForm::Show { value, style } = &statement.form else { return Ok(Vec::new()) };
        self.moving = Some(Moving::new(Glimpse::Board(board)));
        self.work.forget_results();
        match self.in_frame(&[], |this| this.show(value, style.as_ref())).map_err(|error| error.at(&statement.span))? {
            Show::Marks { mark, cells, .. } => {
                let marked = cells.into_iter().filter(|&(_, term)| self.work.terms.is(term, 0) == Term::FALSE);
                Ok(marked.map(|(cell, _)| (cell, mark.clone())).collect())
            }
            _ => Err(Error::new("in a linking puzzle, `show` can only put a mark on tiles")
                .with_hint("name their cells and the mark, as in `show ice as \"*\"`")
                .at(&statement.span)),
        }
    }

    /// Refuses a name or a field that means nothing, even where no move may ever reach it. Says whether `tile` is read.
    pub fn check_move_rule(&mut self, statement: &Statement) -> Result<bool, Error> {
        self.moving = Some(Moving::new(Glimpse::Length(0)));
        self.check_names(&[statement])?;
        let read = self.file.read_by([statement], |_| true).into_iter().map(|index| &self.file.statements()[index]);
        let (mut pending, mut reads_tiles): (Vec<&Expr>, _) =
            (read.chain([statement]).flat_map(Statement::exprs).collect(), false);
        while let Some(expr) = pending.pop() {
            reads_tiles |= self.is_move_word(expr, TILE);
            match &expr.form {
                ExprForm::Field(owner, field) if self.is_move_word(owner, MOVE) => _ = position_of(field)?,
                _ if self.is_move_word(expr, MOVE) => return Err(whole_move().at(&expr.span)),
                _ => pending.extend(expr.parts()),
            }
        }
        Ok(reads_tiles)
    }

    /// Whether a name that the file does not define is `move` or `tile`, in a rule about moves.
    pub(super) fn is_about_moves(&self, name: Mention<'_>) -> bool {
        self.moving.is_some() && !name.is_call && [MOVE, TILE].iter().any(|word| word.eq_ignore_ascii_case(name.text))
    }

    fn is_move_word(&self, expr: &Expr, word: &str) -> bool {
        self.moving.is_some()
            && expr.as_word().is_some_and(|name| name.text.eq_ignore_ascii_case(word) && !self.is_defined(name))
    }

    /// All that the last rule asked beside the ends of its move, if that can be listed.
    pub fn take_questions(&mut self) -> Option<Vec<Question>> {
        self.moving.as_mut()?.questions.take()
    }

    /// `None` stands for a question that cannot be listed.
    fn note(&mut self, question: Option<Question>) {
        let Some(Moving { questions, .. }) = &mut self.moving else { return };
        match questions.as_mut().filter(|asked| asked.len() < MOST_QUESTIONS).zip(question) {
            Some((asked, question)) => asked.push(question),
            None => *questions = None,
        }
    }

    /// Whatever reads this is not to be kept for the next move.
    fn glimpse(&mut self) -> Glimpse<'a> {
        self.reads_of_move += 1;
        self.moving.as_ref().expect("only a rule about moves has these words").glimpse
    }

    /// The value of `move` or `tile` as a whole.
    pub(super) fn move_word(&mut self, name: Mention<'_>) -> Outcome {
        if !name.text.eq_ignore_ascii_case(TILE) {
            return Err(whole_move());
        }
        let (Glimpse::Whole(board, _) | Glimpse::Board(board)) = self.glimpse() else { return Err(unseen()) };
        self.note(None);
        let Some(moving) = &mut self.moving else { return Err(unseen()) };
        let map = || {
            let cells: Arc<[Cell]> = board.cells().collect();
            let labels = cells.iter().map(|&cell| label_of(board.square(cell))).collect();
            Value::from(Map::new(Sites::new(Places::Cells(cells)), labels))
        };
        Ok(moving.tiles.get_or_insert_with(map).clone())
    }

    /// `move.FIELD`, if that is what this is.
    pub(super) fn field_of_move(&mut self, owner: &Expr, field: &Name) -> Option<Outcome> {
        self.is_move_word(owner, MOVE).then(|| match (self.glimpse(), position_of(field)?) {
            (Glimpse::Whole(_, step), end @ (0 | 1)) => Ok(Value::Pair(step.ends()[end])),
            (Glimpse::Ends(ends), end @ (0 | 1)) => Ok(Value::Pair(ends.cells[end])),
            (Glimpse::Whole(_, step), 2) => {
                self.note(None);
                self.work.list_of_cells(step.path().iter().copied())
            }
            (Glimpse::Whole(_, step), 3) => {
                self.note(Some(Question::Length));
                Ok(Value::Number(step.path().len() as i64))
            }
            (Glimpse::Length(length), 3) => Ok(Value::Number(length as i64)),
            (Glimpse::Whole(_, step), _) => {
                self.note(Some(Question::Turns));
                Ok(Value::Number(step.turns() as i64))
            }
            (Glimpse::Board(_), _) => Err(Error::new("`show` draws the board between moves, so it cannot read `move`")
                .with_hint("it can read `tile`")),
            _ => Err(unseen()),
        })
    }

    /// `tile[...]`, if that is what this is. It needs no map of the whole board, and a cell off the board is empty.
    pub(super) fn tile_at(&mut self, owner: &Expr, keys: &[Expr]) -> Option<Outcome> {
        self.is_move_word(owner, TILE).then(|| {
            let mut keys = self.evaluate_all(keys)?;
            let key = if keys.len() == 1 { keys.remove(0) } else { self.work.pair(keys)? };
            self.tiles_at(&key)
        })
    }

    fn tiles_at(&mut self, key: &Value) -> Outcome {
        let Some(cell) = as_cell(key) else {
            let keys = self.work.entries(key)?;
            let tiles = keys.items.iter().map(|key| self.tiles_at(key)).collect::<Result<_, _>>()?;
            return self.work.list(tiles);
        };
        self.note(Some(Question::Tile(cell)));
        match self.glimpse() {
            Glimpse::Whole(board, _) | Glimpse::Board(board) => Ok(label_of(board.square(cell))),
            Glimpse::Ends(Ends { cells, labels: Some(labels) }) if cells.contains(&cell) => {
                Ok(Value::read(labels[usize::from(cells[1] == cell)]))
            }
            _ => Err(unseen()),
        }
    }
}

fn position_of(field: &Name) -> Result<usize, Error> {
    FIELDS.iter().position(|known| known.eq_ignore_ascii_case(&field.text)).ok_or_else(|| {
        Error::new(format!("a move has no field `{}`", field.text))
            .with_hint(suggestion(&field.text, FIELDS))
            .at(&field.span)
    })
}

fn whole_move() -> Error {
    Error::new("a rule reads `move` by its fields")
        .with_hint("write `move.from`, `move.to`, `move.path`, `move.length` or `move.turns`")
}
