//! The blank form of a genre: every spot where a clue can stand, and the way from filled-in spots to a puzzle.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use super::sentences::Sentences;
use crate::base::text::Span;
use crate::geometry::points::cells_at;
use crate::geometry::{Cell, Grid};
use crate::language::{BLANK, Body, CheckedPuzzle, ConstraintPuzzle, Offer, ParamValue, Rewrite, blank_text};
use crate::syntax::{self, Expr, ExprForm, ParamDeclaration, Site};
use crate::{Error, Params, Solution};

pub(crate) type Label = Arc<str>;
/// A label or a blank for each spot.
pub(crate) type Sheet = Vec<Option<Label>>;
/// The labels that could stand at some spots, among which `.` is a blank.
pub(crate) type Choices = Vec<(usize, Vec<String>)>;

/// By custom, these say nothing: a wall with no number, and a clue that may be any.
pub(crate) fn is_mute(label: &str) -> bool {
    matches!(label, "#" | "?")
}

/// One param that holds clues, or all the sentences.
pub(crate) struct Field {
    pub name: String,
    pub span: Span,
    pub site: Site,
    pub spots: Range<usize>,
    pub is_declared: bool,
    pub is_derived: bool,
    /// Whether its derivation lists a blank among the labels that may stand at one place.
    pub offers_blank: bool,
    /// Whether each entry of its list is itself a list.
    is_several: bool,
    /// How rules get a blank entry of its list.
    blank: String,
    /// Whether it need not show the size of the board.
    is_optional: bool,
}

pub(crate) struct Spot {
    pub field: usize,
    /// As in a [`PossibleClue`](crate::PossibleClue), but the clue of a room has only the cell that it is in.
    pub cells: Vec<Cell>,
    /// Where it is in a picture.
    pub position: Cell,
}

pub(crate) struct Form {
    pub example: CheckedPuzzle,
    /// The values of the params that are no fields.
    pub params: Params,
    pub board: Arc<Grid>,
    pub fields: Vec<Field>,
    pub spots: Vec<Spot>,
    by_cells: FxHashMap<(usize, Vec<Cell>), usize>,
    pub sentences: Option<Sentences>,
}

/// A sheet as a puzzle.
#[derive(Clone)]
pub(crate) struct Built {
    pub checked: CheckedPuzzle,
    pub puzzle: Arc<ConstraintPuzzle>,
}

impl From<CheckedPuzzle> for Built {
    fn from(checked: CheckedPuzzle) -> Self {
        let Body::Constraints(puzzle) = checked.body.clone() else { unreachable!("only a logic puzzle has clues") };
        Self { checked, puzzle }
    }
}

impl Form {
    /// `undeclared` is the picture that holds the clues of a file that declares none.
    pub fn new(
        example: &CheckedPuzzle,
        board: &Arc<Grid>,
        undeclared: Option<(&ParamDeclaration, Site)>,
    ) -> Result<Self, Error> {
        let has_set_clue = example.file.clues().any(|(param, _)| example.params.contains(&param.name.text));
        let mut form = Self {
            example: example.clone(),
            params: if has_set_clue { example.params.clone() } else { example.params.clone().keep_sample() },
            board: board.clone(),
            fields: Vec::new(),
            spots: Vec::new(),
            by_cells: FxHashMap::default(),
            sentences: None,
        };
        for (param, clue) in example.file.clues().filter(|(_, clue)| clue.site != Site::Paths) {
            let is_listed = matches!(clue.site, Site::Rows | Site::Columns);
            let labels = is_listed.then(|| example.labels_of(clue)).transpose()?;
            let field = form.add_field(&param.name.text, &param.name.span, clue.site);
            (field.is_declared, field.is_derived) = (true, clue.derivation.is_some());
            field.offers_blank = clue.derivation.as_ref().is_some_and(|derivation| lists_blank(&derivation.value));
            field.is_several = labels.as_ref().is_some_and(|labels| labels.each_of_several().is_some());
            field.blank = labels.and_then(|labels| labels.read(BLANK, 0)).unwrap_or(BLANK.into());
            field.is_optional = param.default.as_ref().is_some_and(|it| it.span.text() == blank_text(clue.site));
        }
        if let Some((param, site)) = undeclared {
            form.add_field(&param.name.text, &param.name.span, site);
        } else if let Some(sentences) = Sentences::of(example)?.filter(|_| form.fields.is_empty()) {
            let nowhere = |_| Spot { field: 0, cells: Vec::new(), position: Cell::default() };
            let field = form.add_field("", example.shared_grid().span(), Site::Paths);
            (field.is_declared, field.is_derived, field.spots) = (true, true, 0..sentences.all.len());
            form.spots = sentences.all.iter().map(nowhere).collect();
            form.sentences = Some(sentences);
        }
        Ok(form)
    }

    fn add_field(&mut self, name: &str, span: &Span, site: Site) -> &mut Field {
        let (field, first) = (self.fields.len(), self.spots.len());
        for (position, cells) in places(&self.board, site) {
            self.by_cells.insert((field, cells.clone()), self.spots.len());
            self.spots.push(Spot { field, cells, position });
        }
        self.fields.push(Field {
            name: name.to_owned(),
            span: span.clone(),
            site,
            spots: first..self.spots.len(),
            is_declared: false,
            is_derived: false,
            offers_blank: false,
            is_several: false,
            blank: BLANK.into(),
            is_optional: false,
        });
        &mut self.fields[field]
    }

    pub fn blank(&self) -> Sheet {
        vec![None; self.spots.len()]
    }

    pub fn field_named(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }

    pub fn field_of(&self, spot: usize) -> &Field {
        &self.fields[self.spots[spot].field]
    }

    pub fn spot_at(&self, field: usize, cells: &[Cell]) -> Option<usize> {
        self.by_cells.get(&(field, cells.to_vec())).copied()
    }

    /// The spots of a field that have a label.
    pub fn labelled<'a>(&self, sheet: &'a Sheet, field: usize) -> impl Iterator<Item = usize> + Clone + use<'a> {
        self.fields[field].spots.clone().filter(|&spot| sheet[spot].is_some())
    }

    /// The example's own clues. It must have this form's board.
    pub fn as_set(&self) -> Result<Sheet, Error> {
        if let Some(sentences) = &self.sentences {
            return Ok(sentences.said.iter().map(|rule| rule.as_ref().map(|_| "".into())).collect());
        }
        let mut sheet = self.blank();
        for (index, field) in self.fields.iter().enumerate() {
            match self.example.param_value(&field.name)? {
                ParamValue::Picture(picture) => self.copy_picture(&picture, index, &mut sheet),
                ParamValue::List(entries) if field.site.has_labels() => {
                    for (spot, entry) in field.spots.clone().zip(&entries) {
                        let label = entry
                            .as_label()
                            .unwrap_or_else(|| leaves(entry).filter_map(ParamValue::as_label).join(","));
                        sheet[spot] = (label != field.blank).then(|| label.into());
                    }
                }
                ParamValue::List(entries) => {
                    let spots = entries.iter().filter_map(|entry| self.spot_at(index, &cells_of(entry)));
                    spots.for_each(|spot| sheet[spot] = Some("".into()));
                }
                _ => {}
            }
        }
        Ok(sheet)
    }

    pub fn copy_picture(&self, picture: &Grid, field: usize, sheet: &mut Sheet) {
        for spot in self.fields[field].spots.clone() {
            let position = self.spots[spot].position;
            sheet[spot] = picture.contains(position).then(|| picture.mark(position).into());
        }
    }

    /// The params that give a sheet's clues.
    pub fn params(&self, sheet: &Sheet) -> Params {
        let is_short = |field: &Field| field.is_optional && sheet[field.spots.clone()].iter().all(Option::is_none);
        let shows_size = |field: &Field| field.site.is_drawn() && !is_short(field);
        let is_size_shown = self.fields.iter().any(shows_size);
        let set = |params: Params, field: &Field| match is_short(field) && (is_size_shown || !field.site.is_drawn()) {
            true => params.set(&field.name, blank_text(field.site)),
            false => params.set(&field.name, self.written(field, sheet)),
        };
        self.fields.iter().filter(|_| self.sentences.is_none()).fold(self.params.clone(), set)
    }

    fn written(&self, field: &Field, sheet: &Sheet) -> String {
        let entries = field.spots.clone().map(|spot| (&self.spots[spot], sheet[spot].as_deref()));
        if field.site.is_drawn() {
            let labels: FxHashMap<Cell, &str> =
                entries.filter_map(|(spot, label)| Some((spot.position, label?))).collect();
            let word = |position| match labels.get(&position).copied().unwrap_or(BLANK) {
                label if field.is_declared || matches!(label, "#" | BLANK) => syntax::clue_word(label),
                label => syntax::word(label),
            };
            return syntax::picture_text(&syntax::picture_rows(field.site.picture_size(self.board.size()), word));
        }
        let literal = |label: &str| if label.parse::<i64>().is_ok() { label.to_owned() } else { syntax::quoted(label) };
        let list = |items: &mut dyn Iterator<Item = String>| format!("[{}]", items.collect_vec().join(", "));
        list(&mut entries.filter_map(|(spot, label)| match label {
            _ if !field.site.has_labels() => label.map(|_| list(&mut spot.cells.iter().map(Cell::to_string))),
            Some(label) if field.is_several => Some(list(&mut label.split_terminator(',').map(literal))),
            None if field.is_several => Some("[]".to_owned()),
            label => Some(literal(label.unwrap_or(&field.blank))),
        }))
    }

    pub fn build(&self, sheet: &Sheet) -> Result<Built, Error> {
        self.build_with(sheet, false)
    }

    /// The same, but the labels may break a `require`, as those on the way to a good sheet often do.
    pub fn draft(&self, sheet: &Sheet) -> Result<Built, Error> {
        self.build_with(sheet, true)
    }

    fn build_with(&self, sheet: &Sheet, waives_requirements: bool) -> Result<Built, Error> {
        match &self.sentences {
            Some(sentences) => Ok(Built { checked: self.example.clone(), puzzle: sentences.puzzle(sheet).into() }),
            None => self.example.file.build(&Params { waives_requirements, ..self.params(sheet) }).map(Built::from),
        }
    }

    /// The whole file. The example must be from one.
    pub fn text(&self, sheet: &Sheet) -> Result<String, Error> {
        match &self.sentences {
            Some(sentences) => sentences.text(&self.example, sheet),
            None => Ok(Rewrite::new(&self.build(sheet)?.checked)?.finish()),
        }
    }

    /// What the derivations of some fields give in a solution of a sheet.
    pub fn derived(
        &self,
        sheet: &Sheet,
        built: &Built,
        solution: &Solution,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Result<Choices, Error> {
        if let Some(sentences) = &self.sentences {
            return Ok(sentences.true_in(solution).map(|spot| (spot, vec![String::new()])).collect());
        }
        let offers = built.checked.offers(solution, |name| self.field_named(name).is_some_and(&is_wanted))?;
        Ok(self.choices(offers, sheet))
    }

    /// A room's clue is offered where the sheet has one already, and otherwise in its first cell.
    pub fn choices(&self, offers: Vec<Offer>, sheet: &Sheet) -> Choices {
        let at_spot = |Offer { param, cells, labels }| {
            let field = self.field_named(&param)?;
            if self.fields[field].site != Site::Regions {
                return Some((self.spot_at(field, &cells)?, labels));
            }
            let spots = cells.iter().filter_map(|&cell| self.spot_at(field, &[cell]));
            Some((spots.min_by_key(|&spot| (sheet[spot].is_none(), spot))?, labels))
        };
        offers.into_iter().filter_map(at_spot).collect()
    }

    /// A number that is the same for a sheet and for its turned and mirrored copies.
    pub fn fingerprint(&self, sheet: &Sheet) -> u64 {
        let [last_row, last_column] = [self.board.rows(), self.board.columns()].map(|side| side as i32 - 1);
        let is_ruled = self.board.lattice().has_four_sides();
        let turns = iproduct!([false, is_ruled], [false, is_ruled], [false, is_ruled && last_row == last_column]);
        let of_turn = |(flips_rows, flips_columns, transposes)| {
            let image = |cell: &Cell| {
                let row = if flips_rows { last_row - cell.row } else { cell.row };
                let column = if flips_columns { last_column - cell.column } else { cell.column };
                if transposes { (column, row, cell.layer) } else { (row, column, cell.layer) }
            };
            let of_clue = |(spot, label): (usize, &Label)| {
                let (Spot { field, cells, .. }, mut hasher) = (&self.spots[spot], DefaultHasher::new());
                match self.fields[*field].site {
                    // The names of rooms mean nothing, so a cell is told by which neighbours share its room.
                    Site::Rooms => {
                        let is_mate =
                            |other: &Cell| self.spot_at(*field, &[*other]).is_some_and(|it| sheet[it] == sheet[spot]);
                        let mates = self.board.neighbours(cells[0]).filter(is_mate).map(|other| image(&other));
                        (image(&cells[0]), mates.sorted().collect_vec()).hash(&mut hasher)
                    }
                    Site::Vertices | Site::Points => {
                        (field, cells.iter().map(image).sorted().collect_vec(), label).hash(&mut hasher)
                    }
                    Site::Paths => spot.hash(&mut hasher),
                    _ => (field, cells.iter().map(image).collect_vec(), label).hash(&mut hasher),
                }
                hasher.finish()
            };
            let clues = sheet.iter().enumerate().filter_map(|(spot, label)| Some((spot, label.as_ref()?)));
            clues.map(of_clue).fold(0, u64::wrapping_add)
        };
        turns.unique().map(of_turn).min().unwrap_or(0)
    }
}

/// Each place of a site, with its position in a picture and its cells. A link or an edge comes both ways round.
fn places(board: &Grid, site: Site) -> Vec<(Cell, Vec<Cell>)> {
    let listed = |cells: Vec<Cell>| (Cell::default(), cells);
    let line = |along: fn(&Cell) -> i32, index: usize| {
        listed(board.cells().filter(|cell| along(cell) == index as i32).collect())
    };
    let sides = || board.cells().flat_map(|cell| board.lattice().neighbours(cell).map(move |other| [cell, other]));
    match site {
        Site::Cells | Site::Regions | Site::Rooms => board.cells().map(|cell| (cell, vec![cell])).collect(),
        Site::Vertices | Site::Points => {
            let [rows, columns, _] = site.picture_size(board.size()).map(|side| 0..side as i32);
            let positions = iproduct!(rows, columns).map(|(row, column)| Cell::new(row, column));
            positions.map(|position| (position, cells_at(site.spacing().point_at(position)).collect())).collect()
        }
        Site::Rows => (0..board.rows()).map(|index| line(|cell| cell.row, index)).collect(),
        Site::Columns => (0..board.columns()).map(|index| line(|cell| cell.column, index)).collect(),
        Site::Links => sides().filter(|&[_, other]| board.contains(other)).map(|ends| listed(ends.into())).collect(),
        Site::Edges => sides().flat_map(|[a, b]| [[a, b], [b, a]]).unique().map(|ends| listed(ends.into())).collect(),
        Site::Paths => Vec::new(),
    }
}

fn lists_blank(expr: &Expr) -> bool {
    let is_blank = |item: &Expr| matches!(&item.form, ExprForm::Text(text) if **text == *BLANK);
    let is_such_list = matches!(expr.form, ExprForm::List(_)) && expr.parts().into_iter().any(is_blank);
    is_such_list || expr.parts().into_iter().any(lists_blank)
}

fn leaves(entry: &ParamValue) -> std::slice::Iter<'_, ParamValue> {
    if let ParamValue::List(items) = entry { items.iter() } else { std::slice::from_ref(entry).iter() }
}

fn cells_of(entry: &ParamValue) -> Vec<Cell> {
    leaves(entry).flat_map(|leaf| if let ParamValue::Cells(cells) = leaf { &cells[..] } else { &[] }).copied().collect()
}
