//! Applies a `clue` statement to its param, and checks what `require` says the clues must have.
//!
//! A clue is read before there is a grid, since it may give the grid its size, and then again to see that it fits.

use std::sync::Arc;

use itertools::Itertools;

use super::evaluator::Evaluator;
use super::loops::Round;
use super::workspace::as_cell;
use crate::base::message::Joint;
use crate::base::sorting::OrderedByKey;
use crate::base::text::{Span, Translated};
use crate::geometry::{Cell, Grid};
use crate::language::clues::picture::{Fault, Wanted};
use crate::language::clues::{Alphabet, BLANK, list};
use crate::model::{Spanned, Value};
use crate::syntax::{Clause, ClueDeclaration, Drawing, Expr, ParamDeclaration, Site, Statement, StatementForm};
use crate::{Error, Message, Setting, ToMessage, message};

/// What reading the clues has found, beside their values.
#[derive(Default)]
pub(in crate::language) struct Findings {
    /// The alphabet that a picture was typed in, with that picture in its tidy spelling.
    pub alphabet: Option<(Alphabet, Arc<Drawing>)>,
    /// The params that are blank because their defaults are the sample's.
    pub left_blank: Vec<String>,
}

/// The param whose clues are being read.
#[derive(Clone, Copy)]
struct Subject<'s> {
    param: &'s ParamDeclaration,
    clue: &'s ClueDeclaration,
    /// Whether its value is the file's own default, while something else has been set.
    is_sample: bool,
}

impl<'a> Evaluator<'a> {
    /// The value of a param that is a clue. `typed` gives it as it was set, or its default.
    pub(super) fn clue(
        &mut self,
        param: &ParamDeclaration,
        clue: &ClueDeclaration,
        typed: impl FnOnce(&mut Self) -> Result<Spanned, Error>,
    ) -> Result<Spanned, Error> {
        let is_sample = !self.is_set(param) && !param.is_given_by_use && self.has_settings();
        let subject = Subject { param, clue, is_sample };
        if self.is_left_out(param) {
            return self.left_out(subject);
        }
        let typed = typed(self)?;
        match (clue.site, self.work.board.grid().ok()) {
            (site, grid) if site.is_drawn() => self.drawn(subject, &typed, grid.as_deref()),
            (_, None) => Ok(typed),
            (Site::Rows | Site::Columns, Some(grid)) => self.outside(subject, &typed, &grid),
            (site, Some(grid)) => {
                for entry in list::entries(&typed)? {
                    let cells = entry.list().and_then(|cells| cells.iter().map(|cell| as_cell(&cell.value)).collect());
                    list::check_cells(&entry, cells, site, &grid)?;
                }
                Ok(typed)
            }
        }
    }

    fn is_set(&self, param: &ParamDeclaration) -> bool {
        self.params.contains(&param.name.text) && self.file.is_seen_from_main(&param.name)
    }

    fn has_settings(&self) -> bool {
        !self.params.is_empty() || self.fixed.is_some() || self.file.params().any(|(param, _)| param.is_given_by_use)
    }

    fn is_left_out(&self, param: &ParamDeclaration) -> bool {
        let is_set =
            |other: &ParamDeclaration| self.is_set(other) && (!self.params.keeps_sample || std::ptr::eq(other, param));
        self.file.drops_sample(param, is_set)
    }

    /// Blanks, unless there is no puzzle without this clue.
    fn left_out(&mut self, subject @ Subject { param, clue, .. }: Subject<'_>) -> Result<Spanned, Error> {
        let Some(grid) = self.work.board.grid().ok().filter(|_| clue.site != Site::Rooms) else {
            let setting = Setting::Param.with(&param.name.text);
            let setting =
                param.help.as_ref().map_or(setting.clone(), |help| message!("param-with-help", param = setting, help));
            let error = Error::new(message!("clue-needed", param = param.name.text));
            return Err(error.with_hint(message!("clue-needed-hint", setting)).at(&param.name.span));
        };
        self.clue_findings.left_blank.push(param.name.text.clone());
        let (span, subject) = (&param.name.span, Subject { is_sample: false, ..subject });
        if clue.site.is_drawn() {
            let blank = Grid::full(grid.lattice(), [1; 3], span.clone())?.relabelled(|_| BLANK);
            return self.drawn(
                subject,
                &Value::Drawing(Arc::new(Drawing::of_grid(Arc::new(blank)))).at(span),
                Some(&grid),
            );
        }
        let none = Value::written_list(Vec::new()).at(span);
        if clue.site.has_labels() { self.outside(subject, &none, &grid) } else { Ok(none) }
    }

    fn drawn(
        &mut self,
        subject @ Subject { param, clue, .. }: Subject<'_>,
        typed: &Spanned,
        grid: Option<&Grid>,
    ) -> Result<Spanned, Error> {
        let (drawing, file, name) = (typed.drawing()?, self.file, &*param.name.text);
        let is_other_reader = |statement: &Statement| {
            let is_rule = matches!(statement.form, StatementForm::Rule { .. } | StatementForm::Constraint { .. });
            let is_of_genre =
                [&clue.param, &param.name].iter().any(|it| it.span.source.is_same(&statement.span.source));
            is_rule && !is_of_genre && file.names_read_by([statement]).contains(name)
        };
        let mut wanted = Wanted {
            param: name,
            site: clue.site,
            lattice: self.work.board.lattice,
            grid: grid.map(Grid::size),
            may_be_smaller: !self.is_set(param) && !subject.is_sample,
            labels: &mut |size| clue.site.has_labels().then(|| self.labels_on(clue, size)).transpose(),
            has_other_readers: &|| file.statements().iter().any(is_other_reader),
        };
        let read = match wanted.read(&drawing) {
            Ok(read) => read,
            Err(Fault::Size(_)) if subject.is_sample => return self.left_out(subject),
            Err(Fault::Size(size)) => return Err(self.wrong_size(subject, size, grid).at(&drawing.span)),
            Err(Fault::Other(error)) => return Err(error),
        };
        if clue.has_whole_rooms {
            check_rooms(&read.picture)?;
        }
        grid.map_or(Ok(()), |grid| self.check_places(clue, &read.picture, grid))?;
        if let Some((equipment, doubt)) = self.work.board.equipment.as_ref().zip(read.picture.doubt.clone()) {
            equipment.warn(&drawing.span, doubt);
        }
        let tidy = Arc::new(drawing.tidied(read.picture));
        if !read.has_strays {
            // Every label is legal, so the genre's rules have read all that they need of it.
            self.drawings_in_use.insert(Arc::as_ptr(&tidy));
        }
        if let Some(alphabet) = read.alphabet {
            self.clue_findings.alphabet = Some((alphabet, tidy.clone()));
        }
        self.tidy_drawings.push((tidy.clone(), clue.site));
        Ok(Spanned { value: Value::Drawing(tidy), origin: typed.origin.clone() })
    }

    fn wrong_size(&self, Subject { param, clue, .. }: Subject<'_>, size: [usize; 3], grid: Option<&Grid>) -> Error {
        let in_words = |size: [usize; 3]| size[..if size[2] > 1 { 3 } else { 2 }].iter().join(" x ");
        let (param, found) = (&param.name.text, in_words(size));
        let Some(grid) = grid else {
            let hint = if clue.site == Site::Points {
                message!("points-picture-hint")
            } else {
                message!("vertices-picture-hint")
            };
            return Error::new(message!("picture-fits-no-grid", param, found)).with_hint(hint);
        };
        let wanted = in_words(clue.site.picture_size(grid.size()));
        Error::new(message!("picture-wrong-size", param, found, wanted)).with_hint(self.size_hint(param))
    }

    /// Names the other params that the grid's size comes from.
    fn size_hint(&self, own: &str) -> Message {
        let grids =
            self.file.statements().iter().filter(|statement| matches!(statement.form, StatementForm::Grid { .. }));
        let read = self.file.names_read_by(grids);
        let sizing =
            self.file.params().map(|(param, _)| &*param.name.text).filter(|name| *name != own && read.contains(name));
        match sizing.map(|name| Setting::Param.with(name)).collect_vec() {
            settings if settings.is_empty() => message!("clues-must-agree"),
            settings => message!("size-comes-from", settings = Message::list(settings, Joint::And)),
        }
    }

    /// No clue is off the grid, and one that belongs to a room is in one, alone.
    fn check_places(&mut self, clue: &ClueDeclaration, picture: &Grid, grid: &Grid) -> Result<(), Error> {
        let refuse = |cell: Cell, message: Message, hint: Message| {
            Err(picture.error_at(cell, Error::new(message).with_hint(hint)))
        };
        if matches!(clue.site, Site::Cells | Site::Regions)
            && let Some(cell) = picture.cells().find(|&cell| !grid.contains(cell))
        {
            return refuse(cell, message!("clue-off-grid", cell), message!("clue-in-hole-hint"));
        }
        let Some(name) = &clue.rooms else { return Ok(()) };
        let rooms = self.value_of(name)?.drawing()?.read_over(grid)?;
        let mut firsts = std::collections::HashMap::new();
        for cell in picture.cells() {
            let Some(room) = rooms.label(cell) else {
                return refuse(
                    cell,
                    message!("clue-in-no-room", cell),
                    message!("clue-in-no-room-hint", rooms = name.text),
                );
            };
            // Some sources repeat a cage's total in each of its cells, which says nothing more.
            let first = *firsts.entry(room).or_insert(cell);
            if picture.mark(first) != picture.mark(cell) {
                return refuse(
                    cell,
                    message!("two-clues-in-room", first, cell),
                    message!("two-clues-in-room-hint", rooms = name.text),
                );
            }
        }
        Ok(())
    }

    fn outside(
        &mut self,
        subject @ Subject { param, clue, .. }: Subject<'_>,
        typed: &Spanned,
        grid: &Grid,
    ) -> Result<Spanned, Error> {
        let (mut entries, name) = (list::entries(typed)?, &param.name.text);
        let (wanted, lines) = if clue.site == Site::Rows { (grid.rows(), "rows") } else { (grid.columns(), "columns") };
        if entries.is_empty() {
            entries = vec![Value::text(BLANK).at(typed.span()); wanted];
        }
        match entries.len() {
            found if found == wanted => {}
            _ if subject.is_sample => return self.left_out(subject),
            found => {
                return Err(typed
                    .error(message!("list-wrong-length", param = name, found, wanted, lines), self.size_hint(name)));
            }
        }
        let labels = self.labels_of(clue)?;
        let tidy =
            entries.iter().enumerate().map(|(line, entry)| list::outside(entry, &labels, name, line)).try_collect()?;
        Ok(Spanned { value: Value::written_list(tidy), origin: typed.origin.clone() })
    }

    /// For a file with no `grid`: the size of the first picture that has been given, or else the lengths of the lists.
    pub fn size_from_clues(&mut self) -> Result<([usize; 3], Span), Error> {
        let file = self.file;
        let (mut sides, mut span) = ([None, None], None);
        for (param, clue) in file.clues().filter(|(param, _)| !self.is_left_out(param)).collect_vec() {
            let value = self.value_of(&param.name)?;
            if clue.site.is_drawn() {
                let picture = value.drawing()?.read(self.work.board.lattice)?;
                if let Some(size) = clue
                    .site
                    .grid_size(picture.size())
                    .filter(|_| picture.volume() > 1 || picture.cells().next().is_some())
                {
                    return Ok((size, value.span().clone()));
                }
            } else if let (Site::Rows | Site::Columns, length @ 1..) = (clue.site, list::entries(&value)?.len()) {
                sides[usize::from(clue.site == Site::Columns)].get_or_insert(length);
                span.get_or_insert(value.span().clone());
            }
        }
        if let ([Some(rows), Some(columns)], Some(span)) = (sides, span) {
            return Ok(([rows, columns, 1], span));
        }
        let would_tell = |site: Site| {
            site.is_drawn() || site == Site::Rows && sides[0].is_none() || site == Site::Columns && sides[1].is_none()
        };
        let settings = file
            .clues()
            .filter(|(_, clue)| would_tell(clue.site))
            .map(|(param, _)| Setting::Param.with(&param.name.text));
        Err(Error::new(message!("size-unknown"))
            .with_hint(message!("size-unknown-hint", settings = Message::list(settings, Joint::Or))))
    }

    /// Reads every clue, and then checks each `require`.
    pub fn check_clues(&mut self) -> Result<(), Error> {
        let file = self.file;
        file.clues().try_for_each(|(param, _)| self.value_of(&param.name).map(drop))?;
        let is_waived = self.params.waives_requirements;
        for statement in file.statements().iter().filter(|_| !is_waived) {
            if let StatementForm::Require { words, clauses, condition } = &statement.form {
                self.require(words.as_ref(), clauses, condition, &statement.span)
                    .map_err(|error| error.at(&statement.span))?;
            }
        }
        Ok(())
    }

    fn require(
        &mut self,
        words: Option<&Translated>,
        clauses: &[Clause],
        condition: &Expr,
        statement: &Span,
    ) -> Result<(), Error> {
        // The first failure is kept aside, since an error would be given the loops that led to it.
        let mut failure = None;
        let mut check = |this: &mut Self| match this.evaluate(condition)? {
            Value::Truth(holds) => {
                failure = failure.take().or_else(|| (!holds).then(|| this.place_of_round()));
                Ok(())
            }
            other => Err(other.not_a_known("true or false", "write a comparison").at(&condition.span)),
        };
        self.run(clauses, 1, &mut Round { body: &mut check, is_rule: true })?;
        self.work.clues.recent.clear();
        let Some((cell, span)) = failure else { return Ok(()) };
        let words = words.map_or_else(|| condition.span.text().into(), ToMessage::to_message);
        let message = cell
            .map_or_else(|| message!("requirement-fails", words), |cell| message!("requirement-fails-at", words, cell));
        let given = self.file.clues().map(|(param, _)| param).find(|param| self.is_set(param) || param.is_given_by_use);
        let given = given.and_then(|param| self.value_of(&param.name).ok()).map(|value| value.span().clone());
        Err(Error::new(message)
            .with_hint(message!("requirement-hint"))
            .at(span.or(given).as_ref().unwrap_or(statement)))
    }

    /// The cell that a loop has come to, and where it is drawn if it has a clue that has been read.
    fn place_of_round(&self) -> (Option<Cell>, Option<Span>) {
        let log = &self.work.clues;
        match log.recent.last() {
            Some(clue) => (Some(clue.cell), Some(log.pictures()[clue.picture].grid.span_at(clue.cell))),
            None => (self.cells_of_loop().first().copied(), None),
        }
    }
}

/// A label that is used for two rooms would silently make one of them, and a `#` would be a cell of none.
fn check_rooms(picture: &Grid) -> Result<(), Error> {
    let refuse =
        |cell: Cell, message: Message, hint: Message| Err(picture.error_at(cell, Error::new(message).with_hint(hint)));
    let rooms = picture.cells().into_group_map_by(|&cell| picture.label(cell));
    for (label, cells) in rooms.iter().ordered_by_key(|(_, cells)| cells[0]) {
        let Some(label) = *label else {
            return refuse(cells[0], message!("cell-in-no-room", cell = cells[0]), message!("cell-in-no-room-hint"));
        };
        if let [first, second, ..] = &picture.lattice().parts(cells)[..] {
            let message = message!("room-in-two-parts", label, first = first[0], second = second[0]);
            return refuse(second[0], message, message!("room-in-two-parts-hint"));
        }
    }
    Ok(())
}
