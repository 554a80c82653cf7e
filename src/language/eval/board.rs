//! The built-in words for the grid give its cells, lines, regions and steps as lists. Each is worked out when it is
//! first asked for and then kept, since a loop may ask again in every round.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use super::points;
use super::words::Given;
use super::workspace::{Workspace, cell, known_number};
use crate::Error;
use crate::base::limits;
use crate::base::text::Span;
use crate::geometry::{Cell, Grid, Lattice};
use crate::kinds::{Area, Equipment, area_words, region_order};
use crate::model::Spanned;
use crate::model::logic::{Label, Places, Term};
use crate::model::value::Sites;
use crate::model::value::Value;

/// The words that measure the grid or list its lines and points.
pub(super) const MEASURES: [&str; 8] =
    ["height", "width", "links", "arcs", "edges", "vertices", "points", "directions"];
/// The words that read where pieces lie.
const OF_PIECES: [&str; 3] = ["covered", "piece", "together"];
const CONSTANTS: [&str; 6] = ["true", "false", "up", "down", "left", "right"];

/// The built-in words that are not called.
pub(super) fn words() -> impl Iterator<Item = &'static str> {
    CONSTANTS.into_iter().chain(area_words()).chain(MEASURES).chain(OF_PIECES)
}

pub(super) fn word_named(name: &str) -> Option<&'static str> {
    words().find(|word| word.eq_ignore_ascii_case(name))
}

/// The grid and the pieces, as far as they are known, and what has been worked out from them.
#[derive(Default)]
pub(super) struct Board {
    pub lattice: Lattice,
    pub equipment: Option<Rc<Equipment>>,
    words: FxHashMap<(&'static str, Vec<i64>), Value>,
    /// For the two kinds of cell that a lattice can have.
    steps_around: [Option<Vec<Cell>>; 2],
}

impl Board {
    pub fn new(lattice: Lattice, equipment: Option<Rc<Equipment>>) -> Self {
        Self { lattice, equipment, ..Self::default() }
    }

    pub fn equipment(&self) -> Result<Rc<Equipment>, Error> {
        self.equipment.clone().ok_or_else(|| {
            Error::new("this needs a grid, and there is none yet")
                .with_hint("add a line such as `grid 9 x 9`; the grid's own size cannot depend on it")
        })
    }

    pub fn grid(&self) -> Result<Arc<Grid>, Error> {
        Ok(self.equipment()?.grid.clone())
    }
}

impl Workspace {
    /// The value of one of [`words`].
    pub fn word(&mut self, word: &'static str) -> Result<Value, Error> {
        self.remembered((word, Vec::new()), |work| work.work_out(word))
    }

    fn remembered(
        &mut self,
        key: (&'static str, Vec<i64>),
        work_out: impl FnOnce(&mut Self) -> Result<Value, Error>,
    ) -> Result<Value, Error> {
        if let Some(value) = self.board.words.get(&key) {
            return Ok(value.clone());
        }
        let value = work_out(self)?;
        self.board.words.insert(key, value.clone());
        Ok(value)
    }

    fn work_out(&mut self, word: &'static str) -> Result<Value, Error> {
        if let Some((_, step)) = Lattice::NAMED_STEPS.into_iter().find(|(name, _)| *name == word) {
            return Ok(Value::Pair(step));
        }
        match word {
            "true" | "false" => return Ok(Value::Truth(word == "true")),
            "directions" => return self.list_of_cells(self.board.lattice.directions()),
            _ if OF_PIECES.contains(&word) => return self.packing_word(word),
            _ => {}
        }
        let grid = self.board.grid()?;
        match word {
            "height" => Ok(Value::Number(grid.rows() as i64)),
            "width" => Ok(Value::Number(grid.columns() as i64)),
            "edges" if !grid.lattice().has_edges() => {
                Err(Error::new(format!("a {} grid has no `edges`", grid.lattice().name()))
                    .with_hint("only flat grids of squares or hexagons have them; every grid has `links`"))
            }
            "links" | "arcs" | "edges" => {
                limits::LIST_VALUES.check(grid.cells().count() * grid.lattice().directions().len() / 2)?;
                self.spend_on_values(grid.volume() * grid.lattice().directions().len())?;
                let places = match word {
                    "links" => Places::Links(grid.links().into()),
                    "arcs" => Places::Arcs(grid.arcs().into()),
                    _ => Places::Edges(grid.edges().into()),
                };
                self.places_of(&Sites::new(places)).map(Value::List)
            }
            "vertices" | "points" => {
                points::check_lattice(&grid, word)?;
                self.spend_on_values(4 * grid.volume())?;
                let points = if word == "vertices" { grid.vertices() } else { grid.points() };
                self.places_of(&Sites::new(Places::Points(points.into()))).map(Value::List)
            }
            _ => self.area(|equipment| equipment.area_named(word)),
        }
    }

    /// `row(N)`, `column(N)`, `layer(N)` or `blocks(R, C)`.
    pub fn regions_called(&mut self, name: &'static str, arguments: &[&Value]) -> Result<Value, Error> {
        let numbers: Vec<i64> = arguments.iter().copied().map(known_number).try_collect()?;
        self.remembered((name, numbers.clone()), |work| {
            let arguments = numbers.iter().map(|&number| Value::Number(number).at(&Span::nowhere())).collect_vec();
            work.area_called(name, &arguments)
        })
    }

    pub fn area_called(&mut self, name: &str, arguments: &[Spanned]) -> Result<Value, Error> {
        self.area(|equipment| equipment.area_called(name, arguments))
    }

    /// Constraints have the same words for the parts of the grid, so `kinds` finds them.
    fn area(&mut self, find: impl FnOnce(&Equipment) -> Result<Area, Error>) -> Result<Value, Error> {
        let equipment = self.board.equipment()?;
        self.spend(equipment.grid.volume())?;
        match find(&equipment)? {
            Area::Cells(cells) => self.list_of_cells(cells),
            Area::Regions(regions) => self.list_of_regions(regions),
        }
    }

    pub fn list_of_regions(&mut self, regions: impl IntoIterator<Item = Vec<Cell>>) -> Result<Value, Error> {
        let regions = regions.into_iter().map(|region| self.list_of_cells(region)).try_collect()?;
        self.list(regions)
    }

    /// The cells of each value of a known map, numbers first. A picture's `#` is no label.
    pub fn regions_of(&mut self, value: &Value) -> Result<Vec<Vec<Cell>>, Error> {
        let wrong = |found: &Value| found.not_a_known("a picture", "draw each region with its own label");
        let Value::Map(map) = value else { return Err(wrong(value)) };
        let cells = map.sites.cells().ok_or_else(|| wrong(value))?;
        let grid = self.board.grid().ok();
        let mut regions: BTreeMap<Label, Vec<Cell>> = BTreeMap::new();
        for (&cell, value) in cells.iter().zip(&self.contents(value)?.items) {
            let label = value.as_label().ok_or_else(|| wrong(value))?;
            let is_plain = map.picture.as_ref().is_some_and(|picture| picture.grid.label(cell).is_none());
            if !is_plain && grid.as_ref().is_none_or(|grid| grid.contains(cell)) {
                regions.entry(label).or_default().push(cell);
            }
        }
        let in_order = regions.into_iter().sorted_by_cached_key(|(label, _)| region_order(&label.to_string()));
        Ok(in_order.map(|(_, cells)| cells).collect())
    }
}

pub(super) fn regions(work: &mut Workspace, given: &Given) -> Result<Value, Error> {
    let regions = work.regions_of(&given[0])?;
    work.list_of_regions(regions)
}

pub(super) fn full_box(work: &mut Workspace, given: &Given) -> Result<Value, Error> {
    let picture = if let Value::Map(map) = &given[0] { map.picture.as_ref() } else { None };
    let picture = picture.ok_or_else(|| given[0].mismatch("a picture", "write `box(P)` for a picture param P"))?;
    let size = picture.spacing.grid_size(picture.grid.size());
    let full = Grid::full(picture.grid.lattice(), size, picture.grid.span().clone())?;
    work.picture(Arc::new(full), None)
}

pub(super) fn windows(work: &mut Workspace, given: &Given) -> Result<Value, Error> {
    let [rows, columns] = [known_number(&given[0])?, known_number(&given[1])?];
    if rows < 1 || columns < 1 {
        return Err(Error::new(format!("a window cannot be {rows} x {columns}")).with_hint("use sides of 1 or more"));
    }
    let grid = work.board.grid()?;
    let fits = |corner: &Cell| {
        rows <= grid.rows() as i64 - i64::from(corner.row)
            && columns <= grid.columns() as i64 - i64::from(corner.column)
    };
    work.spend(grid.volume())?;
    let mut windows = Vec::new();
    for corner in grid.cells().filter(fits) {
        let cells = iproduct!(0..rows as i32, 0..columns as i32).map(|(row, column)| corner + Cell::new(row, column));
        work.spend((rows * columns) as usize)?;
        if cells.clone().all(|cell| grid.contains(cell)) {
            windows.push(work.list_of_cells(cells)?);
        }
    }
    work.list(windows)
}

pub(super) fn neighbours(work: &mut Workspace, given: &Given) -> Result<Value, Error> {
    let grid = work.board.grid()?;
    work.list_of_cells(grid.neighbours(cell(&given[0])?))
}

pub(super) fn around(work: &mut Workspace, given: &Given) -> Result<Value, Error> {
    let (grid, centre) = (work.board.grid()?, cell(&given[0])?);
    let kind = usize::from(!grid.lattice().allows_shift(centre));
    let steps =
        work.board.steps_around[kind].get_or_insert_with(|| grid.lattice().steps_around(Cell::new(0, kind as i32)));
    let cells = steps.iter().map(|&step| centre + step).filter(|&cell| grid.contains(cell)).collect_vec();
    work.list_of_cells(cells)
}

pub(super) fn ray(work: &mut Workspace, given: &Given) -> Result<Value, Error> {
    let (start, step) = (cell(&given[0])?, cell(&given[1])?);
    if step == Cell::default() {
        return Err(Error::new("a ray cannot have the step (0, 0)").with_hint("use a step such as `right` or `(1, 1)`"));
    }
    let grid = work.board.grid()?;
    let mut cells = Vec::new();
    let mut next = start + step;
    loop {
        let goes_on = match given.optional(2) {
            Some(through) => match work.is_in(&Value::Pair(next), through)? {
                known @ (Term::TRUE | Term::FALSE) => known == Term::TRUE,
                unknown => return Err(Value::Condition(unknown).not_a_known("a list of cells", "")),
            },
            None => grid.contains(next),
        };
        if !goes_on {
            return work.list_of_cells(cells);
        }
        cells.push(next);
        next = next + step;
    }
}
