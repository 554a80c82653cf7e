//! Where the tiles of a new linking board lie and which they are, before they are dealt.

use itertools::Itertools;

use crate::GenerateOptions;
use crate::base::limits;
use crate::base::random::Random;
use crate::base::text::suggestion;
use crate::language::Linking;
use crate::solvers::linking::{Board, Square};
use crate::syntax::Drawing;
use crate::{Cell, Error, Input, Setting, message};

/// Whether a shape has the cell at these distances from the middle, where the edge is at 1.
type Shape = fn(f64, f64) -> bool;

const SHAPES: [(&str, Shape); 5] = [
    ("rectangle", |_, _| true),
    ("diamond", |down, across| down + across <= 1.0 + 1e-9),
    ("oval", |down, across| down.hypot(across) <= 1.0),
    ("ring", |down, across| down.max(across) > 0.5),
    ("cross", |down, across| down.min(across) < 0.5),
];

/// What a cell is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Empty,
    Wall,
    Tile,
}

pub(super) struct Layout {
    example: Board,
    size: [usize; 3],
    /// In reading order.
    uses: Vec<Use>,
    /// So many of the tiles' cells become walls, and other ones in each deal.
    loose_walls: usize,
    labels: Vec<String>,
}

impl Layout {
    pub fn new(linking: &Linking, request: &GenerateOptions) -> Result<Self, Error> {
        let example = linking.board.clone();
        let (size, uses) = cells(linking, request)?;
        let labels = example.tiles().map(|(_, label)| label.to_owned()).collect();
        let mut layout = Self { example, size, uses, loose_walls: request.walls.unwrap_or(0), labels };
        if request.layout_setting().is_some() {
            let pairs = layout.make_room_even()? / 2;
            let kinds = kinds(linking, request.kinds, pairs)?;
            layout.labels = kinds.into_iter().cycle().take(pairs).flatten().collect();
        }
        Ok(layout)
    }

    pub fn tiles(&self) -> usize {
        self.labels.len()
    }

    pub fn has_loose_walls(&self) -> bool {
        self.loose_walls > 0
    }

    /// The tiles in order, among walls that fall at random.
    pub fn board(&self, random: &mut Random) -> Board {
        let (mut uses, mut room) = (self.uses.clone(), self.room());
        random.shuffle(&mut room);
        room[..self.loose_walls].iter().for_each(|&index| uses[index] = Use::Wall);
        let mut labels = self.labels.iter();
        let square = |used| match used {
            Use::Empty => Square::Empty,
            Use::Wall => Square::Wall,
            Use::Tile => labels.next().map_or(Square::Empty, |label| Square::Tile(label)),
        };
        Board::on(self.example.lattice(), self.size, uses.into_iter().map(square))
    }

    fn room(&self) -> Vec<usize> {
        self.uses.iter().positions(|&used| used == Use::Tile).collect()
    }

    /// Tiles come in pairs, so of an odd number of cells the middle one stays empty. It gives the number of tiles.
    fn make_room_even(&mut self) -> Result<usize, Error> {
        let (room, walls) = (self.room(), self.loose_walls);
        let tiles = room.len().saturating_sub(walls);
        if tiles < 2 {
            let hint = message!("no-room-for-tiles-hint", size = Setting::Size, walls = Setting::Walls);
            return Err(Error::new(message!("no-room-for-tiles", cells = room.len(), walls)).with_hint(hint));
        }
        if tiles % 2 == 1 {
            self.uses[room[room.len() / 2]] = Use::Empty;
        }
        Ok(tiles - tiles % 2)
    }
}

fn uses_of(board: &Board) -> Vec<Use> {
    let used = |cell| match board.square(cell) {
        Square::Empty => Use::Empty,
        Square::Wall => Use::Wall,
        Square::Tile(_) => Use::Tile,
    };
    board.cells().map(used).collect()
}

fn cells(linking: &Linking, request: &GenerateOptions) -> Result<([usize; 3], Vec<Use>), Error> {
    let board = &linking.board;
    let shape = match (&request.shape, request.size) {
        (None, None) => return Ok((board.size(), uses_of(board))),
        (None, Some(_)) => SHAPES[0].1,
        (Some(shape), size) => match named(shape)? {
            Some(shape) => shape,
            None => return drawn(linking, shape, size),
        },
    };
    let [rows, columns] = request.size.unwrap_or([board.rows(), board.columns()]);
    let size = [rows, columns, board.layers()];
    limits::NEW_BOARD_CELLS
        .check(size.into_iter().fold(1, usize::saturating_mul))
        .map_err(|error| error.with_hint(message!("ask-for-smaller-size", size = Setting::Size)))?;
    let from_middle = |at: i32, length: usize| (f64::from(2 * at + 1) / length as f64 - 1.0).abs();
    let is_inside = |cell: Cell| shape(from_middle(cell.row, rows), from_middle(cell.column, columns));
    let blank = Board::on(board.lattice(), size, []);
    Ok((size, blank.cells().map(|cell| if is_inside(cell) { Use::Tile } else { Use::Empty }).collect()))
}

/// `None` if it is a picture. One word is never meant as that.
fn named(shape: &Input) -> Result<Option<Shape>, Error> {
    let word = shape.text()?.trim().to_lowercase();
    if !word.chars().all(char::is_alphabetic) {
        return Ok(None);
    }
    let unknown = || {
        Error::new(message!("no-such-shape", shape = word.as_str()))
            .with_hint(suggestion(&word, SHAPES.map(|(name, _)| name)))
    };
    SHAPES.iter().find(|(name, _)| *name == word).map(|&(_, shape)| Some(shape)).ok_or_else(unknown)
}

/// A picture reads as a board does. But people draw shapes with `#`, and a board of nothing but walls cannot be meant.
fn drawn(linking: &Linking, shape: &Input, size: Option<[usize; 2]>) -> Result<([usize; 3], Vec<Use>), Error> {
    let picture = Drawing::from_text(shape.name(), shape.text()?)?.read(linking.board.lattice())?;
    let board = linking.legend.board(&picture)?;
    limits::NEW_BOARD_CELLS.check(picture.volume()).map_err(|error| error.at(picture.span()))?;
    if size.is_some_and(|size| size != [board.rows(), board.columns()]) {
        let error = Error::new(message!("shape-has-a-size", rows = board.rows(), columns = board.columns()));
        return Err(error.with_hint(message!("shape-has-a-size-hint", size = Setting::Size)).at(picture.span()));
    }
    let uses = uses_of(&board);
    let as_outline = |used| if used == Use::Wall { Use::Tile } else { used };
    Ok((board.size(), if uses.contains(&Use::Tile) { uses } else { uses.into_iter().map(as_outline).collect() }))
}

/// The different pairs to deal from. Unless their number is `wanted`, each has as many copies as in the example.
fn kinds(linking: &Linking, wanted: Option<usize>, pairs: usize) -> Result<Vec<[String; 2]>, Error> {
    let in_example = linking.game().setup().paired_labels();
    let from_table = linking.rules.table.iter().flatten().cloned();
    let either_way = |pair: &[String; 2]| pair.iter().cloned().sorted().collect_vec();
    let on_board = in_example.iter().unique_by(|pair| either_way(pair)).count();
    let mut kinds = in_example.iter().cloned().chain(from_table).unique_by(either_way).collect_vec();
    let usual = (pairs * on_board.max(1)).div_ceil(in_example.len().max(2));
    let count = wanted.unwrap_or(usual.min(pairs));
    let too_many = |most: usize, why| {
        Err(Error::new(why).with_hint(message!("ask-for-fewer-kinds", kinds = Setting::Kinds, most)))
    };
    if count == 0 || count > pairs {
        return too_many(pairs, message!("kinds-do-not-fit", kinds = count, pairs));
    }
    if linking.rules.table.is_none() {
        let fresh = more_labels(linking).take(count.saturating_sub(kinds.len())).collect_vec();
        kinds.extend(fresh.into_iter().map(|label| [label.clone(), label]));
    } else if wanted.is_some() && count > kinds.len() {
        return too_many(kinds.len(), message!("kinds-past-the-table", kinds = count, pairs = kinds.len()));
    }
    kinds.truncate(count);
    Ok(kinds)
}

/// Labels that the example does not have, which look like its own for as long as there are such.
fn more_labels(linking: &Linking) -> impl Iterator<Item = String> {
    let first = linking.board.tiles().next().and_then(|(_, label)| label.chars().next());
    let alike = match first {
        Some('A'..='Z') => Some('A'..='Z'),
        Some('a'..='z') => Some('a'..='z'),
        Some('🌀'..) => Some('🐀'..='🐼'),
        _ => None,
    };
    let labels = alike.into_iter().flatten().map(String::from).chain((1_usize..).map(|number| number.to_string()));
    let tiles = linking.board.tiles().map(|(_, label)| label);
    let taken: rustc_hash::FxHashSet<&str> =
        tiles.chain(linking.rules.alike.iter().flatten().map(String::as_str)).collect();
    labels.filter(move |label| !taken.contains(label.as_str()))
}
