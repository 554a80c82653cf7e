//! A file's declared clues as a form to fill in: where each sits, its keypad, and what has been entered so far.
//!
//! Clues that are half entered seldom make a puzzle, so nothing here needs one.

use itertools::Itertools;
use serde::Serialize;

use super::description::{Param, ParamValue};
use super::position::{At, ats};
use crate::language::{BLANK, Key, Labels, ParsedFile, Sizing};
use crate::model::logic::{BorderStyle, Show};
use crate::syntax::{ClueDeclaration, Site};
use crate::{Params, Puzzle, Style, ToMessage};

type Table = Vec<Vec<Option<String>>>;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Form {
    /// The rows and columns of the grid.
    pub size: [usize; 2],
    /// Whether the grid has the size of its clues, or of `sides`.
    pub resizes: bool,
    /// The params that are the numbers of rows and of columns, if the grid is written so. They may be the same one.
    pub sides: Option<[String; 2]>,
    pub fields: Vec<Field>,
    /// The equal areas that the grid is ruled into, such as the boxes of a sudoku.
    pub boxes: Vec<Vec<At>>,
}

/// One `clue` statement.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Field {
    pub param: String,
    pub site: ClueSite,
    /// For a clue in each room, the param that has the rooms.
    pub rooms: Option<String>,
    pub keys: Vec<Key>,
    /// The legal labels, in words.
    pub legal: Option<String>,
    /// Whether the clue of a row or a column is a list. Its label here has commas between the items.
    pub has_lists: bool,
    /// The labels of a picture or, in one row, those of the lines. `null` is a blank. There are none for lists of
    /// cells, and for text that cannot be read.
    pub labels: Option<Table>,
    /// Those of its labels that are not legal.
    pub strays: Vec<String>,
}

/// Where the clues of one param sit, as its `clue` statement says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ClueSite {
    Cells,
    Regions,
    Vertices,
    Points,
    Rows,
    Columns,
    Links,
    Edges,
    Paths,
    Rooms,
    Cages,
}

impl ClueSite {
    fn of(clue: &ClueDeclaration) -> Self {
        match clue.site {
            Site::Cells => Self::Cells,
            Site::Regions => Self::Regions,
            Site::Vertices => Self::Vertices,
            Site::Points => Self::Points,
            Site::Rows => Self::Rows,
            Site::Columns => Self::Columns,
            Site::Links => Self::Links,
            Site::Edges => Self::Edges,
            Site::Paths => Self::Paths,
            Site::Rooms if clue.has_whole_rooms => Self::Rooms,
            Site::Rooms => Self::Cages,
        }
    }
}

impl Form {
    /// `None` if the file declares no clues, or nothing tells the size of its grid. `values` are those of its params.
    pub(super) fn new(
        file: &ParsedFile,
        params: &Params,
        values: &[Param],
        puzzle: Option<&Puzzle>,
        style: &Style,
    ) -> Option<Self> {
        let entered = |clue: &ClueDeclaration| {
            let param = values.iter().find(|param| param.name == clue.param.text)?;
            Some(param.value.as_ref().and_then(|value| table_of(value, clue.site)))
        };
        let clues = file.clues().filter_map(|(_, clue)| Some((clue, entered(clue)?))).collect_vec();
        clues.first()?;
        let size = puzzle.map(|puzzle| puzzle.grid().size()).or_else(|| file.grid_size(params));
        let size @ [rows, columns, 1] = size.or_else(|| size_of(&clues))? else { return None };
        let field = |(clue, table): (&ClueDeclaration, Option<Table>)| {
            let labels = clue.site.has_labels().then(|| file.labels_on(clue, params, size).ok()).flatten();
            Field::new(clue, labels.as_ref(), table, style)
        };
        let sizing = file.sizing();
        Some(Self {
            size: [rows, columns],
            resizes: !matches!(sizing, Sizing::Fixed),
            sides: if let Sizing::Params(names) = sizing { Some(names.map(str::to_owned)) } else { None },
            fields: clues.into_iter().map(field).collect(),
            boxes: puzzle.and_then(boxes).unwrap_or_default(),
        })
    }
}

impl Field {
    fn new(clue: &ClueDeclaration, legal: Option<&Labels>, mut labels: Option<Table>, style: &Style) -> Self {
        let mut strays = Vec::new();
        if let Some(legal) = legal {
            // Rules may get a blank as -1 or as 0, and so may have been given it so here.
            let blank = legal.read(BLANK, 0);
            for label in labels.iter_mut().flatten().flatten() {
                let Some(text) = label else { continue };
                match (0..legal.alphabets().len().max(1)).find_map(|alphabet| legal.read(text, alphabet)) {
                    None => strays.push(text.clone()),
                    tidy if tidy == blank => *label = None,
                    Some(_) => {}
                }
            }
        }
        Self {
            param: clue.param.text.clone(),
            site: ClueSite::of(clue),
            rooms: clue.rooms.as_ref().map(|name| name.text.clone()),
            keys: legal.map(Labels::keys).unwrap_or_default(),
            legal: legal.map(|legal| style.say(&legal.to_message())),
            has_lists: !clue.site.is_drawn() && legal.is_some_and(|legal| legal.each_of_several().is_some()),
            labels,
            strays,
        }
    }
}

fn table_of(value: &ParamValue, site: Site) -> Option<Table> {
    match (value, site) {
        (ParamValue::Picture { rows }, _) => {
            let spelt = |label: &Option<String>| label.as_deref().map(|it| if it.is_empty() { "#" } else { it }.into());
            Some(rows.iter().map(|row| row.iter().map(spelt).collect()).collect())
        }
        (ParamValue::List(lines), Site::Rows | Site::Columns) => Some(vec![lines.iter().map(label_of).collect()]),
        _ => None,
    }
}

fn label_of(entry: &ParamValue) -> Option<String> {
    match entry {
        ParamValue::Mark(mark) => Some(crate::Entry::from(mark.clone()).to_string()),
        ParamValue::List(items) if !items.is_empty() => Some(items.iter().filter_map(label_of).join(",")),
        _ => None,
    }
}

/// From the first picture that is more than one dot, or else from the lengths of the lists.
fn size_of(clues: &[(&ClueDeclaration, Option<Table>)]) -> Option<[usize; 3]> {
    let sizes = || {
        clues.iter().filter_map(|(clue, table)| {
            let table = table.as_ref()?;
            Some((clue.site, [table.len(), table.first()?.len(), 1]))
        })
    };
    let length = |wanted: Site| sizes().find(|&(site, size)| site == wanted && size[1] > 0).map(|(_, size)| size[1]);
    let mut pictures = sizes().filter(|&(site, size)| site.is_drawn() && size != [1; 3]);
    let of_a_picture = pictures.find_map(|(site, size)| site.grid_size(size));
    of_a_picture.or_else(|| Some([length(Site::Rows)?, length(Site::Columns)?, 1]))
}

fn boxes(puzzle: &Puzzle) -> Option<Vec<Vec<At>>> {
    let model = puzzle.family().logic()?;
    let shown = model.logic.shows.iter().filter_map(|show| match show {
        Show::Regions { regions, style: BorderStyle::Rooms } => Some(regions.clone()),
        _ => None,
    });
    let mut all = shown.chain(model.packing.iter().map(crate::render::areas));
    let equal = all.find(|areas| areas.iter().map(Vec::len).all_equal())?;
    Some(equal.into_iter().map(ats).collect())
}
