//! A constraint's argument, read as whatever the constraint wants.
//!
//! The public [`Value`] is a view of the language's value, together with the grid and the pieces that give its words
//! their meanings.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;

use super::Expr;
use crate::base::text::{Span, suggestion};
use crate::geometry::{Cell, Grid, Lattice};
use crate::model::date::{DateLabels, DatePart};
use crate::model::{Piece, Spanned};
use crate::syntax::ExprForm;
use crate::{Error, Message, Note, message};

/// What values are read against: the grid and the pieces.
pub(crate) struct Equipment {
    pub grid: Arc<Grid>,
    pub pieces: Arc<[Piece]>,
    piece_numbers: OnceCell<HashMap<Arc<str>, usize>>,
    date_labels: OnceCell<DateLabels>,
    notes: RefCell<Vec<Note>>,
    /// The values that kinds have put into expressions. See [`ExprForm::Supplied`].
    pub supplied: RefCell<Vec<Spanned>>,
}

impl Equipment {
    pub fn new(grid: impl Into<Arc<Grid>>, pieces: impl Into<Arc<[Piece]>>) -> Self {
        let (grid, pieces) = (grid.into(), pieces.into());
        Self {
            grid,
            pieces,
            piece_numbers: OnceCell::new(),
            date_labels: OnceCell::new(),
            notes: RefCell::default(),
            supplied: RefCell::default(),
        }
    }

    pub fn value(&self, given: Spanned) -> Value<'_> {
        Value { given, equipment: self, spelling: OnceCell::new() }
    }

    /// Whether a piece or a cell has this name, which then wins over what the word would otherwise mean.
    pub fn has_name(&self, word: &str) -> bool {
        self.piece(word).is_some() || self.grid.has_label(word)
    }

    /// What a word such as `links` or `2+2` stands for, if it is not a name here.
    pub fn meaning(&self, value: &Spanned) -> Option<Spanned> {
        let word = value.word()?;
        word.meaning.clone().filter(|_| !self.has_name(&word.text)).map(|meaning| value.derived(meaning))
    }

    /// The entries of a list, or of a word that stands for one.
    pub fn entries(&self, value: &Spanned) -> Option<Vec<Spanned>> {
        self.meaning(value).as_ref().unwrap_or(value).list()
    }

    pub fn note(&self, span: &Span, message: impl Into<Message>) {
        self.add_note(Note::new(message), span);
    }

    /// Notes a likely slip.
    pub fn warn(&self, span: &Span, message: impl Into<Message>) {
        self.add_note(Note::warning(message), span);
    }

    fn add_note(&self, note: Note, span: &Span) {
        self.keep_note(note.at(span));
    }

    pub fn keep_note(&self, note: Note) {
        const MOST_NOTES: usize = 40;
        if self.notes.borrow().len() < MOST_NOTES {
            self.notes.borrow_mut().push(note);
        }
    }

    /// For a picture whose labels only say which cells there are.
    pub fn note_labels_like_gaps(&self, picture: &Grid) {
        if picture.has_labels_like_gaps() {
            self.warn(picture.span(), message!("marks-like-gaps"));
        }
    }

    pub fn take_notes(&self) -> Vec<Note> {
        self.notes.take().into_iter().unique().collect()
    }

    pub fn piece(&self, name: &str) -> Option<usize> {
        let numbers = || self.pieces.iter().enumerate().map(|(index, piece)| (piece.name.clone(), index)).collect();
        self.piece_numbers.get_or_init(numbers).get(name).copied()
    }

    /// The cell that is labelled for a part of a date, which is asked for at `span`.
    pub(crate) fn date_cell(&self, part: DatePart, span: &Span) -> Result<Cell, Error> {
        let labels = self.date_labels.get_or_init(|| DateLabels::of(&self.grid));
        let cell = labels.cell(part).map_err(|error| error.at(span))?;
        if let Some(doubt) = labels.doubt(part) {
            self.warn(span, doubt);
        }
        Ok(cell)
    }
}

/// One argument of a constraint. Each method reads it as one sort of thing, or gives an error at its place.
#[derive(Clone)]
pub struct Value<'a> {
    pub(crate) given: Spanned,
    equipment: &'a Equipment,
    /// Its text as a label, which a number does not have until it is asked for.
    spelling: OnceCell<String>,
}

impl<'a> Value<'a> {
    /// A whole number, 0 or more.
    pub fn number(&self) -> Result<usize, Error> {
        self.given.natural()
    }

    /// `true` or `false`.
    pub fn boolean(&self) -> Result<bool, Error> {
        self.given.boolean()
    }

    /// A number, a range or `any`. No upper end is `usize::MAX`.
    pub fn bounds(&self) -> Result<RangeInclusive<usize>, Error> {
        self.given.bounds()
    }

    /// A word, an integer or a quoted string.
    pub fn label(&self) -> Result<&str, Error> {
        let label = self.given.label()?;
        Ok(self.spelling.get_or_init(|| label.into_owned()))
    }

    /// Whether it is this bare word, in any letter case.
    pub fn is(&self, word: &str) -> bool {
        self.given.is(word)
    }

    /// Its items, if it is a list.
    pub fn list(&self) -> Option<Vec<Value<'a>>> {
        Some(self.equipment.entries(&self.given)?.into_iter().map(|item| self.equipment.value(item)).collect())
    }

    /// A list of lists of two, such as `[[A, a], [B, b]]`.
    pub fn pairs(&self) -> Result<Vec<[Value<'a>; 2]>, Error> {
        let not_pairs = |value: &Self| value.given.error("expected a list of pairs", "write `[[A, a], [B, b]]`");
        let pair = |item: &Self| item.list().and_then(|pair| pair.try_into().ok()).ok_or_else(|| not_pairs(item));
        self.list().ok_or_else(|| not_pairs(self))?.iter().map(pair).collect()
    }

    /// A list of steps, such as `directions` or `[(1, 1), up]`. Unlike cells, they need not be on the grid.
    pub fn steps(&self) -> Result<Vec<Cell>, Error> {
        let wrong = |given: &Spanned| given.mismatch(message!("a-list-of-steps"), "`directions + [(1, 1)]`");
        let step = |entry: Spanned| {
            let named = Lattice::NAMED_STEPS.into_iter().find(|(name, _)| entry.is(name)).map(|(_, step)| step);
            entry.value.as_pair().or(named).ok_or_else(|| wrong(&entry))
        };
        self.equipment.entries(&self.given).ok_or_else(|| wrong(&self.given))?.into_iter().map(step).collect()
    }

    /// One cell of the grid.
    pub fn cell(&self) -> Result<Cell, Error> {
        match self.cells()?[..] {
            [cell] => Ok(cell),
            ref cells => {
                Err(self.given.error(message!("not-one-cell", cells = cells.len()), message!("not-one-cell-hint")))
            }
        }
    }

    /// Cells of the grid, in order and each once.
    pub fn cells(&self) -> Result<Vec<Cell>, Error> {
        self.equipment.cells(&self.given)
    }

    /// Sets of cells, such as the rows. A row with no cells is an empty set.
    pub fn regions(&self) -> Result<Vec<Vec<Cell>>, Error> {
        self.equipment.regions(&self.given)
    }

    /// Positions in the list of pieces, in order and each once.
    pub fn pieces(&self) -> Result<Vec<usize>, Error> {
        let mut pieces = Vec::new();
        for leaf in self.given.names() {
            let name =
                leaf.as_label().ok_or_else(|| leaf.mismatch("pieces", "a piece's name, a list of names or `all`"))?;
            match (self.equipment.piece(&name), self.equipment.meaning(&leaf)) {
                (found, _) if leaf.is("all") && (found.is_none() || name == "all") => {
                    pieces.extend(0..self.equipment.pieces.len())
                }
                (Some(piece), _) => pieces.push(piece),
                (None, Some(meaning)) => pieces.extend(self.equipment.value(meaning).pieces()?),
                (None, None) => {
                    let hint = suggestion(&name, self.equipment.pieces.iter().map(Piece::name).chain(["all"]));
                    return Err(leaf.error(message!("no-such-piece", name = &*name), hint));
                }
            }
        }
        Ok(pieces.into_iter().sorted().dedup().collect())
    }

    /// A picture laid over the grid. All its cells are inside the grid's box.
    pub fn picture(&self) -> Result<Grid, Error> {
        let grid = &self.equipment.grid;
        let picture = self.given.drawing()?.read_over(grid)?;
        let size = |grid: &Grid| grid.size()[..if grid.layers() > 1 { 3 } else { 2 }].iter().join(" x ");
        if let Some(cell) = picture.cells().find(|&cell| grid.index(cell).is_none()) {
            let hint = match (picture.layers() > grid.layers(), picture.rows()) {
                (true, _) => message!("picture-has-layers-hint"),
                (false, 1) => {
                    message!("picture-is-one-row-hint")
                }
                (false, _) => message!("picture-too-large-hint"),
            };
            let message = message!("picture-too-large", picture = size(&picture), grid = size(grid));
            return Err(picture.error_at(cell, Error::new(message).with_hint(hint)));
        }
        let is_smaller = (0..3).any(|axis| picture.size()[axis] < grid.size()[axis]);
        if is_smaller && picture.labels().next().is_some() {
            self.equipment
                .note(picture.span(), message!("picture-is-smaller", picture = size(&picture), grid = size(grid)));
        }
        picture.doubt.iter().for_each(|doubt| self.equipment.warn(picture.span(), doubt.clone()));
        Ok(picture)
    }

    /// It as an expression, for the rules of a [logic kind](super::Kind::logic). Any argument can be read so.
    pub fn expression(&self) -> Expr {
        let mut supplied = self.equipment.supplied.borrow_mut();
        supplied.push(self.given.clone());
        Expr::of(ExprForm::Supplied(supplied.len() - 1))
    }

    /// Tells the user of a doubt about this value that is no error.
    pub fn warn(&self, message: impl Into<Message>) {
        self.equipment.note(self.given.span(), message);
    }

    /// Places an error at this value.
    pub fn error(&self, error: Error) -> Error {
        error.at(self.given.span())
    }
}
