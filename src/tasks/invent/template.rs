//! The file that new puzzles are made from: which picture holds its clues, and what can be written there.

use std::sync::Arc;

use itertools::Itertools;

use crate::base::limits;
use crate::base::message::Joint;
use crate::base::text::Span;
use crate::geometry::{Cell, Grid};
use crate::language::{Body, CheckedPuzzle, ConstraintPuzzle, ParamType, ParamValue, Rewrite};
use crate::model::logic::{Instance, Show};
use crate::syntax::{self, ParamDeclaration};
use crate::{Error, Message, Note, Params, Setting, message};

pub(super) type Label = Arc<str>;
/// A label or a blank for each position of the board.
pub(super) type Sheet = Vec<Option<Label>>;

/// In a picture, a cell with no label of its own.
pub(super) const PLAIN: &str = "#";
/// By custom, a clue that says nothing.
pub(super) const ANY: &str = "?";

pub(super) struct Template {
    /// It is from one file.
    pub example: CheckedPuzzle,
    param: String,
    span: Span,
    /// The other params that hold clues. They stay as they are.
    pub others: Vec<String>,
    /// The cells that can have a label.
    pub board: Arc<Grid>,
    pub cells: Vec<Cell>,
    /// What the example has in each of its cells.
    pub sample: Sheet,
    /// Whether the labels only part the board into rooms.
    pub is_rooms: bool,
}

impl Template {
    pub fn new(example: &CheckedPuzzle, size: Option<[usize; 2]>) -> Result<Self, Error> {
        let Body::Constraints(puzzle) = &example.body else { unreachable!("only a logic puzzle has clues") };
        let ((param, picture), others) = clue_params(example, puzzle)?;
        let grid = &puzzle.grid;
        let board = match size {
            Some([rows, columns]) => {
                Arc::new(Grid::full(grid.lattice(), [rows, columns, grid.layers()], grid.span().clone())?)
            }
            None => grid.clone(),
        };
        limits::NEW_PUZZLE_CELLS
            .check(board.volume())
            .map_err(|error| error.with_hint(message!("ask-for-smaller-size", size = Setting::Size)))?;
        let label = |cell| picture.contains(cell).then(|| picture.label(cell).unwrap_or(PLAIN).into());
        let template = Self {
            example: example.clone(),
            param: param.name.text.clone(),
            span: param.name.span.clone(),
            others,
            cells: board.cells().collect(),
            board,
            sample: grid.cells().map(label).collect(),
            is_rooms: is_rooms(puzzle, &picture),
        };
        if template.board.size() != grid.size() && !template.others.is_empty() {
            let error =
                Error::new(message!("size-cannot-change", size = Setting::Size, names = template.other_names()));
            return Err(error.with_hint(message!("size-cannot-change-hint")).at(&template.span));
        }
        Ok(template)
    }

    pub fn blank(&self) -> Sheet {
        vec![None; self.board.volume()]
    }

    pub fn has_blanks(&self) -> bool {
        self.sample.contains(&None)
    }

    /// The example's labels, each once.
    pub fn palette(&self) -> Vec<Label> {
        self.sample.iter().flatten().unique().cloned().collect()
    }

    /// Those of the example's labels that by custom say nothing.
    pub fn mute_labels(&self) -> Vec<Label> {
        self.palette().into_iter().filter(|label| [PLAIN, ANY].contains(&&**label)).collect()
    }

    pub fn index(&self, cell: Cell) -> usize {
        self.board.index(cell).expect("it is a cell of the board")
    }

    fn checked(&self, sheet: &Sheet) -> Result<CheckedPuzzle, Error> {
        self.example.file.build(&self.params(sheet))
    }

    /// The same, but the labels may break a `require`, as those on the way to a good sheet often do.
    fn draft(&self, sheet: &Sheet) -> Result<CheckedPuzzle, Error> {
        self.example.file.build(&Params { waives_requirements: true, ..self.params(sheet) })
    }

    /// Whether the file takes these labels, with all that it requires of them.
    pub fn allows(&self, sheet: &Sheet) -> bool {
        self.checked(sheet).is_ok()
    }

    fn params(&self, sheet: &Sheet) -> Params {
        let mark = |cell| match sheet[self.index(cell)].as_deref() {
            None => ".".to_owned(),
            Some(PLAIN) => PLAIN.to_owned(),
            Some(label) => syntax::word(label),
        };
        let picture = syntax::picture_text(&syntax::picture_rows(self.board.size(), mark));
        let CheckedPuzzle { file, params, .. } = &self.example;
        let is_sample = !file.clues().any(|(clue, _)| params.contains(&clue.name.text));
        let params = if is_sample { params.clone().keep_sample() } else { params.clone() };
        params.set(&self.param, picture)
    }

    /// `None` if the rules refuse these labels.
    pub fn build(&self, sheet: &Sheet) -> Option<Arc<ConstraintPuzzle>> {
        let draft = self.draft(sheet).ok()?;
        if let Body::Constraints(puzzle) = draft.body { Some(puzzle) } else { None }
    }

    pub fn text(&self, sheet: &Sheet) -> Result<String, Error> {
        Ok(Rewrite::new(&self.checked(sheet)?)?.finish())
    }

    /// The cells of the board whose labels an instance has read.
    pub fn clues_of<'a>(
        &'a self,
        puzzle: &'a ConstraintPuzzle,
        instance: &'a Instance,
    ) -> impl Iterator<Item = Cell> + 'a {
        let is_ours = |picture: usize| puzzle.logic.pictures[picture].name.as_deref() == Some(&self.param);
        let ours = instance.clues.iter().filter(move |clue| is_ours(clue.picture) && self.board.contains(clue.cell));
        ours.map(|clue| clue.cell)
    }

    /// Refuses a size that the picture does not decide, and passes on the file's own objection to a sheet.
    pub fn check_size(&self, sheet: &Sheet) -> Result<(), Error> {
        let draft = self.draft(sheet)?;
        if draft.shared_grid().size() == self.board.size() {
            return Ok(());
        }
        let hint = message!("size-not-from-picture-hint", size = Setting::Size, param = self.param);
        Err(self.refusal(message!("size-not-from-picture", param = self.param)).with_hint(hint))
    }

    pub fn other_names(&self) -> Message {
        Message::quoted(&self.others, usize::MAX, Joint::And)
    }

    pub fn notes(&self) -> Vec<Note> {
        let kept = || Note::new(message!("only-one-picture-is-new", param = self.param, others = self.other_names()));
        (!self.others.is_empty()).then(kept).into_iter().collect()
    }

    pub fn refusal(&self, reason: Message) -> Error {
        refusal(reason).at(&self.span)
    }

    /// The refusal of a genre whose other clues would have to change too.
    pub fn not_one_picture(&self) -> Error {
        let reason = message!("clues-in-several-params", param = self.param, others = self.other_names());
        self.refusal(reason).with_hint(one_picture())
    }

    /// The refusal after a search that came to nothing.
    pub fn barren(&self) -> Error {
        let reason = message!("barren-search", param = self.param);
        self.refusal(reason).with_hint(message!("barren-search-hint", size = Setting::Size, seed = Setting::Seed))
    }
}

fn one_picture() -> Message {
    message!("one-picture-only")
}

fn refusal(reason: Message) -> Error {
    Error::new(message!("cannot-generate", reason))
}

type PictureParam<'a> = (&'a ParamDeclaration, Box<Grid>);

/// The picture to fill in, and the names of the other params that hold clues.
fn clue_params<'a>(
    example: &'a CheckedPuzzle,
    puzzle: &ConstraintPuzzle,
) -> Result<(PictureParam<'a>, Vec<String>), Error> {
    let has_outside_clues = puzzle
        .logic
        .shows
        .iter()
        .any(|show| matches!(show, Show::Outside { clues, .. } if clues.iter().any(|line| !line.is_empty())));
    let (mut pictures, mut others) = (Vec::new(), Vec::new());
    for (param, param_type) in example.file.params() {
        if !matches!(param_type, ParamType::Picture | ParamType::List | ParamType::Cell | ParamType::Cells) {
            continue;
        }
        // A flat list is a setting, such as the digits to use, unless it is printed beside the grid.
        let is_clue = |item: &ParamValue| match item {
            ParamValue::List(_) | ParamValue::Cells(_) => true,
            ParamValue::Int(-1) => false,
            ParamValue::Text(text) if text == "." => false,
            _ => has_outside_clues,
        };
        match example.param_value(&param.name.text)? {
            ParamValue::Picture(picture) => pictures.push((param, picture)),
            ParamValue::List(items) if items.iter().any(is_clue) => others.push(param.name.text.clone()),
            ParamValue::Cells(cells) if !cells.is_empty() => others.push(param.name.text.clone()),
            _ => {}
        }
    }
    // Beside rooms or cages, the clues are the picture that has blanks.
    let is_sparse = |(_, picture): &PictureParam<'_>| puzzle.grid.cells().any(|cell| !picture.contains(cell));
    let is_declared = |picture: &PictureParam<'_>| is_sparse(picture) && example.file.clue_of(picture.0).is_some();
    let sparse = pictures.iter().rposition(is_declared).or(pictures.iter().rposition(is_sparse));
    let Some(chosen) = sparse.or(pictures.len().checked_sub(1)) else {
        return Err(refusal(message!("no-picture-param")).with_hint(one_picture()));
    };
    let chosen = pictures.remove(chosen);
    let has_labels = |(_, picture): &&PictureParam<'_>| picture.cells().next().is_some();
    others.extend(pictures.iter().filter(has_labels).map(|(param, _)| param.name.text.clone()));
    Ok((chosen, others))
}

fn is_rooms(puzzle: &ConstraintPuzzle, picture: &Grid) -> bool {
    let is_one_label = |room: &Vec<Cell>| room.iter().map(|&cell| picture.label(cell)).all_equal();
    let shows_them = |show: &Show| matches!(show, Show::Regions { regions, .. } if regions.len() == picture.labels().count() && regions.iter().all(is_one_label));
    puzzle.grid.cells().all(|cell| picture.contains(cell)) && puzzle.logic.shows.iter().any(shows_them)
}
