//! Edits the text of a puzzle's file, keeping its comments and layout.

use std::ops::Range;

use itertools::Itertools;

use super::CheckedPuzzle;
use crate::base::sorting::OrderByKey;
use crate::base::text::Span;
use crate::geometry::Grid;
use crate::kinds::Equipment;
use crate::model::{Spanned, Value};
use crate::syntax::{self, ExprForm, GridShape, Statement, StatementForm};
use crate::{Error, message};

pub(crate) struct Rewrite<'a> {
    puzzle: &'a CheckedPuzzle,
    edits: Vec<(Range<usize>, String)>,
}

impl<'a> Rewrite<'a> {
    /// Makes each param's present value its default, so that the new file needs no flags and no particular day.
    pub fn new(puzzle: &'a CheckedPuzzle) -> Result<Self, Error> {
        let params = &puzzle.params;
        let mut rewrite = Self { puzzle, edits: Vec::new() };
        let (mut evaluator, equipment) = puzzle.evaluator();
        for (param, param_type) in puzzle.file.params() {
            let (name, clue) = (&param.name.text, puzzle.file.clue_of(param));
            let is_set = params.inputs.contains_key(name) || param_type == super::ParamType::Date;
            let value = (is_set || clue.is_some()).then(|| evaluator.value_of(&param.name)).transpose()?;
            let is_set_blank =
                |site| params.inputs.get(name).is_some_and(|it| it.text == super::clues::blank_text(site));
            match (value, clue) {
                (_, Some(clue)) if evaluator.clue_findings.left_blank.contains(name) || is_set_blank(clue.site) => {
                    rewrite.set_default(param, super::clues::blank_text(clue.site))
                }
                (Some(value), _) if is_set => rewrite.set_default(param, &literal(&value, &equipment)?),
                _ => {}
            }
        }
        Ok(rewrite)
    }

    /// Leaves out the sample's clues, which would not fit another size.
    pub fn blank_clues(&mut self) {
        let file = &self.puzzle.file;
        file.clues().for_each(|(param, clue)| self.set_default(param, super::clues::blank_text(clue.site)));
    }

    pub(super) fn set_default(&mut self, param: &syntax::ParamDeclaration, literal: &str) {
        let start = param.type_name.span.bytes.end;
        self.replace(
            start..param.default.as_ref().map_or(start, |default| default.span.bytes.end),
            format!(" = {literal}"),
        );
    }

    /// A later edit replaces the earlier ones inside it.
    pub(super) fn replace(&mut self, bytes: Range<usize>, text: String) {
        self.edits.retain(|(earlier, _)| earlier.start < bytes.start || earlier.end > bytes.end);
        self.edits.push((bytes, text));
    }

    /// Removes these statements, and the definitions that only they read.
    pub fn remove(&mut self, spans: &[&Span]) {
        let file = &self.puzzle.file;
        let is_removed = |statement: &&Statement| spans.iter().any(|span| span.bytes == statement.span.bytes);
        let (removed, kept): (Vec<&Statement>, Vec<&Statement>) = file.statements().iter().partition(is_removed);
        // A declared clue stays, for the new givens to go in.
        let (blanked, removed): (Vec<_>, Vec<_>) =
            removed.into_iter().partition(|statement| file.clue_given_by(statement).is_some());
        for param in blanked.into_iter().filter_map(|statement| file.clue_given_by(statement)) {
            self.set_default(param, super::clues::blank_text(syntax::Site::Cells));
        }
        let once_read = file.names_read_by(removed.iter().copied());
        let is_suspect =
            |statement: &&Statement| statement.defines().is_some_and(|name| once_read.contains(name.text.as_str()));
        let (suspects, others): (Vec<&Statement>, Vec<&Statement>) = kept.into_iter().partition(is_suspect);
        let still_read = file.names_read_by(others);
        let unread = suspects
            .into_iter()
            .filter(|statement| statement.defines().is_some_and(|name| !still_read.contains(name.text.as_str())));
        for statement in removed.into_iter().chain(unread) {
            let (text, bytes) = (file.source().text(), &statement.span.bytes);
            self.replace(
                bytes.start..text[bytes.end..].find('\n').map_or(text.len(), |end| bytes.end + end + 1),
                String::new(),
            );
        }
    }

    /// Puts givens in the declared clue that a constraint takes them from, if there is one and it is blank.
    pub fn give(&mut self, picture: &str) -> bool {
        let file = &self.puzzle.file;
        let is_blank = |param: &&syntax::ParamDeclaration| matches!(self.puzzle.param_value(&param.name.text), Ok(super::ParamValue::Picture(old)) if old.cells().next().is_none());
        let param = file.statements().iter().filter_map(|statement| file.clue_given_by(statement)).find(is_blank);
        param.inspect(|param| self.set_default(param, picture)).is_some()
    }

    /// Replaces the grid's picture where it is written, unless something else reads it there.
    pub fn set_grid(&mut self, picture: &str) {
        let file = &self.puzzle.file;
        for statement in file.statements() {
            let StatementForm::Grid { shape: GridShape::Picture(shape), .. } = &statement.form else { continue };
            let others = file.statements().iter().filter(|other| other.span.bytes != statement.span.bytes);
            let definition = match &shape.form {
                ExprForm::Word(name) if !file.names_read_by(others).contains(&**name) => file.definition(name),
                _ => None,
            };
            match definition.map(|definition| &definition.form) {
                Some(StatementForm::Param(param)) => self.set_default(param, picture),
                Some(StatementForm::Let { value, .. }) => self.replace(value.span.bytes.clone(), picture.to_owned()),
                _ => self.replace(shape.span.bytes.clone(), picture.to_owned()),
            }
        }
    }

    /// Gives the grid other numbers of rows and columns, where its sides are written as numbers or are params.
    pub fn set_size(&mut self, size @ [rows, columns]: [usize; 2]) -> Result<(), Error> {
        let (file, grid) = (&self.puzzle.file, self.puzzle.shared_grid().span());
        let fixed = || {
            let error = Error::new(message!("size-of-drawn-board", size = crate::Setting::Size));
            error.with_hint(message!("size-write-sides")).at(grid)
        };
        let sides = file.statements().iter().find_map(|statement| match &statement.form {
            StatementForm::Grid { shape: GridShape::Size(sides), .. } => {
                Some([&sides.first()?.span, &sides.get(1)?.span])
            }
            _ => None,
        });
        let sides = sides.ok_or_else(fixed)?;
        for (side, length) in sides.into_iter().zip(size) {
            match file.definition(side.text()).map(|definition| &definition.form) {
                Some(StatementForm::Param(_)) if sides[0].text() == sides[1].text() && rows != columns => {
                    let error = Error::new(message!("size-must-be-square", rows, columns));
                    return Err(error.with_hint(message!("size-try-square", rows)).at(grid));
                }
                Some(StatementForm::Param(param)) => self.set_default(param, &length.to_string()),
                None if side.text().parse::<usize>().is_ok() => self.replace(side.bytes.clone(), length.to_string()),
                _ => return Err(fixed()),
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> String {
        let mut text = self.puzzle.file.source().text().to_owned();
        self.edits.order_by_key(|(bytes, _)| std::cmp::Reverse(bytes.start));
        self.edits.into_iter().for_each(|(bytes, replacement)| text.replace_range(bytes, &replacement));
        while text.contains("\n\n\n") {
            text = text.replace("\n\n\n", "\n\n");
        }
        format!("{}\n", text.trim_end())
    }
}

impl CheckedPuzzle {
    /// This is a rewritten copy of the example. These are the params that would make the example's file say the same,
    /// each as its flag takes it, on one line.
    pub fn params_beside(&self, example: &Self) -> Vec<(String, String)> {
        fn default_of(param: &syntax::ParamDeclaration) -> Option<&str> {
            param.default.as_ref().map(|default| default.span.text())
        }
        let flag = |((param, _), (old, _)): ((&syntax::ParamDeclaration, _), (&syntax::ParamDeclaration, _))| {
            let text = default_of(param)?;
            let is_given_clue =
                self.file.clue_of(param).is_some_and(|clue| text != super::clues::blank_text(clue.site));
            let is_set = Some(text) != default_of(old) && self.file.clue_of(param).is_none();
            (is_given_clue || is_set).then(|| (param.name.text.clone(), on_one_line(text)))
        };
        self.file.params().zip(example.file.params()).filter_map(flag).collect()
    }
}

/// The rows of a picture are parted by `/`, and a date loses its quotes.
fn on_one_line(literal: &str) -> String {
    let Some(rows) = literal.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) else {
        return literal.lines().map(str::trim).join(" ").trim_matches('"').to_owned();
    };
    format!("{{ {} }}", rows.trim().lines().map(|row| row.split_whitespace().join(" ")).join(" / "))
}

/// A param's value as a file would write it.
pub(super) fn literal(value: &Spanned, equipment: &Equipment) -> Result<String, Error> {
    let list = |items: Vec<String>| format!("[{}]", items.join(", "));
    Ok(match (&value.value, value.list()) {
        (_, Some(items)) => list(items.iter().map(|item| literal(item, equipment)).try_collect()?),
        (Value::Text(text), _) => syntax::quoted(&text.text),
        (Value::Date(date), _) => syntax::quoted(&date.to_string()),
        (Value::Word(word), _) if word.text.contains(',') => {
            list(equipment.value(value.clone()).cells()?.iter().map(ToString::to_string).collect())
        }
        (Value::Drawing(drawing), _) => match drawing.literal() {
            Some(literal) => literal,
            None if drawing.is_made() => picture_of_clues(&drawing.read_over(&equipment.grid)?),
            None => picture(&drawing.read_over(&equipment.grid)?),
        },
        (single, _) => single.to_string(),
    })
}

fn picture_of_clues(grid: &Grid) -> String {
    syntax::picture_text(&syntax::picture_rows(grid.size(), |cell| syntax::clue_word(grid.mark(cell))))
}

fn picture(grid: &Grid) -> String {
    let mark =
        |cell| grid.label(cell).map_or_else(|| if grid.contains(cell) { "#" } else { "." }.to_owned(), syntax::word);
    syntax::picture_text(&syntax::picture_rows(grid.size(), mark))
}
