//! What a file and a setter's controls ask for: the board, the clues that stay, and where each of the others comes from.

use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;

use super::form::{Built, Form, Sheet};
use super::rooms::Rooms;
use super::target::Target;
use super::tuning::EASY_ROOM_SHARES;
use super::undeclared::{Undeclared, undeclared_clues};
use crate::base::limits;
use crate::base::message::Joint;
use crate::base::sorting::OrderByKey;
use crate::geometry::{Cell, Grid};
use crate::language::{CheckedPuzzle, ParamValue, Rewrite, Sketcher};
use crate::syntax::Site;
use crate::tasks::generate_options::{GenerateOptions, does_not_apply};
use crate::tasks::solve::first_solutions;
use crate::{Error, Input, Message, Note, SearchOptions, Setting, Symmetry, message};

/// Where the clues of one field come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    /// They stay as they are, which is mostly blank.
    Kept,
    Rooms,
    Sketched,
    /// They follow from the solution, and all are given, as a Killer sudoku's totals are.
    Complete,
    /// They follow from the solution, and those that are not needed go.
    Thinned,
    /// The same, but the sample has none, so they are a last resort.
    Reserve,
    /// Nothing says how they follow, so the sample's labels are put at random and moved about.
    Scattered,
}

#[derive(Clone)]
pub(super) struct Plan {
    pub form: Arc<Form>,
    /// By field.
    pub sources: Vec<Source>,
    pub kept: Sheet,
    /// The file's own puzzle, which new ones are to look like.
    pub sample: Arc<(Form, Sheet)>,
    /// The field that has new rooms, and how they are made.
    pub rooms: Option<(usize, Arc<Rooms>)>,
    /// New rooms are like this part of the sample's, the smallest first.
    room_share: f64,
    pub symmetry: Option<Symmetry>,
    pub clue_count: Option<RangeInclusive<usize>>,
    pub target: Option<Arc<Target>>,
    /// The params that seem to hold clues, but are not declared. They stay.
    pub others: Vec<String>,
}

pub(super) fn refusal(reason: Message) -> Error {
    Error::new(message!("cannot-generate", reason))
}

impl Plan {
    pub fn new(example: &CheckedPuzzle, request: &GenerateOptions, options: &SearchOptions) -> Result<Self, Error> {
        let undeclared = undeclared_clues(example)?;
        let form_of =
            |puzzle: &CheckedPuzzle| Form::new(puzzle, puzzle.shared_grid(), undeclared.as_ref().map(|it| it.picture));
        let sample = form_of(&without_set_clues(example))?;
        if sample.fields.is_empty() {
            return Err(refusal(message!("no-clues-to-make")).with_hint(message!("declare-clues")));
        }
        example.file.check_sketched()?;
        let sample_sheet = sample.as_set()?;
        for input in request.keep.iter().chain(&request.picture) {
            if input.text()?.trim().is_empty() {
                return Err(Error::new(message!("picture-is-empty", name = input.name())));
            }
        }
        let keeping = request.keep.as_ref().map(|input| kept_picture(example, &sample, input, request)).transpose()?;
        let target = request.picture.as_ref().map(|input| Target::new(example, input)).transpose()?;
        let size_of_kept =
            keeping.as_ref().and_then(|(field, picture)| sample.fields[*field].site.grid_size(picture.size()));
        let sizes =
            [request.size, size_of_kept.map(|[rows, columns, _]| [rows, columns]), target.as_ref().map(Target::size)];
        let size = sizes.into_iter().flatten().all_equal_value();
        let size = size.map(Some).or_else(|clash| clash.0.map_or(Ok(None), |sizes| Err(sizes_differ(sizes))))?;

        let old = example.shared_grid();
        let form = match size.filter(|&size| size != [old.rows(), old.columns()]) {
            Some(size) => resized(example, size, undeclared.as_ref())?,
            None => form_of(example)?,
        };
        limits::NEW_PUZZLE_CELLS
            .check(form.board.volume())
            .map_err(|error| error.with_hint(message!("ask-for-smaller-size", size = Setting::Size)))?;
        let mut plan = Self {
            sources: sources(&form, &sample, &sample_sheet),
            kept: form.blank(),
            form: Arc::new(form),
            sample: Arc::new((sample, sample_sheet)),
            rooms: None,
            room_share: 1.0,
            symmetry: request.symmetry,
            clue_count: request.clue_count.clone(),
            target: target.map(Arc::new),
            others: undeclared.map_or(Vec::new(), |undeclared| undeclared.others),
        };
        if Arc::ptr_eq(&plan.form.board, old) {
            plan.keep_own_clues(options)?;
        }
        if let Some((field, picture)) = keeping {
            plan.form.copy_picture(&picture, field, &mut plan.kept);
        }
        plan.plan_rooms();
        plan.check_controls().map(|()| plan)
    }

    /// What cannot be made anew stays. So do the clues that the user has given, unless they are a whole puzzle already.
    fn keep_own_clues(&mut self, options: &SearchOptions) -> Result<(), Error> {
        let (form, example) = (self.form.clone(), &self.form.example);
        let puzzle = Built::from(example.clone()).puzzle;
        let has_givens = puzzle.packing.as_ref().is_some_and(|packing| packing.has_givens());
        let is_given = |field: usize| {
            form.fields[field].is_declared && (has_givens || example.params.contains(&form.fields[field].name))
        };
        let is_unfinished = (0..form.fields.len()).any(is_given) && first_solutions(&puzzle, 2, options)?.len() != 1;
        if !is_unfinished && !self.sources.contains(&Source::Kept) {
            return Ok(());
        }
        let own = form.as_set()?;
        for (index, field) in form.fields.iter().enumerate() {
            let stays = is_unfinished && is_given(index);
            if stays && field.site == Site::Rooms {
                self.sources[index] = Source::Kept;
            }
            // Walls inside rooms, and clues that could be made anew, are of the old puzzle.
            let is_scenery = self.sources[index] == Source::Kept && !field.is_derived && field.site != Site::Links;
            if stays || is_scenery {
                self.kept[field.spots.clone()].clone_from_slice(&own[field.spots.clone()]);
            }
        }
        Ok(())
    }

    /// The same for easy puzzles. Where clues sit in rooms, small rooms are what makes them so.
    pub fn eased(&self) -> Self {
        let is_in_rooms = |field: &super::form::Field| field.site == Site::Regions;
        self.with_room_share(if self.form.fields.iter().any(is_in_rooms) { EASY_ROOM_SHARES[0] } else { 1.0 })
    }

    /// `None` if they are as large as the sample's already.
    pub fn with_larger_rooms(&self) -> Option<Self> {
        EASY_ROOM_SHARES.into_iter().find(|&share| share > self.room_share).map(|share| self.with_room_share(share))
    }

    fn with_room_share(&self, room_share: f64) -> Self {
        let mut plan = Self { room_share, ..self.clone() };
        plan.plan_rooms();
        plan
    }

    fn plan_rooms(&mut self) {
        let is_new =
            |field: &usize| self.form.fields[*field].site == Site::Rooms && self.sources[*field] != Source::Kept;
        let Some(field) = (0..self.sources.len()).find(is_new) else { return };
        // Rooms that grow around a sketch would not be symmetric.
        if self.symmetry.is_some() && self.fields_from(Source::Sketched).eq([field]) {
            self.sources[field] = Source::Rooms;
        }
        let (form, sheet) = &*self.sample;
        let by_label =
            form.labelled(sheet, field).map(|spot| (&sheet[spot], form.spots[spot].position)).into_group_map();
        let mut sample = by_label.into_values().sorted().collect_vec();
        let rows = if self.room_share < 1.0 && sample.len() != form.board.rows() {
            sample.order_by_key(Vec::len);
            sample.truncate((sample.len() as f64 * self.room_share).ceil() as usize);
            0
        } else {
            form.board.rows()
        };
        let image = |cell| self.image(cell);
        let image = self.symmetry.map(|_| &image as &dyn Fn(Cell) -> Cell);
        self.rooms = Some((field, Arc::new(Rooms::new(&self.form.board, &sample, rows, image))));
    }

    fn check_controls(&self) -> Result<(), Error> {
        let has_picture = (0..self.sources.len()).any(|field| self.is_symmetric(field));
        if self.symmetry.is_some() && !has_picture && !self.sources.contains(&Source::Rooms) {
            return Err(does_not_apply(Setting::Symmetry, message!("no-picture-of-clues")));
        }
        if self.symmetry == Some(Symmetry::Mirror) && !self.form.board.lattice().has_four_sides() {
            return Err(does_not_apply(Setting::Symmetry, message!("mirror-needs-squares")));
        }
        let spots: usize = self.counted_fields().iter().map(|&field| self.form.fields[field].spots.len()).sum();
        match &self.clue_count {
            Some(_) if spots == 0 => Err(does_not_apply(Setting::ClueCount, message!("number-of-clues-is-fixed"))),
            Some(wanted) if *wanted.start() > spots => {
                Err(Error::new(message!("more-clues-than-places", spots)).with_hint(message!("ask-for-fewer")))
            }
            _ => Ok(()),
        }
    }

    pub fn fields_from(&self, source: Source) -> impl Iterator<Item = usize> + '_ {
        self.sources.iter().positions(move |&own| own == source)
    }

    pub fn has(&self, source: Source) -> bool {
        self.sources.contains(&source)
    }

    pub fn is_resized(&self) -> bool {
        self.form.board.size() != self.sample.0.board.size()
    }

    pub fn has_controls(&self) -> bool {
        self.symmetry.is_some() || self.clue_count.is_some() || self.target.is_some()
    }

    /// Whether thinning takes clues of this field away.
    pub fn is_thinned(&self, field: usize) -> bool {
        match self.sources[field] {
            Source::Thinned => true,
            Source::Reserve => self.has(Source::Thinned),
            Source::Sketched => self.form.fields[field].offers_blank,
            _ => false,
        }
    }

    /// The fields whose labels a range for the number of clues is about: those that are thinned, or else the picture.
    pub fn counted_fields(&self) -> Vec<usize> {
        let thinned = (0..self.sources.len()).filter(|&field| self.is_thinned(field)).collect_vec();
        let is_picture = |&field: &usize| self.is_symmetric(field) && self.sources[field] != Source::Reserve;
        if thinned.is_empty() { (0..self.sources.len()).find(is_picture).into_iter().collect() } else { thinned }
    }

    pub fn count_clues(&self, sheet: &Sheet) -> usize {
        self.counted_fields().into_iter().map(|field| self.form.labelled(sheet, field).count()).sum()
    }

    /// Whether a symmetry would be about this field.
    pub fn is_symmetric(&self, field: usize) -> bool {
        matches!(self.form.fields[field].site, Site::Cells | Site::Vertices | Site::Points)
            && self.sources[field] != Source::Kept
    }

    pub fn image(&self, cell: Cell) -> Cell {
        let [rows, columns, _] = self.form.board.size().map(|side| side as i32);
        match self.symmetry {
            None => cell,
            Some(Symmetry::Rotate) => Cell { row: rows - 1 - cell.row, column: columns - 1 - cell.column, ..cell },
            Some(Symmetry::Mirror) => Cell { column: columns - 1 - cell.column, ..cell },
        }
    }

    /// The spot that must have a clue if this one has. It may be the same.
    pub fn partner(&self, spot: usize) -> usize {
        let field = self.form.spots[spot].field;
        if self.symmetry.is_none() || !self.is_symmetric(field) {
            return spot;
        }
        let cells = self.form.spots[spot].cells.iter().map(|&cell| self.image(cell)).sorted().collect_vec();
        self.form.spot_at(field, &cells).unwrap_or(spot)
    }

    /// The clues whose partners are blank.
    pub fn unpartnered<'a>(&'a self, sheet: &'a Sheet) -> impl Iterator<Item = usize> + 'a {
        (0..sheet.len()).filter(|&spot| sheet[spot].is_some() && sheet[self.partner(spot)].is_none())
    }

    /// The plan to fall back on if clues do not follow from a solution of the blank board, since they shape it.
    pub fn scattering(&self) -> Option<Self> {
        let is_picture = |&field: &usize| self.form.fields[field].site == Site::Cells;
        let field = self.fields_from(Source::Thinned).find(is_picture)?;
        let (sample, sheet) = &*self.sample;
        if self.has(Source::Sketched) || self.rooms.is_some() || sample.labelled(sheet, field).next().is_none() {
            return None;
        }
        let mut plan = self.clone();
        plan.sources[field] = Source::Scattered;
        Some(plan)
    }

    pub fn notes(&self) -> Vec<Note> {
        let kept =
            || Note::new(message!("only-one-picture-is-new", param = self.first().name, others = self.other_names()));
        (!self.others.is_empty()).then(kept).into_iter().collect()
    }

    /// The field that errors point at.
    pub fn first(&self) -> &super::form::Field {
        &self.form.fields[self.sources.iter().position(|&source| source != Source::Kept).unwrap_or(0)]
    }

    pub fn other_names(&self) -> Message {
        Message::quoted(&self.others, usize::MAX, Joint::And)
    }
}

/// Clues that are set from outside may be only a start, so the look of the genre is learnt from the file's own.
fn without_set_clues(example: &CheckedPuzzle) -> CheckedPuzzle {
    let mut params = example.params.clone();
    params.inputs.retain(|name, _| !example.file.clues().any(|(param, _)| param.name.text == *name));
    let is_other = params.inputs.len() < example.params.inputs.len();
    is_other.then(|| example.file.build(&params).ok()).flatten().unwrap_or_else(|| example.clone())
}

fn sources(form: &Form, sample: &Form, sheet: &Sheet) -> Vec<Source> {
    let given = |field: usize| sample.labelled(sheet, field).count();
    let sketched =
        form.example.file.sketched_clues().filter_map(|(clue, _)| form.field_named(&clue.param.text)).collect_vec();
    let is_line = |field: &usize| matches!(form.fields[*field].site, Site::Rows | Site::Columns);
    let is_full = |field: usize| given(field) == sample.fields[field].spots.len();
    let lines_are_full = (0..form.fields.len()).filter(|field| is_line(field) && given(*field) > 0).all(is_full);
    let rooms = form.fields.iter().position(|field| field.site == Site::Rooms);
    let room_count = rooms.map_or(0, |field| sample.labelled(sheet, field).map(|spot| &sheet[spot]).unique().count());
    let has_none_derived = !(0..form.fields.len()).any(|field| form.fields[field].is_derived && given(field) > 0);
    let first_derived = form.fields.iter().position(|field| field.is_derived);
    let source = |(index, field): (usize, &super::form::Field)| match field.site {
        _ if sketched.contains(&index) => Source::Sketched,
        Site::Rooms if Some(index) == rooms => Source::Rooms,
        Site::Cells if !field.is_derived && sketched.is_empty() && (given(index) > 0 || !field.is_declared) => {
            Source::Scattered
        }
        _ if !field.is_derived => Source::Kept,
        _ if has_none_derived && Some(index) == first_derived => Source::Thinned,
        Site::Cells if given(index) == 0 => Source::Reserve,
        _ if given(index) == 0 => Source::Kept,
        Site::Rows | Site::Columns if lines_are_full => Source::Complete,
        Site::Regions if given(index) == room_count => Source::Complete,
        _ => Source::Thinned,
    };
    let mut sources = form.fields.iter().enumerate().map(source).collect_vec();
    sources.iter_mut().filter(|source| **source == Source::Scattered).skip(1).for_each(|source| *source = Source::Kept);
    sources
}

/// The clues that must stay, and the field that they are for. A picture of another size asks for a board of that size.
fn kept_picture(
    example: &CheckedPuzzle,
    sample: &Form,
    input: &Input,
    request: &GenerateOptions,
) -> Result<(usize, Grid), Error> {
    let field =
        sample.fields.iter().position(|field| matches!(field.site, Site::Cells | Site::Vertices | Site::Points));
    let field = field.ok_or_else(|| does_not_apply(Setting::Keep, message!("no-picture-of-clues")))?;
    let name = &sample.fields[field].name;
    let params = example.params.clone().set_from(name, input)?;
    let on_this_board =
        request.size.is_none().then(|| example.file.picture_of(name, &params, Some(&sample.board)).ok());
    let picture = on_this_board.flatten().map_or_else(|| example.file.picture_of(name, &params, None), Ok)?;
    Ok((field, picture))
}

fn sizes_differ([one, other]: [[usize; 2]; 2]) -> Error {
    let [one, other] = [one, other].map(|[rows, columns]| format!("{rows} x {columns}"));
    Error::new(message!("sizes-differ", one, other)).with_hint(message!("sizes-differ-hint", size = Setting::Size))
}

/// The form on a board of another size. That comes from the clues, from the params that the file sketches, or else
/// from the sides that its `grid` statement has.
fn resized(example: &CheckedPuzzle, size: [usize; 2], undeclared: Option<&Undeclared<'_>>) -> Result<Form, Error> {
    let (old, file) = (example.shared_grid(), &example.file);
    let board = Arc::new(Grid::full(old.lattice(), [size[0], size[1], old.layers()], old.span().clone())?);
    let is_drawn_in =
        |name: &str| matches!(example.param_value(name), Ok(ParamValue::List(paths)) if !paths.is_empty());
    let paths = file.clues().filter(|(param, clue)| clue.site == Site::Paths && is_drawn_in(&param.name.text));
    let fixed =
        paths.map(|(param, _)| &param.name.text).chain(undeclared.iter().flat_map(|it| &it.others)).collect_vec();
    if !fixed.is_empty() {
        let names = Message::quoted(&fixed, usize::MAX, Joint::And);
        let error = Error::new(message!("size-cannot-change", size = Setting::Size, names));
        return Err(error.with_hint(message!("size-cannot-change-hint")).at(old.span()));
    }
    if old.volume() == 0 {
        return Err(does_not_apply(Setting::Size, message!("puzzle-has-no-grid")));
    }
    let settings = Sketcher { file, params: &example.params, board: &board, level: None }.settings()?;
    let mut rewrite = Rewrite::new(example)?;
    rewrite.blank_clues();
    let has_own_sides = undeclared.is_none() && settings.is_empty() && rewrite.set_size(size).is_ok();
    let example = if has_own_sides { example.rebuilt_from(&rewrite.finish())? } else { example.clone() };
    let mut form = Form::new(&example, &board, undeclared.map(|undeclared| undeclared.picture))?;
    for (name, value) in settings.into_iter().filter(|(name, _)| !example.params.contains(name)) {
        form.params = form.params.set(&name, value);
    }
    Ok(form)
}
