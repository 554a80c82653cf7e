//! What an address holds, by the params that hold it. Streams read into a sheet and write from one; a sheet becomes
//! the arguments of a `use`, or is filled from a puzzle.

use indexmap::IndexMap;
use itertools::Itertools;

use super::bank::named_shapes;
use super::rooms::Walls;
use crate::formats::imported::{list, long_list};
use crate::geometry::{Cell, Grid};
use crate::language::{BLANK, CheckedPuzzle, Holder, ParamValue};
use crate::syntax::{self, Site};
use crate::{Error, message};

pub(super) struct Sheet {
    pub rows: usize,
    pub columns: usize,
    /// The letters before the size.
    pub flags: String,
    /// As they were read, for the streams that come after them.
    pub walls: Option<Walls>,
    values: IndexMap<String, Held>,
}

/// The labels of a rectangle, in reading order.
#[derive(Clone, PartialEq)]
pub(super) struct Table {
    pub labels: Vec<String>,
    pub columns: usize,
}

#[derive(Clone, PartialEq)]
pub(super) enum Held {
    Picture(Table),
    /// One for each row or column.
    Labels(Vec<String>),
    Lists(Vec<Vec<String>>),
    Pairs(Vec<[Cell; 2]>),
    Shapes(Vec<Table>),
    Number(i64),
    Truth(bool),
}

impl Table {
    fn of(picture: &Grid) -> Self {
        Self {
            labels: picture.positions().map(|cell| picture.mark(cell).to_owned()).collect(),
            columns: picture.columns(),
        }
    }

    fn rows(&self) -> Vec<String> {
        let word =
            |cell: Cell| syntax::clue_word(&self.labels[cell.row as usize * self.columns + cell.column as usize]);
        syntax::picture_rows([self.labels.len() / self.columns, self.columns, 1], word)
    }
}

impl Held {
    /// As a file writes it.
    fn text(&self) -> String {
        let entry = |label: &String| match label.as_str() {
            BLANK => "_".to_owned(),
            _ if label.bytes().all(|byte| byte.is_ascii_digit()) => label.clone(),
            _ => syntax::quoted(label),
        };
        match self {
            Self::Picture(table) => syntax::picture_text(&table.rows()),
            Self::Labels(labels) => long_list(labels.iter().map(entry)),
            Self::Lists(lists) => long_list(lists.iter().map(|labels| list(labels.iter().map(entry)))),
            Self::Pairs(pairs) => long_list(pairs.iter().map(list)),
            Self::Shapes(shapes) => long_list(shapes.iter().map(|shape| format!("{{ {} }}", shape.rows().join(" / ")))),
            Self::Number(number) => number.to_string(),
            Self::Truth(truth) => truth.to_string(),
        }
    }

    fn of(value: &ParamValue, holder: &Holder) -> Option<Self> {
        let label = |entry: &ParamValue| {
            entry.as_label().map(|label| if holder.is_blank(&label) { BLANK.to_owned() } else { label })
        };
        let labels = |entries: &[ParamValue]| entries.iter().map(label).collect::<Option<Vec<_>>>();
        let as_list = |entry: &ParamValue| match entry {
            ParamValue::List(entries) => labels(entries),
            single => labels(std::slice::from_ref(single)),
        };
        let as_shapes = |entry: &ParamValue| match entry {
            ParamValue::Picture(shape) => Some(vec![Table::of(shape)]),
            ParamValue::Text(name) => named_shapes(name),
            _ => None,
        };
        Some(match value {
            ParamValue::Int(number) => Self::Number(*number),
            ParamValue::Bool(truth) => Self::Truth(*truth),
            ParamValue::Picture(picture) => Self::Picture(Table::of(picture)),
            ParamValue::List(entries) if matches!(holder.site, Some(Site::Links | Site::Edges)) => {
                Self::Pairs(entries.iter().map(pair).collect::<Option<_>>()?)
            }
            ParamValue::List(entries) => {
                let lists = || entries.iter().map(as_list).collect::<Option<_>>().map(Self::Lists);
                let shapes = entries.iter().map(as_shapes).collect::<Option<Vec<_>>>().filter(|sets| !sets.is_empty());
                let shapes = shapes.map(|sets| Self::Shapes(sets.concat()));
                shapes.or_else(|| labels(entries).map(Self::Labels)).or_else(lists)?
            }
            _ => return None,
        })
    }

    /// Whether it holds no clue, so that an optional stream can leave it out.
    pub fn is_blank(&self) -> bool {
        match self {
            Self::Picture(Table { labels, .. }) | Self::Labels(labels) => labels.iter().all(|label| label == BLANK),
            Self::Pairs(pairs) => pairs.is_empty(),
            _ => false,
        }
    }
}

/// Two cells, each as a pair or as the list that TOML has for one.
fn pair(entry: &ParamValue) -> Option<[Cell; 2]> {
    let cell = |value: &ParamValue| match value {
        ParamValue::Cells(cells) => cells.first().copied(),
        ParamValue::List(parts) => match parts[..] {
            [ParamValue::Int(row), ParamValue::Int(column)] => Some(Cell::new(row as i32, column as i32)),
            _ => None,
        },
        _ => None,
    };
    let ParamValue::List(ends) = entry else { return None };
    ends.iter().map(cell).collect::<Option<Vec<_>>>()?.try_into().ok()
}

impl Sheet {
    pub fn new([rows, columns]: [usize; 2], flags: &str) -> Self {
        Self { rows, columns, flags: flags.to_owned(), walls: None, values: IndexMap::new() }
    }

    pub fn fill_from(&mut self, puzzle: &CheckedPuzzle, holder: &Holder) -> Result<(), Error> {
        let held = Held::of(&puzzle.param_value(&holder.name)?, holder).ok_or_else(|| cannot_hold(holder))?;
        self.set(holder, held);
        Ok(())
    }

    pub fn get(&self, name: &str) -> Option<&Held> {
        self.values.get(name)
    }

    pub fn set(&mut self, holder: &Holder, held: Held) {
        self.values.insert(holder.name.clone(), held);
    }

    /// Each param with its value as a file writes it. A list of no walls or arrows goes without saying.
    pub fn arguments(&self) -> Vec<(&str, String)> {
        let said = self.values.iter().filter(|(_, held)| !matches!(held, Held::Pairs(pairs) if pairs.is_empty()));
        said.map(|(name, held)| (name.as_str(), held.text())).collect()
    }

    pub fn cell(&self, index: usize) -> Cell {
        Cell::new((index / self.columns) as i32, (index % self.columns) as i32)
    }

    /// The cells of each room of a picture, in the order of their first cells.
    pub fn rooms(&self, name: &str) -> Vec<Vec<usize>> {
        let Some(Held::Picture(Table { labels, .. })) = self.get(name) else { return Vec::new() };
        let cells = (0..labels.len()).filter(|&cell| labels[cell] != BLANK);
        cells.into_group_map_by(|&cell| &labels[cell]).into_values().sorted().collect()
    }

    fn picture_size(&self, holder: &Holder) -> [usize; 3] {
        holder.site.unwrap_or(Site::Cells).picture_size([self.rows, self.columns, 1])
    }

    /// How many places its clues have.
    pub fn slot_count(&self, holder: &Holder) -> usize {
        match (holder.site, &holder.rooms) {
            (_, Some(rooms)) => self.rooms(rooms).len(),
            (Some(Site::Rows), _) => self.rows,
            (Some(Site::Columns), _) => self.columns,
            _ => self.picture_size(holder).iter().product(),
        }
    }

    pub fn set_slots(&mut self, holder: &Holder, mut labels: Vec<String>) {
        if let Some(rooms) = &holder.rooms {
            let mut cells = vec![BLANK.to_owned(); self.rows * self.columns];
            self.rooms(rooms).iter().zip(labels).for_each(|(room, label)| cells[room[0]] = label);
            labels = cells;
        }
        let is_list = matches!(holder.site, Some(Site::Rows | Site::Columns));
        let columns = self.picture_size(holder)[1];
        self.set(holder, if is_list { Held::Labels(labels) } else { Held::Picture(Table { labels, columns }) });
    }

    pub fn slots(&self, holder: &Holder) -> Result<Vec<String>, Error> {
        let (Some(Held::Picture(Table { labels, .. })) | Some(Held::Labels(labels))) = self.get(&holder.name) else {
            return Err(cannot_hold(holder));
        };
        let Some(rooms) = &holder.rooms else { return Ok(labels.clone()) };
        let of_room = |room: &Vec<usize>| {
            room.iter().map(|&cell| &*labels[cell]).find(|label| *label != BLANK).unwrap_or(BLANK).to_owned()
        };
        Ok(self.rooms(rooms).iter().map(of_room).collect())
    }

    pub fn pairs(&self, holder: &Holder) -> &[[Cell; 2]] {
        if let Some(Held::Pairs(pairs)) = self.get(&holder.name) { pairs } else { &[] }
    }

    pub fn number(&self, holder: &Holder) -> Result<i64, Error> {
        if let Some(&Held::Number(number @ 0..)) = self.get(&holder.name) {
            Ok(number)
        } else {
            Err(cannot_hold(holder))
        }
    }
}

pub(super) fn cannot_hold(holder: &Holder) -> Error {
    Error::new(message!("address-lacks-param", param = holder.name)).with_hint(message!("share-the-file"))
}
