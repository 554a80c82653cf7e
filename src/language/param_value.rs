//! The value that a param has in one puzzle.

use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::clues::Labels;
use super::eval::Evaluator;
use super::{CheckedPuzzle, ParamType, Params, ParsedFile};
use crate::base::limits;
use crate::kinds::Equipment;
use crate::model::{Spanned, Value};
use crate::syntax::ClueDeclaration;
use crate::{Cell, Error, Grid};

/// The value of a param, as [`Puzzle::param`](crate::Puzzle::param) gives it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum ParamValue {
    /// Of an `int`.
    Int(i64),
    /// Of a `bool`.
    Bool(bool),
    /// Of a `cell` or of `cells`, in order.
    Cells(Vec<Cell>),
    /// Of a `picture`.
    Picture(Box<Grid>),
    /// Of a `date`.
    #[non_exhaustive]
    Date {
        /// From 1.
        month: u32,
        /// From 1.
        day: u32,
    },
    /// Of a `list`, and of each list inside it.
    List(Vec<ParamValue>),
    /// A word or a string inside a list.
    Text(String),
}

impl ParamValue {
    pub(crate) fn as_label(&self) -> Option<String> {
        match self {
            Self::Int(number) => Some(number.to_string()),
            Self::Text(text) => Some(text.clone()),
            _ => None,
        }
    }
}

impl ParsedFile {
    /// One picture param, which need not make a puzzle with the others. Without a board, it may have any size.
    pub fn picture_of(&self, name: &str, params: &Params, board: Option<&Arc<Grid>>) -> Result<Grid, Error> {
        let mut evaluator = Evaluator::new(self, params);
        board.inspect(|&board| evaluator.enter(&Rc::new(Equipment::new(board.clone(), Vec::new()))));
        let drawing = evaluator.value_of(&self.param(name)?.0.name)?.drawing()?;
        board.map_or_else(|| drawing.read(Default::default()), |board| drawing.read_over(board))
    }
}

impl CheckedPuzzle {
    pub fn param_value(&self, name: &str) -> Result<ParamValue, Error> {
        let (param, param_type) = self.file.param(name)?;
        let (mut evaluator, equipment) = self.evaluator();
        let value = evaluator.value_of(&param.name)?;
        match param_type {
            ParamType::Bool => value.boolean().map(ParamValue::Bool),
            ParamType::Cell | ParamType::Cells => equipment.value(value).cells().map(ParamValue::Cells),
            _ => self.public_value(&value),
        }
    }

    /// The labels that a declared clue may have.
    pub fn labels_of(&self, clue: &ClueDeclaration) -> Result<Labels, Error> {
        self.evaluator().0.labels_of(clue)
    }

    /// For reading the params again, whose defaults may depend on the grid.
    pub(super) fn evaluator(&self) -> (Evaluator<'_>, Rc<Equipment>) {
        let mut evaluator = Evaluator::new(&self.file, &self.params);
        let equipment = Rc::new(Equipment::new(self.shared_grid().clone(), Vec::new()));
        if equipment.grid.volume() > 0 {
            evaluator.enter(&equipment);
        }
        (evaluator, equipment)
    }

    fn public_value(&self, value: &Spanned) -> Result<ParamValue, Error> {
        Ok(match (&value.value, value.list()) {
            (_, Some(items)) => ParamValue::List(items.iter().map(|item| self.public_value(item)).try_collect()?),
            (Value::Date(date), _) => ParamValue::Date { month: date.month, day: date.day },
            (Value::Pair(cell), _) => ParamValue::Cells(vec![*cell]),
            (Value::Drawing(_) | Value::Map(_), _) => {
                ParamValue::Picture(Box::new(value.drawing()?.read_over(self.shared_grid())?))
            }
            (Value::Range(range), _) => {
                limits::LIST_VALUES.check(range.end().abs_diff(*range.start()))?;
                ParamValue::List((**range).clone().map(ParamValue::Int).collect())
            }
            (Value::Text(text), _) => ParamValue::Text(text.text.to_string()),
            _ => value
                .integer()
                .map(ParamValue::Int)
                .or_else(|_| value.label().map(|text| ParamValue::Text(text.into())))?,
        })
    }
}
