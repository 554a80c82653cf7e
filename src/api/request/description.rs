//! A puzzle as data: its params, cells, clues, pieces and unknowns.

use itertools::Itertools;
use serde::Serialize;

use super::board::Board;
use super::cache::Cache;
use super::form::Form;
use super::position::{At, Mark, Placed, ats};
use super::problem::Problem;
use super::source::Source;
use super::unbuilt;
use crate::kinds::Piece;
use crate::language::ConstraintPuzzle;
use crate::model::logic::Places;
use crate::{Cell, Error, Format, Grid, Language, Loader, Puzzle, Style, Summary};

/// A list of more cells, places or clues than this is left out, since nobody who asks what a puzzle is wants that.
const MOST_LISTED: usize = 100_000;
/// An unknown with more values is typed, not picked.
pub(super) const MOST_VALUES_LISTED: usize = 100;

/// What is known of a file, whether or not it builds.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Description {
    /// There are none if the text does not parse. They are listed even if they are wrong, so that they can be mended.
    pub params: Option<Vec<Param>>,
    /// Its rules in words, from its `about` statements.
    pub about: Vec<String>,
    pub puzzle: Option<PuzzleData>,
    /// How to draw and play it, unless it is too large for that.
    pub board: Option<Board>,
    /// How to enter its clues, if it declares any.
    pub form: Option<Form>,
    /// The puzzle's dates as one text that is the same in every language, to keep a day's position by.
    pub day: String,
    /// Any error comes first.
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PuzzleData {
    pub title: Option<String>,
    /// The title, or else the file's name, with any dates.
    pub heading: String,
    /// The value of each date param, in words.
    pub dates: Vec<String>,
    /// `packing`, `logic`, `linking`, `moves` or `matrix`.
    pub family: String,
    /// What it was understood to be, a line for each part.
    pub description: Vec<String>,
    /// The words of each rule that applies anywhere, and of the constraints of a puzzle of marks.
    pub rules: Vec<String>,
    pub symmetries: Option<usize>,
    /// The formats that it can be exported to.
    pub exports: Vec<String>,
    /// `square`, `hex`, `triangle`, `pyramid` or `tetrahedron`.
    pub lattice: String,
    /// Its rows, columns and layers.
    pub size: [usize; 3],
    /// On a linking board, the labels are the tiles. A list of over 100,000 cells, clues or places is left out.
    pub cells: Option<Vec<Labelled>>,
    pub clues: Option<Vec<Clue>>,
    pub pieces: Vec<PieceData>,
    pub unknowns: Vec<Unknown>,
    /// The pieces that it puts on the board or that start there, and the cells that no piece may cover.
    pub givens: Vec<Placed>,
    pub open: Vec<At>,
}

/// A cell of a board or of a piece.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Labelled {
    pub at: At,
    pub label: Option<String>,
}

/// A label of a picture that a rule reads, or a piece that is given. Clues outside the grid are params.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Clue {
    pub at: At,
    pub label: String,
    /// The `param` or `let` that holds its picture, if a rule reads it by one.
    pub picture: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PieceData {
    pub name: String,
    /// As in `#ff8800`.
    pub colour: Option<String>,
    /// The fewest copies, and the most unless there may be any number.
    pub least: usize,
    pub most: Option<usize>,
    /// Its pictures, as they are drawn in the file.
    pub shapes: Vec<Vec<Labelled>>,
    /// Of an edge tile: the labels on its top, right, bottom and left.
    pub edges: Option<Vec<String>>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Unknown {
    pub name: String,
    pub on: Whereabouts,
    /// Each is no cell, one, or the two on either side of a line.
    pub places: Option<Vec<Vec<At>>>,
    /// What it may be, unless that is over 100 things.
    pub values: Option<Vec<Mark>>,
}

/// What the places of an unknown are. Only a sheet has walls, which are links that are drawn across where they are false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Whereabouts {
    Nothing,
    Cells,
    Links,
    Edges,
    Walls,
    Points,
    Arcs,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Param {
    pub name: String,
    /// What a form calls it. That is its name, unless the file says more.
    pub caption: String,
    #[serde(rename = "type")]
    pub value_type: String,
    /// The words that it may be, if its type is `choice`.
    pub choices: Vec<String>,
    pub help: Option<String>,
    /// As it is written in the file.
    pub default: Option<String>,
    pub value: Option<ParamValue>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
#[non_exhaustive]
pub enum ParamValue {
    Mark(Mark),
    Cells {
        cells: Vec<At>,
    },
    Date {
        month: u32,
        day: u32,
    },
    /// A flat picture. `null` is nothing, and the empty text is a cell with no label.
    Picture {
        rows: Vec<Vec<Option<String>>>,
    },
    List(Vec<ParamValue>),
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Shipped {
    pub name: String,
    pub title: String,
    /// Its titles and other names in every language, for a search.
    pub names: Vec<String>,
    pub group: String,
    /// Its group in every language.
    pub groups: Vec<String>,
    pub text: String,
}

pub(super) fn catalog(style: &Style) -> Result<Vec<Shipped>, Error> {
    let shipped = |(name, file): (&str, crate::PuzzleFile)| {
        let title = file.title_in(style.wording.language()).unwrap_or(name).to_owned();
        let (names, text) =
            (file.names().into_iter().map(str::to_owned).collect(), file.text().unwrap_or_default().to_owned());
        let group = file.group();
        let groups = Language::ALL.iter().map(|&language| group.in_language(language)).collect();
        Shipped { name: name.to_owned(), title, names, group: style.say(&group), groups, text }
    };
    Ok(Loader::new().shipped_by_group(|whole| whole)?.into_iter().map(shipped).collect())
}

impl Description {
    pub(super) fn new(cache: &mut Cache, source: &Source, style: &Style) -> Self {
        let of_error = |error: &Error| Problem::of_error(error, style.wording);
        let file = match cache.file(source) {
            Ok(file) => file,
            Err(error) => return Self { problems: vec![of_error(&error)], ..Self::default() },
        };
        let built = cache.built(source).map(|built| &*built);
        let param = |param| match &built {
            Ok(built) => Param::new(param, Some(&built.puzzle), style),
            Err(_) => Param::new(param, unbuilt::alone(source, param).as_ref(), style),
        };
        let (params, mut notes) = (file.params().map(param).collect_vec(), file.notes().to_vec());
        let form = file.parsed(&"").ok().zip(source.params(&file).ok()).and_then(|(parsed, given)| {
            Form::new(parsed, &given, &params, built.as_ref().ok().map(|built| &built.puzzle), style)
        });
        let day = built.iter().flat_map(|built| built.puzzle.date_words()).join(",");
        let described = built.and_then(|built| {
            let summary = built.puzzle.check()?;
            let remarks = built.puzzle.notes().iter().filter(|note| !note.is_warning());
            notes.extend(summary.warnings().iter().chain(remarks).cloned());
            Ok((PuzzleData::new(&built.puzzle, &summary, style)?, Board::new(built)))
        });
        let error = described.as_ref().err().map(of_error);
        let problems =
            error.into_iter().chain(notes.iter().map(|note| Problem::of_note(note, style.wording))).collect();
        let (puzzle, board) = described.ok().unzip();
        let about = file.about_in(style.wording.language()).into_iter().map(str::to_owned).collect();
        Self { params: Some(params), about, puzzle, board: board.flatten(), form, day, problems }
    }
}

/// `None` if there are too many.
fn listed<T>(items: impl Iterator<Item = T>) -> Option<Vec<T>> {
    Some(items.take(MOST_LISTED + 1).collect_vec()).filter(|items| items.len() <= MOST_LISTED)
}

impl PuzzleData {
    pub(in crate::api) fn new(puzzle: &Puzzle, summary: &Summary, style: &Style) -> Result<Self, Error> {
        let (grid, model) = (puzzle.grid(), puzzle.family().logic().map(|model| &**model));
        let labelled = |cell: Cell| Labelled { at: cell.into(), label: grid.label(cell).map(str::to_owned) };
        let moves = puzzle.family().moves();
        let start = moves.map(|moves| moves.start.clone().into());
        let givens = model.map(ConstraintPuzzle::as_set).transpose()?.or(start).unwrap_or_default();
        let packing = model.and_then(|model| model.packing.as_ref()).or(moves.map(|moves| moves.always.packing()));
        let open = packing.map(|packing| packing.cell_plan().opened);
        Ok(Self {
            title: puzzle.title_words().map(|title| style.say(&title)),
            heading: style.say(puzzle.heading_words()),
            dates: puzzle.date_words().iter().map(|date| style.say(date)).collect(),
            family: summary.family().to_owned(),
            description: summary.description_words().iter().map(|line| style.say(line)).collect(),
            rules: model.map(|model| rules(model, style)).unwrap_or_default(),
            symmetries: summary.symmetries(),
            exports: puzzle.export_formats().iter().map(Format::to_string).collect(),
            lattice: grid.lattice().name().to_owned(),
            size: grid.size(),
            cells: listed(grid.cells().map(labelled)),
            clues: listed(model.into_iter().flat_map(clues)),
            pieces: puzzle.pieces().iter().map(PieceData::new).collect(),
            unknowns: puzzle.unknowns().map(Unknown::new).collect(),
            givens: givens.placements().iter().map(Placed::from).collect(),
            open: ats(open.into_iter().flatten().sorted()),
        })
    }
}

fn rules(model: &ConstraintPuzzle, style: &Style) -> Vec<String> {
    let parts = model.marks().into_iter().flat_map(|packing| {
        let as_shown = |piece: &Piece| Piece { name: model.shown_name(piece.name()).into(), ..piece.clone() };
        let pieces = packing.pieces.iter().map(as_shown).collect_vec();
        packing.constraints.iter().flat_map(move |constraint| constraint.rule.parts(&packing.grid, &pieces))
    });
    let rules = model.logic.rules.iter().filter(|rule| rule.instance_count > 0).map(|rule| rule.words.clone());
    parts.map(|part| part.words).chain(rules).unique().map(|words| style.say(&words)).collect()
}

fn clues(model: &ConstraintPuzzle) -> impl Iterator<Item = Clue> {
    let of_pictures = model.logic.pictures.iter().flat_map(|picture| {
        let clue = move |cell: Cell| {
            let label = picture.grid.label(cell).unwrap_or("#").to_owned();
            Clue { at: cell.into(), label, picture: picture.name.as_deref().map(str::to_owned) }
        };
        picture.grid.cells().map(clue)
    });
    let given_parts = model.packing.iter().flat_map(|packing| {
        packing.constraints.iter().filter(|constraint| constraint.acts_as_given).flat_map(|given| given.parts(packing))
    });
    let of_givens = given_parts.filter_map(|part| Some((part.cells, part.clue?))).flat_map(|(cells, label)| {
        cells.into_iter().map(move |cell| Clue { at: cell.into(), label: label.clone(), picture: None })
    });
    of_pictures.chain(of_givens)
}

pub(super) fn colour_code(piece: &Piece) -> Option<String> {
    piece.colour().map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}"))
}

impl PieceData {
    fn new(piece: &Piece) -> Self {
        let shapes = piece.shapes.iter().map(|shape| {
            let label = |index: usize| shape.labels.get(index)?.as_deref().map(str::to_owned);
            shape
                .cells
                .iter()
                .enumerate()
                .map(|(index, &cell)| Labelled { at: cell.into(), label: label(index) })
                .collect()
        });
        Self {
            name: piece.name().to_owned(),
            colour: colour_code(piece),
            least: *piece.count().start(),
            most: Some(*piece.count().end()).filter(|&most| most != usize::MAX),
            shapes: shapes.collect(),
            edges: piece.edges(0).map(Vec::from),
        }
    }
}

impl Unknown {
    pub(super) fn new(unknown: crate::Unknown<'_>) -> Self {
        let on = match unknown.0.places {
            Places::Single => Whereabouts::Nothing,
            Places::Cells(_) => Whereabouts::Cells,
            Places::Links(_) => Whereabouts::Links,
            Places::Edges(_) => Whereabouts::Edges,
            Places::Arcs(_) => Whereabouts::Arcs,
            Places::Points(_) => Whereabouts::Points,
        };
        let values = (unknown.values().len() <= MOST_VALUES_LISTED).then(|| unknown.values().map(Mark::from).collect());
        Self {
            name: unknown.name().to_owned(),
            on,
            places: listed(unknown.places().map(|place| ats(place.cells()))),
            values,
        }
    }
}

impl Param {
    /// It has a value if there is a puzzle to take that from.
    pub(in crate::api) fn new(param: crate::Param<'_>, puzzle: Option<&Puzzle>, style: &Style) -> Self {
        Self {
            name: param.name().to_owned(),
            caption: param.caption_in(style.wording.language()).to_owned(),
            value_type: param.value_type().to_string(),
            choices: param.choices().to_vec(),
            help: param.help_in(style.wording.language()).map(str::to_owned),
            default: param.default().map(str::to_owned),
            value: puzzle.and_then(|puzzle| puzzle.param(param.name()).ok()).and_then(ParamValue::new),
        }
    }
}

impl ParamValue {
    fn new(value: crate::ParamValue) -> Option<Self> {
        Some(match value {
            crate::ParamValue::Int(number) => Self::Mark(Mark::Number(number)),
            crate::ParamValue::Bool(truth) => Self::Mark(Mark::Truth(truth)),
            crate::ParamValue::Text(text) => Self::Mark(Mark::Text(text)),
            crate::ParamValue::Cells(cells) => Self::Cells { cells: ats(cells) },
            crate::ParamValue::Date { month, day } => Self::Date { month, day },
            crate::ParamValue::List(items) => Self::List(items.into_iter().map(Self::new).collect::<Option<_>>()?),
            crate::ParamValue::Picture(picture) => Self::Picture { rows: rows_of(&picture)? },
        })
    }
}

fn rows_of(picture: &Grid) -> Option<Vec<Vec<Option<String>>>> {
    let label = |cell| picture.contains(cell).then(|| picture.label(cell).unwrap_or("").to_owned());
    let row = |row| (0..picture.columns() as i32).map(|column| label(Cell::new(row, column))).collect();
    let is_drawn = picture.layers() <= 1 && picture.volume() <= super::board::MOST_CELLS_DRAWN;
    is_drawn.then(|| (0..picture.rows() as i32).map(row).collect())
}
