//! A picture as text. It is kept so until it is used, because its reading depends on the lattice and on whether it is
//! a piece.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::reader::Reader;
use super::table::{Table, without_row_ends};
use super::{layout, scan};
use crate::base::limits;
use crate::base::text::Span;
use crate::geometry::{Grid, GridBuilder, Lattice};
use crate::{Error, Message, message};

#[derive(Debug)]
pub(crate) struct Drawing {
    pub span: Span,
    body: Body,
}

#[derive(Debug)]
enum Body {
    Text(Range<usize>),
    Table(Table),
    /// One that an expression has made, or that has been tidied from the drawing that someone typed.
    Made(Arc<Grid>, Option<Arc<Drawing>>),
    /// Text that makes no table, though it has a table's separators. They may be part of its labels.
    Refused(Error),
}

impl Drawing {
    pub(super) fn in_braces(span: Span) -> Self {
        Self { body: Body::Text(span.bytes.start + 1..span.bytes.end - 1), span }
    }

    pub fn of_grid(grid: Arc<Grid>) -> Self {
        Self { span: grid.span().clone(), body: Body::Made(grid, None) }
    }

    /// The grid that this drawing turned out to mean, once its labels were known.
    pub fn tidied(self: &Arc<Self>, grid: Grid) -> Self {
        Self { span: self.span.clone(), body: Body::Made(Arc::new(grid), Some(self.clone())) }
    }

    pub fn as_typed(&self) -> &Self {
        if let Body::Made(_, Some(typed)) = &self.body { typed } else { self }
    }

    /// As [`Self::from_line`], for a picture that has [other readings](Self::readings) if the usual one fails.
    pub fn of_clues(name: &str, line: usize, text: &str) -> Self {
        Self::from_line(name, line, text).unwrap_or_else(|error| {
            let source = scan::source(name, &without_fence(text)).starting_on(line);
            Self { span: source.whole(), body: Body::Refused(error) }
        })
    }

    /// A picture on its own: in braces, bare, or a table as another program wrote it.
    pub fn from_text(name: &str, text: &str) -> Result<Self, Error> {
        Self::from_line(name, 1, text)
    }

    /// The same, for text that starts on this line of its file.
    pub fn from_line(name: &str, line: usize, text: &str) -> Result<Self, Error> {
        let source = scan::source(name, &without_row_ends(&without_fence(text))).starting_on(line);
        if let Some(table) = Table::read(&source)? {
            return Ok(Self { span: source.whole(), body: Body::Table(table) });
        }
        let trimmed = source.text().trim();
        if trimmed.starts_with('{') {
            scan::check_brackets(&source)?;
            if !trimmed.ends_with('}') {
                let rest = source.span_of(trimmed.rsplit('}').next().unwrap_or(trimmed));
                return Err(Error::new(message!("text-after-picture")).with_hint(message!("remove-it")).at(&rest));
            }
            return Ok(Self::in_braces(source.span_of(trimmed)));
        }
        Ok(Self { span: source.whole(), body: Body::Text(0..source.text().len()) })
    }

    /// What the user should know about how it was read.
    pub fn notes(&self) -> &[Message] {
        match &self.body {
            Body::Table(table) => &table.notes,
            Body::Made(_, Some(typed)) => typed.notes(),
            _ => &[],
        }
    }

    /// Whether it has been read already, and so has no text of its own.
    pub fn is_made(&self) -> bool {
        matches!(self.body, Body::Made(..))
    }

    /// The picture in braces as it was written, unless it came as a table.
    pub fn literal(&self) -> Option<String> {
        let Body::Text(bytes) = &self.body else { return None };
        let text = &self.span.source.text()[bytes.clone()];
        Some(if *bytes == self.span.bytes { format!("{{\n{}\n}}", text.trim_end()) } else { format!("{{{text}}}") })
    }

    pub fn read(&self, lattice: Lattice) -> Result<Grid, Error> {
        self.read_with(lattice, false, 0)
    }

    /// Reads a picture whose labels mean nothing, so that any one mark can stand for `#`.
    pub fn read_shape(&self, lattice: Lattice) -> Result<Grid, Error> {
        self.read_with(lattice, true, 0)
    }

    /// Reads a picture that is laid over `grid`, whose size settles three doubts: a spreadsheet's empty first and last
    /// rows count if there is room for them, one long row is the whole board, and `|` on a flat grid only rules off boxes.
    pub fn read_over(&self, grid: &Grid) -> Result<Grid, Error> {
        let picture = self.read_with(grid.lattice(), false, grid.rows());
        let is_flat = picture.as_ref().is_ok_and(|picture| picture.layers() == 1);
        if !is_flat
            && grid.layers() == 1
            && let Some(boxed) = self.read_boxed(grid)
        {
            return Ok(boxed);
        }
        let picture = picture?;
        let is_one_line = picture.rows() == 1 && picture.layers() == 1 && grid.rows() > 1;
        Ok(if is_one_line && picture.columns() == grid.rows() * grid.columns() {
            picture.wrapped(grid.columns())
        } else {
            picture
        })
    }

    /// Rows that are cut into boxes, if without the cuts they are just the size of `grid`.
    fn read_boxed(&self, grid: &Grid) -> Option<Grid> {
        let Body::Text(bytes) = &self.body else { return None };
        let table = Table::read_boxed(&self.span.source, bytes.clone())?;
        let mut builder = GridBuilder::new(grid.lattice(), self.span.clone());
        table.put(&mut builder, 0).ok()?;
        builder.finish(None).ok().filter(|picture| picture.size() == grid.size())
    }

    fn read_with(&self, lattice: Lattice, any_mark: bool, rows_wanted: usize) -> Result<Grid, Error> {
        let source = &self.span.source;
        let (mut grid, mut doubt) = (GridBuilder::new(lattice, self.span.clone()), None);
        match &self.body {
            Body::Made(made, _) => return Ok(Grid::clone(made)),
            Body::Refused(error) => return Err(error.clone()),
            Body::Table(table) => table.put(&mut grid, rows_wanted),
            Body::Text(bytes) => {
                // Splitting costs memory for every mark, so refuse a huge drawing first.
                let marks =
                    source.text()[bytes.clone()].split([' ', '\t', '\n', '/', '|']).filter(|word| !word.is_empty());
                limits::CELLS.check(marks.count()).map_err(|error| error.at(&self.span))?;
                let read = layout::rows(source, bytes.clone()).and_then(|rows| {
                    Reader { source, rows: &rows, grid: &mut grid, doubt: &mut doubt }.read(lattice, any_mark)
                });
                read.map_err(|error| layout::slash_in_label(source, bytes.clone()).unwrap_or(error))
            }
        }
        .and_then(|()| grid.finish(doubt))
        .map_err(|error| error.at(&self.span))
    }
}

/// Text that was copied from Markdown, with the two lines of its code fence left empty.
fn without_fence(text: &str) -> Cow<'_, str> {
    let opened = text.trim().strip_prefix("```").and_then(|rest| rest.split_once('\n'));
    let Some((inside, "```")) = opened.and_then(|(_, rest)| rest.rsplit_once('\n')) else { return text.into() };
    let before = &text[..text.len() - text.trim_start().len()];
    format!("{before}\n{inside}\n").into()
}
